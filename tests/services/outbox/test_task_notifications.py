"""A task's notifications stay unread only while their recipient has something to do."""

import pytest

from support.harness import assert_ok
from support.tasks import change_directory
from support.templates import FINANCE, build_approval


async def get_unread_counts(app, *names):
    return [await app.execute_query("{ unreadNotificationCount }", name) for name in names]


@pytest.mark.parametrize("decision", ["APPROVED", "REJECTED"])
async def test_decision_marks_only_that_tasks_notifications_as_read(app, decision):
    template_id = await app.publish_template(build_approval("check", FINANCE))
    decided = await app.start_instance(template_id)
    await app.start_instance(template_id)
    assert await get_unread_counts(app, "fay", "fin") == [2, 2]

    assert_ok(await decided.decide_approval("check", "fin", decision, "Checked."))

    assert await get_unread_counts(app, "fay", "fin", "ana") == [1, 1, 1]


async def test_cancellation_marks_task_notifications_as_read(app):
    instance = await app.run_template(build_approval("check", FINANCE))

    assert_ok(await instance.send_command("Cancel"))

    assert await get_unread_counts(app, "fay", "fin") == [0, 0]


async def test_vote_on_an_open_task_marks_only_the_voters_notification_as_read(app):
    instance = await app.run_template(build_approval("check", FINANCE, {"quorum": 2}))

    assert_ok(await instance.decide_approval("check", "fin"))

    assert await get_unread_counts(app, "fay", "fin") == [1, 0]


async def test_reassignment_leaves_only_the_new_assignees_notification_unread(app):
    instance = await app.run_template(
        build_approval("check", {"type": "user", "users": ["lee@example.com"]})
    )
    await change_directory(app, "userDeactivate", id=app.ids["lee"])
    assert await get_unread_counts(app, "admin", "max") == [1, 0]

    assignees = {"users": [app.ids["max"]]}
    assert_ok(
        await app.execute_mutation(
            "stepReassign", id=await instance.wait_for_task("check"), input=assignees
        )
    )

    assert await get_unread_counts(app, "admin", "max") == [0, 1]


@pytest.mark.parametrize(
    ("changes", "expected_counts"),
    [
        ({"status": "RESOLVED"}, [0, 0]),
        ({"assignee": "max@example.com"}, [0, 1]),
        ({"status": "WAITING"}, [1, 0]),
    ],
)
async def test_ticket_notification_is_read_once_done_or_reassigned(app, changes, expected_counts):
    assert_ok(
        await app.execute_mutation(
            "ticketCreate", input={"title": "Jam", "assignee": app.ids["lee"]}
        )
    )

    assert_ok(await app.execute_mutation("ticketUpdate", id="1", input=changes))

    assert await get_unread_counts(app, "lee", "max") == expected_counts
