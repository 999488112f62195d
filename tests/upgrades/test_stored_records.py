"""The dumps contain every released field, and the current types read and write all of them."""

import json

import pytest
from msgspec import inspect

from upgrades.restore import DUMP_NAMES, execute_sql, restore_dump
from upgrades.stored_types import STORED_TYPES, iter_stored_names
from waypost.engine.core.json_values import dump_json, get_decoder

RECORD_TYPES = {
    path.removesuffix(".record"): record_type
    for path, record_type in STORED_TYPES.items()
    if path.endswith(".record")
}
PARENT_CALL_PATH = "instance_triggers.record.parent_call"

# Each entry also stands for the fields nested in it.
NEVER_STORED_FIELDS = {
    # Every command drains this list before it commits, even if the visit budget is exhausted.
    "instances.record.position.flow.withdrawn",
}
# Fields that the latest release does not have. At a release, give each a scenario and remove it.
UNRELEASED_FIELDS = {
    "attempts.record.error.checkpoint",
    "attempts.record.error.outcome_unknown",
    "instances.record.position.ending.failure.checkpoint",
    "instances.record.position.ending.failure.outcome_unknown",
    "instances.record.position.sla_ids",
    "instances.record.position.steps[].deadline_ids",
    "instances.record.position.steps[].error.checkpoint",
    "instances.record.position.steps[].error.outcome_unknown",
    "instances.record.position.steps[].input_outdated",
    "instances.record.position.steps[].items.values_outdated",
    "instances.record.position.stopped_at",
    "instances.record.position.suspensions_applied_until",
    "items.record.error.checkpoint",
    "items.record.error.outcome_unknown",
    "items.record.input_revision",
    "step_executions.record.error.checkpoint",
    "step_executions.record.error.outcome_unknown",
    "step_executions.record.has_unconfirmed_effect",
    "step_executions.record.input_revision",
    "step_executions.record.undo_snapshot",
    "step_executions.record.unrecorded_output",
}


async def fetch_records(settings, table):
    return [record for (record,) in await execute_sql(settings, f"SELECT record FROM {table}")]


def iter_populated_fields(path, type_info, value):
    """Yields the path of each struct field in the JSON `value` that is present and not null."""
    match type_info, value:
        case inspect.StructType(fields=fields), dict():
            for field in fields:
                if (field_value := value.get(field.encode_name)) is not None:
                    field_path = f"{path}.{field.encode_name}"
                    yield field_path
                    yield from iter_populated_fields(field_path, field.type, field_value)
        case inspect.UnionType(types=member_types), _:
            for member_type in member_types:
                yield from iter_populated_fields(path, member_type, value)
        case inspect.CollectionType(item_type=item_type), list():
            for item in value:
                yield from iter_populated_fields(f"{path}[]", item_type, item)
        case inspect.DictType(value_type=value_type), dict():
            for item in value.values():
                yield from iter_populated_fields(f"{path}[]", value_type, item)


async def fetch_stored_values(settings):
    """Returns the JSON values in the database, by their path in `STORED_TYPES`."""
    values = {
        f"{table}.record": list(map(json.loads, await fetch_records(settings, table)))
        for table in RECORD_TYPES
    }
    values[PARENT_CALL_PATH] = [
        record["parent_call"]
        for record in values["instance_triggers.record"]
        if "parent_call" in record
    ]
    return values


@pytest.mark.parametrize("dump_name", DUMP_NAMES)
async def test_dumped_records_survive_decoding_and_encoding(settings, dump_name):
    await restore_dump(settings, dump_name)

    for path, values in (await fetch_stored_values(settings)).items():
        decode = get_decoder(STORED_TYPES[path])
        assert [json.loads(dump_json(decode(json.dumps(value)))) for value in values] == values


async def test_every_released_field_occurs_in_a_dump(settings):
    declared_fields, populated_fields = set(), set()
    for dump_name in DUMP_NAMES:
        await restore_dump(settings, dump_name)
        for path, values in (await fetch_stored_values(settings)).items():
            type_info = inspect.type_info(STORED_TYPES[path])
            declared_fields.update(iter_stored_names(path, type_info))
            for value in values:
                populated_fields.update(iter_populated_fields(path, type_info, value))

    # An enum's values are listed as `path = value`.
    missing_fields = {name for name in declared_fields - populated_fields if " = " not in name}
    outermost_missing_fields = {
        name
        for name in missing_fields
        if name.rpartition(".")[0].removesuffix("[]") not in missing_fields
    }
    assert outermost_missing_fields == NEVER_STORED_FIELDS | UNRELEASED_FIELDS
