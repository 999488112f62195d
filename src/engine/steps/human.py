"""The base class of tasks, forms and approvals: assignment, claims and escalation."""

from typing import ClassVar

from msgspec.structs import replace

from waypost.engine.core.errors import ErrorCode, StepError, UserError
from waypost.engine.core.json_values import JsonObject, require_object, validate_size
from waypost.engine.core.permissions import Permission
from waypost.engine.core.text_types import validate_comment
from waypost.engine.definition.compile_context import CompileContext
from waypost.engine.definition.template import StepDefinition
from waypost.engine.expressions import CompiledValue
from waypost.engine.runtime.assignment import (
    CompiledAssignment,
    replace_names,
    resolve_names,
    resolve_pool_members,
)
from waypost.engine.runtime.command_context import CommandContext, build_step_output
from waypost.engine.runtime.eligibility import (
    EligibleAssignees,
    VotingRules,
    resolve_eligible_assignees,
)
from waypost.engine.state.changes import NotificationKind
from waypost.engine.state.commands import Claim, Complete, Reassign, Release, StepCommand
from waypost.engine.state.execution_state import AssigneePool
from waypost.engine.state.records import ActivityAction, Execution, Outcome, StepStatus, Task
from waypost.engine.steps.base import Step, StepCategory

# Bounds the size of an activity log entry for a large group.
_MAX_LOGGED_USER_IDS = 20


