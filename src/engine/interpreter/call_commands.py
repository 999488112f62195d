"""Handlers for the commands that jobs send about their calls."""

from msgspec.structs import replace

from waypost.engine.core.errors import ErrorCode, StepError, StepFailure, UserError
from waypost.engine.core.json_values import Json
from waypost.engine.runtime import compensation
from waypost.engine.runtime.calls import (
    begin_next_attempt,
    can_make_call,
    find_job_call,
    get_call_index,
    is_current_attempt,
    schedule_retry,
)
from waypost.engine.runtime.command_context import CommandContext, build_step_output, to_step_error
from waypost.engine.state.commands import AttachChild, CallRef, FinishCall, HoldJob, ReclaimJob
from waypost.engine.state.execution_state import STEP_CALL_INDEX
from waypost.engine.state.records import ActivityAction, Execution, Item

_MAX_ERROR_MESSAGE_LENGTH = 2_000


def finish_call(context: CommandContext, command: FinishCall) -> None:
    execution, item = _require_current_attempt(context, command.call)
    open_step = context.edit_open_step(execution)
    call = open_step.calls.pop(get_call_index(command.call))
    if command.reuse_job and call.job:
        context.free_job = call.job, call.queue
    if command.started_at and item:
        item.started_at = command.started_at
    elif command.started_at:
        execution.attempt_started_at = command.started_at
    error = command.error and replace(
        command.error, message=command.error.message[:_MAX_ERROR_MESSAGE_LENGTH]
    )
    if error and error.may_have_effect:
        _mark_unconfirmed_effect(context, execution)
    if not (
        error
        and command.retryable
        and not open_step.is_abandoned
        and schedule_retry(context, execution, item, call, error, command.retry_after_seconds)
    ):
        _apply_call_result(context, execution, item, command.output, error)


def attach_child(context: CommandContext, command: AttachChild) -> None:
    execution, item = _require_current_attempt(context, command.call)
    (item or execution).child_id = command.child_id
    calls, index = context.edit_open_step(execution).calls, get_call_index(command.call)
    calls[index] = replace(calls[index], job=None, child_id=command.child_id)
    context.changes.children_affected = not context.is_running


def reclaim_job(context: CommandContext, command: ReclaimJob) -> None:
    if (job_call := find_job_call(context.state, command.job)) is None:
        return
    number, index, _ = job_call
    execution = context.edit_execution(number)
    item = None if index == STEP_CALL_INDEX else context.edit_item(number, index)
    calls = context.edit_open_step(execution).calls
    crash_count = calls[index].crash_count + 1
    _mark_unconfirmed_effect(context, execution)
    if crash_count >= context.environment.limits.max_crashes:
        del calls[index]
        message = f"A worker was lost {crash_count} times during this call (WAYPOST_MAX_CRASHES)."
        _apply_call_result(context, execution, item, None, StepError("WORKER_LOST", message))
        return
    error = StepError("WORKER_LOST", "The worker was lost during this attempt.")
    context.record_attempt(execution, item, error)
    if item is None:
        context.record_activity(
            ActivityAction.STEP_INTERRUPTED, execution, {"attempt": execution.attempt}
        )
    calls[index] = replace(calls[index], crash_count=crash_count)
    begin_next_attempt(context, execution, index)


def hold_job(context: CommandContext, command: HoldJob) -> None:
    """Detaches the job from its call, unless the instance has been resumed in the meantime."""
    job_call = find_job_call(context.state, command.job)
    if job_call is None or can_make_call(context.state, command.job):
        return
    number, index, open_step = job_call
    call = open_step.calls[index]
    if open_step.is_abandoned and not call.crash_count:
        context.execution_state.steps[number] = replace(open_step, calls={})
    else:
        calls = open_step.calls | {index: replace(call, job=None)}
        context.execution_state.steps[number] = replace(open_step, calls=calls)


def _mark_unconfirmed_effect(
    context: CommandContext, execution: Execution, output: Json = None
) -> None:
    """Sets `has_unconfirmed_effect` on an execution whose step has `compensate`.

    It persists across attempts, because a later failure does not rule out this attempt's effect.
    """
    if context.get_step(execution).compensation and not execution.compensates:
        execution.has_unconfirmed_effect = True
        if output is not None:
            execution.unrecorded_output = build_step_output(execution, output)


def _require_current_attempt(
    context: CommandContext, ref: CallRef
) -> tuple[Execution, Item | None]:
    """Returns the mutable execution and item of `ref`. Raises STEP_NOT_OPEN if `ref` is stale."""
    if not is_current_attempt(context.state, ref):
        raise UserError(ErrorCode.STEP_NOT_OPEN, "This attempt is no longer the current one.")
    execution = context.edit_execution(ref.execution)
    return execution, None if ref.item is None else context.edit_item(ref.execution, ref.item)


def _apply_call_result(
    context: CommandContext,
    execution: Execution,
    item: Item | None,
    output: Json,
    error: StepError | None,
) -> None:
    open_step = context.edit_open_step(execution)
    if open_step.is_compensation:
        compensation.finish_compensation_call(context, execution, error)
    elif open_step.is_abandoned:
        compensation.finish_abandoned_call(context, execution, output, error)
    else:
        try:
            context.get_step(execution).handle_call_result(context, execution, item, output, error)
        except (StepFailure, UserError) as exception:
            if error is None:
                _mark_unconfirmed_effect(context, execution, output)
            context.fail_step(execution, to_step_error(exception))
