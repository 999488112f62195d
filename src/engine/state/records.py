"""The records of an instance's history: step executions, attempts, items and activities.

They are stored as JSON by field name. To rename an attribute, keep its `field(name=...)`.
"""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct, field

from waypost.engine.core.errors import StepError
from waypost.engine.core.json_values import Json, JsonObject


class InstanceStatus(StrEnum):
    PENDING = "PENDING"
    RUNNING = "RUNNING"
    PAUSED = "PAUSED"
    COMPLETED = "COMPLETED"
    FAILED = "FAILED"
    CANCELLING = "CANCELLING"
    CANCELLED = "CANCELLED"


class StepStatus(StrEnum):
    PENDING = "PENDING"
    ASSIGNED = "ASSIGNED"
    IN_PROGRESS = "IN_PROGRESS"
    COMPLETED = "COMPLETED"
    REJECTED = "REJECTED"
    FAILED = "FAILED"
    SKIPPED = "SKIPPED"
    CANCELLED = "CANCELLED"


class Outcome(StrEnum):
    APPROVED = "APPROVED"
    REJECTED = "REJECTED"
    COMPLETED = "COMPLETED"
    FAILED = "FAILED"


class Priority(StrEnum):
    LOW = "LOW"
    NORMAL = "NORMAL"
    HIGH = "HIGH"
    URGENT = "URGENT"


class TriggerType(StrEnum):
    MANUAL = "MANUAL"
    API = "API"
    WEBHOOK = "WEBHOOK"
    SCHEDULE = "SCHEDULE"
    EVENT = "EVENT"
    SUB_WORKFLOW = "SUB_WORKFLOW"


class ActivityAction(StrEnum):
    WORKFLOW_STARTED = "WORKFLOW_STARTED"
    WORKFLOW_ADMITTED = "WORKFLOW_ADMITTED"
    WORKFLOW_PAUSED = "WORKFLOW_PAUSED"
    WORKFLOW_RESUMED = "WORKFLOW_RESUMED"
    WORKFLOW_RETRIED = "WORKFLOW_RETRIED"
    WORKFLOW_REMINDED = "WORKFLOW_REMINDED"
    WORKFLOW_OVERDUE = "WORKFLOW_OVERDUE"
    WORKFLOW_MIGRATED = "WORKFLOW_MIGRATED"
    WORKFLOW_CANCELLING = "WORKFLOW_CANCELLING"
    WORKFLOW_COMPLETED = "WORKFLOW_COMPLETED"
    WORKFLOW_FAILED = "WORKFLOW_FAILED"
    WORKFLOW_CANCELLED = "WORKFLOW_CANCELLED"
    STEP_STARTED = "STEP_STARTED"
    STEP_ASSIGNED = "STEP_ASSIGNED"
    STEP_FLAGGED = "STEP_FLAGGED"
    STEP_CLAIMED = "STEP_CLAIMED"
    STEP_RELEASED = "STEP_RELEASED"
    STEP_REASSIGNED = "STEP_REASSIGNED"
    STEP_VOTED = "STEP_VOTED"
    STEP_REMINDED = "STEP_REMINDED"
    STEP_OVERDUE = "STEP_OVERDUE"
    STEP_ESCALATED = "STEP_ESCALATED"
    STEP_TIMED_OUT = "STEP_TIMED_OUT"
    STEP_ATTEMPT_FAILED = "STEP_ATTEMPT_FAILED"
    STEP_INTERRUPTED = "STEP_INTERRUPTED"
    STEP_COMPLETED = "STEP_COMPLETED"
    STEP_AUTO_APPROVED = "STEP_AUTO_APPROVED"
    STEP_AUTO_REJECTED = "STEP_AUTO_REJECTED"
    STEP_REJECTED = "STEP_REJECTED"
    STEP_FAILED = "STEP_FAILED"
    STEP_SKIPPED = "STEP_SKIPPED"
    STEP_CANCELLED = "STEP_CANCELLED"
    STEP_COMPENSATED = "STEP_COMPENSATED"
    COMPENSATION_FAILED = "COMPENSATION_FAILED"
    COMPENSATION_SKIPPED = "COMPENSATION_SKIPPED"
    TIMER_MOVED = "TIMER_MOVED"
    VARIABLE_CORRECTED = "VARIABLE_CORRECTED"
    PRIORITY_CHANGED = "PRIORITY_CHANGED"


