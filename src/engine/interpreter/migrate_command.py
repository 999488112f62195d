"""Migrates an unfinished instance to another version of its template."""

from collections.abc import Iterator

from msgspec.structs import replace

from waypost.engine.core.errors import ErrorCode, Problem, UserError
from waypost.engine.graph.token_flow import TokenFlow, remap_flow_state
from waypost.engine.interpreter.instance_commands import require_unfinished
from waypost.engine.runtime.command_context import CommandContext
from waypost.engine.state.commands import Migrate
from waypost.engine.state.execution_state import OpenStep
from waypost.engine.state.lazy_history import get_all_executions
from waypost.engine.state.records import ActivityAction, InstanceStatus, StepStatus
from waypost.engine.steps.base import Step


def migrate_instance(context: CommandContext, command: Migrate) -> None:
    """Open steps keep their assignees, calls and timers. Later steps use `command.target`."""
    state, execution_state, target = context.state, context.execution_state, command.target
    require_unfinished(state)
    new_ids = {step_id: command.steps.get(step_id, step_id) for step_id in context.workflow.steps}
    if reasons := list(_iter_blocking_reasons(context, command, new_ids)):
        raise UserError.from_problems(
            Problem(ErrorCode.MIGRATION_BLOCKED, reason) for reason in reasons
        )
    if command.version == state.version:
        return
    visit_counts: dict[str, int] = {}
    for execution in get_all_executions(state):
        if (step_id := new_ids.get(execution.step_id, execution.step_id)) in target.steps:
            visit_counts[step_id] = max(visit_counts.get(step_id, 0), execution.visit)
    if state.execution_state:
        step_names_by_id = {step_id: step.name for step_id, step in context.workflow.steps.items()}
        execution_state.flow = remap_flow_state(
            execution_state.flow,
            context.workflow.graph,
            target.graph,
            new_ids,
            step_names_by_id.__getitem__,
        )
    execution_state.visit_counts = {
        step_id: count
        for step_id, count in visit_counts.items()
        if step_id in target.graph.repeatable_steps
        or not any(
            target.graph.can_precede(step_id, open_id)
            for open_id in execution_state.flow.open_visits.values()
        )
    }
    for number in list(execution_state.steps):
        _migrate_open_step(
            context, number, target.steps[new_ids[execution_state.steps[number].step_id]]
        )
    if state.error_step_id:
        state.error_step_id = new_ids[state.error_step_id]
    if target.sla is None:
        execution_state.sla = state.sla_due_at = None
    change = {"from": state.version, "to": command.version}
    context.record_activity(ActivityAction.WORKFLOW_MIGRATED, None, change, context.actor_id)
    state.version = command.version
    context.workflow, context.flow = target, TokenFlow(target.graph, execution_state.flow)
    context.scope.template_name = target.template.name


def _iter_blocking_reasons(
    context: CommandContext, command: Migrate, new_ids: dict[str, str]
) -> Iterator[str]:
    old_steps, new_steps, version = context.workflow.steps, command.target.steps, command.version
    if context.state.status is InstanceStatus.CANCELLING:
        yield "The instance is being cancelled."
        return
    if any(open_step.is_cleanup for open_step in context.execution_state.steps.values()):
        yield "The call of a cancelled step has not been undone yet."
    for old_id, new_id in command.steps.items():
        if old_id not in old_steps:
            yield (
                f"The mapping names `{old_id}`, which version {context.state.version} doesn't have."
            )
        if new_id not in new_steps:
            yield f"The mapping names `{new_id}`, which version {version} doesn't have."
    for open_step in context.execution_state.steps.values():
        old_step, new_step = old_steps[open_step.step_id], new_steps.get(new_ids[open_step.step_id])
        if new_step is None:
            yield f"`{old_step.name}` is open, and is not in version {version}. Map it to a step."
        elif reason := _find_incompatibility(old_step, new_step, open_step):
            yield f"`{old_step.name}` is open, and in version {version} {reason}."
    yield from _iter_history_conflicts(context, command, new_ids)


def _find_incompatibility(old_step: Step, new_step: Step, open_step: OpenStep) -> str | None:
    if old_step.type != new_step.type:
        return f"it is {new_step.type}, not {old_step.type}"
    actions = {step.compiled_call and step.compiled_call.action for step in (old_step, new_step)}
    if (open_step.calls or open_step.items) and len(actions) > 1:
        return "it calls another action"
    return old_step.find_migration_conflict(new_step) if not open_step.error else None


def _iter_history_conflicts(
    context: CommandContext, command: Migrate, new_ids: dict[str, str]
) -> Iterator[str]:
    """Yields a reason for each closed execution whose output or undo would become unreachable.

    A closed execution keeps its step id and name, by which its undo and output are looked up.
    """
    new_steps = command.target.steps
    used_outputs = {name for step in new_steps.values() for name in step.outputs_used}
    closed_executions = [
        execution
        for execution in get_all_executions(context.state)
        if execution.number not in context.execution_state.steps
    ]
    completed_ids = {
        execution.step_id
        for execution in closed_executions
        if execution.status is StepStatus.COMPLETED
    }
    undoable_ids = {
        execution.step_id for execution in closed_executions if execution.may_have_effect
    }
    for old in context.workflow.steps.values():
        new = new_steps.get(new_ids[old.id])
        if old.id in completed_ids and new and new.name != old.name and new.name in used_outputs:
            yield f"`{old.name}` has finished, and its output is now read as `{new.name}`."
        if old.compensation and old.id in undoable_ids and (new is None or new.id != old.id):
            yield f"`{old.name}` has finished, and can be compensated only under the id `{old.id}`."


def _migrate_open_step(context: CommandContext, number: int, step: Step) -> None:
    execution = context.edit_execution(number)
    open_step = context.edit_open_step(execution)
    open_step.step_id = execution.step_id = step.id
    if execution.output is None:
        execution.step_name = step.name
    # A migration often fixes the failing step, so a retry renders the input from the new version.
    if open_step.items:
        open_step.items.inputs_outdated = True
    elif execution.input is not None:
        open_step.input_outdated = True
    if step.deadline is None:
        open_step.deadline = None
        execution.task = execution.task and replace(execution.task, deadline_at=None)
