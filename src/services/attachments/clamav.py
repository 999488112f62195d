"""A client for the INSTREAM command of clamd, the ClamAV daemon."""

import asyncio
from collections.abc import AsyncIterable
from contextlib import closing, suppress

TIMEOUT_SECONDS = 300


class ScanError(Exception):
    """clamd returned no scan result. The scan can be retried."""


async def scan_stream(address: str, content: AsyncIterable[bytes]) -> str | None:
    """Returns the reason to block `content`, or None if it is clean."""
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            response = await _send_scan_request(address, content)
    except (OSError, EOFError, asyncio.LimitOverrunError) as error:
        raise ScanError(f"clamd at {address} did not respond: {error!r}") from None
    result = response.removeprefix("stream: ")
    if result == "OK":
        return None
    if result.endswith(" FOUND"):
        return f"The virus scanner found {result.removesuffix(' FOUND')}."
    if result.startswith("INSTREAM size limit exceeded"):
        return "The file is too large for the virus scanner (its StreamMaxLength)."
    raise ScanError(f"clamd at {address} returned an unexpected response: {response!r}.")


async def _send_scan_request(address: str, content: AsyncIterable[bytes]) -> str:
    if "/" in address:
        reader, writer = await asyncio.open_unix_connection(address)
    else:
        host, _, port = address.rpartition(":")
        reader, writer = await asyncio.open_connection(host.strip("[]"), port)

    async def send_chunks() -> None:
        # When its size limit is exceeded, clamd responds and closes the connection mid-stream.
        with suppress(ConnectionError):
            writer.write(b"zINSTREAM\0")
            async for chunk in content:
                if writer.is_closing():
                    return
                writer.write(len(chunk).to_bytes(4) + chunk)
                await writer.drain()
            writer.write(bytes(4))

    with closing(writer):
        # Read while sending, because a connection reset would discard an unread response.
        read_task = asyncio.create_task(reader.readuntil(b"\0"))
        try:
            await send_chunks()
            return (await read_task)[:-1].decode(errors="replace")
        finally:
            # If `content` raised, clamd is still waiting for data and will never respond.
            read_task.cancel()
            await asyncio.gather(read_task, return_exceptions=True)
