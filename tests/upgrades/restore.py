"""Restores the dumps that `dump.py` wrote, and accesses their data."""

import hashlib
import json
import sqlite3
from contextlib import asynccontextmanager, closing

import asyncpg

from support.harness import InstanceHandle, assert_ok
from upgrades.dump import DUMP_DIRECTORY
from waypost.settings import get_secret_value

DUMP_NAMES = sorted({path.name.partition(".")[0] for path in DUMP_DIRECTORY.glob("*.sql")})
WAITING_DUMP_NAMES = [name for name in DUMP_NAMES if name.isdigit()]
OPTIONAL_FIELD_DUMP_NAMES = [name for name in DUMP_NAMES if name.endswith("-optional-fields")]


@asynccontextmanager
async def connect_to_postgres(settings):
    connection = await asyncpg.connect(get_secret_value(settings.database_url))
    try:
        yield connection
    finally:
        await connection.close()


async def execute_script(settings, script):
    """Executes several SQL statements without migrating the database."""
    if settings.database_url:
        async with connect_to_postgres(settings) as connection:
            await connection.execute(script)
    else:
        with closing(sqlite3.connect(settings.sqlite_file)) as connection:
            connection.executescript(script)


async def execute_sql(settings, sql, *arguments):
    """Executes one SQL statement without migrating the database, and returns its rows."""
    if settings.database_url:
        async with connect_to_postgres(settings) as connection:
            return await connection.fetch(sql, *arguments)
    with closing(sqlite3.connect(settings.sqlite_file, autocommit=True)) as connection:
        return connection.execute(sql.replace("$", "?"), arguments).fetchall()


async def restore_dump(settings, dump_name):
    """Replaces the test's database with the dump. The next `open_database` migrates it."""
    dialect = "postgres" if settings.database_url else "sqlite"
    if dialect == "postgres":
        await execute_script(settings, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    else:
        for path in settings.data_dir.iterdir():
            path.unlink()
    dump_file = DUMP_DIRECTORY / f"{dump_name}.{dialect}.sql"
    await execute_script(settings, dump_file.read_text(encoding="utf-8"))


async def create_token(app, name):
    """Creates a token for a user of the dump, which stores only the hashes of its own tokens."""
    token_input = {"userId": f"{name}@example.com", "name": "After the upgrade"}
    payload = await app.execute_mutation("tokenCreate", returning="secret", input=token_input)
    app.tokens[name] = assert_ok(payload)["secret"]


async def redirect_webhooks(app):
    """Points the secret `OUTSIDE`, the base URL of the dump's webhooks, at `app.receiver`."""
    secret = {"name": "OUTSIDE", "value": app.receiver.url}
    assert_ok(await app.execute_mutation("secretSet", input=secret))


async def find_instance(app, correlation_id):
    """Returns the scenario's top-level instance. Its children have the same `correlationId`."""
    query = """query($id: String) {
        instances(filter: {correlationId: $id}) { nodes { id parent { id } } } }"""
    page = await app.execute_query(query, id=correlation_id)
    (instance_id,) = (node["id"] for node in page["nodes"] if not node["parent"])
    return InstanceHandle(app, instance_id)


def compute_address(tenant_id, key):
    """Returns the stored address of a wait for the event `go` with the correlation key `key`."""
    return hashlib.sha256(ascii((tenant_id, "go", key)).encode()).hexdigest()


async def restore_waiting_instance(settings, business_key, correlation_key, value, stored_key):
    """Restores dump 0003, and rewrites the keys of its `event` instance.

    `business_key` and `correlation_key` are the template's expressions, `value` is `trigger.order`,
    and `stored_key` is what both expressions rendered to before the upgrade.
    """
    await restore_dump(settings, "0003")
    ((instance_id, tenant_id, template_id),) = await execute_sql(
        settings, "SELECT id, tenant_id, template_id FROM instances WHERE correlation_id = 'event'"
    )
    ((definition_json,),) = await execute_sql(
        settings, "SELECT definition FROM template_versions WHERE template_id = $1", template_id
    )
    definition = json.loads(definition_json) | {"businessKey": business_key}
    definition["steps"][0]["config"]["correlationKey"] = correlation_key
    trigger_record = json.dumps({"trigger": {"order": value}})
    for statement in (
        (
            "UPDATE template_versions SET definition = $1 WHERE template_id = $2",
            json.dumps(definition),
            template_id,
        ),
        ("UPDATE instance_triggers SET record = $1 WHERE id = $2", trigger_record, instance_id),
        ("UPDATE instances SET business_key = $1 WHERE id = $2", stored_key, instance_id),
        ("UPDATE event_waits SET address = $1", compute_address(tenant_id, stored_key)),
    ):
        await execute_sql(settings, *statement)
    return instance_id, tenant_id, template_id
