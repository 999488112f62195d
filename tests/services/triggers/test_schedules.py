"""Schedules. The clock starts on Monday 7 January 2030, at 09:00 UTC."""

import asyncio

import pytest

from support.harness import Client, GraphQLErrors, assert_ok
from support.templates import build_task, build_timer, build_update
from support.triggers import (
    list_instance_handles,
    list_instances,
    list_rejected_starts,
    list_statuses,
    open_peer_nodes,
)
from waypost.services.triggers.schedules import fire_schedule
from waypost.store.models.triggers import Schedule

SCHEDULES = """query($id: ID) { schedules(templateId: $id) { nodes {
  id nextAt lastAt lastOutcome lastMessage lastInstance { id } } } }"""
PREVIEW = """query($cron: String!, $timezone: String! = "UTC", $after: DateTime, $count: Int! = 2) {
  schedulePreview(cron: $cron, timezone: $timezone, after: $after, count: $count) }"""


def build_schedule_triggers(minutes, **options):
    return [{"type": "SCHEDULE", "cron": f"*/{minutes} * * * *", **options}]


async def list_fired_times(app, template_id, by="admin"):
    """Returns the `scheduledAt` of each instance of template `template_id`, as HH:MM."""
    await app.wait_until_idle()
    return [
        instance["data"]["trigger"]["scheduledAt"][11:16]
        for instance in await list_instances(app, template_id, by)
    ]


async def get_schedule(app, template_id):
    (schedule,) = (await app.execute_query(SCHEDULES, id=template_id))["nodes"]
    return schedule


async def simulate_outage(app, **duration):
    await app.stop_server()
    app.clock.advance_time(**duration)
    await app.start_server()


async def test_due_time_starts_one_instance_across_workers(bare_app):
    app = bare_app
    template_ids = [
        await app.publish_template(build_update("a"), triggers=build_schedule_triggers(5))
        for _ in range(3)
    ]
    async with open_peer_nodes(app):
        for _ in range(4):
            await app.advance_clock(minutes=5)
    for template_id in template_ids:
        assert await list_fired_times(app, template_id) == ["09:05", "09:10", "09:15", "09:20"]

    await app.restart_server(worker=False)
    template_id = await app.publish_template(
        build_update("a"), triggers=build_schedule_triggers(5, overlap="allow")
    )
    app.clock.advance_time(minutes=5)
    # Simulates claims that expire while their workers are slow but alive.
    schedule = await Schedule.get(template_id=template_id)
    await asyncio.gather(*(fire_schedule(app.runtime, schedule) for _ in range(3)))
    await fire_schedule(app.runtime, schedule)
    assert len(await list_instances(app, template_id)) == 1


async def test_schedule_fires_in_its_timezone_and_never_early(bare_app):
    app = bare_app
    cron_settings = {"cron": "30 10 * * MON", "timezone": "Europe/Berlin"}
    template_id = await app.publish_template(
        build_update("a"), triggers=[{"type": "SCHEDULE", **cron_settings, "data": {"n": 1}}]
    )
    await app.advance_clock(minutes=29, seconds=59)
    assert await list_fired_times(app, template_id) == []
    await app.advance_clock(seconds=1)
    (instance,), schedule = (
        await list_instances(app, template_id),
        await get_schedule(app, template_id),
    )
    assert instance["data"]["trigger"] == {
        "n": 1,
        "scheduledAt": "2030-01-07T10:30:00+01:00",
        **cron_settings,
    }
    assert (instance["triggerType"], instance["startedBy"]) == ("SCHEDULE", schedule["id"])
    assert (schedule["lastOutcome"], schedule["lastInstance"]["id"]) == ("STARTED", instance["id"])
    assert (schedule["lastAt"], schedule["nextAt"]) == (
        "2030-01-07T09:30:00+00:00",
        "2030-01-14T09:30:00+00:00",
    )


