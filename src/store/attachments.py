"""SQL that links attachments to instances and reads their content."""

from waypost.store.db.database import Database
from waypost.store.db.write_batch import Statement, WriteBatch, build_insert
from waypost.store.ids import build_named_id, build_numbered_id
from waypost.store.models.attachments import Attachment

_MARK_IN_FORM = Statement(
    "UPDATE attachments AS a SET attached = true, in_form = true FROM {rows} "
    "WHERE a.id = v.id AND a.attached = v.attached",
    {"id": "text", "attached": "boolean"},
    required=True,
)
_INSERT_LINK = build_insert(
    "attachment_links",
    dict.fromkeys(("id", "instance_id", "attachment_id"), "text"),
    on_conflict="DO NOTHING",
)


def mark_used_in_form(batch: WriteBatch, attachment: Attachment) -> None:
    """The commit conflicts if the row is deleted, or `attached` changes, after the read."""
    batch.add_row(_MARK_IN_FORM, attachment.id, attachment.attached)


def link_to_instance(batch: WriteBatch, attachment_id: str, instance_id: str) -> None:
    """Has no effect if the link already exists."""
    link_id = build_named_id(instance_id, attachment_id)
    batch.add_row(_INSERT_LINK, link_id, instance_id, attachment_id)


async def load_chunk(database: Database, attachment_id: str, index: int) -> bytes | None:
    """Returns None if the attachment has no chunk at `index`."""
    rows = await database.fetch_rows(
        "SELECT data FROM attachment_chunks WHERE id = $1", build_numbered_id(attachment_id, index)
    )
    return rows[0][0] if rows else None
