"""The GraphQL types for users, groups, roles, delegations and credentials."""

from collections import defaultdict
from datetime import datetime
from typing import Any

import strawberry

from waypost.engine.core.directory import Person
from waypost.engine.core.permissions import Permission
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
    declare_field,
    declare_output_type,
    field,
    register_enum,
)
from waypost.schema.core.scalars import ID
from waypost.services import models
from waypost.services.identity import credentials, queries, users
from waypost.services.instances import tasks


@declare_output_type
class Role:
    """A named set of permissions."""

    row: strawberry.Private[models.Role]
    id: ID = declare_field("Its id.")
    name: str = declare_field("Its name, which is unique ignoring case.")
    built_in: bool = declare_field("Whether it is predefined by Waypost, and therefore immutable.")

    @field
    async def permissions(self, info: Info) -> list[str]:
        """The names of the permissions that it grants."""
        return sorted(await queries.get_role_permissions(info.context.runtime, self.row))


def build_role(row: models.Role) -> Role:
    return Role(row=row, id=row.id, name=row.name, built_in=row.permissions is None)


@declare_output_type
class Group:
    """People to whom a step can be assigned together."""

    id: ID = declare_field("Its id.")
    name: str = declare_field("Its name, which is unique ignoring case.")

    @field
    async def members(
        self, info: Info, first: First = PAGE_SIZE, after: After = None
    ) -> Connection[Actor] | None:
        """Its members by name, deactivated ones too. Null without `workflows.managePeople`."""
        if not info.context.actor.has_permission(Permission.MANAGE_PEOPLE):
            return None
        people = await info.context.load_by_key(_load_members, self.id) or []
        page = users.paginate_people(people, None, build_page_request(info, first, after))
        return build_connection(page, build_actor)


def build_group(row: models.Group) -> Group:
    return Group(id=row.id, name=row.name)


def build_actor(person: Person) -> Actor:
    return Actor(id=person.id, name=person.name, email=person.email)


@declare_output_type
class Delegation:
    """A period during which another user may act on a user's tasks."""

    delegate: Actor = declare_field("The user who may act on the tasks.")
    starts_at: datetime = declare_field("The start of the period.")
    ends_at: datetime = declare_field("The end of the period.")


async def load_delegation(context: Context, user_id: str) -> Delegation | None:
    person = (await context.get_directory()).find_person(user_id)
    period = person.delegation if person else None
    if period is None or period.ends_at <= context.runtime.clock.now():
        return None
    delegate = await resolve_actor(context, period.delegate_id)
    assert delegate, "A delegate must exist, because users are never deleted."
    return Delegation(delegate=delegate, starts_at=period.starts_at, ends_at=period.ends_at)


register_enum(
    models.CredentialKind,
    "A kind of credential.",
    TOKEN="Authenticates as a user.",
    API_KEY="Authenticates as its own actor, with one role.",
    SESSION="Created by signing in. Sessions are not listed.",
    PASSWORD="Lets a user sign in and create a session.",
)


@declare_output_type
class Credential:
    """A token or password, which authenticates a user, or an API key, which has a role."""

    row: strawberry.Private[models.Credential]
    id: ID = declare_field("Its id.")
    kind: models.CredentialKind = declare_field("What kind of credential it is.")
    name: str = declare_field("What it is for.")
    created_at: datetime = declare_field("When it was created.")
    expires_at: datetime | None = declare_field("When it stops working, if ever.")
    revoked_at: datetime | None = declare_field("When it was revoked, if it was.")
    last_used_at: datetime | None = declare_field("When it was last used, to the minute.")

    @field
    async def user(self, info: Info) -> Actor | None:
        """The user that a token or password authenticates."""
        return await resolve_actor(info.context, self.row.user_id)

    @field
    async def created_by(self, info: Info) -> Actor | None:
        """Who created it.

        Null for the command line, the settings and a new tenant's first token.
        """
        return await resolve_actor(info.context, self.row.creator_id)

    @field
    async def role(self, info: Info) -> Role | None:
        """An API key's role."""
        return (
            await info.context.load_by_key(_load_roles_by_id, self.row.role_id)
            if self.row.role_id
            else None
        )


