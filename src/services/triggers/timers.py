"""Fires what is due: timers, retries, deadlines, schedules, and continuations of inline steps."""

import asyncio
import logging
import time
from collections import deque
from datetime import datetime, timedelta
from functools import partial

from waypost.engine.state.commands import Command, Tick
from waypost.services.core.concurrency import map_concurrently
from waypost.services.core.runtime import Runtime
from waypost.services.execution.event_waits import list_unmatched_addresses, match_waits
from waypost.services.execution.executor import CommandAttempt, execute_command, send_command
from waypost.services.triggers.schedules import fire_schedule
from waypost.store.db.database import describe_outage
from waypost.store.db.pubsub import Topic
from waypost.store.db.write_batch import WriteBatch
from waypost.store.instances import reads
from waypost.store.instances.writes import release_claim
from waypost.store.models.triggers import Schedule
from waypost.store.triggers import schedules

log = logging.getLogger(__name__)

Batches = deque[asyncio.Task[list[None]]]

BATCH_SIZE = 100
# More batches would delay requests behind a backlog of timers.
MAX_CONCURRENT_BATCHES = 4
# If a worker dies with claimed instances, they become due again after this time.
CLAIM_DURATION = timedelta(seconds=5)
MAX_JOB_SECONDS = 2


async def find_earliest_due_time(runtime: Runtime) -> datetime | None:
    return min(filter(None, await _load_earliest_due_times(runtime)), default=None)


async def _load_earliest_due_times(runtime: Runtime) -> tuple[datetime | None, datetime | None]:
    """Returns the earliest due time of any instance, and of any schedule."""
    database = runtime.database
    return await reads.find_earliest_due_time(database), await schedules.find_earliest_due_time(
        database
    )


async def fire_due(runtime: Runtime) -> None:
    if runtime.timer_claim_lock.locked():
        return
    batches: Batches = deque()
    try:
        async with runtime.timer_claim_lock:
            next_due_at = await _claim_upcoming(runtime, batches)
        # A later time may be only the expiry of this job's claim, and the timer scheduler polls
        # again before it.
        if next_due_at and next_due_at < runtime.clock.now() + CLAIM_DURATION / 2:
            runtime.database.signals.publish_signals([(Topic.DUE, str(next_due_at.timestamp()))])
    finally:
        await map_concurrently(lambda batch: batch, batches)


async def _claim_upcoming(runtime: Runtime, batches: Batches) -> datetime | None:
    """Claims instances `clock.lead` early, so that only the engine has to run at the due time.

    Returns the earliest due time that remains unclaimed.
    """
    database, clock, started_at = runtime.database, runtime.clock, time.monotonic()
    while True:
        now = clock.now()
        horizon = now + clock.lead
        if instance_ids := await reads.claim_due(
            database, horizon, now + CLAIM_DURATION, BATCH_SIZE
        ):
            batches.append(
                asyncio.create_task(
                    map_concurrently(partial(_fire_instance, runtime, horizon), instance_ids)
                )
            )
        if len(batches) >= MAX_CONCURRENT_BATCHES:
            await batches.popleft()
        is_timed_out = time.monotonic() - started_at > MAX_JOB_SECONDS
        if len(instance_ids) == BATCH_SIZE and not is_timed_out:
            continue
        _, schedule_due_at = due_times = await _load_earliest_due_times(runtime)
        if schedule_due_at and schedule_due_at <= now:
            claimed_schedules = await schedules.claim_due(
                database, now, now + CLAIM_DURATION, BATCH_SIZE
            )
            await map_concurrently(partial(_fire_schedule, runtime), claimed_schedules)
        next_due_at = min(filter(None, due_times), default=None)
        time_until_due = next_due_at - clock.now() if next_due_at else timedelta.max
        # For a due time this close, waiting here is faster than enqueueing another job.
        if time_until_due > 1.5 * clock.lead or is_timed_out:
            return next_due_at
        sleep_duration = min(
            time_until_due if next_due_at == schedule_due_at else time_until_due - clock.lead / 2,
            clock.lead / 2,
        )
        # Sleep at least 1 ms if nothing was claimed, as another worker then holds the rows.
        await asyncio.sleep(max(sleep_duration.total_seconds(), 0 if instance_ids else 0.001))


async def _fire_schedule(runtime: Runtime, schedule: Schedule) -> None:
    try:
        await fire_schedule(runtime, schedule)
    except Exception as error:
        if describe_outage(error):
            raise
        log.exception("Could not fire a schedule", extra={"template_id": schedule.template_id})


async def _fire_instance(runtime: Runtime, horizon: datetime, instance_id: str) -> None:
    addresses: list[str] = []

    async def plan_tick(attempt: CommandAttempt) -> Command | None:
        addresses[:] = await list_unmatched_addresses(attempt)
        return None if addresses else Tick()

    try:
        if state := await runtime.states.prefetch_state(instance_id):
            await runtime.clock.sleep_until(min(state.due_at or horizon, horizon))
        changes = await execute_command(runtime, instance_id, plan_tick)
        if addresses:
            # An event published before the deadline takes precedence, even if its job has not run.
            for address in addresses:
                await match_waits(runtime, address)
            changes = await send_command(runtime, instance_id, Tick())
        if not changes.activities:
            batch = WriteBatch()
            release_claim(batch, changes.state)
            await runtime.database.commit_batch(batch)
    except Exception as error:
        if describe_outage(error):
            raise
        # The instance is due again when the claim expires, and blocks no other until then.
        log.exception("Could not fire a due instance", extra={"instance_id": instance_id})
