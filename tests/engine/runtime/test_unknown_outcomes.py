"""Compensation of calls that failed but may have taken effect."""

import pytest

from support.engine_driver import (
    build_action_config,
    build_approval,
    build_post,
    build_post_config,
    build_task,
    build_update,
    compile_steps,
    get_error_code,
    start_instance,
)
from waypost.engine.core.errors import StepError
from waypost.engine.core.limits import Limits
from waypost.engine.state.commands import (
    Cancel,
    FinishCall,
    HoldJob,
    Migrate,
    Pause,
    ReclaimJob,
    Resume,
    Retry,
)

TIMEOUT = StepError("TIMEOUT", "No response.")
CONNECTION_LOST = StepError("NETWORK_ERROR", "Connection reset.", outcome_unknown=True)
CONNECTION_REFUSED = StepError("NETWORK_ERROR", "Connection refused.")
ACTION_RAISED = StepError("ACTION_FAILED", "The action raised OSError.")
RETRY_AFTER_TWO_HOURS = {"count": 1, "delaySeconds": 7200}
ONE_HOUR_DEADLINE = {"hours": 1, "onTimeout": ["late"]}


def build_grant(undo_body="revoke", **keys):
    return build_post("grant", "grant", compensate=build_post_config(undo_body), **keys)


def fail_grant(instance, error):
    instance.send_command(FinishCall(instance.get_call("grant").ref, error=error, retryable=True))


@pytest.mark.parametrize("keys", [{}, {"onError": ["handler"]}])
@pytest.mark.parametrize(
    ("error", "expected_calls"),
    [
        (TIMEOUT, ["revoke"]),
        (CONNECTION_LOST, ["revoke"]),
        (ACTION_RAISED, ["revoke"]),
        (CONNECTION_REFUSED, []),
    ],
)
def test_cancel_undoes_failed_call_only_if_outcome_is_unknown(error, expected_calls, keys):
    instance = start_instance(build_grant(to=["handler"], **keys), build_task("handler"))
    fail_grant(instance, error)
    assert instance.get_open_calls() == {}
    instance.send_command(Cancel())
    assert (instance.collect_call_bodies(), instance.status) == (expected_calls, "CANCELLED")


def test_unknown_outcome_is_undone_first_on_final_failure():
    first = build_post("first", compensate=build_post_config("undo first"), to=["grant"])
    instance = start_instance(first, build_grant(), compensateOnFailure=True)
    instance.complete_call("first")
    fail_grant(instance, TIMEOUT)
    assert (instance.collect_call_bodies(), instance.status) == (
        ["revoke", "undo first"],
        ("FAILED", "TIMEOUT"),
    )


@pytest.mark.parametrize("next_attempt", ["waiting", "queued", "refused", "succeeded"])
def test_earlier_timeout_is_undone_once(next_attempt):
    instance = start_instance(
        build_grant(retry=RETRY_AFTER_TWO_HOURS, to=["next"]), build_task("next")
    )
    fail_grant(instance, TIMEOUT)
    if next_attempt != "waiting":
        instance.advance_clock(hours=3)
    if next_attempt == "refused":
        fail_grant(instance, CONNECTION_REFUSED)
    elif next_attempt == "succeeded":
        instance.complete_call("grant")
    instance.send_command(Cancel())
    assert (instance.collect_call_bodies(), instance.status) == (["revoke"], "CANCELLED")


def test_timeout_before_instance_retry_is_undone():
    instance = start_instance(build_grant())
    fail_grant(instance, TIMEOUT)
    instance.send_command(Retry())
    fail_grant(instance, CONNECTION_REFUSED)
    instance.send_command(Cancel())
    assert instance.collect_call_bodies() == ["revoke"]


def test_call_that_times_out_after_cancel_is_undone():
    instance = start_instance(build_grant())
    instance.send_command(Cancel())
    fail_grant(instance, TIMEOUT)
    assert (instance.collect_call_bodies(), instance.status) == (["revoke"], "CANCELLED")


@pytest.mark.parametrize("max_crashes", [1, 5])
def test_call_with_lost_worker_is_undone(max_crashes):
    instance = start_instance(build_grant(), limits=Limits(max_crashes=max_crashes))
    instance.send_command(ReclaimJob(instance.get_job_name("grant")))
    if instance.get_open_calls():
        fail_grant(instance, CONNECTION_REFUSED)
    instance.send_command(Cancel())
    assert (instance.collect_call_bodies(), instance.status) == (["revoke"], "CANCELLED")


