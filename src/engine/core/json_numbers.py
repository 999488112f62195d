"""JSON numbers that keep their exact decimal value.

A JSON number with a fraction or an exponent is a plain `float` if that float's shortest
representation has the same value, and an `ExactFloat` otherwise. In both cases
`Decimal(repr(number))` is the value that was written.
"""

import math
import operator
from collections.abc import Callable
from decimal import MAX_PREC, Context, Decimal, InvalidOperation
from typing import Self

MAX_DECIMAL_PLACES = 1000
# A float preserves any 15 significant digits; the decimal point is the 16th character.
_MAX_LOSSLESS_LITERAL_LENGTH = 16
# Beyond these powers of ten a number keeps an exponent, so that `1e-999` stays short.
_POSITIONAL_EXPONENTS = range(-20, 40)
_MAX_PRECISION_CONTEXT = Context(prec=MAX_PREC)


def _create_comparison(compare: Callable[[Decimal, Decimal], bool]) -> Callable[..., bool]:
    def compare_exactly(self: ExactFloat, other: object) -> bool:
        if isinstance(other, float) and math.isfinite(other):
            return compare(Decimal(repr(self)), Decimal(str(other)))
        if isinstance(other, float):
            return compare(float(self), other)  # type: ignore[arg-type]
        return compare(Decimal(repr(self)), other)  # type: ignore[arg-type]

    return compare_exactly


class ExactFloat(float):
    """A float whose text form, comparisons and JSON encoding use all of its decimal digits.

    It subclasses `float`, where `Decimal` would raise TypeError in `amount * 1.19`, so that
    users' actions and libraries handle a long number wherever they handle a short one.
    """

    __slots__ = ("_text",)
    _text: str

    def __new__(cls, text: str) -> Self:
        number = super().__new__(cls, text)
        number._text = text
        return number

    def __repr__(self) -> str:
        return self._text

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self._text,)

    def __hash__(self) -> int:
        return hash(Decimal(self._text))

    def __bool__(self) -> bool:
        return bool(Decimal(self._text))

    __eq__ = _create_comparison(operator.eq)
    __ne__ = _create_comparison(operator.ne)
    __lt__ = _create_comparison(operator.lt)
    __le__ = _create_comparison(operator.le)
    __gt__ = _create_comparison(operator.gt)
    __ge__ = _create_comparison(operator.ge)


def parse_float(text: str) -> float:
    """Converts a number literal without rounding. Raises ValueError if it is out of range."""
    number = float(text)
    if len(text) <= _MAX_LOSSLESS_LITERAL_LENGTH and "e" not in text and "E" not in text:
        return number
    shortest_text = repr(number)
    if shortest_text == text:
        return number
    if math.isinf(number):
        raise ValueError("The number is too large")
    try:
        decimal = Decimal(text)
    except InvalidOperation:
        raise ValueError("The number's exponent is out of range") from None
    if decimal == Decimal(shortest_text):
        return number
    if -int(decimal.as_tuple().exponent) > MAX_DECIMAL_PLACES:
        raise ValueError(f"The number has more than {MAX_DECIMAL_PLACES:,} decimal places")
    decimal = decimal.normalize(_MAX_PRECISION_CONTEXT)
    if decimal.adjusted() not in _POSITIONAL_EXPONENTS:
        return ExactFloat(f"{decimal:e}")
    integer_digits, _, fraction_digits = f"{decimal:f}".partition(".")
    return ExactFloat(f"{integer_digits}.{fraction_digits or '0'}")
