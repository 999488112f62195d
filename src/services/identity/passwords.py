"""Hashes passwords with argon2, verifies them, and rate-limits attempts."""

import math
from datetime import datetime, timedelta

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from tortoise.expressions import F

from waypost.engine.core.directory import normalize_reference
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_transaction import TenantTransaction, open_tenant_transaction
from waypost.services.identity import credentials, grants, revocation, users
from waypost.services.identity.authentication import hash_secret
from waypost.store.models import User
from waypost.store.models.identity import PasswordAttempts

MIN_PASSWORD_LENGTH, MAX_PASSWORD_LENGTH = 12, 1024
MAX_ATTEMPTS_PER_ACCOUNT = 10
# Across all accounts. It is higher because an entire office may share one IP address.
MAX_ATTEMPTS_PER_CLIENT = 100
ATTEMPT_WINDOW = timedelta(minutes=15)

_HASHER = PasswordHasher()


async def hash_password(runtime: Runtime, password: str) -> str:
    if not MIN_PASSWORD_LENGTH <= len(password) <= MAX_PASSWORD_LENGTH:
        message = (
            f"A password has from {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH:,} characters."
        )
        raise UserError(ErrorCode.INVALID_INPUT, message, ("password",))
    return await runtime.hash_limiter.run_hash(_HASHER.hash, password)


async def verify_password(
    runtime: Runtime,
    tenant_key: str,
    email: str,
    password: str,
    stored_hash: str | None,
    client: str | None = None,
) -> bool:
    """Counts one attempt. Timing and rate limits are the same if `stored_hash` is None."""

    def matches_hash(candidate: str) -> bool:
        if stored_hash is None:
            _HASHER.hash(candidate)
            return False
        try:
            return _HASHER.verify(stored_hash, candidate)
        except VerifyMismatchError:
            return False

    account_key, client_key = (
        _hash_account_key(tenant_key, email),
        client and hash_secret(f"from:{client}"),
    )
    if client_key:
        await _count_attempt(runtime, client_key, MAX_ATTEMPTS_PER_CLIENT)
    await _count_attempt(runtime, account_key, MAX_ATTEMPTS_PER_ACCOUNT)
    # A password over `MAX_PASSWORD_LENGTH` can't match, and would be slow to normalize.
    is_match = await runtime.hash_limiter.run_hash(
        matches_hash, password[: MAX_PASSWORD_LENGTH + 1]
    )
    if is_match:
        await PasswordAttempts.filter(id=account_key).delete()
    if is_match and client_key:
        # Refund only this attempt, or an attacker could reset the count with their own account.
        await PasswordAttempts.filter(id=client_key, count__gt=0).update(count=F("count") - 1)
    return is_match


def _hash_account_key(tenant_key: str, email: str) -> str:
    return hash_secret(f"{tenant_key} {normalize_reference(email)}")


async def _count_attempt(runtime: Runtime, id: str, limit: int) -> None:
    """Raises RATE_LIMITED at `limit`. Call it before verifying, so concurrent attempts count."""
    now = runtime.clock.now()
    await _open_window(id, now)
    under_limit = PasswordAttempts.filter(id=id, count__lt=limit)
    if await under_limit.update(count=F("count") + 1):
        return
    if exhausted_window := await PasswordAttempts.get_or_none(id=id, count__gte=limit):
        minutes = math.ceil((exhausted_window.forgotten_at - now) / timedelta(minutes=1))
        raise UserError(
            ErrorCode.RATE_LIMITED, f"Too many wrong passwords. Try again in {minutes} min."
        )


async def count_failure(subject_id: str, now: datetime) -> int:
    """Counts a failed sign-in of a user or tenant, and returns the total in the current window."""
    await _open_window(subject_id, now)
    await PasswordAttempts.filter(id=subject_id).update(count=F("count") + 1)
    return (await PasswordAttempts.get(id=subject_id)).count


async def _open_window(id: str, now: datetime) -> None:
    """Deletes expired rate-limit windows, and creates one for `id` if it has none."""
    await PasswordAttempts.filter(forgotten_at__lte=now).delete()
    window = PasswordAttempts(id=id, count=0, forgotten_at=now + ATTEMPT_WINDOW)
    await PasswordAttempts.bulk_create([window], ignore_conflicts=True)


async def set_password(
    runtime: Runtime, actor: Actor, user_id: str | None, password: str, current_password: str | None
) -> User:
    user = await users.get_manageable_user(actor, user_id, "userId")
    if user.id == actor.id and user.password_hash:
        if not current_password or not await verify_password(
            runtime, user.tenant_id, user.email, current_password, user.password_hash
        ):
            message = "The current password is missing or wrong."
            raise UserError(ErrorCode.INVALID_INPUT, message, ("currentPassword",))
    elif await grants.get_access_expiry(actor):
        message = "A credential that expires can't set a password, which would outlive it."
        raise UserError(ErrorCode.FORBIDDEN, message)
    password_hash = await hash_password(runtime, password)
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        # Authorize again, because the user may have been promoted during hashing.
        user = await users.get_manageable_user(actor, user.id, "userId")
        await store_password(transaction, user, password_hash, actor)
    return user


async def store_password(
    transaction: TenantTransaction, user: User, password_hash: str, creator: Actor | None = None
) -> None:
    await credentials.record_password(transaction, user, creator)
    user.password_hash = password_hash
    await user.save(update_fields=["password_hash"])
    await revocation.delete_sessions(user.id, except_id=creator.credential_id if creator else None)
    await PasswordAttempts.filter(id=_hash_account_key(user.tenant_id, user.email)).delete()
    transaction.record_audit("PASSWORD_SET", "USER", user.id, email=user.email)
