"""One scenario for each rule of the token flow.

A graph is written one step at a time as `id: edges`. `*id` is an entry and `id/any` names a join
kind. In the edges, `|` separates a choice's paths, `!id` is an escalation and `?id` is onError.

A script is written as `command > the moves that follow`. A command is a step's id, with `!` to
reject, `?` to fail, `^` to reject and continue, and `=ids` to choose a path. Among the
moves, `(id)` is skipped and `~id` is cancelled.
"""

import re

import msgspec
import pytest

from support.random_graphs import RandomGraph, RandomStep
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.graph.token_flow import (
    EnterStep,
    ExitKind,
    FlowState,
    SkipJoin,
    TokenFlow,
    WithdrawVisit,
    remap_flow_state,
)


def parse_graph(text):
    steps, entries = {}, []
    for statement in text.split(";"):
        head, _, edges = statement.partition(":")
        name, _, join = head.strip().lstrip("*").partition("/")
        entries += [name] * ("*" in head)
        steps[name] = RandomStep(
            name,
            [re.sub(r"[!?]\w+", "", path).split() for path in edges.split("|")],
            on_error=re.findall(r"\?(\w+)", edges),
            escalation=next(iter(re.findall(r"!(\w+)", edges)), None),
            join=join or "all",
        )
    return RandomGraph(steps, entries or [next(iter(steps))])


class FlowDriver:
    """Saves and reloads the state before each command."""

    def __init__(self, text):
        self.definition = parse_graph(text)
        self.graph, self.state = self.definition.compile_graph(), FlowState()
        assert self.graph.problems == []
        self.entered = []
        self.flow = TokenFlow(self.graph, self.state)
        self.flow.enter_entry_steps()
        self.drain_moves()

    def drain_moves(self):
        descriptions = []
        while move := self.flow.pop_next_move(len(self.entered)):
            match move:
                case EnterStep(step):
                    self.entered.append(move)
                    descriptions.append(step)
                case SkipJoin(step):
                    descriptions.append(f"({step})")
                case WithdrawVisit(number):
                    descriptions.append(f"~{self.entered[number].step_id}")
        return " ".join(descriptions)

    def exit_step(self, command, user=None):
        name, suffix, path = re.fullmatch(r"(\w+)([!?^]?)(?:=(.*))?", command).groups()
        step = self.definition.steps[name]
        exit_kind, targets = {
            "": (ExitKind.ORDINARY, step.paths[0]),
            "^": (ExitKind.REJECTED_ONWARD, step.paths[0]),
            "!": (ExitKind.REJECTED, [step.escalation]),
            "?": (ExitKind.FAILED, step.on_error),
        }[suffix]
        self.state = msgspec.json.decode(self.serialize_state(), type=FlowState)
        self.flow = TokenFlow(self.graph, self.state)
        number = next(
            number for number, step_id in self.flow.open_visits.items() if step_id == name
        )
        self.flow.exit_step(number, targets if path is None else path.split(), exit_kind, user)

    def run_script(self, script):
        for statement in script.split(";"):
            command, separator, expected = (part.strip() for part in statement.partition(">"))
            self.exit_step(command)
            moves = self.drain_moves()
            assert not separator or moves == expected, statement
        return self

    def serialize_state(self):
        return msgspec.json.encode(self.state)

    def migrate_to(self, text, **step_mapping):
        definition = parse_graph(text)
        self.state = remap_flow_state(
            self.state, self.graph, definition.compile_graph(), step_mapping
        )
        self.definition, self.graph = definition, definition.compile_graph()
        return self


SIGN_OFF = "fork: legal money; legal: order !sorry; money: order; sorry; order"
REWORK = "ask: legal money; legal: order !ask; money: order; order"
SHARED_HANDLER = "fork: a b; a: done ?handle; b: done ?handle; handle/{}; done"
SENIOR = "fork: legal money; legal: order !senior; senior: order !sorry; money: order; sorry; order"
ONWARD = "fork: legal money; legal: check; check: order | sorry; money: order; sorry; order"
RACE_LOOP = "head: a b late; a: both; b: both; both: next; late: next; next/any: head | done; done"
HANDLER_IN_RACE = RACE_LOOP.replace("a: both", "a: both ?fix; fix: next")
ALSO_FROM_OUTSIDE = "*ask: draft legal; *other: file; draft: file; legal: !ask; file: send; send"

