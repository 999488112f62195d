"""MANUAL_TASK: waits for an assignee to confirm a task, with an optional checklist."""

from pydantic import Field

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import JsonObject, describe_value
from waypost.engine.core.text_types import Name
from waypost.engine.core.validation import StrictModel, suggest_nearest
from waypost.engine.definition.compile_context import CompileContext
from waypost.engine.runtime.command_context import CommandContext
from waypost.engine.state.commands import Complete
from waypost.engine.state.records import ChecklistItem, Execution, Task
from waypost.engine.steps.base import AnswerKind
from waypost.engine.steps.human import HumanStep, get_task


class ChecklistEntry(StrictModel):
    label: Name = Field(description="The text of the checklist item.")
    required: bool = Field(False, description="The task can't be completed without it.")


class TaskConfig(StrictModel):
    instructions: str | None = Field(None, description="What to do, with expressions.")
    checklist: list[Name | ChecklistEntry] = Field(
        [], max_length=200, description="Checklist items. A string is an optional item."
    )


class ManualTask(HumanStep):
    description = "Waits for a person to do something."
    label = "Task"
    icon = "checklist"
    mermaid_brackets = ("[/", "\\]")
    config = TaskConfig
    answer_kind = AnswerKind.COMPLETION
    output_keys = ("outcome", "comments")
    initial_definition = {"assignment": {"type": "initiator"}}
    accepts_arbitrary_data = True

    def compile_config(self, config: TaskConfig, compile_context: CompileContext) -> None:
        self.set_instructions(config.instructions, compile_context)
        items: dict[str, ChecklistItem] = {}
        for index, entry in enumerate(config.checklist):
            label, required = (
                (entry, False) if isinstance(entry, str) else (entry.label, entry.required)
            )
            if label in items:
                compile_context.with_path("config", "checklist", index).report_error(
                    f"`{label}` appears twice in `checklist`."
                )
            items[label] = ChecklistItem(label, required)
        self._task = Task("", checklist=tuple(items.values()))

    def begin_visit(self, context: CommandContext, execution: Execution) -> None:
        self.open_task(context, execution, self._task)

    def build_output(
        self, context: CommandContext, execution: Execution, command: Complete, answer: JsonObject
    ) -> JsonObject:
        checklist, checked = get_task(execution).checklist, set(command.checked)
        labels = [item.label for item in checklist]
        if unknown_labels := checked.difference(labels):
            label = min(unknown_labels)
            message = (
                f"{describe_value(label)} is not on the checklist.{suggest_nearest(label, labels)}"
            )
            raise UserError(ErrorCode.INVALID_INPUT, message, ("checked",))
        if missing_labels := [
            item.label for item in checklist if item.required and item.label not in checked
        ]:
            message = f"Tick these first: {', '.join(missing_labels)}."
            raise UserError(ErrorCode.CHECKLIST_INCOMPLETE, message, ("checked",))
        if checklist:
            answer["checklist"] = {
                "items": labels,
                "checked": [label for label in labels if label in checked],
                "totalCount": len(labels),
                "completedCount": len(checked),
            }
        return answer
