"""The instances that `dump.py` creates. Each has its scenario's name as its `correlationId`."""

from datetime import timedelta
from unittest.mock import patch

from support.harness import assert_ok
from support.templates import (
    FINANCE,
    MANAGER,
    build_action,
    build_approval,
    build_form,
    build_gateway,
    build_step,
    build_task,
    build_timer,
    build_update,
)
from waypost.engine.runtime import command_context

TRIGGER_DATA = {"big": 2**70, "text": "Zoë's"}
HOURLY_RETRY = {"count": 1, "delaySeconds": 3600}


def build_webhook_config(path):
    """The base URL is a secret, so that a test can redirect the calls to its own receiver."""
    return {"url": "{{ secrets.OUTSIDE }}/" + path, "headers": {"X-Token": "{{ secrets.TOKEN }}"}}


def build_webhook_action(path, **config):
    return {"actionType": "webhook", "actionConfig": build_webhook_config(path) | config}


def build_call(step_id, **step_keys):
    return build_action(step_id, "webhook", build_webhook_config(step_id), **step_keys)


def build_for_each(path, items, config=None, **step_keys):
    config = {"items": items, **build_webhook_action(path), **(config or {})}
    return build_step("each", "FOR_EACH", config, **step_keys)


async def start_scenario(app, name, *steps, initiator="ana", **template_keys):
    template_id = await app.publish_template(*steps, name=name, **template_keys)
    return await app.start_instance(template_id, TRIGGER_DATA, initiator, correlationId=name)


async def create_users_and_secrets(app):
    await app.add_people()
    for name, value in (("OUTSIDE", app.receiver.url), ("TOKEN", "open sesame")):
        assert_ok(await app.execute_mutation("secretSet", input={"name": name, "value": value}))


async def create_waiting_instances(app):
    """Leaves an instance waiting at every step type, and in every stopped status."""
    await create_users_and_secrets(app)
    app.receiver.statuses = {"retry": [503], "failed": [400], "items": [200, 503]}

    await start_scenario(app, "task", build_task("work", "lee", deadline={"hours": 48}))
    form_fields = {"size": {"type": "integer", "required": True}}
    await start_scenario(app, "form", build_form("ask", "lee", form_fields))
    approval = await start_scenario(app, "approval", build_approval("sign", FINANCE, {"quorum": 2}))
    await start_scenario(app, "timer", build_timer("wait", 1))
    await start_scenario(app, "retry", build_call("retry", retry=HOURLY_RETRY))
    await start_scenario(
        app,
        "join",
        build_gateway("fork", to=["early", "work"]),
        build_call("early", to=["joined"]),
        build_task("work", "lee", to=["joined"]),
        build_call("joined"),
    )
    await app.publish_template(build_timer("wait", 1), name="child", outputs={"done": True})
    await start_scenario(app, "parent", build_step("sub", "SUB_WORKFLOW", {"template": "child"}))
    await start_scenario(app, "items", build_for_each("items", [1, 2, 3], retry=HOURLY_RETRY))
    event_config = {"event": "go", "correlationKey": "key"}
    await start_scenario(app, "event", build_step("hear", "WAIT_FOR_EVENT", event_config))
    paused = await start_scenario(app, "paused", build_timer("wait", 1))
    await start_scenario(app, "failed", build_call("failed"))
    cancelling = await start_scenario(
        app,
        "cancelling",
        build_call("do", compensate=build_webhook_action("undo"), to=["work"]),
        build_task("work", "lee"),
    )
    assert_ok(await approval.decide_approval("sign", "fay"))
    assert_ok(await paused.send_command("Pause"))
    await app.wait_until_idle()

    await app.restart_server(worker=False)
    await start_scenario(app, "queued", build_call("queued"))
    assert_ok(await cancelling.send_command("Cancel"))


async def create_optional_field_instances(app):
    """Leaves instances whose records, taken together, contain every field that can be stored."""
    await create_users_and_secrets(app)
    await create_task_instances(app)
    await create_item_instances(app)
    await create_compensating_instances(app)
    await create_event_chain(app)
    await create_join_instances(app)
    await app.wait_until_idle()
    await create_interrupted_calls(app)
    await create_instances_with_queued_steps(app)
    assert_ok(await app.execute_mutation("eventPublish", input={"name": "order.paid"}))


