"""The content of subscriptions. test_transports.py covers their transports."""

import asyncio
import re
from contextlib import aclosing

import pytest

from support.harness import GraphQLErrors, assert_ok, wait_until
from support.templates import build_approval, build_timer, build_update
from waypost.services.identity.authentication import authenticate_secret
from waypost.services.instances import subscriptions
from waypost.store.db.pubsub import Topic
from waypost.store.instances.search import InstanceFilter

EVENTS = """subscription($id: ID!, $after: Int) {
    instanceEvents(instanceId: $id, after: $after) { sequence action } }"""
CHANGES = """subscription($filter: InstanceFilter, $since: DateTime) {
    instanceChanges(filter: $filter, since: $since) { id status } }"""


async def receive_events(subscription, count):
    return [await anext(subscription) for _ in range(count)]


async def wait_for_listeners(app, topic_count):
    """Waits until the server has registered its listeners, as subscriptions have no ack."""

    async def assert_subscribed():
        assert len(app.runtime.database.signals) >= topic_count

    await wait_until(assert_subscribed)


def build_step_chain(length, **last):
    steps = [build_update(f"s{n}", to=[f"s{n + 1}"]) for n in range(length)]
    return [*steps, build_approval(f"s{length}", "max", **last)]


async def test_activity_log_replays_streams_and_resumes_without_gaps(app):
    instance = await app.run_template(*build_step_chain(130))
    last_sequence = (await instance.query_fields("lastSequence"))["lastSequence"]
    assert last_sequence > subscriptions.BATCH_SIZE

    async with app.open_subscription(EVENTS, "ana", id=instance.id) as subscription:
        events = await receive_events(subscription, 3)
    async with app.open_subscription(EVENTS, "ana", id=instance.id, after=3) as subscription:
        events += await receive_events(subscription, last_sequence - 3)
        assert_ok(await instance.decide_approval("s130", "max"))
        events += [event async for event in subscription]

    assert [event["sequence"] for event in events] == list(range(1, len(events) + 1))
    assert (events[0]["action"], events[-1]["action"]) == ("WORKFLOW_STARTED", "WORKFLOW_COMPLETED")
    for after, expected in ((len(events), []), (2**31 - 1, []), (-5, events)):
        async with app.open_subscription(EVENTS, id=instance.id, after=after) as subscription:
            assert [event async for event in subscription] == expected


async def test_instance_events_continue_after_failure_and_end_on_cancellation(app, receiver):
    receiver.statuses["order"] = [400]
    instance = await app.run_template(receiver.build_call("order"))
    await instance.wait_for_status("FAILED", "HTTP_ERROR")
    failed_at = (await instance.query_fields("lastSequence"))["lastSequence"]
    baseline_count = len(app.runtime.database.signals)

    async with (
        app.open_subscription(EVENTS, id=instance.id, after=failed_at - 1) as subscription,
        app.open_subscription(EVENTS, id=instance.id, after=1000) as past_the_end,
    ):
        assert (await anext(subscription))["action"] == "WORKFLOW_FAILED"
        await wait_for_listeners(app, baseline_count + 4)
        assert_ok(await instance.send_command("Cancel"))

        assert [event["action"] async for event in subscription][-1] == "WORKFLOW_CANCELLED"
        assert [event async for event in past_the_end] == []


async def test_instance_events_require_visibility_and_valid_credential(app):
    instance = await app.run_template(build_timer("cool", 1))
    for by, id in (("lee", instance.id), ("admin", "nonsense")):
        async with app.open_subscription(EVENTS, by, id=id) as subscription:
            with pytest.raises(GraphQLErrors) as error_info:
                await anext(subscription)
        assert error_info.value.codes == ["NOT_FOUND"]

    async with app.open_subscription(EVENTS, "ana", id=instance.id, after=1) as subscription:
        await anext(subscription)
        assert_ok(await app.execute_mutation("userDeactivate", id=app.ids["ana"]))

        ending = await subscription.socket.receive_json(timeout=15)

    assert ending["type"] == "error"
    assert ending["payload"][0]["extensions"]["code"] == "UNAUTHENTICATED"


