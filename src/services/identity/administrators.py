"""Finds a tenant's administrators, and guards against removing the last active one."""

from tortoise.queryset import QuerySet

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.store.models import RoleHolder, User

ADMINISTRATOR_ROLE = "admin"


async def get_oldest_administrator(tenant_id: str) -> User:
    """Returns the active administrator who was created first. Every tenant has at least one."""
    (holder,) = (
        await _query_administrators(tenant_id).select_related("user").order_by("user_id").limit(1)
    )
    return holder.user


async def require_active_administrator(tenant_id: str) -> None:
    """Raises IN_USE if no administrator is active. Call it after a write, to roll that back."""
    if not await _query_administrators(tenant_id).exists():
        message = "This is the last active administrator. Give someone else the role admin first."
        raise UserError(ErrorCode.IN_USE, message, ("id",))


def _query_administrators(tenant_id: str) -> QuerySet[RoleHolder]:
    return RoleHolder.filter(
        role__tenant_id=tenant_id, role__folded_name=ADMINISTRATOR_ROLE, user__active=True
    )
