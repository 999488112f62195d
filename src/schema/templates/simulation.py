"""Queries that simulate a template on a scenario, or replay past instances against it."""

from collections import Counter
from datetime import datetime
from typing import Annotated

import strawberry

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.permissions import Permission
from waypost.engine.simulation import replay, simulator
from waypost.engine.simulation.assertions import find_unmet_expectations
from waypost.engine.state.records import Execution, InstanceStatus, Outcome, StepStatus
from waypost.engine.state.wait_status import list_waits
from waypost.schema.core.actors import Actor, resolve_actor, resolve_actors
from waypost.schema.core.context import Info
from waypost.schema.core.decorators import (
    declare_argument,
    declare_field,
    declare_output_type,
    field,
    query,
)
from waypost.schema.core.payloads import UserErrorType, build_user_errors
from waypost.schema.core.scalars import ID, JSON
from waypost.schema.instances.types import Wait
from waypost.schema.templates.operations import TemplateInput, parse_template_input
from waypost.services.templates.simulation import (
    ReplayReport,
    load_saved_definition,
    replay_instances,
    simulate_template,
)


@declare_output_type
class _WithAssignees:
    """The base of the types that list a simulated step's assignees."""

    assignee_ids: strawberry.Private[tuple[str, ...]]

    @field
    async def asked(self, info: Info) -> list[Actor]:
        """Every user that the step was assigned to."""
        return await resolve_actors(info.context, self.assignee_ids)


@declare_output_type
class SimulatedStep(_WithAssignees):
    """One step execution in a simulation."""

    step_id: str = declare_field("The step's id.")
    step_name: str = declare_field("The step's name.")
    step_type: str = declare_field("The step's type.")
    visit: int = declare_field("The visit number for this step, starting at 1.")
    is_undo: bool = declare_field("Whether it is an execution of the step's `compensate` action.")
    status: StepStatus = declare_field("Its status at the end of the simulation.")
    outcome: Outcome | None = declare_field("The result with which it was closed.")
    attempts: int = declare_field("How many attempts it made.")
    started_at: datetime = declare_field("When it began, on the simulated clock.")
    finished_at: datetime | None = declare_field("When it ended.")
    input_data: JSON | None = declare_field("What its action would have been called with.")
    prefill: JSON | None = declare_field("Its form's initial values.")
    output_data: JSON | None = declare_field("Its output.")
    error_code: str | None = declare_field("The code of its error.")
    error_message: str | None = declare_field("The message of its error.")


@declare_output_type
class Simulation:
    """The result of simulating an instance."""

    status: InstanceStatus = declare_field("`RUNNING` if it is left waiting.")
    error_code: str | None = declare_field("The error code, if it failed.")
    error_message: str | None = declare_field("A human-readable description of the failure.")
    error_step_id: str | None = declare_field("The id of the step that failed.")
    path: list[str] = declare_field("The ids of the steps entered, in order.")
    steps: list[SimulatedStep] = declare_field("Every step execution, in order.")
    data: JSON = declare_field("Its `trigger`, `variables` and `stepOutputs` at the end.")
    result: JSON | None = declare_field("The template's `outputs`, if it completed.")
    waiting_on: list[Wait] = declare_field(
        "What it is still waiting for. Add answers for these steps to simulate further."
    )
    started_at: datetime = declare_field("When it began, on the simulated clock.")
    elapsed_seconds: float = declare_field("How much simulated time passed.")
    unmocked_steps: list[str] = declare_field(
        "Steps whose calls had no answer, and succeeded with `{}`."
    )
    unanswered_steps: list[str] = declare_field(
        "Open tasks and event waits that have no accepted answer."
    )
    refused_answers: list[UserErrorType] = declare_field(
        "An error for each answer that its step rejected."
    )
    unmet_expectations: list[UserErrorType] = declare_field(
        "The differences from the scenario's `expect`."
    )
    is_cut_short: bool = declare_field(
        "Whether it was stopped at the limit on steps or on real time."
    )


@declare_output_type
class SimulationResult:
    """A simulation, or the errors that prevented it."""

    problems: list[UserErrorType] = declare_field(
        "Errors in the template, or in the scenario if their path starts with `scenario`."
    )
    simulation: Simulation | None = declare_field("Null if there are problems.")


