"""Subscription streams. Each re-reads the database after a signal, so it buffers no results."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import islice

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import FINISHED_STATUSES, Activity, ActivityAction
from waypost.services.core.actors import Actor, build_not_found_error
from waypost.services.core.runtime import Runtime
from waypost.services.execution.visibility import find_instance, get_visibility_scope
from waypost.store.db.database import describe_outage
from waypost.store.db.pagination import Page, PageRequest
from waypost.store.db.pubsub import Topic
from waypost.store.instances.reads import load_activities_after
from waypost.store.instances.search import InstanceFilter, InstanceSort, search_instances

# Re-authenticates the subscriber. Raises UserError if the credential is expired or revoked.
ActorProvider = Callable[[], Awaitable[Actor]]

BATCH_SIZE = 100
POLL_INTERVAL_SECONDS = 15
MAX_PENDING_CHANGES = 10_000
# Commit order can differ from timestamp order, so a replay starts this much earlier.
COMMIT_SLACK = timedelta(seconds=15)
# Changes within this interval are sent together.
MIN_READ_INTERVAL_SECONDS = 0.05
# Earlier than any instance, and late enough that subtracting COMMIT_SLACK cannot overflow.
_MIN_REPLAY_TIME = datetime(2000, 1, 1, tzinfo=UTC)
_FINAL_ACTIONS = (ActivityAction.WORKFLOW_COMPLETED, ActivityAction.WORKFLOW_CANCELLED)


async def poll_on_change[Found](
    runtime: Runtime,
    get_actor: ActorProvider,
    read: Callable[[Actor], Awaitable[Found]],
    changed: asyncio.Event,
) -> AsyncGenerator[Found]:
    """Yields the result of `read` now and whenever `changed` is set. Retries during an outage."""
    tenant_id = (await get_actor()).tenant_id
    with runtime.database.signals.subscribe_listener(
        Topic.TENANT, lambda _: changed.set(), tenant_id
    ):
        while True:
            changed.clear()
            delay_seconds: float = POLL_INTERVAL_SECONDS
            try:
                actor = await get_actor()
                result = await read(actor)
            except Exception as error:
                if not describe_outage(error):
                    raise
                delay_seconds = 1
            else:
                yield result
                if actor.expires_at:
                    delay_seconds = min(
                        delay_seconds, (actor.expires_at - runtime.clock.now()).total_seconds()
                    )
            poll_timer = asyncio.get_running_loop().call_later(delay_seconds, changed.set)
            try:
                await changed.wait()
            finally:
                poll_timer.cancel()


async def watch_snapshots[Snapshot](
    runtime: Runtime,
    get_actor: ActorProvider,
    read_snapshot: Callable[[Actor], Awaitable[tuple[Snapshot, object]]],
    *signals: tuple[Topic, str],
) -> AsyncGenerator[Snapshot]:
    """Yields the first snapshot, and after `signals` each one whose fingerprint has changed.

    `read_snapshot` returns a snapshot and its fingerprint, which is compared with `==`.
    """
    previous_fingerprint = object()
    with runtime.database.signals.watch_signals(*signals) as changed:
        async with aclosing(
            poll_on_change(runtime, get_actor, read_snapshot, changed)
        ) as snapshots:
            async for snapshot, fingerprint in snapshots:
                if fingerprint != previous_fingerprint:
                    previous_fingerprint = fingerprint
                    yield snapshot
                await asyncio.sleep(MIN_READ_INTERVAL_SECONDS)


async def stream_instance_events(
    runtime: Runtime, get_actor: ActorProvider, instance_id: str, after: int
) -> AsyncGenerator[Activity]:
    authorized_actor: Actor | None = None

    async def read_activities(actor: Actor) -> list[Activity] | None:
        nonlocal authorized_actor
        if actor is not authorized_actor:
            state = await find_instance(runtime, actor, instance_id)
            if state is None:
                raise build_not_found_error("instance", ("instanceId",))
            if state.status in FINISHED_STATUSES and state.sequence <= after:
                return None
            # If `after` is past the end of the log, repeat this check until the log reaches it.
            authorized_actor = actor if after <= state.sequence else None
        read = partial(load_activities_after, runtime.database, instance_id, after, BATCH_SIZE)
        return await runtime.activity_reads.submit_read((instance_id, after), read)

    with runtime.database.signals.watch_signals((Topic.INSTANCE, instance_id)) as changed:
        async with aclosing(
            poll_on_change(runtime, get_actor, read_activities, changed)
        ) as batches:
            async for activities in batches:
                if activities is None:
                    return
                for activity in activities:
                    yield activity
                    after = activity.sequence
                    if activity.action in _FINAL_ACTIONS:
                        return
                if len(activities) == BATCH_SIZE:
                    changed.set()


async def stream_instance_changes(
    runtime: Runtime, get_actor: ActorProvider, filters: InstanceFilter, since: datetime | None
) -> AsyncGenerator[InstanceState]:
    """Yields the current state of each changed instance that matches: at least once, unordered."""
    backlog = _Backlog(runtime, filters, since)
    with runtime.database.signals.subscribe_listener(Topic.INSTANCE, backlog.handle_signal):
        async with aclosing(
            poll_on_change(runtime, get_actor, backlog.take_batch, backlog.changed)
        ) as batches:
            async for states in batches:
                for state in states:
                    yield state
                if not backlog.is_behind:
                    await asyncio.sleep(MIN_READ_INTERVAL_SECONDS)


class _Backlog:
    """A subscriber's undelivered changes: signalled instance ids, and time ranges to replay."""

    def __init__(self, runtime: Runtime, filters: InstanceFilter, since: datetime | None) -> None:
        self.changed = asyncio.Event()
        self._runtime = runtime
        self._filters = filters
        self._selected_ids = None if filters.ids is None else set(filters.ids)
        # Instance id -> time of its first signal, oldest first.
        self._pending: dict[str, datetime] = {}
        # The start time and cursor of the replay in progress, and the start time of the next.
        self._replay: tuple[datetime, str | None] | None = None
        self._missed_since = since and max(since, _MIN_REPLAY_TIME)
        self._overflowed = False
        self._last_read_at = runtime.clock.now()

    @property
    def is_behind(self) -> bool:
        return bool(self._replay or self._missed_since) or len(self._pending) >= BATCH_SIZE

    def handle_signal(self, instance_id: str | None) -> None:
        if instance_id is None:
            self._schedule_replay()
        elif instance_id in self._pending or not (
            self._selected_ids is None or instance_id in self._selected_ids
        ):
            return
        elif len(self._pending) < MAX_PENDING_CHANGES:
            self._pending[instance_id] = self._runtime.clock.now()
        else:
            # A subscriber that is still replaying is not disconnected, as every reconnect would
            # overflow again.
            self._overflowed |= not (self._replay or self._missed_since)
            self._schedule_replay()
        self.changed.set()

    async def take_batch(self, actor: Actor) -> list[InstanceState]:
        if self._missed_since and self._overflowed:
            raise UserError(
                ErrorCode.SLOW_CONSUMER,
                f"More than {MAX_PENDING_CHANGES:,} changes were pending. Subscribe again with "
                f'since: "{self._missed_since.isoformat()}".',
            )
        now = self._runtime.clock.now()
        if self._missed_since and not self._replay:
            self._replay, self._missed_since = (self._missed_since - COMMIT_SLACK, None), None
        if self._replay:
            since, cursor = self._replay
            # A replay may scan the table, so it bypasses the coalescer.
            page = await self._prepare_search(
                actor, replace(self._filters, updated_after=since), cursor
            )()
            self._replay = (since, page.get_cursor(-1)) if page.has_next else None
            states = page.nodes
        else:
            states = await self._take_pending(actor)
        self._last_read_at = now
        if self._pending or self.is_behind:
            self.changed.set()
        return states

    async def _take_pending(self, actor: Actor) -> list[InstanceState]:
        # Removed before the read, so that a change during the read is queued again.
        pending_batch = {
            id: self._pending.pop(id) for id in list(islice(self._pending, BATCH_SIZE))
        }
        if not pending_batch:
            return []
        read = self._prepare_search(actor, replace(self._filters, ids=list(pending_batch)))
        try:
            page = await self._runtime.search_reads.submit_read(repr(read), read)
        except Exception:
            self._pending = pending_batch | {
                instance_id: signalled_at
                for instance_id, signalled_at in self._pending.items()
                if instance_id not in pending_batch
            }
            raise
        return page.nodes

    def _prepare_search(
        self, actor: Actor, filters: InstanceFilter, cursor: str | None = None
    ) -> Callable[[], Awaitable[Page[InstanceState]]]:
        visibility, request = get_visibility_scope(actor), PageRequest(BATCH_SIZE, cursor)
        order = (InstanceSort.UPDATED_AT, False)
        return partial(
            search_instances,
            self._runtime.database,
            visibility,
            filters,
            request,
            *order,
        )

    def _schedule_replay(self) -> None:
        timestamps = (self._missed_since, self._last_read_at, *islice(self._pending.values(), 1))
        self._missed_since = min(filter(None, timestamps))
        self._pending.clear()
