"""Queries over the audit log."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from waypost.store.db.database import Database, to_datetime
from waypost.store.db.pagination import Page, PageRequest, WhereClause

# A loose index scan: it seeks to each distinct action instead of reading every row.
_DISTINCT_ACTIONS = """
WITH RECURSIVE seen(action) AS (
    SELECT min(action) FROM audit_entries WHERE tenant_id = $1
    UNION ALL
    SELECT (SELECT min(e.action) FROM audit_entries e
            WHERE e.tenant_id = $1 AND e.action > seen.action)
    FROM seen WHERE seen.action IS NOT NULL
) SELECT action FROM seen WHERE action IS NOT NULL"""


class AuditRow(NamedTuple):
    id: str
    at: datetime
    actor_id: str | None
    action: str
    subject_type: str
    subject_id: str
    # JSON text.
    details: str | None


@dataclass(frozen=True)
class AuditQuery:
    """A field that is None matches every entry of the tenant."""

    tenant_id: str
    actor_id: str | None
    action: str | None
    subject_id: str | None
    since: datetime | None
    until: datetime | None


async def search_entries(
    database: Database, query: AuditQuery, request: PageRequest
) -> Page[AuditRow]:
    """Returns the matching entries, newest first."""
    where = _build_where_clause(database, query)
    count_entries = where.create_counter(database, "FROM audit_entries")
    where.add_condition(
        "at <= {0} AND (at < {0} OR id < {1})", *request.decode_cursor(datetime, str)
    )
    rows = await database.fetch_report(
        f"SELECT {', '.join(AuditRow._fields)} FROM audit_entries WHERE {where} "
        f"ORDER BY at DESC, id DESC LIMIT {request.first + 1}",
        *where.arguments,
    )
    entries = [AuditRow(id, to_datetime(at), *rest) for id, at, *rest in rows]
    return request.build_page([(entry, [entry.at, entry.id]) for entry in entries], count_entries)


def _build_where_clause(database: Database, query: AuditQuery) -> WhereClause:
    # SQLite has no statistics here, so `|| ''` disables every index but the most selective one.
    no_index = " || ''" if database.dialect == "sqlite" else ""
    actor_suffix = no_index if query.subject_id else ""
    tenant_suffix = no_index if query.subject_id or query.actor_id else ""
    where = WhereClause()
    where.add_condition("subject_id = {}", query.subject_id)
    where.add_condition(f"actor_id{actor_suffix} = {{}}", query.actor_id)
    where.add_condition(f"tenant_id{tenant_suffix} = {{}}", query.tenant_id)
    where.add_condition("action = {}", query.action)
    where.add_condition("at >= {}", query.since)
    where.add_condition("at < {}", query.until)
    return where


async def list_actions(database: Database, tenant_id: str) -> list[str]:
    """Returns the distinct actions in the tenant's audit log, sorted."""
    return [action for (action,) in await database.fetch_report(_DISTINCT_ACTIONS, tenant_id)]
