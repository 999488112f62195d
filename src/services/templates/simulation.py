"""Simulates a template on a scenario, and replays past instances against a draft (what-if)."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import Json, validate_size
from waypost.engine.core.permissions import Permission
from waypost.engine.definition.workflow import Workflow
from waypost.engine.simulation import scenarios
from waypost.engine.simulation.replay import Recording, ReplayResult, replay_against_draft
from waypost.engine.simulation.simulator import Simulation, prepare_simulation
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import Activity, ActivityAction, Execution, InstanceStatus, Item
from waypost.engine.steps import get_step_type_names
from waypost.engine.steps.base import AnswerKind
from waypost.services.core.actors import Actor, build_not_found_error
from waypost.services.core.runtime import Runtime
from waypost.services.templates.service import check_document, find_template, get_version
from waypost.store import models
from waypost.store.ids import build_numbered_id
from waypost.store.instances.reads import count_items, load_history, load_states

SIMULATION_TIMEOUT_SECONDS = 10
WHAT_IF_TIMEOUT_SECONDS = 30
MAX_REPLAYED_INSTANCES = 1000
# A what-if skips an instance with more executions and items than this.
MAX_HISTORY_ROWS = 5000
_FOR_EACH_STEP_TYPES = get_step_type_names(AnswerKind.ITEM_RESULTS)

_CANCEL_ACTIONS = (ActivityAction.WORKFLOW_CANCELLING, ActivityAction.WORKFLOW_CANCELLED)


@dataclass
class ReplayReport:
    replayed_count: int = 0
    skipped_count: int = 0
    inexact_count: int = 0
    differing_results: list[ReplayResult] = field(default_factory=list)


async def load_saved_definition(actor: Actor, template_id: str, version: int | None = None) -> Json:
    """Returns the definition of `version`, or the draft if `version` is None."""
    template = await find_template(actor, template_id)
    if template is None:
        raise build_not_found_error("template", ("templateId",))
    if version is None:
        return template.draft
    return (await get_version(template, version)).definition


async def simulate_template(
    runtime: Runtime, actor: Actor, document: Json, raw_scenario: Json, version: int | None
) -> Simulation:
    actor.require_permission(Permission.VIEW_TEMPLATES)
    workflow, limits = await _compile_workflow(runtime, document), runtime.settings.limits
    directory = await (await runtime.tenants.get_snapshot(actor.tenant_id)).get_directory()
    now = runtime.clock.now()

    def run_simulation() -> Simulation:
        try:
            validate_size(raw_scenario, "The scenario", limits)
            scenario = scenarios.parse_model(scenarios.Scenario, raw_scenario)
            simulation = prepare_simulation(
                workflow, scenario, directory, limits, now, actor.id, version or 1
            )
        except UserError as error:
            raise error.with_path_prefix("scenario") from None
        simulation.run_scenario(_create_deadline_check(SIMULATION_TIMEOUT_SECONDS))
        return simulation

    async with runtime.simulation_lock:
        return await asyncio.to_thread(run_simulation)


async def replay_instances(
    runtime: Runtime, actor: Actor, template_id: str, document: Json, last: int
) -> ReplayReport:
    """Replays the `last` newest instances against `document`, or else against the saved draft."""
    actor.require_permission(Permission.VIEW_ALL_INSTANCES)
    saved_draft = await load_saved_definition(actor, template_id)
    if not 1 <= last <= MAX_REPLAYED_INSTANCES:
        raise UserError(
            ErrorCode.INVALID_INPUT,
            f"`last` must be from 1 to {MAX_REPLAYED_INSTANCES:,}.",
            ("last",),
        )
    draft = await _compile_workflow(runtime, saved_draft if document is None else document)
    directory = await (await runtime.tenants.get_snapshot(actor.tenant_id)).get_directory()
    newest_first = models.Instance.filter(template_id=template_id).order_by("-created_at", "-id")
    report, has_time = ReplayReport(), _create_deadline_check(WHAT_IF_TIMEOUT_SECONDS)
    for (id,) in await newest_first.limit(last).values_list("id"):
        result = None
        if has_time() and (recording := await _load_recording(runtime, id)):
            now, limits = runtime.clock.now(), runtime.settings.limits
            async with runtime.simulation_lock:
                result = await asyncio.to_thread(
                    replay_against_draft, recording, draft, directory, limits, now, has_time
                )
        if result is None:
            report.skipped_count += 1
            continue
        report.replayed_count += 1
        report.inexact_count += not result.is_exact
        if result.differs:
            report.differing_results.append(result)
    return report


async def _load_recording(runtime: Runtime, id: str) -> Recording | None:
    """Returns None if the instance is missing or PENDING, or exceeds MAX_HISTORY_ROWS."""
    database = runtime.database
    state = (await load_states(database, [id])).get(id)
    if (
        state is None
        or state.status is InstanceStatus.PENDING
        or state.execution_count > MAX_HISTORY_ROWS
    ):
        return None
    executions = await load_history(database, Execution, id)
    for_each_ids = [
        build_numbered_id(id, execution.number)
        for execution in executions
        if execution.step_type in _FOR_EACH_STEP_TYPES
    ]
    item_counts = await count_items(database, for_each_ids) if for_each_ids else {}
    if len(executions) + sum(item_counts.values()) > MAX_HISTORY_ROWS:
        return None
    items = [
        item
        for execution_id in item_counts
        for item in await load_history(database, Item, execution_id)
    ]
    cancellation = await _find_cancellation(runtime, state)
    workflow = await runtime.workflows.get_for_instance(state)
    return Recording(state, workflow, executions, items, cancellation.at if cancellation else None)


async def _find_cancellation(runtime: Runtime, state: InstanceState) -> Activity | None:
    is_cancelling = state.status is InstanceStatus.CANCELLING
    if state.status is InstanceStatus.CANCELLED or (
        is_cancelling
        and state.execution_state
        and state.execution_state.termination
        and not state.execution_state.termination.failure
    ):
        activities = await load_history(runtime.database, Activity, state.origin.id)
        return next(entry for entry in activities if entry.action in _CANCEL_ACTIONS)
    return None


async def _compile_workflow(runtime: Runtime, document: Json) -> Workflow:
    compile_result = await check_document(runtime, document)
    if compile_result.workflow is None:
        raise UserError.from_problems(compile_result.problems)
    return compile_result.workflow


def _create_deadline_check(seconds: float) -> Callable[[], bool]:
    """Returns a function that returns True until `seconds` have elapsed."""
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() < deadline
