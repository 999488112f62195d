"""The commands that need no server: validate, graph, template-schema and test."""

import json
import shutil
from pathlib import Path

import jsonschema
import pytest
from typer.testing import CliRunner

from support.templates import build_branch, build_gateway, build_greater_than
from waypost import cli
from waypost.cli.templates.loader import collect_template_paths
from waypost.engine.core.limits import Limits
from waypost.engine.definition.reader import read_document

ROOT = Path(__file__).parents[3]
EXAMPLES = ROOT / "examples"


def run_waypost(*arguments):
    return CliRunner().invoke(cli.app, [*map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES, tmp_path / "examples"))


def replace_in_file(name, old, new):
    """Returns the number of the line that was changed."""
    text = Path(name).read_text()
    Path(name).write_text(text.replace(old, new, 1))
    return text[: text.index(old)].count("\n") + 1


def test_examples_are_valid_and_covered_by_scenarios():
    assert run_waypost("validate", "--strict", *EXAMPLES.iterdir()).stdout.count("is valid") == 6
    result = run_waypost("test", "--strict", EXAMPLES)
    assert result.exit_code == 0, result.stdout


def test_validate_reports_every_error_with_line_number(examples):
    link_line = replace_in_file("purchase.yaml", "nextSteps: [size]", "nextSteps: [sise]")
    key_line = replace_in_file("purchase.yaml", "requireRejectionComment", "requireRejectComment")
    tab_line = replace_in_file("access.yaml", "  hours:", "\thours:")

    result = run_waypost("validate", "purchase.yaml", "access.yaml", "incident.yaml", "gone.yaml")

    assert result.exit_code == 1
    locations = {line.partition(": error: ")[0] for line in result.stderr.splitlines()}
    assert locations >= {
        f"purchase.yaml:{link_line}",
        f"purchase.yaml:{key_line}",
        f"access.yaml:{tab_line}",
    }
    assert "Did you mean `size`?" in result.stderr
    assert "gone.yaml: error: No such file or directory." in result.stderr


def test_warning_fails_validation_only_with_strict(examples):
    line = replace_in_file(
        "equipment.yaml", "    deadline:", "    timeoutSeconds: 5\n    deadline:"
    )

    result = run_waypost("validate", "equipment.yaml")

    assert result.exit_code == 0
    assert result.stderr.startswith(f"equipment.yaml:{line}: warning: ")
    assert run_waypost("validate", "--strict", "equipment.yaml").exit_code == 1


def test_actions_option_loads_user_defined_actions(examples):
    Path("stock.py").write_text(
        "from pydantic import BaseModel\n"
        "from waypost.actions import ActionContext, action\n"
        "class Order(BaseModel):\n    title: str\n    description: str\n"
        "@action('reserve_stock')\ndef reserve(config: Order, context: ActionContext): ...\n"
    )
    replace_in_file("purchase.yaml", "actionType: create_ticket", "actionType: reserve_stock")

    assert run_waypost("validate", "purchase.yaml").exit_code == 1
    assert run_waypost("validate", "purchase.yaml", "--actions", "stock.py").exit_code == 0


def test_graph_escapes_step_and_path_names(tmp_path):
    unsafe_name = 'x"] --> y\nclick s1 "<b>`$$%%{init}#35;'
    steps = [
        build_branch("end", build_greater_than("trigger.n", 1), ["graph"], []),
        build_gateway("graph", name=unsafe_name),
    ]
    steps[0]["config"]["paths"][0]["name"] = "a|b"
    (tmp_path / "t.json").write_text(json.dumps({"name": "T", "steps": steps}))

    assert run_waypost("graph", tmp_path / "t.json").stdout.splitlines() == [
        "flowchart TD",
        '    start(("Start"))',
        '    s1{"end"}',
        '    s2(("x#34;#93; #45;#45;#62; y click s1 #34;#60;b#62;#96;#36;#36;#37;#37;#123;init'
        '#125;#35;35#59;"))',
        "    start --> s1",
        '    s1 -->|"a#124;b"| s2',
    ]


def test_template_schema_is_current_and_rejects_unknown_keys():
    text = (ROOT / "template.schema.json").read_text()
    assert run_waypost("template-schema").stdout == text, "Run `make schema`."
    validator = jsonschema.Draft202012Validator(json.loads(text))
    validator.check_schema(validator.schema)

    for path in collect_template_paths([EXAMPLES]):
        document = read_document(path.read_bytes(), Limits()).value
        validator.validate(document)
        document["steps"][0]["config"]["misspelt"] = True
        assert not validator.is_valid(document)


@pytest.mark.parametrize(
    ("old", "new", "expected_message"),
    [
        ("amount: 12500, ticketId", "amount: 12000, ticketId", "to be 12000, but it is 12500"),
        ("elapsed: {days: 1, hours: 3}", "elapsed: {days: 1}", '"1d", but it is "1d 3h"'),
        ("revise: 2, legal", "revise: 1, legal", "visits.revise to be 1, but it is 2"),
        ("size, cooling-off, order, ordered]", "size, order]", "Expected path"),
        ("legal: [lee@", "legal: [fay@", 'but it is ["lee@example.com"]'),
        ("status: RUNNING", "status: COMPLETED", 'but it is "RUNNING"'),
        ("waitingOn: [manager]", "waitingOn: []", 'but it is ["manager"]'),
        ("{autoApproved: true}", "{autoApproved: 1}", "to be 1, but it is true"),
        ("ticketId: null", "ticket: null", "but it is missing"),
        ("title: ", "titel: ", "inputs.order.titel"),
        ("order: 0, lapsed", "ordr: 0, lapsed", "Did you mean `order`?"),
        ("legal: {decision: APPROVED,", "legal: {output: {},", "`output` is not a valid key"),
        ("legal: {decision: APPROVED,", "legal: {by: fay@example.com,", "not waiting for you"),
        ("amount: 499.99", "amount: lots", "is not a plain number"),
        ("waitingOn:", "waitsOn:", "Did you mean `waitingOn`?"),
    ],
)
def test_failing_scenario_reports_line_number(examples, old, new, expected_message):
    line = replace_in_file("purchase.scenarios.yaml", old, new)

    result = run_waypost("test", "purchase.yaml")

    assert result.exit_code == 1
    location = f"purchase.scenarios.yaml:{line}: error: "
    assert any(
        location in text and expected_message in text for text in result.stdout.splitlines()
    ), result.stdout


def test_unexpected_instance_failure_fails_scenario(examples):
    Path("access.scenarios.yaml").write_text(
        "scenarios:\n- data: {system: Payment console, reason: x}\n"
        "  answers: {approval: {decision: REJECTED}}\n"
    )
    result = run_waypost("test", "access.scenarios.yaml")
    assert (result.exit_code, "APPROVAL_REJECTED" in result.stdout) == (1, True)


def test_uncovered_steps_and_exits_are_reported(examples):
    Path("incident.scenarios.yaml").unlink()
    text = Path("purchase.scenarios.yaml").read_text()
    Path("purchase.scenarios.yaml").write_text(text[: text.index("  - name: A small")])

    result = run_waypost("test", ".")

    assert result.exit_code == 0
    assert {line.partition("not covered: ")[2] for line in result.stdout.splitlines()} == {
        "",
        "the step `revise`.",
        "the step `lapsed`.",
        "leaving `size` by the path `Otherwise`.",
        *(f"leaving `{step}` by a rejection." for step in ("manager", "legal", "finance")),
        "no scenario has run this template.",
    }
    assert run_waypost("test", ".", "--strict").exit_code == 1
    assert run_waypost("test", "incident.yaml").exit_code == 1
