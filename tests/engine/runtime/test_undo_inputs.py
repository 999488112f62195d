"""An undo reads the values that its call was made with."""

import pytest

from support.engine_driver import (
    build_action_config,
    build_post,
    build_post_config,
    build_task,
    build_update,
    start_instance,
)
from waypost.engine.core.errors import StepError
from waypost.engine.state.commands import Cancel, CorrectVariable, FinishCall, Retry

TIMEOUT = StepError("TIMEOUT", "No response.")
NOT_FOUND = StepError("HTTP_ERROR", "Status 404.")
USER = "{{ variables.user }}"
REVOKE = build_post_config(f"revoke {USER}")


def start_grant(undo=REVOKE, body=f"grant {USER}"):
    return start_instance(
        build_update("set", {"user": "ana"}, to=["grant"]),
        build_post("grant", body, compensate=undo, to=["wait"]),
        build_task("wait"),
    )


def fail_grant(instance, error):
    instance.send_command(FinishCall(instance.get_call("grant").ref, error=error))


@pytest.mark.parametrize(
    ("error", "user", "expected_calls"),
    [
        (TIMEOUT, "lee", ["revoke ana", "grant lee"]),
        (TIMEOUT, "ana", ["grant ana"]),
        (NOT_FOUND, "lee", ["grant lee"]),
    ],
)
def test_retry_with_changed_input_first_undoes_possible_effect(error, user, expected_calls):
    instance = start_grant()
    fail_grant(instance, error)
    instance.send_command(CorrectVariable("user", user))
    instance.send_command(Retry())
    assert (instance.collect_call_bodies(), instance.status) == (expected_calls, "RUNNING")
    instance.send_command(Cancel())
    assert (instance.collect_call_bodies(), instance.status) == ([f"revoke {user}"], "CANCELLED")


def test_corrected_call_waits_until_failed_undo_is_skipped():
    instance = start_grant(build_post_config("{{ stepOutputs.grant.id }}"))
    fail_grant(instance, TIMEOUT)
    instance.send_command(CorrectVariable("user", "lee"))
    instance.send_command(Retry())
    assert (instance.collect_call_bodies(), instance.status) == (
        [],
        ("FAILED", "COMPENSATION_FAILED"),
    )
    instance.send_command(Retry(skip_undo="No grant exists."))
    assert instance.collect_call_bodies() == ["grant lee"]


@pytest.mark.parametrize("is_timed_out", [False, True])
@pytest.mark.parametrize("body", [USER, "{{ variables }}"])
def test_correction_after_call_does_not_change_its_undo(is_timed_out, body):
    instance = start_grant(body=body)
    if is_timed_out:
        fail_grant(instance, TIMEOUT)
    else:
        instance.complete_call("grant")
    instance.send_command(CorrectVariable("user", "lee"))
    instance.send_command(Cancel())
    assert instance.collect_call_bodies() == ["revoke ana"]


def test_correction_after_failed_undo_applies_to_its_retry():
    instance = start_grant()
    instance.complete_call("grant")
    instance.send_command(Cancel())
    fail_grant(instance, NOT_FOUND)
    instance.send_command(CorrectVariable("user", "lee"))
    instance.send_command(Retry())
    assert instance.collect_call_bodies() == ["revoke lee"]


def test_each_loop_visit_is_undone_with_the_output_that_it_read():
    user = "{{ stepOutputs.pick.user }}"
    instance = start_instance(
        build_post("pick", to=["grant"]),
        build_post(
            "grant",
            user,
            compensate=build_post_config(user),
            branches={"again": ["pick"]},
            to=["wait"],
        ),
        build_task("wait"),
    )
    for name, output in (("ana", {"_branch": "again"}), ("lee", {})):
        instance.complete_call("pick", {"user": name})
        instance.complete_call("grant", output)
    instance.send_command(Cancel())
    assert instance.collect_call_bodies() == ["lee", "ana"]


def test_undo_updates_variable_from_its_current_value():
    instance = start_grant(build_action_config("update_field", fields={"user": f"former {USER}"}))
    instance.complete_call("grant")
    instance.send_command(CorrectVariable("user", "lee"))
    instance.send_command(Cancel())
    assert instance.variables["user"] == "former lee"
