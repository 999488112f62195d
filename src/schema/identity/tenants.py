"""Types, queries and mutations for tenants."""

from datetime import datetime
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
from waypost.schema.core.payloads import Payload
from waypost.schema.core.scalars import ID
from waypost.services import models
from waypost.services.identity import tenants

TenantId = Annotated[ID, declare_argument("The tenant's id.")]


@declare_output_type
class Tenant:
    """An organisation, with its own people, templates and instances."""

    id: ID = declare_field("Its id.")
    name: str = declare_field("The lowercase name that its users enter when they sign in.")
    active: bool = declare_field("False while disabled.")
    is_first: bool = declare_field("Whether it is the first tenant, which manages the others.")
    created_at: datetime = declare_field("When it was added.")


def build_tenant(row: models.Tenant) -> Tenant:
    return Tenant(
        id=row.id,
        name=row.name,
        active=row.active,
        is_first=row.is_first,
        created_at=row.created_at,
    )


@declare_input_type
class TenantCreateInput:
    """A new tenant, and its first administrator."""

    name: str = declare_field("Its name.")
    admin_email: str = declare_field("The administrator's email address.")
    admin_name: str = declare_field("The administrator's name.", default="Administrator")


@declare_output_type
class TenantPayload(Payload):
    """The result of changing a tenant."""

    tenant: Tenant | None = declare_field(
        "Its current state. Null if the mutation failed.", default=None
    )


@declare_output_type
class TenantCreatePayload(TenantPayload):
    """The result of adding a tenant."""

    secret: str | None = declare_field(
        "Its administrator's token. It is returned only once.", default=None
    )


@declare_output_type
class Query:
    """Tenants."""

    @query
    async def tenants(
        self, info: Info, first: First = PAGE_SIZE, after: After = None
    ) -> Connection[Tenant]:
        """Tenants by name. Requires `workflows.manageTenants`."""
        page = await tenants.list_tenants(
            info.context.actor, build_page_request(info, first, after)
        )
        return build_connection(page, build_tenant)


@declare_output_type
class Mutation:
    """Tenants."""

    @mutation
    async def tenant_create(
        self, info: Info, input: Annotated[TenantCreateInput, declare_argument("The tenant.")]
    ) -> TenantCreatePayload:
        """Add a tenant. Requires `workflows.manageTenants`."""
        context = info.context
        row, secret = await tenants.create_tenant(
            context.runtime, context.actor, input.name, input.admin_email, input.admin_name
        )
        return TenantCreatePayload(tenant=build_tenant(row), secret=secret)

    @mutation
    async def tenant_disable(self, info: Info, id: TenantId) -> TenantPayload:
        """Block a tenant's callers, and suspend its triggers and timers. Nothing is deleted."""
        row = await tenants.set_active(info.context.runtime, info.context.actor, id, False)
        return TenantPayload(tenant=build_tenant(row))

    @mutation
    async def tenant_enable(self, info: Info, id: TenantId) -> TenantPayload:
        """Undo `tenantDisable`. Timers that became due while it was disabled fire immediately."""
        row = await tenants.set_active(info.context.runtime, info.context.actor, id, True)
        return TenantPayload(tenant=build_tenant(row))
