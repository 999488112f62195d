"""Maps `InstanceState` to and from the rows of `instances` and `instance_triggers`."""

from datetime import datetime

import msgspec
from msgspec import Struct, field

from waypost.engine.core.json_values import Json, JsonObject, dump_json, get_decoder
from waypost.engine.state.execution_state import ExecutionState
from waypost.engine.state.instance_state import InstanceOrigin, InstanceState
from waypost.engine.state.records import InstanceStatus, Priority, TriggerType
from waypost.store.db.database import Record, to_datetime

PRIORITIES = list(Priority)
PRIORITY_RANK = {priority: rank for rank, priority in enumerate(PRIORITIES)}

COLUMNS = (
    "i.id, i.tenant_id, i.template_id, i.trigger_type, i.initiator_id, i.started_by, "
    "i.correlation_id, i.business_key, i.parent_id, i.created_at, i.revision, i.version, "
    "i.status, i.priority, i.updated_at, i.finished_at, i.caused_by, i.record"
)


class _ProgressRecord(Struct, omit_defaults=True):
    execution_state: ExecutionState | None = field(name="position", default=None)
    sequence: int = 0
    execution_count: int = field(name="executions_made", default=0)
    data_bytes: int = 0
    # The actual due time. The `due_at` column holds the lease expiry while a worker has a claim.
    due_at: datetime | None = None
    sla_due_at: datetime | None = None
    error_code: str | None = None
    error_message: str | None = None
    error_step_id: str | None = None
    result: JsonObject | None = None


class TriggerRecord(Struct, omit_defaults=True):
    trigger: JsonObject = {}
    metadata: JsonObject | None = None
    parent_call: Json = None
    depth: int = 0


_decode_progress = get_decoder(_ProgressRecord)
decode_trigger_record = get_decoder(TriggerRecord)


def encode_progress_record(state: InstanceState) -> str:
    return dump_json(
        _ProgressRecord(*[getattr(state, name) for name in _ProgressRecord.__struct_fields__])
    )


def encode_trigger_record(origin: InstanceOrigin) -> str:
    return dump_json(
        TriggerRecord(origin.trigger, origin.metadata, origin.parent_call, origin.depth)
    )


def build_state(row: Record, trigger: TriggerRecord) -> InstanceState:
    origin = InstanceOrigin(
        id=row["id"],
        tenant_id=row["tenant_id"],
        template_id=row["template_id"],
        trigger_type=TriggerType(row["trigger_type"]),
        created_at=to_datetime(row["created_at"]),
        initiator_id=row["initiator_id"],
        started_by=row["started_by"],
        caused_by=row["caused_by"],
        correlation_id=row["correlation_id"],
        business_key=row["business_key"],
        parent_id=row["parent_id"],
        **msgspec.structs.asdict(trigger),
    )
    return InstanceState(
        origin=origin,
        version=row["version"],
        priority=PRIORITIES[row["priority"]],
        status=InstanceStatus(row["status"]),
        revision=row["revision"],
        updated_at=to_datetime(row["updated_at"]),
        finished_at=to_datetime(row["finished_at"]),
        **msgspec.structs.asdict(_decode_progress(row["record"])),
    )
