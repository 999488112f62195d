"""Formats durations for scenario reports and terminal output."""

from datetime import timedelta

_SECONDS_BY_UNIT = {"d": 86_400, "h": 3600, "m": 60, "s": 1}


def format_duration(duration: timedelta) -> str:
    """Rounds `duration` to whole seconds, and returns text such as `2d 3h 5s`."""
    remaining_seconds, parts = round(duration.total_seconds()), []
    for unit, unit_seconds in _SECONDS_BY_UNIT.items():
        count, remaining_seconds = divmod(remaining_seconds, unit_seconds)
        if count:
            parts.append(f"{count}{unit}")
    return " ".join(parts) or "0s"
