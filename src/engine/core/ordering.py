"""Parses the operands of a condition's ordering operators and of `between`."""

import re
from datetime import UTC, time
from enum import StrEnum
from typing import Any, NamedTuple

from waypost.engine.core.coercion import read_number
from waypost.engine.core.datetimes import is_date, parse_date, parse_timestamp
from waypost.engine.core.json_values import Json, describe_value

_DATE_PREFIX = re.compile(r"\s*\d{4}-\d\d-\d\d", re.ASCII)
_TIME_OF_DAY = re.compile(r"([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?", re.ASCII)


class OrderedKind(StrEnum):
    NUMBER = "a plain number such as 12500 or 12.5"
    DATE = "a date such as 2027-03-04"
    DATETIME = "a date and time such as 2027-03-04T09:00:00+01:00"
    TIME_OF_DAY = "a time of day such as 09:00"


class Ordered(NamedTuple):
    kind: OrderedKind
    # Comparable with every other key of the same kind.
    key: Any


def read_ordered(value: Json, other: Ordered | None = None) -> Ordered:
    """Raises ValueError if `value` is not orderable, or its kind differs from that of `other`."""
    ordered = _parse_ordered(value)
    if ordered and (other is None or other.kind is ordered.kind):
        return ordered
    subject = "A missing or null value" if value is None else describe_value(value)
    if other is None:
        raise ValueError(f"{subject} is not {OrderedKind.NUMBER}, an ISO 8601 date, or a time.")
    hint = get_conversion_hint(ordered.kind, other.kind) if ordered else ""
    raise ValueError(f"{subject} is not {other.kind}.{hint}")


def get_conversion_hint(*kinds: OrderedKind) -> str:
    """A date can't be compared with a timestamp, because the date's time zone is unknown."""
    if set(kinds) != {OrderedKind.DATE, OrderedKind.DATETIME}:
        return ""
    return " Convert one side with `| date(zone)` or `| datetime(zone)`."


def _parse_ordered(value: Json) -> Ordered | None:
    if (number := read_number(value)) is not None:
        return Ordered(OrderedKind.NUMBER, number)
    if not isinstance(value, str):
        return None
    if is_date(value):
        return Ordered(OrderedKind.DATE, parse_date(value))
    if _DATE_PREFIX.match(value):
        return Ordered(OrderedKind.DATETIME, parse_timestamp(value).astimezone(UTC))
    if _TIME_OF_DAY.fullmatch(text := value.strip()):
        return Ordered(OrderedKind.TIME_OF_DAY, time.fromisoformat(text))
    return None
