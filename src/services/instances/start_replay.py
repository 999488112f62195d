"""Resolves a repeated start request to the instance of its idempotency key."""

from dataclasses import replace

from waypost.engine.core.errors import UserError
from waypost.engine.state.instance_state import InstanceState
from waypost.services.core import idempotency
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_cache import TenantSnapshot
from waypost.services.execution.visibility import find_instance
from waypost.services.instances.start_request import (
    BusinessKeyInUseError,
    StartRequest,
    build_idempotency_key,
    clean_start_data,
)
from waypost.services.templates import catalog
from waypost.store.instances.reads import find_by_idempotency_key
from waypost.store.triggers import events


async def find_previous_start(
    runtime: Runtime, tenant: TenantSnapshot, start_request: StartRequest
) -> InstanceState | None:
    """Returns the instance that an earlier request with this idempotency key started or signalled.

    Raises IDEMPOTENCY_CONFLICT if that request had different data.
    """
    database, scoped_key, signal_event = (
        runtime.database,
        build_idempotency_key(start_request),
        None,
    )
    instance_id = await find_by_idempotency_key(database, scoped_key)
    if (
        scoped_key
        and instance_id is None
        and await _has_business_key(runtime, tenant, start_request)
    ):
        signal_event = await events.find_by_idempotency_key(database, scoped_key)
        instance_id = signal_event.key if signal_event else None
    state = await runtime.states.load_current(instance_id) if instance_id else None
    viewer = start_request.viewer
    if (
        state
        and signal_event
        and viewer
        and not await find_instance(runtime, viewer, state.origin.id)
    ):
        raise BusinessKeyInUseError(state, signal_event.data)
    if state is None or start_request.allows_different_data:
        return state
    try:
        trigger, _ = await clean_start_data(
            runtime, tenant, await runtime.workflows.get_for_instance(state), start_request
        )
    except UserError:
        trigger = None
    try:
        idempotency.require_same_request(
            signal_event.data if signal_event else state.origin.trigger, trigger
        )
    except UserError as conflict:
        details = {"instanceId": state.origin.id}
        raise UserError.from_problems(
            replace(problem, details=details) for problem in conflict.problems
        ) from None
    return state


async def _has_business_key(
    runtime: Runtime, tenant: TenantSnapshot, start_request: StartRequest
) -> bool:
    published = (await catalog.get_latest_versions(tenant)).get(start_request.template)
    return bool(
        published
        and (
            await runtime.workflows.get_workflow(published.template_id, published.version)
        ).business_key
    )
