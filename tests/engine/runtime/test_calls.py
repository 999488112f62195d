"""Calls that jobs execute: attempts, retries, fencing tokens, crashes and pauses."""

import pytest

from support.engine_driver import (
    build_action_config,
    build_branch,
    build_condition,
    build_post,
    build_step,
    build_timer,
    build_update,
    get_error_code,
    start_instance,
)
from waypost.engine.core.errors import StepError
from waypost.engine.core.limits import Limits
from waypost.engine.expressions import inject_secrets
from waypost.engine.runtime.calls import can_make_call
from waypost.engine.state.commands import (
    AttachChild,
    Cancel,
    DeliverEvent,
    FinishCall,
    HoldJob,
    Pause,
    ReclaimJob,
    Resume,
    Retry,
)
from waypost.engine.state.wait_status import list_waits


def get_retry_delay(instance):
    return (instance.state.due_at - instance.now).total_seconds()


def test_retries_reuse_input_and_idempotency_key_with_backoff():
    retry = {"count": 3, "delaySeconds": 10, "backoff": 2, "maxDelaySeconds": 30}
    instance = start_instance(build_post("a", "{{ now }}", retry=retry))
    first = instance.get_call("a")
    for min_delay, max_delay in (10, 11), (20, 22), (30, 30):
        instance.fail_call("a")
        assert min_delay <= get_retry_delay(instance) <= max_delay
        assert (instance.status, instance.waits, instance.get_open_calls()) == (
            "RUNNING",
            [("RETRY", "a")],
            {},
        )
        instance.advance_clock(seconds=max_delay)
        retried = instance.get_call("a")
        assert (retried.input, retried.idempotency_key) == (first.input, first.idempotency_key)
    instance.fail_call("a")
    assert (instance.status, instance.state.error_step_id) == (("FAILED", "DOWN"), "a")
    assert [(attempt.number, attempt.error.trace) for attempt in instance.attempts] == [
        (number, "trace") for number in (1, 2, 3, 4)
    ]


def test_retry_delays_are_jittered():
    instance = start_instance(*(build_post(id, retry={"count": 1}, entry=True) for id in "abc"))
    for id in "abc":
        instance.fail_call(id)
    assert len({wait.until for wait in list_waits(instance.state)}) == 3


def test_retry_after_extends_delay_and_permanent_error_is_not_retried():
    instance = start_instance(build_post("a", retry={"count": 5, "delaySeconds": 1}))
    instance.fail_call("a", retry_after_seconds=120)
    assert get_retry_delay(instance) == 120
    instance.advance_clock(seconds=120)
    instance.fail_call("a", retryable=False)
    assert instance.status == ("FAILED", "DOWN")


def test_each_visit_has_a_distinct_idempotency_key():
    again = build_branch("again", build_condition("stepOutputs.a.more", "equals", True), ["a"], [])
    outputs = iter([True, False])
    calls = start_instance(build_post("a", to=["again"]), again).run_jobs(
        lambda call: {"more": next(outputs)}
    )
    assert len({call.idempotency_key for call in calls}) == 2


def test_instance_retry_resets_failure_count_and_resumes_other_branches():
    instance = start_instance(
        build_post("pay", to=["ship", "wait"]),
        build_post("ship", "{{ now }}", retry={"count": 1, "delaySeconds": 1}),
        build_timer("wait", 1),
    )
    instance.complete_call("pay")
    first = instance.get_call("ship")
    for _ in range(2):
        instance.fail_call("ship")
        instance.advance_clock(seconds=2)
    instance.advance_clock(hours=2)
    assert (
        instance.state.due_at,
        instance.count_steps(),
        instance.list_notified_users("OUTCOME"),
    ) == (
        None,
        {"pay": 1},
        [{"ana"}],
    )
    instance.send_command(Retry())
    assert (instance.status, instance.count_steps()) == ("RUNNING", {"pay": 1, "wait": 1})
    assert (instance.get_call("ship").input, instance.get_call("ship").attempt) == (first.input, 3)
    instance.fail_call("ship")
    instance.advance_clock(seconds=2)
    instance.complete_call("ship")
    assert (
        instance.status,
        len(instance.executions),
        instance.get_latest_execution("ship").error,
    ) == (
        "COMPLETED",
        3,
        None,
    )


