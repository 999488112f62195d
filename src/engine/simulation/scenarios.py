"""The scenario model (start data, answers and expectations), and its validation."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from waypost.engine.core.datetimes import parse_timestamp
from waypost.engine.core.directory import normalize_reference
from waypost.engine.core.errors import ErrorCode, Path, Problem, UserError
from waypost.engine.core.json_values import Json, JsonObject
from waypost.engine.core.validation import StrictModel, convert_validation_error, suggest_nearest
from waypost.engine.definition.template import Duration
from waypost.engine.definition.workflow import Workflow
from waypost.engine.forms.fields import FIELD_TYPES
from waypost.engine.simulation.answers import Answer, list_scenario_keys
from waypost.engine.state.records import InstanceStatus, TriggerType
from waypost.engine.steps.base import Step

# Low enough that the longest wait cannot overflow `datetime`, whose last year is 9999.
_START_YEAR_RANGE = range(1970, 3000)


def _parse_start_time(value: Json) -> datetime:
    timestamp = parse_timestamp(value)
    if timestamp.year not in _START_YEAR_RANGE:
        raise ValueError(
            f"The year must be from {_START_YEAR_RANGE[0]} to {_START_YEAR_RANGE[-1]}."
        )
    return timestamp


def _wrap_in_list(value: Any) -> Any:
    return [value] if isinstance(value, dict) else value


Email = Annotated[str, AfterValidator(FIELD_TYPES["email"].parse)]


class Expectation(StrictModel):
    status: InstanceStatus | None = None
    error_code: str | None = None
    path: list[str] | None = None
    visits: dict[str, int] = {}
    undone: list[str] | None = None
    waiting_on: list[str] | None = None
    elapsed: Duration | None = None
    asked: dict[str, list[str]] = {}
    inputs: JsonObject = {}
    variables: JsonObject = {}
    step_outputs: JsonObject = {}
    result: JsonObject | None = None


class Scenario(StrictModel):
    name: str | None = None
    data: JsonObject | None = None
    initiator: str | None = None
    start_at: Annotated[datetime, BeforeValidator(_parse_start_time)] | None = None
    answers: dict[str, Annotated[list[Answer], BeforeValidator(_wrap_in_list)]] = {}
    cancel_after: Duration | None = None
    stop_after: Duration | None = None
    pause_when_unanswered: bool = False
    expect: Expectation = Expectation()


class Member(StrictModel):
    email: Email
    name: str | None = None
    manager: Email | None = None
    groups: list[str] = []
    roles: list[str] = ["member"]


class People(StrictModel):
    people: list[Member] = []


class ScenarioFile(StrictModel):
    template: str | None = None
    scenarios: list[Scenario] = Field(min_length=1)


def parse_model[Model: StrictModel](model: type[Model], raw: Json) -> Model:
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        raise UserError.from_problems(
            convert_validation_error(error, model, ErrorCode.INVALID_INPUT)
        ) from None


def get_default_trigger(workflow: Workflow) -> tuple[TriggerType, JsonObject]:
    """Returns MANUAL if the template has it, else its first trigger, with that trigger's `data`."""
    triggers = workflow.template.triggers
    trigger_definition = min(triggers, key=lambda trigger: trigger.type != "MANUAL", default=None)
    if trigger_definition is None:
        return TriggerType.SUB_WORKFLOW, {}
    return TriggerType(trigger_definition.type), getattr(trigger_definition, "data", {})


def has_initiator(trigger_type: TriggerType) -> bool:
    return trigger_type in (TriggerType.MANUAL, TriggerType.SUB_WORKFLOW)


def find_step(workflow: Workflow, reference: str) -> Step | None:
    """Looks `reference` up as a step id, and then as a case-insensitive step name."""
    matching_steps = (
        step
        for step in workflow.steps.values()
        if normalize_reference(step.name) == normalize_reference(reference)
    )
    return workflow.steps.get(reference) or next(matching_steps, None)


def check_scenario(workflow: Workflow, scenario: Scenario) -> None:
    """Raises UserError if `scenario` names an unknown step, or an answer has an invalid key.

    A misspelled step would otherwise stay unanswered, or make an expectation pass vacuously.
    """
    if problems := [
        Problem(ErrorCode.INVALID_INPUT, *error)
        for error in _iter_scenario_errors(workflow, scenario)
    ]:
        raise UserError.from_problems(problems)


def _iter_scenario_errors(workflow: Workflow, scenario: Scenario) -> Iterator[tuple[str, Path]]:
    expect = scenario.expect
    references: list[tuple[str, Path]] = [(key, ("answers", key)) for key in scenario.answers]
    for key, step_references in (
        ("path", expect.path),
        ("undone", expect.undone),
        ("waitingOn", expect.waiting_on),
    ):
        references += [
            (id, ("expect", key, index)) for index, id in enumerate(step_references or ())
        ]
    for key, expected_by_step in (
        ("visits", expect.visits),
        ("asked", expect.asked),
        ("inputs", expect.inputs),
        ("stepOutputs", expect.step_outputs),
    ):
        references += [(id, ("expect", key, id)) for id in expected_by_step]
    for reference, path in references:
        if (step := find_step(workflow, reference)) is None:
            hint = suggest_nearest(reference, workflow.steps)
            yield f"The template has no step `{reference}`.{hint}", path
        elif path[0] == "answers":
            yield from _iter_answer_errors(step, scenario.answers[reference], path)


def _iter_answer_errors(
    step: Step, answers: list[Answer], path: Path
) -> Iterator[tuple[str, Path]]:
    if not (allowed_keys := list_scenario_keys(step)):
        yield f"`{step.id}` needs no external input, so it takes no answer.", path
        return
    for index, answer in enumerate(answers):
        for key in sorted(answer.model_fields_set.difference(allowed_keys)):
            message = f"An answer to a step of type {step.type} takes {', '.join(allowed_keys)}."
            yield f"`{key}` is not a valid key here. {message}", (*path, index, key)
