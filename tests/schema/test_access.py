"""No GraphQL field or HTTP route lets an unauthorized caller read or change a tenant's data."""

import json
from string import Template

import pytest
from tortoise import Tortoise

from support.access_rules import (
    ALLOWED,
    EMPTY,
    FIELD_RULES,
    FORBIDDEN,
    NOT_FOUND,
    NULL,
    ROUTE_RULES,
)
from support.attachments import upload_file
from support.harness import assert_ok
from support.selections import SCHEMA, build_full_selection, get_field_type
from support.templates import build_approval, build_gateway, build_task, build_timer, build_update
from waypost.store.ids import generate_id
from waypost.web.app import create_app

pytestmark = pytest.mark.settings(max_query_cost=10**12)

# Appears in the text of every object that the first tenant owns.
PRIVATE_MARKER = "hush"
# Appears in the names of its users and groups, which its members may read.
DIRECTORY_MARKER = "insider"
UNAUTHENTICATED = "UNAUTHENTICATED"


async def seed_tenants(app):
    """Creates a second tenant, and one object of each type in the first. Returns ids by name."""

    async def create_object(mutation, payload_field, **input):
        return assert_ok(
            await app.execute_mutation(mutation, returning=f"{payload_field} {{ id }}", input=input)
        )[payload_field]["id"]

    ids = {"admin": (await app.execute_query("{ viewer { id } }"))["id"]}
    ids["user"] = user = await create_object(
        "userCreate", "user", email="u@example.com", name=DIRECTORY_MARKER
    )
    ids["group"] = await create_object(
        "groupCreate", "group", name=DIRECTORY_MARKER, memberIds=[user]
    )
    ids["role"] = await create_object("roleCreate", "role", name=PRIVATE_MARKER, permissions=[])
    ids["token"] = await create_object(
        "tokenCreate", "credential", name=PRIVATE_MARKER, userId=user
    )
    ids["key"] = await create_object(
        "apiKeyCreate", "credential", name=PRIVATE_MARKER, role="member"
    )
    ids["calendar"] = await create_object("calendarCreate", "calendar", name=PRIVATE_MARKER)
    ids["ticket"] = await create_object(
        "ticketCreate", "ticket", title=PRIVATE_MARKER, assignee=user
    )
    await create_object("secretSet", "secret", name="SUPPLIER_KEY", value=f"{PRIVATE_MARKER}-value")
    ids["template"] = await app.publish_template(
        build_update("note", {"text": PRIVATE_MARKER}, to=["sign", "rest", "stuck"]),
        build_approval("sign", {"type": "initiator"}, name=PRIVATE_MARKER),
        build_timer("rest", 1),
        build_task("stuck", "nobody"),
        name=PRIVATE_MARKER,
        category=PRIVATE_MARKER,
        allowedRoles=["admin"],
        triggers=[
            *({"type": type} for type in ("MANUAL", "API", "WEBHOOK")),
            {"type": "SCHEDULE", "cron": "0 0 1 1 *"},
            {"type": "EVENT", "event": "order.paid"},
        ],
    )
    instance = await app.start_instance(ids["template"], {"text": PRIVATE_MARKER}, "admin")
    ids |= {
        "instance": instance.id,
        "approval": await instance.wait_for_task("sign"),
        "timer": await instance.wait_for_task("rest"),
    }
    ids["file"] = await upload_file(
        app, PRIVATE_MARKER.encode(), f"{PRIVATE_MARKER}.txt", to=instance, by="admin"
    )
    ids["notification"] = (await app.execute_query("{ notifications { nodes { id } } }"))["nodes"][
        0
    ]["id"]

    await app.add_person("member")
    await app.run_template(build_gateway("only"), by="member")
    tenant_input = {"name": "other", "adminEmail": "admin@other.example"}
    payload = assert_ok(
        await app.execute_mutation(
            "tenantCreate", returning="tenant { id } secret", input=tenant_input
        )
    )
    ids["tenant"], app.tokens["outsider"] = payload["tenant"]["id"], payload["secret"]
    admin_token, app.tokens["admin"] = app.tokens["admin"], payload["secret"]
    await app.run_template(build_gateway("only"), by="outsider")
    app.tokens |= {"admin": admin_token, "anonymous": ""}
    await app.wait_until_idle()
    await app.restart_server(worker=False)
    return ids


async def dump_rows(app, excluded_tenant_id):
    """Returns every row of every table, except those that contain `excluded_tenant_id`."""
    tables = {model._meta.db_table for model in Tortoise.apps["waypost"].values()}
    rows = {
        f"{table} {tuple(row)}"
        for table in tables
        for row in await app.runtime.database.fetch_report(f"SELECT * FROM {table}")
    }
    return {row for row in rows if excluded_tenant_id not in row}


def build_operation(kind, name, ids):
    quoted_ids = {key: json.dumps(id) for key, id in ids.items()}
    arguments = Template(FIELD_RULES[kind][name].arguments).substitute(quoted_ids)
    field = getattr(SCHEMA, f"{kind}_type").fields[name]
    selection = build_full_selection(get_field_type(field), depth=2 if kind == "mutation" else 3)
    return f"{kind} {{ {name}{f'({arguments})' if arguments else ''} {selection} }}"


