"""Types and operations for the caller's notifications."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from datetime import datetime
from typing import Annotated

from waypost.engine.state.changes import NotificationKind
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
from waypost.schema.core.payloads import Payload
from waypost.schema.core.scalars import ID
from waypost.schema.instances.types import Instance, load_visible_instance
from waypost.services.core.actors import Actor
from waypost.services.instances.subscriptions import watch_snapshots
from waypost.services.outbox import notification_queries
from waypost.services.query_types import PageRequest, Topic

UnreadOnly = Annotated[bool, declare_argument("Exclude those that are marked as read.")]

register_enum(
    NotificationKind,
    "What a notification is about.",
    name="NotificationKind",
    TASK="A new task, or an informational message.",
    REMINDER="A deadline is near.",
    ESCALATION="A deadline has passed, or a task needs intervention.",
    OUTCOME="An instance that the recipient started has ended.",
)


@declare_output_type
class Notification:
    """A message to one person, about an instance or a ticket."""

    id: ID = declare_field("Its id.")
    kind: NotificationKind = declare_field("What it is about.")
    subject: str = declare_field("One line of plain text.")
    message: str = declare_field("Plain text.")
    instance_id: ID | None = declare_field(
        "The instance that sent it. Null if a person assigned a ticket."
    )
    step_execution_id: ID | None = declare_field("The task that it concerns, if any.")
    ticket_id: ID | None = declare_field("The ticket that it concerns, if any.")
    path: str = declare_field("The console's page for the ticket, the task or the instance.")
    created_at: datetime = declare_field("When it was sent.")
    read_at: datetime | None = declare_field("When it was marked as read, or its task ended.")

    @field
    async def instance(self, info: Info) -> Instance | None:
        """The sending instance, if the caller may see it. A notification does not grant access."""
        return await load_visible_instance(info, self.instance_id)


async def _load_page(
    actor: Actor, unread_only: bool, request: PageRequest
) -> Connection[Notification]:
    page = await notification_queries.list_notifications(actor, unread_only, request)
    texts = await notification_queries.load_texts([row.id for row in page.nodes])
    return build_connection(
        page.with_nodes([row if row.id in texts else None for row in page.nodes]),
        lambda row: Notification(
            id=row.id,
            kind=NotificationKind(row.kind),
            subject=texts[row.id]["subject"],
            message=texts[row.id]["message"],
            instance_id=row.instance_id,
            step_execution_id=row.execution_id,
            ticket_id=row.ticket_id,
            path=notification_queries.get_console_path(row),
            created_at=row.created_at,
            read_at=row.read_at,
        ),
    )


@declare_output_type
class NotificationsMarkReadPayload(Payload):
    """The result of marking notifications as read."""

    marked_count: int | None = declare_field("How many of them were unread.", default=None)
    unread_count: int | None = declare_field("How many are still unread.", default=None)


async def _mark_read(info: Info, ids: list[str] | None) -> NotificationsMarkReadPayload:
    context = info.context
    marked = await notification_queries.mark_read(context.runtime, context.actor, ids)
    unread = await notification_queries.count_unread(context.actor)
    return NotificationsMarkReadPayload(marked_count=marked, unread_count=unread)


@declare_output_type
class Query:
    """Notifications."""

    @query
    async def notifications(
        self,
        info: Info,
        unread_only: UnreadOnly = False,
        first: First = PAGE_SIZE,
        after: After = None,
    ) -> Connection[Notification]:
        """The caller's notifications, newest first."""
        return await _load_page(
            info.context.actor, unread_only, build_page_request(info, first, after)
        )

    @query
    async def unread_notification_count(self, info: Info) -> int:
        """How many of the caller's notifications are unread."""
        return await notification_queries.count_unread(info.context.actor)


@declare_output_type
class Mutation:
    """Notifications."""

    @mutation
    async def notifications_mark_read(
        self,
        info: Info,
        ids: Annotated[
            list[ID], declare_argument("Ids of other users' notifications are ignored.")
        ],
    ) -> NotificationsMarkReadPayload:
        """Mark some of the caller's notifications as read."""
        return await _mark_read(info, ids)

    @mutation
    async def notifications_mark_all_read(self, info: Info) -> NotificationsMarkReadPayload:
        """Mark all of the caller's notifications as read."""
        return await _mark_read(info, None)


@declare_output_type
class Subscription:
    """Notifications."""

    @subscription
    async def notifications(
        self, info: Info, unread_only: UnreadOnly = False, first: First = PAGE_SIZE
    ) -> AsyncGenerator[Connection[Notification]]:
        """The caller's newest notifications: sent immediately, and again when one arrives or is
        read.
        """
        context, request = info.context, build_page_request(info, first, None)

        async def read_page(actor: Actor) -> tuple[Connection[Notification], object]:
            page = await _load_page(actor, unread_only, request)
            unread = page.page.count() if unread_only else notification_queries.count_unread(actor)
            return page, ([(node.id, node.read_at) for node in page.nodes], await unread)

        signal = (Topic.NOTIFICATIONS, context.actor.id)
        async with aclosing(
            watch_snapshots(context.runtime, context.refresh_actor, read_page, signal)
        ) as snapshots:
            async for snapshot in snapshots:
                yield snapshot
