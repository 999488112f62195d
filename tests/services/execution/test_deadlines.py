from support.harness import assert_ok, get_error_codes
from support.tasks import get_task, list_activities, list_notifications, list_users_with_tasks
from support.templates import FINANCE, MANAGER, build_approval, build_task, build_update

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday")
OFFICE = {
    "timezone": "Europe/Berlin",
    "hours": {day: ["09:00-17:00"] for day in WEEKDAYS},
    "holidays": ["2030-01-14"],
}


async def list_notification_kinds(app, name):
    return [kind for kind, _ in await list_notifications(app, name)]


async def test_overdue_approval_is_reminded_and_escalated_but_not_decided(app):
    deadline = {"hours": 24, "reminders": [{"hours": 8}, {"hours": 1}], "escalateTo": FINANCE}
    handle = await app.run_template(
        build_approval("sign", MANAGER, deadline=deadline), name="Purchase"
    )
    task_id = await handle.wait_for_task("sign")

    await app.advance_clock(hours=16, seconds=-1)
    assert await list_notification_kinds(app, "max") == ["TASK"]
    await app.advance_clock(seconds=1)
    assert (await list_notifications(app, "max"))[-1] == ("REMINDER", "Due soon: sign in Purchase")
    await app.restart_server()
    await app.advance_clock(hours=7)
    assert (await get_task(app, task_id))["overdue"] is False

    await app.advance_clock(hours=1)
    assert (await get_task(app, task_id))["overdue"] is True
    assert await list_users_with_tasks(app) == ["fay", "fin"]
    await app.advance_clock(days=30)
    assert await list_notification_kinds(app, "max") == [
        "TASK",
        "REMINDER",
        "REMINDER",
        "ESCALATION",
    ]
    assert sorted(await list_notification_kinds(app, "fay")) == ["ESCALATION", "TASK"]
    assert get_error_codes(await handle.decide_approval("sign", "max")) == ["STEP_NOT_ASSIGNED"]
    assert_ok(await handle.decide_approval("sign", "fay"))
    await handle.wait_for_status()


async def test_on_timeout_closes_only_the_overdue_task(app):
    deadline = {"hours": 2, "reminders": [{"hours": 1}], "onTimeout": ["gave_up"]}
    template_id = await app.publish_template(
        build_task("pack", "lee", deadline=deadline, to=["sent"]),
        build_update("sent"),
        build_update("gave_up"),
    )
    punctual, overdue = await app.start_instance(template_id), await app.start_instance(template_id)
    assert_ok(await punctual.complete_task("pack", "lee"))
    task_id = await overdue.wait_for_task("pack")

    await app.advance_clock(hours=2)

    assert (await punctual.wait_for_status())["variables"] == {"sent": True}
    assert (await overdue.wait_for_status())["variables"] == {"gave_up": True}
    payload = await app.execute_mutation("stepComplete", "lee", id=task_id)
    assert get_error_codes(payload) == ["STEP_NOT_OPEN"]
    assert await list_notification_kinds(app, "lee") == ["TASK", "TASK", "ESCALATION"]


async def test_pause_postpones_task_reminders(app):
    deadline = {"hours": 10, "reminders": [{"hours": 8}, {"hours": 6}]}
    handle = await app.run_template(build_task("pack", "lee", deadline=deadline))
    assert_ok(await handle.send_command("Pause"))
    await app.advance_clock(hours=5)
    assert await list_notification_kinds(app, "lee") == ["TASK"]

    assert_ok(await handle.send_command("Resume"))
    await app.wait_until_idle()
    assert await list_notification_kinds(app, "lee") == ["TASK"]
    await app.advance_clock(hours=2)
    assert await list_notification_kinds(app, "lee") == ["TASK", "REMINDER"]


async def test_business_calendar_deadline_skips_nights_weekends_and_holidays(app):
    create = """mutation($rules: JSON) {
        calendarCreate(input: {name: "Office", rules: $rules}) { userErrors { message } } }"""
    assert_ok(await app.execute_query(create, rules=OFFICE))
    await app.advance_clock(days=4, hours=5)  # Friday, 15:00 in Berlin
    deadline = {"hours": 6, "calendar": "office", "reminders": [{"hours": 3}]}
    handle = await app.run_template(build_task("pack", "lee", deadline=deadline))

    assert (await get_task(app, await handle.wait_for_task("pack")))[
        "deadlineAt"
    ] == "2030-01-15T12:00:00+00:00"
    await app.advance_clock(days=3, hours=18)  # Tuesday, 09:00
    assert await list_notification_kinds(app, "lee") == ["TASK"]
    await app.advance_clock(hours=1)
    assert await list_notification_kinds(app, "lee") == ["TASK", "REMINDER"]
    await app.advance_clock(hours=3)
    assert await list_notification_kinds(app, "lee") == ["TASK", "REMINDER", "ESCALATION"]
    assert await list_users_with_tasks(app) == ["lee"]


async def test_missed_sla_notifies_participants_without_reassigning(app):
    sla = {"days": 2, "reminders": [{"days": 1}], "escalateTo": MANAGER}
    handle = await app.run_template(build_task("pack", "lee"), sla=sla, name="Order")
    assert await handle.query_fields("slaDueAt") == {"slaDueAt": "2030-01-09T09:00:00+00:00"}

    await app.advance_clock(days=1)
    await app.advance_clock(days=1)

    assert await list_notification_kinds(app, "lee") == ["TASK", "REMINDER", "ESCALATION"]
    assert (
        await list_notifications(app, "ana")
        == await list_notifications(app, "max")
        == [("ESCALATION", "Overdue: Order")]
    )
    assert len(await list_activities(handle, "WORKFLOW_OVERDUE")) == 1
    assert await list_users_with_tasks(app) == ["lee"]
