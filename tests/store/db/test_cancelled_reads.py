"""A cancelled read, as when a subscriber disconnects, leaves every connection usable."""

import asyncio

import pytest

CONCURRENT_READ_COUNT = 8


@pytest.mark.parametrize("method_name", ["fetch_rows", "fetch_report"])
async def test_cancelled_first_read_does_not_block_later_reads(database, method_name):
    fetch = getattr(database, method_name)
    first_reads = [asyncio.create_task(fetch("SELECT 1")) for _ in range(CONCURRENT_READ_COUNT)]
    await asyncio.sleep(0)
    for read in first_reads:
        read.cancel()
    await asyncio.wait(first_reads)

    async with asyncio.timeout(10):
        results = await asyncio.gather(*(fetch("SELECT 1") for _ in range(CONCURRENT_READ_COUNT)))

    assert [rows[0][0] for rows in results] == [1] * CONCURRENT_READ_COUNT
