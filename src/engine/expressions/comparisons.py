"""The 18 operators of a condition."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from waypost.engine.core.coercion import (
    describe_type,
    is_json_equal,
    read_boolean,
    read_number,
    to_exact_number,
    to_json_number,
)
from waypost.engine.core.json_values import Json, describe_value, dump_json
from waypost.engine.core.ordering import Ordered, read_ordered
from waypost.engine.core.regex import RegexPattern

Convert = Callable[[Json], Json]


def _to_string(value: Json) -> Json:
    number = to_exact_number(value)
    if number is not None:
        return dump_json(to_json_number(number))
    return dump_json(value) if isinstance(value, bool) else value


def _to_number(value: Json) -> Json:
    number = read_number(value)
    return value if number is None else number


def _to_boolean(value: Json) -> Json:
    boolean = read_boolean(_to_string(value))
    return value if boolean is None else boolean


@dataclass(frozen=True, slots=True)
class ValueType:
    """A condition's `valueType`. `convert` returns an inconvertible value unchanged."""

    convert: Convert
    type_label: str | None

    def convert_strictly(self, value: Json) -> Json:
        converted = self.convert(value)
        if (
            self.type_label
            and converted is not None
            and describe_type(converted) != self.type_label
        ):
            raise ValueError(f"{describe_value(value)} can't be read as {self.type_label}.")
        return converted


STRICT = ValueType(lambda value: value, None)
VALUE_TYPES = {
    "string": ValueType(_to_string, "text"),
    "number": ValueType(_to_number, "a number"),
    "boolean": ValueType(_to_boolean, "true or false"),
}


@dataclass(frozen=True, slots=True)
class Operator:
    # Takes (actual, expected, convert). Raises ValueError if the operands can't be compared.
    evaluate: Callable[[Json, Any, Convert], bool]
    # Validates the condition's `value` and returns `expected`. None for a unary operator.
    prepare: Callable[[Json, ValueType], Any] | None = None
    # Whether a non-null `actual` has a type for which the result of `evaluate` is meaningful.
    is_comparable: Callable[[Json, Any, Convert], bool] = lambda actual, expected, convert: True

    def build_negation(self) -> Operator:
        evaluate = self.evaluate
        return Operator(
            lambda *arguments: not evaluate(*arguments), self.prepare, self.is_comparable
        )


def _prepare_value(value: Json, value_type: ValueType) -> Json:
    return value_type.convert_strictly(value)


def _read_bound(value: Json, value_type: ValueType) -> Ordered:
    if value_type is VALUE_TYPES["number"]:
        value_type.convert_strictly(value)
    return read_ordered(value)


def _prepare_bounds(value: Json, value_type: ValueType) -> tuple[Ordered, Ordered]:
    if not isinstance(value, list) or len(value) != 2:
        raise ValueError("`between` needs exactly two bounds, such as [10, 50].")
    low = _read_bound(value[0], value_type)
    high = read_ordered(value[1], other=low)
    if low.key > high.key:
        raise ValueError("The first bound of `between` must not be greater than the second.")
    return low, high


def _prepare_choices(value: Json, value_type: ValueType) -> list[Json]:
    if not isinstance(value, list):
        raise ValueError(f"The operator needs a list of values, not {describe_value(value)}.")
    return [value_type.convert_strictly(choice) for choice in value]


def _prepare_text(value: Json, value_type: ValueType) -> str:
    converted = value_type.convert_strictly(value)
    if not isinstance(converted, str):
        raise ValueError(
            f"The operator needs text, not {describe_value(value)}. "
            "Put it in quotes, or set `valueType: string`."
        )
    return converted


def _contains_value(actual: Json, expected: Json, convert: Convert) -> bool:
    if isinstance(actual, list):
        return any(is_json_equal(convert(entry), expected) for entry in actual)
    text = convert(actual)
    return isinstance(text, str) and isinstance(expected, str) and expected in text


def _can_contain(actual: Json, expected: Json, convert: Convert) -> bool:
    if isinstance(actual, list):
        return not actual or any(
            describe_type(convert(entry)) == describe_type(expected) for entry in actual
        )
    return isinstance(convert(actual), str) and isinstance(expected, str)


def _has_choice_type(actual: Json, choices: list[Json], convert: Convert) -> bool:
    type_labels = {describe_type(choice) for choice in choices if choice is not None}
    return not type_labels or describe_type(convert(actual)) in type_labels


def _is_in_choices(actual: Json, choices: list[Json], convert: Convert) -> bool:
    converted = convert(actual)
    return any(is_json_equal(converted, choice) for choice in choices)


def _create_ordering(compare: Callable[[Any, Any], bool]) -> Operator:
    return Operator(
        lambda actual, bound, _: compare(read_ordered(actual, other=bound).key, bound.key),
        _read_bound,
    )


def _is_between(actual: Json, bounds: tuple[Ordered, Ordered], convert: Convert) -> bool:
    low, high = bounds
    return bool(low.key <= read_ordered(actual, other=low).key <= high.key)


def _build_text_operator(
    test: Callable[[str, Any], bool], prepare: Callable[[Json, ValueType], Any] = _prepare_text
) -> Operator:
    return Operator(
        lambda actual, expected, convert: (
            isinstance(text := convert(actual), str) and test(text, expected)
        ),
        prepare,
        lambda actual, _, convert: isinstance(convert(actual), str),
    )


_EQUALS = Operator(
    lambda actual, expected, convert: is_json_equal(convert(actual), expected),
    _prepare_value,
    lambda actual, expected, convert: _has_choice_type(actual, [expected], convert),
)
_CONTAINS = Operator(_contains_value, _prepare_value, _can_contain)
_IN = Operator(_is_in_choices, _prepare_choices, _has_choice_type)
_IS_NULL = Operator(lambda actual, *_: actual is None)
_IS_EMPTY = Operator(lambda actual, *_: actual in (None, "", [], {}))

ORDERING_OPERATORS = {
    "greaterThan": _create_ordering(operator.gt),
    "lessThan": _create_ordering(operator.lt),
    "greaterOrEqual": _create_ordering(operator.ge),
    "lessOrEqual": _create_ordering(operator.le),
    "between": Operator(_is_between, _prepare_bounds),
}
OPERATORS = {
    "equals": _EQUALS,
    "notEquals": _EQUALS.build_negation(),
    **ORDERING_OPERATORS,
    "contains": _CONTAINS,
    "notContains": _CONTAINS.build_negation(),
    "startsWith": _build_text_operator(str.startswith),
    "endsWith": _build_text_operator(str.endswith),
    "matches": _build_text_operator(
        lambda text, pattern: pattern.is_found_in(text),
        lambda value, value_type: RegexPattern(_prepare_text(value, value_type)),
    ),
    "in": _IN,
    "notIn": _IN.build_negation(),
    "isNull": _IS_NULL,
    "isNotNull": _IS_NULL.build_negation(),
    "isEmpty": _IS_EMPTY,
    "isNotEmpty": _IS_EMPTY.build_negation(),
}