def build_credential(row: models.Credential) -> Credential:
    return Credential(
        row=row,
        id=row.id,
        kind=row.kind,
        name=row.name,
        created_at=row.created_at,
        expires_at=row.expires_at,
        revoked_at=row.revoked_at,
        last_used_at=row.last_used_at,
    )


async def _load_roles_by_id(context: Context, ids: list[str]) -> dict[str, Role]:
    return {row.id: build_role(row) for row in await queries.load_roles(ids)}


async def load_password(context: Context, user_id: str) -> Credential | None:
    return await context.load_by_key(_load_passwords, user_id)


async def _load_passwords(context: Context, user_ids: list[str]) -> dict[str, Credential]:
    rows = await credentials.load_passwords(user_ids)
    return {user_id: build_credential(row) for user_id, row in rows.items()}


def declare_revoked_credentials() -> Any:
    return declare_field(
        "The credentials revoked because their holder gained a permission that their creator "
        "lacked, and the tokens created with those.",
        default=(),
    )


@declare_output_type
class User:
    """A user account. It is visible to that user and with `workflows.managePeople`."""

    manager_id: strawberry.Private[str | None]
    id: ID = declare_field("Their id.")
    email: str = declare_field("Their email address, in lowercase.")
    name: str = declare_field("Their name.")
    timezone: str = declare_field("Their IANA time zone.")
    active: bool = declare_field("False once deactivated.")
    has_password: bool = declare_field("Whether they can sign in with a password.")
    created_at: datetime = declare_field("When they were added.")

    @field
    async def manager(self, info: Info) -> Actor | None:
        """Their manager, to whom an `initiator_manager` assignment resolves."""
        return await resolve_actor(info.context, self.manager_id)

    @field
    async def password(self, info: Info) -> Credential | None:
        """Who set their password, and when. Null if they have none."""
        return await load_password(info.context, self.id)

    @field
    async def roles(self, info: Info) -> list[Role]:
        """Their roles, by name."""
        return await info.context.load_by_key(_load_roles, self.id) or []

    @field
    async def groups(self, info: Info) -> list[Group]:
        """Their groups, by name."""
        return await info.context.load_by_key(_load_groups, self.id) or []

    @field
    async def delegation(self, info: Info) -> Delegation | None:
        """Their current or upcoming delegation."""
        return await load_delegation(info.context, self.id)

    @field
    async def open_task_count(self, info: Info) -> int:
        """The number of tasks assigned to them, including those of paused and failed instances."""
        return await info.context.load_by_key(_count_open_tasks, self.id) or 0


async def _count_open_tasks(context: Context, user_ids: list[str]) -> dict[str, int]:
    return await tasks.count_open_tasks(context.runtime, user_ids)


def build_user(row: models.User) -> User:
    return User(
        manager_id=row.manager_id,
        id=row.id,
        email=row.email,
        name=row.name,
        timezone=row.timezone,
        active=row.active,
        has_password=row.password_hash is not None,
        created_at=row.created_at,
    )


async def _load_roles(context: Context, user_ids: list[str]) -> dict[str, list[Role]]:
    rows_by_user = await queries.load_roles_by_user(user_ids)
    return {user_id: [*map(build_role, rows)] for user_id, rows in rows_by_user.items()}


async def _load_groups(context: Context, user_ids: list[str]) -> dict[str, list[Group]]:
    rows_by_user = await queries.load_groups_by_user(user_ids)
    return {user_id: [*map(build_group, rows)] for user_id, rows in rows_by_user.items()}


async def _load_members(context: Context, group_ids: list[str]) -> dict[str, list[Person]]:
    members_by_group, requested_ids = defaultdict(list), set(group_ids)
    for person in (await context.get_directory()).people:
        for group_id in person.group_ids & requested_ids:
            members_by_group[group_id].append(person)
    return members_by_group
