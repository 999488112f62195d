"""The counters and histograms of this process.

They are plain numbers, converted for the Prometheus client only at scrape time: its histograms
take a lock and a label lookup for each observation, which costs more than an inline step.
"""

from bisect import bisect_left
from collections import Counter, defaultdict

from waypost.engine.state.changes import Changes
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import ENDED_STATUSES, InstanceStatus, StepStatus

# Upper bounds in seconds, from an inline step to a human task that is open for a month.
HISTOGRAM_BOUNDS = (0.005, 0.025, 0.1, 0.5, 1, 5, 30, 300, 3600, 28_800, 86_400, 604_800, 2_592_000)


class Histogram:
    __slots__ = ("counts", "seconds")

    def __init__(self) -> None:
        # One non-cumulative bucket for each of HISTOGRAM_BOUNDS, then the overflow bucket.
        self.counts = [0] * (len(HISTOGRAM_BOUNDS) + 1)
        self.seconds = 0.0

    def add_sample(self, seconds: float) -> None:
        self.counts[bisect_left(HISTOGRAM_BOUNDS, seconds)] += 1
        self.seconds += seconds


class ProcessMetrics:
    def __init__(self) -> None:
        self.starts: Counter[str] = Counter()
        self.failed_attempts = 0
        self.instances: dict[InstanceStatus, Histogram] = defaultdict(Histogram)
        self.steps: dict[tuple[str, StepStatus], Histogram] = defaultdict(Histogram)
        self.lateness = Histogram()

    def observe_transition(self, before: InstanceState, changes: Changes) -> None:
        """Updates the metrics for `changes`, which must already be committed."""
        state = changes.state
        now = state.updated_at
        assert now
        for execution in changes.executions.values():
            # An execution that finished in an earlier transition was counted then.
            if execution.finished_at is now:
                histogram = self.steps[execution.step_type, execution.status]
                if execution.started_at is now:
                    histogram.counts[0] += 1
                else:
                    histogram.add_sample((now - execution.started_at).total_seconds())
        self.failed_attempts += len(changes.attempts)
        if not before.revision:
            self.starts[state.origin.trigger_type] += 1
        elif before.due_at and before.due_at <= now and state.due_at != before.due_at:
            self.lateness.add_sample((now - before.due_at).total_seconds())
        if state.status in ENDED_STATUSES and state.status is not before.status:
            self.instances[state.status].add_sample((now - state.origin.created_at).total_seconds())
