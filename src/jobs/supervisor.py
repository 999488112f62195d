"""Restarts this process's workers, sends their heartbeats, and requeues dead workers' jobs."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from procrastinate import App
from procrastinate.jobs import Job

from waypost.jobs.procrastinate_adapter import (
    ABORT_TIMEOUT_SECONDS,
    BatchWorker,
    run_periodic_deferrer,
)
from waypost.store.db.database import Database, describe_outage
from waypost.store.queue.connect import create_job_table
from waypost.store.queue.enqueue import SYSTEM_QUEUE
from waypost.store.queue.job_table import ExecuteQuery

log = logging.getLogger(__name__)

SYSTEM_CONCURRENCY = 16
# Time after the drain for requeueing jobs. If that takes longer, another process rescues them.
_SHUTDOWN_GRACE_SECONDS = ABORT_TIMEOUT_SECONDS + 1


@dataclass(frozen=True, slots=True)
class SupervisorIntervals:
    """In seconds. A dead worker's jobs are requeued within `stalled + heartbeat`."""

    heartbeat: float = 1.0
    # The heartbeat timeout. With a shorter one, a long pause would repeat a live worker's calls.
    # With a longer one, a call whose second worker also dies would wait more than 15 s.
    stalled: float = 6.0
    # How long this process must send heartbeats without a gap before it prunes other workers.
    grace: float = 3.0
    poll: float = 1.0


_DEFAULT_INTERVALS = SupervisorIntervals()
HEARTBEAT_TIMEOUT = timedelta(seconds=_DEFAULT_INTERVALS.stalled)


async def rescue_stalled(database: Database) -> int:
    """Requeues dead workers' jobs without the grace period, and returns the number of jobs."""
    return await create_job_table(database).rescue_jobs(HEARTBEAT_TIMEOUT)


