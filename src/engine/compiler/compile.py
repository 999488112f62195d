"""Compiles a template document to a `Workflow`, or reports all of its errors."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain

from waypost.engine.compiler.dataflow_checks import check_output_reads, check_write_races
from waypost.engine.compiler.ordering_checks import check_orderings
from waypost.engine.compiler.references import collect_references
from waypost.engine.compiler.trigger_checks import check_trigger_data
from waypost.engine.core.errors import ErrorCode, Problem, UserError
from waypost.engine.core.json_values import (
    Json,
    JsonObject,
    decode_json,
    describe_value,
    encode_json,
    validate_size,
)
from waypost.engine.core.limits import Limits
from waypost.engine.core.validation import suggest_nearest
from waypost.engine.definition.action_spec import ActionSpec
from waypost.engine.definition.compile_context import (
    CompileContext,
    Diagnostics,
    Reference,
    iter_strings,
)
from waypost.engine.definition.template import StepDefinition, Template
from waypost.engine.definition.triggers import TRIGGER_MODELS, EventTrigger, Trigger, WebhookTrigger
from waypost.engine.definition.workflow import Workflow
from waypost.engine.expressions.conditions import Condition
from waypost.engine.graph.analysis import Graph, Node
from waypost.engine.graph.links import FAILURE_LINK_KINDS, Exit, LinkKind
from waypost.engine.runtime.deadline_compiler import CompiledDeadline
from waypost.engine.steps import STEP_TYPES
from waypost.engine.steps.base import Step

_TRIGGER_ROOTS = frozenset({"trigger"})


@dataclass(frozen=True, slots=True)
class CompileResult:
    """`workflow` is None exactly when there are problems."""

    workflow: Workflow | None
    problems: list[Problem]
    warnings: list[Problem]
    references: list[Reference]


def check_template(
    document: Json, actions: Mapping[str, ActionSpec], limits: Limits
) -> CompileResult:
    diagnostics = Diagnostics(actions, strict=True)
    compile_context = CompileContext(diagnostics)
    workflow = (
        _compile_workflow(decode_json(encode_json(document)), compile_context)
        if _check_document_limits(document, limits, compile_context)
        else None
    )
    if diagnostics.problems:
        return CompileResult(
            None,
            sorted(diagnostics.problems, key=_get_step_index),
            diagnostics.warnings,
            diagnostics.references,
        )
    return CompileResult(workflow, [], diagnostics.warnings, diagnostics.references)


def load_workflow(document: JsonObject, actions: Mapping[str, ActionSpec]) -> Workflow:
    """Compiles a published version, regardless of this process's registered actions and limits."""
    diagnostics = Diagnostics(actions, strict=False)
    workflow = _compile_workflow(document, CompileContext(diagnostics))
    if workflow is None:
        raise UserError.from_problems(diagnostics.problems)
    return workflow


def _get_step_index(problem: Problem) -> int:
    match problem.path:
        case ("steps", int(index), *_):
            return index
    return -1


def _check_document_limits(document: Json, limits: Limits, compile_context: CompileContext) -> bool:
    if not isinstance(document, dict):
        compile_context.report_error("A template is an object with `name` and `steps`.")
        return False
    steps = document.get("steps")
    if isinstance(steps, list) and len(steps) > limits.max_steps:
        compile_context.with_path("steps").report_error(
            f"The template has {len(steps):,} steps; the limit is {limits.max_steps:,} "
            "(WAYPOST_MAX_STEPS)."
        )
        return False
    try:
        validate_size(document, "The template", limits)
    except UserError as error:
        compile_context.report_problems(
            Problem(ErrorCode.INVALID_TEMPLATE, problem.message) for problem in error.problems
        )
        return False
    return True


