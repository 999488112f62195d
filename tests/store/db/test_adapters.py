"""Contract tests for the private aiosqlite and Tortoise APIs that the adapters use."""

import asyncio
import contextvars
import sqlite3
import threading

import aiosqlite
import pytest
from tortoise import connections

from waypost.store.db.aiosqlite_adapter import run_in_connection_thread
from waypost.store.db.tortoise_adapter import is_sqlite_connection_busy
from waypost.store.models import InstallationFact


async def test_function_runs_on_the_connection_thread():
    thread_ids = []

    def insert_value(sqlite_connection, value):
        thread_ids.append(threading.get_ident())
        sqlite_connection.execute("INSERT INTO numbers VALUES (?)", [value])

    async with aiosqlite.connect(":memory:") as connection:
        await connection.execute("CREATE TABLE numbers (value)")
        await run_in_connection_thread(connection, insert_value, 7)

        assert await connection.execute_fetchall("SELECT value FROM numbers") == [(7,)]
    assert threading.get_ident() not in thread_ids


async def test_error_on_the_connection_thread_reaches_the_caller():
    async with aiosqlite.connect(":memory:") as connection:
        with pytest.raises(sqlite3.OperationalError, match="no such table"):
            await run_in_connection_thread(connection, sqlite3.Connection.execute, "DROP TABLE t")


@pytest.mark.only_on("sqlite")
async def test_connection_is_busy_only_while_acquired(database):
    async with connections.get("default").acquire_connection():
        assert is_sqlite_connection_busy("default")
    assert not is_sqlite_connection_busy("default")


async def test_models_work_in_a_task_with_a_fresh_context(database):
    async def create_row():
        await InstallationFact.create(id="key", value="1")

    await asyncio.create_task(create_row(), context=contextvars.Context())

    assert await InstallationFact.exists(id="key")
