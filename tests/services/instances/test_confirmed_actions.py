"""API features that let a client apply exactly the change that its user confirmed."""

from support.harness import assert_ok, get_error_codes
from support.templates import FINANCE, build_approval


async def test_secret_set_without_overwrite_rejects_an_existing_name(app):
    secret = {"name": "ERP_TOKEN", "value": "first-value", "overwrite": False}
    assert_ok(await app.execute_mutation("secretSet", input=secret))

    payload = await app.execute_mutation("secretSet", input=secret)
    assert get_error_codes(payload) == ["ALREADY_EXISTS"]
    assert_ok(await app.execute_mutation("secretSet", input=secret | {"overwrite": True}))


async def test_open_task_count_includes_paused_and_excludes_finished_tasks(app):
    template_id = await app.publish_template(build_approval("check", FINANCE))
    paused, cancelled, _ = [await app.start_instance(template_id) for _ in range(3)]
    assert_ok(await paused.send_command("Pause"))
    assert_ok(await cancelled.send_command("Cancel"))

    users = await app.execute_query("{ users { nodes { name openTaskCount } } }")

    counts = {user["name"]: user["openTaskCount"] for user in users["nodes"]}
    assert (counts["Fay"], counts["Lee"]) == (2, 0)


async def test_migration_excludes_instances_started_after_its_dry_run(app):
    template_id = await app.publish_template(build_approval("check", FINANCE))
    await app.start_instance(template_id)
    await app.publish_new_version(
        template_id, build_approval("check", FINANCE, name="Second check")
    )
    plan = {"templateId": template_id, "version": 2}
    dry_run = await app.execute_mutation(
        "instancesMigrate", returning="movedCount createdUntil", input=plan | {"dryRun": True}
    )
    await app.advance_clock(minutes=1)
    await app.publish_new_version(template_id, build_approval("check", FINANCE, name="Third check"))
    later = await app.start_instance(template_id)

    plan["createdUntil"] = dry_run["createdUntil"]
    migration = assert_ok(
        await app.execute_mutation("instancesMigrate", returning="movedCount", input=plan)
    )

    assert migration["movedCount"] == dry_run["movedCount"] == 1
    assert await later.query_fields("templateVersion") == {"templateVersion": 3}
