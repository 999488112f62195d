"""Queries for the concurrency slots, business keys and schedules that unfinished instances hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from waypost.store.counters.cas_counters import increment_counter
from waypost.store.db.database import Database, to_datetime
from waypost.store.db.write_batch import WriteBatch
from waypost.store.queue.enqueue import JobName, enqueue_job

_FROM_UNFINISHED = "FROM instances i WHERE i.template_id = $1 AND i.finished_at IS NULL"
_FROM_SLOT_HOLDERS = f"{_FROM_UNFINISHED} AND i.status IN ('RUNNING', 'PAUSED', 'CANCELLING')"
_FROM_QUEUED = f"{_FROM_UNFINISHED} AND i.status = 'PENDING'"
# Skips an instance whose schedule already occupies a slot, and a child of a stopped parent.
_NEXT_QUEUED = f"""SELECT i.id {_FROM_QUEUED}
    AND coalesce(i.started_by, '') NOT IN (
        SELECT s.id FROM schedules s WHERE s.template_id = $1 AND s.overlap <> 'allow'
        AND EXISTS (SELECT 1 {_FROM_SLOT_HOLDERS} AND i.started_by = s.id))
    AND NOT EXISTS (SELECT 1 FROM instances p
        WHERE p.id = i.parent_id AND p.status IN ('PAUSED', 'CANCELLING', 'CANCELLED'))
    ORDER BY i.id LIMIT 1"""


@dataclass(frozen=True, slots=True)
class SlotUsage:
    """A snapshot of a template's concurrency slots."""

    template_id: str
    admissions: int
    has_free_slot: bool
    next_queued_id: str | None

    def take_slot(self, batch: WriteBatch) -> None:
        """The commit raises ConflictError if another instance was admitted after this snapshot."""
        increment_counter(batch, self.template_id, self.admissions)


async def load_slot_usage(database: Database, template_id: str, limit: int | None) -> SlotUsage:
    ((admissions, running_count, next_queued_id),) = await database.fetch_rows(
        "SELECT (SELECT count FROM tallies WHERE id = $1), "
        f"(SELECT count(*) FROM (SELECT 1 {_FROM_SLOT_HOLDERS} LIMIT $2) AS taken), "
        f"({_NEXT_QUEUED})",
        template_id,
        limit or 0,
    )
    return SlotUsage(
        template_id, admissions or 0, limit is None or running_count < limit, next_queued_id
    )


def enqueue_admission(batch: WriteBatch, tenant_id: str, template_id: str) -> None:
    enqueue_job(batch, JobName.ADMIT_PENDING, {"tenant_id": tenant_id, "template_id": template_id})


async def list_templates_with_pending(database: Database) -> Sequence[tuple[str, str]]:
    """Returns (tenant id, template id) pairs."""
    rows = await database.fetch_report(
        "SELECT DISTINCT tenant_id, template_id FROM instances "
        "WHERE tenant_id IN (SELECT id FROM tenants WHERE active) AND status = 'PENDING'"
    )
    return [(row[0], row[1]) for row in rows]


async def find_business_key_holder(
    database: Database, template_id: str, business_key: str
) -> str | None:
    rows = await database.fetch_rows(
        "SELECT id FROM instances WHERE template_id = $1 AND business_key = $2 "
        "AND status IN ('PENDING', 'RUNNING', 'PAUSED')",
        template_id,
        business_key,
    )
    return rows[0][0] if rows else None


async def find_schedule_busy_time(
    database: Database, template_id: str, schedule_id: str
) -> datetime | None:
    """Returns when the schedule's running instance, or else its first queued one, was created."""
    rows = await database.fetch_rows(
        f"SELECT coalesce((SELECT i.created_at {_FROM_SLOT_HOLDERS} AND i.started_by = $2 LIMIT "
        "1), "
        f"(SELECT i.created_at {_FROM_QUEUED} AND i.started_by = $2 ORDER BY i.id LIMIT 1))",
        template_id,
        schedule_id,
    )
    since: datetime | None = to_datetime(rows[0][0])
    return since


async def list_unfinished_children(database: Database, parent_id: str) -> list[str]:
    """Includes FAILED children, which can still be retried or cancelled."""
    rows = await database.fetch_rows(
        "SELECT id FROM instances WHERE parent_id = $1 "
        "AND status NOT IN ('COMPLETED', 'CANCELLED')",
        parent_id,
    )
    return [row[0] for row in rows]
