"""Users, groups, roles, calendars and delegation."""

import asyncio
import re
from datetime import timedelta
from pathlib import Path

import pytest

from support.harness import GraphQLErrors, assert_ok, get_error_codes
from support.identity import count_tasks
from support.templates import build_approval, build_task
from waypost.engine.core.permissions import BUILT_IN_ROLES, Permission
from waypost.services.identity.roles import DESCRIPTIONS

USER_SELECTION = (
    "user { email name timezone active manager { name } roles { name } groups { name } }"
)
PEOPLE_MANAGER_PERMISSIONS = [*sorted(BUILT_IN_ROLES["member"]), "workflows.managePeople"]


async def list_names(app, field, by="admin"):
    page = await app.execute_query(f"{{ {field} {{ nodes {{ name }} }} }}", by)
    return [node["name"] for node in page["nodes"]]


def get_error_paths(payload):
    return [(error["code"], *error["field"]) for error in payload["userErrors"]]


async def test_user_input_is_normalized_and_update_changes_only_given_fields(app):
    raw_input = {
        "email": " Zoe@Example.COM ",
        "name": " Zoë Öst ",
        "timezone": "europe/berlin",
        "managerId": "MAX@example.com",
        "roles": ["Operator", "member", "operator"],
        "groups": ["Finance"],
    }
    zoe = assert_ok(
        await app.execute_mutation("userCreate", returning=USER_SELECTION, input=raw_input)
    )["user"]
    assert zoe == {
        "email": "zoe@example.com",
        "name": "Zoë Öst",
        "timezone": "Europe/Berlin",
        "active": True,
        "manager": {"name": "Max"},
        "roles": [{"name": "member"}, {"name": "operator"}],
        "groups": [{"name": "finance"}],
    }

    async def update_user(**changes):
        return await app.execute_mutation(
            "userUpdate", returning=USER_SELECTION, id=zoe["email"], input=changes
        )

    assert (await update_user(timezone="UTC"))["user"] == zoe | {"timezone": "UTC"}
    updated_user = (await update_user(managerId=None, groups=[], timezone="Europe/Berlin"))["user"]
    assert updated_user == zoe | {"manager": None, "groups": []}
    assert await list_names(app, 'users(search: "öST zoe@")') == ["Zoë Öst"]
    assert await list_names(app, 'users(role: "operator")') == ["Zoë Öst"]
    assert await list_names(app, 'users(group: "finance")') == ["Ana", "Fay", "Fin"]

    for key, value, code in [
        ("email", "ANA@example.com", "ALREADY_EXISTS"),
        ("email", "zoe", "INVALID_INPUT"),
        ("timezone", "Mars", "INVALID_INPUT"),
        ("managerId", "nobody@example.com", "NOT_FOUND"),
        ("roles", ["boss"], "NOT_FOUND"),
        ("groups", ["sales"], "NOT_FOUND"),
        ("name", " ", "INVALID_INPUT"),
    ]:
        assert get_error_paths(await update_user(**{"name": "Rolled back", key: value})) == [
            (code, key)
        ]
    assert (await update_user())["user"] == updated_user


async def test_manager_cycle_is_rejected_even_for_concurrent_updates(app):
    def set_manager(user, manager):
        return app.execute_mutation(
            "userUpdate", id=app.ids[user], input={"managerId": app.ids[manager]}
        )

    assert_ok(await set_manager("lee", "ana"))
    assert get_error_paths(await set_manager("max", "lee")) == [("INVALID_INPUT", "managerId")]
    assert get_error_paths(await set_manager("max", "max")) == [("INVALID_INPUT", "managerId")]
    payloads = await asyncio.gather(set_manager("fay", "fin"), set_manager("fin", "fay"))
    assert sorted(map(get_error_codes, payloads)) == [[], ["INVALID_INPUT"]]


