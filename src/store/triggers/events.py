"""Stores events and their pending deliveries."""

import hashlib
from datetime import datetime

from msgspec import Struct

from waypost.engine.core.json_values import JsonObject, dump_json, get_decoder
from waypost.store.db.database import Database
from waypost.store.db.write_batch import Statement, WriteBatch, build_insert
from waypost.store.ids import build_named_id


class Event(Struct, frozen=True, omit_defaults=True):
    id: str
    tenant_id: str
    name: str
    data: JsonObject
    created_at: datetime
    key: str | None = None
    # The instance that caused the event, and the length of the event chain before it.
    source_id: str | None = None
    depth: int = 0
    # The user or API key that caused the event, who may not approve the instances that it starts.
    caused_by: str | None = None


_INSERT_EVENT = build_insert(
    "events",
    dict.fromkeys(("id", "tenant_id", "address", "idempotency_key", "record"), "text")
    | dict.fromkeys(("created_at", "expires_at"), "timestamptz"),
)
_CONSUME_EVENT = Statement(
    "UPDATE events AS e SET address = NULL FROM {rows} WHERE e.id = v.id AND e.address IS NOT NULL",
    {"id": "text"},
    required=True,
)
_INSERT_DELIVERY = build_insert("event_deliveries", {"id": "text"})
_DELETE_DELIVERY = Statement(
    "DELETE FROM event_deliveries WHERE id IN (SELECT id FROM {rows})",
    {"id": "text"},
    required=True,
)


def compute_event_address(tenant_id: str, name: str, key: str) -> str:
    """Returns the digest that matches events to waits. It is safe to store in job arguments."""
    return hashlib.sha256(ascii((tenant_id, name, key)).encode()).hexdigest()


def record_event(
    batch: WriteBatch,
    event: Event,
    address: str | None,
    idempotency_key: str | None,
    expires_at: datetime,
) -> None:
    row = (event.id, event.tenant_id, address, idempotency_key, dump_json(event))
    batch.add_row(_INSERT_EVENT, *row, event.created_at, expires_at)


def consume_event(batch: WriteBatch, event: Event) -> None:
    """The commit raises ConflictError if another wait has consumed `event`."""
    batch.add_row(_CONSUME_EVENT, event.id)


def add_pending_delivery(batch: WriteBatch, event_id: str, receiver: str) -> None:
    batch.add_row(_INSERT_DELIVERY, build_named_id(event_id, receiver))


def complete_delivery(batch: WriteBatch, event_id: str, receiver: str) -> None:
    """The commit raises ConflictError if the delivery is already complete."""
    batch.add_row(_DELETE_DELIVERY, build_named_id(event_id, receiver))


async def find_pending_delivery(database: Database, event_id: str, receiver: str) -> Event | None:
    condition = "id = $1 AND EXISTS (SELECT 1 FROM event_deliveries d WHERE d.id = $2)"
    return await find_first(database, condition, event_id, build_named_id(event_id, receiver))


async def find_by_idempotency_key(database: Database, key: str) -> Event | None:
    return await find_first(database, "idempotency_key = $1", key)


async def find_first(database: Database, condition: str, *arguments: object) -> Event | None:
    """`condition` refers to the table as `e`, and may end with an ORDER BY clause."""
    query = f"SELECT e.record FROM events e WHERE {condition} LIMIT 1"
    rows = await database.fetch_rows(query, *arguments)
    return get_decoder(Event)(rows[0][0]) if rows else None


async def delete_expired(database: Database, now: datetime, keys_from: datetime, limit: int) -> int:
    """Deletes up to `limit` expired events of active tenants, and returns their number.

    Keeps an event that has a pending delivery, that expired after an open wait began, or that has
    an idempotency key and was created at or after `keys_from`.
    """
    rows = await database.write_returning(
        f"""DELETE FROM events WHERE id IN (SELECT e.id FROM events e
        WHERE e.expires_at < $1 AND (e.idempotency_key IS NULL OR e.created_at < $2)
        AND e.tenant_id NOT IN (SELECT id FROM tenants WHERE NOT active)
        AND NOT EXISTS (
            SELECT 1 FROM event_deliveries d WHERE d.id > e.id || '.' AND d.id < e.id || '/')
        AND NOT EXISTS (SELECT 1 FROM event_waits w
            WHERE w.address = e.address AND w.created_at <= e.expires_at)
        LIMIT {limit}) RETURNING 1""",
        now,
        keys_from,
    )
    return len(rows)
