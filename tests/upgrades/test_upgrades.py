"""The current version migrates the dumps of earlier releases and finishes their instances."""

from collections import Counter

import pytest

from support.consistency import check_consistency
from support.harness import InstanceHandle, assert_ok
from upgrades.dump import CREDENTIALS
from upgrades.restore import WAITING_DUMP_NAMES, restore_dump
from waypost.store.connect import open_database

pytestmark = pytest.mark.parametrize("dump_name", WAITING_DUMP_NAMES)

RUNNING_SCENARIOS = "task form approval timer retry join parent items event queued".split()  # noqa: SIM905
DUMPED_STATUSES = dict.fromkeys(RUNNING_SCENARIOS, "RUNNING") | {
    "paused": "PAUSED",
    "failed": "FAILED",
    "cancelling": "CANCELLING",
}
SCHEMA_QUERIES = {
    "sqlite": "SELECT type, name, sql FROM sqlite_master",
    "postgres": """
        SELECT concat_ws(' ', table_name, column_name, udt_name, is_nullable, column_default)
        FROM information_schema.columns WHERE table_schema = 'public'
        UNION SELECT indexname FROM pg_indexes WHERE schemaname = 'public'
        UNION SELECT oid::regprocedure::text FROM pg_proc
            WHERE pronamespace = 'public'::regnamespace
        UNION SELECT concat_ws(' ', tgname, tgenabled) FROM pg_trigger WHERE NOT tgisinternal
        UNION SELECT value FROM installation_facts WHERE id = 'procrastinate'""",
}


@pytest.mark.settings(**CREDENTIALS)
async def test_instances_waiting_at_every_kind_of_step_finish_after_an_upgrade(
    upgraded_app, receiver
):
    app = upgraded_app
    page = await app.execute_query(
        "{ instances { nodes { id status correlationId parent { id } } } }"
    )
    nodes = {node["correlationId"]: node for node in page["nodes"] if not node["parent"]}
    assert {name: node["status"] for name, node in nodes.items()} == DUMPED_STATUSES
    assert await check_consistency(app.runtime) == []
    instances = {name: InstanceHandle(app, node["id"]) for name, node in nodes.items()}

    await app.restart_server()
    assert_ok(await instances["task"].complete_task("work", "lee"))
    assert_ok(await instances["join"].complete_task("work", "lee"))
    assert_ok(await instances["form"].complete_task("ask", "lee", {"size": 3}))
    assert assert_ok(await instances["approval"].decide_approval("sign", "fin"))["complete"] is True
    assert_ok(
        await app.execute_mutation("eventPublish", input={"name": "go", "correlationKey": "key"})
    )
    assert_ok(await instances["paused"].send_command("Resume"))
    assert_ok(await instances["failed"].send_command("Retry"))
    await app.advance_clock(hours=2)

    for name, instance in instances.items():
        data = await instance.wait_for_status("CANCELLED" if name == "cancelling" else "COMPLETED")
        assert data["trigger"] == {"big": 2**70, "text": "Zoë's"}
    single_calls = dict.fromkeys(("retry", "joined", "failed", "undo", "queued"), 1)
    assert Counter(call.path for call in receiver.calls) == single_calls | {"items": 2}
    assert {call.headers["X-Token"] for call in receiver.calls} == {"open sesame"}
    assert await check_consistency(app.runtime) == []


async def fetch_schema(settings):
    async with open_database(settings) as database:
        return set(map(tuple, await database.fetch_report(SCHEMA_QUERIES[database.dialect])))


async def test_upgraded_schema_equals_new_schema(settings, dump_name):
    new_schema = await fetch_schema(settings)

    await restore_dump(settings, dump_name)

    assert await fetch_schema(settings) == new_schema
