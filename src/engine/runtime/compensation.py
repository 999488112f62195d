"""Compensation: runs the `compensate` action (the undo) of executions that had an effect.

A terminating instance undoes all of them in reverse order. A cancelled visit is undone by itself.
"""

from contextlib import suppress

from msgspec.structs import replace

from waypost.engine.core.errors import StepError, StepFailure, UserError
from waypost.engine.core.json_values import Json, JsonObject
from waypost.engine.core.permissions import Permission
from waypost.engine.definition.action_spec import UPDATE_FIELD
from waypost.engine.graph.token_flow import FlowState
from waypost.engine.runtime.calls import begin_call
from waypost.engine.runtime.command_context import CommandContext, build_step_output, to_step_error
from waypost.engine.runtime.termination import mark_cancelled, mark_failed
from waypost.engine.state.changes import NotificationKind
from waypost.engine.state.execution_state import Termination
from waypost.engine.state.instance_state import ABSENT
from waypost.engine.state.lazy_history import (
    InstanceScope,
    get_all_executions,
    get_execution,
    require_executions,
)
from waypost.engine.state.records import (
    ActivityAction,
    Execution,
    InstanceStatus,
    Outcome,
    StepStatus,
)


def start_compensation(
    context: CommandContext,
    failure: StepError | None = None,
    failed_step_id: str | None = None,
    reason: str | None = None,
) -> None:
    """Cancels the open steps. The instance ends as FAILED if `failure` is set, else CANCELLED."""
    execution_state, pending_compensations = context.execution_state, _list_actions_to_undo(context)
    require_executions(context.state, execution_state.steps)
    for number in [
        number for number, open_step in execution_state.steps.items() if not open_step.is_cleanup
    ]:
        context.withdraw_visit(
            number, "The instance failed." if failure else "The instance was cancelled."
        )
    execution_state.flow, execution_state.sla, execution_state.continue_at = FlowState(), None, None
    execution_state.termination = Termination(pending_compensations, failure, failed_step_id)
    actor_id = None if failure else context.actor_id
    if pending_compensations or execution_state.steps:
        context.state.status, context.state.finished_at = InstanceStatus.CANCELLING, None
        update_instance_error(context)
        details = {"reason": failure.message if failure else reason}
        context.record_activity(ActivityAction.WORKFLOW_CANCELLING, None, details, actor_id)
    else:
        _terminate_instance(context, execution_state.termination, reason, actor_id)


def update_instance_error(context: CommandContext) -> None:
    """Sets the instance's error. A failed undo takes precedence over `Termination.failure`."""
    assert context.execution_state.termination
    for open_step in context.execution_state.steps.values():
        if open_step.error:
            context.set_error(open_step.error, open_step.step_id)
            return
    context.set_error(
        context.execution_state.termination.failure,
        context.execution_state.termination.failed_step_id,
    )


def continue_compensation(context: CommandContext) -> None:
    """Begins the next undo once no step is open, or ends the instance if none remains."""
    execution_state = context.execution_state
    execution_state.continue_at = None
    resolve_abandoned_steps(context)
    while execution_state.termination and not execution_state.steps:
        if not execution_state.termination.pending_compensations:
            _terminate_instance(context, execution_state.termination)
            return
        if not context.has_commit_budget:
            execution_state.continue_at = context.now
            return
        *remaining_numbers, number = execution_state.termination.pending_compensations
        original = get_execution(context.state, number)
        execution_state.termination = replace(
            execution_state.termination, pending_compensations=tuple(remaining_numbers)
        )
        _open_compensation(context, original)


def _open_compensation(
    context: CommandContext, original: Execution, late_output: JsonObject | None = None
) -> None:
    execution = context.create_execution(context.get_step(original), original.visit)
    execution.compensates = original.number
    context.edit_open_step(execution).late_output = late_output
    begin_compensation_call(context, execution)


def begin_compensation_call(context: CommandContext, execution: Execution) -> None:
    undo = context.get_step(execution).compensation
    assert undo and execution.compensates
    open_step = context.edit_open_step(execution)
    open_step.is_compensation = True
    original = get_execution(context.state, execution.compensates)
    scope = _build_undo_scope(context, original, open_step.late_output)
    try:
        if undo.action == UPDATE_FIELD.name:
            execution.attempt += 1
            execution.input = undo.input.render(scope)
            context.set_variables(execution.input["fields"])
            finish_compensation_call(context, execution, None)
        else:
            begin_call(context, execution, undo, scope)
            context.record_activity(
                ActivityAction.STEP_STARTED, execution, {"compensates": original.number}
            )
    except (StepFailure, UserError) as error:
        finish_compensation_call(context, execution, to_step_error(error))


def _build_undo_scope(
    context: CommandContext, original: Execution, late_output: JsonObject | None
) -> InstanceScope:
    """Each visit is undone with its own output and `undo_snapshot`, not with the latest values."""
    snapshot = original.undo_snapshot or {}
    # A variable that the undo updates, such as a running total, must start from its current value.
    written_names = context.get_step(original).undo_writes
    variables = {
        name: value
        for name, value in snapshot.get("variables", {}).items()
        if name not in written_names
    }
    unrecorded_output = (
        None if original.status is StepStatus.COMPLETED else original.unrecorded_output
    )
    output = late_output or unrecorded_output or original.output or ABSENT
    return context.scope.with_roots(
        variables=context.variables.override(variables),
        stepOutputs=context.outputs.override(
            {**snapshot.get("stepOutputs", {}), original.step_name: output}
        ),
    )