def _compile_workflow(document: JsonObject, compile_context: CompileContext) -> Workflow | None:
    top_level_keys = _drop_null_values(document | {"steps": None, "triggers": None})
    template = compile_context.parse_model(Template, top_level_keys)
    if template is None:
        # `name` is missing or invalid. Use a placeholder, so that the other keys are still checked.
        template = compile_context.parse_model(
            Template, top_level_keys | {"name": "unnamed"}
        ) or Template(name="unnamed")
    triggers, events = _compile_triggers(document, template, compile_context)
    schema, business_key, outputs = template.trigger_schema, template.business_key, template.outputs
    form = (
        None if schema is None else compile_context.with_path("triggerSchema").compile_form(schema)
    )
    compiled_business_key = (
        None
        if business_key is None
        else compile_context.with_path("businessKey").compile_value(business_key, _TRIGGER_ROOTS)
    )
    compiled_outputs = (
        None if outputs is None else compile_context.with_path("outputs").compile_value(outputs)
    )
    sla = CompiledDeadline(template.sla, compile_context.with_path("sla")) if template.sla else None

    raw_steps = document.get("steps")
    if not isinstance(raw_steps, list) or not raw_steps:
        compile_context.with_path("steps").report_error(
            "`steps` must be a list of at least one step."
        )
        return None
    all_steps = [
        _compile_step(raw, compile_context.with_path("steps", index))
        for index, raw in enumerate(raw_steps)
    ]
    steps = _index_steps_by_id(all_steps, compile_context)
    entry_step_ids = tuple(id for id, step in steps.items() if step.definition.entry) or (
        all_steps[0].id,
    )
    graph = Graph(_build_nodes(all_steps, raw_steps, steps, compile_context), entry_step_ids)
    for error in graph.problems:
        compile_context.with_path(*steps[error.step_id].path).report_error(error.message)

    definitions = [step.definition for step in all_steps]
    template = template.model_copy(update={"triggers": triggers, "steps": definitions})
    workflow = Workflow(
        template,
        document,
        steps,
        entry_step_ids,
        graph,
        form,
        events,
        compiled_business_key,
        compiled_outputs,
        sla,
    )
    if compile_context.diagnostics.strict:
        check_output_reads(workflow, all_steps, compile_context)
        check_write_races(workflow, compile_context)
        # A trigger that did not parse may be the one that provides the data.
        if not any(
            problem.path[:1] == ("triggers",) for problem in compile_context.diagnostics.problems
        ):
            check_trigger_data(workflow, compile_context)
        if not compile_context.diagnostics.problems:
            located_reads = chain(
                compile_context.located_reads, *(step.located_reads for step in all_steps)
            )
            check_orderings(document, located_reads, compile_context)
        collect_references(workflow, compile_context)
        for step in steps.values():
            step.check_against_workflow(workflow, compile_context.with_path(*step.path))
    return workflow


def _compile_triggers(
    document: JsonObject, template: Template, compile_context: CompileContext
) -> tuple[list[Trigger], list[tuple[str, Condition | None]]]:
    raw_triggers = document.get("triggers")
    if raw_triggers is None:
        raw_triggers = [{"type": template.trigger_type or "MANUAL"}]
    elif template.trigger_type:
        compile_context.with_path("triggerType").report_error(
            "Write either `triggers` or `triggerType`, not both."
        )
    if not isinstance(raw_triggers, list):
        compile_context.with_path("triggers").report_error(
            "`triggers` must be a list, such as [{type: MANUAL}]."
        )
        return [], []

    triggers: list[Trigger] = []
    events: list[tuple[str, Condition | None]] = []
    for index, raw in enumerate(raw_triggers):
        trigger_context = compile_context.with_path("triggers", index)
        type_name = _read_type_name(raw, TRIGGER_MODELS, "trigger", trigger_context)
        trigger = trigger_context.parse_model(TRIGGER_MODELS[type_name], raw) if type_name else None
        if isinstance(trigger, WebhookTrigger):
            trigger = _validate_webhook_trigger(trigger, triggers, trigger_context)
        elif isinstance(trigger, EventTrigger):
            condition = None
            if trigger.condition is not None:
                condition_context = trigger_context.with_path("condition")
                condition = condition_context.compile_condition(
                    trigger.condition, "trigger", index, _TRIGGER_ROOTS
                )
            events.append((trigger.event, condition))
        if trigger:
            triggers.append(trigger)
    return triggers, events


def _validate_webhook_trigger(
    trigger: WebhookTrigger, previous_triggers: list[Trigger], compile_context: CompileContext
) -> WebhookTrigger:
    if any(isinstance(other, WebhookTrigger) for other in previous_triggers):
        compile_context.report_error(
            "A template has one webhook URL, so it takes one WEBHOOK trigger."
        )
    secret = trigger.signature_secret
    if secret is None and (trigger.require_signature or trigger.signature_scheme != "hex"):
        compile_context.with_path("signatureSecret").report_error(
            "Name the stored secret that requests are signed with."
        )
    if secret and "{{" in secret:
        compile_context.with_path("signatureSecret").report_error(
            "Write just the secret's name, without {{ }}."
        )
    return trigger.model_copy(update={"require_signature": secret is not None})


def _read_type_name(
    raw: Json, types_by_name: Mapping[str, object], subject: str, compile_context: CompileContext
) -> str | None:
    if not isinstance(raw, dict):
        compile_context.report_error(f"A {subject} is an object with a `type`.")
        return None
    type_name = raw.get("type")
    if isinstance(type_name, str) and type_name in types_by_name:
        return type_name
    message = (
        f"{describe_value(type_name)} is not a type of {subject}."
        if type_name
        else f"A {subject} needs a `type`."
    )
    compile_context.with_path("type").report_error(
        message
        + (
            suggest_nearest(type_name, types_by_name)
            or f" Write one of {', '.join(types_by_name)}."
        )
    )
    return None


