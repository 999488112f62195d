"""Attachments. Their content is stored in the database, so that every process can read it."""

from enum import StrEnum

from tortoise import fields

from waypost.store.fields import KeyField
from waypost.store.models.base import Keyed


class AttachmentStatus(StrEnum):
    SCANNING = "SCANNING"
    AVAILABLE = "AVAILABLE"
    BLOCKED = "BLOCKED"


class Attachment(Keyed):
    tenant_id = KeyField()
    uploader_id = KeyField()
    name = fields.TextField()
    # Null until the last byte is stored. The API hides the file until then.
    status = fields.CharEnumField(AttachmentStatus, max_length=16, null=True)
    blocked_reason = fields.TextField(null=True)
    size = fields.BigIntField(default=0)
    sha256 = KeyField(default="")
    # Whether it is linked to an instance, and whether a form value refers to it. Attaching,
    # deleting and sweeping are conditional on these columns, so only one of them succeeds.
    attached = fields.BooleanField(default=False)
    in_form = fields.BooleanField(default=False)
    created_at = fields.DatetimeField()

    class Meta:
        table = "attachments"
        indexes = (("attached", "uploader_id"),)


class AttachmentChunk(Keyed):
    """The id is the attachment id followed by the chunk index."""

    attachment: fields.ForeignKeyRelation[Attachment] = fields.ForeignKeyField(
        "waypost.Attachment", related_name=False, db_index=True
    )
    data = fields.BinaryField()

    class Meta:
        table = "attachment_chunks"


class AttachmentLink(Keyed):
    """Links an attachment to an instance. A child instance may share its parent's attachments."""

    attachment: fields.ForeignKeyRelation[Attachment] = fields.ForeignKeyField(
        "waypost.Attachment", related_name="links", db_index=True
    )
    attachment_id: str
    instance_id = KeyField(db_index=True)

    class Meta:
        table = "attachment_links"
