import asyncio
from contextlib import AsyncExitStack
from email import message_from_bytes, policy

import pytest
from aiosmtpd.smtp import SMTP, AuthResult

from waypost.actions import mail
from waypost.actions.mail import Mailer

MAIL_CONFIG = {"to": "ana@example.com", "subject": "Hello", "body": "Text"}


class Inbox:
    """An SMTP handler that rejects a recipient such as 550@example.com with that status code."""

    def __init__(self):
        self.mails, self.recipients, self.logins = [], [], []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address[:3].isdigit():
            return f"{address[:3]} Not now"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        self.recipients.append(envelope.rcpt_tos)
        self.is_encrypted = server.transport.get_extra_info("ssl_object") is not None
        return "250 OK"

    def authenticate(self, server, session, envelope, mechanism, login):
        self.logins.append(tuple(login))
        return AuthResult(success=True)


@pytest.fixture
async def smtp(create_action_runner):
    async with AsyncExitStack() as stack:

        async def start_server(prefix="smtp://", *, starttls=None, tls=None):
            inbox = Inbox()
            options = {"authenticator": inbox.authenticate, "auth_require_tls": False}
            server = await asyncio.get_running_loop().create_server(
                lambda: SMTP(inbox, hostname="test", tls_context=starttls, **options),
                "127.0.0.1",
                0,
                ssl=tls,
            )
            stack.callback(server.close)
            port = server.sockets[0].getsockname()[1]
            return create_action_runner(smtp=f"{prefix}127.0.0.1:{port}"), inbox

        yield start_server


async def test_mail_is_delivered_unchanged(smtp):
    actions, inbox = await smtp()
    text = "Grüße 🙂\n.\n" + "x" * 2000

    output = await actions.run_action(
        "send_email",
        to=' "Ruiz; Aña" <ana@example.com>; max@bücher.example, ',
        cc=["lee@example.com", "ana@example.com", ""],
        subject=4711,
        body=text,
        html="<p>Hi</p>",
    )

    (message,) = inbox.mails
    assert inbox.recipients == [["ana@example.com", "max@xn--bcher-kva.example", "lee@example.com"]]
    assert message["To"].addresses[0].display_name == "Ruiz; Aña"
    assert (message["From"], message["Subject"]) == ("Waypost <waypost@example.com>", "4711")
    assert message.get_body("plain").get_content().splitlines() == text.splitlines()
    assert message.get_body("html").get_content().strip() == "<p>Hi</p>"
    assert output == {"messageId": message["Message-ID"], "refused": []}


@pytest.mark.parametrize(
    "subject",
    [
        "Größe 🙂 " * 20 + "!",
        "=?utf-8?q?a=0D=0ABcc:_x@example.com?=",
        "x" * 1500,
        "a b " * 50 + "c",
    ],
)
async def test_subject_round_trips_without_header_injection(smtp, subject):
    actions, inbox = await smtp()
    await actions.run_action("send_email", **MAIL_CONFIG | {"subject": subject})
    assert (inbox.mails[0]["Subject"].strip(), inbox.mails[0]["Bcc"]) == (subject, None)


async def test_message_id_is_derived_from_idempotency_key(smtp):
    actions, inbox = await smtp()
    for key in ("one", "one", "two"):
        await actions.run_action("send_email", context={"idempotency_key": key}, **MAIL_CONFIG)
    first, retry, other = (message["Message-ID"] for message in inbox.mails)
    assert first == retry != other


@pytest.mark.parametrize(("code", "retryable"), [(451, True), (550, False)])
async def test_only_transient_rejection_is_retryable(smtp, code, retryable):
    actions, _ = await smtp()
    failure = await actions.expect_failure(
        "send_email", **MAIL_CONFIG | {"to": f"{code}@example.com"}
    )
    assert (failure.error.code, failure.retryable) == ("MAIL_REJECTED", retryable)


async def test_output_lists_rejected_recipients(smtp):
    actions, _ = await smtp()
    output = await actions.run_action("send_email", cc="550@example.com", **MAIL_CONFIG)
    assert output["refused"] == ["550@example.com"]


@pytest.mark.parametrize(
    "to",
    [
        "",
        "jörg@example.com",
        [],
        "ana",
        "ana@",
        '""@example.com',
        "a@example.com b@example.com",
        "a@example.com\r\nBcc: b@example.com",
        "<",
    ],
)
async def test_invalid_recipient_sends_no_mail(smtp, to):
    actions, inbox = await smtp()
    failure = await actions.expect_failure("send_email", **MAIL_CONFIG | {"to": to})
    assert (failure.error.code, inbox.mails) == ("INVALID_ACTION_CONFIG", [])


async def test_send_fails_if_server_is_unconfigured_or_unreachable(
    create_action_runner, closed_port
):
    unconfigured, unreachable = (
        create_action_runner(),
        create_action_runner(smtp=f"smtp://127.0.0.1:{closed_port}"),
    )
    assert not unconfigured.registry.mailer.is_configured
    assert unreachable.registry.mailer.is_configured
    assert (
        await unconfigured.expect_failure("send_email", **MAIL_CONFIG)
    ).error.code == "MAIL_NOT_CONFIGURED"
    failure = await unreachable.expect_failure("send_email", **MAIL_CONFIG)
    assert (failure.error.code, failure.retryable) == ("NETWORK_ERROR", True)


@pytest.mark.parametrize(("scheme", "tls_option"), [("smtp", "starttls"), ("smtps", "tls")])
async def test_tls_is_used_and_verified(smtp, certificate, monkeypatch, scheme, tls_option):
    context, file = certificate
    actions, inbox = await smtp(f"{scheme}://me%40example.com:p%2Fw@", **{tls_option: context})
    assert (await actions.expect_failure("send_email", **MAIL_CONFIG)).error.code == "NETWORK_ERROR"

    monkeypatch.setenv("SSL_CERT_FILE", file)
    await actions.run_action("send_email", **MAIL_CONFIG)

    assert (inbox.is_encrypted, inbox.logins) == (True, [(b"me@example.com", b"p/w")])


async def test_loopback_relay_needs_no_trusted_certificate(smtp, certificate, monkeypatch):
    actions, inbox = await smtp(starttls=certificate[0])
    await actions.run_action("send_email", **MAIL_CONFIG)
    assert len(inbox.mails) == 1

    monkeypatch.setattr(mail, "_is_loopback", lambda host: False)
    actions, _ = await smtp(starttls=certificate[0])
    assert (await actions.expect_failure("send_email", **MAIL_CONFIG)).error.code == "NETWORK_ERROR"


async def test_domain_is_encoded_with_idna_2008(smtp):
    actions, inbox = await smtp()
    await actions.run_action("send_email", **MAIL_CONFIG | {"to": "ana@Straße.example"})
    assert inbox.recipients == [["ana@xn--strae-oqa.example"]]


async def test_password_is_not_sent_to_remote_host_without_tls(smtp, monkeypatch):
    monkeypatch.setattr(mail, "_is_loopback", lambda host: False)
    actions, inbox = await smtp("smtp://me:password@")
    await actions.expect_failure("send_email", **MAIL_CONFIG)
    assert (inbox.logins, inbox.mails) == ([], [])


@pytest.mark.parametrize("url", ["mail.example.com", "http://mail", "smtp://me:hunter2/x@mail"])
def test_invalid_smtp_url_error_omits_password(url):
    with pytest.raises(ValueError, match="WAYPOST_SMTP_URL") as raised:
        Mailer(url, "waypost@example.com")
    assert "hunter2" not in str(raised.value)
