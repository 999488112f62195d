import asyncio
import gzip
import sys
import zlib
from contextlib import closing, suppress
from datetime import UTC, datetime

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from waypost.actions.webhook import parse_retry_after

JSON_HEADERS = {"Content-Type": "application/json"}
WEBHOOK_SCRIPT = """
import sys, uvloop
from waypost.actions import ActionContext
from waypost.actions.registry import ActionRegistry
from waypost.engine.core.errors import StepFailure
from waypost.engine.core.limits import Limits

async def call_webhook(url, outbound_allow):
    registry = ActionRegistry([], outbound_allow, None, "waypost@example.com", Limits())
    context = ActionContext("instance", "tenant", "step", {}, {}, 1, "key")
    try:
        output = await registry.run_action(
            "webhook", {"url": url}, context, secrets={}, timeout_seconds=10
        )
        print(output["body"])
    except StepFailure as failure:
        print(failure.error.code, failure.error.trace)
    await registry.close()

for url, outbound_allow in zip(sys.argv[1::2], sys.argv[2::2]):
    uvloop.run(call_webhook(url, outbound_allow))
"""


class Receiver:
    def __init__(self):
        self.calls = []
        self.reply = {}
        self.before_reply = None

    async def handle_request(self, request):
        self.calls.append((request, await request.read()))
        if self.before_reply:
            await self.before_reply(request)
        return web.Response(**self.reply)


@pytest.fixture
async def receiver():
    receiver = Receiver()
    async with RawTestServer(receiver.handle_request, host="127.0.0.1") as server:
        receiver.url = f"http://127.0.0.1:{server.port}/"
        receiver.named_url = f"http://localhost:{server.port}/"
        yield receiver


@pytest.fixture
def actions(create_action_runner):
    return create_action_runner()


async def test_request_values_are_sent_unchanged(actions, receiver):
    await actions.run_action(
        "webhook",
        url=f"{receiver.url}a%2Fb?q=x%26y%3D1%2B",
        method="put",
        headers={"X-Count": 5, "X-Flag": True, "X-Absent": None, "content-type": "a/b+json"},
        body={"z": 2**70, "a": "🙂\0"},
    )

    ((request, body),) = receiver.calls
    assert (request.method, request.rel_url.raw_path) == ("PUT", "/a%2Fb")
    assert dict(request.query) == {"q": "x&y=1+"}
    assert body.decode() == '{"z":1180591620717411303424,"a":"🙂\\u0000"}'
    assert request.headers.getall("Content-Type") == ["a/b+json"]
    sent = map(request.headers.get, ("X-Count", "X-Flag", "X-Absent", "Idempotency-Key"))
    assert list(sent) == ["5", "true", None, "key-1"]


async def test_url_keeps_existing_escapes_and_adds_missing_ones(actions, receiver):
    await actions.run_action("webhook", url=f"{receiver.url}a%40b/é 5%?sig=a%2Fb%3F%3A&q=x y#part")

    ((request, _),) = receiver.calls
    assert request.raw_path == "/a%40b/%C3%A9%205%25?sig=a%2Fb%3F%3A&q=x%20y"


async def test_get_request_has_no_body(actions, receiver):
    await actions.run_action("webhook", url=receiver.url, method="GET", body={"a": 1})
    assert receiver.calls[0][1] == b""


@pytest.mark.parametrize(
    ("content_type", "raw", "body"),
    [
        (
            "application/json",
            b'\xef\xbb\xbf{"n": 12345678901234567890123}',
            {"n": 12345678901234567890123},
        ),
        ("application/problem+json; charset=utf-16", '["é"]'.encode("utf-16"), ["é"]),
        ("application/json", b'{"cut": ', '{"cut": '),
        ("application/json", b"NaN", "NaN"),
        ("application/json", b'"\\ud800"', '"\\ud800"'),
        ("text/plain; charset=iso-8859-1", b"caf\xe9", "café"),
        ("application/json", b"", None),
    ],
)
async def test_response_is_parsed_as_json_or_returned_as_text(
    actions, receiver, content_type, raw, body
):
    receiver.reply = {"status": 201, "body": raw, "headers": {"Content-Type": content_type}}
    assert await actions.run_action("webhook", url=receiver.url) == {"status": 201, "body": body}


