"""Checks on how the steps of a template use each other's data."""

from collections import defaultdict
from dataclasses import replace

from waypost.engine.core.json_values import describe_value
from waypost.engine.definition.compile_context import CompileContext, LocatedRead
from waypost.engine.definition.workflow import Workflow
from waypost.engine.steps.base import Step

# Each writer of a variable is compared with this many predecessors, to keep validation linear.
_MAX_COMPARED_WRITERS = 20


def check_output_reads(
    workflow: Workflow, steps: list[Step], compile_context: CompileContext
) -> None:
    """Reports an error for a read of an unknown step, and a warning for one that may be unset."""
    steps_by_name = {step.name: step for step in steps}
    readers: list[tuple[Step | None, LocatedRead]] = [
        (None, located_read) for located_read in compile_context.located_reads
    ]
    readers += [(step, located_read) for step in steps for located_read in step.located_reads]
    for reader, output_read in readers:
        name, location = output_read.read.key, output_read.location
        if output_read.read.root != "stepOutputs" or name is None:
            continue
        source = steps_by_name.get(name)
        if source is None:
            if name in workflow.steps:
                hint = f' Outputs go by name: write stepOutputs["{workflow.steps[name].name}"].'
            else:
                hint = compile_context.suggest_name(name, steps_by_name)
            compile_context.report_problems(
                [replace(location, message=f"No step has the name {describe_value(name)}.{hint}")]
            )
        elif (
            reader
            and location.path[2:3] != ("compensate",)
            and not workflow.graph.can_precede(source.id, reader.id)
        ):
            is_parallel = workflow.graph.can_run_in_parallel(source.id, reader.id)
            reason = (
                "runs in parallel, so it may not have finished" if is_parallel else "can't have run"
            )
            compile_context.with_path(*location.path).report_warning(
                f"`{name}` {reason} when `{reader.name}` reads its output."
            )


def check_write_races(workflow: Workflow, compile_context: CompileContext) -> None:
    writers_by_variable: dict[str, list[Step]] = defaultdict(list)
    for step in workflow.steps.values():
        for variable in step.written_variables:
            for other in writers_by_variable[variable][-_MAX_COMPARED_WRITERS:]:
                if workflow.graph.can_run_in_parallel(step.id, other.id):
                    compile_context.with_path(*step.path).report_warning(
                        f"`{other.name}` and `{step.name}` run in parallel and both set "
                        f"`variables.{variable}`. Whichever runs last wins."
                    )
                    break
            writers_by_variable[variable].append(step)
