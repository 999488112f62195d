"""Collects a template's external references, so that a server can check that each exists."""

from collections.abc import Iterator

from waypost.engine.core.errors import Path
from waypost.engine.core.json_values import JsonObject
from waypost.engine.definition.compile_context import CompileContext, ReferenceKind
from waypost.engine.definition.template import Assignment, Sla
from waypost.engine.definition.triggers import WebhookTrigger
from waypost.engine.definition.workflow import Workflow
from waypost.engine.state.changes import START_CHILD


def collect_references(workflow: Workflow, compile_context: CompileContext) -> None:
    """Adds the references of the keys that all step types share. A step type adds its own."""
    template = workflow.template
    compile_context.with_path("allowedRoles").add_references(
        ReferenceKind.ROLE, template.allowed_roles
    )
    compile_context.with_path("allowedUsers").add_references(
        ReferenceKind.USER, template.allowed_users
    )
    for index, trigger in enumerate(template.triggers):
        if isinstance(trigger, WebhookTrigger):
            secret_context = compile_context.with_path("triggers", index, "signatureSecret")
            secret_context.add_references(ReferenceKind.SECRET, trigger.signature_secret)
    for path, sla in _list_slas(workflow):
        compile_context.with_path(*path, "calendar").add_references(
            ReferenceKind.CALENDAR, sla.calendar
        )
    for path, assignment in list_assignments(workflow):
        compile_context.with_path(*path, "users").add_references(
            ReferenceKind.USER, assignment.users
        )
        compile_context.with_path(*path, "group").add_references(
            ReferenceKind.GROUP, assignment.group
        )
        compile_context.with_path(*path, "role").add_references(ReferenceKind.ROLE, assignment.role)
        compile_context.with_path(*path, "within").add_references(
            ReferenceKind.GROUP_OR_ROLE, assignment.within
        )
    for step in workflow.steps.values():
        for located_read in step.located_reads:
            if located_read.read.root == "secrets":
                compile_context.with_path(*located_read.location.path).add_references(
                    ReferenceKind.SECRET, located_read.read.key
                )
        if step.compiled_call and step.compiled_call.action == START_CHILD:
            template_context = compile_context.with_path(*step.path, "config", "template")
            template_context.add_references(
                ReferenceKind.TEMPLATE, step.definition.config["template"]
            )
        elif step.compiled_call:
            _collect_action_references(
                step.definition.config, compile_context.with_path(*step.path, "config")
            )
        if compensation := step.definition.compensate:
            action = compensation.model_dump(
                by_alias=True, include={"action_type", "action_config"}
            )
            _collect_action_references(action, compile_context.with_path(*step.path, "compensate"))


def _collect_action_references(action: JsonObject, compile_context: CompileContext) -> None:
    spec = compile_context.diagnostics.actions.get(action.get("actionType", ""))
    config = action.get("actionConfig")
    if spec is None or not isinstance(config, dict):
        return
    for kind, keys in (
        (ReferenceKind.USER, spec.user_keys),
        (ReferenceKind.GROUP, spec.group_keys),
    ):
        for key in keys:
            if isinstance(name := config.get(key), str):
                compile_context.with_path("actionConfig", key).add_references(kind, name.strip())


def list_assignments(workflow: Workflow) -> Iterator[tuple[Path, Assignment]]:
    """Includes escalations, and each `fallback` as an assignment of its own."""
    assignments: list[tuple[Path, Assignment | None]] = [
        ((*step.path, "assignment"), step.definition.assignment)
        for step in workflow.steps.values()
        if "assignment" in step.supported_keys
    ]
    assignments += [((*path, "escalateTo"), sla.escalate_to) for path, sla in _list_slas(workflow)]
    for path, assignment in assignments:
        while assignment:
            yield path, assignment
            path, assignment = (*path, "fallback"), assignment.fallback


def _list_slas(workflow: Workflow) -> Iterator[tuple[Path, Sla]]:
    if workflow.template.sla:
        yield ("sla",), workflow.template.sla
    for step in workflow.steps.values():
        if step.definition.deadline:
            yield (*step.path, "deadline"), step.definition.deadline