async def create_task_instances(app):
    await start_scenario(app, "overdue", build_task("work", "lee", deadline={"minutes": 1}))
    await app.advance_clock(minutes=2)

    deadline = {"hours": 48, "reminders": [{"hours": 1}]}
    await start_scenario(
        app, "deadlines", build_task("work", "lee", deadline=deadline), sla=deadline
    )
    # Max has no manager.
    await start_scenario(app, "flagged", build_task("work", MANAGER), initiator="max")

    task_config = {"instructions": "Count.", "checklist": [{"label": "Counted", "required": True}]}
    form_config = {"formSchema": {"size": {"type": "integer"}}, "prefillFields": {"size": 3}}
    claimed = await start_scenario(
        app,
        "claimed",
        build_step("ask", "DATA_COLLECTION", form_config, ["work"], assignment=MANAGER),
        build_task("work", FINANCE, task_config),
    )
    assert_ok(await claimed.complete_task("ask", "max", {"size": 3}))
    assert_ok(
        await app.execute_mutation("stepClaim", "fay", id=await claimed.wait_for_task("work"))
    )

    dynamic = {"type": "dynamic", "expression": "{{ 'fay@example.com' }}", "within": "finance"}
    await start_scenario(app, "within", build_approval("sign", dynamic))

    delegation = {"delegateId": app.ids["lee"], "endsAt": app.clock.now() + timedelta(days=30)}
    assert_ok(await app.execute_mutation("delegationSet", "fin", input=delegation))
    delegated = await start_scenario(
        app, "delegated", build_approval("sign", FINANCE, {"quorum": 2})
    )
    assert_ok(await delegated.decide_approval("sign", "lee", comment="For Fin."))

    outrun = await start_scenario(
        app,
        "outrun",
        build_gateway("fork", to=["left", "right"]),
        build_update("left", to=["work"]),
        build_update("right", to=["work"]),
        build_task("work", "lee", join="each"),
    )
    assert_ok(await outrun.complete_task("work", "lee", comment="Second visit."))


async def create_item_instances(app):
    await app.publish_template(build_timer("wait", 1), name="child", outputs={"done": True})
    child_config = {"items": [1, 2], "template": "child", "concurrency": 2, "collect": True}
    await start_scenario(app, "child_items", build_step("each", "FOR_EACH", child_config))
    await start_scenario(
        app, "rate_limited", build_for_each("rate_limited", [1, 2], {"ratePerSecond": 0.001})
    )

    app.receiver.statuses["version_1"] = [200, 400]
    template_id = await app.publish_template(build_for_each("version_1", [1, 2]), name="migrated")
    migrated = await app.start_instance(template_id, TRIGGER_DATA, correlationId="migrated")
    await migrated.wait_for_status("FAILED", "ITEMS_FAILED")
    await app.publish_new_version(template_id, build_for_each("version_2", [1, 2]), name="migrated")
    assert_ok(await app.execute_mutation("instancesMigrate", input={"templateId": template_id}))

    await start_scenario(app, "completed", build_update("set"), outputs={"done": True})


def build_call_race(step_id):
    """Completing the task `work` cancels the call `step_id`, which has a compensation."""
    undo = build_webhook_action(
        f"undo_{step_id}", body={"id": f"{{{{ stepOutputs.{step_id}.body.id }}}}"}
    )
    config = build_webhook_config(step_id) | {"body": {"id": 7}}
    return (
        build_gateway("fork", to=[step_id, "work"]),
        build_action(step_id, "webhook", config, compensate=undo, to=["race"]),
        build_task("work", "lee", to=["race"]),
        build_gateway("race", join="any"),
    )


async def create_compensating_instances(app):
    app.receiver.statuses |= {"third": [400], "undo_second": [400], "undo_late": [400]}
    await start_scenario(
        app,
        "compensating",
        build_call("first", compensate=build_webhook_action("undo_first"), to=["second"]),
        build_call("second", compensate=build_webhook_action("undo_second"), to=["third"]),
        build_call("third"),
        compensateOnFailure=True,
    )

    response_gate = app.receiver.block_responses("late")
    late = await start_scenario(app, "late_output", *build_call_race("late"))
    await app.receiver.wait_for_requests("late")
    assert_ok(await late.complete_task("work", "lee"))
    response_gate.set()
    await late.wait_for_status("FAILED", "COMPENSATION_FAILED")


