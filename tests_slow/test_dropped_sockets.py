"""Connections that are reset at any stage of a subscription leak no tasks, sockets or listeners."""

import asyncio
import json
import logging
import resource
import socket
import struct
from urllib.parse import urlsplit

import psutil

from support.harness import assert_ok, wait_until
from support.templates import build_approval
from waypost.web import graphql_http

SOCKET_COUNT = 1000
UPGRADE_REQUEST = (
    b"GET /graphql HTTP/1.1\r\nHost: waypost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
    b"Sec-WebSocket-Protocol: graphql-transport-ws\r\n\r\n"
)


def build_frame(**message):
    """Returns a WebSocket text frame with an all-zero masking key."""
    payload = json.dumps(message).ljust(126).encode()
    return struct.pack("!BBHI", 0x81, 0x80 | 126, len(payload), 0) + payload


def build_client_scripts(app, instance):
    """A script lists pairs: bytes to send, then bytes to wait for (None to reset at once)."""
    events_query = f'subscription {{ instanceEvents(instanceId: "{instance.id}") {{ action }} }}'
    queries = (
        "subscription { instanceChanges { id } }",
        "subscription { myTasks { totalCount } }",
        f'{{ instance(id: "{instance.id}", waitSeconds: 60) {{ id }} }}',
        events_query,
    )
    subscribe_frames = b"".join(
        build_frame(type="subscribe", id=str(index), payload={"query": query})
        for index, query in enumerate(queries)
    )
    init_frame = build_frame(type="connection_init", payload=app.get_auth_headers())
    upgrade, handshake = (UPGRADE_REQUEST, b"\r\n\r\n"), (init_frame, b"connection_ack")
    body = json.dumps({"query": events_query})
    sse_request = (
        "POST /graphql HTTP/1.1\r\nHost: waypost\r\n"
        f"Authorization: Bearer {app.tokens['admin']}\r\n"
        "Accept: text/event-stream\r\nContent-Type: application/json\r\n"
        f"Content-Length: {len(body)}\r\n\r\n{body}"
    ).encode()
    return [
        [(UPGRADE_REQUEST[:60], None)],
        [(UPGRADE_REQUEST, None)],
        [upgrade],
        [upgrade, (init_frame, None)],
        [upgrade, handshake, (subscribe_frames[:20], None)],
        [upgrade, handshake, (subscribe_frames, None)],
        [upgrade, handshake, (subscribe_frames, b"WORKFLOW_STARTED")],
        [(sse_request[:-10], None)],
        [(sse_request, None)],
        [(sse_request, b"WORKFLOW_STARTED")],
    ]


def reset_connection(writer):
    # With SO_LINGER enabled and a zero timeout, closing the socket sends a TCP RST.
    linger = struct.pack("ii", 1, 0)
    writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
    writer.transport.abort()


async def run_client_script(port, script):
    """Returns the connection's writer, or None if `script` reset the connection."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    for request, expected in script:
        writer.write(request)
        if expected is None:
            reset_connection(writer)
            return None
        await reader.readuntil(expected)
    return writer


async def test_reset_connections_leak_no_tasks_sockets_or_listeners(app, caplog, monkeypatch):
    monkeypatch.setattr(graphql_http, "HEARTBEAT_SECONDS", 1)
    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft_limit, 3 * SOCKET_COUNT), hard_limit))
    instance = await app.run_template(build_approval("sign", "max"))
    port = urlsplit(app.url).port
    await app.wait_until_idle()

    def count_resources():
        connections = psutil.Process().net_connections()
        socket_count = sum(connection.laddr[1:] == (port,) for connection in connections)
        return len(asyncio.all_tasks()), socket_count, len(app.runtime.database.signals)

    def get_resource_growth():
        return [now - before for now, before in zip(count_resources(), baseline, strict=True)]

    async def assert_resources_released():
        assert max(get_resource_growth()) <= 0

    baseline = count_resources()
    scripts = build_client_scripts(app, instance)
    writers = await asyncio.gather(
        *(run_client_script(port, scripts[index % len(scripts)]) for index in range(SOCKET_COUNT))
    )
    assert min(get_resource_growth()) > 200
    for writer in filter(None, writers):
        reset_connection(writer)

    await wait_until(assert_resources_released, timeout_seconds=8)
    assert [record for record in caplog.records if record.levelno >= logging.ERROR] == []
    assert_ok(await instance.decide_approval("sign", "max"))
