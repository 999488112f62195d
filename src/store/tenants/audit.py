"""Writes the audit log, in the commit of the change that it describes."""

from datetime import datetime

from waypost.engine.core.json_values import JsonObject, dump_json
from waypost.engine.state.instance_state import InstanceOrigin
from waypost.engine.state.records import Activity
from waypost.store.db.write_batch import WriteBatch, build_insert
from waypost.store.ids import generate_id

_INSERT_AUDIT_ENTRY = build_insert(
    "audit_entries",
    {
        "id": "text",
        "tenant_id": "text",
        "at": "timestamptz",
        "actor_id": "text",
        "action": "text",
        "subject_type": "text",
        "subject_id": "text",
        "details": "text",
    },
)


def record_audit_entry(
    batch: WriteBatch,
    tenant_id: str,
    at: datetime,
    actor_id: str | None,
    action: str,
    subject: tuple[str, str],
    details: JsonObject | None = None,
    id: str | None = None,
) -> None:
    """`subject` is a type, such as TEMPLATE, and an id."""
    details_json = dump_json(details) if details else None
    batch.add_row(
        _INSERT_AUDIT_ENTRY,
        id or generate_id(),
        tenant_id,
        at,
        actor_id,
        action,
        *subject,
        details_json,
    )


def record_activity(batch: WriteBatch, origin: InstanceOrigin, id: str, activity: Activity) -> None:
    details = activity.details
    if activity.step_id:
        details = {"stepId": activity.step_id, **(details or {})}
    subject = ("INSTANCE", origin.id)
    action = activity.action.value
    record_audit_entry(
        batch, origin.tenant_id, activity.at, activity.actor_id, action, subject, details, id
    )
