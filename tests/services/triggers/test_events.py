"""Delivery of published and built-in events to triggers, waiting steps and listeners."""

import asyncio
import sys

import pytest

from support.harness import assert_ok, get_error_codes, wait_until
from support.tasks import count_rows
from support.templates import build_greater_than, build_task, build_update
from support.triggers import (
    build_event_wait,
    list_instances,
    list_rejected_starts,
    list_statuses,
    open_peer_nodes,
    publish_event,
)
from waypost.services.triggers import event_delivery, event_publishing
from waypost.services.triggers.timers import fire_due

LISTENERS = """
from waypost.actions import listener

received_events, failed_event_ids = [], []

@listener("workflow.completed", "order.paid")
async def record_event(event):
    received_events.append(event)

@listener("workflow.completed")
def raise_error(event):
    failed_event_ids.append(event.id)
    raise RuntimeError("The listener failed.")
"""


def build_event_triggers(event, condition=None):
    return [{"type": "EVENT", "event": event} | ({"condition": condition} if condition else {})]


def build_equals(field, value):
    return {"field": field, "operator": "equals", "value": value}


async def get_received_data(instance, step="w"):
    return (await instance.wait_for_status())["stepOutputs"][step]["data"]


def build_acknowledgement_steps():
    deadline = {"minutes": 5, "onTimeout": ["page"]}
    return build_event_wait("w", "ack", deadline=deadline), build_update("page")


async def test_event_starts_each_matching_template_once(app):
    large_amount_id = await app.publish_template(
        build_update("a"),
        triggers=build_event_triggers("paid", build_greater_than("trigger.amount", 100)),
    )
    two_trigger_id = await app.publish_template(
        build_update("a"),
        triggers=build_event_triggers("paid")
        + build_event_triggers("paid", build_greater_than("trigger.amount", 1)),
    )

    async def publish_payment(amount, **options):
        return await publish_event(app, "paid", "o-1", {"amount": amount}, **options)

    results = await asyncio.gather(*(publish_payment(500, idempotencyKey="k") for _ in range(10)))
    (id,) = {assert_ok(result)["event"]["id"] for result in results}
    payload = await publish_payment(501, idempotencyKey="k")
    assert get_error_codes(payload) == ["IDEMPOTENCY_CONFLICT"]
    assert_ok(await publish_payment(5))
    assert_ok(await publish_payment("unreadable"))
    assert await list_statuses(app, two_trigger_id) == ["COMPLETED"] * 3
    (instance,) = await list_instances(app, large_amount_id)
    assert (instance["data"]["trigger"], instance["triggerType"]) == ({"amount": 500}, "EVENT")
    assert (instance["startedBy"], instance["correlationId"]) == (id, "o-1")

    assert get_error_codes(await publish_payment(500, by="ana")) == ["FORBIDDEN"]
    for name, key, data in [
        ("workflow.failed", None, None),
        (" Ticket.Created", None, None),
        (" ", None, None),
        ("paid", "k" * 201, None),
        ("paid", None, [1]),
    ]:
        assert get_error_codes(await publish_event(app, name, key, data)) == ["INVALID_INPUT"]

    # A repeated job, as after a crash, starts no second instance.
    await app.restart_server(worker=False)
    id = await app.publish_template(build_update("a"), triggers=build_event_triggers("sent"))
    event = assert_ok(await publish_event(app, "sent"))["event"]["id"]
    await asyncio.gather(*(event_delivery.start_on_event(app.runtime, event, id) for _ in range(4)))
    await app.restart_server()
    assert await list_statuses(app, id) == ["COMPLETED"]


async def test_built_in_events_carry_instance_summary_without_its_data(app):
    watched = await app.publish_template(build_task("t", "lee"), name="Watched")
    await app.start_instance(watched)
    assert await count_rows(app, "events") == 0

    condition = build_equals("trigger.templateName", "Watched")
    kinds = ("started", "failed", "completed", "cancelled")
    watchers = {
        kind: await app.publish_template(
            build_update("a"), triggers=build_event_triggers(f"workflow.{kind}", condition)
        )
        for kind in kinds
    }
    first = await app.start_instance(watched, {"salary": "private"})
    follower = await app.run_template(
        build_event_wait("w", "workflow.completed"), data={"key": first.id}
    )
    assert_ok(await first.complete_task("t", "lee", outcome="FAILED"))
    assert_ok(await first.send_command("Retry"))
    assert_ok(await first.complete_task("t", "lee", {"note": "private"}))
    second = await app.start_instance(watched)
    assert_ok(await second.send_command("Cancel"))
    assert (await get_received_data(follower))["status"] == "COMPLETED"
    await app.wait_until_idle()

    triggers_by_kind = {
        kind: [instance["data"]["trigger"] for instance in await list_instances(app, id)]
        for kind, id in watchers.items()
    }
    assert {
        kind: sorted(instance["instanceId"] for instance in triggers_by_kind[kind])
        for kind in kinds
    } == {
        "started": [first.id, second.id],
        "failed": [first.id],
        "completed": [first.id],
        "cancelled": [second.id],
    }
    assert triggers_by_kind["failed"][0]["errorStepId"] == "t"
    assert "private" not in str(triggers_by_kind)


@pytest.mark.settings(max_depth=4)
async def test_event_cycle_stops_at_max_depth(bare_app):
    app = bare_app
    template_id = await app.publish_template(
        build_update("a"), triggers=build_event_triggers("workflow.completed")
    )
    await app.run_template(build_update("a"), by="admin")
    assert await list_statuses(app, template_id) == ["COMPLETED"] * 4
    assert [rejection["code"] for rejection in await list_rejected_starts(app)] == [
        "DEPTH_LIMIT_EXCEEDED"
    ]


