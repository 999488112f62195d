"""Authenticates a credential's secret, and builds the `Actor` that it represents."""

import hashlib
import logging
import secrets
from datetime import datetime, timedelta

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_cache import TenantSnapshot
from waypost.store.db.database import describe_outage
from waypost.store.models import Credential, Role, RoleHolder, User
from waypost.store.tenants.directory import compute_permissions

log = logging.getLogger(__name__)

# Recording every use would turn each read request into a write.
LAST_USE_PRECISION = timedelta(minutes=1)
MAX_CACHE_SIZE = 10_000


def generate_secret() -> str:
    return f"wp_{secrets.token_urlsafe(32)}"


def hash_secret(secret: str) -> str:
    """SHA-256 is sufficient here, because these secrets are long and random."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


async def authenticate_secret(runtime: Runtime, secret: str | None) -> Actor:
    if not secret:
        raise UserError(
            ErrorCode.UNAUTHENTICATED, "Send a credential: `Authorization: Bearer <token>`."
        )
    actor = await _find_actor(runtime, hash_secret(secret))
    if actor is None:
        raise UserError(ErrorCode.UNAUTHENTICATED, "The credential is wrong, expired or revoked.")
    return actor


async def build_actor(tenant: TenantSnapshot, credential: Credential) -> Actor | None:
    """Returns None if `credential` is revoked, or if its tenant or its user is inactive."""
    if credential.revoked_at or not tenant.active:
        return None
    if credential.user_id:
        user = await User.get(id=credential.user_id)
        if not user.active:
            return None
        id, name = user.id, user.name
        role_ids = [holder.role_id for holder in await RoleHolder.filter(user_id=id)]
    else:
        id, name = credential.id, credential.name
        role_ids = [credential.role_id] if credential.role_id else []
    return Actor(
        id=id,
        tenant_id=tenant.id,
        name=name,
        is_person=credential.user_id is not None,
        role_ids=frozenset(role_ids),
        permissions=compute_permissions(await Role.filter(id__in=role_ids), tenant.is_first),
        credential_id=credential.id,
        expires_at=credential.expires_at,
    )


async def _find_actor(runtime: Runtime, digest: str) -> Actor | None:
    usage = runtime.credential_usage
    if digest not in usage:
        credential = await Credential.get_or_none(digest=digest)
        if credential is None:
            return None
        if len(usage) >= MAX_CACHE_SIZE:
            usage.clear()
        usage[digest] = (credential.tenant_id, credential.last_used_at)
    tenant_id, last_used_at = usage[digest]
    tenant = await runtime.tenants.get_snapshot(tenant_id)
    actor = await tenant.get_or_load(("actor", digest), lambda: _load_actor(tenant, digest))
    now = runtime.clock.now()
    if actor is None or (actor.expires_at and actor.expires_at <= now):
        return None
    if last_used_at is None or now - last_used_at >= LAST_USE_PRECISION:
        usage[digest] = (tenant_id, now)
        await _record_last_use(digest, now)
    return actor


async def _load_actor(tenant: TenantSnapshot, digest: str) -> Actor | None:
    credential = await Credential.get_or_none(digest=digest)
    return await build_actor(tenant, credential) if credential else None


async def _record_last_use(digest: str, now: datetime) -> None:
    try:
        await Credential.filter(digest=digest).update(last_used_at=now)
    except Exception as error:
        # Read requests must still succeed when the database can't be written, as on a full disk.
        if not describe_outage(error):
            raise
        log.warning("Could not update a credential's last_used_at: %s", describe_outage(error))
