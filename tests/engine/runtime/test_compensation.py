"""Compensation of completed actions."""

import pytest

from support.engine_driver import (
    build_action_config,
    build_approval,
    build_post,
    build_post_config,
    build_task,
    build_update,
    get_error_code,
    start_instance,
)
from waypost.engine.state.commands import Cancel, HoldJob, Pause, ReclaimJob, Resume, Retry


def build_undoable_post(id, **keys):
    return build_post(
        id, compensate=build_post_config(f"undo {{{{ stepOutputs.{id}.ref }}}}"), **keys
    )


def build_reference_output(call):
    return {"ref": f"{call.step_id}{call.ref.execution}"}


def test_cancel_undoes_actions_sequentially_in_reverse_order():
    instance = start_instance(
        build_undoable_post("a", to=["b"]),
        build_post("b", to=["c"]),
        build_undoable_post("c", to=["d"]),
        build_task("d"),
    )
    instance.run_jobs(build_reference_output)
    outputs = instance.outputs
    instance.send_command(Cancel())
    assert (instance.status, len(instance.get_open_calls()), instance.get_assignees("d")) == (
        "CANCELLING",
        1,
        set(),
    )
    assert instance.send_command(Cancel()).activities == []
    assert instance.collect_call_bodies() == ["undo c3", "undo a1"]
    assert (instance.status, instance.activity_actions[-1], instance.outputs) == (
        "CANCELLED",
        "WORKFLOW_CANCELLED",
        outputs,
    )
    assert [execution.compensates for execution in instance.executions.values()][-2:] == [3, 1]


def test_each_visit_of_a_loop_is_undone_with_its_own_output():
    instance = start_instance(
        build_undoable_post("a", to=["b"]), build_approval("b", config={"escalationStepId": "a"})
    )
    instance.run_jobs(build_reference_output)
    instance.reject_step("b", "max")
    instance.run_jobs(build_reference_output)
    instance.send_command(Cancel())
    assert instance.collect_call_bodies() == ["undo a3", "undo a1"]


def complete_call_late(instance):
    instance.complete_call("a", {"ref": "late"})


@pytest.mark.parametrize(
    ("finish_call", "expected_bodies"),
    [
        pytest.param(complete_call_late, ["undo late"], id="succeeded"),
        pytest.param(lambda instance: instance.fail_call("a"), [], id="failed"),
        pytest.param(
            lambda instance: instance.send_command(HoldJob(instance.get_job_name("a"))),
            [],
            id="held",
        ),
    ],
)
def test_call_in_flight_at_cancel_is_undone_only_if_it_succeeds(finish_call, expected_bodies):
    instance = start_instance(
        build_undoable_post("a", retry={"count": 3}, to=["b"]), build_update("b")
    )
    instance.send_command(Cancel())
    assert (instance.status, instance.get_latest_execution("a").status) == (
        "CANCELLING",
        "CANCELLED",
    )
    finish_call(instance)
    assert (instance.collect_call_bodies(), instance.status, instance.variables) == (
        expected_bodies,
        "CANCELLED",
        {},
    )


def test_crashed_call_is_repeated_with_same_key_then_undone():
    instance = start_instance(build_undoable_post("a"))
    key = instance.get_call("a").idempotency_key
    instance.send_command(Cancel())
    instance.send_command(ReclaimJob(instance.get_job_name("a")))
    repeated_call, undo = instance.run_jobs(build_reference_output)
    assert (repeated_call.idempotency_key, undo.input["body"], instance.status) == (
        key,
        "undo a1",
        "CANCELLED",
    )


def test_failed_undo_notifies_operators_and_can_be_retried():
    undo = build_post_config() | {"retry": {"count": 1}}
    instance = start_instance(
        build_undoable_post("a", to=["b"]),
        build_post("b", compensate=undo, to=["c"]),
        build_task("c"),
    )
    instance.run_jobs(build_reference_output)
    instance.send_command(Cancel())
    assert get_error_code(instance.send_command, Retry()) == "INSTANCE_NOT_FAILED"
    instance.fail_call("b")
    instance.advance_clock(minutes=2)
    instance.fail_call("b")
    assert (instance.status, instance.get_open_calls()) == (
        ("CANCELLING", "COMPENSATION_FAILED"),
        {},
    )
    assert (instance.activity_actions[-1], instance.list_notified_users("ESCALATION")) == (
        "COMPENSATION_FAILED",
        [{"ops"}],
    )
    instance.send_command(Retry())
    assert ([call.step_id for call in instance.run_jobs()], instance.status) == (
        ["b", "a"],
        "CANCELLED",
    )


def test_undo_can_set_variables():
    undo = build_action_config("update_field", fields={"a": False})
    instance = start_instance(build_update("a", compensate=undo, to=["b"]), build_task("b"))
    instance.send_command(Cancel())
    assert (instance.status, instance.variables) == ("CANCELLED", {"a": False})


