"""The procrastinate tasks: maps each stored job name to the service function that it runs."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from procrastinate import App, BaseRetryStrategy, JobContext, RetryDecision
from procrastinate.jobs import Job

from waypost.jobs.procrastinate_adapter import QueueConnector
from waypost.jobs.supervisor import Supervisor
from waypost.services.attachments.lifecycle import scan_attachment, sweep_unused_uploads
from waypost.services.core.runtime import Runtime
from waypost.services.execution import admission
from waypost.services.execution.event_waits import match_waits
from waypost.services.instances import call_runner, tasks
from waypost.services.instances.sub_workflows import align_children, report_to_parent
from waypost.services.maintenance.retention import run_sweep
from waypost.services.outbox import mail_delivery
from waypost.services.triggers import event_delivery, event_publishing
from waypost.services.triggers.timers import fire_due
from waypost.store.queue.connect import create_job_table
from waypost.store.queue.enqueue import JOB_ARGUMENTS, SYSTEM_QUEUE, JobName

JobHandler = Callable[..., Awaitable[object]]

# Each handler takes the runtime and the job's arguments, and must be idempotent.
JOB_HANDLERS: dict[JobName, JobHandler] = {
    JobName.FIRE_DUE: fire_due,
    JobName.REPORT_TO_PARENT: report_to_parent,
    JobName.ALIGN_CHILDREN: align_children,
    JobName.REFRESH_ASSIGNEES: tasks.refresh_assignees,
    JobName.EXTEND_DEADLINES: tasks.extend_deadlines,
    JobName.SEND_MAIL: mail_delivery.send_mail,
    JobName.SCAN_ATTACHMENT: scan_attachment,
    JobName.START_ON_EVENT: event_delivery.start_on_event,
    JobName.MATCH_WAITS: match_waits,
    JobName.ADMIT_PENDING: admission.admit_pending,
}

# Recovery and cleanup jobs, by task name: a cron expression in UTC, and the handler.
PERIODIC_JOBS: dict[str, tuple[str, JobHandler]] = {
    "waypost.sweep_overdue": ("* * * * *", fire_due),
    "waypost.sweep": ("* * * * *", run_sweep),
    "waypost.sweep_uploads": ("17 * * * *", sweep_unused_uploads),
    "waypost.sweep_pending": ("* * * * *", admission.sweep_pending_instances),
    "waypost.sweep_events": ("*/10 * * * *", event_publishing.sweep_expired_events),
}


class _UnlimitedRetryStrategy(BaseRetryStrategy):
    """Retries with exponential backoff and no limit, because an instance depends on each job."""

    def get_retry_decision(self, *, exception: BaseException, job: Job) -> RetryDecision:
        return RetryDecision(retry_in={"seconds": min(2 ** min(job.attempts, 9), 300)})


def create_app(runtime: Runtime, get_supervisor: Callable[[], Supervisor]) -> App:
    app = App(connector=QueueConnector(create_job_table(runtime.database)))

    async def make_calls(job: Job, instance_id: str, job_name: str) -> None:
        lease = call_runner.JobLease(
            rescued=job.attempts > 0,
            draining=lambda: get_supervisor().draining,
            is_held=partial(get_supervisor().is_job_held, job),
        )
        await call_runner.make_calls(runtime, instance_id, job_name, lease)

    async def notify_listener(job: Job, event_id: str, listener: str) -> None:
        await event_delivery.notify_listener(runtime, event_id, listener, job.attempts + 1)

    def bind_runtime(handler: JobHandler) -> JobHandler:
        return lambda _job, *arguments: handler(runtime, *arguments)

    def register_task(
        name: str,
        handler: JobHandler,
        argument_keys: tuple[str, ...],
        retry: _UnlimitedRetryStrategy | None,
    ) -> Any:
        @app.task(name=name, queue=SYSTEM_QUEUE, pass_context=True, retry=retry or False)
        async def run_job(context: JobContext, /, **arguments: Any) -> None:
            await handler(context.job, *map(arguments.get, argument_keys))

        return run_job

    handlers = {name: bind_runtime(handler) for name, handler in JOB_HANDLERS.items()}
    handlers |= {JobName.MAKE_CALLS: make_calls, JobName.NOTIFY_LISTENER: notify_listener}
    for name, argument_keys in JOB_ARGUMENTS.items():
        register_task(name.value, handlers[name], argument_keys, _UnlimitedRetryStrategy())
    for periodic_name, (cron, handler) in PERIODIC_JOBS.items():
        app.periodic(cron=cron)(register_task(periodic_name, bind_runtime(handler), (), None))
    return app
