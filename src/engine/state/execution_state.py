"""The open steps, calls and timers of an instance. Its size does not grow with the history.

It is stored as JSON by field name. To rename an attribute, keep its `field(name=...)`.
"""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct, field
from msgspec.structs import replace

from waypost.engine.core.errors import StepError
from waypost.engine.core.json_values import JsonObject
from waypost.engine.graph.token_flow import FlowState

# The key in `OpenStep.calls` of the step's own call. The other keys are item indexes.
STEP_CALL_INDEX = -1


class InvariantViolation(RuntimeError):
    """The execution state contradicts the rows. Continuing could repeat or omit work."""


class OpenCall(Struct, frozen=True, omit_defaults=True):
    """An unfinished call. If `job`, `child_id` and `retry_at` are all None, it awaits a job."""

    # A fencing token: only a result that has this value is accepted.
    token: int
    queue: str
    job: str | None = None
    child_id: str | None = None
    retry_at: datetime | None = None
    # The failed attempts that count against `retry.count`, and the consecutive worker crashes.
    failure_count: int = field(name="failures", default=0)
    crash_count: int = field(name="crashes", default=0)


class Countdown(Struct, frozen=True, omit_defaults=True):
    """A deadline that has not passed, and the reminders still to be sent."""

    due_at: datetime
    reminders: tuple[datetime, ...] = ()

    @property
    def next_at(self) -> datetime:
        return self.reminders[0] if self.reminders else self.due_at


class AssigneePool(Struct, frozen=True, omit_defaults=True):
    """An assignment with its expression evaluated. A name that resolves is stored as its id."""

    type: str
    # References to users, groups or roles, depending on `type`.
    names: tuple[str, ...] = ()
    # The group or role to which the users of a `dynamic` assignment must belong.
    within: str | None = None


class ItemCounts(Struct, omit_defaults=True):
    total: int
    # The index of the next item to examine.
    cursor: int = 0
    succeeded: int = 0
    failed: int = 0
    # The index at which a retry resumes.
    first_failed: int | None = None
    output_bytes: int = 0
    # The earliest time at which `ratePerSecond` allows another item to start.
    next_at: datetime | None = None
    # A migration or a corrected variable has invalidated the inputs of unfinished items.
    inputs_outdated: bool = False
    # A corrected variable has invalidated the list itself.
    values_outdated: bool = False


class OpenStep(Struct, omit_defaults=True):
    """A visit that waits for something, or that has failed and waits for a retry."""

    step_id: str
    previous_user: str | None = None
    error: StepError | None = None
    # When the scheduler next calls the step's `handle_wakeup`.
    wake_at: datetime | None = None
    deadline: Countdown | None = None
    # The ids that `calendar` and the names in `escalateTo` referred to when the step opened.
    # See `CompiledDeadline.resolve_names`.
    deadline_ids: dict[str, str] = {}
    calls: dict[int, OpenCall] = {}
    # A task's assignment, followed by its fallbacks.
    pools: tuple[AssigneePool, ...] = ()
    items: ItemCounts | None = None
    # A later visit to the same step has already set the step's output.
    is_superseded: bool = field(name="outrun", default=False)
    # It compensates an earlier execution.
    is_compensation: bool = field(name="undo", default=False)
    # It was cancelled, and must be undone if its call succeeds or an attempt's outcome is unknown.
    is_abandoned: bool = field(name="abandoned", default=False)
    # Set on the undo of an abandoned call: that call's output, which must not reach `stepOutputs`.
    late_output: JsonObject | None = None
    # A migration or a corrected variable has invalidated the input; `Retry` renders it again.
    input_outdated: bool = False

    @property
    def is_cleanup(self) -> bool:
        """Whether it is an undo or is abandoned: it holds no token, but the instance awaits it."""
        return self.is_compensation or self.is_abandoned

    @property
    def has_children(self) -> bool:
        return any(call.child_id for call in self.calls.values())

    def copy(self) -> OpenStep:
        return replace(self, calls=dict(self.calls), items=self.items and replace(self.items))

    def iter_due_times(self, now: datetime) -> Iterator[datetime]:
        """Yields the due times of its timers, omitting reminders once the deadline has passed."""
        if self.wake_at:
            yield self.wake_at
        if self.deadline:
            yield self.deadline.due_at if self.deadline.due_at <= now else self.deadline.next_at
        for call in self.calls.values():
            if call.retry_at:
                yield call.retry_at


class Termination(Struct, frozen=True, omit_defaults=True):
    """The state of an instance that is compensating before it becomes CANCELLED or FAILED."""

    # A stack of the execution numbers to compensate: the last is compensated first.
    pending_compensations: tuple[int, ...] = field(name="to_undo", default=())
    failure: StepError | None = None
    failed_step_id: str | None = None


class ExecutionState(Struct, omit_defaults=True):
    flow: FlowState
    # By execution number.
    steps: dict[int, OpenStep] = {}
    # The visit count of each repeatable step.
    visit_counts: dict[str, int] = field(name="visits", default_factory=dict)
    # The last number allocated for a call's fencing token or a job's name.
    last_serial: int = field(name="serial", default=0)
    sla: Countdown | None = None
    # As `OpenStep.deadline_ids`, for the SLA.
    sla_ids: dict[str, str] = {}
    # Set if the last commit exhausted its budget with work remaining.
    continue_at: datetime | None = None
    # Whether a task has been opened. If so, the initiator is notified of the outcome.
    has_opened_task: bool = field(name="involved_people", default=False)
    termination: Termination | None = field(name="ending", default=None)
    # When the instance last left RUNNING for PAUSED or FAILED. None while it runs.
    stopped_at: datetime | None = None
    # The deadlines already include the tenant's suspensions up to this time.
    suspensions_applied_until: datetime | None = None

    @property
    def is_consistent_with_flow(self) -> bool:
        token_holders = {number for number, step in self.steps.items() if not step.is_cleanup}
        return self.flow.open_visits.keys() == token_holders

    def copy(self) -> ExecutionState:
        """The `OpenStep` objects are shared with the original: copy one before mutating it."""
        return replace(self, flow=self.flow.copy(), steps=dict(self.steps))
