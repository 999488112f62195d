"""Lists the variables that a template uses, and handles an operator's `CorrectVariable`."""

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import describe_value, encode_json
from waypost.engine.core.text_types import validate_comment, validate_name
from waypost.engine.core.validation import suggest_nearest
from waypost.engine.definition.workflow import Workflow
from waypost.engine.expressions import DataRead
from waypost.engine.interpreter.instance_commands import require_unfinished
from waypost.engine.runtime.command_context import CommandContext
from waypost.engine.runtime.compensation import unpin_variable
from waypost.engine.state.commands import CorrectVariable
from waypost.engine.state.instance_state import ABSENT
from waypost.engine.state.records import ActivityAction


def list_variable_names(workflow: Workflow) -> list[str]:
    """Returns the sorted names of the variables that `workflow` reads or writes by name."""
    variable_names = {read.key for read in _list_variable_reads(workflow) if read.key is not None}
    for step in workflow.steps.values():
        variable_names.update(step.written_variables, step.undo_writes)
    return sorted(variable_names)


def correct_variable(context: CommandContext, command: CorrectVariable) -> None:
    require_unfinished(context.state)
    name = _validate_variable_name(context.workflow, command.name)
    old_value = context.variables.get(name, ABSENT)
    context.set_variables({name: command.value})
    unpin_variable(context, name)
    if old_value is ABSENT or encode_json(old_value) != encode_json(command.value):
        for number, open_step in list(context.execution_state.steps.items()):
            if not open_step.is_cleanup:
                step = context.workflow.steps[open_step.step_id]
                context.execution_state.steps[number] = open_step = open_step.copy()
                step.invalidate_input(open_step, name)
    context.record_command(
        ActivityAction.VARIABLE_CORRECTED,
        name=name,
        before=describe_value(None if old_value is ABSENT else old_value),
        after=describe_value(command.value),
        reason=validate_comment(command.reason),
    )


def _validate_variable_name(workflow: Workflow, name: str) -> str:
    try:
        name = validate_name(name)
    except ValueError as error:
        raise UserError(ErrorCode.INVALID_INPUT, str(error), ("name",)) from None
    known_names = list_variable_names(workflow)
    # `variables` as a whole, or under a computed key, can read any name.
    if name in known_names or any(read.key is None for read in _list_variable_reads(workflow)):
        return name
    message = f"The template does not read or write a variable named `{name}`."
    raise UserError(
        ErrorCode.INVALID_INPUT, message + suggest_nearest(name, known_names), ("name",)
    )


def _list_variable_reads(workflow: Workflow) -> list[DataRead]:
    reads = [located.read for step in workflow.steps.values() for located in step.located_reads]
    if workflow.outputs:
        reads += workflow.outputs.reads
    if workflow.sla:
        reads += (located.read for located in workflow.sla.located_reads)
    return [read for read in reads if read.root == "variables"]
