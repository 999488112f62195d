"""Parses a webhook request's body into trigger data."""

import asyncio
import base64
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from urllib.parse import parse_qsl

from aiohttp import web

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import Json, JsonObject, parse_json
from waypost.engine.core.limits import Limits
from waypost.media_types import FORM_TYPE, CharsetError, MediaType
from waypost.web.form_data import parse_form_parts

MAX_FORM_FIELDS = 10_000
# aiohttp reports this type for a request that declares none.
_DEFAULT_CONTENT_TYPE = "application/octet-stream"


async def parse_trigger_data(request: web.Request, body: bytes, limits: Limits) -> JsonObject:
    media_type = MediaType(request.content_type, request.charset)
    content_type, is_json = media_type.name, media_type.is_json
    if body and content_type == "multipart/form-data":
        fields = _parse_multipart_fields(request.headers["Content-Type"], body)
        return await asyncio.to_thread(_group_fields, fields)
    text = decode_request_body(request, body)
    if not text:
        return {}
    # `curl -d` sends the form Content-Type by default, even for JSON.
    if is_json or content_type in (FORM_TYPE, _DEFAULT_CONTENT_TYPE):
        try:
            value = parse_json(text, limits)
            return value if isinstance(value, dict) else {"body": value}
        except UserError:
            # A brace in the first field name indicates malformed JSON instead of a form.
            head = text.partition("=")[0] if content_type == FORM_TYPE else text.lstrip()[:1]
            if is_json or "{" in head:
                raise
    return (
        _parse_urlencoded_form(text, request.charset)
        if content_type == FORM_TYPE
        else {"body": text}
    )


def decode_request_body(request: web.Request, body: bytes) -> str:
    with _translate_charset_errors():
        return MediaType(request.content_type, request.charset).decode_body(body)


def _parse_urlencoded_form(text: str, charset: str | None) -> JsonObject:
    _enforce_field_limit(text.count("&") + 1)
    with _translate_charset_errors():
        fields = parse_qsl(
            text.rstrip("\r\n"),
            keep_blank_values=True,
            encoding=charset or "utf-8",
            errors="strict",
        )
    return _group_fields(fields)


def _parse_multipart_fields(content_type: str, body: bytes) -> Iterator[tuple[str, Json]]:
    try:
        with _translate_charset_errors():
            for field_count, part in enumerate(parse_form_parts(content_type, body), 1):
                _enforce_field_limit(field_count)
                if not part.name:
                    raise UserError(
                        ErrorCode.INVALID_INPUT, "Each part of a form must have a `name`."
                    )
                if part.filename:
                    file = {"filename": part.filename, "contentType": part.media_type.name}
                    yield part.name, file | {"base64": base64.b64encode(part.content).decode()}
                else:
                    yield part.name, part.media_type.decode_body(part.content)
    except ValueError as error:
        message = f"The multipart body is truncated or malformed: {error.args[0]}"
        raise UserError(ErrorCode.INVALID_INPUT, message) from None


def _group_fields(fields: Iterable[tuple[str, Json]]) -> JsonObject:
    """Maps each field name to its value, or to a list of values if the name is repeated."""
    values_by_name: dict[str, list[Json]] = {}
    for name, value in fields:
        values_by_name.setdefault(name, []).append(value)
    return {
        name: values if len(values) > 1 else values[0] for name, values in values_by_name.items()
    }


def _enforce_field_limit(field_count: int) -> None:
    if field_count > MAX_FORM_FIELDS:
        raise UserError(ErrorCode.DATA_TOO_LARGE, f"A form has at most {MAX_FORM_FIELDS:,} fields.")


@contextmanager
def _translate_charset_errors() -> Iterator[None]:
    advice = "Send UTF-8, or name the charset in Content-Type."
    try:
        yield
    except CharsetError as error:
        raise UserError(ErrorCode.INVALID_INPUT, f"{error} {advice}") from None
    except UnicodeDecodeError as error:
        message = f"A form field is not valid {error.encoding} ({error.reason}). {advice}"
        raise UserError(ErrorCode.INVALID_INPUT, message) from None