@declare_output_type
class Course(_WithAssignees):
    """The result of one step execution in a replay."""

    status: StepStatus = declare_field("Its status at the end of the replay.")
    decided_by_rules: bool = declare_field(
        "Whether an approval was decided automatically by its rules."
    )


@declare_output_type
class Deviation:
    """A step execution whose result the draft would change."""

    step_id: str = declare_field("The step's id.")
    step_name: str = declare_field("The step's name.")
    visit: int = declare_field("The visit number for this step, starting at 1.")
    before: Course | None = declare_field("On the instance's own version. Null if not reached.")
    after: Course | None = declare_field("On the draft. Null if not reached.")


@declare_output_type
class WhatIfInstance:
    """An instance that would have run differently on the draft."""

    initiator_id: strawberry.Private[str | None]
    instance_id: ID = declare_field("Its id.")
    template_version: int = declare_field("The version that it is on.")
    started_at: datetime = declare_field("When it was started.")
    status_before: InstanceStatus = declare_field("How its replay ends on its own version.")
    status_after: InstanceStatus | None = declare_field(
        "How its replay ends on the draft. Null if the draft rejects the start."
    )
    message: str | None = declare_field(
        "Why the draft fails, or rejects the start or a recorded answer."
    )
    deviations: list[Deviation] = declare_field(
        "The first 20 step executions that differ, earliest first."
    )
    is_exact: bool = declare_field(
        "False if the replay on its own version differs from its recorded history."
    )

    @field
    async def initiator(self, info: Info) -> Actor | None:
        """Who started it. Null if no user did."""
        return await resolve_actor(info.context, self.initiator_id)


@declare_output_type
class WhatIfStep:
    """A step at which instances first deviate."""

    step_id: str = declare_field("The step's id.")
    step_name: str = declare_field("The step's name.")
    count: int = declare_field("The number of instances that first deviate at this step.")


@declare_output_type
class WhatIf:
    """What a draft would have done with past instances."""

    problems: list[UserErrorType] = declare_field(
        "Errors in the draft. If there are any, nothing is replayed."
    )
    replayed_count: int = declare_field("How many instances were compared.")
    skipped_count: int = declare_field(
        "How many were skipped because they were too large or had not begun, or the time limit "
        "was reached."
    )
    inexact_count: int = declare_field(
        "How many of the compared instances have a replay that differs from their recorded history."
    )
    steps: list[WhatIfStep] = declare_field(
        "The steps at which instances first deviate, most frequent first."
    )
    instances: list[WhatIfInstance] = declare_field("The instances that deviate, newest first.")


_TEMPLATE_ERROR_CODES = (ErrorCode.INVALID_TEMPLATE, ErrorCode.INVALID_STEP_CONDITIONS)


@declare_output_type
class Query:
    """Simulation."""

    @query
    async def template_simulate(
        self,
        info: Info,
        input: Annotated[
            TemplateInput | None, declare_argument("A template to simulate without saving it.")
        ] = None,
        template_id: Annotated[
            ID | None,
            declare_argument("Instead of `input`: a saved template, whose draft is simulated."),
        ] = None,
        version: Annotated[
            int | None,
            declare_argument("With `templateId`: simulate this version instead of the draft."),
        ] = None,
        scenario: Annotated[
            JSON | None,
            declare_argument("`data`, `answers` by step, and the other keys of a scenario."),
        ] = None,
    ) -> SimulationResult:
        """Run a template on a simulated clock, with this tenant's users and no side effects.

        Requires `workflows.viewTemplates`.
        """
        runtime, caller = info.context.runtime, info.context.actor
        caller.require_permission(Permission.VIEW_TEMPLATES)
        try:
            if input and template_id is None and version is None:
                document = await parse_template_input(info, input)
            elif template_id is not None and not input:
                document = await load_saved_definition(caller, template_id, version)
            else:
                raise UserError(
                    ErrorCode.INVALID_INPUT,
                    "Specify either `input` or `templateId`, and `version` only with `templateId`.",
                )
            raw_scenario = {} if scenario is None else scenario
            simulation = await simulate_template(runtime, caller, document, raw_scenario, version)
        except UserError as error:
            return SimulationResult(problems=build_user_errors(error.problems), simulation=None)
        return SimulationResult(problems=[], simulation=_build_simulation(simulation))

    @query
    async def template_what_if(
        self,
        info: Info,
        template_id: Annotated[ID, declare_argument("The template whose instances are replayed.")],
        input: Annotated[
            TemplateInput | None,
            declare_argument("The template to replay against. Defaults to the saved draft."),
        ] = None,
        last: Annotated[
            int, declare_argument("How many of the newest instances, up to 1,000.")
        ] = 100,
    ) -> WhatIf:
        """Replay a draft against the data, decisions and results of past instances.

        Requires `workflows.viewTemplates` and `workflows.viewAllInstances`.
        """
        runtime, caller = info.context.runtime, info.context.actor
        caller.require_permission(Permission.VIEW_TEMPLATES)
        caller.require_permission(Permission.VIEW_ALL_INSTANCES)
        try:
            document = await parse_template_input(info, input) if input else None
            report = await replay_instances(runtime, caller, template_id, document, last)
        except UserError as error:
            if error.code not in _TEMPLATE_ERROR_CODES:
                raise
            return _build_what_if(ReplayReport(), build_user_errors(error.problems))
        return _build_what_if(report, [])


