"""Ticket queries and writes on behalf of a user or an API key."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from tortoise.expressions import Q

from waypost.engine.core.text import split_search_words
from waypost.engine.state.records import Priority
from waypost.services.core.actors import Actor
from waypost.services.core.retry import retry_on_conflict, try_commit
from waypost.services.core.runtime import Runtime
from waypost.services.tickets.writer import (
    TicketWriter,
    find_by_reference,
    lock_tickets,
    parse_ticket_number,
    query_visible_tickets,
)
from waypost.store.db.pagination import Page, PageRequest
from waypost.store.db.write_batch import WriteBatch
from waypost.store.models.tickets import Ticket, TicketComment, TicketStatus
from waypost.store.tenants import epochs


@dataclass(frozen=True)
class TicketFilter:
    statuses: list[TicketStatus] | None = None
    priorities: list[Priority] | None = None
    assignee_id: str | None = None
    assigned: bool | None = None
    instance_id: str | None = None
    search: str | None = None


async def find_ticket(actor: Actor, reference: str) -> Ticket | None:
    return await find_by_reference(query_visible_tickets(actor.tenant_id, actor), reference)


async def search_tickets(actor: Actor, filters: TicketFilter, request: PageRequest) -> Page[Ticket]:
    conditions = {
        "status__in": filters.statuses,
        "priority__in": filters.priorities,
        "assignee_id": filters.assignee_id,
        "assignee_id__not_isnull": filters.assigned,
        "instance_id": filters.instance_id,
    }
    query = query_visible_tickets(actor.tenant_id, actor).filter(
        **{key: value for key, value in conditions.items() if value is not None}
    )
    for word in split_search_words(filters.search):
        in_text = Q(search_text__contains=word)
        number = parse_ticket_number(word)
        query = query.filter(in_text | Q(number=number) if number else in_text)
    return await request.paginate_query(query, "-number", int)


async def load_comments(ids: list[str]) -> dict[str, TicketComment]:
    return {comment.id: comment for comment in await TicketComment.filter(id__in=ids)}


async def write_ticket(
    runtime: Runtime, actor: Actor, apply_change: Callable[[TicketWriter], Awaitable[Ticket]]
) -> Ticket:
    async def run_attempt(_attempt_index: int) -> Ticket | None:
        tenant, batch = await runtime.tenants.refresh_snapshot(actor.tenant_id), WriteBatch()
        ticket = await apply_change(await TicketWriter.open(runtime, tenant, batch, actor))
        epochs.require_epoch(batch, tenant.id, tenant.epoch)
        return ticket if await try_commit(runtime.database, batch) else None

    async with lock_tickets(runtime, actor.tenant_id):
        return await retry_on_conflict(run_attempt)
