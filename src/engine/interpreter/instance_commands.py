"""Handlers for the commands that apply to a whole instance, such as start, pause and retry."""

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.text_types import validate_comment
from waypost.engine.interpreter.scheduler import (
    apply_withdrawals,
    create_visit,
    enter_step,
    fire_due_timers,
)
from waypost.engine.runtime import compensation, deadlines
from waypost.engine.runtime.calls import has_changed_input
from waypost.engine.runtime.command_context import CommandContext
from waypost.engine.runtime.termination import mark_cancelled
from waypost.engine.state.commands import (
    Admit,
    Cancel,
    Pause,
    RefreshAssignees,
    Resume,
    Retry,
    SetPriority,
    Start,
    Tick,
)
from waypost.engine.state.execution_state import InvariantViolation, Termination
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.lazy_history import require_executions
from waypost.engine.state.records import (
    FINISHED_STATUSES,
    ActivityAction,
    Execution,
    InstanceStatus,
    StepStatus,
)
from waypost.engine.state.wait_status import is_retryable


def start_instance(context: CommandContext, command: Start) -> None:
    # Starting records the first activity, so `sequence` is 0 only before the start.
    if context.state.sequence:
        raise InvariantViolation(f"Instance {context.state.origin.id} has already been started.")
    context.record_command(ActivityAction.WORKFLOW_STARTED, queued=command.queued or None)
    if not command.queued:
        _begin_execution(context)


def admit_instance(context: CommandContext, command: Admit) -> None:
    if context.state.status is InstanceStatus.PENDING:
        context.record_command(ActivityAction.WORKFLOW_ADMITTED)
        _begin_execution(context)


def handle_tick(context: CommandContext, command: Tick) -> None:
    fire_due_timers(context)


def pause_instance(context: CommandContext, command: Pause) -> None:
    require_unfinished(context.state)
    require_running(context.state)
    context.state.status, context.execution_state.stopped_at = InstanceStatus.PAUSED, context.now
    context.changes.children_affected = _has_children(context)
    context.record_command(ActivityAction.WORKFLOW_PAUSED, reason=validate_comment(command.reason))


def resume_instance(context: CommandContext, command: Resume) -> None:
    require_unfinished(context.state)
    if context.state.status is not InstanceStatus.PAUSED:
        raise UserError(
            ErrorCode.INSTANCE_NOT_PAUSED, f"The instance is {context.state.status}, not paused."
        )
    deadlines.extend_suspended_deadlines(context)
    context.state.status = InstanceStatus.RUNNING
    context.changes.children_affected = _has_children(context)
    context.record_command(ActivityAction.WORKFLOW_RESUMED)
    for open_step in context.execution_state.steps.values():
        if open_step.error:
            context.stop_instance(open_step.error, open_step.step_id)
    _process_missed_changes(context)


def cancel_instance(context: CommandContext, command: Cancel) -> None:
    state, reason = context.state, validate_comment(command.reason)
    if state.status is InstanceStatus.FAILED and not state.execution_state:
        # The failure was already compensated, so there is nothing left to undo.
        mark_cancelled(context, reason, context.actor_id)
        return
    require_unfinished(state)
    if (termination := context.execution_state.termination) is None:
        compensation.start_compensation(context, reason=reason)
    elif termination.failure:
        # It was compensating a failure. Clear the failure, so that it ends as CANCELLED.
        context.execution_state.termination = Termination(termination.pending_compensations)
        compensation.update_instance_error(context)
        context.record_command(ActivityAction.WORKFLOW_CANCELLING, reason=reason)


def retry_instance(context: CommandContext, command: Retry) -> None:
    state, termination = context.state, context.execution_state.termination
    require_unfinished(state)
    failed_numbers = [
        number for number, open_step in context.execution_state.steps.items() if open_step.error
    ]
    if not is_retryable(state):
        raise UserError(
            ErrorCode.INSTANCE_NOT_FAILED, f"The instance is {state.status}, not failed."
        )
    require_executions(state, failed_numbers)
    context.record_command(ActivityAction.WORKFLOW_RETRIED)
    if command.skip_undo is not None:
        _skip_failed_compensation(context, failed_numbers, command.skip_undo)
    if termination:
        for number in failed_numbers:
            if number in context.execution_state.steps:
                _retry_execution(context, number)
        compensation.update_instance_error(context)
        return
    deadlines.extend_suspended_deadlines(context)
    state.status, state.finished_at = InstanceStatus.RUNNING, None
    context.set_error(None)
    for number in failed_numbers:
        if context.is_running and number in context.execution_state.steps:
            _retry_execution(context, number)
            apply_withdrawals(context)
    _process_missed_changes(context)