FINISHED_STATUSES = frozenset({InstanceStatus.COMPLETED, InstanceStatus.CANCELLED})
# Includes FAILED, although a retry can make a failed instance run again.
ENDED_STATUSES = FINISHED_STATUSES | {InstanceStatus.FAILED}
OPEN_STEP_STATUSES = frozenset({StepStatus.PENDING, StepStatus.ASSIGNED, StepStatus.IN_PROGRESS})


class Vote(Struct, frozen=True, omit_defaults=True):
    user_id: str
    decision: Outcome
    at: datetime
    comment: str | None = None
    on_behalf_of_id: str | None = None


class ChecklistItem(Struct, frozen=True):
    label: str
    required: bool


class Task(Struct, frozen=True, omit_defaults=True):
    """The part of a human step's execution that its assignees see."""

    assignment_type: str
    # The users who may act now, including delegates. Exactly their inboxes list the step.
    assignee_ids: tuple[str, ...] = field(name="awaiting", default=())
    # The other users, groups and roles whose modification can change `assignee_ids`.
    dependency_ids: tuple[str, ...] = field(name="watching", default=())
    claimed_by_id: str | None = None
    # The reason why the task has no assignees, while the step is PENDING.
    flag: str | None = None
    instructions: str | None = None
    checklist: tuple[ChecklistItem, ...] = ()
    form_schema: JsonObject | None = None
    prefill: JsonObject | None = None
    votes: tuple[Vote, ...] = ()
    votes_needed: int = 0
    deadline_at: datetime | None = None
    overdue: bool = False


class Execution(Struct, omit_defaults=True):
    """One visit to a step, numbered from 1 within its instance.

    It also records the latest attempt, so a step that succeeds on its first attempt is one row.
    """

    number: int
    step_id: str
    step_name: str
    step_type: str
    visit: int
    status: StepStatus
    started_at: datetime
    finished_at: datetime | None = None
    # An action's rendered configuration, without the values of secrets.
    input: Json = None
    # The positions of secrets in `input`. The API never returns it.
    secret_slots: Json = None
    # The `stepOutputs` entry, including `stepType`. None keeps the output of an earlier visit.
    output: JsonObject | None = None
    outcome: Outcome | None = None
    error: StepError | None = None
    # The number of the latest attempt, or 0 for a step that makes no attempts.
    attempt: int = 0
    # None means that it equals `started_at`.
    attempt_started_at: datetime | None = None
    completed_by_id: str | None = None
    task: Task | None = None
    child_id: str | None = None
    # The number of the execution that this one compensates.
    compensates: int | None = None
    # The number of retries that changed `input`. It is part of the idempotency key.
    input_revision: int = 0
    # Set on a step with `compensate` once an attempt may have taken effect without completing it.
    has_unconfirmed_effect: bool = False
    # The output of a successful call after which the step failed. Only its undo reads it.
    unrecorded_output: JsonObject | None = None
    # By root and name: the variables and outputs that both `input` and the undo read, as they
    # were when `input` was rendered.
    undo_snapshot: dict[str, JsonObject] | None = None

    @property
    def may_have_effect(self) -> bool:
        """Whether its action took effect or may have, so that compensation must undo it."""
        if self.compensates:
            return False
        if self.status is StepStatus.COMPLETED or self.has_unconfirmed_effect:
            return True
        return self.error is not None and self.error.may_have_effect


class Item(Struct, omit_defaults=True):
    """One element of a FOR_EACH step's list, and the record of its latest attempt."""

    execution: int
    index: int
    status: StepStatus
    value: Json = None
    input: Json = None
    secret_slots: Json = None
    output: Json = None
    error: StepError | None = None
    attempt: int = 0
    started_at: datetime | None = None
    finished_at: datetime | None = None
    child_id: str | None = None
    input_revision: int = 0


class Attempt(Struct, frozen=True):
    """A failed or interrupted attempt. A successful one is recorded in its execution or item."""

    execution: int
    item: int | None
    number: int
    started_at: datetime
    finished_at: datetime
    error: StepError


class Activity(Struct, frozen=True):
    """An activity log entry. Every viewer of the instance can read it, so omit action settings."""

    sequence: int
    action: ActivityAction
    at: datetime
    execution: int | None = None
    step_id: str | None = None
    # The id of a user or an API key.
    actor_id: str | None = None
    details: JsonObject | None = None
