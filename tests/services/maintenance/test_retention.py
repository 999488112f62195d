"""Deletion of instances older than WAYPOST_RETENTION_DAYS."""

import json
from datetime import UTC, datetime

import pytest
from tortoise import Tortoise

from support.cli_process import add_tenant, run_cli
from support.consistency import check_consistency
from support.harness import Client, assert_ok
from support.templates import build_approval, build_step, build_timer, build_update
from waypost.services.maintenance.retention import run_sweep
from waypost.store.maintenance import batching, retention


async def find_tables_containing(app, id):
    tables = set()
    for model in Tortoise.apps["waypost"].values():
        table = model._meta.db_table
        rows = await app.runtime.database.fetch_report(f"SELECT * FROM {table}")
        if any(id in str(value) for row in rows for value in row):
            tables.add(table)
    return tables


async def filter_existing(instances):
    return {name for name, instance in instances.items() if await instance.query_fields("id")}


async def test_nothing_is_deleted_unless_retention_is_set(app):
    instance = await app.run_template(build_update("note"))
    await app.advance_clock(days=3650)

    await run_sweep(app.runtime)

    assert await instance.wait_for_status("COMPLETED")


@pytest.mark.settings(retention_days=30)
async def test_expired_instance_is_deleted_from_every_table(app, receiver):
    receiver.statuses["each"] = [500]
    call = {"actionType": "webhook", "actionConfig": {"url": f"{receiver.url}/each"}}
    template = await app.publish_template(
        build_update("note", to=["sign"]),
        build_approval("sign", "max", to=["each"]),
        build_step(
            "each", "FOR_EACH", {"items": [1, 2], **call}, retry={"count": 1, "delaySeconds": 0}
        ),
    )
    old, recent = await app.start_instance(template), await app.start_instance(template)
    for instance in (old, recent):
        assert_ok(await instance.decide_approval("sign", "max"))
        await instance.wait_for_status("COMPLETED")
        await app.advance_clock(days=20 if instance is old else 0)
    recent_tables = await find_tables_containing(app, recent.id)
    assert await find_tables_containing(app, old.id) >= recent_tables | {
        "attempts",
        "items",
        "notifications",
    }

    await app.advance_clock(days=11)
    await run_sweep(app.runtime)

    assert await old.query_fields("id") is None
    assert await find_tables_containing(app, old.id) == set()
    assert await find_tables_containing(app, recent.id) == recent_tables
    assert await check_consistency(app.runtime) == []


@pytest.mark.settings(retention_days=30)
async def test_retention_keeps_unfinished_instances_their_children_and_disabled_tenants(
    app, receiver, monkeypatch
):
    monkeypatch.setattr(retention, "BATCH_SIZE", 2)
    monkeypatch.setattr(batching, "MAX_BATCH_ROWS", 1)
    receiver.statuses["order"] = [400]
    quick_template_id, approval_template_id = (
        await app.publish_template(build_update("note")),
        await app.publish_template(build_approval("sign", "max")),
    )
    instances = {f"completed {n}": await app.start_instance(quick_template_id) for n in range(5)}
    instances |= {
        name: await app.start_instance(approval_template_id)
        for name in ("running", "paused", "cancelled")
    }
    instances["failed"] = await app.run_template(receiver.build_call("order"))
    instances["parent"] = await app.run_template(
        build_step("sub", "SUB_WORKFLOW", {"template": quick_template_id}, to=["sign"]),
        build_approval("sign", "max"),
    )
    assert_ok(await instances["paused"].send_command("Pause"))
    assert_ok(await instances["cancelled"].send_command("Cancel"))
    await instances["parent"].wait_for_task("sign")
    children = f'{{ instances(filter: {{parentId: "{instances["parent"].id}"}}) {{ totalCount }} }}'
    tenant_id, other = await add_tenant(app, "other"), Client(app.http, app.url)
    other.tokens["admin"] = app.tokens["other"]
    other_instance = await other.run_template(build_update("note"), by="admin")
    assert_ok(await app.execute_mutation("tenantDisable", id=tenant_id))

    await app.advance_clock(days=31)
    await run_sweep(app.runtime)

    assert await filter_existing(instances) == {"running", "paused", "failed", "parent"}
    assert await app.execute_query(children) == {"totalCount": 1}
    assert "instances" in await find_tables_containing(app, other_instance.id)

    assert_ok(await app.execute_mutation("tenantEnable", id=tenant_id))
    assert_ok(await instances["parent"].decide_approval("sign", "max"))
    await run_sweep(app.runtime)

    assert "parent" in await filter_existing(instances)
    assert await app.execute_query(children) == {"totalCount": 0}
    assert await other_instance.query_fields("id") is None


async def test_sweep_dry_run_reports_counts_without_changing_anything(app):
    await app.restart_server(worker=False)
    # The command runs on the real clock.
    app.clock.current_time = datetime(2020, 1, 1, tzinfo=UTC)
    old, due = (
        await app.run_template(build_update("note")),
        await app.run_template(build_timer("cool", 1)),
    )

    async def run_sweep_command(*options):
        result = await run_cli(app.settings, "sweep", *options, WAYPOST_RETENTION_DAYS="30")
        assert result.code == 0
        return result.out

    planned = json.loads(await run_sweep_command("--dry-run", "--json"))
    assert planned == {"dryRun": True, "dueInstances": 1, "stalledJobs": 0, "expiredInstances": 1}
    assert await due.wait_for_status("RUNNING") and await find_tables_containing(app, old.id)

    assert "Deleted 1 instances" in await run_sweep_command()
    assert await due.wait_for_status("COMPLETED") and not await find_tables_containing(app, old.id)
