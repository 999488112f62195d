"""Task deadlines while a tenant is disabled."""

from datetime import datetime, timedelta

import pytest

from support.harness import Client, assert_ok
from support.templates import build_task, build_timer
from waypost.engine.state.commands import Tick
from waypost.services.execution.executor import send_command
from waypost.services.instances import tasks

DEADLINE = {"hours": 8, "onTimeout": ["expired"]}


class TenantReview:
    """An instance in a second tenant, with a task that times out 8 hours after it opens."""

    async def start_instance(self, app):
        arguments = {"name": "acme", "adminEmail": "ana@example.com"}
        payload = await app.execute_mutation(
            "tenantCreate", returning="secret tenant { id }", input=arguments
        )
        self.app, self.tenant_id = app, assert_ok(payload)["tenant"]["id"]
        self.client = Client(app.http, app.url)
        self.client.tokens["admin"] = payload["secret"]
        self.template_id = await self.client.publish_template(
            build_task("review", "ana", entry=True, deadline=DEADLINE),
            build_timer("timer", 20, entry=True, to=["timer_fired"]),
            app.receiver.build_call("expired"),
            app.receiver.build_call("timer_fired"),
        )
        self.instance = await self.client.start_instance(self.template_id, by="admin")

    async def set_active(self, active):
        mutation = "tenantEnable" if active else "tenantDisable"
        assert_ok(await self.app.execute_mutation(mutation, id=self.tenant_id))

    async def list_remaining_times(self):
        self.client.url = self.app.url
        inbox = await self.client.execute_query("{ myTasks { nodes { task { deadlineAt } } } }")
        deadlines = (datetime.fromisoformat(node["task"]["deadlineAt"]) for node in inbox["nodes"])
        return [deadline - self.app.clock.now() for deadline in deadlines]


@pytest.fixture
async def review(bare_app):
    review = TenantReview()
    await review.start_instance(bare_app)
    await bare_app.advance_clock(hours=2)
    return review


@pytest.mark.parametrize("disabled_hours", [[1], [24], [24, 3]])
async def test_task_keeps_remaining_time_and_timer_keeps_due_time(bare_app, review, disabled_hours):
    for hours in disabled_hours:
        await review.set_active(False)
        await bare_app.advance_clock(hours=hours)
        await review.set_active(True)
        await bare_app.wait_until_idle()
    assert bare_app.receiver.get_requests("expired") == []
    assert await review.list_remaining_times() == [timedelta(hours=6)]
    assert len(bare_app.receiver.get_requests("timer_fired")) == (sum(disabled_hours) >= 18)
    await bare_app.advance_clock(hours=5.9)
    assert bare_app.receiver.get_requests("expired") == []
    await bare_app.advance_clock(hours=0.1)
    assert len(bare_app.receiver.get_requests("expired")) == 1


async def test_paused_and_disabled_time_counts_once(bare_app, review):
    assert_ok(await review.instance.send_command("Pause"))
    await review.set_active(False)
    await bare_app.advance_clock(days=1)
    await review.set_active(True)
    await bare_app.advance_clock(days=1)
    assert_ok(await review.instance.send_command("Resume"))
    await bare_app.advance_clock(hours=1)
    assert await review.list_remaining_times() == [timedelta(hours=5)]


@pytest.mark.parametrize("is_tick_first", [False, True])
async def test_deadline_is_extended_once_after_restart(bare_app, review, is_tick_first):
    await bare_app.restart_server(worker=False)
    await review.set_active(False)
    bare_app.clock.advance_time(hours=10)
    await review.set_active(True)
    bare_app.clock.advance_time(hours=1)
    if is_tick_first:
        await send_command(bare_app.runtime, review.instance.id, Tick())
    await bare_app.restart_server()
    await bare_app.wait_until_idle()
    assert bare_app.receiver.calls == []
    assert await review.list_remaining_times() == [timedelta(hours=5)]


async def test_job_extends_deadlines_in_every_batch(bare_app, review, monkeypatch):
    monkeypatch.setattr(tasks, "BATCH_SIZE", 2)
    for _ in range(4):
        await review.client.start_instance(review.template_id, by="admin")
    await review.set_active(False)
    await bare_app.advance_clock(hours=1)
    await review.set_active(True)
    await bare_app.wait_until_idle()
    assert await review.list_remaining_times() == [timedelta(hours=6), *[timedelta(hours=8)] * 4]
