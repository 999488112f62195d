"""Seeds a large Postgres installation: runs a few hundred instances, then copies their rows."""

import asyncio
import random

import asyncpg
from server import USER_ERRORS
from waypost_engine import APPROVE_MUTATION, build_approval, build_timestamp_step, link_steps

REQUESTERS = [f"requester{n}" for n in range(10)]
PROTOTYPE_COUNT = 200
# For each table, the SQL condition that joins its rows `r` to a prototype instance `p`.
JOIN_CONDITIONS = {
    "instances": "r.id = p.id",
    "instance_triggers": "r.id = p.id",
    "audit_entries": "r.subject_id = p.id",
    "notifications": "r.instance_id = p.id",
    **dict.fromkeys(
        ("step_executions", "activities", "variables", "assignments"),
        "r.id > p.id || '.' AND r.id < p.id || '/'",
    ),
}
# The columns whose values contain the instance id.
INSTANCE_ID_COLUMNS = {"id", "instance_id", "execution_id", "subject_id", "inbox_order"}
START_MUTATION = f"""mutation($input: InstanceStartInput!) {{ instanceStart(input: $input) {{
  instance {{ id waitingOn {{ stepExecutionId }} }} {USER_ERRORS} }} }}"""
CANCEL_MUTATION = f"mutation($id: ID!) {{ instanceCancel(id: $id) {{ {USER_ERRORS} }} }}"


async def seed_installation(server, database_url, finished_count, waiting_count):
    """Returns the template ids. All waiting instances have one approver: an inbox's worst case."""
    for name in (*REQUESTERS, "approver"):
        await server.add_member(name)
    steps = link_steps(build_approval(), build_timestamp_step(0))
    template_ids = [await server.publish_template(f"Request type {n}", steps) for n in range(20)]
    rng = random.Random(1)

    async def start_instance():
        input = {
            "templateId": rng.choice(template_ids),
            "priority": rng.choices(["LOW", "NORMAL", "HIGH", "URGENT"], [5, 85, 9, 1])[0],
            "data": {"item": f"Item {rng.random():.8f}", "amount": rng.randrange(10**5)},
            "correlationId": "order",
        }
        payload = await server.execute_query(START_MUTATION, rng.choice(REQUESTERS), input=input)
        return payload["instance"]

    finished_prototypes = [await start_instance() for _ in range(PROTOTYPE_COUNT)]
    for instance in finished_prototypes:
        if rng.random() < 0.05:
            await server.execute_query(CANCEL_MUTATION, id=instance["id"])
        else:
            task_id = instance["waitingOn"][0]["stepExecutionId"]
            await server.execute_query(APPROVE_MUTATION, "approver", id=task_id)
    waiting_prototypes = [await start_instance() for _ in range(PROTOTYPE_COUNT)]

    await server.stop()
    async with asyncpg.create_pool(database_url, min_size=0, max_size=2) as pool:
        batches = [
            (finished_prototypes, finished_count, finished_count + waiting_count),
            (waiting_prototypes, waiting_count, waiting_count),
        ]
        await asyncio.gather(*(_populate_table(pool, table, batches) for table in JOIN_CONDITIONS))
        await pool.execute(
            "UPDATE open_counts c SET count = (SELECT count(*) FROM instances "
            "WHERE initiator_id = c.id AND finished_at IS NULL)"
        )
        await pool.execute("VACUUM ANALYZE")
        await pool.execute("CHECKPOINT")
    await server.start()
    return template_ids


async def _populate_table(pool, table, batches):
    """Truncates `table` in the same transaction, so that `wal_level=minimal` skips the WAL."""
    async with pool.acquire() as connection, connection.transaction():
        await connection.execute(
            f"""CREATE TEMP TABLE original_rows ON COMMIT DROP AS TABLE {table};
            TRUNCATE {table}; INSERT INTO {table} TABLE original_rows"""
        )
        for prototypes, instance_count, max_age_seconds in batches:
            prototype_ids = [prototype["id"] for prototype in prototypes]
            copy_count = instance_count // PROTOTYPE_COUNT
            await _copy_rows(connection, table, prototype_ids, copy_count, max_age_seconds)


async def _copy_rows(connection, table, prototype_ids, copy_count, max_age_seconds):
    """Dates the copies one second apart from `max_age_seconds` ago, with ids in the same order."""
    age_sql = f"({max_age_seconds} - (copy * {len(prototype_ids)} + r.ordinal - 1))"
    new_id_sql = f"lpad(to_hex(2000000000 - {age_sql}), 13, '0') || substr(r.prototype_id, 14)"
    columns = {}
    sql = "SELECT column_name, data_type FROM information_schema.columns WHERE table_name = $1"
    for name, data_type in await connection.fetch(sql, table):
        columns[name] = f"r.{name}"
        if name in INSTANCE_ID_COLUMNS:
            columns[name] = f"replace(r.{name}, r.prototype_id, {new_id_sql})"
        elif name in ("correlation_id", "business_key"):
            columns[name] = f"'order-' || {age_sql}"
        elif data_type.startswith("timestamp"):
            columns[name] = f"r.{name} - {age_sql} * interval '1 second'"
    await connection.execute(
        f"""WITH prototype_rows AS MATERIALIZED (
            SELECT r.*, p.id AS prototype_id, p.ordinal
            FROM unnest($1::text[]) WITH ORDINALITY AS p(id, ordinal)
            JOIN original_rows r ON {JOIN_CONDITIONS[table]}
        ) INSERT INTO {table} ({", ".join(columns)}) SELECT {", ".join(columns.values())}
        FROM generate_series(0, {copy_count - 1}) AS copy,
            LATERAL (SELECT * FROM prototype_rows WHERE copy >= 0 OFFSET 0) AS r""",
        prototype_ids,
    )
