"""One chaos run on one database: setup, load with fault injection, recovery and verification."""

import asyncio
import json
import random
import signal
import time
from contextlib import suppress

import aiohttp
from checker import Checker
from clients import Case, ClientPool
from external_service import ExternalService
from faults import FaultInjector
from kinds import build_kinds
from snapshot import fetch_rows, read_snapshot

from support.cli_process import run_cli
from support.processes import STALE_RESULT_MESSAGE, create_client, open_process_group
from waypost.settings import Settings

ENVIRONMENT = {
    "WAYPOST_MAX_OPEN_PER_USER": "1000000",
    # With this many kills, a harmless call can be in flight during five crashes (the default).
    "WAYPOST_MAX_CRASHES": "1000",
}
# Backpressure: the load pauses above either limit, so a slow machine only takes longer.
MAX_ACTIVE_CLIENTS = 300
MAX_UNFINISHED_INSTANCES = 300
COUNT_UNFINISHED_SQL = "SELECT count(*) FROM instances WHERE finished_at IS NULL"


class Experiment:
    def __init__(self, options, directory, postgres):
        self._options = options
        self._directory = directory
        self._postgres = postgres
        database_url = postgres and postgres.url
        self._settings = Settings(data_dir=directory / "data", database_url=database_url)
        self._rng = random.Random(options.seed)
        self._injector = FaultInjector(options.seed, postgres)
        self._service = ExternalService(options.seed, self._injector)
        self._client_tasks = set()
        self._cases = []

    async def run(self):
        """Returns the metrics, and the violations by category."""
        started_at = time.monotonic()
        timeout_minutes = self._options.timeout_minutes
        async with (
            self._service.run_server(),
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
            open_process_group(self._settings, self._directory, **ENVIRONMENT) as group,
        ):
            await self._set_up_installation(group, http)
            try:
                async with asyncio.timeout(timeout_minutes * 60):
                    await self._run_load_with_faults(group)
                    await self._injector.wait_for_recovery()
                    await self._wait_for_completion()
            except TimeoutError:
                self._injector.errors.append(f"exceeded --timeout-minutes ({timeout_minutes})")
            finally:
                self._injector.cancel_recovery()
                for task in self._client_tasks:
                    task.cancel()
            for process in group.processes:
                process.send_signal(signal.SIGCONT)
            await asyncio.gather(
                *(process.terminate_process(signal.SIGTERM) for process in group.processes)
            )
        metrics, violations = await self._verify_results(group)
        return metrics | {"seconds": round(time.monotonic() - started_at)}, violations

    async def _set_up_installation(self, group, http):
        if self._postgres:
            servers = [group.add_server("--no-worker") for _ in range(2)]
            await group.start_processes(*servers, *(group.add_worker() for _ in range(3)))
        else:
            servers = await group.start_processes(group.add_server())
        admin = create_client(servers[0], http)
        await admin.add_people()
        self._kinds = build_kinds(self._service)
        template_ids = {
            name: await admin.publish_template(*kind.steps, name=name)
            for name, kind in self._kinds.items()
        }
        clients = [create_client(server, http, admin) for server in servers]
        self._client_pool = ClientPool(self._options.seed, clients, template_ids)

    async def _run_load_with_faults(self, group):
        """Divides the cases into one batch per fault, and injects the fault during its batch."""
        options = self._options
        faults = self._injector.plan_faults(
            options.kills, options.freezes, options.drains, options.restarts
        )
        weights = [kind.weight for kind in self._kinds.values()]
        kind_names = self._rng.choices(list(self._kinds), weights, k=options.instances)
        cases = [Case(number, name) for number, name in enumerate(kind_names)]
        for index, fault in enumerate(faults):
            target = await self._injector.choose_target(fault, group.processes)
            await self._wait_for_capacity()
            batch = cases[index :: len(faults)]
            interval_seconds = options.batch_seconds / max(len(batch), 1)
            fault_index = int(len(batch) * self._rng.uniform(0.6, 1))
            await self._start_cases(batch[:fault_index], interval_seconds)
            await self._injector.inject_fault(fault, target)
            await self._start_cases(batch[fault_index:], interval_seconds)
            if index % 10 == 9:
                progress = f"{index + 1} of {len(faults)} faults, {len(self._cases):,} starts"
                print(f"  {progress}", flush=True)

    async def _start_cases(self, cases, interval_seconds):
        for case in cases:
            self._cases.append(case)
            self._client_tasks.add(task := asyncio.create_task(self._client_pool.run_case(case)))
            task.add_done_callback(self._on_client_done)
            await asyncio.sleep(interval_seconds)

    def _on_client_done(self, task):
        self._client_tasks.discard(task)
        if not task.cancelled() and task.exception():
            self._client_pool.errors.append(f"a client raised {task.exception()!r}")

    async def _wait_for_capacity(self):
        with suppress(TimeoutError):
            async with asyncio.timeout(self._options.stall_timeout):
                while await self._is_overloaded():  # noqa: ASYNC110
                    await asyncio.sleep(0.2)

    async def _is_overloaded(self):
        return (
            len(self._client_tasks) > MAX_ACTIVE_CLIENTS
            or await self._count_unfinished() > MAX_UNFINISHED_INSTANCES
        )

    async def _wait_for_completion(self):
        """Returns when all clients and instances finish, or none does for `--stall-timeout`."""
        previous_counts, changed_at = None, time.monotonic()
        while any(pending_counts := (len(self._client_tasks), await self._count_unfinished())):
            if pending_counts != previous_counts:
                previous_counts, changed_at = pending_counts, time.monotonic()
            if time.monotonic() - changed_at > self._options.stall_timeout:
                return
            await asyncio.sleep(0.3)

    async def _count_unfinished(self):
        return (await fetch_rows(self._settings, COUNT_UNFINISHED_SQL))[0][0]

    async def _verify_results(self, group):
        snapshot = await read_snapshot(self._settings)
        checker = Checker(self._kinds, self._cases, snapshot, self._service, self._injector)
        checker.check_invariants()
        violations = checker.violations
        doctor_result = await run_cli(self._settings, "doctor", "--json")
        *findings, summary = map(json.loads, doctor_result.out.splitlines())
        for finding in findings:
            violations[f"doctor: {finding['kind']}"].append(
                "{subjectId}: {message}".format(**finding)
            )
        violations["unexpected API response"] = self._client_pool.errors
        violations["fault injection"] = self._injector.errors
        for process in group.processes:
            if count := process.log_path.read_text().count("Traceback"):
                violations["traceback in a log"].append(f"{count} in {process.log_path.name}")
        fault_counts = self._injector.fault_counts
        metrics = {
            "starts": len(self._cases),
            "instances examined by the doctor": summary["examined"],
            **{f"{name}s": fault_counts[name] for name in ("kill", "freeze", "drain", "restart")},
            "requests that clients retried": self._client_pool.retried_request_count,
            "subscriptions resumed": self._client_pool.resumed_subscription_count,
            "stale results rejected": group.read_logs().count(STALE_RESULT_MESSAGE),
            **dict(sorted(checker.metrics.items())),
        }
        return metrics, {category: details for category, details in violations.items() if details}
