"""The only module that uses procrastinate's private API: its named queries and `Worker` internals.

procrastinate has no SQLite connector, and its worker commits once to claim a job and once to finish
it, with no fair sharing and no fencing. `QueueConnector` and `BatchWorker` replace those parts with
`JobTable`. tests/jobs/test_procrastinate_adapter.py checks the private API at the pinned version.
"""

import asyncio
import logging
import time
from collections import Counter
from functools import partial
from typing import Any

from procrastinate import App, JobContext, RetryDecision, sql
from procrastinate.connector import BaseAsyncConnector
from procrastinate.exceptions import ConnectorException, TaskNotFound
from procrastinate.job_context import AbortReason
from procrastinate.jobs import Job, Status
from procrastinate.periodic import PeriodicDeferrer
from procrastinate.worker import Worker

from waypost.store.db.database import describe_outage
from waypost.store.db.pubsub import Topic
from waypost.store.queue.enqueue import SYSTEM_QUEUE
from waypost.store.queue.job_table import ClaimedJob, ClaimRequest, JobTable, PeriodicJob

log = logging.getLogger(__name__)

# How long jobs have to handle their cancellation at the end of a drain.
ABORT_TIMEOUT_SECONDS = 1.0

_QUERY_NAMES = {query: name for name, query in sql.queries.items()}


class QueueConnector(BaseAsyncConnector):
    """Implements the named queries that `BatchWorker` and the periodic deferrer issue."""

    def __init__(self, job_table: JobTable) -> None:
        self._job_table = job_table

    async def open_async(self, pool: Any = None) -> None:
        """Does nothing: `open_database` manages the connections."""

    async def close_async(self) -> None:
        """Does nothing: `open_database` manages the connections."""

    async def execute_query_async(self, query: str, **arguments: Any) -> None:
        await self.execute_query_all_async(query, **arguments)

    async def execute_query_one_async(self, query: str, **arguments: Any) -> dict[str, Any]:
        return (await self.execute_query_all_async(query, **arguments))[0]

    async def execute_query_all_async(self, query: str, **arguments: Any) -> list[dict[str, Any]]:
        match _QUERY_NAMES.get(query, query):
            case "defer_periodic_job":
                job = _build_periodic_job(arguments)
                return [{"id": await self._job_table.enqueue_periodic_job(job)}]
            case "register_worker":
                return [{"worker_id": await self._job_table.register_worker()}]
            case "unregister_worker":
                await self._job_table.unregister_worker(arguments["worker_id"])
                return []
            case "prune_stalled_workers":
                # A starting worker cannot distinguish dead workers from a recent database outage,
                # so pruning is left to the supervisor.
                return []
            case name:
                raise ConnectorException(f"QueueConnector does not implement the query {name}.")


def _build_periodic_job(arguments: dict[str, Any]) -> PeriodicJob:
    if arguments["lock"] or arguments["queueing_lock"]:
        raise ConnectorException(
            f"Task {arguments['task_name']} sets `lock` or `queueing_lock`, which are unsupported."
        )
    return PeriodicJob(
        queue=arguments["queue"],
        task_name=arguments["task_name"],
        priority=arguments["priority"],
        arguments=arguments["args"],
        periodic_id=arguments["periodic_id"],
        due_timestamp=arguments["defer_timestamp"],
    )


async def run_periodic_deferrer(app: App) -> None:
    """Enqueues each of the periodic tasks of `app` when it is due, until cancelled."""
    await PeriodicDeferrer(app.periodic_registry, **app.periodic_defaults).worker()


