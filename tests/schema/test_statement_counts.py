"""A list costs the same number of SQL statements, whatever the size of its page."""

import asyncio
import math

import aiosqlite
import asyncpg
import pytest

from support.attachments import upload_file
from support.harness import assert_ok
from support.selections import (
    SCHEMA,
    format_field,
    get_field_type,
    get_object_fields,
    list_leaf_fields,
)
from support.templates import build_approval, build_step, build_task, build_update
from waypost.services.core import tenant_cache

SMALL_PAGE_SIZE, LARGE_PAGE_SIZE = 2, 30
# More than a large page, because a page that contains the whole list needs no count query.
OBJECT_COUNT = LARGE_PAGE_SIZE + 1
LIST_FIELDS = {
    name: field for name, field in SCHEMA.query_type.fields.items() if "first" in field.args
}


@pytest.fixture
def statements(monkeypatch):
    """Records every SQL statement sent to either database driver, by the ORM or as raw SQL."""
    recorded_sql = []

    def patch_method(driver, name):
        original = getattr(driver, name)

        def record_statement(connection, sql, *arguments, **options):
            # Ignore the periodic Postgres probe, and the setup of a new SQLite connection.
            if "pg_notify" not in sql and not sql.startswith("PRAGMA"):
                recorded_sql.append(sql)
            return original(connection, sql, *arguments, **options)

        monkeypatch.setattr(driver, name, record_statement)

    for name in ("execute", "executemany", "execute_fetchall", "execute_insert"):
        patch_method(aiosqlite.Connection, name)
    for name in ("execute", "executemany", "fetch", "fetchrow", "fetchval"):
        patch_method(asyncpg.Connection, name)
    # Otherwise the count would depend on when the tenant's epoch is next checked.
    monkeypatch.setattr(tenant_cache, "SNAPSHOT_TTL_SECONDS", math.inf)
    return recorded_sql


async def seed_objects(app):
    """Creates `OBJECT_COUNT` objects of each type. Returns a template and an instance."""

    async def create_object(mutation, payload_field, **input):
        return assert_ok(
            await app.execute_mutation(mutation, returning=f"{payload_field} {{ id }}", input=input)
        )[payload_field]["id"]

    child = await app.publish_template(build_update("note"))
    app.receiver.statuses["order"] = [400] * OBJECT_COUNT
    for_each_config = {"items": "{{ [1, 2] }}", "template": child}
    signers = ["admin@localhost", "max@example.com", "lee@example.com"]
    steps = [
        build_update("begin", to=["order", "each", "child", "sign", "stuck", "ticket"]),
        app.receiver.build_call("order", onError=["failed"]),
        build_update("failed"),
        build_step("each", "FOR_EACH", for_each_config),
        build_step("child", "SUB_WORKFLOW", {"template": child}),
        build_approval("sign", {"type": "user", "users": signers}, {"quorum": "all"}),
        build_task("stuck", "nobody"),
        build_step(
            "ticket",
            "AUTOMATED_ACTION",
            {
                "actionType": "create_ticket",
                "actionConfig": {"title": "Look", "assignee": "admin@localhost"},
            },
        ),
    ]
    await app.add_person("max")
    await app.add_person("lee")
    triggers = [{"type": "MANUAL"}, {"type": "SCHEDULE", "cron": "0 10 * * *"}]
    for index in range(OBJECT_COUNT):
        name = f"N{index}"
        role = await create_object("roleCreate", "role", name=name, permissions=[])
        group = await create_object("groupCreate", "group", name=name)
        person = {"roles": [role], "groups": [group], "managerId": app.ids["max"]}
        await create_object("userCreate", "user", email=f"{name}@example.com", name=name, **person)
        await create_object("tokenCreate", "credential", name=name)
        await create_object("calendarCreate", "calendar", name=name)
        await create_object("secretSet", "secret", name=name, value="a long value")
        await create_object("tenantCreate", "tenant", name=name, adminEmail="admin@example.com")
        await app.publish_template(build_update("note"), triggers=triggers)
    await app.advance_clock(hours=1)
    template = await app.publish_template(*steps)
    for index in range(OBJECT_COUNT):
        # Start as API keys: loading one needs a statement, whereas users are cached.
        key = {"name": f"N{index}", "role": "admin"}
        app.tokens[index] = assert_ok(
            await app.execute_mutation("apiKeyCreate", returning="secret", input=key)
        )["secret"]
    instances = await asyncio.gather(
        *(app.start_instance(template, by=index) for index in range(OBJECT_COUNT))
    )
    await app.wait_until_idle()
    for index, instance in enumerate(instances):
        assert_ok(await instance.decide_approval("sign", "max"))
        assert_ok(
            await app.execute_mutation("ticketAddComment", index, id=str(index + 1), comment="Seen")
        )
        await upload_file(app, b"text", "a.txt", to=instances[0], by=index)
    await app.wait_until_idle()
    return template, instances[0]


