"""Opens and ends sessions, for sign-in by password, token or single sign-on."""

from datetime import timedelta

from waypost.engine.core.directory import normalize_reference
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_transaction import TenantTransaction, open_tenant_transaction
from waypost.services.identity import credentials, passwords, revocation, tenants
from waypost.services.identity.authentication import authenticate_secret, hash_secret
from waypost.services.identity.credentials import IssuedCredential
from waypost.store.models import Credential, CredentialKind, Tenant, User

_INVALID_LOGIN_MESSAGE = "The email or the password is wrong."


async def find_account(tenant: Tenant | None, email: str) -> User | None:
    """Returns the user with `email`, if both the user and `tenant` are active."""
    if tenant is None or not tenant.active:
        return None
    return await User.get_or_none(
        tenant_id=tenant.id, email=normalize_reference(email), active=True
    )


async def sign_in_with_password(
    runtime: Runtime, tenant_name: str | None, email: str, password: str, client: str | None
) -> IssuedCredential:
    tenant = await tenants.find_tenant(tenant_name)
    user = await find_account(tenant, email)
    tenant_key = tenant.id if tenant else f"unknown {normalize_reference(tenant_name or '')}"
    stored_hash = user.password_hash if user else None
    if (
        await passwords.verify_password(runtime, tenant_key, email, password, stored_hash, client)
        and user
    ):
        password_credential = (await credentials.load_passwords([user.id])).get(user.id)
        return await open_session(runtime, user, "password", password_credential)
    if tenant:
        await _record_failure(runtime, tenant, user)
    raise UserError(ErrorCode.UNAUTHENTICATED, _INVALID_LOGIN_MESSAGE)


async def _record_failure(runtime: Runtime, tenant: Tenant, user: User | None) -> None:
    """Audits a failed sign-in, in exactly one commit so that timing doesn't reveal the account.

    The submitted email is not recorded, because users sometimes type a password in that field.
    """
    subject_type, subject_id = ("USER", user.id) if user else ("TENANT", tenant.id)
    now = runtime.clock.now()
    async with runtime.database.open_transaction() as batch:
        failure_count = await passwords.count_failure(subject_id, now)
        # Unauthenticated clients can try unlimited emails, and must not be able to fill the disk.
        # Above `MAX_ATTEMPTS_PER_ACCOUNT`, only failures 16, 32, 64 and so on are audited.
        if failure_count <= passwords.MAX_ATTEMPTS_PER_ACCOUNT or failure_count.bit_count() == 1:
            TenantTransaction(batch, tenant.id, None, now).record_audit(
                "SIGN_IN_FAILED", subject_type, subject_id, count=failure_count
            )


async def sign_in_with_token(runtime: Runtime, secret: str) -> IssuedCredential:
    actor = await authenticate_secret(runtime, secret.strip())
    token = await Credential.get_or_none(id=actor.credential_id, kind=CredentialKind.TOKEN)
    if token is None:
        raise UserError(
            ErrorCode.UNAUTHENTICATED, "Signing in requires a person's token, not an API key."
        )
    return await open_session(runtime, await User.get(id=actor.id), "token", token)


async def open_session(
    runtime: Runtime, user: User, method: str, parent: Credential | None = None
) -> IssuedCredential:
    """Creates a session. It invalidates no cache, so the tenant's epoch is not advanced."""
    now = runtime.clock.now()
    expires_at = now + timedelta(hours=runtime.settings.session_hours)
    if parent and parent.expires_at:
        expires_at = min(expires_at, parent.expires_at)
    async with runtime.database.open_transaction() as batch:
        # Serializes with tenant transactions, so a concurrent revocation can't miss this session.
        await Tenant.select_for_update(no_key=True).get(id=user.tenant_id)
        current_user = await User.get(id=user.id)
        is_parent_revoked = (
            parent and not await revocation.filter_usable(now).filter(digest=parent.digest).exists()
        )
        if (
            is_parent_revoked
            or not current_user.active
            or current_user.password_hash != user.password_hash
        ):
            raise UserError(
                ErrorCode.UNAUTHENTICATED, "The account has just changed. Sign in again."
            )
        kind = CredentialKind.SESSION
        await Credential.filter(user_id=user.id, kind=kind, expires_at__lte=now).delete()
        columns = {"user_id": user.id, "expires_at": expires_at}
        if parent:
            columns |= {"parent_id": parent.id, "grantors": parent.grantors}
        session = await credentials.create_credential(kind, user.tenant_id, method, now, **columns)
        transaction = TenantTransaction(batch, user.tenant_id, user.id, now)
        transaction.record_audit("SIGNED_IN", "USER", user.id, method=method)
    return session


async def end_session(runtime: Runtime, secret: str) -> None:
    session = await Credential.get_or_none(digest=hash_secret(secret), kind=CredentialKind.SESSION)
    if session and session.user_id:
        async with open_tenant_transaction(
            runtime, session.tenant_id, session.user_id
        ) as transaction:
            await session.delete()
            transaction.record_audit("SIGNED_OUT", "USER", session.user_id)
