"""Adds the history of event waits, and records the open waits in it."""

from typing import Any

from tortoise import fields, migrations
from tortoise.indexes import Index
from tortoise.migrations import operations as ops

from waypost.store.fields import KeyField

# A wait's id is its instance's id, a dot and seven digits.
RECORD_OPEN_WAITS = """
INSERT INTO event_wait_history (id, address, instance_created_at)
SELECT w.id, w.address, i.created_at
FROM event_waits w JOIN instances i ON i.id = substr(w.id, 1, length(w.id) - 8)
"""


async def record_open_waits(_apps: Any, editor: Any) -> None:
    await editor.client.execute_query(RECORD_OPEN_WAITS)


class Migration(migrations.Migration):
    dependencies = [("waypost", "0004_template_sources")]

    operations = [
        ops.CreateModel(
            name="EventWaitHistory",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("address", KeyField()),
                ("instance_created_at", fields.DatetimeField(auto_now=False, auto_now_add=False)),
            ],
            options={
                "table": "event_wait_history",
                "app": "waypost",
                "indexes": [Index(fields=["address", "instance_created_at"])],
                "pk_attr": "id",
                "table_description": (
                    "A wait, open or closed, under the id of its execution. "
                    "Deleted with its instance."
                ),
            },
            bases=["Keyed"],
        ),
        ops.RunPython(record_open_waits),
    ]
