"""Moves an instance's tokens through splits, joins, loops and rework. See docs/flow.md."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from waypost.engine.graph.analysis import START, Graph
from waypost.engine.graph.join_blocks import (
    add_block,
    can_block,
    is_blocked,
    record_arrival,
    record_lost_race,
    remove_lifted_blocks,
)
from waypost.engine.graph.joins import OpenVisitIndex, find_ready_join
from waypost.engine.graph.remap import remap_flow_state
from waypost.engine.graph.token_state import (
    EMPTY_TOKEN,
    Arrival,
    ExitKind,
    FlowState,
    JoinBlock,
    Token,
    WithdrawVisit,
    merge_tokens,
)

__all__ = [
    "EnterStep",
    "ExitKind",
    "FlowState",
    "Move",
    "SkipJoin",
    "TokenFlow",
    "WithdrawVisit",
    "remap_flow_state",
]


class EnterStep(Struct, frozen=True):
    """The flow has opened a visit to `step_id`, and the caller must execute the step."""

    step_id: str
    previous_user: str | None = None


class SkipJoin(Struct, frozen=True):
    """The `all` join `step_id` is ready, but a `JoinBlock` prevents it from running."""

    step_id: str


Move = EnterStep | SkipJoin | WithdrawVisit


class TokenFlow:
    """Mutates `flow_state` in place. The visit of a failed step stays open until it is retried."""

    __slots__ = ("_graph", "_state", "_visit_index")

    def __init__(self, graph: Graph, flow_state: FlowState) -> None:
        self._graph = graph
        self._state = flow_state
        self._visit_index: OpenVisitIndex | None = None

    @property
    def open_visits(self) -> Mapping[int, str]:
        return self._state.open_visits

    @property
    def waiting_joins(self) -> list[str]:
        return list(self._state.waiting_tokens)

    @property
    def has_moves(self) -> bool:
        return (
            bool(self._state.queue or self._state.withdrawals)
            or self._find_ready_join() is not None
        )

    @property
    def is_finished(self) -> bool:
        state = self._state
        return not (state.open_visits or state.queue or state.waiting_tokens or state.withdrawals)

    def enter_entry_steps(self) -> None:
        for entry in self._graph.entries:
            self._deliver_token(START, entry, EMPTY_TOKEN)

    def pop_next_move(self, number: int) -> Move | None:
        """Returns the next move, or None. If the move opens a visit, its number is `number`."""
        state = self._state
        while not state.withdrawals:
            if state.queue:
                arrival = state.queue.pop(0)
            elif (join := self._find_ready_join()) is None:
                return None
            else:
                arrival = Arrival(join, merge_tokens(state.waiting_tokens.pop(join).values()))
                if is_blocked(self._graph, state, join):
                    return SkipJoin(join)
            if arrival.has_won_race:
                self._cancel_competing_branches(arrival.step_id)
                state.queue.insert(0, Arrival(arrival.step_id, arrival.token))
            elif not (
                state.open_visits and self._graph.loops and self._replace_outdated_visit(arrival)
            ):
                self._open_visit(number, arrival.step_id, arrival.token)
                return EnterStep(arrival.step_id, arrival.token.previous_user)
        return state.withdrawals.pop(0)

    def pop_withdrawals(self) -> list[WithdrawVisit]:
        withdrawals, self._state.withdrawals = self._state.withdrawals, []
        return withdrawals

    def exit_step(
        self,
        number: int,
        targets: Sequence[str],
        exit_kind: ExitKind = ExitKind.ORDINARY,
        user_id: str | None = None,
    ) -> None:
        """Closes the visit `number` and sends its token to `targets`. `user_id` completed it."""
        graph, state = self._graph, self._state
        step_id = state.open_visits[number]
        if exit_kind is not ExitKind.ORDINARY and graph.is_parallel:
            # Add the block before closing the visit, so that deduplication still sees its token.
            block_key = add_block(graph, state, JoinBlock(step_id, exit_kind))
            token = self._close_visit(number)
            token = replace(token, block_keys=(*token.block_keys, block_key))
        else:
            token = self._close_visit(number)
        if user_id is not None:
            token = replace(token, previous_user=user_id)
        if len(targets) > 1:
            targets = list(dict.fromkeys(targets))
        if graph.loops and graph.is_parallel:
            # Before delivering any token, so that rework does not cancel this step's other targets.
            for target in targets:
                if (step_id, target) in graph.loops:
                    token = self._start_loop_iteration(step_id, target, token)
        if token.block_keys:
            token = remove_lifted_blocks(state, token)
        for target in targets:
            self._deliver_token(step_id, target, token)

    def reopen_visit(self, number: int, new_number: int) -> None:
        """Transfers the token of the visit `number` to a new visit to the same step."""
        step_id = self._state.open_visits[number]
        self._open_visit(new_number, step_id, self._close_visit(number))

    def _open_visit(self, number: int, step_id: str, token: Token) -> None:
        self._state.open_visits[number] = step_id
        if token is not EMPTY_TOKEN and token != EMPTY_TOKEN:
            self._state.tokens[number] = token
        if self._visit_index is not None:
            self._visit_index.add_visit(number, step_id)

    def _close_visit(self, number: int) -> Token:
        step_id = self._state.open_visits.pop(number)
        if self._visit_index is not None:
            self._visit_index.remove_visit(number, step_id)
        return self._state.tokens.pop(number, EMPTY_TOKEN)

    def _withdraw_visit(self, number: int, reason: str) -> Token:
        self._state.withdrawals.append(WithdrawVisit(number, reason))
        return self._close_visit(number)

    def _get_visit_index(self) -> OpenVisitIndex:
        if self._visit_index is None:
            self._visit_index = OpenVisitIndex(self._graph, self._state.open_visits)
        return self._visit_index

    def _find_ready_join(self) -> str | None:
        if not self._state.waiting_tokens:
            return None
        return find_ready_join(
            self._graph, self._state.waiting_tokens, self._get_visit_index().step_mask
        )

    def _deliver_token(self, source: str, target: str, token: Token) -> None:
        graph, state = self._graph, self._state
        join_kind = graph.joins.get(target)
        if join_kind and (source, target) in graph.loops:
            join_kind = None
        if join_kind == "any" and target in state.fired_joins:
            record_lost_race(state, token, target)
            return
        if token.block_keys:
            record_arrival(graph, state, token, target)
        if join_kind == "all":
            arrivals = state.waiting_tokens.setdefault(target, {})
            if source in arrivals:
                token = remove_lifted_blocks(state, merge_tokens((arrivals.pop(source), token)))
            arrivals[source] = token
        elif join_kind == "any":
            # Competing branches are cancelled when this arrival is dequeued. By then, every step
            # that was queued earlier has an execution in which to record the cancellation.
            state.fired_joins[target] = True
            state.queue.append(Arrival(target, token, has_won_race=True))
        else:
            state.queue.append(Arrival(target, token))

    def _drop_tokens(self, step_mask: int, reason: str) -> list[tuple[str, Token]]:
        """Removes and returns the open, queued and waiting tokens at the steps in `step_mask`."""
        state, step_bits = self._state, self._graph.step_bits
        dropped = [
            (step_id, self._withdraw_visit(number, reason))
            for number, step_id in list(state.open_visits.items())
            if step_bits[step_id] & step_mask
        ]
        dropped += [
            (arrival.step_id, arrival.token)
            for arrival in state.queue
            if step_bits[arrival.step_id] & step_mask
        ]
        state.queue = [
            arrival for arrival in state.queue if not step_bits[arrival.step_id] & step_mask
        ]
        for join in [join for join in state.waiting_tokens if step_bits[join] & step_mask]:
            dropped.append((join, merge_tokens(state.waiting_tokens.pop(join).values())))
        return dropped

    def _cancel_competing_branches(self, join: str) -> None:
        """Drops the tokens that can still reach the `any` join `join`, which has just fired."""
        graph, state = self._graph, self._state
        competitors = self._drop_tokens(
            graph.get_awaited_steps(join), f"Another branch reached '{join}' first."
        )
        for _, token in competitors:
            record_lost_race(state, token, join)
        for step_id in dict.fromkeys(step_id for step_id, _ in competitors):
            block = JoinBlock(step_id, rejoined_at=(join,), discarded_at=join)
            if can_block(graph, state, block):
                add_block(graph, state, block)
        if not state.blocks and join not in graph.repeatable_steps:
            # No other token can arrive, and no block ends at this join.
            del state.fired_joins[join]

    def _start_loop_iteration(self, source: str, target: str, token: Token) -> Token:
        """Starts an iteration for `token`, which follows the back edge `source` -> `target`."""
        graph, state, step_bits = self._graph, self._state, self._graph.step_bits
        loop_mask, dominated_mask = graph.loops[source, target], graph.get_dominated_steps(target)
        token_blocks = {
            block_key: state.blocks[block_key]
            for block_key in token.block_keys
            if block_key in state.blocks
        }
        diverted_blocks = [block for block in token_blocks.values() if not block.rejoined_at]
        if any(
            block.exit_kind is ExitKind.REJECTED
            or (
                block.exit_kind is ExitKind.REJECTED_ONWARD and step_bits[block.step_id] & loop_mask
            )
            for block in diverted_blocks
        ):
            self._start_rework(target)
            return replace(token, is_outdated=False)
        for block in diverted_blocks:
            if step_bits[block.step_id] & loop_mask:
                # Tokens downstream of the failed step come from successful iterations: keep them.
                self._mark_outdated(
                    graph.get_forward_successors(target)
                    & ~graph.get_forward_successors(block.step_id)
                )
                token = replace(token, is_outdated=False)
        if state.blocks:
            state.blocks = {
                block_key: block
                for block_key, block in state.blocks.items()
                if not step_bits[block.step_id] & dominated_mask
                or not (
                    block_key in token_blocks
                    or (block.discarded_at and step_bits[block.discarded_at] & loop_mask)
                )
            }
        self._reset_joins(loop_mask & ~step_bits[target])
        return token

    def _start_rework(self, target: str) -> None:
        """Discards the tokens and blocks of the steps that `target` dominates."""
        graph, state, step_bits = self._graph, self._state, self._graph.step_bits
        rework_mask = graph.get_dominated_steps(target)
        self._drop_tokens(rework_mask, f"The request went back to '{target}' for rework.")
        state.waiting_tokens = {
            join: remaining_arrivals
            for join, arrivals in state.waiting_tokens.items()
            if (
                remaining_arrivals := {
                    source: token
                    for source, token in arrivals.items()
                    if not step_bits[source] & rework_mask
                }
            )
        }
        state.blocks = {
            block_key: block
            for block_key, block in state.blocks.items()
            if not step_bits[block.step_id] & rework_mask
        }
        self._reset_joins(rework_mask & ~step_bits[target])
        self._mark_outdated(graph.get_forward_successors(target))

    def _reset_joins(self, join_mask: int) -> None:
        state, step_bits = self._state, self._graph.step_bits
        if state.fired_joins:
            state.fired_joins = {
                join: True for join in state.fired_joins if not step_bits[join] & join_mask
            }

    def _mark_outdated(self, step_mask: int) -> None:
        """Marks the tokens in `step_mask` for replacement by a newer iteration's token."""
        state, step_bits = self._state, self._graph.step_bits
        for number, step_id in state.open_visits.items():
            if step_bits[step_id] & step_mask:
                state.tokens[number] = replace(
                    state.tokens.get(number, EMPTY_TOKEN), is_outdated=True
                )
        state.queue = [
            replace(arrival, token=replace(arrival.token, is_outdated=True))
            if step_bits[arrival.step_id] & step_mask
            else arrival
            for arrival in state.queue
        ]

    def _replace_outdated_visit(self, arrival: Arrival) -> bool:
        """Returns True if it merged `arrival` with another iteration's open visit to its step."""
        state, step_id = self._state, arrival.step_id
        number = self._get_visit_index().get_newest_visit(step_id)
        if number is None or self._graph.step_bits[step_id] & self._graph.concurrent_mask:
            return False
        if not (arrival.token.is_outdated or state.tokens.get(number, EMPTY_TOKEN).is_outdated):
            return False
        earlier_token = self._withdraw_visit(number, "A newer round reached this step.")
        state.queue.insert(0, Arrival(step_id, merge_tokens((earlier_token, arrival.token))))
        return True
