"""The jobs that deliver an event to one template or one listener."""

import logging
from contextlib import suppress

from waypost import actions
from waypost.engine.core.errors import ErrorCode, StepFailure, UserError
from waypost.engine.definition.workflow import Workflow
from waypost.engine.state.instance_state import InstanceOrigin
from waypost.engine.state.records import TriggerType
from waypost.services.core.runtime import Runtime
from waypost.services.instances.start import record_rejected_start, start_instance
from waypost.services.instances.start_request import StartRequest, StartSupersededError
from waypost.store.counters.cas_counters import increment_counter, read_counter
from waypost.store.db.write_batch import ConflictError, WriteBatch
from waypost.store.triggers import events
from waypost.store.triggers.events import Event

log = logging.getLogger(__name__)

# With the queue's exponential backoff, the last attempt is about eight minutes after the first.
MAX_LISTENER_ATTEMPTS = 10


async def start_on_event(
    runtime: Runtime, event_id: str, template_id: str, failed_version: int | None = None
) -> None:
    """Starts an instance of `template_id` for the event, or records a rejected start.

    `failed_version` is the template version whose trigger condition raised an error on the event.
    """
    database = runtime.database
    event = await events.find_pending_delivery(database, event_id, template_id)
    if event is None:
        return
    chain = await _load_causal_chain(runtime, event)

    async def add_delivery_writes(batch: WriteBatch, _instance_id: str) -> None:
        if await events.find_pending_delivery(database, event_id, template_id) is None:
            raise StartSupersededError
        events.complete_delivery(batch, event_id, template_id)
        if chain:
            await _enforce_reentry_limit(runtime, batch, chain, template_id)

    start_request = StartRequest(
        event.tenant_id,
        template_id,
        TriggerType.EVENT,
        event.data,
        caused_by=event.caused_by,
        started_by=event.id,
        correlation_id=event.key if event.key and event.key.isprintable() else None,
        metadata={"event": event.name, "sourceInstanceId": event.source_id},
        depth=event.depth + 1,
    )
    try:
        if failed_version is not None:
            _validate_trigger_conditions(
                await runtime.workflows.get_workflow(template_id, failed_version), event
            )
        with suppress(StartSupersededError):
            await start_instance(runtime, start_request, add_delivery_writes)
    except UserError as error:
        batch = WriteBatch()
        record_rejected_start(runtime, batch, start_request, error)
        await _complete_delivery(runtime, batch, event_id, template_id)


async def notify_listener(runtime: Runtime, event_id: str, listener: str, attempt: int) -> None:
    """Raises StepFailure if the job should be retried."""
    event = await events.find_pending_delivery(runtime.database, event_id, listener)
    if event is None:
        return
    try:
        if attempt > MAX_LISTENER_ATTEMPTS:
            raise StepFailure("WORKER_LOST", "The worker was lost during the last attempt.")
        listener_event = actions.Event(event.id, event.name, event.tenant_id, event.data)
        await runtime.registry.call_listener(listener, listener_event)
    except StepFailure as failure:
        if attempt < MAX_LISTENER_ATTEMPTS:
            raise
        cause = failure.error.trace or failure.error.message
        log.error("Gave up on listener %s for %s %s: %s", listener, event.name, event.id, cause)
    await _complete_delivery(runtime, WriteBatch(), event_id, listener)


def _validate_trigger_conditions(workflow: Workflow, event: Event) -> None:
    try:
        workflow.matches_event(event.name, event.data)
    except StepFailure as failure:
        raise UserError(
            ErrorCode.INVALID_INPUT, f"The trigger's condition failed. {failure}"
        ) from None


async def _complete_delivery(
    runtime: Runtime, batch: WriteBatch, event_id: str, receiver: str
) -> None:
    events.complete_delivery(batch, event_id, receiver)
    try:
        await runtime.database.commit_batch(batch)
    except ConflictError:
        if await events.find_pending_delivery(runtime.database, event_id, receiver):
            raise


async def _load_causal_chain(runtime: Runtime, event: Event) -> list[InstanceOrigin]:
    """Returns the event-started instances that led to `event`, from the latest to the root."""
    chain = []
    instance_id = event.source_id if event.depth else None
    while instance_id and (state := await runtime.states.load_current(instance_id)):
        origin = state.origin
        instance_id = origin.parent_id
        if origin.trigger_type is TriggerType.EVENT and origin.metadata:
            chain.append(origin)
            instance_id = origin.metadata["sourceInstanceId"]
    return chain


async def _enforce_reentry_limit(
    runtime: Runtime, batch: WriteBatch, chain: list[InstanceOrigin], template_id: str
) -> None:
    """Counts a start whose template is already in `chain`, and raises UserError at `max_depth`.

    All chains from one root share the counter. With only a limit on each chain's depth, a cycle
    with a fan-out of 3 could start 88,572 instances.
    """
    root_id, limit = chain[-1].id, runtime.settings.max_depth
    reentry_count = await read_counter(runtime.database, root_id)
    if reentry_count >= limit:
        raise UserError(
            ErrorCode.DEPTH_LIMIT_EXCEEDED,
            f"The chain of events from instance {root_id} has re-entered its own templates "
            f"{limit} times (WAYPOST_MAX_DEPTH).",
        )
    if any(origin.template_id == template_id for origin in chain):
        increment_counter(batch, root_id, reentry_count)
