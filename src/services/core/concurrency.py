"""Helpers that run operations concurrently and deduplicate concurrent reads."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Iterable
from operator import call
from typing import Any

from waypost.store.db.batcher import Batcher

type _KeyedRead = tuple[Hashable, Callable[[], Awaitable[Any]]]


async def map_concurrently[Argument, Result](
    function: Callable[[Argument], Awaitable[Result]], arguments: Iterable[Argument]
) -> list[Result]:
    """Calls `function` on all `arguments` concurrently, so that the calls share group commits.

    Raises the first exception only after every call has finished.
    """
    results = []
    for outcome in await asyncio.gather(*map(function, arguments), return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome
        results.append(outcome)
    return results


class ReadCoalescer:
    """Runs reads one batch at a time. Reads in a batch that have equal keys run only once."""

    def __init__(self, max_batch_size: int = 2000) -> None:
        self._batcher = Batcher(self._run_batch, max_batch_size)

    def submit_read[Result](
        self, key: Hashable, read: Callable[[], Awaitable[Result]]
    ) -> Awaitable[Result]:
        return self._batcher.submit_request((key, read))

    async def _run_batch(self, requests: list[_KeyedRead]) -> list[Any]:
        reads = dict(requests)
        results = dict(zip(reads, await map_concurrently(call, reads.values()), strict=True))
        return [results[key] for key, _ in requests]
