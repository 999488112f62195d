"""The row types and enums that services return, for callers that may not import `waypost.store`.

Callers read the attributes of these rows. Only services and the store query or save them.
"""

from waypost.store.models import (
    Calendar,
    Credential,
    CredentialKind,
    Group,
    Role,
    Secret,
    Template,
    TemplateVersion,
    Tenant,
    User,
)
from waypost.store.models.attachments import Attachment, AttachmentStatus
from waypost.store.models.tickets import Ticket, TicketComment, TicketStatus
from waypost.store.models.triggers import Schedule
from waypost.store.triggers.schedules import ScheduleOutcome

__all__ = [
    "Attachment",
    "AttachmentStatus",
    "Calendar",
    "Credential",
    "CredentialKind",
    "Group",
    "Role",
    "Schedule",
    "ScheduleOutcome",
    "Secret",
    "Template",
    "TemplateVersion",
    "Tenant",
    "Ticket",
    "TicketComment",
    "TicketStatus",
    "User",
]
