"""The audit log, and its export."""

import csv
import io
import re
from datetime import UTC, datetime, timedelta

import pytest

from support.harness import assert_ok, to_graphql_literal
from support.templates import build_task
from waypost.services.maintenance import audit


async def list_entries(app, **filter):
    """Returns all matching entries, fetched in pages of two."""
    nodes, after = [], None
    while True:
        page = await app.execute_query(
            f"""{{ auditEntries(filter: {to_graphql_literal(filter)}, first: 2,
                after: {to_graphql_literal(after)}) {{
              totalCount pageInfo {{ hasNextPage endCursor }}
              nodes {{ action subjectType details actor {{ name }} }} }} }}"""
        )
        nodes += page["nodes"]
        after = page["pageInfo"]["endCursor"]
        if not page["pageInfo"]["hasNextPage"]:
            assert page["totalCount"] == len(nodes)
            return nodes


async def list_actions(app, **filter):
    return [entry["action"] for entry in await list_entries(app, **filter)]


async def export_csv(app, query="", by="admin"):
    async with app.http.get(
        f"{app.url}/api/audit.csv?{query}", headers=app.get_auth_headers(by)
    ) as response:
        return response.status, (await response.read()).decode("utf-8-sig")


async def test_every_change_is_logged_once_and_can_be_filtered(bare_app):
    app = bare_app
    await app.add_person("ana")
    await app.advance_clock(hours=1)
    since, ana = app.clock.now(), app.ids["ana"]
    delegation = {
        "userId": ana,
        "delegateId": "admin@localhost",
        "endsAt": since + timedelta(days=1),
    }
    changes = {
        "USER_UPDATED": ("userUpdate", {"id": ana, "input": {"roles": ["operator"]}}),
        "USER_DEACTIVATED": ("userDeactivate", {"id": ana}),
        "USER_REACTIVATED": ("userReactivate", {"id": ana}),
        "DELEGATION_SET": ("delegationSet", {"input": delegation}),
        "DELEGATION_CLEARED": ("delegationClear", {"userId": ana}),
        "PASSWORD_SET": ("passwordSet", {"input": {"userId": ana, "password": "hush hush hush"}}),
        "GROUP_CREATED": ("groupCreate", {"input": {"name": "g"}}),
        "GROUP_UPDATED": ("groupUpdate", {"id": "g", "input": {"memberIds": [ana]}}),
        "GROUP_DELETED": ("groupDelete", {"id": "g"}),
        "ROLE_CREATED": ("roleCreate", {"input": {"name": "r", "permissions": []}}),
        "ROLE_UPDATED": ("roleUpdate", {"id": "r", "input": {"name": "s"}}),
        "ROLE_DELETED": ("roleDelete", {"id": "s"}),
        "CALENDAR_CREATED": ("calendarCreate", {"input": {"name": "c"}}),
        "CALENDAR_UPDATED": ("calendarUpdate", {"id": "c", "input": {"name": "d"}}),
        "CALENDAR_DELETED": ("calendarDelete", {"id": "d"}),
        "TOKEN_CREATED": ("tokenCreate", {"input": {"name": "t"}}),
        "API_KEY_CREATED": ("apiKeyCreate", {"input": {"name": "k", "role": "member"}}),
        "SECRET_SET": ("secretSet", {"input": {"name": "S", "value": "hush"}}),
        "SECRET_DELETED": ("secretDelete", {"name": "S"}),
        "TENANT_CREATED": ("tenantCreate", {"input": {"name": "t", "adminEmail": "a@t.example"}}),
    }
    for name, arguments in changes.values():
        assert_ok(await app.execute_mutation(name, **arguments))
    assert (await app.execute_mutation("groupDelete", id="missing"))["userErrors"]
    await app.advance_clock(hours=1)
    instance = await app.run_template(build_task("unpack", "ana"))

    period = {"since": since, "until": app.clock.now()}
    assert await list_actions(app, **period) == list(reversed(changes))
    assert not re.search("hush|wp_|argon", (await export_csv(app))[1])
    assert await list_actions(app, actor="ANA@example.com", subjectId=instance.id) == [
        "WORKFLOW_STARTED"
    ]
    assert await list_actions(app, subjectId=ana, until=since) == ["USER_CREATED"]
    assert await list_entries(app, action="user_updated") == [
        {
            "action": "USER_UPDATED",
            "subjectType": "USER",
            "details": {"email": "ana@example.com", "roles": ["operator"]},
            "actor": {"name": "Administrator"},
        }
    ]
    assert await app.execute_query("{ auditActions }") == sorted(set(await list_actions(app)))


