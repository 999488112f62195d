"""Deadlines while an instance is paused or failed, or its tenant is disabled."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from support.engine_driver import (
    START_TIME,
    build_post,
    build_step,
    build_task,
    build_timer,
    build_update,
    start_instance,
)
from waypost.engine.state.changes import Suspension
from waypost.engine.state.commands import (
    AttachChild,
    ExtendDeadlines,
    Pause,
    Resume,
    Retry,
    SetPriority,
    Tick,
)
from waypost.engine.state.records import Priority

DEADLINE = {"hours": 8, "reminders": [{"hours": 1}], "onTimeout": ["expired"]}


def start_review(deadline=DEADLINE):
    review = build_task("review", entry=True, deadline=deadline)
    return start_instance(review, build_post("call", entry=True), build_update("expired"))


def get_deadline(instance):
    return instance.get_latest_execution("review").task.deadline_at


@pytest.mark.parametrize("commands", [["pause"], ["fail"], ["pause", "fail"]])
def test_task_keeps_remaining_time(commands):
    instance = start_review()
    instance.advance_clock(hours=2)
    for command in commands:
        instance.send_command(Pause()) if command == "pause" else instance.fail_call("call")
        instance.advance_clock(days=1)
    instance.send_command(SetPriority(Priority.HIGH))
    for command in commands:
        instance.advance_clock(days=1)
        instance.send_command(Resume() if command == "pause" else Retry())
    assert get_deadline(instance) == instance.now + timedelta(hours=6)
    instance.advance_clock(hours=4.9)
    assert instance.list_notified_users("REMINDER") == []
    instance.advance_clock(hours=1)
    assert (instance.list_notified_users("REMINDER"), instance.variables) == ([{"lee"}], {})
    instance.advance_clock(hours=0.1)
    assert instance.variables == {"expired": True}


@pytest.mark.parametrize(
    ("start_hours", "pause_hours", "expected_hours"),
    # The calendar works from 09:00 to 17:00, and START_TIME is Monday at 09:00.
    [(2, 24, 30), (2, 7 * 24 - 2, 7 * 24 + 4), (1, 1, 7)],
)
def test_calendar_deadline_is_extended_by_working_time(start_hours, pause_hours, expected_hours):
    instance = start_review(DEADLINE | {"hours": 6, "calendar": "office"})
    instance.advance_clock(hours=start_hours)
    instance.send_command(Pause())
    instance.advance_clock(hours=pause_hours)
    instance.send_command(Resume())
    assert get_deadline(instance) == START_TIME + timedelta(hours=expected_hours)


def test_deadline_that_passed_before_pause_is_not_extended():
    instance = start_review()
    instance.now += timedelta(hours=9)
    instance.send_command(Pause())
    instance.advance_clock(days=1)
    instance.send_command(Resume())
    assert instance.variables == {"expired": True}


def test_deadline_is_extended_for_state_stored_without_stopped_at():
    instance = start_review()
    instance.advance_clock(hours=2)
    instance.send_command(Pause())
    instance.state = replace(
        instance.state, execution_state=replace(instance.state.execution_state, stopped_at=None)
    )
    instance.advance_clock(days=1)
    instance.send_command(Resume())
    assert get_deadline(instance) == instance.now + timedelta(hours=6)


def test_deadline_on_paused_child_is_extended():
    child = build_step("child", "SUB_WORKFLOW", {"template": "Review"}, deadline=DEADLINE)
    instance = start_instance(child, build_update("expired"))
    instance.send_command(AttachChild(instance.get_call("child").ref, "child-id"))
    instance.send_command(Pause())
    instance.advance_clock(days=1)
    instance.send_command(Resume())
    assert (instance.variables, instance.state.due_at) == ({}, instance.now + timedelta(hours=7))


def test_timer_and_event_deadline_keep_their_times():
    config = {"event": "paid", "correlationKey": "1"}
    wait = build_step("wait", "WAIT_FOR_EVENT", config, entry=True, deadline=DEADLINE)
    instance = start_instance(wait, build_timer("timer", 8, entry=True), build_update("expired"))
    instance.send_command(Pause())
    instance.advance_clock(days=1)
    instance.send_command(Resume())
    assert (instance.status, instance.variables) == ("COMPLETED", {"expired": True})


def apply_event(instance, event):
    suspensions = instance.tenant_suspensions
    match event:
        case "disable":
            instance.tenant_suspensions = (*suspensions, Suspension(instance.now))
        case "enable":
            last = replace(suspensions[-1], ended_at=instance.now)
            instance.tenant_suspensions = (*suspensions[:-1], last)
        case "fail":
            instance.fail_call("call")
        case _:
            commands = {"pause": Pause, "resume": Resume, "retry": Retry, "tick": Tick}
            instance.send_command(commands[event]())


@pytest.mark.parametrize(
    ("events", "expected_hours"),
    # The events are one hour apart. `expected_hours` counts those in which nobody could act.
    [
        ("disable enable", 1),
        ("disable tick tick enable tick", 3),
        ("disable enable disable enable", 2),
        ("disable enable tick disable enable", 2),
        ("pause disable enable resume", 3),
        ("pause disable resume enable", 3),
        ("disable pause enable resume", 3),
        ("disable pause resume enable", 3),
        ("disable enable pause resume", 2),
        ("disable fail enable tick retry", 4),
        ("fail disable enable retry", 3),
        ("disable enable fail retry", 2),
    ],
)
def test_disabled_time_is_added_once(events, expected_hours):
    instance = start_review(DEADLINE | {"hours": 4})
    for event in events.split():
        instance.now += timedelta(hours=1)
        apply_event(instance, event)
    instance.send_command(ExtendDeadlines())
    assert get_deadline(instance) == START_TIME + timedelta(hours=4 + expected_hours)
    assert instance.variables == {}


@pytest.mark.parametrize(
    ("deadline", "start_hours", "expected_hours"),
    [(DEADLINE, 2, 32), (DEADLINE, 9, 8), (DEADLINE | {"hours": 6, "calendar": "office"}, 2, 30)],
)
def test_tick_extends_deadline_before_firing_it(deadline, start_hours, expected_hours):
    instance = start_review(deadline)
    instance.now += timedelta(hours=start_hours)
    apply_event(instance, "disable")
    instance.now += timedelta(days=1)
    apply_event(instance, "enable")
    instance.send_command(Tick())
    assert get_deadline(instance) == START_TIME + timedelta(hours=expected_hours)
    assert ("expired" in instance.variables) == (start_hours > 8)


@pytest.mark.parametrize("events", ["disable open enable", "disable enable open"])
def test_task_is_not_extended_by_disabled_time_before_it_opened(events):
    call = build_post("call", to=["review"])
    review = build_task("review", deadline=DEADLINE)
    instance = start_instance(call, review, build_update("expired"))
    for event in events.split():
        instance.now += timedelta(hours=1)
        instance.complete_call("call") if event == "open" else apply_event(instance, event)
    instance.send_command(Tick())
    assert get_deadline(instance) == instance.now + timedelta(hours=8)


@pytest.mark.parametrize("events", ["disable enable", "disable fail enable retry"])
def test_deadline_on_child_of_disabled_tenant_is_extended(events):
    config = {"template": "Review"}
    child = build_step("child", "SUB_WORKFLOW", config, entry=True, deadline=DEADLINE)
    instance = start_instance(child, build_post("call", entry=True), build_update("expired"))
    instance.send_command(AttachChild(instance.get_call("child").ref, "child-id"))
    for event in events.split():
        instance.now += timedelta(days=event == "enable")
        apply_event(instance, event)
    instance.send_command(Tick())
    assert (instance.variables, instance.state.due_at) == ({}, instance.now + timedelta(hours=7))
