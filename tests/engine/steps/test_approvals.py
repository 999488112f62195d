"""APPROVAL steps: automatic rules, votes, rejections and the self-approval guard."""

from datetime import timedelta

import pytest

from support.engine_driver import (
    START_TIME,
    assign_users,
    build_approval,
    build_condition,
    build_task,
    build_update,
    get_error_code,
    start_instance,
)
from waypost.engine.core.directory import Delegation
from waypost.engine.state.commands import Reassign, Retry

GROUP = {"type": "group", "group": "finance"}
SMALL = build_condition("trigger.amount", "lessThan", 5000)
URGENT = build_condition("trigger.priority", "equals", "URGENT")
OPERATOR = {"type": "role", "role": "Operator"}


def build_delegation(delegate):
    return Delegation(delegate, START_TIME, START_TIME + timedelta(days=1))


@pytest.mark.parametrize(
    ("approve", "reject", "keys", "data", "status"),
    [
        ([], [], {}, {}, "ASSIGNED"),
        ([SMALL], [URGENT], {}, {"amount": 1, "priority": "LOW"}, "COMPLETED"),
        ([SMALL], [URGENT], {}, {"amount": 1, "priority": "URGENT"}, "REJECTED"),
        ([SMALL], [URGENT], {}, {"amount": 1}, "ASSIGNED"),
        ([SMALL], [URGENT], {}, {"priority": "URGENT"}, "REJECTED"),
        ([SMALL], [], {}, {"amount": "lots"}, "ASSIGNED"),
        ([SMALL, OPERATOR], [], {}, {"amount": 1}, "ASSIGNED"),
        ([SMALL, OPERATOR], [], {"autoApproveLogic": "OR"}, {"amount": 1}, "COMPLETED"),
        ([SMALL, URGENT], [], {"autoApproveLogic": "OR"}, {"amount": 1}, "ASSIGNED"),
        ([], [SMALL, OPERATOR], {}, {"amount": 1}, "REJECTED"),
        ([], [SMALL, OPERATOR], {"autoRejectLogic": "AND"}, {"amount": 1}, "ASSIGNED"),
        ([OPERATOR], [], {"checkPermissionsFor": "assignee"}, {}, "COMPLETED"),
        ([{"type": "permission", "permission": "workflows.viewOwn"}], [], {}, {}, "COMPLETED"),
    ],
)
def test_reject_rules_take_precedence_and_indeterminate_rules_assign_task(
    approve, reject, keys, data, status
):
    config = {"autoApproveConditions": approve, "autoRejectConditions": reject, **keys}
    instance = start_instance(build_approval("a", "ops", config), data=data)
    assert instance.get_latest_execution("a").status == status
    if status != "ASSIGNED":
        assert (
            instance.outputs["a"]["autoApproved" if status == "COMPLETED" else "autoRejected"]
            is True
        )


def test_automatic_decision_reports_matching_rules():
    either = {"type": "OR", "conditions": [OPERATOR, URGENT]}
    config = {"autoRejectConditions": [OPERATOR, SMALL, either]}
    instance = start_instance(
        build_approval("a", config=config), data={"amount": 1, "priority": "URGENT"}
    )
    assert instance.outputs["a"]["reason"] == (
        'trigger.amount lessThan 5000; (role Operator OR trigger.priority equals "URGENT")'
    )


def test_role_rule_without_initiator_prevents_auto_approval():
    config = {"autoApproveConditions": [SMALL], "autoRejectConditions": [OPERATOR]}
    instance = start_instance(build_approval("a", config=config), data={"amount": 1}, by=None)
    assert instance.get_assignees("a") == {"max"}


def test_undecided_system_approval_is_flagged_for_reassignment():
    instance = start_instance(
        build_approval("a", {"type": "system"}, {"autoApproveConditions": [SMALL]})
    )
    assert (
        instance.get_latest_execution("a").status,
        instance.list_notified_users("ESCALATION"),
    ) == (
        "PENDING",
        [{"ops"}],
    )
    instance.send_step_command("a", Reassign, "ops", role="operator")
    instance.approve_step("a", "ops")
    assert instance.status == "COMPLETED"


@pytest.mark.parametrize("quorum", [2, "all"])
def test_quorum_counts_each_user_once_and_excludes_initiator(quorum):
    instance = start_instance(build_approval("a", GROUP, {"quorum": quorum}))
    assert get_error_code(instance.approve_step, "a", "ana") == "SELF_APPROVAL_FORBIDDEN"
    assert get_error_code(instance.complete_task, "a", "fay") == "APPROVAL_STEP_REQUIRES_DECISION"
    instance.approve_step("a", "fay", "Fine")
    assert (instance.get_assignees("a"), get_error_code(instance.reject_step, "a", "fay")) == (
        {"fin"},
        "ALREADY_DECIDED",
    )
    instance.approve_step("a", "fin", " ")
    output = instance.outputs["a"]
    assert (instance.status, output["outcome"], output["comments"]) == (
        "COMPLETED",
        "APPROVED",
        "Fine",
    )
    assert [vote["userId"] for vote in output["votes"]] == ["fay", "fin"]


@pytest.mark.parametrize("assignment", [GROUP, assign_users("fay", "fin")])
def test_deactivating_approver_does_not_lower_quorum(assignment):
    instance = start_instance(build_approval("a", assignment, {"quorum": "all"}))
    instance.update_person("fin", active=False)
    assert instance.get_latest_execution("a").status == "PENDING"
    assert get_error_code(instance.approve_step, "a", "fay") == "STEP_NOT_ASSIGNED"


