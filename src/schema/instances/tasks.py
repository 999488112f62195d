"""Queries and subscriptions for inboxes, and mutations on step executions."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from datetime import datetime
from enum import Enum
from typing import Annotated

from waypost.engine.state import commands
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import OPEN_STEP_STATUSES, Execution, Outcome
from waypost.engine.steps import get_step_type_names
from waypost.engine.steps.base import AnswerKind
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
    register_enum,
    subscription,
)
from waypost.schema.core.payloads import Payload
from waypost.schema.core.scalars import ID, JSON
from waypost.schema.instances import loaders
from waypost.schema.instances.execution_types import StepExecution, build_step_execution
from waypost.schema.instances.operations import Reason
from waypost.schema.instances.types import Instance, build_instance
from waypost.services import query_types
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.instances import control, queries, tasks
from waypost.services.instances.subscriptions import watch_snapshots
from waypost.services.query_types import Page, PageRequest, Topic

ExecutionId = Annotated[ID, declare_argument("The step execution's id.")]


class Decision(Enum):
    APPROVED = Outcome.APPROVED
    REJECTED = Outcome.REJECTED


register_enum(
    Decision, "A vote on an approval.", APPROVED="In favour.", REJECTED="Against; one is enough."
)


@declare_input_type
class TaskFilter:
    """A filter for tasks. All given fields must match."""

    step_types: list[str] | None = declare_field(
        "Of any of these types, such as `APPROVAL`.", default=None
    )
    answer_kind: AnswerKind | None = declare_field("With this kind of answer.", default=None)
    template_id: ID | None = declare_field("Of this template.", default=None)
    due_before: datetime | None = declare_field("With a deadline before this time.", default=None)


Filter = Annotated[TaskFilter | None, declare_argument("Filters the tasks. Defaults to all.")]


@declare_input_type
class StepCompleteInput:
    """The result of a manual task or a form."""

    outcome: Outcome | None = declare_field("`REJECTED` or `FAILED` fails the step.", default=None)
    comment: str | None = declare_field("Stored in the step's output.", default=None)
    data: JSON | None = declare_field("A form's values, or a task's own data.", default=None)
    checked: list[str] | None = declare_field(
        "The labels of the checked checklist items.", default=None
    )


@declare_input_type
class ApprovalDecideInput:
    """A vote."""

    decision: Decision = declare_field("Whether to approve or reject.")
    comment: str | None = declare_field(
        "Stored in the step's output and in the activity log.", default=None
    )


@declare_input_type
class StepReassignInput:
    """The new assignees. Specify one of `users`, `group` and `role`."""

    users: list[str] | None = declare_field("People, by id or email.", default=None)
    group: str | None = declare_field("A group, by id or name.", default=None)
    role: str | None = declare_field("A role, by id or name.", default=None)
    reason: str | None = declare_field("The reason, for the activity log.", default=None)


@declare_output_type
class StepPayload(Payload):
    """The result of acting on a step execution."""

    step_execution: StepExecution | None = declare_field(
        "Its current state. Null if the mutation failed.", default=None
    )
    instance: Instance | None = declare_field("The current state of its instance.", default=None)
    complete: bool | None = declare_field(
        "False while it is open, as when more votes are needed.", default=None
    )


async def _load_tasks(info: Info, ids: Page[str]) -> Connection[StepExecution]:
    async def load_task(id: str) -> StepExecution | None:
        execution = await info.context.load_by_key(loaders.load_executions, id)
        return (
            build_step_execution(tasks.parse_execution_id(id)[0], execution) if execution else None
        )

    return build_connection(
        ids.with_nodes(await asyncio.gather(*map(load_task, ids.nodes))), lambda task: task
    )


def _convert_filter(filter: TaskFilter | None) -> query_types.TaskFilter:
    if filter is None:
        return query_types.TaskFilter()
    step_types = filter.step_types
    if filter.answer_kind:
        names = get_step_type_names(filter.answer_kind)
        step_types = sorted(names if step_types is None else names.intersection(step_types))
    return query_types.TaskFilter(step_types, filter.template_id, filter.due_before)


@declare_output_type
class Query:
    """Tasks."""

    @query
    async def my_tasks(
        self, info: Info, filter: Filter = None, first: First = PAGE_SIZE, after: After = None
    ) -> Connection[StepExecution]:
        """The tasks assigned to the caller, ordered by priority, then deadline, then age."""
        context, request = info.context, build_page_request(info, first, after)
        return await _load_tasks(
            info,
            await tasks.list_inbox(
                context.runtime, context.actor, _convert_filter(filter), request
            ),
        )

    @query
    async def flagged_tasks(
        self, info: Info, filter: Filter = None, first: First = PAGE_SIZE, after: After = None
    ) -> Connection[StepExecution]:
        """The tasks that have no eligible assignee, including those of paused instances."""
        context, request = info.context, build_page_request(info, first, after)
        return await _load_tasks(
            info,
            await tasks.list_unassigned_tasks(
                context.runtime, context.actor, _convert_filter(filter), request
            ),
        )

    @query
    async def step_execution(self, info: Info, id: ExecutionId) -> StepExecution | None:
        """One step execution. Null if there is none, or the caller may not see its instance."""
        instance_id = queries.get_instance_id(id)
        if instance_id is None or not await info.context.load_by_key(
            loaders.load_visible_instances, instance_id
        ):
            return None
        execution = await info.context.load_by_key(loaders.load_executions, id)
        return build_step_execution(instance_id, execution) if execution else None


async def _execute_step_command(
    info: Info,
    id: str,
    build_command: Callable[[int], commands.StepCommand],
    execute_command: Callable[
        [Runtime, Actor, str, commands.StepCommand], Awaitable[InstanceState]
    ] = tasks.execute_task_command,
) -> StepPayload:
    context = info.context
    instance_id, number = tasks.parse_execution_id(id)
    state = await execute_command(
        context.runtime, context.actor, instance_id, build_command(number)
    )
    execution: Execution | None = state.executions.get(number)
    execution = execution or await context.load_by_key(loaders.load_executions, id)
    return StepPayload(
        step_execution=build_step_execution(instance_id, execution) if execution else None,
        instance=build_instance(state),
        complete=execution is not None and execution.status not in OPEN_STEP_STATUSES,
    )


@declare_output_type
class Mutation:
    """Tasks."""

    @mutation
    async def step_complete(
        self,
        info: Info,
        id: ExecutionId,
        input: Annotated[
            StepCompleteInput | None, declare_argument("Its outcome and data.")
        ] = None,
    ) -> StepPayload:
        """Complete a manual task, or submit a form."""
        completion = input or StepCompleteInput()
        checked = tuple(completion.checked or ())
        return await _execute_step_command(
            info,
            id,
            lambda number: commands.Complete(
                number, completion.outcome, completion.comment, completion.data, checked
            ),
        )

    @mutation
    async def approval_decide(
        self,
        info: Info,
        id: ExecutionId,
        input: Annotated[ApprovalDecideInput, declare_argument("The vote.")],
    ) -> StepPayload:
        """Approve or reject.

        Returns once the vote and its immediate effects are durably committed.
        """
        return await _execute_step_command(
            info, id, lambda number: commands.Decide(number, input.decision.value, input.comment)
        )

    @mutation
    async def step_claim(self, info: Info, id: ExecutionId) -> StepPayload:
        """Claim a shared task, which removes it from the other assignees' inboxes."""
        return await _execute_step_command(info, id, commands.Claim)

    @mutation
    async def step_release(self, info: Info, id: ExecutionId) -> StepPayload:
        """Release a claimed task to all its assignees."""
        return await _execute_step_command(info, id, commands.Release)

    @mutation
    async def step_reassign(
        self,
        info: Info,
        id: ExecutionId,
        input: Annotated[StepReassignInput, declare_argument("The new assignees.")],
    ) -> StepPayload:
        """Reassign an open task. Requires `workflows.reassignSteps`."""
        assignment = (tuple(input.users or ()), input.group, input.role, input.reason)
        return await _execute_step_command(
            info,
            id,
            lambda number: commands.Reassign(number, *assignment),
            control.execute_control_command,
        )

    @mutation
    async def timer_move(
        self,
        info: Info,
        id: ExecutionId,
        due_at: Annotated[datetime, declare_argument("The new due time.")],
        reason: Reason = None,
    ) -> StepPayload:
        """Reschedule a waiting timer. Requires `workflows.repairInstances`."""
        return await _execute_step_command(
            info,
            id,
            lambda number: commands.MoveTimer(number, due_at, reason),
            control.execute_control_command,
        )


