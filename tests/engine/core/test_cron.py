from datetime import UTC, datetime, timedelta
from itertools import islice, takewhile
from zoneinfo import ZoneInfo

import pytest

from waypost.engine.core.cron import find_cron_error, iter_fire_times


def list_fire_times(expression, after, count, zone="UTC"):
    times = iter_fire_times(expression, zone, datetime.fromisoformat(after))
    return [timestamp.isoformat(timespec="minutes") for timestamp in islice(times, count)]


@pytest.mark.parametrize(
    ("expression", "days"),
    [
        ("0 0 5-5 * *", "01-05 02-05 03-05"),
        ("0 0 * * FRI-5", "01-08 01-15 01-22"),
        ("0 0 * * 0-7", "01-02 01-03 01-04"),
        ("0 0 * * 6-7", "01-02 01-03 01-09"),
        ("0 0 ? * mon-fri", "01-04 01-05 01-06"),
        ("0 0 L,15 * *", "01-15 01-31 02-15 02-28"),
        ("0 0 * * 5L", "01-29 02-26 03-26"),
        ("0 0 * * TUE#2,sun#5", "01-12 01-31 02-09"),
        # The two day fields are combined with OR, unless one of them begins with `*`.
        ("0 0 13 * 5", "01-08 01-13 01-15"),
        ("0 0 20 * 1#1", "01-04 01-20 02-01"),
        ("0 0 1-31 * 1", "01-02 01-03 01-04"),
        ("0 0 30 2 1", "02-01 02-08 02-15"),
        ("0 0 */2 * 1", "01-11 01-25 02-01"),
        ("@monthly", "02-01 03-01"),
    ],
)
def test_day_fields_follow_vixie_cron(expression, days):
    times = list_fire_times(expression, "2027-01-01T00:00Z", len(days.split()))
    assert [time[5:10] for time in times] == days.split()


def test_fixed_hour_in_dst_gap_fires_once_at_end_of_gap():
    assert list_fire_times("15,45 2 * * *", "2027-03-28T00:00+01:00", 2, "Europe/Berlin") == [
        "2027-03-28T03:00+02:00",
        "2027-03-29T02:15+02:00",
    ]


def test_fixed_hour_in_dst_overlap_fires_at_first_occurrence_only():
    expression, zone = "30 2 * * *", "Europe/Berlin"
    first, next_day = "2027-10-31T02:30+02:00", "2027-11-01T02:30+01:00"
    assert list_fire_times(expression, "2027-10-31T00:00+02:00", 2, zone) == [first, next_day]
    assert list_fire_times(expression, "2027-10-31T02:10+01:00", 1, zone) == [next_day]


@pytest.mark.parametrize(
    ("zone", "day"),
    [
        ("Europe/Berlin", "2027-03-27"),
        ("Europe/Berlin", "2027-10-30"),
        ("Australia/Lord_Howe", "2027-04-03"),
        ("America/Santiago", "2027-04-03"),
        ("America/Havana", "2027-03-13"),
        ("Pacific/Apia", "2011-12-29"),
    ],
)
def test_wildcard_hour_fires_at_every_matching_wall_time(zone, day):
    start = datetime.fromisoformat(day).replace(tzinfo=UTC)
    minutes = [start + timedelta(minutes=n) for n in range(1, 2 * 24 * 60)]
    local_times = {minute: minute.astimezone(ZoneInfo(zone)) for minute in minutes}
    expected = [
        minute
        for minute, local_time in local_times.items()
        if local_time.minute in (10, 40) and local_time.hour % 2 == 0
    ]

    times = iter_fire_times("10,40 */2 * * *", zone, start)
    assert list(takewhile(lambda time: time <= minutes[-1], times)) == expected
    # The scheduler computes each fire time from the previous one.
    next_times = [next(iter_fire_times("10,40 */2 * * *", zone, time)) for time in expected[:-1]]
    assert next_times == expected[1:]


@pytest.mark.parametrize("expression", ["0 0 30 2 *", "* * 31 4,6 *", "0 0 */31 * 1#2"])
def test_expression_that_never_fires_is_reported(expression):
    assert "never fires" in find_cron_error(expression)
    assert list_fire_times(expression, "2027-01-01T00:00Z", 1) == []


def test_expression_with_40_year_gap_is_valid():
    assert find_cron_error("0 0 * 2 0#5") is None
    assert list_fire_times("0 0 * 2 0#5", "2088-03-01T00:00Z", 1) == ["2128-02-29T00:00+00:00"]


@pytest.mark.parametrize(
    "expression",
    [
        "",
        "* * * *",
        "* * * * * *",
        "R * * * *",
        "H * * * *",
        "60 * * * *",
        "*/0 * * * *",
        "* * 0 * *",
        "* * * 0 *",
        "* * * * 8",
        "* * * * 1#6",
        "1,,2 * * * *",
        "mon * * * *",
        "@reboot",
    ],
)
def test_malformed_expression_raises_before_iteration(expression):
    with pytest.raises(ValueError) as raised:
        iter_fire_times(expression, "UTC", datetime(2027, 1, 1, tzinfo=UTC))
    assert find_cron_error(expression) == str(raised.value)
