"""Turns a start into a signal when an unfinished instance already holds its business key."""

from waypost.engine.state.instance_state import InstanceState
from waypost.services.core.retry import try_commit
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_cache import TenantSnapshot
from waypost.services.execution.event_waits import match_event_immediately
from waypost.services.execution.visibility import find_instance
from waypost.services.instances.start_replay import find_previous_start
from waypost.services.instances.start_request import (
    BusinessKeyInUseError,
    CommitHook,
    StartRequest,
    build_idempotency_key,
)
from waypost.services.outbox import events
from waypost.services.templates import catalog
from waypost.store.db.write_batch import WriteBatch
from waypost.store.ids import generate_id
from waypost.store.instances.concurrency_slots import find_business_key_holder
from waypost.store.triggers.events import Event


async def find_key_holder(
    runtime: Runtime, published: catalog.PublishedTemplate, business_key: str
) -> InstanceState | None:
    holder_id = await find_business_key_holder(
        runtime.database, published.template_id, business_key
    )
    state = await runtime.states.load_current(holder_id) if holder_id else None
    return state if state and not state.finished_at else None


async def signal_key_holder(
    runtime: Runtime,
    tenant: TenantSnapshot,
    start_request: StartRequest,
    error: BusinessKeyInUseError,
    commit_hook: CommitHook | None,
) -> bool:
    """Sends the start's data to the key's holder as an event. Returns False to request a retry."""
    if start_request.viewer and not await find_instance(
        runtime, start_request.viewer, error.holder.origin.id
    ):
        raise error
    # A concurrent request with the same idempotency key may have just created the holder.
    if start_request.idempotency_key is not None and await find_previous_start(
        runtime, tenant, start_request
    ):
        return False
    holder_id, batch = error.holder.origin.id, WriteBatch()
    event = Event(
        generate_id(),
        tenant.id,
        events.SIGNALLED,
        error.trigger,
        runtime.clock.now(),
        key=holder_id,
    )
    events.store_event(runtime, batch, event, idempotency_key=build_idempotency_key(start_request))
    if commit_hook:
        await commit_hook(batch, holder_id)
    if not await try_commit(runtime.database, batch):
        return False
    await match_event_immediately(runtime, event)
    return True
