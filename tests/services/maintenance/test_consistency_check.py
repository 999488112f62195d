"""The consistency check behind `waypost doctor`, on deliberately corrupted databases."""

import asyncio
import json
import random

import pytest

from support.cli_process import run_cli
from support.consistency import check_consistency
from support.harness import EnumLiteral, assert_ok
from support.templates import build_approval, build_gateway, build_step, build_timer, build_update
from waypost.services.maintenance import consistency_check
from waypost.store.maintenance import consistency_queries

APPROVED = {"decision": EnumLiteral("APPROVED")}


async def collect_findings(app):
    return {(finding.subject_id, finding.kind) for finding in await check_consistency(app.runtime)}


def corrupt_database(app, sql, *arguments):
    return app.runtime.database.write_returning(sql, *arguments)


async def get_child_id(app, parent):
    query = f'{{ instances(filter: {{parentId: "{parent.id}"}}) {{ nodes {{ id }} }} }}'
    return (await app.execute_query(query))["nodes"][0]["id"]


async def test_reports_each_kind_of_stuck_instance(app, receiver, monkeypatch):
    monkeypatch.setattr(consistency_check, "BATCH_SIZE", 3)
    monkeypatch.setattr(consistency_queries, "MAX_JOBS", 2)
    timer_template_id, approval_template_id = (
        await app.publish_template(build_timer("cool", 1)),
        await app.publish_template(build_approval("sign", "max")),
    )
    call_template_id = await app.publish_template(receiver.build_call("order"))
    parent_template_id = await app.publish_template(
        build_step("sub", "SUB_WORKFLOW", {"template": approval_template_id})
    )
    limited_template_id = await app.publish_template(build_approval("sign", "max"), maxRunning=1)
    timer, task, childless_parent, unreported = [
        await app.start_instance(t)
        for t in (timer_template_id, approval_template_id, parent_template_id, parent_template_id)
    ]
    flagged = await app.run_template(
        build_approval("sign", {"type": "initiator_manager"}), by="lee"
    )
    abandoned = await app.run_template(build_approval("sign", "fay"))
    event_waiter = await app.run_template(
        build_step("paid", "WAIT_FOR_EVENT", {"event": "paid", "correlationKey": "1"})
    )
    first, queued = (
        await app.start_instance(limited_template_id),
        await app.start_instance(limited_template_id),
    )
    await app.wait_until_idle()
    await app.restart_server(worker=False)
    call, failing, *_healthy = [await app.start_instance(call_template_id) for _ in range(5)]
    late = await app.run_template(build_timer("cool", 0.1))
    assert_ok(await app.execute_mutation("instanceCancel", id=await get_child_id(app, unreported)))
    assert_ok(await first.send_command("Cancel"))
    assert_ok(await app.execute_mutation("userDeactivate", id=app.ids["fay"]))
    app.clock.advance_time(minutes=10)
    assert await collect_findings(app) == set()

    of_instance = "CAST(args AS text) LIKE '%' || $1 || '%'"
    await corrupt_database(app, f"DELETE FROM procrastinate_jobs WHERE {of_instance}", call.id)
    await corrupt_database(
        app,
        f"UPDATE procrastinate_jobs SET attempts = 9, scheduled_at = $2 WHERE {of_instance}",
        failing.id,
        app.clock.now(),
    )
    await corrupt_database(
        app, "DELETE FROM procrastinate_jobs WHERE task_name <> 'waypost.make_calls'"
    )
    await corrupt_database(app, "UPDATE instances SET due_at = NULL WHERE id = $1", timer.id)
    await corrupt_database(
        app, "DELETE FROM assignments WHERE instance_id = ANY($1)", [task.id, flagged.id]
    )
    await corrupt_database(app, "DELETE FROM instances WHERE parent_id = $1", childless_parent.id)
    await corrupt_database(app, "DELETE FROM event_waits")
    app.clock.advance_time(minutes=2)

    assert await collect_findings(app) == {
        (call.id, "JOB_MISSING"),
        (failing.id, "JOB_FAILING"),
        (timer.id, "DUE_TIME_MISSING"),
        (late.id, "OVERDUE"),
        (task.id, "TASK_UNSEEN"),
        (flagged.id, "TASK_UNSEEN"),
        (abandoned.id, "TASK_UNSEEN"),
        (childless_parent.id, "CHILD_MISSING"),
        (unreported.id, "CHILD_UNREPORTED"),
        (event_waiter.id, "EVENT_WAIT_MISSING"),
        (queued.id, "NOT_ADMITTED"),
    }


