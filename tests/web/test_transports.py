"""GraphQL over HTTP, server-sent events and WebSocket, including invalid and slow clients."""

import asyncio
import gc
import gzip
import json
import logging
import socket
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import aiohttp
import psutil
import pytest
from graphql import get_introspection_query

from support.harness import assert_ok, wait_until
from support.templates import build_timer, build_update
from waypost.schema.core.context import Context

EVENTS_SUBSCRIPTION = (
    "subscription($id: ID!) { instanceEvents(instanceId: $id) { sequence action } }"
)
START_MUTATION = """mutation($id: ID!, $data: JSON) {
    instanceStart(input: {templateId: $id, data: $data}) {
    instance { data } userErrors { code } } }"""
CHANGES_SUBSCRIPTION = 'subscription { instanceChanges(since: "2030-01-01T00:00:00Z") { id data } }'
JSON_HEADERS = {"Content-Type": "application/json"}


@pytest.fixture(autouse=True)
def assert_no_error_logged(caplog):
    yield
    records = caplog.get_records("call")
    assert [record.getMessage() for record in records if record.levelno >= logging.ERROR] == []


async def post_graphql(app, body, headers=JSON_HEADERS):
    data = body if isinstance(body, bytes | str) else json.dumps(body)
    async with app.http.post(
        f"{app.url}/graphql", data=data, headers=app.get_auth_headers() | headers
    ) as response:
        return response.status, await response.json()


def get_error(result):
    (error,) = result["errors"]
    return error.get("extensions", {}).get("code"), error["message"]


async def read_events(response):
    """Returns (name, data) for each server-sent event."""
    frames = (frame.split("\n") for frame in (await response.text()).split("\n\n"))
    return [
        (frame[0].removeprefix("event: "), json.loads(frame[1].removeprefix("data:") or "null"))
        for frame in frames
        if frame[0].startswith("event")
    ]


@asynccontextmanager
async def connect_websocket(app, init=True):
    async with app.http.ws_connect(
        f"{app.url}/graphql", protocols=["graphql-transport-ws"], max_msg_size=0
    ) as websocket:
        if init:
            await websocket.send_json(
                {"type": "connection_init", "payload": app.get_auth_headers()}
            )
            assert await websocket.receive_json() == {"type": "connection_ack"}
        yield websocket


def send_subscribe(websocket, id, query, /, **variables):
    payload = {"query": query, "variables": variables}
    return websocket.send_json({"type": "subscribe", "id": id, "payload": payload})


@asynccontextmanager
async def open_raw_connection(app):
    client_socket = socket.socket()
    # A small receive buffer applies backpressure as soon as the client stops reading.
    client_socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client_socket.connect(("127.0.0.1", urlsplit(app.url).port))
    reader, writer = await asyncio.open_connection(sock=client_socket)
    try:
        yield reader, writer
    finally:
        writer.transport.abort()


def build_request_head(app, length):
    return (
        "POST /graphql HTTP/1.1\r\nHost: waypost\r\n"
        f"Authorization: Bearer {app.tokens['admin']}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {length}\r\n\r\n"
    ).encode()


async def start_large_instances(app, count=16):
    """Starts instances whose total data exceeds the socket buffers, and returns their ids."""
    template = await app.publish_template(build_timer("cool", 1))
    return {
        (await app.start_instance(template, {"text": "x" * 10**6}, "admin")).id
        for _ in range(count)
    }


@pytest.mark.parametrize(
    ("opening", "closing", "code"), [("[", "]", "INVALID_INPUT"), ('{"a":', "}", "DATA_TOO_LARGE")]
)
async def test_data_nested_beyond_recursion_limit_is_rejected(bare_app, opening, closing, code):
    query = 'mutation($d: JSON) { eventPublish(input: {name: "a", data: $d}) { userErrors {code} }}'
    data = opening * 5000 + "1" + closing * 5000
    body = f'{{"query": {json.dumps(query)}, "variables": {{"d": {data}}}}}'

    _, result = await post_graphql(bare_app, body.encode())

    assert result == {"data": {"eventPublish": {"userErrors": [{"code": code}]}}}


