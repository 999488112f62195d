"""Warnings about data that no trigger provides."""

import pytest

from support.templates import (
    MANAGER,
    build_branch,
    build_gateway,
    build_greater_than,
    build_task,
    build_update,
)
from waypost.engine.compiler.compile import check_template
from waypost.engine.core.limits import Limits

FORM = {"amount": {"type": "number", "required": True}}
MANUAL, API, WEBHOOK = ({"type": name} for name in ("MANUAL", "API", "WEBHOOK"))
SCHEDULE = {"type": "SCHEDULE", "cron": "0 9 * * *"}
VALUE_PATH = "steps.0.config.actionConfig.fields.x"


def list_warnings(*steps, **keys):
    checked = check_template({"name": "Test", "steps": list(steps), **keys}, {}, Limits())
    assert checked.problems == []
    return {".".join(map(str, warning.path)): warning.message for warning in checked.warnings}


@pytest.mark.parametrize(
    ("expression", "keys", "expected"),
    [
        ("trigger.amout", {"triggerSchema": FORM}, "Did you mean `amount`?"),
        ("trigger['kind'] | default(1)", {"triggerSchema": FORM}, "`trigger.kind` never"),
        ("initiator.department", {}, "`initiator.department` never"),
        ("instance.number", {}, "`instance.number` never"),
        ("initiator.name", {"triggers": [WEBHOOK]}, "`initiator` is null"),
    ],
)
def test_unavailable_key_is_reported(expression, keys, expected):
    warnings = list_warnings(build_update("a", {"x": f"{{{{ {expression} }}}}"}), **keys)
    assert expected in warnings[VALUE_PATH]


@pytest.mark.parametrize(
    ("expression", "keys"),
    [
        ("trigger.amount ~ trigger ~ initiator.managerId", {"triggerSchema": FORM}),
        ("trigger.kind", {}),
        ("trigger.kind", {"triggerSchema": FORM, "triggers": [MANUAL, WEBHOOK]}),
        ("trigger.kind ~ initiator.name", {"triggerSchema": FORM, "triggers": []}),
        ("initiator.name | default('')", {"triggers": [WEBHOOK]}),
    ],
)
def test_available_key_is_not_reported(expression, keys):
    assert list_warnings(build_update("a", {"x": f"{{{{ {expression} }}}}"}), **keys) == {}


def test_condition_and_business_key_are_checked():
    steps = build_branch("a", build_greater_than("trigger.total", 1), ["b"], []), build_gateway("b")
    warnings = list_warnings(*steps, triggerSchema=FORM, businessKey="{{ trigger.order }}")
    assert warnings.keys() == {"businessKey", "steps.0.config.paths.0.condition.field"}


@pytest.mark.parametrize(
    ("triggers", "is_reported"),
    [([SCHEDULE, WEBHOOK], True), ([SCHEDULE, MANUAL], False), ([API], False), ([], False)],
)
def test_initiator_manager_requires_trigger_with_initiator(triggers, is_reported):
    warnings = list_warnings(build_task("a", MANAGER), triggers=triggers)
    assert ("steps.0.assignment.type" in warnings) is is_reported


@pytest.mark.parametrize(
    ("data", "is_reported"), [({}, True), ({"amount": "many"}, True), ({"amount": 1}, False)]
)
def test_schedule_data_must_satisfy_trigger_schema(data, is_reported):
    form = FORM | {"scheduledAt": {"type": "datetime", "required": True}}
    triggers = [MANUAL, SCHEDULE | {"data": data}]
    warnings = list_warnings(build_gateway("a"), triggerSchema=form, triggers=triggers)
    assert list(warnings) == ["triggers.1.data.amount"] * is_reported
