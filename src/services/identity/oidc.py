"""Single sign-on by the OpenID Connect authorization code flow, with PKCE.

The browser stores the `LoginAttempt`, so any server can handle the callback. authlib and joserfc
are imported lazily, because importing them would slow every start.
"""

import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, TypedDict
from urllib.parse import quote

import aiohttp
import msgspec
lazy from authlib.oauth2.rfc6749.parameters import prepare_grant_uri
lazy from authlib.oauth2.rfc7636 import create_s256_code_challenge
lazy from authlib.oidc.core import CodeIDToken
lazy from joserfc import jwt
lazy from joserfc.errors import JoseError
lazy from joserfc.jwk import KeySet
lazy from joserfc.jws import JWSRegistry

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.text import normalize_name
from waypost.services.core.runtime import Runtime
from waypost.services.identity import tenants
from waypost.services.identity.credentials import IssuedCredential
from waypost.services.identity.sessions import find_account, open_session
from waypost.settings import Settings, get_secret_value

log = logging.getLogger(__name__)

TIMEOUT = aiohttp.ClientTimeout(total=10)
CLOCK_SKEW_SECONDS = 60
_MAX_HEADER_BYTES = 32_000
_PUBLIC_KEY_ALGORITHMS = [
    f"{kind}{bits}" for kind in ("RS", "PS", "ES") for bits in (256, 384, 512)
]


def _generate_token() -> str:
    return secrets.token_urlsafe(32)


class LoginAttempt(msgspec.Struct, frozen=True):
    """Binds the provider's callback to the browser that started the sign-in."""

    destination: str
    state: str = msgspec.field(default_factory=_generate_token)
    nonce: str = msgspec.field(default_factory=_generate_token)
    verifier: str = msgspec.field(default_factory=_generate_token)


class _ProviderMetadata(msgspec.Struct):
    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    userinfo_endpoint: str | None = None
    token_endpoint_auth_methods_supported: tuple[str, ...] = ("client_secret_basic",)


class _KeySetResponse(TypedDict):
    keys: list[Any]


class _TokenResponse(msgspec.Struct):
    id_token: str
    access_token: str


class _Identity(msgspec.Struct):
    sub: str
    email: str | None = None
    # Some providers send the string "true".
    email_verified: bool | str | None = None


def is_configured(settings: Settings) -> bool:
    return bool(settings.oidc_issuer and settings.oidc_client_id)


async def build_authorization_url(
    runtime: Runtime, attempt: LoginAttempt, callback_url: str
) -> str:
    """Returns the provider URL to redirect the browser to."""
    async with _connect_to_provider(runtime.settings) as (_, provider):
        url: str = prepare_grant_uri(
            provider.authorization_endpoint,
            str(runtime.settings.oidc_client_id),
            "code",
            callback_url,
            "openid email",
            attempt.state,
            nonce=attempt.nonce,
            code_challenge=create_s256_code_challenge(attempt.verifier),
            code_challenge_method="S256",
        )
    return url


async def complete_login(
    runtime: Runtime, attempt: LoginAttempt, callback_url: str, code: str
) -> IssuedCredential:
    settings = runtime.settings
    async with _connect_to_provider(settings) as (http_session, provider):
        grant = {"code": code, "redirect_uri": callback_url, "code_verifier": attempt.verifier}
        tokens = await _redeem_code(settings, http_session, provider, grant)
        key_set = await _read_response(http_session.get(provider.jwks_uri), _KeySetResponse)
        identity = _verify_id_token(runtime, provider, key_set, tokens, attempt.nonce)
        if identity.email_verified is None and provider.userinfo_endpoint:
            auth_headers = {"Authorization": f"Bearer {tokens.access_token}"}
            user_info = await _read_response(
                http_session.get(provider.userinfo_endpoint, headers=auth_headers), _Identity
            )
            identity = user_info if user_info.sub == identity.sub else identity
    if not identity.email or identity.email_verified not in (True, "true"):
        message = "The provider returned no verified email address."
        raise UserError(ErrorCode.UNAUTHENTICATED, message)
    user = await find_account(await tenants.find_tenant(settings.oidc_tenant), identity.email)
    # Case folding maps `ß` to `ss`, but addresses that differ in this way are different mailboxes.
    if user is None or not (
        identity.email.isascii() or normalize_name(identity.email) == user.email
    ):
        message = f"{identity.email} has no active account here. Ask an administrator for one."
        raise UserError(ErrorCode.UNAUTHENTICATED, message)
    return await open_session(runtime, user, "single sign-on")


