"""The job queue's SQL that is common to both databases.

A worker's id is the fencing token: every write to a claimed job requires it, so a worker that has
missed its heartbeat timeout cannot change a job that was requeued.
"""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar, NamedTuple

from waypost.engine.core.json_values import JsonObject, decode_json, dump_json
from waypost.store.db.database import Database, Record, to_datetime
from waypost.store.db.pubsub import Topic
from waypost.store.db.write_batch import WriteBatch
from waypost.store.queue.enqueue import SYSTEM_QUEUE

ExecuteQuery = Callable[..., Awaitable[Sequence[Record]]]

CLAIMED_COLUMNS = "id, queue_name, task_name, priority, args, attempts"
_REQUEUE = "UPDATE procrastinate_jobs SET status = 'todo', worker_id = NULL"


@dataclass(frozen=True, slots=True)
class ClaimRequest:
    """Which jobs a worker can accept, and how many.

    A job's `share` argument names its fair-share group. Jobs without one have no group limit.
    """

    # None means every queue except `SYSTEM_QUEUE`.
    queues: list[str] | None
    max_jobs: int
    max_running_per_share: int
    running_by_share: Mapping[str, int]


class ClaimedJob(NamedTuple):
    id: int
    queue: str
    task_name: str
    priority: int
    arguments: JsonObject
    attempts: int


@dataclass(frozen=True, slots=True)
class PeriodicJob:
    """One occurrence of a periodic task."""

    queue: str
    task_name: str
    priority: int
    arguments: JsonObject
    periodic_id: str
    due_timestamp: int


@dataclass(frozen=True, slots=True)
class QueueDepth:
    queue: str
    ready: int
    # Jobs with a `scheduled_at`, such as delayed retries.
    scheduled: int
    running: int


