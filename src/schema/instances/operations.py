"""Queries, mutations and subscriptions for instances."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from datetime import datetime
from typing import Annotated

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.expressions.keys import format_key
from waypost.engine.state import commands
from waypost.engine.state.records import InstanceStatus, Priority, TriggerType
from waypost.schema.core.connections import (
    PAGE_SIZE,
    After,
    Connection,
    First,
    build_connection,
    build_page_request,
)
from waypost.schema.core.context import Info
from waypost.schema.core.decorators import (
    declare_argument,
    declare_field,
    declare_input_type,
    declare_output_type,
    mutation,
    query,
    subscription,
)
from waypost.schema.core.payloads import Payload
from waypost.schema.core.scalars import ID, JSON
from waypost.schema.instances.types import Activity, Instance, build_activity, build_instance
from waypost.services import query_types
from waypost.services.execution.visibility import (
    find_instance,
    wait_for_termination,
)
from waypost.services.instances import control, queries
from waypost.services.instances.start import start_instance
from waypost.services.instances.start_request import build_start_request
from waypost.services.instances.subscriptions import stream_instance_changes, stream_instance_events
from waypost.services.query_types import InstanceSort

MAX_WAIT_SECONDS = 60
InstanceId = Annotated[ID, declare_argument("The instance's id.")]
Reason = Annotated[str | None, declare_argument("The reason, for the activity log.")]


@declare_input_type
class InstanceFilter:
    """A filter for instances. All given fields must match."""

    ids: list[ID] | None = declare_field("With any of these ids.", default=None)
    statuses: list[InstanceStatus] | None = declare_field("In any of these statuses.", default=None)
    priorities: list[Priority] | None = declare_field("With any of these priorities.", default=None)
    trigger_types: list[TriggerType] | None = declare_field(
        "Started by any of these trigger types.", default=None
    )
    template_id: ID | None = declare_field("Of this template.", default=None)
    initiator_id: ID | None = declare_field("Requested by this person or API key.", default=None)
    parent_id: ID | None = declare_field("The children of this instance.", default=None)
    correlation_id: str | None = declare_field("With this correlation id.", default=None)
    business_key: str | None = declare_field("With this business key.", default=None)
    created_after: datetime | None = declare_field("Started at or after this time.", default=None)
    created_before: datetime | None = declare_field("Started before this time.", default=None)
    search: str | None = declare_field(
        "Search terms to match, ignoring case, in the id, the template's name, the keys, or the "
        "first 300 characters of the trigger's top-level values.",
        default=None,
    )


Filter = Annotated[
    InstanceFilter | None, declare_argument("Filters the instances. Defaults to all.")
]


def convert_filter(filter: InstanceFilter | None) -> query_types.InstanceFilter:
    criteria = vars(filter) if filter else {}
    if business_key := criteria.get("business_key"):
        criteria = criteria | {"business_key": format_key(business_key)}
    return query_types.InstanceFilter(**criteria)


@declare_input_type
class InstanceStartInput:
    """A manual start."""

    template_id: ID = declare_field("A published template with a `MANUAL` trigger.")
    data: JSON | None = declare_field(
        "Becomes `trigger`, after validation against `triggerSchema`.", default=None
    )
    idempotency_key: str | None = declare_field(
        "The same key with the same data returns the same instance.", default=None
    )
    correlation_id: str | None = declare_field(
        "A caller-defined reference, for filtering.", default=None
    )
    priority: Priority | None = declare_field("Defaults to the template's priority.", default=None)


@declare_output_type
class InstancePayload(Payload):
    """The result of starting or controlling an instance."""

    instance: Instance | None = declare_field(
        "Its state after the mutation. Null if the mutation failed.", default=None
    )


@declare_output_type
class Query:
    """Instances."""

    @query
    async def instance(
        self,
        info: Info,
        id: InstanceId,
        wait_seconds: Annotated[
            float,
            declare_argument(
                "Wait up to this long (at most 60) for it to complete, fail or be cancelled."
            ),
        ] = 0,
    ) -> Instance | None:
        """One instance. Null if there is none, or the caller may not see it."""
        context = info.context
        if not 0 <= wait_seconds <= MAX_WAIT_SECONDS:
            message = f"`waitSeconds` must be from 0 to {MAX_WAIT_SECONDS}."
            raise UserError(ErrorCode.INVALID_INPUT, message, ("waitSeconds",))
        if wait_seconds:
            state = await wait_for_termination(context.runtime, context.actor, id, wait_seconds)
        else:
            state = await find_instance(context.runtime, context.actor, id)
        return build_instance(state) if state else None

    @query
    async def instances(
        self,
        info: Info,
        filter: Filter = None,
        sort: Annotated[InstanceSort, declare_argument("The sort key.")] = InstanceSort.CREATED_AT,
        descending: Annotated[bool, declare_argument("Newest or highest first.")] = True,
        first: First = PAGE_SIZE,
        after: After = None,
    ) -> Connection[Instance]:
        """The instances that the caller may see."""
        page = await queries.search_instances(
            info.context.runtime,
            info.context.actor,
            convert_filter(filter),
            build_page_request(info, first, after),
            sort,
            descending,
        )
        return build_connection(page, build_instance)


async def _control_instance(info: Info, id: str, command: commands.Command) -> InstancePayload:
    state = await control.execute_control_command(
        info.context.runtime, info.context.actor, id, command
    )
    return InstancePayload(instance=build_instance(state))


@declare_output_type
class Mutation:
    """Instances."""

    @mutation
    async def instance_start(
        self,
        info: Info,
        input: Annotated[InstanceStartInput, declare_argument("The template and its data.")],
    ) -> InstancePayload:
        """Start an instance. Returns once the start is durably committed."""
        start_request = build_start_request(
            info.context.actor,
            input.template_id,
            TriggerType.MANUAL,
            data=input.data,
            idempotency_key=input.idempotency_key,
            correlation_id=input.correlation_id,
            priority=input.priority,
        )
        started = await start_instance(info.context.runtime, start_request)
        return InstancePayload(instance=build_instance(started.state))

    @mutation
    async def instance_pause(
        self, info: Info, id: InstanceId, reason: Reason = None
    ) -> InstancePayload:
        """Pause an instance: start no new steps, suspend its timers, and remove its tasks from
        inboxes.
        """
        return await _control_instance(info, id, commands.Pause(reason))

    @mutation
    async def instance_resume(self, info: Info, id: InstanceId) -> InstancePayload:
        """Resume a paused instance. Timers that became due while it was paused fire once."""
        return await _control_instance(info, id, commands.Resume())

    @mutation
    async def instance_cancel(
        self, info: Info, id: InstanceId, reason: Reason = None
    ) -> InstancePayload:
        """Cancel every open step, and compensate the completed actions that define `compensate`."""
        return await _control_instance(info, id, commands.Cancel(reason))

    @mutation
    async def instance_retry(
        self,
        info: Info,
        id: InstanceId,
        skip_undo: Annotated[
            str | None, declare_argument("Skip the failed compensation, and record this reason.")
        ] = None,
    ) -> InstancePayload:
        """Retry the failed step or failed compensation. No completed step is repeated."""
        return await _control_instance(info, id, commands.Retry(skip_undo))

    @mutation
    async def instance_prioritize(
        self,
        info: Info,
        id: InstanceId,
        priority: Annotated[Priority, declare_argument("The new priority.")],
    ) -> InstancePayload:
        """Change the priority of its open tasks, and of its jobs from now on."""
        return await _control_instance(info, id, commands.SetPriority(priority))

    @mutation
    async def instance_correct_variable(
        self,
        info: Info,
        id: InstanceId,
        name: Annotated[str, declare_argument("The variable's name.")],
        value: Annotated[JSON | None, declare_argument("Its new value.")],
        reason: Reason = None,
    ) -> InstancePayload:
        """Set one variable of an unfinished instance. The activity log records the caller."""
        return await _control_instance(info, id, commands.CorrectVariable(name, value, reason))


@declare_output_type
class Subscription:
    """Instances."""

    @subscription
    async def instance_events(
        self,
        info: Info,
        instance_id: InstanceId,
        after: Annotated[
            int | None, declare_argument("The last `sequence` that the client has received.")
        ] = None,
    ) -> AsyncGenerator[Activity]:
        """An instance's activity log: the entries after `after`, then new ones until the instance
        finishes.
        """
        context = info.context
        stream = stream_instance_events(
            context.runtime, context.refresh_actor, instance_id, max(after or 0, 0)
        )
        async with aclosing(stream):
            async for entry in stream:
                yield build_activity(instance_id, entry)

    @subscription
    async def instance_changes(
        self,
        info: Info,
        filter: Filter = None,
        since: Annotated[
            datetime | None,
            declare_argument(
                "For resuming: first send the instances that changed since this time."
            ),
        ] = None,
    ) -> AsyncGenerator[Instance]:
        """Each instance that matches the filter after a change. Rapid changes may be coalesced."""
        context = info.context
        stream = stream_instance_changes(
            context.runtime, context.refresh_actor, convert_filter(filter), since
        )
        async with aclosing(stream):
            async for state in stream:
                yield build_instance(state)
