"""The request, result and errors of starting an instance, and validation of its data."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import (
    Json,
    JsonObject,
    describe_value,
    encode_json,
    require_object,
    validate_size,
)
from waypost.engine.core.permissions import Permission
from waypost.engine.definition.workflow import Workflow
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import Priority, TriggerType
from waypost.services.core import idempotency
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_cache import TenantSnapshot
from waypost.store.db.write_batch import WriteBatch


@dataclass(frozen=True, slots=True)
class StartRequest:
    tenant_id: str
    # The template's id. A sub-workflow may also use its name.
    template: str
    trigger_type: TriggerType
    data: Json = None
    # The requesting user or API key, which `allowedRoles` and `allowedUsers` are checked against.
    initiator_id: str | None = None
    initiator_role_ids: frozenset[str] = frozenset()
    # The actor that caused the event that starts this instance or its ancestor.
    caused_by: str | None = None
    # The user, API key, schedule, event or parent instance. It scopes `idempotency_key`.
    started_by: str | None = None
    idempotency_key: str | None = None
    correlation_id: str | None = None
    priority: Priority | None = None
    metadata: JsonObject | None = None
    parent_id: str | None = None
    parent_call: Json = None
    depth: int = 0
    # True if `idempotency_key` is a webhook delivery id: a redelivery may have different data.
    allows_different_data: bool = False
    # Start as PENDING, even if the template has a free slot.
    queued: bool = False
    # If set, a business key resolves only to an instance that is visible to this actor. It is set
    # for users, and for manual starts, whose response contains the instance.
    viewer: Actor | None = None


@dataclass(frozen=True, slots=True)
class StartResult:
    state: InstanceState
    # False if an idempotency key or a business key resolved to an existing instance.
    is_new: bool


# Adds writes to a start's batch. It is called on each attempt, with the instance's id.
CommitHook = Callable[[WriteBatch, str], Awaitable[None]]


class StartSupersededError(Exception):
    """Raised by a `CommitHook` if another worker has already committed this start."""


class BusinessKeyInUseError(UserError):
    """The unfinished instance `holder` has the business key computed from `trigger`."""

    def __init__(self, holder: InstanceState, trigger: JsonObject) -> None:
        key = describe_value(holder.origin.business_key)
        super().__init__(
            ErrorCode.ALREADY_EXISTS, f"An unfinished instance has the business key {key}."
        )
        self.holder = holder
        self.trigger = trigger


def build_start_request(
    actor: Actor, template_id: str, trigger_type: TriggerType, **details: Json
) -> StartRequest:
    actor.require_permission(Permission.START_WORKFLOW)
    return StartRequest(
        actor.tenant_id,
        template_id,
        trigger_type,
        initiator_id=actor.id,
        initiator_role_ids=actor.role_ids,
        started_by=actor.id,
        viewer=actor if trigger_type is TriggerType.MANUAL or actor.is_person else None,
        **details,
    )


def build_idempotency_key(start_request: StartRequest) -> str | None:
    key = start_request.idempotency_key
    return idempotency.build_scoped_key(
        key, start_request.tenant_id, start_request.template, start_request.started_by
    )


def validate_start_data(runtime: Runtime, data: Json, label: str) -> tuple[JsonObject, int]:
    """Returns `data` as an object, and its size in bytes."""
    data = require_object(data)
    return data, validate_size(data, label, runtime.settings.limits, ("data",))


async def clean_start_data(
    runtime: Runtime, tenant: TenantSnapshot, workflow: Workflow, start_request: StartRequest
) -> tuple[JsonObject, int]:
    data, size = validate_start_data(runtime, start_request.data, "The trigger's data")
    if start_request.metadata:
        validate_size(
            start_request.metadata, "The metadata", runtime.settings.limits, ("metadata",)
        )
    if workflow.trigger_form:
        data = workflow.clean_trigger_data(data, await tenant.get_directory())
        size = len(encode_json(data))
    return data, size
