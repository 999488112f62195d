"""Event triggers whose condition fails on the event's data."""

import pytest

from support.harness import assert_ok
from support.templates import build_greater_than, build_update
from support.triggers import list_rejected_starts, list_statuses, publish_event


def build_trigger(field):
    return {"type": "EVENT", "event": "invoiced", "condition": build_greater_than(field, 1)}


@pytest.mark.parametrize(
    ("field", "amount"),
    [
        ("trigger.amount", "1.250"),
        ("trigger.amount", "4,50"),
        ("{{ trigger.amount | float }}", "1.250"),
    ],
)
async def test_unparsable_value_is_audited_as_rejected_start(app, field, amount):
    template_id = await app.publish_template(build_update("a"), triggers=[build_trigger(field)])
    assert_ok(await publish_event(app, "invoiced", None, {"amount": amount}))
    assert await list_statuses(app, template_id) == []
    (rejection,) = await list_rejected_starts(app)
    assert (rejection["triggerType"], rejection["code"]) == ("EVENT", "INVALID_INPUT")
    assert f'"{amount}"' in rejection["message"]


@pytest.mark.parametrize(
    ("data", "expected_statuses"),
    [({}, []), ({"amount": None}, []), ({"amount": "1.250", "total": 2}, ["COMPLETED"])],
    ids=["missing", "null", "other_trigger_matches"],
)
async def test_no_rejected_start_is_audited(app, data, expected_statuses):
    triggers = [build_trigger("trigger.amount"), build_trigger("trigger.total")]
    template_id = await app.publish_template(build_update("a"), triggers=triggers)
    assert_ok(await publish_event(app, "invoiced", None, data))
    assert await list_statuses(app, template_id) == expected_statuses
    assert await list_rejected_starts(app) == []
