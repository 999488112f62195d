import asyncio
from email import message_from_bytes, policy

import pytest
from aiosmtpd.smtp import SMTP
from pydantic import SecretStr

from support.harness import assert_ok, wait_until
from support.tasks import change_directory, count_rows, get_task, list_notifications, retry_jobs_now
from support.templates import FINANCE, build_action, build_approval, build_task, build_timer


class MailServer:
    def __init__(self):
        self.received, self.delivered = [], []
        self.error_replies = {}  # SMTP reply by recipient address
        self.unblocked = asyncio.Event()
        self.unblocked.set()

    async def handle_DATA(self, server, session, envelope):
        mail = message_from_bytes(envelope.content, policy=policy.default)
        self.received.append(mail)
        await self.unblocked.wait()
        if error_reply := self.error_replies.get(envelope.rcpt_tos[0]):
            return error_reply
        self.delivered.append(mail)
        return "250 OK"

    def list_recipients(self):
        return sorted(mail["To"] for mail in self.delivered)


@pytest.fixture
async def smtp():
    handler = MailServer()
    server = await asyncio.get_running_loop().create_server(
        lambda: SMTP(handler, hostname="test"), "127.0.0.1", 0
    )
    handler.url = f"smtp://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    yield handler
    server.close()


@pytest.fixture
def settings(settings, smtp):
    return settings.model_copy(update={"smtp_url": SecretStr(smtp.url)})


async def test_each_approver_gets_mail_whose_link_casts_no_vote(app, smtp):
    instance = await app.run_template(build_approval("check", FINANCE), name="Büro chairs")
    task_id = await instance.wait_for_task("check")
    await app.wait_until_idle()

    assert smtp.list_recipients() == ["fay@example.com", "fin@example.com"]
    assert len({mail["Message-ID"] for mail in smtp.delivered}) == 2
    assert smtp.delivered[0]["Subject"] == "check in Büro chairs"
    link = smtp.delivered[0].get_content().split()[-1]
    assert link == f"{app.url}/tasks/{task_id}"
    async with app.http.get(link, headers=app.get_auth_headers("fay")):
        assert (await get_task(app, task_id))["votes"] == []


async def test_worker_warns_if_public_url_is_unset(bare_app, caplog):
    await bare_app.restart_server()
    assert "Set WAYPOST_PUBLIC_URL" in caplog.text


@pytest.mark.settings(public_url="https://flows.example.com/")
async def test_outcome_mail_links_to_instance_at_public_url(app, smtp):
    instance = await app.run_template(build_approval("check", "lee"))
    assert_ok(await instance.decide_approval("check", "lee"))
    await app.wait_until_idle()

    (mail,) = [mail for mail in smtp.delivered if mail["To"] == "ana@example.com"]
    assert mail.get_content().split()[-1] == f"https://flows.example.com/instances/{instance.id}"


async def test_transient_smtp_error_retries_one_recipient_with_same_message_id(app, smtp):
    smtp.error_replies["fay@example.com"] = "451 Try later"
    await app.run_template(build_approval("check", FINANCE))
    await app.wait_until_idle()
    assert smtp.list_recipients() == ["fin@example.com"]

    smtp.error_replies.clear()
    await retry_jobs_now(app)

    assert smtp.list_recipients() == ["fay@example.com", "fin@example.com"]
    message_ids = [mail["Message-ID"] for mail in smtp.received if mail["To"] == "fay@example.com"]
    assert len(message_ids) > 1 and len(set(message_ids)) == 1


async def test_mail_is_dropped_on_permanent_error_or_after_retry_period(app, smtp, caplog):
    smtp.error_replies = {"fay@example.com": "550 No such user", "fin@example.com": "451 Try later"}
    await app.run_template(build_approval("check", FINANCE))
    await app.wait_until_idle()
    assert "Gave up on the mail to fay@example.com" in caplog.text
    assert "Gave up on the mail to fin@example.com" not in caplog.text

    await app.advance_clock(days=3)
    await retry_jobs_now(app)

    assert "Gave up on the mail to fin@example.com" in caplog.text
    assert await count_rows(app, "procrastinate_jobs") == 0
    assert len(await list_notifications(app, "fay")) == 1


async def test_user_deactivated_before_delivery_gets_no_mail(app, smtp):
    await app.restart_server(worker=False)
    await app.run_template(build_approval("check", FINANCE))
    assert_ok(await app.execute_mutation("userDeactivate", id=app.ids["fay"]))
    await app.restart_server()
    await change_directory(app, "userUpdate", id=app.ids["fin"], input={"name": "Finn"})

    assert smtp.list_recipients() == ["fin@example.com"]


@pytest.mark.settings(concurrency=4)
async def test_blocked_smtp_server_delays_neither_timers_nor_calls(app, smtp, receiver):
    smtp.unblocked.clear()
    template_id = await app.publish_template(build_task("pack", "lee"))
    for _ in range(6):
        await app.start_instance(template_id)
    instance = await app.run_template(
        build_timer("cool", 1, to=["order"]), receiver.build_call("order")
    )

    async def assert_mail_received():
        assert smtp.received

    await wait_until(assert_mail_received)
    app.clock.advance_time(hours=1)
    await instance.wait_for_status()

    smtp.unblocked.set()
    await app.wait_until_idle()
    assert smtp.list_recipients() == ["lee@example.com"] * 6


async def test_send_email_delivers_mail_and_fails_without_smtp_url(app, smtp):
    mail = {"to": "{{ trigger.to }}", "subject": "Order {{ trigger.n }}", "body": "Thanks"}
    template_id = await app.publish_template(build_action("confirm", "send_email", mail))
    data = {"to": "buyer@example.com", "n": 7}

    output = (await (await app.start_instance(template_id, data)).wait_for_status())["stepOutputs"][
        "confirm"
    ]
    (sent,) = smtp.delivered
    assert (sent["To"], sent["Subject"]) == ("buyer@example.com", "Order 7")
    assert sent["Message-ID"] == output["messageId"]

    app.settings = app.settings.model_copy(update={"smtp_url": None})
    await app.restart_server()
    instance = await app.start_instance(template_id, data)
    await instance.wait_for_status("FAILED", "MAIL_NOT_CONFIGURED")
    await app.wait_until_idle()
    assert "WAYPOST_SMTP_URL" in (await instance.read_state())["errorMessage"]
    assert len(smtp.received) == 1
    assert [kind for kind, _ in await list_notifications(app, "ana")] == ["OUTCOME"]


async def test_overdue_mail_uses_recipient_time_zone(app, smtp):
    await app.add_person("kei", timezone="Asia/Tokyo")
    await app.run_template(build_task("review", "kei", deadline={"hours": 8}))
    await app.advance_clock(hours=8)

    (mail,) = [mail for mail in smtp.delivered if mail["Subject"].startswith("Overdue")]
    assert "was due at 2030-01-08 02:00 Asia/Tokyo." in mail.get_content()
