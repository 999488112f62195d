"""APPROVAL: decided automatically by rules, or else by the assignees' votes."""

from typing import Annotated, Literal

from msgspec.structs import replace
from pydantic import Field

from waypost.engine.core.datetimes import format_timestamp
from waypost.engine.core.directory import Person
from waypost.engine.core.errors import ErrorCode, StepError, UserError
from waypost.engine.core.json_values import JsonObject
from waypost.engine.core.text_types import validate_comment
from waypost.engine.core.validation import StrictModel
from waypost.engine.definition.compile_context import CompileContext
from waypost.engine.definition.workflow import Workflow
from waypost.engine.expressions.conditions import ConditionSchema
from waypost.engine.graph.links import Exit, LinkKind
from waypost.engine.graph.token_flow import ExitKind
from waypost.engine.runtime.command_context import CommandContext
from waypost.engine.runtime.eligibility import (
    VotingRules,
    get_voter_ids,
    resolve_eligible_assignees,
)
from waypost.engine.state.commands import Complete, Decide, StepCommand
from waypost.engine.state.records import ActivityAction, Execution, Outcome, StepStatus, Task, Vote
from waypost.engine.steps.approval_rules import RuleList, decide_by_rules
from waypost.engine.steps.base import AnswerKind
from waypost.engine.steps.human import HumanStep, build_answer_details, get_task

Logic = Literal["AND", "OR"]


class ApprovalConfig(StrictModel):
    instructions: str | None = Field(None, description="Instructions, with expressions.")
    auto_reject_conditions: list[ConditionSchema] = Field([], description="Rules that reject.")
    auto_reject_logic: Logic = Field("OR", description="Whether one rule rejects, or only all.")
    auto_approve_conditions: list[ConditionSchema] = Field([], description="Rules that approve.")
    auto_approve_logic: Logic = Field("AND", description="Whether one rule approves, or only all.")
    check_permissions_for: Literal["initiator", "assignee"] = Field(
        "initiator", description="Whose roles and permissions the rules check."
    )
    quorum: Literal["any", "all"] | Annotated[int, Field(ge=1, le=1000, strict=True)] = Field(
        "any", description="How many must approve: `any`, `all` or a number."
    )
    sequential: bool = Field(False, description="Ask one at a time, until `quorum` is met.")
    allow_self_approval: bool = Field(False, description="Let the requester approve.")
    require_comment: bool = Field(False, description="Every decision needs a comment.")
    require_rejection_comment: bool = Field(False, description="A rejection needs a comment.")
    escalation_step_id: str | None = Field(None, description="The step that follows a rejection.")
    fail_on_reject: bool = Field(True, description="If false, a rejection follows `nextSteps`.")