async def test_missed_policy_controls_catch_up_after_outage(bare_app):
    app = bare_app
    latest_id = await app.publish_template(build_update("a"), triggers=build_schedule_triggers(5))
    skip_id = await app.publish_template(
        build_update("a"), triggers=build_schedule_triggers(5, missed="skip")
    )
    catch_up_id = await app.publish_template(
        build_timer("w", 0.005), triggers=build_schedule_triggers(5, missed="all")
    )
    await simulate_outage(app, minutes=32)
    assert await list_fired_times(app, latest_id) == ["09:30"]
    assert await list_fired_times(app, skip_id) == []
    assert (await get_schedule(app, skip_id))["lastOutcome"] == "MISSED"
    assert await list_fired_times(app, catch_up_id) == [
        "09:05",
        "09:10",
        "09:15",
        "09:20",
        "09:25",
        "09:30",
    ]
    for completed_count in range(6):
        pending_count = 5 - completed_count
        expected = ["COMPLETED"] * completed_count + ["RUNNING"] + ["PENDING"] * pending_count
        assert await list_statuses(app, catch_up_id) == expected
        await app.advance_clock(seconds=30)
    assert (await list_fired_times(app, latest_id), await list_fired_times(app, skip_id)) == (
        ["09:30", "09:35"],
        ["09:35"],
    )

    minutely_id = await app.publish_template(build_update("a"), triggers=build_schedule_triggers(1))
    assert_ok(await app.execute_mutation("templateDeactivate", id=catch_up_id))
    await simulate_outage(app, days=3650, minutes=7, seconds=30)
    assert await list_fired_times(app, minutely_id) == ["09:42"]


async def test_overlap_policy_skips_allows_or_queues_due_time(app):
    skip_id, allow_id, queue_id = [
        await app.publish_template(
            build_task("t", "lee"), triggers=build_schedule_triggers(5, overlap=overlap)
        )
        for overlap in ("skip", "allow", "queue")
    ]
    for _ in range(3):
        await app.advance_clock(minutes=5)
    assert await list_statuses(app, skip_id) == ["RUNNING"]
    assert (await get_schedule(app, skip_id))["lastOutcome"] == "OVERLAPPED"
    assert await list_statuses(app, allow_id) == ["RUNNING"] * 3
    assert await list_statuses(app, queue_id) == ["RUNNING", "PENDING", "PENDING"]

    # A FAILED instance does not count as an overlap.
    for template_id in (skip_id, queue_id):
        assert_ok(
            await (await list_instance_handles(app, template_id))[0].complete_task(
                "t", "lee", outcome="FAILED"
            )
        )
    await app.advance_clock(minutes=5)
    assert await list_fired_times(app, skip_id) == ["09:05", "09:20"]
    assert await list_statuses(app, queue_id) == ["FAILED", "RUNNING", "PENDING", "PENDING"]


async def test_republishing_or_reactivating_neither_repeats_nor_backfills_due_times(bare_app):
    app = bare_app
    template_id = await app.publish_template(
        build_update("a"), triggers=build_schedule_triggers(5, missed="all")
    )
    await app.advance_clock(minutes=5)
    await app.publish_new_version(
        template_id, build_update("b"), triggers=build_schedule_triggers(1, missed="all")
    )
    await app.advance_clock(minutes=1)
    assert await list_fired_times(app, template_id) == ["09:05", "09:06"]

    assert_ok(await app.execute_mutation("templateDeactivate", id=template_id))
    assert (await get_schedule(app, template_id))["nextAt"] is None
    await app.advance_clock(minutes=10)
    assert_ok(await app.execute_mutation("templateActivate", id=template_id))
    await app.advance_clock(minutes=1)
    await app.publish_new_version(
        template_id,
        build_update("b"),
        triggers=build_schedule_triggers(1, missed="all", enabled=False),
    )
    await app.advance_clock(minutes=10)
    await app.publish_new_version(
        template_id, build_update("b"), triggers=build_schedule_triggers(1, missed="all")
    )
    assert await list_fired_times(app, template_id) == ["09:05", "09:06", "09:17"]

    # An unfired due time survives the publication of an unrelated change.
    await app.restart_server(worker=False)
    app.clock.advance_time(minutes=1)
    await app.publish_new_version(
        template_id,
        build_update("c"),
        triggers=build_schedule_triggers(30) + build_schedule_triggers(1, missed="all"),
    )
    await app.restart_server()
    assert (await list_fired_times(app, template_id))[3:] == ["09:28"]
    await app.publish_new_version(template_id, build_update("c"))
    await app.advance_clock(minutes=10)
    assert len(await list_fired_times(app, template_id)) == 4
    assert (await app.execute_query(SCHEDULES, id=template_id))["nodes"] == []


