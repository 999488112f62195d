"""Join blocks, which skip the `all` joins downstream of a rejected, failed or cancelled step."""

from collections import defaultdict
from collections.abc import Container

from msgspec.structs import replace

from waypost.engine.graph.analysis import Graph
from waypost.engine.graph.token_state import ExitKind, FlowState, JoinBlock, Token


def add_block(graph: Graph, state: FlowState, block: JoinBlock) -> int:
    """Adds `block` to `state.blocks`, and returns its key."""
    if block.step_id in graph.repeatable_steps and any(
        other.step_id == block.step_id for other in state.blocks.values()
    ):
        _drop_duplicate_blocks(state)
    state.last_block_key += 1
    state.blocks[state.last_block_key] = block
    return state.last_block_key


def remove_lifted_blocks(state: FlowState, token: Token) -> Token:
    """Returns `token` without the keys of blocks that are no longer in `state.blocks`."""
    if not token.block_keys:
        return token
    return replace(
        token,
        block_keys=tuple(block_key for block_key in token.block_keys if block_key in state.blocks),
    )


def is_blocked(graph: Graph, state: FlowState, join: str) -> bool:
    join_bit = graph.step_bits[join]
    return any(
        _can_extend_to(graph, block, join_bit, state.fired_joins) for block in state.blocks.values()
    )


def can_block(graph: Graph, state: FlowState, block: JoinBlock) -> bool:
    """Whether `block` extends to any `all` join."""
    return _can_extend_to(graph, block, graph.all_join_mask, state.fired_joins)


def record_arrival(graph: Graph, state: FlowState, token: Token, target: str) -> None:
    """Records `target` in each block of `token` whose ordinary path it rejoins there."""
    for block_key in token.block_keys:
        block = state.blocks.get(block_key)
        if (
            block is None
            or not graph.get_ordinary_successors(block.step_id) & graph.step_bits[target]
            or target in block.rejoined_at
        ):
            continue
        rejoined_at = block.rejoined_at
        if block.exit_kind is ExitKind.REJECTED_ONWARD:
            if graph.joins.get(target) not in ("all", "any"):
                continue
            rejoined_at = tuple(join for join in rejoined_at if _can_run_again(graph, state, join))
        elif rejoined_at and not _can_extend_to(
            graph, block, graph.step_bits[target], fired_joins=()
        ):
            continue
        state.blocks[block_key] = block = replace(block, rejoined_at=(*rejoined_at, target))
        if not can_block(graph, state, block):
            del state.blocks[block_key]


def record_lost_race(state: FlowState, token: Token, join: str) -> None:
    """Records that the `any` join `join` discarded `token`.

    The token's blocks are then removed by the next iteration of a loop that contains `join`.
    """
    for block_key in token.block_keys:
        if block_key in state.blocks:
            state.blocks[block_key] = replace(state.blocks[block_key], discarded_at=join)


def _can_run_again(graph: Graph, state: FlowState, join: str) -> bool:
    return (
        join in graph.repeatable_steps or join in state.waiting_tokens or join in state.fired_joins
    )


def _can_extend_to(
    graph: Graph, block: JoinBlock, goal_mask: int, fired_joins: Container[str]
) -> bool:
    """Whether ordinary edges lead from `block.step_id` to a step in `goal_mask`.

    A path stops at a step in `fired_joins` and, except for REJECTED_ONWARD, in `block.rejoined_at`.
    """
    goal_mask &= graph.get_ordinary_successors(block.step_id)
    if not goal_mask:
        return False
    rejoined_at = set(block.rejoined_at)
    goal_mask &= ~sum(graph.step_bits[step_id] for step_id in rejoined_at)
    # REJECTED_ONWARD stays on the ordinary path, so an arrival at a join unblocks only that join.
    is_onward = block.exit_kind is ExitKind.REJECTED_ONWARD
    visited = {block.step_id}
    stack = [block.step_id]
    while stack and goal_mask:
        source = stack.pop()
        for target in graph.ordinary_targets[source]:
            remaining_mask = goal_mask & ~graph.loops.get((source, target), 0)
            if graph.step_bits[target] & remaining_mask:
                return True
            is_block_end = not is_onward if target in rejoined_at else target in fired_joins
            if (
                not is_block_end
                and target not in visited
                and graph.get_ordinary_successors(target) & remaining_mask
            ):
                visited.add(target)
                stack.append(target)
    return False


def _drop_duplicate_blocks(state: FlowState) -> None:
    """Deduplicates equal blocks held by the same tokens, so that loops do not grow the state."""
    token_indexes_by_key = defaultdict(list)
    for token_index, token in enumerate(state.iter_live_tokens()):
        for block_key in token.block_keys:
            token_indexes_by_key[block_key].append(token_index)
    distinct_keys = {
        (block, *token_indexes_by_key[block_key]): block_key
        for block_key, block in state.blocks.items()
    }
    state.blocks = {block_key: state.blocks[block_key] for block_key in distinct_keys.values()}
