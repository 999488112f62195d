"""Simulating a template, and replaying a draft against past instances."""

import pytest

from support.cli_process import add_tenant
from support.harness import GraphQLErrors, assert_ok
from support.templates import (
    FINANCE,
    MANAGER,
    build_approval,
    build_branch,
    build_form,
    build_greater_than,
    build_step,
    build_task,
    build_timer,
    build_update,
)

SIMULATE = """query($input: TemplateInput, $templateId: ID, $version: Int, $scenario: JSON) {
  templateSimulate(input: $input, templateId: $templateId, version: $version, scenario: $scenario) {
    problems { code field }
    simulation { status path data elapsedSeconds unmockedSteps waitingOn { kind stepId }
      refusedAnswers { code } unmetExpectations { message }
      steps { stepId inputData asked { email } } } } }"""
WHAT_IF = """query($id: ID!, $input: TemplateInput, $last: Int! = 100) {
  templateWhatIf(templateId: $id, input: $input, last: $last) {
    problems { code } replayedCount skippedCount inexactCount steps { stepId count }
    instances { instanceId statusBefore statusAfter message isExact
      deviations { stepId before { status decidedByRules }
        after { status asked { email } } } } } }"""


def build_input(*steps, **keys):
    return {"definition": {"name": "Draft", "steps": steps, **keys}}


def build_purchase_steps(limit, **keys):
    return (
        build_approval("manager", MANAGER, to=["size"], **keys),
        build_branch("size", build_greater_than("trigger.amount", limit), ["cfo"], ["book"]),
        build_approval("cfo", "lee", to=["book"]),
        build_update("book"),
    )


async def get_query_error_codes(app, query, by, **variables):
    with pytest.raises(GraphQLErrors) as caught:
        await app.execute_query(query, by, **variables)
    return caught.value.codes


async def test_simulation_uses_real_directory_and_has_no_side_effects(app, receiver):
    draft = build_input(
        build_approval("manager", MANAGER, to=["pause"]),
        build_timer("pause", 48, to=["order"]),
        receiver.build_call("order", {"amount": "{{ trigger.amount }}"}, to=["pay"]),
        build_task("pay", FINANCE),
    )
    scenario = {
        "initiator": "Ana@example.com",
        "data": {"amount": 5},
        "answers": {"manager": {"after": {"hours": 1}}},
        "expect": {"status": "COMPLETED"},
    }

    simulation = (await app.execute_query(SIMULATE, input=draft, scenario=scenario))["simulation"]

    assert simulation["path"] == ["manager", "pause", "order", "pay"]
    assert (simulation["status"], simulation["waitingOn"]) == (
        "RUNNING",
        [{"kind": "TASK", "stepId": "pay"}],
    )
    assert (simulation["elapsedSeconds"], simulation["unmockedSteps"]) == (49 * 3600, ["order"])
    assert simulation["steps"][0]["asked"] == [{"email": "max@example.com"}]
    assert simulation["steps"][2]["inputData"]["body"] == {"amount": 5}
    assert len(simulation["unmetExpectations"]) == 1
    await app.wait_until_idle()
    assert receiver.calls == []
    assert (await app.execute_query("{ instances { totalCount } }"))["totalCount"] == 0
    assert await app.execute_query("{ unreadNotificationCount }", "max") == 0


async def test_simulating_saved_version_checks_access_and_arguments(app):
    id = await app.publish_template(build_update("first"))
    await app.publish_new_version(id, build_update("second"))
    await add_tenant(app, "other")

    assert (await app.execute_query(SIMULATE, templateId=id))["simulation"]["path"] == ["second"]
    assert (await app.execute_query(SIMULATE, templateId=id, version=1))["simulation"]["path"] == [
        "first"
    ]
    assert await get_query_error_codes(app, SIMULATE, "ana", templateId=id) == ["FORBIDDEN"]
    assert await get_query_error_codes(app, WHAT_IF, "other", id=id) == ["NOT_FOUND"]
    for by, arguments, code, field in (
        ("other", {"templateId": id}, "NOT_FOUND", ["templateId"]),
        ("admin", {"templateId": id, "version": 3}, "NOT_FOUND", ["version"]),
        ("admin", {}, "INVALID_INPUT", None),
        ("admin", {"templateId": id, "scenario": [1]}, "INVALID_INPUT", ["scenario"]),
        (
            "admin",
            {"templateId": id, "scenario": {"answers": {"secnd": {}}}},
            "INVALID_INPUT",
            ["scenario", "answers", "secnd"],
        ),
        (
            "admin",
            {"input": build_input(build_update("a", to=["b"]))},
            "INVALID_TEMPLATE",
            ["steps", "0", "nextSteps", "0"],
        ),
    ):
        result = await app.execute_query(SIMULATE, by, **arguments)
        assert result == {"problems": [{"code": code, "field": field}], "simulation": None}


