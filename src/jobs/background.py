"""Starts and stops a process's workers and its timer scheduler."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from waypost.jobs.supervisor import Supervisor
from waypost.jobs.tasks import create_app
from waypost.jobs.timer_scheduler import TimerScheduler
from waypost.services.core.runtime import Runtime

log = logging.getLogger(__name__)


@asynccontextmanager
async def run_background_tasks(
    runtime: Runtime, queues: Sequence[str] | None = None
) -> AsyncIterator[Supervisor]:
    if runtime.registry.mailer.is_configured and not runtime.settings.public_url:
        # The Host header is no fallback: any client could then redirect the links in mail.
        log.warning("Set WAYPOST_PUBLIC_URL, or mail will lack a link that others can open")
    supervisor: Supervisor = Supervisor(
        runtime.database,
        create_app(runtime, lambda: supervisor),
        queues=queues,
        concurrency=runtime.settings.concurrency,
        drain_seconds=runtime.settings.drain_seconds,
    )
    await supervisor.start()
    scheduler_task = asyncio.create_task(TimerScheduler(runtime).run())
    try:
        yield supervisor
    finally:
        scheduler_task.cancel()
        await asyncio.wait([scheduler_task])
        await supervisor.stop()
