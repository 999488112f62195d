"""The engine's inputs and outputs for one command. The store commits `Changes` atomically."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from waypost.engine.core.directory import Directory
from waypost.engine.core.json_values import Json
from waypost.engine.core.limits import Limits
from waypost.engine.state.commands import CallRef
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import Activity, Attempt, Execution, Item

# The `action` of a call that starts a child instance. Its input is `{template, data}`.
START_CHILD = "sub_workflow"


class Suspension(Struct, frozen=True, omit_defaults=True):
    """An interval in which a tenant was disabled. `ended_at` is None until it is enabled."""

    started_at: datetime
    ended_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Environment:
    """The external inputs of the engine, which has no clock and does no I/O."""

    now: datetime
    directory: Directory
    limits: Limits
    # Oldest first.
    tenant_suspensions: tuple[Suspension, ...] = ()


class Call(Struct, frozen=True):
    """One attempt of an action, with everything that a job needs to execute it."""

    ref: CallRef
    step_id: str
    action: str
    input: Json
    # The positions of secrets in `input`. See `expressions.inject_secrets`.
    secret_slots: Json
    attempt: int
    # The number of workers that crashed during this call.
    crash_count: int
    idempotency_key: str
    timeout_seconds: float


class CallJob(Struct, frozen=True):
    """A job to enqueue. `name` is unique within the instance, and is stored in `OpenCall.job`."""

    name: str
    queue: str


class NotificationKind(StrEnum):
    TASK = "TASK"
    REMINDER = "REMINDER"
    ESCALATION = "ESCALATION"
    OUTCOME = "OUTCOME"


class NotificationRequest(Struct, frozen=True):
    """A notification to deliver to `user_ids`, in the console and by email."""

    user_ids: tuple[str, ...]
    kind: NotificationKind
    subject: str
    message: str
    execution: int | None = None


class EventWait(Struct, frozen=True):
    execution: int
    name: str
    # The correlation key that the event must carry.
    key: str


class Changes(Struct):
    """The writes of one command. If it had no effect, they are empty and `state` is unchanged."""

    state: InstanceState
    # The final value of each execution, item and variable that was created or modified.
    executions: dict[int, Execution] = {}
    items: dict[tuple[int, int], Item] = {}
    variables: dict[str, Json] = {}
    attempts: list[Attempt] = []
    activities: list[Activity] = []
    jobs: list[CallJob] = []
    notifications: list[NotificationRequest] = []
    # New event waits. A wait ends when its execution closes.
    event_waits: list[EventWait] = []
    # Whether child instances must be updated after a pause, a resume or the closing of their call.
    children_affected: bool = False

    def merge_changes(self, later: Changes) -> None:
        self.state = later.state
        self.executions |= later.executions
        self.items |= later.items
        self.variables |= later.variables
        self.attempts += later.attempts
        self.activities += later.activities
        self.jobs += later.jobs
        self.notifications += later.notifications
        self.event_waits += later.event_waits
        self.children_affected |= later.children_affected
