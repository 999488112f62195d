"""Types, queries, mutations and subscriptions for tickets."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import replace
from datetime import datetime
from typing import Annotated

import strawberry

from waypost.engine.core.errors import UserError
from waypost.engine.core.validation import StrictModel
from waypost.engine.state.records import Priority
from waypost.schema.core.actors import Actor, resolve_actor
from waypost.schema.core.connections import (
    PAGE_SIZE,
    After,
    Connection,
    First,
    build_connection,
    build_page_request,
)
from waypost.schema.core.context import Context, Info
from waypost.schema.core.decorators import (
    declare_argument,
    declare_field,
    declare_input_type,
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
from waypost.services import models
from waypost.services.core import actors
from waypost.services.instances.subscriptions import watch_snapshots
from waypost.services.models import TicketStatus
from waypost.services.query_types import Topic
from waypost.services.tickets import service
from waypost.services.tickets.inputs import (
    AddTicketComment,
    AssignTicket,
    CreateTicket,
    TicketStrategy,
    UpdateTicket,
    parse_input,
)
from waypost.services.tickets.queries import build_comment_id
from waypost.services.tickets.writer import TicketWriter, build_ticket_summary

TicketId = Annotated[ID, declare_argument("The ticket's id or number.")]

register_enum(
    TicketStatus,
    "The status of a ticket. Any transition between statuses is allowed.",
    OPEN="Not started.",
    IN_PROGRESS="Being worked on.",
    WAITING="Waiting for a third party.",
    RESOLVED="The work is complete.",
    CLOSED="Closed, whether resolved or not.",
)
register_enum(
    TicketStrategy,
    "The strategy for selecting an assignee from a group.",
    ROUND_ROBIN="Rotates through the members.",
    LEAST_LOADED="Selects the member with the fewest tickets that are neither resolved nor closed.",
)


@declare_output_type
class TicketComment:
    """A comment on a ticket."""

    row: strawberry.Private[models.TicketComment]
    id: ID = declare_field("Its id.")
    body: str = declare_field("Plain text.")
    created_at: datetime = declare_field("When it was written.")

    @field
    async def author(self, info: Info) -> Actor | None:
        """Who wrote it. Null if an instance did."""
        return await resolve_actor(info.context, self.row.author_id)

    @field
    async def instance(self, info: Info) -> Instance | None:
        """The instance that wrote it, if the caller may see that."""
        return await load_visible_instance(info, self.row.instance_id)


async def _load_comments(_: Context, ids: list[str]) -> dict[str, models.TicketComment]:
    return await service.load_comments(ids)


@declare_output_type
class Ticket:
    """A work item that is tracked independently of any instance."""

    row: strawberry.Private[models.Ticket]
    id: ID = declare_field("Its id.")
    number: int = declare_field("Its number in the tenant: 1, 2, 3, without gaps.")
    title: str = declare_field("One line of plain text.")
    description: str = declare_field("Plain text. It may be empty.")
    status: TicketStatus = declare_field("Its status.")
    priority: Priority = declare_field("Its priority.")
    created_at: datetime = declare_field("When it was created.")
    updated_at: datetime = declare_field("When it was last changed or commented on.")

    @field
    async def assignee(self, info: Info) -> Actor | None:
        """The user that it is assigned to."""
        return await resolve_actor(info.context, self.row.assignee_id)

    @field
    async def creator(self, info: Info) -> Actor | None:
        """Who created it. Null if an instance did."""
        return await resolve_actor(info.context, self.row.creator_id)

    @field
    async def instance(self, info: Info) -> Instance | None:
        """The instance that created it, if the caller may see that instance."""
        return await load_visible_instance(info, self.row.instance_id)

    @field
    async def comments(
        self, info: Info, first: First = PAGE_SIZE, after: After = None
    ) -> Connection[TicketComment]:
        """Its comments, oldest first."""
        numbers = build_page_request(info, first, after).paginate_numbers(
            range(1, self.row.comment_count + 1)
        )
        loads = [
            info.context.load_by_key(_load_comments, build_comment_id(self.id, number))
            for number in numbers.nodes
        ]
        return build_connection(
            numbers.with_nodes(await asyncio.gather(*loads)),
            lambda row: TicketComment(row=row, id=row.id, body=row.body, created_at=row.created_at),
        )


def _get_fingerprint(row: models.Ticket) -> object:
    return build_ticket_summary(row), row.description, row.comment_count


def _build_ticket(row: models.Ticket) -> Ticket:
    return Ticket(
        row=row,
        id=row.id,
        number=row.number,
        title=row.title,
        description=row.description,
        status=row.status,
        priority=row.priority,
        created_at=row.created_at,
        updated_at=row.updated_at,
    )


@declare_input_type
class TicketFilter:
    """A filter for tickets. All given fields must match."""

    statuses: list[TicketStatus] | None = declare_field("In any of these statuses.", default=None)
    priorities: list[Priority] | None = declare_field("With any of these priorities.", default=None)
    assignee_id: ID | None = declare_field("Assigned to this person.", default=None)
    assigned: bool | None = declare_field("With an assignee, or without one.", default=None)
    instance_id: ID | None = declare_field("Created by this instance.", default=None)
    search: str | None = declare_field(
        "Search terms to match in the title or description, ignoring case; or a ticket number.",
        default=None,
    )


@declare_input_type
class TicketCreateInput:
    """A new ticket."""

    title: str = declare_field("One line, of up to 200 characters.")
    description: str | None = declare_field("Up to 10,000 characters.", default=None)
    status: TicketStatus | None = declare_field("Defaults to `OPEN`.", default=None)
    priority: Priority | None = declare_field("Defaults to `NORMAL`.", default=None)
    assignee: str | None = declare_field("A person, by id or email.", default=None)


@declare_input_type
class TicketUpdateInput:
    """Changes to a ticket. Omitted fields are unchanged."""

    title: str | None = declare_field("A new title.", default=None)
    description: str | None = declare_field("A new description.", default=None)
    status: TicketStatus | None = declare_field("A new status.", default=None)
    priority: Priority | None = declare_field("A new priority.", default=None)
    assignee: str | None = declare_field(
        "A person, by id or email. Null unassigns.", default=strawberry.UNSET
    )


@declare_input_type
class TicketAssignInput:
    """The new assignee. Specify either `assignee` or `group`."""

    assignee: str | None = declare_field("A person, by id or email.", default=None)
    group: str | None = declare_field("A group to choose from, by id or name.", default=None)
    strategy: TicketStrategy | None = declare_field("Defaults to `ROUND_ROBIN`.", default=None)


@declare_output_type
class TicketPayload(Payload):
    """The result of creating or changing a ticket."""

    ticket: Ticket | None = declare_field(
        "Its state after the mutation. Null if the mutation failed.", default=None
    )


async def _write_ticket[Input: StrictModel](
    info: Info,
    change: Callable[[TicketWriter, Input], Awaitable[models.Ticket]],
    input_type: type[Input],
    **fields: object,
) -> TicketPayload:
    context = info.context
    values = {key: value for key, value in fields.items() if value is not strawberry.UNSET}
    try:
        ticket_input = parse_input(input_type, values)
        row = await service.write_ticket(
            context.runtime, context.actor, lambda writer: change(writer, ticket_input)
        )
    except UserError as error:
        # The input models, shared with the ticket actions, name the `id` argument `ticketId`.
        problems = [
            replace(problem, path=("id",)) if problem.path == ("ticketId",) else problem
            for problem in error.problems
        ]
        return TicketPayload(problems=problems)
    return TicketPayload(ticket=_build_ticket(row))


@declare_output_type
class Query:
    """Tickets."""

    @query
    async def tickets(
        self,
        info: Info,
        filter: Annotated[
            TicketFilter | None, declare_argument("Filters the tickets. Defaults to all.")
        ] = None,
        first: First = PAGE_SIZE,
        after: After = None,
    ) -> Connection[Ticket]:
        """The caller's tickets, or with `workflows.manageTickets` all of them, newest first."""
        filters = service.TicketFilter(**vars(filter) if filter else {})
        page = await service.search_tickets(
            info.context.actor, filters, build_page_request(info, first, after)
        )
        return build_connection(page, _build_ticket)

    @query
    async def ticket(self, info: Info, id: TicketId) -> Ticket | None:
        """One ticket. Null if there is none, or the caller may not see it."""
        row = await service.find_ticket(info.context.actor, id)
        return _build_ticket(row) if row else None


