"""Types and queries for the audit log."""

from datetime import datetime
from typing import Annotated

import strawberry

from waypost.engine.core.json_values import decode_json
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
    declare_input_type,
    declare_output_type,
    field,
    query,
)
from waypost.schema.core.scalars import ID, JSON
from waypost.schema.instances.types import Instance, load_visible_instance
from waypost.services.maintenance import audit


@declare_output_type
class AuditEntry:
    """One audited action."""

    entry: strawberry.Private[audit.AuditRow]
    id: ID = declare_field("Its id.")
    at: datetime = declare_field("When the action occurred.")
    action: str = declare_field("What was done, such as `USER_CREATED`.")
    subject_type: str = declare_field(
        "The type of the affected object, such as `USER`, `TEMPLATE` or `INSTANCE`."
    )
    subject_id: ID = declare_field("The id of the affected object.")

    @field
    async def actor(self, info: Info) -> Actor | None:
        """Who performed the action.

        Null for an unauthenticated caller, the command line, or an actor in the first tenant who
        acted on this one.
        """
        return await resolve_actor(info.context, self.entry.actor_id)

    @field
    async def instance(self, info: Info) -> Instance | None:
        """The subject, if it is an instance that the caller may see."""
        is_instance = self.subject_type == "INSTANCE"
        return await load_visible_instance(info, self.subject_id if is_instance else None)

    @field
    def details(self) -> JSON | None:
        """Action-specific details. They never include a secret, password or credential."""
        return decode_json(self.entry.details) if self.entry.details else None


def _build_audit_entry(entry: audit.AuditRow) -> AuditEntry:
    return AuditEntry(
        entry=entry,
        id=entry.id,
        at=entry.at,
        action=entry.action,
        subject_type=entry.subject_type,
        subject_id=entry.subject_id,
    )


@declare_input_type
class AuditFilter:
    """A filter for audit entries. All given fields must match."""

    actor: ID | None = declare_field("By this person or API key: an id or email.", default=None)
    action: str | None = declare_field("One of `auditActions`.", default=None)
    subject_id: ID | None = declare_field("Affecting the object with this id.", default=None)
    since: datetime | None = declare_field("At or after this time.", default=None)
    until: datetime | None = declare_field("Before this time.", default=None)


@declare_output_type
class Query:
    """The audit log."""

    @query
    async def audit_entries(
        self,
        info: Info,
        filter: Annotated[AuditFilter | None, declare_argument("Filters the entries.")] = None,
        first: First = PAGE_SIZE,
        after: After = None,
    ) -> Connection[AuditEntry]:
        """Audit entries, newest first. Requires `workflows.viewAudit`."""
        filters = audit.AuditFilter(**vars(filter)) if filter else audit.AuditFilter()
        context, request = info.context, build_page_request(info, first, after)
        page = await audit.search_entries(context.runtime, context.actor, filters, request)
        return build_connection(page, _build_audit_entry)

    @query
    async def audit_actors(
        self,
        info: Info,
        search: Annotated[
            str | None, declare_argument("An id, or words of the name or the email.")
        ] = None,
        first: First = PAGE_SIZE,
        after: After = None,
    ) -> Connection[Actor]:
        """Values for `AuditFilter.actor`: all users and API keys, inactive ones too, by name.

        Requires `workflows.viewAudit`.
        """
        context, request = info.context, build_page_request(info, first, after)
        page = await audit.search_actors(context.runtime, context.actor, search, request)
        return build_connection(
            page, lambda actor: Actor(id=actor.id, name=actor.name, email=actor.email)
        )

    @query
    async def audit_actions(self, info: Info) -> list[str]:
        """The actions that occur in the log. Requires `workflows.viewAudit`."""
        return await audit.list_actions(info.context.runtime, info.context.actor)
