"""Copies an installation from SQLite to an empty Postgres database.

Tortoise cannot bind a model to two backends in one process, so it only migrates the target. Tables
and columns are found by introspection, so a new model needs no change here.
"""

import sqlite3
from collections.abc import Callable, Iterator
from datetime import datetime
from graphlib import TopologicalSorter
from typing import Any

import asyncpg

from waypost.settings import Settings, SetupError, get_secret_value
from waypost.store.connect import lock_sqlite_file, open_database
from waypost.store.db.database import DatabaseUnavailableError
from waypost.store.db.postgres_connection import ConnectionFactory
from waypost.store.db.sqlite_readonly import open_read_only, require_database_file

_JOBS_TABLE = "procrastinate_jobs"
# The SQLite expression for each job column. A running job is requeued with one more attempt.
_JOB_COLUMNS = {
    **{name: name for name in ("queue_name", "task_name", "priority", "args", "scheduled_at")},
    "attempts": "attempts + (status = 'doing')",
}
# Excludes the rows that the migrations insert, which the target already has.
_ROW_FILTERS = {"installation_facts": "id <> 'procrastinate'"}
_CONVERTERS: dict[str, Callable[[Any], Any]] = {
    "timestamptz": datetime.fromisoformat,
    "bool": bool,
}


async def copy_database(source: Settings, target: Settings) -> dict[str, int]:
    """Copies in one transaction, and returns the row count of each table."""
    require_database_file(source.sqlite_file)
    try:
        with lock_sqlite_file(source), open_read_only(source.sqlite_file) as sqlite:
            # Reads one snapshot, because commands such as `waypost sweep` write without the lock.
            sqlite.execute("BEGIN")
            tables = _list_tables(sqlite)
            async with open_database(target):
                pass
            postgres = await ConnectionFactory(
                get_secret_value(target.database_url) or ""
            ).connect()
            try:
                async with postgres.transaction():
                    await _lock_and_validate_target(sqlite, postgres, tables)
                    return {table: await _copy_table(sqlite, postgres, table) for table in tables}
            finally:
                await postgres.close()
    except (
        OSError,
        DatabaseUnavailableError,
        sqlite3.Error,
        asyncpg.PostgresError,
        asyncpg.InterfaceError,
    ) as error:
        raise SetupError(f"The copy failed, and left no rows behind: {error}") from None


def _list_tables(sqlite: sqlite3.Connection) -> list[str]:
    """Returns the table names, each after the tables that its foreign keys refer to."""
    table_rows = sqlite.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'tortoise_migrations' "
        "AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'procrastinate_*' ORDER BY name"
    )
    references_sql = 'SELECT "table" FROM pragma_foreign_key_list(?1) WHERE "table" <> ?1'
    dependencies = {
        name: [t for (t,) in sqlite.execute(references_sql, [name])]
        for (name,) in table_rows.fetchall()
    }
    return [*TopologicalSorter(dependencies).static_order(), _JOBS_TABLE]


async def _lock_and_validate_target(
    sqlite: sqlite3.Connection, postgres: asyncpg.Connection, tables: list[str]
) -> None:
    migrations_sql = "SELECT name FROM tortoise_migrations"
    if set(sqlite.execute(migrations_sql)) != set(map(tuple, await postgres.fetch(migrations_sql))):
        raise SetupError(
            "The SQLite database has the schema of another version of Waypost. Run `waypost "
            "migrate` on it."
        )
    await postgres.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
    for table in tables:
        if await postgres.fetchval(f"SELECT 1 {_build_from_clause(table)} LIMIT 1"):
            raise SetupError(
                f"The Postgres database is not empty: it has rows in {table}. "
                "Create a new one, and don't serve it before the copy."
            )


async def _copy_table(sqlite: sqlite3.Connection, postgres: asyncpg.Connection, table: str) -> int:
    statement = await postgres.prepare(f"SELECT * FROM {table}")
    types = {column.name: column.type.name for column in statement.get_attributes()}
    expressions = _JOB_COLUMNS if table == _JOBS_TABLE else {name: f'"{name}"' for name in types}
    converters = [_CONVERTERS.get(types[name]) for name in expressions]

    def iter_records() -> Iterator[list[Any]]:
        # Insertion order, which preserves the jobs' order in the queue.
        sql = f"SELECT {', '.join(expressions.values())} {_build_from_clause(table)} ORDER BY rowid"
        for row in sqlite.execute(sql):
            yield [
                convert(value) if convert and value is not None else value
                for convert, value in zip(converters, row, strict=True)
            ]

    await postgres.copy_records_to_table(table, records=iter_records(), columns=list(expressions))
    count_sql = f"SELECT count(*) {_build_from_clause(table)}"
    (expected_count,), copied_count = (
        sqlite.execute(count_sql).fetchone(),
        await postgres.fetchval(count_sql),
    )
    if copied_count != expected_count:
        raise SetupError(
            f"{table} has {expected_count} rows, but {copied_count} were copied. The copy was "
            "rolled back."
        )
    await postgres.execute(f"ANALYZE {table}")
    return int(copied_count)


def _build_from_clause(table: str) -> str:
    return f"FROM {table} WHERE {_ROW_FILTERS.get(table, 'true')}"
