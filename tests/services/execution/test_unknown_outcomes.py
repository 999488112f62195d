"""Compensation of HTTP calls that failed but may have taken effect."""

from support.harness import assert_ok
from support.templates import build_step


def build_grant_step(receiver):
    compensation = {"actionType": "webhook", "actionConfig": {"url": f"{receiver.url}/revoke"}}
    return receiver.build_call("grant", config={"timeout": 500}, compensate=compensation)


async def test_cancel_compensates_timed_out_call(app, receiver):
    receiver.block_responses("grant")
    handle = await app.run_template(build_grant_step(receiver))
    await handle.wait_for_status("FAILED", "TIMEOUT")
    assert_ok(await handle.send_command("Cancel"))
    await handle.wait_for_status("CANCELLED")
    assert len(receiver.get_requests("revoke")) == 1


async def test_cancel_compensates_only_items_with_unknown_outcome(app, receiver):
    receiver.statuses["grant"] = [504, 404]
    child = await app.publish_template(build_grant_step(receiver))
    handle = await app.run_template(
        build_step("each", "FOR_EACH", {"items": [1, 2], "template": child, "maxFailures": 1})
    )
    await handle.wait_for_status("FAILED", "ITEMS_FAILED")
    assert_ok(await handle.send_command("Cancel"))
    await app.wait_until_idle()
    assert len(receiver.get_requests("revoke")) == 1
