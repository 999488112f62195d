"""Inline steps, timers, limits, and control of a whole instance."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from support.engine_driver import (
    START_TIME,
    InstanceDriver,
    build_approval,
    build_branch,
    build_condition,
    build_gateway,
    build_post,
    build_step,
    build_task,
    build_timer,
    build_update,
    compile_steps,
    get_error_code,
    start_instance,
)
from waypost.engine.core.limits import Limits
from waypost.engine.state.commands import (
    Admit,
    Cancel,
    CorrectVariable,
    FinishCall,
    MoveTimer,
    Pause,
    Resume,
    Retry,
    SetPriority,
    Start,
    Tick,
)
from waypost.engine.state.execution_state import InvariantViolation
from waypost.engine.state.records import Priority, StepStatus


def build_chain(length):
    ids = [f"s{number}" for number in range(length)]
    return [
        build_update(
            id,
            {id: f"{{{{ variables.{ids[index - 1]} + 1 }}}}" if index else 1},
            to=ids[index + 1 : index + 2],
        )
        for index, id in enumerate(ids)
    ]


def test_inline_steps_finish_in_one_commit_with_one_row_each():
    instance = start_instance(*build_chain(3), outputs={"last": "{{ variables.s2 }}"})
    assert (instance.status, instance.state.revision, instance.state.execution_state) == (
        "COMPLETED",
        1,
        None,
    )
    assert instance.activity_actions == [
        "WORKFLOW_STARTED",
        *["STEP_COMPLETED"] * 3,
        "WORKFLOW_COMPLETED",
    ]
    assert [activity.sequence for activity in instance.activities] == [1, 2, 3, 4, 5]
    assert (instance.attempts, instance.notifications, instance.state.result) == (
        [],
        [],
        {"last": 3},
    )


def test_update_field_evaluates_all_values_before_writing():
    swap = {"a": "{{ variables.b }}", "b": "{{ variables.a }}"}
    instance = start_instance(
        build_update("set", {"a": 1, "b": 2}, to=["swap"]), build_update("swap", swap)
    )
    assert instance.variables == {"a": 2, "b": 1}


def test_expressions_read_instance_and_initiator():
    instance = start_instance(
        build_update("a", {"x": "{{ instance.id }} {{ initiator.email }} {{ now }}"})
    )
    assert instance.variables["x"] == "run ana@example.com 2027-03-01T09:00:00+00:00"


def test_long_chain_spans_commits_with_linear_write_volume():
    short, long = start_instance(*build_chain(100)), start_instance(*build_chain(1000))
    assert (long.waits, long.state.due_at) == ([("CONTINUATION", None)], START_TIME)
    long.advance_clock()
    assert (long.status, long.variables["s999"]) == ("COMPLETED", 1000)
    assert long.bytes_written < 11 * short.bytes_written
    assert long.load_count <= long.state.revision == 4


def test_commit_ends_at_byte_budget():
    copy = build_update("copy", {"x": "{{ trigger.big }}"}, to=["again"])
    again = build_branch("again", build_condition("trigger.big", "isNotNull"), ["copy"], [])
    assert start_instance(copy, again, data={"big": "x" * 900_000}).count_steps()["copy"] < 10


def test_cached_state_does_not_grow_with_history():
    ids = [f"s{number}" for number in range(700)]
    steps = [build_post(id, to=ids[index + 1 : index + 2]) for index, id in enumerate(ids)]
    instance = InstanceDriver(compile_steps(*steps[:-1], build_task(ids[-1])), reloads_state=False)
    instance.send_command(Start())
    instance.run_jobs()
    assert (len(instance.state.executions) < 310, instance.load_count) == (True, 0)


def test_branch_takes_first_match_or_default_at_any_index():
    route = build_branch(
        "route", build_condition("trigger.n", "greaterThan", 5), ["big"], ["small"]
    )
    steps = route, build_update("big"), build_update("small")
    assert start_instance(*steps, data={"n": 6}).variables == {"big": True}
    assert start_instance(*steps, data={"n": 5}).variables == {"small": True}
    assert start_instance(*steps).status == ("FAILED", "CONDITION_FAILED")
    unmatched = start_instance(build_branch("route", build_condition("trigger.n", "isNotNull"), []))
    assert (unmatched.status, unmatched.state.error_step_id) == (
        ("FAILED", "NO_BRANCH_MATCHED"),
        "route",
    )


def test_error_handler_reads_the_error():
    handle = build_update("handle", {"code": "{{ stepOutputs.a.error.code }}"})
    instance = start_instance(
        build_update("a", {"x": "{{ trigger.gone }}"}, onError=["handle"]), handle
    )
    assert (instance.status, instance.variables) == ("COMPLETED", {"code": "EXPRESSION_FAILED"})


def test_rejection_skips_blocked_join():
    instance = start_instance(
        build_approval("legal", "lee", {"escalationStepId": "sorry"}, to=["order"], entry=True),
        build_approval("money", "fay", to=["order"], entry=True),
        build_update("sorry"),
        build_post("order"),
    )
    instance.reject_step("legal", "lee")
    instance.approve_step("money", "fay")
    assert (instance.status, instance.count_steps("SKIPPED"), instance.enqueued_jobs) == (
        "COMPLETED",
        {"order": 1},
        [],
    )


def test_steps_cancelled_in_their_opening_commit_have_no_side_effects():
    wait = build_step("wait", "WAIT_FOR_EVENT", {"event": "e", "correlationKey": "k"}, to=["end"])
    instance = start_instance(
        build_gateway("fork", to=["ask", "send", "wait", "quick"]),
        build_task("ask", to=["end"]),
        build_post("send", to=["end"]),
        wait,
        build_update("quick", to=["end"]),
        build_update("end", join="any"),
    )
    assert instance.count_steps("CANCELLED") == {"ask": 1, "send": 1, "wait": 1}
    assert (instance.enqueued_jobs, instance.list_notified_users("TASK"), instance.event_waits) == (
        [],
        [],
        [],
    )


def test_output_comes_from_latest_visit_regardless_of_completion_order():
    steps = build_gateway("a", to=["c"], entry=True), build_gateway("b", to=["c"], entry=True)
    instance = InstanceDriver(
        compile_steps(*steps, build_post("c", join="each")), reloads_state=False
    )
    instance.send_command(Start())
    first, second = instance.get_open_calls().values()
    instance.send_command(FinishCall(second.ref, output={"visit": 2}))
    instance.send_command(FinishCall(first.ref, output={"visit": 1}))
    assert instance.state.outputs == instance.outputs
    assert instance.outputs["c"]["visit"] == 2


@pytest.mark.parametrize(
    "config",
    [
        {"timerType": "duration", "hours": 1, "minutes": 29.5, "seconds": 30},
        {"timerType": "datetime", "datetime": "2027-03-01T11:30:00+01:00"},
        {"timerType": "expression", "expression": "{{ trigger.at }}"},
    ],
)
def test_timer_does_not_fire_before_due_time(config):
    instance = start_instance(
        build_step("a", "TIMER_EVENT", config), data={"at": "2027-03-01T10:30:00Z"}
    )
    instance.advance_clock(minutes=90, microseconds=-1)
    assert instance.send_command(Tick()).state.revision == 1
    assert (instance.status, instance.waits) == ("RUNNING", [("TIMER", "a")])
    instance.advance_clock(microseconds=1)
    assert instance.status == "COMPLETED"


def test_timer_expression_completes_if_past_and_fails_without_time_zone():
    wait = build_step(
        "a", "TIMER_EVENT", {"timerType": "expression", "expression": "{{ trigger.at }}"}
    )
    assert start_instance(wait, data={"at": "2020-01-01T00:00Z"}).status == "COMPLETED"
    assert start_instance(wait, data={"at": "2030-01-01T00:00"}).status == (
        "FAILED",
        "EXPRESSION_FAILED",
    )
    assert start_instance(build_timer("a", 0)).state.revision == 1


def test_timer_can_be_moved_during_pause():
    instance = start_instance(build_timer("a", 100, entry=True), build_task("b", entry=True))
    assert (
        get_error_code(instance.send_step_command, "b", MoveTimer, "ops", START_TIME)
        == "INVALID_STEP_TYPE"
    )
    assert get_error_code(instance.complete_task, "a", "ops") == "INVALID_STEP_TYPE"
    instance.send_command(Pause())
    instance.send_step_command("a", MoveTimer, "ops", START_TIME + timedelta(hours=1))
    assert (instance.activity_actions[-1], instance.activities[-1].actor_id) == (
        "TIMER_MOVED",
        "ops",
    )
    instance.send_command(Resume())
    assert instance.state.due_at == START_TIME + timedelta(hours=1)


def test_timers_due_during_pause_fire_once_in_order_on_resume():
    instance = start_instance(
        build_timer("late", 2, to=["end"], entry=True),
        build_timer("soon", 1, to=["end"], entry=True),
        build_update("end", join="any"),
    )
    instance.send_command(Pause())
    instance.advance_clock(hours=3)
    assert (instance.state.due_at, instance.send_command(Tick()).activities) == (None, [])
    instance.send_command(Resume())
    assert (instance.count_steps(), instance.count_steps("CANCELLED")) == (
        {"soon": 1, "end": 1},
        {"late": 1},
    )


def test_control_commands_are_rejected_in_wrong_status():
    instance = start_instance(build_task("a"))
    assert get_error_code(instance.send_command, Resume()) == "INSTANCE_NOT_PAUSED"
    assert get_error_code(instance.send_command, Retry()) == "INSTANCE_NOT_FAILED"
    instance.send_command(Pause())
    assert get_error_code(instance.send_command, Pause()) == "INSTANCE_NOT_RUNNING"
    assert get_error_code(instance.complete_task, "a", "lee") == "INSTANCE_NOT_RUNNING"
    instance.send_command(Cancel("No need", actor_id="ana"))
    assert (instance.status, instance.get_assignees("a"), instance.state.execution_state) == (
        "CANCELLED",
        set(),
        None,
    )
    assert instance.activity_actions[-2:] == ["STEP_CANCELLED", "WORKFLOW_CANCELLED"]
    assert get_error_code(instance.complete_task, "a", "lee") == "STEP_NOT_OPEN"
    for command in (Pause(), Resume(), Retry(), Cancel(), SetPriority(Priority.HIGH)):
        assert get_error_code(instance.send_command, command) == "INSTANCE_FINISHED"


def test_cancelling_failed_instance_clears_its_error():
    instance = start_instance(build_update("a", {"x": "{{ trigger.gone }}"}))
    instance.send_command(Cancel())
    assert (instance.status, instance.get_latest_execution("a").status) == ("CANCELLED", "FAILED")


@pytest.mark.parametrize(
    ("command", "expected_status"), [(Admit(), "COMPLETED"), (Cancel(), "CANCELLED")]
)
def test_queued_instance_is_pending_until_admitted_or_cancelled(command, expected_status):
    instance = InstanceDriver(compile_steps(build_update("a")))
    instance.send_command(Start(queued=True))
    assert (instance.status, instance.waits) == ("PENDING", [("ADMISSION", None)])
    instance.send_command(command)
    assert (instance.status, instance.send_command(Admit()).activities) == (expected_status, [])


def test_retry_renders_input_with_corrected_variable():
    instance = start_instance(build_post("a", "{{ variables.code }}"))
    assert (instance.status, instance.enqueued_jobs) == (("FAILED", "EXPRESSION_FAILED"), [])
    assert get_error_code(instance.send_command, CorrectVariable("a\0", 1)) == "INVALID_INPUT"
    instance.send_command(CorrectVariable("code", "X1", "Forgotten", actor_id="ops"))
    assert instance.activities[-1].details["name"] == "code"
    instance.send_command(Retry())
    assert (instance.get_call("a").input["body"], instance.get_call("a").attempt) == ("X1", 2)


def test_outputs_that_cannot_be_rendered_fail_the_instance_until_corrected():
    instance = start_instance(build_gateway("a"), outputs={"x": "{{ variables.x }}"})
    assert instance.status == ("FAILED", "EXPRESSION_FAILED")
    instance.send_command(CorrectVariable("x", 1))
    instance.send_command(Retry())
    assert (instance.status, instance.state.result, instance.count_steps()) == (
        "COMPLETED",
        {"x": 1},
        {"a": 1},
    )


def test_priority_is_recorded_only_if_changed():
    instance = start_instance(build_task("a"))
    assert instance.send_command(SetPriority(Priority.NORMAL)).activities == []
    instance.send_command(SetPriority(Priority.URGENT))
    assert (instance.state.priority, instance.activity_actions[-1]) == (
        "URGENT",
        "PRIORITY_CHANGED",
    )


def build_counter_loop(iteration_count):
    count = build_update("count", {"n": "{{ (variables.n | default(0)) + 1 }}"}, to=["again"])
    return count, build_branch(
        "again", build_condition("variables.n", "lessThan", iteration_count), ["count"], []
    )


def test_exceeding_max_visits_fails_instance():
    assert start_instance(*build_counter_loop(3), limits=Limits(max_visits=6)).status == "COMPLETED"
    instance = start_instance(*build_counter_loop(4), limits=Limits(max_visits=6))
    assert (instance.status, len(instance.executions)) == (("FAILED", "STEP_LIMIT_EXCEEDED"), 6)
    instance.limits = Limits()
    instance.send_command(Retry())
    assert (instance.status, instance.get_latest_execution("count").visit) == ("COMPLETED", 4)


def test_overwritten_data_does_not_count_toward_size_limit():
    instance = start_instance(*build_counter_loop(900), limits=Limits(max_instance_bytes=200))
    instance.advance_clock()
    assert (instance.status, instance.variables) == ("COMPLETED", {"n": 900})


@pytest.mark.parametrize(
    ("limits", "expected_variables", "setting"),
    [
        (Limits(max_instance_bytes=2500), ["a"], "WAYPOST_MAX_INSTANCE_BYTES"),
        (Limits(max_data_bytes=900), [], "WAYPOST_MAX_DATA_BYTES"),
        (Limits(max_nesting=2), [], "WAYPOST_MAX_NESTING"),
    ],
)
def test_data_over_limit_fails_step_and_sets_no_variable(limits, expected_variables, setting):
    instance = start_instance(
        build_update("a", {"a": "{{ trigger.x }}"}, to=["b"]),
        build_update("b", {"b": "{{ trigger.x }}"}),
        data={"x": [["x" * 1000]]},
        limits=limits,
    )
    assert (instance.status, list(instance.variables)) == (
        ("FAILED", "DATA_TOO_LARGE"),
        expected_variables,
    )
    assert setting in instance.state.error_message


def test_execution_state_that_contradicts_rows_raises_invariant_violation():
    instance = start_instance(build_timer("a", 1))
    instance.executions[1] = replace(instance.executions[1], status=StepStatus.COMPLETED)
    with pytest.raises(InvariantViolation):
        instance.advance_clock(hours=1)
    instance = start_instance(build_task("a"))
    instance.state.execution_state.steps.clear()
    with pytest.raises(InvariantViolation):
        instance.send_command(Tick())
