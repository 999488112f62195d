"""Loads instances and their history by key, with one statement for any number of keys."""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from datetime import UTC, datetime
from operator import itemgetter

import msgspec

from waypost.engine.core.json_values import JsonObject, decode_json, get_decoder
from waypost.engine.state.instance_state import ABSENT, HistoryNotLoaded, HistoryPart, InstanceState
from waypost.engine.state.records import Activity, Attempt, Execution, Item
from waypost.store.db.database import Database, Record, to_datetime
from waypost.store.ids import build_numbered_id, get_child_id_range
from waypost.store.instances.row_mapping import (
    COLUMNS,
    TriggerRecord,
    build_state,
    decode_trigger_record,
)
from waypost.store.instances.writes import build_variable_id

type StoredRecord = Execution | Activity | Item | TriggerRecord

_TABLE_BY_RECORD_TYPE: dict[type, str] = {
    Execution: "step_executions",
    Activity: "activities",
    Item: "items",
    TriggerRecord: "instance_triggers",
}
_OF_ACTIVE_TENANTS = "tenant_id NOT IN (SELECT id FROM tenants WHERE NOT active)"


async def load_states(database: Database, ids: list[str]) -> dict[str, InstanceState]:
    """Also loads each unfinished instance's latest execution, which is usually the open one."""
    rows = await database.fetch_by_keys(
        f"SELECT {COLUMNS}, t.record AS trigger_record, (SELECT e.record FROM step_executions e "
        "WHERE e.id > i.id || '.' AND e.id < i.id || '/' AND i.finished_at IS NULL "
        "ORDER BY e.id DESC LIMIT 1) AS execution "
        "FROM instances i JOIN instance_triggers t ON t.id = i.id WHERE i.id = ANY($1)",
        ids,
    )
    states = {}
    for row in rows:
        state = states[row["id"]] = build_state(row, decode_trigger_record(row["trigger_record"]))
        if row["execution"]:
            execution = get_decoder(Execution)(row["execution"])
            state.executions = {execution.number: execution}
    return states


async def load_summaries(database: Database, ids: list[str]) -> dict[str, InstanceState]:
    """Returns states without trigger data. They are for display; do not pass them to the engine."""
    rows = await database.fetch_by_keys(
        f"SELECT {COLUMNS} FROM instances i WHERE i.id = ANY($1)", ids
    )
    return {row["id"]: build_state(row, TriggerRecord()) for row in rows}


async def load_revisions(database: Database, ids: list[str]) -> dict[str, int]:
    rows = await database.fetch_by_keys(
        "SELECT id, revision FROM instances WHERE id = ANY($1)", ids
    )
    return {row[0]: row[1] for row in rows}


async def load_records[Stored: StoredRecord](
    database: Database, kind: type[Stored], ids: list[str]
) -> dict[str, Stored]:
    rows = await database.fetch_by_keys(
        f"SELECT id, record FROM {_TABLE_BY_RECORD_TYPE[kind]} WHERE id = ANY($1)", ids
    )
    return {row[0]: get_decoder(kind)(row[1]) for row in rows}


async def load_history[Stored: StoredRecord](
    database: Database, kind: type[Stored], parent_id: str
) -> list[Stored]:
    """Returns all records of type `kind` under `parent_id`, in order."""
    sql = f"SELECT record FROM {_TABLE_BY_RECORD_TYPE[kind]} WHERE id > $1 AND id < $2 ORDER BY id"
    rows = await database.fetch_rows(sql, *get_child_id_range(parent_id))
    return [get_decoder(kind)(row[0]) for row in rows]


async def load_activities_after(
    database: Database, instance_id: str, sequence: int, limit: int
) -> list[Activity]:
    rows = await database.fetch_rows(
        f"SELECT record FROM activities WHERE id > $1 AND id < $2 ORDER BY id LIMIT {limit}",
        build_numbered_id(instance_id, sequence),
        get_child_id_range(instance_id)[1],
    )
    return [get_decoder(Activity)(row[0]) for row in rows]