def test_crash_consumes_no_retry_and_stale_result_is_rejected():
    instance = start_instance(build_post("a", retry={"count": 1}))
    stale = instance.get_call("a")
    instance.send_command(ReclaimJob(instance.get_job_name("a")))
    assert get_error_code(instance.send_command, FinishCall(stale.ref)) == "STEP_NOT_OPEN"
    assert (instance.get_call("a").crash_count, len(instance.enqueued_jobs)) == (1, 1)
    instance.fail_call("a")
    assert instance.waits == [("RETRY", "a")]
    assert [attempt.error.code for attempt in instance.attempts] == ["WORKER_LOST", "DOWN"]


def test_step_fails_after_max_crashes():
    instance = start_instance(build_post("a"), limits=Limits(max_crashes=2))
    job = instance.get_job_name("a")
    for _ in range(2):
        instance.send_command(ReclaimJob(job))
    assert (instance.status, instance.send_command(ReclaimJob(job)).activities) == (
        ("FAILED", "WORKER_LOST"),
        [],
    )


def test_job_is_reused_for_one_call_in_the_same_queue():
    crunch = build_step("crunch", "AUTOMATED_ACTION", build_action_config("crunch"))
    instance = start_instance(
        build_post("a", to=["crunch", "b", "c"]),
        crunch,
        build_post("b"),
        build_post("c", timeoutSeconds=9),
    )
    job = instance.get_job_name("a")
    changes = instance.complete_call("a", reuse_job=True)
    assert instance.get_job_name("b") == job
    assert [job.queue for job in changes.jobs] == ["heavy", "default"]
    assert len({job.name for job in instance.enqueued_jobs}) == 3
    assert [instance.get_call(id).timeout_seconds for id in ("b", "c", "crunch")] == [300, 9, 7]


def test_result_during_pause_is_recorded_but_starts_no_step():
    instance = start_instance(build_post("a", to=["b"]), build_post("b"))
    instance.send_command(Pause())
    instance.complete_call("a", {"id": 7}, reuse_job=True)
    assert (instance.status, instance.outputs["a"]["id"], len(instance.executions)) == (
        "PAUSED",
        7,
        1,
    )
    instance.send_command(Resume())
    assert [call.step_id for call in instance.run_jobs()] == ["b"]


def test_failure_during_pause_fails_instance_on_resume():
    instance = start_instance(build_post("a"))
    instance.send_command(Pause())
    instance.fail_call("a")
    assert instance.status == "PAUSED"
    instance.send_command(Resume())
    assert (instance.status, instance.activity_actions[-1]) == (
        ("FAILED", "DOWN"),
        "WORKFLOW_FAILED",
    )


def test_held_call_gets_new_job_on_resume():
    instance = start_instance(build_post("a"))
    job = instance.get_job_name("a")
    assert instance.send_command(HoldJob(job)).state.revision == 1
    instance.send_command(Pause())
    assert not can_make_call(instance.state, job)
    instance.send_command(HoldJob(job))
    assert instance.get_open_calls() == {}
    instance.send_command(Resume())
    assert (instance.get_job_name("a") != job, instance.get_call("a").attempt) == (True, 1)


@pytest.mark.parametrize(
    ("output", "expected_variables", "expected_status"),
    [
        ({"_branch": True}, {"yes": True}, "COMPLETED"),
        ({"status": 200, "body": {"_branch": "true"}}, {"yes": True}, "COMPLETED"),
        ({}, {"plain": True}, "COMPLETED"),
        ({"_branch": "maybe"}, {}, ("FAILED", "NO_BRANCH_MATCHED")),
    ],
)
def test_action_output_selects_branch(output, expected_variables, expected_status):
    instance = start_instance(
        build_post("a", to=["plain"], branches={"true": ["yes"]}),
        build_update("plain"),
        build_update("yes"),
    )
    instance.complete_call("a", output)
    assert (instance.variables, instance.status) == (expected_variables, expected_status)


@pytest.mark.parametrize(
    ("output", "expected"), [([1], {"result": [1]}), ({"stepType": "APPROVAL"}, {})]
)
def test_output_is_an_object_with_the_real_step_type(output, expected):
    instance = start_instance(build_post("a"))
    instance.complete_call("a", output)
    assert instance.outputs["a"] == {"stepType": "AUTOMATED_ACTION", **expected}


