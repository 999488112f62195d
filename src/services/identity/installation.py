"""Initial setup: creates the first tenant, its administrator and the administrator's token."""

from tortoise.exceptions import IntegrityError
from tortoise.expressions import Q

from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_transaction import TenantTransaction, open_tenant_transaction
from waypost.services.identity import credentials, tenants
from waypost.services.identity.authentication import hash_secret
from waypost.settings import get_secret_value
from waypost.store.models import Credential, CredentialKind, Tenant, User

FIRST_TENANT_NAME = "default"
ADMINISTRATOR_EMAIL = "admin@localhost"
_ADMIN_TOKEN_ID = "WAYPOST_ADMIN_TOKEN"


async def initialize_installation(runtime: Runtime) -> str | None:
    """Returns a generated token on the first start, unless WAYPOST_ADMIN_TOKEN is set."""
    configured_token = get_secret_value(runtime.settings.admin_token)
    generated_token = await create_first_tenant(
        runtime, ADMINISTRATOR_EMAIL, "Administrator", with_token=not configured_token
    )
    if configured_token:
        await _store_admin_token(runtime, configured_token)
    return generated_token


async def create_first_tenant(
    runtime: Runtime, email: str, name: str, *, with_token: bool = True
) -> str | None:
    """Returns the administrator's token, or None if there is a first tenant already."""
    if await Tenant.exists(is_first=True):
        return None
    now = runtime.clock.now()
    try:
        async with runtime.database.open_transaction() as batch:
            tenant, admin = await tenants.insert_tenant(
                batch, FIRST_TENANT_NAME, email, name, now, is_first=True
            )
            if not with_token:
                return None
            transaction = TenantTransaction(batch, tenant.id, None, now)
            return (await credentials.add_token(transaction, admin, "First start")).secret
    except IntegrityError:
        # Another server created the tenant concurrently.
        return None


async def get_first_administrator() -> User:
    tenant = await Tenant.get(is_first=True)
    return (await User.filter(tenant_id=tenant.id).order_by("id").limit(1))[0]


async def _store_admin_token(runtime: Runtime, secret: str) -> None:
    """Stores the token under a fixed id, so a new WAYPOST_ADMIN_TOKEN replaces the previous one."""
    digest = hash_secret(secret)
    if await Credential.exists(digest=digest, revoked_at=None):
        return
    admin = await get_first_administrator()
    async with open_tenant_transaction(runtime, admin.tenant_id, None) as transaction:
        is_previous_token = Q(id=_ADMIN_TOKEN_ID) | Q(parent_id=_ADMIN_TOKEN_ID) | Q(digest=digest)
        await Credential.filter(is_previous_token).delete()
        await Credential.create(
            id=_ADMIN_TOKEN_ID,
            tenant_id=admin.tenant_id,
            kind=CredentialKind.TOKEN,
            name=_ADMIN_TOKEN_ID,
            digest=digest,
            user_id=admin.id,
            created_at=transaction.now,
        )
        transaction.record_audit("TOKEN_CREATED", "CREDENTIAL", _ADMIN_TOKEN_ID)
