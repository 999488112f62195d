"""Drafts saved with `allowInvalid`."""

import pytest

from support.harness import USER_ERRORS, assert_ok, get_error_codes
from support.templates import build_update

PAYLOAD = f"""template {{ id name description category definition source webhookUrl }}
  draftProblems {{ field }} {USER_ERRORS}"""
CREATE = f"""mutation($definition: JSON) {{
  templateCreate(input: {{definition: $definition}}, allowInvalid: true) {{ {PAYLOAD} }} }}"""
UPDATE = f"""mutation($id: ID!, $definition: JSON) {{
  templateUpdate(id: $id, input: {{definition: $definition}}, allowInvalid: true) {{
    {PAYLOAD} }} }}"""


@pytest.mark.parametrize(
    "keys",
    [
        {"steps": []},
        {"steps": [{"id": "review", "type": "APPROVAL", "nextSteps": ["missing"]}]},
        {"steps": 1, "triggers": 2, "description": {"a": 3}, "category": "a\0b"},
        {"steps": [None], "triggers": ["WEBHOOK"]},
    ],
)
async def test_invalid_draft_is_saved_but_not_published(bare_app, keys):
    definition = {"name": "Unfinished"} | keys
    saved = assert_ok(await bare_app.execute_query(CREATE, definition=definition))
    template_id = saved["template"]["id"]

    assert saved["template"]["definition"] == definition
    assert saved["draftProblems"]
    assert "INVALID_TEMPLATE" in get_error_codes(
        await bare_app.execute_mutation("templatePublish", id=template_id)
    )
    assert_ok(await bare_app.execute_mutation("templateDuplicate", id=template_id))


async def test_invalid_draft_does_not_affect_published_version(app):
    template_id = await app.publish_template(build_update("mark"))
    assert_ok(
        await app.execute_query(
            UPDATE, id=template_id, definition={"name": "Unfinished", "steps": [1]}
        )
    )

    assert (await (await app.start_instance(template_id)).wait_for_status())["variables"] == {
        "mark": True
    }
    query = "query($id: ID!) { template(id: $id) { diff(from: 1) { path } } }"
    assert {"path": ["steps"]} in (await app.execute_query(query, id=template_id))["diff"]


@pytest.mark.parametrize("definition", [{"steps": []}, {"name": " "}, {"name": 1}, ["name"]])
async def test_draft_requires_valid_name(bare_app, definition):
    assert get_error_codes(await bare_app.execute_query(CREATE, definition=definition)) == [
        "INVALID_TEMPLATE"
    ]


async def test_draft_records_who_saved_it(app):
    template_id = await app.publish_template(build_update("mark"))
    await app.add_person("dana", roles=("designer",))
    assert_ok(
        await app.execute_query(UPDATE, "dana", id=template_id, definition={"name": "Unfinished"})
    )

    query = "query($id: ID!) { template(id: $id) { draftSavedBy { id } } }"
    assert (await app.execute_query(query, id=template_id))["draftSavedBy"] == {
        "id": app.ids["dana"]
    }
