"""Uploads, lists and deletes attachments for an actor, and validates their file names."""

import hashlib
import mimetypes
import unicodedata
from collections.abc import AsyncIterable
from datetime import datetime

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import describe_value
from waypost.engine.core.permissions import Permission
from waypost.engine.definition.action_spec import DEFAULT_QUEUE
from waypost.engine.state.records import Priority
from waypost.services.attachments.lifecycle import signal_change
from waypost.services.core.actors import Actor, build_not_found_error
from waypost.services.core.runtime import Runtime
from waypost.services.execution.visibility import filter_visible, find_instance
from waypost.store.attachments import link_to_instance
from waypost.store.db.pagination import Page, PageRequest
from waypost.store.db.pubsub import Topic
from waypost.store.db.write_batch import WriteBatch
from waypost.store.ids import build_numbered_id, generate_id
from waypost.store.instances.reads import load_summaries
from waypost.store.instances.row_mapping import PRIORITY_RANK
from waypost.store.models import Instance
from waypost.store.models.attachments import (
    Attachment,
    AttachmentChunk,
    AttachmentLink,
    AttachmentStatus,
)
from waypost.store.queue.enqueue import JobName, enqueue_job
from waypost.store.tenants import audit

MAX_FILE_NAME_LENGTH = 255
# File types that a desktop operating system executes when they are opened.
_EXECUTABLE_EXTENSION_LIST = """
apk app appimage application appx bat chm cmd com command cpl deb desktop dll dmg exe hta img
iso jar js jse lnk msc msi msix msp pif pkg ps1 psm1 reg rpm scf scr sh url vbe vbs wsf wsh xll
"""
EXECUTABLE_EXTENSIONS = frozenset(_EXECUTABLE_EXTENSION_LIST.split())
_INVISIBLE_CATEGORIES = ("Cc", "Cf", "Cs", "Zl", "Zp")
# The zero-width non-joiner and joiner are kept, because some scripts and emoji need them.
_JOINERS = "\u200c\u200d"
_LINK_BATCH_SIZE = 200


def validate_file_name(raw_name: str, allowed_types: str) -> str:
    """Returns the sanitized name. `allowed_types` is the value of WAYPOST_ATTACHMENT_TYPES."""
    name = _sanitize_file_name(raw_name)
    if not 0 < len(name) <= MAX_FILE_NAME_LENGTH:
        raise _build_file_error(
            f"A file's name must have from 1 to {MAX_FILE_NAME_LENGTH} characters."
        )
    folded_name = name.casefold()
    entries = (entry.strip(" *.").casefold() for entry in allowed_types.split(","))
    if extensions := list(filter(None, entries)):
        if not folded_name.endswith(tuple(f".{extension}" for extension in extensions)):
            raise _build_file_error(
                f"{describe_value(name)} is not of a type that may be uploaded: "
                f"{', '.join(extensions)} (WAYPOST_ATTACHMENT_TYPES)."
            )
    elif "." in folded_name and folded_name.rpartition(".")[2] in EXECUTABLE_EXTENSIONS:
        raise _build_file_error(
            f"{describe_value(name)} is a program, and can't be uploaded "
            "(WAYPOST_ATTACHMENT_TYPES)."
        )
    return name


def _sanitize_file_name(raw_name: str) -> str:
    """Removes directory components, and characters that could disguise the extension."""
    name = "".join(
        character
        for character in raw_name.replace("\\", "/").rpartition("/")[2]
        if character in _JOINERS or unicodedata.category(character) not in _INVISIBLE_CATEGORIES
    )
    # Windows strips trailing dots and spaces, so it would execute `run.exe.`.
    return " ".join(unicodedata.normalize("NFC", name).split()).rstrip(f". {_JOINERS}")


def _build_file_error(message: str) -> UserError:
    return UserError(ErrorCode.INVALID_INPUT, message, ("file",))


def get_content_type(name: str) -> str:
    extension = "." + name.rpartition(".")[2]
    return mimetypes.guess_type(f"file{extension}")[0] or "application/octet-stream"


def get_download_path(file: Attachment) -> str:
    return f"/api/attachments/{file.id}"


async def authorize_upload(runtime: Runtime, actor: Actor, instance_id: str | None) -> None:
    """Raises UserError if `actor` may not upload. Call it before reading the request body."""
    if instance_id is not None:
        await _require_visible_instance(runtime, actor, instance_id)
    if not actor.has_permission(Permission.COMPLETE_STEPS):
        actor.require_permission(Permission.START_WORKFLOW)


async def upload_attachment(
    runtime: Runtime, actor: Actor, instance_id: str | None, name: str, chunks: AsyncIterable[bytes]
) -> Attachment:
    """Stores a file after `authorize_upload`. Without `instance_id`, it is an unused upload."""
    file = await Attachment.create(
        id=generate_id(),
        tenant_id=actor.tenant_id,
        uploader_id=actor.id,
        name=validate_file_name(name, runtime.settings.attachment_types),
        created_at=runtime.clock.now(),
    )
    try:
        if instance_id is None:
            await _enforce_unused_limit(actor, runtime.settings.max_unused_uploads)
        await _store_chunks(file, chunks, runtime.settings.max_attachment_bytes)
        await _finalize_upload(runtime, actor, file, instance_id)
    except Exception:
        # If a crash or an outage prevents this, `sweep_unused_uploads` deletes the row later.
        await Attachment.filter(id=file.id, status=None).delete()
        raise
    return file


