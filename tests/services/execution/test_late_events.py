"""Which instance receives an event when successive instances wait for the same name and key."""

import pytest

from support.harness import assert_ok
from support.tasks import count_rows
from support.templates import build_task, build_update
from support.triggers import build_event_wait, publish_event
from waypost.services.maintenance.retention import run_sweep

ALERT = {"key": "db1"}


def build_wait_steps():
    deadline = {"minutes": 5, "onTimeout": ["page"]}
    return build_event_wait("wait", "ack", deadline=deadline), build_update("page")


async def publish_acknowledgement(app, sequence=1):
    assert_ok(await publish_event(app, "ack", "db1", {"sequence": sequence}))
    await app.advance_clock(seconds=1)


async def get_received_sequence(handle):
    return (await handle.wait_for_status())["stepOutputs"]["wait"]["data"]["sequence"]


@pytest.mark.parametrize("first_ending", ["timeout", "cancel", "acknowledged"])
async def test_late_event_does_not_satisfy_next_instance(app, first_ending):
    template_id = await app.publish_template(*build_wait_steps())
    first = await app.start_instance(template_id, ALERT)
    if first_ending == "cancel":
        assert_ok(await first.send_command("Cancel"))
    elif first_ending == "acknowledged":
        await publish_acknowledgement(app)
    await app.advance_clock(minutes=6)
    await publish_acknowledgement(app)

    second = await app.start_instance(template_id, ALERT)
    await app.advance_clock(minutes=6)
    assert (await second.wait_for_status())["variables"] == {"page": True}

    third = await app.start_instance(template_id, ALERT)
    await publish_acknowledgement(app, sequence=2)
    assert await get_received_sequence(third) == 2


async def test_early_event_satisfies_first_instance(app):
    await publish_acknowledgement(app)
    assert await get_received_sequence(await app.run_template(*build_wait_steps(), data=ALERT)) == 1


async def test_event_reaches_older_instance_behind_a_newer_wait(app):
    template_id = await app.publish_template(*build_wait_steps())
    await app.start_instance(template_id, ALERT)
    await app.advance_clock(minutes=6)
    older = await app.run_template(
        build_task("prepare", "lee", to=["wait"]), *build_wait_steps(), data=ALERT
    )
    await publish_acknowledgement(app)
    newer = await app.start_instance(template_id, ALERT)
    await app.advance_clock(seconds=1)

    assert_ok(await older.complete_task("prepare", "lee"))

    assert await get_received_sequence(older) == 1
    assert (await newer.read_state())["status"] == "RUNNING"


@pytest.mark.settings(retention_days=30)
async def test_wait_history_is_deleted_with_its_instance(app):
    await app.run_template(*build_wait_steps(), data=ALERT)
    await app.advance_clock(minutes=6)
    assert await count_rows(app, "event_wait_history") == 1
    await app.advance_clock(days=31)
    await run_sweep(app.runtime)
    assert await count_rows(app, "event_wait_history") == 0
