"""Streaming responses: cancellation at shutdown, and timeouts for clients that stop reading."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from aiohttp import web
from aiohttp.http import HttpProcessingError

from waypost.web.requests import RUNTIME

STREAMS = web.AppKey("streams", set[asyncio.Task[object]])
# Must fit in a WebSocket close frame (123 bytes).
SLOW_CONSUMER_MESSAGE = (
    "The client stopped reading (WAYPOST_CLIENT_TIMEOUT_SECONDS). Subscribe again to resume."
)
_CHECKS_PER_TIMEOUT = 4
# A transport applies backpressure at 64 KiB, and a character can take four bytes.
_NON_BLOCKING_WRITE_BYTES = 8192


def _is_server_error(record: logging.LogRecord) -> bool:
    error = record.exc_info and record.exc_info[1]
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError)


# aiohttp logs a traceback for each malformed request, which would let any client flood the log.
SERVER_LOG = logging.getLogger("waypost.http")
SERVER_LOG.addFilter(_is_server_error)


def get_origin(request: web.Request) -> str:
    return f"{request.scheme}://{request.host}"


@contextmanager
def track_stream(request: web.Request) -> Iterator[None]:
    task = asyncio.current_task()
    assert task
    request.app[STREAMS].add(task)
    try:
        yield
    finally:
        request.app[STREAMS].discard(task)


async def cancel_streams(app: web.Application) -> None:
    for task in app[STREAMS]:
        task.cancel()


async def write_with_timeout[Data: (str, bytes)](
    request: web.Request, write: Callable[[Data], Awaitable[None]], data: Data
) -> None:
    """Raises TimeoutError if the client has stopped reading. All of `data` is still buffered."""
    transport = request.transport
    if transport and transport.get_write_buffer_size() + len(data) < _NON_BLOCKING_WRITE_BYTES:
        return await write(data)
    async with asyncio.timeout(request.app[RUNTIME].settings.client_timeout_seconds):
        return await write(data)


@asynccontextmanager
async def drop_stalled_clients(server: web.Server, timeout_seconds: float) -> AsyncIterator[None]:
    """Aborts each connection whose write buffer has not drained for twice `timeout_seconds`.

    A graceful close would wait indefinitely. A stream sends `SLOW_CONSUMER_MESSAGE` after one
    timeout, so a client that resumes before the second still receives it. Polling in a background
    task adds no cost to requests.
    """

    async def monitor_transports() -> None:
        # For each transport: its buffer size, and the number of consecutive checks at that size.
        backlogs: dict[asyncio.Transport, tuple[int, int]] = {}
        while True:
            await asyncio.sleep(timeout_seconds / _CHECKS_PER_TIMEOUT)
            # aiohttp drops its reference to a closing transport, so `backlogs` is included.
            transports = {
                *backlogs,
                *(handler.transport for handler in server.connections if handler.transport),
            }
            previous_backlogs, backlogs = backlogs, {}
            for transport in transports:
                previous_size, check_count = previous_backlogs.get(transport, (0, 0))
                if size := transport.get_write_buffer_size():
                    check_count = check_count + 1 if size == previous_size else 0
                    if check_count >= 2 * _CHECKS_PER_TIMEOUT:
                        transport.abort()
                    else:
                        backlogs[transport] = (size, check_count)

    monitor_task = asyncio.create_task(monitor_transports())
    try:
        yield
    finally:
        monitor_task.cancel()
        await asyncio.wait([monitor_task])
