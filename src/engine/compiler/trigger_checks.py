"""Warnings about data that a template uses and that none of its triggers provides."""

from collections.abc import Collection

from waypost.engine.compiler.references import list_assignments
from waypost.engine.core.errors import UserError
from waypost.engine.core.validation import suggest_nearest
from waypost.engine.definition.compile_context import CompileContext, LocatedRead
from waypost.engine.definition.triggers import ApiTrigger, ManualTrigger, ScheduleTrigger
from waypost.engine.definition.workflow import Workflow
from waypost.engine.state.lazy_history import INITIATOR_KEYS, INSTANCE_KEYS

# A hint compares a key with every known key, so only the first warnings get one.
_MAX_HINT_COUNT = 20


def check_trigger_data(workflow: Workflow, compile_context: CompileContext) -> None:
    step_reads = [
        located_read for step in workflow.steps.values() for located_read in step.located_reads
    ]
    located_reads = [*compile_context.located_reads, *step_reads]
    _check_unknown_key_reads(workflow, located_reads, compile_context)
    _check_initiator(workflow, located_reads, compile_context)
    _check_schedule_data(workflow, compile_context)


def _check_unknown_key_reads(
    workflow: Workflow, located_reads: list[LocatedRead], compile_context: CompileContext
) -> None:
    keys_by_root: dict[str, Collection[str]] = {
        "initiator": INITIATOR_KEYS,
        "instance": INSTANCE_KEYS,
    }
    form, triggers = workflow.trigger_form, workflow.template.triggers
    # Triggers other than MANUAL can supply keys that `triggerSchema` does not declare.
    if form and triggers and all(isinstance(trigger, ManualTrigger) for trigger in triggers):
        keys_by_root["trigger"] = dict.fromkeys(form.field_names)
    for path, root, key in dict.fromkeys(
        (located_read.location.path, located_read.read.root, located_read.read.key)
        for located_read in located_reads
    ):
        if key is None or root not in keys_by_root or key in keys_by_root[root]:
            continue
        if root == "trigger":
            reason = f"only the start form starts this template, and `triggerSchema` has no `{key}`"
        else:
            reason = f"`{root}` has only {', '.join(keys_by_root[root])}"
        has_hint = len(compile_context.diagnostics.warnings) < _MAX_HINT_COUNT
        hint = suggest_nearest(key, keys_by_root[root]) if has_hint else ""
        compile_context.with_path(*path).report_warning(
            f"`{root}.{key}` never has a value: {reason}.{hint}"
        )


def _check_initiator(
    workflow: Workflow, located_reads: list[LocatedRead], compile_context: CompileContext
) -> None:
    triggers = workflow.template.triggers
    # A template without triggers runs only as a sub-workflow, which has its parent's initiator.
    if not triggers or any(isinstance(trigger, ManualTrigger | ApiTrigger) for trigger in triggers):
        return
    reason = "only a MANUAL or API trigger gives an instance an initiator"
    for path, assignment in list_assignments(workflow):
        if assignment.type in ("initiator", "initiator_manager"):
            compile_context.with_path(*path, "type").report_warning(
                f"`{assignment.type}` resolves to no user: {reason}."
            )
    for path in dict.fromkeys(
        located_read.location.path
        for located_read in located_reads
        if located_read.read.root == "initiator"
        and located_read.read.key
        and not located_read.read.is_guarded
    ):
        compile_context.with_path(*path).report_warning(f"`initiator` is null: {reason}.")


def _check_schedule_data(workflow: Workflow, compile_context: CompileContext) -> None:
    form = workflow.trigger_form
    if form is None or form.problems:
        return
    for index, trigger in enumerate(workflow.template.triggers):
        if not isinstance(trigger, ScheduleTrigger):
            continue
        added_data = {
            "scheduledAt": "2000-01-01T00:00:00Z",
            "cron": trigger.cron,
            "timezone": trigger.timezone,
        }
        try:
            form.clean_data(trigger.data | added_data, directory=None, keep_undeclared=True)
        except UserError as error:
            # The value of `scheduledAt` is only a sample.
            for problem in (
                problem for problem in error.problems if problem.path != ("scheduledAt",)
            ):
                compile_context.with_path("triggers", index, "data", *problem.path).report_warning(
                    "The schedule can't start an instance, because its `data` does not satisfy "
                    f"`triggerSchema`. {problem.message}"
                )
