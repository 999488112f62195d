"""Filters for dates and times. Days are calendar days; hours and smaller units are elapsed time."""

import re
from calendar import monthrange
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from typing import Any
from zoneinfo import ZoneInfo

from waypost.engine.core.coercion import Number
from waypost.engine.core.datetimes import is_date, parse_timestamp
from waypost.engine.core.json_values import describe_value
from waypost.engine.expressions.evaluation import (
    EXACT_COST,
    CostMeter,
    ExpressionError,
    to_json_value,
)
from waypost.engine.expressions.registry import FunctionRegistry

FILTERS = FunctionRegistry()

_UTC = ZoneInfo("UTC")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_SECONDS_PER_UNIT = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86_400, "weeks": 604_800}
# An allowlist, because C's strftime also accepts field widths and platform-dependent directives.
_ALLOWED_DATE_FORMAT = re.compile(r"(?:[^%\0]|%-[dHIjmMS]|%[aAbBdfGHIjmMpSuVyYzZ%]){0,200}")


def _coerce_timestamp(meter: CostMeter, value: Any, zone: ZoneInfo | None) -> datetime:
    meter.add_cost(EXACT_COST)
    timestamp = value if isinstance(value, datetime) else parse_timestamp(value, zone)
    return timestamp.astimezone(zone) if zone else timestamp


def _coerce_timestamp_or_date(meter: CostMeter, value: Any, zone: ZoneInfo | None) -> datetime:
    """Also accepts a date without `zone`, for filters whose result doesn't depend on its zone."""
    return _coerce_timestamp(meter, value, zone or (_UTC if is_date(value) else None))


def _add_elapsed_seconds(timestamp: datetime, seconds: Number) -> datetime:
    shifted = timestamp.astimezone(UTC) + round(seconds * 10**6) * _MICROSECOND
    return shifted.astimezone(timestamp.tzinfo)


def _to_seconds(span: timedelta) -> Fraction:
    return Fraction(span // _MICROSECOND, 10**6)


def _validate_format(format: str) -> str:
    if not _ALLOWED_DATE_FORMAT.fullmatch(format):
        raise ExpressionError(
            f"{describe_value(format)} is not a date format such as '%d.%m.%Y %H:%M'."
        )
    return format


@FILTERS.register("datetime", "in_zone")
def _to_datetime(meter: CostMeter, value: Any, zone: ZoneInfo | None = None) -> datetime:
    """The time converted to `zone`. A date, or a time without an offset, is read in that zone."""
    return _coerce_timestamp(meter, value, zone)


@FILTERS.register("parse_date")
def _parse_date(meter: CostMeter, text: str, format: str, zone: ZoneInfo | None = None) -> Any:
    """Text in `format` as a time, or as a date if the format has no hour and `zone` is not set."""
    meter.add_cost(EXACT_COST * 2)
    input_text, pattern = text.strip(), _validate_format(format).replace("%-", "%")
    if not re.search("%[GyY]", format.replace("%%", "")):
        # `strptime` raises ValueError for a day of the month without a year.
        input_text, pattern = f"{input_text} 1900", f"{pattern} %Y"
    try:
        parsed = datetime.strptime(input_text, pattern)  # noqa: DTZ007
    except ValueError, re.error:
        raise ExpressionError(
            f"{describe_value(text)} is not a date in the format {describe_value(format)}."
        ) from None
    if zone is None and not re.search("%-?[HIz]", format):
        return parsed.date().isoformat()
    return _coerce_timestamp(meter, parsed.isoformat(), zone)


@FILTERS.register("date_add")
def _add_to_date(
    meter: CostMeter,
    value: Any,
    days: Number = 0,
    hours: Number = 0,
    minutes: Number = 0,
    seconds: Number = 0,
    weeks: int = 0,
    months: int = 0,
    years: int = 0,
    zone: ZoneInfo | None = None,
) -> Any:
    """Adds the units, largest first. Whole days and longer keep the time of day in `zone`."""
    timestamp = _coerce_timestamp_or_date(meter, value, zone)
    if months or years:
        year, month = divmod((timestamp.year + years) * 12 + timestamp.month - 1 + months, 12)
        day = min(timestamp.day, monthrange(year, month + 1)[1])
        timestamp = timestamp.replace(year, month + 1, day)
    if calendar_days := int(days) + 7 * weeks:
        timestamp += timedelta(days=calendar_days)
    elapsed = (((days - int(days)) * 24 + hours) * 60 + minutes) * 60 + seconds
    if zone is None and is_date(value):
        if elapsed:
            raise ExpressionError(
                f"{describe_value(value)} has no time of day. Add `zone=` to start at midnight."
            )
        return timestamp.date().isoformat()
    return _add_elapsed_seconds(timestamp, elapsed)


@FILTERS.register("date_diff")
def _compute_date_difference(
    meter: CostMeter, value: Any, since: Any, unit: str = "days"
) -> Number:
    """The time elapsed from `since`, with fractions, in seconds, minutes, hours, days or weeks."""
    if unit not in _SECONDS_PER_UNIT:
        raise ExpressionError(f"The unit of `date_diff` is one of {', '.join(_SECONDS_PER_UNIT)}.")
    zone = _UTC if is_date(value) and is_date(since) else None
    end, start = (
        _coerce_timestamp(meter, operand, zone).astimezone(UTC) for operand in (value, since)
    )
    return _to_seconds(end - start) / _SECONDS_PER_UNIT[unit]


@FILTERS.register("date")
def _to_date(meter: CostMeter, value: Any, zone: ZoneInfo | None = None) -> str:
    """The date, as `YYYY-MM-DD`."""
    return _coerce_timestamp_or_date(meter, value, zone).date().isoformat()


@FILTERS.register("at_time")
def _set_time_of_day(
    meter: CostMeter, value: Any, time: str, zone: ZoneInfo | None = None
) -> datetime:
    """The same date at a time of day such as `'09:00'`."""
    timestamp = _coerce_timestamp(meter, value, zone)
    wall_time = parse_timestamp(f"{timestamp.date()}T{time.strip().zfill(5)}", _UTC).time()
    return _add_elapsed_seconds(datetime.combine(timestamp.date(), wall_time, timestamp.tzinfo), 0)


@FILTERS.register("weekday")
def _get_weekday(meter: CostMeter, value: Any, zone: ZoneInfo | None = None) -> int:
    """1 for Monday to 7 for Sunday."""
    return _coerce_timestamp_or_date(meter, value, zone).isoweekday()


@FILTERS.register("format_date", "strftime")
def _format_date(meter: CostMeter, value: Any, format: str, zone: ZoneInfo | None = None) -> str:
    """The time as text, in a format such as `'%d.%m.%Y %H:%M'`."""
    return _coerce_timestamp_or_date(meter, value, zone).strftime(_validate_format(format))


@FILTERS.register("timestamp")
def _to_unix_timestamp(meter: CostMeter, value: Any) -> Number:
    """The Unix time in seconds, with fractions."""
    return _to_seconds(_coerce_timestamp(meter, value, None) - _EPOCH)


@FILTERS.register("from_timestamp")
def _from_timestamp(meter: CostMeter, seconds: Number, zone: ZoneInfo | None = None) -> datetime:
    """The time for a Unix time in seconds."""
    if seconds > 10**12:
        raise ExpressionError(
            f"{describe_value(to_json_value(seconds))} is too large; divide milliseconds by 1000."
        )
    return _coerce_timestamp(meter, _add_elapsed_seconds(_EPOCH, seconds), zone)
