"""Inbox queries over the `assignments` table."""

from dataclasses import dataclass
from datetime import datetime

from waypost.store.db.database import Database
from waypost.store.db.pagination import Page, PageRequest, WhereClause


def get_unassigned_inbox_id(tenant_id: str) -> str:
    """Returns the pseudo-assignee id of the tenant's tasks that have no eligible assignee."""
    return f"flagged:{tenant_id}"


@dataclass(frozen=True)
class TaskFilter:
    step_types: list[str] | None = None
    template_id: str | None = None
    due_before: datetime | None = None


async def list_inbox(
    database: Database,
    assignee_id: str,
    filters: TaskFilter,
    request: PageRequest,
    *,
    include_paused: bool = False,
) -> Page[str]:
    """Returns ids of the executions that await `assignee_id`, by priority, then deadline."""
    statuses = "'RUNNING', 'PAUSED'" if include_paused else "'RUNNING'"
    where = WhereClause("a.standing = 'AWAITED'", f"i.status IN ({statuses})")
    where.add_condition("a.assignee_id = {}", assignee_id)
    where.add_condition("a.step_type = ANY({})", filters.step_types)
    where.add_condition("a.template_id = {}", filters.template_id)
    where.add_condition("a.deadline_at < {}", filters.due_before)
    source = "FROM assignments a JOIN instances i ON i.id = a.instance_id"
    count_tasks = where.create_counter(database, source)
    where.add_condition("a.inbox_order > {}", *request.decode_cursor(str))
    rows = await database.fetch_report(
        f"SELECT a.execution_id, a.inbox_order {source} WHERE {where} "
        f"ORDER BY a.inbox_order LIMIT {request.first + 1}",
        *where.arguments,
    )
    return request.build_page([(row[0], [row[1]]) for row in rows], count_tasks)


async def count_open_tasks(database: Database, user_ids: list[str]) -> dict[str, int]:
    """Returns the number of tasks that await each user, in instances of any status."""
    rows = await database.fetch_report(
        "SELECT assignee_id, count(*) FROM assignments "
        "WHERE assignee_id = ANY($1) AND standing = 'AWAITED' GROUP BY assignee_id",
        user_ids,
    )
    return {row[0]: row[1] for row in rows}


async def was_assigned(database: Database, user_id: str, instance_ids: list[str]) -> set[str]:
    """Returns the subset of `instance_ids` in which `user_id` has or had an assignment."""
    rows = await database.fetch_rows(
        "SELECT instance_id FROM assignments WHERE assignee_id = $1 AND instance_id = ANY($2)",
        user_id,
        instance_ids,
    )
    return {row[0] for row in rows}


async def list_dependent_instances(
    database: Database, assignee_ids: list[str], after: str, limit: int
) -> list[str]:
    """Returns ids of instances with an open task that awaits or watches any of `assignee_ids`."""
    rows = await database.fetch_report(
        "SELECT DISTINCT instance_id FROM assignments WHERE assignee_id = ANY($1) "
        "AND standing IN ('AWAITED', 'WATCHED') AND instance_id > $2 "
        f"ORDER BY instance_id LIMIT {limit}",
        assignee_ids,
        after,
    )
    return [row[0] for row in rows]
