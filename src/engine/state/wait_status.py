"""Derives what an instance is waiting for from its execution state, without loading history."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from waypost.engine.state.execution_state import STEP_CALL_INDEX, OpenStep
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import InstanceStatus


class WaitKind(StrEnum):
    TASK = "TASK"
    TIMER = "TIMER"
    RETRY = "RETRY"
    CALL = "CALL"
    CHILD = "CHILD"
    EVENT = "EVENT"
    ITEMS = "ITEMS"
    JOIN = "JOIN"
    ADMISSION = "ADMISSION"
    CONTINUATION = "CONTINUATION"


@dataclass(frozen=True, slots=True)
class Wait:
    kind: WaitKind
    step_id: str | None = None
    execution: int | None = None
    # The due time for TIMER, RETRY and CONTINUATION; otherwise the step's deadline.
    until: datetime | None = None


def list_waits(state: InstanceState) -> list[Wait]:
    if state.status is InstanceStatus.PENDING:
        return [Wait(WaitKind.ADMISSION)]
    if (execution_state := state.execution_state) is None:
        return []
    waits = [
        _build_wait(number, step)
        for number, step in execution_state.steps.items()
        if not step.error
    ]
    waits += [Wait(WaitKind.JOIN, step_id) for step_id in execution_state.flow.waiting_tokens]
    if execution_state.continue_at:
        waits.append(Wait(WaitKind.CONTINUATION, until=execution_state.continue_at))
    return waits


def list_open_executions(state: InstanceState) -> list[int]:
    return [
        number
        for number, step in _get_open_steps(state).items()
        if not (step.error or step.is_abandoned)
    ]


def list_current_steps(state: InstanceState) -> list[str]:
    """Returns the ids of the open steps and of the failed steps that await a retry."""
    return list(
        {step.step_id: None for step in _get_open_steps(state).values() if not step.is_abandoned}
    )


def get_job_names(state: InstanceState) -> set[str]:
    return {
        call.job
        for step in _get_open_steps(state).values()
        for call in step.calls.values()
        if call.job
    }


def _get_open_steps(state: InstanceState) -> dict[int, OpenStep]:
    return state.execution_state.steps if state.execution_state else {}


def _build_wait(number: int, step: OpenStep) -> Wait:
    until = step.deadline.due_at if step.deadline else None
    call = step.calls.get(STEP_CALL_INDEX)
    if call and call.retry_at:
        kind, until = WaitKind.RETRY, call.retry_at
    elif call:
        kind = WaitKind.CHILD if call.child_id else WaitKind.CALL
    elif step.pools:
        kind = WaitKind.TASK
    elif step.items:
        kind = WaitKind.ITEMS
    elif step.wake_at:
        kind, until = WaitKind.TIMER, step.wake_at
    else:
        kind = WaitKind.EVENT
    return Wait(kind, step.step_id, number, until)


def is_retryable(state: InstanceState) -> bool:
    """False after a failure was compensated, and during compensation unless an undo has failed."""
    execution_state = state.execution_state
    if execution_state and execution_state.termination:
        return any(step.error for step in execution_state.steps.values())
    return execution_state is not None and state.status is InstanceStatus.FAILED