def _build_simulation(simulation: simulator.Simulation) -> Simulation:
    state = simulation.state
    return Simulation(
        status=state.status,
        error_code=state.error_code,
        error_message=state.error_message,
        error_step_id=state.error_step_id,
        path=[visit.step_id for visit in simulation.visits],
        steps=[
            _build_simulated_step(simulation, execution)
            for execution in simulation.executions.values()
        ],
        data=simulation.data,
        result=state.result,
        waiting_on=[
            Wait(kind=wait.kind, step_id=wait.step_id, step_execution_id=None, until=wait.until)
            for wait in list_waits(state)
        ],
        started_at=state.origin.created_at,
        elapsed_seconds=simulation.elapsed.total_seconds(),
        unmocked_steps=list(simulation.unmocked_step_ids),
        unanswered_steps=simulation.list_unanswered_steps(),
        refused_answers=build_user_errors(simulation.rejected_answers),
        unmet_expectations=build_user_errors(find_unmet_expectations(simulation)),
        is_cut_short=simulation.is_truncated,
    )


def _build_simulated_step(simulation: simulator.Simulation, execution: Execution) -> SimulatedStep:
    return SimulatedStep(
        assignee_ids=tuple(simulation.assignees_by_execution.get(execution.number, ())),
        step_id=execution.step_id,
        step_name=execution.step_name,
        step_type=execution.step_type,
        visit=execution.visit,
        is_undo=bool(execution.compensates),
        status=execution.status,
        outcome=execution.outcome,
        attempts=execution.attempt,
        started_at=execution.started_at,
        finished_at=execution.finished_at,
        input_data=execution.input,
        prefill=execution.task.prefill if execution.task else None,
        output_data=execution.output,
        error_code=execution.error.code if execution.error else None,
        error_message=execution.error.message if execution.error else None,
    )


def _build_what_if(report: ReplayReport, problems: list[UserErrorType]) -> WhatIf:
    first_deviations = [
        result.deviations[0] for result in report.differing_results if result.deviations
    ]
    names = {deviation.step_id: deviation.step_name for deviation in first_deviations}
    counts = Counter(deviation.step_id for deviation in first_deviations).most_common()
    return WhatIf(
        problems=problems,
        replayed_count=report.replayed_count,
        skipped_count=report.skipped_count,
        inexact_count=report.inexact_count,
        steps=[WhatIfStep(step_id=id, step_name=names[id], count=count) for id, count in counts],
        instances=[_build_what_if_instance(result) for result in report.differing_results],
    )


def _build_what_if_instance(result: replay.ReplayResult) -> WhatIfInstance:
    return WhatIfInstance(
        initiator_id=result.initiator_id,
        instance_id=result.instance_id,
        template_version=result.version,
        started_at=result.started_at,
        status_before=result.status_before,
        status_after=result.status_after,
        message=result.message,
        deviations=[
            Deviation(
                step_id=deviation.step_id,
                step_name=deviation.step_name,
                visit=deviation.visit,
                before=_build_course(deviation.before),
                after=_build_course(deviation.after),
            )
            for deviation in result.deviations
        ],
        is_exact=result.is_exact,
    )


def _build_course(summary: replay.VisitSummary | None) -> Course | None:
    if summary is None:
        return None
    return Course(
        assignee_ids=tuple(sorted(summary.asked)),
        status=summary.status,
        decided_by_rules=summary.decided_by_rules,
    )
