"""Runs the templates in `examples/` on an in-process server."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path

import pytest

from support.harness import InstanceHandle, assert_ok, wait_until
from support.triggers import publish_event
from waypost.engine.core.limits import Limits
from waypost.engine.definition.reader import read_document

EXAMPLES = Path(__file__).parents[2] / "examples"
HIRE_DATA = {
    "employeeId": "E-1",
    "name": "Noor",
    "manager": "max@example.com",
    "startDate": "2030-01-14",
}
ALERT_DATA = {"alertId": "disk", "summary": "The disk is full."}
ACCESS_DATA = {"system": "Production database", "hours": 4, "reason": "An incident."}


def read_example(name):
    return read_document((EXAMPLES / f"{name}.yaml").read_bytes(), Limits()).value


@pytest.fixture
async def app(app):
    for group, member in (("legal", "lee"), ("it", "fin"), ("on-call", "fay")):
        assert_ok(
            await app.execute_mutation(
                "groupCreate", input={"name": group, "memberIds": [app.ids[member]]}
            )
        )
    return app


async def publish_document(app, document):
    return await app.publish_template(*document.pop("steps"), **document)


async def publish_example(app, name):
    return await publish_document(app, read_example(name))


async def list_ticket_titles(app):
    await app.wait_until_idle()
    page = await app.execute_query("{ tickets { nodes { title } } }")
    return sorted(ticket["title"] for ticket in page["nodes"])


async def list_instances(app, template_id):
    query = "query($id: ID) { instances(filter: {templateId: $id}) { nodes { id } } }"
    page = await app.execute_query(query, id=template_id)
    return [InstanceHandle(app, node["id"]) for node in page["nodes"]]


async def post_webhook(app, template_id, body):
    query = "query($id: ID!) { template(id: $id) { webhookUrl } }"
    template = await app.execute_query(query, id=template_id)
    async with app.http.post(template["webhookUrl"], json=body) as response:
        assert response.status == 202


async def deliver_event(app, name, key, data=None):
    assert_ok(await publish_event(app, name, key, data))
    await app.wait_until_idle()


async def advance_clock_to(app, *datetime_fields):
    delay = datetime(*datetime_fields, tzinfo=UTC) - app.clock.now()
    await app.advance_clock(seconds=delay.total_seconds())


async def test_purchase_reworked_twice_is_ordered_once(app):
    request = {"item": "Test rig", "amount": 12_500, "reason": "Worn out."}
    instance = await app.start_instance(await publish_example(app, "purchase"), request)
    assert_ok(await instance.decide_approval("manager", "max", "REJECTED", "Get a second quote."))
    assert_ok(
        await instance.complete_task("revise", "ana", {"amount": 12_000, "reason": "Second quote."})
    )
    assert_ok(await instance.decide_approval("manager", "max"))
    assert_ok(await instance.decide_approval("finance", "fay"))
    assert_ok(await instance.decide_approval("legal", "lee", "REJECTED", "No warranty."))
    assert_ok(
        await instance.complete_task(
            "revise", "ana", {"amount": 14_000, "reason": "With warranty."}
        )
    )
    assert_ok(await instance.decide_approval("manager", "max"))
    assert_ok(await instance.decide_approval("legal", "lee"))

    await app.advance_clock(hours=2)
    assert await list_ticket_titles(app) == [], "Finance approved 12,000, not 14,000."

    assert_ok(await instance.decide_approval("finance", "fay"))
    await app.advance_clock(hours=1)
    await instance.wait_for_status()
    assert await list_ticket_titles(app) == ["Order Test rig for EUR 14,000.00"]


async def test_duplicate_hire_starts_one_onboarding_that_follows_rescheduled_date(app):
    equipment = await publish_example(app, "equipment")
    onboarding = await publish_example(app, "onboarding")
    await asyncio.gather(
        post_webhook(app, onboarding, HIRE_DATA), post_webhook(app, onboarding, HIRE_DATA)
    )
    await app.wait_until_idle()
    (instance,), (child,) = (
        await list_instances(app, onboarding),
        await list_instances(app, equipment),
    )
    assert_ok(await child.complete_task("laptop", "fin", {"assetTag": "LT-0815"}))

    await deliver_event(app, "hire.moved", "E-1", {"startDate": "2030-02-04"})
    await advance_clock_to(app, 2030, 2, 4, 6, 59, 59)
    assert await instance.count_steps("ASSIGNED") == {}
    await app.advance_clock(seconds=1)  # 08:00 in Berlin
    assert await instance.count_steps("ASSIGNED") == {"welcome": 1}

    assert_ok(await instance.complete_task("welcome", "max", checked=["Hand over the laptop"]))
    await instance.wait_for_status()
    assert (await instance.read_state())["result"] == {
        "startDate": "2030-02-04",
        "assetTag": "LT-0815",
    }


@pytest.mark.parametrize("is_cancelled", [True, False])
async def test_access_is_revoked_once_on_cancellation_or_expiry(app, is_cancelled):
    instance = await app.start_instance(await publish_example(app, "access"), ACCESS_DATA)
    assert_ok(await instance.decide_approval("approval", "max"))
    assert await list_ticket_titles(app) == ["Grant Production database to ana@example.com"]

    if is_cancelled:
        await asyncio.gather(
            instance.send_command("Cancel", "ana"), instance.send_command("Cancel")
        )
    await app.advance_clock(hours=4)

    await instance.wait_for_status("CANCELLED" if is_cancelled else "COMPLETED")
    assert (await list_ticket_titles(app))[1:] == [
        "Revoke Production database from ana@example.com"
    ]


@pytest.mark.parametrize(("seconds", "alert_count"), [(899, 1), (900, 2)])
async def test_incident_escalates_unless_acknowledged_before_deadline(app, seconds, alert_count):
    incident = await publish_example(app, "incident")
    await asyncio.gather(*(post_webhook(app, incident, ALERT_DATA) for _ in range(5)))
    (instance,) = await list_instances(app, incident)

    await app.advance_clock(seconds=seconds)
    await deliver_event(app, "incident.acknowledged", "disk")
    await app.advance_clock(hours=1)

    page = await app.execute_query("{ notifications { nodes { subject } } }", "fay")
    assert sum(node["subject"].endswith(": disk") for node in page["nodes"]) == alert_count
    assert_ok(await instance.complete_task("resolve", "fay", checked=["The service works again"]))
    assert (await instance.read_state())["result"] == {"escalated": alert_count == 2}


async def test_nightly_sync_runs_on_schedule_and_logs_every_account(app):
    sync = await publish_example(app, "nightly-sync")
    await advance_clock_to(app, 2030, 1, 8, 1, 30)

    async def assert_accounts_logged():
        page = await app.execute_query("{ tickets { nodes { status comments { totalCount } } } }")
        assert page["nodes"] == [{"status": "CLOSED", "comments": {"totalCount": 6}}]

    await wait_until(assert_accounts_logged)
    (instance,) = await list_instances(app, sync)
    await instance.wait_for_status()


async def test_nightly_sync_respects_concurrency_limit(app, receiver):
    document = read_example("nightly-sync")
    crm_call = receiver.build_call("crm", {"account": "{{ item }}"})
    document["steps"][1]["config"] |= crm_call["config"]
    accounts = [f"A{number}" for number in range(20)]
    document["triggers"] = [{"type": "MANUAL"}]
    gate = receiver.block_responses("crm")
    instance = await app.start_instance(
        await publish_document(app, document), {"accounts": accounts}
    )

    # Each iteration releases the three calls in flight and blocks the next three.
    for call_count in range(3, 19, 3):
        await receiver.wait_for_requests("crm", call_count)
        result = await instance.query_fields(
            "stepExecutions { nodes { items { nodes { status } } } }"
        )
        items = result["stepExecutions"]["nodes"][1]["items"]["nodes"]
        assert [item["status"] for item in items].count("IN_PROGRESS") == 3
        assert len(receiver.get_requests("crm")) == call_count
        previous_gate, gate = gate, asyncio.Event()
        receiver.gates["crm"] = gate
        previous_gate.set()
    gate.set()

    await instance.wait_for_status()
    assert sorted(call.body["account"] for call in receiver.get_requests("crm")) == sorted(accounts)
