"""Migrations, applied in order at startup. A released migration is never edited."""

from typing import Any

from tortoise.migrations import Migration
from tortoise.migrations.schema_generator.state import State

from waypost.store.db.database import APPS

# For `tortoise makemigrations`, which compares the models with these files and needs no data.
CONFIG = {"connections": {"default": "sqlite://:memory:"}, "apps": APPS}


class OnlyNewTables(Migration):
    """Skips Tortoise's copy of every model before each operation, which takes seconds."""

    async def apply(self, state: State, *, schema_editor: Any = None, **options: Any) -> State:
        if schema_editor is None or any(options.values()):
            return await super().apply(state, schema_editor=schema_editor, **options)
        for operation in self.operations:
            operation.state_forward(self.app_label, state)
            await operation.database_forward(self.app_label, state, state, schema_editor)
        return state
