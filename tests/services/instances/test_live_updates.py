"""Subscriptions that send a snapshot at once and after each change."""

import asyncio

import pytest

from support.attachments import upload_file
from support.harness import GraphQLErrors, assert_ok
from support.tasks import change_directory
from support.templates import build_approval

# Below `POLL_INTERVAL_SECONDS`, so that a missing signal fails the test.
SIGNAL_TIMEOUT_SECONDS = 10
LEE = {"type": "user", "users": ["lee@example.com"]}
FLAGGED_TASKS = "subscription { flaggedTasks { totalCount } }"
ATTACHMENTS = "subscription($id: ID!) { attachments(instanceId: $id) { nodes { id } } }"


async def receive_snapshot(subscription):
    return await asyncio.wait_for(anext(subscription), SIGNAL_TIMEOUT_SECONDS)


async def test_flagged_tasks_follow_deactivation_and_reassignment(app):
    instance = await app.run_template(build_approval("check", LEE))
    async with app.open_subscription(FLAGGED_TASKS) as subscription:
        assert await receive_snapshot(subscription) == {"totalCount": 0}
        await change_directory(app, "userDeactivate", id=app.ids["lee"])
        assert await receive_snapshot(subscription) == {"totalCount": 1}
        assignees = {"users": [app.ids["max"]]}
        assert_ok(
            await app.execute_mutation(
                "stepReassign", id=await instance.wait_for_task("check"), input=assignees
            )
        )
        assert await receive_snapshot(subscription) == {"totalCount": 0}


async def test_flagged_tasks_include_those_of_paused_instances(app):
    instance = await app.run_template(build_approval("check", LEE))
    await change_directory(app, "userDeactivate", id=app.ids["lee"])
    query = "subscription { flaggedTasks { nodes { instance { status } } } }"
    async with app.open_subscription(query) as subscription:
        await receive_snapshot(subscription)
        assert_ok(await instance.send_command("Pause"))
        assert await receive_snapshot(subscription) == {
            "nodes": [{"instance": {"status": "PAUSED"}}]
        }


async def test_attachments_follow_upload_and_deletion(app):
    instance = await app.run_template(build_approval("check", LEE))
    async with app.open_subscription(ATTACHMENTS, "lee", id=instance.id) as subscription:
        assert await receive_snapshot(subscription) == {"nodes": []}
        attachment_id = await upload_file(app, to=instance)
        assert await receive_snapshot(subscription) == {"nodes": [{"id": attachment_id}]}
        assert_ok(await app.execute_mutation("attachmentDelete", "ana", id=attachment_id))
        assert await receive_snapshot(subscription) == {"nodes": []}


@pytest.mark.parametrize(
    ("query", "expected_code"),
    [
        (FLAGGED_TASKS, "FORBIDDEN"),
        (ATTACHMENTS, "NOT_FOUND"),
    ],
)
async def test_subscription_requires_permission_of_its_query(app, query, expected_code):
    instance = await app.run_template(build_approval("check", LEE))
    async with app.open_subscription(query, "fay", id=instance.id) as subscription:
        with pytest.raises(GraphQLErrors, match=expected_code):
            await receive_snapshot(subscription)


async def test_tickets_follow_changes_until_assigned_to_another_user(app):
    async with (
        app.open_subscription(
            "subscription { tickets { nodes { title } } }", "lee"
        ) as page_subscription,
        app.open_subscription(
            'subscription { ticket(id: "1") { status } }', "lee"
        ) as ticket_subscription,
    ):
        assert await receive_snapshot(page_subscription) == {"nodes": []}
        assert await receive_snapshot(ticket_subscription) is None

        assert_ok(
            await app.execute_mutation(
                "ticketCreate", input={"title": "Jam", "assignee": app.ids["lee"]}
            )
        )
        assert await receive_snapshot(page_subscription) == {"nodes": [{"title": "Jam"}]}
        assert await receive_snapshot(ticket_subscription) == {"status": "OPEN"}

        assert_ok(
            await app.execute_mutation("ticketUpdate", id="1", input={"assignee": app.ids["max"]})
        )
        assert await receive_snapshot(page_subscription) == {"nodes": []}
        assert await receive_snapshot(ticket_subscription) is None


async def test_viewer_follows_a_role_change(app):
    async with app.open_subscription(
        "subscription { viewer { permissions } }", "lee"
    ) as subscription:
        assert (
            "workflows.viewAllInstances"
            not in (await receive_snapshot(subscription))["permissions"]
        )
        assert_ok(
            await app.execute_mutation(
                "userUpdate", id=app.ids["lee"], input={"roles": ["operator"]}
            )
        )
        assert "workflows.viewAllInstances" in (await receive_snapshot(subscription))["permissions"]
