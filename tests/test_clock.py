"""Sleeping until a timestamp."""

import asyncio
from datetime import timedelta

from support.harness import FakeClock


async def test_sleep_until_never_returns_before_timestamp():
    clock = FakeClock()
    sleep_task = asyncio.create_task(clock.sleep_until(clock.now() + timedelta(microseconds=1)))
    for _ in range(100):
        await asyncio.sleep(0)
    assert not sleep_task.done()

    clock.advance_time(microseconds=1)
    async with asyncio.timeout(5):
        await sleep_task
