"""Iterative graph algorithms. Steps are numbered from 0, and a set of steps is a bitmask."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle

AdjacencyList = Sequence[Sequence[int]]


def iter_set_bits(mask: int) -> Iterator[int]:
    """Yields the indexes of the bits that are set in `mask`, in ascending order."""
    while mask:
        lowest_bit = mask & -mask
        yield lowest_bit.bit_length() - 1
        mask ^= lowest_bit


def sort_reverse_postorder(start: str, edges: Mapping[str, Sequence[str]]) -> list[str]:
    """Returns the steps reachable from `start`. Only edges that close a cycle point backward."""
    postorder = []
    visited = {start}
    stack = [(start, reversed(edges[start]))]
    while stack:
        for target in stack[-1][1]:
            if target not in visited:
                visited.add(target)
                stack.append((target, reversed(edges[target])))
                break
        else:
            postorder.append(stack.pop()[0])
    return postorder[::-1]


def reverse_edges(edges: AdjacencyList) -> list[list[int]]:
    sources: list[list[int]] = [[] for _ in edges]
    for source, targets in enumerate(edges):
        for target in targets:
            sources[target].append(source)
    return sources


def compute_transitive_closure(
    edges: AdjacencyList,
    *,
    initial_masks: Sequence[int] | None = None,
    excluded_by_edge: Mapping[tuple[int, int], int] | None = None,
) -> list[int]:
    """Returns, for each step, the steps reachable by one or more edges, plus `initial_masks`.

    `excluded_by_edge` maps an edge to the steps that are ignored when reached through it.
    """
    closure = list(initial_masks) if initial_masks else [0] * len(edges)
    # Alternating the sweep direction converges on a long chain in one pass, in either direction.
    sweeps = cycle((range(len(edges) - 1, -1, -1), range(len(edges))))
    has_changed = True
    while has_changed:
        has_changed = False
        for source in next(sweeps):
            mask = closure[source]
            for target in edges[source]:
                target_mask = closure[target] | 1 << target
                if excluded_by_edge and (source, target) in excluded_by_edge:
                    target_mask &= ~excluded_by_edge[source, target]
                mask |= target_mask
            if mask != closure[source]:
                closure[source] = mask
                has_changed = True
    return closure


def compute_dominators(sources: AdjacencyList) -> list[int]:
    """Returns each step's dominators, itself included. Steps must be in reverse postorder."""
    # -1 has every bit set: initially, every step dominates each step but the root.
    dominators = [1] + [-1] * (len(sources) - 1)
    has_changed = True
    while has_changed:
        has_changed = False
        for step in range(1, len(sources)):
            common = -1
            for source in sources[step]:
                common &= dominators[source]
            common |= 1 << step
            if common != dominators[step]:
                dominators[step] = common
                has_changed = True
    return dominators


def compute_dominated_sets(dominators: Sequence[int]) -> list[int]:
    """Returns, for each step, the steps that it dominates, itself included."""
    dominated = [1 << step for step in range(len(dominators))]
    for step in range(len(dominated) - 1, 0, -1):
        immediate_dominator = (dominators[step] ^ 1 << step).bit_length() - 1
        dominated[immediate_dominator] |= dominated[step]
    return dominated


def compute_loop_bodies(
    back_edges: Sequence[tuple[int, int]], predecessors: Sequence[int], dominated: Sequence[int]
) -> dict[tuple[int, int], int]:
    """Returns, for each back edge, the steps from its target to its source, with inner loops."""
    bodies = {}
    bodies_by_header: dict[int, int] = {}
    header_mask = 0
    for source, target in sorted(back_edges, key=lambda edge: -edge[1]):  # Inner loops first.
        body = (predecessors[source] | 1 << source) & dominated[target]
        inner_headers = body & header_mask & ~(1 << target)
        while inner_headers:
            inner_body = bodies_by_header[next(iter_set_bits(inner_headers))]
            body |= inner_body
            inner_headers &= ~inner_body
        bodies[source, target] = body
        bodies_by_header[target] = bodies_by_header.get(target, 0) | body
        header_mask |= 1 << target
    return bodies