async def test_malformed_request_never_returns_500_or_logs_traceback(bare_app):
    app, typename = bare_app, {"query": "{ __typename }"}
    for body in (
        *(b"", b"1", b"null", b"[]", b'"text"', b"{", b"{}", b"\xff\xfe{}", b"[" * 100_000),
        b'{"query": "\\ud800"}',
        b'{"query": "{ __typename }", "variables": {"x": NaN}}',
        b'{"query": "{ __typename }", "variables": {"x": 1e999}}',
        b'{"query": "{ __typename }", "variables": {"x": %b}}' % (b"9" * 5000),
        {"query": 1},
        typename | {"variables": "{}"},
        typename | {"variables": []},
        typename | {"operationName": 1},
        typename | {"extensions": 1},
        [typename],
    ):
        status, result = await post_graphql(app, body)
        assert status in (400, 413), (body[:80] if isinstance(body, bytes) else body, result)
        assert get_error(result)[0] in ("INVALID_INPUT", "DATA_TOO_LARGE")
    for request in (
        *({"query": text} for text in ("", " ", "{", "{ nope }", "\0", "type A { a: Int }")),
        {"query": "fragment A on Query { __typename }"},
        {"query": "{ ...A } fragment A on Query { ...A }"},
        {"query": "{ ...A } fragment A on Nothing { a { b } }"},
        {"query": "{ " + "a { " * 3000 + "a" + " }" * 3001},
        {"query": "query A { __typename } query B { __typename }"},
        {"query": "subscription { instanceChanges { id } }"},
        {"query": "{ instances(first: " + "9" * 5000 + ") { totalCount } }"},
        {"query": "{ instances(filter: " + "[" * 5000 + "]" * 5000 + ") { totalCount } }"},
        {"query": '{ instance(id: "a\\u0000") { id } }'},
        {"query": '{ instance(id: "a", waitSeconds: 1e999) { id } }'},
        {"query": '{ instances(after: "é") { totalCount } }'},
        {"query": '{ statistics(createdAfter: "today") { total } }'},
        {"query": "query($id: ID!) { instance(id: $id) { id } }", "variables": {"id": [1]}},
        typename | {"operationName": "Other"},
    ):
        for accept in ("application/json", "application/graphql-response+json"):
            status, result = await post_graphql(app, request, JSON_HEADERS | {"Accept": accept})
            assert status in (200, 400) and "errors" in result, request
            assert "INTERNAL_ERROR" not in str(result), request
    assert (await post_graphql(app, typename, {"Content-Type": "text/plain"}))[0] == 415
    assert (await post_graphql(app, b"not gzip", JSON_HEADERS | {"Content-Encoding": "gzip"}))[
        0
    ] == 400

    token = f"Authorization: Bearer {app.tokens['admin']}\r\n".encode()
    for target, headers in (
        (b"/graphql", token),
        (b"/graphql?query=%ff%00{", token),
        (b"/graphql?query=\xff", token),
        (b"/graphql?query={a}&operationName=\xff&variables=\xff", token),
        (
            b"/graphql?query={__typename}&operationName=\xff",
            token + b"Accept: text/event-stream\r\n",
        ),
        (b"/graphql?query={__typename}", b"Authorization: Bearer \xff\r\n"),
        (
            b"/graphql",
            b"Upgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Version: \xff\r\n",
        ),
        (b"/graphql", b"Upgrade: websocket\r\n"),
        (b"/graphql", b"No colon\r\n"),
        (b"/graphql?" + b"x" * 10_000, token),
    ):
        async with open_raw_connection(app) as (reader, writer):
            writer.write(b"GET %b HTTP/1.1\r\nHost: waypost\r\n%b\r\n" % (target, headers))
            assert (await reader.readline()).split()[1] in (b"200", b"400", b"401"), target


async def test_deep_oversized_or_non_finite_data_is_rejected(bare_app):
    app = bare_app
    template = await app.publish_template(build_update("note"))

    for depth in (65, 500, 950, 5000):
        data = '{"a":' * depth + "1" + "}" * depth
        body = json.dumps({"query": START_MUTATION, "variables": {"id": template, "data": "?"}})
        status, result = await post_graphql(app, body.replace('"?"', data))
        assert status in (200, 413) and "DATA_TOO_LARGE" in str(result), depth
    inline_query = START_MUTATION.replace(", $data: JSON", "").replace("$data", "{a: 1e999}")
    _, result = await post_graphql(app, {"query": inline_query, "variables": {"id": template}})
    assert result["data"]["instanceStart"]["userErrors"] == [{"code": "INVALID_INPUT"}]

    gzip_headers = JSON_HEADERS | {"Content-Encoding": "gzip"}
    request = b'{"query": "{ __typename }"}'
    assert await post_graphql(app, gzip.compress(request), gzip_headers) == (
        200,
        {"data": {"__typename": "Query"}},
    )
    status, result = await post_graphql(
        app, gzip.compress(request + b" " * 20_000_000), gzip_headers
    )
    assert status == 413
    assert "WAYPOST_MAX_DATA_BYTES" in get_error(result)[1]


