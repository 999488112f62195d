"""End-to-end tests of the main use case: a purchase, from its start to its order."""

import pytest

from support.harness import GraphQLErrors, assert_ok, get_error_codes
from support.templates import (
    MANAGER,
    build_approval,
    build_branch,
    build_greater_than,
    build_timer,
    build_update,
)

EVENTS_SUBSCRIPTION = """subscription($id: ID!, $after: Int) {
  instanceEvents(instanceId: $id, after: $after) { sequence action stepId actor { name } } }"""


@pytest.fixture
async def purchase(app, receiver):
    return await app.publish_template(
        build_branch("size", build_greater_than("trigger.amount", 5000), ["manager"], ["order"]),
        build_approval("manager", MANAGER, to=["cool_off"]),
        build_timer("cool_off", 24, to=["order"]),
        receiver.build_call("order", {"amount": "{{ trigger.amount }}"}, to=["note"]),
        build_update("note", {"ordered": "{{ stepOutputs.order.body.amount }}"}),
    )


async def test_approved_purchase_survives_restarts_and_is_ordered_once(app, receiver, purchase):
    instance = await app.start_instance(purchase, {"amount": 12_500})
    await app.restart_server()
    assert (
        assert_ok(await instance.decide_approval("manager", "max", comment="Fine"))["complete"]
        is True
    )
    await app.restart_server()

    await app.advance_clock(hours=24, microseconds=-1)
    assert receiver.calls == []
    assert await instance.query_fields("status waitingOn { kind until }") == {
        "status": "RUNNING",
        "waitingOn": [{"kind": "TIMER", "until": "2030-01-08T09:00:00+00:00"}],
    }
    await app.advance_clock(microseconds=1)

    data = await instance.wait_for_status()
    assert data["variables"] == {"ordered": 12_500}
    assert data["stepOutputs"]["manager"]["comments"] == "Fine"
    assert [call.body for call in receiver.calls] == [{"amount": 12_500}]
    await app.restart_server()
    assert await instance.wait_for_status() == data


async def test_subscriber_receives_each_event_once_in_order(app, purchase):
    instance = await app.start_instance(purchase, {"amount": 12_500})
    async with app.open_subscription(EVENTS_SUBSCRIPTION, "ana", id=instance.id) as stream:
        events = [await anext(stream) for _ in range(3)]
        assert_ok(await instance.decide_approval("manager", "max"))
        await app.advance_clock(hours=24)
        events += [event async for event in stream]

    assert [event["sequence"] for event in events] == list(range(1, len(events) + 1))
    assert [
        (event["action"], event["stepId"], event["actor"] and event["actor"]["name"])
        for event in events
    ] == [
        ("WORKFLOW_STARTED", None, "Ana"),
        ("STEP_COMPLETED", "size", None),
        ("STEP_ASSIGNED", "manager", None),
        ("STEP_COMPLETED", "manager", "Max"),
        ("STEP_STARTED", "cool_off", None),
        ("STEP_COMPLETED", "cool_off", None),
        ("STEP_STARTED", "order", None),
        ("STEP_COMPLETED", "order", None),
        ("STEP_COMPLETED", "note", None),
        ("WORKFLOW_COMPLETED", None, None),
    ]


async def test_rejected_purchase_is_not_ordered_until_retry_is_approved(app, receiver, purchase):
    instance = await app.start_instance(purchase, {"amount": 12_500})
    assert_ok(await instance.decide_approval("manager", "max", "REJECTED"))
    await app.advance_clock(days=2)
    await instance.wait_for_status("FAILED", "APPROVAL_REJECTED")
    assert receiver.calls == []

    assert get_error_codes(await instance.send_command("Retry", "ana")) == ["FORBIDDEN"]
    assert_ok(await instance.send_command("Retry"))
    assert_ok(await instance.decide_approval("manager", "max"))
    await app.advance_clock(hours=24)
    await instance.wait_for_status()
    assert await instance.count_steps("REJECTED") == {"manager": 1}


async def test_only_participants_can_read_or_decide_purchase(app, purchase):
    instance = await app.start_instance(purchase, {"amount": 12_500})
    assert await instance.read_state("lee") is None
    assert (await instance.read_state("max"))["status"] == "RUNNING"
    assert get_error_codes(await instance.decide_approval("manager", "lee")) == ["NOT_FOUND"]
    assert get_error_codes(await instance.decide_approval("manager", "admin")) == [
        "STEP_NOT_ASSIGNED"
    ]
    assert get_error_codes(await instance.send_command("Cancel", "lee")) == ["NOT_FOUND"]
    assert get_error_codes(await instance.send_command("Cancel", "max")) == ["FORBIDDEN"]
    with pytest.raises(GraphQLErrors) as error_info:
        async with app.open_subscription(EVENTS_SUBSCRIPTION, "lee", id=instance.id) as stream:
            await anext(stream)
    assert error_info.value.codes == ["NOT_FOUND"]

    assert_ok(await instance.send_command("Cancel", "ana"))
    assert get_error_codes(await instance.send_command("Cancel", "ana")) == ["INSTANCE_FINISHED"]
    assert (await instance.read_state("max"))["status"] == "CANCELLED"


async def test_action_config_is_hidden_without_template_view_permission(app, receiver):
    receiver.statuses["erp"] = [500]
    instance = await app.run_template(
        receiver.build_call("erp", config={"headers": {"X-Route": "for-designers"}})
    )
    await instance.wait_for_status("FAILED", "HTTP_ERROR")
    fields = """errorMessage data stepDefinitions activities { nodes { details } }
        stepExecutions { nodes { inputData error { message trace }
            attempts { inputData error { message trace } } } }"""
    for config_value in ("for-designers", receiver.url):
        assert config_value in str(await instance.query_fields(fields))
        assert config_value not in str(await instance.query_fields(fields, "ana"))
