"""Queries and mutations for users, groups and delegations, merged with those for calendars."""

from datetime import datetime
from typing import Annotated

import strawberry

from waypost.schema.core.actors import Actor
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
    mutation,
    query,
)
from waypost.schema.core.payloads import DeletePayload, Payload
from waypost.schema.core.scalars import ID
from waypost.schema.identity import calendars
from waypost.schema.identity.types import (
    Credential,
    Group,
    User,
    build_actor,
    build_credential,
    build_group,
    build_user,
    declare_revoked_credentials,
)
from waypost.services.identity import delegation, groups, users

UserId = Annotated[ID, declare_argument("The person's id or email.")]
GroupId = Annotated[ID, declare_argument("The group's id or name.")]
Search = Annotated[str | None, declare_argument("Search terms to match in the name or the email.")]


@declare_input_type
class UserCreateInput:
    """A new person."""

    email: str = declare_field("Their email address, which is unique in the tenant.")
    name: str = declare_field("Their name.")
    roles: list[str] | None = declare_field("Ids or names. Defaults to `member`.", default=None)
    groups: list[str] | None = declare_field("Ids or names.", default=None)
    manager_id: ID | None = declare_field("Their manager's id or email.", default=None)
    timezone: str | None = declare_field("An IANA time zone. Defaults to UTC.", default=None)


@declare_input_type
class UserUpdateInput:
    """Changes to a person. Omitted fields are unchanged."""

    email: str | None = declare_field("Their email address.", default=None)
    name: str | None = declare_field("Their name.", default=None)
    roles: list[str] | None = declare_field("All their roles, as ids or names.", default=None)
    groups: list[str] | None = declare_field("All their groups, as ids or names.", default=None)
    manager_id: ID | None = declare_field(
        "An id or email. Null for no manager.", default=strawberry.UNSET
    )
    timezone: str | None = declare_field("An IANA time zone.", default=None)


def _build_profile(
    input: UserCreateInput | UserUpdateInput, roles: list[str] | None
) -> users.Profile:
    manager = "" if input.manager_id is None else input.manager_id or None
    return users.Profile(input.email, input.name, input.timezone, manager, roles, input.groups)


@declare_input_type
class DelegationInput:
    """A new delegation."""

    user_id: ID | None = declare_field(
        "The user who delegates. Defaults to the caller.", default=None
    )
    delegate_id: ID = declare_field("The delegate's id or email.")
    starts_at: datetime | None = declare_field("Defaults to now.", default=None)
    ends_at: datetime = declare_field("The end of the delegation.")


@declare_input_type
class GroupCreateInput:
    """A new group."""

    name: str = declare_field("Its name.")
    member_ids: list[ID] | None = declare_field("Its members' ids or emails.", default=None)


@declare_input_type
class GroupUpdateInput:
    """Changes to a group. Omitted fields are unchanged."""

    name: str | None = declare_field(
        "The old name keeps resolving until another group takes it.", default=None
    )
    member_ids: list[ID] | None = declare_field("All its members, as ids or emails.", default=None)
    add_member_ids: list[ID] | None = declare_field("People to add.", default=None)
    remove_member_ids: list[ID] | None = declare_field("People to remove.", default=None)


@declare_output_type
class UserPayload(Payload):
    """The result of changing a person."""

    user: User | None = declare_field(
        "Their current state. Null if the mutation failed.", default=None
    )
    revoked_credentials: list[Credential] = declare_revoked_credentials()


@declare_output_type
class GroupPayload(Payload):
    """The result of changing a group."""

    group: Group | None = declare_field(
        "Its current state. Null if the mutation failed.", default=None
    )


@declare_output_type
class Query(calendars.Query):
    """The directory."""

    @query
    async def people(
        self,
        info: Info,
        search: Search = None,
        ids: Annotated[
            list[ID] | None, declare_argument("Only these ids or emails, active or not.")
        ] = None,
        first: First = PAGE_SIZE,
        after: After = None,
    ) -> Connection[Actor]:
        """Active colleagues by name. Available to every user."""
        context, request = info.context, build_page_request(info, first, after)
        page = await users.list_colleagues(context.runtime, context.actor, request, search, ids)
        return build_connection(page, build_actor)

    @query
    async def groups(
        self,
        info: Info,
        search: Annotated[
            str | None, declare_argument("Search terms to match in the name.")
        ] = None,
        first: First = PAGE_SIZE,
        after: After = None,
    ) -> Connection[Group]:
        """Groups by name. Available to every user."""
        page = await groups.search_groups(
            info.context.actor, build_page_request(info, first, after), search
        )
        return build_connection(page, build_group)

    @query
    async def user(self, info: Info, id: UserId) -> User | None:
        """One user account. Another user's requires `workflows.managePeople`."""
        row = await users.find_user(info.context.actor, id)
        return build_user(row) if row else None

    @query
    async def users(
        self,
        info: Info,
        search: Search = None,
        active: Annotated[
            bool | None,
            declare_argument("True for only active users, false for only deactivated ones."),
        ] = None,
        role: Annotated[
            str | None, declare_argument("Only holders of this role: an id or name.")
        ] = None,
        group: Annotated[
            str | None, declare_argument("Only members of this group: an id or name.")
        ] = None,
        first: First = PAGE_SIZE,
        after: After = None,
    ) -> Connection[User]:
        """Accounts by name. Requires `workflows.managePeople`."""
        page = await users.search_users(
            info.context.runtime,
            info.context.actor,
            build_page_request(info, first, after),
            text=search,
            active=active,
            role=role,
            group=group,
        )
        return build_connection(page, build_user)