class HumanStep(Step):
    category = StepCategory.PEOPLE
    supported_keys = frozenset({"assignment"})
    rules = VotingRules()
    # Whether `Complete.data` is copied into the output without a schema.
    accepts_arbitrary_data: ClassVar[bool] = False

    def __init__(self, definition: StepDefinition, compile_context: CompileContext) -> None:
        super().__init__(definition, compile_context)
        self._instructions: CompiledValue | None = None
        if definition.assignment:
            self.assignment = CompiledAssignment(
                definition.assignment, compile_context.with_path("assignment"), self.is_approval
            )
        else:
            compile_context.with_path("assignment").report_error(
                f"A step of type {self.type} needs an `assignment`, such as {{type: initiator}}."
            )

    def set_instructions(self, text: str | None, compile_context: CompileContext) -> None:
        self._instructions = (
            compile_context.with_path("config", "instructions").compile_value(text)
            if text
            else None
        )

    def evaluate_pools(self, context: CommandContext) -> tuple[AssigneePool, ...]:
        return self.assignment.evaluate_pools(context, context.previous_user)

    def open_task(self, context: CommandContext, execution: Execution, task: Task) -> None:
        """Assigns `task`, in which the caller has set only the type-specific fields."""
        pools = self.evaluate_pools(context)
        instructions = self._instructions.render_text(context.scope) if self._instructions else None
        validate_size([instructions, task.prefill], "The task's text", context.environment.limits)
        open_step = context.edit_open_step(execution)
        open_step.pools = pools
        execution.task = replace(
            task,
            assignment_type=pools[0].type,
            instructions=instructions,
            deadline_at=open_step.deadline.due_at if open_step.deadline else None,
        )
        context.execution_state.has_opened_task = True
        self.refresh_task(context, execution)

    def handle_wakeup(self, context: CommandContext, execution: Execution) -> None:
        self.refresh_task(context, execution)

    def refresh_task(
        self, context: CommandContext, execution: Execution, should_notify: bool = True
    ) -> None:
        """Recomputes the assignees from the directory, and notifies new ones if `should_notify`."""
        open_step = context.edit_open_step(execution)
        # Stored as ids, so that renaming an assignee or reusing a name cannot move the task.
        open_step.pools = replace_names(
            open_step.pools, resolve_names(open_step.pools, context.environment.directory)
        )
        previous_task, eligible = get_task(execution), self.resolve_assignees(context, execution)
        assignee_ids, flag = tuple(eligible.principal_ids), None
        claimant_id = (
            previous_task.claimed_by_id
            if previous_task.claimed_by_id in eligible.principal_ids
            else None
        )
        if not assignee_ids:
            flag = _describe_assignee_shortage(eligible, previous_task)
        dependency_ids = {*eligible.source_ids, *(person.id for person in eligible.people)} - set(
            assignee_ids
        )
        execution.task = replace(
            previous_task,
            assignee_ids=assignee_ids,
            dependency_ids=tuple(sorted(dependency_ids)),
            claimed_by_id=claimant_id,
            flag=flag,
            votes_needed=eligible.required_count if self.is_approval else 0,
        )
        assigned_status = StepStatus.IN_PROGRESS if claimant_id else StepStatus.ASSIGNED
        execution.status = StepStatus.PENDING if flag else assigned_status
        open_step.wake_at = eligible.changes_at

        title = f"{self.name} in {context.workflow.template.name}"
        if flag and not previous_task.flag:
            context.record_activity(ActivityAction.STEP_FLAGGED, execution, {"reason": flag})
            reassigner_ids = context.list_permission_holder_ids(Permission.REASSIGN_STEPS)
            context.notify_users(
                reassigner_ids, NotificationKind.ESCALATION, f"Reassign: {title}", flag, execution
            )
        previous_assignee_ids = set(previous_task.assignee_ids)
        if should_notify and (
            new_assignee_ids := [
                user_id for user_id in assignee_ids if user_id not in previous_assignee_ids
            ]
        ):
            context.record_activity(
                ActivityAction.STEP_ASSIGNED, execution, _summarize_user_ids(assignee_ids)
            )
            message = previous_task.instructions or f"{title} is waiting for you."
            context.notify_users(new_assignee_ids, NotificationKind.TASK, title, message, execution)

    def resolve_assignees(self, context: CommandContext, execution: Execution) -> EligibleAssignees:
        task, pools = get_task(execution), context.execution_state.steps[execution.number].pools
        eligible = resolve_eligible_assignees(
            context, pools, self.rules, task.votes, task.votes_needed or 1
        )
        if task.claimed_by_id and task.claimed_by_id in eligible.principal_ids:
            eligible.restrict_to_claimant(task.claimed_by_id)
        return eligible

    def authorize_actor(self, context: CommandContext, execution: Execution) -> str | None:
        """Returns the id of the user for whom the actor is a delegate, or None for an assignee.

        Raises UserError if the actor is neither.
        """
        principal_id = self.resolve_assignees(context, execution).principal_ids.get(
            context.actor_id or ""
        )
        if principal_id is None:
            raise UserError(ErrorCode.STEP_NOT_ASSIGNED, f"{self.name} is not waiting for you.")
        return None if principal_id == context.actor_id else principal_id

    def handle_command(
        self, context: CommandContext, execution: Execution, command: StepCommand
    ) -> None:
        if isinstance(command, Claim):
            self._set_claim(
                context, execution, context.actor_id, self.authorize_actor(context, execution)
            )
        elif isinstance(command, Release):
            self._set_claim(context, execution, None, self.authorize_actor(context, execution))
        elif isinstance(command, Reassign):
            self._reassign_task(context, execution, command)
        elif isinstance(command, Complete):
            self.submit_task(context, execution, command)
        else:
            super().handle_command(context, execution, command)

    def submit_task(self, context: CommandContext, execution: Execution, command: Complete) -> None:
        delegator_id = self.authorize_actor(context, execution)
        comment = validate_comment(command.comment, "comment")
        outcome = execution.outcome = command.outcome or Outcome.COMPLETED
        execution.completed_by_id = context.actor_id
        details = build_answer_details(outcome, comment, delegator_id)
        data = require_object(command.data) if command.data and self.accepts_arbitrary_data else {}
        output = data | {"outcome": outcome.value, "comments": comment or data.get("comments")}
        if outcome in (Outcome.REJECTED, Outcome.FAILED):
            message = f"{self.name} was closed as {outcome.lower()}. {comment or ''}".strip()
            validate_size(output, "The step's output", context.environment.limits)
            context.fail_step(execution, StepError(f"TASK_{outcome}", message), output, details)
        else:
            output = self.build_output(context, execution, command, output)
            context.set_output(execution, build_step_output(execution, output))
            context.complete_step(execution, self.next_steps, details=details)

    def build_output(
        self, context: CommandContext, execution: Execution, command: Complete, answer: JsonObject
    ) -> JsonObject:
        """Returns the output, or raises UserError. `answer` holds `outcome` and `comments`."""
        raise NotImplementedError

    def handle_overdue(
        self, context: CommandContext, execution: Execution, escalation: tuple[AssigneePool, ...]
    ) -> None:
        task = execution.task = replace(get_task(execution), overdue=True)
        if people := resolve_eligible_assignees(context, escalation, self.rules, task.votes).people:
            user_ids = tuple(person.id for person in people)
            context.record_activity(
                ActivityAction.STEP_ESCALATED, execution, _summarize_user_ids(user_ids)
            )
            open_step = context.edit_open_step(execution)
            # The previous pools remain as fallbacks, for a quorum or a deactivated user.
            open_step.pools = (*escalation, *open_step.pools)
            execution.task = replace(task, claimed_by_id=None, assignment_type=escalation[0].type)
            self.refresh_task(context, execution)

    def _set_claim(
        self,
        context: CommandContext,
        execution: Execution,
        claimant_id: str | None,
        delegator_id: str | None,
    ) -> None:
        if get_task(execution).claimed_by_id != claimant_id:
            execution.task = replace(get_task(execution), claimed_by_id=claimant_id)
            action = ActivityAction.STEP_CLAIMED if claimant_id else ActivityAction.STEP_RELEASED
            context.record_command(action, execution, onBehalfOfId=delegator_id)
            self.refresh_task(context, execution, should_notify=False)

    def _reassign_task(
        self, context: CommandContext, execution: Execution, command: Reassign
    ) -> None:
        task, (pool, argument_name) = get_task(execution), _build_reassignment_pool(command)
        origin = context.state.origin
        members = resolve_pool_members(pool, context.environment.directory, origin.initiator_id)
        if members.unknown_names:
            raise UserError(
                ErrorCode.NOT_FOUND,
                f"There is no {pool.type} `{min(members.unknown_names)}`.",
                (argument_name,),
            )
        if self.rules.excludes_requester and origin.requester_id in members.source_ids:
            raise UserError(
                ErrorCode.SELF_APPROVAL_FORBIDDEN,
                "An approval cannot be reassigned to its requester.",
                (argument_name,),
            )
        eligible = resolve_eligible_assignees(
            context, [pool], self.rules, task.votes, len(task.votes) + 1
        )
        if not eligible.principal_ids:
            raise UserError(
                ErrorCode.INVALID_INPUT,
                _describe_assignee_shortage(eligible, task),
                (argument_name,),
            )
        open_step = context.edit_open_step(execution)
        open_step.pools = (AssigneePool(pool.type, tuple(members.source_ids)), *open_step.pools[1:])
        execution.task = replace(
            task,
            assignment_type=pool.type,
            claimed_by_id=None,
            votes_needed=eligible.required_count,
        )
        context.record_command(
            ActivityAction.STEP_REASSIGNED,
            execution,
            reason=validate_comment(command.reason),
            **{f"{pool.type}Ids": members.source_ids[:_MAX_LOGGED_USER_IDS]},
        )
        self.refresh_task(context, execution)


