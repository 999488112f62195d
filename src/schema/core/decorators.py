"""Wrappers for Strawberry's decorators.

They use docstrings as GraphQL descriptions, and convert a mutation's UserError to `userErrors`.
"""

import asyncio
import dataclasses
import inspect
from collections.abc import Callable
from contextlib import aclosing
from enum import Enum
from functools import wraps
from typing import Any, dataclass_transform

import strawberry

from waypost.engine.core.errors import ErrorCode, Path, UserError
from waypost.schema.core.strawberry_adapter import set_enum_descriptions


def declare_field(
    description: str, *, default: Any = dataclasses.MISSING, name: str | None = None
) -> Any:
    """Declares a field that has no resolver."""
    return strawberry.field(description=description, default=default, name=name)


def declare_argument(description: str, name: str | None = None) -> Any:
    """Describes an argument, as in `Annotated[int, declare_argument("...")]`."""
    return strawberry.argument(description=description, name=name)


@dataclass_transform(kw_only_default=True, field_specifiers=(declare_field,))
def declare_output_type[Type: type](cls: Type) -> Type:
    """Declares an object type, named by the class's own `graphql_name` or else after the class."""
    name = vars(cls).get("graphql_name")
    return strawberry.type(cls, name=name, description=_get_description(cls))


@dataclass_transform(kw_only_default=True, field_specifiers=(declare_field,))
def declare_input_type[Type: type](cls: Type) -> Type:
    return strawberry.input(cls, description=_get_description(cls))


def register_enum(
    cls: type[Enum], description: str, name: str | None = None, **descriptions: str
) -> None:
    """Adds an existing enum to the schema. `descriptions` must have an entry for every value."""
    strawberry.enum(cls, name=name, description=description)
    set_enum_descriptions(cls, descriptions)


def field(resolver: Callable[..., Any]) -> Any:
    return strawberry.field(resolver, description=_get_description(resolver))


def query(resolver: Callable[..., Any]) -> Any:
    """Declares a `Query` field. A UserError becomes a GraphQL error with `extensions.code`."""

    @wraps(resolver)
    async def resolve_query(*args: Any, **arguments: Any) -> Any:
        _reject_null_characters(arguments, ())
        return await resolver(*args, **arguments)

    return field(resolve_query)


def subscription(resolver: Callable[..., Any]) -> Any:
    @wraps(resolver)
    async def resolve_subscription(*args: Any, **arguments: Any) -> Any:
        _reject_null_characters(arguments, ())
        async with aclosing(resolver(*args, **arguments)) as events:
            async for event in events:
                yield event

    return strawberry.subscription(resolve_subscription, description=_get_description(resolver))


def mutation(resolver: Callable[..., Any]) -> Any:
    """Declares a `Mutation` field that returns a `Payload`. A UserError becomes `userErrors`."""
    payload_type = resolver.__annotations__["return"]

    @wraps(resolver)
    async def resolve_mutation(*args: Any, **arguments: Any) -> Any:
        try:
            _reject_null_characters(arguments, ())
            coroutine = resolver(*args, **arguments)
            # Closing a stream cancels its operations; don't let that interrupt a transaction.
            return await (
                asyncio.shield(coroutine) if arguments["info"].context.is_streaming else coroutine
            )
        except UserError as error:
            return payload_type(problems=error.problems)

    return strawberry.mutation(resolve_mutation, description=_get_description(resolver))


def _reject_null_characters(value: Any, path: Path) -> None:
    """Raises UserError if an argument other than `JSON` contains U+0000.

    Text columns and SQL text parameters can't store that character.
    """
    if isinstance(value, str) and "\0" in value:
        raise UserError(
            ErrorCode.INVALID_INPUT,
            "A `String` or `ID` value can't contain the character U+0000.",
            path,
        )
    if isinstance(value, list):
        for element in value:
            # A nested list can only be `JSON`, whose depth may exceed the recursion limit.
            if not isinstance(element, list):
                _reject_null_characters(element, path)
    elif not path or dataclasses.is_dataclass(value):
        for name, field_value in (vars(value) if path else value).items():
            if not isinstance(field_value, Enum):
                _reject_null_characters(field_value, (*path, name))


def _get_description(documented: Any) -> str:
    return " ".join(inspect.cleandoc(documented.__doc__).split())
