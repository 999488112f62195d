"""Reads of instances and their history.

Each `load_` function runs a fixed number of statements for any number of ids. Functions that take
an `actor` apply its visibility scope; the others must be given ids under a visible instance.
"""

from collections.abc import Iterable

from waypost.engine.core.json_values import JsonObject
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import Activity, Attempt, Execution, Item
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.execution.visibility import filter_visible, get_visibility_scope
from waypost.store.db.pagination import Page, PageRequest
from waypost.store.ids import build_numbered_id, split_numbered_id
from waypost.store.instances import inbox, reads, search
from waypost.store.instances.row_mapping import TriggerRecord
from waypost.store.instances.search import InstanceFilter, InstanceSort
from waypost.store.instances.writes import build_attempt_prefix


def build_record_id(parent_id: str, number: int) -> str:
    """Returns the id of an instance's step execution or activity, or of an execution's item."""
    return build_numbered_id(parent_id, number)


def get_instance_id(execution_id: str) -> str | None:
    """Returns the instance id within `execution_id`, or None if `execution_id` is malformed."""
    parts = split_numbered_id(execution_id)
    return parts[0] if parts else None


def build_item_key(instance_id: str, item: Item) -> str:
    """Returns the key of `item` for `load_attempts`."""
    return build_attempt_prefix(instance_id, item.execution, item.index)


def get_flagged_inbox_id(actor: Actor) -> str:
    """Returns the `Topic.INBOX` key for the tenant's tasks that have no assignee."""
    return inbox.get_unassigned_inbox_id(actor.tenant_id)


async def search_instances(
    runtime: Runtime,
    actor: Actor,
    filters: InstanceFilter,
    request: PageRequest,
    sort: InstanceSort,
    descending: bool,
) -> Page[InstanceState]:
    scope = get_visibility_scope(actor)
    return await search.search_instances(
        runtime.database, scope, filters, request, sort, descending
    )


async def load_visible_instances(
    runtime: Runtime, actor: Actor, instance_ids: list[str]
) -> dict[str, InstanceState]:
    """Returns the instances that `actor` may see, without their trigger data or history."""
    summaries = await reads.load_summaries(runtime.database, instance_ids)
    states = await filter_visible(runtime, actor, list(summaries.values()))
    return {state.origin.id: state for state in states if state}


async def load_executions(runtime: Runtime, record_ids: list[str]) -> dict[str, Execution]:
    return await reads.load_records(runtime.database, Execution, record_ids)


async def load_activities(runtime: Runtime, record_ids: list[str]) -> dict[str, Activity]:
    return await reads.load_records(runtime.database, Activity, record_ids)


async def load_items(runtime: Runtime, record_ids: list[str]) -> dict[str, Item]:
    return await reads.load_records(runtime.database, Item, record_ids)


async def load_triggers(runtime: Runtime, instance_ids: list[str]) -> dict[str, TriggerRecord]:
    return await reads.load_records(runtime.database, TriggerRecord, instance_ids)


async def load_variables(runtime: Runtime, instance_ids: list[str]) -> dict[str, JsonObject]:
    return await reads.load_variables(runtime.database, instance_ids)


async def load_output_executions(
    runtime: Runtime, instance_ids: list[str]
) -> dict[str, list[Execution]]:
    """Maps each instance id to the executions that produced its current step outputs."""
    return await reads.load_latest_outputs(runtime.database, instance_ids)


def build_step_outputs(executions: Iterable[Execution]) -> dict[str, JsonObject]:
    """Converts a result of `load_output_executions` to outputs by step name."""
    return reads.collect_outputs(executions)


async def load_attempts(runtime: Runtime, keys: list[str]) -> dict[str, list[Attempt]]:
    """Returns the failed attempts for each key: an execution id, or from `build_item_key`."""
    return await reads.load_attempts(runtime.database, keys)


async def load_item_counts(runtime: Runtime, execution_ids: list[str]) -> dict[str, int]:
    return await reads.count_items(runtime.database, execution_ids)
