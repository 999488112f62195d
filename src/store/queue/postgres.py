"""The job queue's Postgres-specific SQL. The migrations define the functions that it calls."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from waypost.engine.core.json_values import dump_json
from waypost.store.db.database import Record
from waypost.store.db.postgres import PostgresDatabase
from waypost.store.db.postgres_connection import translate_network_errors
from waypost.store.queue.job_table import CLAIMED_COLUMNS, ExecuteQuery, JobTable, PeriodicJob

_EXCHANGE = f"SELECT {CLAIMED_COLUMNS} FROM waypost_exchange_jobs($1, $2, $3, $4, $5, $6, $7)"


class PostgresJobTable(JobTable):
    database: PostgresDatabase

    NOW_SQL = "now()"
    SKIP_LOCKED_SQL = "FOR UPDATE SKIP LOCKED"

    async def _insert_periodic_job(self, job: PeriodicJob) -> int | None:
        rows = await self._write(
            # The NULLs are the lock, the lock mode and the queueing lock.
            "SELECT procrastinate_defer_periodic_job_v3($1, NULL, NULL, NULL, $2, $3, $4, $5, $6)",
            job.queue,
            job.task_name,
            job.priority,
            job.periodic_id,
            job.due_timestamp,
            dump_json(job.arguments),
        )
        job_id: int | None = rows[0][0]
        return job_id

    async def _execute_exchange(self, *parameters: Any) -> Sequence[Record]:
        return await self._write(_EXCHANGE, *parameters)

    @asynccontextmanager
    async def open_heartbeat_connection(self) -> AsyncIterator[ExecuteQuery]:
        # A dedicated connection with asynchronous commit, so that neither a busy pool nor a slow
        # disk causes a heartbeat timeout. Heartbeats need not survive a server crash.
        connection = await self.database.connection_factory.connect(
            {"synchronous_commit": "off"}, purpose="heartbeat"
        )
        try:
            with translate_network_errors():
                yield connection.fetch
        finally:
            connection.terminate()
