"""Writes notifications, and their mail jobs, in the commit that causes them.

A notification request becomes one row for each recipient, numbered from 0. Only row 0 holds the
text, so a long message to a large group is stored once.
"""

from waypost.engine.core.json_values import dump_json
from waypost.engine.definition.action_spec import DEFAULT_QUEUE
from waypost.engine.state.changes import Changes, NotificationKind, NotificationRequest
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import Priority
from waypost.services.core.runtime import Runtime
from waypost.store.db.pubsub import Topic
from waypost.store.db.write_batch import WriteBatch
from waypost.store.ids import build_numbered_id, generate_id
from waypost.store.instances import task_notifications
from waypost.store.instances.row_mapping import PRIORITY_RANK
from waypost.store.models.tickets import Ticket
from waypost.store.notifications import NotificationSubject, insert_notification
from waypost.store.queue.enqueue import JobName, enqueue_job


def record_notifications(
    runtime: Runtime, before: InstanceState, changes: Changes, batch: WriteBatch
) -> None:
    """Adds a transition's notifications to `batch`, and marks obsolete ones as read."""
    task_notifications.mark_obsolete_as_read(batch, before, changes, runtime.clock.now())
    state, origin = changes.state, changes.state.origin
    for index, request in enumerate(changes.notifications):
        request_id = build_numbered_id(build_numbered_id(origin.id, state.revision), index)
        execution_number = request.execution or 0
        execution = changes.executions.get(execution_number) or state.executions.get(
            execution_number
        )
        task_id = (
            build_numbered_id(origin.id, execution_number) if execution and execution.task else None
        )
        target = NotificationSubject(origin.tenant_id, origin.id, task_id)
        _add_notification_rows(runtime, batch, request_id, request, target, state.priority)


def record_assignment(
    runtime: Runtime, batch: WriteBatch, ticket: Ticket, user_id: str, instance_id: str | None
) -> None:
    """Notifies a ticket's new assignee. `instance_id` is the assigning instance, if any."""
    subject = f"Ticket #{ticket.number}: {ticket.title}"
    message = ticket.description or f"Ticket #{ticket.number} is yours."
    request = NotificationRequest(
        user_ids=(user_id,), kind=NotificationKind.TASK, subject=subject, message=message
    )
    target = NotificationSubject(ticket.tenant_id, instance_id, ticket_id=ticket.id)
    _add_notification_rows(runtime, batch, generate_id(), request, target, ticket.priority)


def _add_notification_rows(
    runtime: Runtime,
    batch: WriteBatch,
    request_id: str,
    request: NotificationRequest,
    target: NotificationSubject,
    priority: Priority,
) -> None:
    text = dump_json({"subject": request.subject, "message": request.message})
    now = runtime.clock.now()
    for index, user_id in enumerate(request.user_ids):
        id = build_numbered_id(request_id, index)
        record_json = "{}" if index else text
        insert_notification(batch, id, user_id, record_json, request.kind.value, target, now)
        batch.signals.add((Topic.NOTIFICATIONS, user_id))
        if runtime.registry.mailer.is_configured:
            # All mail jobs have one share, so they never occupy more than half of a worker.
            job_arguments = {"notification_id": id, "share": "mail"}
            enqueue_job(
                batch, JobName.SEND_MAIL, job_arguments, DEFAULT_QUEUE, PRIORITY_RANK[priority]
            )
