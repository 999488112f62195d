"""Repairs: migrating instances, moving a timer, correcting a variable, skipping a compensation."""

from datetime import timedelta

from support.cli_process import add_tenant
from support.harness import assert_ok, get_error_codes
from support.templates import (
    build_approval,
    build_branch,
    build_greater_than,
    build_task,
    build_timer,
    build_update,
)

REPORT_FIELDS = "version movedCount blockedCount blocked { instanceId reasons { code message } }"


async def migrate_instances(app, template_id, by="admin", **options):
    arguments_text = {"templateId": template_id, **options}
    return await app.execute_mutation(
        "instancesMigrate", by, returning=REPORT_FIELDS, input=arguments_text
    )


async def get_versions(*instances):
    return [(await instance.read_state())["templateVersion"] for instance in instances]


async def list_activity_details(instance, action):
    activity_log = await instance.query_fields(
        "activities { nodes { action details actor { name } } }"
    )
    entries = (entry for entry in activity_log["activities"]["nodes"] if entry["action"] == action)
    return [(entry["actor"]["name"], entry["details"]) for entry in entries]


async def test_dry_run_reports_blocked_instances_and_step_mapping_migrates_them(app):
    template_id = await app.publish_template(
        build_approval("sign", "max", to=["pack"]), build_task("pack", "lee")
    )
    signing, packing, done = [await app.start_instance(template_id) for _ in range(3)]
    for instance in (packing, done):
        assert_ok(await instance.decide_approval("sign", "max"))
    assert_ok(await done.complete_task("pack", "lee"))
    await app.publish_new_version(
        template_id,
        build_approval("sign", "max", to=["ship"]),
        build_task("ship", "lee", to=["bill"]),
        build_update("bill"),
    )
    await app.add_person("ops", roles=["operator"])

    report = assert_ok(await migrate_instances(app, template_id, "ops", dryRun=True))
    assert (report["version"], report["movedCount"], report["blockedCount"]) == (2, 1, 1)
    ((blocked, (reason,)),) = [entry.values() for entry in report["blocked"]]
    assert (blocked, reason["code"]) == (packing.id, "MIGRATION_BLOCKED")
    assert "`pack` is open" in reason["message"]
    assert await get_versions(signing, packing, done) == [1, 1, 1]

    assert await migrate_instances(app, template_id, "ops") == report
    assert await get_versions(signing, packing, done) == [2, 1, 1]
    mapped = await migrate_instances(
        app, template_id, "ops", stepMapping=[{"from": "pack", "to": "ship"}]
    )
    assert (mapped["movedCount"], mapped["blockedCount"]) == (1, 0)
    assert (await migrate_instances(app, template_id))["movedCount"] == 0

    await app.restart_server()
    assert_ok(await packing.complete_task("ship", "lee"))
    assert (await packing.wait_for_status())["variables"] == {"bill": True}
    assert await list_activity_details(packing, "WORKFLOW_MIGRATED") == [
        ("Ops", {"from": 1, "to": 2})
    ]


async def test_failed_instance_is_migrated_and_retried(app):
    template_id = await app.publish_template(build_update("total", {"sum": "{{ trigger.amonut }}"}))
    failed, other = (
        await app.start_instance(template_id, {"amount": 5}),
        await app.start_instance(template_id, {"amount": 6}),
    )
    await app.publish_new_version(
        template_id, build_update("total", {"sum": "{{ trigger.amount }}"})
    )
    unrelated = await app.run_template(build_task("elsewhere", "lee"))

    assert (await migrate_instances(app, template_id, fromVersion=2))["movedCount"] == 0
    report = await migrate_instances(
        app, template_id, instanceIds=[failed.id, failed.id, unrelated.id]
    )

    assert (report["movedCount"], report["blocked"][0]["reasons"][0]["code"]) == (1, "NOT_FOUND")
    assert await get_versions(failed, other, unrelated) == [2, 1, 1]
    assert_ok(await failed.send_command("Retry"))
    assert (await failed.wait_for_status())["variables"] == {"sum": 5}


async def test_unauthorized_or_invalid_migration_changes_nothing(app):
    template_id = await app.publish_template(build_task("pack", "lee"))
    instance = await app.start_instance(template_id)
    await app.publish_new_version(
        template_id, build_task("pack", "lee", to=["bill"]), build_update("bill")
    )
    await add_tenant(app, "other")
    duplicate_mapping = [{"from": "pack", "to": "pack"}, {"from": "pack", "to": "bill"}]

    for by, options, code in (
        ("ana", {"instanceIds": [instance.id]}, "FORBIDDEN"),
        ("ana", {"dryRun": True}, "FORBIDDEN"),
        ("other", {}, "NOT_FOUND"),
        ("admin", {"version": 3}, "NOT_FOUND"),
        ("admin", {"stepMapping": [{"from": "pack", "to": "pak"}]}, "INVALID_INPUT"),
        ("admin", {"stepMapping": duplicate_mapping}, "INVALID_INPUT"),
    ):
        assert get_error_codes(await migrate_instances(app, template_id, by, **options)) == [code]
    assert (await migrate_instances(app, template_id, instanceIds=[]))["movedCount"] == 0
    assert await get_versions(instance) == [1]


