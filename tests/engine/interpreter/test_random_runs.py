"""Property tests of random templates with every step type, under random commands."""

import random
from contextlib import suppress
from datetime import timedelta

import pytest

from support.engine_driver import (
    InstanceDriver,
    assign_users,
    build_approval,
    build_condition,
    build_form,
    build_gateway,
    build_post,
    build_post_config,
    build_step,
    build_task,
    build_timer,
    build_update,
    check_steps,
)
from support.random_graphs import generate_valid_graph
from waypost.engine.core.errors import StepError, UserError
from waypost.engine.core.limits import Limits
from waypost.engine.runtime.calls import can_make_call, is_current_attempt
from waypost.engine.state.commands import (
    AttachChild,
    Cancel,
    Complete,
    CorrectVariable,
    Decide,
    DeliverEvent,
    FinishCall,
    HoldJob,
    Migrate,
    Pause,
    ReclaimJob,
    RefreshAssignees,
    Resume,
    Retry,
    Start,
    Tick,
)
from waypost.engine.state.records import FINISHED_STATUSES, OPEN_STEP_STATUSES, Outcome
from waypost.engine.state.wait_status import get_job_names, list_open_executions

TWO_ASSIGNEES = assign_users("lee", "fay")
RECORD_ATTRIBUTES = (
    "activities",
    "executions",
    "items",
    "attempts",
    "variables",
    "notifications",
    "enqueued_jobs",
)


def generate_step(rng, node):
    id, first_path = node.id, node.paths[0]
    keys = {"join": node.join, "onError": node.on_error}
    if rng.random() < 0.3:
        keys["deadline"] = {"hours": 2, "reminders": [{"hours": 1}], "onTimeout": node.on_error}
    counter = {id: f"{{{{ (variables.{id} | default(0)) + 1 }}}}"}
    call_keys = {"retry": {"count": 1}, "to": first_path, **keys}
    if node.is_approval:
        config = {"escalationStepId": node.escalation, "failOnReject": not node.rejects_onward}
        return build_approval(
            id, TWO_ASSIGNEES, config | {"quorum": rng.choice((1, 2))}, to=first_path, **keys
        )
    if len(node.paths) > 1:
        paths = [
            {"condition": build_condition("variables.route", "equals", number), "nextSteps": path}
            for number, path in enumerate(node.paths)
        ]
        branches = {str(number): path for number, path in enumerate(node.paths)}
        route = build_step(id, "CONDITIONAL_BRANCH", {"paths": paths}, **keys)
        return rng.choice((route, build_post(id, branches=branches, **call_keys)))
    items = {"items": [1, 2, 3], "concurrency": 2, "ratePerSecond": 1, "collect": True}
    return rng.choice(
        (
            build_gateway(id, to=first_path, **keys),
            build_update(id, counter, to=first_path, **keys),
            build_timer(id, 1, to=first_path, **keys),
            build_task(id, TWO_ASSIGNEES, to=first_path, **keys),
            build_form(id, {"x": {"type": "text"}}, to=first_path, **keys),
            build_approval(id, TWO_ASSIGNEES, to=first_path, **keys),
            build_post(
                id,
                "{{ variables }}",
                compensate=build_post_config("{{ stepOutputs }}"),
                **call_keys,
            ),
            build_step(
                id, "NOTIFICATION", {"message": "m", "notifyInitiator": True}, to=first_path, **keys
            ),
            build_step(id, "SUB_WORKFLOW", {"template": "Child"}, **call_keys),
            build_step(id, "FOR_EACH", items | build_post_config("{{ item }}"), **call_keys),
            build_step(
                id, "WAIT_FOR_EVENT", {"event": "e", "correlationKey": "k"}, to=first_path, **keys
            ),
        )
    )


def generate_workflow(seed):
    rng, graph = random.Random(seed), generate_valid_graph(seed)
    steps = [generate_step(rng, node) for node in graph.steps.values()]
    steps = [step | {"entry": step["id"] in graph.entries} for step in steps]
    result = check_steps(*steps, sla={"hours": 3}, compensateOnFailure=rng.random() < 0.15)
    assert all("always repeats" in problem.message for problem in result.problems)
    return result.workflow


