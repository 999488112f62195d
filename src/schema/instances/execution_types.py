"""The GraphQL types for a step execution and its attempts, items and task."""

from datetime import datetime
from typing import Annotated

import strawberry

from waypost.engine.core import errors
from waypost.engine.core.permissions import Permission
from waypost.engine.forms.form import compile_form
from waypost.engine.state import records
from waypost.engine.state.records import Outcome, StepStatus
from waypost.schema.core import enums  # noqa: F401 (registers the enums with Strawberry)
from waypost.schema.core.actors import Actor, resolve_actor, resolve_actors
from waypost.schema.core.connections import (
    PAGE_SIZE,
    After,
    Connection,
    First,
    build_connection,
    build_page_request,
)
from waypost.schema.core.context import Info
from waypost.schema.core.decorators import declare_field, declare_output_type, field
from waypost.schema.core.scalars import ID, JSON
from waypost.schema.instances import loaders
from waypost.schema.instances.step_type_info import StepTypeInfo, get_step_type_info
from waypost.services.instances import queries
lazy from waypost.schema.instances.types import Instance, load_visible_instance

_Instance = Annotated["Instance", strawberry.lazy("waypost.schema.instances.types")]
_SUSPENDED_STATUSES = (records.InstanceStatus.PAUSED, records.InstanceStatus.FAILED)


def _redact_template_detail(info: Info, value: JSON) -> JSON:
    """Returns `value`, or None if the caller lacks `workflows.viewTemplates`.

    An action's configuration and traces can contain host names and headers.
    """
    return value if info.context.actor.has_permission(Permission.VIEW_TEMPLATES) else None


@declare_output_type
class StepError:
    """Why an attempt failed."""

    error: strawberry.Private[errors.StepError]
    code: str = declare_field(
        "An error code, such as `HTTP_ERROR`. Custom actions define their own."
    )
    message: str = declare_field("A human-readable description of the error.")

    @field
    def trace(self, info: Info) -> str | None:
        """The stack trace or the remote server's response. Requires `workflows.viewTemplates`."""
        trace: str | None = _redact_template_detail(info, self.error.trace)
        return trace

    @field
    def has_trace(self) -> bool:
        """Whether there is a `trace`, even if the caller lacks the permission to read it."""
        return bool(self.error.trace)


def _build_step_error(error: errors.StepError | None) -> StepError | None:
    return StepError(error=error, code=error.code, message=error.message) if error else None


@declare_output_type
class Attempt:
    """One attempt to execute a step or an item."""

    input: strawberry.Private[JSON]
    number: int = declare_field("The attempt number, starting at 1.")
    started_at: datetime = declare_field("When it began.")
    finished_at: datetime | None = declare_field("Null while it runs.")
    output_data: JSON | None = declare_field("What it returned.")
    error: StepError | None = declare_field("Why it failed or was interrupted.")

    @field
    def input_data(self, info: Info) -> JSON | None:
        """The rendered configuration. Requires `workflows.viewTemplates`."""
        return _redact_template_detail(info, self.input)

    @field
    def duration_ms(self) -> float | None:
        """How long it took."""
        return _compute_milliseconds(self.started_at, self.finished_at)


async def _load_attempts(
    info: Info, key: str, latest: records.Execution | records.Item, started_at: datetime | None
) -> list[Attempt]:
    """Returns the stored failed attempts for `key`, followed by the latest attempt.

    The latest attempt has no row of its own: it is recorded in `latest`, the execution or item.
    """
    if not latest.attempt:
        return []
    attempts = [
        Attempt(
            input=latest.input,
            number=attempt.number,
            started_at=attempt.started_at,
            finished_at=attempt.finished_at,
            output_data=None,
            error=_build_step_error(attempt.error),
        )
        for attempt in await info.context.load_by_key(loaders.load_step_attempts, key) or ()
    ]
    if started_at and (not attempts or attempts[-1].number < latest.attempt or not latest.error):
        attempts.append(
            Attempt(
                input=latest.input,
                number=latest.attempt,
                started_at=started_at,
                finished_at=latest.finished_at,
                output_data=latest.output,
                error=_build_step_error(latest.error),
            )
        )
    return attempts


