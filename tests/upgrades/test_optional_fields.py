"""Instances whose stored state has optional fields continue correctly after an upgrade.

`scenarios.create_optional_field_instances` defines their templates and their dumped state.
"""

import pytest

from support.consistency import check_consistency
from support.harness import assert_ok, get_error_codes
from support.triggers import list_instances
from upgrades.dump import CREDENTIALS
from upgrades.restore import OPTIONAL_FIELD_DUMP_NAMES, find_instance

pytestmark = [
    pytest.mark.settings(**CREDENTIALS),
    pytest.mark.parametrize("dump_name", OPTIONAL_FIELD_DUMP_NAMES),
]


@pytest.fixture
async def app(upgraded_app):
    """An upgraded server with a worker. Its database must be consistent before and after a test."""
    # The scenarios advanced the clock by this much.
    upgraded_app.clock.advance_time(minutes=2)
    assert await check_consistency(upgraded_app.runtime) == []
    await upgraded_app.restart_server()
    await upgraded_app.wait_until_idle()
    yield upgraded_app
    await upgraded_app.wait_until_idle()
    assert await check_consistency(upgraded_app.runtime) == []


async def complete_tasks(instance, *step_ids):
    for step_id in step_ids:
        assert_ok(await instance.complete_task(step_id, "lee"))


async def list_actions(instance):
    fields = await instance.query_fields("activities(first: 100) { nodes { action } }")
    return [node["action"] for node in fields["activities"]["nodes"]]


def list_request_paths(app, prefix):
    return [request.path for request in app.receiver.calls if request.path.startswith(prefix)]


async def test_step_deadline_and_sla_fire_after_their_reminders(app):
    instance = await find_instance(app, "deadlines")

    await app.advance_clock(hours=47)
    assert (await list_actions(instance))[-2:] == ["STEP_REMINDED", "WORKFLOW_REMINDED"]
    await app.advance_clock(hours=1)
    assert (await list_actions(instance))[-2:] == ["STEP_OVERDUE", "WORKFLOW_OVERDUE"]

    await complete_tasks(instance, "work")
    await instance.wait_for_status("COMPLETED")


async def test_overdue_task_is_not_reported_again(app):
    instance = await find_instance(app, "overdue")

    await app.advance_clock(hours=1)
    await complete_tasks(instance, "work")

    await instance.wait_for_status("COMPLETED")
    assert (await list_actions(instance)).count("STEP_OVERDUE") == 1


async def test_flagged_task_is_assigned_once_its_initiator_has_a_manager(app):
    instance = await find_instance(app, "flagged")
    assert await instance.count_steps("PENDING") == {"work": 1}

    changes = {"managerId": "lee@example.com"}
    assert_ok(await app.execute_mutation("userUpdate", id="max@example.com", input=changes))
    await app.wait_until_idle()

    await complete_tasks(instance, "work")
    await instance.wait_for_status("COMPLETED")


async def test_claimed_task_keeps_its_claim_and_checklist(app):
    instance = await find_instance(app, "claimed")

    non_claimant_payload = await instance.complete_task("work", "fin", checked=["Counted"])
    unchecked_payload = await instance.complete_task("work", "fay")

    assert get_error_codes(non_claimant_payload) == ["STEP_NOT_ASSIGNED"]
    assert get_error_codes(unchecked_payload) == ["CHECKLIST_INCOMPLETE"]
    assert_ok(await instance.complete_task("work", "fay", checked=["Counted"]))
    await instance.wait_for_status("COMPLETED")


async def test_dynamic_approver_must_stay_in_the_within_group(app):
    instance = await find_instance(app, "within")

    for member, expected_status in (("fin", "PENDING"), ("fay", "ASSIGNED")):
        changes = {"memberIds": [f"{member}@example.com"]}
        assert_ok(await app.execute_mutation("groupUpdate", id="finance", input=changes))
        await app.wait_until_idle()
        assert await instance.count_steps(expected_status) == {"sign": 1}

    assert_ok(await instance.decide_approval("sign", "fay"))
    await instance.wait_for_status("COMPLETED")


async def test_delegate_vote_counts_for_the_delegator(app):
    instance = await find_instance(app, "delegated")

    assert get_error_codes(await instance.decide_approval("sign", "fin")) == ["ALREADY_DECIDED"]
    assert assert_ok(await instance.decide_approval("sign", "fay"))["complete"] is True
    await instance.wait_for_status("COMPLETED")


async def test_earlier_visit_does_not_overwrite_output_of_later_visit(app):
    instance = await find_instance(app, "outrun")

    assert_ok(await instance.complete_task("work", "lee", comment="First visit."))

    data = await instance.wait_for_status("COMPLETED")
    assert data["stepOutputs"]["work"]["comments"] == "Second visit."