async def test_rejected_start_is_recorded_and_schedule_continues(bare_app):
    app, form = bare_app, {"n": {"type": "number", "required": True}}
    template_id = await app.publish_template(
        build_update("a"), triggers=build_schedule_triggers(5), triggerSchema=form
    )
    await app.advance_clock(minutes=5)
    schedule, (rejection,) = await get_schedule(app, template_id), await list_rejected_starts(app)
    assert (schedule["lastOutcome"], rejection["code"]) == ("REFUSED", "FORM_VALIDATION_FAILED")
    assert schedule["lastMessage"] == rejection["message"]
    await app.publish_new_version(
        template_id,
        build_update("a"),
        triggers=build_schedule_triggers(5, data={"n": 1}),
        triggerSchema=form,
    )
    await app.advance_clock(minutes=5)
    assert await list_fired_times(app, template_id) == ["09:10"]


async def test_due_times_of_disabled_tenant_never_fire(bare_app):
    app, tenant_input = bare_app, {"name": "other", "adminEmail": "root@example.com"}
    created = assert_ok(
        await app.execute_mutation(
            "tenantCreate", returning="tenant { id } secret", input=tenant_input
        )
    )
    tenant_client = Client(app.http, app.url)
    tenant_client.tokens["admin"] = app.tokens["root"] = created["secret"]
    template_id = await tenant_client.publish_template(
        build_update("a"), triggers=build_schedule_triggers(5, missed="all")
    )
    assert (await app.execute_query(SCHEDULES, id=template_id))["nodes"] == []
    assert_ok(await app.execute_mutation("tenantDisable", id=created["tenant"]["id"]))
    await app.advance_clock(minutes=17)
    assert_ok(await app.execute_mutation("tenantEnable", id=created["tenant"]["id"]))
    await app.advance_clock(minutes=3)
    assert await list_fired_times(app, template_id, "root") == ["09:20"]


async def test_schedule_preview_lists_times_or_rejects_invalid_arguments(bare_app):
    async def preview_schedule(cron, **options):
        return await bare_app.execute_query(PREVIEW, cron=cron, **options)

    assert await preview_schedule("0 9 L * *") == [
        "2030-01-31T09:00:00+00:00",
        "2030-02-28T09:00:00+00:00",
    ]
    spring = await preview_schedule(
        "30 2 * * *", timezone="europe/berlin", after="2030-03-30T12:00:00Z"
    )
    assert spring == ["2030-03-31T03:00:00+02:00", "2030-04-01T02:30:00+02:00"]
    assert await preview_schedule("0 0 30 2 *") == []
    for cron, options, expected_message in [
        ("* * * *", {}, "five fields"),
        ("61 * * * *", {}, "minute"),
        ("* * * * *", {"timezone": "Europe/Berlim"}, "Europe/Berlin"),
        ("* * * * *", {"count": 201}, "200"),
        ("* * * * *", {"after": "9999-12-31T00:00:00Z"}, "9998"),
    ]:
        with pytest.raises(GraphQLErrors, match=expected_message) as raised:
            await preview_schedule(cron, **options)
        assert raised.value.codes == ["INVALID_INPUT"]
