"""The invariants that `waypost doctor` checks for each instance, against its stored rows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from waypost.engine.state.execution_state import ExecutionState, OpenCall, OpenStep
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import (
    FINISHED_STATUSES,
    Activity,
    ActivityAction,
    Execution,
    InstanceStatus,
    StepStatus,
)
from waypost.engine.state.wait_status import WaitKind, list_open_executions, list_waits
from waypost.store.ids import build_numbered_id
from waypost.store.instances.inbox import get_unassigned_inbox_id
from waypost.store.maintenance.consistency_queries import InstanceRow, QueuedJobs


class FindingKind(StrEnum):
    JOB_MISSING = "JOB_MISSING"
    JOB_FAILING = "JOB_FAILING"
    DUE_TIME_MISSING = "DUE_TIME_MISSING"
    OVERDUE = "OVERDUE"
    TASK_UNSEEN = "TASK_UNSEEN"
    CHILD_MISSING = "CHILD_MISSING"
    CHILD_UNREPORTED = "CHILD_UNREPORTED"
    EVENT_WAIT_MISSING = "EVENT_WAIT_MISSING"
    NOT_ADMITTED = "NOT_ADMITTED"
    NOTHING_AWAITED = "NOTHING_AWAITED"
    CONTRADICTION = "CONTRADICTION"
    TRAIL_GAP = "TRAIL_GAP"
    TRAIL_DUPLICATE = "TRAIL_DUPLICATE"
    OPEN_COUNT_WRONG = "OPEN_COUNT_WRONG"


@dataclass(frozen=True, slots=True)
class Finding:
    kind: FindingKind
    # An instance id or, for `OPEN_COUNT_WRONG`, a user id.
    subject_id: str
    message: str


@dataclass(frozen=True)
class ConsistencySnapshot:
    """The related rows of a batch of instances, read after the instance rows. `jobs` is last."""

    now: datetime
    overdue_threshold: timedelta
    active_tenants: set[str]
    activity_logs: dict[str, dict[int, Activity | None]]
    open_executions: dict[str, dict[int, Execution | None]]
    execution_counts: dict[str, int]
    inboxes: dict[str, dict[str, bool]]
    event_waits: set[str]
    children: dict[str, InstanceRow]
    jobs: QueuedJobs


_Violations = Iterator[tuple[FindingKind, str]]

_ACTIVE_STATUSES = (InstanceStatus.RUNNING, InstanceStatus.CANCELLING)
_FINAL_ACTIONS = {
    InstanceStatus.COMPLETED: ActivityAction.WORKFLOW_COMPLETED,
    InstanceStatus.CANCELLED: ActivityAction.WORKFLOW_CANCELLED,
}
# Activities that occur at most once per instance or execution. A failure can recur after a retry.
_ONCE_ONLY_ACTIONS = {
    ActivityAction.WORKFLOW_STARTED: "start",
    ActivityAction.WORKFLOW_ADMITTED: "admission",
    ActivityAction.WORKFLOW_COMPLETED: "end",
    ActivityAction.WORKFLOW_CANCELLED: "end",
    ActivityAction.STEP_COMPLETED: "end",
    ActivityAction.STEP_AUTO_APPROVED: "end",
    ActivityAction.STEP_SKIPPED: "end",
    ActivityAction.STEP_CANCELLED: "end",
    ActivityAction.STEP_COMPENSATED: "end",
}


def iter_child_ids(state: InstanceState) -> Iterator[str]:
    for step in state.execution_state.steps.values() if state.execution_state else ():
        yield from (call.child_id for call in step.calls.values() if call.child_id)


def check_instance(
    row: InstanceRow, state: InstanceState, snapshot: ConsistencySnapshot
) -> list[Finding]:
    violations = [*_check_activity_log(state, snapshot), *_check_rows(row, state, snapshot)]
    if execution_state := state.execution_state:
        violations += [
            *_check_due_time(row, state, execution_state, snapshot),
            *_check_waits(state, execution_state, snapshot),
        ]
    return [Finding(kind, row.id, message) for kind, message in violations]


def _check_activity_log(state: InstanceState, snapshot: ConsistencySnapshot) -> _Violations:
    activity_log = snapshot.activity_logs.get(state.origin.id, {})
    entries = {number: entry for number, entry in activity_log.items() if entry}
    expected_sequences = range(1, state.sequence + 1)
    if missing_sequences := [
        n for n in expected_sequences if n not in entries or entries[n].sequence != n
    ]:
        yield (
            FindingKind.TRAIL_GAP,
            f"The activity log lacks {len(missing_sequences)} entries, starting at sequence "
            f"{missing_sequences[0]}.",
        )
    elif (final_action := _FINAL_ACTIONS.get(state.status)) and (
        not entries or entries[state.sequence].action is not final_action
    ):
        yield (
            FindingKind.TRAIL_GAP,
            f"The status is {state.status}, but the activity log doesn't end with {final_action}.",
        )
    if extra_sequences := [number for number in activity_log if number not in expected_sequences]:
        yield (
            FindingKind.TRAIL_DUPLICATE,
            f"The activity log has entry {min(extra_sequences)}, but should end at "
            f"{state.sequence}.",
        )
    occurrence_counts = Counter(
        (_ONCE_ONLY_ACTIONS[entry.action], entry.execution)
        for entry in entries.values()
        if entry.action in _ONCE_ONLY_ACTIONS
    )
    for (event, execution), count in occurrence_counts.items():
        if count > 1:
            subject = f"execution {execution}" if execution else "the instance"
            yield (
                FindingKind.TRAIL_DUPLICATE,
                f"The activity log records the {event} of {subject} {count} times.",
            )


def _check_rows(
    row: InstanceRow, state: InstanceState, snapshot: ConsistencySnapshot
) -> _Violations:
    if not row.has_trigger:
        yield FindingKind.CONTRADICTION, "The trigger data is missing."
    if (stored_count := snapshot.execution_counts.get(row.id, 0)) != state.execution_count:
        yield (
            FindingKind.CONTRADICTION,
            f"The execution count is {state.execution_count}, but {stored_count} executions are "
            "stored.",
        )
    steps = state.execution_state.steps if state.execution_state else {}
    open_in_state = {number: steps[number].step_id for number in list_open_executions(state)}
    open_in_rows = {
        number: execution and execution.step_id
        for number, execution in snapshot.open_executions.get(row.id, {}).items()
    }
    if open_in_state != open_in_rows:
        yield (
            FindingKind.CONTRADICTION,
            f"The open steps are {open_in_state} in the execution state, but {open_in_rows} in "
            "the rows.",
        )
    if state.execution_state is None:
        if state.status in (*_ACTIVE_STATUSES, InstanceStatus.PAUSED):
            yield FindingKind.CONTRADICTION, f"The {state.status} instance has no execution state."
    elif state.status in FINISHED_STATUSES:
        yield (
            FindingKind.CONTRADICTION,
            f"The {state.status} instance still has an execution state.",
        )
    elif not state.execution_state.is_consistent_with_flow:
        yield FindingKind.CONTRADICTION, "The token flow doesn't match the open steps."


def _check_due_time(
    row: InstanceRow,
    state: InstanceState,
    execution_state: ExecutionState,
    snapshot: ConsistencySnapshot,
) -> _Violations:
    due_times = [
        due_at
        for step in execution_state.steps.values()
        for due_at in step.iter_due_times(snapshot.now)
    ]
    due_times += filter(
        None,
        (execution_state.continue_at, execution_state.sla.next_at if execution_state.sla else None),
    )
    if state.status not in _ACTIVE_STATUSES or not due_times:
        return
    earliest_due_at = min(due_times)
    if (
        row.due_at is None
        or row.due_at > max(earliest_due_at, snapshot.now) + snapshot.overdue_threshold
    ):
        yield (
            FindingKind.DUE_TIME_MISSING,
            f"The instance is due at {earliest_due_at.isoformat()}, but its `due_at` is null or "
            "later.",
        )
    # Measure from the last update, because a resumed instance's due time may be long past.
    overdue_since = max(earliest_due_at, state.updated_at or earliest_due_at)
    if (
        state.origin.tenant_id in snapshot.active_tenants
        and overdue_since + snapshot.overdue_threshold < snapshot.now
    ):
        yield FindingKind.OVERDUE, f"The instance has been due since {earliest_due_at.isoformat()}."


def _check_waits(
    state: InstanceState, execution_state: ExecutionState, snapshot: ConsistencySnapshot
) -> _Violations:
    if state.status in _ACTIVE_STATUSES and not (
        execution_state.steps or execution_state.continue_at
    ):
        yield FindingKind.NOTHING_AWAITED, f"The status is {state.status}, but no step is open."
    for step in execution_state.steps.values():
        for call in step.calls.values():
            yield from _check_call(state, step, call, snapshot)
    for wait in list_waits(state):
        if wait.execution is None:
            continue
        step, execution_id = (
            execution_state.steps[wait.execution],
            build_numbered_id(state.origin.id, wait.execution),
        )
        execution = snapshot.open_executions.get(state.origin.id, {}).get(wait.execution)
        if (
            wait.kind is WaitKind.TASK
            and execution
            and not _is_in_inbox(state, execution, snapshot)
        ):
            yield (
                FindingKind.TASK_UNSEEN,
                f"Step {step.step_id} is in no inbox, and is not flagged.",
            )
        elif wait.kind is WaitKind.EVENT and execution_id not in snapshot.event_waits:
            yield FindingKind.EVENT_WAIT_MISSING, f"Step {step.step_id} has no event wait row."
        elif wait.kind is WaitKind.ITEMS and not (step.calls or step.wake_at):
            yield FindingKind.NOTHING_AWAITED, f"Step {step.step_id} has no item in progress."


def _check_call(
    state: InstanceState, step: OpenStep, call: OpenCall, snapshot: ConsistencySnapshot
) -> _Violations:
    jobs, step_label = snapshot.jobs, f"Step {step.step_id}"
    if call.job:
        is_failing = jobs.calls.get((state.origin.id, call.job))
        if is_failing is None:
            yield (
                FindingKind.JOB_MISSING,
                f"{step_label} waits for job {call.job}, which is not in the queue.",
            )
        elif is_failing:
            yield (
                FindingKind.JOB_FAILING,
                f"{step_label} has a job that keeps failing; see the workers' logs.",
            )
    elif call.child_id:
        child = snapshot.children.get(call.child_id)
        # When a parent is retried, an `ALIGN_CHILDREN` job retries its failed child.
        has_pending_job = (
            call.child_id in jobs.reporting_children or state.origin.id in jobs.aligning_parents
        )
        if child is None:
            yield (
                FindingKind.CHILD_MISSING,
                f"{step_label} waits for {call.child_id}, which doesn't exist.",
            )
        elif child.state and child.state.finished_at and not has_pending_job:
            yield (
                FindingKind.CHILD_UNREPORTED,
                f"{step_label} waits for {child.id}, which is {child.state.status}.",
            )
    elif not call.retry_at and state.status is InstanceStatus.RUNNING:
        yield FindingKind.JOB_MISSING, f"{step_label} has a call with no job."


def _is_in_inbox(state: InstanceState, execution: Execution, snapshot: ConsistencySnapshot) -> bool:
    tenant_id = state.origin.tenant_id
    inboxes = snapshot.inboxes.get(build_numbered_id(state.origin.id, execution.number), {})
    if execution.status is StepStatus.PENDING:
        return get_unassigned_inbox_id(tenant_id) in inboxes
    # Assignees are refreshed by a job, or when the instance runs again.
    is_refresh_pending = (
        tenant_id in snapshot.jobs.refreshing_tenants
        or tenant_id not in snapshot.active_tenants
        or state.status is not InstanceStatus.RUNNING
    )
    return any(inboxes.values()) or (bool(inboxes) and is_refresh_pending)
