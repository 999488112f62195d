"""Batched reads of roles, groups and API keys. Each runs one statement for any number of ids.

They check no permissions: the ids must come from rows that the actor may read.
"""

from collections import defaultdict

from waypost.engine.core.permissions import Permission
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.store.models import (
    Credential,
    CredentialKind,
    Group,
    GroupMember,
    Role,
    RoleHolder,
    Tenant,
)
from waypost.store.tenants.directory import compute_permissions


async def load_tenant(actor: Actor) -> Tenant:
    return await Tenant.get(id=actor.tenant_id)


async def load_api_keys(actor: Actor, ids: list[str]) -> list[Credential]:
    """Returns the API keys among `ids` that belong to the actor's tenant."""
    return await Credential.filter(
        tenant_id=actor.tenant_id, kind=CredentialKind.API_KEY, id__in=ids
    )


async def load_roles(ids: list[str]) -> list[Role]:
    return await Role.filter(id__in=ids)


async def load_roles_by_user(user_ids: list[str]) -> dict[str, list[Role]]:
    """Maps each user id to the user's roles, ordered by name."""
    roles_by_user = defaultdict(list)
    holders = RoleHolder.filter(user_id__in=user_ids).select_related("role")
    for holder in await holders.order_by("role__folded_name"):
        roles_by_user[holder.user_id].append(holder.role)
    return roles_by_user


async def load_groups_by_user(user_ids: list[str]) -> dict[str, list[Group]]:
    """Maps each user id to the user's groups, ordered by name."""
    groups_by_user = defaultdict(list)
    members = GroupMember.filter(user_id__in=user_ids).select_related("group")
    for member in await members.order_by("group__folded_name"):
        groups_by_user[member.user_id].append(member.group)
    return groups_by_user


async def get_role_permissions(runtime: Runtime, role: Role) -> frozenset[Permission]:
    """Returns what `role` grants. Installation permissions apply only in the first tenant."""
    tenant = await runtime.tenants.get_snapshot(role.tenant_id)
    return compute_permissions([role], tenant.is_first)