async def send_operation(app, by, query):
    """Returns the response to `query`, or the first message of a subscription."""
    if not query.startswith("subscription"):
        url, headers = f"{app.url}/graphql", app.get_auth_headers(by)
        async with app.http.post(url, json={"query": query}, headers=headers) as response:
            return await response.json()
    async with app.http.ws_connect(f"{app.url}/graphql", protocols=["graphql-transport-ws"]) as ws:
        await ws.send_json({"type": "connection_init", "payload": app.get_auth_headers(by)})
        if (await ws.receive(timeout=15)).data == 4403:
            return {"errors": [{"extensions": {"code": UNAUTHENTICATED}}]}
        await ws.send_json({"type": "subscribe", "id": "1", "payload": {"query": query}})
        message = await ws.receive_json(timeout=15)
        return {"errors": message["payload"]} if message["type"] == "error" else message["payload"]


def classify_response(response):
    if "errors" in response:
        error = response["errors"][0]
        return error["extensions"]["code"] if "extensions" in error else error["message"]
    (value,) = response["data"].values()
    if not isinstance(value, dict):
        return NULL if value is None else ALLOWED
    if errors := value.get("userErrors") or value.get("refusals") or value.get("problems"):
        return errors[0]["code"]
    return EMPTY if value.get("totalCount", value.get("total")) == 0 else ALLOWED


def has_leak(by, name, text):
    may_read_directory = by == "member" and name in ("people", "groups")
    return PRIVATE_MARKER in text or (DIRECTORY_MARKER in text and not may_read_directory)


@pytest.mark.parametrize("kind", FIELD_RULES)
def test_every_field_has_an_access_rule(kind):
    assert set(getattr(SCHEMA, f"{kind}_type").fields) == set(FIELD_RULES[kind])


async def test_no_field_reads_or_changes_unauthorized_data(bare_app):
    app, failures = bare_app, []
    ids = await seed_tenants(app)
    nonexistent_ids = {
        key: id.replace(id.partition(".")[0], generate_id()) for key, id in ids.items()
    }
    before = await dump_rows(app, excluded_tenant_id=ids["tenant"])
    fields = [
        (kind, name, rule) for kind, rules in FIELD_RULES.items() for name, rule in rules.items()
    ]

    for kind, name, rule in fields:
        expected_by_caller = {
            "anonymous": UNAUTHENTICATED,
            "member": rule.member,
            "outsider": rule.outsider,
        }
        for by, expected in expected_by_caller.items():
            response = await send_operation(app, by, build_operation(kind, name, ids))
            if classify_response(response) != expected or has_leak(by, name, str(response)):
                failures.append(f"{kind} {name} as {by}: expected {expected}, got {response}")
            elif expected == NOT_FOUND:
                nonexistent_response = str(
                    await send_operation(app, by, build_operation(kind, name, nonexistent_ids))
                )
                for key in ids:
                    nonexistent_response = nonexistent_response.replace(
                        nonexistent_ids[key], ids[key]
                    )
                if nonexistent_response != str(response):
                    failures.append(
                        f"{kind} {name} as {by}: {response} differs from {nonexistent_response}"
                    )
    assert not failures, "\n".join(failures)
    assert await dump_rows(app, excluded_tenant_id=ids["tenant"]) == before

    # Control: the same requests return data to the owner, so only the caller caused the errors.
    for kind, name, _ in fields:
        response = await send_operation(app, "admin", build_operation(kind, name, ids))
        if "errors" in response or classify_response(response) in (
            FORBIDDEN,
            NOT_FOUND,
            NULL,
            EMPTY,
        ):
            failures.append(f"{kind} {name} as its owner: {response}")
    assert not failures, "\n".join(failures)


async def test_no_route_reads_or_changes_unauthorized_data(bare_app):
    app = bare_app
    ids = await seed_tenants(app)
    routes = {
        (route.method, route.resource.canonical)
        for route in create_app(app.runtime, None).router.routes()
    }
    rules = {(method, path): f"{method.replace('HEAD', 'GET')} {path}" for method, path in routes}
    assert set(rules.values()) == set(ROUTE_RULES)

    async def check_routes(by, role):
        for (method, path), key in rules.items():
            url = app.url + Template(ROUTE_RULES[key].path).substitute(ids)
            async with app.http.request(
                method, url, json={}, headers=app.get_auth_headers(by)
            ) as response:
                text = f"{response.headers} {await response.text()}"
            assert response.status == getattr(ROUTE_RULES[key], role), (by, method, path, text)
            assert role == "owner" or not has_leak(by, path, text), (by, method, path, text)

    before = await dump_rows(app, excluded_tenant_id=ids["tenant"])
    for by in ("anonymous", "member", "outsider"):
        await check_routes(by, by)
    assert await dump_rows(app, excluded_tenant_id=ids["tenant"]) == before
    await check_routes("admin", "owner")
