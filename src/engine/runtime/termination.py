"""Marks an instance as completed, cancelled or failed, and notifies its initiator."""

from waypost.engine.core.errors import StepError, StepFailure, UserError
from waypost.engine.core.json_values import validate_size
from waypost.engine.runtime.command_context import CommandContext, to_step_error
from waypost.engine.state.changes import NotificationKind
from waypost.engine.state.records import ActivityAction, InstanceStatus, TriggerType

# The messages of these codes quote an assignee's comment. Any other may hold expressions and
# setting names, so it is left out of the requester's notification.
_DECISION_ERROR_CODES = frozenset({"APPROVAL_REJECTED", "TASK_REJECTED", "TASK_FAILED"})


def mark_completed(context: CommandContext) -> None:
    if outputs := context.workflow.outputs:
        try:
            result = outputs.render(context.scope)
            validate_size(result, "The instance's result", context.environment.limits)
        except (StepFailure, UserError) as error:
            context.stop_instance(to_step_error(error), None)
            return
        context.state.result = result
    context.record_activity(ActivityAction.WORKFLOW_COMPLETED)
    _finish_instance(context, InstanceStatus.COMPLETED, "has completed")
    context.state.execution_state = None


def mark_cancelled(
    context: CommandContext, reason: str | None = None, actor_id: str | None = None
) -> None:
    context.set_error(None)
    details = {"reason": reason} if reason else None
    context.record_activity(ActivityAction.WORKFLOW_CANCELLED, None, details, actor_id)
    _finish_instance(context, InstanceStatus.CANCELLED, "was cancelled", reason)
    context.state.execution_state = None


def mark_failed(context: CommandContext, error: StepError, step_id: str | None) -> None:
    """Keeps the execution state, so that the instance can be retried."""
    context.set_error(error, step_id)
    details = {"code": error.code, "message": error.message, "stepId": step_id}
    context.record_activity(ActivityAction.WORKFLOW_FAILED, None, details)
    location = f" at {context.workflow.steps[step_id].name}" if step_id else ""
    is_decision = error.code in _DECISION_ERROR_CODES
    reason = error.message if is_decision else "Open the request for details."
    _finish_instance(context, InstanceStatus.FAILED, f"has stopped{location}", reason)


def _finish_instance(
    context: CommandContext, status: InstanceStatus, outcome_text: str, reason: str | None = None
) -> None:
    state = context.state
    state.status, state.finished_at = status, context.now
    is_manual_start = state.origin.trigger_type is TriggerType.MANUAL
    if context.execution_state.has_opened_task or (
        is_manual_start and status is InstanceStatus.FAILED
    ):
        subject = f"{context.workflow.template.name} {outcome_text}"
        message = f"{subject}. {reason}" if reason else f"{subject}."
        context.notify_users(
            [state.origin.initiator_id], NotificationKind.OUTCOME, subject, message
        )
