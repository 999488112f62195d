"""Filters for text, numbers and JSON."""

import html
import math
import re
from fractions import Fraction
from typing import Any
from urllib.parse import quote

import msgspec

from waypost.engine.core.coercion import (
    MAX_CALCULATED_PLACES,
    AmbiguousNumberError,
    Number,
    canonicalize_numbers,
    parse_plain_number,
    read_number,
    to_exact_number,
)
from waypost.engine.core.json_values import (
    Json,
    describe_value,
    dump_json,
    parse_json,
    validate_size,
)
from waypost.engine.core.limits import Limits
from waypost.engine.expressions.evaluation import (
    ABSENT,
    ENTRY_COST,
    EXACT_COST,
    MAX_COST,
    CostMeter,
    ExpressionError,
    limit_number_size,
    to_json_value,
    to_text,
)
from waypost.engine.expressions.registry import FunctionRegistry

FILTERS = FunctionRegistry()

_JSON_LIMITS = Limits(max_data_bytes=MAX_COST)
# Locale data groups digits with a no-break space or a typographic apostrophe.
_SEPARATOR_VARIANTS = str.maketrans("\u00a0\u202f\u2019", "  '")


@FILTERS.register("default", "d", is_linear=False)
def _apply_default(value: Any, default_value: Any = "", boolean: bool = False) -> Any:
    """`default_value` if the path is missing; with `true`, also for null, `false`, 0 or empty."""
    return default_value if value is ABSENT or (boolean and not value) else value


@FILTERS.register("string")
def _to_string(meter: CostMeter, value: Any) -> str:
    """The value as text."""
    return to_text(meter.add_deep_cost(value))


@FILTERS.register("upper")
def _to_uppercase(text: str) -> str:
    """The text in uppercase."""
    return text.upper()


@FILTERS.register("lower")
def _to_lowercase(text: str) -> str:
    """The text in lowercase."""
    return text.lower()


@FILTERS.register("capitalize")
def _to_capitalized(text: str) -> str:
    """The text with its first letter in uppercase and the rest in lowercase."""
    return text.capitalize()


@FILTERS.register("title")
def _to_title_case(meter: CostMeter, text: str) -> str:
    """The text with each word capitalized."""
    meter.add_cost((text.count(" ") + text.count("-")) * ENTRY_COST)
    return " ".join("-".join(map(str.capitalize, word.split("-"))) for word in text.split(" "))


