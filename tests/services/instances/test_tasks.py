import asyncio
from datetime import timedelta

import pytest

from support.harness import EnumLiteral, GraphQLErrors, InstanceHandle, assert_ok, get_error_codes
from support.tasks import (
    change_directory,
    get_task,
    list_activities,
    list_inbox,
    list_notifications,
    list_users_with_tasks,
)
from support.templates import FINANCE, MANAGER, build_approval, build_form, build_task, build_update


async def test_inbox_sorts_by_priority_deadline_and_age_across_pages(app):
    instances = {}
    for id, priority, hours in (
        ("low", "LOW", 1),
        ("older", "NORMAL", None),
        ("newer", "NORMAL", None),
        ("later", "NORMAL", 48),
        ("sooner", "NORMAL", 5),
        ("urgent", "URGENT", None),
    ):
        deadline = {"deadline": {"hours": hours}} if hours else {}
        template_id = await app.publish_template(build_task(id, "lee", **deadline))
        instances[id] = await app.start_instance(template_id, priority=priority)
        await app.advance_clock(minutes=1)
    query = """query($after: String) { myTasks(first: 4, after: $after) {
        totalCount nodes { stepId } pageInfo { hasNextPage endCursor } } }"""
    first = await app.execute_query(query, "lee")
    second_page = await app.execute_query(query, "lee", after=first["pageInfo"]["endCursor"])

    order = [node["stepId"] for node in first["nodes"] + second_page["nodes"]]
    assert order == ["urgent", "sooner", "later", "older", "newer", "low"]
    assert [page["pageInfo"]["hasNextPage"] for page in (first, second_page)] == [True, False]
    assert first["totalCount"] == second_page["totalCount"] == 6

    assert_ok(
        await app.execute_mutation(
            "instancePrioritize", id=instances["low"].id, priority=EnumLiteral("HIGH")
        )
    )
    assert (await list_inbox(app, "lee"))[:2] == ["urgent", "low"]


async def test_inbox_filters_by_step_type_template_and_due_time(app):
    await app.run_template(build_approval("sign", "lee", deadline={"hours": 2}))
    await app.run_template(build_task("pack", "lee", deadline={"hours": 30}))
    template_id = await app.publish_template(build_form("fill", "lee", {"room": {"type": "text"}}))
    await app.start_instance(template_id)
    tomorrow = (app.clock.now() + timedelta(days=1)).isoformat()

    for filters, result in {
        'stepTypes: ["APPROVAL", "MANUAL_TASK"]': ["sign", "pack"],
        f'templateId: "{template_id}"': ["fill"],
        f'dueBefore: "{tomorrow}"': ["sign"],
        f'dueBefore: "{tomorrow}", stepTypes: ["MANUAL_TASK"]': [],
    }.items():
        assert await list_inbox(app, "lee", f"filter: {{{filters}}}") == result
    assert await list_users_with_tasks(app) == ["lee"]


async def test_inbox_subscription_follows_assignment_pause_and_claim(app):
    async with app.open_subscription(
        "subscription { myTasks { totalCount } }", "fay"
    ) as subscription:
        assert await anext(subscription) == {"totalCount": 0}
        instance = await app.run_template(build_task("pay", FINANCE))
        assert await anext(subscription) == {"totalCount": 1}
        assert_ok(await instance.send_command("Pause"))
        assert await anext(subscription) == {"totalCount": 0}
        payload = await instance.complete_task("pay", "fay")
        assert get_error_codes(payload) == ["INSTANCE_NOT_RUNNING"]
        assert_ok(await instance.send_command("Resume"))
        assert await anext(subscription) == {"totalCount": 1}
        assert_ok(
            await app.execute_mutation("stepClaim", "fin", id=await instance.wait_for_task("pay"))
        )
        assert await anext(subscription) == {"totalCount": 0}