def _watch_inbox(
    info: Info,
    list_tasks: Callable[
        [Runtime, Actor, query_types.TaskFilter, PageRequest], Awaitable[Page[str]]
    ],
    inbox_id: str,
    filter: TaskFilter | None,
    first: int,
) -> AsyncGenerator[Connection[StepExecution]]:
    context, request = info.context, build_page_request(info, first, None)

    async def read_page(actor: Actor) -> tuple[Connection[StepExecution], object]:
        ids = await list_tasks(context.runtime, actor, _convert_filter(filter), request)
        page = await _load_tasks(info, ids)
        states = await asyncio.gather(
            *(
                context.load_by_key(loaders.load_visible_instances, task.instance_id)
                for task in page.nodes
            )
        )
        executions = [task.execution for task in page.nodes]
        instance_fields = [(state.status, state.priority) for state in states if state]
        return page, (executions, instance_fields, await ids.count())

    signals = ((Topic.INBOX, inbox_id), (Topic.INBOX, context.actor.tenant_id))
    return watch_snapshots(context.runtime, context.refresh_actor, read_page, *signals)


@declare_output_type
class Subscription:
    """Tasks."""

    @subscription
    async def my_tasks(
        self, info: Info, filter: Filter = None, first: First = PAGE_SIZE
    ) -> AsyncGenerator[Connection[StepExecution]]:
        """The first page of the caller's inbox: sent immediately, and again whenever it changes."""
        stream = _watch_inbox(info, tasks.list_inbox, info.context.actor.id, filter, first)
        async with aclosing(stream):
            async for page in stream:
                yield page

    @subscription
    async def flagged_tasks(
        self, info: Info, filter: Filter = None, first: First = PAGE_SIZE
    ) -> AsyncGenerator[Connection[StepExecution]]:
        """The first page of the query `flaggedTasks`: sent immediately, and again whenever it
        changes.
        """
        inbox_id = queries.get_flagged_inbox_id(info.context.actor)
        async with aclosing(
            _watch_inbox(info, tasks.list_unassigned_tasks, inbox_id, filter, first)
        ) as stream:
            async for page in stream:
                yield page
