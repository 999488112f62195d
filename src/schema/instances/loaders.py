"""Batch loaders for `Context.load_by_key`.

They keep the number of SQL statements for a list independent of its length.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping

from waypost.engine.definition.workflow import Workflow
from waypost.engine.state.instance_state import InstanceState
from waypost.schema.core.context import Context
from waypost.services.core.runtime import Runtime
from waypost.services.instances import queries
from waypost.services.query_types import Page

type Loader[Value] = Callable[[Context, list[str]], Awaitable[Mapping[str, Value]]]


def _create_loader[Value](
    query: Callable[[Runtime, list[str]], Awaitable[Mapping[str, Value]]],
) -> Loader[Value]:
    return lambda context, ids: query(context.runtime, ids)


load_executions = _create_loader(queries.load_executions)
load_activities = _create_loader(queries.load_activities)
load_items = _create_loader(queries.load_items)
load_triggers = _create_loader(queries.load_triggers)
load_instance_variables = _create_loader(queries.load_variables)
load_step_outputs = _create_loader(queries.load_output_executions)
load_step_attempts = _create_loader(queries.load_attempts)
load_item_counts = _create_loader(queries.load_item_counts)


async def load_visible_instances(context: Context, ids: list[str]) -> dict[str, InstanceState]:
    return await queries.load_visible_instances(context.runtime, context.actor, ids)


async def load_workflows(
    context: Context, keys: list[tuple[str, int]]
) -> dict[tuple[str, int], Workflow]:
    return dict(zip(keys, await context.runtime.workflows.get_many(keys), strict=True))


async def load_instance_workflow(context: Context, state: InstanceState) -> Workflow:
    workflow = await context.load_by_key(load_workflows, (state.origin.template_id, state.version))
    assert workflow, "A version that has instances is never deleted."
    return workflow


async def load_numbered_rows[Record](
    context: Context, loader: Loader[Record], parent_id: str, numbers: Page[int]
) -> Page[Record]:
    """Loads the records of `parent_id` with the given `numbers`.

    Records are numbered without gaps, so a page of them is a read by primary key.
    """
    loads = [
        context.load_by_key(loader, queries.build_record_id(parent_id, number))
        for number in numbers.nodes
    ]
    return numbers.with_nodes(await asyncio.gather(*loads))