def test_failure_is_compensated_only_with_compensate_on_failure():
    steps = build_undoable_post("a", to=["b", "c"]), build_post("b"), build_task("c")
    uncompensated, compensated = (
        start_instance(*steps),
        start_instance(*steps, compensateOnFailure=True),
    )
    for instance in uncompensated, compensated:
        instance.complete_call("a", {"ref": "x"})
        instance.fail_call("b")
    assert (
        uncompensated.collect_call_bodies(),
        uncompensated.get_latest_execution("c").status,
    ) == ([], "ASSIGNED")
    assert (compensated.collect_call_bodies(), compensated.get_latest_execution("c").status) == (
        ["undo x"],
        "CANCELLED",
    )
    assert (compensated.status, compensated.activity_actions[-1]) == (
        ("FAILED", "DOWN"),
        "WORKFLOW_FAILED",
    )
    assert get_error_code(compensated.send_command, Retry()) == "INSTANCE_FINISHED"
    compensated.send_command(Cancel())
    assert (compensated.status, compensated.get_open_calls()) == ("CANCELLED", {})


def test_cancel_during_failure_compensation_ends_as_cancelled():
    instance = start_instance(
        build_undoable_post("a", to=["b"]), build_post("b"), compensateOnFailure=True
    )
    instance.complete_call("a", {"ref": "x"})
    instance.fail_call("b")
    instance.send_command(Cancel())
    assert (instance.collect_call_bodies(), instance.status) == (["undo x"], "CANCELLED")


def test_skipping_failed_undo_requires_a_reason():
    instance = start_instance(
        build_undoable_post("a", to=["b"]), build_undoable_post("b", to=["c"]), build_post("c")
    )
    for id in "ab":
        instance.complete_call(id, {"ref": id})
    instance.fail_call("c")
    assert get_error_code(instance.send_command, Retry("No undo has failed.")) == "INVALID_INPUT"
    instance.send_command(Cancel())
    instance.fail_call("b")
    assert instance.send_command(Cancel()).activities == []
    assert get_error_code(instance.send_command, Retry(" ")) == "INVALID_INPUT"
    skipped = instance.send_command(Retry("Refunded by hand.", actor_id="ops")).activities[1]
    assert (skipped.action, skipped.actor_id) == ("COMPENSATION_SKIPPED", "ops")
    assert (
        instance.collect_call_bodies(),
        instance.status,
        instance.get_latest_execution("b").status,
    ) == (
        ["undo a"],
        "CANCELLED",
        "FAILED",
    )
    assert instance.list_notified_users("ESCALATION") == [{"ops"}] * 2


def start_and_time_out(build_handler):
    instance = start_instance(
        build_undoable_post("a", deadline={"hours": 1, "onTimeout": ["late"]}),
        build_handler("late"),
    )
    instance.advance_clock(hours=1)
    return instance


@pytest.mark.parametrize(
    ("finish_call", "expected_bodies"),
    [
        pytest.param(complete_call_late, ["undo late"], id="succeeded"),
        pytest.param(lambda instance: instance.fail_call("a"), [], id="failed"),
        pytest.param(lambda instance: None, [], id="not-started"),
    ],
)
def test_call_that_succeeds_after_timeout_is_undone_before_completion(finish_call, expected_bodies):
    instance = start_and_time_out(build_update)
    assert (instance.status, instance.variables) == ("RUNNING", {"late": True})
    finish_call(instance)
    assert (instance.collect_call_bodies(), instance.status) == (expected_bodies, "COMPLETED")
    assert instance.outputs["a"]["timedOut"] is True


def test_crashed_call_that_lost_a_race_is_undone_once_after_resume():
    instance = start_instance(
        build_undoable_post("a", entry=True, to=["won"]),
        build_task("b", entry=True, to=["won"]),
        build_task("won", join="any"),
    )
    instance.complete_task("b", "lee")
    instance.send_command(Pause())
    instance.send_command(ReclaimJob(instance.get_job_name("a")))
    assert instance.run_jobs() == []
    instance.send_command(Resume())
    assert [call.input["body"] for call in instance.run_jobs(build_reference_output)] == [
        None,
        "undo a1",
    ]
    instance.send_command(Cancel())
    assert (instance.collect_call_bodies(), instance.status) == ([], "CANCELLED")


def test_rework_undoes_outdated_call_before_next_call():
    instance = start_instance(
        build_update("ask", to=["a", "b"]),
        build_undoable_post("a"),
        build_approval("b", config={"escalationStepId": "ask"}),
    )
    instance.reject_step("b", "max")
    assert len(instance.get_open_calls()) == 1
    instance.complete_call("a", {"ref": "old"})
    assert (instance.collect_call_bodies(), instance.get_latest_execution("b").status) == (
        ["undo old", None],
        "ASSIGNED",
    )


@pytest.mark.parametrize(
    ("commands", "expected_bodies", "expected_status"),
    [
        ([Retry()], ["undo late"], "RUNNING"),
        ([Retry("By hand.")], [], "RUNNING"),
        ([Cancel()], [], ("CANCELLING", "COMPENSATION_FAILED")),
        ([Cancel(), Retry()], ["undo late"], "CANCELLED"),
    ],
)
def test_failed_undo_of_late_call_needs_retry_or_skip(commands, expected_bodies, expected_status):
    instance = start_and_time_out(build_task)
    complete_call_late(instance)
    instance.fail_call("a")
    assert instance.status == ("FAILED", "COMPENSATION_FAILED")
    for command in commands:
        instance.send_command(command)
    assert (instance.collect_call_bodies(), instance.status) == (expected_bodies, expected_status)
