"""The compiled, immutable form of a template, built once for each version."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from waypost.engine.core.directory import Directory
from waypost.engine.core.errors import ErrorCode, StepFailure, UserError
from waypost.engine.core.json_values import JsonObject
from waypost.engine.core.text_types import validate_name
from waypost.engine.definition.template import Template
from waypost.engine.expressions import CompiledValue
from waypost.engine.expressions.conditions import Condition, MissingFieldError
from waypost.engine.expressions.keys import render_key
from waypost.engine.forms.form import Form
from waypost.engine.graph.analysis import Graph
from waypost.engine.graph.links import Link

if TYPE_CHECKING:
    from waypost.engine.runtime.deadline_compiler import CompiledDeadline
    from waypost.engine.steps.base import Step


@dataclass(frozen=True, slots=True, eq=False)
class Workflow:
    template: Template
    document: JsonObject
    steps: dict[str, Step]
    entries: tuple[str, ...]
    graph: Graph
    trigger_form: Form | None
    # The name and the condition of each EVENT trigger.
    events: list[tuple[str, Condition | None]]
    business_key: CompiledValue | None
    outputs: CompiledValue | None
    sla: CompiledDeadline | None

    def clean_trigger_data(self, data: JsonObject, directory: Directory) -> JsonObject:
        """Validates `data` against `triggerSchema`, if any. Error paths start with `data`."""
        if self.trigger_form is None:
            return data
        try:
            return self.trigger_form.clean_data(data, directory=directory, keep_undeclared=True)
        except UserError as error:
            raise error.with_path_prefix("data") from None

    def compute_business_key(self, trigger: JsonObject) -> str | None:
        """Returns None if `businessKey` is unset or empty. Raises UserError if it is invalid."""
        try:
            key = render_key(self.business_key, {"trigger": trigger}) if self.business_key else ""
            return validate_name(key) if key else None
        except (StepFailure, ValueError) as error:
            raise UserError(
                ErrorCode.INVALID_INPUT, f"The data yields no valid business key. {error}"
            ) from None

    def matches_event(self, event: str, data: JsonObject) -> bool:
        """A condition that fails on a missing field counts as false.

        Raises StepFailure if no trigger matches and a condition fails for any other reason.
        """
        errors = []
        for name, condition in self.events:
            try:
                if name == event and (not condition or condition.is_satisfied({"trigger": data})):
                    return True
            except MissingFieldError:
                continue
            except StepFailure as error:
                errors.append(error)
        if errors:
            raise errors[0]
        return False

    def list_step_definitions(self) -> list[JsonObject]:
        return [
            raw | {"id": step.id, "name": step.name, "nextSteps": list(step.next_steps)}
            for step, raw in zip(self.steps.values(), self.document["steps"], strict=True)
        ]

    def list_public_step_definitions(self) -> list[JsonObject]:
        """Returns the step definitions, redacted for any viewer of an instance."""
        return [
            self.steps[definition["id"]].redact_definition(definition)
            for definition in self.list_step_definitions()
        ]

    def list_links(self) -> list[Link]:
        return [
            Link(step.id, target, step_exit.kind, step_exit.label)
            for step in self.steps.values()
            for step_exit in step.exits
            for target in step_exit.targets
        ]
