"""Adds a transition's jobs, notifications, events and counter updates to its commit."""

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.definition.workflow import Workflow
from waypost.engine.state.changes import START_CHILD, Changes
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import ENDED_STATUSES, InstanceStatus, TriggerType
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_cache import TenantSnapshot
from waypost.services.outbox import events, notifications
from waypost.services.templates import catalog
from waypost.store.counters.open_instances import update_open_count
from waypost.store.db.write_batch import WriteBatch
from waypost.store.instances.concurrency_slots import (
    enqueue_admission,
    find_business_key_holder,
    load_slot_usage,
)
from waypost.store.instances.row_mapping import PRIORITY_RANK
from waypost.store.queue.enqueue import JobName, enqueue_job
from waypost.store.triggers.event_waits import record_waits


async def add_side_effects(
    runtime: Runtime,
    tenant: TenantSnapshot,
    workflow: Workflow,
    before: InstanceState,
    changes: Changes,
    batch: WriteBatch,
) -> None:
    state = changes.state
    origin = state.origin
    for job in changes.jobs:
        arguments = {"instance_id": origin.id, "job": job.name, "share": origin.template_id}
        enqueue_job(batch, JobName.MAKE_CALLS, arguments, job.queue, PRIORITY_RANK[state.priority])
    notifications.record_notifications(runtime, before, changes, batch)
    if changes.children_affected or _must_compensate_children(workflow, before, state):
        enqueue_job(batch, JobName.ALIGN_CHILDREN, {"parent_id": origin.id})
    record_waits(batch, before, changes)
    if before.revision and state.status is before.status and state.status not in ENDED_STATUSES:
        return

    await events.emit_transition_events(runtime, tenant, batch, workflow, changes)
    was_open = before.revision > 0 and before.status not in ENDED_STATUSES
    open_count_delta = (state.status not in ENDED_STATUSES) - was_open
    if open_count_delta and origin.trigger_type is TriggerType.MANUAL and origin.initiator_id:
        # The limit applies only to a start: a retry may take a user above it.
        max_open_count = None if before.revision else runtime.settings.max_open_per_user
        update_open_count(batch, origin.initiator_id, open_count_delta, max_open_count)
    if origin.parent_id and state.status in ENDED_STATUSES:
        enqueue_job(batch, JobName.REPORT_TO_PARENT, {"child_id": origin.id})
    if open_count_delta > 0 and before.revision:
        await _reserve_key_and_slot(runtime, tenant, state, batch)
    elif state.status is InstanceStatus.PENDING or (
        open_count_delta < 0 and await _has_admission_queue(tenant, state)
    ):
        enqueue_admission(batch, origin.tenant_id, origin.template_id)


def _must_compensate_children(
    workflow: Workflow, before: InstanceState, state: InstanceState
) -> bool:
    """Whether the parent's new status requires compensating failed children that no call awaits."""
    return (
        state.status is not before.status
        and state.status is not InstanceStatus.COMPLETED
        and (state.status is InstanceStatus.CANCELLING or not state.execution_state)
        and any(
            step.compiled_call and step.compiled_call.action == START_CHILD
            for step in workflow.steps.values()
        )
    )


async def _has_admission_queue(tenant: TenantSnapshot, state: InstanceState) -> bool:
    """Whether PENDING instances may be waiting for this instance to end."""
    origin = state.origin
    is_scheduled = origin.trigger_type is TriggerType.SCHEDULE
    return is_scheduled or await catalog.get_max_running(tenant, origin.template_id) is not None


async def _reserve_key_and_slot(
    runtime: Runtime, tenant: TenantSnapshot, state: InstanceState, batch: WriteBatch
) -> None:
    """Reacquires, for a retry, the business key and slot that the instance released on failure."""
    if state.status is InstanceStatus.CANCELLING:
        return
    template_id, business_key = state.origin.template_id, state.origin.business_key
    if business_key and (
        holder_id := await find_business_key_holder(runtime.database, template_id, business_key)
    ):
        raise UserError(
            ErrorCode.ALREADY_EXISTS,
            f"Instance {holder_id} now holds the business key. Retry after it has ended.",
        )
    if max_running := await catalog.get_max_running(tenant, template_id):
        slot_usage = await load_slot_usage(runtime.database, template_id, max_running)
        if not slot_usage.has_free_slot:
            message = (
                f"The template is at its maxRunning of {max_running}. Retry once a slot is free."
            )
            raise UserError(ErrorCode.CONCURRENCY_LIMIT, message)
        slot_usage.take_slot(batch)
