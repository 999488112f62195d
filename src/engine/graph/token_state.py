"""The stored state of the token flow. A token represents one parallel branch of an instance.

The state is written on every commit, so it keeps only what can still affect a future step.
"""

from collections.abc import Collection, Iterator
from enum import StrEnum

from msgspec import Struct, field


class ExitKind(StrEnum):
    """How a visit ended, which determines the edges that its token follows."""

    ORDINARY = "ordinary"
    REJECTED = "rejected"  # Follows `escalationStepId`.
    FAILED = "refused"  # Follows `onError` or `onTimeout`.
    REJECTED_ONWARD = "rejected_onward"  # Follows `nextSteps`, because `failOnReject` is false.


class Token(Struct, frozen=True, omit_defaults=True):
    """The data that a branch carries from step to step."""

    # The last user who completed a step of this branch.
    previous_user: str | None = field(name="user", default=None)
    # The keys in `FlowState.blocks` of the blocks that this branch created or inherited.
    block_keys: tuple[int, ...] = field(name="blocks", default=())
    # Whether a token of a newer loop iteration replaces this one on reaching the same step.
    is_outdated: bool = field(name="outdated", default=False)


EMPTY_TOKEN = Token()


def merge_tokens(tokens: Collection[Token]) -> Token:
    """Merges `tokens`, which must be in arrival order, into the token that leaves a join."""
    user_ids = [token.previous_user for token in tokens if token.previous_user]
    return Token(
        user_ids[-1] if user_ids else None,
        tuple(dict.fromkeys(key for token in tokens for key in token.block_keys)),
        all(token.is_outdated for token in tokens),
    )


class Arrival(Struct, frozen=True, omit_defaults=True):
    """A token that is queued to enter a step."""

    step_id: str = field(name="step")
    token: Token = field(name="branch", default=EMPTY_TOKEN)
    # It is the first arrival at an `any` join, and the competing branches are not yet cancelled.
    has_won_race: bool = field(name="won", default=False)


class JoinBlock(Struct, frozen=True, omit_defaults=True):
    """Causes the flow to skip the `all` joins that `step_id` reaches by ordinary edges.

    It is created when the step is rejected, fails, times out or is cancelled by an `any` join.
    """

    step_id: str = field(name="step")
    exit_kind: ExitKind = field(name="how", default=ExitKind.FAILED)
    # The steps at which the token that carries this block rejoined the ordinary path.
    rejoined_at: tuple[str, ...] = field(name="seen", default=())
    # The `any` join that discarded that token.
    discarded_at: str | None = field(name="lost_at", default=None)


class WithdrawVisit(Struct, frozen=True):
    """The flow has removed the visit `number`, and the caller must cancel its execution."""

    number: int
    reason: str


class FlowState(Struct, omit_defaults=True):
    # The step id of each open visit, by execution number.
    open_visits: dict[int, str] = field(name="open", default_factory=dict)
    # The token of each open visit, by execution number. EMPTY_TOKEN is omitted.
    tokens: dict[int, Token] = field(name="branches", default_factory=dict)
    queue: list[Arrival] = []
    # The tokens that wait at an `all` join, by join id and then by source step id.
    waiting_tokens: dict[str, dict[str, Token]] = field(name="parked", default_factory=dict)
    # The `any` joins that have run in the current loop iteration, as an ordered set.
    fired_joins: dict[str, bool] = field(name="fired", default_factory=dict)
    blocks: dict[int, JoinBlock] = {}
    # Keys are never reused, because a token may still refer to a removed block.
    last_block_key: int = field(name="last_block", default=0)
    withdrawals: list[WithdrawVisit] = field(name="withdrawn", default_factory=list)

    def copy(self) -> FlowState:
        return FlowState(
            self.open_visits.copy(),
            self.tokens.copy(),
            self.queue.copy(),
            {join: arrivals.copy() for join, arrivals in self.waiting_tokens.items()},
            self.fired_joins.copy(),
            self.blocks.copy(),
            self.last_block_key,
            self.withdrawals.copy(),
        )

    def iter_live_tokens(self) -> Iterator[Token]:
        """Yields every open, queued or waiting token, except the EMPTY_TOKEN of an open visit."""
        yield from self.tokens.values()
        for arrival in self.queue:
            yield arrival.token
        for arrivals in self.waiting_tokens.values():
            yield from arrivals.values()
