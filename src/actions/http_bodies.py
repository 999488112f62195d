"""Encodes the `webhook` action's request body and decodes its response body."""

import base64
import binascii
from collections.abc import Mapping
from urllib.parse import urlencode

from waypost.engine.core.errors import ErrorCode, StepFailure, UserError
from waypost.engine.core.json_values import (
    Json,
    JsonObject,
    describe_value,
    dump_json,
    encode_json,
    parse_json,
)
from waypost.engine.core.limits import Limits
from waypost.engine.expressions import Escape
from waypost.media_types import FORM_TYPE, CharsetError, MediaType, is_known_charset

DEFAULT_CONTENT_TYPE = "application/json"

# Prefixes of types that are binary even when a particular file is valid UTF-8, as a PDF can be.
_BINARY_TYPE_PREFIXES = (
    "application/gzip",
    "application/pdf",
    "application/protobuf",
    "application/x-protobuf",
    "application/x-tar",
    "application/zip",
    "audio/",
    "font/",
    "image/",
    "video/",
)
_FILE_KEYS = frozenset({"base64", "contentType", "filename"})


def get_request_type(headers: Mapping[str, object]) -> MediaType:
    for name, value in headers.items():
        if name.lower() == "content-type" and isinstance(value, str):
            return MediaType.parse_header(value)
    return MediaType(DEFAULT_CONTENT_TYPE)


def select_body_escape(config: JsonObject) -> Mapping[str, Escape]:
    """Returns the escape for values in a text `body`, by the rendered Content-Type."""
    headers = config.get("headers")
    if not isinstance(config.get("body"), str) or not isinstance(headers, dict):
        return {}
    media_type = get_request_type(headers)
    if media_type.is_xml or media_type.name == "text/html":
        return {"body": Escape.XML}
    return {"body": Escape.FORM} if media_type.name == FORM_TYPE else {}


def encode_request_body(body: Json, media_type: MediaType) -> bytes:
    """Raises StepFailure if `body` has no representation in `media_type`."""
    try:
        return _encode_body(body, media_type)
    except ValueError as error:
        message = "`body` cannot be encoded as the request's Content-Type."
        raise StepFailure("INVALID_ACTION_CONFIG", message, trace=str(error)) from None


def _encode_body(body: Json, media_type: MediaType) -> bytes:
    if media_type.is_json:
        # RFC 8259: JSON is UTF-8, and its media type has no `charset` parameter.
        return encode_json(body)
    if body is None:
        return b""
    if isinstance(body, str):
        return media_type.encode_body(body)
    if isinstance(body, dict) and media_type.name == FORM_TYPE:
        return _encode_form(body, media_type)
    if isinstance(body, dict) and isinstance(body.get("base64"), str) and body.keys() <= _FILE_KEYS:
        try:
            return base64.b64decode(body["base64"], validate=True)
        except binascii.Error as error:
            raise ValueError(f"`body.base64` is not valid base64: {error}.") from None
    if media_type.is_xml or media_type.name.startswith((FORM_TYPE, "multipart/")):
        raise ValueError(f"`body` must be text for {media_type.name}, not {describe_value(body)}.")
    # Types such as application/x-amz-json-1.1 carry JSON without the `+json` suffix.
    return encode_json(body)


def _encode_form(fields: JsonObject, media_type: MediaType) -> bytes:
    def encode_value(value: Json) -> bytes:
        return media_type.encode_body(value if isinstance(value, str) else dump_json(value))

    pairs = [
        (encode_value(name), encode_value(item))
        for name, value in fields.items()
        for item in (value if isinstance(value, list) else [value])
        if item is not None
    ]
    return urlencode(pairs).encode()


def decode_response_body(content: bytes, content_type: str | None, limits: Limits) -> Json:
    """Returns parsed JSON, text, or `{base64, contentType}` for content that is not text."""
    if not content:
        return None
    media_type = MediaType.parse_header(content_type or "application/octet-stream")
    if media_type.is_json and not is_known_charset(media_type.charset):
        # RFC 8259: JSON is UTF-8, so a parameter such as `charset=binary` has no effect.
        media_type = MediaType(media_type.name)
    text = _decode_if_text(content, media_type)
    if text is None:
        return {
            "base64": base64.b64encode(content).decode(),
            # aiohttp represents a header's non-UTF-8 bytes as surrogates, which cannot be stored.
            "contentType": (content_type or media_type.name).encode(errors="replace").decode(),
        }
    if media_type.is_json:
        try:
            return parse_json(text, limits)
        except UserError as error:
            if error.code is ErrorCode.DATA_TOO_LARGE:
                raise StepFailure(error.code.value, str(error), outcome_unknown=True) from None
    return text


def format_error_body(content: bytes, content_type: str | None) -> str:
    """Returns a failed response's body for the attempt's trace."""
    text = _decode_if_text(content, MediaType.parse_header(content_type or ""))
    # Latin-1 preserves every byte, and `SecretRedactor` recognizes a secret in that form.
    return content.decode("latin-1") if text is None else text


def _decode_if_text(content: bytes, media_type: MediaType) -> str | None:
    if media_type.name.startswith(_BINARY_TYPE_PREFIXES) and not media_type.is_xml:
        return None
    try:
        text = media_type.decode_body(content)
    except CharsetError:
        return None
    # Binary data and undeclared UTF-16 can be valid UTF-8.
    return None if "\0" in text and not media_type.charset else text
