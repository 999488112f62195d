"""The `webhook` action: sends one HTTP request to a public or allow-listed address."""

import asyncio
import re
import socket
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Annotated, Any, Literal
from urllib.parse import quote, urlsplit

import aiohttp
from pydantic import BeforeValidator, Field, field_validator
from yarl import URL

from waypost import compression
from waypost.actions.addresses import AllowList
from waypost.actions.api import ActionContext
from waypost.actions.http_bodies import (
    DEFAULT_CONTENT_TYPE,
    decode_response_body,
    encode_request_body,
    format_error_body,
    get_request_type,
    select_body_escape,
)
from waypost.actions.http_connector import TolerantConnector
from waypost.engine.core.errors import ErrorCode, StepFailure
from waypost.engine.core.json_values import JsonObject, dump_json
from waypost.engine.core.limits import Limits
from waypost.engine.core.validation import JsonFloat, StrictModel
from waypost.engine.definition.action_spec import ActionSpec
from waypost.engine.expressions import Escape

MAX_TIMEOUT_MS = 60_000
MAX_RETRY_AFTER_SECONDS = 3600.0
# Below the 5 s after which many servers close an idle connection, so that no call races a close.
_KEEP_ALIVE_SECONDS = 4.0
# A cookie or a content security policy can be longer than aiohttp's default of 8 KiB.
_MAX_HEADER_BYTES = 64 * 1024
# A custom errno survives when aiohttp merges the errors for each of a host's addresses into one.
_BLOCKED_ERRNO = 100_000
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
_LONE_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")
_DOT_SEGMENT = re.compile(r"[^?#]*/(\.|%2e){1,2}([/?#]|$)", re.IGNORECASE)


class WebhookConfig(StrictModel):
    url: str = Field(description="An http or https URL.")
    method: Annotated[
        Literal["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"],
        BeforeValidator(lambda method: method.upper() if isinstance(method, str) else method),
    ] = "POST"
    headers: dict[str, str | bool | int | JsonFloat | None] = Field(
        default_factory=dict, description="A header whose value is null is left out."
    )
    body: Any = Field(
        default=None,
        description="Encoded by Content-Type, which is JSON by default. Not sent with GET or HEAD.",
    )
    timeout: float = Field(default=10_000, gt=0, le=MAX_TIMEOUT_MS, description="In milliseconds.")

    @field_validator("url")
    @classmethod
    def _validate_url(cls, text: str) -> str:
        text = text.strip()
        try:
            url = URL(text)
        except ValueError:
            raise ValueError("The URL's host or port is malformed.") from None
        if url.scheme not in ("http", "https") or not url.raw_host:
            raise ValueError("`url` must be an absolute URL that starts with https:// or http://.")
        # Percent-encoding does not escape dots, so a value of ".." would allow path traversal.
        if _DOT_SEGMENT.match(text):
            raise ValueError("A URL's path can't have '.' or '..' as a segment.")
        return text

    @field_validator("headers")
    @classmethod
    def _validate_headers(cls, headers: dict[str, Any]) -> dict[str, Any]:
        for name, value in headers.items():
            if not _HEADER_NAME.fullmatch(name):
                raise ValueError(f"{name!r} is not a header name.")
            if name.lower() in ("content-length", "transfer-encoding"):
                raise ValueError(f"Remove the header {name}; it is computed from `body`.")
            if isinstance(value, str) and _CONTROL_CHARACTER.search(value):
                raise ValueError(f"The header {name} has a line break or a control character.")
        return headers


WEBHOOK = ActionSpec(
    name="webhook",
    description="Makes an HTTP request. The output has `status` and `body`.",
    config=WebhookConfig,
    uses_secrets=True,
    escapes={"url": Escape.URL, "headers": Escape.LINE},
    select_escapes=select_body_escape,
    url_key="url",
    headers_key="headers",
    timeout_seconds=MAX_TIMEOUT_MS / 1000 + 5,
)