class BatchWorker(Worker):
    """Runs jobs as procrastinate does, but finishes and claims them in batches.

    An exchange is one transaction that deletes finished jobs and claims new ones. A share is the
    fair-share group that a job's `share` argument names.

    One exchange is in flight at a time, and jobs that finish meanwhile join the next. An idle
    worker therefore adds no latency, and a busy one makes few commits. If `queues` is None, it
    serves every queue except `SYSTEM_QUEUE`.
    """

    def __init__(
        self,
        app: App,
        job_table: JobTable,
        *,
        queues: list[str] | None,
        concurrency: int,
        drain_seconds: float,
        poll_seconds: float,
    ) -> None:
        super().__init__(
            app,
            queues=queues,
            concurrency=concurrency,
            fetch_job_polling_interval=poll_seconds,
            # `_fetch_and_process_jobs` has drained before procrastinate's shutdown begins.
            shutdown_graceful_timeout=0,
            install_signal_handlers=False,
        )
        self.serving = asyncio.Event()
        self._job_table = job_table
        self._queues = queues
        self._drain_seconds = drain_seconds
        self._is_drain_expired = False
        self._running_by_share: Counter[str] = Counter()
        self._job_errors: dict[int | None, BaseException] = {}
        # Outcomes stay here until the database has confirmed them.
        self._finished_ids: list[int] = []
        self._pending_retries: list[tuple[Job, RetryDecision]] = []
        self._pruned_id: int | None = None
        self._needs_maintenance = True
        self._is_exchange_failing = False

    def stop(self) -> None:
        if not self._stop_event.is_set():
            self._stop_event.set()
            self._new_job_event.set()
            asyncio.get_running_loop().call_later(self._drain_seconds, self._end_drain)

    def mark_pruned(self, worker_id: int) -> None:
        """Makes the worker register again, because `worker_id` missed its heartbeat timeout."""
        self._pruned_id = worker_id
        self._new_job_event.set()

    def _end_drain(self) -> None:
        self._is_drain_expired = True
        self._new_job_event.set()

    def _handle_job_signal(self, queue: str | None) -> None:
        if queue is None or (queue in self._queues if self._queues else queue != SYSTEM_QUEUE):
            self._new_job_event.set()

    def _start_side_tasks(self) -> list[asyncio.Task[Any]]:
        """Omits procrastinate's heartbeat task: the supervisor sends every worker's heartbeat."""
        return [asyncio.create_task(self._poll_queue(), name="poll")]

    async def _poll_queue(self) -> None:
        while True:
            await asyncio.sleep(self.fetch_job_polling_interval)
            self._needs_maintenance = True
            self._new_job_event.set()

    async def _fetch_and_process_jobs(self) -> None:
        with self._job_table.database.signals.subscribe_listener(
            Topic.JOBS, self._handle_job_signal
        ):
            self.serving.set()
            while not self._is_drained():
                # Cleared first, so that a signal during the exchange causes another exchange.
                self._new_job_event.clear()
                if not await self._try_exchange():
                    await asyncio.sleep(self.fetch_job_polling_interval / 4)
                elif not self._is_drained():
                    await self._new_job_event.wait()
        await self._abort_running_jobs()
        await self._try_exchange()

    def _is_drained(self) -> bool:
        is_busy = self._running_jobs or self._finished_ids or self._pending_retries
        return self._stop_event.is_set() and (self._is_drain_expired or not is_busy)

    async def _try_exchange(self) -> bool:
        try:
            await self._exchange_jobs()
        except Exception as error:
            if not self._is_exchange_failing:
                log.warning(
                    "The job exchange failed: %r", error, exc_info=not describe_outage(error)
                )
            self._is_exchange_failing = self._needs_maintenance = True
        else:
            self._is_exchange_failing = False
        return not self._is_exchange_failing

    async def _exchange_jobs(self) -> None:
        if self.worker_id is None or self.worker_id == self._pruned_id:
            log.warning(
                "Worker %s missed its heartbeat timeout; its jobs were requeued", self.worker_id
            )
            self.worker_id = await self._job_table.register_worker()
            self._finished_ids.clear()
        while self._pending_retries:
            job, decision = self._pending_retries[0]
            assert job.id and job.worker_id
            await self._job_table.retry_job(job.id, job.worker_id, decision.retry_at)
            del self._pending_retries[0]
        request = self._build_claim_request()
        if request.max_jobs or self._finished_ids:
            finished_ids = self._finished_ids.copy()
            claimed_jobs = await self._job_table.exchange_jobs(
                self.worker_id, finished_ids, request
            )
            del self._finished_ids[: len(finished_ids)]
            for claimed_job in claimed_jobs:
                self._start_job(claimed_job)
            if claimed_jobs and len(claimed_jobs) == request.max_jobs:
                self._new_job_event.set()
        if self._needs_maintenance:
            self._needs_maintenance = False
            # A claim whose response was lost may commit at any later time, so this runs each poll.
            await self._job_table.release_jobs(self.worker_id, keep_ids=self._list_held_job_ids())
            await self._job_table.promote_scheduled_jobs()

    def _build_claim_request(self) -> ClaimRequest:
        """Lets a share grow only while it has fewer running jobs than there are free slots.

        One busy share gets half of the slots, two get a third each, and so on.
        """
        free_slots = 0 if self._stop_event.is_set() else self.concurrency - len(self._running_jobs)
        largest_share = max(self._running_by_share.values(), default=0)
        max_per_share = max(1, min(free_slots, (free_slots + largest_share) // 2))
        # Claims half of the free slots, or several shares could fill the worker in one claim. The
        # `+ 1` keeps a single share from filling the claim, which would trigger another exchange.
        is_system_worker = self._queues == [SYSTEM_QUEUE]
        max_jobs = free_slots if is_system_worker else min(free_slots, free_slots // 2 + 1)
        return ClaimRequest(self._queues, max_jobs, max_per_share, dict(self._running_by_share))

    def _list_held_job_ids(self) -> list[int]:
        jobs = [context.job for context in self._running_jobs.values()]
        jobs += [job for job, _ in self._pending_retries]
        return [job.id for job in jobs if job.id] + self._finished_ids

    def _start_job(self, claimed_job: ClaimedJob) -> None:
        job = Job(
            id=claimed_job.id,
            status="doing",
            queue=claimed_job.queue,
            task_name=claimed_job.task_name,
            priority=claimed_job.priority,
            lock=None,
            queueing_lock=None,
            task_kwargs=claimed_job.arguments,
            attempts=claimed_job.attempts,
            worker_id=self.worker_id,
        )
        context = JobContext(
            app=self.app,
            job=job,
            start_timestamp=time.time(),
            abort_reason=partial(self._job_ids_to_abort.get, claimed_job.id),
        )
        task = asyncio.create_task(self._process_job(context))
        self._running_jobs[task] = context
        self._running_by_share[_get_share(job)] += 1
        task.add_done_callback(self._release_slot)

    def _release_slot(self, task: asyncio.Task[Any]) -> None:
        share = _get_share(self._running_jobs.pop(task).job)
        self._running_by_share[share] -= 1
        if not self._running_by_share[share]:
            del self._running_by_share[share]
        self._new_job_event.set()

    async def _persist_job_status(
        self,
        job: Job,
        status: Status,
        retry_decision: RetryDecision | None,
        context: JobContext,
        job_result: Any,
    ) -> None:
        error = self._job_errors.pop(job.id, None)
        if job.id is None or job.worker_id != self.worker_id:
            return
        if error and context.abort_reason() is AbortReason.SHUTDOWN:
            # Counts as an attempt, so that the next execution knows that this one was interrupted.
            self._pending_retries.append((job, RetryDecision(retry_in={"seconds": 0})))
            return
        # An outage is transient, and a worker of a newer version may have the missing task.
        if (
            error
            and not retry_decision
            and (describe_outage(error) or isinstance(error, TaskNotFound))
        ):
            retry_decision = RetryDecision(retry_in={"seconds": min(job.attempts, 60)})
        if retry_decision:
            self._pending_retries.append((job, retry_decision))
        else:
            self._finished_ids.append(job.id)
        if error:
            log.log(
                logging.WARNING if retry_decision else logging.ERROR,
                "Job %s failed and is %s: %r",
                job.call_string,
                "to be retried" if retry_decision else "dropped",
                error,
                exc_info=None if describe_outage(error) else error,
            )

    def _log_job_outcome(
        self,
        status: Status,
        context: JobContext,
        job_result: Any,
        job_retry: Any,
        exc_info: bool | BaseException = False,
    ) -> None:
        """Saves the exception for `_persist_job_status`; no other hook receives it."""
        if isinstance(exc_info, BaseException):
            self._job_errors[context.job.id] = exc_info

    def _log_extra(self, *_: Any, **__: Any) -> dict[str, Any]:
        """The base method copies the whole job for each log call, even at a disabled level."""
        return {}

    async def _abort_running_jobs(self) -> None:
        for task, context in self._running_jobs.items():
            self._abort_job(task, context, AbortReason.SHUTDOWN)
        if self._running_jobs:
            await asyncio.wait(self._running_jobs, timeout=ABORT_TIMEOUT_SECONDS)


def _get_share(job: Job) -> str:
    return str(job.task_kwargs.get("share") or "")
