"""Converts a command's `Changes` into the rows of a `WriteBatch`. All instance writes use it."""

from collections.abc import Iterator

from waypost.engine.core.json_values import dump_json
from waypost.engine.core.text import normalize_search_text
from waypost.engine.state.changes import Changes
from waypost.engine.state.instance_state import InstanceOrigin, InstanceState
from waypost.engine.state.records import Attempt
from waypost.store.db.pubsub import Topic
from waypost.store.db.write_batch import Statement, WriteBatch, build_insert, build_upsert
from waypost.store.ids import build_named_id, build_numbered_id
from waypost.store.instances.assignments import record_assignments
from waypost.store.instances.row_mapping import (
    PRIORITY_RANK,
    encode_progress_record,
    encode_trigger_record,
)
from waypost.store.tenants import audit

SEARCHED_CHARACTERS = 300

_MUTABLE_COLUMNS = {
    "revision": "int",
    "version": "int",
    "status": "text",
    "priority": "int",
    "updated_at": "timestamptz",
    "finished_at": "timestamptz",
    "due_at": "timestamptz",
    "record": "text",
}
_IMMUTABLE_COLUMNS = dict.fromkeys(
    (
        "tenant_id",
        "template_id",
        "trigger_type",
        "initiator_id",
        "started_by",
        "caused_by",
        "correlation_id",
        "business_key",
        "idempotency_key",
        "parent_id",
        "search_text",
    ),
    "text",
) | {"created_at": "timestamptz"}
_RECORD_COLUMNS = {"id": "text", "record": "text"}

# Optimistic concurrency: the revision check serializes commands on an instance across processes.
_UPDATE_INSTANCE = Statement(
    f"UPDATE instances AS i SET {', '.join(f'{name} = v.{name}' for name in _MUTABLE_COLUMNS)} "
    "FROM {rows} WHERE i.id = v.id AND i.revision = v.revision - 1",
    {"id": "text"} | _MUTABLE_COLUMNS,
    required=True,
)
_RELEASE_CLAIM = Statement(
    "UPDATE instances AS i SET due_at = v.due_at FROM {rows} "
    "WHERE i.id = v.id AND i.revision = v.revision",
    {"id": "text", "revision": "int", "due_at": "timestamptz"},
)
_INSERT_INSTANCE = build_insert("instances", {"id": "text"} | _MUTABLE_COLUMNS | _IMMUTABLE_COLUMNS)
_INSERT_TRIGGER = build_insert("instance_triggers", _RECORD_COLUMNS)
_EXECUTION_COLUMNS = {
    "id": "text",
    "instance_id": "text",
    "step_name": "text",
    "status": "text",
    "has_output": "boolean",
    "record": "text",
}
_INSERT_EXECUTION = build_insert("step_executions", _EXECUTION_COLUMNS)
_UPDATE_EXECUTION = build_upsert(
    "step_executions", _EXECUTION_COLUMNS, ("step_name", "status", "has_output", "record")
)
_VARIABLE_COLUMNS = {"id": "text", "value": "text"}
# A plain insert is cheaper than an upsert, and a new instance has no rows to replace.
_INSERT_VARIABLE = build_insert("variables", _VARIABLE_COLUMNS)
_SET_VARIABLE = build_upsert("variables", _VARIABLE_COLUMNS, ("value",))
_SET_ITEM = build_upsert("items", _RECORD_COLUMNS | {"status": "text"}, ("status", "record"))
_INSERT_ATTEMPT = build_insert("attempts", _RECORD_COLUMNS)
_INSERT_ACTIVITY = build_insert("activities", _RECORD_COLUMNS)


def record_changes(batch: WriteBatch, before: InstanceState, changes: Changes, title: str) -> None:
    """`title` is the template's name, which is added to the instance's search text."""
    state, rows = changes.state, batch.rows
    origin = state.origin
    id = origin.id
    mutable_values = (
        id,
        state.revision,
        state.version,
        state.status.value,
        PRIORITY_RANK[state.priority],
        state.updated_at,
        state.finished_at,
        state.due_at,
        encode_progress_record(state),
    )
    if before.revision:
        rows[_UPDATE_INSTANCE].append(mutable_values)
    else:
        rows[_INSERT_INSTANCE].append(mutable_values + _get_immutable_values(origin, title))
        rows[_INSERT_TRIGGER].append((id, encode_trigger_record(origin)))

    for number, execution in changes.executions.items():
        rows[_INSERT_EXECUTION if number > before.execution_count else _UPDATE_EXECUTION].append(
            (
                build_numbered_id(id, number),
                id,
                execution.step_name,
                execution.status,
                execution.output is not None,
                dump_json(execution),
            )
        )
    rows[_SET_VARIABLE if before.revision else _INSERT_VARIABLE] += [
        (build_variable_id(id, name), dump_json(value)) for name, value in changes.variables.items()
    ]
    for (number, index), item in changes.items.items():
        rows[_SET_ITEM].append(
            (build_numbered_id(build_numbered_id(id, number), index), dump_json(item), item.status)
        )
    for attempt in changes.attempts:
        rows[_INSERT_ATTEMPT].append((_build_attempt_id(state, attempt), dump_json(attempt)))
    for activity in changes.activities:
        activity_id = build_numbered_id(id, activity.sequence)
        rows[_INSERT_ACTIVITY].append((activity_id, dump_json(activity)))
        if activity.actor_id:
            audit.record_activity(batch, origin, activity_id, activity)
    record_assignments(batch, before, changes)

    batch.signals.add((Topic.INSTANCE, id))
    if state.due_at:
        batch.signals.add((Topic.DUE, str(state.due_at.timestamp())))


def release_claim(batch: WriteBatch, state: InstanceState) -> None:
    """Restores `due_at` for a claimed instance that turned out to have nothing due."""
    batch.add_row(_RELEASE_CLAIM, state.origin.id, state.revision, state.due_at)


def build_variable_id(instance_id: str, name: str) -> str:
    return build_named_id(instance_id, dump_json(name))


def build_attempt_prefix(instance_id: str, execution: int, item: int | None) -> str:
    """Returns the id prefix of an execution's attempts, or of the attempts of its `item`."""
    execution_id = build_numbered_id(instance_id, execution)
    return execution_id if item is None else f"{execution_id}-{item}"


def _build_attempt_id(state: InstanceState, attempt: Attempt) -> str:
    prefix = build_attempt_prefix(state.origin.id, attempt.execution, attempt.item)
    return build_numbered_id(build_numbered_id(prefix, state.revision), attempt.number)


def _get_immutable_values(origin: InstanceOrigin, title: str) -> tuple[object, ...]:
    return (
        origin.tenant_id,
        origin.template_id,
        origin.trigger_type.value,
        origin.initiator_id,
        origin.started_by,
        origin.caused_by,
        origin.correlation_id,
        origin.business_key,
        origin.idempotency_key,
        origin.parent_id,
        normalize_search_text(" ".join(_iter_search_terms(origin, title))).replace("\0", " "),
        origin.created_at,
    )


def _iter_search_terms(origin: InstanceOrigin, title: str) -> Iterator[str]:
    yield from filter(None, (title, origin.business_key, origin.correlation_id))
    remaining_length = SEARCHED_CHARACTERS
    for value in origin.trigger.values():
        if (
            remaining_length > 0
            and type(value) is not bool
            and isinstance(value, str | int | float)
        ):
            text = str(value)[:remaining_length]
            remaining_length -= len(text) + 1
            yield text