async def test_instance_changes_apply_filter_and_visibility(app):
    leave, other = (
        await app.publish_template(build_approval("sign", "max")),
        await app.publish_template(build_timer("cool", 1)),
    )
    await app.start_instance(leave)
    baseline_count = len(app.runtime.database.signals)
    async with (
        app.open_subscription(CHANGES, "ana") as initiator_changes,
        app.open_subscription(CHANGES, "max") as assigned,
        app.open_subscription(
            CHANGES, filter={"templateId": leave, "statuses": ["COMPLETED"]}
        ) as done,
    ):
        await wait_for_listeners(app, baseline_count + 6)
        await app.start_instance(other, by="lee")
        lee_instance = await app.start_instance(leave, by="lee")
        assert await anext(assigned) == {"id": lee_instance.id, "status": "RUNNING"}
        ana_instance = await app.start_instance(other)
        assert await anext(initiator_changes) == {"id": ana_instance.id, "status": "RUNNING"}

        assert_ok(await lee_instance.decide_approval("sign", "max"))

        assert (
            await anext(done)
            == await anext(assigned)
            == {"id": lee_instance.id, "status": "COMPLETED"}
        )


async def test_since_replays_changes_made_while_disconnected(app, monkeypatch):
    monkeypatch.setattr(subscriptions, "BATCH_SIZE", 2)
    template_id = await app.publish_template(build_timer("cool", 5))
    earlier = await app.start_instance(template_id)
    await app.advance_clock(hours=1)
    disconnected_at = app.clock.now().isoformat()
    missed = [(await app.start_instance(template_id)).id for _ in range(5)]
    await app.advance_clock(hours=1)

    async with app.open_subscription(CHANGES, since=disconnected_at) as subscription:
        assert [change["id"] for change in await receive_events(subscription, 5)] == missed
        live = await app.start_instance(template_id)
        assert (await anext(subscription))["id"] == live.id
    async with app.open_subscription(CHANGES, since="0001-01-01T00:00:00Z") as subscription:
        assert (await anext(subscription))["id"] == earlier.id


async def test_changes_are_delivered_after_lost_signals(app, monkeypatch):
    template_id = await app.publish_template(build_timer("cool", 1))
    signals = app.runtime.database.signals
    baseline_count = len(signals)
    async with app.open_subscription(CHANGES) as subscription:
        await wait_for_listeners(app, baseline_count + 2)
        with monkeypatch.context() as patch:
            patch.setattr(signals, "publish_signals", lambda _: None)
            instance = await app.start_instance(template_id)

        signals.notify_all_listeners()

        assert (await anext(subscription))["id"] == instance.id


async def test_slow_consumer_error_includes_resume_time(app):
    template_id = await app.publish_template(build_timer("cool", 1))
    signals = app.runtime.database.signals
    baseline_count = len(signals)
    async with app.open_subscription(CHANGES) as subscription:
        await wait_for_listeners(app, baseline_count + 2)
        signals.publish_signals(
            (Topic.INSTANCE, f"busy-{n}") for n in range(subscriptions.MAX_PENDING_CHANGES + 1)
        )
        with pytest.raises(GraphQLErrors) as error_info:
            await anext(subscription)
    missed = await app.start_instance(template_id)
    await app.advance_clock(minutes=10)

    assert error_info.value.codes == ["SLOW_CONSUMER"]
    since = re.search(r'since: "(.+?)"', str(error_info.value))[1]
    async with app.open_subscription(CHANGES, since=since) as subscription:
        assert (await anext(subscription))["id"] == missed.id


async def test_replaying_subscriber_is_not_disconnected_on_overflow(app, monkeypatch):
    monkeypatch.setattr(subscriptions, "MAX_PENDING_CHANGES", 2)
    monkeypatch.setattr(subscriptions, "BATCH_SIZE", 1)
    template_id = await app.publish_template(build_timer("cool", 1))
    instances = [await app.start_instance(template_id) for _ in range(3)]
    admin = await authenticate_secret(app.runtime, app.tokens["admin"])

    async def get_actor():
        return admin

    changes = subscriptions.stream_instance_changes(
        app.runtime, get_actor, InstanceFilter(), app.clock.now()
    )
    async with aclosing(changes):
        await anext(changes)
        for instance in instances:
            assert_ok(await instance.send_command("Pause"))

        paused = set()
        while len(paused) < 3:
            state = await asyncio.wait_for(anext(changes), 15)
            assert state.status == "PAUSED"
            paused.add(state.origin.id)
