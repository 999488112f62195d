"""Sub-workflows. A child is created or retried in its parent's commit; jobs sync it later."""

import hashlib
from contextlib import suppress

import msgspec
from msgspec import Struct

from waypost.engine.core.errors import StepError, StepFailure, UserError
from waypost.engine.core.json_values import encode_json
from waypost.engine.state.changes import Call
from waypost.engine.state.commands import (
    AttachChild,
    CallRef,
    Cancel,
    Command,
    FinishCall,
    Pause,
    Resume,
    Retry,
)
from waypost.engine.state.execution_state import STEP_CALL_INDEX, OpenStep
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.lazy_history import get_execution, get_item
from waypost.engine.state.records import Activity, ActivityAction, InstanceStatus, TriggerType
from waypost.services.core.concurrency import map_concurrently
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_cache import TenantSnapshot
from waypost.services.execution.executor import CommandAttempt, execute_command
from waypost.services.instances.start import format_error_messages, prepare_start
from waypost.services.instances.start_request import BusinessKeyInUseError, StartRequest
from waypost.store.db.write_batch import ContentionError, WriteBatch
from waypost.store.ids import build_numbered_id
from waypost.store.instances.concurrency_slots import enqueue_admission, list_unfinished_children
from waypost.store.instances.reads import load_records
from waypost.store.models import Credential
from waypost.store.queue.enqueue import JobName, enqueue_job

BATCH_SIZE = 100
# A user's rejection or failure is retried only by `instanceRetry`, never by a retry policy. Items
# have their own retries, and one of them may have ended in such a decision.
_NON_RETRYABLE_CODES = frozenset(
    {"APPROVAL_REJECTED", "TASK_REJECTED", "TASK_FAILED", "ITEMS_FAILED"}
)


class _ParentCall(Struct, frozen=True):
    """The call that a child serves. It has no fencing token, as all attempts share one child."""

    execution: int
    item: int | None
    input_digest: str


async def start_child(attempt: CommandAttempt, call: Call) -> AttachChild:
    """Creates the call's child, or reuses an earlier attempt's so that no finished step repeats."""
    parent_call = _ParentCall(
        call.ref.execution, call.ref.item, hashlib.sha256(encode_json(call.input)).hexdigest()
    )
    child_batch = WriteBatch()
    try:
        child_id = await _reuse_child(attempt, parent_call, child_batch) or await _create_child(
            attempt, call, parent_call, child_batch
        )
    except UserError as error:
        is_key_in_use = isinstance(error, BusinessKeyInUseError)
        if isinstance(error, BusinessKeyInUseError) and _is_detached(attempt.state, error.holder):
            # The holder is a child of an earlier round, which another job is about to cancel.
            raise ContentionError from None
        raise StepFailure(
            error.code.value, format_error_messages(error), retryable=is_key_in_use
        ) from None
    attempt.batch.merge_batch(child_batch)
    return AttachChild(call.ref, child_id)


async def _reuse_child(
    attempt: CommandAttempt, parent_call: _ParentCall, batch: WriteBatch
) -> str | None:
    """Returns the id of an earlier attempt's child, or None if a new child is needed."""
    runtime, execution_number, item_index = attempt.runtime, parent_call.execution, parent_call.item

    def get_last_child_id(state: InstanceState) -> str | None:
        if item_index is None:
            return get_execution(state, execution_number).child_id
        return get_item(state, execution_number, item_index, item_index + 1).child_id

    previous_child_id = await attempt.run_with_lazy_loading(get_last_child_id)
    child = await runtime.states.load_current(previous_child_id) if previous_child_id else None
    if child is None or _get_parent_call(child) != parent_call:
        return None
    is_policy_retry = _is_retry_by_policy(attempt.state, child)
    if _is_unrecoverable(child) and not is_policy_retry:
        return None
    if child.status is InstanceStatus.FAILED and (_can_retry_child(child) or not is_policy_retry):
        workflow = await runtime.workflows.get_for_instance(child)
        await CommandAttempt(runtime, attempt.tenant, workflow, child, batch).apply_command(Retry())
    else:
        # A user retried, cancelled or rejected the child while no call was waiting for it.
        enqueue_job(batch, JobName.REPORT_TO_PARENT, {"child_id": child.origin.id})
    return child.origin.id