@asynccontextmanager
async def _connect_to_provider(
    settings: Settings,
) -> AsyncIterator[tuple[aiohttp.ClientSession, _ProviderMetadata]]:
    """Fetches the discovery document every time, so changed keys and endpoints apply at once."""
    if not is_configured(settings):
        message = "Single sign-on needs WAYPOST_OIDC_ISSUER and WAYPOST_OIDC_CLIENT_ID."
        raise UserError(ErrorCode.NOT_FOUND, message)
    issuer = str(settings.oidc_issuer).rstrip("/")
    try:
        async with aiohttp.ClientSession(timeout=TIMEOUT) as http_session:
            provider = await _read_response(
                http_session.get(f"{issuer}/.well-known/openid-configuration"), _ProviderMetadata
            )
            if provider.issuer.rstrip("/") != issuer:
                raise ValueError(
                    f"WAYPOST_OIDC_ISSUER differs from the provider's issuer, {provider.issuer}"
                )
            yield http_session, provider
    except (aiohttp.ClientError, TimeoutError, JoseError, msgspec.DecodeError, ValueError) as error:
        log.warning("Single sign-on at %s failed: %s: %s", issuer, type(error).__name__, error)
        message = "The provider could not confirm who you are. The server's log says why."
        raise UserError(ErrorCode.UNAUTHENTICATED, message) from None


async def _read_response[Reply](request: Any, response_type: type[Reply]) -> Reply:
    async with request as response:
        body = await response.read()
    if not response.ok:
        raise ValueError(f"{response.url} returned {response.status}: {body[:200]!r}")
    return msgspec.json.decode(body, type=response_type)


async def _redeem_code(
    settings: Settings,
    http_session: aiohttp.ClientSession,
    provider: _ProviderMetadata,
    grant: dict[str, str],
) -> _TokenResponse:
    client_id, secret = str(settings.oidc_client_id), get_secret_value(settings.oidc_client_secret)
    form, headers = {"grant_type": "authorization_code", **grant}, {}
    if secret and "client_secret_basic" in provider.token_endpoint_auth_methods_supported:
        # Every provider decodes `%20` as a space, but only some decode `+`.
        basic_auth = aiohttp.encode_basic_auth(quote(client_id, safe=""), quote(secret, safe=""))
        headers["Authorization"] = basic_auth
    else:
        form |= {"client_id": client_id} | ({"client_secret": secret} if secret else {})
    request = http_session.post(
        provider.token_endpoint, data=form, headers=headers, allow_redirects=False
    )
    return await _read_response(request, _TokenResponse)


def _verify_id_token(
    runtime: Runtime,
    provider: _ProviderMetadata,
    key_set: _KeySetResponse,
    tokens: _TokenResponse,
    nonce: str,
) -> _Identity:
    # By default, joserfc rejects a header with a custom parameter or a long certificate chain.
    registry = JWSRegistry(algorithms=_PUBLIC_KEY_ALGORITHMS, strict_check_header=False)
    registry.max_header_length = _MAX_HEADER_BYTES
    token = jwt.decode(tokens.id_token, KeySet.import_key_set(key_set), registry=registry)
    client_id = str(runtime.settings.oidc_client_id)
    claims = CodeIDToken(
        token.claims,
        token.header,
        {"iss": {"value": provider.issuer}, "aud": {"value": client_id}},
        {"nonce": nonce, "client_id": client_id, "access_token": tokens.access_token},
    )
    claims.validate(int(runtime.clock.now().timestamp()), CLOCK_SKEW_SECONDS)
    return msgspec.convert(token.claims, _Identity)
