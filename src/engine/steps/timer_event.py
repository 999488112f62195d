"""TIMER_EVENT: suspends its branch until a due time, without occupying a worker."""

from datetime import UTC, datetime
from typing import Literal

from pydantic import Field

from waypost.engine.core.datetimes import format_timestamp, parse_timestamp
from waypost.engine.core.errors import ErrorCode, StepFailure, UserError
from waypost.engine.core.text_types import validate_comment
from waypost.engine.definition.compile_context import CompileContext, has_expression
from waypost.engine.definition.template import Duration
from waypost.engine.runtime.command_context import CommandContext
from waypost.engine.state.commands import MoveTimer, StepCommand
from waypost.engine.state.records import ActivityAction, Execution
from waypost.engine.steps.base import Step

_KEYS_BY_TIMER_TYPE = {
    "duration": ("days", "hours", "minutes", "seconds"),
    "datetime": ("datetime",),
    "expression": ("expression",),
}


class TimerConfig(Duration):
    timer_type: Literal["duration", "datetime", "expression"] = Field(
        description="Wait for a length of time, until a fixed time, or until one from the data."
    )
    datetime: str | None = Field(None, description="ISO 8601, with a zone.")
    expression: str | None = Field(None, description="Gives a time in ISO 8601, with a zone.")


class TimerEvent(Step):
    description = "Waits for a length of time, or until a time."
    label = "Timer"
    icon = "clock"
    mermaid_brackets = ("([", "])")
    config = TimerConfig
    initial_definition = {"config": {"timerType": "duration", "hours": 1}}

    def compile_config(self, config: TimerConfig, compile_context: CompileContext) -> None:
        compile_context, timer_type = compile_context.with_path("config"), config.timer_type
        for other_type, keys in _KEYS_BY_TIMER_TYPE.items():
            for key in keys:
                if other_type != timer_type and getattr(config, key):
                    compile_context.with_path(key).report_error(
                        f"`{key}` goes with `timerType: {other_type}`, not `{timer_type}`."
                    )
        if all(self.definition.config.get(key) is None for key in _KEYS_BY_TIMER_TYPE[timer_type]):
            compile_context.report_error(
                f"A timer of type `{timer_type}` needs "
                f"`{'` or `'.join(_KEYS_BY_TIMER_TYPE[timer_type])}`."
            )
        self._duration = config.length
        self._timestamp = None
        if timer_type != "duration" and (text := getattr(config, timer_type)) is not None:
            self._timestamp = compile_context.with_path(timer_type).compile_value(text)
            try:
                if timer_type == "datetime" or not has_expression(text):
                    parse_timestamp(text)
            except ValueError as error:
                hint = "For a time from the data, write `timerType: expression` and {{ … }}."
                compile_context.with_path(timer_type).report_error(f"{error} {hint}")

    def begin_visit(self, context: CommandContext, execution: Execution) -> None:
        due_at = self._compute_due_time(context)
        if due_at <= context.now:
            self.finish_visit(context, execution, {"firedAt": format_timestamp(context.now)})
        else:
            context.edit_open_step(execution).wake_at = due_at

    def handle_wakeup(self, context: CommandContext, execution: Execution) -> None:
        self.finish_visit(context, execution, {"firedAt": format_timestamp(context.now)})

    def handle_command(
        self, context: CommandContext, execution: Execution, command: StepCommand
    ) -> None:
        if not isinstance(command, MoveTimer):
            return super().handle_command(context, execution, command)
        if command.due_at.tzinfo is None:
            raise UserError(ErrorCode.INVALID_INPUT, "`dueAt` must have a time zone.", ("dueAt",))
        open_step = context.edit_open_step(execution)
        context.record_command(
            ActivityAction.TIMER_MOVED,
            execution,
            before=open_step.wake_at and format_timestamp(open_step.wake_at),
            after=format_timestamp(command.due_at),
            reason=validate_comment(command.reason),
        )
        open_step.wake_at = max(command.due_at, context.now).astimezone(UTC)
        return None

    def _compute_due_time(self, context: CommandContext) -> datetime:
        """Raises StepFailure if the expression does not evaluate to a valid timestamp."""
        if self._timestamp is None:
            return context.now + self._duration
        try:
            return parse_timestamp(self._timestamp.render(context.scope)).astimezone(UTC)
        except ValueError as error:
            raise StepFailure("EXPRESSION_FAILED", str(error)) from None
