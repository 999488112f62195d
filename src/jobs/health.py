"""Health figures for the installation. They come from the database, so they cover all processes."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from waypost.engine.state.records import InstanceStatus
from waypost.jobs.supervisor import HEARTBEAT_TIMEOUT
from waypost.services.core.runtime import Runtime
from waypost.services.maintenance.retention import get_last_sweep_time
from waypost.services.triggers.timers import find_earliest_due_time
from waypost.store.instances.statistics import count_due, count_unfinished
from waypost.store.queue.connect import create_job_table
from waypost.store.queue.job_table import QueueDepth, load_queue_depths

# The sweep runs every minute, and a restart may skip one or two.
SWEEP_TIMEOUT = timedelta(minutes=5)


@dataclass(frozen=True)
class Liveness:
    workers: int
    # None until the first sweep.
    seconds_since_sweep: float | None

    @property
    def is_sweep_late(self) -> bool:
        return (self.seconds_since_sweep or 0) > SWEEP_TIMEOUT.total_seconds()


@dataclass(frozen=True)
class InstallationHealth:
    liveness: Liveness
    queues: list[QueueDepth]
    # Claimed jobs whose worker missed its heartbeat timeout.
    stalled_jobs: int
    unfinished: Counter[InstanceStatus]
    due_instances: int
    # How long the oldest timer, retry, deadline or schedule has been overdue.
    lateness_seconds: float


async def check_liveness(runtime: Runtime) -> Liveness:
    database = runtime.database
    worker_count = await create_job_table(database).count_live_workers(HEARTBEAT_TIMEOUT)
    swept_at = await get_last_sweep_time(database)
    return Liveness(worker_count, _get_elapsed_seconds(runtime, swept_at) if swept_at else None)


async def load_installation_health(runtime: Runtime) -> InstallationHealth:
    database = runtime.database
    stalled_job_count = await create_job_table(database).count_stalled_jobs(HEARTBEAT_TIMEOUT)
    earliest_due_at = await find_earliest_due_time(runtime)
    return InstallationHealth(
        await check_liveness(runtime),
        await load_queue_depths(database),
        stalled_job_count,
        await count_unfinished(database),
        await count_due(database, runtime.clock.now()),
        _get_elapsed_seconds(runtime, earliest_due_at) if earliest_due_at else 0.0,
    )


def _get_elapsed_seconds(runtime: Runtime, since: datetime) -> float:
    return max((runtime.clock.now() - since).total_seconds(), 0.0)
