"""Types and operations for attachment metadata. Content is transferred over REST."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from datetime import datetime
from typing import Annotated

import strawberry

from waypost.schema.core.actors import Actor, resolve_actor
from waypost.schema.core.connections import (
    PAGE_SIZE,
    After,
    Connection,
    First,
    build_connection,
    build_page_request,
)
from waypost.schema.core.context import Info
from waypost.schema.core.decorators import (
    declare_argument,
    declare_field,
    declare_output_type,
    field,
    mutation,
    query,
    register_enum,
    subscription,
)
from waypost.schema.core.payloads import DeletePayload
from waypost.schema.core.scalars import ID
from waypost.services import models
from waypost.services.attachments import uploads
from waypost.services.attachments.uploads import get_content_type
from waypost.services.core import actors
from waypost.services.instances.subscriptions import watch_snapshots
from waypost.services.models import AttachmentStatus
from waypost.services.query_types import Topic

AttachmentId = Annotated[
    ID, declare_argument("The attachment's id, which is also a `file` field's value.")
]

register_enum(
    AttachmentStatus,
    "Whether a file can be downloaded.",
    SCANNING="Not available until the virus scan has passed.",
    AVAILABLE="Available for download.",
    BLOCKED="Rejected by the virus scanner. Its content has been deleted.",
)


@declare_output_type
class Attachment:
    """An uploaded file."""

    row: strawberry.Private[models.Attachment]
    id: ID = declare_field("Its id.")
    name: str = declare_field("Its file name, without a directory.")
    content_type: str = declare_field("The media type derived from its extension.")
    size: float = declare_field(
        "Its size in bytes. It is a `Float`, because an `Int` is limited to 2 GiB."
    )
    sha256: str = declare_field("The SHA-256 of its content, in hex.")
    status: AttachmentStatus = declare_field("Whether it can be downloaded.")
    blocked_reason: str | None = declare_field("Why it is `BLOCKED`.")
    url: str = declare_field("The path that downloads it, with the same credential as this API.")
    created_at: datetime = declare_field("When it was uploaded.")

    @field
    async def uploader(self, info: Info) -> Actor | None:
        """Who uploaded it."""
        return await resolve_actor(info.context, self.row.uploader_id)

    @field
    def deletable(self, info: Info) -> bool:
        """Whether the caller uploaded it and no submitted form references it."""
        return self.row.uploader_id == info.context.actor.id and not self.row.in_form


def _build_attachment(row: models.Attachment) -> Attachment:
    return Attachment(
        row=row,
        id=row.id,
        name=row.name,
        content_type=get_content_type(row.name),
        size=row.size,
        sha256=row.sha256,
        status=row.status,
        blocked_reason=row.blocked_reason,
        url=uploads.get_download_path(row),
        created_at=row.created_at,
    )


@declare_output_type
class Query:
    """Attachments."""

    @query
    async def attachments(
        self,
        info: Info,
        instance_id: Annotated[ID, declare_argument("An instance that the caller may see.")],
        first: First = PAGE_SIZE,
        after: After = None,
    ) -> Connection[Attachment]:
        """An instance's files, including those that its forms reference, oldest first."""
        context, request = info.context, build_page_request(info, first, after)
        page = await uploads.list_attachments(context.runtime, context.actor, instance_id, request)
        return build_connection(page, _build_attachment)

    @query
    async def attachment(self, info: Info, id: AttachmentId) -> Attachment | None:
        """One file. Null if there is none, or the caller may not see it."""
        row = await uploads.find_attachment(info.context.runtime, info.context.actor, id)
        return _build_attachment(row) if row else None


@declare_output_type
class Mutation:
    """Attachments."""

    @mutation
    async def attachment_delete(self, info: Info, id: AttachmentId) -> DeletePayload:
        """Delete a file that the caller uploaded, unless a submitted form references it."""
        await uploads.delete_attachment(info.context.runtime, info.context.actor, id)
        return DeletePayload(deleted_id=id)


@declare_output_type
class Subscription:
    """Attachments."""

    @subscription
    async def attachments(
        self,
        info: Info,
        instance_id: Annotated[ID, declare_argument("An instance that the caller may see.")],
        first: First = PAGE_SIZE,
    ) -> AsyncGenerator[Connection[Attachment]]:
        """The first page of an instance's files: sent immediately, and again when one is added,
        scanned or deleted.
        """
        context, request = info.context, build_page_request(info, first, None)

        async def read_page(caller: actors.Actor) -> tuple[Connection[Attachment], object]:
            page = await uploads.list_attachments(context.runtime, caller, instance_id, request)
            states = [(row.id, row.status, row.in_form) for row in page.nodes]
            return build_connection(page, _build_attachment), (states, await page.count())

        signal = (Topic.ATTACHMENTS, instance_id)
        async with aclosing(
            watch_snapshots(context.runtime, context.refresh_actor, read_page, signal)
        ) as snapshots:
            async for snapshot in snapshots:
                yield snapshot