@pytest.mark.parametrize(
    "reply",
    [
        {"body": b"x" * 10_001},
        {"body": gzip.compress(bytes(5_000_000)), "headers": {"Content-Encoding": "gzip"}},
        {"body": b"[" * 100 + b"]" * 100, "headers": JSON_HEADERS},
        {"body": b"[" * 4000 + b"]" * 4000, "headers": JSON_HEADERS},
    ],
    ids=["long", "compressed", "deep", "very-deep"],
)
async def test_oversized_response_is_not_retryable(actions, receiver, reply):
    receiver.reply = reply
    failure = await actions.expect_failure("webhook", url=receiver.url)
    assert (failure.error.code, failure.retryable) == ("DATA_TOO_LARGE", False)


@pytest.mark.parametrize(
    ("name", "compress"), [("gzip", gzip.compress), ("deflate", zlib.compress)]
)
async def test_compressed_response_is_accepted_only_if_complete(actions, receiver, name, compress):
    text = " ".join(map(str, range(1000)))
    compressed, headers = compress(text.encode()), {"Content-Encoding": name}
    receiver.reply = {"body": compressed, "headers": headers}
    assert (await actions.run_action("webhook", url=receiver.url))["body"] == text
    assert (await actions.run_action("webhook", url=receiver.url, method="HEAD"))["body"] is None

    for length in (1, len(compressed) // 2, len(compressed) - 1):
        receiver.reply["body"] = compressed[:length]
        failure = await actions.expect_failure("webhook", url=receiver.url)
        assert (failure.error.code, failure.retryable) == ("NETWORK_ERROR", True)
    receiver.reply["status"] = 400
    failure = await actions.expect_failure("webhook", url=receiver.url)
    assert (failure.error.code, failure.retryable) == ("HTTP_ERROR", False)


@pytest.mark.parametrize(
    ("status", "retryable"),
    [(307, False), (400, False), (404, False), (408, True), (429, True), (500, True), (503, True)],
)
async def test_only_transient_status_is_retryable_and_redirect_is_not_followed(
    actions, receiver, status, retryable
):
    headers = {"Location": "/elsewhere", "Retry-After": "7"}
    receiver.reply = {"status": status, "text": "out of stock", "headers": headers}

    failure = await actions.expect_failure("webhook", url=receiver.url)

    assert (failure.error.code, failure.retryable) == ("HTTP_ERROR", retryable)
    assert (failure.retry_after_seconds, len(receiver.calls)) == (7, 1)
    assert str(status) in failure.error.message and "out of stock" in failure.error.trace


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("120", 120),
        ("9" * 400, 3600),
        ("Fri, 01 Jan 2027 00:01:00 GMT", 60),
        ("Thu, 31 Dec 2026 00:00:00 GMT", 0),
        *((invalid_header, None) for invalid_header in ("", "soon", "-5", "nan")),
    ],
)
def test_retry_after_is_seconds_or_a_date_and_is_capped(header, seconds):
    assert parse_retry_after(header, datetime(2027, 1, 1, tzinfo=UTC)) == seconds


async def test_slow_response_times_out(actions, receiver):
    is_released = asyncio.Event()
    receiver.before_reply = lambda _: is_released.wait()
    failure = await actions.expect_failure("webhook", url=receiver.url, timeout=20)
    is_released.set()
    assert (failure.error.code, failure.retryable) == ("TIMEOUT", True)


