"""Tickets. Only `store.tickets` changes these tables."""

from enum import StrEnum

from tortoise import fields

from waypost.engine.state.records import Priority
from waypost.store.fields import KeyField
from waypost.store.models.base import Keyed


class TicketStatus(StrEnum):
    OPEN = "OPEN"
    IN_PROGRESS = "IN_PROGRESS"
    WAITING = "WAITING"
    RESOLVED = "RESOLVED"
    CLOSED = "CLOSED"


class Ticket(Keyed):
    tenant_id = KeyField()
    number = fields.IntField()
    title = fields.TextField()
    description = fields.TextField()
    search_text = fields.TextField()
    status = fields.CharEnumField(TicketStatus, max_length=16)
    priority = fields.CharEnumField(Priority, max_length=16)
    assignee_id = KeyField(null=True)
    # The creator is either a user or API key (`creator_id`), or an instance (`instance_id`).
    creator_id = KeyField(null=True)
    instance_id = KeyField(null=True, db_index=True)
    comment_count = fields.IntField()
    created_at = fields.DatetimeField()
    updated_at = fields.DatetimeField()

    class Meta:
        table = "tickets"
        unique_together = (("tenant_id", "number"),)
        indexes = (("assignee_id", "status"), ("tenant_id", "status", "number"))


class TicketComment(Keyed):
    """The id is the ticket id followed by the comment number."""

    author_id = KeyField(null=True)
    instance_id = KeyField(null=True)
    body = fields.TextField()
    created_at = fields.DatetimeField()

    class Meta:
        table = "ticket_comments"


class TicketRotation(Keyed):
    """The member who was last assigned one of a group's tickets. The id is the group id."""

    user_id = KeyField()

    class Meta:
        table = "ticket_rotations"
