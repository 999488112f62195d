"""Writes an event in the commit that causes it, with one delivery job for each subscriber."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta

from waypost.engine.core.errors import StepFailure
from waypost.engine.core.json_values import JsonObject
from waypost.engine.definition.action_spec import DEFAULT_QUEUE
from waypost.engine.definition.workflow import Workflow
from waypost.engine.state.changes import Changes
from waypost.engine.state.instance_state import InstanceOrigin, InstanceState
from waypost.engine.state.records import ActivityAction
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_cache import TenantSnapshot
from waypost.services.templates import catalog
from waypost.services.templates.catalog import PublishedTemplate
from waypost.store.db.write_batch import WriteBatch
from waypost.store.ids import generate_id
from waypost.store.queue.enqueue import JobName, enqueue_job
from waypost.store.triggers import events
from waypost.store.triggers.event_waits import enqueue_matching
from waypost.store.triggers.events import Event

BUILT_IN_PREFIXES = ("workflow.", "ticket.")
# Emitted for a start whose business key is in use. Its key is the id of the holding instance.
SIGNALLED = "workflow.signalled"
_INSTANCE_EVENT_NAMES = {
    ActivityAction.WORKFLOW_STARTED: "workflow.started",
    ActivityAction.WORKFLOW_COMPLETED: "workflow.completed",
    ActivityAction.WORKFLOW_FAILED: "workflow.failed",
    ActivityAction.WORKFLOW_CANCELLED: "workflow.cancelled",
}


@dataclass(frozen=True, slots=True)
class _EventSubscribers:
    # Event name -> templates that have a trigger for it.
    templates_by_event: dict[str, list[PublishedTemplate]]
    awaited_events: frozenset[str]
    has_instance_subscribers: bool


async def emit_event(
    runtime: Runtime,
    tenant: TenantSnapshot,
    batch: WriteBatch,
    name: str,
    data: JsonObject,
    *,
    key: str,
    source: InstanceOrigin | None,
    actor: Actor | None = None,
) -> None:
    """Adds a built-in event to `batch`, for delivery after the commit.

    Must not be called inside a transaction. `key` is the correlation key that waits match. The
    event was caused by the instance `source` or by `actor`.
    """
    subscribers = await _get_subscribers(runtime, tenant)
    source_id, depth = (source.id, source.depth) if source else (None, 0)
    caused_by = actor.id if actor else source.requester_id if source else None
    now = runtime.clock.now()
    event = Event(generate_id(), tenant.id, name, data, now, key, source_id, depth, caused_by)
    is_awaited = name in subscribers.awaited_events
    if await add_deliveries(runtime, tenant, batch, event) or is_awaited:
        store_event(runtime, batch, event, for_waits=is_awaited)


async def emit_transition_events(
    runtime: Runtime,
    tenant: TenantSnapshot,
    batch: WriteBatch,
    workflow: Workflow,
    changes: Changes,
) -> None:
    if not (await _get_subscribers(runtime, tenant)).has_instance_subscribers:
        return
    origin = changes.state.origin
    for activity in changes.activities:
        if name := _INSTANCE_EVENT_NAMES.get(activity.action):
            data = _build_instance_summary(workflow, changes.state)
            await emit_event(runtime, tenant, batch, name, data, key=origin.id, source=origin)


async def add_deliveries(
    runtime: Runtime, tenant: TenantSnapshot, batch: WriteBatch, event: Event
) -> bool:
    """Enqueues deliveries to templates and listeners. Returns True if the event must be stored."""
    has_template_delivery = False
    for published in (await _get_subscribers(runtime, tenant)).templates_by_event.get(
        event.name, ()
    ):
        workflow = await runtime.workflows.get_workflow(published.template_id, published.version)
        arguments: JsonObject = {"event_id": event.id, "template_id": published.template_id}
        try:
            if not workflow.matches_event(event.name, event.data):
                continue
        except StepFailure:
            # The job repeats the evaluation and reports the error, which may quote users' data.
            arguments["failed_version"] = published.version
        events.add_pending_delivery(batch, event.id, published.template_id)
        enqueue_job(batch, JobName.START_ON_EVENT, arguments)
        has_template_delivery = True
    listeners = runtime.registry.list_listeners(event.name)
    for listener in listeners:
        events.add_pending_delivery(batch, event.id, listener)
        # The default queue and a per-listener share keep a slow listener from blocking other jobs.
        arguments = {"event_id": event.id, "listener": listener, "share": listener}
        enqueue_job(batch, JobName.NOTIFY_LISTENER, arguments, DEFAULT_QUEUE)
    return has_template_delivery or bool(listeners)


def store_event(
    runtime: Runtime,
    batch: WriteBatch,
    event: Event,
    for_waits: bool = True,
    idempotency_key: str | None = None,
) -> None:
    address = None
    if for_waits and event.key is not None:
        address = events.compute_event_address(event.tenant_id, event.name, event.key)
        enqueue_matching(batch, address)
    expires_at = event.created_at + timedelta(hours=runtime.settings.event_keep_hours)
    events.record_event(batch, event, address, idempotency_key, expires_at)


def _build_instance_summary(workflow: Workflow, state: InstanceState) -> JsonObject:
    """Omits the instance's data: viewers of a triggered instance may not see the source."""
    origin = state.origin
    return {
        "instanceId": origin.id,
        "templateId": origin.template_id,
        "templateName": workflow.template.name,
        "templateVersion": state.version,
        "status": state.status.value,
        "priority": state.priority.value,
        "triggerType": origin.trigger_type.value,
        "initiatorId": origin.initiator_id,
        "parentId": origin.parent_id,
        "businessKey": origin.business_key,
        "correlationId": origin.correlation_id,
        "startedAt": origin.created_at.isoformat(),
        "finishedAt": state.finished_at and state.finished_at.isoformat(),
        "errorCode": state.error_code,
        "errorMessage": state.error_message,
        "errorStepId": state.error_step_id,
    }


async def _get_subscribers(runtime: Runtime, tenant: TenantSnapshot) -> _EventSubscribers:
    return await tenant.get_or_load("event_subscribers", lambda: _load_subscribers(runtime, tenant))


async def _load_subscribers(runtime: Runtime, tenant: TenantSnapshot) -> _EventSubscribers:
    templates_by_event = defaultdict(list)
    for published in (await catalog.get_startable_templates(tenant)).values():
        for name in set(published.events):
            templates_by_event[name].append(published)
    latest_versions = (await catalog.get_latest_versions(tenant)).values()
    awaited_events = frozenset(
        name for published in latest_versions for name in published.awaited_events
    )
    has_instance_subscribers = any(
        name in templates_by_event
        or name in awaited_events
        or runtime.registry.list_listeners(name)
        for name in _INSTANCE_EVENT_NAMES.values()
    )
    return _EventSubscribers(dict(templates_by_event), awaited_events, has_instance_subscribers)
