"""SUB_WORKFLOW: starts another template, and waits for its declared outputs."""

from pydantic import Field

from waypost.engine.core.json_values import JsonObject
from waypost.engine.core.text_types import Name
from waypost.engine.core.validation import StrictModel
from waypost.engine.definition.compile_context import CompileContext
from waypost.engine.runtime.call_compiler import compile_sub_workflow
from waypost.engine.runtime.calls import CompiledCall, begin_call
from waypost.engine.runtime.command_context import CommandContext
from waypost.engine.state.records import Execution
from waypost.engine.steps.base import AnswerKind, Step


class SubWorkflowConfig(StrictModel):
    template: Name = Field(description="The name or id of a published template.")
    data: JsonObject | str = Field({}, description="The child's `trigger`, with expressions.")


class SubWorkflow(Step):
    description = "Runs another template, and returns its `outputs`."
    label = "Sub-workflow"
    icon = "sitemap"
    mermaid_brackets = ("[[", "]]")
    config = SubWorkflowConfig
    answer_kind = AnswerKind.RESULT
    supported_keys = frozenset({"retry"})
    compiled_call: CompiledCall

    def compile_config(self, config: SubWorkflowConfig, compile_context: CompileContext) -> None:
        retry = self.definition.retry
        self.compiled_call = compile_sub_workflow(
            config.template, config.data, retry, compile_context.with_path("config")
        )

    def begin_visit(self, context: CommandContext, execution: Execution) -> None:
        begin_call(context, execution, self.compiled_call, context.scope)
