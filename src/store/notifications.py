"""SQL that inserts notifications."""

from datetime import datetime
from typing import NamedTuple

from waypost.store.db.write_batch import WriteBatch, build_insert

_INSERT_NOTIFICATION = build_insert(
    "notifications",
    dict.fromkeys(("id", "user_id", "record", "kind", "tenant_id"), "text")
    | dict.fromkeys(("instance_id", "execution_id", "ticket_id"), "text")
    | {"created_at": "timestamptz"},
)


class NotificationSubject(NamedTuple):
    """The ids of what a notification refers to."""

    tenant_id: str
    instance_id: str | None
    execution_id: str | None = None
    ticket_id: str | None = None


def insert_notification(
    batch: WriteBatch,
    id: str,
    user_id: str,
    record_json: str,
    kind: str,
    subject: NotificationSubject,
    created_at: datetime,
) -> None:
    batch.add_row(_INSERT_NOTIFICATION, id, user_id, record_json, kind, *subject, created_at)
