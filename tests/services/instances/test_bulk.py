from support.harness import EnumLiteral, assert_ok, get_error_codes
from support.templates import build_step, build_timer

RESULT_FIELDS = "changedCount changedIds refusals { instanceId code } hasMore endCursor"


def send_bulk_command(app, verb, by="admin", **arguments):
    return app.execute_mutation(f"instances{verb}", by, returning=RESULT_FIELDS, **arguments)


async def get_statuses(instances):
    return [(await instance.query_fields("status"))["status"] for instance in instances]


async def test_bulk_command_pages_through_matching_instances(app):
    matching_template_id, other = (
        await app.publish_template(build_timer("cool", 1)),
        await app.publish_template(build_timer("cool", 1)),
    )
    instances = [await app.start_instance(matching_template_id) for _ in range(5)]
    unmatched = await app.start_instance(other)
    filters = {"templateId": matching_template_id}

    first = assert_ok(
        await send_bulk_command(app, "Pause", filter=filters, first=3, reason="Supplier is down")
    )
    second = assert_ok(
        await send_bulk_command(app, "Pause", filter=filters, first=3, after=first["endCursor"])
    )

    assert (first["changedCount"], first["hasMore"]) == (3, True)
    assert (second["changedCount"], second["hasMore"], second["endCursor"]) == (2, False, None)
    assert first["changedIds"] + second["changedIds"] == [
        instance.id for instance in reversed(instances)
    ]
    assert await get_statuses([*instances, unmatched]) == ["PAUSED"] * 5 + ["RUNNING"]
    activity_log = await instances[-1].query_fields(
        "activities { nodes { action actor { name } details } }"
    )
    assert activity_log["activities"]["nodes"][-1] == {
        "action": "WORKFLOW_PAUSED",
        "actor": {"name": "Administrator"},
        "details": {"reason": "Supplier is down"},
    }

    assert assert_ok(await send_bulk_command(app, "Resume", filter=filters))["changedCount"] == 5
    await app.advance_clock(hours=1)
    assert await get_statuses(instances) == ["COMPLETED"] * 5
    late = assert_ok(await send_bulk_command(app, "Cancel", filter=filters))
    assert (late["changedCount"], late["refusals"]) == (0, [])


async def test_empty_filter_requires_all_argument(app):
    instance = await app.run_template(build_timer("cool", 1))

    for empty_arguments in ({}, {"filter": {}}, {"filter": {"search": "  ", "templateId": None}}):
        payload = await send_bulk_command(app, "Cancel", **empty_arguments)
        assert get_error_codes(payload) == ["INVALID_INPUT"]
    for unmatched_filter in ({"ids": []}, {"statuses": []}, {"templateId": ""}):
        result = await send_bulk_command(app, "Cancel", filter=unmatched_filter)
        assert assert_ok(result)["changedCount"] == 0
    for size in (0, 201):
        payload = await send_bulk_command(app, "Cancel", all=True, first=size)
        assert get_error_codes(payload) == ["INVALID_INPUT"]
    assert await get_statuses([instance]) == ["RUNNING"]

    assert assert_ok(await send_bulk_command(app, "Cancel", all=True))["changedIds"] == [
        instance.id
    ]


async def test_each_listed_instance_succeeds_or_fails_independently(app):
    template_id = await app.publish_template(build_timer("cool", 1))
    running, cancelled = (
        await app.start_instance(template_id),
        await app.start_instance(template_id),
    )
    hidden = await app.start_instance(template_id, by="lee")
    assert_ok(await cancelled.send_command("Cancel"))
    id_filter = {"ids": [running.id, cancelled.id, hidden.id, "nonsense"]}

    payload = await send_bulk_command(app, "Pause", "ana", filter=id_filter)
    assert get_error_codes(payload) == ["FORBIDDEN"]
    outcome = assert_ok(await send_bulk_command(app, "Cancel", "ana", filter=id_filter))

    assert outcome["changedIds"] == [running.id]
    assert {error["instanceId"]: error["code"] for error in outcome["refusals"]} == {
        cancelled.id: "INSTANCE_FINISHED",
        hidden.id: "NOT_FOUND",
        "nonsense": "NOT_FOUND",
    }
    assert await get_statuses([hidden]) == ["RUNNING"]


async def test_bulk_retry_of_parent_and_child_runs_child_once(app, receiver):
    receiver.statuses["order"] = [400]
    child = await app.publish_template(receiver.build_call("order"))
    parent = await app.run_template(build_step("buy", "SUB_WORKFLOW", {"template": child}))
    await parent.wait_for_status("FAILED", "HTTP_ERROR")

    outcome = assert_ok(
        await send_bulk_command(app, "Retry", filter={"statuses": [EnumLiteral("FAILED")]})
    )

    await parent.wait_for_status("COMPLETED")
    await app.wait_until_idle()
    assert outcome["changedIds"] == [parent.id]
    assert len(receiver.get_requests("order")) == 2
