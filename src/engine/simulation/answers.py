"""Answers to open steps, and their formats in scenarios and in `waypost run`."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from pydantic import Field

from waypost.engine.core.json_values import Json, JsonObject
from waypost.engine.core.validation import StrictModel
from waypost.engine.definition.template import Duration
from waypost.engine.state.commands import Complete, Decide, DeliverEvent, StepCommand
from waypost.engine.state.records import Execution, Outcome, Task
from waypost.engine.steps.base import AnswerKind, Step
from waypost.engine.steps.human import get_task

# A task's data, and the labels of its checked checklist items.
type Submission = tuple[JsonObject, tuple[str, ...]]

# In `reply_keywords`, a placeholder that means that a JSON object is accepted as a reply.
JSON_KEYWORD = "JSON"


class MockError(StrictModel):
    code: str = "ACTION_FAILED"
    message: str = "The scenario makes this call fail."
    retryable: bool = True


class Answer(StrictModel):
    """One input to a step from a user, an event, an action or a child instance."""

    after: Duration = Duration()
    never: bool = False
    visit: int | None = Field(None, ge=1)
    item: int | None = Field(None, ge=0)
    undo: bool = False
    by: str | None = None
    decision: Literal["APPROVED", "REJECTED"] = "APPROVED"
    outcome: Literal["APPROVED", "REJECTED", "COMPLETED", "FAILED"] = "COMPLETED"
    comment: str | None = None
    checked: list[str] | None = None
    data: JsonObject = {}
    output: Json = {}
    error: MockError | None = None


class AnswerFormat(NamedTuple):
    # The keys of `Answer` that are specific to the kind of answer.
    scenario_keys: tuple[str, ...]
    # The replies that `waypost run` accepts, the most common first. Empty for calls, which it
    # executes instead of prompting.
    reply_keywords: tuple[str, ...] = ()


_FORMATS = {
    AnswerKind.DECISION: AnswerFormat(("decision", "comment", "by"), ("approve", "reject", "wait")),
    AnswerKind.COMPLETION: AnswerFormat(
        ("outcome", "comment", "by", "data", "checked"), ("done", "reject", "wait", JSON_KEYWORD)
    ),
    AnswerKind.FORM: AnswerFormat(
        ("outcome", "comment", "by", "data"), (JSON_KEYWORD, "done", "reject", "wait")
    ),
    AnswerKind.EVENT: AnswerFormat(("data",), (JSON_KEYWORD, "done", "wait")),
    AnswerKind.RESULT: AnswerFormat(("output", "error")),
    AnswerKind.ITEM_RESULTS: AnswerFormat(("output", "error", "item")),
}
_COMMON_KEYS = ("after", "visit", "never")
_ANSWERS_BY_KEYWORD = {
    "approve": Answer(),
    "done": Answer(),
    "reject": Answer(decision="REJECTED", outcome="REJECTED"),
    "wait": Answer(never=True),
}


def list_scenario_keys(step: Step) -> tuple[str, ...]:
    """Returns the keys that a scenario's answer to `step` may have; none if it takes no answer."""
    if step.answer_kind is None or (step.is_inline and not step.compensation):
        return ()
    undo_keys = ("undo",) if "compensate" in step.supported_keys else ()
    return (*_FORMATS[step.answer_kind].scenario_keys, *undo_keys, *_COMMON_KEYS)


def list_reply_keywords(step: Step) -> tuple[str, ...]:
    return _FORMATS[step.answer_kind].reply_keywords if step.answer_kind else ()


def build_keyword_answer(keyword: str, comment: str | None) -> Answer:
    return _ANSWERS_BY_KEYWORD[keyword].model_copy(update={"comment": comment})


def build_submission(task: Task, answer: Answer) -> Submission:
    """As in the console, a prefilled value is submitted unless `answer.data` overrides it."""
    labels = (item.label for item in task.checklist)
    checked = tuple(labels if answer.checked is None else answer.checked)
    return (task.prefill or {}) | answer.data, checked


def build_answer_command(
    step: Step,
    execution: Execution,
    answer: Answer,
    actor_id: str | None = None,
    submission_builder: Callable[[Task, Answer], Submission] = build_submission,
) -> StepCommand:
    """Returns the command that applies `answer` to an open task or event wait."""
    number, comment = execution.number, answer.comment
    if step.awaited_event:
        return DeliverEvent(number, step.awaited_event, answer.data)
    if step.answer_kind is AnswerKind.DECISION:
        return Decide(number, Outcome(answer.decision), comment, actor_id=actor_id)
    data, checked = submission_builder(get_task(execution), answer)
    return Complete(number, Outcome(answer.outcome), comment, data, checked, actor_id=actor_id)
