"""The interface common to both databases: reads, group commit, transactions and outage errors."""

import asyncio
import sqlite3
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager
from contextvars import ContextVar
from datetime import datetime
from functools import partial
from typing import Any, Literal

import asyncpg
from tortoise import connections
from tortoise.backends.base.client import BaseDBAsyncClient
from tortoise.exceptions import DBConnectionError
from tortoise.transactions import in_transaction

from waypost.store.db.batcher import Batcher
from waypost.store.db.pubsub import SignalBus
from waypost.store.db.write_batch import ConflictError, ContentionError, WriteBatch

_MODEL_MODULES = (
    "base",
    "identity",
    "templates",
    "instances",
    "triggers",
    "tickets",
    "attachments",
)
APPS = {
    "waypost": {
        "models": [f"waypost.store.models.{name}" for name in _MODEL_MODULES],
        "migrations": "waypost.store.migrations",
    }
}

# Indexed by position or by column name.
Record = Any

inside_transaction = ContextVar("inside_transaction", default=False)


class Database(ABC):
    """Callers write SQL for Postgres.

    The SQLite implementation translates `$1`, `= ANY($1)`, `unnest($1::text[]) AS name(value)` and
    `FOR UPDATE SKIP LOCKED`.
    """

    dialect: Literal["postgres", "sqlite"]

    def __init__(self, url: str) -> None:
        self.url = url
        self.signals = SignalBus()
        self._commit_batcher = Batcher(self._commit_group)
        self._lookup_batchers: dict[str, Batcher[list[str], list[Record]]] = {}

    @abstractmethod
    async def open(self) -> None: ...

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def fetch_rows(self, sql: str, *args: Any) -> Sequence[Record]:
        """Runs a short read by key or index, on connections that `fetch_report` does not use."""

    @abstractmethod
    async def fetch_report(self, sql: str, *args: Any) -> Sequence[Record]:
        """Runs a read that may scan, with a query plan specific to `args`."""

    @abstractmethod
    async def write_returning(self, sql: str, *args: Any) -> Sequence[Record]:
        """Runs one write by key or index in its own transaction, and returns its rows."""

    @abstractmethod
    async def _write_transaction(
        self, batch: WriteBatch, transaction: BaseDBAsyncClient | None = None
    ) -> None:
        """Writes `batch` atomically and notifies other processes. Raises ConflictError."""

    def fetch_by_keys(self, sql: str, keys: list[str]) -> Awaitable[list[Record]]:
        """Runs `sql` with `keys` as `$1`, merged with concurrent calls that have the same `sql`.

        The first column of each row must be the key that matched it.
        """
        if sql not in self._lookup_batchers:
            self._lookup_batchers[sql] = Batcher(partial(self._fetch_key_batch, sql))
        return self._lookup_batchers[sql].submit_request(keys)

    async def _fetch_key_batch(self, sql: str, key_lists: list[list[str]]) -> list[list[Record]]:
        rows_by_key = defaultdict(list)
        for row in await self.fetch_rows(sql, list({key for keys in key_lists for key in keys})):
            rows_by_key[row[0]].append(row)
        return [[row for key in keys for row in rows_by_key.get(key, ())] for keys in key_lists]

    async def commit_batch(self, batch: WriteBatch) -> None:
        """Commits `batch` in one transaction with other waiting batches (group commit)."""
        if not await self._commit_batcher.submit_request(batch):
            await asyncio.shield(self._commit_alone(batch))

    async def _commit_group(self, batches: list[WriteBatch]) -> list[bool]:
        """Returns whether each batch was committed."""
        merged_batch = batches[0] if len(batches) == 1 else WriteBatch.from_batches(batches)
        try:
            await self._write_group(merged_batch)
        except Exception as error:
            if len(batches) == 1 or describe_outage(error):
                raise
            # Each caller retries its own batch, so that only the one that caused the error fails.
            return [False] * len(batches)
        self.signals.publish_signals(merged_batch.signals)
        return [True] * len(batches)

    async def _write_group(self, batch: WriteBatch) -> None:
        """Like `_write_transaction`, but `_commit_group` never calls it concurrently."""
        await self._write_transaction(batch)

    async def _commit_alone(self, batch: WriteBatch) -> None:
        await self._write_transaction(batch)
        self.signals.publish_signals(batch.signals)

    @asynccontextmanager
    async def open_transaction(self) -> AsyncIterator[WriteBatch]:
        """Opens a transaction for model queries, and yields a batch that commits with it.

        Do not cancel a task that is entering the transaction, or start a task inside it.
        """
        batch = WriteBatch()
        token = inside_transaction.set(True)
        # If BEGIN fails, Tortoise leaves the lost connection as this task's default, and every
        # later query in the task fails. Resetting this token restores the pool.
        connection_token = connections.set("default", connections.get("default"))
        try:
            async with in_transaction("default") as connection:
                yield batch
                await self._write_transaction(batch, connection)
        finally:
            connections.reset(connection_token)
            inside_transaction.reset(token)
        self.signals.publish_signals(batch.signals)


def to_datetime(value: Any) -> Any:
    """Converts the value of a timestamp column, which SQLite returns as text."""
    return datetime.fromisoformat(value) if isinstance(value, str) else value


class DatabaseUnavailableError(Exception):
    """A connection to the database could not be opened, was lost, or timed out."""


_OUTAGE_ERRORS = (
    DatabaseUnavailableError,
    DBConnectionError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.TooManyConnectionsError,
    asyncpg.ReadOnlySQLTransactionError,
    # Raised when a process resumes after being suspended inside a transaction.
    asyncpg.IdleInTransactionSessionTimeoutError,
)


def describe_outage(error: BaseException | None) -> str | None:
    """Returns a description if `error` is a transient database failure, and otherwise None."""
    if isinstance(error, ContentionError):
        return "The transaction conflicted with concurrent updates in every attempt."
    while error:
        sqlite_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if isinstance(error, asyncpg.DiskFullError) or sqlite_code == sqlite3.SQLITE_FULL:
            return "The database's disk is full."
        if sqlite_code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
            return "The database's file can't be written; its disk may be full."
        is_closed = type(error) in (asyncpg.InterfaceError, asyncpg.InternalClientError)
        if is_closed or isinstance(error, _OUTAGE_ERRORS) or sqlite_code == sqlite3.SQLITE_BUSY:
            return "The database is not available."
        error = None if isinstance(error, ConflictError) else error.__cause__ or error.__context__
    return None
