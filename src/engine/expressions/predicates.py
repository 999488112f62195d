"""The tests for the `is` operator, which `select`, `reject` and their variants accept by name."""

from typing import Any

from waypost.engine.core.coercion import describe_type, to_exact_number
from waypost.engine.expressions.evaluation import ABSENT, CostMeter
from waypost.engine.expressions.operators import OPERATORS
from waypost.engine.expressions.registry import FunctionRegistry

TESTS = FunctionRegistry()
PRESENCE_TESTS = ("defined", "undefined")

_SIMPLE_TESTS = {
    "defined": ("The path exists, even if its value is null.", lambda value: value is not ABSENT),
    "undefined": ("The path is missing.", lambda value: value is ABSENT),
    "none null": ("The value is null.", lambda value: value is None),
    "true": ("The value is the boolean `true`.", lambda value: value is True),
    "false": ("The value is the boolean `false`.", lambda value: value is False),
    "boolean": ("The value is `true` or `false`.", lambda value: isinstance(value, bool)),
    "number": ("The value is a number.", lambda value: describe_type(value) == "a number"),
    "string": ("The value is text.", lambda value: describe_type(value) == "text"),
    "list": ("The value is a list.", lambda value: isinstance(value, list)),
    "mapping": ("The value is an object.", lambda value: isinstance(value, dict)),
    "empty": ('The value is null, `""`, `[]` or `{}`.', lambda value: value in (None, "", [], {})),
}
_COMPARISON_TESTS = {
    "eq equalto ==": "eq",
    "ne !=": "ne",
    "gt greaterthan >": "gt",
    "ge >=": "gteq",
    "lt lessthan <": "lt",
    "le <=": "lteq",
    "in": "in",
}


def _register_simple_test(names: list[str], description: str, predicate: Any) -> None:
    def apply_test(value: Any) -> Any:
        return predicate(value)

    apply_test.__doc__ = description
    TESTS.register(*names, is_linear=False)(apply_test)


def _register_comparison_test(names: list[str], operator: str) -> None:
    def apply_test(meter: CostMeter, value: Any, other: Any) -> Any:
        return OPERATORS[operator](meter, value, other)

    apply_test.__doc__ = f"The same as `{names[-1]}`."
    TESTS.register(*names, is_linear=False)(apply_test)


for _names, (_description, _predicate) in _SIMPLE_TESTS.items():
    _register_simple_test(_names.split(), _description, _predicate)
for _names, _operator in _COMPARISON_TESTS.items():
    _register_comparison_test(_names.split(), _operator)


@TESTS.register("integer", is_linear=False)
def _is_integer(value: Any) -> bool:
    """The value is a whole number."""
    return (number := to_exact_number(value)) is not None and number.denominator == 1


@TESTS.register("even")
def _is_even(value: int) -> bool:
    """The whole number is even."""
    return value % 2 == 0


@TESTS.register("odd")
def _is_odd(value: int) -> bool:
    """The whole number is odd."""
    return value % 2 == 1


@TESTS.register("divisibleby")
def _is_divisible_by(meter: CostMeter, value: int, num: int) -> bool:
    """The whole number is a multiple of `num`."""
    return not OPERATORS["%"](meter, value, num)


@TESTS.register("startingwith")
def _has_prefix(value: str, prefix: str) -> bool:
    """The text begins with `prefix`."""
    return value.startswith(prefix)


@TESTS.register("endingwith")
def _has_suffix(value: str, suffix: str) -> bool:
    """The text ends with `suffix`."""
    return value.endswith(suffix)
