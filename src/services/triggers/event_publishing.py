"""Publishes external events, and deletes expired ones."""

from datetime import timedelta

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import Json
from waypost.engine.core.permissions import Permission
from waypost.engine.core.text_types import validate_name
from waypost.engine.expressions.keys import format_key
from waypost.services.core import idempotency
from waypost.services.core.actors import Actor
from waypost.services.core.retry import retry_on_conflict, try_commit
from waypost.services.core.runtime import Runtime
from waypost.services.execution.event_waits import match_event_immediately
from waypost.services.instances.start_request import validate_start_data
from waypost.services.outbox import events
from waypost.store.counters.cas_counters import delete_orphans
from waypost.store.db.write_batch import WriteBatch
from waypost.store.ids import generate_id
from waypost.store.tenants import epochs
from waypost.store.triggers.events import Event, delete_expired, find_by_idempotency_key

# The minimum time that an idempotency key is kept, even if its event expires earlier.
IDEMPOTENCY_KEY_RETENTION = timedelta(hours=24)
SWEEP_BATCH_SIZE = 500


async def publish_event(
    runtime: Runtime,
    actor: Actor,
    name: str,
    data: Json,
    key: str | None,
    idempotency_key: str | None,
) -> Event:
    actor.require_permission(Permission.PUBLISH_EVENTS)
    name = _validate_argument(name, "name").strip()
    if name.casefold().startswith(events.BUILT_IN_PREFIXES):
        message = (
            "`name` must not begin with `workflow.` or `ticket.`: they are reserved for built-in "
            "events."
        )
        raise UserError(ErrorCode.INVALID_INPUT, message, ("name",))
    key = None if key is None else _validate_argument(format_key(key), "correlationKey")
    data, _ = validate_start_data(runtime, data, "The event's data")
    scoped_key = idempotency.build_scoped_key(idempotency_key, actor.tenant_id, name, actor.id)
    database, tenant = runtime.database, await runtime.tenants.get_snapshot(actor.tenant_id)

    async def run_attempt(_attempt_index: int) -> Event | None:
        nonlocal tenant
        if scoped_key and (original := await find_by_idempotency_key(database, scoped_key)):
            idempotency.require_same_request([original.key, original.data], [key, data])
            return original
        now, batch = runtime.clock.now(), WriteBatch()
        event = Event(generate_id(), tenant.id, name, data, now, key, caused_by=actor.id)
        await events.add_deliveries(runtime, tenant, batch, event)
        events.store_event(runtime, batch, event, idempotency_key=scoped_key)
        epochs.require_epoch(batch, tenant.id, tenant.epoch)
        if not await try_commit(database, batch):
            tenant = await runtime.tenants.refresh_snapshot(tenant.id)
            return None
        await match_event_immediately(runtime, event)
        return event

    return await retry_on_conflict(run_attempt)


async def sweep_expired_events(runtime: Runtime) -> None:
    database, now = runtime.database, runtime.clock.now()
    while await delete_expired(database, now, now - IDEMPOTENCY_KEY_RETENTION, SWEEP_BATCH_SIZE):
        pass
    await delete_orphans(database)


def _validate_argument(text: str, argument: str) -> str:
    try:
        return validate_name(text)
    except ValueError as error:
        raise UserError(ErrorCode.INVALID_INPUT, str(error), (argument,)) from None