@declare_output_type
class Mutation:
    """Tickets."""

    @mutation
    async def ticket_create(
        self, info: Info, input: Annotated[TicketCreateInput, declare_argument("The ticket.")]
    ) -> TicketPayload:
        """Create a ticket. Requires `workflows.manageTickets`."""
        return await _write_ticket(info, TicketWriter.create_ticket, CreateTicket, **vars(input))

    @mutation
    async def ticket_update(
        self,
        info: Info,
        id: TicketId,
        input: Annotated[TicketUpdateInput, declare_argument("The changes.")],
    ) -> TicketPayload:
        """Update a ticket that the caller may see."""
        return await _write_ticket(
            info, TicketWriter.update_ticket, UpdateTicket, ticketId=id, **vars(input)
        )

    @mutation
    async def ticket_assign(
        self,
        info: Info,
        id: TicketId,
        input: Annotated[TicketAssignInput, declare_argument("The new assignee.")],
    ) -> TicketPayload:
        """Assign a ticket that the caller may see to a user, or to one member of a group."""
        return await _write_ticket(
            info, TicketWriter.assign_ticket, AssignTicket, ticketId=id, **vars(input)
        )

    @mutation
    async def ticket_add_comment(
        self,
        info: Info,
        id: TicketId,
        comment: Annotated[str, declare_argument("Up to 10,000 characters.")],
    ) -> TicketPayload:
        """Comment on a ticket that the caller may see."""
        return await _write_ticket(
            info, TicketWriter.add_comment, AddTicketComment, ticketId=id, comment=comment
        )


