"""Builds selection sets from the schema, so that tests cover new fields automatically."""

from graphql import get_named_type, is_leaf_type

from waypost.schema.core.strawberry_adapter import get_graphql_schema
from waypost.schema.root import build_schema

SCHEMA = get_graphql_schema(build_schema())
# Arguments for the nested fields that require some.
REQUIRED_ARGUMENTS = {"diff": "(from: 1)", "diffFrom": "(definition: {})"}


def get_field_type(field):
    return get_named_type(field.type)


def format_field(name):
    return name + REQUIRED_ARGUMENTS.get(name, "")


def list_leaf_fields(type):
    return [
        format_field(name)
        for name, field in type.fields.items()
        if is_leaf_type(get_field_type(field))
    ]


def get_object_fields(type):
    """Returns the object fields of `type`, without `edges` (same as `nodes`) and `pageInfo`."""
    return {
        name: get_field_type(field)
        for name, field in type.fields.items()
        if not is_leaf_type(get_field_type(field)) and name not in ("edges", "pageInfo")
    }


def build_full_selection(type, depth, ancestors=()):
    """Selects every field of `type` within `depth` levels, skipping types in `ancestors`."""
    if is_leaf_type(type):
        return ""
    nested_selections = [
        f"{format_field(name)} {build_full_selection(field_type, depth - 1, (*ancestors, type))}"
        for name, field_type in get_object_fields(type).items()
        if depth > 1 and field_type not in ancestors
    ]
    return f"{{ {' '.join(['__typename', *list_leaf_fields(type), *nested_selections])} }}"
