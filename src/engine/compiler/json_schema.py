"""The JSON Schema of a template, for editors."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from waypost.engine.core.json_values import Json, JsonObject
from waypost.engine.definition.action_spec import UPDATE_FIELD, ActionSpec
from waypost.engine.definition.template import Template
from waypost.engine.steps import STEP_TYPES

_EXPRESSION_SCHEMA = {"type": "string", "pattern": r"\{\{"}
_SCHEMA_MODE: Any = "validation"


def build_template_schema(actions: Mapping[str, ActionSpec]) -> JsonObject:
    configs = {name: step_class.config for name, step_class in STEP_TYPES.items()}
    action_configs = {spec.name: spec.config for spec in (UPDATE_FIELD, *actions.values())}
    refs, definitions = _build_model_schemas([Template, *configs.values()], "")
    action_refs, action_definitions = _build_model_schemas(list(action_configs.values()), "action.")

    step = definitions["StepDefinition"]
    step["properties"]["type"] = {"enum": list(STEP_TYPES), "description": "The type of step."}
    step["required"] = ["type"]
    step["allOf"] = [
        _build_conditional_schema("type", name, "config", refs[config_model])
        for name, config_model in configs.items()
    ]
    for definition in definitions.values():
        if "actionType" in definition.get("properties", ()):
            definition["properties"]["actionType"]["examples"] = list(action_configs)
            definition["allOf"] = [
                _build_conditional_schema("actionType", name, "actionConfig", action_refs[model])
                for name, model in action_configs.items()
            ]
    for definition in action_definitions.values():
        for key, schema in definition.get("properties", {}).items():
            definition["properties"][key] = _allow_expression(schema)

    template = definitions.pop("Template")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **template,
        "title": "Waypost template",
        "required": ["name", "steps"],
        "$defs": definitions | action_definitions,
    }


def _build_model_schemas(
    models: list[type[BaseModel]], prefix: str
) -> tuple[dict[type[BaseModel], JsonObject], JsonObject]:
    """Returns each model's `$ref`, and the definitions, whose names start with `prefix`."""
    refs, schema = models_json_schema(
        [(model, _SCHEMA_MODE) for model in models], ref_template=f"#/$defs/{prefix}{{model}}"
    )
    definitions = {prefix + name: definition for name, definition in schema["$defs"].items()}
    return {model: refs[model, _SCHEMA_MODE] for model in models}, definitions


def _build_conditional_schema(
    key: str, value: str, target_key: str, schema: JsonObject
) -> JsonObject:
    """Returns a schema that validates `target_key` against `schema` if `key` equals `value`."""
    return {
        "if": {"properties": {key: {"const": value}}, "required": [key]},
        "then": {"properties": {target_key: schema}},
    }


def _allow_expression(schema: Json) -> JsonObject:
    return {"description": schema.get("description", ""), "anyOf": [schema, _EXPRESSION_SCHEMA]}
