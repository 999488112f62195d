"""Sub-workflows: results, retries, start rules, and propagation of pause and cancel."""

import pytest

from support.harness import assert_ok, wait_until
from support.templates import build_approval, build_step, build_task, build_timer, build_update
from support.triggers import list_instance_handles, list_instances, list_statuses


def build_sub_workflow(id, template_id, data=None, **options):
    return build_step(id, "SUB_WORKFLOW", {"template": template_id, "data": data or {}}, **options)


def build_for_each(id, template_id, items, **config):
    config = {"template": template_id, "items": items, "data": {"n": "{{ item }}"}, **config}
    return build_step(id, "FOR_EACH", config)


async def test_child_that_completes_immediately_returns_outputs(app):
    await app.publish_template(
        build_update("a"), name="Double", outputs={"n": "{{ trigger.n * 2 }}"}
    )
    parent = await app.run_template(
        build_sub_workflow("c", "double", {"n": "{{ trigger.n }}"}), data={"n": 21}
    )
    assert (await parent.wait_for_status())["stepOutputs"]["c"]["n"] == 42
    (child,) = await list_instance_handles(app, parentId=parent.id)
    assert await child.query_fields("triggerType initiator { id }", "ana") == {
        "triggerType": "SUB_WORKFLOW",
        "initiator": {"id": app.ids["ana"]},
    }


async def test_child_failure_propagates_and_retry_repeats_no_finished_step(app):
    receiver = app.receiver
    receiver.statuses["ship"] = [500] * 3
    order = await app.publish_template(
        receiver.build_call("pay", to=["ship"]), receiver.build_call("ship")
    )
    middle = await app.publish_template(build_sub_workflow("c", order))
    parent = await app.run_template(
        build_sub_workflow("c", middle, retry={"count": 1, "delaySeconds": 60})
    )
    await app.wait_until_idle()
    await app.advance_clock(minutes=2)
    await parent.wait_for_status("FAILED", "HTTP_ERROR")
    assert_ok(await parent.send_command("Retry"))
    await app.wait_until_idle()
    await app.advance_clock(minutes=2)
    await parent.wait_for_status()
    assert (len(receiver.get_requests("pay")), len(receiver.get_requests("ship"))) == (1, 4)
    assert await list_statuses(app, order) == ["COMPLETED"]


async def test_rejection_in_child_is_retried_only_manually(app):
    retry = {"count": 3, "delaySeconds": 60}
    leaf = await app.publish_template(build_approval("sign", "max"))
    middle = await app.publish_template(build_sub_workflow("c", leaf, retry=retry))
    parent = await app.run_template(build_sub_workflow("c", middle, retry=retry))
    (child,) = await list_instance_handles(app, leaf)
    assert_ok(await child.decide_approval("sign", "max", "REJECTED"))
    await parent.wait_for_status("FAILED", "APPROVAL_REJECTED")
    await app.advance_clock(hours=1)
    assert await list_statuses(app) == ["FAILED"] * 3
    assert_ok(await parent.send_command("Retry"))
    await app.wait_until_idle()
    assert_ok(await child.decide_approval("sign", "max"))
    await parent.wait_for_status()


async def test_retry_policy_does_not_replace_compensated_or_cancelled_child(app):
    receiver, retry = app.receiver, {"count": 3, "delaySeconds": 60}
    receiver.statuses["ship"] = [500] * 2
    steps = receiver.build_call("pay", to=["ship"]), receiver.build_call("ship")
    compensated_id = await app.publish_template(*steps, compensateOnFailure=True)
    await (
        await app.run_template(build_sub_workflow("c", compensated_id, retry=retry))
    ).wait_for_status("FAILED", "HTTP_ERROR")

    plain = await app.publish_template(*steps)
    parent = await app.run_template(build_sub_workflow("c", plain, retry=retry))
    await app.wait_until_idle()
    assert_ok(await (await list_instance_handles(app, plain))[0].send_command("Cancel"))
    await app.advance_clock(minutes=2)
    await parent.wait_for_status("FAILED", "CHILD_CANCELLED")
    assert len(receiver.get_requests("pay")) == 2


