"""Revokes credentials: on request, or when their holder gains a permission that a grantor lacks.

A grantor is anyone other than the holder who may know a credential's secret: its creator, and the
grantors of the credential that the creator was authenticated with.
"""

from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager
from datetime import datetime
from typing import Any

from tortoise.expressions import Q
from tortoise.queryset import QuerySet

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.services.core.actors import Actor
from waypost.services.core.tenant_transaction import TenantTransaction
from waypost.services.core.validation import split_into_batches
from waypost.store.models import Credential, CredentialKind, Role, RoleHolder, Tenant, User
from waypost.store.tenants.directory import compute_permissions

# Keyed by the id of a user or an API key.
type PermissionsById = dict[str, frozenset[str]]


def filter_usable(now: datetime) -> QuerySet[Credential]:
    return Credential.filter(Q(expires_at=None) | Q(expires_at__gt=now), revoked_at=None)


async def build_provenance(creator: Actor | None, holder_id: str | None) -> dict[str, Any]:
    """Returns the `Credential` columns that record `creator`, which is None for the CLI."""
    if creator is None:
        return {}
    grantors, source_id = {}, None
    if creator.credential_id:
        source = await Credential.get_or_none(id=creator.credential_id, revoked_at=None)
        if source is None:
            raise UserError(
                ErrorCode.UNAUTHENTICATED, "The credential was revoked during this request."
            )
        grantors = dict(source.grantors or {})
        source_id = source.parent_id if source.kind is CredentialKind.SESSION else source.id
    # An inherited entry is older, and stays the limit if the creator has gained permissions since.
    grantors.setdefault(creator.id, sorted(creator.permissions))
    grantors.pop(holder_id, None)
    return {"creator_id": creator.id, "source_id": source_id, "grantors": grantors or None}


async def revoke_credential(
    transaction: TenantTransaction, credential: Credential, **details: Any
) -> None:
    """Also ends the sessions that were opened with `credential`. `details` go to the audit log."""
    if credential.revoked_at:
        return
    credential.revoked_at = transaction.now
    await credential.save(update_fields=["revoked_at"])
    if credential.user_id:
        await Credential.filter(user_id=credential.user_id, parent_id=credential.id).delete()
    if credential.kind is CredentialKind.PASSWORD:
        await User.filter(id=credential.user_id).update(password_hash=None)
    action = f"{credential.kind.value}_REVOKED"
    transaction.record_audit(action, "CREDENTIAL", credential.id, name=credential.name, **details)


async def revoke_with_derived(
    transaction: TenantTransaction, credential: Credential, keep_derived: bool
) -> list[Credential]:
    """Revokes `credential` and, unless `keep_derived`, the tokens and API keys created with it.

    Returns the latter.
    """
    await revoke_credential(transaction, credential)
    if keep_derived:
        return []
    kinds = [CredentialKind.TOKEN, CredentialKind.API_KEY]
    derived = await _find_derived(transaction, [credential], kinds)
    for derived_credential in derived:
        await revoke_credential(transaction, derived_credential, reason="SOURCE_REVOKED")
    return derived


async def delete_sessions(user_id: str, except_id: str | None = None) -> None:
    sessions = Credential.filter(user_id=user_id, kind=CredentialKind.SESSION)
    await sessions.exclude(id=except_id or "").delete()


@asynccontextmanager
async def revoke_on_gain(
    transaction: TenantTransaction, holder_ids: Collection[str]
) -> AsyncIterator[list[Credential]]:
    """Wraps a change to the permissions of `holder_ids`, which are users or API keys.

    Yields a list that is filled with the revoked credentials when the block exits.
    """
    old_permissions = await _load_permissions(transaction, holder_ids)
    revoked: list[Credential] = []
    yield revoked
    new_permissions = await _load_permissions(transaction, holder_ids)
    gained_permissions_by_id = {
        id: gained for id in holder_ids if (gained := new_permissions[id] - old_permissions[id])
    }
    escalated = await _find_escalated(transaction, gained_permissions_by_id)
    for credential in [
        *escalated,
        *await _find_derived(transaction, escalated, [CredentialKind.TOKEN]),
    ]:
        if credential.kind is CredentialKind.SESSION:
            await credential.delete()
        else:
            await revoke_credential(transaction, credential, reason="PERMISSION_GAINED")
            revoked.append(credential)


async def _load_permissions(transaction: TenantTransaction, ids: Iterable[str]) -> PermissionsById:
    """Returns permissions by id. Deactivated users keep theirs; unusable API keys have none."""
    role_ids: dict[str, list[str | None]] = {id: [] for id in ids}
    if not role_ids:
        return {}
    for batch in split_into_batches(role_ids):
        for holder in await RoleHolder.filter(user_id__in=batch):
            role_ids[holder.user_id].append(holder.role_id)
        for api_key in await filter_usable(transaction.now).filter(id__in=batch):
            role_ids[api_key.id].append(api_key.role_id)
    is_first = await Tenant.exists(id=transaction.tenant_id, is_first=True)
    roles = {role.id: role for role in await Role.filter(tenant_id=transaction.tenant_id)}
    return {
        id: compute_permissions((roles[role_id] for role_id in held_role_ids if role_id), is_first)
        for id, held_role_ids in role_ids.items()
    }


async def _find_escalated(
    transaction: TenantTransaction, gained_permissions_by_id: PermissionsById
) -> list[Credential]:
    """Returns credentials whose grantor lacks a gained permission, or lacked it at creation."""
    candidates: list[Credential] = []
    for batch in split_into_batches(gained_permissions_by_id):
        is_held = Q(user_id__in=batch) | Q(id__in=batch)
        candidates += await filter_usable(transaction.now).filter(is_held, grantors__isnull=False)
    grantor_ids = {id for credential in candidates for id in credential.grantors}
    grantor_permissions = await _load_permissions(transaction, grantor_ids)
    for batch in split_into_batches(grantor_ids):
        grantor_permissions |= {
            user.id: frozenset() for user in await User.filter(id__in=batch, active=False)
        }

    def exceeds_grantor(credential: Credential) -> bool:
        gained = gained_permissions_by_id[credential.user_id or credential.id]
        return any(
            not gained
            <= grantor_permissions[id].intersection(
                grantor_permissions[id] if recorded_permissions is None else recorded_permissions
            )
            for id, recorded_permissions in credential.grantors.items()
        )

    return sorted(filter(exceeds_grantor, candidates), key=lambda credential: credential.id)


async def _find_derived(
    transaction: TenantTransaction, sources: list[Credential], kinds: list[CredentialKind]
) -> list[Credential]:
    """Returns the unrevoked credentials of `kinds` created with `sources`, transitively."""
    derived: list[Credential] = []
    visited_ids = {credential.id for credential in sources}
    while sources:
        children: list[Credential] = []
        for batch in split_into_batches(credential.id for credential in sources):
            children += await Credential.filter(
                tenant_id=transaction.tenant_id, source_id__in=batch, kind__in=kinds
            ).order_by("id")
        sources = [token for token in children if token.id not in visited_ids]
        visited_ids.update(token.id for token in sources)
        derived += (token for token in sources if not token.revoked_at)
    return derived
