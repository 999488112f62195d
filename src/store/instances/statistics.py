"""Counts instances through indexes, and samples the durations of recently completed ones."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from heapq import nlargest
from itertools import pairwise

import msgspec

from waypost.engine.core.json_values import decode_json
from waypost.engine.state.records import Execution, InstanceStatus
from waypost.store.db.database import Database, Record, to_datetime
from waypost.store.db.pagination import WhereClause
from waypost.store.instances.reads import build_child_rows_clause
from waypost.store.instances.search import VisibilityScope

SAMPLED_INSTANCES = 1000
# The sample is drawn from this many recent instances, because `finished_at` has no index.
MAX_CANDIDATES = 10_000
SAMPLED_FOR_STEPS = 200
SAMPLED_EXECUTIONS = 5000

_SELECT_STATUS_COUNTS = "SELECT i.template_id, i.status, count(*)"
_ACTIVE_STATUSES = "'PENDING', 'RUNNING', 'PAUSED', 'CANCELLING'"
# In every time zone, a day starts on a quarter-hour boundary.
_QUARTER_HOUR_SQL = {
    "postgres": "floor(date_part('epoch', i.created_at) / 900)",
    "sqlite": "strftime('%s', substr(i.created_at, 1, 19)) / 900",
}
# Matches an execution record up to `finished_at`. The input and output after it may be megabytes.
_RECORD_PREFIX = re.compile(r'.*?,"finished_at":"[^"]+"')
_RECORD_PREFIX_LENGTH = 3000


@dataclass(frozen=True)
class StatisticsScope:
    visibility: VisibilityScope
    template_id: str | None = None
    created_after: datetime | None = None
    created_before: datetime | None = None


@dataclass(frozen=True, slots=True)
class CompletedInstance:
    id: str
    template_id: str
    seconds: float


async def count_by_template(
    database: Database, scope: StatisticsScope
) -> dict[str, Counter[InstanceStatus]]:
    """Returns instance counts by template id and status."""
    counts_by_template: dict[str, Counter[InstanceStatus]] = defaultdict(Counter)
    if scope.visibility.participant_id:
        source, where = _build_source_clause(scope)
        sql = f"{_SELECT_STATUS_COUNTS} {source} WHERE {where} GROUP BY 2, 1"
        for id, status, count in await database.fetch_report(sql, *where.arguments):
            counts_by_template[id][InstanceStatus(status)] = count
        return dict(counts_by_template)
    rows = await _count_totals_and_incomplete(database, scope)
    for id, status, count in rows:
        if status:
            counts_by_template[id][InstanceStatus(status)] = count
        counts_by_template[id][InstanceStatus.COMPLETED] += -count if status else count
    return {id: counts_by_template[id] for id, status, count in rows if count and not status}


async def _count_totals_and_incomplete(
    database: Database, scope: StatisticsScope
) -> Sequence[Record]:
    """Returns each template's total (with a null status) and its count of each other status.

    Most instances are COMPLETED, so that count is derived from the total, which an index-only scan
    provides. A single statement keeps the counts consistent.
    """
    period = WhereClause("true")
    _add_period(period, scope)
    tenant = period.bind_value(scope.visibility.tenant_id)
    from_templates = f"FROM templates t WHERE t.tenant_id = {tenant}"
    if scope.template_id is not None:
        from_templates += f" AND t.id = {period.bind_value(scope.template_id)}"
    total = f"SELECT count(*) FROM instances i WHERE i.template_id = t.id AND {period}"
    subqueries = [f"SELECT t.id, CAST(NULL AS text), ({total}) {from_templates}"]
    statuses = "'FAILED', 'CANCELLED'"
    if scope.created_after or scope.created_before:
        statuses += f", {_ACTIVE_STATUSES}"
    else:
        # Without a period, the partial index `instances_unfinished` covers the active statuses.
        subqueries.append(
            f"{_SELECT_STATUS_COUNTS} FROM instances i WHERE i.finished_at IS NULL "
            f"AND i.template_id IN (SELECT t.id {from_templates}) GROUP BY 1, 2"
        )
    subqueries.append(
        f"{_SELECT_STATUS_COUNTS} FROM instances i WHERE i.tenant_id = {tenant} AND i.status IN "
        f"({statuses}) "
        f"AND {period} GROUP BY 2, 1"
    )
    return await database.fetch_report(" UNION ALL ".join(subqueries), *period.arguments)


async def count_starts(
    database: Database, scope: StatisticsScope, bounds: Sequence[datetime]
) -> list[int]:
    """Returns the number of instances created between each adjacent pair of `bounds`."""
    if scope.visibility.participant_id is None:
        # One time range per count: with the period as a second range, SQLite would scan all of it.
        source, where = _build_source_clause(StatisticsScope(scope.visibility, scope.template_id))
        period_start, period_end = (
            scope.created_after or bounds[0],
            scope.created_before or bounds[-1],
        )
        count_subqueries = [
            f"(SELECT count(*) {source} WHERE {where} "
            f"AND i.created_at >= {where.bind_value(since)} AND i.created_at < "
            f"{where.bind_value(until)})"
            for since, until in pairwise(
                min(max(bound, period_start), period_end) for bound in bounds
            )
        ]
        return list(
            (
                await database.fetch_report(
                    f"SELECT {', '.join(count_subqueries)}", *where.arguments
                )
            )[0]
        )
    # No index orders a participant's instances by time, so one grouped query covers all ranges.
    source, where = _build_source_clause(scope)
    where.add_condition("i.created_at >= {} AND i.created_at < {}", bounds[0], bounds[-1])
    quarter = _QUARTER_HOUR_SQL[database.dialect]
    sql = f"SELECT {quarter}, count(*) {source} WHERE {where} GROUP BY 1"
    bound_timestamps, start_counts = (
        [bound.timestamp() for bound in bounds],
        [0] * (len(bounds) - 1),
    )
    for quarter_index, count in await database.fetch_report(sql, *where.arguments):
        start_counts[bisect_right(bound_timestamps, quarter_index * 900) - 1] += count
    return start_counts


async def sample_completed(database: Database, scope: StatisticsScope) -> list[CompletedInstance]:
    """Returns the most recently completed instances, newest first."""
    source, where = _build_source_clause(scope)
    rows = await database.fetch_report(
        f"SELECT * FROM (SELECT i.id, i.template_id, i.created_at, i.finished_at {source} "
        f"WHERE {where} AND i.status = 'COMPLETED' ORDER BY i.created_at DESC LIMIT "
        f"{MAX_CANDIDATES}) "
        f"i ORDER BY i.finished_at DESC LIMIT {SAMPLED_INSTANCES}",
        *where.arguments,
    )
    return _build_completed_instances(rows)


async def list_completed_since(database: Database, since: datetime) -> list[CompletedInstance]:
    """Like `sample_completed`, for the instances of all tenants updated at or after `since`."""
    latest_rows: list[Record] = []
    # One query per tenant, because an index provides the sort order only with an equality.
    for (tenant_id,) in await database.fetch_report("SELECT id FROM tenants"):
        latest_rows += await database.fetch_report(
            "SELECT id, template_id, created_at, finished_at FROM (SELECT id, template_id, "
            "created_at, finished_at, status FROM instances WHERE tenant_id = $1 "
            f"AND updated_at >= $2 ORDER BY updated_at DESC LIMIT {MAX_CANDIDATES}) i "
            f"WHERE status = 'COMPLETED' ORDER BY finished_at DESC LIMIT {SAMPLED_INSTANCES}",
            tenant_id,
            since,
        )
        latest_rows = nlargest(SAMPLED_INSTANCES, latest_rows, key=lambda row: row[3])
    return _build_completed_instances(latest_rows)


async def load_finished_steps(
    database: Database, instances: Sequence[CompletedInstance]
) -> list[tuple[str, Execution]]:
    """Returns (template id, execution) pairs for the first `SAMPLED_FOR_STEPS` of `instances`.

    Only the fields up to `finished_at` are loaded.
    """
    template_ids_by_instance = {
        instance.id: instance.template_id for instance in instances[:SAMPLED_FOR_STEPS]
    }
    rows = await database.fetch_report(
        f"SELECT parent.value, substr(r.record, 1, {_RECORD_PREFIX_LENGTH}) "
        f"{build_child_rows_clause('step_executions')} "
        f"AND r.status IN ('COMPLETED', 'REJECTED', 'FAILED') LIMIT {SAMPLED_EXECUTIONS}",
        list(template_ids_by_instance),
    )
    return [
        (template_ids_by_instance[id], msgspec.json.decode(prefix_match[0] + "}", type=Execution))
        for id, record in rows
        if (prefix_match := _RECORD_PREFIX.match(record))
    ]


async def count_unfinished(database: Database) -> Counter[InstanceStatus]:
    """Counts the instances of all tenants that are neither COMPLETED nor CANCELLED."""
    rows = await database.fetch_report(
        "SELECT status, count(*) FROM instances WHERE tenant_id = ANY($1) "
        f"AND status IN ({_ACTIVE_STATUSES}, 'FAILED') GROUP BY status",
        [id for (id,) in await database.fetch_report("SELECT id FROM tenants")],
    )
    return Counter({InstanceStatus(status): count for status, count in rows})


async def count_due(database: Database, now: datetime) -> int:
    """Counts the instances of active tenants that are due at `now`."""
    ((count,),) = await database.fetch_report(
        "SELECT count(*) FROM instances WHERE due_at <= $1 "
        "AND tenant_id NOT IN (SELECT id FROM tenants WHERE NOT active)",
        now,
    )
    return int(count)


async def load_template_names(database: Database, ids: list[str]) -> dict[str, str]:
    """Returns the published names, because not every viewer of an instance may see the draft."""
    rows = await database.fetch_rows(
        "SELECT t.id, v.summary FROM templates t JOIN template_versions v "
        "ON v.template_id = t.id AND v.number = t.latest_version WHERE t.id = ANY($1)",
        ids,
    )
    return {id: decode_json(summary)["name"] for id, summary in rows}


def _build_completed_instances(rows: Sequence[Record]) -> list[CompletedInstance]:
    return [
        CompletedInstance(
            id, template_id, (to_datetime(finished) - to_datetime(created)).total_seconds()
        )
        for id, template_id, created, finished in rows
    ]


def _build_source_clause(scope: StatisticsScope) -> tuple[str, WhereClause]:
    """Returns the FROM and WHERE clauses for `scope`, written so that one index serves them."""
    visibility, where, source = scope.visibility, WhereClause(), "FROM instances i"
    where.add_condition("i.template_id = {}", scope.template_id)
    if visibility.participant_id:
        participant = where.bind_value(visibility.participant_id)
        visible_ids = (
            f"SELECT DISTINCT instance_id AS id FROM assignments WHERE assignee_id = {participant}"
        )
        if visibility.includes_initiated:
            visible_ids += f" UNION SELECT id FROM instances WHERE initiator_id = {participant}"
        source = f"FROM ({visible_ids}) seen CROSS JOIN instances i"
        where.add_condition("i.id = seen.id")
    if visibility.participant_id or scope.template_id is None:
        where.add_condition("i.tenant_id = {}", visibility.tenant_id)
    else:
        # Checking the tenant on `templates` allows an index-only scan of `instances`.
        tenant_check = "EXISTS (SELECT 1 FROM templates t WHERE t.id = $1 AND t.tenant_id = {})"
        where.add_condition(tenant_check, visibility.tenant_id)
    _add_period(where, scope)
    return source, where


def _add_period(where: WhereClause, scope: StatisticsScope) -> None:
    where.add_condition("i.created_at >= {}", scope.created_after)
    where.add_condition("i.created_at < {}", scope.created_before)
