"""Business calendars: deadlines that count working hours only."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field, field_validator

from waypost.engine.core.datetimes import get_zone, parse_date, resolve_wall_time
from waypost.engine.core.json_values import describe_value
from waypost.engine.core.validation import StrictModel

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
MAX_YEARS = 30

_SPAN = re.compile(r"\s*(\d\d?):([0-5]\d)\s*[-\u2013]\s*(\d\d?):([0-5]\d)\s*", re.ASCII)
_DAY = timedelta(days=1)

# Start and end as wall-clock offsets from the same midnight.
type Interval = tuple[timedelta, timedelta]


def _parse_span(span: str) -> Interval:
    """A span whose end is before its start ends on the next day."""
    if match := _SPAN.fullmatch(span):
        start, end = (timedelta(hours=int(match[i]), minutes=int(match[i + 1])) for i in (1, 3))
        if start != end and start < _DAY and end <= _DAY:
            return start, end if start < end else end + _DAY
    raise ValueError(
        f'{describe_value(span)} is not a span of time, such as "09:00-17:00", "22:00-06:00" or '
        '"00:00-24:00".'
    )


def _validate_and_sort_spans(spans: list[str]) -> list[str]:
    sorted_spans = sorted(spans, key=_parse_span)
    for earlier, later in pairwise(sorted_spans):
        if _parse_span(earlier)[1] > _parse_span(later)[0]:
            raise ValueError(f"{earlier} and {later} overlap.")
    return sorted_spans


def _parse_holiday(holiday: str) -> tuple[date, Interval]:
    day, _, span = holiday.partition(" ")
    return parse_date(day), _parse_span(span) if span else (timedelta(), _DAY)


def _validate_holiday(value: Any) -> str:
    holiday = value.isoformat() if type(value) is date else value
    if not isinstance(holiday, str):
        raise ValueError(f"{describe_value(holiday)} is not a date written as YYYY-MM-DD.")
    holiday = " ".join(holiday.split())
    _parse_holiday(holiday)
    return holiday


def _subtract_intervals(interval: Interval, excluded: list[Interval]) -> Iterator[Interval]:
    """Yields the parts of `interval` outside `excluded`, which is sorted and may overlap."""
    start, end = interval
    for excluded_start, excluded_end in excluded:
        if start < min(excluded_start, end):
            yield start, min(excluded_start, end)
        start = max(start, excluded_end)
    if start < end:
        yield start, end


Spans = Annotated[
    list[str],
    BeforeValidator(lambda spans: [spans] if isinstance(spans, str) else spans),
    AfterValidator(_validate_and_sort_spans),
]
Holiday = Annotated[str, BeforeValidator(_validate_holiday)]


class BusinessCalendar(StrictModel):
    timezone: Annotated[str, AfterValidator(lambda name: get_zone(name).key)] = "UTC"
    hours: dict[Weekday, Spans] = Field(
        default={day: ["09:00-17:00"] for day in WEEKDAYS[:5]},
        description='Working hours by weekday, such as {monday: ["09:00-12:00", "13:00-17:00"]}.',
    )
    holidays: list[Holiday] = Field(
        default=[], description='Non-working time, as "2027-12-25" or "2027-12-24 12:00-24:00".'
    )

    @field_validator("hours", mode="before")
    @classmethod
    def _normalize_weekdays(cls, hours: Any) -> Any:
        if not isinstance(hours, dict):
            return hours
        weekdays_by_spelling = {spelling: day for day in WEEKDAYS for spelling in (day, day[:3])}
        normalized_hours = {
            weekdays_by_spelling.get(str(day).lower(), day): spans for day, spans in hours.items()
        }
        if len(normalized_hours) < len(hours):
            raise ValueError("A weekday is listed twice.")
        if not any(normalized_hours.values()):
            raise ValueError("A calendar needs some working hours.")
        return normalized_hours

    @field_validator("hours")
    @classmethod
    def _check_overnight_spans(cls, hours: dict[Weekday, list[str]]) -> dict[Weekday, list[str]]:
        for day, next_day in pairwise((*WEEKDAYS, WEEKDAYS[0])):
            if hours.get(day) and hours.get(next_day):
                last, first = hours[day][-1], hours[next_day][0]
                if _parse_span(last)[1] - _DAY > _parse_span(first)[0]:
                    raise ValueError(f"{last} on {day} and {first} on {next_day} overlap.")
        return hours

    def add_working_time(self, start: datetime, working_time: timedelta) -> datetime:
        """Returns when `working_time` after `start` has elapsed, in UTC.

        Raises ValueError if that is more than MAX_YEARS after `start`.
        """
        start = start.astimezone(UTC)
        if working_time <= timedelta():
            return start
        for span_start, span_end in self._iter_working_spans(start):
            effective_start = max(span_start, start)
            if working_time <= span_end - effective_start:
                return effective_start + working_time
            working_time -= max(span_end - effective_start, timedelta())
        raise ValueError(f"On this calendar, the working time takes more than {MAX_YEARS} years.")

    def measure_working_time(self, start: datetime, end: datetime) -> timedelta:
        total = timedelta()
        for span_start, span_end in self._iter_working_spans(start):
            if span_start >= end:
                break
            total += max(min(span_end, end) - max(span_start, start), timedelta())
        return total

    def _iter_working_spans(self, start: datetime) -> Iterator[tuple[datetime, datetime]]:
        zone, holidays = get_zone(self.timezone), self._index_holidays()
        spans_by_weekday = [[*map(_parse_span, self.hours.get(day, ()))] for day in WEEKDAYS]
        # The previous day's last span may extend past midnight.
        first_ordinal = start.astimezone(zone).toordinal() - 1
        for ordinal in range(first_ordinal, first_ordinal + MAX_YEARS * 366):
            day = date.fromordinal(ordinal)
            midnight = datetime.combine(day, time(), zone)
            for span in spans_by_weekday[day.weekday()]:
                for span_start, span_end in _subtract_intervals(span, holidays.get(ordinal, [])):
                    yield (
                        resolve_wall_time(midnight + span_start),
                        resolve_wall_time(midnight + span_end),
                    )

    def _index_holidays(self) -> dict[int, list[Interval]]:
        """Maps a day's ordinal to the sorted holidays that can overlap a span starting that day."""
        intervals: dict[int, list[Interval]] = defaultdict(list)
        for day, (start, end) in map(_parse_holiday, self.holidays):
            for day_offset in (-1, 0, 1):
                shift = day_offset * _DAY
                intervals[day.toordinal() + day_offset].append((start - shift, end - shift))
        return {ordinal: sorted(day_intervals) for ordinal, day_intervals in intervals.items()}
