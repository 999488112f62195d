"""Marks a task's or ticket's notifications as read once the recipient has no action left."""

from datetime import datetime

from waypost.engine.state.changes import Changes
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import Task
from waypost.store.db.pubsub import Topic
from waypost.store.db.write_batch import Statement, WriteBatch
from waypost.store.ids import build_numbered_id

# This must sort before the INSERT into notifications, so that on SQLite, as on Postgres, it does
# not see rows of the same commit. `coalesce` keeps the planner on the index of `instance_id`.
_MARK_READ = Statement(
    "UPDATE notifications AS n SET read_at = v.read_at FROM {rows} "
    "WHERE n.instance_id = v.instance_id AND n.execution_id = v.execution_id "
    "AND n.user_id = coalesce(v.user_id, n.user_id) AND n.read_at IS NULL",
    {"instance_id": "text", "execution_id": "text", "user_id": "text", "read_at": "timestamptz"},
)
_MARK_TICKET_READ = Statement(
    "UPDATE notifications AS n SET read_at = v.read_at FROM {rows} "
    "WHERE n.user_id = v.user_id AND n.ticket_id = v.ticket_id AND n.read_at IS NULL",
    {"user_id": "text", "ticket_id": "text", "read_at": "timestamptz"},
)


def mark_ticket_as_read(batch: WriteBatch, ticket_id: str, user_id: str, now: datetime) -> None:
    batch.add_row(_MARK_TICKET_READ, user_id, ticket_id, now)
    batch.signals.add((Topic.NOTIFICATIONS, user_id))


def mark_obsolete_as_read(
    batch: WriteBatch, before: InstanceState, changes: Changes, now: datetime
) -> None:
    """Marks the notifications of changed tasks as read.

    If a task ended or all of its assignees were replaced, this applies to every recipient.
    Otherwise it applies only to the users who have just voted.
    """
    instance_id = changes.state.origin.id
    for number, execution in changes.executions.items():
        previous = before.executions.get(number)
        if not (execution.task and previous and previous.task) or previous.finished_at:
            continue
        row = (instance_id, build_numbered_id(instance_id, number))
        if execution.finished_at or _is_handed_over(previous.task, execution.task):
            batch.add_row(_MARK_READ, *row, None, now)
            batch.signals.update((Topic.NOTIFICATIONS, id) for id in previous.task.assignee_ids)
            continue
        for vote in execution.task.votes[len(previous.task.votes) :]:
            for user_id in filter(None, (vote.user_id, vote.on_behalf_of_id)):
                batch.add_row(_MARK_READ, *row, user_id, now)
                batch.signals.add((Topic.NOTIFICATIONS, user_id))


def _is_handed_over(previous: Task, current: Task) -> bool:
    has_changed = previous.assignee_ids != current.assignee_ids
    return has_changed and set(previous.assignee_ids).isdisjoint(current.assignee_ids)
