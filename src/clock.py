"""The only source of the current time, so that tests can substitute a fake clock."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime, timedelta


class Clock:
    # How long before a due time a worker claims and prefetches the instance.
    lead = timedelta(milliseconds=100)

    def now(self) -> datetime:
        return datetime.now(UTC)

    async def wait_for_event(self, interruption: asyncio.Event, until: datetime) -> None:
        """Returns at `until`, or as soon as `interruption` is set."""
        with suppress(TimeoutError):
            async with asyncio.timeout((until - self.now()).total_seconds()):
                await interruption.wait()

    async def sleep_until(self, timestamp: datetime) -> None:
        """Sleeps until `timestamp`, which must be at most `lead` ahead.

        Never returns early, although the event loop's timers may fire early.
        """
        while (seconds := (timestamp - self.now()).total_seconds()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(seconds)