def test_fallback_supplies_only_missing_approvers():
    instance = start_instance(
        build_approval(
            "a", assign_users("fay", "gone", fallback=assign_users("lee", "max")), {"quorum": "all"}
        )
    )
    instance.approve_step("a", "lee")
    assert (instance.get_assignees("a"), get_error_code(instance.approve_step, "a", "max")) == (
        {"fay"},
        "STEP_NOT_ASSIGNED",
    )


def test_sequential_approval_assigns_in_order():
    instance = start_instance(
        build_approval(
            "a", assign_users("max", "fay", "lee"), {"sequential": True, "quorum": "all"}
        )
    )
    assert get_error_code(instance.approve_step, "a", "fay") == "STEP_NOT_ASSIGNED"
    for id in ("max", "fay", "lee"):
        assert instance.get_assignees("a") == instance.list_notified_users("TASK")[-1] == {id}
        instance.approve_step("a", id)
    assert instance.status == "COMPLETED"


def test_delegate_vote_blocks_further_votes_by_delegate_and_delegator():
    instance = start_instance(build_approval("a", assign_users("fay", "fin", "max"), {"quorum": 3}))
    instance.update_person("fay", delegation=build_delegation("lee"))
    instance.update_person("fin", delegation=build_delegation("lee"))
    instance.approve_step("a", "lee")
    assert instance.get_latest_execution("a").task.votes[0].on_behalf_of_id == "fay"
    assert {get_error_code(instance.approve_step, "a", id) for id in ("lee", "fay")} == {
        "ALREADY_DECIDED"
    }
    assert instance.get_assignees("a") == {"fin", "max"}


def test_initiator_never_becomes_approver():
    deadline = {"hours": 1, "escalateTo": {"type": "initiator"}}
    instance = start_instance(
        build_approval("a", assign_users("max", fallback={"type": "initiator"}), deadline=deadline)
    )
    assert (
        get_error_code(instance.send_step_command, "a", Reassign, "ops", users=("ana",))
        == "SELF_APPROVAL_FORBIDDEN"
    )
    for apply_change in (
        lambda: instance.update_person("max", delegation=build_delegation("ana")),
        lambda: instance.advance_clock(hours=1),
        lambda: instance.update_person("max", active=False),
        lambda: instance.send_step_command("a", Reassign, "ops", group="finance"),
        lambda: instance.update_person("ana", delegation=build_delegation("lee")),
    ):
        apply_change()
        assert not instance.get_assignees("a") & {"ana", "lee"}
        assert get_error_code(instance.approve_step, "a", "ana") == "SELF_APPROVAL_FORBIDDEN"


@pytest.mark.parametrize(
    ("assignment", "config"), [({"type": "initiator"}, {}), (GROUP, {"allowSelfApproval": True})]
)
def test_self_approval_can_be_allowed(assignment, config):
    instance = start_instance(build_approval("a", assignment, config))
    instance.approve_step("a", "ana")
    assert instance.status == "COMPLETED"


def test_reassignment_keeps_votes():
    instance = start_instance(build_approval("a", GROUP, {"quorum": 2}))
    assert (
        get_error_code(instance.send_step_command, "a", Reassign, "ops", users=("lee",))
        == "INVALID_INPUT"
    )
    instance.approve_step("a", "fay")
    instance.send_step_command("a", Reassign, "ops", users=("lee",))
    instance.approve_step("a", "lee")
    assert instance.status == "COMPLETED"


def test_comments_can_be_required():
    instance = start_instance(build_approval("a", config={"requireRejectionComment": True}))
    assert get_error_code(instance.reject_step, "a", "max", "  ") == "REJECTION_COMMENT_REQUIRED"
    instance.approve_step("a", "max")
    instance = start_instance(build_approval("a", config={"requireComment": True}))
    assert get_error_code(instance.approve_step, "a", "max") == "COMMENT_REQUIRED"


def test_rejection_fails_instance_and_retry_reassigns_all_approvers():
    instance = start_instance(
        build_approval("a", GROUP, {"quorum": "all"}, to=["b"], onError=["b"]), build_update("b")
    )
    instance.approve_step("a", "fay")
    instance.reject_step("a", "fin", "Too dear")
    assert (instance.status, instance.variables) == (("FAILED", "APPROVAL_REJECTED"), {})
    assert (
        instance.outputs["a"]["comments"],
        get_error_code(instance.approve_step, "a", "fay"),
    ) == (
        "Too dear",
        "STEP_NOT_OPEN",
    )
    instance.send_command(Retry())
    assert (instance.get_latest_execution("a").visit, instance.get_assignees("a")) == (
        2,
        {"fay", "fin"},
    )
    assert instance.executions[1].status == "REJECTED"


def test_rejection_follows_next_steps_if_fail_on_reject_is_false():
    note = build_update("b", {"outcome": "{{ stepOutputs.a.outcome }}"})
    instance = start_instance(build_approval("a", config={"failOnReject": False}, to=["b"]), note)
    instance.reject_step("a", "max")
    assert (instance.status, instance.variables) == ("COMPLETED", {"outcome": "REJECTED"})


def test_rework_cancels_parallel_approval():
    instance = start_instance(
        build_task("ask", "ana", to=["legal", "money"]),
        build_approval("legal", "lee", {"escalationStepId": "ask"}),
        build_approval("money", "fay"),
    )
    instance.complete_task("ask", "ana")
    instance.reject_step("legal", "lee")
    assert (instance.count_steps("CANCELLED"), instance.waits) == ({"money": 1}, [("TASK", "ask")])