async def test_what_if_lists_instances_affected_by_changed_draft(app):
    id, instances = await app.publish_template(*build_purchase_steps(10_000)), {}
    for amount in (100, 6_000, 7_000, 20_000):
        instance = instances[amount] = await app.start_instance(id, {"amount": amount})
        await app.advance_clock(minutes=1)
        assert_ok(await instance.decide_approval("manager", "max"))
    assert_ok(await instances[20_000].decide_approval("cfo", "lee"))

    report = await app.execute_query(
        WHAT_IF, id=id, input=build_input(*build_purchase_steps(5_000))
    )

    assert (report["replayedCount"], report["steps"]) == (4, [{"stepId": "cfo", "count": 2}])
    assert [node["instanceId"] for node in report["instances"]] == [
        instances[7_000].id,
        instances[6_000].id,
    ]
    newest = report["instances"][0]
    assert (newest["statusBefore"], newest["statusAfter"]) == ("COMPLETED", "RUNNING")
    assert newest["deviations"][0] == {
        "stepId": "cfo",
        "before": None,
        "after": {"status": "ASSIGNED", "asked": [{"email": "lee@example.com"}]},
    }
    last_two = await app.execute_query(
        WHAT_IF, id=id, input=build_input(*build_purchase_steps(5_000)), last=2
    )
    assert last_two["steps"] == [{"stepId": "cfo", "count": 1}]

    rule = {
        "autoApproveConditions": [
            {**build_greater_than("trigger.amount", 500), "operator": "lessThan"}
        ]
    }
    by_rule = await app.execute_query(
        WHAT_IF, id=id, input=build_input(*build_purchase_steps(10_000, config=rule))
    )
    assert [node["instanceId"] for node in by_rule["instances"]] == [instances[100].id]

    capped = build_input(
        *build_purchase_steps(10_000), triggerSchema={"amount": {"type": "number", "max": 15_000}}
    )
    (too_large,) = (await app.execute_query(WHAT_IF, id=id, input=capped))["instances"]
    assert (too_large["statusAfter"], too_large["message"][:6]) == (None, "amount")


async def test_what_if_of_unchanged_draft_reports_no_deviation(app, receiver):
    loop_config = receiver.build_call("line", {"n": "{{ item }}"})["config"] | {
        "items": [1, 2],
        "collect": True,
    }
    id = await app.publish_template(
        build_form("ask", "ana", {"amount": {"type": "number", "required": True}}, to=["sign"]),
        build_approval(
            "sign",
            FINANCE,
            {"quorum": 2, "escalationStepId": "ask"},
            deadline={"days": 1, "onTimeout": ["late"]},
            to=["order"],
        ),
        receiver.build_call("order", retry={"count": 1, "delaySeconds": 0}, to=["lines"]),
        build_step("lines", "FOR_EACH", loop_config, to=["size"]),
        build_branch("size", build_greater_than("stepOutputs.ask.amount", 10), ["pause"], []),
        build_timer("pause", 24 * 30),
        build_update("late"),
    )

    async def start_and_vote(amount, *voters):
        instance = await app.start_instance(id)
        assert_ok(await instance.complete_task("ask", "ana", {"amount": amount}))
        for voter in voters:
            await app.advance_clock(minutes=5)
            assert_ok(await instance.decide_approval("sign", voter))
        await app.wait_until_idle()
        return instance

    reworked = await start_and_vote(50, "fay")
    assert_ok(await reworked.decide_approval("sign", "fin", "REJECTED"))
    assert_ok(await reworked.complete_task("ask", "ana", {"amount": 5}))
    receiver.statuses["order"] = [503]
    for voter in ("fin", "fay"):
        assert_ok(await reworked.decide_approval("sign", voter))
    await reworked.wait_for_status()
    receiver.statuses["order"] = [400]
    await (await start_and_vote(5, "fay", "fin")).wait_for_status("FAILED", "HTTP_ERROR")
    await start_and_vote(50, "fay", "fin")
    assert_ok(await (await start_and_vote(50, "fay", "fin")).send_command("Cancel"))
    timed_out = await start_and_vote(5, "fay")
    await app.advance_clock(days=2)
    await timed_out.wait_for_status()
    await start_and_vote(5)

    report = await app.execute_query(WHAT_IF, id=id)
    assert (report["replayedCount"], report["inexactCount"], report["instances"]) == (6, 0, [])

    # A replay models neither a pause nor a deactivation, and must not attribute them to the draft.
    assert_ok(await (await start_and_vote(5)).send_command("Pause"))
    await app.advance_clock(days=2)
    assert_ok(await app.execute_mutation("userDeactivate", id=app.ids["fin"]))
    report = await app.execute_query(WHAT_IF, id=id)
    assert (report["replayedCount"], report["instances"]) == (7, [])
    assert report["inexactCount"] > 0


async def test_what_if_requires_view_templates_and_view_all_instances(app):
    id = await app.publish_template(build_update("only"))
    await app.add_person("dee", roles=["designer"])
    await app.add_person("ops", roles=["operator"])

    assert await get_query_error_codes(app, WHAT_IF, "dee", id=id) == ["FORBIDDEN"]
    assert await get_query_error_codes(app, WHAT_IF, "ops", id=id) == ["FORBIDDEN"]
    assert await get_query_error_codes(app, WHAT_IF, "admin", id=id, last=1001) == ["INVALID_INPUT"]
    invalid_result = await app.execute_query(
        WHAT_IF, id=id, input=build_input(build_update("a", to=["b"]))
    )
    assert invalid_result["problems"] == [{"code": "INVALID_TEMPLATE"}]