SCENARIOS = {
    "an all join waits for every branch and runs once": (
        "fork: a b; a: join; b: join; join",
        "fork > a b; a >; b > join; join >",
    ),
    "the paths of a choice merge at once": (
        "route: a | b; a: merge; b: merge; merge",
        "route=b > b; b > merge; merge >",
    ),
    "a join stops waiting when a branch takes another path": (
        "fork: a route; route: slow | ; a: join; slow: join; join",
        "fork; a >; route= > join; join >",
    ),
    "a join that no branch reaches has no visit": (
        "fork: a b; a: join | ; b: join | ; join",
        "fork; a= >; b= >",
    ),
    "entries start together and join": ("*a: join; *b: join; join", "b >; a > join; join >"),
    "the start counts as a predecessor of an entry step": ("*a: b; *b", "a > b; b >"),
    "an edge listed twice is followed once": ("a: b b; b", "a > b; b >"),
    "a join waits for the join before it": (
        "fork: a b c; a: inner; b: inner; inner: outer; c: outer; outer",
        "fork; c >; a >; b > inner; inner > outer; outer >",
    ),
    "a join waits for a branch that is iterating its own loop": (
        "fork: poll b; poll: poll | join; b: join; join",
        "fork; b >; poll=poll > poll; poll=join > join; join >",
    ),
    "each iteration of a loop needs both branches": (
        "head: a b; a: join; b: join; join: head | ",
        "head; a >; b > join; join > head; head; b >; a > join; join= >",
    ),
    "a join that is a loop's target starts again at once": (
        "fork: a b; a: join; b: join; join: check; check: join | ",
        "fork; a >; b > join; join; check > join; join; check= >",
    ),
    "an any join that is a loop's target starts again at once": (
        "fork: a b; a: join; b: join; join/any: check; check: join | ",
        "fork; a > ~b join; join; check > join; join; check= >",
    ),
    "a join doesn't wait for rework that is not yet requested": (
        "ask: a b legal; a: join; b: join; legal: !ask; join",
        "ask; a >; b > join; join >; legal >",
    ),
    "of joins that await each other the shallowest runs first": (
        "head: a b; a: x near; b: x near; x: y far; y: far; near: head | ; far: head | ",
        "head; a >; b > x; x > y; y > near; near= > far; far= >",
    ),
    "a shallower join still waits for two that await each other": (
        "head: a b; a: last x; b: last x; x: p q; p: one two; q: one two; "
        "one: head | ; two: head | ; last",
        "head; a; b > x; x; p; q > one; one= > two; two= > last; last >",
    ),
    "a loop starts its side branch in every iteration": (
        "head: side check; side; check: head | ",
        "head; check > head; head > side check; check= >; side >; side >",
    ),
    "a sequential graph may have a cycle with two entry points": (
        "route: a | b; a/any: b | ; b/any: a",
        "route=b; b > a; a > b; b > a; a= >",
    ),
    "the first arrival wins an any join": (
        "fork: answer late side; answer: next; late: next; side; next/any",
        "fork; answer > ~late next; next >; side >",
    ),
    "an any join cancels a waiting join, and blocks nothing beyond itself": (
        "fork: a b late; a: both; b: both; both: next; late: next; next/any: x y; x: z; y: z; z",
        "fork; a >; late > ~b next; next; x >; y > z; z >",
    ),
    "a lost race blocks the loser's other path": (
        "fork: legal late; legal: next order; late: next; next/any: order; order",
        "fork; late > ~legal next; next > (order)",
    ),
    "a race lost in one iteration doesn't block the next": (
        RACE_LOOP,
        "head; a; late > ~b next; next > head; head; b >; a > both; both > ~late next; "
        "next=done; done >",
    ),
    "a failure whose handler lost the race doesn't block the next iteration": (
        HANDLER_IN_RACE,
        "head; a?; b; late > ~fix next; next; head; a; b > both; both; next=done; done >",
    ),
    "a rejection doesn't block an any join or what follows it": (
        "fork: a b; a: next !sorry; b: next; sorry; next/any: x y; x: z; y: z; z",
        "fork; a!; sorry; b > next; next; x; y > z; z >",
    ),
    "an each join runs for every arrival": (
        SHARED_HANDLER.format("each"),
        "fork; a? > handle; b? > handle; handle >; handle >",
    ),
    "a shared all handler waits for steps that may still fail": (
        SHARED_HANDLER.format("all"),
        "fork; a? >; b > handle (done); handle >",
    ),
    "a shared all handler runs once for two failures": (
        SHARED_HANDLER.format("all"),
        "fork; a? >; b? > handle; handle >",
    ),
    "a shared any handler cancels the rest": (
        SHARED_HANDLER.format("any"),
        "fork; a? > ~b handle; handle >",
    ),
    "a rejection blocks the join while its branch runs": (
        SIGN_OFF,
        "fork; legal! > sorry; money > (order); sorry >",
    ),
    "a rejection blocks the join after its branch has ended": (
        SIGN_OFF,
        "fork; legal!; sorry >; money > (order)",
    ),
    "a rejection blocks a join that is already waiting": (
        SIGN_OFF,
        "fork; money >; legal! > sorry (order); sorry >",
    ),
    "a timeout blocks a join further downstream": (
        "fork: legal money; legal: file ?late; file: order; money: order; late; order",
        "fork; legal?; late; money > (order)",
    ),
    "a failure blocks a join beyond the loop that it is in": (
        "fork: more money; more: item | order; item: more ?fail; fail; money: order; order",
        "fork; more; item?; fail; money > (order)",
    ),
    "joins after a skipped join are skipped too": (
        "fork: a b c; a: inner !sorry; b: inner; inner: outer; c: outer; sorry; outer",
        "fork; a!; sorry; c >; b > (inner) (outer)",
    ),
    "a block ends where its branch rejoins the ordinary path": (
        "fork: a b; a: inner !sorry; b: inner; inner: close; sorry: close; close",
        "fork; a!; sorry >; b > (inner) close; close >",
    ),
    "a handler that rejoins the ordinary path lets the join run": (
        "fork: a b; a: next ?fix; fix: next; next: join; b: join; join",
        "fork; a?; b >; fix > next; next > join; join >",
    ),
    "a branch that has rejoined may bypass the join without blocking it": (
        "fork: a b; a: route ?fix; fix: route; route: join | ; b: join; join",
        "fork; a?; fix; b >; route= > join; join >",
    ),
    "one branch's rejoining doesn't end another's block": (
        "fork: a b; a: join ?fix; b: join ?fail; fix: join; fail; join",
        "fork; a?; b?; fail; fix > (join)",
    ),
    "each failure of a repeated step has its own block": (
        "fork: a b c; a: s; b: s; c: s; s/each: join ?fix; fix: join | ; join",
        "fork; a; b; c; s?; s?; s?; fix=; fix; fix > (join)",
    ),
    "a senior approver may overrule a rejection": (
        SENIOR,
        "fork; legal!; money >; senior > order; order >",
    ),
    "a senior approver may uphold a rejection": (
        SENIOR,
        "fork; legal!; money >; senior! > sorry (order); sorry >",
    ),
    "onError back to the step itself lifts its block and cancels nothing": (
        "fork: a b; a: join ?a; b: join; join",
        "fork; a? > a; b >; a? > a; a > join; join >",
    ),
    "onError back across the split replaces the other branch's open visit": (
        "ask: a b; a: join ?ask; b: join; join",
        "ask; a? > ask; ask > a ~b b; a >; b > join; join >",
    ),
    "a loop that excludes the failed step lifts no block": (
        "fork: a b; a: join ?tell; tell: tell | ; b: join; join",
        "fork; a?; tell > tell; tell=; b > (join)",
    ),
    "another branch's iteration lifts no block": (
        "head: a b; a: join !sorry; b: head | join; sorry; join",
        "head; a!; sorry; b > head; head; a >; b=join > (join)",
    ),
    "a block that is carried through a join lifts in the next iteration": (
        "head: a b; a: join ?fix; b: join; join: next; fix: next; next: head | ",
        "head; a?; fix; b > (join) next; next; head; a; b > join; join; next= >",
    ),
    "an onward rejection blocks the join that it bypasses": (
        ONWARD,
        "fork; legal^; money >; check=sorry > sorry (order); sorry >",
    ),
    "an onward rejection lets the join that it arrives at run": (
        ONWARD,
        "fork; legal^; money >; check=order > order; order >",
    ),
    "an approval that bypasses the join blocks nothing": (
        ONWARD,
        "fork; legal; money >; check=sorry > sorry order; sorry; order >",
    ),
    "an onward rejection still blocks after passing a join": (
        "fork: legal b c; legal: check; b: check; check: order | ; c: order; order",
        "fork; legal^; c; b > check; check= > (order)",
    ),
    "an onward rejection still blocks after winning a race": (
        "fork: legal b c; legal: check; b: check; check/any: order | ; c: order; order",
        "fork; c; legal^ > ~b check; check= > (order)",
    ),
    "an onward rejection that loops back is rework": (
        "ask: legal money; legal: check; check: order | ask; money: order; order",
        "ask; legal^; check=ask > ~money ask; ask; legal; check >; money > order; order >",
    ),
    "rework across the split cancels the other approver's task": (
        REWORK,
        "ask; legal! > ~money ask; ask > legal money; legal >; money > order; order >",
    ),
    "rework discards the other approver's arrival": (
        "ask: legal route; legal: order | !ask; route: money | ; money: order; order",
        "ask; route; money >; legal! > ask; ask; route=; legal= >",
    ),
    "rework discards an arrival at a join that is also reachable from outside": (
        "*ask: legal money; *other: order | ; legal: order | !ask; money: order | ; order",
        "other=; ask; money >; legal! > ask; ask; money=; legal= >",
    ),
    "rework discards the other approver's rejection": (
        "ask: legal money; legal: order !ask; money: order !sorry; sorry; order",
        "ask; money!; legal! > ~sorry ask; ask; legal; money > order; order >",
    ),
    "rework inside one branch leaves the other alone": (
        "fork: ask money; ask: legal; legal: order !ask; money: order; order",
        "fork; ask; legal! > ask; money >; ask; legal! > ask; ask; legal > order; order >",
    ),
    "rework inside one branch keeps the other's rejection": (
        "fork: ask money; ask: legal; legal: order !ask; money: order !sorry; sorry; order",
        "fork; money!; sorry; ask; legal!; ask; legal > (order)",
    ),
    "a join waits for requested rework": (
        "ask: legal money; legal: order !fix; fix: ask; money: order; order",
        "ask; legal!; money >; fix > ask; ask; legal >; money > order; order >",
    ),
    "two rejections share one revision": (
        "ask: legal money; legal: order !fix; money: order !fix; fix: ask; order",
        "ask; legal! >; money! > fix; fix > ask; ask; legal; money > order; order >",
    ),
    "rework keeps the other targets of the step that requests it": (
        "ask: legal; legal: !fix; fix: tell ask; tell",
        "ask; legal!; fix > tell ask; tell; ask; legal >",
    ),
    "a loop after rejoining the ordinary path is not rework": (
        "ask: legal side; legal: check !senior; senior: check; check: ask | ; side",
        "ask; legal!; senior; check > ask; side; ask; side; legal; check= >",
    ),
    "rework runs a race again": (
        "ask: a b; a: final; b: final; final/any: !ask",
        "ask; a > ~b final; final! > ask; ask; b > ~a final; final >",
    ),
    "rework replaces a visit that is also reachable from outside": (
        ALSO_FROM_OUTSIDE,
        "other; ask; draft > file; legal! > ask; ask; draft > ~file file; file; send; legal >",
    ),
    "rework replaces an outdated visit further downstream": (
        ALSO_FROM_OUTSIDE,
        "other; ask; draft; legal!; file > send; ask; draft > file; file > ~send send; send; legal",
    ),
}


