"""Parses multipart/form-data (RFC 7578)."""

import base64
import quopri
import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from typing import Any

from multipart import MultipartSegment, PushMultipartParser

from waypost.media_types import MediaType, decode_text

_ENCODED_WORDS = re.compile(r"(?:=\?[\w-]+\?[bq]\?[^?\s]*\?=\s*)+", re.IGNORECASE | re.ASCII)
_MAX_PART_HEADER_COUNT = 32


@dataclass(frozen=True, slots=True)
class FormPart:
    # An empty string if the Content-Disposition header lacks the parameter.
    name: str
    filename: str
    media_type: MediaType
    content: bytes


def parse_form_parts(content_type: str, body: bytes) -> Iterator[FormPart]:
    """Raises ValueError if `body` is malformed or truncated."""
    boundary = get_header_parameter(content_type, "boundary")
    default_charset = MediaType.parse_header(content_type).charset
    with PushMultipartParser(boundary, max_header_count=_MAX_PART_HEADER_COUNT) as parser:
        content = bytearray()
        for event in parser.parse(body):
            if isinstance(event, MultipartSegment):
                segment, content = event, bytearray()
            elif event is not None:
                content += event
            else:
                yield _build_part(segment, bytes(content), default_charset)


def _build_part(segment: MultipartSegment, content: bytes, default_charset: str | None) -> FormPart:
    # RFC 7578 deprecates this header, but some SOAP and mail clients send it.
    match segment.header("Content-Transfer-Encoding", "").strip().lower():
        case "base64":
            content = base64.b64decode(b"".join(content.split()), validate=True)
        case "quoted-printable":
            content = quopri.decodestring(content)
    disposition = segment.header("Content-Disposition")
    return FormPart(
        get_header_parameter(disposition, "name"),
        get_header_parameter(disposition, "filename"),
        MediaType(segment.content_type or "text/plain", segment.charset or default_charset),
        content,
    )


def get_header_parameter(header: str, name: str) -> str:
    """Returns the decoded parameter, or "". `name*` has precedence over `name` (RFC 6266).

    Raises ValueError if the value is not valid in the charset that it declares.
    """
    candidates = [value for key, value in _parse_parameters(header) if key == name]
    for candidate in candidates:
        if isinstance(candidate, tuple) and candidate[2]:
            charset, _language, octets = candidate
            return decode_text(octets.encode("latin-1"), charset)
    value = next((candidate for candidate in candidates if isinstance(candidate, str)), "")
    # .NET writes a non-ASCII value as RFC 2047 encoded words.
    if _ENCODED_WORDS.fullmatch(value):
        try:
            return "".join(decode_text(*word) for word in decode_header(value.strip()))
        except HeaderParseError:
            raise ValueError(f"The `{name}` parameter has an invalid encoded word.") from None
    # Browsers percent-encode a quotation mark.
    return value.replace("%22", '"')


def _parse_parameters(header: str) -> list[tuple[str, Any]]:
    """An extended parameter's value is (charset, language, octets as Latin-1)."""
    # The `multipart` package ignores `filename*`, and aiohttp loses a value with two semicolons.
    message = Message()
    message["Content-Type"] = header.encode(errors="replace").decode()
    return [(key.lower(), value) for key, value in message.get_params([])[1:]]