class WebhookClient:
    def __init__(self, allow_list: AllowList, limits: Limits) -> None:
        self._allow_list = allow_list
        self._limits = limits
        # Keyed by whether the host is allowed by name. Those hosts get a separate connection pool,
        # so that a request to another host cannot use their unguarded connections.
        self._sessions: dict[bool, aiohttp.ClientSession] = {}

    async def send_request(self, config: WebhookConfig, context: ActionContext) -> JsonObject:
        url = _parse_url_verbatim(config.url)
        has_body = "body" in config.model_fields_set and config.method not in ("GET", "HEAD")
        headers = {"Idempotency-Key": context.idempotency_key}
        if has_body:
            headers["Content-Type"] = DEFAULT_CONTENT_TYPE
        if config.headers:
            headers = _merge_headers(headers, config.headers)
        body = encode_request_body(config.body, get_request_type(headers)) if has_body else None
        response = None
        try:
            async with (
                asyncio.timeout(config.timeout / 1000),
                self._get_session(url).request(
                    config.method,
                    url,
                    headers=headers,
                    data=body,
                    allow_redirects=False,
                ) as response,
            ):
                content = await self._read_body(response)
        except (aiohttp.ClientError, OSError, ValueError) as error:
            # An error status takes precedence over a failure to read its body.
            if response is not None and response.status >= 300:
                raise _build_status_failure(response, None) from None
            if isinstance(error, TimeoutError):
                message = (
                    f"The HTTP response was not complete within `timeout` ({config.timeout:,.0f} "
                    "ms)."
                )
                raise StepFailure("TIMEOUT", message, retryable=True) from None
            raise _build_request_failure(error) from None
        if not 200 <= response.status < 300:
            raise _build_status_failure(response, content)
        if content is None:
            raise StepFailure(
                ErrorCode.DATA_TOO_LARGE.value,
                f"The HTTP response is larger than {self._limits.max_data_bytes:,} bytes "
                "(WAYPOST_MAX_DATA_BYTES).",
                outcome_unknown=True,
            )
        content_type = response.headers.get("Content-Type")
        return {
            "status": response.status,
            "body": decode_response_body(content, content_type, self._limits),
        }

    async def close(self) -> None:
        while self._sessions:
            await self._sessions.popitem()[1].close()

    def _get_session(self, url: URL) -> aiohttp.ClientSession:
        is_allowed_by_name = self._allow_list.has_host(url.raw_host or "")
        if is_allowed_by_name not in self._sessions:
            self._sessions[is_allowed_by_name] = aiohttp.ClientSession(
                connector=TolerantConnector(
                    # Worker concurrency is the limit. Waiting for the pool would consume `timeout`.
                    limit=0,
                    keepalive_timeout=_KEEP_ALIVE_SECONDS,
                    socket_factory=None if is_allowed_by_name else self._create_guarded_socket,
                ),
                cookie_jar=aiohttp.DummyCookieJar(),
                headers={
                    "User-Agent": "Waypost",
                    "Accept-Encoding": compression.ACCEPTED_ENCODINGS,
                },
                auto_decompress=False,
                max_field_size=_MAX_HEADER_BYTES,
                timeout=aiohttp.ClientTimeout(),
                # A proxy from the environment would bypass `_create_guarded_socket`.
                trust_env=False,
            )
        return self._sessions[is_allowed_by_name]

    def _create_guarded_socket(self, target: aiohttp.AddrInfoType) -> socket.socket:
        """Checks the resolved address just before connecting, which defeats DNS rebinding."""
        family, socket_type, protocol, _, (address, *_) = target
        if not self._allow_list.is_allowed(address):
            raise OSError(_BLOCKED_ERRNO, f"{address} is not a public address")
        return socket.socket(family, socket_type, protocol)

    async def _read_body(self, response: aiohttp.ClientResponse) -> bytes | None:
        """Returns the decompressed body, or None as soon as it exceeds `max_data_bytes`."""
        content, max_bytes = bytearray(), self._limits.max_data_bytes
        while chunk := await response.content.readany():
            content += chunk
            if len(content) > max_bytes:
                response.close()
                return None
        encoding = response.headers.get("Content-Encoding", "")
        try:
            return compression.decompress_body(bytes(content), encoding, max_bytes)
        except ValueError as error:
            raise aiohttp.ClientPayloadError(str(error)) from None