def _compile_step(raw: Json, parent_context: CompileContext) -> Step:
    """Returns a base `Step` if `type` or `config` is invalid, so that validation can continue."""
    type_name = _read_type_name(raw, STEP_TYPES, "step", parent_context)
    raw_definition = _drop_null_values(raw | {"type": type_name}) if isinstance(raw, dict) else {}
    definition = parent_context.parse_model(StepDefinition, raw_definition) or StepDefinition()
    id = definition.id or (definition.name and get_default_step_id(definition.name))
    if not id:
        if isinstance(raw, dict) and "name" not in raw_definition:
            parent_context.with_path("id").report_error("A step needs an `id` or a `name`.")
        id = f"steps[{parent_context.path[-1]}]"
    definition = definition.model_copy(update={"id": id, "name": definition.name or id})
    compile_context = CompileContext(parent_context.diagnostics, parent_context.path, id)
    config = type_name and compile_context.with_path("config").parse_model(
        STEP_TYPES[type_name].config, definition.config
    )
    step = (
        STEP_TYPES[type_name](definition, compile_context)
        if type_name and config
        else Step(definition, compile_context)
    )
    if config:
        step.compile_config(config, compile_context)
    step.finish_compiling(compile_context)
    return step


def _drop_null_values(raw: JsonObject) -> JsonObject:
    """Treats a null key as absent, because YAML parses a key with no value as null."""
    return {key: value for key, value in raw.items() if value is not None}


def get_default_step_id(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-") or name


def _index_steps_by_id(all_steps: list[Step], compile_context: CompileContext) -> dict[str, Step]:
    steps: dict[str, Step] = {}
    seen_names: set[str] = set()
    for step in all_steps:
        if steps.setdefault(step.id, step) is not step:
            message = f"Two steps have the id `{step.id}`. It must be unique."
            compile_context.with_path(*step.path, "id").report_error(message)
        elif step.name in seen_names:
            message = f"Two steps have the name `{step.name}`, and would share one output."
            compile_context.with_path(*step.path, "name").report_error(
                f"{message} It must be unique."
            )
        seen_names.add(step.name)
    return steps


def _build_nodes(
    all_steps: list[Step],
    raw_steps: list[Json],
    steps: dict[str, Step],
    compile_context: CompileContext,
) -> list[Node]:
    """Builds the graph nodes, treating any step id in a malformed step as a link target.

    This keeps one typo from also causing reachability errors.
    """
    malformed_paths = {path[:2] for path in compile_context.diagnostics.dropped_paths}
    exits: dict[str, list[Exit]] = {id: [] for id in steps}
    ids_by_name = {step.name: id for id, step in steps.items()}
    for step, raw in zip(all_steps, raw_steps, strict=True):
        exits[step.id] += [
            _drop_unknown_targets(step_exit, steps, ids_by_name, compile_context)
            for step_exit in step.exits
        ]
        if step.path in malformed_paths or type(step) is Step:
            declared_ids = {step.id} | {id for step_exit in step.exits for id in step_exit.targets}
            inferred_ids = (
                text for text in iter_strings(raw) if text in steps and text not in declared_ids
            )
            exits[step.id] += [Exit(LinkKind.NEXT, {id: ()}) for id in inferred_ids]
            exits[step.id].append(Exit(LinkKind.NEXT, {}))
    return [_build_node(steps[id], step_exits) for id, step_exits in exits.items()]


def _drop_unknown_targets(
    step_exit: Exit,
    steps: dict[str, Step],
    ids_by_name: dict[str, str],
    compile_context: CompileContext,
) -> Exit:
    """Reports the targets that are not in `steps`, and returns `step_exit` without them."""
    for target, path in step_exit.targets.items():
        if target not in steps:
            hint = (
                f" Write its id, `{ids_by_name[target]}`."
                if target in ids_by_name
                else compile_context.suggest_name(target, steps)
            )
            compile_context.with_path(*path).report_error(
                f"No step has the id {describe_value(target)}.{hint}"
            )
    return Exit(step_exit.kind, {id: path for id, path in step_exit.targets.items() if id in steps})


def _build_node(step: Step, exits: list[Exit]) -> Node:
    def collect_targets(step_exits: list[Exit]) -> tuple[str, ...]:
        return tuple({target: None for step_exit in step_exits for target in step_exit.targets})

    ordinary_exits = [step_exit for step_exit in exits if step_exit.kind not in FAILURE_LINK_KINDS]
    possible_exits = [
        step_exit
        for step_exit in exits
        if step_exit.targets or step_exit.kind not in FAILURE_LINK_KINDS
    ]
    return Node(
        id=step.id,
        ordinary_targets=collect_targets(ordinary_exits),
        failure_targets=collect_targets(
            [step_exit for step_exit in exits if step_exit.kind in FAILURE_LINK_KINDS]
        ),
        escalation_targets=collect_targets(
            [step_exit for step_exit in exits if step_exit.kind is LinkKind.ESCALATION]
        ),
        join=step.definition.join,
        can_fork=any(len(step_exit.targets) > 1 for step_exit in exits),
        may_end=not ordinary_exits or any(not step_exit.targets for step_exit in ordinary_exits),
        unconditional_targets=tuple(
            id
            for id in collect_targets(ordinary_exits)
            if all(id in step_exit.targets for step_exit in possible_exits)
        ),
    )
