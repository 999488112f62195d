"""The GraphQL types for an instance and its activity log."""

import asyncio
from datetime import datetime

import strawberry

from waypost.engine.core.permissions import Permission
from waypost.engine.definition.workflow import Workflow
from waypost.engine.interpreter.instance_commands import is_finished
from waypost.engine.interpreter.variable_correction import list_variable_names
from waypost.engine.state import records
from waypost.engine.state.instance_state import ABSENT, HistoryPart, InstanceState
from waypost.engine.state.records import ActivityAction, InstanceStatus, Priority, TriggerType
from waypost.engine.state.wait_status import WaitKind, is_retryable, list_current_steps, list_waits
from waypost.schema.core.actors import Actor, resolve_actor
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
from waypost.schema.instances.execution_types import StepExecution, build_step_execution
from waypost.schema.instances.step_type_info import StepTypeInfo, get_step_type_info
from waypost.services.instances import queries

_DATA_PARTS = frozenset({HistoryPart.VARIABLES, HistoryPart.OUTPUTS})


@declare_output_type
class TemplateSummary:
    """The template fields that are visible to anyone who may see the instance."""

    id: ID = declare_field("The template's id.")
    name: str = declare_field("Its name, in the instance's version.")
    category: str | None = declare_field("Its category.")
    description: str | None = declare_field("Its description.")
    trigger_schema: JSON | None = declare_field("The form that describes `data.trigger`.")


@declare_output_type
class Link:
    """A directed edge between two steps."""

    source: str = declare_field("The id of the source step.")
    target: str = declare_field("The id of the target step.")
    kind: str = declare_field("The kind of key that declares it.")
    label: str | None = declare_field("The name of its path or branch.")


@declare_output_type
class Wait:
    """One thing that an instance is waiting for."""

    kind: WaitKind = declare_field("The kind of wait.")
    step_id: str | None = declare_field("The step that waits.")
    step_execution_id: ID | None = declare_field("The step execution that waits.")
    until: datetime | None = declare_field("When the wait ends automatically, if it does.")


@declare_output_type
class Activity:
    """One entry in an instance's activity log."""

    identity: strawberry.Private[tuple[str, int]]
    actor_id: strawberry.Private[str | None]
    sequence: int = declare_field("Its number in the activity log: 1, 2, 3, without gaps.")
    action: ActivityAction = declare_field("What happened.")
    at: datetime = declare_field("When it happened.")
    step_id: str | None = declare_field("The step that it concerns.")
    step_execution_id: ID | None = declare_field("The step execution that it concerns.")
    details: JSON | None = declare_field("Comments, reasons and error codes.")

    @field
    async def actor(self, info: Info) -> Actor | None:
        """Who performed the action. Null for an automatic one."""
        return await resolve_actor(info.context, self.actor_id)


def build_activity(instance_id: str, entry: records.Activity) -> Activity:
    return Activity(
        identity=(instance_id, entry.sequence),
        actor_id=entry.actor_id,
        sequence=entry.sequence,
        action=entry.action,
        at=entry.at,
        step_id=entry.step_id,
        step_execution_id=queries.build_record_id(instance_id, entry.execution)
        if entry.execution
        else None,
        details=entry.details,
    )


