"""Reads encryption keys from WAYPOST_SECRET_KEY or the key file, and writes the key file."""

import hmac
import os
import secrets
from base64 import urlsafe_b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import NamedTemporaryFile

from cryptography.fernet import Fernet

from waypost.settings import Settings, SetupError

MIN_KEY_LENGTH = 32


@dataclass(frozen=True)
class EncryptionKey:
    text: str = field(repr=False)

    @classmethod
    def generate_key(cls) -> EncryptionKey:
        return cls(secrets.token_hex(32))

    @property
    def fingerprint(self) -> str:
        """Identifies the key in the database without revealing it."""
        return self._derive_subkey(b"fingerprint").hex()

    @property
    def cipher(self) -> Fernet:
        return Fernet(urlsafe_b64encode(self._derive_subkey(b"encryption")))

    def _derive_subkey(self, purpose: bytes) -> bytes:
        return hmac.digest(os.fsencode(self.text), purpose, "sha256")


def get_key_path(settings: Settings) -> Path:
    return settings.data_dir / "secret.key"


def describe_key_source(settings: Settings) -> str:
    return "WAYPOST_SECRET_KEY" if settings.secret_key else str(get_key_path(settings))


def read_keys(settings: Settings) -> list[EncryptionKey]:
    """Returns this process's keys, newest first. Not cached, so a rotation needs no restart."""
    try:
        configured_keys = settings.secret_key
        text = (
            configured_keys.get_secret_value()
            if configured_keys
            else get_key_path(settings).read_text("latin-1")
        )
    except FileNotFoundError:
        return []
    except OSError as error:
        raise SetupError(f"Can't read {get_key_path(settings)}: {error.strerror}.") from None
    keys = [EncryptionKey(part.strip()) for part in text.split(",")]
    if any(len(key.text) < MIN_KEY_LENGTH for key in keys):
        raise SetupError(
            f"A key in {describe_key_source(settings)} has fewer than {MIN_KEY_LENGTH} characters. "
            "`waypost admin generate-key` prints a valid key."
        )
    return keys


def write_keys(settings: Settings, keys: list[EncryptionKey], *, replace: bool) -> None:
    """Writes the key file atomically and durably, readable only by its owner."""
    directory = settings.data_dir
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile(
            "w", encoding="latin-1", dir=directory, delete=False
        ) as temporary_file:
            temporary_file.write(",".join(key.text for key in keys) + "\n")
            temporary_file.flush()
            os.fsync(temporary_file.fileno())
        if replace:
            Path(temporary_file.name).replace(get_key_path(settings))
        else:
            # Linking fails if the file exists, so the first of two concurrent processes wins.
            with suppress(FileExistsError):
                get_key_path(settings).hardlink_to(temporary_file.name)
            Path(temporary_file.name).unlink()
        descriptor = os.open(directory, os.O_RDONLY)
        os.fsync(descriptor)
        os.close(descriptor)
    except OSError as error:
        raise SetupError(
            f"Can't write {get_key_path(settings)}: {error.strerror}. Set WAYPOST_SECRET_KEY "
            "instead."
        ) from None
