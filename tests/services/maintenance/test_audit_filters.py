"""The `auditActors` query, and the visibility of an audit entry's instance."""

import pytest

from support.harness import GraphQLErrors, assert_ok
from support.templates import FINANCE, build_approval

ACTORS = "query($search: String) { auditActors(search: $search) { nodes { name email } } }"


async def test_audit_actors_include_deactivated_users_and_api_keys(app):
    assert_ok(await app.execute_mutation("userDeactivate", id=app.ids["lee"]))
    assert_ok(
        await app.execute_mutation("apiKeyCreate", input={"name": "Leeds shop", "role": "member"})
    )
    user, key = {"name": "Lee", "email": "lee@example.com"}, {"name": "Leeds shop", "email": None}

    assert await app.execute_query(ACTORS, search="LEE") == {"nodes": [user, key]}
    assert await app.execute_query(ACTORS, search=app.ids["lee"]) == {"nodes": [user]}


async def test_audit_actors_need_the_audit_permission(app):
    with pytest.raises(GraphQLErrors, match="FORBIDDEN"):
        await app.execute_query(ACTORS, "ana")


async def test_audit_entry_has_its_instance_only_if_the_caller_may_see_it(app):
    role = {"name": "auditor", "permissions": ["workflows.viewAudit"]}
    assert_ok(await app.execute_mutation("roleCreate", input=role))
    await app.add_person("aud", roles=["auditor"])
    instance = await app.run_template(build_approval("check", FINANCE))
    query = """query($id: ID!) {
        auditEntries(filter: {subjectId: $id}) { nodes { instance { id } } } }"""

    assert await app.execute_query(query, id=instance.id) == {
        "nodes": [{"instance": {"id": instance.id}}]
    }
    assert await app.execute_query(query, "aud", id=instance.id) == {"nodes": [{"instance": None}]}
