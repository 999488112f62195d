"""Matches events to the steps that wait for them, oldest event to oldest wait."""

from collections.abc import Sequence
from contextlib import suppress

from waypost.engine.core.errors import UserError
from waypost.engine.state.commands import Command, DeliverEvent
from waypost.engine.state.records import InstanceStatus
from waypost.services.core.runtime import Runtime
from waypost.services.execution.executor import CommandAttempt, execute_command
from waypost.store.db.database import describe_outage
from waypost.store.ids import build_numbered_id, split_numbered_id
from waypost.store.triggers import events
from waypost.store.triggers.event_waits import (
    Wait,
    find_oldest_event,
    find_oldest_matchable,
    list_addresses_with_events,
)
from waypost.store.triggers.events import Event


async def match_waits(runtime: Runtime, address: str) -> None:
    database, wait = runtime.database, None
    # Without the lock, all the jobs of a burst of events would compete for each wait.
    async with runtime.states.lock_instance(address):
        while wait := await find_oldest_matchable(database, address, after=wait):
            # Delivery fails if the step has closed, which leaves the event for the next wait.
            with suppress(UserError):
                await _deliver_event(runtime, address, wait)


async def match_event_immediately(runtime: Runtime, event: Event) -> None:
    """Matches a committed event without waiting for its job. After an outage, the job does it."""
    try:
        if event.key is not None:
            await match_waits(
                runtime, events.compute_event_address(event.tenant_id, event.name, event.key)
            )
    except Exception as error:
        if not describe_outage(error):
            raise


async def list_unmatched_addresses(attempt: CommandAttempt) -> Sequence[str]:
    """Returns the addresses that have an unconsumed event for a step past its deadline."""
    state, now = attempt.state, attempt.runtime.clock.now()
    overdue_execution_ids = [
        build_numbered_id(state.origin.id, execution_number)
        for execution_number, open_step in (
            state.execution_state.steps.items() if state.execution_state else ()
        )
        if open_step.deadline
        and open_step.deadline.due_at <= now
        and attempt.workflow.steps[open_step.step_id].awaited_event is not None
    ]
    return (
        await list_addresses_with_events(attempt.runtime.database, overdue_execution_ids)
        if overdue_execution_ids
        else ()
    )


async def _deliver_event(runtime: Runtime, address: str, wait: Wait) -> None:
    id_parts = split_numbered_id(wait.execution_id)
    assert id_parts
    instance_id, execution_number = id_parts

    async def plan_command(attempt: CommandAttempt) -> Command | None:
        event = await find_oldest_event(runtime.database, address, wait)
        if event is None or _is_after_deadline(attempt, execution_number, event):
            return None
        events.consume_event(attempt.batch, event)
        return DeliverEvent(execution_number, event.name, event.data)

    await execute_command(runtime, instance_id, plan_command)


def _is_after_deadline(attempt: CommandAttempt, execution_number: int, event: Event) -> bool:
    """Whether the step would have timed out before `event`, had a worker been running."""
    state = attempt.state
    open_step = state.execution_state.steps.get(execution_number) if state.execution_state else None
    return bool(
        state.status is InstanceStatus.RUNNING
        and open_step
        and open_step.deadline
        and open_step.deadline.due_at < event.created_at
        and attempt.workflow.steps[open_step.step_id].on_timeout
    )
