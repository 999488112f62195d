"""Routes for sign-in, sign-out and OpenID Connect single sign-on."""

import html
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from hmac import compare_digest
from typing import Annotated

import msgspec
from aiohttp import web

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import parse_json
from waypost.services.identity.credentials import IssuedCredential
from waypost.services.identity.oidc import (
    LoginAttempt,
    build_authorization_url,
    complete_login,
    is_configured,
)
from waypost.services.identity.sessions import (
    end_session,
    sign_in_with_password,
    sign_in_with_token,
)
from waypost.web.client_address import get_client_address
from waypost.web.credentials import SESSION_COOKIE, get_session_secret, is_same_origin
from waypost.web.requests import RUNTIME, build_json_response, read_body
from waypost.web.streams import get_origin

SSO_PATH = "/api/auth/sso"
ATTEMPT_COOKIE = "waypost_sso"
ATTEMPT_TTL_SECONDS = 600
# Prevents open redirects: browsers strip whitespace, then treat `//host` and `/\host` as absolute.
_LOCAL_PATH = re.compile(r"/(?!/)[!-\[\]-~]{0,1000}")
_Text = Annotated[str, msgspec.Meta(pattern=r"^[^\x00]*$", max_length=2000)]

routes = web.RouteTableDef()


class _SignInRequest(msgspec.Struct, forbid_unknown_fields=True):
    email: _Text | None = None
    password: _Text | None = None
    tenant: _Text | None = None
    token: _Text | None = None


@routes.get("/api/auth/methods")
async def list_sign_in_methods(request: web.Request) -> web.Response:
    has_sso = is_configured(request.app[RUNTIME].settings)
    return build_json_response(
        {"password": True, "token": True, "sso": SSO_PATH if has_sso else None}
    )


@routes.post("/api/auth/sign-in")
async def handle_sign_in(request: web.Request) -> web.Response:
    runtime = request.app[RUNTIME]
    _require_same_origin(request)
    # Prevents CSRF even in old browsers: a cross-origin JSON request needs a CORS preflight.
    if request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(text="Send `Content-Type: application/json`.")
    try:
        credentials = msgspec.convert(
            parse_json(await read_body(request), runtime.settings.limits), _SignInRequest
        )
    except msgspec.ValidationError as error:
        raise UserError(
            ErrorCode.INVALID_INPUT, f"This is not a sign-in request: {error}"
        ) from None
    if credentials.token:
        session = await sign_in_with_token(runtime, credentials.token)
    elif credentials.email and credentials.password:
        session = await sign_in_with_password(
            runtime,
            credentials.tenant,
            credentials.email,
            credentials.password,
            get_client_address(request),
        )
    else:
        raise UserError(ErrorCode.INVALID_INPUT, "Provide `email` and `password`, or `token`.")
    response = build_json_response({"expiresAt": session.credential.expires_at})
    await _replace_session(request, response, session)
    return response


@routes.post("/api/auth/sign-out")
async def handle_sign_out(request: web.Request) -> web.Response:
    _require_same_origin(request)
    if secret := request.cookies.get(SESSION_COOKIE):
        await end_session(request.app[RUNTIME], secret)
    response = web.Response(status=204)
    response.del_cookie(SESSION_COOKIE)
    return response


@routes.get(SSO_PATH, allow_head=False)
async def begin_single_sign_on(request: web.Request) -> web.Response:
    attempt = LoginAttempt(_sanitize_redirect_path(request.query.get("next", "/")))
    try:
        url = await build_authorization_url(
            request.app[RUNTIME], attempt, _get_callback_url(request)
        )
    except UserError as error:
        return _render_failure_page(error)
    response = web.Response(status=303, headers={"Location": url})
    serialized_attempt = urlsafe_b64encode(msgspec.json.encode(attempt)).decode()
    _set_cookie(
        request, response, ATTEMPT_COOKIE, serialized_attempt, ATTEMPT_TTL_SECONDS, SSO_PATH
    )
    return response


@routes.get(f"{SSO_PATH}/callback", allow_head=False)
async def finish_single_sign_on(request: web.Request) -> web.Response:
    try:
        attempt = _read_login_attempt(request)
        if not (code := request.query.get("code")):
            raise UserError(ErrorCode.UNAUTHENTICATED, "The identity provider denied the sign-in.")
        runtime = request.app[RUNTIME]
        session = await complete_login(runtime, attempt, _get_callback_url(request), code)
    except UserError as error:
        return _render_failure_page(error)
    response = web.Response(
        status=303, headers={"Location": _sanitize_redirect_path(attempt.destination)}
    )
    response.del_cookie(ATTEMPT_COOKIE, path=SSO_PATH)
    await _replace_session(request, response, session)
    return response


def _read_login_attempt(request: web.Request) -> LoginAttempt:
    try:
        serialized_attempt = urlsafe_b64decode(request.cookies.get(ATTEMPT_COOKIE, ""))
        attempt = msgspec.json.decode(serialized_attempt, type=LoginAttempt)
        if compare_digest(attempt.state.encode(), request.query.get("state", "").encode()):
            return attempt
    except ValueError, msgspec.DecodeError:
        pass
    message = "This sign-in took too long, or was begun in another browser or at another address."
    raise UserError(ErrorCode.UNAUTHENTICATED, message)


def _render_failure_page(error: UserError) -> web.Response:
    """Returns HTML instead of JSON, because the browser navigates to the single sign-on routes."""
    page = (
        '<!doctype html><html lang="en"><title>Not signed in</title><h1>Not signed in</h1>'
        f'<p>{html.escape(str(error))}</p><p><a href="/">Back to Waypost</a></p></html>'
    )
    status = 404 if error.code is ErrorCode.NOT_FOUND else 401
    return web.Response(text=page, status=status, content_type="text/html")


def _require_same_origin(request: web.Request) -> None:
    if is_same_origin(request) is False:
        raise UserError(ErrorCode.FORBIDDEN, "Only Waypost's own pages can sign in and out.")


def _sanitize_redirect_path(path: str) -> str:
    return path if _LOCAL_PATH.fullmatch(path) else "/"


def _get_public_url(request: web.Request) -> str:
    return (request.app[RUNTIME].settings.public_url or get_origin(request)).rstrip("/")


def _get_callback_url(request: web.Request) -> str:
    return f"{_get_public_url(request)}{SSO_PATH}/callback"


async def _replace_session(
    request: web.Request, response: web.Response, session: IssuedCredential
) -> None:
    if previous_secret := get_session_secret(request):
        await end_session(request.app[RUNTIME], previous_secret)
    credential = session.credential
    assert credential.expires_at, "Every session expires."
    max_age_seconds = int((credential.expires_at - credential.created_at).total_seconds())
    _set_cookie(request, response, SESSION_COOKIE, session.secret, max_age_seconds, "/")


def _set_cookie(
    request: web.Request,
    response: web.Response,
    name: str,
    value: str,
    max_age_seconds: int,
    path: str,
) -> None:
    # Behind a TLS-terminating proxy, only `Origin` or `public_url` shows that HTTPS is in use.
    is_https = request.headers.get("Origin", _get_public_url(request)).startswith("https:")
    response.headers["Cache-Control"] = "no-store"
    response.set_cookie(
        name,
        value,
        max_age=max_age_seconds,
        path=path,
        secure=is_https,
        httponly=True,
        samesite="Lax",
    )