@pytest.mark.parametrize("rule", SCENARIOS)
def test_scenario(rule):
    graph, script = SCENARIOS[rule]
    assert FlowDriver(graph).run_script(script).flow.is_finished


def test_pending_moves_survive_serialization():
    driver = FlowDriver("fork: a b; a; b")
    driver.exit_step("fork")
    flow = TokenFlow(driver.graph, msgspec.json.decode(driver.serialize_state(), type=FlowState))
    assert flow.has_moves and not flow.is_finished and not flow.open_visits
    assert [flow.pop_next_move(number) for number in (7, 8, 9)] == [
        EnterStep("a"),
        EnterStep("b"),
        None,
    ]
    assert flow.open_visits == {7: "a", 8: "b"}


def test_step_queued_before_a_race_is_won_is_entered_then_cancelled():
    driver = FlowDriver("fork: quick slow; quick: next; slow: next; next/any")
    driver.exit_step("fork")
    driver.entered.append(driver.flow.pop_next_move(1))
    driver.exit_step("quick")
    assert driver.drain_moves() == "slow ~slow next"


def test_failure_whose_handler_lost_the_race_does_not_block_next_iteration():
    driver = FlowDriver(HANDLER_IN_RACE).run_script("head; a?; b")
    driver.exit_step("late")
    driver.run_script("fix > next; next; head; a; b > both")


