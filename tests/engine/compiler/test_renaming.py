"""Renaming a step or a form field updates everything that uses it."""

from pathlib import Path

import pytest

from support.templates import (
    build_action,
    build_approval,
    build_branch,
    build_form,
    build_gateway,
    build_greater_than,
    build_step,
    build_task,
    build_update,
)
from waypost.engine.compiler.compile import check_template
from waypost.engine.compiler.renaming import rename_field, rename_step
from waypost.engine.core.errors import UserError
from waypost.engine.core.json_values import dump_json
from waypost.engine.definition.reader import read_document
from waypost.services.bootstrap import load_actions
from waypost.settings import Settings

EXAMPLES = Path(__file__).parents[3] / "examples"
NUMBER = {"type": "number"}
FORM = {"cost": NUMBER, "rows": {"type": "list", "fields": {"cost": NUMBER}}}


def build_template(*steps, **keys):
    return {"name": "Test", "triggerSchema": FORM, "steps": list(steps), **keys}


def rename_output(text, path, new_name):
    renamed = rename_field(build_template(outputs={"x": text}), None, path, new_name)
    return renamed["outputs"]["x"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{{trigger.cost}}  {{ trigger . cost*2 }}", "{{trigger.net}}  {{ trigger .net*2 }}"),
        ("{{ trigger['cost'] ~ 'cost' }}", "{{ trigger['net'] ~ 'cost' }}"),
        ("{{ 'cost' in trigger }}", "{{ 'net' in trigger }}"),
        ("{{ (trigger | default({})).cost }}", "{{ (trigger | default({})).net }}"),
        ("{{ 1 | default(trigger.cost) }}", "{{ 1 | default(trigger.net) }}"),
        ("{{ ) }} {{ trigger.cost }} {{ open", "{{ ) }} {{ trigger.net }} {{ open"),
        ("trigger.cost {{ 'trigger.cost' ~ trigger.costs ~ variables.cost }}", None),
        ("{{ trigger.rows[0].cost ~ variables.trigger.cost ~ trigger[now].cost }}", None),
    ],
)
def test_field_rename_rewrites_only_its_reads(text, expected):
    assert rename_output(text, ["cost"], "net") == (expected or text)


@pytest.mark.parametrize(
    "expression",
    [
        "trigger.rows[0].KEY + trigger.cost",
        "(trigger.rows | first).KEY",
        "trigger.rows | sum(attribute='KEY')",
        "trigger.rows[1:] | selectattr('KEY', 'eq', 'cost') | map(attribute='KEY')",
    ],
)
def test_row_field_rename_follows_indexes_and_filters(expression):
    text = f"{{{{ {expression} }}}}"
    actual = rename_output(text.replace("KEY", "cost"), ["rows", "cost"], "net")
    assert actual == text.replace("KEY", "net")


def test_row_field_rename_follows_item():
    def build_loop(list_name, key):
        config = {"items": f"{{{{ trigger.{list_name} }}}}", "data": {"x": f"{{{{ item.{key} }}}}"}}
        return build_step(list_name, "FOR_EACH", config)

    template = build_template(build_loop("rows", "cost"), build_loop("other", "cost"))
    renamed = rename_field(template, None, ["rows", "cost"], "net")
    assert renamed["steps"] == [build_loop("rows", "net"), build_loop("other", "cost")]


def test_trigger_field_rename_updates_paths_and_schedule_data():
    def build_document(key):
        return build_template(
            build_branch(
                "a", {"type": "OR", "conditions": [build_greater_than(f"trigger.{key}", 1)]}, [], []
            ),
            build_step("b", "NOTIFICATION", {"recipientField": f"trigger['{key}']"}),
            build_action("c", "webhook", {"body": {"field": "trigger.cost"}}),
            triggerSchema={key: NUMBER, "last": NUMBER},
            triggers=[{"type": "SCHEDULE", "data": {key: 1}}],
        )

    assert dump_json(rename_field(build_document("cost"), None, ["cost"], "net")) == dump_json(
        build_document("net")
    )


def test_step_field_rename_updates_prefill_and_output_reads():
    def build_document(key):
        config = {"formSchema": {key: NUMBER}, "prefillFields": {key: "{{ trigger.cost }}"}}
        return build_template(
            build_step("ask", "DATA_COLLECTION", config, name="Ask me"),
            build_branch(
                "a",
                build_greater_than(f"stepOutputs.Ask me.{key}", "{{ stepOutputs.b.cost }}"),
                [],
                [],
            ),
        )

    assert rename_field(build_document("cost"), "ask", ["cost"], "net") == build_document("net")


def test_step_id_rename_updates_every_edge():
    def build_document(id):
        return build_template(
            build_approval("a", "lee", {"escalationStepId": id}, deadline={"onTimeout": [id]}),
            build_update(
                "b", {"nextSteps": ["old"]}, to=["a", id], onError=[id], branches={"old": [id]}
            ),
            build_branch("c", None, [id], [id]),
            build_gateway(id, name="Target"),
        )

    assert rename_step(build_document("old"), "old", "new", None) == build_document("new")


def test_step_without_id_keeps_its_edges():
    template = build_template(build_gateway("a", to=["old-name"]), {"name": "Old name"})
    assert rename_step(template, "old-name", None, "New name")["steps"][0]["nextSteps"] == [
        "new-name"
    ]


@pytest.mark.parametrize("name", ["purchase", "access", "incident", "onboarding", "nightly-sync"])
def test_example_compiles_to_same_graph_after_renaming_everything(name):
    settings, suffix = Settings(), " it's \"\\}} new"
    actions = load_actions(settings).specs
    document = read_document((EXAMPLES / f"{name}.yaml").read_bytes(), settings.limits).value
    before = check_template(document, actions, settings.limits).workflow
    field_names = list(document.get("triggerSchema", ()))
    for field_name in field_names:
        document = rename_field(document, None, [field_name], field_name + suffix)
    for step in before.steps.values():
        document = rename_step(document, step.id, step.id + suffix, step.name + suffix)

    after = check_template(document, actions, settings.limits)

    assert (after.problems, after.warnings) == ([], [])
    assert [(link.source, link.target) for link in after.workflow.list_links()] == [
        (link.source + suffix, link.target + suffix) for link in before.list_links()
    ]
    reads = [
        located_read.read
        for step in after.workflow.steps.values()
        for located_read in step.located_reads
    ]
    assert not [read for read in reads if read.root == "trigger" and read.key in field_names]


@pytest.mark.parametrize(
    ("rename", "arguments", "code"),
    [
        (rename_step, ("a", "b", None), "ALREADY_EXISTS"),
        (rename_step, ("a", None, "b"), "ALREADY_EXISTS"),
        (rename_step, ("a", " ", None), "INVALID_INPUT"),
        (rename_step, ("missing", "c", None), "NOT_FOUND"),
        (rename_field, (None, ["cost"], "rows"), "ALREADY_EXISTS"),
        (rename_field, (None, [], "net"), "NOT_FOUND"),
        (rename_field, ("a", ["cost"], "net"), "NOT_FOUND"),
    ],
)
def test_invalid_rename_is_rejected(rename, arguments, code):
    with pytest.raises(UserError) as error:
        rename(build_template(build_task("a", "lee"), build_form("b", "lee", FORM)), *arguments)
    assert error.value.code.name == code
