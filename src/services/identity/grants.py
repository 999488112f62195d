"""Prevents privilege escalation: a grant can't exceed the actor's permissions or expiry."""

from collections.abc import Iterable
from datetime import datetime

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.services.core.actors import Actor
from waypost.services.core.validation import resolve_named_rows
from waypost.store.models import Credential, CredentialKind, Role, RoleHolder, Tenant, User
from waypost.store.tenants.directory import compute_permissions


async def require_role_permissions(
    actor: Actor, roles: Iterable[Role], subject_label: str, argument_name: str
) -> None:
    """Raises UserError unless `actor` has every permission of `roles`.

    `subject_label` names the role or user in the message, and `argument_name` is the error's path.
    """
    is_first_tenant = await Tenant.exists(id=actor.tenant_id, is_first=True)
    if missing_permissions := compute_permissions(roles, is_first_tenant) - actor.permissions:
        message = (
            f"{subject_label} has permissions that you don't: "
            f"{', '.join(sorted(missing_permissions))}."
        )
        raise UserError(ErrorCode.FORBIDDEN, message, (argument_name,))


async def load_grantable_roles(
    actor: Actor, references: list[str], argument_name: str
) -> list[Role]:
    """Resolves `references`. Raises UserError if a role is unknown or exceeds `actor`'s own."""
    roles = await resolve_named_rows(Role, actor.tenant_id, references, argument_name)
    for role in roles:
        await require_role_permissions(actor, [role], f"The role {role.name}", argument_name)
    return roles


async def load_user_roles(user_id: str) -> list[Role]:
    return [
        holder.role for holder in await RoleHolder.filter(user_id=user_id).select_related("role")
    ]


async def require_can_manage(actor: Actor, user: User, argument_name: str = "id") -> None:
    """Raises UserError unless `actor` has every permission of `user`.

    An actor who can edit a user can also act as that user.
    """
    await require_role_permissions(actor, await load_user_roles(user.id), user.name, argument_name)


async def get_access_expiry(actor: Actor) -> datetime | None:
    """Returns when the actor's access ends: None for a session from a password or from SSO."""
    session = await Credential.get_or_none(id=actor.credential_id, kind=CredentialKind.SESSION)
    if session is None:
        # A token or an API key, or a session that was deleted during this request.
        return actor.expires_at
    parent = await Credential.get_or_none(id=session.parent_id) if session.parent_id else None
    return parent.expires_at if parent else None
