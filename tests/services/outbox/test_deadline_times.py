"""Displayed due times: in the recipient's time zone, on a calendar, and after a pause."""

from support.harness import assert_ok
from support.templates import build_task, build_update

NOTIFICATIONS = "{ notifications { nodes { kind message } } }"


async def list_deadline_messages(app, user):
    nodes = (await app.execute_query(NOTIFICATIONS, user))["nodes"]
    return sorted(node["message"] for node in nodes if node["kind"] != "TASK")


async def get_deadline(app, instance):
    query = "query($id: ID!) { stepExecution(id: $id) { task { deadlineAt } } }"
    return (await app.execute_query(query, id=await instance.wait_for_task("review")))["task"][
        "deadlineAt"
    ]


async def test_due_time_is_in_each_recipients_zone(app):
    await app.add_person("kei", timezone="Asia/Tokyo")
    assignment = {"type": "user", "users": ["kei@example.com", "lee@example.com"]}
    review = build_task("review", "lee", deadline={"hours": 8, "reminders": [{"hours": 1}]})
    await app.run_template(review | {"assignment": assignment}, name="Order")
    await app.advance_clock(hours=7)
    await app.advance_clock(hours=1)

    for user, due_text in (("kei", "2030-01-08 02:00 Asia/Tokyo"), ("lee", "2030-01-07 17:00 UTC")):
        expected = [f"review in Order {verb} due at {due_text}." for verb in ("is", "was")]
        assert await list_deadline_messages(app, user) == expected


async def test_deadline_counts_overnight_span_and_partial_holiday(app):
    rules = {"hours": {"monday": ["22:00-06:00"]}, "holidays": ["2030-01-08 01:00-03:00"]}
    calendar = {"name": "nights", "rules": rules}
    created = assert_ok(
        await app.execute_mutation("calendarCreate", returning="calendar { rules }", input=calendar)
    )
    assert created["calendar"]["rules"] == rules | {"timezone": "UTC"}

    instance = await app.run_template(
        build_task("review", "lee", deadline={"hours": 4, "calendar": "nights"})
    )

    assert await get_deadline(app, instance) == "2030-01-08T04:00:00+00:00"


async def test_resume_moves_deadline_in_task_and_inbox(app):
    deadline = {"hours": 8, "onTimeout": ["expired"]}
    instance = await app.run_template(
        build_task("review", "lee", deadline=deadline), build_update("expired")
    )
    assert_ok(await instance.send_command("Pause"))
    await app.advance_clock(days=1)
    assert await get_deadline(app, instance) is None
    assert_ok(await instance.send_command("Resume"))

    assert await get_deadline(app, instance) == "2030-01-08T17:00:00+00:00"
    query = '{ myTasks(filter: {dueBefore: "2030-01-08T00:00:00Z"}) { nodes { id } } }'
    assert (await app.execute_query(query, "lee"))["nodes"] == []
    await app.advance_clock(hours=8)
    assert (await instance.wait_for_status())["variables"] == {"expired": True}