async def test_doctor_reports_inconsistent_rows_and_exits_with_1(app):
    quick_template_id = await app.publish_template(
        build_update("one", to=["two"]), build_update("two")
    )
    approval_template_id = await app.publish_template(build_approval("sign", "max"))
    gap, duplicated, overlong, unreadable, _healthy = [
        await app.start_instance(quick_template_id) for _ in range(5)
    ]
    closed = await app.start_instance(approval_template_id)
    healthy_result = await run_cli(app.settings, "doctor")
    assert (healthy_result.code, healthy_result.out) == (
        0,
        "Examined 6 instances; problems found: none.\n",
    )

    await corrupt_database(app, "DELETE FROM activities WHERE id = $1", f"{gap.id}.0000002")
    await corrupt_database(
        app,
        "UPDATE activities SET record = replace(record, '\"execution\":2', '\"execution\":1') "
        "WHERE id LIKE $1",
        f"{duplicated.id}.%",
    )
    await corrupt_database(
        app,
        "INSERT INTO activities (id, record) SELECT $1, record FROM activities WHERE id = $2",
        *(f"{overlong.id}.0000099", f"{overlong.id}.0000002"),
    )
    await corrupt_database(app, "UPDATE instances SET record = '{' WHERE id = $1", unreadable.id)
    await corrupt_database(
        app, "UPDATE step_executions SET status = 'COMPLETED' WHERE instance_id = $1", closed.id
    )
    await corrupt_database(app, "UPDATE open_counts SET count = count + 1")
    result = await run_cli(app.settings, "doctor", "--json")

    *findings, summary = map(json.loads, result.out.splitlines())
    assert (result.code, summary) == (1, {"examined": 6, "findings": len(findings)})
    assert {(finding["subjectId"], finding["kind"]) for finding in findings} == {
        (gap.id, "TRAIL_GAP"),
        (duplicated.id, "TRAIL_DUPLICATE"),
        (overlong.id, "TRAIL_DUPLICATE"),
        (unreadable.id, "CONTRADICTION"),
        (closed.id, "CONTRADICTION"),
        (app.ids["ana"], "OPEN_COUNT_WRONG"),
    }


async def test_instance_that_advances_between_reads_is_not_reported(app, monkeypatch):
    instance = await app.run_template(
        *(build_approval(f"s{n}", "max", to=[f"s{n + 1}"]) for n in range(9)), build_update("s9")
    )
    load_activity_logs, steps = consistency_check.load_activity_logs, iter(range(9))

    async def decide_and_load(*arguments):
        assert_ok(await instance.decide_approval(f"s{next(steps)}", "max"))
        return await load_activity_logs(*arguments)

    monkeypatch.setattr(consistency_check, "load_activity_logs", decide_and_load)

    assert await collect_findings(app) == set()
    assert next(steps) == 1 + consistency_check.MAX_CONFIRMATION_ATTEMPTS


@pytest.mark.settings(max_open_per_user=1000)
async def test_concurrent_traffic_causes_no_false_positives(app, receiver):
    receiver.statuses = {"order": [500, 200, 400, 200] * 30}
    undo = {"actionType": "webhook", "actionConfig": {"url": f"{receiver.url}/undo"}}
    child = await app.publish_template(
        receiver.build_call("order", retry={"count": 1, "delaySeconds": 1})
    )
    template = await app.publish_template(
        build_gateway("begin", to=["reserve", "each", "sign", "cool"]),
        receiver.build_call("reserve", to=["join"], compensate=undo),
        build_step("each", "FOR_EACH", {"items": [1, 2], "template": child}, to=["join"]),
        build_approval("sign", "max", to=["join"]),
        build_timer("cool", 1 / 3600, to=["join"]),
        build_gateway("join"),
        maxRunning=12,
    )
    rng = random.Random(7)

    async def run_random_commands():
        instance = await app.start_instance(template)
        for command in rng.choices(
            ["Pause", "Resume", "Retry", "Cancel", None], [2, 4, 3, 1, 4], k=6
        ):
            if command:
                await instance.send_command(command)
            for task in await instance.list_steps("ASSIGNED") if command is None else ():
                await app.execute_mutation("approvalDecide", "max", id=task["id"], input=APPROVED)
            app.clock.advance_time(milliseconds=100)

    async def generate_traffic():
        for _ in range(3):
            await asyncio.gather(*(run_random_commands() for _ in range(8)))
        await app.wait_until_idle()

    traffic_task, check_count = asyncio.create_task(generate_traffic()), 0
    while not traffic_task.done():
        assert await check_consistency(app.runtime) == []
        check_count += 1
    await traffic_task

    assert check_count > 1
    assert await collect_findings(app) == set()
