"""Claims due schedules, and advances them to their next due time."""

from datetime import datetime
from enum import StrEnum

from waypost.store.db.database import Database, to_datetime
from waypost.store.db.write_batch import Statement, WriteBatch
from waypost.store.models.triggers import Schedule


class ScheduleOutcome(StrEnum):
    STARTED = "STARTED"
    OVERLAPPED = "OVERLAPPED"
    MISSED = "MISSED"
    REFUSED = "REFUSED"


_ADVANCE_SCHEDULE = Statement(
    "UPDATE schedules AS s SET revision = s.revision + 1, next_at = v.next_at, due_at = v.next_at, "
    "last_at = v.last_at, last_outcome = v.outcome, last_message = v.message, "
    "last_instance_id = coalesce(v.instance_id, s.last_instance_id) "
    "FROM {rows} WHERE s.id = v.id AND s.revision = v.revision",
    {"id": "text", "revision": "int", "last_at": "timestamptz", "next_at": "timestamptz"}
    | dict.fromkeys(("outcome", "message", "instance_id"), "text"),
    required=True,
)


def advance_schedule(
    batch: WriteBatch,
    schedule: Schedule,
    last_at: datetime,
    next_at: datetime | None,
    outcome: ScheduleOutcome,
    message: str | None = None,
    instance_id: str | None = None,
) -> None:
    """The commit raises ConflictError if `schedule` has fired or been edited since it was read."""
    row = (schedule.id, schedule.revision, last_at, next_at, outcome.value, message, instance_id)
    batch.add_row(_ADVANCE_SCHEDULE, *row)


async def is_unchanged(database: Database, schedule: Schedule) -> bool:
    sql = "SELECT 1 FROM schedules WHERE id = $1 AND revision = $2"
    return bool(await database.fetch_rows(sql, schedule.id, schedule.revision))


async def find_earliest_due_time(database: Database) -> datetime | None:
    sql = "SELECT due_at FROM schedules WHERE due_at IS NOT NULL ORDER BY due_at LIMIT 1"
    rows = await database.fetch_rows(sql)
    return to_datetime(rows[0][0]) if rows else None


async def claim_due(
    database: Database, now: datetime, until: datetime, limit: int
) -> list[Schedule]:
    """Leases the schedules that are due. Unless advanced, they are due again at `until`."""
    rows = await database.write_returning(
        "UPDATE schedules SET due_at = $2 WHERE id IN (SELECT id FROM schedules "
        f"WHERE due_at <= $1 ORDER BY due_at LIMIT {limit} FOR UPDATE SKIP LOCKED) RETURNING id",
        now,
        until,
    )
    return await Schedule.filter(id__in=[row[0] for row in rows], next_at__lte=now) if rows else []