async def _enforce_unused_limit(actor: Actor, limit: int) -> None:
    """Call after inserting the new row, so that concurrent uploads can't exceed `limit`."""
    if await Attachment.filter(attached=False, uploader_id=actor.id).count() > limit:
        message = (
            f"You have {limit:,} uploads that no form has used (WAYPOST_MAX_UNUSED_UPLOADS). "
            "Delete some, or wait: unused uploads are deleted after a day."
        )
        raise UserError(ErrorCode.RATE_LIMITED, message)


async def _store_chunks(file: Attachment, chunks: AsyncIterable[bytes], max_bytes: int) -> None:
    digest, chunk_number = hashlib.sha256(), 0
    async for chunk in chunks:
        file.size += len(chunk)
        if file.size > max_bytes:
            message = f"The file is larger than {max_bytes:,} bytes (WAYPOST_MAX_ATTACHMENT_BYTES)."
            raise UserError(ErrorCode.DATA_TOO_LARGE, message, ("file",))
        digest.update(chunk)
        chunk_id = build_numbered_id(file.id, chunk_number)
        await AttachmentChunk.create(id=chunk_id, attachment_id=file.id, data=chunk)
        chunk_number += 1
    file.sha256 = digest.hexdigest()


async def _finalize_upload(
    runtime: Runtime, actor: Actor, file: Attachment, instance_id: str | None
) -> None:
    async with runtime.database.open_transaction() as batch:
        file.status = AttachmentStatus.AVAILABLE
        if runtime.settings.clamd_address:
            file.status = AttachmentStatus.SCANNING
            arguments = {"attachment_id": file.id, "share": "scans"}
            enqueue_job(
                batch,
                JobName.SCAN_ATTACHMENT,
                arguments,
                DEFAULT_QUEUE,
                PRIORITY_RANK[Priority.HIGH],
            )
        if instance_id is not None:
            # Retention may have deleted the instance during a long upload.
            if not await Instance.exists(id=instance_id):
                raise build_not_found_error("instance")
            file.attached = True
            link_to_instance(batch, file.id, instance_id)
            batch.signals.add((Topic.ATTACHMENTS, instance_id))
        await file.save()
        _record_audit(runtime, batch, actor, "ATTACHMENT_UPLOADED", file, instanceId=instance_id)


async def list_attachments(
    runtime: Runtime, actor: Actor, instance_id: str, request: PageRequest
) -> Page[Attachment]:
    await _require_visible_instance(runtime, actor, instance_id)
    files = Attachment.filter(links__instance_id=instance_id)
    return await request.paginate_query(files, "created_at", datetime)


async def find_attachment(runtime: Runtime, actor: Actor, id: str) -> Attachment | None:
    """Only its uploader sees an unused upload. A linked file is visible if an instance of it is."""
    file = await Attachment.get_or_none(id=id, tenant_id=actor.tenant_id) if id.isalnum() else None
    if file is None or file.status is None:
        return None
    if not file.attached:
        return file if file.uploader_id == actor.id else None
    links, last_id = (
        AttachmentLink.filter(attachment_id=id).order_by("id").limit(_LINK_BATCH_SIZE),
        "",
    )
    while page := await links.filter(id__gt=last_id):
        instances = await load_summaries(runtime.database, [link.instance_id for link in page])
        if any(await filter_visible(runtime, actor, list(instances.values()))):
            return file
        last_id = page[-1].id
    return None


async def delete_attachment(runtime: Runtime, actor: Actor, id: str) -> None:
    file = await find_attachment(runtime, actor, id)
    if file is None:
        raise build_not_found_error("attachment")
    if file.uploader_id != actor.id:
        raise UserError(ErrorCode.FORBIDDEN, "Only the uploader of a file can delete it.")
    async with runtime.database.open_transaction() as batch:
        await signal_change(batch, id)
        if not await Attachment.filter(id=id, in_form=False).delete():
            message = "A submitted form uses this file, so it is kept as long as its instance."
            raise UserError(ErrorCode.IN_USE, message, ("id",))
        _record_audit(runtime, batch, actor, "ATTACHMENT_DELETED", file)


async def _require_visible_instance(runtime: Runtime, actor: Actor, instance_id: str) -> None:
    if not (instance_id.isalnum() and await find_instance(runtime, actor, instance_id)):
        raise build_not_found_error("instance", ("instanceId",))


def _record_audit(
    runtime: Runtime,
    batch: WriteBatch,
    actor: Actor,
    action: str,
    file: Attachment,
    **extra_details: object,
) -> None:
    details = {"name": file.name, "sha256": file.sha256, **extra_details}
    subject = ("ATTACHMENT", file.id)
    audit.record_audit_entry(
        batch, actor.tenant_id, runtime.clock.now(), actor.id, action, subject, details
    )
