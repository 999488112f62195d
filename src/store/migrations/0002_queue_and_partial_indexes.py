"""What models can't declare: the job queue, partial indexes, statistics and one function.

SQLite alters a column by rebuilding its table, which drops these indexes: a migration that does
so must make them again.
"""

from importlib import metadata
from importlib.resources import files
from typing import Any

from tortoise import migrations
from tortoise.migrations import operations as ops
from tortoise.migrations.constraints import CheckConstraint

# Ready jobs are indexed by lane, which is a queue and a `share`. A worker skips from lane to lane,
# so it never scans one template's backlog to find another's job.
_COMMON_INDEXES = [
    """CREATE INDEX waypost_jobs_scheduled ON procrastinate_jobs (scheduled_at)
    WHERE status = 'todo' AND scheduled_at IS NOT NULL""",
    "CREATE INDEX waypost_jobs_locked ON procrastinate_jobs (lock) WHERE lock IS NOT NULL",
]

_SQLITE = [
    # AUTOINCREMENT, here and below: a late answer must never meet a reused id.
    """CREATE TABLE procrastinate_workers (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        last_heartbeat TEXT NOT NULL
    )""",
    """CREATE TABLE procrastinate_jobs (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        queue_name TEXT NOT NULL,
        task_name TEXT NOT NULL,
        priority INTEGER NOT NULL DEFAULT 0,
        lock TEXT,
        queueing_lock TEXT,
        args TEXT NOT NULL DEFAULT '{}',
        status TEXT NOT NULL DEFAULT 'todo',
        scheduled_at TEXT,
        attempts INTEGER NOT NULL DEFAULT 0,
        worker_id INTEGER,
        periodic_id TEXT,
        share TEXT GENERATED ALWAYS AS (coalesce(json_extract(args, '$.share'), '')) STORED
    )""",
    """CREATE TABLE procrastinate_periodic_defers (
        task_name TEXT NOT NULL,
        periodic_id TEXT NOT NULL,
        defer_timestamp INTEGER NOT NULL,
        PRIMARY KEY (task_name, periodic_id)
    )""",
    """CREATE INDEX waypost_jobs_ready ON procrastinate_jobs (queue_name, share, priority DESC, id)
    WHERE status = 'todo' AND scheduled_at IS NULL""",
    "CREATE INDEX waypost_jobs_doing ON procrastinate_jobs (worker_id) WHERE status = 'doing'",
    """CREATE UNIQUE INDEX waypost_jobs_queueing_lock ON procrastinate_jobs (queueing_lock)
    WHERE status = 'todo' AND queueing_lock IS NOT NULL""",
    *_COMMON_INDEXES,
    # The triggers let one statement, and so one write to disk, do what a function does on Postgres.
    """CREATE TRIGGER waypost_job_finished AFTER UPDATE OF status ON procrastinate_jobs
    WHEN new.status = 'succeeded' BEGIN
        DELETE FROM procrastinate_jobs WHERE id = new.id;
    END""",
    """CREATE TRIGGER waypost_periodic_job_deferred AFTER INSERT ON procrastinate_jobs
    WHEN new.periodic_id IS NOT NULL BEGIN
        REPLACE INTO procrastinate_periodic_defers
        VALUES (new.task_name, new.periodic_id, json_extract(new.args, '$.timestamp'));
    END""",
    """CREATE TRIGGER waypost_worker_gone AFTER DELETE ON procrastinate_workers BEGIN
        UPDATE procrastinate_jobs SET worker_id = NULL
        WHERE status = 'doing' AND worker_id = old.id;
    END""",
]

_SHARE = "coalesce(args ->> 'share', '')"
_READY = "status = 'todo' AND scheduled_at IS NULL"

# The triggers write a history that is deleted with the job, and send two notifications for each
# job where Waypost sends one for a whole commit. They cost more than all the rest of a job.
# `-priority` matches no index of procrastinate's, so no plan can walk the backlog by one of those.
_POSTGRES_TUNING = f"""
ALTER TABLE procrastinate_jobs
    DISABLE TRIGGER procrastinate_jobs_notify_queue_job_inserted_v1,
    DISABLE TRIGGER procrastinate_trigger_status_events_insert_v1,
    DISABLE TRIGGER procrastinate_trigger_status_events_update_v1,
    DISABLE TRIGGER procrastinate_trigger_scheduled_events_v1,
    SET (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_cost_delay = 0);
CREATE INDEX waypost_jobs_ready ON procrastinate_jobs (queue_name, ({_SHARE}), (-priority), id)
WHERE {_READY};
{";".join(_COMMON_INDEXES)}
"""

