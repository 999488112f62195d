"""Groups of users, to which steps can be assigned."""

from collections.abc import Sequence
from typing import Any

from tortoise.expressions import Q

from waypost.engine.core.permissions import Permission
from waypost.engine.core.text import split_search_words
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_transaction import open_tenant_transaction
from waypost.services.core.validation import (
    resolve_named_rows,
    resolve_users,
    split_into_batches,
)
from waypost.services.identity import users
from waypost.services.identity.former_names import set_unique_name
from waypost.store.db.pagination import Page, PageRequest
from waypost.store.ids import generate_id
from waypost.store.models import Group, GroupMember


async def search_groups(actor: Actor, request: PageRequest, text: str | None) -> Page[Group]:
    users.require_colleague(actor)
    word_conditions = (Q(search_text__contains=word) for word in split_search_words(text))
    query = Group.filter(*word_conditions, tenant_id=actor.tenant_id)
    return await request.paginate_query(query, "folded_name", str)


async def create_group(runtime: Runtime, actor: Actor, name: str, members: Sequence[str]) -> Group:
    actor.require_permission(Permission.MANAGE_PEOPLE)
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        group = Group(id=generate_id(), tenant_id=actor.tenant_id)
        await set_unique_name(transaction, group, name)
        await group.save()
        added_ids = await _resolve_member_ids(group, members, "memberIds")
        await _update_members(group, added_ids, set())
        transaction.record_audit(
            "GROUP_CREATED", "GROUP", group.id, name=group.name, added=sorted(added_ids)
        )
        transaction.enqueue_assignee_refresh(group.id)
    return group


async def update_group(
    runtime: Runtime,
    actor: Actor,
    id: str,
    *,
    name: str | None,
    members: Sequence[str] | None,
    add: Sequence[str],
    remove: Sequence[str],
) -> Group:
    actor.require_permission(Permission.MANAGE_PEOPLE)
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        (group,) = await resolve_named_rows(Group, actor.tenant_id, [id], "id")
        if name is not None:
            await set_unique_name(transaction, group, name)
            await group.save()
        old_member_ids = {member.user_id for member in await GroupMember.filter(group_id=group.id)}
        new_member_ids = (
            old_member_ids
            if members is None
            else await _resolve_member_ids(group, members, "memberIds")
        )
        new_member_ids = new_member_ids | await _resolve_member_ids(group, add, "addMemberIds")
        new_member_ids -= await _resolve_member_ids(group, remove, "removeMemberIds")
        await _update_members(
            group, new_member_ids - old_member_ids, old_member_ids - new_member_ids
        )
        details: dict[str, Any] = {
            "added": sorted(new_member_ids - old_member_ids),
            "removed": sorted(old_member_ids - new_member_ids),
        }
        transaction.record_audit("GROUP_UPDATED", "GROUP", group.id, name=group.name, **details)
        transaction.enqueue_assignee_refresh(group.id, *(old_member_ids ^ new_member_ids))
    return group


async def delete_group(runtime: Runtime, actor: Actor, id: str) -> Group:
    actor.require_permission(Permission.MANAGE_PEOPLE)
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        (group,) = await resolve_named_rows(Group, actor.tenant_id, [id], "id")
        await GroupMember.filter(group_id=group.id).delete()
        await group.delete()
        transaction.record_audit("GROUP_DELETED", "GROUP", group.id, name=group.name)
        transaction.enqueue_assignee_refresh(group.id)
    return group


async def _resolve_member_ids(
    group: Group, references: Sequence[str], argument_name: str
) -> set[str]:
    return {user.id for user in await resolve_users(group.tenant_id, references, argument_name)}


async def _update_members(group: Group, added_ids: set[str], removed_ids: set[str]) -> None:
    for batch in split_into_batches(removed_ids):
        await GroupMember.filter(group_id=group.id, user_id__in=batch).delete()
    rows = [GroupMember(id=generate_id(), group_id=group.id, user_id=id) for id in added_ids]
    await GroupMember.bulk_create(rows)
