"""The only module that uses aiosqlite's private API. Contract tests are in test_adapters.py."""

import sqlite3
from collections.abc import Callable

import aiosqlite


async def run_in_connection_thread[*Args](
    connection: aiosqlite.Connection,
    function: Callable[[sqlite3.Connection, *Args], None],
    *args: *Args,
) -> None:
    """Calls `function` with the underlying `sqlite3` connection, on that connection's thread.

    The public API switches threads for each statement, which made an in-memory transaction of six
    inserts about seven times slower on a loaded two-core machine. A single call also cannot be
    cancelled between BEGIN and COMMIT.
    """
    await connection._execute(function, connection._conn, *args)  # type: ignore[no-untyped-call]
