"""Differences and migration messages identify a step by its name."""

from support.templates import build_gateway, build_task


async def test_difference_has_step_name(app):
    template_id = await app.publish_template(
        build_gateway("a", name="Old", to=["b"]), build_gateway("b", name="Removed")
    )
    await app.publish_new_version(template_id, build_gateway("a", name="New"))

    query = "query($id: ID!) { template(id: $id) { diff(from: 1) { stepId stepName } } }"
    differences = (await app.execute_query(query, id=template_id))["diff"]
    names = {entry["stepId"]: entry["stepName"] for entry in differences if entry["stepId"]}
    assert names == {"a": "New", "b": "Removed"}


async def test_blocked_migration_names_open_step(app):
    template_id = await app.publish_template(build_task("task-1", "lee", name="Pack the parcel"))
    await app.start_instance(template_id)
    await app.publish_new_version(template_id, build_task("task-2", "lee"))

    result = await app.execute_mutation(
        "instancesMigrate",
        returning="blocked { reasons { message } }",
        input={"templateId": template_id},
    )
    assert result["blocked"][0]["reasons"][0]["message"].startswith("`Pack the parcel` is open")