def get_task(execution: Execution) -> Task:
    assert execution.task, "The execution of a HumanStep must have a task."
    return execution.task


def build_answer_details(
    outcome: Outcome, comment: str | None, delegator_id: str | None
) -> JsonObject:
    """Returns the activity log details for a user's answer."""
    details = {"outcome": outcome.value, "comment": comment, "onBehalfOfId": delegator_id}
    return {key: value for key, value in details.items() if value}


def _build_reassignment_pool(command: Reassign) -> tuple[AssigneePool, str]:
    """Returns the pool and its argument's name. Raises UserError unless exactly one is set."""
    match command:
        case Reassign(users=[_, *_], group=None, role=None):
            return AssigneePool("user", command.users), "users"
        case Reassign(users=[], group=str(group), role=None):
            return AssigneePool("group", (group,)), "group"
        case Reassign(users=[], group=None, role=str(role)):
            return AssigneePool("role", (role,)), "role"
    raise UserError(ErrorCode.INVALID_INPUT, "Specify exactly one of: users, a group or a role.")


def _describe_assignee_shortage(eligible: EligibleAssignees, task: Task) -> str:
    if eligible.people:
        remaining_count = eligible.required_count - len(task.votes)
        return (
            f"{remaining_count} more votes are needed, but only {len(eligible.people)} can be "
            "given."
        )
    if task.assignment_type == "system":
        return "No rule decided this approval, and it has no approver."
    return "Nobody is eligible: it takes an active person who may complete steps."


def _summarize_user_ids(user_ids: tuple[str, ...]) -> JsonObject:
    return {"userIds": list(user_ids[:_MAX_LOGGED_USER_IDS]), "count": len(user_ids)}
