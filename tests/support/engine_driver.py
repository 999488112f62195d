"""An in-memory store that drives the engine, and builders for the steps of test templates."""

from collections import Counter
from dataclasses import replace as replace_field
from datetime import UTC, datetime, timedelta

import msgspec
import pytest
from msgspec.structs import replace
from pydantic import Field

from waypost.engine.compiler.compile import check_template
from waypost.engine.core.directory import Directory, NamedEntity, Person
from waypost.engine.core.errors import StepError, UserError
from waypost.engine.core.json_values import Json, encode_json
from waypost.engine.core.limits import Limits
from waypost.engine.core.permissions import BUILT_IN_ROLES
from waypost.engine.core.validation import StrictModel
from waypost.engine.definition.action_spec import ActionSpec
from waypost.engine.expressions import Escape
from waypost.engine.interpreter.advance import advance_instance
from waypost.engine.runtime.calls import can_make_call, get_next_call
from waypost.engine.state import commands
from waypost.engine.state.changes import Environment
from waypost.engine.state.execution_state import ExecutionState
from waypost.engine.state.instance_state import (
    ABSENT,
    HistoryPart,
    InstanceOrigin,
    InstanceState,
)
from waypost.engine.state.lazy_call import LazyCall
from waypost.engine.state.records import (
    OPEN_STEP_STATUSES,
    Execution,
    Item,
    Outcome,
    Priority,
    TriggerType,
)
from waypost.engine.state.wait_status import get_job_names, list_waits

# A Monday.
START_TIME = datetime(2027, 3, 1, 9, tzinfo=UTC)


class PostConfig(StrictModel):
    url: str = Field(pattern="^https://")
    body: Json = None
    timeout: int = Field(10, le=60)


class ComputeConfig(StrictModel):
    value: Json = None


ACTIONS = {
    "post": ActionSpec(
        "post", "Posts.", PostConfig, uses_secrets=True, escapes={"url": Escape.URL}, url_key="url"
    ),
    "crunch": ActionSpec("crunch", "Computes.", ComputeConfig, queue="heavy", timeout_seconds=7),
}


def build_person(id, role="member", **attributes):
    permissions = frozenset(BUILT_IN_ROLES[role])
    email = f"{id}@example.com"
    return Person(id, email, id, role_ids=frozenset({role}), permissions=permissions, **attributes)


FINANCE = frozenset({"finance"})
PEOPLE = [
    build_person("ana", manager_id="max", group_ids=FINANCE),
    build_person("fay", group_ids=FINANCE),
    build_person("fin", group_ids=FINANCE),
    build_person("lee"),
    build_person("max"),
    build_person("dee", "designer"),
    build_person("ops", "operator"),
]
CALENDARS = {
    "office": {
        "timezone": "UTC",
        "hours": {day: ["09:00-17:00"] for day in ("mon", "tue", "wed", "thu", "fri")},
    }
}


def check_steps(*steps, limits=None, **keys):
    document = {"name": "Test", "steps": list(steps), **keys}
    return check_template(document, ACTIONS, limits or Limits())


def compile_steps(*steps, **keys):
    result = check_steps(*steps, **keys)
    assert result.problems == []
    return result.workflow


def start_instance(*steps, data=None, limits=None, by="ana", **keys):
    instance = InstanceDriver(compile_steps(*steps, **keys), data, limits, by)
    instance.send_command(commands.Start(actor_id=by))
    return instance


def get_error_code(function, *arguments, **keys):
    """Calls `function`, and returns the code of the UserError that it must raise."""
    with pytest.raises(UserError) as caught:
        function(*arguments, **keys)
    return caught.value.code


def reload_record(value, record_type):
    return msgspec.json.decode(encode_json(value), type=record_type)