async def test_network_error_is_retryable_and_names_host_only_in_trace(
    actions, receiver, closed_port
):
    async def abort_connection(request):
        request.transport.abort()

    receiver.before_reply = abort_connection
    refused = await actions.expect_failure("webhook", url=f"http://127.0.0.1:{closed_port}/")
    for failure in (refused, await actions.expect_failure("webhook", url=receiver.url)):
        assert (failure.error.code, failure.retryable) == ("NETWORK_ERROR", True)
        assert "127.0.0.1" not in failure.error.message
    assert "127.0.0.1" in refused.error.trace


async def test_https_verifies_certificate_hostname_and_address(actions, certificate, monkeypatch):
    context, file = certificate
    receiver = Receiver()
    receiver.reply = {"text": "ordered"}
    server = RawTestServer(receiver.handle_request, host="127.0.0.1")
    await server.start_server(ssl=context)
    async with server:
        url = f"https://127.0.0.1:{server.port}/"
        untrusted = await actions.expect_failure("webhook", url=url)
        # Trusted certificates are loaded once per process, so a subprocess makes these requests.
        monkeypatch.setenv("SSL_CERT_FILE", file)
        cases = [url, "127.0.0.1", url.replace("127.0.0.1", "localhost"), "localhost", url, ""]
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-c", WEBHOOK_SCRIPT, *cases, stdout=asyncio.subprocess.PIPE
        )
        trusted, other_host, not_allowed = (await process.communicate())[0].decode().splitlines()

    assert (untrusted.error.code, untrusted.retryable) == ("NETWORK_ERROR", True)
    assert "TLS handshake" in untrusted.error.message
    assert "CERTIFICATE_VERIFY_FAILED" in untrusted.error.trace
    assert trusted == "ordered"
    assert other_host.startswith("NETWORK_ERROR") and "Hostname mismatch" in other_host
    assert not_allowed.startswith("ADDRESS_BLOCKED")
    assert [request.secure for request, _ in receiver.calls] == [True]


async def test_normalized_secret_url_is_absent_from_trace(actions, receiver):
    async def send_invalid_http(request):
        request.transport.write(b"not http\r\n\r\n")

    receiver.before_reply = send_invalid_http
    url = f"{receiver.url}%74oken-1234"
    failure = await actions.expect_failure("webhook", url=url, secrets={"HOOK": url})
    assert failure.error.code == "NETWORK_ERROR" and "oken-1234" not in failure.error.trace


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::ffff:7f00:1]"])
async def test_private_address_is_blocked_as_literal_or_host_name(
    create_action_runner, receiver, host
):
    url = receiver.url.replace("127.0.0.1", host)

    failure = await create_action_runner(allow="").expect_failure("webhook", url=url)

    assert (failure.error.code, failure.retryable) == ("ADDRESS_BLOCKED", False)
    assert receiver.calls == []


async def test_allowed_host_name_does_not_allow_its_address(create_action_runner, receiver):
    actions = create_action_runner(allow="localhost")
    assert (await actions.run_action("webhook", url=receiver.named_url))["status"] == 200
    assert (
        await actions.expect_failure("webhook", url=receiver.url)
    ).error.code == "ADDRESS_BLOCKED"


async def test_connection_is_reused_and_cookies_and_proxy_are_ignored(
    create_action_runner, receiver, monkeypatch, closed_port
):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{closed_port}")
    monkeypatch.setenv("no_proxy", "")
    receiver.reply = {"headers": {"Set-Cookie": "session=1"}}
    actions = create_action_runner(allow="localhost")

    for _ in range(2):
        await actions.run_action("webhook", url=receiver.named_url)

    (first, _), (second, _) = receiver.calls
    assert first.protocol is second.protocol and "Cookie" not in second.headers


async def test_concurrent_requests_do_not_wait_for_connection_pool(actions, receiver):
    barrier = asyncio.Barrier(120)
    receiver.before_reply = lambda _: barrier.wait()
    outputs = await asyncio.gather(
        *(actions.run_action("webhook", url=receiver.url) for _ in range(120))
    )
    assert {output["status"] for output in outputs} == {200}


