"""Creates, updates, searches and deactivates a tenant's users."""

from collections.abc import Iterable
from dataclasses import dataclass

from tortoise.expressions import Q

from waypost.engine.core.directory import Person, SubjectKind, normalize_reference
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.permissions import Permission
from waypost.engine.core.text import matches_search, split_search_words
from waypost.services.core.actors import Actor, build_not_found_error
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_transaction import TenantTransaction, open_tenant_transaction
from waypost.services.core.validation import (
    parse_email,
    parse_name,
    parse_timezone,
    resolve_named_rows,
    resolve_users,
    split_into_batches,
)
from waypost.services.identity import grants, revocation
from waypost.services.identity.administrators import require_active_administrator
from waypost.services.identity.former_names import record_name_change
from waypost.store.db.pagination import Page, PageRequest
from waypost.store.ids import generate_id
from waypost.store.models import Credential, Group, GroupMember, RoleHolder, User


@dataclass(frozen=True)
class Profile:
    """The fields to set. None leaves a field unchanged; an empty `manager` removes the manager."""

    email: str | None = None
    name: str | None = None
    timezone: str | None = None
    manager: str | None = None
    roles: list[str] | None = None
    groups: list[str] | None = None


def require_colleague(actor: Actor) -> None:
    """Raises FORBIDDEN for an API key without `MANAGE_PEOPLE`. Any user may list people's names."""
    if not actor.is_person:
        actor.require_permission(Permission.MANAGE_PEOPLE)


def paginate_people(
    people: Iterable[Person], text: str | None, request: PageRequest
) -> Page[Person]:
    words = split_search_words(text)
    matches = [person for person in people if matches_search(words, person.email, person.name)]
    return request.paginate_list(
        matches, lambda person: f"{normalize_reference(person.name)}\t{person.id}"
    )


async def list_colleagues(
    runtime: Runtime, actor: Actor, request: PageRequest, text: str | None, ids: list[str] | None
) -> Page[Person]:
    require_colleague(actor)
    directory = await (await runtime.tenants.get_snapshot(actor.tenant_id)).get_directory()
    if ids is None:
        return paginate_people(
            (person for person in directory.people if person.active), text, request
        )
    return paginate_people(set(filter(None, map(directory.find_person, ids))), text, request)


async def search_users(
    runtime: Runtime,
    actor: Actor,
    request: PageRequest,
    *,
    text: str | None,
    active: bool | None,
    role: str | None,
    group: str | None,
) -> Page[User]:
    actor.require_permission(Permission.MANAGE_PEOPLE)
    directory = await (await runtime.tenants.get_snapshot(actor.tenant_id)).get_directory()
    people = [person for person in directory.people if active in (None, person.active)]
    for reference, find_subject in ((role, directory.find_role), (group, directory.find_group)):
        if reference is not None:
            subject = find_subject(reference)
            people = [
                person
                for person in people
                if subject and subject.id in person.role_ids | person.group_ids
            ]
    page = paginate_people(people, text, request)
    users_by_id = {
        user.id: user for user in await User.filter(id__in=[person.id for person in page.nodes])
    }
    return page.with_nodes([users_by_id.get(person.id) for person in page.nodes])


async def find_user(actor: Actor, reference: str) -> User | None:
    """Looks up a user by id or email. Anything but the actor's own id needs `MANAGE_PEOPLE`."""
    if reference != actor.id:
        actor.require_permission(Permission.MANAGE_PEOPLE)
    condition = (
        Q(email=normalize_reference(reference))
        if "@" in reference
        else Q(id=normalize_reference(reference))
    )
    return await User.get_or_none(condition, tenant_id=actor.tenant_id)


async def get_manageable_user(
    actor: Actor, reference: str | None, argument_name: str = "id"
) -> User:
    """Returns the user, if `actor` may change or act for them. `reference` defaults to `actor`."""
    if reference is None and not actor.is_person:
        raise UserError(
            ErrorCode.INVALID_INPUT,
            f"`{argument_name}` is required when the caller is an API key.",
            (argument_name,),
        )
    user = await find_user(actor, actor.id if reference is None else reference)
    if user is None:
        raise build_not_found_error("person", (argument_name,))
    await grants.require_can_manage(actor, user, argument_name)
    return user


async def create_user(runtime: Runtime, actor: Actor, profile: Profile) -> User:
    actor.require_permission(Permission.MANAGE_PEOPLE)
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        user = User(id=generate_id(), tenant_id=actor.tenant_id, email="", name="")
        user.created_at = transaction.now
        await _apply_profile(transaction, actor, user, profile, "USER_CREATED")
    return user


async def update_user(
    runtime: Runtime, actor: Actor, id: str, profile: Profile
) -> tuple[User, list[Credential]]:
    """Also returns the credentials that a gain of permissions revoked."""
    if profile != Profile(timezone=profile.timezone):
        actor.require_permission(Permission.MANAGE_PEOPLE)
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        user = await get_manageable_user(actor, id)
        async with revocation.revoke_on_gain(transaction, [user.id]) as revoked:
            await _apply_profile(transaction, actor, user, profile, "USER_UPDATED")
        await require_active_administrator(actor.tenant_id)
        await user.refresh_from_db(["password_hash"])
    return user, revoked


