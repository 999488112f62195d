"""A worker claims timers ahead of their due time, which must affect only their latency."""

import asyncio

import pytest

from support.harness import assert_ok, wait_until
from support.templates import build_timer, build_update
from waypost.clock import Clock
from waypost.services.triggers.timers import CLAIM_DURATION, find_earliest_due_time


@pytest.fixture
async def start_claimed_instances(app):
    """Returns a factory of instances whose timers are claimed and due in one microsecond."""
    template_id = await app.publish_template(
        build_timer("pause", 1, to=["note"]), build_update("note", {"at": "{{ now }}"})
    )

    async def start_instances(count):
        handles = await asyncio.gather(*(app.start_instance(template_id) for _ in range(count)))
        await app.restart_server()
        app.clock.lead = Clock.lead
        app.clock.advance_time(hours=1, microseconds=-1)

        async def assert_all_claimed():
            assert await find_earliest_due_time(app.runtime) == app.clock.now() + CLAIM_DURATION

        await wait_until(assert_all_claimed)
        return handles

    return start_instances


async def test_claimed_timer_fires_exactly_at_its_due_time(app, start_claimed_instances):
    handles = await start_claimed_instances(20)
    assert {(await handle.query_fields("status"))["status"] for handle in handles} == {"RUNNING"}

    await app.advance_clock(microseconds=1)

    assert {(await handle.wait_for_status())["variables"]["at"] for handle in handles} == {
        "2030-01-07T10:00:00+00:00"
    }


async def test_pause_or_cancel_after_claim_prevents_timer_from_firing(app, start_claimed_instances):
    paused, cancelled = await start_claimed_instances(2)
    assert_ok(await paused.send_command("Pause"))
    assert_ok(await cancelled.send_command("Cancel"))

    await app.advance_clock(microseconds=1)

    assert await paused.count_steps() == await cancelled.count_steps() == {}
    assert_ok(await paused.send_command("Resume"))
    await paused.wait_for_status()
    assert await paused.count_steps() == {"pause": 1, "note": 1}
