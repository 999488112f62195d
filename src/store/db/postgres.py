"""The Postgres database. A batch is one statement: one round trip, with no lock held after it."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import asyncpg
from tortoise import Tortoise, connections
from tortoise.backends.asyncpg.client import AsyncpgDBClient
from tortoise.backends.base.client import BaseDBAsyncClient

from waypost.engine.core.json_values import decode_json, dump_json
from waypost.store.db.database import APPS, Database, DatabaseUnavailableError, Record
from waypost.store.db.postgres_connection import ConnectionFactory
from waypost.store.db.tortoise_adapter import initialize_tortoise
from waypost.store.db.write_batch import ConflictError, Statement, WriteBatch
from waypost.store.ids import generate_id

log = logging.getLogger(__name__)

CHANNEL = "waypost"
# A NOTIFY payload is limited to 8,000 bytes, and the longest signal value, a queue name, to 128.
SIGNALS_PER_NOTIFICATION = 48

_STATEMENT_CACHE_OPTIONS: dict[str, Any] = {
    "statement_cache_size": 256,
    # A plan created while a table was small is replaced soon after the table grows.
    "max_cached_statement_lifetime": 10,
}
_COMMAND_TIMEOUT_OPTIONS: dict[str, Any] = {"command_timeout": 10}
_SESSION_SETTINGS = {
    "jit": "off",
    # A suspended process must not hold its locks indefinitely.
    "idle_in_transaction_session_timeout": "10s",
}
# These statements use keys, but a generic plan created for a small table would keep scanning it.
_KEY_LOOKUP_SETTINGS = {
    "plan_cache_mode": "force_generic_plan",
    "enable_seqscan": "off",
    "enable_hashjoin": "off",
    "enable_mergejoin": "off",
    # A group commit that waits for a row lock fails, and its batches are retried individually.
    "lock_timeout": "500ms",
}
_CONFLICT_ERRORS = (
    asyncpg.IntegrityConstraintViolationError,
    asyncpg.TransactionRollbackError,
    asyncpg.LockNotAvailableError,
    asyncpg.CardinalityViolationError,
)


class PostgresDatabase(Database):
    dialect = "postgres"

    def __init__(self, url: str, pool_size: int) -> None:
        super().__init__(url)
        self.connection_factory = ConnectionFactory(url)
        self._pool_size = pool_size
        self._process_id = generate_id()
        self._listener_connection: asyncpg.Connection | None = None
        self._is_listener_connection_busy = False

    async def open(self) -> None:
        factory = self.connection_factory
        await factory.verify_server()
        self.pool = await _create_pool(
            factory,
            self._pool_size,
            _SESSION_SETTINGS | _KEY_LOOKUP_SETTINGS,
            **_COMMAND_TIMEOUT_OPTIONS,
        )
        # Tortoise deep-copies credentials, but not a function in them.
        credentials = {"get_factory": lambda: factory, "maxsize": self._pool_size}
        await initialize_tortoise(
            {
                "connections": {"default": {"engine": __name__, "credentials": credentials}},
                "apps": APPS,
            }
        )
        self._listening = asyncio.Event()
        self._listener_task = asyncio.create_task(self._maintain_listener())
        listening_task = asyncio.create_task(self._listening.wait())
        await asyncio.wait(
            [listening_task, self._listener_task], return_when=asyncio.FIRST_COMPLETED
        )
        listening_task.cancel()
        if self._listener_task.done():
            await self.close()
            self._listener_task.result()

    async def close(self) -> None:
        await self._commit_batcher.wait_until_idle()
        self._listener_task.cancel()
        await asyncio.wait([self._listener_task])
        self.pool.terminate()
        await Tortoise.close_connections()

    async def fetch_rows(self, sql: str, *args: Any) -> Sequence[Record]:
        async with self.pool.acquire() as connection:
            return await _fetch_or_terminate(connection, sql, *args)

    write_returning = fetch_rows

    async def fetch_report(self, sql: str, *args: Any) -> Sequence[Record]:
        async with connections.get("default").acquire_connection() as connection:
            return await _fetch_or_terminate(connection, sql, *args)

    async def _write_transaction(
        self, batch: WriteBatch, transaction: BaseDBAsyncClient | None = None
    ) -> None:
        async with (
            transaction.acquire_connection() if transaction else self.pool.acquire() as connection
        ):
            await self._write_on(connection, batch)

    async def _write_group(self, batch: WriteBatch) -> None:
        """Writes on the LISTEN connection if it is free.

        This process's own notifications then arrive with the response, without waking a second
        Postgres backend.
        """
        if self._listener_connection is None or self._is_listener_connection_busy:
            return await self._write_transaction(batch)
        self._is_listener_connection_busy = True
        try:
            return await self._write_on(self._listener_connection, batch)
        finally:
            self._is_listener_connection_busy = False

    async def _write_on(self, connection: asyncpg.Connection, batch: WriteBatch) -> None:
        statement_rows = batch.list_ordered_statements()
        signals = list(batch.signals)
        notifications = [
            dump_json([self._process_id, signals[start : start + SIGNALS_PER_NOTIFICATION]])
            for start in range(0, len(signals), SIGNALS_PER_NOTIFICATION)
        ]
        columns = [column for _, rows in statement_rows for column in zip(*rows, strict=True)]
        sql = _build_combined_statement(tuple(statement for statement, _ in statement_rows))
        try:
            await _fetch_or_terminate(connection, sql, notifications, *columns)
        except _CONFLICT_ERRORS as error:
            raise ConflictError(str(error)) from error

    async def _maintain_listener(self) -> None:
        """Reconnects after any error, except that an error before the first LISTEN is raised."""
        has_listened = False
        while True:
            try:
                connection = await self.connection_factory.connect(
                    _SESSION_SETTINGS | _KEY_LOOKUP_SETTINGS,
                    **_STATEMENT_CACHE_OPTIONS,
                    **_COMMAND_TIMEOUT_OPTIONS,
                )
                try:
                    await self._listen_on(connection)
                finally:
                    self._listener_connection = None
                    connection.terminate()
            except Exception as error:
                has_listened = has_listened or self._listening.is_set()
                if not has_listened:
                    raise
                if self._listening.is_set():
                    log.warning("Lost the database connection (%r); reconnecting", error)
                    await self._expire_pools()
                self._listening.clear()
            await asyncio.sleep(0.5)

    async def _expire_pools(self) -> None:
        """Expires pooled connections, which are probably dead too and would each cost a timeout."""
        for pool in filter(None, (self.pool, connections.get("default").pool)):
            await pool.expire_connections()

    async def _listen_on(self, connection: asyncpg.Connection) -> None:
        terminated = asyncio.Event()
        connection.add_termination_listener(lambda _: terminated.set())
        await connection.add_listener(CHANNEL, self._handle_notification)
        self._listener_connection = connection
        self._listening.set()
        self.signals.notify_all_listeners()
        while not terminated.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(terminated.wait(), 2)
            # A half-open connection is detected only by using it.
            if not self._is_listener_connection_busy:
                await self._write_group(WriteBatch())
        raise DatabaseUnavailableError("The server closed the connection.")

    def _handle_notification(
        self, _connection: Any, _pid: int, _channel: str, payload: str
    ) -> None:
        # `payload` is `["<process id>", signals]`. This process has already published its own.
        if not payload.startswith(self._process_id, 2):
            self.signals.publish_signals(decode_json(payload)[1])


async def _fetch_or_terminate(connection: asyncpg.Connection, sql: str, *args: Any) -> list[Record]:
    try:
        rows: list[Record] = await connection.fetch(sql, *args)
    except OSError as error:
        # After a timeout, asyncpg would wait as long again for the server to confirm the cancel.
        connection.terminate()
        raise DatabaseUnavailableError(repr(error)) from error
    return rows


@lru_cache(maxsize=1024)
def _build_combined_statement(statements: tuple[Statement, ...]) -> str:
    ctes = []
    select_expressions = [f"(SELECT count(pg_notify('{CHANNEL}', n)) FROM unnest($1::text[]) AS n)"]
    parameter_number = 2
    for index, statement in enumerate(statements):
        arrays = [
            f"${parameter_number + n}::{type}[]"
            for n, type in enumerate(statement.columns.values())
        ]
        rows = f"unnest({', '.join(arrays)}) AS v({', '.join(statement.columns)})"
        sql = (statement.postgres_sql or statement.sql).format(rows=rows)
        if statement.required and not sql.startswith("SELECT"):
            sql += " RETURNING 1"
        ctes.append(f"part{index} AS ({sql})")
        affected_count_sql = f"(SELECT count(*) FROM part{index})"
        if statement.required:
            select_expressions.append(
                f"waypost_require({affected_count_sql} = cardinality({arrays[0]}))"
            )
        elif sql.startswith("SELECT"):
            # Postgres does not execute an unreferenced SELECT in a WITH clause.
            select_expressions.append(affected_count_sql)
        parameter_number += len(arrays)
    return f"{'WITH ' if ctes else ''}{', '.join(ctes)} SELECT {', '.join(select_expressions)}"


async def _create_pool(
    factory: ConnectionFactory, size: int, settings: dict[str, str], **options: Any
) -> asyncpg.Pool:
    async def skip_session_reset(_: asyncpg.Connection) -> None:
        """No query changes session state, and a reset would double the round trips."""

    async def connect(_dsn: None, **connect_options: Any) -> asyncpg.Connection:
        return await factory.connect(settings, **connect_options)

    return await asyncpg.create_pool(
        connect=connect,
        min_size=0,
        max_size=size,
        **_STATEMENT_CACHE_OPTIONS,
        reset=skip_session_reset,
        **options,
    )


class _UrlClient(AsyncpgDBClient):
    """Connects through `ConnectionFactory`, because Tortoise's URL parser lacks `sslmode`."""

    pool: asyncpg.Pool | None = None

    async def create_pool(self, **options: Any) -> asyncpg.Pool:
        settings = _SESSION_SETTINGS | {"plan_cache_mode": "force_custom_plan"}
        self.pool = await _create_pool(options["get_factory"](), options["max_size"], settings)
        return self.pool


# Tortoise looks this name up in the module that `engine` names.
client_class = _UrlClient