class Approval(HumanStep):
    description = "Is approved or rejected, by rules or by people."
    label = "Approval"
    icon = "thumb-up"
    mermaid_brackets = ("{{", "}}")
    config = ApprovalConfig
    answer_kind = AnswerKind.DECISION
    link_kinds = (LinkKind.NEXT, LinkKind.ESCALATION, LinkKind.TIMEOUT, LinkKind.ERROR)
    next_label = "Approved"
    output_keys = ("outcome", "comments")
    initial_definition = {"assignment": {"type": "initiator_manager"}}
    is_approval = True

    def compile_config(self, config: ApprovalConfig, compile_context: CompileContext) -> None:
        self.set_instructions(config.instructions, compile_context)
        compile_context = compile_context.with_path("config")
        assignment = self.definition.assignment
        self._config = config
        self._reject_rules = RuleList(
            config.auto_reject_conditions,
            config.auto_reject_logic,
            "autoReject",
            compile_context,
        )
        self._approve_rules = RuleList(
            config.auto_approve_conditions,
            config.auto_approve_logic,
            "autoApprove",
            compile_context,
        )
        if target := config.escalation_step_id:
            self.exits.append(
                Exit(LinkKind.ESCALATION, {target: (*compile_context.path, "escalationStepId")})
            )
        if config.sequential and "quorum" not in config.model_fields_set:
            compile_context.with_path("sequential").report_warning(
                "The first approval completes the step. Set `quorum: all` to ask every approver."
            )
        quorum = 1 if config.quorum == "any" else config.quorum
        allows_self_approval = config.allow_self_approval or (
            assignment and assignment.type == "initiator"
        )
        self.rules = VotingRules(
            quorum, config.sequential, excludes_requester=not allows_self_approval
        )
        listed_users = assignment.users if assignment and not assignment.fallback else []
        if listed_users and quorum != "all" and quorum > len(listed_users):
            compile_context.with_path("quorum").report_warning(
                f"`quorum` is {quorum}, but `assignment.users` lists only {len(listed_users)}, so "
                "the step will need reassignment."
            )

    def check_against_workflow(self, workflow: Workflow, compile_context: CompileContext) -> None:
        if self._config.fail_on_reject or self._config.escalation_step_id:
            return
        if not any(
            read.root == "stepOutputs"
            and read.key in (self.name, None)
            and read.field in ("outcome", None)
            and workflow.graph.can_precede(self.id, step.id)
            for step in workflow.steps.values()
            for read in (located_read.read for located_read in step.located_reads)
        ):
            compile_context.with_path("config", "failOnReject").report_warning(
                f'No later step reads stepOutputs["{self.name}"].outcome, so a rejection goes on '
                "exactly as an approval does."
            )

    def find_migration_conflict(self, other: Approval) -> str | None:
        return None if other.rules == self.rules else "its voting rules are different"

    def begin_visit(self, context: CommandContext, execution: Execution) -> None:
        def find_subjects() -> list[Person]:
            if self._config.check_permissions_for == "assignee":
                return resolve_eligible_assignees(
                    context, self.evaluate_pools(context), self.rules
                ).people
            initiator = context.environment.directory.find_person(context.state.origin.initiator_id)
            return [initiator] if initiator and initiator.active else []

        if rule_decision := decide_by_rules(
            context, self._reject_rules, self._approve_rules, find_subjects
        ):
            self._finish_approval(
                context, execution, rule_decision.outcome, reason=rule_decision.reason
            )
        else:
            self.open_task(context, execution, Task(""))

    def handle_command(
        self, context: CommandContext, execution: Execution, command: StepCommand
    ) -> None:
        if isinstance(command, Decide):
            self._record_vote(context, execution, command)
        else:
            super().handle_command(context, execution, command)

    def submit_task(self, context: CommandContext, execution: Execution, command: Complete) -> None:
        message = f"{self.name} is an approval: approve or reject it with `approvalDecide`."
        raise UserError(ErrorCode.APPROVAL_STEP_REQUIRES_DECISION, message)

    def authorize_actor(self, context: CommandContext, execution: Execution) -> str | None:
        if (
            self.rules.excludes_requester
            and context.actor_id
            and context.actor_id == context.state.origin.requester_id
        ):
            raise UserError(
                ErrorCode.SELF_APPROVAL_FORBIDDEN, "The requester cannot decide this approval."
            )
        if context.actor_id in get_voter_ids(get_task(execution).votes):
            raise UserError(ErrorCode.ALREADY_DECIDED, "The caller has already voted on this step.")
        return super().authorize_actor(context, execution)

    def _record_vote(self, context: CommandContext, execution: Execution, command: Decide) -> None:
        delegator_id, decision = self.authorize_actor(context, execution), command.decision
        comment = validate_comment(command.comment, "comment")
        if decision not in (Outcome.APPROVED, Outcome.REJECTED):
            raise UserError(
                ErrorCode.INVALID_INPUT, "`decision` must be APPROVED or REJECTED.", ("decision",)
            )
        is_rejection = decision is Outcome.REJECTED
        if not comment and is_rejection and self._config.require_rejection_comment:
            raise UserError(
                ErrorCode.REJECTION_COMMENT_REQUIRED,
                f"`comment` is required for `decision: REJECTED`, because step `{self.id}` sets "
                "`requireRejectionComment`.",
                ("comment",),
            )
        if not comment and self._config.require_comment:
            raise UserError(
                ErrorCode.COMMENT_REQUIRED,
                f"`comment` is required, because step `{self.id}` sets `requireComment`.",
                ("comment",),
            )
        assert context.actor_id
        required_count = self.resolve_assignees(context, execution).required_count
        task = get_task(execution)
        votes = (*task.votes, Vote(context.actor_id, decision, context.now, comment, delegator_id))
        execution.task = replace(task, votes=votes, votes_needed=required_count, claimed_by_id=None)
        if is_rejection or len(votes) >= required_count:
            execution.completed_by_id = context.actor_id
            self._finish_approval(context, execution, decision, votes)
        else:
            details = build_answer_details(decision, comment, delegator_id)
            context.record_activity(ActivityAction.STEP_VOTED, execution, details, context.actor_id)
            self.refresh_task(context, execution)

    def _finish_approval(
        self,
        context: CommandContext,
        execution: Execution,
        outcome: Outcome,
        votes: tuple[Vote, ...] = (),
        reason: str = "",
    ) -> None:
        is_approved = outcome is Outcome.APPROVED
        comments = "\n".join(
            vote.comment for vote in votes if vote.comment and vote.decision is outcome
        )
        output = {
            "stepType": self.type,
            "outcome": outcome.value,
            "comments": comments or None,
            "votes": [_serialize_vote(context, vote) for vote in votes],
            "autoApproved": is_approved and not votes,
            "autoRejected": not is_approved and not votes,
        }
        if votes:
            details = build_answer_details(outcome, votes[-1].comment, votes[-1].on_behalf_of_id)
        else:
            details = {"reason": reason}
            output |= details
        context.set_output(execution, output)
        execution.outcome = outcome
        if is_approved:
            action = ActivityAction.STEP_COMPLETED if votes else ActivityAction.STEP_AUTO_APPROVED
            context.complete_step(execution, self.next_steps, action, details)
            return
        decider_id, target = execution.completed_by_id, self._config.escalation_step_id
        action = ActivityAction.STEP_REJECTED if votes else ActivityAction.STEP_AUTO_REJECTED
        context.record_activity(action, execution, details, decider_id)
        if target:
            context.close_execution(execution, StepStatus.REJECTED)
            context.flow.exit_step(execution.number, [target], ExitKind.REJECTED, decider_id)
        elif self._config.fail_on_reject:
            message = f"{self.name} was rejected{'' if votes else ' by a rule'}. {comments}".strip()
            context.halt_step(
                execution, StepStatus.REJECTED, StepError("APPROVAL_REJECTED", message)
            )
        else:
            context.close_execution(execution, StepStatus.REJECTED)
            context.flow.exit_step(
                execution.number, self.next_steps, ExitKind.REJECTED_ONWARD, decider_id
            )


def _serialize_vote(context: CommandContext, vote: Vote) -> JsonObject:
    voter = context.environment.directory.find_person(vote.user_id)
    return {
        "userId": vote.user_id,
        "name": voter.name if voter else None,
        "email": voter.email if voter else None,
        "decision": vote.decision.value,
        "comment": vote.comment,
        "at": format_timestamp(vote.at),
        "onBehalfOfId": vote.on_behalf_of_id,
    }
