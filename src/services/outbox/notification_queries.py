"""Reads a user's notifications, and marks them as read."""

from collections.abc import Sequence
from datetime import datetime

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import JsonObject
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.store.db.pagination import Page, PageRequest
from waypost.store.db.pubsub import Topic
from waypost.store.ids import build_numbered_id
from waypost.store.models import Notification


async def load_texts(ids: Sequence[str]) -> dict[str, JsonObject]:
    """Returns each notification's `subject` and `message`, by id."""
    text_row_ids = {id: build_numbered_id(id.rpartition(".")[0], 0) for id in ids}
    rows = {
        row.id: row.record for row in await Notification.filter(id__in=set(text_row_ids.values()))
    }
    return {
        id: rows[text_row_id] for id, text_row_id in text_row_ids.items() if text_row_id in rows
    }


async def list_notifications(
    actor: Actor, unread_only: bool, request: PageRequest
) -> Page[Notification]:
    query = Notification.filter(user_id=actor.id)
    query = query.filter(read_at=None) if unread_only else query
    return await request.paginate_query(query, "-created_at", datetime)


async def count_unread(actor: Actor) -> int:
    return await Notification.filter(user_id=actor.id, read_at=None).count()


async def mark_read(runtime: Runtime, actor: Actor, ids: list[str] | None) -> int:
    """Marks all notifications if `ids` is None. Returns the number that were unread."""
    unread = Notification.filter(user_id=actor.id, read_at=None)
    if ids is not None:
        if len(ids) > (limit := runtime.settings.max_page_size):
            message = f"`ids` accepts at most {limit} ids (WAYPOST_MAX_PAGE_SIZE)."
            raise UserError(ErrorCode.INVALID_INPUT, message, ("ids",))
        unread = unread.filter(id__in=ids)
    async with runtime.database.open_transaction() as batch:
        batch.signals.add((Topic.NOTIFICATIONS, actor.id))
        return await unread.update(read_at=runtime.clock.now())


def get_console_path(notification: Notification) -> str:
    if notification.ticket_id:
        return f"/tickets/{notification.ticket_id}"
    if notification.execution_id:
        return f"/tasks/{notification.execution_id}"
    return f"/instances/{notification.instance_id}"
