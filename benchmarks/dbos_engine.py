"""The workloads on DBOS, which runs in the benchmark's process with settings tuned for speed."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from importlib.metadata import version

import aiohttp
import psutil
import urllib3
from dbos import DBOS
from workloads import SUBMITTER_COUNT, TIMER_SECONDS, Engine

APPROVAL_TIMEOUT_SECONDS = 3600
waiting_workflow_ids = set()
http_clients = {"sync": urllib3.PoolManager(maxsize=100, retries=False)}


def add_timestamp(state, index):
    return state | {f"step{index}": time.time()}


@DBOS.step()
async def run_async_step(state, index, url=None):
    if url:
        async with http_clients["async"].post(url, json=state, raise_for_status=True) as response:
            await response.read()
    return add_timestamp(state, index)


@DBOS.workflow()
async def run_async_workflow(topology, step_count, url):
    state = {}
    if topology == "fanout":
        branches = (run_async_step({}, index) for index in range(step_count))
        for branch_state in await asyncio.gather(*branches):
            state |= branch_state
        return await run_async_step(state, step_count)
    if topology == "approval":
        waiting_workflow_ids.add(DBOS.workflow_id)
        await DBOS.recv_async(timeout_seconds=APPROVAL_TIMEOUT_SECONDS)
    if topology == "timer":
        state["due"] = time.time() + TIMER_SECONDS
        await DBOS.sleep_async(TIMER_SECONDS)
    for index in range(step_count):
        state = await run_async_step(state, index, url)
    return state


@DBOS.step()
def run_sync_step(state, index, url=None):
    if url:
        http_clients["sync"].request("POST", url, json=state)
    return add_timestamp(state, index)


@DBOS.workflow()
def run_sync_branch(index):
    """A sync workflow cannot run steps concurrently, so each branch is a child workflow."""
    return add_timestamp({}, index)


@DBOS.workflow()
def run_sync_workflow(topology, step_count, url):
    state = {}
    if topology == "fanout":
        for branch in [DBOS.start_workflow(run_sync_branch, index) for index in range(step_count)]:
            state |= branch.get_result()
        return run_sync_step(state, step_count)
    if topology == "approval":
        waiting_workflow_ids.add(DBOS.workflow_id)
        DBOS.recv(timeout_seconds=APPROVAL_TIMEOUT_SECONDS)
    if topology == "timer":
        state["due"] = time.time() + TIMER_SECONDS
        DBOS.sleep(TIMER_SECONDS)
    for index in range(step_count):
        state = run_sync_step(state, index, url)
    return state


class AsyncDbosEngine(Engine):
    name = f"dbos {version('dbos')}"
    process = psutil.Process()

    def __init__(self, workload, url):
        self.arguments = (workload.topology, workload.step_count, url)

    async def start_instance(self):
        return await DBOS.start_workflow_async(run_async_workflow, *self.arguments)

    async def wait_until_suspended(self, handles):
        workflow_ids = {handle.workflow_id for handle in handles}
        while not workflow_ids <= waiting_workflow_ids:  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    async def approve_instance(self, handle):
        await DBOS.send_async(handle.workflow_id, "approved")

    async def get_result(self, handle):
        return await handle.get_result()


class SyncDbosEngine(AsyncDbosEngine):
    executor = ThreadPoolExecutor(SUBMITTER_COUNT)

    async def start_instance(self):
        future = self.executor.submit(DBOS.start_workflow, run_sync_workflow, *self.arguments)
        return await asyncio.wrap_future(future)

    async def get_result(self, handle):
        return await asyncio.wrap_future(self.executor.submit(handle.get_result))


@asynccontextmanager
async def open_dbos(database_url, workload, url, style):
    # A waiting sync workflow holds a thread, so workloads that wait need an unbounded pool.
    holds_threads = style == "sync" and workload.topology not in ("chain", "http")
    config = {
        "name": "bench",
        "system_database_url": database_url,
        "sys_db_pool_size": 20,
        "db_engine_kwargs": {"pool_pre_ping": False},
        "max_executor_threads": None if holds_threads else 8,
        "enable_otlp": False,
        "log_level": "ERROR",
    }
    DBOS(config=config)
    DBOS.launch()
    try:
        async with aiohttp.ClientSession() as http_clients["async"]:
            yield (SyncDbosEngine if style == "sync" else AsyncDbosEngine)(workload, url)
    finally:
        DBOS.destroy()
