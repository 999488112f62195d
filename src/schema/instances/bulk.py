"""Mutations that pause, resume, cancel or retry all instances that match a filter."""

from typing import Annotated

from waypost.engine.core.errors import ErrorCode
from waypost.engine.state import commands
from waypost.schema.core.connections import PAGE_SIZE, build_page_request
from waypost.schema.core.context import Info
from waypost.schema.core.decorators import (
    declare_argument,
    declare_field,
    declare_output_type,
    mutation,
)
from waypost.schema.core.payloads import Payload
from waypost.schema.core.scalars import ID
from waypost.schema.instances.operations import InstanceFilter, Reason, convert_filter
from waypost.services.instances import bulk

Filter = Annotated[
    InstanceFilter | None,
    declare_argument("Filters the instances. An empty filter requires `all`."),
]
All = Annotated[
    bool, declare_argument("Confirms that an empty filter is meant to match every instance.")
]
BatchSize = Annotated[
    int,
    declare_argument("The number of instances to process in this call, newest first. At most 200."),
]
After = Annotated[
    str | None, declare_argument("The `endCursor` of the previous call with the same filter.")
]


@declare_output_type
class InstanceRefusal:
    """The error that prevented a change to one instance."""

    instance_id: ID = declare_field("The instance's id.")
    code: ErrorCode = declare_field("The machine-readable error code.")
    message: str = declare_field("A human-readable description of the error.")


@declare_output_type
class InstancesPayload(Payload):
    """The result of a bulk mutation. Each instance succeeds or fails independently.

    A child instance whose parent also matches is changed through its parent, and is not listed.
    """

    changed_count: int | None = declare_field("The number of changed instances.", default=None)
    changed_ids: list[ID] | None = declare_field("The ids of the changed instances.", default=None)
    refusals: list[InstanceRefusal] | None = declare_field(
        "An error for each instance that was not changed.", default=None
    )
    has_more: bool | None = declare_field(
        "Whether more instances match than this call processed.", default=None
    )
    end_cursor: str | None = declare_field(
        "If `hasMore` is true, pass this as `after` to continue.", default=None
    )


async def _control_instances(
    info: Info,
    command: commands.Command,
    filter: InstanceFilter | None,
    all: bool,
    first: int,
    after: str | None,
) -> InstancesPayload:
    context, request = info.context, build_page_request(info, first, after)
    outcome = await bulk.apply_bulk_command(
        context.runtime, context.actor, command, convert_filter(filter), all, request
    )
    return InstancesPayload(
        changed_count=len(outcome.changed_ids),
        changed_ids=outcome.changed_ids,
        refusals=[
            InstanceRefusal(instance_id=id, code=problem.code, message=problem.message)
            for id, problem in outcome.errors.items()
        ],
        has_more=outcome.cursor is not None,
        end_cursor=outcome.cursor,
    )


@declare_output_type
class Mutation:
    """Bulk mutations."""

    @mutation
    async def instances_pause(
        self,
        info: Info,
        filter: Filter = None,
        all: All = False,
        first: BatchSize = PAGE_SIZE,
        after: After = None,
        reason: Reason = None,
    ) -> InstancesPayload:
        """Pause the running instances that match."""
        return await _control_instances(info, commands.Pause(reason), filter, all, first, after)

    @mutation
    async def instances_resume(
        self,
        info: Info,
        filter: Filter = None,
        all: All = False,
        first: BatchSize = PAGE_SIZE,
        after: After = None,
    ) -> InstancesPayload:
        """Resume the paused instances that match."""
        return await _control_instances(info, commands.Resume(), filter, all, first, after)

    @mutation
    async def instances_cancel(
        self,
        info: Info,
        filter: Filter = None,
        all: All = False,
        first: BatchSize = PAGE_SIZE,
        after: After = None,
        reason: Reason = None,
    ) -> InstancesPayload:
        """Cancel the pending, running, paused and failed instances that match."""
        return await _control_instances(info, commands.Cancel(reason), filter, all, first, after)

    @mutation
    async def instances_retry(
        self,
        info: Info,
        filter: Filter = None,
        all: All = False,
        first: BatchSize = PAGE_SIZE,
        after: After = None,
    ) -> InstancesPayload:
        """Retry the failed instances that match."""
        return await _control_instances(info, commands.Retry(), filter, all, first, after)
