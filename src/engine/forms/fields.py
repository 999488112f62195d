"""The declaration of a form field, and the parser and constraints of each field type."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool, StrictInt, StrictStr

from waypost.engine.core.coercion import (
    describe_type,
    is_ambiguous_number,
    read_boolean,
    read_number,
    to_exact_number,
    to_json_number,
)
from waypost.engine.core.datetimes import format_timestamp, parse_date, parse_timestamp
from waypost.engine.core.json_values import Json, JsonObject, describe_value
from waypost.engine.core.regex import RegexPattern
from waypost.engine.core.validation import JsonFloat, StrictModel, suggest_nearest
from waypost.engine.expressions.keys import format_key

Count = Annotated[StrictInt, Field(ge=0)]
Scalar = StrictStr | StrictBool | StrictInt | JsonFloat

_EMAIL = re.compile(r'[^\s\0-\x1f@<>(),;:"\\\[\]]{1,64}@(?:[^\W_][\w-]{0,62}\.)+[^\W_][\w-]{1,62}')


class Option(StrictModel):
    value: Scalar
    label: str | None = None


class FormField(StrictModel):
    type: Literal[
        "text",
        "textarea",
        "number",
        "integer",
        "boolean",
        "date",
        "datetime",
        "email",
        "select",
        "multiselect",
        "user",
        "file",
        "list",
    ]
    label: str | None = None
    description: str | None = None
    help_text: str | None = Field(None, description="Shown beneath the field.")
    placeholder: str | None = Field(None, description="Shown in the field while it is empty.")
    required: bool = False
    default: Any = Field(None, description="Used when no value is given.")
    min: Any = Field(None, description="The lowest number, or the earliest date or time.")
    max: Any = Field(None, description="The highest number, or the latest date or time.")
    min_length: Count | None = None
    max_length: Count | None = None
    pattern: str | None = Field(None, description="An RE2 pattern that the whole text must match.")
    options: list[Scalar | Option] | None = Field(None, min_length=1)
    min_items: Count | None = None
    max_items: Count | None = None
    fields: dict[str, Any] | None = Field(None, description="The fields of each row of a list.")


def _parse_text(value: Json) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{describe_value(value)} is not text.")
    return value


def _parse_number(value: Json) -> Json:
    number = read_number(value)
    if number is None:
        raise ValueError(
            f"{describe_value(value)} is not a plain number. Write digits with no thousands "
            "separator or unit, and a point before any fraction: 12500 or 12500.75."
        )
    return to_json_number(number) if isinstance(value, str) else value


def _parse_integer(value: Json) -> int:
    number = None if is_ambiguous_number(value) else read_number(value)
    # "12.000" is 12 in English notation and 12000 in German notation.
    if number is None or number.denominator != 1 or re.search(r"\.000\s*$", str(value)):
        raise ValueError(
            f"{describe_value(value)} is not a whole number. Write digits only: 12500."
        )
    return int(number)


def _parse_boolean(value: Json) -> bool:
    boolean = read_boolean(value)
    if boolean is None:
        raise ValueError(f"{describe_value(value)} is not true or false.")
    return boolean


def _parse_datetime(value: Json) -> str:
    text = format_timestamp(parse_timestamp(value))
    return text.replace("+00:00", "Z") if value.strip().endswith(("Z", "z")) else text


def _parse_email(value: Json) -> str:
    address = _parse_text(value).strip()
    if len(address) > 254 or not _EMAIL.fullmatch(address):
        raise ValueError(
            f"{describe_value(value)} is not one email address, such as ana@example.com."
        )
    return address


def _parse_reference(value: Json) -> str:
    return _parse_text(value).strip()


@dataclass(frozen=True, slots=True)
class FieldType:
    parse: Callable[[Json], Json]
    schema: JsonObject
    # The constraint keys that this type accepts.
    constraint_keys: tuple[str, ...] = ()
    # Makes a value comparable with `min` and `max`.
    sort_key: Callable[[Json], Any] = to_exact_number


_TEXT_KEYS = ("minLength", "maxLength", "pattern")
_RANGE_KEYS = ("min", "max")
_COUNT_KEYS = ("minItems", "maxItems")
CONSTRAINT_KEYS = (*_TEXT_KEYS, *_RANGE_KEYS, *_COUNT_KEYS, "options", "fields")

FIELD_TYPES = {
    "text": FieldType(_parse_text, {"type": "string"}, _TEXT_KEYS),
    "textarea": FieldType(_parse_text, {"type": "string"}, _TEXT_KEYS),
    "number": FieldType(_parse_number, {"type": "number"}, _RANGE_KEYS),
    "integer": FieldType(_parse_integer, {"type": "integer"}, _RANGE_KEYS),
    "boolean": FieldType(_parse_boolean, {"type": "boolean"}),
    "date": FieldType(
        lambda value: parse_date(value).isoformat(),
        {"type": "string", "format": "date"},
        _RANGE_KEYS,
        parse_date,
    ),
    "datetime": FieldType(
        _parse_datetime,
        {"type": "string", "format": "date-time"},
        _RANGE_KEYS,
        lambda value: parse_timestamp(value).astimezone(UTC),
    ),
    "email": FieldType(_parse_email, {"type": "string", "format": "email"}, _TEXT_KEYS),
    "select": FieldType(lambda value: value, {}, ("options",)),
    "multiselect": FieldType(
        lambda value: value if isinstance(value, list) else [value],
        {"type": "array", "uniqueItems": True},
        ("options", *_COUNT_KEYS),
    ),
    "user": FieldType(_parse_reference, {"type": "string", "format": "user"}),
    "file": FieldType(_parse_reference, {"type": "string", "format": "file"}),
    "list": FieldType(lambda value: value, {"type": "array"}, ("fields", *_COUNT_KEYS)),
}


class OptionIndex:
    """Looks up an option by exact value, or else by a unique case-insensitive value or label."""

    def __init__(self, declared_options: list[Any]) -> None:
        self.options = [
            entry if isinstance(entry, Option) else Option(value=entry)
            for entry in declared_options
        ]
        self._values_by_exact_key = {
            (describe_type(entry.value), entry.value): entry.value for entry in self.options
        }
        if len(self._values_by_exact_key) < len(self.options):
            raise ValueError("Two options have the same value.")
        self._values_by_spelling: dict[str, list[Json]] = {}
        for option in self.options:
            for spelling in {
                _normalize_option(option.value),
                _normalize_option(option.label or option.value),
            }:
                self._values_by_spelling.setdefault(spelling, []).append(option.value)

    def find_option(self, value: Json) -> Json:
        """Returns the matching option's value. Raises ValueError unless exactly one matches."""
        if not isinstance(value, list | dict):
            if (describe_type(value), value) in self._values_by_exact_key:
                return self._values_by_exact_key[describe_type(value), value]
            if len(matches := self._values_by_spelling.get(_normalize_option(value), [])) == 1:
                return matches[0]
        option_descriptions = [describe_value(option.value) for option in self.options[:20]]
        ellipsis = ", …" if len(self.options) > 20 else ""
        hint_candidates = [
            entry.value for entry in self.options[:500] if isinstance(entry.value, str)
        ]
        hint = suggest_nearest(value, hint_candidates) if isinstance(value, str) else ""
        raise ValueError(
            f"{describe_value(value)} is not one of "
            f"{', '.join(option_descriptions)}{ellipsis}.{hint}"
        )


def _normalize_option(value: Json) -> str:
    return value.strip().casefold() if isinstance(value, str) else format_key(value)


def check_text(field: FormField, pattern: RegexPattern | None, text: str) -> None:
    if field.min_length is not None and len(text.strip()) < field.min_length:
        raise ValueError(f"Write at least {field.min_length} characters.")
    if field.max_length is not None and len(text) > field.max_length:
        raise ValueError(f"Write at most {field.max_length} characters, not {len(text)}.")
    if pattern and not pattern.matches_fully(text):
        raise ValueError(f"{describe_value(text)} doesn't match the pattern {field.pattern}.")


def check_count(field: FormField, entries: list[Json]) -> None:
    if field.min_items is not None and len(entries) < field.min_items:
        raise ValueError(f"Give at least {field.min_items}, not {len(entries)}.")
    if field.max_items is not None and len(entries) > field.max_items:
        raise ValueError(f"Give at most {field.max_items}, not {len(entries)}.")
