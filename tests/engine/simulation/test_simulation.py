"""Running scenarios against the engine."""

import pytest

from support.engine_driver import (
    PEOPLE,
    START_TIME,
    assign_users,
    build_approval,
    build_branch,
    build_condition,
    build_gateway,
    build_post,
    build_post_config,
    build_step,
    build_task,
    build_timer,
    build_update,
    compile_steps,
)
from waypost.engine.core.directory import Directory
from waypost.engine.core.errors import UserError
from waypost.engine.core.limits import Limits
from waypost.engine.simulation import scenarios, simulator
from waypost.engine.simulation.coverage import Coverage
from waypost.engine.state.wait_status import list_waits


def prepare_scenario(*steps, limits=None, **keys):
    scenario, limits = scenarios.parse_model(scenarios.Scenario, keys), limits or Limits()
    return simulator.prepare_simulation(
        compile_steps(*steps), scenario, Directory(PEOPLE), limits, START_TIME, "ana"
    )


def run_scenario(*steps, **keys):
    simulation = prepare_scenario(*steps, **keys)
    simulation.run_scenario()
    return simulation


def list_wait_keys(simulation):
    return [(wait.kind, wait.step_id) for wait in list_waits(simulation.state)]


def build_infinite_loop():
    again = build_branch("again", build_condition("trigger.stop", "equals", True), [], ["tick"])
    return build_timer("tick", 1, to=["again"]), again


def test_each_attempt_uses_next_answer_after_retry_delay():
    order = build_post("order", retry={"count": 3, "delaySeconds": 100})
    down = {"error": {"code": "DOWN"}}

    simulation = run_scenario(order, answers={"order": [down, down, {"output": {"number": 7}}]})

    assert (
        simulation.executions[1].attempt,
        simulation.data["stepOutputs"]["order"]["number"],
    ) == (3, 7)
    assert 200 <= simulation.elapsed.total_seconds() <= 220
    assert run_scenario(order, answers={"order": down}).executions[1].attempt == 4


def test_slow_call_fails_at_its_timeout():
    simulation = run_scenario(
        build_post("order", timeoutSeconds=5), answers={"order": {"after": {"hours": 1}}}
    )
    assert (simulation.state.error_code, simulation.elapsed.total_seconds()) == ("TIMEOUT", 5)


def test_votes_are_sequential_and_missing_vote_leaves_step_open():
    sign = build_approval("sign", assign_users("fay", "fin"), {"quorum": "all"})
    vote = {"after": {"hours": 1}}

    assert list_wait_keys(run_scenario(sign, answers={"sign": vote})) == [("TASK", "sign")]
    simulation = run_scenario(sign, answers={"sign": [vote | {"by": "fin@example.com"}, vote]})
    assert [recorded_vote.user_id for recorded_vote in simulation.executions[1].task.votes] == [
        "fin",
        "fay",
    ]
    assert (simulation.state.status, simulation.elapsed.total_seconds()) == ("COMPLETED", 7200)


@pytest.mark.parametrize("hours", [1, 50])
def test_answer_at_or_after_deadline_is_ignored(hours):
    steps = build_task("pack", deadline={"hours": 1, "onTimeout": ["late"]}), build_task("late")
    simulation = run_scenario(*steps, answers={"pack": {"after": {"hours": hours}}})
    assert (list_wait_keys(simulation), simulation.rejected_answers) == ([("TASK", "late")], [])
    assert simulation.elapsed.total_seconds() == 3600


def test_sub_workflow_with_never_answer_stays_open():
    child = build_step("child", "SUB_WORKFLOW", {"template": "Other"})
    assert list_wait_keys(run_scenario(child, answers={"child": {"never": True}})) == [
        ("CHILD", "child")
    ]


def test_compensation_uses_undo_answers():
    steps = build_post("grant", compensate=build_post_config(), to=["hold"]), build_timer("hold", 9)
    failing = {"grant": {"undo": True, "error": {}}}

    simulation = run_scenario(*steps, answers=failing, cancelAfter={"hours": 1})

    assert (simulation.state.status, simulation.state.error_code) == (
        "CANCELLING",
        "COMPENSATION_FAILED",
    )


def test_for_each_collects_1000_results_in_order():
    config = build_post_config("{{ item }}") | {"items": "{{ trigger.rows }}", "concurrency": 10}
    step = build_step("each", "FOR_EACH", config | {"collect": True, "maxFailures": 1})
    answers = [{"output": 1, "after": {"seconds": 1}}, {"item": 900, "error": {}}]

    simulation = run_scenario(step, data={"rows": list(range(1000))}, answers={"each": answers})

    results = simulation.state.outputs["each"]["results"]
    assert (results.pop(900)["error"]["code"], results) == ("ACTION_FAILED", [1] * 999)
    assert simulation.elapsed.total_seconds() == 100


def test_infinite_loop_is_stopped():
    stopped = run_scenario(*build_infinite_loop(), stopAfter={"hours": 2.5})
    assert (len(stopped.visits), stopped.elapsed.total_seconds()) == (5, 9000)
    limited = run_scenario(*build_infinite_loop(), limits=Limits(max_visits=400))
    assert limited.state.error_code == "STEP_LIMIT_EXCEEDED"

    out_of_time = prepare_scenario(*build_infinite_loop())
    out_of_time.run_scenario(has_time=lambda: False)
    long_timer_loop = build_timer("tick", 24 * 36_500, to=["again"]), build_infinite_loop()[1]
    assert (out_of_time.is_truncated, run_scenario(*long_timer_loop).is_truncated) == (True, True)


@pytest.mark.parametrize("limit_name", ["MAX_COMMANDS", "MAX_BYTES"])
def test_simulation_is_truncated_at_limit(monkeypatch, limit_name):
    monkeypatch.setattr(simulator, limit_name, 10)
    assert run_scenario(*build_infinite_loop()).is_truncated


@pytest.mark.parametrize(
    ("keys", "path"),
    [
        ({"initiator": "nobody@example.com"}, ("initiator",)),
        ({"startAt": "2030-01-01T09:00"}, ("startAt",)),
        ({"startAt": "9999-01-01T09:00:00Z"}, ("startAt",)),
        ({"answers": {"set": {}}}, ("answers", "set")),
        ({"answers": {"sign": "APPROVED"}}, ("answers", "sign")),
        ({"answers": {"sign": {"decision": "YES"}}}, ("answers", "sign", 0, "decision")),
        ({"answers": {"sign": {"after": {"hours": -1}}}}, ("answers", "sign", 0, "after", "hours")),
    ],
)
def test_invalid_scenario_reports_path_of_invalid_key(keys, path):
    with pytest.raises(UserError) as caught:
        prepare_scenario(build_update("set", to=["sign"]), build_approval("sign"), **keys)
    assert [problem.path for problem in caught.value.problems] == [path]


@pytest.mark.parametrize("output", [{"_branch": "no"}, {"body": {"_branch": "no"}}])
def test_coverage_distinguishes_action_branches(output):
    action = build_post("ask", branches={"yes": ["a"], "no": ["b"]}, onError=["b"])
    simulation = run_scenario(
        action,
        build_gateway("a"),
        build_gateway("b"),
        answers={"ask": {"output": output}},
    )
    coverage = Coverage(simulation.workflow)

    coverage.add_visits(simulation.visits)

    assert [step.id for step in coverage.list_missed_steps()] == ["a"]
    assert {step_exit.label or step_exit.kind for _, step_exit in coverage.list_missed_exits()} == {
        "yes",
        "ERROR",
    }
