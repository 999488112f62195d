"""The custom scalars `JSON` and `DateTime`."""

import math
from datetime import datetime
from typing import TYPE_CHECKING, Any, NewType

import strawberry
from graphql import (
    FloatValueNode,
    GraphQLError,
    ListValueNode,
    ObjectValueNode,
    ValueNode,
    value_from_ast_untyped,
)
from strawberry.types.scalar import ScalarDefinition

from waypost.engine.core.datetimes import parse_timestamp
from waypost.engine.core.json_numbers import parse_float

if TYPE_CHECKING:
    JSON = Any
    ID = str
else:
    JSON = NewType("JSON", object)
    ID = strawberry.ID


def _parse_datetime(value: Any) -> datetime:
    try:
        return parse_timestamp(value)
    except ValueError as error:
        raise GraphQLError(str(error)) from None


def _parse_json_literal(node: ValueNode, variables: dict[str, Any] | None = None) -> Any:
    """Like `value_from_ast_untyped`, but keeps a number's exact value instead of a float."""
    match node:
        case FloatValueNode():
            # An overflow stays infinite, so that the mutation reports it in `userErrors`.
            number = float(node.value)
            return number if math.isinf(number) else parse_float(node.value)
        case ListValueNode():
            return [_parse_json_literal(entry, variables) for entry in node.values]
        case ObjectValueNode():
            return {
                field.name.value: _parse_json_literal(field.value, variables)
                for field in node.fields
            }
    return value_from_ast_untyped(node, variables)


SCALARS: dict[object, ScalarDefinition] = {
    JSON: strawberry.scalar(
        name="JSON",
        description="Any JSON value. Numbers keep their exact value, and objects their key order.",
        serialize=lambda value: value,
        parse_value=lambda value: value,
        parse_literal=_parse_json_literal,
    ),
    datetime: strawberry.scalar(
        name="DateTime",
        description="An ISO 8601 timestamp with a UTC offset, such as `2027-03-01T09:00:00+00:00`.",
        serialize=datetime.isoformat,
        parse_value=_parse_datetime,
    ),
}
