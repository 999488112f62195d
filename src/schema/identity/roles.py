"""Types, queries and mutations for roles and permissions."""

from typing import Annotated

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
from waypost.schema.identity.types import (
    Credential,
    Role,
    build_credential,
    build_role,
    declare_revoked_credentials,
)
from waypost.services.identity import roles

RoleId = Annotated[ID, declare_argument("The role's id or name.")]


@declare_output_type
class Permission:
    """A permission that a role can grant."""

    name: str = declare_field("Such as `workflows.startWorkflow`.")
    description: str = declare_field("What it allows.")


@declare_input_type
class RoleCreateInput:
    """A new role."""

    name: str = declare_field("Its name.")
    permissions: list[str] = declare_field("Its permissions' names. The caller must hold each.")


@declare_input_type
class RoleUpdateInput:
    """Changes to a role. Omitted fields are unchanged."""

    name: str | None = declare_field(
        "The old name keeps resolving until another role takes it.", default=None
    )
    permissions: list[str] | None = declare_field("All its permissions' names.", default=None)


@declare_output_type
class RolePayload(Payload):
    """The result of changing a role."""

    role: Role | None = declare_field(
        "Its current state. Null if the mutation failed.", default=None
    )
    revoked_credentials: list[Credential] = declare_revoked_credentials()


@declare_output_type
class Query:
    """Roles."""

    @query
    async def roles(
        self, info: Info, first: First = PAGE_SIZE, after: After = None
    ) -> Connection[Role]:
        """Roles by name. Requires `workflows.managePeople`."""
        page = await roles.list_roles(info.context.actor, build_page_request(info, first, after))
        return build_connection(page, build_role)

    @query
    async def permissions(self, info: Info) -> list[Permission]:
        """Every permission. Requires `workflows.managePeople`."""
        return [
            Permission(name=permission.value, description=roles.DESCRIPTIONS[permission])
            for permission in await roles.list_permissions(info.context.runtime, info.context.actor)
        ]


@declare_output_type
class Mutation:
    """Roles."""

    @mutation
    async def role_create(
        self, info: Info, input: Annotated[RoleCreateInput, declare_argument("The role.")]
    ) -> RolePayload:
        """Add a role. Requires `workflows.managePeople`."""
        context = info.context
        row = await roles.create_role(context.runtime, context.actor, input.name, input.permissions)
        return RolePayload(role=build_role(row))

    @mutation
    async def role_update(
        self,
        info: Info,
        id: RoleId,
        input: Annotated[RoleUpdateInput, declare_argument("The changes.")],
    ) -> RolePayload:
        """Update a role that is not built in. Its holders' permissions change immediately."""
        context = info.context
        row, revoked = await roles.update_role(
            context.runtime, context.actor, id, input.name, input.permissions
        )
        return RolePayload(
            role=build_role(row), revoked_credentials=[*map(build_credential, revoked)]
        )

    @mutation
    async def role_delete(self, info: Info, id: RoleId) -> DeletePayload:
        """Delete a role that is not built in, and that nobody holds."""
        row = await roles.delete_role(info.context.runtime, info.context.actor, id)
        return DeletePayload(deleted_id=row.id)