def _parse_url_verbatim(text: str) -> URL:
    """Keeps percent-escapes. yarl would decode `%2F` in a query, which breaks a signed URL."""
    parts = urlsplit(text)
    target = f"{parts.path}?{parts.query}" if parts.query else parts.path
    target = quote(_LONE_PERCENT.sub("%25", target), safe="%/?:@!$&'()*+,;=")
    return URL(f"{URL(text).with_path('')}{target}", encoded=True)


def _merge_headers(defaults: dict[str, str], overrides: dict[str, Any]) -> dict[str, str]:
    headers = {
        name: value if isinstance(value, str) else dump_json(value)
        for name, value in overrides.items()
        if value is not None
    }
    overridden_names = {name.lower() for name in headers}
    return {
        name: value for name, value in defaults.items() if name.lower() not in overridden_names
    } | headers


def _build_request_failure(error: Exception) -> StepFailure:
    # aiohttp normalizes URLs, so `SecretRedactor` might not recognize a URL that is a secret.
    trace = re.sub(r"https?://[^\s]*", "[url]", f"{type(error).__name__}: {error}")
    if getattr(error, "errno", None) == _BLOCKED_ERRNO:
        message = "The address is not public, and WAYPOST_OUTBOUND_ALLOW doesn't list it."
        return StepFailure("ADDRESS_BLOCKED", message, trace=trace)
    if isinstance(error, aiohttp.ClientSSLError):
        message = "The TLS handshake with the server failed."
    elif isinstance(error, aiohttp.ClientConnectorDNSError):
        message = "The server's name could not be resolved."
    elif isinstance(error, aiohttp.ClientConnectorError):
        message = "The server could not be reached."
    elif isinstance(error, ValueError):
        message = "`url` and `headers` do not form a valid HTTP request."
        return StepFailure("INVALID_ACTION_CONFIG", message, trace=trace)
    else:
        message = "The connection was closed, or the response was not valid HTTP."
    was_connected = not isinstance(error, aiohttp.ClientConnectorError)
    return StepFailure(
        "NETWORK_ERROR", message, retryable=True, trace=trace, outcome_unknown=was_connected
    )


def _build_status_failure(response: aiohttp.ClientResponse, content: bytes | None) -> StepFailure:
    status = response.status
    body = format_error_body(content or b"", response.headers.get("Content-Type"))
    advice = " Redirects are not followed." if 300 <= status < 400 else ""
    return StepFailure(
        "HTTP_ERROR",
        f"The server answered with status {status}.{advice}",
        retryable=status in (408, 429) or status >= 500,
        retry_after_seconds=parse_retry_after(
            response.headers.get("Retry-After", ""), datetime.now(UTC)
        ),
        # A gateway returns these without knowing whether its upstream processed the request.
        outcome_unknown=status in (502, 504),
        # Not truncated here: truncating before redaction could leave part of a secret unmasked.
        trace=f"HTTP {status} {response.reason}\n\n{body}".rstrip(),
    )


def parse_retry_after(header: str, now: datetime) -> float | None:
    """Returns the delay in seconds for a Retry-After `header`, which is a number or a date."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", header.strip()):
        seconds = float(header)
    else:
        try:
            timestamp = parsedate_to_datetime(header)
        except ValueError, OverflowError:
            return None
        seconds = (timestamp.replace(tzinfo=timestamp.tzinfo or UTC) - now).total_seconds()
    return min(max(seconds, 0.0), MAX_RETRY_AFTER_SECONDS)
