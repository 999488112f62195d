"""The commands that change an instance. Services check permissions; the engine validates state."""

from datetime import datetime
from typing import TYPE_CHECKING

from msgspec import Struct

from waypost.engine.core.errors import StepError
from waypost.engine.core.json_values import Json, JsonObject
from waypost.engine.state.records import Outcome, Priority

if TYPE_CHECKING:
    from waypost.engine.definition.workflow import Workflow


class Command(Struct, frozen=True, kw_only=True):
    # The id of the user or API key to record in the activity log.
    actor_id: str | None = None


class Start(Command, frozen=True):
    """Start the instance or, if `queued`, leave it PENDING until `Admit`."""

    queued: bool = False


class Admit(Command, frozen=True):
    pass


class Tick(Command, frozen=True):
    """Fire the timers, retries and deadlines that are due."""


class ExtendDeadlines(Command, frozen=True):
    """Extend the deadlines by the tenant's suspensions, which every other command also does."""


class Pause(Command, frozen=True):
    reason: str | None = None


class Resume(Command, frozen=True):
    pass


class Cancel(Command, frozen=True):
    reason: str | None = None


class Retry(Command, frozen=True):
    # If set, the reason for skipping the failed compensation instead of retrying it.
    skip_undo: str | None = None


class SetPriority(Command, frozen=True):
    priority: Priority


class CorrectVariable(Command, frozen=True):
    name: str
    value: Json
    reason: str | None = None


class Migrate(Command, frozen=True):
    """Migrate to the template version `target`. `steps` maps old step ids to changed ones."""

    target: Workflow
    version: int
    steps: dict[str, str] = {}


class RefreshAssignees(Command, frozen=True):
    """Recompute the assignees of every open task after a change to the directory."""


class StepCommand(Command, frozen=True):
    execution: int


class Complete(StepCommand, frozen=True):
    outcome: Outcome | None = None
    comment: str | None = None
    data: JsonObject | None = None
    # The labels of the checked checklist items.
    checked: tuple[str, ...] = ()


class Decide(StepCommand, frozen=True):
    decision: Outcome
    comment: str | None = None


class Claim(StepCommand, frozen=True):
    pass


class Release(StepCommand, frozen=True):
    pass


class Reassign(StepCommand, frozen=True):
    """Reassign a task to `users`, `group` or `role`."""

    users: tuple[str, ...] = ()
    group: str | None = None
    role: str | None = None
    reason: str | None = None


class MoveTimer(StepCommand, frozen=True):
    due_at: datetime
    reason: str | None = None


class DeliverEvent(StepCommand, frozen=True):
    name: str
    data: JsonObject


class CallRef(Struct, frozen=True):
    """Identifies one attempt. `token` is a fencing token: a result with a stale one is rejected."""

    execution: int
    item: int | None
    token: int


class FinishCall(Command, frozen=True):
    """Record the result of an action or child instance. A stale `call` raises STEP_NOT_OPEN."""

    call: CallRef
    # When the worker began the attempt, which is later than when it was enqueued.
    started_at: datetime | None = None
    output: Json = None
    error: StepError | None = None
    retryable: bool = False
    retry_after_seconds: float | None = None
    # Whether the job can make the branch's next call, if that call uses the same queue.
    reuse_job: bool = False


class FinishCalls(Command, frozen=True):
    """Apply `results` in order in one commit, ignoring any that an earlier one made stale."""

    results: tuple[FinishCall, ...]


class AttachChild(Command, frozen=True):
    """Record the child instance that this commit creates. The job ends; the call stays open."""

    call: CallRef
    child_id: str


class ReclaimJob(Command, frozen=True):
    """Record that the previous worker of `job` crashed, and give its call a new fencing token."""

    job: str


class HoldJob(Command, frozen=True):
    """Detach `job` from its call because the instance is stopped. Resuming enqueues a new job."""

    job: str
