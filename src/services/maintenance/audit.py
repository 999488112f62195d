"""Searches and exports the audit log."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from waypost.engine.core.directory import normalize_reference
from waypost.engine.core.permissions import Permission
from waypost.engine.core.text import matches_search, split_search_words
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_transaction import TenantTransaction
from waypost.services.instances.subscriptions import ActorProvider
from waypost.store.db.pagination import Page, PageRequest
from waypost.store.models import Credential, CredentialKind, User
from waypost.store.tenants import audit_queries
from waypost.store.tenants.audit_queries import AuditQuery
from waypost.store.tenants.audit_queries import AuditRow as AuditRow

EXPORT_BATCH_SIZE = 500


@dataclass(frozen=True)
class AuditFilter:
    # The id of a user or an API key, or a user's email.
    actor: str | None = None
    action: str | None = None
    subject_id: str | None = None
    since: datetime | None = None
    until: datetime | None = None


async def search_entries(
    runtime: Runtime, actor: Actor, filters: AuditFilter, request: PageRequest
) -> Page[AuditRow]:
    """Returns the matching entries, newest first."""
    actor.require_permission(Permission.VIEW_AUDIT)
    actor_id = filters.actor or None
    if actor_id:
        tenant = await runtime.tenants.get_snapshot(actor.tenant_id)
        person = (await tenant.get_directory()).find_person(actor_id)
        actor_id = person.id if person else actor_id
    query = AuditQuery(
        tenant_id=actor.tenant_id,
        actor_id=actor_id,
        action=(filters.action or "").strip().upper() or None,
        subject_id=filters.subject_id or None,
        since=filters.since,
        until=filters.until,
    )
    return await audit_queries.search_entries(runtime.database, query, request)


async def list_actions(runtime: Runtime, actor: Actor) -> list[str]:
    actor.require_permission(Permission.VIEW_AUDIT)
    return await audit_queries.list_actions(runtime.database, actor.tenant_id)


class AuditActor(NamedTuple):
    id: str
    name: str
    # None for an API key.
    email: str | None


async def search_actors(
    runtime: Runtime, actor: Actor, text: str | None, request: PageRequest
) -> Page[AuditActor]:
    """Searches users and API keys, including inactive ones, by id, name or email."""
    actor.require_permission(Permission.VIEW_AUDIT)
    directory = await (await runtime.tenants.get_snapshot(actor.tenant_id)).get_directory()
    api_keys = await Credential.filter(tenant_id=actor.tenant_id, kind=CredentialKind.API_KEY)
    candidates = [AuditActor(person.id, person.name, person.email) for person in directory.people]
    candidates += [AuditActor(api_key.id, api_key.name, None) for api_key in api_keys]
    words = split_search_words(text)
    matches = [
        candidate
        for candidate in candidates
        if candidate.id == text or matches_search(words, candidate.name, candidate.email or "")
    ]
    return request.paginate_list(
        matches, lambda candidate: f"{normalize_reference(candidate.name)}\t{candidate.id}"
    )


async def record_export(runtime: Runtime, actor: Actor) -> None:
    actor.require_permission(Permission.VIEW_AUDIT)
    async with runtime.database.open_transaction() as batch:
        transaction = TenantTransaction(batch, actor.tenant_id, actor.id, runtime.clock.now())
        transaction.record_audit("AUDIT_EXPORTED", "TENANT", actor.tenant_id)


async def iter_entry_batches(
    runtime: Runtime, get_actor: ActorProvider, filters: AuditFilter
) -> AsyncIterator[list[AuditRow]]:
    """Yields every matching entry. Each batch re-authenticates, so a revocation ends the export."""
    after = None
    while True:
        page = await search_entries(
            runtime, await get_actor(), filters, PageRequest(EXPORT_BATCH_SIZE, after)
        )
        yield page.nodes
        if not page.has_next:
            return
        after = page.get_cursor(-1)


async def load_actor_names(
    runtime: Runtime, tenant_id: str, entries: list[AuditRow]
) -> dict[str, tuple[str, str]]:
    """Returns each actor's name and email, by id. An API key's email is empty."""
    actor_ids = list({entry.actor_id for entry in entries if entry.actor_id})
    users = await User.filter(tenant_id=tenant_id, id__in=actor_ids)
    api_keys = await Credential.filter(tenant_id=tenant_id, id__in=actor_ids)
    key_names = {api_key.id: (api_key.name, "") for api_key in api_keys}
    return key_names | {user.id: (user.name, user.email) for user in users}