def unpin_variable(context: CommandContext, name: str) -> None:
    """Makes each failed undo read the current value of the variable `name` when it is retried."""
    for number, open_step in context.execution_state.steps.items():
        if open_step.is_compensation and open_step.error:
            original_number = get_execution(context.state, number).compensates
            assert original_number
            snapshot = get_execution(context.state, original_number).undo_snapshot or {}
            if name in (variables := snapshot.get("variables", {})):
                remaining_variables = {
                    key: value for key, value in variables.items() if key != name
                }
                context.edit_execution(original_number).undo_snapshot = snapshot | {
                    "variables": remaining_variables
                }


def finish_compensation_call(
    context: CommandContext, execution: Execution, error: StepError | None
) -> None:
    if error is None:
        context.close_execution(execution, StepStatus.COMPLETED)
        execution.outcome = Outcome.COMPLETED
        details = {"compensates": execution.compensates}
        context.record_activity(ActivityAction.STEP_COMPENSATED, execution, details)
        return
    context.record_attempt(execution, None, error)
    message = f"{execution.step_name} could not be undone. {error.message}"
    context.halt_step(execution, StepStatus.FAILED, StepError("COMPENSATION_FAILED", message))
    execution.error, execution.outcome = error, Outcome.FAILED
    if context.execution_state.termination:
        update_instance_error(context)
    context.record_activity(ActivityAction.COMPENSATION_FAILED, execution, {"code": error.code})
    context.notify_users(
        context.list_permission_holder_ids(Permission.RETRY_INSTANCES),
        NotificationKind.ESCALATION,
        f"{context.workflow.template.name} could not be undone",
        f"{message} Retry the instance once the cause is fixed, or skip the undo.",
        execution,
    )


def skip_compensation(context: CommandContext, number: int, reason: str) -> None:
    """Leaves the undo `number` FAILED, so the effect of the original action remains."""
    execution = context.edit_execution(number)
    del context.execution_state.steps[number]
    context.record_command(
        ActivityAction.COMPENSATION_SKIPPED,
        execution,
        compensates=execution.compensates,
        reason=reason,
    )
    context.notify_users(
        context.list_permission_holder_ids(Permission.RETRY_INSTANCES),
        NotificationKind.ESCALATION,
        f"{context.workflow.template.name} was not fully undone",
        f"The undo of {execution.step_name} was skipped, so its effect stands. {reason}",
        execution,
    )


def finish_abandoned_call(
    context: CommandContext, execution: Execution, output: Json, error: StepError | None
) -> None:
    """Records the result of a cancelled visit's call, and schedules its undo if it succeeded."""
    if error:
        # `resolve_abandoned_steps` undoes it if this or an earlier attempt may have taken effect.
        context.record_attempt(execution, None, error)
        return
    late_output = build_step_output(execution, output)
    if context.execution_state.termination:
        # An output that exceeds the size limit must not prevent the undo.
        with suppress(UserError):
            context.set_output(execution, late_output)
    _schedule_undo(context, execution, late_output)
    del context.execution_state.steps[execution.number]


def resolve_abandoned_steps(context: CommandContext) -> None:
    """Removes cancelled visits with no call in flight, and undoes those that may have an effect."""
    steps = context.execution_state.steps
    numbers = [
        number
        for number, open_step in steps.items()
        if open_step.is_abandoned and not open_step.calls
    ]
    require_executions(context.state, numbers)
    for number in numbers:
        del steps[number]
        if (execution := get_execution(context.state, number)).may_have_effect:
            _schedule_undo(context, execution)


def _schedule_undo(
    context: CommandContext, execution: Execution, late_output: JsonObject | None = None
) -> None:
    """Begins the undo now, or makes it the next one if the instance is being compensated."""
    if termination := context.execution_state.termination:
        context.execution_state.termination = replace(
            termination,
            pending_compensations=(*termination.pending_compensations, execution.number),
        )
    else:
        _open_compensation(context, execution, late_output)


def _list_actions_to_undo(context: CommandContext) -> tuple[int, ...]:
    """Returns the numbers of the closed executions that must be undone, oldest first.

    Open steps are excluded: they are undone when their visits are withdrawn.
    """
    undoable_ids = {
        step_id for step_id, step in context.workflow.steps.items() if step.compensation
    }
    if not undoable_ids or not context.state.execution_count:
        return ()
    executions = get_all_executions(context.state)
    excluded_numbers = {
        *context.execution_state.steps,
        *(execution.compensates for execution in executions),
    }
    finish_times_and_numbers = [
        (execution.finished_at, execution.number)
        for execution in executions
        if execution.step_id in undoable_ids
        and execution.may_have_effect
        and execution.number not in excluded_numbers
    ]
    return tuple(number for _, number in sorted(finish_times_and_numbers))


def _terminate_instance(
    context: CommandContext,
    termination: Termination,
    reason: str | None = None,
    actor_id: str | None = None,
) -> None:
    if termination.failure:
        mark_failed(context, termination.failure, termination.failed_step_id)
        context.state.execution_state = None
    else:
        mark_cancelled(context, reason, actor_id)
