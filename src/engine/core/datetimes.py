"""Parses and formats timestamps, dates and time zones."""

import re
from bisect import bisect_left
from datetime import UTC, date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from waypost.engine.core.json_values import Json, describe_value
from waypost.engine.core.validation import suggest_nearest

_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_TIMESTAMP = re.compile(
    r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d([.,]\d+)?)? ?(Z|[+-]\d\d(:?\d\d){0,2})?", re.ASCII
)
_EXAMPLE_TIMESTAMP = "2027-03-04T09:00:00+01:00"


def parse_timestamp(value: Json, default_zone: ZoneInfo | None = None) -> datetime:
    """Parses ISO 8601. Raises ValueError if `value` has no offset and `default_zone` is None."""
    text = value.strip().upper() if isinstance(value, str) else ""
    if not (_TIMESTAMP.fullmatch(text) or _DATE.fullmatch(text)):
        raise ValueError(
            f"{describe_value(value)} is not a date and time such as {_EXAMPLE_TIMESTAMP}."
        )
    try:
        # Python would parse hour 24 as midnight of the next day, which changes the date.
        if text[11:13] == "24":
            raise ValueError("hour must be in 0..23")
        timestamp = datetime.fromisoformat(text[:11] + text[11:].replace(" ", ""))
    except ValueError as error:
        raise ValueError(f"{describe_value(value)} is not a real date and time: {error}.") from None
    if timestamp.tzinfo is None:
        if default_zone is None:
            raise ValueError(
                f"{describe_value(value)} has no time zone. End it with Z or an offset, as in "
                f"{_EXAMPLE_TIMESTAMP}."
            )
        timestamp = timestamp.replace(tzinfo=default_zone)
    try:
        return timestamp.astimezone(UTC).astimezone(timestamp.tzinfo)
    except OverflowError:
        raise ValueError(f"{describe_value(value)} is outside the years 1 to 9999.") from None


def parse_date(value: Json) -> date:
    if not is_date(value):
        raise ValueError(f"{describe_value(value)} is not a date written as YYYY-MM-DD.")
    try:
        return date.fromisoformat(value.strip())
    except ValueError as error:
        raise ValueError(f"{describe_value(value)} is not a real date: {error}.") from None


def is_date(value: Json) -> bool:
    """Returns whether `value` has the form YYYY-MM-DD, without a time."""
    return isinstance(value, str) and bool(_DATE.fullmatch(value.strip()))


def format_timestamp(timestamp: datetime) -> str:
    return timestamp.isoformat()


def resolve_wall_time(wall_time: datetime) -> datetime:
    """Converts `wall_time` to UTC across daylight saving transitions.

    A repeated time resolves to its first occurrence, and a skipped time to the end of the gap.
    """
    with_old_offset, with_new_offset = (
        wall_time.replace(fold=fold).astimezone(UTC) for fold in (0, 1)
    )
    if with_old_offset <= with_new_offset:
        return with_old_offset
    seconds = bisect_left(
        range(int((with_old_offset - with_new_offset).total_seconds())),
        True,
        key=lambda elapsed: (
            (with_new_offset + timedelta(seconds=elapsed)).astimezone(wall_time.tzinfo) >= wall_time
        ),
    )
    return with_new_offset + timedelta(seconds=seconds)


def get_zone(name: str) -> ZoneInfo:
    """Looks up an IANA time zone, case-insensitively. Raises ValueError if `name` is unknown."""
    zone_names_by_folded_name = _load_zone_names()
    folded_name = name.strip().casefold() if isinstance(name, str) else ""
    if folded_name not in zone_names_by_folded_name:
        hint = (
            suggest_nearest(name, zone_names_by_folded_name.values())
            or " Write a name such as Europe/Berlin or UTC."
        )
        raise ValueError(f"{describe_value(name)} is not a time zone.{hint}")
    return ZoneInfo(zone_names_by_folded_name[folded_name])


@cache
def _load_zone_names() -> dict[str, str]:
    # "localtime" is excluded because it depends on the host.
    return {name.casefold(): name for name in available_timezones() - {"localtime"}}
