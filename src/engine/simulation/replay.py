"""Replays an instance's recorded history against a draft, and reports the differences.

The baseline is a replay against the instance's own version, not the history itself. A pause, a
repair or a deactivated user therefore affects both replays, and is not attributed to the draft.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from msgspec.structs import replace

from waypost.engine.core.directory import Directory
from waypost.engine.core.errors import UserError
from waypost.engine.core.json_values import JsonObject
from waypost.engine.core.limits import Limits
from waypost.engine.definition.workflow import Workflow
from waypost.engine.simulation.answers import Answer, Submission
from waypost.engine.simulation.scenarios import Scenario
from waypost.engine.simulation.simulator import Simulation, prepare_trigger
from waypost.engine.state.changes import Call
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import (
    OPEN_STEP_STATUSES,
    Execution,
    InstanceStatus,
    Item,
    StepStatus,
    Task,
)
from waypost.engine.steps import STEP_TYPES
from waypost.engine.steps.base import AnswerKind

MAX_DEVIATIONS = 20
_STATUSES_WITHOUT_RESULT = (*OPEN_STEP_STATUSES, StepStatus.CANCELLED)


@dataclass(frozen=True)
class Recording:
    state: InstanceState
    workflow: Workflow
    executions: Sequence[Execution]
    items: Sequence[Item]
    cancelled_at: datetime | None


@dataclass(frozen=True, slots=True)
class VisitSummary:
    """The properties of a visit that the two replays are compared by."""

    status: StepStatus
    decided_by_rules: bool
    # The ids of all users to whom the visit was ever assigned.
    asked: frozenset[str]


@dataclass(frozen=True, slots=True)
class Deviation:
    step_id: str
    step_name: str
    visit: int
    # None where the step was not reached.
    before: VisitSummary | None
    after: VisitSummary | None


@dataclass(frozen=True)
class ReplayResult:
    instance_id: str
    version: int
    started_at: datetime
    initiator_id: str | None
    status_before: InstanceStatus
    # None if the draft rejects the trigger data.
    status_after: InstanceStatus | None
    # The error with which the draft rejects the start or an answer, or fails.
    message: str | None
    # In chronological order.
    deviations: list[Deviation]
    # Whether the baseline replay reproduced the recorded visits.
    is_exact: bool

    @property
    def differs(self) -> bool:
        return bool(self.deviations) or self.status_before is not self.status_after


class _Replay(Simulation):
    def apply_timeout(self, call: Call, answer: Answer) -> Answer:
        """Applies no timeout: a recorded duration includes retries and time in the queue."""
        return answer

    def select_responder(self, task: Task, answer: Answer) -> str | None:
        """If the recorded user is not an assignee, the first assignee gives the same answer."""
        return answer.by if answer.by in task.assignee_ids else next(iter(task.assignee_ids), None)

    def build_submission(self, task: Task, answer: Answer) -> Submission:
        """Omits the fields that the draft removed, and checks the items that it requires."""
        fields, checked = task.form_schema, answer.checked or ()
        data = {key: value for key, value in answer.data.items() if fields is None or key in fields}
        return data, tuple(
            item.label for item in task.checklist if item.required or item.label in checked
        )


def replay_against_draft(
    recording: Recording,
    draft: Workflow,
    directory: Directory,
    limits: Limits,
    now: datetime,
    has_time: Callable[[], bool],
) -> ReplayResult | None:
    """Returns None if either replay was truncated."""
    state, scenario = recording.state, _build_scenario(recording, now)
    before = _Replay(recording.workflow, state.origin, state.version, directory, limits, scenario)
    before.run_scenario(has_time)
    is_exact = _collect_visit_keys(recording.executions) == _collect_visit_keys(
        list(before.executions.values())
    )
    origin = state.origin
    build_result = partial(
        ReplayResult,
        origin.id,
        state.version,
        origin.created_at,
        origin.initiator_id,
        before.state.status,
    )
    try:
        # An unchanged form does not revalidate the data, which may name since-deactivated users.
        if draft.template.trigger_schema != recording.workflow.template.trigger_schema:
            origin = replace(origin, trigger=prepare_trigger(draft, origin.trigger, directory)[0])
        if draft.template.business_key != recording.workflow.template.business_key:
            origin = replace(origin, business_key=draft.compute_business_key(origin.trigger))
    except UserError as error:
        return build_result(None, str(error), [], is_exact)
    after = _Replay(draft, origin, state.version, directory, limits, scenario)
    after.run_scenario(has_time)
    if before.is_truncated or after.is_truncated:
        return None
    message = after.state.error_message or next(
        (problem.message for problem in after.rejected_answers), None
    )
    deviations = _find_deviations(before, after)[:MAX_DEVIATIONS]
    return build_result(after.state.status, message, deviations, is_exact)


def _collect_visit_keys(executions: Sequence[Execution]) -> set[tuple[str, int, StepStatus | None]]:
    return {
        (
            execution.step_id,
            execution.visit,
            None if execution.status in OPEN_STEP_STATUSES else execution.status,
        )
        for execution in executions
        if not execution.compensates
    }


def _find_deviations(before: Simulation, after: Simulation) -> list[Deviation]:
    baseline_visits, draft_visits = (
        {
            (execution.step_id, execution.visit): execution
            for execution in simulation.executions.values()
            if not execution.compensates
        }
        for simulation in (before, after)
    )
    # At equal times the draft's visits sort before the visits that it omits, which they cause.
    visits = [
        *draft_visits.values(),
        *(
            execution
            for visit_key, execution in baseline_visits.items()
            if visit_key not in draft_visits
        ),
    ]
    deviations = []
    for visit in sorted(visits, key=lambda execution: execution.started_at):
        visit_key = visit.step_id, visit.visit
        baseline_summary, draft_summary = (
            _summarize_visit(before, baseline_visits.get(visit_key)),
            _summarize_visit(after, draft_visits.get(visit_key)),
        )
        if baseline_summary != draft_summary:
            deviations.append(
                Deviation(
                    visit.step_id, visit.step_name, visit.visit, baseline_summary, draft_summary
                )
            )
    return deviations


def _summarize_visit(simulation: Simulation, visit: Execution | None) -> VisitSummary | None:
    if visit is None:
        return None
    is_approval = STEP_TYPES[visit.step_type].answer_kind is AnswerKind.DECISION
    is_decided_by_rules = is_approval and visit.outcome is not None and not visit.task
    return VisitSummary(
        visit.status,
        is_decided_by_rules,
        frozenset(simulation.assignees_by_execution.get(visit.number, ())),
    )


def _build_scenario(recording: Recording, now: datetime) -> Scenario:
    state, started_at = recording.state, recording.state.origin.created_at
    answers: dict[str, list[JsonObject]] = defaultdict(list)
    for execution in recording.executions:
        selector = {"visit": execution.visit, "undo": bool(execution.compensates)}
        answers[execution.step_id] += [
            selector | answer for answer in _iter_recorded_answers(execution)
        ]
    executions_by_number = {execution.number: execution for execution in recording.executions}
    for item in recording.items:
        execution = executions_by_number[item.execution]
        selector = {"visit": execution.visit, "item": item.index}
        answers[execution.step_id].append(selector | _build_call_answer(item))
    cancelled_at = recording.cancelled_at
    return Scenario.model_validate(
        {
            "answers": answers,
            "cancelAfter": cancelled_at and _compute_duration(started_at, cancelled_at),
            "stopAfter": None if state.finished_at else _compute_duration(started_at, now),
        }
    )


def _iter_recorded_answers(execution: Execution) -> Iterator[JsonObject]:
    task, output = execution.task, execution.output or {}
    after = _compute_duration(execution.started_at, execution.finished_at)
    answer_kind = STEP_TYPES[execution.step_type].answer_kind
    if answer_kind is AnswerKind.RESULT:
        yield _build_call_answer(execution)
    elif answer_kind is AnswerKind.EVENT and execution.status is StepStatus.COMPLETED:
        yield {"after": after, "data": output["data"]}
    elif task and answer_kind is AnswerKind.DECISION:
        previous_time = execution.started_at
        for vote in task.votes:
            response = {
                "by": vote.user_id,
                "decision": vote.decision.value,
                "comment": vote.comment,
            }
            yield response | {"after": _compute_duration(previous_time, vote.at)}
            previous_time = vote.at
    elif task and execution.completed_by_id and execution.outcome:
        response = {"by": execution.completed_by_id, "outcome": execution.outcome.value}
        has_checklist_output = task.checklist and execution.status is StepStatus.COMPLETED
        checked = output["checklist"]["checked"] if has_checklist_output else None
        yield response | {"after": after, "data": output, "checked": checked}


def _build_call_answer(record: Execution | Item) -> JsonObject:
    """Replays only the last attempt: the results of a draft's additional retries are unknown."""
    if record.status in _STATUSES_WITHOUT_RESULT:
        return {"never": True}
    after = _compute_duration(record.started_at, record.finished_at)
    if error := record.error:
        mock_error = {"code": error.code, "message": error.message, "retryable": False}
        return {"after": after, "error": mock_error}
    return {"after": after, "output": record.output}


def _compute_duration(start: datetime | None, end: datetime | None) -> JsonObject:
    return {"seconds": max((end - start).total_seconds(), 0) if start and end else 0}
