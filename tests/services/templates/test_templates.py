"""The template lifecycle, from draft to archive."""

import pytest

from support.harness import USER_ERRORS, GraphQLErrors, assert_ok, get_error_codes
from support.templates import build_branch, build_task, build_update

UPDATE = f"""mutation($id: ID!, $definition: JSON, $revision: Int) {{
  templateUpdate(id: $id, input: {{definition: $definition}}, expectedRevision: $revision) {{
    template {{ revision }} {USER_ERRORS} }} }}"""


def build_marker_steps(mark):
    return [build_task("wait", "lee", to=["mark"]), build_update("mark", {"mark": mark})]


async def query_template(app, id, fields, by="admin"):
    return await app.execute_query(
        f"query($id: ID!) {{ template(id: $id) {{ {fields} }} }}", by, id=id
    )


async def test_instance_keeps_its_version_across_publish_and_rollback(app):
    id = await app.publish_template(*build_marker_steps("one"), name="Changed")
    instances = [await app.start_instance(id)]
    await app.publish_new_version(id, *build_marker_steps("two"))
    instances.append(await app.start_instance(id))
    assert_ok(await app.execute_mutation("templateRollback", id=id, version=1))
    instances.append(await app.start_instance(id))
    for instance in instances:
        assert_ok(await instance.complete_task("wait", "lee"))

    assert [(await instance.wait_for_status())["variables"]["mark"] for instance in instances] == [
        "one",
        "two",
        "one",
    ]
    history = "versions { nodes { number rolledBackFrom } } hasUnpublishedChanges"
    template = await query_template(
        app, id, f"{history} diff(from: 1, to: 2) {{ kind stepId before after }}"
    )
    assert [tuple(version.values()) for version in template["versions"]["nodes"]] == [
        (3, 1),
        (2, None),
        (1, None),
    ]
    assert template["diff"] == [
        {"kind": "CHANGED", "stepId": "mark", "before": "one", "after": "two"}
    ]
    assert template["hasUnpublishedChanges"] is False
    assert get_error_codes(await app.execute_mutation("templateRollback", id=id, version=9)) == [
        "NOT_FOUND"
    ]


async def test_unpublished_draft_does_not_affect_starts_and_survives_rollback(app):
    id = await app.publish_template(build_update("mark", {"mark": "published"}))
    draft = {"name": "Draft", "steps": [build_update("mark", {"mark": "draft"})]}
    saved = assert_ok(await app.execute_query(UPDATE, id=id, definition=draft, revision=1))
    assert saved["template"]["revision"] == 2
    assert get_error_codes(
        await app.execute_query(UPDATE, id=id, definition=draft, revision=1)
    ) == ["VERSION_CONFLICT"]
    assert_ok(await app.execute_mutation("templateRollback", id=id, version=1))
    assert (await (await app.start_instance(id)).wait_for_status())["variables"] == {
        "mark": "published"
    }
    assert (await query_template(app, id, "definition"))["definition"] == draft


@pytest.mark.parametrize(
    ("disable", "enable"),
    [("Unpublish", "Publish"), ("Deactivate", "Activate"), ("Archive", "Restore")],
)
async def test_disabling_template_blocks_only_new_instances(app, disable, enable):
    id = await app.publish_template(*build_marker_steps("one"))
    instance = await app.start_instance(id)
    assert_ok(await app.execute_mutation(f"template{disable}", id=id))
    assert get_error_codes(await app.try_start(id)) == ["TEMPLATE_NOT_AVAILABLE"]
    assert_ok(await instance.complete_task("wait", "lee"))
    await instance.wait_for_status()

    assert_ok(await app.execute_mutation(f"template{enable}", id=id))
    assert_ok(await app.try_start(id))
    assert (await query_template(app, id, "latestVersion"))["latestVersion"] == 1


async def test_only_template_without_instances_can_be_deleted(app):
    id = await app.publish_template(build_update("a"), name="Original")
    copy = assert_ok(
        await app.execute_mutation(
            "templateDuplicate", returning="template { id name isPublished }", id=id
        )
    )
    assert (copy["template"]["name"], copy["template"]["isPublished"]) == ("Original (copy)", False)
    await app.start_instance(id)
    assert get_error_codes(await app.execute_mutation("templateDelete", id=id)) == ["IN_USE"]
    assert_ok(await app.execute_mutation("templatePublish", id=copy["template"]["id"]))
    assert_ok(await app.execute_mutation("templateDelete", id=copy["template"]["id"]))
    assert get_error_codes(await app.try_start(copy["template"]["id"])) == ["NOT_FOUND"]
    assert (await app.execute_query("{ templates { nodes { name } } }"))["nodes"] == [
        {"name": "Original"}
    ]


async def test_saving_reports_every_problem_at_once_with_its_path(bare_app):
    empty_list = {"field": "trigger.x", "operator": "in", "value": []}
    saved = await bare_app.save_template(
        build_branch("a", empty_list, ["b"], ["nowhere"]),
        build_update("b", {"x": "{{ workflowId }}"}),
    )
    errors_by_path = {".".join(error["field"]): error for error in saved["userErrors"]}
    assert {path: error["code"] for path, error in errors_by_path.items()} == {
        "steps.0.config.paths.0.condition.value": "INVALID_STEP_CONDITIONS",
        "steps.0.config.paths.1.nextSteps.0": "INVALID_TEMPLATE",
        "steps.1.config.actionConfig.fields.x": "INVALID_TEMPLATE",
    }
    details = errors_by_path["steps.0.config.paths.0.condition.value"]["details"]
    assert (details["step"], details["surface"], details["row"]) == ("a", "branchPath", 1)


async def test_exported_source_imports_as_same_definition(bare_app):
    values = {"country": "NO", "big": 2**70, "nul": "a\0b", "at": "09:30", "z": 1, "a": 2}
    id = await bare_app.publish_template(build_update("a", values))
    exported = await query_template(bare_app, id, "source definition")
    create = (
        "mutation($s: String) { templateCreate(input: {source: $s}) { template { definition } } }"
    )
    imported = await bare_app.execute_query(create, s=exported["source"])
    assert repr(imported["template"]["definition"]) == repr(exported["definition"])
    assert (await (await bare_app.start_instance(id, by="admin")).wait_for_status())[
        "variables"
    ] == values


async def test_member_cannot_read_template(app):
    id = await app.publish_template(build_update("a"))
    with pytest.raises(GraphQLErrors) as rejected:
        await query_template(app, id, "name", "ana")
    assert rejected.value.codes == ["FORBIDDEN"]


async def test_every_step_type_and_action_is_listed_with_its_schema(bare_app):
    types = await bare_app.execute_query("{ stepTypes { name configSchema } }")
    actions = await bare_app.execute_query("{ actions { name configSchema } }")
    assert len(types) == 11
    assert {action["name"] for action in actions} == {
        *("update_field", "webhook", "send_email"),
        *("create_ticket", "update_ticket", "add_ticket_comment", "assign_ticket"),
    }
    assert all(entry["configSchema"]["type"] == "object" for entry in types + actions)
