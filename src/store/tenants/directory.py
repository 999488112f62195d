"""Loads a tenant's users, groups, roles and calendars as the engine's `Directory`."""

from collections import defaultdict
from collections.abc import Iterable

from waypost.engine.core.directory import Delegation, Directory, NamedEntity, Person
from waypost.engine.core.permissions import BUILT_IN_ROLES, INSTALLATION_PERMISSIONS, Permission
from waypost.store.models import Calendar, FormerName, Group, GroupMember, Role, RoleHolder, User


def compute_permissions(roles: Iterable[Role], first_tenant: bool) -> frozenset[Permission]:
    permissions = {
        Permission(name)
        for role in roles
        for name in (BUILT_IN_ROLES[role.name] if role.permissions is None else role.permissions)
    }
    return frozenset(permissions if first_tenant else permissions - INSTALLATION_PERMISSIONS)


async def load_directory(tenant_id: str, first_tenant: bool) -> Directory:
    roles = {role.id: role for role in await Role.filter(tenant_id=tenant_id)}
    groups = await Group.filter(tenant_id=tenant_id)
    role_ids = _group_by_user(
        await RoleHolder.filter(role_id__in=list(roles)).values_list("user_id", "role_id")
    )
    group_ids = _group_by_user(
        await GroupMember.filter(group__tenant_id=tenant_id).values_list("user_id", "group_id")
    )
    permissions_by_roles = {
        role_set: compute_permissions((roles[id] for id in role_set), first_tenant)
        for role_set in {frozenset(), *role_ids.values()}
    }
    people = [
        Person(
            id=user.id,
            email=user.email,
            name=user.name,
            active=user.active,
            manager_id=user.manager_id,
            timezone=user.timezone,
            role_ids=role_ids[user.id],
            group_ids=group_ids[user.id],
            permissions=permissions_by_roles[role_ids[user.id]],
            delegation=_build_delegation(user),
        )
        for user in await User.filter(tenant_id=tenant_id).order_by("id")
    ]
    calendars = await Calendar.filter(tenant_id=tenant_id)
    former_names = await FormerName.filter(tenant_id=tenant_id)
    return Directory(
        people,
        [NamedEntity(group.id, group.name) for group in groups],
        [NamedEntity(role.id, role.name) for role in roles.values()],
        {row.id: row.rules for row in calendars},
        {row.id: row.name for row in calendars},
        {(row.kind, row.folded_name): row.subject_id for row in former_names},
    )


def _group_by_user(pairs: Iterable[tuple[str, ...]]) -> dict[str, frozenset[str]]:
    ids_by_user: dict[str, frozenset[str]] = defaultdict(frozenset)
    for user_id, id in pairs:
        ids_by_user[user_id] |= {id}
    return ids_by_user


def _build_delegation(user: User) -> Delegation | None:
    if user.delegate_id and user.delegation_starts_at and user.delegation_ends_at:
        return Delegation(user.delegate_id, user.delegation_starts_at, user.delegation_ends_at)
    return None
