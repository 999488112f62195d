"""Names, credentials and search text stored in format 0003 are converted at the upgrade."""

import json
from unicodedata import normalize

import pytest

from support.harness import assert_ok, get_error_codes
from upgrades.dump import CREDENTIALS
from upgrades.restore import (
    create_token,
    find_instance,
    redirect_webhooks,
)

pytestmark = pytest.mark.settings(**CREDENTIALS)

DECOMPOSED = normalize("NFD", "Büro")


def build_user_id_sql(name):
    return f"(SELECT id FROM users WHERE name = '{name}')"


async def test_open_steps_keep_their_assignees_and_escalation_targets(upgrade_database):
    escalation = '"deadline":{"escalateTo":{"type":"user","users":["fay@example.com"]},'
    app = await upgrade_database(
        f"UPDATE template_versions SET definition = replace(definition, '\"deadline\":{{', "
        f"'{escalation}') WHERE template_id IN (SELECT id FROM templates WHERE name = 'task')"
    )
    for name in ("lee", "fay"):
        email = f"{name}@example.com"
        await create_token(app, name)
        assert_ok(
            await app.execute_mutation("userUpdate", id=email, input={"email": f"former-{email}"})
        )
        await app.add_person(f"new {name}", email=email)

    form = await find_instance(app, "form")
    assert get_error_codes(await form.complete_task("ask", "new lee", {"size": 3})) == ["NOT_FOUND"]
    assert_ok(await form.complete_task("ask", "lee", {"size": 3}))
    await redirect_webhooks(app)
    await app.restart_server()
    await app.advance_clock(days=2)
    task = await find_instance(app, "task")
    assert get_error_codes(await task.complete_task("work", "new fay")) == ["NOT_FOUND"]
    assert_ok(await task.complete_task("work", "fay"))


async def test_earlier_rename_and_delegation_chain_apply_after_the_upgrade(upgrade_database):
    period = (
        "delegation_starts_at = '2030-01-01 00:00:00+00:00', "
        "delegation_ends_at = '2031-01-01 00:00:00+00:00'"
    )
    app = await upgrade_database(
        "UPDATE groups SET name = 'treasury', folded_name = 'treasury'",
        f"UPDATE users SET delegate_id = {build_user_id_sql('Lee')}, {period} WHERE name = 'Fin'",
        f"UPDATE users SET delegate_id = {build_user_id_sql('Max')}, {period} WHERE name = 'Lee'",
    )
    await create_token(app, "max")
    await app.restart_server()
    await app.wait_until_idle()
    inbox = await app.execute_query("{ myTasks { nodes { stepId } } }", "max")
    assert {node["stepId"] for node in inbox["nodes"]} >= {"sign", "ask"}
    query = '{ users(group: "finance") { totalCount } }'
    assert await app.execute_query(query) == {"totalCount": 3}


@pytest.mark.parametrize(("name", "expected_kinds"), [("fay", []), ("lee", ["TOKEN", "PASSWORD"])])
async def test_existing_credentials_get_their_creator_from_the_audit_log(
    upgrade_database, name, expected_kinds
):
    max_id, lee_id = build_user_id_sql("Max"), build_user_id_sql("Lee")
    details = json.dumps({"email": "lee@example.com"})
    app = await upgrade_database(
        f"UPDATE audit_entries SET actor_id = {max_id} "
        f"WHERE subject_id IN (SELECT id FROM credentials WHERE user_id = {lee_id})",
        "UPDATE users SET password_hash = 'hash' WHERE name = 'Lee'",
        "INSERT INTO audit_entries (id, tenant_id, at, actor_id, action, subject_type, subject_id, "
        f"details) SELECT 'password', tenant_id, created_at, {max_id}, 'PASSWORD_SET', 'USER', id, "
        f"'{details}' FROM users WHERE name = 'Lee'",
    )
    fields = "user { hasPassword } revokedCredentials { kind createdBy { name } }"
    arguments = {"id": f"{name}@example.com", "input": {"roles": ["admin"]}}
    payload = assert_ok(await app.execute_mutation("userUpdate", returning=fields, **arguments))
    expected = [{"kind": kind, "createdBy": {"name": "Max"}} for kind in expected_kinds]
    assert (payload["revokedCredentials"], payload["user"]["hasPassword"]) == (expected, False)


async def test_existing_rows_are_normalized_and_searchable(upgrade_database):
    folded, composed = DECOMPOSED.casefold(), normalize("NFC", DECOMPOSED)
    app = await upgrade_database(
        f"UPDATE groups SET name = '{DECOMPOSED}', folded_name = '{folded}'",
        "INSERT INTO groups (id, tenant_id, name, folded_name) "
        f"SELECT 'composed', id, '{composed}', '{composed.casefold()}' FROM tenants",
        f"UPDATE users SET name = '{DECOMPOSED}', email = '{folded}@x.example' WHERE name = 'Max'",
        f"UPDATE templates SET name = '{DECOMPOSED}', folded_name = '{folded}' WHERE name = 'form'",
    )
    for field, expected_names in (
        ("groups", [composed, f"{composed} (2)"]),
        ("templates", [composed]),
        ("people", [composed]),
    ):
        page = await app.execute_query(f'{{ {field}(search: "buro") {{ nodes {{ name }} }} }}')
        assert [node["name"] for node in page["nodes"]] == expected_names
    assert await app.execute_query(f'{{ user(id: "{composed}@x.example") {{ name }} }}') == {
        "name": composed
    }
    assert await app.execute_query('{ templates(search: "timer") { totalCount } }') == {
        "totalCount": 1
    }
    query = '{ instances(filter: {search: "timer zoe"}) { totalCount } }'
    assert await app.execute_query(query) == {"totalCount": 1}