def iter_external_commands(instance, rng, children):
    """Yields a command for each external event that the instance is waiting for."""
    error = StepError("DOWN", "It is down.")
    refs = [ref for ref in children if is_current_attempt(instance.state, ref)]
    for job, call in instance.get_open_calls().items():
        yield ReclaimJob(job)
        if not can_make_call(instance.state, job):
            yield HoldJob(job)
        if call.action == "sub_workflow":
            children.append(call.ref)
            yield AttachChild(call.ref, "child")
        else:
            refs.append(call.ref)
    for ref in refs:
        for branch in "001":
            yield FinishCall(ref, output={"_branch": branch}, reuse_job=rng.random() < 0.5)
        yield FinishCall(ref, error=error, retryable=True)
        yield FinishCall(ref, error=StepError("TIMEOUT", "No response."), retryable=True)
    for execution in instance.executions.values():
        number = execution.number
        if execution.status in OPEN_STEP_STATUSES and execution.step_type == "WAIT_FOR_EVENT":
            yield DeliverEvent(number, "e", {})
        for id in execution.task.assignee_ids if execution.task else ():
            outcome = rng.choice([Outcome.APPROVED] * 3 + [Outcome.REJECTED])
            command_type = Decide if execution.step_type == "APPROVAL" else Complete
            yield command_type(number, outcome, actor_id=id)
    if instance.state.due_at:
        yield Tick()


def execute_randomly(workflow, seed, reloads_state):
    rng, children = random.Random(seed), []
    instance = InstanceDriver(
        workflow, limits=Limits(max_visits=60, max_crashes=3), reloads_state=reloads_state
    )
    instance.send_command(Start())
    for _ in range(80):
        state = instance.state
        if state.execution_state is None:
            break
        events = list(iter_external_commands(instance, rng, children))
        if state.status == "RUNNING" or (state.status == "CANCELLING" and not state.error_code):
            assert events and instance.waits, "The unfinished instance is not waiting for anything."
        open_numbers = [
            number
            for number, execution in instance.executions.items()
            if execution.status in OPEN_STEP_STATUSES
        ]
        assert sorted(list_open_executions(state)) == open_numbers
        assert get_job_names(state) <= {job.name for job in instance.enqueued_jobs}
        controls = [Pause(), Resume(), Retry(), Retry(), Retry("By hand."), RefreshAssignees()]
        controls += [
            CorrectVariable("route", rng.randrange(2)),
            Migrate(workflow, state.version + 1),
        ]
        controls += [Cancel()] * (rng.random() < 0.2)
        is_stopped = state.status == "PAUSED" or state.error_code
        is_operator_command = not events or rng.random() < (0.6 if is_stopped else 0.15)
        command = rng.choice(controls if is_operator_command else events)
        if isinstance(command, Tick):
            instance.now = max(instance.now, state.due_at) + timedelta(hours=rng.choice((0, 0, 3)))
            assert instance.send_command(command).state.revision > state.revision
        else:
            with suppress(UserError):
                instance.send_command(command)
    return instance


def assert_each_effect_undone_once(instance):
    executions = instance.executions.values()
    undone = [execution.compensates for execution in executions if execution.compensates]
    interrupted = {
        attempt.execution for attempt in instance.attempts if attempt.error.code != "DOWN"
    }
    expected = {
        execution.number
        for execution in executions
        if instance.workflow.steps[execution.step_id].compensation and not execution.compensates
        if execution.status == "COMPLETED" or execution.number in interrupted
    }
    assert len(undone) == len(set(undone)) and expected <= set(undone)


@pytest.mark.parametrize("seeds", [range(start, start + 50) for start in range(0, 200, 50)])
def test_instance_never_deadlocks_and_reloading_changes_nothing(seeds):
    for seed in seeds:
        if (workflow := generate_workflow(seed)) is None:
            continue
        reloaded, cached = (
            execute_randomly(workflow, seed, True),
            execute_randomly(workflow, seed, False),
        )
        for attribute in RECORD_ATTRIBUTES:
            assert getattr(reloaded, attribute) == getattr(cached, attribute), (seed, attribute)
        assert reloaded.state.data_bytes == cached.state.data_bytes
        assert all(cached.state.outputs[name] == output for name, output in cached.outputs.items())
        assert len({job.name for job in cached.enqueued_jobs}) == len(cached.enqueued_jobs)
        if cached.state.status == "CANCELLED":
            assert_each_effect_undone_once(cached)
        if cached.state.status in FINISHED_STATUSES:
            assert not any(
                execution.status in OPEN_STEP_STATUSES for execution in cached.executions.values()
            )
            assert cached.activity_actions[-1] == f"WORKFLOW_{cached.state.status}"
