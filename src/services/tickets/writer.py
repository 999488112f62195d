"""Validates and writes ticket changes, for both actors and workflow actions."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from tortoise.queryset import QuerySet

from waypost.engine.core.directory import Person
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import JsonObject, describe_value
from waypost.engine.core.permissions import Permission
from waypost.engine.core.text import normalize_search_text
from waypost.engine.state.instance_state import InstanceOrigin
from waypost.engine.state.records import Priority
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_cache import TenantSnapshot
from waypost.services.outbox import events, notifications
from waypost.services.tickets.inputs import (
    AddTicketComment,
    AssignTicket,
    CreateTicket,
    TicketReference,
    TicketStrategy,
    UpdateTicket,
)
from waypost.store import tickets
from waypost.store.counters.cas_counters import increment_counter, read_counter
from waypost.store.db.pubsub import Topic
from waypost.store.db.write_batch import WriteBatch
from waypost.store.ids import build_numbered_id, generate_id
from waypost.store.instances import task_notifications
from waypost.store.models.tickets import (
    Ticket,
    TicketComment,
    TicketRotation,
    TicketStatus,
)
from waypost.store.tenants import audit


@asynccontextmanager
async def lock_tickets(runtime: Runtime, tenant_id: str) -> AsyncIterator[None]:
    """Hold this from the read until the commit, so that changes serialize instead of conflicting.

    The in-process lock is shared by all tenants, because its holder occupies a pooled connection.
    """
    async with runtime.ticket_lock, tickets.acquire_advisory_lock(runtime.database, tenant_id):
        yield


def query_visible_tickets(tenant_id: str, actor: Actor | None) -> QuerySet[Ticket]:
    """`actor` is None for a workflow action, which can access all of the tenant's tickets."""
    if actor is None or actor.has_permission(Permission.MANAGE_TICKETS):
        return Ticket.filter(tenant_id=tenant_id)
    return Ticket.filter(tenant_id=tenant_id, assignee_id=actor.id)


def parse_ticket_number(reference: str) -> int | None:
    match = re.fullmatch(r"#?([0-9]{1,9})", reference.strip())
    return int(match[1]) if match else None


async def find_by_reference(query: QuerySet[Ticket], reference: str) -> Ticket | None:
    number = parse_ticket_number(reference)
    return await (query.get_or_none(number=number) if number else query.get_or_none(id=reference))


def build_ticket_summary(ticket: Ticket) -> JsonObject:
    """Returns a ticket action's output, which every ticket event's data also includes."""
    return {
        "ticketId": ticket.id,
        "number": ticket.number,
        "title": ticket.title,
        "status": ticket.status.value,
        "priority": ticket.priority.value,
        "assigneeId": ticket.assignee_id,
    }