async def test_query_limits_reject_operation_but_allow_introspection(bare_app):
    exponential_fragments = " ".join(
        f"fragment F{n} on Instance {{ a: parent {{ ...F{n + 1} }} b: parent {{ ...F{n + 1} }} }}"
        for n in range(12)
    )
    pages = "instances(first: 200) { nodes { stepExecutions(first: 200) { nodes { "
    for query, setting in (
        ('{ instance(id: "1") { ' + "parent { " * 20 + "id" + " }" * 22, "DEPTH"),
        ("{ " + pages + "items(first: 200) { totalCount" + " }" * 6, "COST"),
        ("{ " + " ".join(f"a{n}: __typename" for n in range(51)) + " }", "ALIASES"),
        ("{ " + "__typename " * 5000 + "}", "ALIASES"),
        (
            f'{{ instance(id: "1") {{ ...F0 }} }} {exponential_fragments} fragment F12 on '
            f"Instance {{ id }}",
            "ALIASES",
        ),
    ):
        _, result = await post_graphql(bare_app, {"query": query})
        assert f"WAYPOST_MAX_QUERY_{setting}" in get_error(result)[1]

    _, result = await post_graphql(bare_app, {"query": get_introspection_query()})
    assert result["data"]["__schema"]["queryType"]["name"] == "Query"


async def test_server_sent_events_deliver_subscription_query_and_error(bare_app):
    app, url = bare_app, f"{bare_app.url}/graphql"
    instance = await app.run_template(build_timer("cool", 1), by="admin")
    headers = app.get_auth_headers() | {"Accept": "text/event-stream"}
    request = {"query": EVENTS_SUBSCRIPTION, "variables": {"id": instance.id}}

    async with app.http.post(url, json=request, headers=headers) as live_response:
        await app.advance_clock(hours=1)
        events = await read_events(live_response)

    activities = [data["data"]["instanceEvents"] for _, data in events[:-1]]
    assert [entry["sequence"] for entry in activities] == list(range(1, len(activities) + 1))
    assert (activities[-1]["action"], events[-1]) == ("WORKFLOW_COMPLETED", ("complete", None))
    query_parameters = {"query": EVENTS_SUBSCRIPTION, "variables": json.dumps({"id": instance.id})}
    mixed_accept_headers = headers | {"Accept": "application/json, text/event-stream"}
    async with app.http.get(
        url, params=query_parameters, headers=mixed_accept_headers
    ) as replay_response:
        assert await read_events(replay_response) == events
    for query, expected in (
        ("{ __typename }", "Query"),
        ("{", "Syntax Error"),
        ('subscription { instanceEvents(instanceId: "x") { action } }', "NOT_FOUND"),
        (
            f'mutation {{ instanceCancel(id: "{instance.id}") {{ __typename }} }}',
            "can't be sent this way",
        ),
    ):
        async with app.http.get(url, params={"query": query}, headers=headers) as response:
            (name, data), last = await read_events(response)
        assert (name, last[0]) == ("next", "complete") and expected in str(data)
    async with app.http.post(
        url, json=request, headers={"Accept": "text/event-stream"}
    ) as response:
        assert response.status == 401
    assert "needs a WebSocket" in get_error((await post_graphql(app, request))[1])[1]


async def test_websocket_protocol_violation_closes_with_matching_code(bare_app):
    app = bare_app
    init = json.dumps({"type": "connection_init", "payload": app.get_auth_headers()})
    subscribe_format = '{"type": "subscribe", "id": "1", "payload": %s}'
    valid = subscribe_format % '{"query": "subscription { instanceChanges { id } }"}'
    cases = [
        ([init, message], 4400)
        for message in (
            *("", "{", "1", "null", "[]", "{}", "[" * 50_000, b"\xff"),
            '{"type": 1}',
            '{"type": "%s"}' % ("é" * 500),
            '{"type": "subscribe"}',
            '{"type": "subscribe", "payload": {"query": "{ __typename }"}}',
            '{"type": "subscribe", "id": [], "payload": {"query": "{ __typename }"}}',
            subscribe_format % '{"query": null}',
            subscribe_format % '{"query": "{ a }", "variables": [1]}',
            subscribe_format % '{"query": "{ a }", "variables": {"a": NaN}}',
            '{"type": "complete"}',
        )
    ]
    cases += [
        ([valid], 4401),
        (['{"type": "connection_init"}'], 4403),
        (['{"type": "connection_init", "payload": {"Authorization": ["Bearer"]}}'], 4403),
        (['{"type": "connection_init", "payload": 1}'], 4400),
        ([init, init], 4429),
        ([init, valid, valid], 4409),
    ]
    for messages, code in cases:
        async with connect_websocket(app, init=False) as websocket, asyncio.timeout(15):
            for message in messages:
                await (websocket.send_str if isinstance(message, str) else websocket.send_bytes)(
                    message
                )
            async for _ in websocket:
                pass
            assert websocket.close_code == code, messages[-1][:100]