def set_priority(context: CommandContext, command: SetPriority) -> None:
    require_unfinished(context.state)
    if command.priority != context.state.priority:
        change = {"from": context.state.priority.value, "to": command.priority.value}
        context.record_activity(ActivityAction.PRIORITY_CHANGED, None, change, context.actor_id)
        context.state.priority = command.priority


def refresh_assignees(context: CommandContext, command: RefreshAssignees | None = None) -> None:
    if context.is_running:
        task_numbers = [
            number for number, open_step in context.execution_state.steps.items() if open_step.pools
        ]
        require_executions(context.state, task_numbers)
        for execution in map(context.edit_execution, task_numbers):
            context.get_step(execution).handle_wakeup(context, execution)


def is_finished(state: InstanceState) -> bool:
    """A FAILED instance is finished only once it has been compensated and cannot be retried."""
    is_compensated = state.status is InstanceStatus.FAILED and not state.execution_state
    return is_compensated or state.status in FINISHED_STATUSES


def require_unfinished(state: InstanceState) -> None:
    if state.status in FINISHED_STATUSES:
        raise UserError(ErrorCode.INSTANCE_FINISHED, f"The instance is already {state.status}.")
    if is_finished(state):
        raise UserError(
            ErrorCode.INSTANCE_FINISHED, "The instance has failed and has been compensated."
        )


def require_running(state: InstanceState) -> None:
    if state.status is not InstanceStatus.RUNNING:
        raise UserError(
            ErrorCode.INSTANCE_NOT_RUNNING, f"The instance is {state.status}, not running."
        )


def _begin_execution(context: CommandContext) -> None:
    context.state.status = InstanceStatus.RUNNING
    context.state.execution_state = context.execution_state
    deadlines.begin_sla(context)
    context.flow.enter_entry_steps()


def _has_children(context: CommandContext) -> bool:
    return any(open_step.has_children for open_step in context.execution_state.steps.values())


def _process_missed_changes(context: CommandContext) -> None:
    """Applies the directory changes and timers that were missed while the instance was stopped."""
    refresh_assignees(context)
    fire_due_timers(context)


def _skip_failed_compensation(
    context: CommandContext, failed_numbers: list[int], reason: str
) -> None:
    """Skips the first failed undo. Raises UserError if there is none, or `reason` is blank."""
    number = next(
        (
            number
            for number in failed_numbers
            if context.execution_state.steps[number].is_compensation
        ),
        None,
    )
    if number is None:
        raise UserError(
            ErrorCode.INVALID_INPUT, "No undo of this instance has failed.", ("skipUndo",)
        )
    if not (validated_reason := validate_comment(reason)):
        raise UserError(
            ErrorCode.INVALID_INPUT, "`skipUndo` must be a non-blank reason.", ("skipUndo",)
        )
    compensation.skip_compensation(context, number, validated_reason)


def _retry_execution(context: CommandContext, number: int) -> None:
    execution = context.edit_execution(number)
    if execution.compensates:
        # The data that an undo reads may have been corrected since it failed.
        context.edit_open_step(execution).input_outdated = True
        compensation.begin_compensation_call(context, _reopen_execution(context, number))
        return
    step = context.get_step(execution)
    context.previous_user = context.execution_state.steps[number].previous_user
    if execution.status is StepStatus.REJECTED:
        # The rejected execution stays in the history, and the approvers vote in a new visit.
        del context.execution_state.steps[number]
        execution = _replace_visit(context, execution)
    elif _must_undo_before_retry(context, execution):
        # The withdrawn visit is undone before the new visit's call is assigned to a job.
        context.withdraw_visit(number, "The retry has another input.")
        execution = _replace_visit(context, execution)
    else:
        _reopen_execution(context, number)
    enter_step(context, step, execution)


def _must_undo_before_retry(context: CommandContext, execution: Execution) -> bool:
    """Whether `execution` may have had an effect, and its retry would send a different input.

    A changed input has a new idempotency key, so the earlier input's effect would remain.
    """
    step = context.get_step(execution)
    if not (step.compensation and step.compiled_call and execution.may_have_effect):
        return False
    return has_changed_input(context, execution, step.compiled_call)


def _replace_visit(context: CommandContext, previous: Execution) -> Execution:
    execution = create_visit(context, context.get_step(previous), previous.visit + 1)
    context.flow.reopen_visit(previous.number, execution.number)
    return execution


def _reopen_execution(context: CommandContext, number: int) -> Execution:
    execution = context.edit_execution(number)
    execution.status = StepStatus.IN_PROGRESS
    execution.finished_at = execution.error = execution.outcome = execution.completed_by_id = None
    context.edit_open_step(execution).error = None
    return execution
