"""Applies one control command to the instances that match a filter, one page at a time."""

from dataclasses import dataclass, replace

from waypost.engine.core.errors import ErrorCode, Problem, UserError
from waypost.engine.core.permissions import Permission
from waypost.engine.core.text import split_search_words
from waypost.engine.state.commands import Cancel, Command, Pause, Resume, Retry
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import InstanceStatus
from waypost.services.core.actors import Actor, build_not_found_error
from waypost.services.core.concurrency import map_concurrently
from waypost.services.core.runtime import Runtime
from waypost.services.execution.visibility import get_visibility_scope
from waypost.services.instances import control
from waypost.store.db.pagination import PageRequest
from waypost.store.instances.search import InstanceFilter, search_instances

_APPLICABLE_STATUSES: dict[type[Command], list[InstanceStatus]] = {
    Pause: [InstanceStatus.RUNNING],
    Resume: [InstanceStatus.PAUSED],
    Retry: [InstanceStatus.FAILED],
    Cancel: [
        InstanceStatus.PENDING,
        InstanceStatus.RUNNING,
        InstanceStatus.PAUSED,
        InstanceStatus.FAILED,
    ],
}


@dataclass(frozen=True)
class BulkResult:
    changed_ids: list[str]
    errors: dict[str, Problem]
    # The cursor for the next call, or None if no more instances match.
    cursor: str | None


async def apply_bulk_command(
    runtime: Runtime,
    actor: Actor,
    command: Command,
    filters: InstanceFilter,
    match_all: bool,
    request: PageRequest,
) -> BulkResult:
    """Applies `command` to one page of matching instances, newest first.

    That order makes a loop of calls terminate, and handles queued starts before the instances that
    they wait for.
    """
    if not (isinstance(command, Cancel) and actor.has_permission(Permission.CANCEL_OWN)):
        actor.require_permission(control.PERMISSIONS[type(command)])
    _validate_request(filters, match_all, request, runtime.settings.max_page_size)
    applicable_statuses = _APPLICABLE_STATUSES[type(command)]
    statuses = [
        status
        for status in applicable_statuses
        if filters.statuses is None or status in filters.statuses
    ]
    applicable_filters = replace(filters, statuses=statuses)
    # With explicit ids, an instance in an inapplicable status gets an error and is not skipped.
    search_filters = applicable_filters if filters.ids is None else filters
    page = await search_instances(
        runtime.database, get_visibility_scope(actor), search_filters, request
    )
    ids = await _exclude_matched_children(runtime, actor, applicable_filters, page.nodes)

    async def apply_command(id: str) -> Problem | None:
        try:
            await control.execute_control_command(runtime, actor, id, command, filters.statuses)
        except UserError as error:
            return error.problems[0]
        return None

    problems = dict(zip(ids, await map_concurrently(apply_command, ids), strict=True))
    if filters.ids and request.after is None:
        problems |= dict.fromkeys(
            await _find_unknown_ids(runtime, actor, filters.ids),
            build_not_found_error("instance").problems[0],
        )
    return BulkResult(
        [id for id, problem in problems.items() if not problem],
        {id: problem for id, problem in problems.items() if problem},
        page.get_cursor(-1) if page.has_next else None,
    )


def _validate_request(
    filters: InstanceFilter, match_all: bool, request: PageRequest, limit: int
) -> None:
    search = filters.search if split_search_words(filters.search) else None
    if not match_all and replace(filters, search=search) == InstanceFilter():
        message = "`filter` matches every instance. Add a condition, or pass `all: true`."
        raise UserError(ErrorCode.INVALID_INPUT, message, ("filter",))
    if len(filters.ids or ()) > limit:
        message = f"`filter.ids` accepts at most {limit} ids (WAYPOST_MAX_PAGE_SIZE)."
        raise UserError(ErrorCode.INVALID_INPUT, message, ("filter", "ids"))
    if not request.first:
        raise UserError(ErrorCode.INVALID_INPUT, "`first` must be at least 1.", ("first",))


async def _exclude_matched_children(
    runtime: Runtime, actor: Actor, applicable_filters: InstanceFilter, states: list[InstanceState]
) -> list[str]:
    """Omits children whose parent also matches: retrying both would run the child twice."""
    parent_ids = {state.origin.parent_id for state in states if state.origin.parent_id}
    if applicable_filters.ids is not None:
        parent_ids &= set(applicable_filters.ids)
    matched_parent_ids = await _find_matching_ids(
        runtime, actor, replace(applicable_filters, ids=list(parent_ids))
    )
    return [state.origin.id for state in states if state.origin.parent_id not in matched_parent_ids]


async def _find_unknown_ids(runtime: Runtime, actor: Actor, ids: list[str]) -> list[str]:
    visible_ids = await _find_matching_ids(runtime, actor, InstanceFilter(ids=ids))
    return [id for id in ids if id not in visible_ids]


async def _find_matching_ids(runtime: Runtime, actor: Actor, filters: InstanceFilter) -> set[str]:
    if not filters.ids:
        return set()
    request = PageRequest(len(filters.ids))
    page = await search_instances(runtime.database, get_visibility_scope(actor), filters, request)
    return {state.origin.id for state in page.nodes}