def test_pop_withdrawals_enters_no_step():
    driver = FlowDriver(REWORK).run_script("ask")
    driver.exit_step("legal!")
    assert driver.flow.pop_withdrawals() == [
        WithdrawVisit(2, "The request went back to 'ask' for rework.")
    ]
    assert driver.drain_moves() == "ask"


def test_reopened_visit_keeps_its_token():
    driver = FlowDriver(SENIOR).run_script("fork; legal!; money")
    assert driver.flow.waiting_joins == ["order"]
    driver.flow.reopen_visit(3, 9)
    assert driver.flow.open_visits == {9: "senior"}
    driver.run_script("senior > order")


def test_previous_user_propagates_through_automatic_steps_and_joins():
    driver = FlowDriver("fork: a b; a: auto; auto: join; b: join; join")
    for step, user in [("fork", None), ("a", "ana"), ("auto", None), ("b", None)]:
        driver.exit_step(step, user)
        driver.drain_moves()
    assert driver.entered[-1] == EnterStep("join", "ana")


@pytest.mark.parametrize(
    ("graph", "iteration_script"),
    [
        (REWORK, "ask; money; legal!"),
        (RACE_LOOP, "head; a; late; next"),
        ("head: a next; a: join ?fail; fail; next: head | join; join", "head; a?; fail; next"),
        (
            "head: a next; a: x ?fix; fix: join; x: join; next: head | x; join",
            "head; a?; fix; next",
        ),
    ],
)
def test_state_size_is_bounded_across_iterations(graph, iteration_script):
    driver, sizes = FlowDriver(graph), []
    for _ in range(50):
        sizes.append(
            len(re.sub(rb"\d+", b"0", driver.run_script(iteration_script).serialize_state()))
        )
    assert max(sizes) == max(sizes[:5])


