"""Scopes idempotency keys, and checks that a repeated request equals the original."""

import hashlib

from waypost.engine.core.coercion import is_json_equal
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import Json

_ERROR_PATH = ("idempotencyKey",)


def build_scoped_key(key: str | None, *scope: str | None) -> str | None:
    """Returns the digest of `key` and `scope`, which is stored under a unique constraint."""
    if key is None:
        return None
    if not key.strip():
        raise UserError(
            ErrorCode.INVALID_INPUT, "The idempotency key must not be blank.", _ERROR_PATH
        )
    return hashlib.sha256(ascii((*scope, key)).encode()).hexdigest()


def require_same_request(original: Json, repeated: Json) -> None:
    """Raises IDEMPOTENCY_CONFLICT unless both are equal as JSON, where `true` differs from `1`."""
    if not is_json_equal(original, repeated):
        message = "The idempotency key was already used with different data."
        raise UserError(ErrorCode.IDEMPOTENCY_CONFLICT, message, _ERROR_PATH)