def _compute_milliseconds(start: datetime, end: datetime | None) -> float | None:
    return (end - start).total_seconds() * 1000 if end else None


@declare_output_type
class Item:
    """One element of a `FOR_EACH` step's list."""

    item: strawberry.Private[records.Item]
    instance_id: strawberry.Private[str]
    index: int = declare_field("Its zero-based index in the list.")
    status: StepStatus = declare_field("Its status.")
    value: JSON | None = declare_field("The element itself.")
    output_data: JSON | None = declare_field("What its action or sub-workflow returned.")
    error: StepError | None = declare_field("Why it failed.")
    child_id: ID | None = declare_field("Its sub-workflow's instance.")

    @field
    async def attempts(self, info: Info) -> list[Attempt]:
        """Its attempts, oldest first."""
        key = queries.build_item_key(self.instance_id, self.item)
        return await _load_attempts(info, key, self.item, self.item.started_at)


@declare_output_type
class Vote:
    """One person's decision on an approval."""

    vote: strawberry.Private[records.Vote]
    decision: Outcome = declare_field("`APPROVED` or `REJECTED`.")
    comment: str | None = declare_field("Their comment.")
    at: datetime = declare_field("When they decided.")

    @field
    async def voter(self, info: Info) -> Actor | None:
        """Who decided."""
        return await resolve_actor(info.context, self.vote.user_id)

    @field
    async def on_behalf_of(self, info: Info) -> Actor | None:
        """The user whose delegate cast the vote."""
        return await resolve_actor(info.context, self.vote.on_behalf_of_id)


@declare_output_type
class ChecklistItem:
    """One item of a manual task's checklist."""

    label: str = declare_field("Pass this in `checked` to check the item.")
    required: bool = declare_field("Whether the item must be checked to complete the task.")


@declare_output_type
class Task:
    """The assignment, form and votes of a step execution that a user completes."""

    task: strawberry.Private[records.Task]
    instance_id: strawberry.Private[str]
    is_open: strawberry.Private[bool]
    assignment_type: str = declare_field("How it was assigned, such as `group`.")
    flag: str | None = declare_field("Why it has no eligible assignee, while it is `PENDING`.")
    instructions: str | None = declare_field("Instructions for the assignee.")
    checklist: list[ChecklistItem] = declare_field("The checklist of a manual task.")
    form_schema: JSON | None = declare_field("The form to fill in.")
    prefill: JSON | None = declare_field("The form's initial values.")
    votes: list[Vote] = declare_field("The decisions so far.")
    votes_needed: int = declare_field("The number of approvals required. 0 for other step types.")
    overdue: bool = declare_field("Whether the deadline has passed.")

    @field
    async def deadline_at(self, info: Info) -> datetime | None:
        """When it is due. Null while a paused or failed instance suspends the deadline."""
        deadline_at = self.task.deadline_at
        if deadline_at is None or self.overdue or not self.is_open:
            return deadline_at
        state = await info.context.load_by_key(loaders.load_visible_instances, self.instance_id)
        return None if state and state.status in _SUSPENDED_STATUSES else deadline_at

    @field
    async def awaiting(self, info: Info) -> list[Actor]:
        """The users who may act on it now."""
        return await resolve_actors(info.context, self.task.assignee_ids)

    @field
    def awaits_me(self, info: Info) -> bool:
        """Whether the caller is in `awaiting`."""
        return info.context.actor.id in self.task.assignee_ids

    @field
    async def claimed_by(self, info: Info) -> Actor | None:
        """The user who has claimed it."""
        return await resolve_actor(info.context, self.task.claimed_by_id)

    @field
    def form_json_schema(self) -> JSON | None:
        """The form, as JSON Schema."""
        return compile_form(self.form_schema).to_json_schema() if self.form_schema else None