class Supervisor:
    """Runs one worker for `SYSTEM_QUEUE`, and one for `queues` (None means all other queues)."""

    def __init__(
        self,
        database: Database,
        app: App,
        *,
        queues: Sequence[str] | None,
        concurrency: int,
        drain_seconds: float,
        intervals: SupervisorIntervals = _DEFAULT_INTERVALS,
    ) -> None:
        self.draining = False
        self._app = app
        self._job_table = create_job_table(database)
        self._drain_seconds = drain_seconds
        self._intervals = intervals
        create_worker = partial(
            BatchWorker,
            app,
            self._job_table,
            drain_seconds=drain_seconds,
            poll_seconds=intervals.poll,
        )
        self._worker_factories = [
            partial(create_worker, queues=[SYSTEM_QUEUE], concurrency=SYSTEM_CONCURRENCY)
        ]
        other_queues = None if queues is None else [name for name in queues if name != SYSTEM_QUEUE]
        if other_queues != []:
            self._worker_factories.append(
                partial(create_worker, queues=other_queues, concurrency=concurrency)
            )
        self._workers: set[BatchWorker] = set()
        self._worker_tasks: list[asyncio.Task[None]] = []
        self._maintenance_tasks: list[asyncio.Task[None]] = []
        self._heartbeat_sent = asyncio.Event()
        self._last_heartbeat_at: float | None = None
        # By worker id: the monotonic time before which no other process can have pruned it.
        self._lease_expiries: dict[int | None, float] = {}
        # The first and last heartbeat since the last gap, by the database's clock.
        self._heartbeat_span: tuple[datetime, datetime] | None = None

    @property
    def is_healthy(self) -> bool:
        """Whether every worker is claiming jobs and the last heartbeat is within the timeout."""
        return (
            not self.draining
            and self._are_all_workers_serving()
            and self._last_heartbeat_at is not None
            and time.monotonic() - self._last_heartbeat_at < self._intervals.stalled
        )

    async def is_job_held(self, job: Job, force_query: bool) -> bool:
        """Whether this process still holds `job`. An unexpired lease avoids the query."""
        if not force_query and time.monotonic() < self._lease_expiries.get(job.worker_id, 0):
            return True
        return await self._job_table.is_job_held(job.id, job.worker_id)

    async def start(self) -> None:
        if self._job_table.database.dialect == "sqlite":
            # One process serves the file, so every registered worker is dead. The negative timeout
            # also prunes heartbeats that are in the future.
            await self._job_table.rescue_jobs(heartbeat_timeout=-timedelta(days=36_500))
        self._worker_tasks = [
            self._start_restarting_task("A worker", partial(self._run_worker, create_worker))
            for create_worker in self._worker_factories
        ]
        deadline = time.monotonic() + self._intervals.stalled
        while not self._are_all_workers_serving() and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.002)
        # Registration counts as the first heartbeat.
        self._last_heartbeat_at = time.monotonic()
        self._maintenance_tasks = [
            self._start_restarting_task("Heartbeats", self._send_heartbeats),
            self._start_restarting_task("Rescue", self._rescue_stalled_jobs),
        ]
        if self._app.periodic_registry.periodic_tasks:
            self._maintenance_tasks.append(
                self._start_restarting_task(
                    "Periodic jobs", partial(run_periodic_deferrer, self._app)
                )
            )

    async def stop(self) -> None:
        """Stops claiming, waits up to `drain_seconds` for running jobs, and requeues the rest."""
        self.draining = True
        for worker in self._workers:
            worker.stop()
        if self._worker_tasks:
            await asyncio.wait(
                self._worker_tasks, timeout=self._drain_seconds + _SHUTDOWN_GRACE_SECONDS
            )
        # procrastinate's worker treats the first cancellation as a stop request and keeps waiting.
        while unfinished_tasks := [
            task for task in self._worker_tasks + self._maintenance_tasks if task.cancel()
        ]:
            await asyncio.wait(unfinished_tasks, timeout=0.05)

    def _are_all_workers_serving(self) -> bool:
        return sum(worker.serving.is_set() for worker in self._workers) == len(
            self._worker_factories
        )

    def _start_restarting_task(
        self, task_name: str, run: Callable[[], Awaitable[None]]
    ) -> asyncio.Task[None]:
        """Calls `run` again whenever it returns or raises, until cancellation or a drain."""

        async def run_forever() -> None:
            logged_at = float("-inf")
            while True:
                try:
                    await run()
                except Exception as error:
                    if time.monotonic() - logged_at > 60:
                        logged_at = time.monotonic()
                        log.warning(
                            "%s stopped: %r", task_name, error, exc_info=not describe_outage(error)
                        )
                if task.cancelling() or (self.draining and task in self._worker_tasks):
                    return
                await asyncio.sleep(self._intervals.poll / 2)

        task = asyncio.create_task(run_forever(), name=task_name)
        return task

    async def _run_worker(self, create_worker: Callable[[], BatchWorker]) -> None:
        if self.draining:
            return
        worker = create_worker()
        self._workers.add(worker)
        try:
            await worker.run()  # type: ignore[no-untyped-call]
        finally:
            self._workers.discard(worker)

    async def _send_heartbeats(self) -> None:
        try:
            async with self._job_table.open_heartbeat_connection() as execute_query:
                while True:
                    async with asyncio.timeout(self._intervals.stalled / 2):
                        await self._send_heartbeat(execute_query)
                    await asyncio.sleep(self._intervals.heartbeat)
        finally:
            self._heartbeat_span = None

    async def _send_heartbeat(self, execute_query: ExecuteQuery) -> None:
        workers = {worker.worker_id: worker for worker in self._workers if worker.worker_id}
        sent_at = time.monotonic()
        heartbeats = await self._job_table.update_heartbeats(execute_query, list(workers))
        self._lease_expiries = dict.fromkeys(heartbeats, sent_at + self._intervals.stalled / 2)
        for worker_id in workers.keys() - heartbeats.keys():
            workers[worker_id].mark_pruned(worker_id)
        if heartbeats:
            now = max(heartbeats.values())
            first_at, last_at = self._heartbeat_span or (now, now)
            is_continuous = 0 <= (now - last_at).total_seconds() < self._intervals.stalled / 2
            self._heartbeat_span = (first_at if is_continuous else now, now)
            self._last_heartbeat_at = time.monotonic()
            self._heartbeat_sent.set()

    async def _rescue_stalled_jobs(self) -> None:
        while True:
            await self._heartbeat_sent.wait()
            self._heartbeat_sent.clear()
            if self._heartbeat_span is None:
                continue
            first_at, last_at = self._heartbeat_span
            if (last_at - first_at).total_seconds() >= self._intervals.grace:
                # With `as_of`, a statement that an outage delays cannot prune live workers.
                job_count = await self._job_table.rescue_jobs(
                    timedelta(seconds=self._intervals.stalled), as_of=last_at
                )
                if job_count:
                    log.warning(
                        "Requeued %d jobs of workers that missed their heartbeat timeout", job_count
                    )
