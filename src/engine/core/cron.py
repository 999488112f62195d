"""Parses cron expressions and computes their fire times.

croniter only expands the fields. This module combines the day fields and handles daylight saving
time, because croniter fires twice in a repeated hour and ignores the day of the month if the day
of the week has a `#`.
"""

import heapq
import re
from bisect import bisect_left
from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import MAXYEAR, UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache
from zoneinfo import ZoneInfo

from croniter import croniter

from waypost.engine.core.datetimes import get_zone, resolve_wall_time
from waypost.engine.core.json_values import describe_value

_MINUTE, _HOUR, _DAY, _MONTH, _WEEKDAY = range(5)
_FIELD_SPECS = (
    ("a minute", range(60), "0-59"),
    ("an hour", range(24), "0-23"),
    ("a day of the month", range(1, 32), "1-31 or L"),
    ("a month", range(1, 13), "1-12 or JAN-DEC"),
    ("a day of the week", range(7), "0-7 or SUN-SAT, 5L or FRI#2"),
)
_SHORTHANDS = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}
_VALUE_PATTERN = r"[0-9]{1,2}|[a-z]{3}"
_TERM = re.compile(
    rf"(?:\*|(?P<low>{_VALUE_PATTERN})(?:-(?P<high>{_VALUE_PATTERN}))?)(?:/[0-9]{{1,3}})?"
)
_NTH_WEEKDAY = re.compile(rf"({_VALUE_PATTERN})#([1-5])|({_VALUE_PATTERN})l|l([0-7])")
# Represents `L`: the last day of the month, or a weekday's last occurrence in the month.
_LAST = -1
_MAX_EXPRESSION_LENGTH = 1000
# The longest interval between two occurrences of 29 February on the same weekday.
_MAX_GAP_YEARS = 40


