"""Property tests of the token flow, over random graphs, outcomes and completion orders."""

import random
from collections import Counter

import msgspec
import pytest

from support.flow_oracle import GraphModel, Oracle, find_reachable
from support.random_graphs import generate_graph, generate_valid_graph
from waypost.engine.graph.token_flow import (
    EnterStep,
    ExitKind,
    FlowState,
    SkipJoin,
    TokenFlow,
    WithdrawVisit,
    remap_flow_state,
)

SEEDS = range(600)


def reload_state(state):
    return msgspec.json.decode(msgspec.json.encode(state), type=FlowState)


def choose_outcome(rng, step):
    if step.escalation and rng.random() < 0.35:
        return [step.escalation], ExitKind.REJECTED
    if step.on_error and rng.random() < 0.3:
        return step.on_error, ExitKind.FAILED
    is_onward = step.rejects_onward and rng.random() < 0.5
    return rng.choice(step.paths), ExitKind.REJECTED_ONWARD if is_onward else ExitKind.ORDINARY


def execute_randomly(random_graph, seed, *, transform_state=None, oracle=None, max_visits=60):
    """Returns the moves of a random execution. `transform_state` is applied before each move."""
    graph, rng, state = random_graph.compile_graph(), random.Random(seed), FlowState()
    flow = TokenFlow(graph, state)
    flow.enter_entry_steps()
    moves, number = [], 1
    while not flow.is_finished and number <= max_visits:
        if transform_state:
            state = transform_state(state)
            flow = TokenFlow(graph, state)
        if flow.has_moves and (not flow.open_visits or rng.random() < 0.8):
            withdrawn = []
            while isinstance(move := flow.pop_next_move(number), WithdrawVisit):
                withdrawn.append(move.number)
            assert isinstance(move, EnterStep | SkipJoin)
            moves.append((move, withdrawn))
            if oracle and isinstance(move, EnterStep):
                oracle.record_entry(number, move.step_id, withdrawn)
            elif oracle:
                oracle.record_skip(move.step_id)
            number += 1
        else:
            assert flow.open_visits, "the flow is deadlocked"
            visit = rng.choice(list(flow.open_visits))
            targets, exit_kind = choose_outcome(rng, random_graph.steps[flow.open_visits[visit]])
            flow.exit_step(visit, targets, exit_kind, rng.choice((None, "ana", "lee")))
            withdrawn = [move.number for move in flow.pop_withdrawals()]
            moves.append((visit, withdrawn))
            if oracle:
                oracle.record_exit(visit, targets, exit_kind, withdrawn)
        if not flow.has_moves:
            assert flow.pop_next_move(number) is None
            if oracle:
                oracle.assert_quiescent()
    return moves


def check_against_oracle(seed, max_steps=12):
    random_graph = generate_valid_graph(seed, max_steps)
    if not random_graph.compile_graph().is_parallel:
        moves = execute_randomly(random_graph, seed, transform_state=reload_state)
        assert all(not isinstance(move, SkipJoin) and not withdrawn for move, withdrawn in moves)
        return Counter()
    oracle = Oracle(random_graph)
    try:
        execute_randomly(random_graph, seed, transform_state=reload_state, oracle=oracle)
    except AssertionError as error:
        error.add_note(f"seed {seed}\n{random_graph}")
        raise
    return oracle.rule_counts


def test_random_executions_satisfy_the_oracle():
    rule_counts = sum((check_against_oracle(seed) for seed in range(2000)), Counter())
    assert set(rule_counts) == {
        "blocked by race",
        "blocked by refused",
        "blocked by rejected",
        "blocked by rejected_onward",
        "mutual wait",
        "rework",
        "skipped",
        "superseded",
    }


@pytest.mark.parametrize("transform_state", [reload_state, FlowState.copy])
def test_reloading_state_between_moves_changes_nothing(transform_state):
    for seed in SEEDS:
        random_graph = generate_valid_graph(seed)
        assert execute_randomly(
            random_graph, seed, transform_state=transform_state
        ) == execute_randomly(random_graph, seed), seed


def test_remapping_to_an_identical_graph_changes_nothing():
    for seed in SEEDS[:200]:
        random_graph = generate_valid_graph(seed)
        graph = random_graph.compile_graph()
        remapped_moves = execute_randomly(
            random_graph,
            seed,
            transform_state=lambda state, graph=graph: remap_flow_state(state, graph, graph, {}),
        )
        assert remapped_moves == execute_randomly(random_graph, seed), seed


def test_mutating_a_copy_leaves_the_original_unchanged():
    originals = []

    def record_and_copy(state):
        originals.append((state, reload_state(state)))
        return state.copy()

    for seed in SEEDS[:200]:
        execute_randomly(generate_valid_graph(seed), seed, transform_state=record_and_copy)
    assert all(state == saved for state, saved in originals)


def test_only_repeatable_steps_are_visited_twice():
    for seed in SEEDS:
        random_graph = generate_valid_graph(seed)
        visits = Counter(
            move.step_id
            for move, _ in execute_randomly(random_graph, seed)
            if isinstance(move, EnterStep | SkipJoin)
        )
        repeated = {step for step, count in visits.items() if count > 1}
        assert repeated <= random_graph.compile_graph().repeatable_steps, seed


def test_compiled_graph_matches_the_reference_model():
    for seed in SEEDS[:300]:
        random_graph = generate_valid_graph(seed)
        graph, model = random_graph.compile_graph(), GraphModel(random_graph)
        if not graph.is_parallel:
            continue
        assert graph.joins == model.joins, seed
        for step_id in random_graph.steps:
            for target in model.get_successors(step_id):
                assert graph.loops.get((step_id, target), 0) == sum(
                    map(graph.step_bits.get, model.get_loop_body(step_id, target))
                )
            for target in random_graph.steps:
                assert bool(
                    graph.get_awaited_steps(target) & graph.step_bits[step_id]
                ) == model.can_reach(step_id, target), seed
                assert bool(
                    graph.get_ordinary_successors(step_id) & graph.step_bits[target]
                ) == model.is_on_path(step_id, target), seed


def test_graph_is_invalid_only_if_endless_or_irreducible():
    for seed in SEEDS:
        random_graph = generate_graph(random.Random(seed))
        graph, model = random_graph.compile_graph(), GraphModel(random_graph)
        ends = {name for name, step in random_graph.steps.items() if not all(step.paths)}
        is_endless = any(
            not find_reachable([step_id], model.get_successors) & ends
            for step_id in random_graph.steps
        )
        is_irreducible = any(
            step_id
            in find_reachable(model.get_forward_successors(step_id), model.get_forward_successors)
            for step_id in random_graph.steps
        )
        assert bool(graph.problems) == (is_endless or (is_irreducible and graph.is_parallel)), seed