@FILTERS.register("trim")
def _trim_text(meter: CostMeter, text: str, chars: str | None = None) -> str:
    """The text without leading and trailing whitespace, or `chars`."""
    meter.add_cost(len(text) * len(chars or "") // ENTRY_COST)
    return text.strip(chars)


@FILTERS.register("replace")
def _replace_text(meter: CostMeter, text: str, old: str, new: str, count: int = -1) -> str:
    """The text with every `old`, or the first `count` of them, replaced by `new`."""
    meter.add_cost((text.count(old) if count < 0 else min(count, text.count(old))) * len(new))
    return text.replace(old, new, count)


@FILTERS.register("truncate")
def _truncate_text(text: str, length: int = 255, killwords: bool = False, end: str = "...") -> str:
    """At most `length` characters, including `end`; cut at a word boundary unless `killwords`."""
    if length < len(end):
        raise ExpressionError(f"`truncate` needs a length of at least {len(end)}.")
    if len(text) <= length:
        return text
    prefix = text[: length - len(end)]
    return (prefix if killwords else prefix.rsplit(" ", 1)[0]) + end


@FILTERS.register("split")
def _split_text(meter: CostMeter, text: str, separator: str | None = None) -> list[str]:
    """The list of substrings between each `separator`, or between whitespace."""
    pieces = text.split(separator, MAX_COST // ENTRY_COST)
    meter.add_shallow_cost(pieces)
    return pieces


@FILTERS.register("pad")
def _pad_left(meter: CostMeter, text: str, width: int, fill: str = "0") -> str:
    """The text padded on the left to `width` characters with `fill`, by default `0`."""
    if len(fill) != 1:
        raise ExpressionError("`fill` of `pad` must be exactly one character.")
    meter.add_cost(max(width, 0))
    return text.rjust(width, fill)


@FILTERS.register("urlencode")
def _encode_url(meter: CostMeter, value: Any) -> str:
    """The value percent-encoded; an object becomes a query string."""
    if isinstance(value, dict):
        pairs = (
            f"{_quote_component(meter, key)}={_quote_component(meter, child)}"
            for key, child in value.items()
        )
        return "&".join(pairs)
    return _quote_component(meter, value)


def _quote_component(meter: CostMeter, value: Any) -> str:
    raw = to_text(value).encode()
    meter.add_cost(len(raw) * 3)
    return quote(raw, safe="")


@FILTERS.register("escape", "e")
def _escape_html(meter: CostMeter, value: Any) -> str:
    """The text with HTML's special characters escaped."""
    text = to_text(value)
    meter.add_cost(len(text) * 6)
    return html.escape(text)


@FILTERS.register("float")
def _to_float(meter: CostMeter, value: Any, default: Any = ABSENT) -> Any:
    """Plain numeric text as a number. Anything else fails, unless there is a `default`."""
    meter.add_cost(EXACT_COST)
    try:
        number = read_number(value)
    except AmbiguousNumberError as error:
        # `default` is for non-numeric text. Using it here would silently replace a real amount.
        raise ExpressionError(f"{error} Or name its separators with `parse_number`.") from None
    if number is None and default is ABSENT:
        raise ExpressionError(
            f"{describe_value(to_json_value(value))} is not a plain number such as 12500 or 12.5."
        )
    return default if number is None else number


@FILTERS.register("int")
def _to_integer(meter: CostMeter, value: Any, default: Any = ABSENT) -> Any:
    """Like `float`, but truncated to an integer."""
    number = _to_float(meter, value, ABSENT if default is ABSENT else None)
    return default if number is None else int(number)


@FILTERS.register("parse_number")
def _parse_number(
    meter: CostMeter, value: Any, thousands: str = "", point: str = ".", default: Any = ABSENT
) -> Any:
    """Text with the given separators as a number. Other text fails, unless there is a `default`."""
    thousands = thousands.translate(_SEPARATOR_VARIANTS)
    separators = thousands + point
    if (
        len(thousands) > 1
        or len(point) != 1
        or thousands == point
        or re.search(r"[\d+-]", separators)
    ):
        raise ExpressionError(
            "`thousands` and `point` of `parse_number` must be two different characters other "
            "than digits and signs, as in `parse_number('.', ',')`. `thousands` may be empty."
        )
    meter.add_cost(EXACT_COST * 2)
    number = (
        _parse_localized_number(value, thousands, point)
        if isinstance(value, str)
        else to_exact_number(value)
    )
    if number is None and default is ABSENT:
        example = f"12{thousands}500{point}75"
        raise ExpressionError(
            f"{describe_value(to_json_value(value))} is not a number in the format {example}."
        )
    return default if number is None else number


def _parse_localized_number(text: str, thousands: str, point: str) -> Number | None:
    separator = re.escape(thousands)
    # Groups of three digits, or the Indian grouping of 12,34,567.
    grouped_pattern = (
        rf"[1-9]\d{{0,2}}(?:{separator}\d{{3}}){{1,300}}"
        rf"|[1-9]\d?(?:{separator}\d\d){{1,300}}{separator}\d{{3}}"
    )
    match = re.fullmatch(
        rf"([+-]?)(\d*|{grouped_pattern})(?:{re.escape(point)}(\d*))?",
        text.strip().translate(_SEPARATOR_VARIANTS),
        re.ASCII,
    )
    if match is None:
        return None
    sign, integer_digits, fraction_digits = match.groups("")
    return parse_plain_number(f"{sign}{integer_digits.replace(thousands, '')}.{fraction_digits}")


@FILTERS.register("abs")
def _get_absolute_value(number: Number) -> Number:
    """The absolute value."""
    return -number if number < 0 else number


@FILTERS.register("round")
def _round_number(
    meter: CostMeter, number: Number, precision: int = 0, method: str = "common"
) -> Number:
    """Rounded to `precision` places: half away from zero, unless `method` is `ceil` or `floor`."""
    if abs(precision) > MAX_CALCULATED_PLACES:
        raise ExpressionError(f"A number can be rounded to at most {MAX_CALCULATED_PLACES} places.")
    meter.add_cost(EXACT_COST * 2)
    scale = Fraction(10) ** precision
    scaled = number * scale
    if method == "common":
        rounded = math.floor(abs(scaled) + Fraction(1, 2)) * (-1 if scaled < 0 else 1)
    elif method in ("ceil", "floor"):
        rounded = math.ceil(scaled) if method == "ceil" else math.floor(scaled)
    else:
        raise ExpressionError("`method` of `round` must be common, ceil or floor.")
    return limit_number_size(rounded / scale)


@FILTERS.register("format_number")
def _format_number(
    meter: CostMeter, number: Number, places: int = 2, thousands: str = "", point: str = "."
) -> str:
    """The number as text, with exactly `places` decimal places and the given separators."""
    if places < 0 or max(len(thousands), len(point)) > 1:
        raise ExpressionError(
            "`format_number` takes 0 or more places, and separators of one character."
        )
    rounded = _round_number(meter, number, places)
    integer_part, fraction = divmod(int(abs(rounded) * 10**places), 10**places)
    text = ("-" if rounded < 0 else "") + f"{integer_part:,}".replace(",", thousands)
    return f"{text}{point}{fraction:0{places}}" if places else text


@FILTERS.register("tojson")
def _to_json(meter: CostMeter, value: Any, indent: int = 0) -> str:
    """The value serialized as JSON text."""
    if not 0 <= indent <= 8:
        raise ExpressionError("`indent` of `tojson` must be from 0 to 8.")
    text = dump_json(meter.add_deep_cost(value))
    if not indent:
        return text
    # Add the worst-case size of the indentation before allocating it.
    container_count = text.count("[") + text.count("{")
    meter.add_cost(
        (text.count(",") + 2 * container_count)
        * indent
        * min(container_count, _JSON_LIMITS.max_nesting)
    )
    return msgspec.json.format(text, indent=indent)


@FILTERS.register("fromjson")
def _from_json(meter: CostMeter, text: str) -> Json:
    """The value parsed from JSON text."""
    meter.add_cost(sum(map(text.count, ",[{")) * ENTRY_COST)
    value = parse_json(text, _JSON_LIMITS)
    validate_size(value, "The JSON", _JSON_LIMITS)
    return canonicalize_numbers(value) if meter.canonicalizes_numbers else value