async def test_manual_retry_reuses_repaired_child_and_replaces_cancelled_child(app):
    template_id = await app.publish_template(build_task("t", "lee"))
    parent = await app.run_template(build_sub_workflow("c", template_id))
    assert_ok(await (await list_instance_handles(app, template_id))[0].send_command("Cancel"))
    await parent.wait_for_status("FAILED", "CHILD_CANCELLED")
    assert_ok(await parent.send_command("Retry"))
    _, second = await list_instance_handles(app, template_id)
    assert_ok(await second.complete_task("t", "lee", outcome="FAILED"))
    assert await list_statuses(app, ids=[parent.id]) == ["FAILED"]
    assert_ok(await second.send_command("Retry"))
    assert_ok(await second.complete_task("t", "lee"))
    assert await list_statuses(app, ids=[parent.id]) == ["FAILED"]
    assert_ok(await parent.send_command("Retry"))
    await parent.wait_for_status()
    assert await list_statuses(app, template_id) == ["CANCELLED", "COMPLETED"]


async def test_pause_and_cancel_propagate_but_resume_keeps_manual_pause(app):
    leaf = await app.publish_template(build_task("t", "lee"))
    parent = await app.run_template(
        build_sub_workflow(
            "c", await app.publish_template(build_for_each("f", leaf, [1, 2], concurrency=2))
        )
    )
    assert_ok(await (await list_instance_handles(app, leaf))[0].send_command("Pause"))
    assert_ok(await parent.send_command("Pause"))
    assert await list_statuses(app) == ["PAUSED"] * 4
    assert_ok(await parent.send_command("Resume"))
    assert await list_statuses(app) == ["RUNNING", "RUNNING", "PAUSED", "RUNNING"]
    assert_ok(await parent.send_command("Cancel"))
    assert await list_statuses(app) == ["CANCELLED"] * 4


async def test_child_resumes_when_parent_fails_on_resume(app):
    app.receiver.statuses["call"], unblock_event = [500], app.receiver.block_responses("call")
    template_id = await app.publish_template(build_task("t", "lee"))
    parent = await app.run_template(
        build_sub_workflow("c", template_id, entry=True),
        app.receiver.build_call("call", entry=True),
    )

    async def assert_child_exists():
        assert await list_instances(app, template_id)

    await wait_until(assert_child_exists)
    await app.receiver.wait_for_requests("call")
    assert_ok(await parent.send_command("Pause"))
    unblock_event.set()
    assert await list_statuses(app) == ["PAUSED"] * 2
    assert_ok(await parent.send_command("Resume"))
    assert await list_statuses(app) == ["FAILED", "RUNNING"]


async def test_cancelling_parent_compensates_failed_child(app):
    receiver = app.receiver
    receiver.statuses["ship"] = [500]
    refund = receiver.build_call("refund")["config"]
    template_id = await app.publish_template(
        receiver.build_call("pay", to=["ship"], compensate=refund), receiver.build_call("ship")
    )
    parent = await app.run_template(build_sub_workflow("c", template_id))
    await parent.wait_for_status("FAILED", "HTTP_ERROR")
    assert_ok(await parent.send_command("Cancel"))
    assert await list_statuses(app) == ["CANCELLED"] * 2
    assert len(receiver.get_requests("refund")) == 1


@pytest.mark.settings(max_depth=3)
async def test_recursive_template_stops_at_max_depth(app):
    parent = await app.run_template(build_sub_workflow("c", "Again"), name="Again")
    await parent.wait_for_status("FAILED", "DEPTH_LIMIT_EXCEEDED")
    assert await list_statuses(app) == ["FAILED"] * 4