async def test_moved_timer_fires_only_at_new_time(app):
    instance = await app.run_template(
        build_timer("pause", 1, to=["pack"]), build_task("pack", "lee")
    )
    timer, later = await instance.wait_for_task("pause"), app.clock.now() + timedelta(hours=5)

    payload = await app.execute_mutation("timerMove", "ana", id=timer, dueAt=later)
    assert get_error_codes(payload) == ["FORBIDDEN"]
    assert_ok(
        await app.execute_mutation("timerMove", id=timer, dueAt=later, reason="The lorry is late.")
    )
    await app.advance_clock(hours=4)
    assert await instance.count_steps() == {}
    assert_ok(await app.execute_mutation("timerMove", id=timer, dueAt=later - timedelta(days=1)))
    await app.wait_until_idle()

    assert await instance.count_steps() == {"pause": 1}
    (actor_name, first), _ = await list_activity_details(instance, "TIMER_MOVED")
    assert (actor_name, first["reason"]) == ("Administrator", "The lorry is late.")
    payload = await app.execute_mutation("timerMove", id=timer, dueAt=later)
    assert get_error_codes(payload) == ["STEP_NOT_OPEN"]
    no_timer = await app.execute_mutation(
        "timerMove", id=await instance.wait_for_task("pack"), dueAt=later
    )
    assert get_error_codes(no_timer) == ["INVALID_STEP_TYPE"]


async def test_corrected_variable_allows_retry_of_failed_branch(app):
    instance = await app.run_template(
        build_update("read", {"amount": "12,500"}, to=["size"]),
        build_branch("size", build_greater_than("variables.amount", 10_000), ["large"], []),
        build_update("large"),
    )
    await instance.wait_for_status("FAILED", "CONDITION_FAILED")

    def correct_variable(by):
        fix = {"name": "amount", "value": 12_500, "reason": "A comma."}
        return app.execute_mutation("instanceCorrectVariable", by, id=instance.id, **fix)

    assert get_error_codes(await correct_variable("ana")) == ["FORBIDDEN"]
    assert_ok(await correct_variable("admin"))
    assert_ok(await instance.send_command("Retry"))

    assert (await instance.wait_for_status())["variables"] == {"amount": 12_500, "large": True}
    change = {"name": "amount", "before": '"12,500"', "after": "12500", "reason": "A comma."}
    assert await list_activity_details(instance, "VARIABLE_CORRECTED") == [
        ("Administrator", change)
    ]
    assert get_error_codes(await correct_variable("admin")) == ["INSTANCE_FINISHED"]


async def test_skipping_failed_compensation_requires_permission_and_reason(app):
    receiver = app.receiver
    receiver.statuses["refund"] = [410, 410]
    instance = await app.run_template(
        receiver.build_call(
            "reserve", to=["pay"], compensate=receiver.build_call("release")["config"]
        ),
        receiver.build_call("pay", to=["pack"], compensate=receiver.build_call("refund")["config"]),
        build_task("pack", "lee"),
    )
    await instance.wait_for_task("pack")

    async def skip_compensation(by, reason="Refunded by hand."):
        return get_error_codes(
            await app.execute_mutation("instanceRetry", by, id=instance.id, skipUndo=reason)
        )

    assert await skip_compensation("admin") == ["INSTANCE_NOT_FAILED"]
    assert_ok(await instance.send_command("Cancel", "ana"))
    await instance.wait_for_status("CANCELLING", "COMPENSATION_FAILED")
    assert_ok(await instance.send_command("Retry"))
    await app.wait_until_idle()
    assert (await skip_compensation("ana"), await skip_compensation("fay")) == (
        ["FORBIDDEN"],
        ["NOT_FOUND"],
    )
    assert await skip_compensation("admin", " ") == ["INVALID_INPUT"]
    await instance.wait_for_status("CANCELLING", "COMPENSATION_FAILED")
    assert receiver.get_requests("release") == []

    assert await skip_compensation("admin") == []
    await instance.wait_for_status("CANCELLED")
    assert [call.path for call in receiver.calls[2:]] == ["refund", "refund", "release"]
    details = {"compensates": 2, "reason": "Refunded by hand."}
    assert await list_activity_details(instance, "COMPENSATION_SKIPPED") == [
        ("Administrator", details)
    ]
    assert await skip_compensation("admin") == ["INSTANCE_FINISHED"]
