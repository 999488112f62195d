"""Creates, lists, disables and enables tenants: isolated organisations in one installation."""

from datetime import datetime
from typing import NamedTuple

import msgspec

from waypost.engine.core.directory import normalize_reference
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import describe_value
from waypost.engine.core.permissions import BUILT_IN_ROLES, Permission
from waypost.engine.state.changes import Suspension
from waypost.services.core.actors import Actor, build_not_found_error
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_transaction import TenantTransaction, open_tenant_transaction
from waypost.services.core.validation import parse_email, parse_name
from waypost.services.identity import credentials, grants
from waypost.services.identity.administrators import ADMINISTRATOR_ROLE
from waypost.store.db.pagination import Page, PageRequest
from waypost.store.db.pubsub import Topic
from waypost.store.db.write_batch import WriteBatch
from waypost.store.ids import generate_id
from waypost.store.models import Role, RoleHolder, Tenant, User
from waypost.store.queue.enqueue import JobName, enqueue_job
from waypost.store.tenants import audit


class CreatedTenant(NamedTuple):
    tenant: Tenant
    administrator: User


async def insert_tenant(
    batch: WriteBatch, name: str, email: str, admin_name: str, now: datetime, *, is_first: bool
) -> CreatedTenant:
    """Inserts a tenant, its built-in roles and its administrator. Call inside a transaction."""
    tenant = await Tenant.create(id=generate_id(), name=name, is_first=is_first, created_at=now)
    roles = {
        role: await Role.create(id=generate_id(), tenant_id=tenant.id, name=role, folded_name=role)
        for role in BUILT_IN_ROLES
    }
    admin = await User.create(
        id=generate_id(), tenant_id=tenant.id, email=email, name=admin_name, created_at=now
    )
    await RoleHolder.create(
        id=generate_id(), user_id=admin.id, role_id=roles[ADMINISTRATOR_ROLE].id
    )
    details = {"email": email, "name": admin_name, "roles": [ADMINISTRATOR_ROLE]}
    audit.record_audit_entry(
        batch, tenant.id, now, None, "USER_CREATED", ("USER", admin.id), details
    )
    return CreatedTenant(tenant, admin)


async def find_tenant(name: str | None) -> Tenant | None:
    """Returns the first tenant if `name` is None or blank."""
    if name and name.strip():
        return await Tenant.get_or_none(name=normalize_reference(name))
    return await Tenant.get_or_none(is_first=True)


async def list_tenants(actor: Actor, request: PageRequest) -> Page[Tenant]:
    actor.require_permission(Permission.MANAGE_TENANTS)
    return await request.paginate_query(Tenant.all(), "name", str)


async def create_tenant(
    runtime: Runtime, actor: Actor, name: str, admin_email: str, admin_name: str
) -> tuple[Tenant, str]:
    """Returns the tenant and its administrator's token."""
    actor.require_permission(Permission.MANAGE_TENANTS)
    name, admin_name = (
        normalize_reference(parse_name(name)),
        parse_name(admin_name, "adminName"),
    )
    admin_email = parse_email(admin_email, "adminEmail")
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        if await Tenant.exists(name=name):
            message = f"There is already a tenant called {describe_value(name)}."
            raise UserError(ErrorCode.ALREADY_EXISTS, message, ("name",))
        batch, now = transaction.batch, transaction.now
        tenant, admin = await insert_tenant(
            batch, name, admin_email, admin_name, now, is_first=False
        )
        new_tenant_transaction = TenantTransaction(batch, tenant.id, None, now)
        expires_at = await grants.get_access_expiry(actor)
        token = await credentials.add_token(
            new_tenant_transaction, admin, "First start", expires_at
        )
        transaction.record_audit(
            "TENANT_CREATED", "TENANT", tenant.id, name=name, administrator=admin_email
        )
    return tenant, token.secret


async def set_active(runtime: Runtime, actor: Actor, id: str, active: bool) -> Tenant:
    actor.require_permission(Permission.MANAGE_TENANTS)
    async with open_tenant_transaction(runtime, id, None) as transaction:
        tenant = await Tenant.get_or_none(id=id)
        if tenant is None:
            raise build_not_found_error("tenant")
        if tenant.is_first and not active:
            message = "The first tenant manages the others, so it can't be disabled."
            raise UserError(ErrorCode.IN_USE, message, ("id",))
        if tenant.active != active:
            tenant.active = active
            _record_suspension(tenant, transaction.now)
            await tenant.save(update_fields=["active", "suspensions"])
            if active:
                enqueue_job(transaction.batch, JobName.EXTEND_DEADLINES, {"tenant_id": id})
            action = "TENANT_ENABLED" if active else "TENANT_DISABLED"
            for tenant_transaction in (
                transaction,
                TenantTransaction(transaction.batch, actor.tenant_id, actor.id, transaction.now),
            ):
                tenant_transaction.record_audit(action, "TENANT", tenant.id, name=tenant.name)
            # Wake the timer scheduler: timers may have come due while the tenant was disabled.
            transaction.batch.signals.add((Topic.DUE, str(transaction.now.timestamp())))
    return tenant


def _record_suspension(tenant: Tenant, now: datetime) -> None:
    """Starts a suspension if `tenant.active` is now False, and otherwise ends the last one."""
    suspensions = msgspec.convert(tenant.suspensions or [], list[Suspension])
    if not tenant.active:
        suspensions.append(Suspension(now))
    elif suspensions and suspensions[-1].ended_at is None:
        suspensions[-1] = Suspension(suspensions[-1].started_at, now)
    tenant.suspensions = msgspec.to_builtins(suspensions)
