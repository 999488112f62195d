"""Registers Python functions as filters or tests. Parameter annotations select the coercions."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from inspect import Parameter, Signature, signature
from typing import Any
from zoneinfo import ZoneInfo

from waypost.engine.core.coercion import Number, describe_type
from waypost.engine.core.datetimes import get_zone
from waypost.engine.core.json_values import Json, describe_value
from waypost.engine.expressions.evaluation import (
    CostMeter,
    ExpressionError,
    to_json_value,
    to_number,
    to_text,
)


def _coerce_text(value: Any) -> str:
    if not isinstance(value, datetime) and describe_type(value) not in ("text", "a number"):
        raise ExpressionError(f"{describe_value(value)} is not text.")
    return to_text(value)


def _coerce_integer(value: Any) -> int:
    number = to_number(value)
    if number.denominator != 1:
        raise ExpressionError(f"{describe_value(to_json_value(value))} is not a whole number.")
    return int(number)


def _coerce_list(value: Any) -> list[Json]:
    if not isinstance(value, list):
        raise ExpressionError(f"{describe_value(to_json_value(value))} is not a list.")
    return value


_CONVERTERS: dict[object, Callable[[Any], Any]] = {
    Any: lambda value: value,
    bool: bool,
    int: _coerce_integer,
    list[Json]: _coerce_list,
    Number: to_number,
    str: _coerce_text,
    str | None: lambda value: None if value is None else _coerce_text(value),
    ZoneInfo | None: lambda value: None if value is None else get_zone(_coerce_text(value)),
}


class ExpressionFunction:
    def __init__(
        self, name: str, implementation: Callable[..., Any], *, is_linear: bool = True
    ) -> None:
        """`is_linear` is False if the running time is independent of the size of the input."""
        self.name, self.description = name, implementation.__doc__ or ""
        self._implementation, self._is_linear = implementation, is_linear
        parameters = dict(signature(implementation).parameters)
        self._is_metered = parameters.pop("meter", None) is not None
        subject, *argument_parameters = parameters.values()
        self._convert_subject = _CONVERTERS[subject.annotation]
        self.converters = {
            parameter.name: _CONVERTERS[parameter.annotation] for parameter in argument_parameters
        }
        self._signature = Signature(
            [parameter.replace(annotation=Parameter.empty) for parameter in argument_parameters]
        )

    @property
    def usage(self) -> str:
        return f"{self.name}({', '.join(self.converters)})" if self.converters else self.name

    def bind_arguments[T](self, positional: Sequence[T], keywords: Mapping[str, T]) -> dict[str, T]:
        try:
            return self._signature.bind(*positional, **keywords).arguments
        except TypeError as error:
            raise ExpressionError(f"`{self.name}`: {error}. Write `{self.usage}`.") from None

    def apply_to(self, meter: CostMeter, subject: Any, arguments: Mapping[str, Any]) -> Any:
        """The caller must already have converted `arguments` with `converters`."""
        subject = self._convert_subject(subject)
        if self._is_linear:
            meter.add_shallow_cost(subject)
        if self._is_metered:
            return self._implementation(meter, subject, **arguments)
        return self._implementation(subject, **arguments)


class FunctionRegistry(dict[str, ExpressionFunction]):
    def register[T](
        self, *names: str, is_linear: bool = True
    ) -> Callable[[Callable[..., T]], Callable[..., T]]:
        """The function's docstring is its description in docs/expressions.md.

        Its parameter names, after `meter` and the input value, are public: templates use them.
        """

        def register_function(implementation: Callable[..., T]) -> Callable[..., T]:
            function = ExpressionFunction(names[0], implementation, is_linear=is_linear)
            self.update(dict.fromkeys(names, function))
            return implementation

        return register_function