async def test_echoed_secret_is_redacted_from_output_and_failure(actions, receiver):
    call = {"url": receiver.url, "secrets": {"KEY": "s3cr3t/value"}}
    receiver.reply = {"body": b'{"got": "s3cr3t\\/value"}', "headers": JSON_HEADERS}
    assert (await actions.run_action("webhook", **call))["body"] == {"got": "[secret]"}

    receiver.reply["status"] = 401
    failure = await actions.expect_failure("webhook", **call)
    assert '{"got": "[secret]"}' in failure.error.trace and failure.__context__ is None


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("url", "ftp://127.0.0.1:{port}/hidden"),
        ("url", "127.0.0.1:{port}/hidden"),
        ("url", "http://127.0.0.1:hidden/"),
        ("url", "http://127.0.0.1:{port}/users/%2E./hidden"),
        ("headers", {"X-hidden": "a\r\nb"}),
        ("headers", {"hidden name": "a"}),
        ("headers", {"Content-Length": "1"}),
        ("timeout", 60_001),
        ("method", "CONNECT"),
    ],
)
async def test_invalid_config_names_key_and_sends_no_request(actions, receiver, key, value):
    if key == "url":
        value = value.format(port=receiver.url.split(":")[-1].strip("/"))
    failure = await actions.expect_failure("webhook", **{"url": receiver.url, key: value})
    assert (failure.error.code, receiver.calls) == ("INVALID_ACTION_CONFIG", [])
    assert key in failure.error.message and "hidden" not in failure.error.message


@pytest.fixture
async def serve_raw_response():
    """Returns a function that starts a server which responds with `packets`, and gives its URL."""
    servers = []

    async def start_server(*packets, should_close=True):
        async def send_packets(reader, writer):
            with suppress(asyncio.IncompleteReadError, ConnectionError), closing(writer):
                while await reader.readuntil(b"\r\n\r\n"):
                    for packet in packets:
                        writer.write(packet)
                        await asyncio.sleep(0.05)
                    if should_close:
                        break

        servers.append(await asyncio.start_server(send_packets, "127.0.0.1", 0))
        return f"http://127.0.0.1:{servers[-1].sockets[0].getsockname()[1]}/"

    yield start_server
    for server in servers:
        server.close()


@pytest.mark.parametrize(
    ("raw_response", "status", "body"),
    [
        (b"204 No Content\r\nContent-Length: 2\r\n\r\n{}", 204, None),
        (b"200 OK\r\nContent-Length: 2\r\n\r\nok, and more", 200, "ok"),
        (b"200 OK\r\nSet-Cookie: " + b"a" * 20_000 + b"\r\n\r\nok", 200, "ok"),
    ],
    ids=["body with a 204", "surplus bytes", "long header"],
)
async def test_nonconforming_success_response_is_accepted(
    actions, serve_raw_response, raw_response, status, body
):
    url = await serve_raw_response(b"HTTP/1.1 " + raw_response)
    assert await actions.run_action("webhook", url=url) == {"status": status, "body": body}


async def test_delayed_204_body_does_not_corrupt_next_response(actions, serve_raw_response):
    url = await serve_raw_response(
        b"HTTP/1.1 204 OK\r\nContent-Length: 2\r\n\r\n", b"{}", should_close=False
    )
    for _ in range(2):
        assert (await actions.run_action("webhook", url=url))["status"] == 204


@pytest.mark.parametrize("should_close", [True, False], ids=["truncated", "stalled"])
@pytest.mark.parametrize(("status", "retryable"), [(304, False), (404, False), (503, True)])
async def test_error_status_takes_precedence_over_incomplete_body(
    actions, serve_raw_response, status, retryable, should_close
):
    raw_response = b"HTTP/1.1 %d No\r\nContent-Length: 20\r\n\r\n{}" % status
    url = await serve_raw_response(raw_response, should_close=should_close)
    failure = await actions.expect_failure("webhook", url=url, timeout=500)
    assert (failure.error.code, failure.retryable) == ("HTTP_ERROR", retryable)
