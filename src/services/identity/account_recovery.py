"""Restores a locked-out user's access. Database access is the only authorization required."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import describe_value
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_transaction import TenantTransaction, open_tenant_transaction
from waypost.services.core.validation import resolve_users
from waypost.services.identity import administrators, credentials, passwords, tenants, users
from waypost.store.models import User

_NOT_SET_UP_MESSAGE = (
    "This database is not set up yet. Run `waypost admin setup` or `waypost serve`."
)


async def create_recovery_token(
    runtime: Runtime, tenant: str | None, email: str | None
) -> tuple[User, str]:
    async with _open_user_transaction(runtime, tenant, email) as (transaction, user):
        _require_active(user)
        return user, (await credentials.add_token(transaction, user, "Command line")).secret


async def reset_password(
    runtime: Runtime, tenant: str | None, email: str | None, password: str
) -> User:
    password_hash = await passwords.hash_password(runtime, password)
    async with _open_user_transaction(runtime, tenant, email) as (transaction, user):
        _require_active(user)
        await passwords.store_password(transaction, user, password_hash)
    return user


async def reactivate_user(runtime: Runtime, tenant: str | None, email: str) -> User:
    async with _open_user_transaction(runtime, tenant, email) as (transaction, user):
        await users.apply_active_flag(transaction, user, True)
    return user


@asynccontextmanager
async def _open_user_transaction(
    runtime: Runtime, tenant_name: str | None, email: str | None
) -> AsyncIterator[tuple[TenantTransaction, User]]:
    """Without `email`, yields the tenant's oldest active administrator."""
    tenant = await tenants.find_tenant(tenant_name)
    if tenant is None:
        message = (
            f"There is no tenant {describe_value(tenant_name)}."
            if tenant_name
            else _NOT_SET_UP_MESSAGE
        )
        raise UserError(ErrorCode.NOT_FOUND, message)
    async with open_tenant_transaction(runtime, tenant.id, None) as transaction:
        if email:
            (user,) = await resolve_users(tenant.id, [email], "email")
        else:
            user = await administrators.get_oldest_administrator(tenant.id)
        yield transaction, user


def _require_active(user: User) -> None:
    if not user.active:
        message = f"{user.email} is deactivated. Run `waypost admin reactivate` first."
        raise UserError(ErrorCode.INVALID_INPUT, message)