@declare_output_type
class Subscription:
    """Tickets."""

    @subscription
    async def tickets(
        self,
        info: Info,
        filter: Annotated[
            TicketFilter | None, declare_argument("Filters the tickets. Defaults to all.")
        ] = None,
        first: First = PAGE_SIZE,
    ) -> AsyncGenerator[Connection[Ticket]]:
        """The first page of `Query.tickets`: sent immediately, and again whenever it changes."""
        context, request = info.context, build_page_request(info, first, None)
        filters = service.TicketFilter(**vars(filter) if filter else {})

        async def read_page(caller: actors.Actor) -> tuple[Connection[Ticket], object]:
            page = await service.search_tickets(caller, filters, request)
            return build_connection(page, _build_ticket), [
                _get_fingerprint(row) for row in page.nodes
            ]

        signal = (Topic.TICKETS, context.actor.tenant_id)
        async with aclosing(
            watch_snapshots(context.runtime, context.refresh_actor, read_page, signal)
        ) as snapshots:
            async for snapshot in snapshots:
                yield snapshot

    @subscription
    async def ticket(self, info: Info, id: TicketId) -> AsyncGenerator[Ticket | None]:
        """One ticket: sent immediately, and again whenever it changes.

        Null while it is not visible.
        """
        context = info.context

        async def read_ticket(caller: actors.Actor) -> tuple[Ticket | None, object]:
            row = await service.find_ticket(caller, id)
            return (_build_ticket(row), _get_fingerprint(row)) if row else (None, None)

        signal = (Topic.TICKETS, context.actor.tenant_id)
        async with aclosing(
            watch_snapshots(context.runtime, context.refresh_actor, read_ticket, signal)
        ) as snapshots:
            async for snapshot in snapshots:
                yield snapshot
