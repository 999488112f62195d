"""Removes support for job locks, which no job has ever set. No row changes.

The columns stay, as do procrastinate's own indexes on Postgres, which its migrations expect.
"""

from typing import Any

from tortoise import migrations
from tortoise.migrations import operations as ops

_SHARE = "coalesce(args ->> 'share', '')"
_READY = "status = 'todo' AND scheduled_at IS NULL"

# A lane is the ready jobs of one queue and one share. The function seeks from lane to lane in the
# index `waypost_jobs_ready`, so its cost does not depend on the backlog.
_LANE = f"""SELECT id, priority FROM procrastinate_jobs AS job
    WHERE {_READY} AND queue_name = lane.queue AND {_SHARE} = lane.share
    ORDER BY -priority, id"""

_POSTGRES_EXCHANGE = f"""
CREATE OR REPLACE FUNCTION waypost_exchange_jobs(
    worker bigint, finished bigint[], slots int, share_slots int, running jsonb,
    only_queues text[], never_queue text
) RETURNS SETOF procrastinate_jobs LANGUAGE plpgsql
SET enable_bitmapscan = off SET enable_sort = off AS $$
BEGIN
    DELETE FROM procrastinate_jobs WHERE id = ANY(finished) AND worker_id = worker;
    IF slots = 0 OR NOT EXISTS (SELECT FROM procrastinate_workers WHERE id = worker) THEN
        RETURN;
    END IF;
    RETURN QUERY WITH RECURSIVE queues(queue) AS (
        (SELECT queue_name FROM procrastinate_jobs WHERE {_READY}
            ORDER BY queue_name, {_SHARE} LIMIT 1)
        UNION ALL
        SELECT next.* FROM queues, LATERAL (
            SELECT queue_name FROM procrastinate_jobs WHERE {_READY} AND queue_name > queue
            ORDER BY queue_name, {_SHARE} LIMIT 1
        ) AS next
    ), lanes(queue, share) AS (
        SELECT queue, next.* FROM queues, LATERAL (
            SELECT {_SHARE} FROM procrastinate_jobs WHERE {_READY} AND queue_name = queue
            ORDER BY 1 LIMIT 1
        ) AS next
        WHERE coalesce(queue = ANY(only_queues), queue <> never_queue)
        UNION ALL
        SELECT queue, next.* FROM lanes, LATERAL (
            SELECT {_SHARE} FROM procrastinate_jobs
            WHERE {_READY} AND queue_name = queue AND {_SHARE} > share ORDER BY 1 LIMIT 1
        ) AS next
    ), loaded AS (
        SELECT queue, share, coalesce((running ->> share)::int, 0) AS load FROM lanes
    ), best AS (
        SELECT lane.* FROM loaded AS lane, LATERAL ({_LANE} LIMIT 1) AS head
        WHERE share = '' OR load < share_slots
        ORDER BY head.priority DESC, load, head.id LIMIT slots
    ), ranked AS (
        SELECT queue, share, id, priority,
            load + row_number() OVER (PARTITION BY share ORDER BY priority DESC, id) AS share_rank
        FROM best AS lane, LATERAL ({_LANE} LIMIT slots) AS job
    ), quotas AS (
        SELECT queue, share, count(*) AS quota FROM (
            SELECT queue, share FROM ranked WHERE share = '' OR share_rank <= share_slots
            ORDER BY priority DESC, share_rank, id LIMIT slots
        ) AS chosen GROUP BY queue, share
    )
    -- Rows are locked last, so that no job is locked, skipped by other workers, and not claimed.
    UPDATE procrastinate_jobs SET status = 'doing', worker_id = worker WHERE id = ANY(ARRAY(
        SELECT id FROM quotas AS lane,
            LATERAL ({_LANE} LIMIT quota FOR UPDATE OF job SKIP LOCKED) AS claimed
    )) RETURNING *;
END $$
"""


async def remove_job_locks(_apps: Any, editor: Any) -> None:
    client = editor.client
    await client.execute_query("DROP INDEX waypost_jobs_locked")
    if editor.DIALECT == "postgres":
        await client.execute_script(_POSTGRES_EXCHANGE)
    else:
        await client.execute_query("DROP INDEX waypost_jobs_queueing_lock")


class Migration(migrations.Migration):
    dependencies = [("waypost", "0009_canonical_keys")]
    operations = [ops.RunPython(remove_job_locks)]