# Of the jobs with one lock, only the first may start, and only while none of them runs.
UNLOCKED = """(job.lock IS NULL OR NOT EXISTS (
    SELECT 1 FROM procrastinate_jobs AS other WHERE other.lock = job.lock AND {unfinished} AND (
        other.status = 'doing' OR other.priority > job.priority
        OR other.priority = job.priority AND other.id < job.id
    )
))"""

_LANE = f"""SELECT id, priority FROM procrastinate_jobs AS job
    WHERE {_READY} AND queue_name = lane.queue AND {_SHARE} = lane.share
        AND {UNLOCKED.format(unfinished="true")}
    ORDER BY -priority, id"""

_POSTGRES_EXCHANGE = f"""
CREATE FUNCTION waypost_exchange_jobs(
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
    ), placed AS (
        SELECT queue, share, id, priority,
            load + row_number() OVER (PARTITION BY share ORDER BY priority DESC, id) AS place
        FROM best AS lane, LATERAL ({_LANE} LIMIT slots) AS job
    ), quotas AS (
        SELECT queue, share, count(*) AS quota FROM (
            SELECT queue, share FROM placed WHERE share = '' OR place <= share_slots
            ORDER BY priority DESC, place, id LIMIT slots
        ) AS chosen GROUP BY queue, share
    )
    -- Only now are rows locked, so that no job is hidden from other workers and then left.
    UPDATE procrastinate_jobs SET status = 'doing', worker_id = worker WHERE id = ANY(ARRAY(
        SELECT id FROM quotas AS lane,
            LATERAL ({_LANE} LIMIT quota FOR UPDATE OF job SKIP LOCKED) AS claimed
    )) RETURNING *;
END $$
"""

INDEXES = """
CREATE INDEX instances_due ON instances (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX instances_initiator ON instances (initiator_id, created_at)
    WHERE initiator_id IS NOT NULL;
CREATE INDEX instances_correlation ON instances (correlation_id) WHERE correlation_id IS NOT NULL;
CREATE INDEX instances_unfinished ON instances (template_id, status, id) WHERE finished_at IS NULL;
CREATE INDEX instances_open ON instances (tenant_id, updated_at)
    WHERE status IN ('PENDING', 'RUNNING', 'PAUSED');
CREATE INDEX instances_keyed ON instances (business_key) WHERE business_key IS NOT NULL;
CREATE INDEX instances_parent ON instances (parent_id) WHERE parent_id IS NOT NULL;
CREATE UNIQUE INDEX instances_idempotency ON instances (idempotency_key)
    WHERE idempotency_key IS NOT NULL;
CREATE UNIQUE INDEX instances_business_key ON instances (template_id, business_key)
    WHERE business_key IS NOT NULL AND status IN ('PENDING', 'RUNNING', 'PAUSED');
CREATE INDEX step_executions_output ON step_executions (instance_id, step_name, id)
    WHERE has_output;
CREATE INDEX notifications_unread ON notifications (user_id, created_at) WHERE read_at IS NULL;
CREATE INDEX notifications_instance ON notifications (instance_id)
"""

# Without them, Postgres looks for a combination that is absent by reading every instance in order.
POSTGRES_STATISTICS = """
CREATE STATISTICS instances_kinds (mcv) ON template_id, status, priority, trigger_type
    FROM instances;
ALTER STATISTICS instances_kinds SET STATISTICS 500;
CREATE STATISTICS instances_initiators (mcv) ON initiator_id, status, priority FROM instances
"""

POSTGRES_REQUIRE = """
CREATE FUNCTION waypost_require(holds boolean) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    IF NOT holds THEN
        RAISE serialization_failure USING MESSAGE = 'A row has changed since it was read.';
    END IF;
    RETURN holds;
END $$
"""


async def create(_apps: Any, editor: Any) -> None:
    client = editor.client
    if editor.DIALECT == "postgres":
        for script in (
            files("procrastinate.sql").joinpath("schema.sql").read_text(encoding="utf-8"),
            _POSTGRES_TUNING,
            _POSTGRES_EXCHANGE,
            POSTGRES_REQUIRE,
            POSTGRES_STATISTICS,
            INDEXES,
        ):
            await client.execute_script(script)
        # Its schema has no version of its own, and an upgrade must know where to start from.
        await client.execute_query(
            "INSERT INTO installation_facts (id, value) VALUES ('procrastinate', $1)",
            [metadata.version("procrastinate")],
        )
    else:
        # One at a time, as running a script would commit the migration half-way.
        for statement in (*_SQLITE, *INDEXES.split(";")):
            await client.execute_query(statement)


class Migration(migrations.Migration):
    dependencies = [("waypost", "0001_tables")]
    operations = [
        # The first migration declares it, but creating a table leaves its checks out.
        ops.AddConstraint("OpenCount", CheckConstraint("count <= ceiling", "within_ceiling")),
        ops.RunPython(create),
    ]
