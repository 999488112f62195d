"""Delegation is transitive, and a chain ends at a user who is ineligible for the task."""

from datetime import timedelta
from itertools import pairwise

import pytest

from support.harness import assert_ok, get_error_codes
from support.templates import build_approval

USERS = ("max", "ana", "lee", "fay", "fin")


async def create_delegation_chain(app, *names, **period):
    period = {"endsAt": app.clock.now() + timedelta(days=7), **period}
    for delegator, delegate in pairwise(names):
        arguments = {"delegateId": app.ids[delegate], **period}
        assert_ok(await app.execute_mutation("delegationSet", delegator, input=arguments))


async def list_assignees(app):
    await app.wait_until_idle()
    query = "{ myTasks { totalCount } }"
    return {name for name in USERS if (await app.execute_query(query, name))["totalCount"]}


@pytest.mark.parametrize("is_task_open_first", [False, True])
async def test_last_delegate_is_notified_and_decides_for_the_assignee(app, is_task_open_first):
    if not is_task_open_first:
        await create_delegation_chain(app, "max", "lee", "fay", "fin")
    instance = await app.run_template(build_approval("review", "max"))
    if is_task_open_first:
        await create_delegation_chain(app, "max", "lee", "fay", "fin")

    assert await list_assignees(app) == {"max", "lee", "fay", "fin"}
    assert await app.execute_query("{ unreadNotificationCount }", "fin") == 1
    assert_ok(await instance.decide_approval("review", "fin"))
    (vote,) = (await instance.wait_for_status())["stepOutputs"]["review"]["votes"]
    assert (vote["userId"], vote["onBehalfOfId"]) == (app.ids["fin"], app.ids["max"])


@pytest.mark.parametrize(
    ("chain", "expected"),
    [
        pytest.param(("max", "lee", "fay", "max"), {"max", "lee", "fay"}, id="cycle"),
        pytest.param(("max", "lee", "fay", "lee"), {"max", "lee", "fay"}, id="inner_cycle"),
        pytest.param(("max", "lee", "ana", "fay"), {"max", "lee"}, id="requester"),
    ],
)
async def test_chain_ends_at_a_cycle_or_the_requester(app, chain, expected):
    await create_delegation_chain(app, *chain)
    await app.run_template(build_approval("review", "max"))
    assert await list_assignees(app) == expected


async def test_chain_ends_at_a_user_who_has_voted(app):
    assignment = {"type": "user", "users": ["max@example.com", "lee@example.com"]}
    instance = await app.run_template(build_approval("review", assignment, {"quorum": "all"}))
    await create_delegation_chain(app, "max", "lee", "fay")
    assert_ok(await instance.decide_approval("review", "lee"))
    assert await list_assignees(app) == {"max"}
    assert get_error_codes(await instance.decide_approval("review", "fay")) == ["STEP_NOT_ASSIGNED"]


async def test_second_delegation_applies_only_during_its_period(app):
    start = app.clock.now() + timedelta(days=1)
    await create_delegation_chain(app, "max", "lee")
    await create_delegation_chain(
        app, "lee", "fay", startsAt=start, endsAt=start + timedelta(days=1)
    )
    await app.run_template(build_approval("review", "max"))
    for expected in ({"max", "lee"}, {"max", "lee", "fay"}, {"max", "lee"}):
        assert await list_assignees(app) == expected
        await app.advance_clock(days=1)


async def test_claim_passes_down_the_chain_and_ends_with_it(app):
    await create_delegation_chain(app, "max", "lee", "fay", "fin")
    instance = await app.run_template(build_approval("review", "max"))
    assert_ok(
        await app.execute_mutation("stepClaim", "fay", id=await instance.wait_for_task("review"))
    )
    assert await list_assignees(app) == {"fay", "fin"}
    assert_ok(await app.execute_mutation("delegationClear", "lee"))
    assert await list_assignees(app) == {"max", "lee"}