async def test_one_concurrent_claim_succeeds_and_holds_until_release(app):
    instance = await app.run_template(build_task("pay", FINANCE))
    id, names = await instance.wait_for_task("pay"), ("ana", "fay", "fin")

    claims = await asyncio.gather(
        *(app.execute_mutation("stepClaim", name, id=id) for name in names)
    )
    assert sorted(map(get_error_codes, claims)) == [
        [],
        ["STEP_NOT_ASSIGNED"],
        ["STEP_NOT_ASSIGNED"],
    ]
    (winner,) = await list_users_with_tasks(app)
    loser = next(name for name in names if name != winner)
    assert (await get_task(app, id))["claimedBy"] == {"name": winner.title()}
    assert get_error_codes(await instance.complete_task("pay", loser)) == ["STEP_NOT_ASSIGNED"]
    payload = await app.execute_mutation("stepRelease", loser, id=id)
    assert get_error_codes(payload) == ["STEP_NOT_ASSIGNED"]

    assert_ok(await app.execute_mutation("stepRelease", winner, id=id))
    assert await list_users_with_tasks(app) == list(names)
    assert_ok(await instance.complete_task("pay", loser))
    payload = await app.execute_mutation("stepComplete", winner, id=id)
    assert get_error_codes(payload) == ["STEP_NOT_OPEN"]


async def test_administrator_must_reassign_and_former_assignee_keeps_visibility(app):
    instance = await app.run_template(build_task("pack", "lee"))
    task_id = await instance.wait_for_task("pack")

    async def reassign_task(by, **to):
        return get_error_codes(await app.execute_mutation("stepReassign", by, id=task_id, input=to))

    assert get_error_codes(await instance.complete_task("pack", "admin")) == ["STEP_NOT_ASSIGNED"]
    assert get_error_codes(await instance.complete_task("pack", "max")) == ["NOT_FOUND"]
    assert await reassign_task("lee", users=["max@example.com"]) == ["FORBIDDEN"]
    assert await reassign_task("admin", users=["nobody@example.com"]) == ["NOT_FOUND"]
    assert await reassign_task("admin", users=["max@example.com"], group="finance") == [
        "INVALID_INPUT"
    ]
    assert await reassign_task("admin", users=["MAX@example.com"], reason="Lee is ill") == []

    assert await list_users_with_tasks(app) == ["max"]
    assert [kind for kind, _ in await list_notifications(app, "max")] == ["TASK"]
    assert (await list_activities(instance, "STEP_REASSIGNED"))[0]["details"][
        "reason"
    ] == "Lee is ill"
    assert get_error_codes(await instance.complete_task("pack", "lee")) == ["STEP_NOT_ASSIGNED"]
    assert await instance.query_fields("status", "lee") == {"status": "RUNNING"}


async def test_task_without_eligible_assignee_is_flagged_until_one_exists(app):
    instance = await app.run_template(build_approval("sign", MANAGER), by="lee", name="Leave")

    assert (await get_task(app, await instance.wait_for_task("sign")))["status"] == "PENDING"
    assert await list_inbox(app, "admin", field="flaggedTasks") == ["sign"]
    assert await list_notifications(app, "admin") == [("ESCALATION", "Reassign: sign in Leave")]
    with pytest.raises(GraphQLErrors, match="FORBIDDEN"):
        await list_inbox(app, "lee", field="flaggedTasks")

    await change_directory(
        app, "userUpdate", id=app.ids["lee"], input={"managerId": app.ids["max"]}
    )
    assert await list_inbox(app, "admin", field="flaggedTasks") == []
    assert await list_users_with_tasks(app) == ["max"]


