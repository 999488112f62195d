"""Applies pending migrations at startup, in one transaction and under a lock."""

import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from tortoise.backends.base.client import BaseDBAsyncClient
from tortoise.migrations.executor import MigrationExecutor
from tortoise.migrations.recorder import MigrationRecorder
from tortoise.migrations.schema_editor.asyncpg import AsyncpgSchemaEditor
from tortoise.migrations.schema_editor.sqlite import SqliteSchemaEditor
from tortoise.transactions import in_transaction

from waypost.settings import SetupError
from waypost.store import migrations
from waypost.store.db.database import APPS, Database

_ADVISORY_LOCK_ID = int.from_bytes(b"waypost")
_HAS_MIGRATIONS_TABLE_SQL = {
    "postgres": "SELECT 1 WHERE to_regclass('tortoise_migrations') IS NOT NULL",
    "sqlite": "SELECT 1 FROM sqlite_master WHERE name = 'tortoise_migrations'",
}


async def apply_migrations(database: Database) -> None:
    available_names = {module.name for module in pkgutil.iter_modules(migrations.__path__)}
    applied_names = await _list_applied_migrations(database)
    if unknown_names := applied_names - available_names:
        raise SetupError(
            "This database was written by a newer Waypost (it has migration "
            f"{max(unknown_names)}). "
            "Upgrade Waypost, or restore a backup from before that upgrade."
        )
    if applied_names == available_names:
        return
    async with _lock_migrations(database) as connection:
        editor_class = AsyncpgSchemaEditor if database.dialect == "postgres" else SqliteSchemaEditor
        await MigrationRecorder(connection).ensure_schema(editor_class(connection, atomic=False))
    # Tortoise records a migration after committing it. An outer transaction makes the two atomic.
    async with _lock_migrations(database) as connection:
        executor = MigrationExecutor(connection, APPS)
        executor.recorder = _ExistingTableRecorder(connection)
        await executor.migrate()


@asynccontextmanager
async def _lock_migrations(database: Database) -> AsyncIterator[BaseDBAsyncClient]:
    async with in_transaction("default") as connection:
        if database.dialect == "postgres":
            await connection.execute_query("SELECT pg_advisory_xact_lock($1)", [_ADVISORY_LOCK_ID])
        yield connection


class _ExistingTableRecorder(MigrationRecorder):
    async def ensure_schema(self, schema_editor: Any) -> None:
        """Does nothing: the base method runs a script, which ends the transaction on SQLite."""


async def _list_applied_migrations(database: Database) -> set[str]:
    if not await database.fetch_report(_HAS_MIGRATIONS_TABLE_SQL[database.dialect]):
        return set()
    return {name for (name,) in await database.fetch_report("SELECT name FROM tortoise_migrations")}
