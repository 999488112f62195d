"""AUTOMATED_ACTION: runs `update_field` inline, and any other action in a job."""

from waypost.engine.core.errors import StepFailure
from waypost.engine.core.json_values import Json, JsonObject, dump_json, encode_json
from waypost.engine.definition.action_spec import UPDATE_FIELD
from waypost.engine.definition.compile_context import CompileContext
from waypost.engine.definition.template import Action
from waypost.engine.graph.links import LinkKind
from waypost.engine.runtime.call_compiler import compile_action
from waypost.engine.runtime.calls import CompiledCall, begin_call
from waypost.engine.runtime.command_context import CommandContext, build_step_output
from waypost.engine.state.records import Execution
from waypost.engine.steps.base import AnswerKind, Step, StepCategory


class AutomatedAction(Step):
    description = "Runs a built-in action, or one of your own."
    label = "Action"
    icon = "bolt"
    category = StepCategory.ACTION
    config = Action
    answer_kind = AnswerKind.RESULT
    link_kinds = (LinkKind.NEXT, LinkKind.BRANCH, LinkKind.TIMEOUT, LinkKind.ERROR)
    supported_keys = frozenset({"branches", "compensate", "retry", "timeoutSeconds"})
    compiled_call: CompiledCall

    def compile_config(self, config: Action, compile_context: CompileContext) -> None:
        step = self.definition
        self.compiled_call = compile_action(
            config.action_type,
            config.action_config,
            step.retry,
            step.timeout_seconds,
            compile_context.with_path("config"),
        )
        self._branches = {
            name: self.declare_exit(
                LinkKind.BRANCH, targets, compile_context.with_path("branches", name), name
            )
            for name, targets in step.branches.items()
        }
        if compensation := step.compensate:
            self.compensation = compile_action(
                compensation.action_type,
                compensation.action_config,
                compensation.retry,
                compensation.timeout_seconds,
                compile_context.with_path("compensate"),
            )
            self.undo_writes = _list_written_variables(compensation)
        self.is_inline = config.action_type == UPDATE_FIELD.name
        self.written_variables = _list_written_variables(config)
        # The output omits the values, which would double their share of the instance's data.
        self._inline_output = {"stepType": self.type, "updated": list(self.written_variables)}
        self._inline_size = len(encode_json(self._inline_output))

    def begin_visit(self, context: CommandContext, execution: Execution) -> None:
        if not self.is_inline:
            begin_call(context, execution, self.compiled_call, context.scope)
            return
        execution.attempt += 1
        input = self.compiled_call.input.render(context.scope)
        targets = self._select_targets(input["fields"])
        context.set_variables(input["fields"], self._inline_size)
        context.set_output(execution, self._inline_output, self._inline_size)
        execution.input = input
        context.complete_step(execution, targets)

    def finish_visit(self, context: CommandContext, execution: Execution, output: Json) -> None:
        values = build_step_output(execution, output)
        targets = self._select_targets(get_branch_source(values))
        context.set_output(execution, values)
        context.complete_step(execution, targets)

    def _select_targets(self, output: JsonObject) -> tuple[str, ...]:
        """Returns the targets of `output["_branch"]`, or `next_steps` if no branch is selected.

        Raises StepFailure if `_branch` names a branch that the step does not have.
        """
        if not self._branches or (branch := output.get("_branch")) is None:
            return self.next_steps
        name = branch if isinstance(branch, str) else dump_json(branch)
        if name not in self._branches:
            message = f"The action chose the branch `{name[:100]}`, which the step doesn't have."
            raise StepFailure("NO_BRANCH_MATCHED", message)
        return self._branches[name]


def get_branch_source(output: JsonObject) -> JsonObject:
    """Returns the object in which a call's `output` may have `_branch`: itself or its HTTP body."""
    body = output.get("body")
    return body if "_branch" not in output and isinstance(body, dict) else output


def _list_written_variables(action: Action) -> tuple[str, ...]:
    fields = action.action_config.get("fields") if action.action_type == UPDATE_FIELD.name else None
    return tuple(fields) if isinstance(fields, dict) else ()
