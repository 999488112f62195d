"""Which failures of an action report that the call may have taken effect."""

import asyncio
from contextlib import closing

import pytest
from aiosmtpd.smtp import SMTP


@pytest.mark.parametrize(
    ("response", "expected"),
    [
        (b"", True),
        (b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nshort", True),
        (b"HTTP/1.1 200 OK\r\n\r\n" + b"x" * 10_001, True),
        (b"HTTP/1.1 200 OK\r\n\r\n" + b"\xff" * 9_000, True),
        (
            b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n\r\n" + b"[" * 99 + b"]" * 99,
            True,
        ),
        (b"HTTP/1.1 502 Bad Gateway\r\n\r\n", True),
        (b"HTTP/1.1 504 Gateway Timeout\r\n\r\n", True),
        (b"HTTP/1.1 503 Service Unavailable\r\n\r\n", False),
        (b"HTTP/1.1 404 Not Found\r\n\r\n", False),
    ],
    ids=["closed", "truncated", "large", "large_base64", "deep", "502", "504", "503", "404"],
)
async def test_webhook_failure_reports_possible_effect(create_action_runner, response, expected):
    async def send_response(reader, writer):
        with closing(writer):
            await reader.readuntil(b"\r\n\r\n")
            writer.write(response)

    with closing(await asyncio.start_server(send_response, "127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
        failure = await create_action_runner().expect_failure("webhook", url=url)

    assert failure.error.may_have_effect is expected


async def test_refused_connection_has_no_effect(create_action_runner, closed_port):
    actions = create_action_runner(smtp=f"smtp://127.0.0.1:{closed_port}")

    http_failure = await actions.expect_failure("webhook", url=f"http://127.0.0.1:{closed_port}/")
    mail_failure = await actions.expect_failure("send_email", to="a@example.com", subject="Order")

    assert (http_failure.error.may_have_effect, mail_failure.error.may_have_effect) == (
        False,
        False,
    )


class FailingSmtpHandler:
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("deferred"):
            return "451 Greylisted"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if envelope.rcpt_tos == ["disconnect@example.com"]:
            server.transport.abort()
        return "250 OK"


@pytest.mark.parametrize(
    ("recipients", "expected"),
    [
        ("deferred@example.com", False),
        ("deferred@example.com, accepted@example.com", True),
        ("disconnect@example.com", True),
    ],
)
async def test_mail_failure_reports_possible_effect(create_action_runner, recipients, expected):
    server = await asyncio.get_running_loop().create_server(
        lambda: SMTP(FailingSmtpHandler(), hostname="test"), "127.0.0.1", 0
    )
    with closing(server):
        actions = create_action_runner(
            smtp=f"smtp://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        )
        failure = await actions.expect_failure("send_email", to=recipients, subject="Order")

    assert (failure.error.may_have_effect, failure.retryable) == (expected, True)


@pytest.mark.parametrize("outcome_unknown", [False, True])
async def test_action_error_reports_possible_effect(
    create_action_runner, write_module, outcome_unknown
):
    module = write_module(f"""
        @action
        def charge(config: Config, context: ActionContext):
            raise ActionError("NO_RECEIPT", "No receipt.", outcome_unknown={outcome_unknown})
    """)

    failure = await create_action_runner([module]).expect_failure("charge")

    assert failure.error.may_have_effect is outcome_unknown
