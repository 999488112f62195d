"""The reference pages and the JSON Schema describe every key of a template."""

import re
from pathlib import Path

from support.engine_driver import ACTIONS
from waypost.engine.compiler.json_schema import build_template_schema
from waypost.engine.forms import fields
from waypost.engine.steps import STEP_TYPES

DOCS = Path(__file__).parents[3] / "docs"


def iter_template_keys():
    schema = build_template_schema({})
    for model in schema, *schema["$defs"].values():
        # Form fields are documented in forms.md.
        if not hasattr(fields, model["title"]):
            yield from model.get("properties", {}).items()


def test_every_key_and_step_type_is_documented():
    text = (DOCS / "templates.md").read_text() + (DOCS / "steps.md").read_text()
    documented_names = set(re.findall(r"`(\w+)[`:]", text))
    assert {key for key, _ in iter_template_keys()} | set(STEP_TYPES) <= documented_names


def test_every_key_has_a_description_for_editors():
    assert [key for key, schema in iter_template_keys() if not schema.get("description")] == []


def test_every_schema_reference_resolves():
    schema = build_template_schema(ACTIONS)
    assert set(re.findall(r"#/\$defs/([^']+)", str(schema))) <= set(schema["$defs"])


def test_schema_accepts_expression_for_action_setting():
    timeout = build_template_schema(ACTIONS)["$defs"]["action.PostConfig"]["properties"]["timeout"]
    assert [option["type"] for option in timeout["anyOf"]] == ["integer", "string"]
