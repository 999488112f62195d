"""Seeded random workflow graphs, with splits, choices, joins, loops and failure edges."""

import random
from dataclasses import dataclass, field

from waypost.engine.graph.analysis import Graph, Node


@dataclass
class RandomStep:
    """A step takes one of its `paths`, and follows every edge of that path."""

    id: str
    paths: list[list[str]] = field(default_factory=lambda: [[]])
    on_error: list[str] = field(default_factory=list)
    escalation: str | None = None
    rejects_onward: bool = False
    join: str = "all"

    @property
    def ordinary_targets(self):
        return tuple(dict.fromkeys(target for path in self.paths for target in path))

    @property
    def is_approval(self):
        return self.rejects_onward or self.escalation is not None

    def to_node(self):
        escalation = (self.escalation,) if self.escalation else ()
        return Node(
            self.id,
            self.ordinary_targets,
            tuple(dict.fromkeys((*self.on_error, *escalation))),
            escalation,
            self.join,
            can_fork=any(len(targets) > 1 for targets in (*self.paths, self.on_error)),
            may_end=not all(self.paths),
        )


@dataclass
class RandomGraph:
    steps: dict[str, RandomStep]
    entries: list[str]

    def compile_graph(self):
        return Graph([step.to_node() for step in self.steps.values()], self.entries)

    def __str__(self):
        return "\n".join([f"entries: {self.entries}", *map(repr, self.steps.values())])


def generate_valid_graph(seed, max_steps=12):
    """Returns a graph without problems, determined by `seed`."""
    rng = random.Random(seed)
    while True:
        graph = generate_graph(rng, max_steps)
        if not graph.compile_graph().problems:
            return graph


def generate_graph(rng, max_steps=12):
    """Returns a graph whose steps are all reachable, but which may have other problems."""
    steps = [RandomStep(f"s{number}") for number in range(rng.randint(3, max_steps))]
    entries = [step.id for step in steps[: rng.choice((1, 1, 1, 2))]]
    joins = rng.choice((["all"], ["all", "all", "any"], ["all"] * 4 + ["any", "each"]))
    parents = {}
    for number, step in enumerate(steps):
        step.join = rng.choice(joins)
        if step.id not in entries:
            parents[step.id] = rng.choice(steps[max(0, number - 3) : number])
            _add_edge(rng, parents[step.id], step, failure_probability=0.15)
    for _ in range(rng.randint(1, len(steps))):
        source, target = sorted(rng.sample(range(len(steps)), 2))
        _add_edge(rng, steps[source], steps[target], failure_probability=0.3)
    for _ in range(rng.choice((0, 1, 1, 2, 3, 5))):
        source = target = rng.choice(steps)
        while target.id in parents and rng.random() < 0.7:
            target = parents[target.id]
        _add_edge(rng, source, target, failure_probability=0.55, split_probability=0.1)
    for step in steps:
        if len(step.paths) == 1 and not step.is_approval and rng.random() < 0.15:
            step.rejects_onward = True
    return RandomGraph({step.id: step for step in steps}, entries)


def _add_edge(rng, source, target, failure_probability, split_probability=0.65):
    if rng.random() < failure_probability:
        if len(source.paths) == 1 and not source.is_approval and rng.random() < 0.6:
            source.escalation = target.id
        elif target.id not in source.on_error:
            source.on_error.append(target.id)
    elif source.is_approval or rng.random() < (0.9 if source.paths == [[]] else split_probability):
        if target.id not in (path := rng.choice(source.paths)):
            path.append(target.id)
    else:
        source.paths.append([target.id])
