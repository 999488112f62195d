"""Which variables can be corrected, and what a retry sends afterwards."""

import pytest

from support.engine_driver import (
    build_action_config,
    build_branch,
    build_condition,
    build_post,
    build_post_config,
    build_step,
    build_task,
    build_update,
    compile_steps,
    start_instance,
)
from waypost.engine.core.errors import StepError, UserError
from waypost.engine.interpreter.variable_correction import list_variable_names
from waypost.engine.state.commands import Cancel, CorrectVariable, Migrate, Retry

ACCOUNT = "{{ variables.account }}"


def start_with_variables(*steps, **variables):
    return start_instance(build_update("set", variables, to=[steps[0]["id"]]), *steps)


def build_for_each(items, body):
    return build_step("each", "FOR_EACH", {"items": items, **build_post_config(body)})


def reject_wrong_body(call):
    return StepError("HTTP_ERROR", "Status 404.") if "wrong" in call.input["body"] else {}


def test_variable_names_cover_every_read_and_write():
    escalation = {"type": "dynamic", "expression": "{{ variables.owner }}"}
    instance = start_instance(
        build_task("wait", to=["write"]),
        build_update("write", {"written": 1}, to=["route"]),
        build_branch("route", build_condition("variables.compared", "equals", 1), ["send"], []),
        build_post(
            "send", ACCOUNT, compensate=build_action_config("update_field", fields={"undone": True})
        ),
        outputs={"total": "{{ variables.total }}"},
        sla={"days": 1, "escalateTo": escalation},
    )
    expected = ["account", "compared", "owner", "total", "undone", "written"]
    assert list_variable_names(instance.workflow) == expected
    for name in expected:
        instance.send_command(CorrectVariable(name, 1))
    assert sorted(instance.variables) == expected


def test_unknown_variable_is_rejected_with_nearest_name():
    instance = start_instance(build_post("send", ACCOUNT))
    with pytest.raises(UserError, match="Did you mean `account`") as caught:
        instance.send_command(CorrectVariable("acount", "right"))
    assert (caught.value.code, caught.value.problems[0].path) == ("INVALID_INPUT", ("name",))
    assert instance.variables == {}


def test_computed_key_allows_any_variable():
    instance = start_instance(
        build_post("send", "{{ variables[trigger.name] }}"), data={"name": "iban"}
    )
    instance.send_command(CorrectVariable("iban", "DE02"))
    instance.send_command(Retry())
    assert instance.get_call("send").input["body"] == "DE02"


@pytest.mark.parametrize(
    ("body", "name", "value", "expected_body", "is_new_key"),
    [
        (ACCOUNT, "account", "right", "right", True),
        (ACCOUNT, "account", "wrong", "wrong", False),
        ("{{ variables.account | upper }}", "account", "Wrong", "WRONG", False),
        (ACCOUNT + " {{ now }}", "other", 2, "wrong 2027-03-01T09:00:00+00:00", False),
        ("{{ variables.other }}", "other", True, True, True),
    ],
)
def test_retry_changes_key_only_with_input(body, name, value, expected_body, is_new_key):
    instance = start_with_variables(build_post("send", body), account="wrong", other=1)
    first_key = instance.get_call("send").idempotency_key
    instance.fail_call("send")
    instance.advance_clock(hours=1)
    instance.send_command(CorrectVariable(name, value))
    instance.send_command(Retry())
    call = instance.get_call("send")
    assert (call.input["body"], call.idempotency_key != first_key) == (expected_body, is_new_key)


def test_correction_between_attempts_applies_at_the_next_instance_retry_only():
    instance = start_with_variables(
        build_post("send", [ACCOUNT, "{{ now }}"], retry={"count": 1}), account="wrong"
    )
    instance.fail_call("send")
    instance.send_command(CorrectVariable("account", "right"))
    instance.advance_clock(hours=1)
    assert instance.get_call("send").input["body"][0] == "wrong"
    instance.fail_call("send")
    instance.send_command(Retry())
    corrected = instance.get_call("send")
    assert corrected.input["body"][0] == "right"
    instance.fail_call("send", retryable=False)
    instance.advance_clock(hours=1)
    instance.send_command(Retry())
    repeated = instance.get_call("send")
    assert repeated.input == corrected.input
    assert repeated.idempotency_key == corrected.idempotency_key


@pytest.mark.parametrize(("body", "is_new_key"), [("old", False), ("new", True)])
def test_retry_after_migration_changes_key_only_with_input(body, is_new_key):
    instance = start_instance(build_post("send", "old"))
    first_key = instance.get_call("send").idempotency_key
    instance.send_command(Migrate(compile_steps(build_post("send", body)), 2))
    instance.fail_call("send")
    instance.send_command(Retry())
    call = instance.get_call("send")
    assert (call.input["body"], call.idempotency_key != first_key) == (body, is_new_key)


def test_corrected_undo_gets_new_key():
    instance = start_with_variables(
        build_post("send", compensate=build_post_config(ACCOUNT), to=["wait"]),
        build_task("wait"),
        account="wrong",
    )
    instance.run_jobs()
    instance.send_command(Cancel())
    (first,) = instance.run_jobs(reject_wrong_body)
    instance.send_command(CorrectVariable("account", "right"))
    instance.send_command(Retry())
    (second,) = instance.run_jobs(reject_wrong_body)
    assert (second.input["body"], instance.status) == ("right", "CANCELLED")
    assert second.idempotency_key != first.idempotency_key


@pytest.mark.parametrize(
    ("name", "value", "expected_bodies"),
    [("suffix", "!", ["wrong!"]), ("rows", ["a", "b", "d"], ["b.", "d."])],
)
def test_retry_renders_unfinished_items_again(name, value, expected_bodies):
    for_each = build_for_each("{{ variables.rows }}", "{{ item }}{{ variables.suffix }}")
    instance = start_with_variables(for_each, rows=["a", "wrong", "c"], suffix=".")
    old_keys = {call.idempotency_key for call in instance.run_jobs(reject_wrong_body)}
    instance.send_command(CorrectVariable(name, value))
    instance.send_command(Retry())
    calls = instance.run_jobs(reject_wrong_body)
    assert [call.input["body"] for call in calls] == expected_bodies
    assert old_keys.isdisjoint(call.idempotency_key for call in calls)


@pytest.mark.parametrize("shifted_rows", [["a", "c"], ["b", "a", "c"]])
def test_retry_fails_until_corrected_list_keeps_its_indexes(shifted_rows):
    for_each = build_for_each("{{ variables.rows }}", "{{ item }}")
    instance = start_with_variables(for_each, rows=["a", "wrong", "c"])
    instance.run_jobs(reject_wrong_body)
    instance.send_command(CorrectVariable("rows", shifted_rows))
    instance.send_command(Retry())
    assert (instance.status, instance.get_open_calls()) == (("FAILED", "EXPRESSION_FAILED"), {})
    instance.send_command(CorrectVariable("rows", ["a", "b", "c"]))
    instance.send_command(Retry())
    assert ([call.input["body"] for call in instance.run_jobs()], instance.status) == (
        ["b", "c"],
        "COMPLETED",
    )
