"""Caches the most recently written instance states, so that consecutive commands need no read."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import FINISHED_STATUSES
from waypost.store.db.database import Database
from waypost.store.instances.reads import load_revisions, load_states

MAX_CACHED_STATES = 1000
MAX_CACHED_BYTES = 4 * 2**20
# A finished instance never changes, but retention may delete it.
FINISHED_STATE_TTL_SECONDS = 10


class StateCache:
    """A cached state may be stale. A commit based on it then fails with a conflict."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._states: OrderedDict[str, InstanceState] = OrderedDict()
        self._cached_at: dict[str, float] = {}
        self._data_bytes = 0
        self._locks: dict[str, tuple[asyncio.Lock, int]] = {}

    def get_cached(self, id: str) -> InstanceState | None:
        return self._states.get(id)

    async def load_current(self, id: str) -> InstanceState | None:
        """Returns the latest committed state, from the cache if its revision is current."""
        if state := self._states.get(id):
            if (
                state.status in FINISHED_STATUSES
                and time.monotonic() - self._cached_at[id] < FINISHED_STATE_TTL_SECONDS
            ):
                return state
            stored_revision = (await load_revisions(self._database, [id])).get(id)
            # This process may have committed a later revision during the query.
            state = self._states.get(id, state)
            if stored_revision and state.revision >= stored_revision:
                return state
        return (await load_states(self._database, [id])).get(id)

    async def prefetch_state(self, id: str) -> InstanceState | None:
        """Loads the state into the cache, ahead of an expected command."""
        if (
            id not in self._states
            and (state := await self.load_current(id))
            and id not in self._states
        ):
            self.store_state(state)
        return self._states.get(id)

    def store_state(self, state: InstanceState) -> None:
        self.evict_state(state.origin.id)
        self._states[state.origin.id] = state
        self._cached_at[state.origin.id] = time.monotonic()
        self._data_bytes += state.data_bytes
        while len(self._states) > 1 and (
            len(self._states) > MAX_CACHED_STATES or self._data_bytes > MAX_CACHED_BYTES
        ):
            self.evict_state(next(iter(self._states)))

    def evict_state(self, id: str) -> None:
        if state := self._states.pop(id, None):
            del self._cached_at[id]
            self._data_bytes -= state.data_bytes

    @asynccontextmanager
    async def lock_instance(self, id: str) -> AsyncIterator[None]:
        """Serializes this process's work on `id`, which would otherwise conflict on commit."""
        lock, user_count = self._locks.get(id) or (asyncio.Lock(), 0)
        self._locks[id] = (lock, user_count + 1)
        try:
            async with lock:
                yield
        finally:
            lock, user_count = self._locks.pop(id)
            if user_count > 1:
                self._locks[id] = (lock, user_count - 1)
