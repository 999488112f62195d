"""Type coercion and equality rules, shared by expressions, conditions and forms."""

import re
from decimal import Decimal
from fractions import Fraction

from waypost.engine.core.json_numbers import ExactFloat, parse_float
from waypost.engine.core.json_values import Json, describe_value

Number = int | Fraction

_MAX_FLOAT_MAGNITUDE = 2**1023
# Bounds the growth of a number that a loop multiplies and stores repeatedly.
MAX_CALCULATED_PLACES = 100
_CALCULATED_SCALE = 10**MAX_CALCULATED_PLACES
_PLAIN_NUMBER = re.compile(r"[+-]?(\d{1,1000}(\.\d{0,1000})?|\.\d{1,1000})", re.ASCII)
# "12.500" is 12.5 in English notation and 12500 in German notation.
_AMBIGUOUS_NUMBER = re.compile(r"[+-]?[1-9]\d{0,2}\.\d{3}", re.ASCII)
_BOOLEAN_WORDS = dict.fromkeys(("true", "yes", "on", "1"), True)
_BOOLEAN_WORDS |= dict.fromkeys(("false", "no", "off", "0"), False)
_TYPE_LABELS: dict[type, str] = {
    bool: "true or false",
    dict: "an object",
    ExactFloat: "a number",
    float: "a number",
    Fraction: "a number",
    int: "a number",
    list: "a list",
    str: "text",
    type(None): "null",
}


def to_exact_number(value: Json) -> Number | None:
    """Returns the exact decimal value, so that 0.1 is 1/10, or None if `value` is not a number."""
    if type(value) is int or type(value) is Fraction:
        return value
    return Fraction(Decimal(repr(value))) if isinstance(value, float) else None


class AmbiguousNumberError(ValueError):
    """The point in numeric text may be a decimal point or a thousands separator."""

    def __init__(self, text: str) -> None:
        digits = text.strip()
        super().__init__(
            f"{describe_value(text)} could mean two numbers. Write {digits.replace('.', '')} for "
            f"thousands, or {digits}0 for a fraction."
        )


def is_ambiguous_number(value: Json) -> bool:
    return isinstance(value, str) and bool(_AMBIGUOUS_NUMBER.fullmatch(value.strip()))


def parse_plain_number(text: str) -> Fraction | None:
    """Reads digits with an optional sign, taking any point as the decimal point."""
    return Fraction(Decimal(text)) if _PLAIN_NUMBER.fullmatch(text) else None


def read_number(value: Json) -> Number | None:
    """Accepts a number, or numeric text without separators, units or an exponent.

    Raises AmbiguousNumberError for text such as "45.000".
    """
    if not isinstance(value, str):
        return to_exact_number(value)
    if is_ambiguous_number(value):
        raise AmbiguousNumberError(value)
    return parse_plain_number(value.strip())


def to_json_number(number: Number) -> int | float:
    """Exact up to MAX_CALCULATED_PLACES decimal places; otherwise the nearest float.

    Beyond the range of a float, the fraction is dropped.
    """
    if number.denominator == 1 or not -_MAX_FLOAT_MAGNITUDE < number < _MAX_FLOAT_MAGNITUDE:
        return int(number)
    multiplier, remainder = divmod(_CALCULATED_SCALE, number.denominator)
    if remainder:
        return float(number)
    return parse_float(f"{number.numerator * multiplier}e-{MAX_CALCULATED_PLACES}")


def canonicalize_numbers(value: Json) -> Json:
    """Returns a copy in which every whole number is an int, so equal values encode equally."""
    if isinstance(value, float) and value.is_integer():
        decimal = Decimal(repr(value))
        return int(decimal) if decimal == decimal.to_integral_value() else value
    if isinstance(value, list):
        return [canonicalize_numbers(entry) for entry in value]
    if isinstance(value, dict):
        return {key: canonicalize_numbers(entry) for key, entry in value.items()}
    return value


def read_boolean(value: Json) -> bool | None:
    if isinstance(value, str):
        return _BOOLEAN_WORDS.get(value.strip().lower())
    return value if isinstance(value, bool) else None


def describe_type(value: Json) -> str:
    return _TYPE_LABELS.get(type(value), "text")


def is_json_equal(left: Json, right: Json) -> bool:
    """Compares by JSON semantics, recursively: 5 equals 5.0, but true does not equal 1."""
    if type(left) is not type(right):
        # Python compares a float with an int by its binary value, by which 1e23 is not 10**23.
        if describe_type(left) == describe_type(right) == "a number":
            return to_exact_number(left) == to_exact_number(right)
        return isinstance(left, str) and left == right
    if isinstance(left, list):
        return len(left) == len(right) and all(map(is_json_equal, left, right, strict=True))
    if isinstance(left, dict):
        return left.keys() == right.keys() and all(
            is_json_equal(left[key], right[key]) for key in left
        )
    return bool(left == right)
