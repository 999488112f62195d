"""Roles: named sets of permissions."""

from tortoise.queryset import QuerySet

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import describe_value
from waypost.engine.core.permissions import INSTALLATION_PERMISSIONS, Permission
from waypost.engine.core.validation import suggest_nearest
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_transaction import TenantTransaction, open_tenant_transaction
from waypost.services.identity import grants, revocation, users
from waypost.services.identity.former_names import set_unique_name
from waypost.store.db.pagination import Page, PageRequest
from waypost.store.ids import generate_id
from waypost.store.models import Credential, Role, RoleHolder

DESCRIPTIONS = {
    Permission.START_WORKFLOW: "Start the templates that allow it.",
    Permission.COMPLETE_STEPS: "Complete and decide one's own tasks.",
    Permission.VIEW_OWN: "See the instances that one started.",
    Permission.CANCEL_OWN: "Cancel the instances that one started.",
    Permission.VIEW_ALL_INSTANCES: "See every instance.",
    Permission.CANCEL_INSTANCES: "Cancel any instance that one can see.",
    Permission.PAUSE_INSTANCES: "Pause and resume instances.",
    Permission.RETRY_INSTANCES: "Retry failed instances.",
    Permission.REPAIR_INSTANCES: "Correct variables, move timers and migrate instances.",
    Permission.REASSIGN_STEPS: "Reassign a task to other people.",
    Permission.PUBLISH_EVENTS: "Publish events.",
    Permission.VIEW_TEMPLATES: "See templates, and the configuration of actions.",
    Permission.MANAGE_TEMPLATES: "Create, edit, archive and delete templates.",
    Permission.PUBLISH_TEMPLATES: "Publish, unpublish and roll back templates.",
    Permission.MANAGE_TICKETS: "See and change every ticket.",
    Permission.VIEW_AUDIT: "Read and export the audit log.",
    Permission.MANAGE_SECRETS: "Set, list and delete secrets.",
    Permission.MANAGE_PEOPLE: "Manage people, groups, roles, calendars, tokens and API keys.",
    Permission.VIEW_METRICS: "Read the installation's metrics. First tenant only.",
    Permission.MANAGE_TENANTS: "Create, disable and enable tenants. First tenant only.",
}


async def list_permissions(runtime: Runtime, actor: Actor) -> list[Permission]:
    """Returns the permissions that apply in the actor's tenant."""
    actor.require_permission(Permission.MANAGE_PEOPLE)
    is_first_tenant = (await runtime.tenants.get_snapshot(actor.tenant_id)).is_first
    return [
        permission
        for permission in Permission
        if is_first_tenant or permission not in INSTALLATION_PERMISSIONS
    ]


async def list_roles(actor: Actor, request: PageRequest) -> Page[Role]:
    actor.require_permission(Permission.MANAGE_PEOPLE)
    return await request.paginate_query(Role.filter(tenant_id=actor.tenant_id), "folded_name", str)


async def create_role(runtime: Runtime, actor: Actor, name: str, permissions: list[str]) -> Role:
    actor.require_permission(Permission.MANAGE_PEOPLE)
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        role = Role(id=generate_id(), tenant_id=actor.tenant_id)
        await _save_role(transaction, actor, role, name, permissions)
        transaction.record_audit(
            "ROLE_CREATED", "ROLE", role.id, name=role.name, permissions=role.permissions
        )
    return role


async def update_role(
    runtime: Runtime, actor: Actor, id: str, name: str | None, permissions: list[str] | None
) -> tuple[Role, list[Credential]]:
    """Also returns the credentials that a gain of permissions revoked."""
    actor.require_permission(Permission.MANAGE_PEOPLE)
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        role = await _load_editable_role(actor, id)
        holder_ids = [holder.user_id for holder in await RoleHolder.filter(role_id=role.id)]
        key_ids = [key.id for key in await _filter_api_keys(transaction, role)]
        async with revocation.revoke_on_gain(transaction, [*holder_ids, *key_ids]) as revoked:
            await _save_role(transaction, actor, role, name, permissions)
        transaction.record_audit(
            "ROLE_UPDATED", "ROLE", role.id, name=role.name, permissions=role.permissions
        )
        # Holders may gain or lose `COMPLETE_STEPS`, which affects tasks assigned in any way.
        await users.enqueue_user_task_refresh(transaction, holder_ids, role.id)
    return role, revoked


async def delete_role(runtime: Runtime, actor: Actor, id: str) -> Role:
    actor.require_permission(Permission.MANAGE_PEOPLE)
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        role = await _load_editable_role(actor, id)
        user_count = await RoleHolder.filter(role_id=role.id).count()
        key_count = await _filter_api_keys(transaction, role).count()
        if user_count or key_count:
            message = (
                f"The role {role.name} is still assigned (people: {user_count}, API keys: "
                f"{key_count})."
            )
            raise UserError(ErrorCode.IN_USE, message, ("id",))
        await role.delete()
        transaction.record_audit("ROLE_DELETED", "ROLE", role.id, name=role.name)
    return role


def _filter_api_keys(transaction: TenantTransaction, role: Role) -> QuerySet[Credential]:
    return revocation.filter_usable(transaction.now).filter(
        tenant_id=role.tenant_id, role_id=role.id
    )


async def _load_editable_role(actor: Actor, id: str) -> Role:
    """Raises UserError if the role is built in, or has a permission that `actor` lacks."""
    (role,) = await grants.load_grantable_roles(actor, [id], "id")
    if role.permissions is None:
        message = f"The role {role.name} is built in and can't be changed. Create a custom role."
        raise UserError(ErrorCode.INVALID_INPUT, message, ("id",))
    return role


async def _save_role(
    transaction: TenantTransaction,
    actor: Actor,
    role: Role,
    name: str | None,
    permissions: list[str] | None,
) -> None:
    if name is not None:
        await set_unique_name(transaction, role, name)
    if permissions is not None:
        role.permissions = sorted(
            {_parse_permission(actor, raw_permission).value for raw_permission in permissions}
        )
    await role.save()


def _parse_permission(actor: Actor, raw_permission: str) -> Permission:
    if raw_permission.strip() not in DESCRIPTIONS:
        message = (
            f"{describe_value(raw_permission)} is not a "
            f"permission.{suggest_nearest(raw_permission, Permission)}"
        )
        raise UserError(ErrorCode.INVALID_INPUT, message, ("permissions",))
    permission = Permission(raw_permission.strip())
    if not actor.has_permission(permission):
        message = f"You can't grant {permission.value}, as you don't have it."
        raise UserError(ErrorCode.FORBIDDEN, message, ("permissions",))
    return permission
