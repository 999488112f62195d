"""The upgrade backfills `event_wait_history`, so later waits skip late events."""

import pytest

from support.harness import assert_ok
from support.triggers import build_event_wait, publish_event
from upgrades.dump import CREDENTIALS
from upgrades.restore import (
    WAITING_DUMP_NAMES,
    execute_sql,
    find_instance,
    restore_waiting_instance,
)

pytestmark = pytest.mark.settings(**CREDENTIALS)


@pytest.mark.parametrize("dump_name", WAITING_DUMP_NAMES)
async def test_late_event_for_upgraded_wait_does_not_satisfy_next_instance(upgraded_app):
    app = upgraded_app
    await app.restart_server()
    waiting_instance = await find_instance(app, "event")
    assert_ok(await waiting_instance.send_command("Cancel"))
    assert_ok(await publish_event(app, "go", "key"))
    await app.advance_clock(seconds=1)

    instance = await app.run_template(build_event_wait("wait", "go", "key"), by="admin")
    await app.wait_until_idle()

    assert (await instance.read_state())["status"] == "RUNNING"


@pytest.mark.parametrize(
    ("key_template", "event_key", "expected_status"),
    [
        ("host-{{ trigger.order }}", "host-DB1", "RUNNING"),
        ("{{ trigger.order | string }}", "DB1", "RUNNING"),
        ("host-{{ trigger.order }}", "host-DB2", "COMPLETED"),
        ("{{ trigger.order | lower }}", "DB1", "COMPLETED"),
    ],
)
async def test_wait_closed_before_upgrade_blocks_late_events_for_its_key_only(
    settings,
    stopped_app,
    key_template,
    event_key,
    expected_status,
):
    app = stopped_app
    await restore_waiting_instance(settings, "key", key_template, "DB1", "key")
    # Closing a wait deletes its row.
    await execute_sql(settings, "DELETE FROM event_waits")
    await app.start_server()
    await app.advance_clock(seconds=1)
    assert_ok(await publish_event(app, "go", event_key))
    await app.advance_clock(seconds=1)

    instance = await app.run_template(build_event_wait("wait", "go", event_key), by="admin")
    await app.wait_until_idle()

    assert (await instance.read_state())["status"] == expected_status