@declare_output_type
class StepExecution:
    """One execution of a step. Each visit to a step creates a new one."""

    execution: strawberry.Private[records.Execution]
    id: ID = declare_field(
        "Its id. Mutations take this rather than `stepId`, so that a stale request can't "
        "complete a later visit to the step."
    )
    instance_id: ID = declare_field("Its instance's id.")
    step_id: str = declare_field("The step's id in the template.")
    step_name: str = declare_field("The step's name.")
    step_type: str = declare_field("Such as `APPROVAL`.")
    type_info: StepTypeInfo = declare_field("How to draw and answer a step of that type.")
    visit: int = declare_field("The visit number for this step, starting at 1.")
    status: StepStatus = declare_field("Its status.")
    outcome: Outcome | None = declare_field("The result with which a user or a rule closed it.")
    output_data: JSON | None = declare_field("Its output.")
    error: StepError | None = declare_field("Why it failed.")
    started_at: datetime = declare_field("When a branch reached it.")
    finished_at: datetime | None = declare_field("When it closed.")
    compensates_id: ID | None = declare_field("The id of the execution that this one compensates.")

    @field
    def input_data(self, info: Info) -> JSON | None:
        """An action's rendered configuration. Null without `workflows.viewTemplates`."""
        return _redact_template_detail(info, self.execution.input)

    @field
    def duration_ms(self) -> float | None:
        """How long it was open."""
        return _compute_milliseconds(self.started_at, self.finished_at)

    @field
    async def instance(self, info: Info) -> _Instance | None:
        """Its instance."""
        return await load_visible_instance(info, self.instance_id)

    @field
    async def child(self, info: Info) -> _Instance | None:
        """The instance that a `SUB_WORKFLOW` step started, if the caller may see it."""
        return await load_visible_instance(info, self.execution.child_id)

    @field
    async def completed_by(self, info: Info) -> Actor | None:
        """The person who closed it."""
        return await resolve_actor(info.context, self.execution.completed_by_id)

    @field
    def task(self) -> Task | None:
        """Its task. Null for a step that is not assigned to users."""
        task = self.execution.task
        if task is None:
            return None
        return Task(
            task=task,
            instance_id=self.instance_id,
            is_open=self.finished_at is None,
            assignment_type=task.assignment_type,
            flag=task.flag,
            instructions=task.instructions,
            checklist=[
                ChecklistItem(label=item.label, required=item.required) for item in task.checklist
            ],
            form_schema=task.form_schema,
            prefill=task.prefill,
            votes=[
                Vote(vote=vote, decision=vote.decision, comment=vote.comment, at=vote.at)
                for vote in task.votes
            ],
            votes_needed=task.votes_needed,
            overdue=task.overdue,
        )

    @field
    async def attempts(self, info: Info) -> list[Attempt]:
        """Its attempts, oldest first."""
        execution = self.execution
        started_at = execution.attempt_started_at or execution.started_at
        return await _load_attempts(info, self.id, execution, started_at)

    @field
    async def items(
        self, info: Info, first: First = PAGE_SIZE, after: After = None
    ) -> Connection[Item]:
        """A `FOR_EACH` step's items, in the list's order."""
        count = await info.context.load_by_key(loaders.load_item_counts, self.id)
        indexes = build_page_request(info, first, after).paginate_numbers(range(count or 0))
        page = await loaders.load_numbered_rows(info.context, loaders.load_items, self.id, indexes)
        return build_connection(
            page,
            lambda item: Item(
                item=item,
                instance_id=self.instance_id,
                index=item.index,
                status=item.status,
                value=item.value,
                output_data=item.output,
                error=_build_step_error(item.error),
                child_id=item.child_id,
            ),
        )


def build_step_execution(instance_id: str, execution: records.Execution) -> StepExecution:
    compensated_number = execution.compensates
    return StepExecution(
        execution=execution,
        id=queries.build_record_id(instance_id, execution.number),
        instance_id=instance_id,
        step_id=execution.step_id,
        step_name=execution.step_name,
        step_type=execution.step_type,
        type_info=get_step_type_info(execution.step_type),
        visit=execution.visit,
        status=execution.status,
        outcome=execution.outcome,
        output_data=execution.output,
        error=_build_step_error(execution.error),
        started_at=execution.started_at,
        finished_at=execution.finished_at,
        compensates_id=queries.build_record_id(instance_id, compensated_number)
        if compensated_number
        else None,
    )
