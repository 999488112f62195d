"""Out-of-office delegation: a period in which a user's tasks also go to a delegate."""

from datetime import datetime

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_transaction import TenantTransaction, open_tenant_transaction
from waypost.services.core.validation import resolve_users
from waypost.services.identity.users import enqueue_user_task_refresh, get_manageable_user
from waypost.store.models import User


async def set_delegation(
    runtime: Runtime,
    actor: Actor,
    user_id: str | None,
    delegate_id: str,
    starts_at: datetime | None,
    ends_at: datetime,
) -> User:
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        user = await get_manageable_user(actor, user_id, "userId")
        (delegate,) = await resolve_users(actor.tenant_id, [delegate_id], "delegateId")
        if delegate.id == user.id or not delegate.active:
            message = "The delegate must be an active person other than the one who delegates."
            raise UserError(ErrorCode.INVALID_INPUT, message, ("delegateId",))
        starts_at = starts_at or transaction.now
        if ends_at <= max(starts_at, transaction.now):
            message = "A delegation must end after it starts, and in the future."
            raise UserError(ErrorCode.INVALID_INPUT, message, ("endsAt",))
        await _save_delegation(transaction, user, delegate.id, starts_at, ends_at)
        period = {"startsAt": starts_at.isoformat(), "endsAt": ends_at.isoformat()}
        transaction.record_audit(
            "DELEGATION_SET", "USER", user.id, delegate=delegate.email, **period
        )
    return user


async def end_delegation(runtime: Runtime, actor: Actor, user_id: str | None) -> User:
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        user = await get_manageable_user(actor, user_id, "userId")
        if user.delegate_id:
            await _save_delegation(transaction, user, None, None, None)
            transaction.record_audit("DELEGATION_CLEARED", "USER", user.id, email=user.email)
    return user


async def _save_delegation(
    transaction: TenantTransaction,
    user: User,
    delegate_id: str | None,
    starts_at: datetime | None,
    ends_at: datetime | None,
) -> None:
    await enqueue_user_task_refresh(transaction, [user.id])
    period = {"delegation_starts_at": starts_at, "delegation_ends_at": ends_at}
    await user.update_from_dict({"delegate_id": delegate_id, **period}).save()