async def test_csv_export_is_complete_and_escapes_formulas(bare_app, monkeypatch):
    app = bare_app
    monkeypatch.setattr(audit, "EXPORT_BATCH_SIZE", 2)
    escaped_names = {
        "=1+1": "'=1+1",
        "+1": "'+1",
        "-1": "'-1",
        "@SUM(A1)": "'@SUM(A1)",
        "\uff1d1": "'\uff1d1",
        'a; "=1': "a;' \"=1",
        "a\n=1": "a\n'=1",
        'Zoë "Z" Öst-Berg, Jr.': 'Zoë "Z" Öst-Berg, Jr.',
    }
    for number, name in enumerate(escaped_names):
        person = {"email": f"p{number}@example.com", "name": name}
        assert_ok(await app.execute_mutation("userCreate", input=person))
        token = {"name": "t", "userId": person["email"]}
        payload = await app.execute_mutation("tokenCreate", returning="secret", input=token)
        app.tokens["member"] = payload["secret"]
        async with app.http.post(f"{app.url}/api/auth/sign-in", json={"token": payload["secret"]}):
            pass

    _, text = await export_csv(
        app, "action=SIGNED_IN&since=2030-01-07T10:00:00+01:00&until=2030-01-08"
    )
    rows = list(csv.DictReader(io.StringIO(text, newline="")))
    assert [row["actorName"] for row in reversed(rows)] == list(escaped_names.values())
    assert (rows[0]["at"], rows[0]["details"]) == (
        "2030-01-07T09:00:00+00:00",
        '{"method":"token"}',
    )
    assert await list_actions(app, action="AUDIT_EXPORTED") == ["AUDIT_EXPORTED"]

    assert (await export_csv(app, by="member"))[0] == 403


@pytest.mark.parametrize(
    ("query", "expected_text"),
    [("since=7/1/30", "not a date"), ("acter=a", "`actor`"), ("actor=%00", "text")],
)
async def test_csv_export_rejects_invalid_filter(bare_app, query, expected_text):
    status, text = await export_csv(bare_app, query)
    assert status == 400 and expected_text in text


@pytest.mark.only_on("sqlite")
@pytest.mark.parametrize(
    ("filters", "expected_search"),
    [
        ({}, "(tenant_id=?)"),
        ({"since": datetime(2030, 1, 7, tzinfo=UTC)}, "(tenant_id=? AND at>?)"),
        ({"action": "A"}, "(tenant_id=? AND action=?)"),
        ({"actor": "a", "action": "A"}, "(actor_id=?)"),
        ({"subjectId": "s", "actor": "a", "action": "A"}, "(subject_id=?)"),
    ],
)
async def test_filter_uses_its_index(bare_app, monkeypatch, filters, expected_search):
    database, plans = bare_app.runtime.database, []
    fetch_report = database.fetch_report

    async def explain_and_fetch(sql, *arguments):
        if "FROM audit_entries" in sql:
            plans.append((await fetch_report(f"EXPLAIN QUERY PLAN {sql}", *arguments))[0][3])
        return await fetch_report(sql, *arguments)

    monkeypatch.setattr(database, "fetch_report", explain_and_fetch)
    await list_entries(bare_app, **filters)
    assert plans and all(plan.endswith(expected_search) for plan in plans), plans