def _is_retry_by_policy(parent: InstanceState, child: InstanceState) -> bool:
    """True for an automatic retry, and False for the first attempt after `instanceRetry`."""
    step, item = _find_parent_step(parent, child), _get_parent_call(child).item
    return (
        step is not None and step.calls[STEP_CALL_INDEX if item is None else item].failure_count > 0
    )


def _can_retry_child(child: InstanceState) -> bool:
    """False after a non-retryable error, or a compensation: a new child would repeat steps."""
    return child.execution_state is not None and _find_non_retryable_error(child) is None


def _find_non_retryable_error(child: InstanceState) -> StepError | None:
    steps = child.execution_state.steps.values() if child.execution_state else ()
    return next(
        (step.error for step in steps if step.error and step.error.code in _NON_RETRYABLE_CODES),
        None,
    )


def _is_unrecoverable(child: InstanceState) -> bool:
    """Whether the instance is cancelling or cancelled, or has failed and been compensated."""
    is_compensated = child.status is InstanceStatus.FAILED and not child.execution_state
    return is_compensated or child.status in (InstanceStatus.CANCELLING, InstanceStatus.CANCELLED)


async def _create_child(
    attempt: CommandAttempt, call: Call, parent_call: _ParentCall, batch: WriteBatch
) -> str:
    parent = attempt.state.origin
    start_request = StartRequest(
        parent.tenant_id,
        str(call.input["template"]),
        TriggerType.SUB_WORKFLOW,
        call.input.get("data"),
        initiator_id=parent.initiator_id,
        initiator_role_ids=await _load_role_ids(attempt.tenant, parent.initiator_id),
        caused_by=parent.caused_by,
        started_by=parent.id,
        correlation_id=parent.correlation_id,
        priority=attempt.state.priority,
        parent_id=parent.id,
        parent_call=msgspec.to_builtins(parent_call),
        depth=parent.depth + 1,
    )
    _, changes = await prepare_start(attempt.runtime, attempt.tenant, start_request, batch)
    return changes.state.origin.id


async def _load_role_ids(tenant: TenantSnapshot, initiator_id: str | None) -> frozenset[str]:
    if initiator_id is None:
        return frozenset()
    if person := (await tenant.get_directory()).find_person(initiator_id):
        return person.role_ids

    async def load_api_key_role_ids() -> frozenset[str]:
        api_key = await Credential.get_or_none(id=initiator_id)
        return frozenset([api_key.role_id] if api_key and api_key.role_id else [])

    return await tenant.get_or_load(("api_key_roles", initiator_id), load_api_key_role_ids)


async def report_to_parent(runtime: Runtime, child_id: str) -> None:
    async def plan_command(attempt: CommandAttempt) -> Command | None:
        # Read under the parent's lock, so that a failure is never reported to a later attempt.
        child = await runtime.states.load_current(child_id)
        call = child and _find_awaiting_call(attempt.state, child)
        return _build_result_command(child, call) if child and call else None

    child = await runtime.states.load_current(child_id)
    if child and child.origin.parent_id:
        # The parent may have been deleted.
        with suppress(UserError):
            await execute_command(runtime, child.origin.parent_id, plan_command)


def _build_result_command(child: InstanceState, call: CallRef) -> FinishCall | None:
    if child.status is InstanceStatus.COMPLETED:
        return FinishCall(call, output=child.result or {})
    if child.status is InstanceStatus.CANCELLED:
        return FinishCall(call, error=StepError("CHILD_CANCELLED", "The child was cancelled."))
    if child.status is InstanceStatus.FAILED and child.error_code:
        # Prefer a non-retryable code to an earlier error, so that no ancestor retries either.
        cause = _find_non_retryable_error(child) or StepError(
            child.error_code, child.error_message or ""
        )
        error = StepError(cause.code, f"The child failed: {cause.message}")
        return FinishCall(call, error=error, retryable=_can_retry_child(child))
    return None


