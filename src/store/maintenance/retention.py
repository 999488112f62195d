"""Finds instances past the retention period, deletes their rows, and records each sweep's time."""

from collections.abc import AsyncIterator
from datetime import datetime

from waypost.engine.state.records import FINISHED_STATUSES
from waypost.store.db.database import Database, to_datetime
from waypost.store.db.pagination import WhereClause
from waypost.store.db.write_batch import Statement, WriteBatch, build_upsert

BATCH_SIZE = 200

_SWEPT_AT_KEY = "swept_at"
_UPSERT_INSTALLATION_VALUE = build_upsert(
    "installation_facts", {"id": "text", "value": "text"}, ("value",)
)
_ID_COLUMN = {"id": "text"}
# The ids in these tables start with the instance id and a dot.
_CHILD_TABLES = (
    "variables",
    "step_executions",
    "attempts",
    "items",
    "activities",
    "assignments",
    "audit_entries",
    "event_wait_history",
)
_DELETE_STATEMENTS = [
    # With `required`, a concurrent sweep conflicts instead of reporting the same instances.
    Statement(
        "DELETE FROM instances WHERE id IN (SELECT id FROM {rows})", _ID_COLUMN, required=True
    ),
    Statement("DELETE FROM instance_triggers WHERE id IN (SELECT id FROM {rows})", _ID_COLUMN),
    Statement("DELETE FROM notifications WHERE instance_id IN (SELECT id FROM {rows})", _ID_COLUMN),
    *(
        Statement(
            f"DELETE FROM {table} WHERE id IN (SELECT r.id FROM {{rows}} CROSS JOIN {table} r "
            "WHERE r.id > v.id || '.' AND r.id < v.id || '/')",
            _ID_COLUMN,
        )
        for table in _CHILD_TABLES
    ),
]


async def iter_expired_batches(
    database: Database, tenant_id: str, before: datetime
) -> AsyncIterator[list[str]]:
    """Yields ids of instances that finished before `before`.

    Skips the children of a parent that is not COMPLETED or CANCELLED, since it can still resume.
    """
    for status in sorted(FINISHED_STATUSES):
        cursor_key: tuple[datetime | None, str | None] = (None, None)
        while True:
            where = WhereClause(
                "NOT EXISTS (SELECT 1 FROM instances parent WHERE parent.id = i.parent_id "
                "AND parent.status NOT IN ('COMPLETED', 'CANCELLED'))"
            )
            where.add_condition("i.tenant_id = {} AND i.status = {}", tenant_id, status)
            # The `finished_at` condition implies the other, but only `created_at` is indexed.
            where.add_condition("i.created_at < {0} AND i.finished_at < {0}", before)
            where.add_condition("(i.created_at, i.id) > ({}, {})", *cursor_key)
            rows = await database.fetch_report(
                f"SELECT i.created_at, i.id FROM instances i WHERE {where} "
                f"ORDER BY i.created_at, i.id LIMIT {BATCH_SIZE}",
                *where.arguments,
            )
            if not rows:
                break
            cursor_key = (to_datetime(rows[-1][0]), rows[-1][1])
            yield [id for _, id in rows]


def delete_instances(batch: WriteBatch, ids: list[str]) -> None:
    for statement in _DELETE_STATEMENTS:
        batch.rows[statement] += [(id,) for id in ids]


def record_sweep_time(batch: WriteBatch, now: datetime) -> None:
    batch.add_row(_UPSERT_INSTALLATION_VALUE, _SWEPT_AT_KEY, now.isoformat())


async def load_last_sweep_time(database: Database) -> datetime | None:
    """Returns None before the first sweep."""
    rows = await database.fetch_rows(
        "SELECT value FROM installation_facts WHERE id = $1", _SWEPT_AT_KEY
    )
    return datetime.fromisoformat(rows[0][0]) if rows else None
