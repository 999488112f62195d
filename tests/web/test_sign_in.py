"""Password and token sign-in, sessions, and the session cookie."""

import asyncio
from dataclasses import dataclass

import pytest
from aiohttp.test_utils import make_mocked_request
from argon2 import PasswordHasher

from support.harness import assert_ok, get_error_codes
from waypost.services.core import hash_limiter
from waypost.services.identity import passwords
from waypost.store.models import AuditEntry, User
from waypost.web.client_address import get_client_address

PASSWORD = "crème brûlée at nine"
FOREIGN_ORIGIN = "https://elsewhere.example"


@pytest.fixture(autouse=True)
def use_fast_password_hasher(monkeypatch):
    monkeypatch.setattr(passwords, "_HASHER", PasswordHasher(1, 64, 1))


@pytest.fixture
async def app(bare_app):
    await bare_app.add_person("ana")
    assert_ok(await bare_app.execute_mutation("passwordSet", "ana", input={"password": PASSWORD}))
    return bare_app


@dataclass
class SignInResult:
    status: int
    body: dict
    cookie: object

    @property
    def headers(self):
        return {"Cookie": f"waypost_session={self.cookie.value}"}


async def sign_in(app, headers=None, **credentials):
    if "token" not in credentials:
        credentials = {"email": "ana@example.com", "password": PASSWORD} | credentials
    async with app.http.post(
        f"{app.url}/api/auth/sign-in", json=credentials, headers=headers
    ) as response:
        return SignInResult(
            response.status, await response.json(), response.cookies.get("waypost_session")
        )


async def get_viewer_name(app, session, headers=None):
    headers = session.headers | ({"Origin": app.url} if headers is None else headers)
    query = {"query": "{ viewer { name } }"}
    async with app.http.post(f"{app.url}/graphql", json=query, headers=headers) as response:
        return (await response.json())["data"]["viewer"]["name"] if response.ok else None


async def test_session_ends_on_sign_out_or_expiry(app):
    async with app.http.get(f"{app.url}/api/auth/methods") as response:
        assert await response.json() == {"password": True, "token": True, "sso": None}
    decomposed = "cre\u0300me bru\u0302le\u0301e at nine"
    first = await sign_in(app, email=" Ana@Example.com", password=decomposed, tenant="Default")
    flags = [first.cookie[flag] for flag in ("httponly", "samesite", "secure", "max-age")]
    assert flags == [True, "Lax", "", str(12 * 3600)]
    second = await sign_in(app, {"Origin": app.url.replace("http:", "https:")})
    assert second.cookie["secure"] is True
    assert await get_viewer_name(app, first) == "Ana"
    assert (await User.get(name="Ana")).password_hash.startswith("$argon2id$")

    for origin, status, name in [(FOREIGN_ORIGIN, 403, "Ana"), (app.url, 204, None)]:
        headers = first.headers | {"Origin": origin}
        async with app.http.post(f"{app.url}/api/auth/sign-out", headers=headers) as response:
            assert (response.status, await get_viewer_name(app, first)) == (status, name)
    assert await get_viewer_name(app, second) == "Ana"
    await app.advance_clock(hours=12)
    assert await get_viewer_name(app, second) is None


