"""A credential never gives its creator a permission that the creator lacks."""

import pytest
from argon2 import PasswordHasher

from support.harness import assert_ok
from support.identity import can_authenticate
from waypost.engine.core.errors import UserError
from waypost.engine.core.permissions import BUILT_IN_ROLES
from waypost.services.identity import passwords
from waypost.services.identity.sessions import sign_in_with_password

PASSWORD = "correct horse battery"
MEMBER_PERMISSIONS = sorted(BUILT_IN_ROLES["member"])
HELPDESK_PERMISSIONS = [*MEMBER_PERMISSIONS, "workflows.managePeople"]
REVOKED_SELECTION = "revokedCredentials { kind name createdBy { name } }"


@pytest.fixture
async def app(bare_app, monkeypatch):
    monkeypatch.setattr(passwords, "_HASHER", PasswordHasher(1, 64, 1))
    for name, permissions in (("helpdesk", HELPDESK_PERMISSIONS), ("staff", MEMBER_PERMISSIONS)):
        assert_ok(
            await bare_app.execute_mutation(
                "roleCreate", input={"name": name, "permissions": permissions}
            )
        )
    await bare_app.add_person("hal", ["helpdesk"])
    await bare_app.add_person("ana", ["staff"])
    return bare_app


async def create_token(app, name, creator, holder="ana"):
    arguments = {"name": name, "userId": app.ids[holder]}
    payload = assert_ok(
        await app.execute_mutation("tokenCreate", creator, returning="secret", input=arguments)
    )
    app.tokens[name] = payload["secret"]


async def set_password(app, creator, **arguments):
    arguments = {"userId": app.ids["ana"], "password": PASSWORD, **arguments}
    assert_ok(await app.execute_mutation("passwordSet", creator, input=arguments))


async def open_session(app):
    session = await sign_in_with_password(app.runtime, None, "ana@example.com", PASSWORD, None)
    app.tokens["session"] = session.secret


async def set_roles(app, roles=("admin",), user="ana"):
    payload = await app.execute_mutation(
        "userUpdate", returning=REVOKED_SELECTION, id=app.ids[user], input={"roles": roles}
    )
    return assert_ok(payload)["revokedCredentials"]


async def extend_role(app):
    arguments = {"permissions": [*MEMBER_PERMISSIONS, "workflows.manageSecrets"]}
    payload = await app.execute_mutation(
        "roleUpdate", returning=REVOKED_SELECTION, id="staff", input=arguments
    )
    return assert_ok(payload)["revokedCredentials"]


def get_names(credentials):
    return [credential["name"] for credential in credentials]


@pytest.mark.parametrize("promote", [set_roles, extend_role])
async def test_promotion_revokes_helpdesk_credentials_and_derived_tokens(app, promote):
    await create_token(app, "direct", "hal")
    await create_token(app, "derived", "direct")
    await create_token(app, "own", "ana")
    await set_password(app, "hal")
    await open_session(app)
    await create_token(app, "from session", "session")

    assert await promote(app) == [
        {"kind": "TOKEN", "name": "direct", "createdBy": {"name": "Hal"}},
        {"kind": "TOKEN", "name": "derived", "createdBy": {"name": "Ana"}},
        {"kind": "PASSWORD", "name": "Password", "createdBy": {"name": "Hal"}},
        {"kind": "TOKEN", "name": "from session", "createdBy": {"name": "Ana"}},
    ]

    assert [name for name in app.tokens if await can_authenticate(app, name)] == [
        "admin",
        "hal",
        "ana",
        "own",
    ]
    with pytest.raises(UserError):
        await open_session(app)
    query = '{ auditEntries(filter: {action: "PASSWORD_REVOKED"}) { nodes { details } } }'
    assert (await app.execute_query(query))["nodes"][0]["details"]["reason"] == "PERMISSION_GAINED"


@pytest.mark.parametrize("roles", [["helpdesk"], ["member"], []])
async def test_role_change_within_creator_permissions_revokes_nothing(app, roles):
    await create_token(app, "direct", "hal")
    assert await set_roles(app, roles) == []
    assert await can_authenticate(app, "direct")