async def create_event_chain(app):
    """`order.paid` starts an instance whose ticket starts a second one, at depth 2."""
    await app.publish_template(
        build_action("open", "create_ticket", {"title": "Ship the order"}),
        name="on_order",
        triggers=[{"type": "EVENT", "event": "order.paid"}],
    )
    await app.publish_template(
        build_timer("wait", 1),
        name="on_ticket",
        triggers=[{"type": "EVENT", "event": "ticket.created"}],
    )
    assert_ok(await app.execute_mutation("eventPublish", input={"name": "order.paid"}))


def build_escalation_steps():
    return (
        build_gateway("fork", to=["sign", "work"]),
        build_approval("sign", "lee", {"escalationStepId": "appeal"}, to=["merge"]),
        build_task("appeal", "lee", to=["merge"]),
        build_task("work", "lee", to=["merge"]),
        build_update("merge"),
    )


def build_race_steps():
    return (
        build_gateway("fork", to=["fast", "slow", "work"]),
        build_task("fast", "lee", to=["race"]),
        build_task("slow", "lee", to=["race", "merge"]),
        build_task("work", "lee", to=["merge"]),
        build_update("race", join="any"),
        build_update("merge"),
    )


async def create_join_instances(app):
    blocked = await start_scenario(app, "blocked", *build_escalation_steps())
    assert_ok(await blocked.decide_approval("sign", "lee", "REJECTED"))

    parked = await start_scenario(app, "parked", *build_escalation_steps())
    assert_ok(await parked.decide_approval("sign", "lee", "REJECTED"))
    assert_ok(await parked.complete_task("appeal", "lee"))

    lost_race = await start_scenario(app, "lost_race", *build_race_steps())
    assert_ok(await lost_race.complete_task("fast", "lee"))


async def create_interrupted_calls(app):
    """Stops the worker twice during two calls, and leaves the server without a worker."""
    paths = ("crashed", "abandoned")
    for path in paths:
        app.receiver.block_responses(path)
    await start_scenario(app, "crashed", build_call("crashed"))
    abandoned = await start_scenario(app, "abandoned", *build_call_race("abandoned"))
    for request_count, has_worker in ((1, True), (2, False)):
        for path in paths:
            await app.receiver.wait_for_requests(path, request_count)
        await app.restart_server(worker=has_worker)
    assert_ok(await abandoned.complete_task("work", "lee"))


def exhaust_visit_budget():
    """Makes each command commit before its next visit, as it does after 250 visits."""
    return patch.object(command_context, "MAX_VISITS_PER_COMMIT", 0)


async def create_instances_with_queued_steps(app):
    """Needs a server without a worker, which would execute the queued steps at once."""
    won_race = await start_scenario(app, "won_race", *build_race_steps())
    queued_block = await start_scenario(app, "queued_block", *build_escalation_steps())
    # The rejection of `sign` marks the open visits to `left`, `middle` and `right` as outdated.
    rework = await start_scenario(
        app,
        "rework",
        build_gateway("fork", to=["draft", "left", "middle", "right"]),
        build_update("draft", to=["sign"]),
        build_approval(
            "sign", "lee", {"escalationStepId": "draft"}, to=["left", "middle", "right"]
        ),
        build_task("left", "lee", join="each", to=["merge"]),
        build_task("middle", "lee", join="each", to=["merge"]),
        build_task("right", "lee", join="each", to=["check"]),
        build_task("check", "lee", to=["merge"]),
        build_update("merge"),
    )
    assert_ok(await rework.decide_approval("sign", "lee", "REJECTED"))
    assert_ok(await rework.complete_task("left", "lee"))

    with exhaust_visit_budget():
        assert_ok(await won_race.complete_task("fast", "lee"))
        assert_ok(await queued_block.decide_approval("sign", "lee", "REJECTED"))
        assert_ok(await rework.complete_task("right", "lee"))
