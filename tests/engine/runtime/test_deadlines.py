"""Deadlines on steps, and the SLA on an instance."""

from datetime import timedelta

import pytest

from support.engine_driver import (
    START_TIME,
    assign_users,
    build_approval,
    build_post,
    build_task,
    build_update,
    get_error_code,
    start_instance,
)
from waypost.engine.state.commands import Claim, Pause, Resume

DEADLINE_WITH_REMINDERS = {"hours": 8, "reminders": [{"hours": 1}, {"hours": 4}]}


def test_overdue_task_sends_notifications_and_stays_open():
    instance = start_instance(build_task("a", deadline=DEADLINE_WITH_REMINDERS))
    assert instance.get_latest_execution("a").task.deadline_at == START_TIME + timedelta(hours=8)
    instance.advance_clock(days=1)
    assert [(activity.action, activity.at.hour) for activity in instance.activities[2:]] == [
        ("STEP_REMINDED", 13),
        ("STEP_REMINDED", 16),
        ("STEP_OVERDUE", 17),
    ]
    assert (
        instance.list_notified_users("REMINDER"),
        instance.list_notified_users("ESCALATION"),
    ) == (
        [{"lee"}] * 2,
        [{"lee"}],
    )
    assert (
        instance.get_latest_execution("a").task.overdue,
        instance.get_assignees("a"),
        instance.state.due_at,
    ) == (True, {"lee"}, None)


def test_reminders_missed_during_pause_are_coalesced():
    instance = start_instance(build_post("a", deadline=DEADLINE_WITH_REMINDERS))
    instance.send_command(Pause())
    instance.advance_clock(hours=7.5)
    instance.send_command(Resume())
    assert (len(instance.list_notified_users("REMINDER")), instance.state.due_at.hour) == (1, 17)


@pytest.mark.parametrize(("target", "expected_assignee"), [("max", "max"), ("unknown", "lee")])
def test_escalation_reassigns_task_only_if_target_exists(target, expected_assignee):
    instance = start_instance(
        build_task("a", deadline={"hours": 1, "escalateTo": assign_users(target)})
    )
    instance.send_step_command("a", Claim, "lee")
    instance.advance_clock(hours=1)
    assert instance.get_assignees("a") == {expected_assignee}
    assert instance.list_notified_users("ESCALATION") == [{"lee", expected_assignee}]


def test_escalation_does_not_lower_a_quorum():
    deadline = {"hours": 1, "escalateTo": assign_users("max")}
    instance = start_instance(
        build_approval("a", assign_users("fay", "fin"), {"quorum": "all"}, deadline=deadline)
    )
    instance.advance_clock(hours=1)
    instance.approve_step("a", "max")
    assert (instance.status, instance.get_assignees("a")) == ("RUNNING", {"fay", "fin"})


def test_on_timeout_closes_step_unless_completed_in_time():
    task = build_task("a", deadline={"hours": 1, "onTimeout": ["page"]}, to=["thanks"])
    late, on_time = (
        start_instance(task, build_update("thanks"), build_update("page")) for _ in range(2)
    )
    on_time.advance_clock(minutes=59)
    on_time.complete_task("a", "lee")
    for instance in late, on_time:
        instance.advance_clock(hours=1)
    assert (late.variables, on_time.variables) == ({"page": True}, {"thanks": True})
    assert (late.outputs["a"]["timedOut"], get_error_code(late.complete_task, "a", "lee")) == (
        True,
        "STEP_NOT_OPEN",
    )


def test_on_timeout_cancels_pending_retry():
    deadline = {"hours": 1, "onTimeout": ["b"]}
    instance = start_instance(
        build_post("a", retry={"count": 9, "delaySeconds": 7200}, deadline=deadline),
        build_update("b"),
    )
    instance.fail_call("a")
    instance.advance_clock(hours=3)
    assert (instance.status, len(instance.enqueued_jobs)) == ("COMPLETED", 1)


def test_calendar_deadline_counts_only_working_hours():
    instance = start_instance(build_task("a", deadline={"hours": 42, "calendar": "Office"}))
    assert instance.state.due_at == START_TIME + timedelta(days=7, hours=2)
    with_unknown_calendar = start_instance(
        build_task("a", deadline={"hours": 1, "calendar": "moon"})
    )
    assert with_unknown_calendar.status == ("FAILED", "CALENDAR_FAILED")


def test_overdue_sla_notifies_and_instance_keeps_running():
    instance = start_instance(
        build_task("a"), sla=DEADLINE_WITH_REMINDERS | {"escalateTo": {"type": "initiator_manager"}}
    )
    assert instance.state.sla_due_at == START_TIME + timedelta(hours=8)
    instance.advance_clock(days=1)
    assert instance.list_notified_users("REMINDER") == [{"lee"}] * 2
    assert instance.list_notified_users("ESCALATION") == [{"ana", "lee", "max"}]
    assert (instance.status, instance.activity_actions[-1], instance.get_assignees("a")) == (
        "RUNNING",
        "WORKFLOW_OVERDUE",
        {"lee"},
    )


def test_sla_with_unknown_calendar_uses_elapsed_time_and_notifies_designers():
    instance = start_instance(build_task("a"), sla={"hours": 1, "calendar": "moon"})
    assert (instance.state.due_at, instance.list_notified_users("ESCALATION")) == (
        START_TIME + timedelta(hours=1),
        [{"dee"}],
    )
