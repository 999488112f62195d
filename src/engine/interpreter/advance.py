"""The engine's entry point: applies a command to an instance's state and returns the changes."""

from collections.abc import Callable
from typing import Any

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.definition.workflow import Workflow
from waypost.engine.interpreter.call_commands import (
    attach_child,
    finish_call,
    hold_job,
    reclaim_job,
)
from waypost.engine.interpreter.instance_commands import (
    admit_instance,
    cancel_instance,
    handle_tick,
    pause_instance,
    refresh_assignees,
    require_running,
    resume_instance,
    retry_instance,
    set_priority,
    start_instance,
)
from waypost.engine.interpreter.migrate_command import migrate_instance
from waypost.engine.interpreter.scheduler import compute_due_time, execute_until_blocked
from waypost.engine.interpreter.variable_correction import correct_variable
from waypost.engine.runtime.calls import assign_jobs, is_current_attempt
from waypost.engine.runtime.command_context import CommandContext
from waypost.engine.runtime.deadlines import apply_tenant_suspensions
from waypost.engine.state import commands
from waypost.engine.state.changes import Changes, Environment, NotificationKind
from waypost.engine.state.execution_state import InvariantViolation
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.lazy_history import evict_old_rows, get_execution, require_executions
from waypost.engine.state.records import OPEN_STEP_STATUSES

_HANDLERS: dict[type[commands.Command], Callable[[CommandContext, Any], None]] = {
    commands.Start: start_instance,
    commands.Admit: admit_instance,
    commands.Tick: handle_tick,
    # `_apply_command` extends the deadlines before it calls any handler.
    commands.ExtendDeadlines: lambda _context, _command: None,
    commands.Pause: pause_instance,
    commands.Resume: resume_instance,
    commands.Cancel: cancel_instance,
    commands.Retry: retry_instance,
    commands.SetPriority: set_priority,
    commands.CorrectVariable: correct_variable,
    commands.RefreshAssignees: refresh_assignees,
    commands.Migrate: migrate_instance,
    commands.FinishCall: finish_call,
    commands.AttachChild: attach_child,
    commands.ReclaimJob: reclaim_job,
    commands.HoldJob: hold_job,
}

# Operators often move a timer during a pause, and an event, like a call's result, must not be lost.
_COMMANDS_ALLOWED_WHEN_STOPPED = (commands.MoveTimer, commands.DeliverEvent)


def advance_instance(
    workflow: Workflow, state: InstanceState, command: commands.Command, environment: Environment
) -> Changes:
    """Does not mutate `state`. Raises UserError, or HistoryNotLoaded if it needs more history."""
    if isinstance(command, commands.FinishCalls):
        changes = _finish_calls(workflow, state, command, environment)
    else:
        changes = _apply_command(workflow, state, command, environment)
    if changes.state is not state:
        if changes.event_waits or changes.notifications:
            _drop_effects_of_cancelled_steps(changes)
        changes.state.revision += 1
        evict_old_rows(changes.state, changes)
    return changes


def _finish_calls(
    workflow: Workflow,
    state: InstanceState,
    command: commands.FinishCalls,
    environment: Environment,
) -> Changes:
    calls = [result.call for result in command.results]
    require_executions(state, (call.execution for call in calls if is_current_attempt(state, call)))
    changes = Changes(state)
    for result in command.results:
        if is_current_attempt(changes.state, result.call):
            changes.merge_changes(_apply_command(workflow, changes.state, result, environment))
    return changes


def _apply_command(
    workflow: Workflow, state: InstanceState, command: commands.Command, environment: Environment
) -> Changes:
    context = CommandContext(workflow, state, environment, command.actor_id)
    if environment.tenant_suspensions:
        apply_tenant_suspensions(context)
    _HANDLERS.get(type(command), _apply_step_command)(context, command)
    execute_until_blocked(context)
    changes, new_state = context.changes, context.state
    if new_state.execution_state:
        _verify_invariants(context)
        assign_jobs(context)
    if state.executions:
        # Omit the executions that `edit_execution` copied but that were not modified.
        changes.executions = {
            number: execution
            for number, execution in changes.executions.items()
            if execution != state.executions.get(number)
        }
    has_writes = changes.activities or changes.executions or changes.items
    if not has_writes and new_state.execution_state == state.execution_state:
        return Changes(state)
    # List queries assume `updated_at >= created_at`, even if this machine's clock is behind.
    new_state.updated_at = max(environment.now, new_state.origin.created_at)
    new_state.due_at = compute_due_time(context)
    return changes


def _apply_step_command(context: CommandContext, command: commands.StepCommand) -> None:
    status = get_execution(context.state, command.execution).status
    if status not in OPEN_STEP_STATUSES:
        raise UserError(ErrorCode.STEP_NOT_OPEN, f"This step is already {status}.")
    if not isinstance(command, _COMMANDS_ALLOWED_WHEN_STOPPED):
        require_running(context.state)
    execution = context.edit_execution(command.execution)
    context.get_step(execution).handle_command(context, execution, command)


def _drop_effects_of_cancelled_steps(changes: Changes) -> None:
    """Drops the event waits and task notifications of steps that this command also closed."""
    closed_numbers = {
        number
        for number, execution in changes.executions.items()
        if execution.status not in OPEN_STEP_STATUSES
    }
    closed_task_numbers = {number for number in closed_numbers if changes.executions[number].task}
    changes.event_waits = [
        wait for wait in changes.event_waits if wait.execution not in closed_numbers
    ]
    changes.notifications = [
        notification
        for notification in changes.notifications
        if notification.kind is not NotificationKind.TASK
        or notification.execution not in closed_task_numbers
    ]


def _verify_invariants(context: CommandContext) -> None:
    """Raises InvariantViolation if the flow's open visits differ from the open steps."""
    if not context.execution_state.is_consistent_with_flow:
        raise InvariantViolation(
            f"Instance {context.state.origin.id} has the visits "
            f"{sorted(context.flow.open_visits)} in its flow, "
            f"but the open steps {sorted(context.execution_state.steps)}."
        )
