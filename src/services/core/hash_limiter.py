"""Limits how many password hashes run and queue in one process."""

import asyncio
import unicodedata
from collections.abc import Callable

from waypost.engine.core.errors import ErrorCode, UserError

# A hash uses 64 MiB and one core, so unbounded sign-ins would starve workflow execution.
MAX_CONCURRENT_HASHES = 2
MAX_QUEUED_HASHES = 100


class HashLimiter:
    def __init__(self) -> None:
        self._semaphore = asyncio.Semaphore(MAX_CONCURRENT_HASHES)
        self._queued_count = 0

    async def run_hash[Result](self, function: Callable[[str], Result], password: str) -> Result:
        """Calls `function` with the normalized `password` in a thread."""
        if self._queued_count >= MAX_QUEUED_HASHES:
            raise UserError(
                ErrorCode.RATE_LIMITED, "Too many people are signing in. Try again shortly."
            )
        self._queued_count += 1
        try:
            async with self._semaphore:
                # Keyboards differ in how they encode the same accented letter.
                return await asyncio.to_thread(function, unicodedata.normalize("NFKC", password))
        finally:
            self._queued_count -= 1
