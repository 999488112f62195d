"""Arithmetic and comparison operators. Numbers are exact fractions, so 0.1 + 0.2 is 0.3."""

import operator
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from fractions import Fraction
from typing import Any

from waypost.engine.core.coercion import describe_type, is_json_equal, to_exact_number
from waypost.engine.core.datetimes import parse_timestamp
from waypost.engine.core.json_values import describe_value, encode_json
from waypost.engine.expressions.evaluation import (
    ABSENT,
    ENTRY_COST,
    EXACT_COST,
    CostMeter,
    ExpressionError,
    get_child,
    limit_number_size,
    to_json_value,
    to_number,
)

Operator = Callable[[CostMeter, Any, Any], Any]

# At or above this, a float's binary value may differ from its decimal literal.
_MAX_SAFE_INTEGER = 2**53


def _build_arithmetic_operator(calculate: Callable[[Any, Any], Any]) -> Operator:
    def apply_operator(meter: CostMeter, left: Any, right: Any) -> Any:
        try:
            return limit_number_size(calculate(to_number(left), to_number(right)))
        except ZeroDivisionError:
            raise ExpressionError("A number is divided by zero.") from None

    return apply_operator


_add_numbers = _build_arithmetic_operator(operator.add)


def _add_values(meter: CostMeter, left: Any, right: Any) -> Any:
    if type(left) is int and type(right) is int:
        return limit_number_size(left + right)
    if type(left) is type(right) and isinstance(left, str | list):
        return meter.add_deep_cost(left) + meter.add_deep_cost(right)
    return _add_numbers(meter, left, right)


def _needs_exact_comparison(left: Any, right: Any) -> bool:
    """Returns whether the numbers must be compared as exact values, which is slower."""
    if type(left) is Fraction or type(right) is Fraction:
        return True
    return type(left) is not type(right) and abs(left) >= _MAX_SAFE_INTEGER


def are_equal(meter: CostMeter, left: Any, right: Any) -> bool:
    if isinstance(left, datetime) or isinstance(right, datetime):
        meter.add_cost(EXACT_COST)
        return bool(get_sort_key(left) == get_sort_key(right))
    if describe_type(left) != describe_type(right):
        return False
    if isinstance(left, list | dict):
        # `is_json_equal` recurses in Python, so a byte costs more here than in a copy.
        meter.add_cost(len(encode_json(left)) * 4)
    elif describe_type(left) == "a number":
        if _needs_exact_comparison(left, right):
            meter.add_cost(EXACT_COST)
            left, right = to_exact_number(left), to_exact_number(right)
        return bool(left == right)
    meter.add_shallow_cost(left)
    return is_json_equal(left, right)


def get_sort_key(value: Any) -> tuple[str, Any]:
    """Returns the type label and sort key of `value`. Timestamps are ordered by UTC instant."""
    if isinstance(value, str) and value[4:5] == "-" and len(value) < 50:
        with suppress(ValueError):
            value = parse_timestamp(value)
    if isinstance(value, datetime):
        return "a time", value.astimezone(UTC)
    number = to_exact_number(value)
    return describe_type(value), value if number is None else number


def build_sort_keys(values: list[Any]) -> list[Any]:
    """Raises ExpressionError unless `values` are all numbers, all text or all timestamps."""
    typed_keys = [get_sort_key(value) for value in values]
    for value, (type_label, _) in zip(values, typed_keys, strict=True):
        if type_label != typed_keys[0][0] or type_label not in ("a number", "text", "a time"):
            first, other = (
                describe_value(to_json_value(values[0])),
                describe_value(to_json_value(value)),
            )
            raise ExpressionError(
                f"{first} ({typed_keys[0][0]}) and {other} ({type_label}) can't be put in order."
            )
    return [key for _, key in typed_keys]


def _build_ordering_operator(compare: Callable[[Any, Any], bool]) -> Operator:
    def apply_operator(meter: CostMeter, left: Any, right: Any) -> bool:
        are_numbers = describe_type(left) == describe_type(right) == "a number"
        if are_numbers and not _needs_exact_comparison(left, right):
            return compare(left, right)
        meter.add_cost(EXACT_COST)
        meter.add_shallow_cost(left)
        meter.add_shallow_cost(right)
        return compare(*build_sort_keys([left, right]))

    return apply_operator


def is_member(meter: CostMeter, item: Any, container: Any) -> bool:
    if isinstance(container, dict):
        return get_child(container, item) is not ABSENT
    if isinstance(container, list):
        meter.add_cost(len(container) * ENTRY_COST)
        return any(are_equal(meter, item, entry) for entry in container)
    if isinstance(container, str) and isinstance(item, str):
        meter.add_shallow_cost(container)
        return item in container
    raise ExpressionError(
        f"{describe_value(to_json_value(item))} can't be looked for in "
        f"{describe_value(to_json_value(container))}."
    )


# The keys are Jinja's operator names.
OPERATORS: dict[str, Operator] = {
    "+": _add_values,
    "-": _build_arithmetic_operator(operator.sub),
    "*": _build_arithmetic_operator(operator.mul),
    "/": _build_arithmetic_operator(Fraction),
    "//": _build_arithmetic_operator(operator.floordiv),
    "%": _build_arithmetic_operator(operator.mod),
    "eq": are_equal,
    "ne": lambda meter, left, right: not are_equal(meter, left, right),
    "gt": _build_ordering_operator(operator.gt),
    "gteq": _build_ordering_operator(operator.ge),
    "lt": _build_ordering_operator(operator.lt),
    "lteq": _build_ordering_operator(operator.le),
    "in": is_member,
    "notin": lambda meter, part, container: not is_member(meter, part, container),
}