async def test_session_cookie_requires_same_origin_or_navigation(app):
    session = await sign_in(app, token=f" {app.tokens['admin']}\n")
    behind_a_proxy = {"Origin": "https://flow.example", "X-Forwarded-Host": "flow.example"}
    for same_origin_headers in (
        {"Origin": app.url},
        {"Sec-Fetch-Site": "same-origin"},
        behind_a_proxy,
    ):
        assert await get_viewer_name(app, session, same_origin_headers) == "Administrator"
    assert await get_viewer_name(app, session, {}) is None
    for cross_origin_headers in (
        {"Origin": FOREIGN_ORIGIN},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": app.url, "Sec-Fetch-Site": "same-site"},
    ):
        assert await get_viewer_name(app, session, cross_origin_headers) is None
        assert (await sign_in(app, cross_origin_headers)).status == 403

    for headers, status in [
        ({}, 200),
        ({"Sec-Fetch-Site": "none", "Sec-Fetch-Dest": "document"}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"}, 401),
        ({"Origin": FOREIGN_ORIGIN}, 401),
    ]:
        url = f"{app.url}/api/audit.csv"
        async with app.http.get(url, headers=session.headers | headers) as response:
            await response.read()
            assert response.status == status, headers

    for origin, accepted in [(app.url, True), (FOREIGN_ORIGIN, False), (None, False)]:
        async with app.http.ws_connect(
            f"{app.url}/graphql",
            protocols=["graphql-transport-ws"],
            headers=session.headers,
            origin=origin,
        ) as socket:
            await socket.send_json({"type": "connection_init", "payload": {}})
            assert ("connection_ack" in str((await socket.receive()).data)) is accepted


async def test_throttling_is_identical_for_existing_and_unknown_accounts(app):
    async def send_wrong_passwords(**account):
        invalid = [sign_in(app, password=f"guess number {n}", **account) for n in range(13)]
        results = await asyncio.gather(*invalid)
        return sorted((result.status, result.body["message"]) for result in results)

    existing_account_results = await send_wrong_passwords()
    assert [status for status, _ in existing_account_results] == [401] * 10 + [429] * 3
    assert await send_wrong_passwords(email="nobody@example.com") == existing_account_results
    assert await send_wrong_passwords(email="admin@localhost") == existing_account_results
    assert await send_wrong_passwords(tenant="nowhere") == existing_account_results

    await app.restart_server()
    assert (await sign_in(app, email="ANA@example.com", tenant="default")).status == 429
    await app.advance_clock(minutes=15)
    assert [(await sign_in(app)).status for _ in range(11)] == [200] * 11
    assert await AuditEntry.filter(action="SIGN_IN_FAILED", subject_id=app.ids["ana"]).count() == 10
    log = str(await AuditEntry.all().values())
    assert not any(submitted_text in log for submitted_text in ("guess", "nobody", PASSWORD))


async def test_client_is_throttled_across_accounts_without_affecting_others(app, monkeypatch):
    monkeypatch.setattr(passwords, "MAX_ATTEMPTS_PER_CLIENT", 3)
    throttled_client, other_client = (
        {"X-Forwarded-For": "10.0.0.1"},
        {"X-Forwarded-For": "10.0.0.2"},
    )

    statuses = []
    for n in range(4):
        statuses.append((await sign_in(app, throttled_client)).status)
        statuses.append((await sign_in(app, throttled_client, email=f"{n}@example.com")).status)

    assert statuses == [200, 401] * 3 + [429, 429]
    assert (await sign_in(app, other_client)).status == 200
    await app.advance_clock(minutes=15)
    assert (await sign_in(app, throttled_client)).status == 200


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("127.0.0.1", "", None),
        ("10.0.0.9", "unknown", None),
        ("11.0.0.1", "12.0.0.1", "11.0.0.1"),
        ("127.0.0.1", "12.0.0.1, 11.0.0.1, 10.0.0.9", "11.0.0.1"),
        ("127.0.0.1", "12.0.0.1, 11.0.0.1:50123", "11.0.0.1"),
        ("127.0.0.1", "192.168.1.7, 10.0.0.9", "192.168.1.7"),
        ("::1", "[2a00:1:2:3::4]:50123", "2a00:1:2:3::/64"),
        ("::ffff:11.0.0.1", "", "11.0.0.1"),
    ],
)
def test_forwarded_for_is_trusted_only_from_private_peer(peer, forwarded, client):
    request = make_mocked_request("POST", "/", {"X-Forwarded-For": forwarded})
    assert get_client_address(request.clone(remote=peer)) == client


async def test_failed_sign_ins_for_unknown_accounts_are_sampled_in_audit_log(app):
    async def fail_sign_ins(attempt_count):
        await asyncio.gather(
            *(sign_in(app, email=f"{n}@example.com") for n in range(attempt_count))
        )
        logged = await app.execute_query(
            '{ auditEntries(filter: {action: "SIGN_IN_FAILED"}) { nodes { details } } }'
        )
        return sorted(entry["details"]["count"] for entry in logged["nodes"])

    assert await fail_sign_ins(20) == [*range(1, 11), 16]
    await app.advance_clock(minutes=15)
    assert await fail_sign_ins(1) == [1, *range(1, 11), 16]


