"""Starts instances, for every trigger type."""

import logging
from functools import partial

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.state.changes import Changes
from waypost.engine.state.commands import Start
from waypost.engine.state.instance_state import HistoryPart, InstanceOrigin, InstanceState
from waypost.engine.state.records import TriggerType
from waypost.services.attachments.lifecycle import attach_files
from waypost.services.core.retry import retry_on_conflict
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_cache import TenantSnapshot
from waypost.services.execution.executor import CommandAttempt, commit_attempt
from waypost.services.instances.business_keys import find_key_holder, signal_key_holder
from waypost.services.instances.start_replay import find_previous_start
from waypost.services.instances.start_request import (
    BusinessKeyInUseError,
    CommitHook,
    StartRequest,
    StartResult,
    build_idempotency_key,
    clean_start_data,
)
from waypost.services.templates import catalog
from waypost.store.counters.open_instances import read_open_count
from waypost.store.db.write_batch import WriteBatch
from waypost.store.ids import generate_id
from waypost.store.instances.concurrency_slots import load_slot_usage
from waypost.store.tenants import audit

log = logging.getLogger(__name__)

MAX_KEY_LENGTH = 200
# After this many conflicts, a start no longer competes for a slot, and is queued as PENDING.
MAX_SLOT_ATTEMPTS = 3
_ALL_HISTORY_PARTS = frozenset(HistoryPart)


async def start_instance(
    runtime: Runtime, start_request: StartRequest, commit_hook: CommitHook | None = None
) -> StartResult:
    """Returns when the start has been committed."""
    run_attempt = partial(_try_start, runtime, start_request, commit_hook)
    tenant = await runtime.tenants.get_snapshot(start_request.tenant_id)
    if await catalog.get_max_running(tenant, start_request.template) is None:
        return await retry_on_conflict(run_attempt)
    # Serializes this process's starts, which would otherwise conflict on the slot counter.
    async with runtime.states.lock_instance(start_request.template):
        return await retry_on_conflict(run_attempt)


async def _try_start(
    runtime: Runtime,
    start_request: StartRequest,
    commit_hook: CommitHook | None,
    attempt_index: int,
) -> StartResult | None:
    """Returns None if the start must be retried."""
    tenant = await runtime.tenants.get_snapshot(start_request.tenant_id)
    try:
        if start_request.idempotency_key is not None and (
            previous_state := await find_previous_start(runtime, tenant, start_request)
        ):
            return StartResult(previous_state, is_new=False)
        may_take_slot = attempt_index < MAX_SLOT_ATTEMPTS
        attempt, changes = await prepare_start(
            runtime, tenant, start_request, WriteBatch(), may_take_slot
        )
        if attempt_index:
            await _enforce_open_limit(runtime, start_request)
    except BusinessKeyInUseError as error:
        if await signal_key_holder(runtime, tenant, start_request, error, commit_hook):
            return StartResult(error.holder, is_new=False)
        return None
    except UserError:
        # The snapshot may be stale, as when another process has just published the template.
        if await runtime.tenants.refresh_snapshot(start_request.tenant_id) is tenant:
            raise
        return None
    if commit_hook:
        await commit_hook(attempt.batch, changes.state.origin.id)
    if await commit_attempt(attempt, changes, attempt_index):
        return StartResult(changes.state, is_new=True)
    return None


async def prepare_start(
    runtime: Runtime,
    tenant: TenantSnapshot,
    start_request: StartRequest,
    batch: WriteBatch,
    may_take_slot: bool = False,
) -> tuple[CommandAttempt, Changes]:
    """Validates `start_request`, and adds the new instance to `batch` without committing it."""
    is_child = start_request.trigger_type is TriggerType.SUB_WORKFLOW
    published = await catalog.find_published_template(
        tenant, start_request.template, by_name=is_child
    )
    await _require_start_allowed(runtime, tenant, published, start_request)
    workflow = await runtime.workflows.get_workflow(published.template_id, published.version)
    trigger, data_bytes = await clean_start_data(runtime, tenant, workflow, start_request)
    business_key = workflow.compute_business_key(trigger)
    if business_key and (holder := await find_key_holder(runtime, published, business_key)):
        raise BusinessKeyInUseError(holder, trigger)
    queued = start_request.queued
    if published.max_running and not queued:
        queued = not (may_take_slot and await _try_take_slot(runtime, published, batch))
    origin = InstanceOrigin(
        id=generate_id(),
        tenant_id=tenant.id,
        template_id=published.template_id,
        trigger_type=start_request.trigger_type,
        trigger=trigger,
        created_at=runtime.clock.now(),
        initiator_id=start_request.initiator_id,
        started_by=start_request.started_by,
        correlation_id=_validate_key(start_request.correlation_id, "correlationId"),
        business_key=business_key,
        idempotency_key=build_idempotency_key(start_request),
        metadata=start_request.metadata,
        parent_id=start_request.parent_id,
        parent_call=start_request.parent_call,
        depth=start_request.depth,
        caused_by=start_request.caused_by,
    )
    priority = start_request.priority or workflow.template.priority
    state = InstanceState(
        origin, published.version, priority, data_bytes=data_bytes, loaded_parts=_ALL_HISTORY_PARTS
    )
    attempt = CommandAttempt(runtime, tenant, workflow, state, batch)
    if workflow.trigger_form and (file_ids := workflow.trigger_form.collect_file_ids(trigger)):
        await attach_files(attempt, start_request.initiator_id, file_ids)
    actor_id = None if is_child else start_request.initiator_id
    return attempt, await attempt.apply_command(Start(queued, actor_id=actor_id))