async def test_event_cycle_with_fan_out_is_bounded(bare_app):
    app = bare_app
    for _ in range(3):
        await app.publish_template(
            build_update("a"), triggers=build_event_triggers("workflow.completed")
        )
    await app.run_template(build_update("a"), by="admin")
    # Three chains, each with ten repeats and the first visits that lead to them.
    assert 3 * 11 <= len(await list_statuses(app, triggerTypes=["EVENT"])) <= 3 * 25


async def test_failing_listener_exhausts_retries_without_affecting_others(
    bare_app, tmp_path, caplog
):
    app, module_path = bare_app, tmp_path / "event_listeners.py"
    module_path.write_text(LISTENERS)
    app.settings = app.settings.model_copy(update={"actions": str(module_path)})
    await app.restart_server()
    module = sys.modules.pop("event_listeners")
    instance = await app.run_template(build_update("a"), by="admin")
    assert_ok(await publish_event(app, "order.paid", data={"n": 1}))
    await instance.wait_for_status()

    async def assert_deliveries_exhausted():
        # Retry delays use the database's clock, which the fake clock does not advance.
        await app.runtime.database.write_returning(
            "UPDATE procrastinate_jobs SET scheduled_at = NULL, attempts = 9 "
            "WHERE scheduled_at IS NOT NULL"
        )
        assert await count_rows(app, "event_deliveries") == 0

    await wait_until(assert_deliveries_exhausted)
    events_by_name = {event.name: event for event in module.received_events}
    assert (len(module.received_events), events_by_name["order.paid"].data) == (2, {"n": 1})
    assert events_by_name["workflow.completed"].data["instanceId"] == instance.id
    assert module.failed_event_ids == [events_by_name["workflow.completed"].id] * 2
    assert "Gave up on listener event_listeners.raise_error" in caplog.text


async def test_each_event_is_delivered_to_one_wait_in_fifo_order(app):
    template_id = await app.publish_template(build_event_wait("w", "paid"))
    cancelled, first, second, other = [
        await app.start_instance(template_id, {"key": key}) for key in (7, 7, "7", 8)
    ]
    assert_ok(await cancelled.send_command("Cancel"))
    assert_ok(await first.send_command("Pause"))
    assert_ok(await publish_event(app, "shipped", "7"))
    for n in range(1, 5):
        assert_ok(await publish_event(app, "paid", "7", {"n": n}))
    assert_ok(await first.send_command("Resume"))
    third = await app.start_instance(template_id, {"key": 7})
    assert [(await get_received_data(instance))["n"] for instance in (first, second, third)] == [
        1,
        2,
        3,
    ]
    assert (await other.read_state())["status"] == "RUNNING"
    assert await count_rows(app, "event_waits") == 1


async def test_early_event_expires_unless_a_wait_or_delivery_is_pending(app):
    template_id = await app.publish_template(build_event_wait("w", "paid"))
    triggered = await app.publish_template(
        build_update("a"), triggers=build_event_triggers("shipped")
    )
    await app.restart_server(worker=False)
    for name, key in (("paid", "kept"), ("paid", "expired"), ("shipped", None)):
        assert_ok(await publish_event(app, name, key, {"key": key}))
    app.clock.advance_time(hours=24)
    in_time = await app.start_instance(template_id, {"key": "kept"})
    app.clock.advance_time(seconds=1)
    await app.start_instance(template_id, {"key": "expired"})
    await event_publishing.sweep_expired_events(app.runtime)
    assert await count_rows(app, "events") == 2

    await app.restart_server()
    assert await get_received_data(in_time) == {"key": "kept"}
    assert await list_statuses(app, template_id) == ["COMPLETED", "RUNNING"]
    assert await list_statuses(app, triggered) == ["COMPLETED"]
    await event_publishing.sweep_expired_events(app.runtime)
    assert await count_rows(app, "events") == 0


async def test_concurrent_waits_and_events_match_one_to_one_across_nodes(app):
    template_id = await app.publish_template(build_event_wait("w", "paid"))
    async with open_peer_nodes(app) as nodes:

        async def start_and_publish(n):
            instance, _ = await asyncio.gather(
                nodes[n % 3].start_instance(template_id, {"key": n % 12}),
                publish_event(nodes[(n + 1) % 3], "paid", str(n % 12), {"n": n}),
            )
            return (await get_received_data(instance))["n"]

        assert sorted(await asyncio.gather(*map(start_and_publish, range(24)))) == list(range(24))


async def test_timestamps_decide_between_event_and_deadline(app):
    template_id = await app.publish_template(*build_acknowledgement_steps())
    await app.restart_server(worker=False)
    assert_ok(await publish_event(app, "ack", "early"))
    early, timely, late = [
        await app.start_instance(template_id, {"key": key}) for key in ("early", "timely", "late")
    ]
    app.clock.advance_time(minutes=4, seconds=59)
    assert_ok(await publish_event(app, "ack", "timely"))
    app.clock.advance_time(seconds=2)
    assert_ok(await publish_event(app, "ack", "late"))
    # Fire the deadlines before any event-matching job runs.
    await fire_due(app.runtime)
    await app.restart_server()
    variables = [
        (await instance.wait_for_status())["variables"] for instance in (early, timely, late)
    ]
    assert variables == [{}, {}, {"page": True}]
    assert await count_rows(app, "event_waits") == 0
