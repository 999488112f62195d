import asyncio
from datetime import timedelta

import pytest

from support.harness import EnumLiteral, assert_ok, get_error_codes
from support.tasks import (
    change_directory,
    get_task,
    list_activities,
    list_inbox,
    list_users_with_tasks,
)
from support.templates import (
    FINANCE,
    MANAGER,
    build_approval,
    build_form,
    build_greater_than,
    build_step,
    build_update,
)
from support.triggers import list_instance_handles, publish_event

FORBIDDEN = ["SELF_APPROVAL_FORBIDDEN"]


def build_user_assignment(*names):
    return {"type": "user", "users": [f"{name}@example.com" for name in names]}


async def set_delegation(app, name, delegate):
    delegation = {"delegateId": app.ids[delegate], "endsAt": app.clock.now() + timedelta(days=7)}
    await change_directory(app, "delegationSet", name, input=delegation)


async def test_no_assignment_type_allows_self_approval(app):
    await set_delegation(app, "max", "ana")
    initiator_assignment = {
        "type": "dynamic",
        "expression": "{{ initiator.email }}",
        "within": "finance",
    }
    late = {"hours": 1, "escalateTo": build_user_assignment("ana")}
    routes = [
        build_approval("named", "ana"),
        build_approval("group", FINANCE),
        build_approval("role", {"type": "role", "role": "member"}),
        build_approval("delegate", MANAGER),
        build_approval("chosen", initiator_assignment),
        build_approval(
            "fallback", build_user_assignment("nobody") | {"fallback": {"type": "initiator"}}
        ),
        build_approval("escalated", "lee", deadline=late),
        build_approval("reassigned", "lee"),
    ]
    instance = await app.run_template(*(route | {"entry": True} for route in routes))
    await app.advance_clock(hours=1)
    task_id = await instance.wait_for_task("reassigned")
    reassignment = await app.execute_mutation(
        "stepReassign", id=task_id, input={"users": [app.ids["ana"]]}
    )
    assert get_error_codes(reassignment) == FORBIDDEN
    assert_ok(await app.execute_mutation("stepReassign", id=task_id, input={"group": "finance"}))

    assert await list_inbox(app, "ana") == []
    for route in routes:
        task_id = await instance.wait_for_task(route["id"])
        assert get_error_codes(await instance.decide_approval(route["id"], "ana")) == FORBIDDEN, (
            route
        )
        assert get_error_codes(await app.execute_mutation("stepClaim", "ana", id=task_id)), route
        assert get_error_codes(await app.execute_mutation("stepComplete", "ana", id=task_id)), route
    assert await instance.count_steps() == {}
    flagged = await list_inbox(app, "admin", field="flaggedTasks")
    assert sorted(flagged) == ["chosen", "fallback", "named"]


async def start_by_api(app, approvals, by):
    url = f"{app.url}/api/workflow/api/trigger/{approvals}"
    async with app.http.post(url, json={}, headers=app.get_auth_headers(by)) as reply:
        assert reply.status == 202


async def start_by_event(app, approvals, by):
    assert_ok(await publish_event(app, "requested", by=by))


async def start_by_ticket(app, approvals, by):
    assert_ok(await app.execute_mutation("ticketCreate", by, input={"title": "A laptop"}))


async def start_by_sub_workflow_of_event(app, approvals, by):
    child = build_step("child", "SUB_WORKFLOW", {"template": approvals})
    await app.publish_template(child, triggers=[{"type": "EVENT", "event": "asked"}])
    assert_ok(await publish_event(app, "asked", by=by))


async def start_by_instance_completion(app, approvals, by):
    await app.run_template(build_update("a"), by=by)


@pytest.mark.parametrize(
    "cause",
    [
        start_by_api,
        start_by_event,
        start_by_ticket,
        start_by_sub_workflow_of_event,
        start_by_instance_completion,
    ],
)
async def test_indirect_requester_cannot_approve(app, cause):
    await app.add_person("eve", roles=["admin"])
    events = ("requested", "ticket.created", "workflow.completed")
    triggers = [{"type": "MANUAL"}, {"type": "API"}]
    triggers += [{"type": "EVENT", "event": name} for name in events]
    approvals = await app.publish_template(
        build_approval("sign", build_user_assignment("eve", "lee")), triggers=triggers
    )

    await cause(app, approvals, "eve")
    (instance,) = await list_instance_handles(app, approvals)
    await app.restart_server()

    assert await instance.query_fields("requester { name }") == {"requester": {"name": "Eve"}}
    assert await list_users_with_tasks(app) == ["lee"]
    assert get_error_codes(await instance.decide_approval("sign", "eve")) == FORBIDDEN
    reassignment = {
        "id": await instance.wait_for_task("sign"),
        "input": {"users": [app.ids["eve"]]},
    }
    assert get_error_codes(await app.execute_mutation("stepReassign", **reassignment)) == FORBIDDEN
    assert_ok(await instance.decide_approval("sign", "lee"))


async def test_self_approval_requires_template_opt_in(app):
    instance = await app.run_template(
        build_approval("confirm", {"type": "initiator"}, to=["petty"]),
        build_approval("petty", FINANCE, {"allowSelfApproval": True}),
    )
    assert_ok(await instance.decide_approval("confirm", "ana"))
    assert_ok(await instance.decide_approval("petty", "ana"))
    await instance.wait_for_status()


