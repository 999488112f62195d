"""Links stored files to instances, scans them for viruses, and deletes unreferenced ones."""

import logging
from collections.abc import AsyncIterator, Sequence
from datetime import timedelta
from itertools import count, islice

from tortoise.queryset import QuerySet

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import JsonObject, describe_value, dump_json
from waypost.services.attachments.clamav import ScanError, scan_stream
from waypost.services.core.runtime import Runtime
from waypost.services.core.validation import split_into_batches
from waypost.services.execution.executor import CommandAttempt
from waypost.store.attachments import link_to_instance, load_chunk, mark_used_in_form
from waypost.store.db.pubsub import Topic
from waypost.store.db.write_batch import WriteBatch
from waypost.store.ids import build_named_id
from waypost.store.models.attachments import (
    Attachment,
    AttachmentChunk,
    AttachmentLink,
    AttachmentStatus,
)
from waypost.store.tenants import audit

log = logging.getLogger(__name__)

UNUSED_UPLOAD_RETENTION = timedelta(hours=24)
_DELETE_BATCH_SIZE = 100


async def attach_files(
    attempt: CommandAttempt,
    actor_id: str | None,
    file_ids: list[str],
    values: JsonObject | None = None,
) -> None:
    """Links a form's `file_ids` to the instance in `attempt.batch`, or raises UserError.

    `values` is a step form's data. If it is None, the files come from the trigger data.
    """
    origin = attempt.state.origin
    owner_ids = list(filter(None, (origin.id, origin.parent_id)))
    unique_file_ids = list(dict.fromkeys(file_ids))
    usable_files: dict[str, Attachment] = {}
    for batch in split_into_batches(id for id in unique_file_ids if id.isalnum()):
        links = AttachmentLink.filter(
            id__in=[build_named_id(owner_id, id) for owner_id in owner_ids for id in batch]
        )
        linked_ids = {link.attachment_id for link in await links}
        for file in await Attachment.filter(tenant_id=origin.tenant_id, id__in=batch):
            if file.id in linked_ids or (file.uploader_id == actor_id and not file.attached):
                usable_files[file.id] = file
    for id in unique_file_ids:
        if error_message := _describe_unusable_file(id, usable_files.get(id)):
            quoted_id = dump_json(id)
            field_names = (
                field_name
                for field_name, value in (values or origin.trigger).items()
                if quoted_id in dump_json(value)
            )
            prefix = () if values else ("data",)
            path = (*prefix, *islice(field_names, 1))
            raise UserError(ErrorCode.FORM_VALIDATION_FAILED, error_message, path)
    for file in usable_files.values():
        # A file with `in_form` already set can't be deleted, so it needs no conflict check.
        if not file.in_form:
            mark_used_in_form(attempt.batch, file)
        link_to_instance(attempt.batch, file.id, origin.id)
        attempt.batch.signals.add((Topic.ATTACHMENTS, origin.id))


async def signal_change(batch: WriteBatch, attachment_id: str) -> None:
    """Signals the subscribers of each linked instance. Call it before deleting the attachment."""
    for link in await AttachmentLink.filter(attachment_id=attachment_id):
        batch.signals.add((Topic.ATTACHMENTS, link.instance_id))


def _describe_unusable_file(id: str, file: Attachment | None) -> str | None:
    """Returns the reason why a form can't use `file`, or None if it can."""
    if file is None or file.status is None:
        return (
            f"{describe_value(id)} is neither an unused upload of yours nor a file of this "
            "instance. Upload the file, and give its id."
        )
    if file.status is AttachmentStatus.BLOCKED:
        return f"{describe_value(file.name)} is blocked. {file.blocked_reason}"
    return None


async def stream_content(runtime: Runtime, file: Attachment) -> AsyncIterator[bytes]:
    """Yields the content in chunks. Raises LookupError if `file` is deleted during the read."""
    remaining_bytes = file.size
    for chunk_number in count():
        if not remaining_bytes:
            return
        chunk = await load_chunk(runtime.database, file.id, chunk_number)
        if chunk is None:
            raise LookupError(f"Attachment {file.id} was deleted while it was being read.")
        remaining_bytes -= len(chunk)
        yield chunk


async def scan_attachment(runtime: Runtime, attachment_id: str) -> None:
    """Raises ScanError if clamd returns no result; the file stays `SCANNING` until a retry."""
    async with runtime.scan_semaphore:
        pending_scan = Attachment.filter(id=attachment_id, status=AttachmentStatus.SCANNING)
        file = await pending_scan.first()
        if file is None:
            return
        if not (address := runtime.settings.clamd_address):
            raise ScanError(
                f"Attachment {file.id} needs a scan, but WAYPOST_CLAMD_ADDRESS is not set."
            )
        blocked_reason = await scan_stream(address, stream_content(runtime, file))
    async with runtime.database.open_transaction() as batch:
        await signal_change(batch, file.id)
        if blocked_reason is None:
            await pending_scan.update(status=AttachmentStatus.AVAILABLE)
            return
        if await pending_scan.update(
            status=AttachmentStatus.BLOCKED, blocked_reason=blocked_reason
        ):
            await AttachmentChunk.filter(attachment_id=file.id).delete()
            subject, details = (
                ("ATTACHMENT", file.id),
                {"name": file.name, "reason": blocked_reason},
            )
            now = runtime.clock.now()
            audit.record_audit_entry(
                batch, file.tenant_id, now, None, "ATTACHMENT_BLOCKED", subject, details
            )
    log.warning("Blocked attachment %s: %s", file.id, blocked_reason)


async def sweep_unused_uploads(runtime: Runtime) -> None:
    """Deletes incomplete and unused uploads older than `UNUSED_UPLOAD_RETENTION`."""
    cutoff = runtime.clock.now() - UNUSED_UPLOAD_RETENTION
    await _delete_individually(Attachment.filter(attached=False, created_at__lt=cutoff))


async def delete_for_instances(ids: Sequence[str]) -> None:
    """Deletes the files of the instances in `ids`, except those linked to another instance.

    Call it before deleting the instances. It is idempotent, and needs no transaction.
    """
    instance_ids = set(ids)
    links = AttachmentLink.filter(instance_id__in=instance_ids)
    for id in {link.attachment_id for link in await links.all()}:
        other_links = AttachmentLink.filter(attachment_id=id).exclude(instance_id__in=instance_ids)
        if not await other_links.exists():
            await Attachment.filter(id=id).delete()
    await links.delete()


async def _delete_individually(files: QuerySet[Attachment]) -> None:
    """Deletes one file per statement, because a bulk delete would block commits on SQLite."""
    while batch := await files.limit(_DELETE_BATCH_SIZE):
        for file in batch:
            await files.filter(id=file.id).delete()
