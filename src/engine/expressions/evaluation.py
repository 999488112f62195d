"""Runtime values of expressions, and the cost meter that limits an evaluation.

Lists and objects contain only plain JSON. A top-level value may also be an exact Fraction, or a
datetime with a named time zone, until `to_json_value` converts it.
"""

from collections.abc import Callable, Mapping
from datetime import datetime
from fractions import Fraction
from typing import Any

from waypost.engine.core.coercion import (
    Number,
    canonicalize_numbers,
    to_exact_number,
    to_json_number,
)
from waypost.engine.core.datetimes import format_timestamp
from waypost.engine.core.json_numbers import ExactFloat
from waypost.engine.core.json_values import Json, describe_value, dump_json, encode_json
from waypost.engine.core.limits import MIB
from waypost.engine.core.validation import suggest_nearest

Scope = Mapping[str, Any]

# Each byte that is read or produced costs 1, so this limits both memory and CPU time.
MAX_COST = 32 * MIB
ENTRY_COST = 32
# Creating a Fraction or parsing a timestamp takes about 16 times as long as visiting a list entry.
EXACT_COST = 16 * ENTRY_COST
# Python raises ValueError when it formats an integer of more than 4,300 digits.
MAX_NUMBER_BITS = 13_000

ABSENT: Any = sentinel("ABSENT")


class ExpressionError(ValueError):
    """An expression that can't be compiled or evaluated."""


class MissingValueError(ExpressionError):
    """A path that does not exist. The message is built lazily, as `default` usually discards it."""

    def __init__(self, path: str, key: object = "", container: object = None) -> None:
        self.path, self.key, self.container = path, key, container

    def __str__(self) -> str:
        has_few_keys = isinstance(self.container, dict) and len(self.container) <= 200
        hint = suggest_nearest(self.key, self.container) if has_few_keys else ""  # type: ignore[arg-type]
        return f"{self.path} is missing.{hint or ' If it is optional, add `| default(…)`.'}"


class CostMeter:
    """Accumulates the cost of one render, and raises ExpressionError above `MAX_COST`."""

    total_cost = 0
    # Set while a key is rendered: filters that parse numbers then return 4711.0 as 4711.
    canonicalizes_numbers = False

    def add_cost(self, cost: int) -> None:
        self.total_cost += cost
        if self.total_cost > MAX_COST:
            raise ExpressionError(
                f"The expression handles too much data; the limit is {MAX_COST // MIB} MiB of text "
                f"or {MAX_COST // ENTRY_COST:,} list entries."
            )

    def add_shallow_cost(self, value: Any) -> None:
        """Adds the cost of iterating over the top level of `value`."""
        if isinstance(value, str):
            self.add_cost(len(value))
        elif isinstance(value, list | dict):
            self.add_cost(len(value) * ENTRY_COST)
        elif type(value) is Fraction or type(value) is int:
            base = ENTRY_COST * 4 if type(value) is int else EXACT_COST
            self.add_cost(base + (value.numerator * value.denominator).bit_length())

    def add_deep_cost(self, value: Any) -> Json:
        """Adds the encoded size of `value`, and returns it as JSON.

        Shared references count in full, because each is expanded when the result is serialized.
        """
        value = to_json_value(value)
        if isinstance(value, str):
            self.add_cost(len(value))
        elif isinstance(value, list | dict):
            self.add_cost(len(encode_json(value)))
        elif isinstance(value, int):
            self.add_cost(value.bit_length())
        elif type(value) is ExactFloat:
            self.add_cost(len(repr(value)))
        return value


Evaluate = Callable[[Scope, CostMeter], Any]


def to_json_value(value: Any) -> Json:
    if type(value) is Fraction:
        return to_json_number(value)
    return format_timestamp(value) if isinstance(value, datetime) else value


def load_root(root: Any) -> Any:
    """Materializes a root that is read without a key. A lazy root loads all of its entries here."""
    if isinstance(root, Mapping):
        return {key: to_json_value(value) for key, value in root.items()}
    return root


def to_text(value: Any) -> str:
    value = to_json_value(value)
    return value if isinstance(value, str) else dump_json(value)


def to_number(value: Any) -> Number:
    number = to_exact_number(value)
    if number is None:
        hint = " Read numeric text with `| float`." if isinstance(value, str) else ""
        raise ExpressionError(f"{describe_value(to_json_value(value))} is not a number.{hint}")
    return number


def limit_number_size(number: Number) -> Number:
    if max(number.numerator.bit_length(), number.denominator.bit_length()) > MAX_NUMBER_BITS:
        raise ExpressionError("The number has too many digits.")
    return number


def get_child(container: Any, key: Any) -> Any:
    """Returns `container[key]`, or ABSENT. Never reads a Python attribute of `container`."""
    if type(key) is not str:
        key = canonicalize_numbers(key) if isinstance(key, float) else to_json_value(key)
        if type(key) is int and isinstance(container, list | str):
            return container[key] if -len(container) <= key < len(container) else ABSENT
        if type(key) is int:
            key = str(key)
        elif type(key) is not str:
            return ABSENT
    if type(container) is dict or isinstance(container, Mapping):
        return container.get(key, ABSENT)
    return ABSENT
