"""Sleeps until just before the earliest due time, then enqueues a `FIRE_DUE` job."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta

from waypost.services.core.runtime import Runtime
from waypost.services.triggers.timers import find_earliest_due_time
from waypost.store.db.database import describe_outage
from waypost.store.db.pubsub import Topic
from waypost.store.db.write_batch import WriteBatch
from waypost.store.queue.enqueue import JobName, enqueue_job

log = logging.getLogger(__name__)

# Signals announce new due times. Polling finds the timers that a dead worker had claimed.
POLL_INTERVAL = timedelta(seconds=2)
# The job signals the next due time when it ends. Until then, another job is redundant.
POLL_DELAY_AFTER_FIRING = timedelta(seconds=1)


class TimerScheduler:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._due_at: datetime | None = None
        self._due_time_changed = asyncio.Event()

    async def run(self) -> None:
        clock = self._runtime.clock
        next_poll_at = clock.now()
        with self._runtime.database.signals.subscribe_listener(Topic.DUE, self._handle_due_signal):
            while True:
                self._due_time_changed.clear()
                now = clock.now()
                enqueue_at = self._due_at and self._due_at - clock.lead
                try:
                    if enqueue_at and enqueue_at <= now:
                        self._due_at, next_poll_at = None, now + POLL_DELAY_AFTER_FIRING
                        await self._enqueue_timer_job()
                    elif next_poll_at <= now:
                        next_poll_at = now + POLL_INTERVAL
                        self._update_due_time(await find_earliest_due_time(self._runtime))
                    else:
                        await clock.wait_for_event(
                            self._due_time_changed, min(next_poll_at, enqueue_at or next_poll_at)
                        )
                except Exception as error:
                    if not describe_outage(error):
                        log.exception(
                            "The timer scheduler failed to read due times or enqueue its job"
                        )

    def _handle_due_signal(self, timestamp: str | None) -> None:
        if timestamp:
            self._update_due_time(datetime.fromtimestamp(float(timestamp), UTC))

    def _update_due_time(self, timestamp: datetime | None) -> None:
        if timestamp and (self._due_at is None or timestamp < self._due_at):
            self._due_at = timestamp
            self._due_time_changed.set()

    async def _enqueue_timer_job(self) -> None:
        batch = WriteBatch()
        enqueue_job(batch, JobName.FIRE_DUE, {}, priority=1)
        await self._runtime.database.commit_batch(batch)
