"""Encodes, decodes and validates users' JSON data, preserving digits, characters and key order."""

import math
from collections.abc import Callable
from typing import Any

import msgspec

from waypost.engine.core.errors import ErrorCode, Path, UserError
from waypost.engine.core.json_numbers import ExactFloat, parse_float
from waypost.engine.core.limits import Limits

Json = Any
JsonObject = dict[str, Any]

_decoders: dict[type, Callable[[bytes | str], Any]] = {}


def _encode_exact_float(value: object) -> msgspec.Raw:
    if not isinstance(value, ExactFloat):
        raise TypeError(f"Encoding objects of type {type(value).__name__} is unsupported")
    return msgspec.Raw(repr(value))


def get_decoder[Record](record_type: type[Record]) -> Callable[[bytes | str], Record]:
    """Returns a function that decodes JSON as `record_type`, with exact untyped numbers."""
    if record_type not in _decoders:
        _decoders[record_type] = msgspec.json.Decoder(record_type, float_hook=parse_float).decode
    return _decoders[record_type]


# Use these for all users' data: `json` and msgspec's defaults round long numbers.
encode_json = msgspec.json.Encoder(enc_hook=_encode_exact_float).encode
encode_sorted = msgspec.json.Encoder(enc_hook=_encode_exact_float, order="sorted").encode
decode_json = msgspec.json.Decoder(float_hook=parse_float).decode


def dump_json(value: Json) -> str:
    return encode_json(value).decode()


def dump_formatted(value: Json, indent: int) -> str:
    """With `indent` 0, the text is one line with a space after each comma and colon."""
    return msgspec.json.format(dump_json(value), indent=indent)


def parse_json(raw: bytes | str, limits: Limits) -> Json:
    """Parses external input. Accepts a BOM; raises UserError for NaN and invalid Unicode."""
    try:
        text = raw if isinstance(raw, str) else raw.decode()
        return decode_json(text.removeprefix("\ufeff"))
    except RecursionError:
        raise _build_depth_error(limits, ()) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise UserError(ErrorCode.INVALID_INPUT, f"This is not valid JSON: {error}") from None


def require_object(data: Json) -> JsonObject:
    """Validates a caller's `data` argument. None is treated as an empty object."""
    if not isinstance(data, dict | None):
        message = f"The data must be an object, not {describe_value(data)}."
        raise UserError(ErrorCode.INVALID_INPUT, message, ("data",))
    return data or {}


def validate_size(value: Json, label: str, limits: Limits, path: Path = ()) -> int:
    """Returns the encoded size of `value` in bytes. `label` names the value in error messages.

    Raises UserError if `value` exceeds `max_data_bytes` or `max_nesting`, or is not JSON.
    """
    _check_structure(value, limits.max_nesting, limits, path)
    try:
        size = len(encode_json(value))
    except (ValueError, TypeError, msgspec.EncodeError) as error:
        raise UserError(
            ErrorCode.INVALID_INPUT, f"{label} is not valid JSON: {error}", path
        ) from None
    if size > limits.max_data_bytes:
        raise UserError(
            ErrorCode.DATA_TOO_LARGE,
            f"{label} is {size:,} bytes; the limit is {limits.max_data_bytes:,} "
            "(WAYPOST_MAX_DATA_BYTES).",
            path,
        )
    return size


def _check_structure(value: Json, remaining_depth: int, limits: Limits, path: Path) -> None:
    if isinstance(value, dict | list):
        if not remaining_depth:
            raise _build_depth_error(limits, path)
        for child in value.values() if isinstance(value, dict) else value:
            if type(child) is not str:
                _check_structure(child, remaining_depth - 1, limits, path)
    elif isinstance(value, float) and not math.isfinite(value):
        raise UserError(ErrorCode.INVALID_INPUT, f"JSON has no number {value}.", path)


def _build_depth_error(limits: Limits, path: Path) -> UserError:
    message = f"The data nests deeper than {limits.max_nesting} levels (WAYPOST_MAX_NESTING)."
    return UserError(ErrorCode.DATA_TOO_LARGE, message, path)


def describe_value(value: object) -> str:
    """Formats `value` for an error message, truncated to about 60 characters."""
    if isinstance(value, str):
        prefix = value[:60].encode(errors="replace").decode()
        return dump_json(prefix + "…" if len(value) > 60 else prefix)
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    if isinstance(value, int) and value.bit_length() > 200:
        return "a very large number"
    return dump_json(value) if value is None or isinstance(value, bool) else str(value)[:60]