class InstanceDriver:
    """With `reloads_state`, each command starts from the stored JSON, with no cached history."""

    def __init__(self, workflow, data=None, limits=None, by="ana", reloads_state=True):
        self.workflow, self.reloads_state = workflow, reloads_state
        self.limits, self.now = limits or Limits(), START_TIME
        self.people = {person.id: person for person in PEOPLE}
        trigger_type = TriggerType.MANUAL if by else TriggerType.WEBHOOK
        origin = InstanceOrigin(
            "run", "tenant", "template", trigger_type, data or {}, START_TIME, by
        )
        size = len(encode_json(origin.trigger))
        self.state = InstanceState(
            origin, 1, Priority.NORMAL, data_bytes=size, loaded_parts=frozenset(HistoryPart)
        )
        self.executions, self.items, self.variables = {}, {}, {}
        self.attempts, self.activities, self.notifications, self.event_waits = [], [], [], []
        self.enqueued_jobs = []
        self.tenant_suspensions = ()
        self.load_count = self.bytes_written = 0

    # Storage

    def send_command(self, command):
        roles = [NamedEntity(name, name.title()) for name in BUILT_IN_ROLES]
        directory = Directory(
            self.people.values(), [NamedEntity("finance", "Finance")], roles, CALENDARS
        )
        environment = Environment(self.now, directory, self.limits, self.tenant_suspensions)

        def apply_command(state):
            before = encode_json(
                [state.execution_state, state.executions, list(state.items.values())[:300]]
            )
            try:
                return advance_instance(self.workflow, state, command, environment)
            finally:
                after = [state.execution_state, state.executions, list(state.items.values())[:300]]
                assert encode_json(after) == before, (
                    "`advance_instance` mutated its `state` argument."
                )

        changes = self._run_with_history(apply_command)
        if changes.state.revision != self.state.revision:
            self._commit_changes(changes)
            if isinstance(command, commands.Migrate):
                self.workflow = command.target
        return changes

    def _run_with_history(self, operation):
        state = self.state
        call = LazyCall(state.origin.id, lambda: operation(state))
        for missing in call:
            self.load_count += 1
            state, previous_state = self._load_history(state, missing), state
            assert state != previous_state, f"{missing} requests no additional history."
        return call.result

    def _load_history(self, state, request):
        outputs = self.outputs if request.outputs or request.parts else {}
        numbers = self.executions if HistoryPart.EXECUTIONS in request.parts else request.executions
        number, indexes = request.items or (0, ())
        return replace(
            state,
            variables=state.variables
            | {name: self.variables.get(name, ABSENT) for name in request.variables}
            | (self.variables if HistoryPart.VARIABLES in request.parts else {}),
            outputs=state.outputs
            | {name: outputs.get(name, ABSENT) for name in request.outputs}
            | (outputs if HistoryPart.OUTPUTS in request.parts else {}),
            executions=state.executions | {key: self.executions[key] for key in numbers},
            items=state.items | {(number, index): self.items[number, index] for index in indexes},
            loaded_parts=state.loaded_parts | request.parts,
        )

    def _commit_changes(self, changes):
        state = changes.state
        assert state.revision == self.state.revision + 1
        self.executions |= {
            number: reload_record(execution, Execution)
            for number, execution in changes.executions.items()
        }
        self.items |= {key: reload_record(item, Item) for key, item in changes.items.items()}
        self.variables |= changes.variables
        self.attempts += changes.attempts
        self.activities += changes.activities
        self.notifications += changes.notifications
        self.event_waits += changes.event_waits
        self.enqueued_jobs += changes.jobs
        rows = [*changes.executions.values(), *changes.items.values(), *changes.activities]
        self.bytes_written += len(encode_json([state.execution_state, rows, changes.variables]))
        assert (state.sequence, state.execution_count) == (
            len(self.activities),
            len(self.executions),
        )
        if self.reloads_state:
            execution_state = reload_record(state.execution_state, ExecutionState | None)
            empty = {"variables": {}, "outputs": {}, "executions": {}, "items": {}}
            state = replace(
                state, execution_state=execution_state, loaded_parts=frozenset(), **empty
            )
        self.state = state

    # Queries

    @property
    def status(self):
        return (
            (self.state.status, self.state.error_code)
            if self.state.error_code
            else self.state.status
        )

    @property
    def outputs(self):
        return {
            execution.step_name: execution.output
            for execution in self.executions.values()
            if execution.output
        }

    @property
    def activity_actions(self):
        return [activity.action for activity in self.activities]

    @property
    def waits(self):
        return [(wait.kind, wait.step_id) for wait in list_waits(self.state)]

    def count_steps(self, status="COMPLETED"):
        return Counter(
            execution.step_id
            for execution in self.executions.values()
            if execution.status == status
        )

    def get_latest_execution(self, step_id):
        return [
            execution for execution in self.executions.values() if execution.step_id == step_id
        ][-1]

    def get_assignees(self, step_id):
        """Returns the assignee ids of the latest execution of `step_id`."""
        execution = self.get_latest_execution(step_id)
        assert execution.status in OPEN_STEP_STATUSES or not execution.task.assignee_ids
        return set(execution.task.assignee_ids)

    def list_notified_users(self, kind):
        return [
            set(notification.user_ids)
            for notification in self.notifications
            if notification.kind == kind
        ]

    # User commands and the clock

    def update_person(self, id, **attributes):
        self.people[id] = replace_field(self.people.get(id) or build_person(id), **attributes)
        return self.send_command(commands.RefreshAssignees())

    def send_step_command(self, step_id, command, by=None, *arguments, **keys):
        return self.send_command(
            command(self.get_latest_execution(step_id).number, *arguments, actor_id=by, **keys)
        )

    def complete_task(self, step_id, by, data=None, **keys):
        return self.send_step_command(step_id, commands.Complete, by, data=data, **keys)

    def approve_step(self, step_id, by, comment=None):
        return self.send_step_command(step_id, commands.Decide, by, Outcome.APPROVED, comment)

    def reject_step(self, step_id, by, comment=None):
        return self.send_step_command(step_id, commands.Decide, by, Outcome.REJECTED, comment)

    def advance_clock(self, **duration):
        """Advances the clock by `duration`, sending a `Tick` at each due time."""
        end = self.now + timedelta(**duration)
        while self.state.due_at and self.state.due_at <= end:
            self.now, revision = max(self.now, self.state.due_at), self.state.revision
            self.send_command(commands.Tick())
            assert self.state.revision > revision, "A `Tick` at `due_at` changed nothing."
        self.now = end

    # Jobs

    def get_open_calls(self):
        """Returns the call of each enqueued job, by job name."""
        jobs = sorted(get_job_names(self.state), key=lambda name: (len(name), name))
        return {job: self._get_job_call(job) for job in jobs}

    def _get_job_call(self, job):
        return self._run_with_history(lambda state: get_next_call(self.workflow, state, job))

    def get_call(self, step_id):
        return next(call for call in self.get_open_calls().values() if call.step_id == step_id)

    def get_job_name(self, step_id):
        return next(job for job, call in self.get_open_calls().items() if call.step_id == step_id)

    def complete_call(self, step_id, output=None, **keys):
        return self.send_command(
            commands.FinishCall(self.get_call(step_id).ref, output=output, **keys)
        )

    def fail_call(self, step_id, retryable=True, **keys):
        error = StepError("DOWN", "It is down.", "trace")
        ref = self.get_call(step_id).ref
        return self.send_command(commands.FinishCall(ref, error=error, retryable=retryable, **keys))

    def run_jobs(self, respond=lambda call: {}):
        """Runs every job and returns the calls. `respond` returns an output or a StepError."""
        calls = []
        while jobs := get_job_names(self.state):
            job = min(jobs)
            if not can_make_call(self.state, job):
                self.send_command(commands.HoldJob(job))
                continue
            calls.append(call := self._get_job_call(job))
            result = respond(call)
            outcome = {"error" if isinstance(result, StepError) else "output": result}
            self.send_command(
                commands.FinishCall(call.ref, retryable=True, reuse_job=True, **outcome)
            )
        return calls

    def collect_call_bodies(self):
        """Runs every job, and returns the `body` of each call's input."""
        return [call.input["body"] for call in self.run_jobs()]


