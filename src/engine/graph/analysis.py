"""Static analysis of a template's graph: loops, joins, reachability and structural errors."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from waypost.engine.graph.algorithms import (
    compute_dominated_sets,
    compute_dominators,
    compute_loop_bodies,
    compute_transitive_closure,
    iter_set_bits,
    reverse_edges,
    sort_reverse_postorder,
)

JoinKind = Literal["all", "any", "each"]

START = ""
"""The id of a virtual root node, whose targets are the entry steps."""


@dataclass(frozen=True, slots=True)
class Node:
    """The properties of a step that the token flow depends on."""

    id: str
    ordinary_targets: tuple[str, ...] = ()
    failure_targets: tuple[str, ...] = ()
    escalation_targets: tuple[str, ...] = ()  # The `failure_targets` that a rejection follows.
    join: JoinKind = "all"
    can_fork: bool = False  # It may follow several edges at once.
    may_end: bool = False  # It can finish without following any edge.
    unconditional_targets: tuple[str, ...] = ()  # The targets that all of its exits have in common.


@dataclass(frozen=True, slots=True)
class GraphProblem:
    step_id: str
    message: str


class Graph:
    """Built once per template version. A set of steps is a bitmask of the values in `step_bits`.

    A graph can be executed only if `problems` is empty.
    """

    def __init__(self, nodes: Sequence[Node], entries: Sequence[str]) -> None:
        self.entries = tuple(dict.fromkeys(entries))
        start = Node(START, self.entries, can_fork=len(self.entries) > 1)
        nodes_by_id = {node.id: node for node in (*nodes, start)}
        targets = {
            node.id: tuple(dict.fromkeys(node.ordinary_targets + node.failure_targets))
            for node in nodes_by_id.values()
        }
        self._nodes = [nodes_by_id[step_id] for step_id in sort_reverse_postorder(START, targets)]
        self._node_numbers = {node.id: number for number, node in enumerate(self._nodes)}
        self.step_bits = {step_id: 1 << number for step_id, number in self._node_numbers.items()}
        self.is_parallel = any(node.can_fork for node in self._nodes)

        self._edges = [
            [self._node_numbers[successor] for successor in targets[node.id]]
            for node in self._nodes
        ]
        self._forward_edges = [
            [successor for successor in successors if successor > source]
            for source, successors in enumerate(self._edges)
        ]
        self._dominators = compute_dominators(reverse_edges(self._edges))
        self._dominated = compute_dominated_sets(self._dominators)
        self._reachable = compute_transitive_closure(self._edges)
        self._forward_successors = compute_transitive_closure(self._forward_edges)
        self._sources = reverse_edges(self._forward_edges)
        self._forward_predecessors = compute_transitive_closure(self._sources)

        retreating_edges = [
            (source, successor)
            for source, successors in enumerate(self._edges)
            for successor in successors
            if successor <= source
        ]
        back_edges = [
            (source, successor)
            for source, successor in retreating_edges
            if self._dominators[source] >> successor & 1
        ]
        self._loop_bodies = compute_loop_bodies(
            back_edges, self._forward_predecessors, self._dominated
        )
        self.problems = [
            *self._find_unreachable_steps(nodes),
            *(list(self._find_endless_loops()) or self._find_unconditional_loops()),
            *self._find_irreducible_cycles(retreating_edges),
        ]

        # Without parallel branches there is only one token, so no step needs to act as a join.
        self.joins: dict[str, JoinKind] = {
            node.id: node.join
            for node, sources in zip(self._nodes, self._sources, strict=True)
            if self.is_parallel and len(sources) > 1
        }
        self.all_join_mask = sum(
            self.step_bits[step_id] for step_id, kind in self.joins.items() if kind == "all"
        )
        self.loops = {
            (self._nodes[source].id, self._nodes[target].id): body
            for (source, target), body in self._loop_bodies.items()
        }
        """The bitmask of each loop's body, by the source and target of its back edge."""
        self.ordinary_targets = {node.id: node.ordinary_targets for node in self._nodes}
        self._ordinary_successors = compute_transitive_closure(
            [
                [self._node_numbers[successor] for successor in node.ordinary_targets]
                for node in self._nodes
            ],
            excluded_by_edge=self._loop_bodies,
        )
        self._loop_reachability = self._compute_loop_reachability()
        self._awaited_masks: dict[str, int] = {}
        self._depths = [0] * len(self._nodes)
        for number, sources in enumerate(self._sources):
            self._depths[number] = max((self._depths[source] + 1 for source in sources), default=0)

        self.concurrent_mask = self._collect_reachable(
            lambda _, node: self.joins.get(node.id) == "each"
        )
        """The bitmask of the steps that an `each` join can open several times concurrently."""
        self.repeatable_steps = self._find_repeatable_steps()

    def can_precede(self, first: str, second: str) -> bool:
        """Whether a path, which may include back edges, leads from `first` to `second`."""
        return first in self.step_bits and bool(
            self._reachable[self._node_numbers[first]] & self.step_bits.get(second, 0)
        )

    def can_run_in_parallel(self, first: str, second: str) -> bool:
        """Whether the steps are on different branches of one split. False if that is uncertain."""
        if (
            not self.is_parallel
            or first == second
            or first not in self.step_bits
            or second not in self.step_bits
        ):
            return False
        if (
            self.get_forward_successors(first) & self.step_bits[second]
            or self.get_forward_successors(second) & self.step_bits[first]
        ):
            return False
        common_dominators = (
            self._dominators[self._node_numbers[first]]
            & self._dominators[self._node_numbers[second]]
        )
        split = self._nodes[common_dominators.bit_length() - 1]
        return split.can_fork and any(
            self._are_on_different_branches(targets, first, second)
            for targets in (split.ordinary_targets, split.failure_targets)
        )

    def get_forward_successors(self, step_id: str) -> int:
        """Returns the bitmask of the steps that `step_id` reaches without a back edge."""
        return self._forward_successors[self._node_numbers[step_id]]

    def get_dominated_steps(self, step_id: str) -> int:
        """Returns the bitmask of `step_id` and the steps that are reachable only through it."""
        return self._dominated[self._node_numbers[step_id]]

    def get_ordinary_successors(self, step_id: str) -> int:
        """Returns the bitmask of the steps reached by ordinary edges in the same iteration."""
        return self._ordinary_successors[self._node_numbers[step_id]]

    def get_awaited_steps(self, join: str) -> int:
        """Returns the bitmask of the steps that can reach `join` in the current iteration.

        Paths that need a future rejection to cause rework are excluded.
        """
        if join not in self._awaited_masks:
            join_bit = self.step_bits[join]
            loop_mask = sum(
                step_bit
                for step_bit, reachable_mask in self._loop_reachability
                if reachable_mask & join_bit
            )
            self._awaited_masks[join] = (
                self._forward_predecessors[self._node_numbers[join]] | loop_mask
            )
        return self._awaited_masks[join]

    def get_topological_key(self, step_id: str) -> tuple[int, int]:
        """Returns a key that sorts steps topologically, by their depth from the entry steps."""
        number = self._node_numbers[step_id]
        return self._depths[number], number

    def _are_on_different_branches(self, targets: Sequence[str], first: str, second: str) -> bool:
        """Whether `first` and `second` are reachable from two different steps in `targets`."""
        first_branches, second_branches = (
            {
                successor
                for successor in targets
                if (self.get_forward_successors(successor) | self.step_bits[successor])
                & self.step_bits[step_id]
            }
            for step_id in (first, second)
        )
        return (
            bool(first_branches and second_branches) and len(first_branches | second_branches) > 1
        )

    def _compute_loop_reachability(self) -> list[tuple[int, int]]:
        """Returns (step bit, bitmask of the steps that it reaches only through a back edge)."""
        edges_without_rejections = [
            [
                successor
                for successor in successors
                if self._nodes[successor].id
                not in set(node.escalation_targets) - {*node.ordinary_targets}
            ]
            if node.escalation_targets
            else successors
            for node, successors in zip(self._nodes, self._edges, strict=True)
        ]
        reachable = compute_transitive_closure(
            edges_without_rejections,
            initial_masks=self._forward_successors,
            excluded_by_edge=self._loop_bodies,
        )
        return [
            (1 << number, reachable[number] & ~forward_mask)
            for number, forward_mask in enumerate(self._forward_successors)
            if reachable[number] != forward_mask
        ]

    def _collect_reachable(self, predicate: Callable[[int, Node], bool]) -> int:
        """Returns the bitmask of the steps that match `predicate`, and of all that they reach."""
        step_mask = 0
        for number, node in enumerate(self._nodes):
            if predicate(number, node):
                step_mask |= self._reachable[number] | 1 << number
        return step_mask

    def _is_on_cycle(self, number: int) -> bool:
        return bool(self._reachable[number] >> number & 1)

    def _find_repeatable_steps(self) -> frozenset[str]:
        if not self.is_parallel:
            return frozenset(
                node.id for number, node in enumerate(self._nodes) if self._is_on_cycle(number)
            )
        # Steps after a loop can repeat too, because each iteration may send a token out of it.
        step_mask = self.concurrent_mask | self._collect_reachable(
            lambda number, _: self._is_on_cycle(number)
        )
        return frozenset(self._nodes[number].id for number in iter_set_bits(step_mask))

    def _find_unreachable_steps(self, nodes: Sequence[Node]) -> Iterator[GraphProblem]:
        for node in nodes:
            if node.id not in self.step_bits:
                yield GraphProblem(
                    node.id,
                    f"Step '{node.id}' is unreachable: no path leads to it from an entry step. "
                    "Link to it, mark it `entry: true`, or remove it.",
                )

    def _find_endless_loops(self) -> Iterator[GraphProblem]:
        """Yields one problem for each loop with no exit edge, at the loop's first step."""
        terminal_mask = sum(
            self.step_bits[node.id]
            for node in self._nodes
            if node.may_end or not node.ordinary_targets
        )
        reported_mask = 0
        for number, reachable_mask in enumerate(self._reachable):
            if reachable_mask & (terminal_mask | reported_mask) or not self._is_on_cycle(number):
                continue
            if all(
                self._reachable[reachable_number] == reachable_mask
                for reachable_number in iter_set_bits(reachable_mask)
            ):
                reported_mask |= reachable_mask
                step_id = self._nodes[number].id
                yield GraphProblem(
                    step_id,
                    f"Step '{step_id}' is in a loop with no exit. "
                    "Add a branch with a path that leaves the loop.",
                )

    def _find_unconditional_loops(self) -> Iterator[GraphProblem]:
        """Yields a problem for each loop whose exit edges always start another iteration too."""
        joins = [number for number, sources in enumerate(self._sources) if len(sources) > 1]
        # A skipped `all` join ends the loop that it is in, and an `any` join cancels one.
        skippable_joins = {number for number in joins if self._nodes[number].join == "all"}
        any_join_mask = sum(1 << number for number in joins if self._nodes[number].join == "any")
        unconditional_closure = compute_transitive_closure(
            [
                []
                if number in skippable_joins or self._reachable[number] & any_join_mask
                else [self._node_numbers[successor] for successor in node.unconditional_targets]
                for number, node in enumerate(self._nodes)
            ]
        )
        reported_mask = 0
        for number, reachable_mask in enumerate(unconditional_closure):
            if (reachable_mask & ~reported_mask) >> number & 1:
                reported_mask |= reachable_mask
                step_id = self._nodes[number].id
                yield GraphProblem(
                    step_id,
                    f"Step '{step_id}' is in a loop with no exit: several `nextSteps` run in "
                    "parallel, so the loop always repeats. Choose between them with a branch.",
                )

    def _find_irreducible_cycles(
        self, retreating_edges: list[tuple[int, int]]
    ) -> Iterator[GraphProblem]:
        """Yields a problem for each cycle with several entry points, if the graph is parallel."""
        for source, target in retreating_edges:
            if self.is_parallel and (source, target) not in self._loop_bodies:
                step_id, successor = self._nodes[source].id, self._nodes[target].id
                yield GraphProblem(
                    step_id,
                    f"The link from '{step_id}' to '{successor}' closes a cycle with two entry "
                    "points, which "
                    "a template with parallel branches can't have. "
                    "Route every path into the cycle through one step.",
                )
