"""OpenID Connect, against a provider on loopback."""

from dataclasses import dataclass
from datetime import UTC, datetime

import pytest
from joserfc.jwk import KeySet, RSAKey
from yarl import URL

from support.harness import assert_ok
from support.oidc_provider import CLIENT_ID, CLIENT_SECRET, KEYS, Provider

ANA_CLAIMS = {"sub": "1", "email": "Ana@Example.com", "email_verified": True}

pytestmark = pytest.mark.settings(oidc_client_id=CLIENT_ID, oidc_client_secret=CLIENT_SECRET)


@pytest.fixture
async def provider():
    async with Provider().run_server() as server:
        yield server


@pytest.fixture
async def app(bare_app, provider):
    bare_app.settings.oidc_issuer = f"{provider.url}/"
    # The provider's tokens use the real clock.
    bare_app.clock.current_time = datetime.now(UTC)
    await bare_app.add_person("ana")
    return bare_app


@dataclass
class Callback:
    """The request that a browser sends when the provider redirects it back."""

    url: URL
    cookie: str


async def visit_provider(app, claims=ANA_CLAIMS, next="/", **query_overrides):
    start_url = f"{app.url}/api/auth/sso"
    async with app.http.get(start_url, params={"next": next}, allow_redirects=False) as response:
        provider_url, cookie = (
            URL(response.headers["Location"]),
            response.cookies["waypost_sso"].coded_value,
        )
    provider_url = provider_url.update_query(query_overrides)
    async with app.http.post(provider_url, json=claims, allow_redirects=False) as response:
        return Callback(URL(response.headers["Location"]), f"waypost_sso={cookie}")


async def send_callback(app, callback):
    """Returns the redirect location if sign-in succeeds, or else the error page."""
    headers = {"Cookie": callback.cookie}
    async with app.http.get(callback.url, headers=headers, allow_redirects=False) as response:
        if session := response.cookies.get("waypost_session"):
            app.tokens["browser"] = session.value
            return response.headers["Location"]
        assert response.status == 401
        return await response.text()


async def run_sign_in(app, *arguments, **options):
    return await send_callback(app, await visit_provider(app, *arguments, **options))


async def test_verified_email_signs_in_when_another_server_handles_callback(app, provider):
    async with app.http.get(f"{app.url}/api/auth/methods") as response:
        assert (await response.json())["sso"] == "/api/auth/sso"
    provider.omits_email_claim, provider.auth_method = True, "client_secret_post"
    assert await run_sign_in(app) == "/"
    app.settings.oidc_client_secret, provider.auth_method = None, "none"

    app.settings.public_url = "https://flow.example"
    callback = await visit_provider(app, next="/tasks/7?tab=form")
    assert callback.url.with_query(None) == URL("https://flow.example/api/auth/sso/callback")
    await app.restart_server()
    callback.url = URL(app.url).join(callback.url.relative())
    assert await send_callback(app, callback) == "/tasks/7?tab=form"
    assert await app.execute_query("{ viewer { name } }", "browser") == {"name": "Ana"}
    assert "could not confirm" in await send_callback(app, callback)


async def test_sign_in_requires_verified_email_of_active_user(app):
    for verified in (False, "false", None):
        assert "no verified email" in await run_sign_in(
            app, ANA_CLAIMS | {"email_verified": verified}
        )
    unknown = await run_sign_in(app, ANA_CLAIMS | {"email": "<b>@example.com"})
    assert "&lt;b&gt;@example.com has no active account" in unknown
    await app.add_person("strauss")
    assert "no active account" in await run_sign_in(
        app, ANA_CLAIMS | {"email": "strauß@example.com"}
    )
    assert "denied the sign-in" in await run_sign_in(app, {})
    assert_ok(await app.execute_mutation("userDeactivate", id=app.ids["ana"]))
    assert "no active account" in await run_sign_in(app)


async def test_callback_or_token_for_another_attempt_is_rejected(app, provider, caplog):
    own_callback, other_callback = await visit_provider(app), await visit_provider(app)
    for cookie in (own_callback.cookie, "", "waypost_sso=nonsense"):
        assert "another browser" in await send_callback(app, Callback(other_callback.url, cookie))

    async def get_logged_failure(callback):
        assert "could not confirm" in await send_callback(app, callback)
        return [message for message in caplog.messages if message.startswith("Single sign-on")][-1]

    swapped_code_url = own_callback.url.update_query(code=other_callback.url.query["code"])
    assert "challenge" in await get_logged_failure(Callback(swapped_code_url, own_callback.cookie))
    assert "'nonce'" in await get_logged_failure(
        await visit_provider(app, nonce="of another attempt")
    )
    for claim in ("iss", "aud"):
        provider.claims = {claim: "https://other.example"}
        assert f"'{claim}'" in await get_logged_failure(await visit_provider(app))
    provider.claims = {}
    provider.published_keys = KeySet([RSAKey.generate_key(2048, {"kid": KEYS.keys[0].kid})])
    assert "BadSignature" in await get_logged_failure(await visit_provider(app))
    provider.published_keys = KEYS
    await app.advance_clock(hours=2)
    assert "Expired" in await get_logged_failure(own_callback)


@pytest.mark.parametrize(
    "next_path", ["https://a.example", "//a.example", "/\\a.example", "/\t/a.example", "/\r\nA: b"]
)
async def test_next_parameter_cannot_redirect_to_another_site(app, next_path):
    assert await run_sign_in(app, next=next_path) == "/"


@pytest.mark.parametrize("header", [{"ver": 4}, {"x5c": ["MIIC" * 1000]}], ids=["custom", "long"])
async def test_id_token_header_may_be_long_or_have_custom_parameters(app, provider, header):
    provider.header = header
    assert await run_sign_in(app) == "/"
