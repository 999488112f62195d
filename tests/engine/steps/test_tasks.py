"""Human steps and notifications: assignment, claims, delegation, checklists and forms."""

from dataclasses import replace
from datetime import timedelta

import pytest

from support.engine_driver import (
    START_TIME,
    assign_users,
    build_approval,
    build_form,
    build_gateway,
    build_step,
    build_task,
    build_update,
    get_error_code,
    start_instance,
)
from waypost.engine.core.directory import Delegation
from waypost.engine.state.commands import (
    Claim,
    Complete,
    Pause,
    Reassign,
    RefreshAssignees,
    Release,
    Resume,
    Retry,
)
from waypost.engine.state.records import Outcome

GROUP = {"type": "group", "group": "FINANCE"}


@pytest.mark.parametrize(
    ("assignment", "expected_assignees"),
    [
        (assign_users("lee", "max"), {"lee", "max"}),
        (GROUP, {"ana", "fay", "fin"}),
        ({"type": "role", "role": "operator"}, {"ops"}),
        ({"type": "initiator"}, {"ana"}),
        ({"type": "initiator_manager"}, {"max"}),
        ({"type": "previous_step_user"}, {"fin"}),
        ({"type": "dynamic", "expression": "{{ trigger.who }}"}, {"lee", "fay"}),
        ({"type": "dynamic", "expression": "{{ trigger.who }}", "within": "finance"}, {"fay"}),
        ({"type": "dynamic", "expression": "{{ none }}", "fallback": assign_users("max")}, {"max"}),
        (
            assign_users("gone", fallback=assign_users("left", fallback=assign_users("max"))),
            {"max"},
        ),
    ],
)
def test_assignment_resolves_to_expected_assignees(assignment, expected_assignees):
    steps = (
        build_task("first", "fin", to=["between"]),
        build_gateway("between", to=["a"]),
        build_task("a", assignment),
    )
    instance = start_instance(*steps, data={"who": ["lee", "Fay@example.com"]})
    instance.complete_task("first", "fin")
    assert (
        instance.get_assignees("a")
        == instance.list_notified_users("TASK")[-1]
        == expected_assignees
    )
    assert get_error_code(instance.complete_task, "a", "dee") == "STEP_NOT_ASSIGNED"
    instance.complete_task("a", min(expected_assignees))
    assert (
        instance.status,
        instance.get_assignees("a"),
        instance.list_notified_users("OUTCOME"),
    ) == (
        "COMPLETED",
        set(),
        [{"ana"}],
    )


def test_dynamic_assignee_outside_within_is_not_linked_to_task():
    assignment = {"type": "dynamic", "expression": "{{ trigger.who }}", "within": "finance"}
    instance = start_instance(build_approval("a", assignment), data={"who": "lee"})
    assert (
        instance.get_latest_execution("a").status,
        instance.get_latest_execution("a").task.dependency_ids,
    ) == ("PENDING", ("finance",))


def test_task_is_flagged_until_assignee_exists():
    instance = start_instance(build_task("a", "newcomer"))
    assert (
        instance.get_latest_execution("a").status,
        instance.list_notified_users("ESCALATION"),
    ) == (
        "PENDING",
        [{"ops"}],
    )
    assert instance.send_command(RefreshAssignees()).state.revision == 1
    instance.update_person("newcomer")
    assert (
        instance.get_latest_execution("a").status,
        instance.get_latest_execution("a").task.flag,
    ) == (
        "ASSIGNED",
        None,
    )
    assert instance.list_notified_users("TASK") == [{"newcomer"}]


def test_deactivating_user_reassigns_or_flags_their_tasks():
    moved = build_task("moved", assign_users("lee", fallback=assign_users("max")), entry=True)
    instance = start_instance(
        moved, build_task("stuck", entry=True), build_task("other", "fay", entry=True)
    )
    changes = instance.update_person("lee", active=False)
    assert (instance.get_assignees("moved"), instance.get_latest_execution("stuck").status) == (
        {"max"},
        "PENDING",
    )
    assert list(changes.executions) == [1, 2]