@pytest.mark.parametrize("failure_script", ["a0?; fix", "a0^"])
def test_state_size_is_bounded_across_joins(failure_script):
    diamonds = "; ".join(
        f"d{index}: a{index} b{index}; a{index}: d{index + 1}; b{index}: d{index + 1}"
        for index in range(40)
    )
    graph = diamonds.replace("a0: d1", "a0: d1 elsewhere ?fix") + "; fix: d1; d40"
    driver = FlowDriver(f"*{graph}; *other: elsewhere; elsewhere").run_script(
        f"d0; {failure_script}; b0"
    )
    sizes = [
        len(driver.run_script(f"d{index}; a{index}; b{index}").serialize_state())
        for index in range(1, 40)
    ]
    assert max(sizes) < sizes[0] + 10


def test_finished_flow_serializes_to_an_empty_object():
    assert (
        FlowDriver("fork: a b; a: z; b: z; z/any").run_script("fork; a; z").serialize_state()
        == b"{}"
    )


def test_migration_keeps_waiting_tokens_and_blocks():
    driver = FlowDriver(SIGN_OFF).run_script("fork; legal!; sorry")
    renamed_graph = SIGN_OFF.replace("legal", "law").replace("money", "cash")
    driver.migrate_to(renamed_graph, legal="law", money="cash").run_script("cash > (order)")
    driver = FlowDriver(SIGN_OFF).run_script("fork; legal")
    driver.migrate_to(SIGN_OFF.replace("order", "buy"), order="buy").run_script("money > buy")