async def test_member_lists_colleagues_and_updates_only_own_timezone(app):
    assert_ok(await app.execute_mutation("userDeactivate", id=app.ids["fin"]))
    assert await list_names(app, 'people(search: "f")', "ana") == ["Fay"]
    assert await list_names(app, f'people(ids: ["{app.ids["fin"]}", "x"])', "ana") == ["Fin"]
    groups = "{ groups { nodes { name members { totalCount } } } }"
    assert (await app.execute_query(groups, "ana"))["nodes"] == [
        {"name": "finance", "members": None}
    ]
    assert (await app.execute_query(groups))["nodes"] == [
        {"name": "finance", "members": {"totalCount": 3}}
    ]
    for field in ("users", "roles", "calendars", "apiKeys"):
        with pytest.raises(GraphQLErrors, match="FORBIDDEN"):
            await list_names(app, field, "ana")

    def update_user(user, **changes):
        return app.execute_mutation("userUpdate", "ana", id=app.ids[user], input=changes)

    assert_ok(await update_user("ana", timezone="Asia/Tokyo"))
    assert get_error_codes(await update_user("lee", timezone="Asia/Tokyo")) == ["FORBIDDEN"]
    for changes in ({"roles": []}, {"managerId": None}, {"groups": []}, {"email": "a@example.com"}):
        assert get_error_codes(await update_user("ana", **changes)) == ["FORBIDDEN"]
    assert await app.execute_query(
        "{ viewer { email timezone permissions tenant { name } } }", "ana"
    ) == {
        "email": "ana@example.com",
        "timezone": "Asia/Tokyo",
        "permissions": sorted(BUILT_IN_ROLES["member"]),
        "tenant": {"name": "default"},
    }


async def test_open_tasks_are_reassigned_on_group_role_and_activation_changes(app):
    await app.run_template(build_task("count", {"type": "group", "group": "finance"}))
    member_changes = {"addMemberIds": ["lee@example.com"], "removeMemberIds": [app.ids["fay"]]}
    assert_ok(await app.execute_mutation("groupUpdate", id="finance", input=member_changes))
    assert [await count_tasks(app, by) for by in ("lee", "fay", "fin")] == [1, 0, 1]
    assert_ok(
        await app.execute_mutation("userUpdate", id=app.ids["fay"], input={"groups": ["finance"]})
    )
    assert await count_tasks(app, "fay") == 1
    assert_ok(await app.execute_mutation("groupDelete", id="finance"))
    assert await count_tasks(app, "fay") == 0
    assert (await app.execute_query("{ flaggedTasks { totalCount } }"))["totalCount"] == 1

    assert_ok(await app.execute_mutation("roleCreate", input={"name": "buyers", "permissions": []}))
    await app.run_template(build_task("buy", {"type": "role", "role": "auditors"}))
    assert_ok(
        await app.execute_mutation(
            "userUpdate", id=app.ids["fin"], input={"roles": ["member", "buyers"]}
        )
    )
    assert await count_tasks(app, "fin") == 0
    assert_ok(await app.execute_mutation("roleUpdate", id="buyers", input={"name": "Auditors"}))
    assert await count_tasks(app, "fin") == 1

    fallback = {"type": "user", "users": ["lee@example.com"]}
    instance = await app.run_template(
        build_approval("sign", {"type": "initiator_manager", "fallback": fallback})
    )
    assert_ok(await app.execute_mutation("userDeactivate", id=app.ids["max"]))
    assert await count_tasks(app, "lee") == 1
    assert_ok(await instance.decide_approval("sign", "lee"))
    await instance.wait_for_status()


async def test_group_task_reaches_user_who_gains_permission_to_complete_it(app):
    member_permissions = {"permissions": sorted(BUILT_IN_ROLES["member"])}
    assert_ok(await app.execute_mutation("roleCreate", input={"name": "temp", "permissions": []}))
    for user in ("fay", "fin", "lee"):
        assert_ok(
            await app.execute_mutation("userUpdate", id=app.ids[user], input={"roles": ["temp"]})
        )
    await app.wait_until_idle()
    await app.run_template(build_task("count", {"type": "group", "group": "finance"}))
    delegation = {"delegateId": app.ids["lee"], "endsAt": app.clock.now() + timedelta(days=1)}
    assert_ok(await app.execute_mutation("delegationSet", "ana", input=delegation))
    await app.wait_until_idle()

    for user in ("fay", "lee"):
        assert_ok(
            await app.execute_mutation("userUpdate", id=app.ids[user], input={"roles": ["member"]})
        )
        assert await count_tasks(app, user) == 1
    assert_ok(await app.execute_mutation("roleUpdate", id="temp", input=member_permissions))
    assert await count_tasks(app, "fin") == 1


async def test_user_page_statement_count_is_independent_of_page_size(app, caplog):
    async def count_statements(first):
        caplog.clear()
        fields = "manager { name } roles { permissions } groups { members { totalCount } }"
        await app.execute_query(f"{{ users(first: {first}) {{ nodes {{ {fields} }} }} }}")
        return sum("SELECT" in message and "epoch" not in message for message in caplog.messages)

    await app.wait_until_idle()
    caplog.set_level("DEBUG", "tortoise.db_client")
    await count_statements(1)
    assert 0 < await count_statements(2) == await count_statements(6)


