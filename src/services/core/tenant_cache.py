"""Caches each tenant's directory, templates and credentials, so that commands need no query."""

import asyncio
import contextvars
import time
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from typing import Any

from waypost.engine.core.directory import Directory
from waypost.engine.core.json_values import get_decoder
from waypost.engine.state.changes import Suspension
from waypost.store.db.database import Database
from waypost.store.tenants import directory, epochs

# A signal normally invalidates a snapshot immediately. The TTL bounds stale reads after a lost
# signal. Writes are never stale, because their commit checks the epoch.
SNAPSHOT_TTL_SECONDS = 1.0
MAX_CACHE_SIZE = 10_000


class TenantSnapshot:
    """A tenant's data at one epoch. Each value is loaded on first use."""

    def __init__(
        self, id: str, epoch: int, active: bool, is_first: bool, suspensions: tuple[Suspension, ...]
    ) -> None:
        self.id = id
        self.epoch = epoch
        self.active = active
        self.is_first = is_first
        self.suspensions = suspensions
        self.valid_until = 0.0
        self._cache: dict[Hashable, asyncio.Task[Any]] = {}

    async def get_or_load[Value](
        self, key: Hashable, load: Callable[[], Coroutine[Any, Any, Value]]
    ) -> Value:
        """Calls `load` once per epoch and `key`. Changing the value must advance the epoch."""
        task: asyncio.Task[Value] | None = self._cache.get(key)
        if task is None:
            if len(self._cache) >= MAX_CACHE_SIZE:
                self._cache.clear()
            # A new context keeps the load out of the caller's transaction, which may roll back.
            task = self._cache[key] = asyncio.create_task(load(), context=contextvars.Context())
        try:
            return task.result() if task.done() else await asyncio.shield(task)
        except Exception:
            self._cache.pop(key, None)
            raise

    def get_directory(self) -> Awaitable[Directory]:
        return self.get_or_load(
            "directory", lambda: directory.load_directory(self.id, self.is_first)
        )


class TenantCache:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._snapshots: dict[str, TenantSnapshot] = {}
        self._invalidation_count = 0

    async def get_snapshot(self, id: str) -> TenantSnapshot:
        tenant = self._snapshots.get(id)
        if tenant and tenant.valid_until > time.monotonic():
            return tenant
        return await self.refresh_snapshot(id)

    async def refresh_snapshot(self, id: str) -> TenantSnapshot:
        """Reads the epoch. Returns the cached object if and only if the epoch is unchanged."""
        invalidation_count = self._invalidation_count
        epoch, active, is_first, suspensions_json = await epochs.read_epoch(self._database, id)
        tenant = self._snapshots.get(id)
        if tenant is None or tenant.epoch < epoch:
            suspensions = get_decoder(tuple[Suspension, ...])(suspensions_json or "[]")
            tenant = self._snapshots[id] = TenantSnapshot(id, epoch, active, is_first, suspensions)
        # An invalidation during the query may refer to a later epoch than the one read.
        if invalidation_count == self._invalidation_count:
            tenant.valid_until = time.monotonic() + SNAPSHOT_TTL_SECONDS
        return tenant

    def invalidate_snapshot(self, id: str | None) -> None:
        self._invalidation_count += 1
        for tenant in (
            self._snapshots.values() if id is None else filter(None, [self._snapshots.get(id)])
        ):
            tenant.valid_until = 0.0
