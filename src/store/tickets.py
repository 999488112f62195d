"""SQL for tickets, their comments, and round-robin assignment."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import asyncpg
from tortoise.models import Model

from waypost.store.db.database import Database
from waypost.store.db.postgres import PostgresDatabase
from waypost.store.db.postgres_connection import translate_network_errors
from waypost.store.db.write_batch import Statement, WriteBatch, build_insert, build_upsert
from waypost.store.models.tickets import (
    Ticket,
    TicketComment,
    TicketRotation,
    TicketStatus,
)

_IMMUTABLE_COLUMNS = dict.fromkeys(("id", "tenant_id", "creator_id", "instance_id"), "text") | {
    "number": "int",
    "created_at": "timestamptz",
}
_MUTABLE_COLUMNS = dict.fromkeys(
    ("title", "description", "search_text", "status", "priority", "assignee_id"), "text"
) | {"comment_count": "int", "updated_at": "timestamptz"}
_SAVE_STATEMENTS: dict[type[Model], Statement] = {
    Ticket: build_upsert("tickets", _IMMUTABLE_COLUMNS | _MUTABLE_COLUMNS, _MUTABLE_COLUMNS),
    TicketComment: build_insert(
        "ticket_comments",
        dict.fromkeys(("id", "author_id", "instance_id", "body"), "text")
        | {"created_at": "timestamptz"},
    ),
    TicketRotation: build_upsert(
        "ticket_rotations", {"id": "text", "user_id": "text"}, ("user_id",)
    ),
}
_UNRESOLVED_STATUSES = [TicketStatus.OPEN, TicketStatus.IN_PROGRESS, TicketStatus.WAITING]


async def get_last_number(database: Database, tenant_id: str) -> int:
    rows = await database.fetch_rows(
        "SELECT max(number) FROM tickets WHERE tenant_id = $1", tenant_id
    )
    return rows[0][0] or 0


def save_row(batch: WriteBatch, row: Model) -> None:
    statement = _SAVE_STATEMENTS[type(row)]
    batch.add_row(statement, *(getattr(row, column) for column in statement.columns))


async def count_unresolved_by_assignee(
    database: Database, user_ids: list[str], excluded_ticket_id: str
) -> dict[str, int]:
    """Returns the number of unresolved tickets of each user that has any."""
    rows = await database.fetch_rows(
        "SELECT assignee_id, count(*) FROM tickets "
        "WHERE assignee_id = ANY($1) AND status = ANY($2) AND id <> $3 GROUP BY assignee_id",
        user_ids,
        _UNRESOLVED_STATUSES,
        excluded_ticket_id,
    )
    return {row[0]: row[1] for row in rows}


@asynccontextmanager
async def acquire_advisory_lock(database: Database, tenant_id: str) -> AsyncIterator[None]:
    """Serializes the tenant's ticket writers, so that a busy process cannot starve the others.

    Correctness depends only on the tenant's counter, so this proceeds after `lock_timeout`.
    """
    if not isinstance(database, PostgresDatabase):
        yield
        return
    async with database.pool.acquire() as connection:
        try:
            with translate_network_errors(), suppress(asyncpg.LockNotAvailableError):
                await connection.execute("BEGIN")
                sql = "SELECT pg_advisory_xact_lock(hashtext('tickets'), hashtext($1))"
                await connection.execute(sql, tenant_id)
            yield
        finally:
            # A lost connection has released the lock, and does not affect the caller's commit.
            with suppress(asyncpg.PostgresError, asyncpg.InterfaceError, OSError):
                await connection.execute("ROLLBACK")