def require_trigger(published: catalog.PublishedTemplate, trigger_type: TriggerType) -> None:
    if trigger_type not in published.trigger_types:
        raise UserError(
            ErrorCode.INVALID_TRIGGER_TYPE,
            f"This template has no {trigger_type} trigger; "
            f"it has {', '.join(dict.fromkeys(published.trigger_types))}.",
        )


def format_error_messages(error: UserError) -> str:
    return " ".join(problem.message for problem in error.problems)


def record_rejected_start(
    runtime: Runtime, batch: WriteBatch, start_request: StartRequest, error: UserError
) -> str:
    """Logs and audits `error`, since a schedule or an event has no caller. Returns its message."""
    trigger_type, code = start_request.trigger_type.value, error.code.value
    message = format_error_messages(error)
    log_fields = {"template_id": start_request.template}
    log.warning(
        "A start by trigger %s was rejected: %s: %s", trigger_type, code, message, extra=log_fields
    )
    details = {
        "triggerType": trigger_type,
        "startedBy": start_request.started_by,
        "code": code,
        "message": message,
    }
    subject, now = ("TEMPLATE", start_request.template), runtime.clock.now()
    audit.record_audit_entry(
        batch, start_request.tenant_id, now, None, "START_REFUSED", subject, details
    )
    return message


async def _try_take_slot(
    runtime: Runtime, published: catalog.PublishedTemplate, batch: WriteBatch
) -> bool:
    """Reserves a slot in `batch`. Returns False if none is free, or if an instance is queued."""
    slot_usage = await load_slot_usage(
        runtime.database, published.template_id, published.max_running
    )
    if not slot_usage.has_free_slot or slot_usage.next_queued_id:
        return False
    slot_usage.take_slot(batch)
    return True


async def _require_start_allowed(
    runtime: Runtime,
    tenant: TenantSnapshot,
    published: catalog.PublishedTemplate,
    start_request: StartRequest,
) -> None:
    """Raises UserError if the tenant, initiator, trigger type or depth forbids the start."""
    if not tenant.active:
        raise UserError(ErrorCode.FORBIDDEN, "The tenant is disabled.")
    is_child = start_request.trigger_type is TriggerType.SUB_WORKFLOW
    # A child whose parent has no initiator is rejected by any `allowedRoles` or `allowedUsers`.
    if (start_request.initiator_id or is_child) and not published.is_allowed_for(
        await tenant.get_directory(),
        start_request.initiator_id or "",
        start_request.initiator_role_ids,
    ):
        # The catalog hides the template's name from excluded users, so the error omits it too.
        template_label = repr(published.name) if is_child else "this template"
        message = f"The allowedRoles and allowedUsers of {template_label} exclude the initiator."
        raise UserError(ErrorCode.FORBIDDEN, message)
    if not is_child:
        require_trigger(published, start_request.trigger_type)
    if start_request.depth > runtime.settings.max_depth:
        raise UserError(
            ErrorCode.DEPTH_LIMIT_EXCEEDED,
            "The chain of started instances exceeds the maximum depth of "
            f"{runtime.settings.max_depth} (WAYPOST_MAX_DEPTH).",
        )


async def _enforce_open_limit(runtime: Runtime, start_request: StartRequest) -> None:
    """Raises CONCURRENCY_LIMIT at `max_open_per_user`, so that this conflict is not retried."""
    limit = runtime.settings.max_open_per_user
    if start_request.trigger_type is not TriggerType.MANUAL or not start_request.initiator_id:
        return
    if await read_open_count(runtime.database, start_request.initiator_id) >= limit:
        raise UserError(
            ErrorCode.CONCURRENCY_LIMIT,
            f"You have {limit} unfinished instances, which is the limit "
            "(WAYPOST_MAX_OPEN_PER_USER).",
        )


def _validate_key(text: str | None, argument_name: str) -> str | None:
    if text and (len(text) > MAX_KEY_LENGTH or not text.isprintable()):
        message = f"`{argument_name}` must have at most {MAX_KEY_LENGTH} characters, all printable."
        raise UserError(ErrorCode.INVALID_INPUT, message, (argument_name,))
    return text
