"""Classifies the exceptions that services raise during a database outage."""

from waypost.store.db.database import describe_outage


def get_outage_reason(error: Exception) -> str | None:
    """Returns a message for the caller if `error` means that the database is unavailable."""
    return describe_outage(error)