async def load_attempts(database: Database, prefixes: list[str]) -> dict[str, list[Attempt]]:
    """`prefixes` are results of `build_attempt_prefix`."""
    attempts = defaultdict(list)
    for prefix, _, record in await _fetch_child_rows(database, "attempts", "record", prefixes):
        attempts[prefix].append(get_decoder(Attempt)(record))
    return attempts


def build_child_rows_clause(table: str) -> str:
    """Returns FROM and WHERE for the rows `r` whose id has a prefix `parent.value` in `$1`."""
    return (
        f"FROM unnest($1::text[]) AS parent(value) CROSS JOIN {table} r "
        "WHERE r.id > parent.value || '.' AND r.id < parent.value || '/'"
    )


async def _fetch_child_rows(
    database: Database, table: str, column: str, ids: list[str]
) -> list[Record]:
    rows = await database.fetch_by_keys(
        f"SELECT parent.value, r.id, r.{column} {build_child_rows_clause(table)}", ids
    )
    # Sorted here, because with ORDER BY, Postgres scans the table's entire index.
    return sorted(rows, key=itemgetter(1))


async def count_items(database: Database, execution_ids: list[str]) -> dict[str, int]:
    rows = await database.fetch_rows(
        "SELECT parent.value, (SELECT max(r.id) FROM items r WHERE r.id > parent.value || '.' "
        "AND r.id < parent.value || '/') FROM unnest($1::text[]) AS parent(value)",
        execution_ids,
    )
    return {
        id: int(last_item_id.rpartition(".")[2]) + 1 for id, last_item_id in rows if last_item_id
    }


async def load_variables(database: Database, instance_ids: list[str]) -> dict[str, JsonObject]:
    variables: dict[str, JsonObject] = defaultdict(dict)
    for instance_id, id, value in await _fetch_child_rows(
        database, "variables", "value", instance_ids
    ):
        variables[instance_id][decode_json(id[len(instance_id) + 1 :])] = decode_json(value)
    return variables


async def load_latest_outputs(
    database: Database, instance_ids: list[str]
) -> dict[str, list[Execution]]:
    """Returns, by instance id, each step's latest execution that has an output."""
    rows = await database.fetch_by_keys(
        "SELECT instance_id, record FROM step_executions WHERE id IN (SELECT max(id) "
        "FROM step_executions WHERE instance_id = ANY($1) AND has_output "
        "GROUP BY instance_id, step_name) ORDER BY id",
        instance_ids,
    )
    executions = defaultdict(list)
    for instance_id, record in rows:
        executions[instance_id].append(get_decoder(Execution)(record))
    return executions


async def load_missing_history(
    database: Database, state: InstanceState, missing: HistoryNotLoaded
) -> InstanceState:
    """Returns a copy of `state` with the history that `missing` names."""
    id = state.origin.id
    state = msgspec.structs.replace(state, loaded_parts=state.loaded_parts | missing.parts)
    if HistoryPart.VARIABLES in missing.parts:
        state.variables = (await load_variables(database, [id]))[id]
    elif missing.variables:
        variable_names_by_id = {build_variable_id(id, name): name for name in missing.variables}
        rows = await database.fetch_by_keys(
            "SELECT id, value FROM variables WHERE id = ANY($1)", [*variable_names_by_id]
        )
        variables = {variable_names_by_id[row[0]]: decode_json(row[1]) for row in rows}
        state.variables = state.variables | dict.fromkeys(missing.variables, ABSENT) | variables
    if HistoryPart.OUTPUTS in missing.parts:
        state.outputs = {**collect_outputs((await load_latest_outputs(database, [id]))[id])}
    elif missing.outputs:
        outputs = collect_outputs(await _load_latest_executions(database, id, [*missing.outputs]))
        state.outputs = state.outputs | dict.fromkeys(missing.outputs, ABSENT) | outputs
    if HistoryPart.EXECUTIONS in missing.parts:
        state.executions = {
            execution.number: execution for execution in await load_history(database, Execution, id)
        }
    elif missing.executions:
        loaded = await _require_records(
            database, Execution, [build_numbered_id(id, n) for n in missing.executions]
        )
        state.executions = state.executions | {execution.number: execution for execution in loaded}
    if missing.items:
        number, indexes = missing.items
        ids = [build_numbered_id(build_numbered_id(id, number), index) for index in indexes]
        items = await _require_records(database, Item, ids)
        state.items = state.items | {(number, item.index): item for item in items}
    return state


