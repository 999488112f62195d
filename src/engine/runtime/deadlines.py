"""Fires step deadlines and the SLA of an instance: reminders, escalations and timeouts."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import TYPE_CHECKING

from msgspec.structs import replace

from waypost.engine.core.datetimes import get_zone
from waypost.engine.core.errors import StepError, StepFailure
from waypost.engine.core.permissions import Permission
from waypost.engine.graph.token_flow import ExitKind
from waypost.engine.runtime.assignment import (
    resolve_first_active_members,
)
from waypost.engine.runtime.command_context import CommandContext
from waypost.engine.state.changes import NotificationKind
from waypost.engine.state.execution_state import Countdown
from waypost.engine.state.lazy_history import require_executions
from waypost.engine.state.records import ActivityAction, Execution, InstanceStatus, StepStatus

if TYPE_CHECKING:
    from waypost.engine.steps.base import Step


def begin_sla(context: CommandContext) -> None:
    """The SLA counts from the start, so time spent waiting for admission is part of it."""
    if (sla := context.workflow.sla) is None:
        return
    start = context.state.origin.created_at
    try:
        countdown = sla.start_countdown(context, start)
    except StepFailure as error:
        # An SLA only sends notifications, so a calendar error must not fail the instance.
        countdown = sla.start_elapsed_countdown(start)
        subject = f"{context.workflow.template.name} counts its SLA in elapsed time"
        designer_ids = context.list_permission_holder_ids(Permission.MANAGE_TEMPLATES)
        context.notify_users(
            designer_ids, NotificationKind.ESCALATION, subject, error.error.message
        )
    context.execution_state.sla, context.state.sla_due_at = countdown, countdown.due_at
    context.execution_state.sla_ids = sla.resolve_names(context, None)


def extend_suspended_deadlines(context: CommandContext) -> None:
    """Extends the deadlines that nobody could meet while the instance was PAUSED or FAILED.

    These are the deadlines of tasks and, after a pause, of steps whose children were paused too.
    """
    state, execution_state = context.state, context.execution_state
    # A state stored without `stopped_at` stopped at the instance's failure or last commit.
    stopped_at = execution_state.stopped_at or state.finished_at or state.updated_at
    execution_state.stopped_at = None
    was_paused = state.status is InstanceStatus.PAUSED
    if stopped_at:
        _extend_deadlines(
            context, stopped_at, context.now, include_tasks=True, include_parents=was_paused
        )
    _mark_suspensions_applied(context)


def apply_tenant_suspensions(context: CommandContext) -> None:
    """Extends deadlines by the time for which the tenant was disabled, unless already included.

    It runs before every command handler, so a deadline cannot fire before its extension. It skips
    the deadlines that `extend_suspended_deadlines` will extend, so that no time is added twice.
    """
    status, applied_until = context.state.status, context.execution_state.suspensions_applied_until
    if status is InstanceStatus.PAUSED or applied_until == _get_last_suspension_end(context):
        return
    for suspension in context.environment.tenant_suspensions:
        _extend_deadlines(
            context,
            max(suspension.started_at, applied_until or suspension.started_at),
            suspension.ended_at or context.now,
            include_tasks=status is not InstanceStatus.FAILED,
            include_parents=True,
        )
    _mark_suspensions_applied(context)


def _get_last_suspension_end(context: CommandContext) -> datetime:
    return context.environment.tenant_suspensions[-1].ended_at or context.now


def _mark_suspensions_applied(context: CommandContext) -> None:
    if context.environment.tenant_suspensions:
        execution_state, end = context.execution_state, _get_last_suspension_end(context)
        # The value never decreases, even if this machine's clock is behind.
        execution_state.suspensions_applied_until = max(
            end, execution_state.suspensions_applied_until or end
        )


def _extend_deadlines(
    context: CommandContext,
    stopped_at: datetime,
    resumed_at: datetime,
    *,
    include_tasks: bool,
    include_parents: bool,
) -> None:
    """Extends the deadlines of tasks, and of steps that wait for child instances, if selected."""
    if stopped_at >= resumed_at:
        return
    numbers = [
        number
        for number, open_step in context.execution_state.steps.items()
        if open_step.deadline
        and ((include_tasks and open_step.pools) or (include_parents and open_step.has_children))
    ]
    require_executions(context.state, numbers)
    for execution in map(context.edit_execution, numbers):
        open_step, deadline = (
            context.edit_open_step(execution),
            context.get_step(execution).deadline,
        )
        assert open_step.deadline and deadline
        open_step.deadline = deadline.extend_countdown(
            context, open_step.deadline, stopped_at, resumed_at, open_step.deadline_ids
        )
        if execution.task:
            execution.task = replace(execution.task, deadline_at=open_step.deadline.due_at)


def fire_sla(context: CommandContext) -> None:
    countdown, sla = context.execution_state.sla, context.workflow.sla
    if not (countdown and sla and countdown.next_at <= context.now):
        return
    require_executions(context.state, context.execution_state.steps)
    tasks = (context.state.executions[number].task for number in context.execution_state.steps)
    recipient_ids = [user_id for task in tasks if task for user_id in task.assignee_ids]
    template_name, initiator_id = context.workflow.template.name, context.state.origin.initiator_id
    context.execution_state.sla = _advance_countdown(context, countdown)
    if context.execution_state.sla:
        context.record_activity(ActivityAction.WORKFLOW_REMINDED)
        _send_deadline_notification(
            context, recipient_ids or [initiator_id], template_name, countdown, is_overdue=False
        )
    else:
        context.record_activity(ActivityAction.WORKFLOW_OVERDUE)
        escalation_ids = [
            person.id
            for person in resolve_first_active_members(
                context,
                sla.evaluate_escalation_pools(context, None, context.execution_state.sla_ids),
            )
        ]
        _send_deadline_notification(
            context,
            [initiator_id, *recipient_ids, *escalation_ids],
            template_name,
            countdown,
            is_overdue=True,
        )


def fire_step_deadline(context: CommandContext, step: Step, execution: Execution) -> None:
    open_step, deadline = context.edit_open_step(execution), step.deadline
    countdown = open_step.deadline
    assert countdown and deadline
    title = f"{step.name} in {context.workflow.template.name}"
    assignee_ids = execution.task.assignee_ids if execution.task else ()
    recipient_ids = assignee_ids or [context.state.origin.initiator_id]
    open_step.deadline = _advance_countdown(context, countdown)
    if open_step.deadline:
        context.record_activity(ActivityAction.STEP_REMINDED, execution)
        _send_deadline_notification(
            context, recipient_ids, title, countdown, execution, is_overdue=False
        )
        return
    pools = deadline.evaluate_escalation_pools(
        context, open_step.previous_user, open_step.deadline_ids
    )
    escalation_ids = [person.id for person in resolve_first_active_members(context, pools)]
    if step.on_timeout:
        _expire_step(context, step, execution)
    else:
        context.record_activity(ActivityAction.STEP_OVERDUE, execution)
        step.handle_overdue(context, execution, pools)
    _send_deadline_notification(
        context, [*recipient_ids, *escalation_ids], title, countdown, execution, is_overdue=True
    )


def _expire_step(context: CommandContext, step: Step, execution: Execution) -> None:
    execution.error = StepError("DEADLINE_PASSED", f"{step.name} was not done in time.")
    context.set_error_output(execution, execution.error, {"timedOut": True})
    context.close_execution(execution, StepStatus.CANCELLED)
    context.record_activity(ActivityAction.STEP_TIMED_OUT, execution)
    context.flow.exit_step(execution.number, step.on_timeout, ExitKind.FAILED)


def _advance_countdown(context: CommandContext, countdown: Countdown) -> Countdown | None:
    """Drops all past reminders, so that several are sent as one. Returns None once overdue."""
    if countdown.due_at <= context.now:
        return None
    return Countdown(
        countdown.due_at,
        tuple(timestamp for timestamp in countdown.reminders if timestamp > context.now),
    )


def _send_deadline_notification(
    context: CommandContext,
    recipient_ids: Iterable[str | None],
    title: str,
    countdown: Countdown,
    execution: Execution | None = None,
    *,
    is_overdue: bool,
) -> None:
    if is_overdue:
        kind, subject, verb = NotificationKind.ESCALATION, f"Overdue: {title}", "was"
    else:
        kind, subject, verb = NotificationKind.REMINDER, f"Due soon: {title}", "is"
    ids_by_due_text = _group_by_local_time(context, recipient_ids, countdown.due_at)
    for due_text, user_ids in ids_by_due_text.items():
        message = f"{title} {verb} due at {due_text}."
        context.notify_users(user_ids, kind, subject, message, execution)


def _group_by_local_time(
    context: CommandContext, user_ids: Iterable[str | None], timestamp: datetime
) -> dict[str, list[str]]:
    """Maps `timestamp`, formatted in each of the users' time zones, to the users in that zone."""
    ids_by_zone: dict[str, list[str]] = defaultdict(list)
    for person in filter(None, map(context.environment.directory.find_person, user_ids)):
        ids_by_zone[person.timezone].append(person.id)
    return {
        f"{timestamp.astimezone(get_zone(zone_name)):%Y-%m-%d %H:%M} {zone_name}": ids
        for zone_name, ids in ids_by_zone.items()
    }