@dataclass
class TicketWriter:
    """Adds one change to `batch`. Any UserError is raised before `batch` is modified."""

    runtime: Runtime
    tenant: TenantSnapshot
    batch: WriteBatch
    # The tenant's compare-and-swap counter, read before any ticket. The commit conflicts if another
    # ticket change has incremented it since.
    counter_value: int
    now: datetime
    # Exactly one of these is set.
    actor: Actor | None
    origin: InstanceOrigin | None

    @classmethod
    async def open(
        cls,
        runtime: Runtime,
        tenant: TenantSnapshot,
        batch: WriteBatch,
        author: Actor | InstanceOrigin,
    ) -> TicketWriter:
        counter_value, now = await read_counter(runtime.database, tenant.id), runtime.clock.now()
        if isinstance(author, Actor):
            return cls(runtime, tenant, batch, counter_value, now, author, None)
        return cls(runtime, tenant, batch, counter_value, now, None, author)

    async def create_ticket(self, request: CreateTicket) -> Ticket:
        if self.actor:
            self.actor.require_permission(Permission.MANAGE_TICKETS)
        ticket = Ticket(
            id=generate_id(),
            tenant_id=self.tenant.id,
            number=await tickets.get_last_number(self.runtime.database, self.tenant.id) + 1,
            title=request.title,
            description=request.description or "",
            status=request.status or TicketStatus.OPEN,
            priority=request.priority or Priority.NORMAL,
            assignee_id=await self._resolve_assignee_id(request.assignee),
            creator_id=self.actor.id if self.actor else None,
            instance_id=self.origin.id if self.origin else None,
            comment_count=0,
            created_at=self.now,
        )
        self._save_ticket(ticket)
        await self._emit_event("created", ticket)
        if ticket.assignee_id:
            await self._notify_assignee(ticket, None)
        return ticket

    async def update_ticket(self, request: UpdateTicket) -> Ticket:
        ticket = await self._get_ticket(request)
        assignee_id = ticket.assignee_id
        if "assignee" in request.model_fields_set:
            assignee_id = await self._resolve_assignee_id(request.assignee)
        values = request.model_dump(exclude={"ticket_id", "assignee"}, exclude_none=True)
        return await self._apply_changes(ticket, assignee_id, values)

    async def assign_ticket(self, request: AssignTicket) -> Ticket:
        ticket = await self._get_ticket(request)
        if request.group is None:
            return await self._apply_changes(
                ticket, await self._resolve_assignee_id(request.assignee), {}
            )
        rotation = await self._choose_assignee(ticket, request.group, request.strategy)
        tickets.save_row(self.batch, rotation)
        if rotation.user_id == ticket.assignee_id:
            # `_save_ticket` won't be called, but the rotation still needs the conflict check.
            increment_counter(self.batch, self.tenant.id, self.counter_value)
        return await self._apply_changes(ticket, rotation.user_id, {})

    async def add_comment(self, request: AddTicketComment) -> Ticket:
        ticket = await self._get_ticket(request)
        ticket.comment_count += 1
        comment = TicketComment(
            id=build_numbered_id(ticket.id, ticket.comment_count),
            author_id=self.actor.id if self.actor else None,
            instance_id=self.origin.id if self.origin else None,
            body=request.comment,
            created_at=self.now,
        )
        tickets.save_row(self.batch, comment)
        self._save_ticket(ticket)
        await self._emit_event("commented", ticket, comment=comment.body)
        return ticket

    async def _get_ticket(self, request: TicketReference) -> Ticket:
        if ticket := await find_by_reference(
            query_visible_tickets(self.tenant.id, self.actor), request.ticket_id
        ):
            return ticket
        message = f"There is no ticket {describe_value(request.ticket_id)}."
        raise UserError(ErrorCode.NOT_FOUND, message, ("ticketId",))

    async def _resolve_assignee_id(self, reference: str | None) -> str | None:
        if reference is None:
            return None
        person = (await self.tenant.get_directory()).find_person(reference)
        if person is None or not person.active:
            message = f"There is no active person {describe_value(reference)}."
            raise UserError(ErrorCode.NOT_FOUND, message, ("assignee",))
        return person.id

    async def _choose_assignee(
        self, ticket: Ticket, reference: str, strategy: TicketStrategy | None
    ) -> TicketRotation:
        directory = await self.tenant.get_directory()
        group = directory.find_group(reference)
        members = directory.list_members(group)
        if group is None or not members:
            message = f"There is no group {describe_value(reference)} with an active member."
            raise UserError(ErrorCode.NOT_FOUND, message, ("group",))
        candidate_ids = [person.id for person in [*filter(self._is_present, members)] or members]
        ticket_counts: dict[str, int] = {}
        if strategy is TicketStrategy.LEAST_LOADED:
            ticket_counts = await tickets.count_unresolved_by_assignee(
                self.runtime.database, candidate_ids, ticket.id
            )
        rotation = await TicketRotation.get_or_none(id=group.id)
        last_id = rotation.user_id if rotation else ""
        # Continuing from the last assignee's id, not an index, stays fair when the members change.
        chosen_id = min(candidate_ids, key=lambda id: (ticket_counts.get(id, 0), id <= last_id, id))
        return TicketRotation(id=group.id, user_id=chosen_id)

    def _is_present(self, person: Person) -> bool:
        """Whether `person` is outside an out-of-office delegation period."""
        delegation = person.delegation
        return not (delegation and delegation.starts_at <= self.now < delegation.ends_at)

    async def _apply_changes(
        self, ticket: Ticket, assignee_id: str | None, values: dict[str, Any]
    ) -> Ticket:
        """Updates `ticket`. A no-op emits no event, so it can't re-trigger a workflow forever."""
        previous_values = {
            field_name: str(getattr(ticket, field_name))
            for field_name in values
            if getattr(ticket, field_name) != values[field_name]
        }
        previous_assignee_id = ticket.assignee_id
        ticket.update_from_dict(values | {"assignee_id": assignee_id})
        if previous_values or assignee_id != previous_assignee_id:
            self._save_ticket(ticket)
        is_done = ticket.status in (TicketStatus.RESOLVED, TicketStatus.CLOSED)
        is_obsolete = assignee_id != previous_assignee_id or (
            is_done and "status" in previous_values
        )
        if previous_assignee_id and is_obsolete:
            task_notifications.mark_ticket_as_read(
                self.batch, ticket.id, previous_assignee_id, self.now
            )
        if previous_values:
            await self._emit_event("updated", ticket, previous=previous_values)
        if assignee_id != previous_assignee_id:
            await self._notify_assignee(ticket, previous_assignee_id)
        return ticket

    async def _notify_assignee(self, ticket: Ticket, previous_id: str | None) -> None:
        await self._emit_event("assigned", ticket, previousAssigneeId=previous_id)
        user_id, instance_id = ticket.assignee_id, self.origin.id if self.origin else None
        if user_id and not (self.actor and self.actor.id == user_id):
            notifications.record_assignment(self.runtime, self.batch, ticket, user_id, instance_id)

    def _save_ticket(self, ticket: Ticket) -> None:
        ticket.updated_at = self.now
        ticket.search_text = normalize_search_text(f"{ticket.title} {ticket.description}")
        increment_counter(self.batch, self.tenant.id, self.counter_value)
        tickets.save_row(self.batch, ticket)
        self.batch.signals.add((Topic.TICKETS, self.tenant.id))

    async def _emit_event(self, event_suffix: str, ticket: Ticket, **extra_data: Any) -> None:
        actor, origin, data = self.actor, self.origin, build_ticket_summary(ticket) | extra_data
        if actor:
            action, subject = f"TICKET_{event_suffix.upper()}", ("TICKET", ticket.id)
            audit.record_audit_entry(
                self.batch, self.tenant.id, self.now, actor.id, action, subject, data
            )
        context = {
            "description": ticket.description,
            "instanceId": ticket.instance_id,
            "actorId": actor.id if actor else None,
        }
        await events.emit_event(
            self.runtime,
            self.tenant,
            self.batch,
            f"ticket.{event_suffix}",
            data | context,
            key=ticket.id,
            source=origin,
            actor=actor,
        )
