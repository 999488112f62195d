"""Lists instances with filters, sorting and keyset pagination."""

import re
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from itertools import product
from typing import Any

from waypost.engine.core.text import split_search_words
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import InstanceStatus, Priority, TriggerType
from waypost.store.db.database import Database, to_datetime
from waypost.store.db.pagination import Page, PageRequest, RowCounter, WhereClause
from waypost.store.instances.row_mapping import COLUMNS, PRIORITY_RANK, TriggerRecord, build_state


class InstanceSort(StrEnum):
    CREATED_AT = "CREATED_AT"
    UPDATED_AT = "UPDATED_AT"
    PRIORITY = "PRIORITY"
    STATUS = "STATUS"


_SORT_KEYS: dict[InstanceSort, dict[str, type]] = {
    InstanceSort.CREATED_AT: {"created_at": datetime, "id": str},
    InstanceSort.UPDATED_AT: {"updated_at": datetime, "id": str},
    InstanceSort.PRIORITY: {"priority": int, "created_at": datetime, "id": str},
    InstanceSort.STATUS: {"status": str, "created_at": datetime, "id": str},
}


@dataclass(frozen=True)
class InstanceFilter:
    ids: list[str] | None = None
    statuses: list[InstanceStatus] | None = None
    priorities: list[Priority] | None = None
    trigger_types: list[TriggerType] | None = None
    template_id: str | None = None
    initiator_id: str | None = None
    parent_id: str | None = None
    correlation_id: str | None = None
    business_key: str | None = None
    created_after: datetime | None = None
    created_before: datetime | None = None
    updated_after: datetime | None = None
    search: str | None = None


@dataclass(frozen=True)
class VisibilityScope:
    """The instances that a viewer sees: the tenant's, or those of `participant_id` if it is set."""

    tenant_id: str
    participant_id: str | None = None
    includes_initiated: bool = True


async def search_instances(
    database: Database,
    visibility: VisibilityScope,
    filters: InstanceFilter,
    request: PageRequest,
    sort: InstanceSort = InstanceSort.CREATED_AT,
    descending: bool = True,
) -> Page[InstanceState]:
    sort_columns = _SORT_KEYS[sort]
    where = _build_conditions(database, visibility, filters)
    if sort is InstanceSort.UPDATED_AT:
        # Implied by the filter, but it bounds the index scan only if it is explicit.
        where.add_condition("i.updated_at >= {}", filters.created_after)
    cursor_key = dict(zip(sort_columns, request.decode_cursor(*sort_columns.values()), strict=True))
    alternatives = [
        _build_visibility_conditions(visibility, where),
        _build_keyset_conditions(filters, cursor_key, descending, where),
    ]
    if filters.statuses and sort in (InstanceSort.CREATED_AT, InstanceSort.PRIORITY):
        # Open instances are the newest, so a single scan could read all the others first.
        alternatives.append(
            [f"i.status = {where.bind_value(status)}" for status in set(filters.statuses)]
        )
    order = ", ".join(f"i.{key} {'DESC' if descending else 'ASC'}" for key in sort_columns)
    order_and_limit = f"ORDER BY {order} LIMIT {request.first + 1}"
    # One subquery for each combination, because an OR would prevent the use of indexes.
    union_sql = " UNION ".join(
        f"SELECT * FROM (SELECT {COLUMNS} FROM instances i "
        f"WHERE {where} AND {' AND '.join(combination)} {order_and_limit}) part"
        for combination in product(*alternatives)
    )
    rows = await database.fetch_report(
        f"SELECT * FROM ({union_sql}) i {order_and_limit}", *where.arguments
    )
    entries = [
        (
            build_state(row, TriggerRecord()),
            [
                to_datetime(row[key]) if type is datetime else row[key]
                for key, type in sort_columns.items()
            ],
        )
        for row in rows
    ]
    return request.build_page(entries, _create_counter(database, visibility, filters))


