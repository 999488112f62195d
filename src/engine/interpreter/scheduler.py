"""Executes ready steps until the instance ends or waits for a task, timer, event or action."""

from collections import deque
from datetime import datetime

from waypost.engine.core.errors import StepError, StepFailure, UserError
from waypost.engine.graph.token_flow import EnterStep, SkipJoin, TokenFlow, WithdrawVisit
from waypost.engine.runtime import compensation, deadlines
from waypost.engine.runtime.calls import begin_next_attempt
from waypost.engine.runtime.command_context import (
    MAX_VISITS_PER_COMMIT,
    CommandContext,
    to_step_error,
)
from waypost.engine.runtime.termination import mark_completed, mark_failed
from waypost.engine.state.instance_state import HistoryNotLoaded, HistoryPart
from waypost.engine.state.lazy_history import require_executions
from waypost.engine.state.records import ActivityAction, Execution, InstanceStatus, StepStatus
from waypost.engine.steps.base import Step


def execute_until_blocked(context: CommandContext) -> None:
    """Runs after every command handler, until the instance waits, ends or exhausts the budget."""
    execution_state = context.execution_state
    if context.is_running:
        _execute_ready_steps(context)
    if context.is_running:
        compensation.resolve_abandoned_steps(context)
    if context.is_running and context.is_done:
        mark_completed(context)
    elif not execution_state.termination and context.state.execution_state:
        apply_withdrawals(context)
        compensation.resolve_abandoned_steps(context)
        has_pending_moves = (
            context.is_running and not context.has_commit_budget and context.flow.has_moves
        )
        execution_state.continue_at = context.now if has_pending_moves else None
    if context.failure and context.workflow.template.compensate_on_failure:
        compensation.start_compensation(context, *context.failure)
    elif context.failure:
        mark_failed(context, *context.failure)
    if context.state.status is InstanceStatus.CANCELLING:
        compensation.continue_compensation(context)


def apply_withdrawals(context: CommandContext, *popped: WithdrawVisit) -> None:
    """Cancels the visits in `popped`, and those in the flow's pending withdrawals."""
    moves = [*popped, *context.flow.pop_withdrawals()]
    require_executions(context.state, (move.number for move in moves))
    for move in moves:
        context.withdraw_visit(move.number, move.reason)


def fire_due_timers(context: CommandContext) -> None:
    """Fires due timers earliest first, executing each one's successors before the next fires."""
    status, steps = context.state.status, context.execution_state.steps
    if status not in (InstanceStatus.RUNNING, InstanceStatus.CANCELLING):
        return
    first_due_times = (
        (min(open_step.iter_due_times(context.now), default=None), number)
        for number, open_step in steps.items()
    )
    due_steps = sorted(
        (due_at, number) for due_at, number in first_due_times if due_at and due_at <= context.now
    )
    require_executions(context.state, (number for _, number in due_steps))
    _execute_ready_steps(context)
    for _, number in due_steps:
        if context.state.status is not status or not context.has_commit_budget:
            return
        if number in steps:
            _fire_step_timers(context, context.edit_execution(number))
            _execute_ready_steps(context)
    if context.is_running and not context.is_done:
        deadlines.fire_sla(context)


def compute_due_time(context: CommandContext) -> datetime | None:
    execution_state = context.state.execution_state
    if not execution_state or context.state.status in (
        InstanceStatus.PAUSED,
        InstanceStatus.FAILED,
    ):
        return None
    due_times = [
        due_at
        for open_step in execution_state.steps.values()
        for due_at in open_step.iter_due_times(context.now)
    ]
    if execution_state.continue_at:
        due_times.append(execution_state.continue_at)
    if execution_state.sla:
        due_times.append(execution_state.sla.next_at)
    return min(due_times, default=None)


def create_visit(context: CommandContext, step: Step, min_visit: int = 1) -> Execution:
    execution_state, visit = context.execution_state, min_visit
    if (
        step.id in context.workflow.graph.repeatable_steps
        or step.id in execution_state.visit_counts
    ):
        if (
            context.initial_state.execution_state
            and execution_state.visit_counts is context.initial_state.execution_state.visit_counts
        ):
            # Copy on write: `ExecutionState.copy` shares this dict with the initial state.
            execution_state.visit_counts = dict(execution_state.visit_counts)
        visit = execution_state.visit_counts[step.id] = max(
            execution_state.visit_counts.get(step.id, 0) + 1, min_visit
        )
    return context.create_execution(step, visit)


