"""Schedules, events, event waits, and compare-and-swap counters."""

from tortoise import fields

from waypost.store.fields import DataField, KeyField
from waypost.store.models.base import Keyed


class Schedule(Keyed):
    """One SCHEDULE trigger of a template's latest version. Editing the trigger keeps the id."""

    tenant_id = KeyField()
    template_id = KeyField(db_index=True)
    # The index among the template's schedules.
    place = fields.IntField()
    cron = fields.TextField()
    timezone = KeyField()
    missed = KeyField()
    overlap = KeyField()
    data = DataField()
    # Incremented by every change, so that two workers cannot fire the same due time.
    revision = fields.IntField(default=0)
    # The earliest unprocessed due time. Null while the schedule is disabled.
    next_at = fields.DatetimeField(null=True)
    # Equals `next_at`, or the lease expiry while a worker has claimed the schedule.
    due_at = fields.DatetimeField(null=True, db_index=True)
    last_at = fields.DatetimeField(null=True)
    last_outcome = KeyField(null=True)
    last_message = fields.TextField(null=True)
    # The latest instance that it started.
    last_instance_id = KeyField(null=True)

    class Meta:
        table = "schedules"


class Event(Keyed):
    tenant_id = KeyField()
    # A digest of the tenant, the name and the correlation key. Null once a wait has consumed it.
    address = KeyField(null=True)
    idempotency_key = KeyField(null=True, unique=True)
    record = DataField()
    created_at = fields.DatetimeField()
    # A wait that begins after this time does not match the event.
    expires_at = fields.DatetimeField(db_index=True)

    class Meta:
        table = "events"
        indexes = (("address", "created_at", "id"),)


class EventDelivery(Keyed):
    """A pending delivery. The id is the event id followed by the template id or listener name."""

    class Meta:
        table = "event_deliveries"


class EventWait(Keyed):
    """An open WAIT_FOR_EVENT step, under the id of its execution."""

    address = KeyField()
    created_at = fields.DatetimeField()

    class Meta:
        table = "event_waits"
        indexes = (("address", "created_at", "id"),)


class EventWaitHistory(Keyed):
    """A wait, open or closed, under the id of its execution. Deleted with its instance."""

    address = KeyField()
    instance_created_at = fields.DatetimeField()

    class Meta:
        table = "event_wait_history"
        indexes = (("address", "instance_created_at"),)


class Tally(Keyed):
    """A compare-and-swap counter. See `store.counters.cas_counters`."""

    count = fields.BigIntField()

    class Meta:
        table = "tallies"
