"""Fires a schedule. The start and the update of the schedule's next time commit atomically."""

from collections import deque
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import takewhile

from waypost.engine.core import cron
from waypost.engine.core.datetimes import format_timestamp, get_zone
from waypost.engine.core.errors import UserError
from waypost.engine.state.records import TriggerType
from waypost.services.core.runtime import Runtime
from waypost.services.instances.start import record_rejected_start, start_instance
from waypost.services.instances.start_request import StartRequest, StartSupersededError
from waypost.services.templates.schedules import get_next_fire_time
from waypost.store.db.write_batch import ConflictError, WriteBatch
from waypost.store.instances.concurrency_slots import find_schedule_busy_time
from waypost.store.models.triggers import Schedule
from waypost.store.triggers import schedules
from waypost.store.triggers.schedules import ScheduleOutcome

# A due time not fired within this period counts as missed. It exceeds CLAIM_DURATION, so an expired
# claim causes no miss.
GRACE_PERIOD = timedelta(seconds=15)


async def fire_schedule(runtime: Runtime, schedule: Schedule) -> None:
    """Handles one due time. With `missed: all`, the schedule may be due again immediately."""
    database, now = runtime.database, runtime.clock.now()
    assert schedule.next_at
    active = (await runtime.tenants.get_snapshot(schedule.tenant_id)).active
    is_catching_up = active and schedule.missed == "all"
    due_at = (
        schedule.next_at
        if is_catching_up
        else _find_latest_due_time(schedule, schedule.next_at, now)
    )
    next_at = get_next_fire_time(schedule, due_at)

    async def skip_due_time(batch: WriteBatch, outcome: ScheduleOutcome, message: str) -> None:
        schedules.advance_schedule(batch, schedule, due_at, next_at, outcome, message)
        with suppress(ConflictError):
            await database.commit_batch(batch)

    async def add_schedule_advance(batch: WriteBatch, instance_id: str) -> None:
        if not await schedules.is_unchanged(database, schedule):
            raise StartSupersededError
        outcome = ScheduleOutcome.STARTED
        schedules.advance_schedule(
            batch, schedule, due_at, next_at, outcome, instance_id=instance_id
        )

    if not active:
        return await skip_due_time(WriteBatch(), ScheduleOutcome.MISSED, "The tenant was disabled.")
    if schedule.missed == "skip" and now - due_at > GRACE_PERIOD:
        return await skip_due_time(WriteBatch(), ScheduleOutcome.MISSED, "No worker was running.")
    busy_since = None
    if schedule.overlap != "allow":
        busy_since = await find_schedule_busy_time(database, schedule.template_id, schedule.id)
    # An instance that started after this due time is a catch-up, so queue behind it.
    if schedule.overlap == "skip" and busy_since and busy_since <= due_at:
        message = "The run before it had not finished."
        return await skip_due_time(WriteBatch(), ScheduleOutcome.OVERLAPPED, message)
    start_request = _build_start_request(schedule, due_at, queued=busy_since is not None)
    try:
        with suppress(StartSupersededError):
            await start_instance(runtime, start_request, add_schedule_advance)
    except UserError as error:
        batch = WriteBatch()
        message = record_rejected_start(runtime, batch, start_request, error)
        await skip_due_time(batch, ScheduleOutcome.REFUSED, message)


def _build_start_request(schedule: Schedule, due_at: datetime, queued: bool) -> StartRequest:
    schedule_data = {
        "scheduledAt": format_timestamp(due_at.astimezone(get_zone(schedule.timezone))),
        "cron": schedule.cron,
        "timezone": schedule.timezone,
    }
    return StartRequest(
        schedule.tenant_id,
        schedule.template_id,
        TriggerType.SCHEDULE,
        schedule.data | schedule_data,
        started_by=schedule.id,
        queued=queued,
    )


def _find_latest_due_time(schedule: Schedule, first: datetime, now: datetime) -> datetime:
    """Searches back from `now` in doubling spans, so a long outage is not iterated in full."""
    span = timedelta(minutes=1)
    while True:
        since = max(first, now - span)
        times = cron.iter_fire_times(schedule.cron, schedule.timezone, since)
        latest = deque(takewhile(lambda time: time <= now, times), maxlen=1)
        if latest or since == first:
            return latest[0] if latest else first
        span *= 2
