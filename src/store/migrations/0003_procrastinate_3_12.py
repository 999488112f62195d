"""The queue's schema as procrastinate 3.12 has it. On SQLite nothing changes."""

from importlib import metadata
from importlib.resources import files
from typing import Any

from tortoise import migrations
from tortoise.migrations import operations as ops


async def upgrade_queue(_apps: Any, editor: Any) -> None:
    """Runs procrastinate's migration scripts that are newer than the recorded version."""
    if editor.DIALECT != "postgres":
        return
    client = editor.client
    _, [(applied,)] = await client.execute_query(
        "SELECT value FROM installation_facts WHERE id = 'procrastinate'"
    )
    scripts = files("procrastinate.sql.migrations").iterdir()
    for script in sorted(scripts, key=lambda each: each.name):
        if script.name.endswith(".sql") and _parse_version(script.name) > _parse_version(applied):
            # A transaction forbids it, and with the old processes stopped it spares no one.
            text = script.read_text(encoding="utf-8").replace("INDEX CONCURRENTLY", "INDEX")
            await client.execute_script(text)
    await client.execute_query(
        "UPDATE installation_facts SET value = $1 WHERE id = 'procrastinate'",
        [metadata.version("procrastinate")],
    )


def _parse_version(name: str) -> list[int]:
    """Of a version, or of a script's name such as `03.12.00_01_pre_add_lock_mode.sql`."""
    return [int(part) for part in name.partition("_")[0].split(".")]


class Migration(migrations.Migration):
    dependencies = [("waypost", "0002_queue_and_partial_indexes")]
    operations = [ops.RunPython(upgrade_queue)]
