"""Tracks which steps and exits of a template its simulations have covered."""

from collections.abc import Iterable

from waypost.engine.core.json_values import dump_json
from waypost.engine.definition.workflow import Workflow
from waypost.engine.graph.links import Exit, LinkKind
from waypost.engine.state.records import Execution, StepStatus
from waypost.engine.steps.automated_action import get_branch_source
from waypost.engine.steps.base import Step


class Coverage:
    def __init__(self, workflow: Workflow) -> None:
        self._workflow = workflow
        self._visited_step_ids: set[str] = set()
        # The step id, and the exit's kind and label.
        self._taken_exits: set[tuple[str, LinkKind, str | None]] = set()

    def add_visits(self, visits: Iterable[Execution]) -> None:
        for visit in visits:
            self._visited_step_ids.add(visit.step_id)
            if exit_key := _get_taken_exit(self._workflow.steps[visit.step_id], visit):
                self._taken_exits.add((visit.step_id, *exit_key))

    def list_missed_steps(self) -> list[Step]:
        steps = self._workflow.steps.values()
        return [step for step in steps if step.id not in self._visited_step_ids]

    def list_missed_exits(self) -> list[tuple[Step, Exit]]:
        return [
            (step, step_exit)
            for step in self._workflow.steps.values()
            for step_exit in _list_alternative_exits(step)
            if (step.id, step_exit.kind, step_exit.label) not in self._taken_exits
        ]


def _list_alternative_exits(step: Step) -> list[Exit]:
    """Returns the exits of `step` if it has several. An exit that ends the branch counts too."""
    may_end = not step.definition.branches
    exits = [
        step_exit
        for step_exit in step.exits
        if step_exit.targets or step_exit.label or (may_end and step_exit.kind is LinkKind.NEXT)
    ]
    return exits if len(exits) > 1 else []


def _get_taken_exit(step: Step, visit: Execution) -> tuple[LinkKind, str | None] | None:
    """Returns the kind and label of the exit that `visit` took, or None if it took none."""
    output = visit.output or {}
    if visit.error and visit.error.code == "DEADLINE_PASSED":
        return LinkKind.TIMEOUT, None
    if visit.status is StepStatus.FAILED:
        return LinkKind.ERROR, None
    if visit.status is StepStatus.REJECTED:
        return LinkKind.ESCALATION, None
    if visit.status is not StepStatus.COMPLETED:
        return None
    if path_exits := [step_exit for step_exit in step.exits if step_exit.kind is LinkKind.PATH]:
        for path_exit, path_config in zip(path_exits, step.definition.config["paths"], strict=True):
            if output["path"] == (path_config.get("id") or path_exit.label):
                return LinkKind.PATH, path_exit.label
    branch_source = visit.input["fields"] if step.written_variables else get_branch_source(output)
    if step.definition.branches and (branch := branch_source.get("_branch")) is not None:
        return LinkKind.BRANCH, branch if isinstance(branch, str) else dump_json(branch)
    return LinkKind.NEXT, None