async def test_delegate_acts_only_within_period_and_activity_records_both_users(app):
    template_id = await app.publish_template(build_task("pack", "lee"))
    done, left = await app.start_instance(template_id), await app.start_instance(template_id)
    now = app.clock.now()
    dates = {"startsAt": now + timedelta(days=1), "endsAt": now + timedelta(days=3)}
    await change_directory(
        app, "delegationSet", "lee", input={"delegateId": app.ids["max"], **dates}
    )
    assert await list_users_with_tasks(app) == ["lee"]
    assert get_error_codes(await done.complete_task("pack", "max")) == ["NOT_FOUND"]

    await app.advance_clock(days=1)
    assert await list_users_with_tasks(app) == ["lee", "max"]
    assert_ok(await done.complete_task("pack", "max"))
    (entry,) = await list_activities(done, "STEP_COMPLETED")
    assert (entry["actor"], entry["details"]["onBehalfOfId"]) == ({"name": "Max"}, app.ids["lee"])

    await app.advance_clock(days=2)
    assert await list_users_with_tasks(app) == ["lee"]
    assert get_error_codes(await left.complete_task("pack", "max")) == ["STEP_NOT_ASSIGNED"]


async def test_deactivation_reassigns_or_flags_open_tasks_and_keeps_history(app):
    lee_or_max = {"type": "user", "users": ["lee@example.com"], "fallback": MANAGER}
    moved = await app.run_template(
        build_task("first", "lee", to=["second"]), build_task("second", lee_or_max)
    )
    assert_ok(await moved.complete_task("first", "lee"))
    await app.run_template(build_task("alone", "lee"))
    assert_ok(
        await app.execute_mutation("stepClaim", "lee", id=await moved.wait_for_task("second"))
    )

    await change_directory(app, "userDeactivate", id=app.ids["lee"])
    assert await list_inbox(app, "max") == ["second"]
    assert await list_inbox(app, "admin", field="flaggedTasks") == ["alone"]
    assert (await list_activities(moved, "STEP_COMPLETED"))[0]["actor"] == {"name": "Lee"}

    await change_directory(app, "userReactivate", id=app.ids["lee"])
    assert await list_inbox(app, "admin", field="flaggedTasks") == []


async def test_group_task_follows_membership_and_checks_eligibility_on_completion(app):
    instance = await app.run_template(build_task("pay", FINANCE))
    assert_ok(
        await app.execute_mutation("stepClaim", "fay", id=await instance.wait_for_task("pay"))
    )
    await app.restart_server(worker=False)
    swap = {"removeMemberIds": [app.ids["fay"]], "addMemberIds": [app.ids["lee"]]}
    assert_ok(await app.execute_mutation("groupUpdate", id=app.ids["finance"], input=swap))
    assert get_error_codes(await instance.complete_task("pay", "fay")) == ["STEP_NOT_ASSIGNED"]

    await app.restart_server()
    await app.wait_until_idle()
    assert await list_users_with_tasks(app) == ["ana", "fin", "lee"]
    await change_directory(app, "userUpdate", id=app.ids["fin"], input={"roles": []})
    assert await list_users_with_tasks(app) == ["ana", "lee"]
    assert_ok(await instance.complete_task("pay", "lee"))


async def test_task_is_assigned_by_role_previous_user_expression_or_initiator(app):
    await app.add_person("omar", roles=["operator"])
    instance = await app.run_template(
        build_task("a", {"type": "role", "role": "Operator"}, to=["b"]),
        build_task("b", {"type": "previous_step_user"}, to=["c"]),
        build_task("c", {"type": "dynamic", "expression": "{{ trigger.owner }}"}, to=["d"]),
        build_task("d", {"type": "initiator"}),
        data={"owner": "Fin@example.com"},
    )
    for step_id, name in zip("abcd", ("omar", "omar", "fin", "ana"), strict=True):
        assert await list_users_with_tasks(app) == [name]
        assert_ok(await instance.complete_task(step_id, name))
    await instance.wait_for_status()


