"""Stores a tenant's secrets, encrypted at rest. The API can set a value but never returns one."""

import re

from cryptography.fernet import InvalidToken, MultiFernet

from waypost.engine.core.errors import ErrorCode, StepFailure, UserError
from waypost.engine.core.permissions import Permission
from waypost.services.core.actors import Actor, build_not_found_error
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_transaction import open_tenant_transaction
from waypost.services.secrets.keys import read_keys
from waypost.services.secrets.rotation import describe_key_mismatch, lock_active_key
from waypost.settings import Settings, SetupError
from waypost.store.db.pagination import Page, PageRequest
from waypost.store.ids import generate_id
from waypost.store.models import Secret

MAX_SECRET_LENGTH = 65_536
_NAME_PATTERN = re.compile(r"[A-Za-z_]\w{0,199}", re.ASCII)


async def load_secret_values(runtime: Runtime, tenant_id: str, names: set[str]) -> dict[str, str]:
    """Raises StepFailure if one of `names` is not stored, or if decryption fails."""
    tenant = await runtime.tenants.get_snapshot(tenant_id)
    values = await tenant.get_or_load("secrets", lambda: _decrypt_all(runtime.settings, tenant_id))
    if missing_names := names - values.keys():
        message = f"secrets.{min(missing_names)}: No secret of that name is stored."
        raise StepFailure("EXPRESSION_FAILED", message)
    return {name: values[name] for name in names}


async def _decrypt_all(settings: Settings, tenant_id: str) -> dict[str, str]:
    # Read the rows before the keys. A rotation adds the new key to the file before it re-encrypts,
    # and keeps the old key, so the keys read afterwards decrypt either version of a row.
    rows = await Secret.filter(tenant_id=tenant_id)
    try:
        ciphers = MultiFernet([key.cipher for key in read_keys(settings)])
        return {row.name: ciphers.decrypt(row.ciphertext).decode() for row in rows}
    except InvalidToken, ValueError, SetupError:
        raise StepFailure(
            "SECRET_UNREADABLE", describe_key_mismatch(settings), retryable=True
        ) from None


async def list_secrets(actor: Actor, request: PageRequest) -> Page[Secret]:
    actor.require_permission(Permission.MANAGE_SECRETS)
    return await request.paginate_query(Secret.filter(tenant_id=actor.tenant_id), "name", str)


async def list_usable_names(runtime: Runtime, actor: Actor, action_type: str) -> list[str]:
    """Returns the secrets' names in order, or none if `action_type` cannot read secrets."""
    actor.require_permission(Permission.MANAGE_TEMPLATES)
    spec = runtime.registry.specs.get(action_type)
    if spec is None or not spec.uses_secrets:
        return []
    rows = await Secret.filter(tenant_id=actor.tenant_id).order_by("name").values_list("name")
    return [name for (name,) in rows]


async def set_secret(
    runtime: Runtime, actor: Actor, name: str, value: str, *, overwrite: bool = True
) -> Secret:
    actor.require_permission(Permission.MANAGE_SECRETS)
    name = name.strip()
    if not _NAME_PATTERN.fullmatch(name):
        message = (
            "`name` must consist of letters, digits and `_`, and not start with a digit, "
            "as in ERP_TOKEN."
        )
        raise UserError(ErrorCode.INVALID_INPUT, message, ("name",))
    if not 0 < len(value) <= MAX_SECRET_LENGTH:
        message = f"`value` must have from 1 to {MAX_SECRET_LENGTH:,} characters."
        raise UserError(ErrorCode.INVALID_INPUT, message, ("value",))
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        key = await lock_active_key(runtime.settings)
        secret = await Secret.get_or_none(tenant_id=actor.tenant_id, name=name)
        if secret and not overwrite:
            message = f"A secret named {name} exists. Replace its value, or choose another name."
            raise UserError(ErrorCode.ALREADY_EXISTS, message, ("name",))
        secret = secret or Secret(id=generate_id(), tenant_id=actor.tenant_id, name=name)
        secret.ciphertext = key.cipher.encrypt(value.encode()).decode()
        secret.updated_at = transaction.now
        await secret.save()
        transaction.record_audit("SECRET_SET", "SECRET", secret.id, name=name)
    return secret


async def delete_secret(runtime: Runtime, actor: Actor, name: str) -> Secret:
    actor.require_permission(Permission.MANAGE_SECRETS)
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        secret = await Secret.get_or_none(tenant_id=actor.tenant_id, name=name.strip())
        if secret is None:
            raise build_not_found_error("secret", ("name",))
        await secret.delete()
        transaction.record_audit("SECRET_DELETED", "SECRET", secret.id, name=secret.name)
    return secret
