"""DATA_COLLECTION: a person fills in a form."""

from pydantic import Field

from waypost.engine.core.json_values import JsonObject, validate_size
from waypost.engine.core.validation import StrictModel
from waypost.engine.definition.compile_context import CompileContext
from waypost.engine.forms.form import FormSchema
from waypost.engine.runtime.command_context import CommandContext
from waypost.engine.state.commands import Complete
from waypost.engine.state.records import Execution, Task
from waypost.engine.steps.base import AnswerKind
from waypost.engine.steps.human import HumanStep


class FormConfig(StrictModel):
    form_schema: FormSchema = Field(description="The fields, by name.")
    prefill_fields: JsonObject = Field({}, description="Initial field values, with expressions.")
    instructions: str | None = Field(None, description="Shown above the form, with expressions.")


class DataCollection(HumanStep):
    description = "Waits for a person to fill in a form."
    label = "Form"
    icon = "forms"
    mermaid_brackets = ("[/", "/]")
    config = FormConfig
    answer_kind = AnswerKind.FORM
    initial_definition = {
        "assignment": {"type": "initiator"},
        "config": {"formSchema": {"answer": {"type": "text"}}},
    }

    def compile_config(self, config: FormConfig, compile_context: CompileContext) -> None:
        self.set_instructions(config.instructions, compile_context)
        compile_context = compile_context.with_path("config")
        self._schema = config.form_schema
        self.form = compile_context.with_path("formSchema").compile_form(config.form_schema)
        self._prefill = compile_context.with_path("prefillFields").compile_value(
            config.prefill_fields
        )
        self._field_names = dict.fromkeys(self.form.field_names)
        if "stepType" in self._field_names:
            compile_context.with_path("formSchema", "stepType").report_error(
                "`stepType` is reserved in every step's output. Rename this field."
            )
        for name in config.prefill_fields if not self.form.problems else ():
            if name not in self._field_names:
                suggestion = compile_context.suggest_name(name, self._field_names)
                message = f"The form has no field `{name}`.{suggestion}"
                compile_context.with_path("prefillFields", name).report_error(message)

    def find_migration_conflict(self, other: DataCollection) -> str | None:
        # An assignee may be filling in the current version's form.
        return None if other._schema == self._schema else "its form is different"

    def begin_visit(self, context: CommandContext, execution: Execution) -> None:
        prefill = self._prefill.render(context.scope)
        if execution.visit > 1:
            previous_output = context.outputs.get(self.name) or {}
            prefill = prefill | {
                name: previous_output[name] for name in previous_output if name in self._field_names
            }
        self.open_task(context, execution, Task("", form_schema=self._schema, prefill=prefill))

    def build_output(
        self, context: CommandContext, execution: Execution, command: Complete, answer: JsonObject
    ) -> JsonObject:
        data = command.data or {}
        validate_size(data, "The form's data", context.environment.limits, ("data",))
        return self.form.clean_data(
            data, directory=context.environment.directory, keep_undeclared=False
        )