def test_resume_refreshes_assignees():
    instance = start_instance(build_task("a"))
    instance.send_command(Pause())
    assert instance.update_person("lee", active=False).activities == []
    instance.send_command(Resume())
    assert instance.get_latest_execution("a").status == "PENDING"


@pytest.mark.parametrize(
    "changes", [{"active": False}, {"permissions": frozenset()}, {"group_ids": frozenset()}]
)
def test_eligibility_is_checked_at_completion(changes):
    instance = start_instance(build_task("a", GROUP))
    instance.people["fay"] = replace(instance.people["fay"], **changes)
    assert get_error_code(instance.complete_task, "a", "fay") == "STEP_NOT_ASSIGNED"


def test_claim_excludes_other_assignees_until_released_or_claimant_deactivated():
    instance = start_instance(build_task("a", GROUP))
    instance.send_step_command("a", Claim, "fay")
    assert (instance.get_assignees("a"), instance.get_latest_execution("a").status) == (
        {"fay"},
        "IN_PROGRESS",
    )
    for command in Claim, Release, Complete:
        assert (
            get_error_code(instance.send_step_command, "a", command, "fin") == "STEP_NOT_ASSIGNED"
        )
    instance.send_step_command("a", Release, "fay")
    assert instance.get_assignees("a") == {"ana", "fay", "fin"}
    instance.send_step_command("a", Claim, "fay")
    instance.update_person("fay", active=False)
    assert (instance.get_assignees("a"), instance.get_latest_execution("a").task.claimed_by_id) == (
        {"ana", "fin"},
        None,
    )


@pytest.mark.parametrize(
    ("target", "code"),
    [
        ({}, "INVALID_INPUT"),
        ({"users": ("max",), "role": "member"}, "INVALID_INPUT"),
        ({"users": ("fay",)}, "INVALID_INPUT"),
        ({"group": "sales"}, "NOT_FOUND"),
    ],
)
def test_reassignment_requires_one_eligible_target(target, code):
    instance = start_instance(build_task("a"))
    instance.update_person("fay", active=False)
    assert get_error_code(instance.send_step_command, "a", Reassign, "ops", **target) == code


def test_reassignment_replaces_assignee():
    instance = start_instance(build_task("a"))
    instance.send_step_command("a", Reassign, "ops", users=("MAX@example.com",))
    assert (instance.get_assignees("a"), instance.list_notified_users("TASK")[-1]) == (
        {"max"},
        {"max"},
    )
    assert get_error_code(instance.complete_task, "a", "lee") == "STEP_NOT_ASSIGNED"


def test_delegation_applies_only_within_its_period_and_is_logged():
    instance = start_instance(build_task("a", entry=True), build_task("b", entry=True))
    day = timedelta(days=1)
    instance.update_person(
        "lee", delegation=Delegation("fay", START_TIME + day, START_TIME + 2 * day)
    )
    assert get_error_code(instance.complete_task, "a", "fay") == "STEP_NOT_ASSIGNED"
    instance.advance_clock(days=1)
    assert instance.get_assignees("a") == {"lee", "fay"}
    instance.complete_task("a", "fay")
    last = instance.activities[-1]
    assert (last.actor_id, last.details["onBehalfOfId"]) == ("fay", "lee")
    instance.advance_clock(days=1)
    assert (instance.get_assignees("b"), instance.state.due_at) == ({"lee"}, None)


