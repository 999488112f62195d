"""The base class of step types: shared attributes, and the hooks that the engine calls."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, ClassVar

from pydantic import BaseModel

from waypost.engine.core.errors import ErrorCode, StepError, UserError
from waypost.engine.core.json_values import Json, JsonObject
from waypost.engine.definition.compile_context import CompileContext
from waypost.engine.definition.template import StepDefinition
from waypost.engine.definition.workflow import Workflow
from waypost.engine.expressions import CompiledValue
from waypost.engine.graph.links import Exit, LinkKind
from waypost.engine.runtime.calls import CompiledCall
from waypost.engine.runtime.command_context import CommandContext, build_step_output
from waypost.engine.runtime.deadline_compiler import CompiledDeadline
from waypost.engine.state.commands import StepCommand
from waypost.engine.state.execution_state import AssigneePool, OpenStep
from waypost.engine.state.records import Execution, Item

# Type-specific keys, by field name. On a type that does not support it, an essential key is an
# error, because ignoring it would change the instance's behaviour. An optional key is a warning.
_ESSENTIAL_KEYS = {"branches": "branches", "compensate": "compensate"}
_OPTIONAL_KEYS = {"assignment": "assignment", "retry": "retry", "timeout_seconds": "timeoutSeconds"}
# The keys that hold a call's input.
_CALL_INPUT_KEYS = ("actionConfig", "data")


class AnswerKind(StrEnum):
    """The external input that closes an open step."""

    DECISION = "DECISION"
    COMPLETION = "COMPLETION"
    FORM = "FORM"
    EVENT = "EVENT"
    RESULT = "RESULT"
    ITEM_RESULTS = "ITEM_RESULTS"


class StepCategory(StrEnum):
    PEOPLE = "PEOPLE"
    ACTION = "ACTION"
    FLOW = "FLOW"


class Step:
    """A compiled step. All instances share it, so it is mutated only during compilation.

    `begin_visit`, `handle_wakeup` and `handle_call_result` fail the step by raising StepFailure.
    If `begin_visit` leaves the execution open, the step waits.
    """

    # The class variables describe the step type, so that no other module depends on its name.
    description: ClassVar[str]
    label: ClassVar[str]
    # A name from Tabler Icons.
    icon: ClassVar[str]
    category: ClassVar[StepCategory] = StepCategory.FLOW
    # The delimiters that select the node's shape in a Mermaid flowchart.
    mermaid_brackets: ClassVar[tuple[str, str]] = ("[", "]")
    config: ClassVar[type[BaseModel]]
    # None if the step needs no external input.
    answer_kind: ClassVar[AnswerKind | None] = None
    link_kinds: ClassVar[tuple[LinkKind, ...]] = (LinkKind.NEXT, LinkKind.TIMEOUT, LinkKind.ERROR)
    next_label: ClassVar[str] = "Next"
    # The output keys that an editor suggests in expressions.
    output_keys: ClassVar[tuple[str, ...]] = ()
    # The keys that an editor gives a new step of this type.
    initial_definition: ClassVar[JsonObject] = {}
    is_gateway: ClassVar[bool] = False
    # The type-specific template keys that this type accepts.
    supported_keys: ClassVar[frozenset[str]] = frozenset()
    is_approval: ClassVar[bool] = False

    # Whether it always ends in the commit that it begins in.
    is_inline = False
    compiled_call: CompiledCall | None = None
    compensation: CompiledCall | None = None
    awaited_event: str | None = None
    # The variables that it sets.
    written_variables: tuple[str, ...] = ()
    # The variables that its `compensate` sets.
    undo_writes: tuple[str, ...] = ()

    def __init__(self, definition: StepDefinition, compile_context: CompileContext) -> None:
        assert definition.id and definition.name
        self.definition = definition
        self.id = definition.id
        self.name = definition.name
        self.type = definition.type
        self.path = compile_context.path
        self.located_reads = compile_context.located_reads
        self.exits: list[Exit] = []
        self.next_steps = self.declare_exit(
            LinkKind.NEXT, definition.next_steps, compile_context.with_path("nextSteps")
        )
        deadline = definition.deadline
        self.deadline = deadline and CompiledDeadline(
            deadline, compile_context.with_path("deadline"), self.is_approval
        )
        self.on_error = self.declare_exit(
            LinkKind.ERROR, definition.on_error, compile_context.with_path("onError")
        )
        self.on_timeout = self.declare_exit(
            LinkKind.TIMEOUT,
            deadline.on_timeout if deadline else [],
            compile_context.with_path("deadline", "onTimeout"),
        )

    def compile_config(self, config: Any, compile_context: CompileContext) -> None:
        """Compiles the parsed `config`. `compile_context` is positioned at the step."""

    def finish_compiling(self, compile_context: CompileContext) -> None:
        reads = [located_read.read for located_read in self.located_reads]
        self.outputs_used = {read.key for read in reads if read.root == "stepOutputs" and read.key}
        self.variables_used = {read.key for read in reads if read.root == "variables" and read.key}
        self.variables_used.update(self.written_variables)
        if type(self) is Step:
            return
        for field, key in (_ESSENTIAL_KEYS | _OPTIONAL_KEYS).items():
            if key not in self.supported_keys and field in self.definition.model_fields_set:
                message = f"`{key}` has no effect on a step of type {self.type}."
                if field in _OPTIONAL_KEYS:
                    compile_context.with_path(key).report_warning(message)
                elif getattr(self.definition, field):
                    compile_context.with_path(key).report_error(
                        f"{message} Only an AUTOMATED_ACTION takes it."
                    )

    def declare_exit(
        self,
        kind: LinkKind,
        targets: Sequence[str],
        compile_context: CompileContext,
        label: str | None = None,
    ) -> tuple[str, ...]:
        """Adds an exit and returns its targets. `compile_context` is positioned at their list."""
        paths = {target: (*compile_context.path, index) for index, target in enumerate(targets)}
        self.exits.append(Exit(kind, paths, label))
        return tuple(paths)

    def check_against_workflow(self, workflow: Workflow, compile_context: CompileContext) -> None:
        """Runs the checks that depend on other steps."""

    def redact_definition(self, definition: JsonObject) -> JsonObject:
        """Returns `definition` without the input of its action, sub-workflow and compensation."""
        return definition | {
            key: {
                name: value
                for name, value in definition[key].items()
                if name not in _CALL_INPUT_KEYS
            }
            for key in ("config", "compensate")
            if definition.get(key)
        }

    def find_migration_conflict(self, other: Any) -> str | None:
        """Returns why an open visit cannot migrate to `other`, a step of the same type, or None."""
        return None

    def invalidate_input(self, open_step: OpenStep, variable: str) -> None:
        """Marks the input of `open_step` as outdated if it depends on `variable`."""
        if self.compiled_call and reads_variable(self.compiled_call.input, variable):
            open_step.input_outdated = True

    def begin_visit(self, context: CommandContext, execution: Execution) -> None:
        """Begins a visit. Also called to restart the visit when a failed instance is retried."""
        raise NotImplementedError

    def handle_wakeup(self, context: CommandContext, execution: Execution) -> None:
        """Called when the open step's `wake_at` is due."""
        raise NotImplementedError

    def handle_call_result(
        self,
        context: CommandContext,
        execution: Execution,
        item: Item | None,
        output: Json,
        error: StepError | None,
    ) -> None:
        """Called when a call succeeds, or fails with no attempts remaining."""
        if error:
            context.fail_step(execution, error)
        else:
            self.finish_visit(context, execution, output)

    def handle_command(
        self, context: CommandContext, execution: Execution, command: StepCommand
    ) -> None:
        """Applies `command` to the open step, or raises UserError."""
        message = f"{self.name} is a step of type {self.type}, which does not support this command."
        raise UserError(ErrorCode.INVALID_STEP_TYPE, message)

    def handle_overdue(
        self, context: CommandContext, execution: Execution, escalation: tuple[AssigneePool, ...]
    ) -> None:
        """Called when the deadline passes and the step stays open."""

    def finish_visit(self, context: CommandContext, execution: Execution, output: Json) -> None:
        context.set_output(execution, build_step_output(execution, output))
        context.complete_step(execution, self.next_steps)


def reads_variable(value: CompiledValue, name: str) -> bool:
    """Also true if `value` reads `variables` as a whole or under a computed key."""
    return any(read.root == "variables" and read.key in (name, None) for read in value.reads)
