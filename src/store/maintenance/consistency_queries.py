"""Queries for `waypost doctor`. They do not assume that tables are mutually consistent."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

import msgspec

from waypost.engine.core.json_values import get_decoder
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import Activity, Execution
from waypost.store.db.database import Database, to_datetime
from waypost.store.instances.reads import build_child_rows_clause
from waypost.store.instances.row_mapping import COLUMNS, TriggerRecord, build_state
from waypost.store.queue.enqueue import JobName

MAX_JOBS = 50_000
# A job with this many failed attempts is reported as failing, not as queued.
FAILING_ATTEMPT_COUNT = 5

_JOB_ARGUMENT_SQL = {
    "postgres": "(args ->> '{}') COLLATE \"C\"",
    "sqlite": "json_extract(args, '$.{}')",
}


@dataclass(frozen=True, slots=True)
class InstanceRow:
    id: str
    revision: int
    # None if the record cannot be decoded.
    state: InstanceState | None
    # The column that workers poll. It holds the lease expiry while the instance is claimed.
    due_at: datetime | None
    has_trigger: bool


@dataclass
class QueuedJobs:
    # Whether each `MAKE_CALLS` job is failing, by instance id and job name.
    calls: dict[tuple[str, str], bool] = field(default_factory=dict)
    reporting_children: set[str] = field(default_factory=set)
    aligning_parents: set[str] = field(default_factory=set)
    refreshing_tenants: set[str] = field(default_factory=set)


async def list_ids_after(
    database: Database, last_id: str, limit: int, unfinished: bool
) -> list[str]:
    status_filter = "AND status NOT IN ('COMPLETED', 'CANCELLED')" if unfinished else ""
    sql = f"SELECT id FROM instances WHERE id > $1 {status_filter} ORDER BY id LIMIT {limit}"
    return [id for (id,) in await database.fetch_report(sql, last_id)]


async def load_instance_rows(database: Database, ids: list[str]) -> dict[str, InstanceRow]:
    instances = {}
    for row in await database.fetch_rows(
        f"SELECT {COLUMNS}, i.due_at, EXISTS (SELECT 1 FROM instance_triggers t WHERE t.id = i.id) "
        "AS has_trigger FROM instances i WHERE i.id = ANY($1) ORDER BY i.id",
        ids,
    ):
        try:
            state = build_state(row, TriggerRecord())
        except ValueError, IndexError, msgspec.DecodeError:
            state = None
        due_at = to_datetime(row["due_at"])
        instances[row["id"]] = InstanceRow(
            row["id"], row["revision"], state, due_at, bool(row["has_trigger"])
        )
    return instances


async def load_activity_logs(
    database: Database, ids: list[str]
) -> dict[str, dict[int, Activity | None]]:
    return await _load_numbered_records(
        database, Activity, build_child_rows_clause("activities"), ids
    )


async def load_open_executions(
    database: Database, ids: list[str]
) -> dict[str, dict[int, Execution | None]]:
    only_open = "r.status IN ('PENDING', 'ASSIGNED', 'IN_PROGRESS')"
    source = f"{build_child_rows_clause('step_executions')} AND {only_open}"
    return await _load_numbered_records(database, Execution, source, ids)


async def count_executions(database: Database, ids: list[str]) -> dict[str, int]:
    sql = f"SELECT parent.value, count(*) {build_child_rows_clause('step_executions')} GROUP BY 1"
    return {row[0]: row[1] for row in await database.fetch_rows(sql, ids)}


async def load_inboxes(database: Database, ids: list[str]) -> dict[str, dict[str, bool]]:
    """Returns, by execution id and awaited assignee id, whether the assignee is an active user."""
    inboxes: dict[str, dict[str, bool]] = defaultdict(dict)
    for execution_id, assignee_id, active in await database.fetch_rows(
        "SELECT r.execution_id, r.assignee_id, (SELECT active FROM users WHERE id = r.assignee_id) "
        # `IS TRUE` prevents a plan that reads every AWAITED row through the inbox index.
        f"{build_child_rows_clause('assignments')} AND (r.standing = 'AWAITED') IS TRUE",
        ids,
    ):
        inboxes[execution_id][assignee_id] = bool(active)
    return inboxes


async def load_event_waits(database: Database, ids: list[str]) -> set[str]:
    """Returns the ids of the executions that have an `event_waits` row."""
    return {
        id
        for (id,) in await database.fetch_rows(
            f"SELECT r.id {build_child_rows_clause('event_waits')}", ids
        )
    }


async def scan_call_jobs(database: Database, instance_id: str) -> tuple[QueuedJobs, str | None]:
    """Loads up to `MAX_JOBS` call jobs, from `instance_id` onward, in one scan of the queue.

    Also returns the first instance id whose jobs may be incomplete, or None if there is none.
    """
    calls = await _load_call_jobs(database, f">= $2 ORDER BY 1 LIMIT {MAX_JOBS}", instance_id)
    return QueuedJobs(calls), max(calls)[0] if len(calls) == MAX_JOBS else None


async def load_jobs(
    database: Database, instance_ids: list[str], child_ids: list[str]
) -> QueuedJobs:
    return QueuedJobs(
        await _load_call_jobs(database, "= ANY($2)", instance_ids),
        await list_queued_arguments(database, JobName.REPORT_TO_PARENT, "child_id", child_ids),
        await list_queued_arguments(database, JobName.ALIGN_CHILDREN, "parent_id", instance_ids),
        await list_queued_arguments(database, JobName.REFRESH_ASSIGNEES, "tenant_id"),
    )


async def list_queued_arguments(
    database: Database, task: JobName, argument: str, allowed_values: list[str] | None = None
) -> set[str]:
    """Returns the distinct values of `argument` in the queued jobs of `task`."""
    expression = _JOB_ARGUMENT_SQL[database.dialect].format(argument)
    sql = f"SELECT DISTINCT {expression} FROM procrastinate_jobs WHERE task_name = $1"
    if allowed_values is None:
        rows = await database.fetch_report(sql, task)
    else:
        rows = await database.fetch_report(
            f"{sql} AND {expression} = ANY($2)", task, allowed_values
        )
    return {value for (value,) in rows}


async def find_wrong_open_counts(database: Database) -> list[tuple[str, int, int]]:
    """Returns (user id, stored count, actual count) where the counts differ, in one snapshot."""
    rows = await database.fetch_report(
        """SELECT id, sum(counted), sum(actual) FROM (
            SELECT id, count AS counted, 0 AS actual FROM open_counts
            UNION ALL
            SELECT initiator_id, 0, 1 FROM instances
            WHERE tenant_id IN (SELECT id FROM tenants)
                AND status IN ('PENDING', 'RUNNING', 'PAUSED', 'CANCELLING')
                AND trigger_type = 'MANUAL' AND initiator_id IS NOT NULL
        ) AS sides GROUP BY id HAVING sum(counted) <> sum(actual) ORDER BY id"""
    )
    return [(id, counted, actual) for id, counted, actual in rows]


async def _load_call_jobs(
    database: Database, condition: str, value: str | list[str]
) -> dict[tuple[str, str], bool]:
    instance_id_sql, job_name_sql = map(
        _JOB_ARGUMENT_SQL[database.dialect].format, ("instance_id", "job")
    )
    rows = await database.fetch_report(
        f"SELECT {instance_id_sql}, {job_name_sql}, "
        f"attempts >= {FAILING_ATTEMPT_COUNT} AND scheduled_at IS NOT NULL "
        "FROM procrastinate_jobs WHERE task_name = $1 AND status IN ('todo', 'doing') "
        f"AND {instance_id_sql} {condition}",
        JobName.MAKE_CALLS,
        value,
    )
    return {(instance_id, name): bool(failing) for instance_id, name, failing in rows}


async def _load_numbered_records[Stored: (Activity, Execution)](
    database: Database, kind: type[Stored], source: str, ids: list[str]
) -> dict[str, dict[int, Stored | None]]:
    """Returns records by instance id and number. A record that cannot be decoded is None."""
    records: dict[str, dict[int, Stored | None]] = defaultdict(dict)
    decode = get_decoder(kind)
    for parent, id, record in await database.fetch_rows(
        f"SELECT parent.value, r.id, r.record {source}", ids
    ):
        number = int(id.rpartition(".")[2])
        try:
            records[parent][number] = decode(record)
        except msgspec.DecodeError:
            records[parent][number] = None
    return records