def _build_keyset_conditions(
    filters: InstanceFilter, cursor_key: dict[str, Any], descending: bool, where: WhereClause
) -> list[str]:
    """Returns alternative conditions for the rows after the cursor, each ordered by time.

    A sort by status or priority has one for each value, so that a filter's index can serve it.
    """

    def build_comparison(*keys: str) -> str:
        if cursor_key["id"] is None:
            return "true"
        columns = ", ".join(f"i.{key}" for key in keys)
        placeholders = ", ".join(where.bind_value(cursor_key[key]) for key in keys)
        return f"({columns}) {'<' if descending else '>'} ({placeholders})"

    (first_column, cursor_value), *_ = cursor_key.items()
    values: set[Any]
    if first_column == "status":
        values = set(filters.statuses or InstanceStatus)
    elif first_column == "priority":
        values = {PRIORITY_RANK[priority] for priority in filters.priorities or PRIORITY_RANK}
    else:
        return [build_comparison(*cursor_key)]
    return [
        f"i.{first_column} = {where.bind_value(value)} AND "
        + (build_comparison("created_at", "id") if value == cursor_value else "true")
        for value in sorted(values)
        if cursor_value is None or (value <= cursor_value if descending else value >= cursor_value)
    ] or ["false"]


def _create_counter(
    database: Database, visibility: VisibilityScope, filters: InstanceFilter
) -> RowCounter:
    async def count_instances() -> int:
        where = _build_conditions(database, visibility, filters)
        conditions = _build_visibility_conditions(visibility, where)
        # Makes the conditions disjoint, so that each uses its index and no row is counted twice.
        conditions[1:] = [
            f"{condition} AND ({conditions[0]}) IS NOT TRUE" for condition in conditions[1:]
        ]
        count_subqueries = (
            f"(SELECT count(*) FROM instances i WHERE {where} AND {condition})"
            for condition in conditions
        )
        return int(
            (
                await database.fetch_report(
                    f"SELECT {' + '.join(count_subqueries)}", *where.arguments
                )
            )[0][0]
        )

    return count_instances


def _build_visibility_conditions(visibility: VisibilityScope, where: WhereClause) -> list[str]:
    if visibility.participant_id is None:
        return ["true"]
    participant = where.bind_value(visibility.participant_id)
    assigned = f"i.id IN (SELECT instance_id FROM assignments WHERE assignee_id = {participant})"
    return (
        [f"i.initiator_id = {participant}", assigned]
        if visibility.includes_initiated
        else [assigned]
    )


def _build_conditions(
    database: Database, visibility: VisibilityScope, filters: InstanceFilter
) -> WhereClause:
    where = WhereClause()
    is_sqlite = database.dialect == "sqlite"
    selective_filters = (
        filters.ids,
        filters.parent_id,
        filters.correlation_id,
        filters.business_key,
    )
    is_selective = visibility.participant_id or any(selective_filters)
    # `IS TRUE` disables the tenant indexes, which SQLite would prefer to a more selective one.
    where.add_condition(
        "(i.tenant_id = {}) IS TRUE" if is_selective and is_sqlite else "i.tenant_id = {}",
        visibility.tenant_id,
    )
    ranks = None if filters.priorities is None else [PRIORITY_RANK[p] for p in filters.priorities]
    for column, values in (
        ("id", filters.ids),
        ("status", filters.statuses),
        ("priority", ranks),
        ("trigger_type", filters.trigger_types),
    ):
        if values and len(values) == 1:
            # An index provides the sort order only with an equality.
            where.add_condition(f"i.{column} = {{}}", values[0])
        else:
            where.add_condition(f"i.{column} = ANY({{}})", values)
    for column in ("template_id", "initiator_id", "parent_id", "correlation_id", "business_key"):
        where.add_condition(f"i.{column} = {{}}", getattr(filters, column))
    where.add_condition("i.created_at >= {}", filters.created_after)
    where.add_condition("i.created_at < {}", filters.created_before)
    where.add_condition("i.updated_at >= {}", filters.updated_after)
    for word in split_search_words(filters.search):
        pattern = "%" + re.sub(r"[%_!]", r"!\g<0>", word) + "%"
        where.add_condition("(i.search_text LIKE {} ESCAPE '!' OR i.id = {})", pattern, word)
    return where
