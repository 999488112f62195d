"""The workloads that run on both Waypost and DBOS, and the code that measures them."""

import asyncio
import math
import os
import sys
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import aiohttp
import asyncpg
import psutil

SUBMITTER_COUNT = 32
WARM_UP_RUNS = 10
TIMER_SECONDS = 2


@dataclass(frozen=True)
class Workload:
    topology: str
    step_count: int
    run_count: int
    # The key in the result of `measure_workload` by which engines are compared.
    metric: str


WORKLOADS = {
    "chain": Workload("chain", 10, 1000, "runs_per_s"),
    "http": Workload("http", 3, 500, "runs_per_s"),
    "fanout": Workload("fanout", 20, 100, "runs_per_s"),
    "latency": Workload("chain", 3, 200, "p50_ms"),
    "approval": Workload("approval", 1, 500, "p50_ms"),
    "timer": Workload("timer", 1, 500, "p99_ms"),
    "waiting": Workload("approval", 1, 5000, "rss_growth_mib"),
}


class Engine:
    """An adapter for one workflow engine, configured for one workload."""

    name: str
    # The process that runs the workflows.
    process: psutil.Process

    async def start_instance(self):
        """Durably starts an instance, and returns a handle for it."""
        raise NotImplementedError

    async def wait_until_suspended(self, handles):
        """Returns once the instances of all `handles` are waiting for their approval."""
        raise NotImplementedError

    async def approve_instance(self, handle):
        raise NotImplementedError

    async def get_result(self, handle):
        """Waits for completion, and maps `step0`, `step1` and so on to the time when each ran.

        For the `timer` topology, the key `due` holds the timer's due time.
        """
        raise NotImplementedError


async def map_concurrently(function, items, concurrency=SUBMITTER_COUNT):
    """Returns the results of `function(item)`, in order of completion."""
    pending_items, results = iter(items), []

    async def consume_items():
        for item in pending_items:
            results.append(await function(item))

    await asyncio.gather(*(consume_items() for _ in range(concurrency)))
    return results


def compute_percentile_ms(durations, percentile):
    """`durations` are in seconds. Uses the nearest-rank method."""
    return 1000 * sorted(durations)[math.ceil(len(durations) * percentile / 100) - 1]


def _summarize_latency(durations):
    return {f"p{rank}_ms": compute_percentile_ms(durations, rank) for rank in (50, 99)}


async def _measure_sequentially(function, items):
    durations = []
    for item in items:
        started_at = time.perf_counter()
        await function(item)
        durations.append(time.perf_counter() - started_at)
    return _summarize_latency(durations)


def _get_rss_mib(process):
    return process.memory_info().rss / 2**20


def _get_cpu_seconds(process):
    cpu_times = process.cpu_times()
    return cpu_times.user + cpu_times.system


async def measure_workload(engine, name, run_count, closed_loop=False):
    workload = WORKLOADS[name]
    # The join of a fan-out is one more step.
    step_count = workload.step_count + (workload.topology == "fanout")

    async def start_instance(_=None):
        return await engine.start_instance()

    async def collect_result(handle):
        result = await engine.get_result(handle)
        if missing := [index for index in range(step_count) if f"step{index}" not in result]:
            raise RuntimeError(f"Steps {missing} are missing from the result {result}.")
        return result

    async def start_and_collect(_):
        return await collect_result(await start_instance())

    async def approve_and_collect(handle):
        await engine.approve_instance(handle)
        await collect_result(handle)

    if name == "latency":
        return await _measure_sequentially(start_and_collect, range(run_count))
    if workload.topology == "approval":
        rss_before = _get_rss_mib(engine.process)
        handles = await map_concurrently(start_instance, range(run_count))
        await engine.wait_until_suspended(handles)
        await asyncio.sleep(2 if run_count > WARM_UP_RUNS else 0.2)
        if name == "approval":
            return await _measure_sequentially(approve_and_collect, handles)
        rss = _get_rss_mib(engine.process)
        return {"rss_before_mib": rss_before, "rss_mib": rss, "rss_growth_mib": rss - rss_before}

    # Starts the interval that the next `cpu_percent` call reports.
    psutil.cpu_percent()
    started_at, cpu_before = time.perf_counter(), _get_cpu_seconds(engine.process)
    if closed_loop:
        results = await map_concurrently(start_and_collect, range(run_count))
    else:
        handles = await map_concurrently(start_instance, range(run_count))
        results = await map_concurrently(collect_result, handles)
    elapsed_seconds = time.perf_counter() - started_at
    if name == "timer":
        delays = [result["step0"] - result["due"] for result in results]
        return _summarize_latency(delays) | {"min_ms": 1000 * min(delays)}
    return {
        "runs_per_s": run_count / elapsed_seconds,
        "steps_per_s": run_count * step_count / elapsed_seconds,
        "process_cores": (_get_cpu_seconds(engine.process) - cpu_before) / elapsed_seconds,
        "machine_cores": psutil.cpu_percent() / 100 * os.cpu_count(),
    }


@asynccontextmanager
async def open_temporary_database(dsn):
    """Yields the URL of a new database on the server at `dsn`, or None (SQLite) without `dsn`."""
    if dsn is None:
        yield None
        return
    name, connection = f"bench_{uuid4().hex}", await asyncpg.connect(dsn)
    await connection.execute(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(dsn)._replace(path=f"/{name}").geturl()
    finally:
        await connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await connection.close()


@asynccontextmanager
async def open_sink(expected_count):
    """Yields the URL of a `sink.py` subprocess, which must receive `expected_count` calls."""
    process = await asyncio.create_subprocess_exec(
        sys.executable, Path(__file__).with_name("sink.py"), stdout=asyncio.subprocess.PIPE
    )
    try:
        url = f"http://127.0.0.1:{int(await process.stdout.readline())}/"
        yield url
        async with aiohttp.request("GET", url) as response:
            if (call_count := (await response.json())["calls"]) != expected_count:
                raise RuntimeError(f"The sink received {call_count} calls, not {expected_count}.")
    finally:
        process.terminate()
        await process.wait()