async def test_sign_in_is_rate_limited_when_hash_queue_is_full(app, monkeypatch):
    monkeypatch.setattr(hash_limiter, "MAX_QUEUED_HASHES", 0)
    assert (await sign_in(app)).body["errorCode"] == "RATE_LIMITED"


async def test_password_change_requires_current_password_and_ends_other_sessions(app):
    current_session, other_session = await sign_in(app), await sign_in(app)
    app.tokens["here"] = current_session.cookie.value
    password_input = {"password": "a longer and better one", "currentPassword": PASSWORD}
    for invalid in ({"currentPassword": None}, {"currentPassword": "no"}, {"password": "short"}):
        payload = await app.execute_mutation("passwordSet", "here", input=password_input | invalid)
        assert [error["field"] for error in payload["userErrors"]] == [list(invalid)]
    assert_ok(await app.execute_mutation("passwordSet", "here", input=password_input))
    assert [
        await get_viewer_name(app, current_session),
        await get_viewer_name(app, other_session),
    ] == ["Ana", None]
    assert (await sign_in(app)).status == 401

    # A user with a password can always sign in again, so their tokens need no expiry.
    created = await app.execute_mutation(
        "tokenCreate", "here", returning="credential { expiresAt }", input={"name": "script"}
    )
    assert created["credential"] == {"expiresAt": None}

    reset = {"userId": app.ids["ana"], "password": PASSWORD}
    assert_ok(await app.execute_mutation("passwordSet", input=reset))
    assert await get_viewer_name(app, current_session) is None
    new_session = await sign_in(app)
    assert_ok(await app.execute_mutation("userDeactivate", id=app.ids["ana"]))
    assert (await sign_in(app)).status == 401
    assert get_error_codes(await app.execute_mutation("userReactivate", id=app.ids["ana"])) == []
    assert await get_viewer_name(app, new_session) is None


async def test_sign_in_fails_after_concurrent_password_change(app, monkeypatch):
    verify = passwords.verify_password

    async def verify_then_change_password(*arguments):
        is_valid = await verify(*arguments)
        reset = {"userId": app.ids["ana"], "password": "changed in the meantime"}
        assert_ok(await app.execute_mutation("passwordSet", input=reset))
        return is_valid

    monkeypatch.setattr(passwords, "verify_password", verify_then_change_password)
    assert (await sign_in(app)).status == 401


async def test_only_user_token_creates_session_and_revocation_ends_it(app):
    fields = "secret credential { id }"
    token = await app.execute_mutation("tokenCreate", "ana", returning=fields, input={"name": "t"})
    key = await app.execute_mutation(
        "apiKeyCreate", returning=fields, input={"name": "k", "role": "admin"}
    )
    session = await sign_in(app, token=token["secret"])
    for other in (key["secret"], session.cookie.value, "wp_made_up"):
        assert (await sign_in(app, token=other)).status == 401
    assert await get_viewer_name(app, session) == "Ana"
    assert_ok(await app.execute_mutation("tokenRevoke", "ana", id=token["credential"]["id"]))
    assert await get_viewer_name(app, session) is None


async def test_malformed_sign_in_request_is_rejected(bare_app):
    url, headers = f"{bare_app.url}/api/auth/sign-in", {"Content-Type": "application/json"}
    for body in (
        "",
        "[]",
        "{}",
        '{"email": 1, "password": "x"}',
        '{"user": "ana", "password": "x"}',
        r'{"email": "a\u0000", "password": "x"}',
        r'{"email": "a", "password": "\ud800"}',
    ):
        async with bare_app.http.post(url, data=body, headers=headers) as response:
            assert (response.status, (await response.json())["errorCode"]) == (
                400,
                "INVALID_INPUT",
            ), body
    async with bare_app.http.post(url, data={"email": "a", "password": "b"}) as response:
        assert response.status == 415