async def test_delegate_has_tasks_only_during_delegation_period(app):
    now, day = app.clock.now(), timedelta(days=1)
    delegation = {"delegateId": "lee@example.com", "startsAt": now + day, "endsAt": now + 2 * day}
    for invalid_input in ({"delegateId": app.ids["max"]}, {"endsAt": now + day}):
        payload = await app.execute_mutation(
            "delegationSet", "max", input=delegation | invalid_input
        )
        assert get_error_paths(payload) == [("INVALID_INPUT", *invalid_input)]
    for_max = delegation | {"userId": app.ids["max"]}
    assert get_error_codes(await app.execute_mutation("delegationSet", "lee", input=for_max)) == [
        "FORBIDDEN"
    ]
    assert_ok(await app.execute_mutation("delegationSet", "max", input=delegation))
    delegation_query = "{ viewer { delegation { delegate { name } } } }"
    assert await app.execute_query(delegation_query, "max") == {
        "delegation": {"delegate": {"name": "Lee"}}
    }

    template = await app.publish_template(build_approval("sign", "max"))
    first, second = await app.start_instance(template), await app.start_instance(template)
    assert await count_tasks(app, "lee") == 0
    await app.advance_clock(days=1)
    assert await count_tasks(app, "lee") == 2
    assert_ok(await first.decide_approval("sign", "lee"))
    assert_ok(await app.execute_mutation("delegationClear", userId=app.ids["max"]))
    assert await count_tasks(app, "lee") == 0
    assert get_error_codes(await second.decide_approval("sign", "lee")) == ["STEP_NOT_ASSIGNED"]
    assert await app.execute_query(delegation_query, "max") == {"delegation": None}


async def test_custom_role_applies_immediately_and_built_in_roles_are_immutable(app):
    typo = await app.execute_mutation(
        "roleCreate", input={"name": "a", "permissions": ["viewAudit"]}
    )
    assert "Did you mean `workflows.viewAudit`?" in typo["userErrors"][0]["message"]
    duplicate = await app.execute_mutation("roleCreate", input={"name": "Admin", "permissions": []})
    assert get_error_codes(duplicate) == ["ALREADY_EXISTS"]
    assert_ok(
        await app.execute_mutation("roleCreate", input={"name": "auditor", "permissions": []})
    )
    await app.add_person("aud", ["auditor"])
    assert await app.execute_query("{ viewer { permissions } }", "aud") == {"permissions": []}
    audit_permissions = {"permissions": ["workflows.viewAudit"]}
    assert_ok(await app.execute_mutation("roleUpdate", id="auditor", input=audit_permissions))
    assert await app.execute_query("{ viewer { permissions } }", "aud") == audit_permissions

    assert get_error_codes(
        await app.execute_mutation("roleUpdate", id="member", input=audit_permissions)
    ) == ["INVALID_INPUT"]
    assert get_error_codes(await app.execute_mutation("roleDelete", id="designer")) == [
        "INVALID_INPUT"
    ]
    assert get_error_codes(await app.execute_mutation("roleDelete", id="auditor")) == ["IN_USE"]
    assert_ok(await app.execute_mutation("userUpdate", id=app.ids["aud"], input={"roles": []}))
    assert_ok(await app.execute_mutation("roleDelete", id="auditor"))
    assert await list_names(app, "roles") == sorted(BUILT_IN_ROLES)
    assert [
        permission["name"] for permission in await app.execute_query("{ permissions { name } }")
    ] == list(Permission)


