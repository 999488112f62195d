"""The recipients of `send_email`: values inside addresses, and partial delivery."""

import asyncio
from email import message_from_bytes, policy

import pytest
from aiosmtpd.smtp import SMTP
from pydantic import SecretStr

from support.harness import assert_ok
from support.templates import build_action, build_update

BUYER = "buyer@example.com"


class SmtpHandler:
    def __init__(self):
        self.messages = []
        self.envelope_recipients = []
        # By address: the responses to its next RCPT commands.
        self.rcpt_responses = {}

    async def handle_RCPT(self, server, session, envelope, address, options):
        if responses := self.rcpt_responses.get(address):
            return responses.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = message_from_bytes(envelope.content, policy=policy.default)
        # Excludes the notification that the administrator gets about a failed instance.
        if message["Subject"] == "Order":
            self.messages.append(message)
            self.envelope_recipients.append(envelope.rcpt_tos)
        return "250 OK"


@pytest.fixture
async def smtp():
    handler = SmtpHandler()
    server = await asyncio.get_running_loop().create_server(
        lambda: SMTP(handler, hostname="test"), "127.0.0.1", 0
    )
    handler.url = f"smtp://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    yield handler
    server.close()


@pytest.fixture
def settings(settings, smtp):
    return settings.model_copy(update={"smtp_url": SecretStr(smtp.url)})


async def start_mail(app, recipients, data=None, **step_keys):
    step = build_action("mail", "send_email", {"to": recipients, "subject": "Order"}, **step_keys)
    return await app.run_template(step, data=data, by="admin")


@pytest.mark.parametrize(
    "recipients",
    ["{{ trigger.name }} <{{ trigger.email }}>", ['"{{ trigger.name }}" <{{ trigger.email }}>']],
    ids=["unquoted", "quoted"],
)
@pytest.mark.parametrize(
    "name",
    [
        "Acme Inc.",
        "other@example.com, Pat",
        'a" <other@example.com>; "b\\',
        "Müller, Jörg (IT)",
        "=?utf-8?q?a=0D=0ABcc:_other@example.com?=",
        "Sample, " * 20 + "Pat",
        "",
    ],
)
async def test_display_name_stays_text(bare_app, smtp, recipients, name):
    await (await start_mail(bare_app, recipients, {"name": name, "email": BUYER})).wait_for_status()

    (address,) = smtp.messages[0]["To"].addresses
    assert smtp.envelope_recipients == [[BUYER]]
    assert (address.display_name, address.addr_spec) == (name, BUYER)


@pytest.mark.parametrize(
    ("recipients", "value", "expected"),
    [
        ("{{ trigger.value }}", f"{BUYER}, b@example.com", [BUYER, "b@example.com"]),
        ("{{ trigger.value }}", [BUYER, "b@example.com"], [BUYER, "b@example.com"]),
        ("{{ trigger.value }}; B Inc. <b@example.com>", f"A <{BUYER}>", [BUYER, "b@example.com"]),
        ("{{ trigger.value }}@example.com", "o'neil+a", ["o'neil+a@example.com"]),
        (f"Dr. {{{{ trigger.value }}}}{{{{ trigger.value }}}} <{BUYER}>", "a, b", [BUYER]),
        (f"{BUYER} ({{{{ trigger.value }}}})", '"), other@example.com; (', [BUYER]),
    ],
)
async def test_value_is_escaped_by_its_position(bare_app, smtp, recipients, value, expected):
    await (await start_mail(bare_app, recipients, {"value": value})).wait_for_status()

    assert smtp.envelope_recipients == [expected]


@pytest.mark.parametrize(
    ("recipients", "value"),
    [
        ("{{ trigger.value }}@example.com", "other@example.org, buyer"),
        ("Pat <{{ trigger.value }}>", f"{BUYER}>, <other@example.org"),
        (f"{{{{ trigger.value }}}} <{BUYER}>", "Pat\r\nBcc: other@example.org"),
    ],
)
async def test_value_inside_address_cannot_add_recipient(bare_app, smtp, recipients, value):
    instance = await start_mail(bare_app, recipients, {"value": value})

    await instance.wait_for_status("FAILED", "EXPRESSION_FAILED")
    assert smtp.messages == []


async def test_retries_send_only_to_deferred_recipients(bare_app, smtp):
    smtp.rcpt_responses = {
        "b@example.com": ["451 Greylisted"] * 2,
        "c@example.com": ["452 Too many recipients"] * 3,
        "unknown@example.com": ["550 No such user"] * 4,
    }
    recipients = ["a@example.com", *smtp.rcpt_responses]
    instance = await start_mail(bare_app, recipients, retry={"count": 3, "delaySeconds": 1})

    for _ in range(3):
        await bare_app.wait_until_idle()
        await bare_app.restart_server()
        await bare_app.advance_clock(minutes=5)

    data = await instance.wait_for_status()
    assert smtp.envelope_recipients == [["a@example.com"], ["b@example.com"], ["c@example.com"]]
    assert len({(message["Message-ID"], message["To"]) for message in smtp.messages}) == 1
    assert data["stepOutputs"]["mail"]["refused"] == ["unknown@example.com"]


@pytest.mark.parametrize(
    ("later_responses", "expected_recipients", "expected_refused"),
    [([], [[BUYER], ["b@example.com"]], []), (["550 No such user"], [[BUYER]], ["b@example.com"])],
)
async def test_manual_retry_skips_delivered_recipients(
    bare_app, smtp, later_responses, expected_recipients, expected_refused
):
    smtp.rcpt_responses = {"b@example.com": ["451 Greylisted", *later_responses]}
    instance = await start_mail(bare_app, [BUYER, "b@example.com"])
    await instance.wait_for_status("FAILED", "MAIL_REJECTED")

    assert_ok(await instance.send_command("Retry"))

    data = await instance.wait_for_status()
    assert smtp.envelope_recipients == expected_recipients
    assert data["stepOutputs"]["mail"]["refused"] == expected_refused


async def test_corrected_recipient_is_not_skipped_as_delivered(bare_app, smtp):
    smtp.rcpt_responses = {"b@example.com": ["451 Greylisted"]}
    config = {"to": ["{{ variables.email }}", "b@example.com"], "subject": "Order"}
    instance = await bare_app.run_template(
        build_update("record", {"email": "a@example.com"}, to=["mail"]),
        build_action("mail", "send_email", config),
        by="admin",
    )
    await instance.wait_for_status("FAILED", "MAIL_REJECTED")

    assert_ok(
        await bare_app.execute_mutation(
            "instanceCorrectVariable", id=instance.id, name="email", value=BUYER
        )
    )
    assert_ok(await instance.send_command("Retry"))

    await instance.wait_for_status()
    assert smtp.envelope_recipients == [["a@example.com"], [BUYER, "b@example.com"]]