def enter_step(context: CommandContext, step: Step, execution: Execution) -> None:
    try:
        deadline = step.deadline
        if deadline:
            countdown = deadline.start_countdown(context, context.now)
            open_step = context.edit_open_step(execution)
            open_step.deadline = countdown
            open_step.deadline_ids = deadline.resolve_names(context, context.previous_user)
        step.begin_visit(context, execution)
    except (StepFailure, UserError) as error:
        context.fail_step(execution, to_step_error(error))
    except HistoryNotLoaded as request:
        _prefetch_successor_reads(context, step, request)
        raise
    else:
        if execution.status is StepStatus.IN_PROGRESS:
            context.edit_open_step(execution)
            context.record_activity(ActivityAction.STEP_STARTED, execution)


def _execute_ready_steps(context: CommandContext) -> None:
    state, flow, steps = context.state, context.flow, context.workflow.steps
    max_visits = context.environment.limits.max_visits
    while (
        state.status is InstanceStatus.RUNNING
        and context.remaining_visits > 0
        and context.remaining_bytes > 0
    ):
        if state.execution_count >= max_visits and _enforce_visit_limit(context):
            return
        move = flow.pop_next_move(state.execution_count + 1)
        if isinstance(move, EnterStep):
            step, context.previous_user = steps[move.step_id], move.previous_user
            enter_step(context, step, create_visit(context, step))
        elif isinstance(move, SkipJoin):
            execution = create_visit(context, steps[move.step_id])
            context.close_execution(execution, StepStatus.SKIPPED)
            context.record_activity(ActivityAction.STEP_SKIPPED, execution)
        elif isinstance(move, WithdrawVisit):
            apply_withdrawals(context, move)
        else:
            return


def _enforce_visit_limit(context: CommandContext) -> bool:
    """Fails the instance and returns True if its next move would create another execution."""
    # Peek on a copy, so that the move is still pending if `max_visits` is raised for a retry.
    move = TokenFlow(context.workflow.graph, context.execution_state.flow.copy()).pop_next_move(0)
    if not isinstance(move, EnterStep | SkipJoin):
        return False
    limit = context.environment.limits.max_visits
    message = f"The instance has made {limit:,} visits (WAYPOST_MAX_VISITS). Look for a loop."
    context.stop_instance(StepError("STEP_LIMIT_EXCEEDED", message), move.step_id)
    return True


def _fire_step_timers(context: CommandContext, execution: Execution) -> None:
    open_step, step = context.edit_open_step(execution), context.get_step(execution)
    # Both may be due after a pause. A timer that was due before the deadline fires first.
    deadline, wake_at = open_step.deadline, open_step.wake_at
    if deadline and wake_at and wake_at <= min(deadline.due_at, context.now):
        _wake_step(context, step, execution)
    if _is_open(context, execution) and deadline and deadline.next_at <= context.now:
        deadlines.fire_step_deadline(context, step, execution)
    if _is_open(context, execution):
        for index, call in list(open_step.calls.items()):
            if call.retry_at and call.retry_at <= context.now:
                begin_next_attempt(context, execution, index)
        if open_step.wake_at and open_step.wake_at <= context.now:
            _wake_step(context, step, execution)


def _is_open(context: CommandContext, execution: Execution) -> bool:
    return execution.finished_at is None and execution.number in context.execution_state.steps


def _wake_step(context: CommandContext, step: Step, execution: Execution) -> None:
    context.edit_open_step(execution).wake_at = None
    try:
        step.handle_wakeup(context, execution)
    except (StepFailure, UserError) as error:
        context.fail_step(execution, to_step_error(error))


def _prefetch_successor_reads(
    context: CommandContext, step: Step, request: HistoryNotLoaded
) -> None:
    """Adds the variables and outputs that the successors of `step` read to `request`.

    Each separate HistoryNotLoaded would cost a query and a re-execution of the command.
    """
    state, queue, visited = context.state, deque([step]), {step.id}
    while queue:
        step = queue.popleft()
        if HistoryPart.VARIABLES not in state.loaded_parts:
            request.variables |= {
                name for name in step.variables_used if name not in state.variables
            }
        if HistoryPart.OUTPUTS not in state.loaded_parts:
            output_names = step.outputs_used | (
                {step.name} if step.id in context.execution_state.visit_counts else set()
            )
            request.outputs |= {name for name in output_names if name not in state.outputs}
        for step_exit in step.exits if step.is_inline else ():
            for step_id in step_exit.targets:
                if step_id not in visited and len(visited) <= MAX_VISITS_PER_COMMIT:
                    visited.add(step_id)
                    queue.append(context.workflow.steps[step_id])
