"""The job queue's SQLite-specific SQL. SQLite has one writer, so a claim needs no row locks."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Any

from waypost.engine.core.json_values import dump_json
from waypost.store.db.database import Record
from waypost.store.queue.job_table import CLAIMED_COLUMNS, ExecuteQuery, JobTable, PeriodicJob

# The table and WHERE clause that select jobs that can be claimed now.
_READY = """procrastinate_jobs AS job INDEXED BY waypost_jobs_ready
    WHERE status = 'todo' AND scheduled_at IS NULL"""
# A lane is the ready jobs of one queue and one share.
_LANE_JOB_IDS = f"""SELECT id FROM {_READY} AND queue_name = lane.queue AND share = lane.share
    ORDER BY priority DESC, id"""

# Selects the same jobs as `waypost_exchange_jobs` on Postgres. A trigger deletes succeeded jobs.
# Parameters: $1 worker id, $2 finished job ids, $3 max jobs, $4 max running per share,
# $5 running jobs by share, $6 queues to serve, $7 the queue to exclude if $6 is NULL.
_EXCHANGE = f"""
WITH RECURSIVE queues(queue) AS (
    SELECT (SELECT min(queue_name) FROM {_READY})
    UNION ALL
    SELECT (SELECT min(queue_name) FROM {_READY} AND queue_name > queue)
    FROM queues WHERE queue IS NOT NULL
), lanes(queue, share) AS (
    SELECT queue, (SELECT min(share) FROM {_READY} AND queue_name = queue) FROM queues
    WHERE iif($6 IS NULL, queue <> $7, queue = ANY($6))
        AND EXISTS (SELECT 1 FROM procrastinate_workers WHERE id = $1)
    UNION ALL
    SELECT queue, (SELECT min(share) FROM {_READY} AND queue_name = queue AND share > lanes.share)
    FROM lanes WHERE share IS NOT NULL
), loaded AS (
    SELECT queue, share, coalesce((SELECT value FROM json_each($5) WHERE key = share), 0) AS load
    FROM lanes WHERE share IS NOT NULL
), best AS (
    SELECT lane.* FROM loaded AS lane
    CROSS JOIN procrastinate_jobs AS head ON head.id = ({_LANE_JOB_IDS} LIMIT 1)
    WHERE lane.share = '' OR load < $4
    ORDER BY head.priority DESC, load, head.id LIMIT $3
), ranked AS (
    SELECT lane.share, id, priority,
        load + row_number() OVER (PARTITION BY lane.share ORDER BY priority DESC, id) AS share_rank
    FROM best AS lane CROSS JOIN procrastinate_jobs AS candidate
        ON candidate.id IN ({_LANE_JOB_IDS} LIMIT $3)
), chosen AS (
    SELECT id FROM ranked WHERE share = '' OR share_rank <= $4
    ORDER BY priority DESC, share_rank, id LIMIT $3
)
UPDATE procrastinate_jobs SET status = iif(status = 'todo', 'doing', 'succeeded'), worker_id = $1
WHERE id IN (
    SELECT id FROM chosen
    UNION ALL
    SELECT id FROM procrastinate_jobs WHERE id = ANY($2) AND worker_id = $1
)
RETURNING {CLAIMED_COLUMNS}, status
"""


class SqliteJobTable(JobTable):
    NOW_SQL = "strftime('%Y-%m-%d %H:%M:%f000+00:00', 'now')"
    SKIP_LOCKED_SQL = ""

    async def _insert_periodic_job(self, job: PeriodicJob) -> int | None:
        rows = await self._write(
            """INSERT INTO procrastinate_jobs (queue_name, task_name, priority, args, periodic_id)
            SELECT $1, $2, $3, $4, $5 WHERE NOT EXISTS (
                SELECT 1 FROM procrastinate_periodic_defers
                WHERE task_name = $2 AND periodic_id = $5 AND defer_timestamp = $6
            ) RETURNING id""",
            job.queue,
            job.task_name,
            job.priority,
            dump_json(job.arguments),
            job.periodic_id,
            job.due_timestamp,
        )
        return rows[0][0] if rows else None

    async def _execute_exchange(self, *parameters: Any) -> Sequence[Record]:
        rows = await self._write(_EXCHANGE, *parameters)
        return [row[:-1] for row in rows if row[-1] == "doing"]

    def open_heartbeat_connection(self) -> AbstractAsyncContextManager[ExecuteQuery]:
        # Waiting for the writer is safe: the only process rescues jobs after its own heartbeat.
        return nullcontext(self._write)