async def test_required_checklist_items_must_be_checked(app):
    items = [{"label": "Badge", "required": True}, "Mug"]
    instance = await app.run_template(build_task("welcome", "lee", {"checklist": items}))

    payload = await instance.complete_task("welcome", "lee", checked=["Mug"])
    assert get_error_codes(payload) == ["CHECKLIST_INCOMPLETE"]
    payload = await instance.complete_task("welcome", "lee", checked=["Badge", "Pony"])
    assert get_error_codes(payload) == ["INVALID_INPUT"]
    assert_ok(
        await instance.complete_task("welcome", "lee", checked=["Badge"], comment="No mugs left")
    )

    output = (await instance.wait_for_status())["stepOutputs"]["welcome"]
    assert output["comments"] == "No mugs left"
    assert (output["checklist"]["completedCount"], output["checklist"]["totalCount"]) == (1, 2)


async def test_catalog_lists_only_templates_that_user_may_start(app):
    await app.add_person("omar", roles=["operator"])
    await app.publish_template(build_update("a"), name="Leave", category="People")
    restricted = {"allowedRoles": ["operator"], "allowedUsers": ["LEE@example.com"]}
    restart = await app.publish_template(
        build_update("a"), name="Restart server", category="IT", **restricted
    )
    await app.publish_template(build_update("a"), name="Hook", triggerType="WEBHOOK")
    assert_ok(await app.save_template(build_update("a"), name="Draft"))
    assert_ok(
        await app.execute_mutation(
            "templateDeactivate", id=await app.publish_template(build_update("a"), name="Old")
        )
    )

    async def list_catalog_names(by, arguments=""):
        page = await app.execute_query(
            f"{{ catalog(first: 9 {arguments}) {{ nodes {{ name }} }} }}", by
        )
        return [node["name"] for node in page["nodes"]]

    assert await list_catalog_names("ana") == await list_catalog_names("admin") == ["Leave"]
    assert (
        await list_catalog_names("lee")
        == await list_catalog_names("omar")
        == ["Leave", "Restart server"]
    )
    assert await list_catalog_names("lee", 'category: "IT"') == ["Restart server"]
    assert await list_catalog_names("lee", 'search: "SERVER"') == ["Restart server"]
    assert get_error_codes(await app.try_start(restart, by="ana")) == ["FORBIDDEN"]
    assert_ok(await app.try_start(restart, by="lee"))

    await change_directory(app, "userUpdate", id=app.ids["omar"], input={"roles": ["member"]})
    assert get_error_codes(await app.try_start(restart, by="omar")) == ["FORBIDDEN"]


@pytest.mark.settings(max_open_per_user=5)
async def test_max_open_per_user_is_exact_and_decrements_when_instance_ends(app):
    template_id = await app.publish_template(build_task("pack", "lee"))

    async def start_up_to_limit():
        results = await asyncio.gather(*(app.try_start(template_id) for _ in range(20)))
        assert {code for entry in results for code in get_error_codes(entry)} == {
            "CONCURRENCY_LIMIT"
        }
        return [
            InstanceHandle(app, entry["instance"]["id"]) for entry in results if entry["instance"]
        ]

    completed, failed, cancelled, paused, _ = await start_up_to_limit()
    assert_ok(await app.try_start(template_id, by="fay"))
    assert_ok(await completed.complete_task("pack", "lee"))
    assert_ok(await failed.complete_task("pack", "lee", outcome="FAILED"))
    assert_ok(await cancelled.send_command("Cancel", "ana"))
    assert_ok(await paused.send_command("Pause"))
    assert_ok(await failed.send_command("Cancel", "ana"))

    assert len(await start_up_to_limit()) == 3


async def test_non_object_data_is_rejected_and_task_stays_open(app):
    instance = await app.run_template(build_task("work", "lee"))

    for data in ([1], "done", 7, True):
        for outcome in (None, "REJECTED"):
            (error,) = (await instance.complete_task("work", "lee", data, outcome=outcome))[
                "userErrors"
            ]
            assert (error["code"], error["field"]) == ("INVALID_INPUT", ["data"])
            assert "must be an object" in error["message"]

    assert_ok(await instance.complete_task("work", "lee", {"done": True}))
    await instance.wait_for_status("COMPLETED")
