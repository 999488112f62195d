"""Tenant isolation, and disabling and enabling a tenant."""

import pytest

from support.harness import Client, GraphQLErrors, assert_ok, get_error_codes
from support.templates import build_timer


async def create_tenant(app, name="Acme"):
    arguments = {"name": name, "adminEmail": "ana@example.com"}
    payload = assert_ok(
        await app.execute_mutation(
            "tenantCreate", returning="secret tenant { id }", input=arguments
        )
    )
    client = Client(app.http, app.url)
    client.tokens["admin"] = payload["secret"]
    return client, payload["tenant"]["id"]


async def test_tenant_manages_its_own_directory_and_cannot_access_another(app):
    acme, id = await create_tenant(app)
    duplicate = {"name": " ACME", "adminEmail": "b@example.com"}
    assert get_error_codes(await app.execute_mutation("tenantCreate", input=duplicate)) == [
        "ALREADY_EXISTS"
    ]
    assert await app.execute_query("{ tenants { nodes { name isFirst } } }") == {
        "nodes": [{"name": "acme", "isFirst": False}, {"name": "default", "isFirst": True}]
    }
    await acme.add_person("ops", ["operator", "admin"])
    assert (await acme.execute_query("{ people { totalCount } }"))["totalCount"] == 2
    assert get_error_codes(await acme.execute_mutation("tenantCreate", input=duplicate)) == [
        "FORBIDDEN"
    ]
    assert get_error_codes(await acme.execute_mutation("tenantDisable", id=id)) == ["FORBIDDEN"]
    role = {"name": "wide", "permissions": ["workflows.manageTenants"]}
    assert get_error_codes(await acme.execute_mutation("roleCreate", input=role)) == ["FORBIDDEN"]

    lee, ops = app.ids["lee"], acme.ids["ops"]
    token = (await app.execute_query("{ tokens { nodes { id } } }", "lee"))["nodes"][0]
    for name, arguments in [
        ("userDeactivate", {"id": lee}),
        ("userUpdate", {"id": ops, "input": {"managerId": lee}}),
        ("userUpdate", {"id": ops, "input": {"groups": [app.ids["finance"]]}}),
        ("groupCreate", {"input": {"name": "finance", "memberIds": [lee]}}),
        ("tokenCreate", {"input": {"name": "t", "userId": lee}}),
        ("tokenRevoke", token),
    ]:
        assert get_error_codes(await acme.execute_mutation(name, **arguments)) == ["NOT_FOUND"], (
            arguments
        )
    assert (await acme.execute_query(f'{{ tokens(userId: "{lee}") {{ totalCount }} }}'))[
        "totalCount"
    ] == 0
    for filter in (
        f'subjectId: "{lee}"',
        f'actor: "{(await app.execute_query("{ viewer { id } }"))["id"]}"',
    ):
        entries = f"{{ auditEntries(filter: {{{filter}}}) {{ nodes {{ id }} }} }}"
        assert (await app.execute_query(entries))["nodes"]
        assert (await acme.execute_query(entries))["nodes"] == []

    password = {"password": "only good at acme"}
    assert_ok(await acme.execute_mutation("passwordSet", input=password))
    for tenant, status in [("Acme", 200), (None, 401)]:
        body = {"email": "ana@example.com", "tenant": tenant, **password}
        async with app.http.post(f"{app.url}/api/auth/sign-in", json=body) as response:
            assert response.status == status


async def test_disabled_tenant_is_suspended_and_resumes_when_enabled(bare_app):
    app = bare_app
    acme, id = await create_tenant(app)
    call = app.receiver.build_call("order")
    instance = await acme.run_template(build_timer("cool", 1, to=["order"]), call, by="admin")
    assert_ok(await app.execute_mutation("tenantDisable", id=id))
    await app.advance_clock(hours=2)
    assert app.receiver.calls == []
    with pytest.raises(GraphQLErrors, match="UNAUTHENTICATED"):
        await instance.read_state()
    assert_ok(await app.execute_mutation("tenantEnable", id=id))
    await instance.wait_for_status()

    first = (await app.execute_query("{ viewer { tenant { id } } }"))["tenant"]
    assert get_error_codes(await app.execute_mutation("tenantDisable", **first)) == ["IN_USE"]
    assert get_error_codes(await app.execute_mutation("tenantDisable", id="none")) == ["NOT_FOUND"]
