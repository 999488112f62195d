"""Computes who may act on a task. The result is recomputed from the directory on every use."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from waypost.engine.core.directory import Person
from waypost.engine.core.permissions import Permission
from waypost.engine.runtime.assignment import (
    PoolMembers,
    get_unresolved_watch_id,
    resolve_pool_members,
)
from waypost.engine.runtime.command_context import CommandContext
from waypost.engine.state.execution_state import AssigneePool
from waypost.engine.state.records import Vote


@dataclass(frozen=True, slots=True)
class VotingRules:
    quorum: int | Literal["all"] = 1
    sequential: bool = False
    excludes_requester: bool = False


@dataclass(slots=True)
class EligibleAssignees:
    # The total number of users who must act, including those who already have.
    required_count: int
    # The eligible users who have not acted yet, in assignment order.
    people: list[Person] = field(default_factory=list)
    # Maps each user who may act now to their own id, or to the absent user they act for.
    principal_ids: dict[str, str] = field(default_factory=dict)
    # The delegate of each user in `principal_ids` who is absent now, if that delegate may act.
    delegate_ids: dict[str, str] = field(default_factory=dict)
    # The ids of the users, groups and roles on which this result depends.
    source_ids: list[str] = field(default_factory=list)
    # When a delegation next starts or ends.
    changes_at: datetime | None = None

    def restrict_to_claimant(self, claimant_id: str) -> None:
        """Reduces `principal_ids` to the claimant and the claimant's delegation chain."""
        chain: dict[str, str] = {}
        user_id: str | None = claimant_id
        while user_id and user_id not in chain:
            chain[user_id] = self.principal_ids[user_id]
            user_id = self.delegate_ids.get(user_id)
        # The claim depends on every delegation that leads to the claimant.
        self.source_ids += self.delegate_ids
        self.principal_ids = chain


def get_voter_ids(votes: Sequence[Vote]) -> set[str]:
    """Returns the users who may not vote again. A delegate's vote counts for the principal too."""
    return {
        user_id for vote in votes for user_id in (vote.user_id, vote.on_behalf_of_id) if user_id
    }


def resolve_eligible_assignees(
    context: CommandContext,
    pools: Sequence[AssigneePool],
    rules: VotingRules,
    votes: Sequence[Vote] = (),
    min_required_count: int = 1,
) -> EligibleAssignees:
    """Leaves `principal_ids` empty if `pools` has fewer eligible users than `required_count`.

    For `quorum: all`, `required_count` is at least `min_required_count`, so that removing a user
    does not reduce the number of approvals needed.
    """
    directory, initiator_id = context.environment.directory, context.state.origin.initiator_id
    requester_id = context.state.origin.requester_id
    excluded_ids = {requester_id} if rules.excludes_requester and requester_id else set()
    voter_ids = get_voter_ids(votes)
    eligible = EligibleAssignees(min_required_count if rules.quorum == "all" else rules.quorum)
    counted_ids = excluded_ids | voter_ids
    for pool_index, pool in enumerate(pools):
        members = resolve_pool_members(pool, directory, initiator_id)
        new_members = [person for person in members.people if person.id not in counted_ids]
        if rules.quorum == "all" and (pool_index == 0 or not (eligible.people or votes)):
            pending_count = sum(map(_can_act, new_members))
            eligible.required_count = max(
                eligible.required_count,
                len(votes) + pending_count,
                _count_quorum_members(members, excluded_ids),
            )
        eligible.people += filter(_can_act, new_members)
        eligible.source_ids += members.source_ids
        if members.has_unresolved_name:
            eligible.source_ids.append(get_unresolved_watch_id(context.state.origin.tenant_id))
        counted_ids |= {person.id for person in new_members}
        # A fallback pool is used only while the earlier pools cannot reach `required_count`.
        if len(votes) + len(eligible.people) >= eligible.required_count:
            _assign_principals(
                context,
                eligible,
                eligible.people[:1] if rules.sequential else eligible.people,
                excluded_ids | voter_ids,
            )
            break
    return eligible


def _count_quorum_members(members: PoolMembers, excluded_ids: set[str]) -> int:
    """Counts every individually named user, but only those group members who can act."""
    named_ids = set(members.source_ids)
    counted_ids = {
        person.id for person in members.people if _can_act(person) or person.id in named_ids
    }
    return len(counted_ids - excluded_ids) + len(members.unknown_names)


def _assign_principals(
    context: CommandContext,
    eligible: EligibleAssignees,
    assignees: list[Person],
    excluded_ids: set[str],
) -> None:
    """Follows delegations breadth-first, so a delegate acts for the nearest assignee.

    A chain ends at a user who is in `excluded_ids` or cannot act. Otherwise the requester could
    choose the approver by setting a delegate.
    """
    eligible.principal_ids = {person.id: person.id for person in assignees}
    queue = deque(assignees)
    while queue:
        person = queue.popleft()
        delegation = person.delegation
        if delegation is None or delegation.ends_at <= context.now:
            continue
        has_begun = delegation.starts_at <= context.now
        changes_at = delegation.ends_at if has_begun else delegation.starts_at
        eligible.changes_at = min(changes_at, eligible.changes_at or changes_at)
        delegate = context.environment.directory.find_person(delegation.delegate_id)
        if has_begun and delegate and _can_act(delegate) and delegate.id not in excluded_ids:
            eligible.delegate_ids[person.id] = delegate.id
            if delegate.id not in eligible.principal_ids:
                eligible.principal_ids[delegate.id] = eligible.principal_ids[person.id]
                queue.append(delegate)


def _can_act(person: Person) -> bool:
    return person.active and Permission.COMPLETE_STEPS in person.permissions
