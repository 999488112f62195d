"""FOR_EACH steps."""

from support.engine_driver import (
    InstanceDriver,
    build_post_config,
    build_step,
    compile_steps,
    start_instance,
)
from waypost.engine.core.errors import StepError
from waypost.engine.core.limits import Limits
from waypost.engine.state.commands import (
    AttachChild,
    Cancel,
    FinishCall,
    Pause,
    Resume,
    Retry,
    Start,
)
from waypost.engine.state.wait_status import get_job_names

SERVICE_ERROR = StepError("DOWN", "It is down.")


def build_for_each(config=None, **keys):
    config = {"items": "{{ trigger.rows }}", **build_post_config("{{ item }}"), **(config or {})}
    return build_step("each", "FOR_EACH", config, **keys)


def build_rows(count):
    return {"rows": list(range(count))}


def list_bodies(calls):
    return [call.input["body"] for call in calls]


def test_results_keep_item_order_regardless_of_completion_order():
    instance = start_instance(
        build_for_each({"concurrency": 3, "collect": True}), data=build_rows(3)
    )
    calls = list(instance.get_open_calls().values())
    assert len({call.idempotency_key for call in calls}) == 3
    for call in reversed(calls):
        instance.send_command(FinishCall(call.ref, output={"n": call.input["body"]}))
    counts = {"stepType": "FOR_EACH", "total": 3, "succeeded": 3, "failed": 0}
    assert instance.outputs["each"] == counts | {"results": [{"n": 0}, {"n": 1}, {"n": 2}]}


def test_empty_list_completes_and_invalid_items_fail():
    assert start_instance(build_for_each(), data=build_rows(0)).status == "COMPLETED"
    assert start_instance(build_for_each(), data={"rows": "abc"}).status == (
        "FAILED",
        "EXPRESSION_FAILED",
    )
    too_many = start_instance(build_for_each(), data=build_rows(3), limits=Limits(max_items=2))
    assert too_many.status == ("FAILED", "DATA_TOO_LARGE")


def test_writes_are_linear_and_loaded_state_is_bounded():
    def measure_bytes_written(count):
        instance = InstanceDriver(
            compile_steps(build_for_each({"concurrency": 4})),
            build_rows(count),
            reloads_state=False,
        )
        instance.send_command(Start())

        def check_state_size(call):
            assert len(get_job_names(instance.state)) <= 4
            assert call.input["body"] < 2 or len(instance.state.items) < 900

        assert sorted(list_bodies(instance.run_jobs(check_state_size))) == list(range(count))
        assert (instance.status, len(instance.executions), len(instance.enqueued_jobs)) == (
            "COMPLETED",
            1,
            4,
        )
        assert len(instance.activities) == 4 and instance.load_count <= count / 200
        return instance.bytes_written

    assert measure_bytes_written(2000) < 10.5 * measure_bytes_written(200)


def test_rate_per_second_delays_item_starts():
    instance = start_instance(
        build_for_each({"concurrency": 5, "ratePerSecond": 2}), data=build_rows(3)
    )
    assert (list_bodies(instance.run_jobs()), instance.waits) == ([0], [("ITEMS", "each")])
    instance.advance_clock(seconds=0.499)
    assert instance.run_jobs() == []
    instance.advance_clock(seconds=0.501)
    assert (list_bodies(instance.run_jobs()), instance.status) == ([1, 2], "COMPLETED")


def test_retry_policy_applies_per_item():
    instance = start_instance(
        build_for_each({"concurrency": 2}, retry={"count": 1}), data=build_rows(3)
    )
    instance.run_jobs(lambda call: SERVICE_ERROR if call.input["body"] == 1 else {})
    instance.advance_clock(minutes=2)
    assert [(call.input["body"], call.attempt) for call in instance.run_jobs()] == [(1, 2)]
    assert (instance.status, [attempt.item for attempt in instance.attempts]) == ("COMPLETED", [1])


def test_tolerated_failures_appear_in_results():
    config = {"maxFailures": 1, "collect": True, **build_post_config("{{ item.n }}")}
    instance = start_instance(build_for_each(config), data={"rows": [{}, {"n": 1}]})
    instance.run_jobs()
    output = instance.outputs["each"]
    assert (instance.status, output["failed"]) == ("COMPLETED", 1)
    assert (output["results"][0]["error"]["code"], output["results"][1]) == (
        "EXPRESSION_FAILED",
        {},
    )


def test_retry_runs_only_failed_and_unstarted_items():
    instance = start_instance(build_for_each({"maxFailures": 1}), data=build_rows(600))
    first = instance.run_jobs(lambda call: SERVICE_ERROR if call.input["body"] in (2, 597) else {})
    assert (instance.status, len(first)) == (("FAILED", "ITEMS_FAILED"), 598)
    instance.send_command(Retry())
    second = instance.run_jobs()
    instance.advance_clock()
    second += instance.run_jobs()
    assert list_bodies(second) == [2, 597, 598, 599]
    assert second[0].idempotency_key == first[2].idempotency_key
    assert (instance.status, instance.outputs["each"]["succeeded"]) == ("COMPLETED", 600)


def test_pause_starts_no_item_and_cancel_cancels_running_items():
    instance = start_instance(build_for_each(), data=build_rows(3))
    instance.send_command(Pause())
    instance.complete_call("each", reuse_job=True)
    assert instance.get_open_calls() == {}
    instance.send_command(Resume())
    instance.send_command(Cancel())
    assert [item.status for item in instance.items.values()] == [
        "COMPLETED",
        "CANCELLED",
        "PENDING",
    ]


def test_item_starts_child_instance():
    config = {"items": ["a"], "template": "Child", "data": {"x": "{{ item }}{{ index }}"}}
    instance = start_instance(build_step("each", "FOR_EACH", config))
    call = instance.get_call("each")
    assert call.input == {"template": "Child", "data": {"x": "a0"}}
    instance.send_command(AttachChild(call.ref, "child"))
    assert instance.items[1, 0].child_id == "child"
    assert instance.send_command(Cancel()).children_affected
