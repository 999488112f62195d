"""Business keys and correlation keys that a released version stored in non-canonical form."""

import json

import pytest

from support.consistency import check_consistency
from support.harness import InstanceHandle, assert_ok
from support.triggers import publish_event
from upgrades.dump import CREDENTIALS
from upgrades.restore import compute_address, execute_sql, restore_waiting_instance

pytestmark = pytest.mark.settings(**CREDENTIALS)


ORDER = "{{ trigger.order }}"
CONDITIONAL = "o-{{ trigger.order if trigger.order else 0 }}"
EMBEDDED = "o-{{ (trigger.order | fromjson).id }}"


@pytest.mark.parametrize(
    ("business_key", "correlation_key", "value", "stored_key", "expected_key"),
    [
        (ORDER, "{{ instance.businessKey }}", 4711.0, "4711.0", "4711"),
        ("v1.0-" + ORDER, "{{ 'v1.0-' ~ trigger['order'] }}", 4711.0, "v1.0-4711.0", "v1.0-4711"),
        (ORDER, ORDER, {"b": 1e16, "a": 1}, '{"b":1e16,"a":1}', '{"a":1,"b":10000000000000000}'),
        (ORDER, ORDER, "Zoe\u0308", "Zoe\u0308", "Zoë"),
        (ORDER, ORDER, "4711.0", "4711.0", "4711.0"),
        (CONDITIONAL, CONDITIONAL, 4711.0, "o-4711.0", "o-4711"),
        (CONDITIONAL, CONDITIONAL, "4711.0", "o-4711.0", "o-4711.0"),
        (EMBEDDED, EMBEDDED, '{"id": 4711.0}', "o-4711.0", "o-4711"),
    ],
    ids=[
        "number",
        "interpolated",
        "object",
        "decomposed",
        "text",
        "conditional",
        "conditional_text",
        "embedded_json",
    ],
)
async def test_stored_keys_match_after_upgrade(
    stopped_app, settings, business_key, correlation_key, value, stored_key, expected_key
):
    app = stopped_app
    instance_id, tenant_id, template_id = await restore_waiting_instance(
        settings, business_key, correlation_key, value, stored_key
    )
    await app.start_server()

    duplicate = await app.start_instance(template_id, {"order": value}, by="admin")
    assert (duplicate.id, await duplicate.query_fields("businessKey")) == (
        instance_id,
        {"businessKey": expected_key},
    )
    history = await app.runtime.database.fetch_report("SELECT address FROM event_wait_history")
    assert [row[0] for row in history] == [compute_address(tenant_id, expected_key)]
    assert_ok(await publish_event(app, "go", expected_key))
    await duplicate.wait_for_status("COMPLETED")
    await app.wait_until_idle()
    assert await check_consistency(app.runtime) == []


@pytest.mark.parametrize(
    ("value", "stored_key", "event_key"),
    [(4711.0, "4711.0", "4711"), ("Zoë", "Zoë", "Zoe\u0308")],
    ids=["wait", "event"],
)
async def test_buffered_event_completes_its_wait_after_upgrade(
    stopped_app, settings, value, stored_key, event_key
):
    instance_id, tenant_id, _ = await restore_waiting_instance(
        settings, ORDER, ORDER, value, stored_key
    )
    event = {"id": "e1", "tenant_id": tenant_id, "name": "go", "data": {}, "key": event_key}
    await execute_sql(
        settings,
        "INSERT INTO events (id, tenant_id, address, record, created_at, expires_at) "
        "SELECT 'e1', $1, $2, $3, created_at, '2030-01-08 09:00:00.000000+00:00' FROM event_waits",
        tenant_id,
        compute_address(tenant_id, event_key),
        json.dumps(event | {"created_at": "2030-01-07T09:00:00Z"}),
    )

    await stopped_app.start_server()

    await InstanceHandle(stopped_app, instance_id).wait_for_status("COMPLETED")


async def test_open_duplicate_keeps_its_business_key(stopped_app, settings):
    instance_id, _, template_id = await restore_waiting_instance(
        settings, ORDER, ORDER, 4711.0, "4711.0"
    )
    await execute_sql(
        settings,
        "UPDATE instances SET template_id = $1, business_key = '4711' "
        "WHERE correlation_id = 'timer'",
        template_id,
    )

    await stopped_app.start_server(worker=False)

    assert await InstanceHandle(stopped_app, instance_id).query_fields("businessKey") == {
        "businessKey": "4711.0"
    }