@pytest.mark.parametrize(
    ("authenticated_with", "expected_names"), [("ana", []), ("session", ["Password"])]
)
async def test_changed_password_inherits_from_the_credential_used(
    app, authenticated_with, expected_names
):
    await set_password(app, "hal")
    await open_session(app)
    await set_password(app, authenticated_with, currentPassword=PASSWORD)
    query = "{ viewer { password { createdBy { name } } } }"
    assert await app.execute_query(query, "ana") == {"password": {"createdBy": {"name": "Ana"}}}

    assert get_names(await set_roles(app)) == expected_names
    assert not await can_authenticate(app, "session")


async def test_derived_token_is_revoked_after_its_source_was_revoked_manually(app):
    await create_token(app, "direct", "hal")
    await create_token(app, "derived", "direct")
    tokens = (await app.execute_query("{ tokens { nodes { id name } } }", "ana"))["nodes"]
    (token_id,) = (token["id"] for token in tokens if token["name"] == "direct")
    assert_ok(await app.execute_mutation("tokenRevoke", "hal", id=token_id, keepDerived=True))
    assert get_names(await set_roles(app)) == ["derived"]


async def test_token_for_another_user_is_revoked_with_its_source(app):
    await app.add_person("lee")
    await set_roles(app, ["helpdesk"])
    await create_token(app, "direct", "hal")
    await create_token(app, "for lee", "direct", holder="lee")
    assert get_names(await set_roles(app)) == ["direct", "for lee"]


@pytest.mark.parametrize(
    ("role_at_creation", "role_at_promotion", "expected_names"),
    [("helpdesk", "admin", ["direct"]), ("admin", "helpdesk", ["direct"]), ("admin", "admin", [])],
)
async def test_creator_needs_the_permission_at_creation_and_at_promotion(
    app, role_at_creation, role_at_promotion, expected_names
):
    await set_roles(app, [role_at_creation], "hal")
    await create_token(app, "direct", "hal")
    await set_roles(app, [role_at_promotion], "hal")
    assert get_names(await set_roles(app)) == expected_names


async def test_deactivated_creator_has_no_permissions(app):
    await set_roles(app, ["admin"], "hal")
    await create_token(app, "direct", "hal")
    assert_ok(await app.execute_mutation("userDeactivate", id=app.ids["hal"]))
    assert get_names(await set_roles(app)) == ["direct"]


async def test_role_edit_revokes_api_key_of_less_privileged_creator(app):
    for creator in ("hal", "admin"):
        arguments = {"name": f"key by {creator}", "role": "staff"}
        payload = await app.execute_mutation(
            "apiKeyCreate", creator, returning="secret", input=arguments
        )
        app.tokens[arguments["name"]] = assert_ok(payload)["secret"]
    assert get_names(await extend_role(app)) == ["key by hal"]
    assert [await can_authenticate(app, f"key by {name}") for name in ("hal", "admin")] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("kind", "source_input"), [("token", {}), ("apiKey", {"role": "helpdesk"})]
)
@pytest.mark.parametrize("options", [{}, {"keepDerived": True}])
async def test_revocation_includes_derived_tokens_and_keys(app, kind, source_input, options):
    async def create_credential(kind, name, creator, **fields):
        returning, arguments = "secret credential { id }", {"name": name, **fields}
        payload = assert_ok(
            await app.execute_mutation(
                f"{kind}Create", creator, returning=returning, input=arguments
            )
        )
        app.tokens[name] = payload["secret"]
        return payload["credential"]["id"]

    source_id = await create_credential(kind, "source", "hal", **source_input)
    await create_credential("apiKey", "child", "source", role="helpdesk")
    await create_token(app, "grandchild", "child")
    await create_token(app, "sibling", "hal")

    payload = await app.execute_mutation(
        f"{kind}Revoke", "hal", returning=REVOKED_SELECTION, id=source_id, **options
    )

    expected_names = [] if options else ["child", "grandchild"]
    assert get_names(assert_ok(payload)["revokedCredentials"]) == expected_names
    invalid_names = [name for name in app.tokens if not await can_authenticate(app, name)]
    assert invalid_names == ["source", *expected_names]
