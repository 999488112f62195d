"""Selects the waiting `all` join that runs next."""

from collections.abc import Collection, Mapping

from waypost.engine.graph.algorithms import compute_transitive_closure, iter_set_bits
from waypost.engine.graph.analysis import Graph


class OpenVisitIndex:
    """Indexes the open visits by step id, so that an arrival does not scan all of them."""

    __slots__ = ("_step_bits", "_visits", "step_mask")

    def __init__(self, graph: Graph, visits: Mapping[int, str]) -> None:
        self._step_bits = graph.step_bits
        self._visits: dict[str, dict[int, None]] = {}
        self.step_mask = 0
        for number, step_id in visits.items():
            self.add_visit(number, step_id)

    def add_visit(self, number: int, step_id: str) -> None:
        self._visits.setdefault(step_id, {})[number] = None
        self.step_mask |= self._step_bits[step_id]

    def remove_visit(self, number: int, step_id: str) -> None:
        del self._visits[step_id][number]
        if not self._visits[step_id]:
            del self._visits[step_id]
            self.step_mask ^= self._step_bits[step_id]

    def get_newest_visit(self, step_id: str) -> int | None:
        return next(reversed(self._visits.get(step_id, {})), None)


def find_ready_join(graph: Graph, waiting_joins: Collection[str], open_mask: int) -> str | None:
    """Returns a join that no token can still reach, or else one of a set that await each other."""
    candidates = [join for join in waiting_joins if not graph.get_awaited_steps(join) & open_mask]
    if not candidates:
        return None
    waiting_mask = sum(graph.step_bits[join] for join in waiting_joins)
    for join in candidates:
        if not graph.get_awaited_steps(join) & waiting_mask:
            return join
    # Joins can await each other only through back edges.
    return (
        _find_deadlocked_join(graph, waiting_joins, set(candidates))
        if graph.loops and candidates[1:]
        else None
    )


def _find_deadlocked_join(
    graph: Graph, waiting_joins: Collection[str], candidates: set[str]
) -> str | None:
    """Returns the first candidate that awaits only candidates that also await it, or None."""
    joins = sorted(waiting_joins, key=graph.get_topological_key)
    awaited_masks = compute_transitive_closure(
        [
            [
                index
                for index, other in enumerate(joins)
                if graph.get_awaited_steps(join) & graph.step_bits[other]
            ]
            for join in joins
        ]
    )
    for index, join in enumerate(joins):
        if join in candidates and all(
            joins[other] in candidates and awaited_masks[other] >> index & 1
            for other in iter_set_bits(awaited_masks[index])
        ):
            return join
    return None
