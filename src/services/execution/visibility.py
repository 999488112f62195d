"""Decides which instances an actor may see."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from waypost.engine.core.permissions import Permission
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import ENDED_STATUSES
from waypost.services.core.actors import Actor, build_not_found_error
from waypost.services.core.runtime import Runtime
from waypost.store.db.pubsub import Topic
from waypost.store.instances.inbox import was_assigned
from waypost.store.instances.search import VisibilityScope


def get_visibility_scope(actor: Actor) -> VisibilityScope:
    if actor.has_permission(Permission.VIEW_ALL_INSTANCES):
        return VisibilityScope(actor.tenant_id)
    return VisibilityScope(
        actor.tenant_id,
        participant_id=actor.id,
        includes_initiated=actor.has_permission(Permission.VIEW_OWN),
    )


async def filter_visible(
    runtime: Runtime, actor: Actor, states: Sequence[InstanceState | None]
) -> list[InstanceState | None]:
    """Returns `states`, with None in place of each instance that `actor` may not see."""
    visibility = get_visibility_scope(actor)
    tenant_states = [
        state if state and state.origin.tenant_id == actor.tenant_id else None for state in states
    ]
    if visibility.participant_id is None:
        return tenant_states
    hidden_ids = {
        state.origin.id
        for state in tenant_states
        if state and not (visibility.includes_initiated and state.origin.initiator_id == actor.id)
    }
    if hidden_ids:
        hidden_ids -= await was_assigned(runtime.database, actor.id, list(hidden_ids))
    return [
        state if state and state.origin.id not in hidden_ids else None for state in tenant_states
    ]


async def require_visible(
    runtime: Runtime, actor: Actor, state: InstanceState, resource_name: str = "instance"
) -> None:
    if (await filter_visible(runtime, actor, [state]))[0] is None:
        raise build_not_found_error(resource_name)


async def find_instance(runtime: Runtime, actor: Actor, id: str) -> InstanceState | None:
    return (await filter_visible(runtime, actor, [await runtime.states.load_current(id)]))[0]


async def wait_for_termination(
    runtime: Runtime, actor: Actor, id: str, timeout_seconds: float
) -> InstanceState | None:
    """Returns the instance when it completes, fails or is cancelled, or else at the timeout."""
    with runtime.database.signals.watch_signals((Topic.INSTANCE, id)) as changed:
        state = await find_instance(runtime, actor, id)
        if state and state.status not in ENDED_STATUSES:
            with suppress(TimeoutError):
                async with asyncio.timeout(timeout_seconds):
                    while state.status not in ENDED_STATUSES:
                        await changed.wait()
                        changed.clear()
                        state = await runtime.states.load_current(id) or state
    return state
