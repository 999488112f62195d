"""Idempotent creation of a template, and differences from an open draft."""

from support.harness import assert_ok, get_error_codes
from support.templates import build_timer, build_update

DEFINITION = {"name": "Draft", "steps": [build_update("first")]}


async def create_template(app, definition=DEFINITION, by="admin", **arguments):
    return await app.execute_mutation(
        "templateCreate",
        by,
        returning="template { id }",
        input={"definition": definition},
        **arguments,
    )


async def test_repeated_create_returns_the_first_template(app):
    first = assert_ok(await create_template(app, idempotencyKey="key"))
    repeat = assert_ok(await create_template(app, idempotencyKey="key"))
    conflicting = await create_template(app, DEFINITION | {"name": "Other"}, idempotencyKey="key")

    assert repeat["template"] == first["template"]
    assert get_error_codes(conflicting) == ["IDEMPOTENCY_CONFLICT"]
    assert (await app.execute_query("{ templates { nodes { id } } }"))["nodes"] == [
        first["template"]
    ]


async def test_idempotency_key_of_create_is_scoped_to_the_caller(app):
    await app.add_person("dee", roles=["designer"])

    first = assert_ok(await create_template(app, idempotencyKey="key"))
    second = assert_ok(await create_template(app, by="dee", idempotencyKey="key"))

    assert first["template"] != second["template"]


async def test_diff_from_compares_a_given_definition_with_the_draft(app):
    saved = assert_ok(
        await create_template(app, {"name": "Draft", "steps": [build_timer("pause", 9)]})
    )

    template = await app.execute_query(
        """query($id: ID!, $definition: JSON!) {
          template(id: $id) { diffFrom(definition: $definition) { stepName before after } } }""",
        id=saved["template"]["id"],
        definition={"name": "Draft", "steps": [build_timer("pause", 2)]},
    )

    assert template["diffFrom"] == [{"stepName": "pause", "before": 2, "after": 9}]