def build_step(id, type, config=None, to=(), **keys):
    return {"id": id, "type": type, "config": config or {}, "nextSteps": list(to), **keys}


def build_gateway(id, **keys):
    return build_step(id, "PARALLEL_GATEWAY", **keys)


def build_action_config(name, **config):
    return {"actionType": name, "actionConfig": config}


def build_update(id, fields=None, **keys):
    return build_step(
        id,
        "AUTOMATED_ACTION",
        build_action_config("update_field", fields=fields or {id: True}),
        **keys,
    )


def build_post_config(body=None, url="https://erp.example/orders"):
    return build_action_config("post", url=url, body=body)


def build_post(id, body=None, url="https://erp.example/orders", **keys):
    return build_step(id, "AUTOMATED_ACTION", build_post_config(body, url), **keys)


def build_timer(id, hours, **keys):
    return build_step(id, "TIMER_EVENT", {"timerType": "duration", "hours": hours}, **keys)


def assign_users(*ids, **keys):
    return {"type": "user", "users": [f"{id.upper()}@example.com" for id in ids], **keys}


def to_assignment(assignee):
    return assign_users(assignee) if isinstance(assignee, str) else assignee


def build_task(id, assignee="lee", config=None, **keys):
    return build_step(id, "MANUAL_TASK", config, assignment=to_assignment(assignee), **keys)


def build_approval(id, assignee="max", config=None, **keys):
    return build_step(id, "APPROVAL", config, assignment=to_assignment(assignee), **keys)


def build_form(id, fields, config=None, **keys):
    config = {"formSchema": fields, **(config or {})}
    return build_step(id, "DATA_COLLECTION", config, assignment={"type": "initiator"}, **keys)


def build_condition(field, operator, value=None):
    return {"type": "field", "field": field, "operator": operator, "value": value}


def build_branch(id, condition, then, otherwise=None, **keys):
    paths = [{"id": "then", "condition": condition, "nextSteps": then}]
    if otherwise is not None:
        paths.insert(0, {"id": "otherwise", "isDefault": True, "nextSteps": otherwise})
    return build_step(id, "CONDITIONAL_BRANCH", {"paths": paths}, **keys)
