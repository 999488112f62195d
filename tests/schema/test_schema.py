"""`schema.graphql` is current, fully described, and consistent in its mutation payloads."""

from pathlib import Path

import pytest
from graphql import GraphQLObjectType, build_schema

from waypost.schema import root

PUBLISHED_SDL = (Path(__file__).parents[2] / "schema.graphql").read_text()
SCHEMA = build_schema(PUBLISHED_SDL)


def test_schema_file_is_current():
    assert f"{root.build_schema().as_str()}\n" == PUBLISHED_SDL, "Run `make schema`."


def test_every_schema_element_has_a_description():
    def iterate_elements():
        for type in SCHEMA.type_map.values():
            if type.ast_node:
                yield type.name, type
                members = getattr(type, "fields", None) or getattr(type, "values", {})
                for name, member in members.items():
                    yield f"{type.name}.{name}", member
                    for argument, value in getattr(member, "args", {}).items():
                        yield f"{type.name}.{name}({argument})", value

    assert [name for name, element in iterate_elements() if not element.description] == []


@pytest.mark.parametrize("name", SCHEMA.mutation_type.fields)
def test_mutation_payload_has_user_errors(name):
    payload = SCHEMA.mutation_type.fields[name].type.of_type

    assert isinstance(payload, GraphQLObjectType)
    assert str(payload.fields["userErrors"].type) == "[UserError!]!"