@declare_output_type
class Mutation(calendars.Mutation):
    """The directory."""

    @mutation
    async def user_create(
        self, info: Info, input: Annotated[UserCreateInput, declare_argument("The person.")]
    ) -> UserPayload:
        """Add a person. Requires `workflows.managePeople` and every permission of their roles."""
        profile = _build_profile(input, ["member"] if input.roles is None else input.roles)
        row = await users.create_user(info.context.runtime, info.context.actor, profile)
        return UserPayload(user=build_user(row))

    @mutation
    async def user_update(
        self,
        info: Info,
        id: UserId,
        input: Annotated[UserUpdateInput, declare_argument("The changes.")],
    ) -> UserPayload:
        """Update a user.

        Any change but the caller's own time zone requires `workflows.managePeople`.
        """
        profile = _build_profile(input, input.roles)
        row, revoked = await users.update_user(
            info.context.runtime, info.context.actor, id, profile
        )
        return UserPayload(
            user=build_user(row), revoked_credentials=[*map(build_credential, revoked)]
        )

    @mutation
    async def user_deactivate(self, info: Info, id: UserId) -> UserPayload:
        """Block a user's access, and reassign or flag their open tasks. Their history is kept."""
        row = await users.set_active(info.context.runtime, info.context.actor, id, False)
        return UserPayload(user=build_user(row))

    @mutation
    async def user_reactivate(self, info: Info, id: UserId) -> UserPayload:
        """Undo `userDeactivate`. Their password and tokens work again."""
        row = await users.set_active(info.context.runtime, info.context.actor, id, True)
        return UserPayload(user=build_user(row))

    @mutation
    async def delegation_set(
        self, info: Info, input: Annotated[DelegationInput, declare_argument("The delegation.")]
    ) -> UserPayload:
        """Delegate a user's tasks for a period.

        For another user, requires `workflows.managePeople`.
        """
        row = await delegation.set_delegation(
            info.context.runtime,
            info.context.actor,
            input.user_id,
            input.delegate_id,
            input.starts_at,
            input.ends_at,
        )
        return UserPayload(user=build_user(row))

    @mutation
    async def delegation_clear(
        self,
        info: Info,
        user_id: Annotated[ID | None, declare_argument("Defaults to the caller.")] = None,
    ) -> UserPayload:
        """End a current delegation, or cancel an upcoming one."""
        row = await delegation.end_delegation(info.context.runtime, info.context.actor, user_id)
        return UserPayload(user=build_user(row))

    @mutation
    async def group_create(
        self, info: Info, input: Annotated[GroupCreateInput, declare_argument("The group.")]
    ) -> GroupPayload:
        """Add a group. Requires `workflows.managePeople`."""
        context = info.context
        row = await groups.create_group(
            context.runtime, context.actor, input.name, input.member_ids or []
        )
        return GroupPayload(group=build_group(row))

    @mutation
    async def group_update(
        self,
        info: Info,
        id: GroupId,
        input: Annotated[GroupUpdateInput, declare_argument("The changes.")],
    ) -> GroupPayload:
        """Rename a group or change its members. The assignees of its open tasks are updated."""
        row = await groups.update_group(
            info.context.runtime,
            info.context.actor,
            id,
            name=input.name,
            members=input.member_ids,
            add=input.add_member_ids or [],
            remove=input.remove_member_ids or [],
        )
        return GroupPayload(group=build_group(row))

    @mutation
    async def group_delete(self, info: Info, id: GroupId) -> DeletePayload:
        """Delete a group. Its open tasks are reassigned to their fallback, or flagged."""
        row = await groups.delete_group(info.context.runtime, info.context.actor, id)
        return DeletePayload(deleted_id=row.id)
