"""Open steps keep the subjects that their names referred to, and former names keep resolving."""

from datetime import timedelta

import pytest

from support.harness import assert_ok, get_error_codes
from support.identity import count_tasks
from support.templates import (
    FINANCE,
    build_approval,
    build_step,
    build_task,
    build_timer,
    build_update,
)

LEE = {"type": "user", "users": ["lee@example.com"]}
DYNAMIC_LEE = {"type": "dynamic", "expression": "{{ 'lee@example.com' }}", "within": "member"}
REVIEWERS = {"type": "role", "role": "reviewers"}
WORKING_HOURS = {"timezone": "UTC", "hours": {"mon": ["09:00-17:00"], "tue": ["09:00-17:00"]}}


async def rename_lee(app):
    assert_ok(
        await app.execute_mutation(
            "userUpdate", id=app.ids["lee"], input={"email": "lee.new@example.com"}
        )
    )


async def reuse_email(app):
    await rename_lee(app)
    await app.add_person("successor", email="lee@example.com")


async def reuse_group_name(app):
    assert_ok(await app.execute_mutation("groupUpdate", id="finance", input={"name": "treasury"}))
    await app.add_person("successor")
    assert_ok(
        await app.execute_mutation(
            "groupCreate", input={"name": "finance", "memberIds": [app.ids["successor"]]}
        )
    )


async def reuse_role_name(app):
    assert_ok(await app.execute_mutation("roleUpdate", id="reviewers", input={"name": "auditors"}))
    assert_ok(
        await app.execute_mutation("roleCreate", input={"name": "reviewers", "permissions": []})
    )
    await app.add_person("successor", ["member", "reviewers"])


@pytest.fixture
async def app(app):
    assert_ok(
        await app.execute_mutation("roleCreate", input={"name": "reviewers", "permissions": []})
    )
    memberships = {"roles": ["member", "reviewers"], "groups": ["finance"]}
    assert_ok(await app.execute_mutation("userUpdate", id=app.ids["lee"], input=memberships))
    return app


@pytest.mark.parametrize("is_escalation", [False, True], ids=["assignment", "escalation"])
@pytest.mark.parametrize(
    ("assignment", "reuse_name"),
    [
        pytest.param(LEE, reuse_email, id="email"),
        pytest.param(DYNAMIC_LEE, reuse_email, id="dynamic"),
        pytest.param(DYNAMIC_LEE | {"within": "finance"}, reuse_group_name, id="within"),
        pytest.param(FINANCE, reuse_group_name, id="group"),
        pytest.param(REVIEWERS, reuse_role_name, id="role"),
    ],
)
async def test_reused_name_does_not_inherit_open_step(app, assignment, reuse_name, is_escalation):
    if is_escalation:
        review = build_approval("review", "max", deadline={"hours": 1, "escalateTo": assignment})
    else:
        review = build_approval("review", assignment)
    instance = await app.run_template(review)

    await reuse_name(app)
    await app.advance_clock(hours=1)

    assert [await count_tasks(app, user) for user in ("lee", "successor")] == [1, 0]
    assert get_error_codes(await instance.decide_approval("review", "successor")) == ["NOT_FOUND"]
    assert assert_ok(await instance.decide_approval("review", "lee"))["complete"]


@pytest.mark.parametrize(
    ("assignment", "config"),
    [
        ({"users": ["max@example.com", "lee@example.com"]}, {"quorum": "all", "sequential": True}),
        ({"users": ["max@example.com"], "fallback": LEE}, {"quorum": 2}),
    ],
    ids=["sequential", "fallback"],
)
async def test_later_approver_is_resolved_when_the_step_opens(app, assignment, config):
    instance = await app.run_template(
        build_approval("review", {"type": "user", **assignment}, config)
    )
    await reuse_email(app)
    assert_ok(await instance.decide_approval("review", "max"))
    assert [await count_tasks(app, user) for user in ("lee", "successor")] == [1, 0]


