"""The SQLite database: one writer and several readers, so that a report never blocks a commit."""

import re
import sqlite3
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

import tortoise.backends.sqlite.executor  # noqa: F401  (registers the adapter that ours replaces)
from tortoise import Tortoise, connections
from tortoise.backends.base.client import BaseDBAsyncClient

from waypost.engine.core.json_values import dump_json
from waypost.settings import SetupError
from waypost.store.db.aiosqlite_adapter import run_in_connection_thread
from waypost.store.db.database import APPS, Database, Record, inside_transaction
from waypost.store.db.tortoise_adapter import initialize_tortoise, is_sqlite_connection_busy
from waypost.store.db.write_batch import ConflictError, Row, Statement, WriteBatch

MIN_SQLITE_VERSION = (3, 35)
_LOOKUP_CONNECTION = "by_key"
_REPORT_CONNECTIONS = ("report_1", "report_2", "report_3")


@lru_cache(maxsize=64)
def _format_timestamp(timestamp: datetime) -> str:
    """Always UTC and fixed-width, because SQLite compares timestamps as text."""
    return timestamp.astimezone(UTC).isoformat(" ", "microseconds")


sqlite3.register_adapter(datetime, _format_timestamp)


class SqliteDatabase(Database):
    dialect = "sqlite"

    def __init__(self, file: Path) -> None:
        super().__init__(f"sqlite://{file}")
        self.file = file

    async def open(self) -> None:
        if sqlite3.sqlite_version_info < MIN_SQLITE_VERSION:
            raise SetupError(f"Waypost needs SQLite 3.35 or newer, not {sqlite3.sqlite_version}.")
        self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.file.touch(mode=0o600)
        credentials = {
            "file_path": str(self.file),
            "busy_timeout": 5000,
            "journal_size_limit": 2**26,
        }
        pragmas = {"default": {"synchronous": "FULL", "wal_autocheckpoint": 4000}}
        pragmas |= {
            name: {"query_only": "ON"} for name in (_LOOKUP_CONNECTION, *_REPORT_CONNECTIONS)
        }
        await initialize_tortoise(
            {
                "connections": {
                    name: {
                        "engine": "tortoise.backends.sqlite",
                        "credentials": credentials | overrides,
                    }
                    for name, overrides in pragmas.items()
                },
                "apps": APPS,
                "routers": [f"{__name__}.ReadRouter"],
            }
        )
        self._writer = connections.get("default")
        self._lookup_reader = connections.get(_LOOKUP_CONNECTION)
        # Tortoise connects on first use, and never releases the connection's lock if that query is
        # cancelled while connecting. The writer connects first, as it enables the write-ahead log.
        for name in pragmas:
            await _execute_query(connections.get(name), "SELECT 1", ())

    async def close(self) -> None:
        await self._commit_batcher.wait_until_idle()
        await Tortoise.close_connections()

    async def fetch_rows(self, sql: str, *args: Any) -> Sequence[Record]:
        return await _execute_query(self._lookup_reader, sql, args)

    async def fetch_report(self, sql: str, *args: Any) -> Sequence[Record]:
        return await _execute_query(connections.get(_select_reader()), sql, args)

    async def write_returning(self, sql: str, *args: Any) -> Sequence[Record]:
        return await _execute_query(self._writer, sql, args)

    async def _write_transaction(
        self, batch: WriteBatch, transaction: BaseDBAsyncClient | None = None
    ) -> None:
        encoded_statements = [
            (statement, len(rows), _encode_rows(statement, rows))
            for statement, rows in batch.list_ordered_statements()
        ]
        async with (transaction or self._writer).acquire_connection() as connection:
            try:
                execute = _execute_statements if transaction else _execute_in_transaction
                await run_in_connection_thread(connection, execute, encoded_statements)
            except sqlite3.IntegrityError as error:
                raise ConflictError(str(error)) from error


class ReadRouter:
    """A Tortoise router that sends model reads outside a transaction to a read-only connection."""

    def db_for_read(self, model: type) -> str:
        return _select_reader()

    def db_for_write(self, model: type) -> str:
        return "default"


def _select_reader() -> str:
    if inside_transaction.get():
        return "default"
    idle_names = (name for name in _REPORT_CONNECTIONS if not is_sqlite_connection_busy(name))
    return next(idle_names, _REPORT_CONNECTIONS[-1])


async def _execute_query(
    client: BaseDBAsyncClient, sql: str, args: Sequence[Any]
) -> Sequence[Record]:
    values = [dump_json(arg) if isinstance(arg, list) else arg for arg in args]
    async with client.acquire_connection() as connection:
        rows: list[Record] = await connection.execute_fetchall(_translate_sql(sql), values)
        return rows


@lru_cache(maxsize=512)
def _translate_sql(sql: str) -> str:
    sql = sql.replace(" FOR UPDATE SKIP LOCKED", "")
    sql = re.sub(r"= ANY\((\$\d+)\)", r"IN (SELECT value FROM json_each(\1))", sql)
    sql = re.sub(r"unnest\((\$\d+)::text\[\]\) AS (\w+)\(value\)", r"json_each(\1) AS \2", sql)
    return re.sub(r"\$(\d+)", r"?\1", sql)


def _encode_rows(statement: Statement, rows: list[Row]) -> str:
    """Encodes `rows` as one JSON argument, which SQLite iterates without holding the GIL."""
    types = statement.columns.values()
    if "timestamptz" not in types:
        return dump_json(rows)
    columns = [
        [value and _format_timestamp(value) for value in column]
        if type == "timestamptz"
        else column
        for type, column in zip(types, zip(*rows, strict=True), strict=True)
    ]
    return dump_json(list(zip(*columns, strict=True)))


@lru_cache(maxsize=512)
def _build_sql(statement: Statement) -> str:
    columns = (
        f"json_extract(value, '$[{n}]') AS {name}" for n, name in enumerate(statement.columns)
    )
    sql = statement.sql.format(rows=f"(SELECT {', '.join(columns)} FROM json_each(?1)) AS v")
    return f"SELECT count(*) FROM ({sql})" if sql.startswith("SELECT") else sql


def _execute_statements(
    connection: sqlite3.Connection, encoded_statements: list[tuple[Statement, int, str]]
) -> None:
    for statement, expected_count, rows in encoded_statements:
        cursor = connection.execute(_build_sql(statement), (rows,))
        affected_count = cursor.fetchall()[0][0] if cursor.description else cursor.rowcount
        if statement.required and affected_count != expected_count:
            raise ConflictError("A row has changed since it was read.")


def _execute_in_transaction(
    connection: sqlite3.Connection, encoded_statements: list[tuple[Statement, int, str]]
) -> None:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        _execute_statements(connection, encoded_statements)