def generate_selections(type, visited_types):
    """Yields a selection per nested object, since sibling fields only sometimes share a batch."""
    yield " ".join(["__typename", *list_leaf_fields(type)])
    if type not in visited_types:
        visited_types.add(type)
        for name, field_type in get_object_fields(type).items():
            for nested_selection in generate_selections(field_type, visited_types):
                yield f"{format_field(name)} {{ {nested_selection} }}"


@pytest.mark.settings(max_query_cost=10**12)
async def test_statement_count_is_independent_of_page_size(bare_app, statements, monkeypatch):
    app, failures, visited_types = bare_app, [], set()
    template, instance = await seed_objects(app)
    await app.restart_server(worker=False)
    arguments = {
        "attachments": f'instanceId: "{instance.id}"',
        "instances": f'filter: {{templateId: "{template}"}}',
    }

    async def count_statements(name, selection, by, first):
        # Otherwise the cache would hide an N+1 query for templates.
        app.runtime.workflows._compiled.clear()
        statements.clear()
        field_arguments = f"first: {first} {arguments.get(name, '')}"
        page = await app.execute_query(
            f"{{ {name}({field_arguments}) {{ totalCount nodes {{ {selection} }} }} }}", by
        )
        assert len(page["nodes"]) == first, f"Add more {name} to `seed_objects`."
        return len(statements)

    # Query `instances` first, so that its nested types are visited where every node has data.
    lists = [(name, "admin") for name in sorted(LIST_FIELDS, key=lambda name: name != "instances")]
    # For a member, visibility is also checked for each instance.
    lists += [(name, "lee") for name in ("instances", "myTasks", "notifications")]
    for name, by in lists:
        node = get_object_fields(get_field_type(LIST_FIELDS[name]))["nodes"]
        visited_types.discard(node)
        for selection in generate_selections(node, visited_types):
            small_count, large_count = [
                await count_statements(name, selection, by, size)
                for size in (SMALL_PAGE_SIZE, LARGE_PAGE_SIZE)
            ]
            if small_count > large_count:
                # The first query populated a tenant cache.
                small_count = await count_statements(name, selection, by, SMALL_PAGE_SIZE)
            if small_count != large_count:
                failures.append(
                    f"{name} {{ {selection} }} as {by}: {small_count}, then {large_count}"
                )

    assert not failures, r"\n".join(failures)
    # The fixture records both kinds of statement: raw SQL for instances, and the ORM's for roles.
    assert all(
        [
            await count_statements(name, "id", "admin", SMALL_PAGE_SIZE)
            for name in ("instances", "roles")
        ]
    )

    # The tenant snapshot may expire while the nodes are resolving their users.
    monkeypatch.setattr(tenant_cache, "SNAPSHOT_TTL_SECONDS", 0)
    app.runtime.tenants.invalidate_snapshot(None)
    small_count, large_count = [
        await count_statements("users", "manager { id }", "admin", index)
        for index in (SMALL_PAGE_SIZE, LARGE_PAGE_SIZE)
    ]
    assert small_count == large_count
