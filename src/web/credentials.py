"""Extracts the credential from a request's headers or session cookie."""

from collections.abc import Mapping

from aiohttp import web

SESSION_COOKIE = "waypost_session"


def get_request_secret(request: web.Request) -> str | None:
    return get_header_secret(request.headers) or get_session_secret(request)


def get_header_secret(headers: Mapping[str, str]) -> str | None:
    """`headers` is an HTTP request's headers or a WebSocket's `connection_init` payload."""
    scheme, _, secret = headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() == "bearer":
        return secret.strip()
    return headers.get("X-API-Key", "").strip() or None


def get_session_secret(request: web.Request) -> str | None:
    """Returns the session cookie only for a same-origin request or a download, to prevent CSRF."""
    secret = request.cookies.get(SESSION_COOKIE)
    return secret if secret and (is_same_origin(request) or _is_download(request)) else None


def is_same_origin(request: web.Request) -> bool | None:
    """Checks `Sec-Fetch-Site` or `Origin`, which scripts cannot set. None if both are absent."""
    headers = request.headers
    if site := headers.get("Sec-Fetch-Site"):
        return site == "same-origin"
    # For a WebSocket, and over plain HTTP, browsers send only `Origin`.
    if origin := headers.get("Origin"):
        return origin.partition("://")[2] in (request.host, headers.get("X-Forwarded-Host"))
    return None


def _is_download(request: web.Request) -> bool:
    """Returns whether this is a top-level navigation, whose response no other origin can read."""
    headers = request.headers
    return (
        request.method in ("GET", "HEAD")
        and "Origin" not in headers
        and "Upgrade" not in headers
        and headers.get("Sec-Fetch-Dest", "document") == "document"
    )
