"""`waypost apply` and `waypost export`, against a running server."""

import shutil

from support.cli_runner import EXAMPLES, run_cli
from support.harness import USER_ERRORS, assert_ok

LEAVE_YAML = """# Kept in git.
name: Leave
steps:
  - id: rest
    type: TIMER_EVENT
    config: {timerType: duration, days: 1}
"""


async def get_published_versions(app):
    templates = await app.execute_query("{ templates { nodes { name latestVersion } } }")
    return {node["name"]: node["latestVersion"] for node in templates["nodes"]}


async def test_apply_publishes_only_changed_templates(bare_app, tmp_path):
    app, directory = bare_app, shutil.copytree(EXAMPLES, tmp_path / "processes")
    assert (await run_cli(app, "apply", directory)).exit_code == 0
    first = await get_published_versions(app)
    assert list(first.values()) == [1] * 6
    purchase, access = directory / "purchase.yaml", directory / "access.yaml"
    purchase.write_text(purchase.read_text().replace("value: 10000", "value: 5000"))
    access.write_text(f"# Only a comment.\n{access.read_text()}")

    dry_run = await run_cli(app, "apply", directory, "--dry-run")
    assert "Purchase request would be published as version 2." in dry_run.stdout
    assert "changed: Large purchase? at steps.2.config.paths.0.condition.value" in dry_run.stdout
    assert await get_published_versions(app) == first

    assert (await run_cli(app, "apply", directory)).stdout.count("is unchanged at version 1.") == 5
    assert await get_published_versions(app) == first | {"Purchase request": 2}


async def test_one_invalid_file_prevents_all_changes(bare_app, tmp_path):
    (tmp_path / "a.yaml").write_text(LEAVE_YAML)
    (tmp_path / "b.yaml").write_text(
        LEAVE_YAML.replace("Leave", "Other") + "    nextSteps: [hom]\n"
    )
    (tmp_path / "c.yaml").write_text(LEAVE_YAML.replace("Leave", "LEAVE"))

    result = await run_cli(bare_app, "apply", tmp_path)

    assert result.exit_code == 1
    assert f"{tmp_path}/b.yaml:7: error: " in result.stderr
    assert f"{tmp_path}/c.yaml:2: error: {tmp_path}/a.yaml has this name too." in result.stderr
    assert await get_published_versions(bare_app) == {}


async def test_apply_requires_force_to_overwrite_unpublished_edits(bare_app, tmp_path):
    app, file = bare_app, tmp_path / "leave.yaml"
    file.write_text(LEAVE_YAML)
    await run_cli(app, "apply", file)
    (template,) = (await app.execute_query("{ templates { nodes { id } } }"))["nodes"]
    update_mutation = f"""mutation($id: ID!, $source: String) {{
        templateUpdate(id: $id, input: {{source: $source}}) {{ {USER_ERRORS} }} }}"""
    assert_ok(
        await app.execute_query(
            update_mutation, id=template["id"], source=LEAVE_YAML.replace("days: 1", "days: 2")
        )
    )
    file.write_text(LEAVE_YAML.replace("days: 1", "days: 3"))

    assert "unpublished edits" in (await run_cli(app, "apply", file)).stderr
    assert "days: 2" in (await run_cli(app, "export", "leave", "--draft")).stdout
    assert "days: 1" in (await run_cli(app, "export", template["id"])).stdout

    assert (await run_cli(app, "apply", file, "--force")).exit_code == 0
    assert "days: 3" in (await run_cli(app, "export", "Leave")).stdout
    assert "There is no template `Lave`" in (await run_cli(app, "export", "Lave")).stderr


async def test_export_round_trips_and_writes_only_inside_directory(bare_app, tmp_path):
    app, directory = bare_app, tmp_path / "out"
    directory.mkdir()
    (directory / "mine.yaml").write_text(LEAVE_YAML)
    await run_cli(app, "apply", directory, EXAMPLES / "purchase.yaml")
    for name in ("../../etc/Raise", "etc raise", "People"):
        await app.publish_template({"id": "NO", "type": "PARALLEL_GATEWAY"}, name=name)

    assert (await run_cli(app, "export", "--to", directory)).exit_code == 0

    assert {path.stem for path in directory.iterdir()} == {
        "mine",
        "purchase-request",
        "etc-raise",
        "etc-raise-2",
        "people-2",
    }
    assert (directory / "mine.yaml").read_text() == LEAVE_YAML
    assert (await run_cli(app, "apply", directory)).stdout.count("is unchanged") == 5
