"""Injects faults into processes and the database, recovers from them, and records their times."""

import asyncio
import random
import signal
import time
from collections import Counter
from dataclasses import dataclass

# Longer than the heartbeat timeout, so that other workers requeue a frozen worker's jobs.
FREEZE_SECONDS = 13


@dataclass(frozen=True)
class Interval:
    start: float
    end: float


class FaultInjector:
    """Injects `kill` (SIGKILL), `freeze` (SIGSTOP), `drain` (SIGTERM) or `restart` (Postgres)."""

    def __init__(self, seed, postgres):
        self.fault_counts = Counter()
        self.freezes = []
        # The intervals in which Postgres was down, or the only process on SQLite was frozen.
        self.outages = []
        self.errors = []
        self._rng = random.Random(seed)
        self._postgres = postgres
        self._recovery_tasks = {}

    def plan_faults(self, kill_count, freeze_count, drain_count, restart_count):
        """Returns the faults in order, with each kind spread evenly over the run."""
        counts = {"kill": kill_count, "freeze": freeze_count, "drain": drain_count}
        counts["restart"] = restart_count if self._postgres else 0
        schedule = [
            ((index + self._rng.uniform(0.25, 0.75)) / count, fault)
            for fault, count in counts.items()
            for index in range(count)
        ]
        return [fault for _, fault in sorted(schedule)]

    async def choose_target(self, fault, processes):
        """Waits until at most one process is down, then returns one of the two oldest others."""
        # Two of three freezes target a worker, which is a process without a `url`.
        if fault == "freeze" and self.fault_counts["freeze"] % 3 < 2:
            processes = [process for process in processes if not process.url] or processes
        while len(self._recovery_tasks) > min(1, len(processes) - 1):
            await asyncio.wait(self._recovery_tasks.values(), return_when=asyncio.FIRST_COMPLETED)
        candidates = [process for process in processes if process not in self._recovery_tasks]
        return self._rng.choice(sorted(candidates, key=lambda process: process.ready_at)[:2])

    async def inject_fault(self, fault, process):
        self.fault_counts[fault] += 1
        if fault == "restart":
            await self._restart_database()
        else:
            self._recovery_tasks[process] = asyncio.create_task(self._run_fault(fault, process))

    async def wait_for_recovery(self):
        await asyncio.gather(*self._recovery_tasks.values())

    def cancel_recovery(self):
        for task in self._recovery_tasks.values():
            task.cancel()

    async def _run_fault(self, fault, process):
        try:
            if fault == "freeze":
                await self._freeze_process(process)
            else:
                await self._restart_process(fault, process)
        finally:
            del self._recovery_tasks[process]

    async def _freeze_process(self, process):
        process.send_signal(signal.SIGSTOP)
        self.freezes.append(interval := Interval(time.time(), time.time() + FREEZE_SECONDS))
        if not self._postgres:
            self.outages.append(interval)
        await asyncio.sleep(FREEZE_SECONDS)
        process.send_signal(signal.SIGCONT)

    async def _restart_process(self, fault, process):
        stop_signal, expected = (signal.SIGKILL, -9) if fault == "kill" else (signal.SIGTERM, 0)
        if (exit_code := await process.terminate_process(stop_signal)) != expected:
            name = process.log_path.stem
            self.errors.append(f"{name} exited with code {exit_code} after {stop_signal.name}")
        # A process exits at startup while the database is down.
        while not await process.start():  # noqa: ASYNC110
            await asyncio.sleep(0.5)

    async def _restart_database(self):
        stopped_at = time.time()
        await asyncio.to_thread(self._postgres.stop, "immediate")
        await asyncio.sleep(self._rng.uniform(0.2, 2))
        await asyncio.to_thread(self._postgres.start)
        self.outages.append(Interval(stopped_at, time.time()))