def test_rejection_blocks_a_join_added_by_migration():
    driver = FlowDriver("fork: legal money; legal: !sorry; money: order; sorry; order")
    driver.run_script("fork; legal!; sorry").migrate_to(SIGN_OFF).run_script("money > (order)")


@pytest.mark.parametrize(
    ("script", "target_graph", "step_mapping", "message"),
    [
        ("fork", SIGN_OFF.replace("money", "cash"), {}, "at step 'money'"),
        ("fork", SIGN_OFF, {"money": "legal"}, "both mapped to"),
        ("fork", "legal: money; money", {}, "has parallel branches"),
        ("fork; legal", SIGN_OFF + "/any", {}, "different join mode"),
        ("fork; legal!; sorry", SIGN_OFF.replace("legal", "law"), {}, "'legal' blocks a join"),
    ],
)
def test_migration_that_would_lose_flow_state_is_blocked(
    script, target_graph, step_mapping, message
):
    with pytest.raises(UserError, match=message) as caught:
        FlowDriver(SIGN_OFF).run_script(script).migrate_to(target_graph, **step_mapping)
    assert caught.value.code is ErrorCode.MIGRATION_BLOCKED


@pytest.mark.parametrize(
    ("graph", "expected_problems"),
    [
        ("a; b: c; c: b", {"b": "unreachable", "c": "unreachable"}),
        ("start: a; a: b; b: a", {"a": "no exit"}),
        ("a: a", {"a": "no exit"}),
        ("route: a | ; a: a", {"a": "no exit"}),
        ("a: a | b; b: c; c: b", {"b": "no exit"}),
        ("a: b; b: a ?stop; stop", {}),
        ("a: !a", {}),
        ("fork: a b; a: b | ; b: a", {"a|b": "two entry points"}),
        ("*a: b | ; *b: a", {"a|b": "two entry points"}),
        ("route: a | b; a: b | ; b: a", {}),
    ],
)
def test_invalid_graph_reports_the_offending_step(graph, expected_problems):
    problems = parse_graph(graph).compile_graph().problems
    for problem, (step, message) in zip(problems, expected_problems.items(), strict=True):
        assert problem.step_id in step.split("|") and message in problem.message


@pytest.mark.parametrize(
    ("graph", "repeatable"),
    [
        (SIGN_OFF, set()),
        ("start: a; a: b; b: a | end; end", {"a", "b"}),
        (SHARED_HANDLER.format("each: tell; tell"), {"handle", "tell"}),
    ],
)
def test_steps_repeat_only_through_loops_and_each_joins(graph, repeatable):
    assert parse_graph(graph).compile_graph().repeatable_steps == repeatable


def test_can_precede_and_can_run_in_parallel():
    graph = parse_graph("fork: a b ?h; a: j; b: j; j: x | y; x: !j; y; h; orphan").compile_graph()
    assert graph.can_precede("a", "y") and graph.can_precede("x", "j")
    assert not any(graph.can_precede(*pair) for pair in ["ab", "aa", "ja", ("orphan", "a")])
    assert graph.can_run_in_parallel("a", "b")
    assert not any(graph.can_run_in_parallel(*pair) for pair in ["aj", "xy", "ah", "aa"])


def test_graph_of_1000_steps_compiles_and_runs():
    driver = FlowDriver(
        "; ".join(f"s{index}: s{index + 1} !s{index // 2}" for index in range(999)) + "; s999"
    )
    assert driver.run_script("; ".join(f"s{index}" for index in range(1000))).flow.is_finished