@pytest.mark.parametrize(
    ("caller", "data", "expected_status", "expected_code"),
    [
        ("ana", {}, "FAILED", "FORBIDDEN"),
        ("member", {}, "FAILED", "FORBIDDEN"),
        ("operator", {}, "COMPLETED", None),
        ("operator", {"n": "many"}, "FAILED", "FORM_VALIDATION_FAILED"),
        ("operator", 5, "FAILED", "INVALID_INPUT"),
    ],
)
async def test_child_enforces_its_start_rules_for_users_and_api_keys(
    app, caller, data, expected_status, expected_code
):
    form = {"n": {"type": "number"}}
    restricted_id = await app.publish_template(
        build_update("a"), allowedRoles=["operator"], triggerSchema=form
    )
    template_id = await app.publish_template(
        build_sub_workflow("c", restricted_id, "{{ trigger.data }}")
    )
    for role in ("member", "operator"):
        key = {"role": role, "name": role}
        app.tokens[role] = assert_ok(
            await app.execute_mutation("apiKeyCreate", returning="secret", input=key)
        )["secret"]
    parent = await app.start_instance(template_id, {"data": data}, caller)
    await parent.wait_for_status(expected_status, expected_code)


async def test_unknown_child_template_fails_step(app):
    await (await app.run_template(build_sub_workflow("c", "Nothing"))).wait_for_status(
        "FAILED", "NOT_FOUND"
    )


async def test_for_each_keeps_result_order_and_retries_only_failed_children(app):
    app.receiver.statuses["sync"] = [200, 200, 500]
    call = app.receiver.build_call("sync", {"n": "{{ trigger.n }}"})
    template_id = await app.publish_template(call, outputs={"n": "{{ trigger.n }}"})
    parent = await app.run_template(
        build_for_each("f", template_id, list(range(12)), concurrency=3, collect=True)
    )
    await parent.wait_for_status("FAILED", "ITEMS_FAILED")
    assert_ok(await parent.send_command("Retry"))
    results = (await parent.wait_for_status())["stepOutputs"]["f"]["results"]
    assert results == [{"n": n} for n in range(12)]
    assert (await list_statuses(app, template_id), len(app.receiver.calls)) == (
        ["COMPLETED"] * 12,
        13,
    )


async def test_pending_child_is_not_admitted_while_parent_is_paused(app):
    template_id = await app.publish_template(build_task("t", "lee"), maxRunning=1)
    first = await app.start_instance(template_id)
    parent = await app.run_template(build_sub_workflow("c", template_id))
    assert await list_statuses(app, template_id) == ["RUNNING", "PENDING"]
    assert_ok(await parent.send_command("Pause"))
    assert_ok(await first.complete_task("t", "lee"))
    assert await list_statuses(app, template_id) == ["COMPLETED", "PENDING"]
    assert_ok(await parent.send_command("Resume"))
    assert await list_statuses(app, template_id) == ["COMPLETED", "RUNNING"]


async def test_step_fails_while_child_business_key_is_in_use(app):
    template_id = await app.publish_template(build_timer("w", 1), businessKey="{{ trigger.key }}")
    await app.start_instance(template_id, {"key": 1})
    parent = await app.run_template(build_sub_workflow("c", template_id, {"key": 1}))
    await parent.wait_for_status("FAILED", "ALREADY_EXISTS")
    await app.advance_clock(hours=1)
    assert_ok(await parent.send_command("Retry"))
    assert await list_statuses(app, template_id) == ["COMPLETED", "RUNNING"]


async def test_step_timeout_cancels_child_and_releases_its_business_key(app):
    template_id = await app.publish_template(
        build_task("t", "lee"), businessKey="{{ trigger.key }}"
    )
    deadline = {"hours": 1, "onTimeout": ["again"]}
    await app.run_template(
        build_sub_workflow("c", template_id, {"key": 1}, deadline=deadline),
        build_sub_workflow("again", template_id, {"key": 1}),
    )
    await app.wait_until_idle()
    await app.advance_clock(hours=1)
    assert await list_statuses(app) == ["RUNNING", "CANCELLED", "RUNNING"]
