"""WAIT_FOR_EVENT: suspends its branch until an event with a matching name and key arrives."""

from pydantic import Field

from waypost.engine.core.errors import StepFailure, UserError
from waypost.engine.core.text_types import Name, validate_name
from waypost.engine.core.validation import StrictModel
from waypost.engine.definition.compile_context import CompileContext, has_expression
from waypost.engine.expressions.keys import render_key
from waypost.engine.runtime.command_context import CommandContext, to_step_error
from waypost.engine.state.changes import EventWait
from waypost.engine.state.commands import DeliverEvent, StepCommand
from waypost.engine.state.records import Execution
from waypost.engine.steps.base import AnswerKind, Step


class WaitConfig(StrictModel):
    event: Name = Field(description="The event's name.")
    correlation_key: str = Field(
        description="The key that the event must carry, such as {{ trigger.orderId }}."
    )


class WaitForEvent(Step):
    description = "Waits for a named event that carries the right correlation key."
    label = "Wait for event"
    icon = "antenna"
    mermaid_brackets = ("([", "])")
    config = WaitConfig
    answer_kind = AnswerKind.EVENT
    output_keys = ("data",)

    def compile_config(self, config: WaitConfig, compile_context: CompileContext) -> None:
        if has_expression(config.event):
            compile_context.with_path("config", "event").report_error(
                "Write the event's name, not an expression."
            )
        self.awaited_event: str = config.event
        self._correlation_key = compile_context.with_path("config", "correlationKey").compile_value(
            config.correlation_key
        )

    def begin_visit(self, context: CommandContext, execution: Execution) -> None:
        correlation_key = render_key(self._correlation_key, context.scope)
        try:
            correlation_key = validate_name(correlation_key)
        except ValueError as error:
            raise StepFailure("EXPRESSION_FAILED", f"No correlation key. {error}") from None
        context.changes.event_waits.append(
            EventWait(execution.number, self.awaited_event, correlation_key)
        )

    def handle_command(
        self, context: CommandContext, execution: Execution, command: StepCommand
    ) -> None:
        if not isinstance(command, DeliverEvent):
            super().handle_command(context, execution, command)
            return
        try:
            self.finish_visit(context, execution, {"event": command.name, "data": command.data})
        except UserError as error:
            context.fail_step(execution, to_step_error(error))