async def align_children(runtime: Runtime, parent_id: str) -> None:
    """Pauses, resumes or cancels each child to match the parent's current state. Idempotent."""
    admission_queues: set[tuple[str, str]] = set()

    async def plan_command(attempt: CommandAttempt) -> Command | None:
        parent, origin = await runtime.states.load_current(parent_id), attempt.state.origin
        if attempt.state.status is InstanceStatus.PENDING:
            admission_queues.add((origin.tenant_id, origin.template_id))
        return await _build_alignment_command(runtime, parent, attempt.state) if parent else None

    async def sync_child(child_id: str) -> None:
        # Repeat after a change: the parent may have changed again, and the job for that change may
        # have found nothing to do.
        while (await execute_command(runtime, child_id, plan_command)).activities:
            pass

    child_ids = await list_unfinished_children(runtime.database, parent_id)
    for offset in range(0, len(child_ids), BATCH_SIZE):
        await map_concurrently(sync_child, child_ids[offset : offset + BATCH_SIZE])
    if admission_queues:
        # A PENDING child is not admitted while its parent is paused.
        batch = WriteBatch()
        for tenant_id, template_id in admission_queues:
            enqueue_admission(batch, tenant_id, template_id)
        await runtime.database.commit_batch(batch)


async def _build_alignment_command(
    runtime: Runtime, parent: InstanceState, child: InstanceState
) -> Command | None:
    status = child.status
    if status is InstanceStatus.COMPLETED or _is_unrecoverable(child):
        return None
    if _is_detached(parent, child):
        # A failed child is kept for diagnosis, unless its parent is compensated or cancelled.
        keeps_child = status is InstanceStatus.FAILED and not _is_unrecoverable(parent)
        return None if keeps_child else Cancel("Its parent no longer waits for it.")
    if parent.status is InstanceStatus.PAUSED:
        return Pause("Its parent was paused.") if status is InstanceStatus.RUNNING else None
    if status is InstanceStatus.PAUSED and not await _was_paused_manually(runtime, child):
        return Resume()
    return None


async def _was_paused_manually(runtime: Runtime, child: InstanceState) -> bool:
    for last_sequence in range(child.sequence, 0, -BATCH_SIZE):
        activity_ids = [
            build_numbered_id(child.origin.id, sequence)
            for sequence in range(last_sequence, max(last_sequence - BATCH_SIZE, 0), -1)
        ]
        activities = await load_records(runtime.database, Activity, activity_ids)
        for activity in map(activities.__getitem__, activity_ids):
            if activity.action is ActivityAction.WORKFLOW_PAUSED:
                return activity.actor_id is not None
    return False


def _is_detached(parent: InstanceState, child: InstanceState) -> bool:
    """Whether the parent's step has closed. A failed step keeps its child for a retry."""
    return child.origin.parent_id == parent.origin.id and _find_parent_step(parent, child) is None


def _find_awaiting_call(parent: InstanceState, child: InstanceState) -> CallRef | None:
    parent_call, step = _get_parent_call(child), _find_parent_step(parent, child)
    call = (
        step.calls.get(STEP_CALL_INDEX if parent_call.item is None else parent_call.item)
        if step
        else None
    )
    if call and call.child_id == child.origin.id:
        return CallRef(parent_call.execution, parent_call.item, call.token)
    return None


def _find_parent_step(parent: InstanceState, child: InstanceState) -> OpenStep | None:
    return (
        parent.execution_state.steps.get(_get_parent_call(child).execution)
        if parent.execution_state
        else None
    )


def _get_parent_call(child: InstanceState) -> _ParentCall:
    return msgspec.convert(child.origin.parent_call, _ParentCall)
