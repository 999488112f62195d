"""Enqueues jobs in the transaction that causes them (a transactional outbox)."""

from enum import StrEnum

from waypost.engine.core.json_values import JsonObject, dump_json
from waypost.store.db.pubsub import Topic
from waypost.store.db.write_batch import Statement, WriteBatch

# Timers and bookkeeping have a dedicated worker, so that slow calls cannot starve them.
SYSTEM_QUEUE = "waypost.system"


class JobName(StrEnum):
    """Task names. Queued jobs store these values, so they must not change."""

    MAKE_CALLS = "waypost.make_calls"
    FIRE_DUE = "waypost.fire_due"
    REPORT_TO_PARENT = "waypost.report_to_parent"
    ALIGN_CHILDREN = "waypost.align_children"
    REFRESH_ASSIGNEES = "waypost.reconsider_tasks"
    EXTEND_DEADLINES = "waypost.extend_deadlines"
    SEND_MAIL = "waypost.send_mail"
    SCAN_ATTACHMENT = "waypost.scan_attachment"
    START_ON_EVENT = "waypost.start_on_event"
    NOTIFY_LISTENER = "waypost.notify_listener"
    MATCH_WAITS = "waypost.match_waits"
    ADMIT_PENDING = "waypost.admit_pending"


# The stored keys of each job's arguments, in the order in which its handler takes the values.
# Handlers receive them by position, so their parameter names are not part of the stored format.
# A key that a job lacks is passed as None.
JOB_ARGUMENTS: dict[JobName, tuple[str, ...]] = {
    JobName.MAKE_CALLS: ("instance_id", "job"),
    JobName.FIRE_DUE: (),
    JobName.REPORT_TO_PARENT: ("child_id",),
    JobName.ALIGN_CHILDREN: ("parent_id",),
    JobName.REFRESH_ASSIGNEES: ("tenant_id", "ids"),
    JobName.EXTEND_DEADLINES: ("tenant_id",),
    JobName.SEND_MAIL: ("notification_id",),
    JobName.SCAN_ATTACHMENT: ("attachment_id",),
    JobName.START_ON_EVENT: ("event_id", "template_id", "failed_version"),
    JobName.NOTIFY_LISTENER: ("event_id", "listener"),
    JobName.MATCH_WAITS: ("address",),
    JobName.ADMIT_PENDING: ("tenant_id", "template_id"),
}

_INSERT_JOB = Statement(
    "INSERT INTO procrastinate_jobs (queue_name, task_name, priority, args) SELECT * FROM {rows}",
    {"queue_name": "text", "task_name": "text", "priority": "int", "args": "text"},
    postgres_sql="""SELECT procrastinate_defer_jobs_v2(array_agg(
        (queue_name, task_name, priority, NULL, NULL, args::jsonb, NULL, NULL)
        ::procrastinate_job_to_defer_v2
    )) FROM {rows}""",
)


def enqueue_job(
    batch: WriteBatch, task: str, args: JsonObject, queue: str = SYSTEM_QUEUE, priority: int = 0
) -> None:
    """`args` must hold ids and no user data, because Postgres stores it as `jsonb`."""
    batch.add_row(_INSERT_JOB, queue, task, priority, dump_json(args))
    batch.signals.add((Topic.JOBS, queue))
