from datetime import datetime

from support.harness import assert_ok, get_error_codes
from support.tasks import count_rows, list_notifications
from support.templates import FINANCE, build_approval, build_step, build_task
from waypost.store.db.pagination import PageRequest
from waypost.store.models import GroupMember, Notification, User

COUNT_FIELDS = "markedCount unreadCount"
NOTIFICATIONS_QUERY = """{ notifications { nodes {
    id kind subject message path stepExecutionId readAt instance { id } } } }"""


def build_notification(id, message="Hello", **config):
    return build_step(id, "NOTIFICATION", {"message": message, **config})


async def test_approvers_are_notified_of_task_and_initiator_of_outcome(app):
    check = build_approval("check", FINANCE, {"instructions": "Is {{ trigger.amount }} fine?"})
    instance = await app.run_template(check, name="Purchase", data={"amount": 900})
    task_id = await instance.wait_for_task("check")

    (notification,) = (await app.execute_query(NOTIFICATIONS_QUERY, "fay"))["nodes"]
    assert (notification["kind"], notification["subject"]) == ("TASK", "check in Purchase")
    assert (notification["message"], notification["path"]) == ("Is 900 fine?", f"/tasks/{task_id}")
    assert (notification["stepExecutionId"], notification["instance"]) == (
        task_id,
        {"id": instance.id},
    )
    assert await list_notifications(app, "ana") == await list_notifications(app, "lee") == []

    assert_ok(await instance.decide_approval("check", "fin"))
    (outcome,) = (await app.execute_query(NOTIFICATIONS_QUERY, "ana"))["nodes"]
    assert (outcome["kind"], outcome["subject"]) == ("OUTCOME", "Purchase has completed")
    assert outcome["path"] == f"/instances/{instance.id}"


async def test_recipient_is_notified_once_and_gains_no_visibility(app):
    step = build_notification(
        "tell",
        "Note: {{ trigger.note }}",
        userIds=["FAY@example.com", "lee@example.com"],
        groupId="finance",
        roleName="member",
        notifyInitiator=True,
        recipientField="trigger.owner",
    )
    instance = await app.run_template(step, data={"owner": "fay@example.com", "note": "<b>\0é"})
    await instance.wait_for_status()

    for name in ("fay", "fin", "lee", "max"):
        (notification,) = (await app.execute_query(NOTIFICATIONS_QUERY, name))["nodes"]
        assert (notification["message"], notification["instance"]) == ("Note: <b>\0é", None)
        assert (notification["path"], notification["stepExecutionId"]) == (
            f"/instances/{instance.id}",
            None,
        )


async def test_notifications_page_newest_first_and_only_owner_marks_them_read(app):
    template_id = await app.publish_template(
        build_notification("tell", subject="{{ trigger.n }}", groupId="finance")
    )
    for n in range(3):
        await app.start_instance(template_id, {"n": n})
        await app.advance_clock(minutes=1)
    query = """query($after: String) { notifications(first: 2, after: $after) {
        nodes { id subject } pageInfo { endCursor } } }"""
    first = await app.execute_query(query, "fay")
    second_page = await app.execute_query(query, "fay", after=first["pageInfo"]["endCursor"])
    assert [node["subject"] for node in first["nodes"] + second_page["nodes"]] == ["2", "1", "0"]

    async def mark_read(by, ids):
        return await app.execute_mutation(
            "notificationsMarkRead", by, returning=COUNT_FIELDS, ids=ids
        )

    newest = [first["nodes"][0]["id"], "no such id"]
    assert await mark_read("fin", newest) == {"markedCount": 0, "unreadCount": 3, "userErrors": []}
    assert await mark_read("fay", newest) == {"markedCount": 1, "unreadCount": 2, "userErrors": []}
    assert (
        (await mark_read("fay", newest))["markedCount"]
        == (await mark_read("fay", []))["markedCount"]
        == 0
    )
    assert get_error_codes(await mark_read("fay", newest * 101)) == ["INVALID_INPUT"]
    unread = await app.execute_query(
        "{ notifications(unreadOnly: true) { nodes { subject } } }", "fay"
    )
    assert unread["nodes"] == [{"subject": "1"}, {"subject": "0"}]

    marked = await app.execute_mutation("notificationsMarkAllRead", "fay", returning=COUNT_FIELDS)
    assert (marked["markedCount"], marked["unreadCount"]) == (2, 0)
    assert await app.execute_query("{ unreadNotificationCount }", "fin") == 3


async def test_subscription_reports_new_and_read_notifications(app):
    query = "subscription { notifications(unreadOnly: true) { totalCount nodes { kind } } }"
    async with app.open_subscription(query, "lee") as subscription:
        assert await anext(subscription) == {"totalCount": 0, "nodes": []}
        await app.run_template(build_task("pack", "lee"))
        assert await anext(subscription) == {"totalCount": 1, "nodes": [{"kind": "TASK"}]}
        assert_ok(await app.execute_mutation("notificationsMarkAllRead", "lee"))
        assert await anext(subscription) == {"totalCount": 0, "nodes": []}


async def test_message_to_many_recipients_is_stored_once(app):
    common_fields = {"tenant_id": (await User.first()).tenant_id, "created_at": app.clock.now()}
    users = [
        User(id=f"0{n}", email=f"{n}@example.com", name="Clerk", **common_fields)
        for n in range(1000)
    ]
    await User.bulk_create(users)
    await GroupMember.bulk_create(
        [GroupMember(id=user.id, user_id=user.id, group_id=app.ids["finance"]) for user in users]
    )
    await app.add_person("zoe", groups=["finance"])
    message = "long " * 20_000

    instance = await app.run_template(
        build_notification("tell", "{{ trigger.m }}", groupId="finance"), data={"m": message}
    )

    assert (await instance.wait_for_status())["stepOutputs"]["tell"]["notificationsSent"] == 1004
    assert await count_rows(app, "notifications") == 1004
    assert (await app.execute_query(NOTIFICATIONS_QUERY, "zoe"))["nodes"][0]["message"] == message
    stored = await app.runtime.database.fetch_report(
        "SELECT sum(length(record)) FROM notifications"
    )
    assert stored[0][0] < 2 * len(message)


async def test_count_of_complete_page_matches_its_nodes(app):
    query = Notification.filter(user_id=app.ids["lee"])
    page = await PageRequest(first=50).paginate_query(query, "-created_at", datetime)

    await app.run_template(build_task("pack", "lee"))

    assert await query.count() == 1
    assert (page.nodes, await page.count()) == ([], 0)