async def _apply_profile(
    transaction: TenantTransaction, actor: Actor, user: User, profile: Profile, action: str
) -> None:
    previous_fields, previous_references = _get_audited_fields(user), (user.email, user.manager_id)
    if profile.email is not None and not (
        user.email and user.email == normalize_reference(profile.email)
    ):
        old_email, user.email = user.email, parse_email(profile.email)
        if await User.exists(tenant_id=user.tenant_id, email=user.email):
            raise UserError(ErrorCode.ALREADY_EXISTS, f"{user.email} is taken.", ("email",))
        await record_name_change(transaction, SubjectKind.USER, user.id, old_email, user.email)
    if profile.name is not None:
        user.name = parse_name(profile.name)
    if profile.timezone is not None:
        user.timezone = parse_timezone(profile.timezone)
    if profile.manager is not None:
        user.manager_id = (
            await _resolve_manager_id(user, profile.manager) if profile.manager else None
        )
    await user.save()

    details: dict[str, object] = {
        field_name: value
        for field_name, value in _get_audited_fields(user).items()
        if value != previous_fields[field_name]
    }
    changed_ids: set[str] = set()
    if profile.roles is not None:
        roles = await grants.load_grantable_roles(actor, profile.roles, "roles")
        changed_ids |= await _sync_memberships(
            RoleHolder, "role_id", user, {role.id for role in roles}
        )
        details["roles"] = [role.name for role in roles]
    if profile.groups is not None:
        groups = await resolve_named_rows(Group, user.tenant_id, profile.groups, "groups")
        changed_ids |= await _sync_memberships(
            GroupMember, "group_id", user, {group.id for group in groups}
        )
        details["groups"] = [group.name for group in groups]
    transaction.record_audit(action, "USER", user.id, **{"email": user.email, **details})
    if changed_ids or (user.email, user.manager_id) != previous_references:
        await enqueue_user_task_refresh(transaction, [user.id], *changed_ids)


def _get_audited_fields(user: User) -> dict[str, str | None]:
    return {"name": user.name, "timezone": user.timezone, "managerId": user.manager_id}


async def _sync_memberships(
    model: type[RoleHolder | GroupMember], column: str, user: User, requested_ids: set[str]
) -> set[str]:
    """Returns the ids of the roles or groups that `user` joined or left."""
    current_ids = {getattr(row, column) for row in await model.filter(user_id=user.id)}
    await model.filter(
        user_id=user.id, **{f"{column}__in": list(current_ids - requested_ids)}
    ).delete()
    for id in requested_ids - current_ids:
        await model.create(id=generate_id(), user_id=user.id, using_db=None, **{column: id})
    return current_ids ^ requested_ids


async def _resolve_manager_id(user: User, reference: str) -> str:
    """Raises UserError if the manager is unknown, or would create a reporting cycle."""
    (manager,) = await resolve_users(user.tenant_id, [reference], "managerId")
    ancestor = manager
    while ancestor.id != user.id:
        if ancestor.manager_id is None:
            return manager.id
        ancestor = await User.get(id=ancestor.manager_id)
    message = f"With {manager.name} as manager, {user.name} would report to themselves."
    raise UserError(ErrorCode.INVALID_INPUT, message, ("managerId",))


async def set_active(runtime: Runtime, actor: Actor, id: str, active: bool) -> User:
    actor.require_permission(Permission.MANAGE_PEOPLE)
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        user = await get_manageable_user(actor, id)
        await apply_active_flag(transaction, user, active)
        await require_active_administrator(actor.tenant_id)
    return user


async def apply_active_flag(transaction: TenantTransaction, user: User, active: bool) -> None:
    if user.active == active:
        return
    user.active = active
    await user.save()
    await revocation.delete_sessions(user.id)
    action = "USER_REACTIVATED" if active else "USER_DEACTIVATED"
    transaction.record_audit(action, "USER", user.id, email=user.email)
    await enqueue_user_task_refresh(transaction, [user.id])


async def enqueue_user_task_refresh(
    transaction: TenantTransaction, user_ids: list[str], *other_ids: str
) -> None:
    """Refreshes the tasks assigned to `user_ids` directly, by group, by role or by delegation."""
    ids = [*user_ids, *other_ids]
    for batch in split_into_batches(user_ids):
        delegators = await User.filter(tenant_id=transaction.tenant_id, delegate_id__in=batch)
        ids += [person.id for person in delegators]
    for batch in split_into_batches(ids):
        ids += [holder.role_id for holder in await RoleHolder.filter(user_id__in=batch)]
        ids += [member.group_id for member in await GroupMember.filter(user_id__in=batch)]
    transaction.enqueue_assignee_refresh(*ids)
