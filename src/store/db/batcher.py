"""Merges concurrent requests into one database round trip."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable, Sequence


class Batcher[Request, Reply]:
    """One batch is in flight at a time while the next accumulates. A lone request has no delay.

    Cancelling a caller does not affect the batch.
    """

    def __init__(
        self,
        handle_batch: Callable[[list[Request]], Awaitable[Sequence[Reply]]],
        max_batch_size: int = 256,
    ) -> None:
        self._handle_batch = handle_batch
        self._max_batch_size = max_batch_size
        self._pending_requests: list[tuple[Request, asyncio.Future[Reply]]] = []
        self._runner: asyncio.Task[None] | None = None

    def submit_request(self, request: Request) -> asyncio.Future[Reply]:
        loop = asyncio.get_running_loop()
        reply = loop.create_future()
        self._pending_requests.append((request, reply))
        if self._runner is None:
            # A fresh context keeps the batch out of any transaction that this caller is in.
            self._runner = loop.create_task(self._process_batches(), context=contextvars.Context())
        return reply

    async def wait_until_idle(self) -> None:
        if self._runner:
            await asyncio.wait([self._runner])

    async def _process_batches(self) -> None:
        try:
            while self._pending_requests:
                batch, self._pending_requests = (
                    self._pending_requests[: self._max_batch_size],
                    self._pending_requests[self._max_batch_size :],
                )
                try:
                    replies = await self._handle_batch([request for request, _ in batch])
                except Exception as error:
                    for _, future in batch:
                        if not future.done():
                            future.set_exception(error)
                else:
                    for (_, future), reply in zip(batch, replies, strict=True):
                        if not future.done():
                            future.set_result(reply)
        finally:
            self._runner = None
