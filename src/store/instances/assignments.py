"""Writes the `assignments` table, which backs the inboxes, in the commit of each command."""

from datetime import UTC
from enum import StrEnum

from waypost.engine.state.changes import Changes
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import Execution, StepStatus
from waypost.engine.state.wait_status import WaitKind, list_waits
from waypost.store.db.pubsub import Topic
from waypost.store.db.write_batch import Statement, WriteBatch, build_upsert
from waypost.store.ids import build_named_id, build_numbered_id
from waypost.store.instances.inbox import get_unassigned_inbox_id
from waypost.store.instances.row_mapping import PRIORITY_RANK


class AssignmentStatus(StrEnum):
    # The task is in the assignee's inbox.
    AWAITED = "AWAITED"
    # The id is in the task's `dependency_ids`, but not in its `assignee_ids`.
    WATCHED = "WATCHED"
    # The assignment was AWAITED or WATCHED earlier.
    PAST = "PAST"


_UPSERT_ASSIGNMENT = build_upsert(
    "assignments",
    {
        "id": "text",
        "assignee_id": "text",
        "tenant_id": "text",
        "template_id": "text",
        "instance_id": "text",
        "execution_id": "text",
        "step_type": "text",
        "standing": "text",
        "deadline_at": "timestamptz",
        "inbox_order": "text",
    },
    ("standing", "deadline_at", "inbox_order"),
)
_UPDATE_PRIORITY = Statement(
    "UPDATE assignments AS a SET inbox_order = v.first || substr(a.inbox_order, 2) FROM {rows} "
    "WHERE a.id > v.instance || '.' AND a.id < v.instance || '/'",
    {"instance": "text", "first": "text"},
)


def record_assignments(batch: WriteBatch, before: InstanceState, changes: Changes) -> None:
    state = changes.state
    for number, execution in changes.executions.items():
        if execution.task:
            _record_task(batch, state, before.executions.get(number), execution)
    if not before.revision:
        return
    if state.priority is not before.priority:
        batch.add_row(_UPDATE_PRIORITY, state.origin.id, _get_priority_prefix(state))
    if (state.status, state.priority) != (before.status, before.priority) and any(
        wait.kind is WaitKind.TASK for wait in list_waits(state)
    ):
        # The tasks' assignees are not loaded, so every inbox of the tenant is signalled.
        batch.signals.add((Topic.INBOX, state.origin.tenant_id))


def _record_task(
    batch: WriteBatch, state: InstanceState, previous: Execution | None, execution: Execution
) -> None:
    origin = state.origin
    execution_id = build_numbered_id(origin.id, execution.number)
    deadline = execution.task.deadline_at if execution.task else None
    timestamp = (deadline or execution.started_at).astimezone(UTC)
    # Sorts as text: by priority, then tasks with a deadline first, then by time and id.
    priority_prefix = _get_priority_prefix(state)
    inbox_order = f"{priority_prefix}{int(deadline is None)}{timestamp:%Y%m%d%H%M%S}{execution_id}"
    previous_statuses = _compute_statuses(origin.tenant_id, previous)
    statuses = _compute_statuses(origin.tenant_id, execution)
    has_same_deadline = previous and previous.task and previous.task.deadline_at == deadline
    task_columns = (
        origin.tenant_id,
        origin.template_id,
        origin.id,
        execution_id,
        execution.step_type,
    )
    for assignee in previous_statuses.keys() | statuses.keys():
        status = statuses.get(assignee, AssignmentStatus.PAST)
        if status is not previous_statuses.get(assignee) or not has_same_deadline:
            batch.add_row(
                _UPSERT_ASSIGNMENT,
                build_named_id(execution_id, assignee),
                assignee,
                *task_columns,
                status,
                deadline,
                inbox_order,
            )
        batch.signals.add((Topic.INBOX, assignee))


def _compute_statuses(tenant_id: str, execution: Execution | None) -> dict[str, AssignmentStatus]:
    if not execution or not execution.task:
        return {}
    statuses = dict.fromkeys(execution.task.dependency_ids, AssignmentStatus.WATCHED)
    statuses |= dict.fromkeys(execution.task.assignee_ids, AssignmentStatus.AWAITED)
    if execution.status is StepStatus.PENDING:
        statuses[get_unassigned_inbox_id(tenant_id)] = AssignmentStatus.AWAITED
    return statuses


def _get_priority_prefix(state: InstanceState) -> str:
    return str(len(PRIORITY_RANK) - PRIORITY_RANK[state.priority])