def test_oversized_output_follows_on_error():
    instance = start_instance(
        build_post("a", onError=["b"]), build_update("b"), limits=Limits(max_data_bytes=500)
    )
    instance.complete_call("a", {"body": "x" * 500})
    assert (instance.status, instance.outputs["a"]["error"]["code"]) == (
        "COMPLETED",
        "DATA_TOO_LARGE",
    )


def test_activity_log_omits_settings_and_input_omits_secrets():
    body = ["{{ secrets.KEY }}", "{{ trigger.text }}"]
    instance = start_instance(
        build_post("a", body, retry={"count": 1}), data={"text": "{{ secrets.KEY }}"}
    )
    call = instance.get_call("a")
    sent = inject_secrets(call.input, call.secret_slots, {"KEY": "s3"})
    assert sent["body"] == ["s3", "{{ secrets.KEY }}"]
    instance.fail_call("a")
    instance.advance_clock(hours=1)
    instance.run_jobs(lambda call: StepError("DOWN", "It is down."))
    assert "erp.example" not in str(
        [instance.activities, instance.notifications, instance.state.error_message]
    )


SUB_WORKFLOW_STEP = build_step(
    "a", "SUB_WORKFLOW", {"template": "Child", "data": {"n": "{{ trigger.n }}"}}
)


def test_sub_workflow_holds_no_job_while_child_runs():
    instance = start_instance(SUB_WORKFLOW_STEP, data={"n": 1})
    call = instance.get_call("a")
    assert (call.action, call.input) == ("sub_workflow", {"template": "Child", "data": {"n": 1}})
    instance.send_command(AttachChild(call.ref, "child"))
    assert (
        instance.get_open_calls(),
        instance.waits,
        instance.get_latest_execution("a").child_id,
    ) == (
        {},
        [("CHILD", "a")],
        "child",
    )
    instance.send_command(FinishCall(call.ref, output={"total": 5}))
    assert (instance.status, instance.outputs["a"]["total"]) == ("COMPLETED", 5)


def test_pause_resume_and_cancel_propagate_to_children():
    instance = start_instance(SUB_WORKFLOW_STEP, data={"n": 1})
    ref = instance.get_call("a").ref
    assert not instance.send_command(AttachChild(ref, "child")).children_affected
    assert all(
        instance.send_command(command).children_affected
        for command in (Pause(), Resume(), Cancel())
    )
    assert get_error_code(instance.send_command, FinishCall(ref)) == "STEP_NOT_OPEN"


def build_event_wait(**keys):
    config = {"event": "paid", "correlationKey": "{{ trigger.order }}"}
    return build_step("a", "WAIT_FOR_EVENT", config, **keys)


def test_event_wait_accepts_exactly_one_event_during_pause():
    instance = start_instance(build_event_wait(), data={"order": 7})
    assert [(wait.name, wait.key) for wait in instance.event_waits] == [("paid", "7")]
    assert instance.waits == [("EVENT", "a")]
    instance.send_command(Pause())
    instance.send_step_command("a", DeliverEvent, None, "paid", {"sum": 5})
    assert (
        get_error_code(instance.send_step_command, "a", DeliverEvent, None, "paid", {})
        == "STEP_NOT_OPEN"
    )
    instance.send_command(Resume())
    assert (instance.status, instance.outputs["a"]["data"]) == ("COMPLETED", {"sum": 5})


@pytest.mark.parametrize("key", [None, "", "a\0", pytest.param("k" * 201, id="too-long")])
def test_event_wait_fails_on_invalid_correlation_key(key):
    instance = start_instance(build_event_wait(), data={"order": key})
    assert instance.status == ("FAILED", "EXPRESSION_FAILED")


def test_event_wait_follows_on_timeout():
    wait = build_event_wait(deadline={"hours": 1, "onTimeout": ["chase"]})
    instance = start_instance(wait, build_update("chase"), data={"order": 7})
    instance.advance_clock(hours=1)
    assert (instance.status, instance.variables) == ("COMPLETED", {"chase": True})
