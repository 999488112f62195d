"""Tokens, which act as a user, and API keys, which have a role. Only their hashes are stored."""

from datetime import datetime
from typing import Any, NamedTuple

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.permissions import Permission
from waypost.services.core.actors import Actor, build_not_found_error
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_transaction import TenantTransaction, open_tenant_transaction
from waypost.services.core.validation import parse_name
from waypost.services.identity import grants, revocation, users
from waypost.services.identity.authentication import generate_secret, hash_secret
from waypost.store.db.pagination import Page, PageRequest
from waypost.store.ids import generate_id
from waypost.store.models import Credential, CredentialKind, Role, User


class IssuedCredential(NamedTuple):
    credential: Credential
    secret: str


class RevocationResult(NamedTuple):
    credential: Credential
    derived: list[Credential]


async def create_credential(
    kind: CredentialKind, tenant_id: str, name: str, now: datetime, **columns: Any
) -> IssuedCredential:
    secret = generate_secret()
    credential = await Credential.create(
        id=generate_id(),
        tenant_id=tenant_id,
        kind=kind,
        name=name,
        digest=hash_secret(secret),
        created_at=now,
        **columns,
    )
    return IssuedCredential(credential, secret)


async def add_token(
    transaction: TenantTransaction,
    user: User,
    name: str,
    expires_at: datetime | None = None,
    creator: Actor | None = None,
) -> IssuedCredential:
    columns = await revocation.build_provenance(creator, user.id)
    columns |= {"user_id": user.id, "expires_at": expires_at}
    issued = await create_credential(
        CredentialKind.TOKEN, user.tenant_id, name, transaction.now, **columns
    )
    transaction.record_audit(
        "TOKEN_CREATED", "CREDENTIAL", issued.credential.id, name=name, user=user.email
    )
    return issued


async def create_token(
    runtime: Runtime, actor: Actor, user_id: str | None, name: str, expires_at: datetime | None
) -> IssuedCredential:
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        user = await users.get_manageable_user(actor, user_id, "userId")
        if not user.active:
            raise UserError(ErrorCode.INVALID_INPUT, f"{user.name} is deactivated.", ("userId",))
        expires_at = await _validate_expiry(actor, expires_at, transaction.now)
        return await add_token(transaction, user, parse_name(name), expires_at, actor)


async def create_api_key(
    runtime: Runtime, actor: Actor, role_name: str, name: str, expires_at: datetime | None
) -> IssuedCredential:
    actor.require_permission(Permission.MANAGE_PEOPLE)
    name = parse_name(name)
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        (role,) = await grants.load_grantable_roles(actor, [role_name], "role")
        columns = {
            "role_id": role.id,
            "expires_at": await _validate_expiry(actor, expires_at, transaction.now),
        }
        columns |= await revocation.build_provenance(actor, None)
        api_key = await create_credential(
            CredentialKind.API_KEY, actor.tenant_id, name, transaction.now, **columns
        )
        transaction.record_audit(
            "API_KEY_CREATED", "CREDENTIAL", api_key.credential.id, name=name, role=role.name
        )
    return api_key


async def _validate_expiry(
    actor: Actor, requested_expiry: datetime | None, now: datetime
) -> datetime | None:
    """Returns the expiry to store. Raises UserError if it is past, or later than the actor's."""
    # Employees read these messages in the console, which hides any that contains an identifier.
    if requested_expiry and requested_expiry <= now:
        raise UserError(
            ErrorCode.INVALID_INPUT, "The expiry must be in the future.", ("expiresAt",)
        )
    max_expiry = await grants.get_access_expiry(actor)
    if requested_expiry and max_expiry and requested_expiry > max_expiry:
        message = (
            f"The expiry can't be later than {max_expiry.isoformat()}, when your credential "
            "expires."
        )
        raise UserError(ErrorCode.FORBIDDEN, message, ("expiresAt",))
    return requested_expiry or max_expiry


async def list_tokens(actor: Actor, request: PageRequest, user_id: str | None) -> Page[Credential]:
    user = await users.find_user(actor, actor.id if user_id is None else user_id)
    query = Credential.filter(user_id=user.id if user else "", kind=CredentialKind.TOKEN)
    return await request.paginate_query(query, "-created_at", datetime)


async def list_api_keys(actor: Actor, request: PageRequest) -> Page[Credential]:
    actor.require_permission(Permission.MANAGE_PEOPLE)
    query = Credential.filter(tenant_id=actor.tenant_id, kind=CredentialKind.API_KEY)
    return await request.paginate_query(query, "-created_at", datetime)


async def revoke_token(
    runtime: Runtime, actor: Actor, id: str, *, keep_derived: bool = False
) -> RevocationResult:
    owner_filter = {} if actor.has_permission(Permission.MANAGE_PEOPLE) else {"user_id": actor.id}
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        tokens = Credential.filter(
            tenant_id=actor.tenant_id, kind=CredentialKind.TOKEN, **owner_filter
        )
        token = await tokens.get_or_none(id=id)
        if token is None:
            raise build_not_found_error("token")
        await users.get_manageable_user(actor, token.user_id)
        derived = await revocation.revoke_with_derived(transaction, token, keep_derived)
    return RevocationResult(token, derived)


async def revoke_api_key(
    runtime: Runtime, actor: Actor, id: str, *, keep_derived: bool = False
) -> RevocationResult:
    actor.require_permission(Permission.MANAGE_PEOPLE)
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        api_keys = Credential.filter(tenant_id=actor.tenant_id, kind=CredentialKind.API_KEY)
        api_key = await api_keys.get_or_none(id=id)
        if api_key is None:
            raise build_not_found_error("API key")
        await grants.require_role_permissions(
            actor, await Role.filter(id=api_key.role_id), "The key", "id"
        )
        derived = await revocation.revoke_with_derived(transaction, api_key, keep_derived)
    return RevocationResult(api_key, derived)


async def record_password(
    transaction: TenantTransaction, user: User, creator: Actor | None
) -> None:
    """Replaces the `PASSWORD` credential of `user`."""
    columns = await revocation.build_provenance(creator, user.id)
    kind = CredentialKind.PASSWORD
    await Credential.filter(user_id=user.id, kind=kind).delete()
    await create_credential(
        kind, user.tenant_id, "Password", transaction.now, user_id=user.id, **columns
    )


async def load_passwords(user_ids: list[str]) -> dict[str, Credential]:
    """Returns the current `PASSWORD` credentials, by user id."""
    query = Credential.filter(user_id__in=user_ids, kind=CredentialKind.PASSWORD, revoked_at=None)
    return {credential.user_id: credential for credential in await query if credential.user_id}