@dataclass(frozen=True, slots=True)
class _CronExpression:
    times_of_day: list[time]
    days: set[int]
    months: list[int]
    # Pairs of a weekday and its occurrence in the month: 1 to 5, `_LAST`, or None for all.
    weekdays: set[tuple[int, int | None]]
    needs_both_days: bool
    has_fixed_hour: bool

    def iter_dates(self, start: date) -> Iterator[date]:
        year = last_matching_year = start.year
        while year <= min(last_matching_year + _MAX_GAP_YEARS, MAXYEAR - 1):
            for month in self.months:
                if (year, month) >= (start.year, start.month):
                    for day in self._iter_month_days(year, month):
                        last_matching_year = year
                        if day >= start:
                            yield day
            year += 1

    def _iter_month_days(self, year: int, month: int) -> Iterator[date]:
        first_weekday, day_count = monthrange(year, month)
        for day in range(1, day_count + 1):
            weekday = (first_weekday + day) % 7
            occurrences = (None, (day + 6) // 7, _LAST if day + 7 > day_count else None)
            matches_weekday = any(
                (weekday, occurrence) in self.weekdays for occurrence in occurrences
            )
            matches_day = day in self.days or (day == day_count and _LAST in self.days)
            if (
                (matches_day and matches_weekday)
                if self.needs_both_days
                else (matches_day or matches_weekday)
            ):
                yield date(year, month, day)


def find_cron_error(expression: str) -> str | None:
    try:
        if next(_parse_expression(expression).iter_dates(date(2000, 1, 1)), None) is None:
            return f"{describe_value(expression)} never fires: none of its months has such a day."
    except ValueError as error:
        return str(error)
    return None


def iter_fire_times(expression: str, zone: str, after: datetime) -> Iterator[datetime]:
    """Yields the fire times strictly after `after`, each with the UTC offset of `zone` then."""
    cron, zone_info = _parse_expression(expression), get_zone(zone)
    if not 1 < after.year < MAXYEAR:
        raise ValueError("A schedule's times must be in the years 2 to 9998.")
    return _generate_fire_times(cron, zone_info, after.astimezone(UTC))


def _generate_fire_times(
    cron: _CronExpression, zone: ZoneInfo, after: datetime
) -> Iterator[datetime]:
    # Before a backward transition, wall times earlier than that of `after` will occur again.
    offset = min(_get_utc_offset(after, zone), _get_utc_offset(after + timedelta(days=1), zone))
    start = (after + offset).replace(tzinfo=None)
    folds = (0,) if cron.has_fixed_hour else (0, 1)
    for instant in heapq.merge(*(_iter_instants(cron, zone, start, fold) for fold in folds)):
        if instant > after:
            after = instant
            # With a ZoneInfo, the two occurrences of a repeated hour would compare as equal.
            yield instant.astimezone(timezone(_get_utc_offset(instant, zone)))


def _iter_instants(
    cron: _CronExpression, zone: ZoneInfo, start: datetime, fold: int
) -> Iterator[datetime]:
    for day in cron.iter_dates(start.date()):
        first_index = bisect_left(cron.times_of_day, start.time()) if day == start.date() else 0
        for time_of_day in cron.times_of_day[first_index:]:
            wall_time = datetime.combine(day, time_of_day, zone).replace(fold=fold)
            instant = wall_time.astimezone(UTC)
            if _get_utc_offset(instant, zone) == wall_time.utcoffset():
                yield instant
            elif cron.has_fixed_hour:
                yield resolve_wall_time(wall_time)


def _get_utc_offset(instant: datetime, zone: ZoneInfo) -> timedelta:
    return instant.astimezone(zone).utcoffset() or timedelta()


@lru_cache(maxsize=1024)
def _parse_expression(text: str) -> _CronExpression:
    fields = _SHORTHANDS.get(text.strip().lower(), text.lower()).split()
    if len(fields) != len(_FIELD_SPECS) or len(text) > _MAX_EXPRESSION_LENGTH:
        raise ValueError(
            "A cron expression has five fields: minute, hour, day of the month, month and day of "
            "the "
            f'week, as in "30 9 * * MON-FRI". {describe_value(text)} has {len(fields)}.'
        )
    for index in (_DAY, _WEEKDAY):
        fields[index] = "*" if fields[index] == "?" else fields[index]
    minutes, hours, days, months = (
        sorted({value for term in fields[index].split(",") for value in _expand_term(index, term)})
        for index in (_MINUTE, _HOUR, _DAY, _MONTH)
    )
    return _CronExpression(
        [time(hour, minute) for hour in hours for minute in minutes],
        set(days),
        months,
        {pair for term in fields[_WEEKDAY].split(",") for pair in _parse_weekdays(term)},
        # Vixie cron looks only at the first character, so `*/2` counts as unrestricted.
        needs_both_days=fields[_DAY].startswith("*") or fields[_WEEKDAY].startswith("*"),
        has_fixed_hour=not fields[_HOUR].startswith("*"),
    )


def _parse_weekdays(term: str) -> list[tuple[int, int | None]]:
    occurrence = None
    if nth_match := _NTH_WEEKDAY.fullmatch(term):
        term, occurrence = nth_match[1] or nth_match[3] or nth_match[4], int(nth_match[2] or _LAST)
    return [(weekday, occurrence) for weekday in _expand_term(_WEEKDAY, term)]


def _expand_term(field_index: int, term: str) -> list[int]:
    field_label, all_values, expected_syntax = _FIELD_SPECS[field_index]
    if field_index == _DAY and term == "l":
        return [_LAST]
    syntax_error = ValueError(
        f"{describe_value(term.upper())} is not {field_label}. Write {expected_syntax}."
    )
    term_match = _TERM.fullmatch(term)
    if term_match is None:
        raise syntax_error
    low, high = term_match["low"], term_match["high"]
    ends_on_sunday_as_7 = field_index == _WEEKDAY and high == "7" and low != "7"
    if (
        high
        and not ends_on_sunday_as_7
        and _expand_term(field_index, low) == _expand_term(field_index, high)
    ):
        # croniter reads `5-5` as `*`.
        term = low
    try:
        expression = " ".join(
            term if other_index == field_index else "*" for other_index in range(len(_FIELD_SPECS))
        )
        values = croniter.expand(expression)[0][field_index]
    except ValueError:
        raise syntax_error from None
    return list(all_values) if "*" in values else [int(value) for value in values]
