"""Maps an instance's flow state to another version of its template."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.graph.analysis import START, Graph
from waypost.engine.graph.join_blocks import can_block
from waypost.engine.graph.token_state import FlowState, JoinBlock, Token, merge_tokens


def remap_flow_state(
    state: FlowState,
    old_graph: Graph,
    new_graph: Graph,
    step_mapping: Mapping[str, str],
    get_name: Callable[[str], str] = str,
) -> FlowState:
    """Returns `state` for `new_graph`. A step that is not in `step_mapping` keeps its id.

    `get_name` maps a step id of `old_graph` to the name that error messages use.
    """
    new_ids = {
        step_id: new_id
        for step_id in old_graph.step_bits
        if (new_id := step_mapping.get(step_id, step_id)) in new_graph.step_bits
    }
    _check_step_mapping(state, old_graph, new_graph, new_ids, get_name)
    remapped = state.copy()
    remapped.open_visits = {
        number: new_ids[step_id] for number, step_id in state.open_visits.items()
    }
    remapped.queue = [replace(arrival, step_id=new_ids[arrival.step_id]) for arrival in state.queue]
    remapped.waiting_tokens = {
        new_ids[join]: _remap_waiting_tokens(arrivals, new_ids)
        for join, arrivals in state.waiting_tokens.items()
    }
    remapped.fired_joins = {
        new_ids[join]: True
        for join in state.fired_joins
        if join in new_ids and new_graph.joins.get(new_ids[join]) == "any"
    }
    remapped.blocks = {
        block_key: JoinBlock(
            new_ids[block.step_id],
            block.exit_kind,
            tuple(
                dict.fromkeys(
                    new_ids[step_id] for step_id in block.rejoined_at if step_id in new_ids
                )
            ),
            new_ids.get(block.discarded_at) if block.discarded_at else None,
        )
        for block_key, block in state.blocks.items()
        if block.step_id in new_ids
    }
    return remapped


def _remap_waiting_tokens(
    arrivals: Mapping[str, Token], new_ids: Mapping[str, str]
) -> dict[str, Token]:
    remapped: dict[str, Token] = {}
    for source, token in arrivals.items():
        new_id = new_ids.get(source, START)
        remapped[new_id] = merge_tokens((remapped[new_id], token)) if new_id in remapped else token
    return remapped


def _check_step_mapping(
    state: FlowState,
    old_graph: Graph,
    new_graph: Graph,
    new_ids: Mapping[str, str],
    get_name: Callable[[str], str],
) -> None:
    """Raises MIGRATION_BLOCKED if a token or join block has no equivalent in `new_graph`."""
    arrival_steps = [*(arrival.step_id for arrival in state.queue), *state.waiting_tokens]
    live_steps = [*state.open_visits.values(), *arrival_steps]
    blocking_steps = [
        block.step_id for block in state.blocks.values() if can_block(old_graph, state, block)
    ]
    old_ids: dict[str, str] = {}
    for step_id in live_steps:
        if step_id not in new_ids:
            raise _build_blocked_error(
                f"The instance is at step '{get_name(step_id)}', which is not in the target "
                "version."
            )
        if old_ids.setdefault(new_ids[step_id], step_id) != step_id:
            raise _build_blocked_error(
                f"The instance is at both '{get_name(old_ids[new_ids[step_id]])}' and "
                f"'{get_name(step_id)}', "
                f"which are both mapped to the step id '{new_ids[step_id]}'."
            )
    for step_id in blocking_steps:
        if step_id not in new_ids:
            raise _build_blocked_error(
                f"Step '{get_name(step_id)}' blocks a join, and is not in the target version."
            )
    if not new_graph.is_parallel and (len(live_steps) > 1 or blocking_steps):
        raise _build_blocked_error(
            "The instance has parallel branches, and the target version has none."
        )
    for step_id in arrival_steps:
        if old_graph.joins.get(step_id) != new_graph.joins.get(new_ids[step_id]):
            raise _build_blocked_error(
                f"A branch is waiting to enter step '{get_name(step_id)}', "
                "which has a different join mode in the target version."
            )


def _build_blocked_error(message: str) -> UserError:
    return UserError(ErrorCode.MIGRATION_BLOCKED, message)