def collect_outputs(executions: Iterable[Execution]) -> dict[str, JsonObject]:
    return {
        execution.step_name: execution.output
        for execution in executions
        if execution.output is not None
    }


async def _require_records[Stored: StoredRecord](
    database: Database, kind: type[Stored], ids: list[str]
) -> Iterable[Stored]:
    records = await load_records(database, kind, ids)
    if missing_ids := set(ids) - records.keys():
        raise LookupError(
            f"The execution state refers to {min(missing_ids)}, which is not in "
            f"{_TABLE_BY_RECORD_TYPE[kind]}."
        )
    return records.values()


async def _load_latest_executions(
    database: Database, instance_id: str, step_names: list[str]
) -> list[Execution]:
    rows = await database.fetch_rows(
        "SELECT (SELECT e.record FROM step_executions e WHERE e.instance_id = $1 "
        "AND e.step_name = step.value AND e.has_output ORDER BY e.id DESC LIMIT 1) "
        "FROM unnest($2::text[]) AS step(value)",
        instance_id,
        step_names,
    )
    return [get_decoder(Execution)(row[0]) for row in rows if row[0]]


async def find_earliest_due_time(database: Database) -> datetime | None:
    rows = await database.fetch_rows(
        f"SELECT due_at FROM instances WHERE due_at IS NOT NULL AND {_OF_ACTIVE_TENANTS} "
        "ORDER BY due_at LIMIT 1"
    )
    return to_datetime(rows[0][0]) if rows else None


async def iter_scheduled_id_batches(
    database: Database, tenant_id: str, batch_size: int
) -> AsyncIterator[list[str]]:
    """Yields the ids of the tenant's RUNNING instances that have a due time, oldest first."""
    last_created_at, last_id = datetime.fromtimestamp(0, UTC), ""
    while rows := await database.fetch_report(
        "SELECT id, created_at FROM instances WHERE tenant_id = $1 AND status = 'RUNNING' "
        "AND due_at IS NOT NULL AND (created_at, id) > ($2, $3) "
        f"ORDER BY created_at, id LIMIT {batch_size}",
        tenant_id,
        last_created_at,
        last_id,
    ):
        yield [row[0] for row in rows]
        last_id, last_created_at = rows[-1][0], to_datetime(rows[-1][1])


async def claim_due(database: Database, due_by: datetime, until: datetime, limit: int) -> list[str]:
    """Leases instances that are due at `due_by`. Unless updated, they are due again at `until`."""
    rows = await database.write_returning(
        "UPDATE instances SET due_at = $2 WHERE id IN (SELECT id FROM instances "
        f"WHERE due_at <= $1 AND {_OF_ACTIVE_TENANTS} ORDER BY due_at LIMIT {limit} "
        "FOR UPDATE SKIP LOCKED) RETURNING id",
        due_by,
        until,
    )
    return [row[0] for row in rows]


async def find_by_idempotency_key(database: Database, key: str | None) -> str | None:
    sql = "SELECT idempotency_key, id FROM instances WHERE idempotency_key = ANY($1)"
    rows = await database.fetch_by_keys(sql, [key] if key else [])
    return rows[0][1] if rows else None