def test_task_output_has_data_comment_and_checklist():
    config = {
        "instructions": "Ship {{ trigger.n }}",
        "checklist": ["Bow", {"label": "Box", "required": True}],
    }
    instance = start_instance(build_task("a", config=config), data={"n": 3})
    assert instance.get_latest_execution("a").task.instructions == "Ship 3"
    assert (
        get_error_code(instance.complete_task, "a", "lee", checked=("Bow",))
        == "CHECKLIST_INCOMPLETE"
    )
    assert (
        get_error_code(instance.complete_task, "a", "lee", checked=("Box", "Lid"))
        == "INVALID_INPUT"
    )
    assert (
        get_error_code(instance.complete_task, "a", "lee", {"x": "x" * 2**20}, checked=("Box",))
        == "DATA_TOO_LARGE"
    )
    instance.complete_task(
        "a", "lee", {"code": 7, "outcome": "forged"}, comment="Done", checked=("Box",)
    )
    checklist = {"items": ["Bow", "Box"], "checked": ["Box"], "totalCount": 2, "completedCount": 1}
    answer = {"code": 7, "outcome": "COMPLETED", "comments": "Done", "checklist": checklist}
    assert instance.outputs["a"] == {"stepType": "MANUAL_TASK", **answer}


@pytest.mark.parametrize("outcome", [Outcome.REJECTED, Outcome.FAILED])
def test_negative_outcome_fails_task_and_retry_reopens_same_visit(outcome):
    instance = start_instance(build_task("a", to=["b"]), build_update("b"))
    instance.complete_task("a", "lee", outcome=outcome)
    assert (instance.status, instance.get_latest_execution("a").status) == (
        ("FAILED", f"TASK_{outcome}"),
        "FAILED",
    )
    assert get_error_code(instance.complete_task, "a", "lee") == "STEP_NOT_OPEN"
    instance.send_command(Retry())
    instance.complete_task("a", "lee")
    assert (instance.status, len(instance.executions)) == ("COMPLETED", 2)
    assert "error" not in instance.outputs["a"]


def test_form_stays_open_until_valid_and_prefills_next_visit():
    fields = {"amount": {"type": "number", "required": True}}
    instance = start_instance(
        build_form("ask", fields, {"prefillFields": {"amount": "{{ trigger.n }}"}}, to=["check"]),
        build_approval("check", config={"escalationStepId": "ask"}),
        data={"n": 5},
    )
    assert instance.get_latest_execution("ask").task.prefill == {"amount": 5}
    assert (
        get_error_code(instance.complete_task, "ask", "ana", {"amount": "12,500"})
        == "FORM_VALIDATION_FAILED"
    )
    instance.complete_task("ask", "ana", {"amount": " 900 "})
    assert instance.outputs["ask"] == {"stepType": "DATA_COLLECTION", "amount": 900}
    instance.reject_step("check", "max")
    assert (
        instance.get_latest_execution("ask").visit,
        instance.get_latest_execution("ask").task.prefill,
    ) == (2, {"amount": 900})


def test_notification_is_sent_once_per_recipient():
    config = {
        "message": "Order {{ trigger.n }}",
        "type": "reminder",
        "userIds": ["Fay@example.com", "gone"],
        "groupId": "finance",
        "roleName": "operator",
        "notifyInitiator": True,
        "recipientField": "trigger.owner",
    }
    instance = start_instance(
        build_step("a", "NOTIFICATION", config), data={"n": 7, "owner": "lee"}
    )
    (notification,) = instance.notifications
    assert (notification.kind, notification.message) == ("REMINDER", "Order 7")
    assert sorted(notification.user_ids) == ["ana", "fay", "fin", "lee", "ops"]
    counts = {"notificationsSent": 5, "totalRecipients": 5, "unknownRecipients": ["gone"]}
    assert instance.outputs["a"] == {"stepType": "NOTIFICATION", **counts}


def test_line_break_in_subject_fails_notification():
    config = {"message": "m", "subject": "{{ trigger.s }}", "notifyInitiator": True}
    instance = start_instance(build_step("a", "NOTIFICATION", config), data={"s": "a\nBcc: x"})
    assert (instance.status, instance.list_notified_users("TASK")) == (
        ("FAILED", "EXPRESSION_FAILED"),
        [],
    )