async def test_child_instances_report_to_their_items(app):
    instance = await find_instance(app, "child_items")

    await app.advance_clock(hours=1)

    data = await instance.wait_for_status("COMPLETED")
    assert data["stepOutputs"]["each"]["results"] == [{"done": True}] * 2


async def test_next_item_waits_for_the_rate_limit(app):
    instance = await find_instance(app, "rate_limited")

    await app.advance_clock(seconds=999)
    assert list_request_paths(app, "rate_limited") == []
    await app.advance_clock(seconds=1)

    await instance.wait_for_status("COMPLETED")
    assert list_request_paths(app, "rate_limited") == ["rate_limited"]


async def test_retry_renders_failed_item_from_the_migrated_version(app):
    instance = await find_instance(app, "migrated")

    assert_ok(await instance.send_command("Retry"))

    data = await instance.wait_for_status("COMPLETED")
    assert data["stepOutputs"]["each"]["succeeded"] == 2
    assert list_request_paths(app, "version_") == ["version_2"]


async def test_completed_instance_keeps_its_result(app):
    instance = await find_instance(app, "completed")

    assert await instance.query_fields("result") == {"result": {"done": True}}


async def test_compensation_resumes_and_ends_with_the_original_error(app):
    instance = await find_instance(app, "compensating")

    assert_ok(await instance.send_command("Retry"))

    await instance.wait_for_status("FAILED", "HTTP_ERROR")
    assert await instance.query_fields("errorStepId") == {"errorStepId": "third"}
    assert [request.path for request in app.receiver.calls[-2:]] == ["undo_second", "undo_first"]


async def test_compensation_of_cancelled_call_reads_its_late_output(app):
    instance = await find_instance(app, "late_output")

    assert_ok(await instance.send_command("Retry"))

    data = await instance.wait_for_status("COMPLETED")
    assert [request.body for request in app.receiver.get_requests("undo_late")] == [{"id": 7}]
    assert "late" not in data["stepOutputs"]


async def test_abandoned_call_is_repeated_and_compensated(app):
    instance = await find_instance(app, "abandoned")

    await instance.wait_for_status("COMPLETED")

    assert len(app.receiver.get_requests("abandoned")) == 1
    assert [request.body for request in app.receiver.get_requests("undo_abandoned")] == [{"id": 7}]


async def test_interrupted_call_is_repeated_with_the_same_idempotency_key(app):
    instance = await find_instance(app, "crashed")

    await instance.wait_for_status("COMPLETED")

    (request,) = app.receiver.get_requests("crashed")
    assert request.headers["Idempotency-Key"] == f"{instance.id}-1"


@pytest.mark.settings(max_crashes=2)
async def test_crash_before_upgrade_counts_toward_max_crashes(app):
    instance = await find_instance(app, "crashed")

    await instance.wait_for_status("FAILED", "WORKER_LOST")


async def test_undelivered_event_starts_its_chain_of_instances(app):
    await app.advance_clock(hours=1)

    instances = await list_instances(app, triggerTypes=["EVENT"])

    assert [(node["metadata"]["event"], node["status"]) for node in instances] == [
        ("order.paid", "COMPLETED"),
        ("ticket.created", "COMPLETED"),
    ] * 2


@pytest.mark.parametrize("scenario", ["blocked", "queued_block"])
async def test_completed_escalation_unblocks_the_join(app, scenario):
    instance = await find_instance(app, scenario)

    await complete_tasks(instance, "work")
    assert await instance.count_steps("ASSIGNED") == {"appeal": 1}
    await complete_tasks(instance, "appeal")

    await instance.wait_for_status("COMPLETED")
    assert (await instance.count_steps("COMPLETED"))["merge"] == 1


async def test_parked_branch_joins_the_remaining_branch(app):
    instance = await find_instance(app, "parked")

    await complete_tasks(instance, "work")

    await instance.wait_for_status("COMPLETED")
    assert (await instance.count_steps("COMPLETED"))["merge"] == 1


@pytest.mark.parametrize("scenario", ["lost_race", "won_race"])
async def test_branch_that_lost_a_race_blocks_its_join(app, scenario):
    instance = await find_instance(app, scenario)

    await complete_tasks(instance, "work")

    await instance.wait_for_status("COMPLETED")
    assert await instance.count_steps("CANCELLED") == {"slow": 1}
    assert await instance.count_steps("SKIPPED") == {"merge": 1}


async def test_outdated_branches_and_rework_round_run_the_join_once(app):
    instance = await find_instance(app, "rework")

    assert_ok(await instance.decide_approval("sign", "lee"))
    await complete_tasks(instance, "left", "middle", "middle", "right", "check", "check")

    await instance.wait_for_status("COMPLETED")
    assert await instance.count_steps("COMPLETED") == dict.fromkeys(
        ("draft", "left", "middle", "right", "check"), 2
    ) | {"fork": 1, "sign": 1, "merge": 1}
