"""The type of each column that stores JSON or an enum, and the names that a type stores."""

from msgspec import inspect

from waypost.engine.core.permissions import Permission
from waypost.engine.state.changes import NotificationKind, Suspension
from waypost.engine.state.records import (
    Activity,
    Attempt,
    Execution,
    InstanceStatus,
    Item,
    Priority,
    TriggerType,
)
from waypost.services.instances.sub_workflows import _ParentCall
from waypost.store.instances.assignments import AssignmentStatus
from waypost.store.instances.row_mapping import TriggerRecord, _ProgressRecord
from waypost.store.models.attachments import AttachmentStatus
from waypost.store.models.identity import CredentialKind
from waypost.store.models.tickets import TicketStatus
from waypost.store.triggers.events import Event
from waypost.store.triggers.schedules import ScheduleOutcome

STORED_TYPES = {
    "activities.record": Activity,
    "assignments.standing": AssignmentStatus,
    "attachments.status": AttachmentStatus,
    "attempts.record": Attempt,
    "credentials.kind": CredentialKind,
    "events.record": Event,
    "instance_triggers.record": TriggerRecord,
    "instance_triggers.record.parent_call": _ParentCall,
    "instances.record": _ProgressRecord,
    "instances.status": InstanceStatus,
    "instances.trigger_type": TriggerType,
    "items.record": Item,
    "notifications.kind": NotificationKind,
    "roles.permissions": Permission,
    "schedules.last_outcome": ScheduleOutcome,
    "step_executions.record": Execution,
    "tenants.suspensions[]": Suspension,
    "tickets.priority": Priority,
    "tickets.status": TicketStatus,
}


def iter_stored_names(path, type_info):
    match type_info:
        case inspect.StructType(fields=fields):
            for field in fields:
                yield f"{path}.{field.encode_name}"
                yield from iter_stored_names(f"{path}.{field.encode_name}", field.type)
        case inspect.EnumType(cls=enum):
            yield from (f"{path} = {member.value}" for member in enum)
        case inspect.UnionType(types=member_types):
            for member_type in member_types:
                yield from iter_stored_names(path, member_type)
        case inspect.CollectionType(item_type=inner) | inspect.DictType(value_type=inner):
            yield from iter_stored_names(f"{path}[]", inner)