async def test_quorum_counts_one_vote_per_user_including_delegates(app):
    await set_delegation(app, "fay", "lee")
    instance = await app.run_template(
        build_approval("board", build_user_assignment("lee", "fay", "fin"), {"quorum": 2})
    )

    assert assert_ok(await instance.decide_approval("board", "lee"))["complete"] is False
    assert get_error_codes(await instance.decide_approval("board", "lee")) == ["ALREADY_DECIDED"]
    assert await list_users_with_tasks(app) == ["fay", "fin"]
    assert (
        assert_ok(await instance.decide_approval("board", "fin", comment="Fine"))["complete"]
        is True
    )

    output = (await instance.wait_for_status())["stepOutputs"]["board"]
    assert (output["outcome"], len(output["votes"])) == ("APPROVED", 2)
    assert await list_users_with_tasks(app) == []


async def test_delegate_vote_records_both_users_and_consumes_delegator_vote(app):
    await set_delegation(app, "fay", "lee")
    instance = await app.run_template(build_approval("both", FINANCE, {"quorum": "all"}))
    assert_ok(await instance.decide_approval("both", "lee"))

    (vote,) = (await get_task(app, await instance.wait_for_task("both")))["votes"]
    assert (vote["voter"], vote["onBehalfOf"]) == ({"name": "Lee"}, {"name": "Fay"})
    assert get_error_codes(await instance.decide_approval("both", "fay")) == ["ALREADY_DECIDED"]
    assert assert_ok(await instance.decide_approval("both", "fin"))["complete"] is True


async def test_concurrent_votes_close_approval_once(app, receiver):
    names = ("lee", "fay", "fin", "max")
    board = build_approval("board", build_user_assignment(*names), {"quorum": 2}, to=["order"])
    instance = await app.run_template(board, receiver.build_call("order"))
    vote = {
        "id": await instance.wait_for_task("board"),
        "input": {"decision": EnumLiteral("APPROVED")},
    }

    votes = await asyncio.gather(
        *(app.execute_mutation("approvalDecide", name, **vote) for name in names)
    )
    await app.wait_until_idle()

    assert sorted(map(get_error_codes, votes)) == [[], [], ["STEP_NOT_OPEN"], ["STEP_NOT_OPEN"]]
    assert len(receiver.get_requests("order")) == 1


async def test_sequential_approval_assigns_in_order_and_ends_on_rejection(app):
    config = {"quorum": "all", "sequential": True}
    instance = await app.run_template(
        build_approval("chain", build_user_assignment("max", "lee", "fin"), config)
    )

    assert await list_users_with_tasks(app) == ["max"]
    assert get_error_codes(await instance.decide_approval("chain", "lee")) == ["STEP_NOT_ASSIGNED"]
    assert_ok(await instance.decide_approval("chain", "max"))
    assert await list_users_with_tasks(app) == ["lee"]
    assert_ok(await instance.decide_approval("chain", "lee", "REJECTED"))

    await instance.wait_for_status("FAILED", "APPROVAL_REJECTED")
    assert await list_users_with_tasks(app) == []
    assert await app.execute_query("{ unreadNotificationCount }", "fin") == 0


async def test_deactivating_approver_does_not_complete_unanimous_vote(app):
    instance = await app.run_template(build_approval("both", FINANCE, {"quorum": "all"}))
    assert_ok(await instance.decide_approval("both", "fay"))

    await change_directory(app, "userDeactivate", id=app.ids["fin"])
    assert await list_inbox(app, "admin", field="flaggedTasks") == ["both"]

    await change_directory(
        app, "groupUpdate", id=app.ids["finance"], input={"addMemberIds": [app.ids["lee"]]}
    )
    assert assert_ok(await instance.decide_approval("both", "lee"))["complete"] is True


async def test_rejection_requires_comment_and_rework_opens_new_task(app):
    config = {"requireRejectionComment": True, "escalationStepId": "ask"}
    instance = await app.run_template(
        build_form("ask", {"type": "initiator"}, {"amount": {"type": "number"}}, to=["sign"]),
        build_approval("sign", MANAGER, config, to=["done"]),
        build_update("done"),
    )
    assert_ok(await instance.complete_task("ask", "ana", {"amount": 900}))
    first = await instance.wait_for_task("sign")
    payload = await instance.complete_task("sign", "max")
    assert get_error_codes(payload) == ["APPROVAL_STEP_REQUIRES_DECISION"]
    payload = await instance.decide_approval("sign", "max", "REJECTED", " ")
    assert get_error_codes(payload) == ["REJECTION_COMMENT_REQUIRED"]
    assert_ok(await instance.decide_approval("sign", "max", "REJECTED", "Too much"))
    assert_ok(await instance.complete_task("ask", "ana", {"amount": 90_000}))

    late = await app.execute_mutation(
        "approvalDecide", "max", id=first, input={"decision": EnumLiteral("APPROVED")}
    )
    assert get_error_codes(late) == ["STEP_NOT_OPEN"]
    assert await list_inbox(app, "max") == ["sign"]


async def test_auto_decision_rules_apply_and_defer_unparsable_values_to_approver(app):
    await app.add_person("omar", roles=["operator"])
    rules = {
        "autoRejectConditions": [build_greater_than("trigger.amount", 10_000)],
        "autoApproveConditions": [{"type": "role", "role": "operator"}],
    }
    template_id = await app.publish_template(build_approval("sign", "lee", rules))

    approved = await app.start_instance(template_id, {"amount": 50}, by="omar")
    assert (await approved.wait_for_status())["stepOutputs"]["sign"]["autoApproved"] is True
    assert (await list_activities(approved, "STEP_AUTO_APPROVED"))[0]["actor"] is None
    rejected = await app.start_instance(template_id, {"amount": 50_000}, by="omar")
    await rejected.wait_for_status("FAILED", "APPROVAL_REJECTED")
    assert await list_inbox(app, "lee") == []

    await app.start_instance(template_id, {"amount": "lots"}, by="omar")
    await app.start_instance(template_id, {"amount": 50}, by="ana")
    assert await list_inbox(app, "lee") == ["sign", "sign"]