class JobTable(ABC):
    """Reads and writes the `procrastinate_jobs` and `procrastinate_workers` tables."""

    NOW_SQL: ClassVar[str]
    SKIP_LOCKED_SQL: ClassVar[str]

    def __init__(self, database: Database) -> None:
        self.database = database
        self._write = database.write_returning

    @abstractmethod
    async def _insert_periodic_job(self, job: PeriodicJob) -> int | None: ...

    @abstractmethod
    async def _execute_exchange(self, *parameters: Any) -> Sequence[Record]:
        """Takes the parameters of `waypost_exchange_jobs`, and returns `CLAIMED_COLUMNS` rows."""

    @abstractmethod
    def open_heartbeat_connection(self) -> AbstractAsyncContextManager[ExecuteQuery]:
        """Yields the function that `update_heartbeats` writes through."""

    async def enqueue_periodic_job(self, job: PeriodicJob) -> int | None:
        """Returns the job's id, or None if a process has already enqueued this occurrence."""
        job_id = await self._insert_periodic_job(job)
        if job_id:
            await self._signal_queues({job.queue})
        return job_id

    async def exchange_jobs(
        self, worker_id: int, finished_ids: list[int], request: ClaimRequest
    ) -> list[ClaimedJob]:
        """Deletes the jobs in `finished_ids` and claims new ones, in one transaction.

        Jobs are selected by priority, then by the share with the fewest running jobs, then by age.
        """
        rows = await self._execute_exchange(
            worker_id,
            finished_ids,
            request.max_jobs,
            request.max_running_per_share,
            dump_json(request.running_by_share),
            request.queues,
            SYSTEM_QUEUE,
        )
        jobs = [
            ClaimedJob(id, queue, task_name, priority, decode_json(arguments), attempts)
            for id, queue, task_name, priority, arguments, attempts in rows
        ]
        return sorted(jobs, key=lambda job: (-job.priority, job.id))

    async def retry_job(self, job_id: int, worker_id: int, retry_at: datetime | None) -> None:
        """Counts an attempt. The job is ready at once unless `retry_at` is in the future."""
        await self._write(
            f"{_REQUEUE}, attempts = attempts + 1, scheduled_at = $3 "
            "WHERE id = $1 AND worker_id = $2",
            job_id,
            worker_id,
            retry_at if retry_at and retry_at > datetime.now(UTC) else None,
        )

    async def is_job_held(self, job_id: int | None, worker_id: int | None) -> bool:
        sql = "SELECT 1 FROM procrastinate_jobs WHERE id = $1 AND worker_id = $2"
        return bool(await self.database.fetch_rows(sql, job_id, worker_id))

    async def release_jobs(self, worker_id: int, keep_ids: list[int]) -> None:
        """Requeues the worker's jobs that are not in `keep_ids`, without counting an attempt."""
        await self._requeue_jobs(
            f"{_REQUEUE} WHERE status = 'doing' AND worker_id = $1 AND NOT (id = ANY($2))",
            worker_id,
            keep_ids,
        )

    async def promote_scheduled_jobs(self) -> None:
        """Clears `scheduled_at` on due jobs, which adds them to the index of ready jobs."""
        await self._requeue_jobs(
            f"""UPDATE procrastinate_jobs SET scheduled_at = NULL WHERE id IN (
                SELECT id FROM procrastinate_jobs
                WHERE status = 'todo' AND scheduled_at <= {self.NOW_SQL}
                ORDER BY scheduled_at LIMIT 5000 {self.SKIP_LOCKED_SQL}
            )"""
        )

    async def register_worker(self) -> int:
        """Returns the new worker's id."""
        rows = await self._write(
            "INSERT INTO procrastinate_workers (last_heartbeat) "
            f"VALUES ({self.NOW_SQL}) RETURNING id"
        )
        return int(rows[0][0])

    async def unregister_worker(self, worker_id: int) -> None:
        await self.release_jobs(worker_id, keep_ids=[])
        await self._write("DELETE FROM procrastinate_workers WHERE id = $1", worker_id)

    async def update_heartbeats(
        self, execute_query: ExecuteQuery, worker_ids: list[int]
    ) -> dict[int, datetime]:
        """Returns the new heartbeat time of each worker that is still registered."""
        rows = await execute_query(
            f"UPDATE procrastinate_workers SET last_heartbeat = {self.NOW_SQL} "
            "WHERE id = ANY($1) RETURNING id, last_heartbeat",
            worker_ids,
        )
        return {worker_id: to_datetime(timestamp) for worker_id, timestamp in rows}

    async def rescue_jobs(self, heartbeat_timeout: timedelta, as_of: datetime | None = None) -> int:
        """Deletes workers with no heartbeat within `heartbeat_timeout` before `as_of`.

        Requeues their jobs, counting an attempt, and returns the number of jobs.
        """
        cutoff = (as_of or await self._read_database_time()) - heartbeat_timeout
        await self._write("DELETE FROM procrastinate_workers WHERE last_heartbeat < $1", cutoff)
        return await self._requeue_jobs(
            f"{_REQUEUE}, attempts = attempts + 1 WHERE status = 'doing' AND worker_id IS NULL"
        )

    async def count_live_workers(self, heartbeat_timeout: timedelta) -> int:
        rows = await self.database.fetch_rows(
            "SELECT count(*) FROM procrastinate_workers WHERE last_heartbeat >= $1",
            await self._read_database_time() - heartbeat_timeout,
        )
        return int(rows[0][0])

    async def count_stalled_jobs(self, heartbeat_timeout: timedelta) -> int:
        """Counts claimed jobs whose worker has no heartbeat within `heartbeat_timeout`."""
        rows = await self.database.fetch_report(
            "SELECT count(*) FROM procrastinate_jobs job WHERE status = 'doing' AND NOT EXISTS ("
            "SELECT 1 FROM procrastinate_workers "
            "WHERE id = job.worker_id AND last_heartbeat >= $1)",
            await self._read_database_time() - heartbeat_timeout,
        )
        return int(rows[0][0])

    async def _read_database_time(self) -> datetime:
        """Heartbeats use the database's clock, so clock skew between hosts has no effect."""
        rows = await self.database.fetch_rows(f"SELECT {self.NOW_SQL}")
        now: datetime = to_datetime(rows[0][0])
        return now

    async def _requeue_jobs(self, update_sql: str, *args: Any) -> int:
        rows = await self._write(f"{update_sql} RETURNING queue_name", *args)
        await self._signal_queues({queue for (queue,) in rows})
        return len(rows)

    async def _signal_queues(self, queues: set[str]) -> None:
        if queues:
            batch = WriteBatch()
            batch.signals.update((Topic.JOBS, queue) for queue in queues)
            await self.database.commit_batch(batch)


async def load_queue_depths(database: Database) -> list[QueueDepth]:
    """Returns the depth of each non-empty queue, sorted by name."""
    rows = await database.fetch_report(
        """SELECT queue_name,
            count(*) FILTER (WHERE status = 'todo' AND scheduled_at IS NULL),
            count(*) FILTER (WHERE status = 'todo' AND scheduled_at IS NOT NULL),
            count(*) FILTER (WHERE status = 'doing')
        FROM procrastinate_jobs GROUP BY queue_name ORDER BY queue_name"""
    )
    return [QueueDepth(*row) for row in rows]