@declare_output_type
class Instance:
    """One execution of a template."""

    state: strawberry.Private[InstanceState]
    id: ID = declare_field("Its id.")
    status: InstanceStatus = declare_field("Its lifecycle status.")
    priority: Priority = declare_field("Determines the order of its jobs and tasks.")
    template_version: int = declare_field("The version that it runs on.")
    trigger_type: TriggerType = declare_field("How it was started.")
    started_by: ID | None = declare_field(
        "The user, API key, schedule, event or parent that started it."
    )
    correlation_id: str | None = declare_field(
        "The reference that the caller supplied at the start."
    )
    business_key: str | None = declare_field("The value of the template's `businessKey`.")
    created_at: datetime = declare_field("When it was started.")
    updated_at: datetime = declare_field("When it last changed.")
    finished_at: datetime | None = declare_field("When it completed or was cancelled.")
    sla_due_at: datetime | None = declare_field(
        "When it should have finished, by the template's `sla`."
    )
    error_code: str | None = declare_field("The error code, if it failed.")
    error_message: str | None = declare_field("A human-readable description of the failure.")
    error_step_id: str | None = declare_field("The id of the step that failed.")
    result: JSON | None = declare_field("The template's declared `outputs`, once it has completed.")
    last_sequence: int = declare_field("The `sequence` of the last entry in its activity log.")

    @field
    async def data(self, info: Info) -> JSON:
        """`trigger`, `variables`, and `stepOutputs` by step name."""
        state, load = self.state, info.context.load_by_key
        if state.loaded_parts >= _DATA_PARTS:
            trigger, variables, outputs = state.origin.trigger, state.variables, state.outputs
        else:
            trigger_record, stored_variables, executions = await asyncio.gather(
                load(loaders.load_triggers, self.id),
                load(loaders.load_instance_variables, self.id),
                load(loaders.load_step_outputs, self.id),
            )
            trigger, variables = (
                trigger_record.trigger if trigger_record else {},
                stored_variables or {},
            )
            outputs = {**queries.build_step_outputs(executions or ())}
        return {
            "trigger": trigger,
            "variables": {name: value for name, value in variables.items() if value is not ABSENT},
            "stepOutputs": {name: value for name, value in outputs.items() if value is not ABSENT},
        }

    @field
    async def correctable_variables(self, info: Info) -> list[str]:
        """The variables that its template reads or writes, for `instanceCorrectVariable`.

        Empty once it has finished, and without `workflows.repairInstances`.
        """
        may_repair = info.context.actor.has_permission(Permission.REPAIR_INSTANCES)
        if not may_repair or is_finished(self.state):
            return []
        return list_variable_names(await loaders.load_instance_workflow(info.context, self.state))

    @field
    async def metadata(self, info: Info) -> JSON | None:
        """The metadata that was sent with the trigger data."""
        trigger_record = await info.context.load_by_key(loaders.load_triggers, self.id)
        return trigger_record and trigger_record.metadata

    @field
    async def template(self, info: Info) -> TemplateSummary:
        """Its template."""
        workflow = await loaders.load_instance_workflow(info.context, self.state)
        return TemplateSummary(
            id=self.state.origin.template_id,
            name=workflow.template.name,
            category=workflow.template.category,
            description=workflow.template.description,
            trigger_schema=workflow.document.get("triggerSchema"),
        )

    @field
    async def step_definitions(self, info: Info) -> JSON:
        """The steps of its version. Actions' configuration requires `workflows.viewTemplates`."""
        workflow = await loaders.load_instance_workflow(info.context, self.state)
        may_view_templates = info.context.actor.has_permission(Permission.VIEW_TEMPLATES)
        return (
            workflow.list_step_definitions()
            if may_view_templates
            else workflow.list_public_step_definitions()
        )

    @field
    async def step_types(self, info: Info) -> list[StepTypeInfo]:
        """The distinct types of the steps in `stepDefinitions`."""
        workflow = await loaders.load_instance_workflow(info.context, self.state)
        names = dict.fromkeys(step.type for step in workflow.steps.values())
        return [get_step_type_info(name) for name in names]

    @field
    async def links(self, info: Info) -> list[Link]:
        """The edges between the steps in `stepDefinitions`, for drawing the graph."""
        return build_links(await loaders.load_instance_workflow(info.context, self.state))

    @field
    async def initiator(self, info: Info) -> Actor | None:
        """The person or API key that started it. Null for a webhook, a schedule or an event."""
        return await resolve_actor(info.context, self.state.origin.initiator_id)

    @field
    async def requester(self, info: Info) -> Actor | None:
        """The initiator, or the user who caused its event. That user may not approve it."""
        return await resolve_actor(info.context, self.state.origin.requester_id)

    # The return annotation is quoted because Strawberry evaluates it before the class exists.
    @field
    async def parent(self, info: Info) -> "Instance | None":  # noqa: UP037
        """The instance whose step started this one, if the caller may see it."""
        return await load_visible_instance(info, self.state.origin.parent_id)

    @field
    def retryable(self) -> bool:
        """Whether it has a failed step or compensation for `instanceRetry`.

        A compensated failure has none.
        """
        return is_retryable(self.state)

    @field
    def current_steps(self) -> list[str]:
        """The ids of the steps that are open."""
        return list_current_steps(self.state)

    @field
    async def completed_steps(self, info: Info) -> list[StepExecution]:
        """For each step in `stepOutputs`, the execution that produced its output."""
        executions = await info.context.load_by_key(loaders.load_step_outputs, self.id)
        return [build_step_execution(self.id, execution) for execution in executions or ()]

    @field
    async def progress(self, info: Info) -> float:
        """The fraction of its steps that have completed, from 0 to 1.

        It is 1 for a completed instance.
        """
        if self.status is InstanceStatus.COMPLETED:
            return 1.0
        executions, workflow = await asyncio.gather(
            info.context.load_by_key(loaders.load_step_outputs, self.id),
            loaders.load_instance_workflow(info.context, self.state),
        )
        completed_ids = {
            execution.step_id
            for execution in executions or ()
            if execution.status is records.StepStatus.COMPLETED
        }
        completed_ids = (completed_ids & workflow.steps.keys()) - set(
            list_current_steps(self.state)
        )
        return len(completed_ids) / len(workflow.steps)

    @field
    def waiting_on(self) -> list[Wait]:
        """What it is waiting for, and until when."""
        return [
            Wait(
                kind=wait.kind,
                step_id=wait.step_id,
                step_execution_id=queries.build_record_id(self.id, wait.execution)
                if wait.execution
                else None,
                until=wait.until,
            )
            for wait in list_waits(self.state)
        ]

    @field
    async def step_executions(
        self, info: Info, first: First = PAGE_SIZE, after: After = None
    ) -> Connection[StepExecution]:
        """All its step executions, oldest first."""
        numbers = build_page_request(info, first, after).paginate_numbers(
            range(1, self.state.execution_count + 1)
        )
        page = await loaders.load_numbered_rows(
            info.context, loaders.load_executions, self.id, numbers
        )
        return build_connection(page, lambda execution: build_step_execution(self.id, execution))

    @field
    async def activities(
        self, info: Info, first: First = PAGE_SIZE, after: After = None
    ) -> Connection[Activity]:
        """Its activity log, oldest first."""
        numbers = build_page_request(info, first, after).paginate_numbers(
            range(1, self.state.sequence + 1)
        )
        page = await loaders.load_numbered_rows(
            info.context, loaders.load_activities, self.id, numbers
        )
        return build_connection(page, lambda entry: build_activity(self.id, entry))


def build_instance(state: InstanceState) -> Instance:
    origin = state.origin
    return Instance(
        state=state,
        id=origin.id,
        status=state.status,
        priority=state.priority,
        template_version=state.version,
        trigger_type=origin.trigger_type,
        started_by=origin.started_by,
        correlation_id=origin.correlation_id,
        business_key=origin.business_key,
        created_at=origin.created_at,
        updated_at=state.updated_at or origin.created_at,
        finished_at=state.finished_at,
        sla_due_at=state.sla_due_at,
        error_code=state.error_code,
        error_message=state.error_message,
        error_step_id=state.error_step_id,
        result=state.result,
        last_sequence=state.sequence,
    )


async def load_visible_instance(info: Info, id: str | None) -> Instance | None:
    state = await info.context.load_by_key(loaders.load_visible_instances, id) if id else None
    return build_instance(state) if state else None


def build_links(workflow: Workflow) -> list[Link]:
    return [
        Link(source=link.source, target=link.target, kind=str(link.kind), label=link.label)
        for link in workflow.list_links()
    ]
