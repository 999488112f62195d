"""CONDITIONAL_BRANCH: takes the first path whose condition holds."""

from dataclasses import dataclass

from pydantic import Field

from waypost.engine.core.errors import StepFailure
from waypost.engine.core.text_types import Name
from waypost.engine.core.validation import StrictModel
from waypost.engine.definition.compile_context import CompileContext
from waypost.engine.definition.template import StepDefinition
from waypost.engine.expressions.conditions import Condition, ConditionSchema
from waypost.engine.graph.links import LinkKind
from waypost.engine.runtime.command_context import CommandContext
from waypost.engine.state.records import Execution
from waypost.engine.steps.base import Step


class BranchPath(StrictModel):
    id: Name | None = Field(None, description="Names the path in the output, as `path`.")
    name: Name | None = Field(None, description="The label of the path in a diagram.")
    condition: ConditionSchema = Field(None, description="When the path is taken.")
    is_default: bool = Field(False, description="Taken when no other path's condition holds.")
    next_steps: list[str] = Field([], description="What follows. With none, the branch ends.")


class BranchConfig(StrictModel):
    paths: list[BranchPath] = Field(min_length=1, description="Tried in order.")


@dataclass(frozen=True, slots=True)
class Route:
    id: str
    targets: tuple[str, ...]


class ConditionalBranch(Step):
    description = "Takes the first path whose condition holds, or else the default path."
    label = "Choice"
    icon = "arrows-split"
    mermaid_brackets = ("{", "}")
    config = BranchConfig
    link_kinds = (LinkKind.PATH, LinkKind.TIMEOUT, LinkKind.ERROR)
    output_keys = ("path",)
    initial_definition = {
        "config": {
            "paths": [
                {"name": "If", "condition": {"operator": "equals"}},
                {"name": "Otherwise", "isDefault": True},
            ]
        }
    }
    is_inline = True

    def __init__(self, definition: StepDefinition, compile_context: CompileContext) -> None:
        super().__init__(definition, compile_context)
        self.exits = [step_exit for step_exit in self.exits if step_exit.kind is not LinkKind.NEXT]
        self._routes: list[tuple[Condition, Route]] = []
        self._default_route: Route | None = None

    def compile_config(self, config: BranchConfig, compile_context: CompileContext) -> None:
        path_ids = set()
        for index, path in enumerate(config.paths):
            path_context = compile_context.with_path("config", "paths", index)
            path_id = path.id or path.name or ("default" if path.is_default else str(index + 1))
            if path_id in path_ids and path.id:
                path_context.with_path("id").report_error(
                    f"Two paths have the id `{path_id}`. Give this one another."
                )
            path_ids.add(path_id)
            label = path.name or path_id
            route = Route(
                path_id,
                self.declare_exit(
                    LinkKind.PATH, path.next_steps, path_context.with_path("nextSteps"), label
                ),
            )
            if not path.is_default:
                condition = path_context.with_path("condition").compile_condition(
                    path.condition, "branchPath", index
                )
                self._routes.append((condition, route))
            elif self._default_route:
                path_context.with_path("isDefault").report_error(
                    "Only one path can be the default."
                )
            else:
                self._default_route = route
                if path.condition:
                    path_context.with_path("condition").compile_condition(
                        path.condition, "branchPath", index
                    )
                    path_context.with_path("condition").report_warning(
                        "The condition of a default path is never tested."
                    )
        if self._default_route is None:
            compile_context.with_path("config", "paths").report_warning(
                f"`{self.name}` has no default path, so it fails when no condition holds."
            )
        targets = {target for path in config.paths for target in path.next_steps}
        if not targets.issuperset(self.next_steps):
            compile_context.with_path("nextSteps").report_error(
                "A branch follows only its paths. List these in a path."
            )
            self.declare_exit(
                LinkKind.NEXT, self.next_steps, compile_context.with_path("nextSteps")
            )

    def begin_visit(self, context: CommandContext, execution: Execution) -> None:
        matching_routes = (
            route for condition, route in self._routes if condition.is_satisfied(context.scope)
        )
        if (route := next(matching_routes, self._default_route)) is None:
            raise StepFailure("NO_BRANCH_MATCHED", f"No path of {self.name} applies.")
        context.set_output(execution, {"stepType": self.type, "path": route.id})
        context.complete_step(execution, route.targets)
