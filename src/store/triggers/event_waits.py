"""Stores a row for each open WAIT_FOR_EVENT execution, and matches those rows to events."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from waypost.engine.state.changes import Changes
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import OPEN_STEP_STATUSES
from waypost.engine.steps import get_step_type_names
from waypost.engine.steps.base import AnswerKind
from waypost.store.db.database import Database, to_datetime
from waypost.store.db.write_batch import Statement, WriteBatch, build_insert, build_upsert
from waypost.store.ids import build_numbered_id
from waypost.store.queue.enqueue import JobName, enqueue_job
from waypost.store.triggers.events import Event, compute_event_address, find_first

_EVENT_STEP_TYPES = get_step_type_names(AnswerKind.EVENT)

_INSERT_WAIT = build_insert(
    "event_waits", {"id": "text", "address": "text", "created_at": "timestamptz"}
)
_DELETE_WAIT = Statement(
    "DELETE FROM event_waits WHERE id IN (SELECT id FROM {rows})", {"id": "text"}
)
# An upsert, because a retry begins the same execution's wait again.
_RECORD_HISTORY = build_upsert(
    "event_wait_history",
    {"id": "text", "address": "text", "instance_created_at": "timestamptz"},
    ["address"],
)

# Whether wait `w` may consume event `e`. An event that predates the wait's instance
# is treated as a late event for an earlier instance, if one has waited for the same address.
_IS_MATCH = """e.address = w.address AND e.expires_at >= w.created_at AND NOT EXISTS (
    SELECT 1 FROM event_wait_history this_wait
    WHERE this_wait.id = w.id AND this_wait.instance_created_at > e.created_at AND EXISTS (
        SELECT 1 FROM event_wait_history earlier
        WHERE earlier.address = this_wait.address
        AND earlier.instance_created_at < this_wait.instance_created_at))"""
_HAS_MATCH = f"EXISTS (SELECT 1 FROM events e WHERE {_IS_MATCH})"


class Wait(NamedTuple):
    created_at: datetime
    execution_id: str


def record_waits(batch: WriteBatch, before: InstanceState, changes: Changes) -> None:
    state = changes.state
    for wait in changes.event_waits:
        address = compute_event_address(state.origin.tenant_id, wait.name, wait.key)
        execution_id = build_numbered_id(state.origin.id, wait.execution)
        batch.add_row(_INSERT_WAIT, execution_id, address, state.updated_at)
        batch.add_row(_RECORD_HISTORY, execution_id, address, state.origin.created_at)
        enqueue_matching(batch, address)
    if before.execution_state:
        for number, execution in changes.executions.items():
            if (
                execution.step_type in _EVENT_STEP_TYPES
                and execution.status not in OPEN_STEP_STATUSES
            ):
                batch.add_row(_DELETE_WAIT, build_numbered_id(state.origin.id, number))


def enqueue_matching(batch: WriteBatch, address: str) -> None:
    """Both a new wait and a new event call this, so the job of the later commit sees both."""
    enqueue_job(batch, JobName.MATCH_WAITS, {"address": address})


async def find_oldest_matchable(
    database: Database, address: str, after: Wait | None
) -> Wait | None:
    """Returns the oldest wait later than `after` for which an event is stored."""
    after_condition = "AND (w.created_at, w.id) > ($2, $3)" if after else ""
    rows = await database.fetch_rows(
        f"SELECT w.created_at, w.id FROM event_waits w WHERE w.address = $1 {after_condition} "
        # Evaluated once, so that no wait is read while `address` has no event.
        "AND EXISTS (SELECT 1 FROM events WHERE address = $1) "
        f"AND {_HAS_MATCH} ORDER BY w.created_at, w.id LIMIT 1",
        address,
        *(after or ()),
    )
    return Wait(to_datetime(rows[0][0]), rows[0][1]) if rows else None


async def find_oldest_event(database: Database, address: str, wait: Wait) -> Event | None:
    """Returns the oldest event that `wait` may consume; None also if `wait` has closed."""
    condition = (
        f"e.address = $1 AND EXISTS (SELECT 1 FROM event_waits w WHERE w.id = $2 AND {_IS_MATCH}) "
        "ORDER BY e.created_at, e.id"
    )
    return await find_first(database, condition, address, wait.execution_id)


async def list_addresses_with_events(database: Database, execution_ids: list[str]) -> Sequence[str]:
    rows = await database.fetch_rows(
        f"SELECT DISTINCT w.address FROM event_waits w WHERE w.id = ANY($1) AND {_HAS_MATCH}",
        execution_ids,
    )
    return [row[0] for row in rows]
