"""YAML comments survive saving, publishing, renaming, `apply` and `export`."""

import pytest

from support.cli_runner import EXAMPLES, run_cli
from support.harness import USER_ERRORS, assert_ok, get_error_codes

PURCHASE = (EXAMPLES / "purchase.yaml").read_text()
LOWERED_PURCHASE = PURCHASE.replace("value: 10000", "value: 5000")
SAVE_SELECTION = f"template {{ id definition source }} {USER_ERRORS}"
CREATE = (
    f"mutation($input: TemplateInput!) {{ templateCreate(input: $input) {{ {SAVE_SELECTION} }} }}"
)
UPDATE = f"""mutation($id: ID!, $input: TemplateInput!) {{
  templateUpdate(id: $id, input: $input) {{ {SAVE_SELECTION} }} }}"""


async def import_purchase(app, **input):
    template = assert_ok(await app.execute_query(CREATE, input=input or {"source": PURCHASE}))[
        "template"
    ]
    assert_ok(await app.execute_mutation("templatePublish", id=template["id"]))
    return template


async def lower_threshold(app, template):
    definition = template["definition"]
    definition["steps"][2]["config"]["paths"][0]["condition"]["value"] = 5000
    saved = assert_ok(
        await app.execute_query(UPDATE, id=template["id"], input={"definition": definition})
    )
    assert_ok(await app.execute_mutation("templatePublish", id=template["id"]))
    return saved["template"]


async def test_changing_threshold_changes_one_line_of_export(bare_app):
    template = await import_purchase(bare_app)

    assert (await lower_threshold(bare_app, template))["source"] == LOWERED_PURCHASE
    assert (await run_cli(bare_app, "export", template["id"])).stdout == LOWERED_PURCHASE


async def test_rollback_and_duplicate_keep_comments(bare_app):
    template = await import_purchase(bare_app)
    await lower_threshold(bare_app, template)

    returning = "template { source version { source } }"
    restored = await bare_app.execute_mutation(
        "templateRollback", returning=returning, id=template["id"], version=1
    )
    copy = await bare_app.execute_mutation(
        "templateDuplicate", returning=returning, id=template["id"], name="Copy"
    )

    assert restored["template"] == {"source": PURCHASE, "version": {"source": PURCHASE}}
    assert copy["template"]["source"] == PURCHASE.replace("name: Purchase request", "name: Copy")


async def test_base_source_gives_comments_to_definition(bare_app):
    definition = (await import_purchase(bare_app, source=LOWERED_PURCHASE))["definition"]

    template = await import_purchase(bare_app, definition=definition, baseSource=PURCHASE)
    rejected = await bare_app.execute_query(
        CREATE, input={"definition": definition, "baseSource": "a: ["}
    )

    assert template["source"] == LOWERED_PURCHASE
    assert get_error_codes(rejected) == ["INVALID_TEMPLATE"]


@pytest.mark.parametrize(
    ("local_header", "server_header"), [("# Only local.\n", ""), ("", "# Only on the server.\n")]
)
async def test_export_to_existing_file_loses_no_comment(
    bare_app, tmp_path, local_header, server_header
):
    file = tmp_path / "purchase.yaml"
    file.write_text(local_header + PURCHASE)
    await lower_threshold(
        bare_app, await import_purchase(bare_app, source=server_header + PURCHASE)
    )

    await run_cli(bare_app, "export", "--to", tmp_path)

    assert file.read_text() == local_header + server_header + LOWERED_PURCHASE


async def test_apply_stores_new_comment_without_new_version(bare_app, tmp_path):
    file = tmp_path / "purchase.yaml"
    for text in (PURCHASE, f"{PURCHASE}# Added later.\n"):
        file.write_text(text)
        assert "version 1." in (await run_cli(bare_app, "apply", file)).stdout
        assert (await run_cli(bare_app, "export", "Purchase request")).stdout == text


@pytest.mark.parametrize(
    ("call", "replacements"),
    [
        (
            'templateRenameStep(input: $input, stepId: "revise", newId: "fix", newName: "Fix")',
            {"Id: revise": "Id: fix", "id: revise": "id: fix", "Revise request": "Fix"},
        ),
        (
            'templateRenameField(input: $input, path: ["item"], newName: "goods")',
            {"  item: {": "  goods: {", "trigger.item": "trigger.goods"},
        ),
    ],
)
async def test_rename_keeps_comments(bare_app, call, replacements):
    query = f"query($input: TemplateInput!) {{ {call} {{ source {USER_ERRORS} }} }}"
    expected = PURCHASE
    for old, new in replacements.items():
        expected = expected.replace(old, new)

    assert (
        assert_ok(await bare_app.execute_query(query, input={"source": PURCHASE}))["source"]
        == expected
    )
    assert get_error_codes(await bare_app.execute_query(query, input={"definition": []})) == [
        "NOT_FOUND"
    ]
