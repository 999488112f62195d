"""A naive reference model of the token flow, which checks the moves that `TokenFlow` makes.

It shares no code with the engine: it searches the graph for every query, and keeps the full
history of each block.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache


def find_reachable(starts, successors):
    reachable, stack = set(), list(starts)
    while stack:
        if (step := stack.pop()) not in reachable:
            reachable.add(step)
            stack.extend(successors(step))
    return reachable


class GraphModel:
    """Computes loops, joins and reachability directly from their definitions."""

    def __init__(self, graph):
        self.steps, self.entries = graph.steps, graph.entries
        self.get_dominated = cache(self._compute_dominated)
        self.get_loop_body = cache(self._compute_loop_body)
        self.can_reach = cache(self._compute_reachability)
        self.joins = {
            name: step.join
            for name, step in self.steps.items()
            if (name in self.entries)
            + sum(name in self.get_forward_successors(current) for current in self.steps)
            > 1
        }
        each_joins = [name for name, kind in self.joins.items() if kind == "each"]
        self.each_join_successors = find_reachable(each_joins, self.get_successors)

    def get_successors(self, name):
        step = self.steps[name]
        return {*step.ordinary_targets, *step.on_error, step.escalation} - {None}

    def get_forward_successors(self, name):
        return {
            successor
            for successor in self.get_successors(name)
            if not self.get_loop_body(name, successor)
        }

    def _compute_dominated(self, name):
        starts = set(self.entries) - {name}
        return set(self.steps) - find_reachable(
            starts, lambda current: self.get_successors(current) - {name}
        )

    def _compute_loop_body(self, source, target):
        if source not in self.get_dominated(target):
            return set()
        return {target} | find_reachable(
            [source],
            lambda successor: [
                current
                for current in self.steps
                if successor != target and successor in self.get_successors(current)
            ],
        )

    def _compute_reachability(self, name, join):
        def iter_successors(search_state):
            current, escalated = search_state
            step = self.steps[current]
            for successor in self.get_successors(current):
                rejected = escalated or (
                    successor == step.escalation and successor not in step.ordinary_targets
                )
                if not (loop := self.get_loop_body(current, successor)) or not (
                    rejected or join in loop
                ):
                    yield successor, rejected

        return any(
            current == join
            for current, _ in find_reachable(iter_successors((name, False)), iter_successors)
        )

    def is_on_path(self, name, goal, ends=()):
        def list_successors(current):
            return [
                successor
                for successor in self.steps[current].ordinary_targets
                if goal not in self.get_loop_body(current, successor)
            ]

        return goal in find_reachable(
            list_successors(name),
            lambda current: [] if current in ends else list_successors(current),
        )


@dataclass(eq=False)
class Block:
    step: str
    exit_kind: str
    visited: set = field(default_factory=set)
    has_rejoined: bool = False
    discarded_at: str | None = None


@dataclass(eq=False)
class Token:
    step: str
    blocks: set
    source: str | None = None
    join_kind: str | None = None


class Oracle:
    def __init__(self, graph):
        self.model = GraphModel(graph)
        self.open_visits, self.arrivals, self.active_blocks = {}, [], set()
        self.withdrawn, self.fired_joins, self.finished_joins = {}, set(), set()
        self.concurrent_steps = set(self.model.each_join_successors)
        self.rule_counts = Counter()
        for entry in graph.entries:
            self._deliver_token(None, entry, set())

    def record_exit(self, number, targets, exit_kind, withdrawn):
        token = self.open_visits.pop(number)
        if exit_kind != "ordinary":
            block = Block(token.step, exit_kind)
            self.active_blocks.add(block)
            token.blocks = token.blocks | {block}
        cancelled = set()
        for target in targets:
            if self.model.get_loop_body(token.step, target):
                cancelled |= self._start_loop_iteration(token, target, is_split=len(targets) > 1)
        assert set(withdrawn) == cancelled, (
            "rework cancels only the steps that its target dominates"
        )
        for target in targets:
            self._deliver_token(token.step, target, token.blocks)

    def record_entry(self, number, step, withdrawn):
        step_tokens = [token for token in self.arrivals if token.step == step]
        assert step_tokens, "a step runs only after a token has arrived"
        token = next((token for token in step_tokens if token.join_kind != "all"), None)
        if token:
            self.arrivals.remove(token)
        else:
            token = self._merge_at_join(step)
            assert not self._is_blocked(step), "a blocked join must not run"
        competitors = self._cancel_competitors(step) if token.join_kind == "any" else set()
        assert competitors <= set(withdrawn), "an `any` join cancels the visits that can reach it"
        for replaced_number in set(withdrawn) - competitors:
            assert self.open_visits[replaced_number].step == step, (
                "a visit replaces only one to the same step"
            )
            assert step not in self.model.each_join_successors, (
                "an `each` join runs for every arrival"
            )
            token.blocks = token.blocks | self.open_visits.pop(replaced_number).blocks
            self.rule_counts["superseded"] += 1
        if step not in self.concurrent_steps:
            assert all(other.step != step for other in self.open_visits.values()), (
                "the step has two open visits"
            )
        self.open_visits[number] = token

    def record_skip(self, step):
        self._merge_at_join(step)
        assert self._is_blocked(step), "only an active block skips a join"
        self.rule_counts["skipped"] += 1

    def assert_quiescent(self):
        """Asserts that, with no move left, each arrived token waits at a join for an open visit."""
        assert self.open_visits or not self.arrivals, "an unfinished flow has an open visit"
        live_steps = {token.step for token in self.open_visits.values()}
        waiting = {token.step for token in self.arrivals}
        assert all(token.join_kind == "all" for token in self.arrivals), "an arrival was lost"
        live_steps = find_reachable(
            live_steps,
            lambda current: [
                successor for successor in waiting if self.model.can_reach(current, successor)
            ],
        )
        assert waiting <= live_steps, "a join waits only for steps that can reach it"

    def _deliver_token(self, source, target, blocks):
        model = self.model
        kind = None if source and model.get_loop_body(source, target) else model.joins.get(target)
        if kind == "any" and target in self.fired_joins:
            for block in blocks:
                block.discarded_at = target
            return
        if kind == "any":
            self.fired_joins.add(target)
        for block in blocks & self.active_blocks:
            if model.is_on_path(block.step, target):
                block.visited.add(target)
                block.has_rejoined |= block.exit_kind != "rejected_onward" or kind in ("all", "any")
        self.arrivals.append(Token(target, blocks, source, kind))

    def _merge_at_join(self, join):
        model = self.model
        assert model.joins.get(join) == "all"
        assert not any(model.can_reach(token.step, join) for token in self.open_visits.values())
        step_tokens = [token for token in self.arrivals if token.step == join]
        self.arrivals = [token for token in self.arrivals if token.step != join]
        waiting = {token.step for token in self.arrivals}
        downstream_joins = find_reachable(
            [join],
            lambda current: [
                successor for successor in waiting if model.can_reach(current, successor)
            ],
        )
        for other in waiting:
            if model.can_reach(other, join):
                assert other in downstream_joins, (
                    "a join precedes one that it awaits only in a mutual wait"
                )
                self.rule_counts["mutual wait"] += 1
        assert step_tokens and join not in self.finished_joins, (
            "an `all` join runs at most once per iteration"
        )
        self.finished_joins.add(join)
        return Token(join, set().union(*(token.blocks for token in step_tokens)))

    def _is_blocked(self, join):
        for block in self.active_blocks:
            is_onward = block.exit_kind == "rejected_onward"
            ends = (
                self.fired_joins - block.visited if is_onward else self.fired_joins | block.visited
            )
            if join not in block.visited and self.model.is_on_path(block.step, join, ends):
                self.rule_counts[f"blocked by {block.exit_kind}"] += 1
                return True
        return False

    def _remove_tokens(self, predicate):
        tokens = [
            token for token in (*self.open_visits.values(), *self.arrivals) if predicate(token)
        ]
        numbers = {number for number, token in self.open_visits.items() if token in tokens}
        self.open_visits = {
            number: token for number, token in self.open_visits.items() if token not in tokens
        }
        self.arrivals = [token for token in self.arrivals if token not in tokens]
        return numbers, tokens

    def _cancel_competitors(self, join):
        numbers, tokens = self._remove_tokens(lambda token: self.model.can_reach(token.step, join))
        for token in tokens:
            self.active_blocks.add(Block(token.step, "race", {join}, discarded_at=join))
            for block in token.blocks:
                block.discarded_at = join
        return numbers

    def _start_loop_iteration(self, token, target, is_split):
        model = self.model
        loop, dominated = model.get_loop_body(token.step, target), model.get_dominated(target)
        diverted_blocks = [
            block for block in token.blocks & self.active_blocks if not block.has_rejoined
        ]
        is_rework = any(
            block.exit_kind == "rejected"
            or (block.exit_kind == "rejected_onward" and block.step in loop)
            for block in diverted_blocks
        )
        downstream = find_reachable([target], model.get_successors)
        # A join that this token could reach only by rework may have run without it.
        self.finished_joins -= find_reachable([target], model.get_forward_successors)
        cancelled = set()
        if is_rework:
            self.rule_counts["rework"] += 1
            cancelled, _ = self._remove_tokens(
                lambda other: (
                    other.step in dominated
                    or (other.join_kind == "all" and other.source in dominated)
                )
            )
            self.active_blocks = {
                block for block in self.active_blocks if block.step not in dominated
            }
        else:
            self.active_blocks = {
                block
                for block in self.active_blocks
                if block.step not in dominated
                or not (block in token.blocks or block.discarded_at in loop)
            }
        self.fired_joins -= (dominated if is_rework else loop) - {target}
        # Without rework, the tokens of earlier iterations run concurrently with the new one.
        has_earlier_tokens = any(
            other.step in downstream for other in (*self.open_visits.values(), *self.arrivals)
        )
        if is_split or (has_earlier_tokens and not is_rework):
            self.concurrent_steps |= downstream
        return cancelled