async def test_no_mutation_grants_permissions_that_the_caller_lacks(app):
    assert_ok(
        await app.execute_mutation(
            "roleCreate", input={"name": "hr", "permissions": PEOPLE_MANAGER_PERMISSIONS}
        )
    )
    secrets = ["workflows.manageSecrets"]
    assert_ok(
        await app.execute_mutation("roleCreate", input={"name": "vault", "permissions": secrets})
    )
    await app.add_person("hal", ["hr"])
    await app.add_person("ops", ["operator"])
    hal, ops, selection = app.ids["hal"], app.ids["ops"], "credential { id }"
    key = await app.execute_mutation(
        "apiKeyCreate", returning=selection, input={"name": "k", "role": "admin"}
    )
    token = await app.execute_mutation(
        "tokenCreate", returning=selection, input={"name": "t", "userId": ops}
    )
    tomorrow = app.clock.now() + timedelta(days=1)

    for name, arguments in [
        ("userCreate", {"input": {"email": "x@example.com", "name": "X", "roles": ["admin"]}}),
        ("userUpdate", {"id": hal, "input": {"roles": ["hr", "vault"]}}),
        ("roleCreate", {"input": {"name": "more", "permissions": secrets}}),
        (
            "roleUpdate",
            {"id": "hr", "input": {"permissions": PEOPLE_MANAGER_PERMISSIONS + secrets}},
        ),
        ("roleUpdate", {"id": "vault", "input": {"permissions": []}}),
        ("roleDelete", {"id": "vault"}),
        ("apiKeyCreate", {"input": {"name": "k", "role": "designer"}}),
        ("apiKeyRevoke", key["credential"]),
        ("tokenCreate", {"input": {"name": "t", "userId": ops}}),
        ("tokenRevoke", token["credential"]),
        ("passwordSet", {"input": {"userId": ops, "password": "now I am the operator"}}),
        ("userUpdate", {"id": ops, "input": {"email": "hal2@example.com"}}),
        ("userUpdate", {"id": ops, "input": {"roles": ["member"]}}),
        ("userDeactivate", {"id": ops}),
        ("delegationSet", {"input": {"userId": ops, "delegateId": hal, "endsAt": tomorrow}}),
    ]:
        assert get_error_codes(await app.execute_mutation(name, "hal", **arguments)) == [
            "FORBIDDEN"
        ], arguments

    assert_ok(
        await app.execute_mutation(
            "userCreate", "hal", input={"email": "x@example.com", "name": "X"}
        )
    )
    assert_ok(
        await app.execute_mutation(
            "tokenCreate", "hal", input={"name": "t", "userId": app.ids["ana"]}
        )
    )
    assert_ok(await app.execute_mutation("userDeactivate", "hal", id=app.ids["ana"]))


async def test_last_active_administrator_cannot_be_removed(bare_app):
    app = bare_app
    first = (await app.execute_query("{ viewer { id } }"))["id"]
    assert get_error_codes(await app.execute_mutation("userDeactivate", id=first)) == ["IN_USE"]
    assert get_error_codes(
        await app.execute_mutation("userUpdate", id=first, input={"roles": []})
    ) == ["IN_USE"]
    await app.add_person("bea", ["admin"])
    payloads = await asyncio.gather(
        app.execute_mutation("userDeactivate", id=first),
        app.execute_mutation("userUpdate", "bea", id=app.ids["bea"], input={"roles": ["member"]}),
    )
    assert sorted(map(get_error_codes, payloads)) == [[], ["IN_USE"]]


async def test_deadline_counts_working_hours_of_stored_calendar(app):
    invalid_input = {"name": "Berlin", "rules": {"hours": {"mon": "09:00-25:00"}, "holiday": []}}
    assert get_error_paths(await app.execute_mutation("calendarCreate", input=invalid_input)) == [
        ("INVALID_INPUT", "rules", "hours", "monday"),
        ("INVALID_INPUT", "rules", "holiday"),
    ]
    assert_ok(await app.execute_mutation("calendarCreate", input={"name": "Berlin"}))
    rules = {"timezone": "europe/berlin", "holidays": ["2030-01-08"]}
    assert_ok(await app.execute_mutation("calendarUpdate", id="berlin", input={"rules": rules}))
    # It is Monday, 10:00 in Berlin, and Tuesday is a holiday.
    await app.run_template(build_task("file", "lee", deadline={"hours": 8, "calendar": "berlin"}))
    (node,) = (await app.execute_query("{ myTasks { nodes { task { deadlineAt } } } }", "lee"))[
        "nodes"
    ]
    assert node["task"] == {"deadlineAt": "2030-01-09T09:00:00+00:00"}
    assert_ok(await app.execute_mutation("calendarDelete", id="Berlin"))
    assert await list_names(app, "calendars") == []


def test_manual_lists_each_permission_with_its_built_in_roles():
    manual = (Path(__file__).parents[3] / "docs" / "access.md").read_text()
    assert re.findall(r"^\| `(workflows\.\w+)` \| (.+) \| (.+) \|$", manual, re.M) == [
        (
            permission,
            DESCRIPTIONS[permission],
            ", ".join(role for role, granted in BUILT_IN_ROLES.items() if permission in granted),
        )
        for permission in Permission
    ]