@pytest.mark.parametrize("is_in_flight", [False, True])
def test_visit_closed_by_deadline_is_undone_at_once_and_only_once(is_in_flight):
    grant = build_grant(retry=RETRY_AFTER_TWO_HOURS, deadline=ONE_HOUR_DEADLINE)
    instance = start_instance(grant, build_task("late"))
    if is_in_flight:
        instance.advance_clock(hours=1)
    fail_grant(instance, TIMEOUT)
    instance.advance_clock(hours=1)
    assert (instance.collect_call_bodies(), instance.status) == (["revoke"], "RUNNING")
    instance.send_command(Cancel())
    assert (instance.collect_call_bodies(), instance.status) == ([], "CANCELLED")


def test_inline_undo_lets_instance_complete():
    undo = build_action_config("update_field", fields={"revoked": True})
    grant = build_post(
        "grant", compensate=undo, retry=RETRY_AFTER_TWO_HOURS, deadline=ONE_HOUR_DEADLINE
    )
    instance = start_instance(grant, build_update("late"))
    fail_grant(instance, TIMEOUT)
    instance.advance_clock(hours=1)
    assert (instance.status, instance.variables) == ("COMPLETED", {"late": True, "revoked": True})


def test_rework_undoes_unknown_outcome_before_next_call():
    instance = start_instance(
        build_update("ask", to=["grant", "review"]),
        build_grant(retry=RETRY_AFTER_TWO_HOURS),
        build_approval("review", config={"escalationStepId": "ask"}),
    )
    fail_grant(instance, TIMEOUT)
    instance.reject_step("review", "max")
    assert instance.collect_call_bodies() == ["revoke", "grant"]


def test_held_attempt_of_cancelled_visit_is_undone_after_resume():
    grant = build_grant(retry={"count": 1, "delaySeconds": 1}, deadline=ONE_HOUR_DEADLINE)
    instance = start_instance(grant, build_task("late"))
    fail_grant(instance, TIMEOUT)
    instance.advance_clock(hours=1)
    instance.send_command(Pause())
    instance.send_command(HoldJob(instance.get_job_name("grant")))
    assert instance.collect_call_bodies() == []
    instance.send_command(Resume())
    assert instance.collect_call_bodies() == ["revoke"]


def test_undo_that_needs_missing_output_fails_until_skipped():
    instance = start_instance(build_grant("{{ stepOutputs.grant.id }}"))
    fail_grant(instance, TIMEOUT)
    instance.send_command(Cancel())
    assert (instance.status, instance.list_notified_users("ESCALATION")) == (
        ("CANCELLING", "COMPENSATION_FAILED"),
        [{"ops"}],
    )
    instance.send_command(Retry("Revoked in the identity provider."))
    assert instance.status == "CANCELLED"


def test_successful_call_of_failed_step_is_undone_with_its_output():
    instance = start_instance(
        build_grant("{{ stepOutputs.grant.id }}", branches={"a": ["a"]}), build_task("a")
    )
    instance.complete_call("grant", {"id": "g-1", "_branch": "unknown"})
    assert instance.status == ("FAILED", "NO_BRANCH_MATCHED")
    instance.send_command(Cancel())
    assert (instance.collect_call_bodies(), instance.status) == (["g-1"], "CANCELLED")


def test_undo_that_times_out_is_not_itself_undone():
    instance = start_instance(build_grant(to=["next"]), build_task("next"))
    instance.complete_call("grant")
    instance.send_command(Cancel())
    fail_grant(instance, TIMEOUT)
    instance.send_command(Retry())
    assert (instance.collect_call_bodies(), instance.status) == (["revoke"], "CANCELLED")


def test_migration_cannot_drop_step_with_unknown_outcome():
    instance = start_instance(build_grant(onError=["handler"]), build_task("handler"))
    fail_grant(instance, TIMEOUT)
    assert (
        get_error_code(instance.send_command, Migrate(compile_steps(build_task("handler")), 2))
        == "MIGRATION_BLOCKED"
    )
