from datetime import datetime, timedelta

import pytest
from pydantic import ValidationError

from waypost.engine.core.business_calendar import BusinessCalendar
from waypost.engine.core.errors import ErrorCode
from waypost.engine.core.validation import convert_validation_error

OFFICE = {
    "timezone": "Europe/Berlin",
    "hours": {"Mon": "9:00-17:00", "tuesday": "09:00-17:00", "fri": ["13:00-17:00", "09:00-12:00"]},
    "holidays": ["2027-03-29"],
}
NIGHTS = {"timezone": "Europe/Berlin", "hours": {"sunday": ["00:00-06:00", "22:00-24:00"]}}
OVERNIGHT = {"timezone": "Europe/Berlin", "hours": {"fri": "22:00-06:00", "sat": "22:00-06:00"}}


def add_holidays(rules, *holidays):
    return rules | {"holidays": list(holidays)}


@pytest.mark.parametrize(
    ("rules", "start", "hours", "due"),
    [
        (OFFICE, "2027-03-26T11:30+01:00", 1, "2027-03-26T13:30+01:00"),
        (OFFICE, "2027-03-26T06:00+01:00", 7, "2027-03-26T17:00+01:00"),
        (OFFICE, "2027-03-26T16:00+01:00", 2, "2027-03-30T10:00+02:00"),
        (OFFICE, "2027-03-27T12:00+01:00", 0, "2027-03-27T12:00+01:00"),
        # The shift on the night of the forward DST transition has only five hours.
        (NIGHTS, "2027-03-27T12:00+01:00", 7, "2027-03-29T00:00+02:00"),
        (OVERNIGHT, "2027-03-19T23:00+01:00", 4, "2027-03-20T03:00+01:00"),
        (OVERNIGHT, "2027-03-20T05:00+01:00", 2, "2027-03-20T23:00+01:00"),
        (OVERNIGHT, "2027-03-27T12:00+01:00", 7, "2027-03-28T06:00+02:00"),
        # A holiday covers its own date, also within a span that began on the day before.
        (add_holidays(OVERNIGHT, "2027-03-20"), "2027-03-19T22:00+01:00", 3, "2027-03-21T01:00+01"),
        (add_holidays({}, "2027-12-24 12:00-24:00"), "2027-12-24T09:00Z", 4, "2027-12-27T10:00Z"),
        (add_holidays({}, "2027-12-23 16:00-10:00"), "2027-12-23T15:00Z", 2, "2027-12-24T11:00Z"),
        (
            add_holidays({}, "2027-12-24 11:00-12:00", "2027-12-24 10:00-14:00"),
            "2027-12-24T09:00Z",
            2,
            "2027-12-24T15:00Z",
        ),
    ],
)
def test_only_working_hours_count(rules, start, hours, due):
    stored = BusinessCalendar.model_validate(rules).model_dump(mode="json", by_alias=True)
    calendar, working_time = BusinessCalendar.model_validate(stored), timedelta(hours=hours)
    start, due = map(datetime.fromisoformat, (start, due))
    assert calendar.add_working_time(start, working_time) == due
    assert calendar.measure_working_time(start, due) == working_time


def test_working_time_beyond_max_years_is_rejected():
    with pytest.raises(ValueError, match="more than 30 years"):
        BusinessCalendar().add_working_time(
            datetime.fromisoformat("2027-01-01T00:00Z"), timedelta(days=100_000)
        )


@pytest.mark.parametrize(
    ("rules", "path", "expected_message"),
    [
        ({"timezone": "Berlin/Europe"}, ("timezone",), "not a time zone"),
        ({"hours": {"monday": []}}, ("hours",), "some working hours"),
        ({"hours": {"mondy": "09:00-17:00"}}, ("hours", "mondy"), "Did you mean `monday`?"),
        ({"hours": {"monday": "09:00-09:00"}}, ("hours", "monday"), "not a span"),
        ({"hours": {"monday": "24:00-06:00"}}, ("hours", "monday"), "not a span"),
        ({"hours": {"sun": "22:00-06:00", "mon": "05:00-09:00"}}, ("hours",), "overlap"),
        ({"hours": {"monday": ["22:00-06:00", "23:00-24:00"]}}, ("hours", "monday"), "overlap"),
        ({"holidays": ["2027-12-24 noon"]}, ("holidays", 0), "not a span"),
        ({"holidays": [20271224]}, ("holidays", 0), "YYYY-MM-DD"),
        ({"hours": {"monday": ["09:00-13:00", "12:00-17:00"]}}, ("hours", "monday"), "overlap"),
        ({"holidays": ["03/04/2027"]}, ("holidays", 0), "YYYY-MM-DD"),
        ({"holiday": []}, ("holiday",), "Did you mean `holidays`?"),
    ],
)
def test_invalid_calendar_is_rejected_with_path(rules, path, expected_message):
    with pytest.raises(ValidationError) as raised:
        BusinessCalendar.model_validate(rules)
    (problem,) = convert_validation_error(raised.value, BusinessCalendar, ErrorCode.INVALID_INPUT)
    assert problem.path == path and expected_message in problem.message
