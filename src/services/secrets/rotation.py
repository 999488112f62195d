"""Verifies and rotates the active key, which encrypts every stored secret."""

from waypost.services.core.runtime import Runtime
from waypost.services.secrets.keys import EncryptionKey, describe_key_source, read_keys, write_keys
from waypost.settings import Settings, SetupError
from waypost.store.models import InstallationFact, Secret, Tenant
from waypost.store.tenants import audit, epochs

# The id of the `InstallationFact` row that stores the active key's fingerprint.
_FINGERPRINT_ROW_ID = "secret_key"


async def check_key(runtime: Runtime) -> None:
    """Raises SetupError unless this process has the active key.

    On a new database, the first process to call this sets the active key.
    """
    settings = runtime.settings
    if not await InstallationFact.exists(id=_FINGERPRINT_ROW_ID):
        if not read_keys(settings):
            write_keys(settings, [EncryptionKey.generate_key()], replace=False)
        row = InstallationFact(id=_FINGERPRINT_ROW_ID, value=read_keys(settings)[0].fingerprint)
        await InstallationFact.bulk_create([row], ignore_conflicts=True)
    _get_key_by_fingerprint(settings, (await InstallationFact.get(id=_FINGERPRINT_ROW_ID)).value)


async def lock_active_key(settings: Settings) -> EncryptionKey:
    """Returns the active key, and blocks its rotation until the current transaction ends."""
    return _get_key_by_fingerprint(settings, (await _lock_fingerprint_row()).value)


async def rotate_key(runtime: Runtime, *, lost: bool = False) -> int:
    """Activates a new key. Returns the number of secrets re-encrypted or, if `lost`, deleted."""
    settings = runtime.settings
    if not await InstallationFact.exists(id=_FINGERPRINT_ROW_ID):
        await check_key(runtime)
    async with runtime.database.open_transaction() as batch:
        # The same lock order as in `set_secret`: tenants, then the fingerprint row.
        tenants = await Tenant.all().order_by("id")
        for tenant in tenants:
            await epochs.advance_epoch(batch, tenant.id)
        fingerprint_row = await _lock_fingerprint_row()
        old_key = None if lost else _get_key_by_fingerprint(settings, fingerprint_row.value)
        new_key = _select_next_key(settings, fingerprint_row.value, lost)
        secrets = await Secret.all()
        for secret in secrets:
            if old_key:
                plaintext = old_key.cipher.decrypt(secret.ciphertext)
                secret.ciphertext = new_key.cipher.encrypt(plaintext).decode()
                await secret.save()
            else:
                await secret.delete()
        fingerprint_row.value = new_key.fingerprint
        await fingerprint_row.save()
        action, now = "SECRETS_DISCARDED" if lost else "KEY_ROTATED", runtime.clock.now()
        for tenant in tenants:
            audit.record_audit_entry(batch, tenant.id, now, None, action, ("TENANT", tenant.id))
    return len(secrets)


def describe_key_mismatch(settings: Settings) -> str:
    return (
        f"{describe_key_source(settings)} doesn't hold the key that this installation's secrets "
        "are encrypted with. Set WAYPOST_SECRET_KEY to the key of its other processes, which is "
        "in their WAYPOST_SECRET_KEY or in secret.key in their data directory. If the key is lost, "
        "`waypost admin rotate-key --lost` deletes the stored secrets and activates a new key."
    )


def _select_next_key(settings: Settings, active_fingerprint: str, lost: bool) -> EncryptionKey:
    """Returns the first key in WAYPOST_SECRET_KEY, or else generates one in the key file."""
    keys = read_keys(settings)
    active_keys = [key for key in keys if key.fingerprint == active_fingerprint]
    if lost and active_keys:
        raise SetupError(f"The key is not lost: {describe_key_source(settings)} holds it.")
    if not settings.secret_key:
        keys = [EncryptionKey.generate_key(), *active_keys]
        write_keys(settings, keys, replace=True)
    elif keys[0] in active_keys:
        raise SetupError(
            "The first key in WAYPOST_SECRET_KEY is already active. Restart every process with "
            "WAYPOST_SECRET_KEY=NEW,OLD and run this command with the same setting."
        )
    return keys[0]


async def _lock_fingerprint_row() -> InstallationFact:
    return await InstallationFact.select_for_update().get(id=_FINGERPRINT_ROW_ID)


def _get_key_by_fingerprint(settings: Settings, fingerprint: str) -> EncryptionKey:
    for key in read_keys(settings):
        if key.fingerprint == fingerprint:
            return key
    raise SetupError(describe_key_mismatch(settings))
