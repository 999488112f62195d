"""Tokens and API keys."""

from datetime import timedelta

import pytest

from support.harness import GraphQLErrors, assert_ok, get_error_codes
from support.identity import can_authenticate
from waypost.engine.core.errors import UserError
from waypost.services.identity import credentials
from waypost.services.identity.authentication import authenticate_secret
from waypost.services.identity.sessions import end_session
from waypost.store.models import Credential

CREDENTIAL_SELECTION = "secret credential { id expiresAt }"
INBOX_SUBSCRIPTION = "subscription { myTasks { totalCount } }"


async def create_credential(app, name, mutation="tokenCreate", by="admin", **fields):
    payload = assert_ok(
        await app.execute_mutation(
            mutation, by, returning=CREDENTIAL_SELECTION, input={"name": name, **fields}
        )
    )
    app.tokens[name] = payload["secret"]
    return payload["credential"]


async def test_member_creates_lists_and_revokes_only_own_tokens(app):
    laptop = await create_credential(app, "laptop", by="ana")
    assert app.tokens["laptop"] not in str(await Credential.all().values())
    tokens_query = "{ tokens(first: 1) { totalCount nodes { name lastUsedAt user { name } } } }"
    node = {"name": "laptop", "lastUsedAt": None, "user": {"name": "Ana"}}
    assert await app.execute_query(tokens_query, "ana") == {"totalCount": 2, "nodes": [node]}
    await app.advance_clock(hours=1)
    used_node = node | {"lastUsedAt": app.clock.now().isoformat()}
    assert (await app.execute_query(tokens_query, "laptop"))["nodes"] == [used_node]

    for_ana = {"name": "mine now", "userId": app.ids["ana"]}
    assert get_error_codes(await app.execute_mutation("tokenCreate", "lee", input=for_ana)) == [
        "FORBIDDEN"
    ]
    assert get_error_codes(await app.execute_mutation("tokenRevoke", "lee", id=laptop["id"])) == [
        "NOT_FOUND"
    ]
    assert_ok(await app.execute_mutation("tokenRevoke", "ana", id=laptop["id"]))
    assert [await can_authenticate(app, name) for name in ("laptop", "ana")] == [False, True]


async def test_api_key_has_a_role_and_no_user(bare_app):
    app = bare_app
    key = await create_credential(app, "erp", "apiKeyCreate", role="Member")
    viewer = await app.execute_query(
        "{ viewer { id name email timezone delegation { endsAt } } }", "erp"
    )
    assert list(viewer.values()) == [key["id"], "erp", None, "UTC", None]
    page = await app.execute_query("{ apiKeys { nodes { name role { name } user { id } } } }")
    assert page["nodes"] == [{"name": "erp", "role": {"name": "member"}, "user": None}]
    assert get_error_codes(
        await app.execute_mutation("tokenCreate", "erp", input={"name": "t"})
    ) == ["INVALID_INPUT"]
    with pytest.raises(GraphQLErrors, match="FORBIDDEN"):
        await app.execute_query("{ people { totalCount } }", "erp")
    assert_ok(await app.execute_mutation("apiKeyRevoke", id=key["id"]))
    assert not await can_authenticate(app, "erp")


async def test_derived_credentials_expire_no_later_than_their_source(bare_app):
    app, hour = bare_app, timedelta(hours=1)
    expires_at = app.clock.now() + hour
    past = {"name": "old", "expiresAt": expires_at - hour}
    assert get_error_codes(await app.execute_mutation("tokenCreate", input=past)) == [
        "INVALID_INPUT"
    ]
    await create_credential(app, "visitor", expiresAt=expires_at)
    async with app.http.post(
        f"{app.url}/api/auth/sign-in", json={"token": app.tokens["visitor"]}
    ) as response:
        app.tokens["session"] = response.cookies["waypost_session"].value

    for by in ("visitor", "session"):
        assert (await create_credential(app, f"token of {by}", by=by))[
            "expiresAt"
        ] == expires_at.isoformat()
        await create_credential(app, f"key of {by}", "apiKeyCreate", by, role="admin")
        longer = {"name": "longer", "expiresAt": expires_at + hour}
        assert get_error_codes(await app.execute_mutation("tokenCreate", by, input=longer)) == [
            "FORBIDDEN"
        ]
        password = {"password": "a way back in, for good"}
        assert get_error_codes(await app.execute_mutation("passwordSet", by, input=password)) == [
            "FORBIDDEN"
        ]
    tenant = {"name": "acme", "adminEmail": "boss@acme.example"}
    payload = await app.execute_mutation(
        "tenantCreate", "visitor", returning="secret", input=tenant
    )
    app.tokens["boss"] = payload["secret"]

    assert all([await can_authenticate(app, name) for name in app.tokens])

    in_flight = await authenticate_secret(app.runtime, app.tokens["session"])
    await end_session(app.runtime, app.tokens["session"])
    with pytest.raises(UserError, match="revoked during this request"):
        await credentials.create_token(app.runtime, in_flight, None, "late", None)
    await app.advance_clock(hours=1)
    assert [name for name in app.tokens if await can_authenticate(app, name)] == ["admin"]


async def test_loss_of_access_ends_open_subscriptions(app):
    token = await create_credential(app, "laptop", by="ana")
    key = await create_credential(app, "erp", "apiKeyCreate", role="member")
    arguments = {"name": "acme", "adminEmail": "boss@acme.example"}
    acme = await app.execute_mutation(
        "tenantCreate", returning="secret tenant { id }", input=arguments
    )
    app.tokens["boss"] = acme["secret"]

    for name, mutation, id in [
        ("laptop", "tokenRevoke", token["id"]),
        ("erp", "apiKeyRevoke", key["id"]),
        ("lee", "userDeactivate", app.ids["lee"]),
        ("boss", "tenantDisable", acme["tenant"]["id"]),
    ]:
        async with app.open_subscription(INBOX_SUBSCRIPTION, name) as subscription:
            assert await anext(subscription) == {"totalCount": 0}
            assert_ok(await app.execute_mutation(mutation, id=id))
            with pytest.raises(GraphQLErrors, match="UNAUTHENTICATED"):
                await anext(subscription)
        assert not await can_authenticate(app, name)

    assert_ok(await app.execute_mutation("userReactivate", id=app.ids["lee"]))
    assert await can_authenticate(app, "lee")