@pytest.mark.settings(max_subscriptions=2)
async def test_rejected_operation_does_not_affect_others_on_websocket(bare_app):
    instance = await bare_app.run_template(build_timer("cool", 1), by="admin")
    subscription = (
        f'subscription {{ instanceEvents(instanceId: "{instance.id}", after: 2) {{ action }} }}'
    )
    async with connect_websocket(bare_app) as websocket:
        await send_subscribe(websocket, "kept", subscription)
        for invalid_query in ("{", "{ nope }", "query A { __typename } query B { __typename }", ""):
            await send_subscribe(websocket, "faulty", invalid_query)
            result = await websocket.receive_json()
            assert (result["id"], result["type"]) == ("faulty", "error")
            assert "INTERNAL_ERROR" not in str(result)

        await send_subscribe(websocket, "second", subscription)
        await send_subscribe(websocket, "third", subscription)
        error_message = await websocket.receive_json()
        assert (error_message["id"], error_message["type"]) == ("third", "error")
        assert "2 operations" in str(error_message) and "WAYPOST_MAX_SUBSCRIPTIONS" in str(
            error_message
        )

        await websocket.send_json({"type": "complete", "id": "second"})
        await send_subscribe(websocket, "third", "{ __typename }")
        assert [(await websocket.receive_json())["type"] for _ in "12"] == ["next", "complete"]
        assert_ok(await instance.send_command("Pause"))
        assert await websocket.receive_json() == {
            "id": "kept",
            "type": "next",
            "payload": {"data": {"instanceEvents": {"action": "WORKFLOW_PAUSED"}}},
        }


@pytest.mark.settings(client_timeout_seconds=0.2)
async def test_incomplete_request_times_out(bare_app):
    async def read_status_line(request_prefix):
        async with open_raw_connection(bare_app) as (reader, writer), asyncio.timeout(15):
            writer.write(request_prefix)
            return await reader.readline()

    silent, in_headers, in_body = await asyncio.gather(
        *map(
            read_status_line,
            (b"", b"POST /graphql HTTP/1.1\r\nHost: w", build_request_head(bare_app, 100) + b"{"),
        )
    )

    assert silent == in_headers == b""
    assert b"408" in in_body


@pytest.mark.settings(client_timeout_seconds=1)
async def test_slow_subscriber_gets_slow_consumer_error_and_can_resume(bare_app):
    app = bare_app
    ids = await start_large_instances(app)
    idle_count = len(app.runtime.database.signals)

    async def assert_subscription_count(count):
        assert len(app.runtime.database.signals) == idle_count + 2 * count

    headers = app.get_auth_headers() | {"Accept": "text/event-stream"}
    async with app.http.post(
        f"{app.url}/graphql", json={"query": CHANGES_SUBSCRIPTION}, headers=headers
    ) as stream:
        await wait_until(lambda: assert_subscription_count(1))
        await wait_until(lambda: assert_subscription_count(0))
        *_, (_, reason), last = await read_events(stream)
    assert (get_error(reason)[0], last[0]) == ("SLOW_CONSUMER", "complete")

    async with connect_websocket(app) as websocket:
        await send_subscribe(websocket, "1", CHANGES_SUBSCRIPTION)
        await wait_until(lambda: assert_subscription_count(1))
        await wait_until(lambda: assert_subscription_count(0))
        while (frame := await websocket.receive()).type is aiohttp.WSMsgType.TEXT:
            pass
    assert frame.data == 1013 and frame.extra.startswith("SLOW_CONSUMER")

    async with connect_websocket(app) as websocket:
        await send_subscribe(websocket, "1", CHANGES_SUBSCRIPTION)
        changes = [(await websocket.receive_json())["payload"]["data"] for _ in ids]
    assert {change["instanceChanges"]["id"] for change in changes} == ids


@pytest.mark.settings(client_timeout_seconds=0.4)
async def test_client_that_stops_reading_response_is_disconnected(bare_app):
    await start_large_instances(bare_app)
    body = b'{"query": "{ instances { nodes { data } } }"}'

    async with open_raw_connection(bare_app) as (reader, writer):
        writer.write(build_request_head(bare_app, len(body)) + body)
        assert b"200" in await reader.readline()
        port = writer.get_extra_info("sockname")[1]

        async def assert_disconnected():
            connections = psutil.Process().net_connections()
            assert (port,) not in [connection.raddr[1:] for connection in connections]

        await wait_until(assert_disconnected)


async def test_request_context_is_freed_without_garbage_collection(app):
    """A reference cycle would retain hundreds of request bodies and lengthen each GC pause."""
    template = await app.publish_template(build_timer("pause", 1))
    instance = await app.start_instance(template)
    gc.collect()
    gc.disable()
    try:
        for _ in range(20):
            await app.start_instance(template)
            await instance.read_state()
        contexts = [candidate for candidate in gc.get_objects() if isinstance(candidate, Context)]
    finally:
        gc.enable()
    assert len(contexts) <= 1
