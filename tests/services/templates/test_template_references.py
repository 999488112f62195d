"""Warnings about names that the tenant does not have."""

import pytest

from support.cli_runner import run_cli
from support.harness import assert_ok
from support.templates import build_action, build_approval, build_gateway, build_step, build_task
from waypost.engine.definition.writer import write_yaml

CHECK = """query($definition: JSON) { templateCheck(input: {definition: $definition}) {
  problems { message } warnings { field details } } }"""


def build_template(user, group, role, calendar, secret, child):
    fallback = {"type": "role", "role": role}
    rule = {"type": "OR", "conditions": [{"type": "role", "role": role}]}
    dynamic = {"type": "dynamic", "expression": "{{ trigger.owner }}", "within": group}
    steps = [
        build_task("a", {"type": "group", "group": group, "fallback": fallback}, to=list("bcdefg")),
        build_approval("b", dynamic, {"autoApproveConditions": [rule]}),
        build_action("c", "webhook", {"url": f"{{{{ secrets.{secret} }}}}"}),
        build_step("d", "SUB_WORKFLOW", {"template": child}),
        build_step(
            "e", "NOTIFICATION", {"message": "Hi", "groupId": group, "userIds": [user, "{{ 1 }}"]}
        ),
        build_action("f", "assign_ticket", {"ticketId": "1", "group": group}),
        build_step("g", "SUB_WORKFLOW", {"template": "Parent"}),
    ]
    return {
        "name": "Parent",
        "allowedRoles": [role],
        "triggers": [{"type": "WEBHOOK", "signatureSecret": secret}],
        "sla": {"hours": 1, "calendar": calendar, "escalateTo": {"type": "user", "users": [user]}},
        "steps": steps,
    }


async def test_check_and_publish_report_every_missing_name(bare_app):
    definition = build_template("nobody@example.com", "g", "r", "c", "S", "Child")
    check_result = await bare_app.execute_query(CHECK, definition=definition)
    saved = assert_ok(await bare_app.save_template(*definition.pop("steps"), **definition))
    published = await bare_app.execute_mutation(
        "templatePublish", returning="warnings { field details }", id=saved["template"]["id"]
    )

    assert {
        ".".join(warning["field"]): warning["details"]["kind"]
        for warning in check_result["warnings"]
    } == {
        "allowedRoles.0": "ROLE",
        "triggers.0.signatureSecret": "SECRET",
        "sla.calendar": "CALENDAR",
        "sla.escalateTo.users.0": "USER",
        "steps.0.assignment.group": "GROUP",
        "steps.0.assignment.fallback.role": "ROLE",
        "steps.1.assignment.within": "GROUP_OR_ROLE",
        "steps.1.config.autoApproveConditions.0.conditions.0.role": "ROLE",
        "steps.2.config.actionConfig.url": "SECRET",
        "steps.3.config.template": "TEMPLATE",
        "steps.4.config.groupId": "GROUP",
        "steps.4.config.userIds.0": "USER",
        "steps.5.config.actionConfig.group": "GROUP",
    }
    assert published["warnings"] == check_result["warnings"]


async def test_existing_names_are_not_reported(app):
    assert_ok(await app.execute_mutation("calendarCreate", input={"name": "Office"}))
    assert_ok(
        await app.execute_mutation("secretSet", input={"name": "TOKEN", "value": "a secret value"})
    )
    await app.publish_template(build_gateway("a"), name="Child")

    definition = build_template("LEE@example.com", "Finance", "member", "office", "TOKEN", "child")
    assert await app.execute_query(CHECK, definition=definition) == {"problems": [], "warnings": []}


@pytest.mark.parametrize("options", [[], ["--dry-run"]])
async def test_apply_does_not_report_child_that_it_publishes(bare_app, tmp_path, options):
    parent = [
        build_step("a", "SUB_WORKFLOW", {"template": "child"}, to=["b"]),
        build_step("b", "SUB_WORKFLOW", {"template": "Missing"}),
    ]
    (tmp_path / "a.yaml").write_text(write_yaml({"name": "Parent", "steps": parent}))
    (tmp_path / "b.yaml").write_text(write_yaml({"name": "Child", "steps": [build_gateway("a")]}))

    result = await run_cli(bare_app, "apply", tmp_path, *options)

    assert result.exit_code == 0
    (warning,) = result.stderr.splitlines()
    assert 'warning: There is no single published, active template "Missing".' in warning