async def test_sla_escalation_is_resolved_when_the_instance_starts(app):
    await app.run_template(build_timer("delay", 5), sla={"hours": 1, "escalateTo": LEE})
    await reuse_email(app)
    await app.advance_clock(hours=1)
    query = "{ unreadNotificationCount }"
    assert [await app.execute_query(query, user) for user in ("lee", "successor")] == [1, 0]


async def test_unknown_name_is_bound_to_its_first_holder(app):
    assignment = {"type": "user", "users": ["new@example.com"], "fallback": LEE}
    await app.run_template(build_task("work", assignment))
    await app.add_person("new")
    assert [await count_tasks(app, user) for user in ("new", "lee")] == [1, 0]

    assert_ok(
        await app.execute_mutation(
            "userUpdate", id=app.ids["new"], input={"email": "old@example.com"}
        )
    )
    await app.add_person("successor", email="new@example.com")
    assert [await count_tasks(app, user) for user in ("new", "successor")] == [1, 0]


async def test_former_email_resolves_until_it_is_taken(app):
    template_id = await app.publish_template(
        build_task("work", LEE), allowedUsers=["lee@example.com"]
    )
    await rename_lee(app)
    await app.start_instance(template_id, by="lee")
    assert await count_tasks(app, "lee") == 1

    await app.add_person("successor", email="lee@example.com")
    assert get_error_codes(await app.try_start(template_id, by="lee")) == ["FORBIDDEN"]
    await app.start_instance(template_id, by="successor")
    assert [await count_tasks(app, user) for user in ("lee", "successor")] == [1, 1]


async def test_former_name_does_not_return_after_its_next_holder_is_deleted(app):
    template_id = await app.publish_template(build_task("work", FINANCE))
    for old_name, new_name in (("finance", "treasury"), ("treasury", "accounts")):
        assert_ok(await app.execute_mutation("groupUpdate", id=old_name, input={"name": new_name}))
    await app.start_instance(template_id)
    assert await count_tasks(app, "lee") == 1

    assert_ok(await app.execute_mutation("groupCreate", input={"name": "finance"}))
    assert_ok(await app.execute_mutation("groupDelete", id="finance"))
    await app.start_instance(template_id)
    assert await count_tasks(app, "lee") == 1


async def test_renamed_calendar_serves_new_and_resumed_deadlines(app):
    assert_ok(
        await app.execute_mutation(
            "calendarCreate", input={"name": "office", "rules": WORKING_HOURS}
        )
    )
    template_id = await app.publish_template(
        build_task("work", LEE, deadline={"hours": 2, "calendar": "office"})
    )
    assert_ok(await app.execute_mutation("calendarUpdate", id="office", input={"name": "berlin"}))
    instance = await app.start_instance(template_id)
    assert_ok(await instance.send_command("Pause"))
    other_rules = {"timezone": "UTC", "hours": {"fri": ["09:00-17:00"]}}
    assert_ok(
        await app.execute_mutation("calendarCreate", input={"name": "office", "rules": other_rules})
    )

    await app.advance_clock(days=1)
    assert_ok(await instance.send_command("Resume"))

    (node,) = (await app.execute_query("{ myTasks { nodes { task { deadlineAt } } } }", "lee"))[
        "nodes"
    ]
    assert node["task"]["deadlineAt"] == (app.clock.now() + timedelta(hours=2)).isoformat()


async def test_former_sub_workflow_name_resolves_until_it_is_taken(app):
    child_id = await app.publish_template(build_task("work", "lee"), name="Check")
    parent_id = await app.publish_template(
        build_step("child", "SUB_WORKFLOW", {"template": "Check"})
    )
    await app.publish_new_version(child_id, build_task("work", "lee"), name="Credit check")
    await app.start_instance(parent_id)
    assert await count_tasks(app, "lee") == 1

    await app.publish_template(build_update("done"), name="Check")
    await (await app.start_instance(parent_id)).wait_for_status()
