"""Checks a finished simulation against the `expect` block of its scenario."""

from collections import Counter
from collections.abc import Iterator

from waypost.engine.core.coercion import is_json_equal
from waypost.engine.core.directory import normalize_reference
from waypost.engine.core.errors import ErrorCode, Path, Problem
from waypost.engine.core.json_values import Json, dump_json
from waypost.engine.simulation.durations import format_duration
from waypost.engine.simulation.scenarios import find_step
from waypost.engine.simulation.simulator import Simulation
from waypost.engine.state.records import InstanceStatus, StepStatus
from waypost.engine.state.wait_status import list_waits

_MAX_DISPLAY_LENGTH = 300
_MISSING = sentinel("_MISSING")

# The path within `expect`, the expected value and the actual value.
Comparison = tuple[Path, Json, Json]


def find_unmet_expectations(simulation: Simulation) -> list[Problem]:
    return [
        Problem(
            ErrorCode.INVALID_INPUT,
            f"Expected {'.'.join(map(str, path))} to be {_format_value(expected)}, "
            f"but it is {_format_value(actual)}.",
            ("expect", *path),
        )
        for path, expected, actual in _iter_comparisons(simulation)
        if actual is _MISSING or not is_json_equal(expected, actual)
    ]


def _iter_comparisons(simulation: Simulation) -> Iterator[Comparison]:
    expect, state, visits = simulation.scenario.expect, simulation.state, simulation.visits

    def get_step_id(reference: str) -> str:
        step = find_step(simulation.workflow, reference)
        assert step, f"`check_scenario` did not reject the unknown step {reference}."
        return step.id

    if expect.status:
        yield ("status",), expect.status.value, state.status.value
    if "error_code" in expect.model_fields_set:
        yield ("errorCode",), expect.error_code, state.error_code
    if expect.path is not None:
        yield (
            ("path",),
            [*map(get_step_id, expect.path)],
            [execution.step_id for execution in visits],
        )
    visit_counts = Counter(execution.step_id for execution in visits)
    for step_reference, expected_count in expect.visits.items():
        yield ("visits", step_reference), expected_count, visit_counts[get_step_id(step_reference)]
    if expect.undone is not None:
        compensations = [
            execution for execution in simulation.executions.values() if execution.compensates
        ]
        undone = [
            execution.step_id
            for execution in compensations
            if execution.status is StepStatus.COMPLETED
        ]
        yield ("undone",), [*map(get_step_id, expect.undone)], undone
    if expect.waiting_on is not None:
        open_step_ids = {wait.step_id for wait in list_waits(state) if wait.execution}
        yield (
            ("waitingOn",),
            sorted(map(get_step_id, expect.waiting_on)),
            sorted(map(str, open_step_ids)),
        )
    if expect.elapsed:
        yield (
            ("elapsed",),
            format_duration(expect.elapsed.length),
            format_duration(simulation.elapsed),
        )
    latest_visits = {execution.step_id: execution for execution in visits}
    for step_reference, expected_emails in expect.asked.items():
        visit = latest_visits.get(get_step_id(step_reference))
        assignees = map(
            simulation.directory.find_person,
            simulation.assignees_by_execution.get(visit.number if visit else 0, ()),
        )
        yield (
            ("asked", step_reference),
            sorted(map(normalize_reference, expected_emails)),
            sorted(person.email for person in assignees if person),
        )
    for step_reference, expected in expect.inputs.items():
        visit = latest_visits.get(get_step_id(step_reference))
        yield from _iter_nested_comparisons(
            ("inputs", step_reference), expected, visit.input if visit else _MISSING
        )
    for step_reference, expected in expect.step_outputs.items():
        step_name = simulation.workflow.steps[get_step_id(step_reference)].name
        yield from _iter_nested_comparisons(
            ("stepOutputs", step_reference), expected, state.outputs.get(step_name, _MISSING)
        )
    yield from _iter_nested_comparisons(("variables",), expect.variables, state.variables)
    if expect.result is not None:
        yield from _iter_nested_comparisons(("result",), expect.result, state.result)


def _iter_nested_comparisons(path: Path, expected: Json, actual: Json) -> Iterator[Comparison]:
    """Compares only the keys that `expected` has, at every level of an object."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, expected_value in expected.items():
            yield from _iter_nested_comparisons(
                (*path, key), expected_value, actual.get(key, _MISSING)
            )
    else:
        yield path, expected, actual


def _format_value(value: Json) -> str:
    text = "missing" if value is _MISSING else dump_json(value)
    return text if len(text) <= _MAX_DISPLAY_LENGTH else f"{text[:_MAX_DISPLAY_LENGTH]}…"


def find_unexpected_errors(simulation: Simulation) -> list[Problem]:
    """Returns the errors that fail a scenario regardless of its expectations."""
    state, expect, messages = simulation.state, simulation.scenario.expect, []
    expects_failure = expect.status is InstanceStatus.FAILED or expect.error_code
    if state.error_code and not expects_failure:
        location = f" at `{state.error_step_id}`" if state.error_step_id else ""
        messages.append(f"The instance failed{location}: {state.error_code}: {state.error_message}")
    if simulation.is_truncated:
        messages.append(
            "The simulation was cut short. If the template never ends, set `stopAfter`."
        )
    return simulation.rejected_answers + [
        Problem(ErrorCode.INVALID_INPUT, message) for message in messages
    ]
