"""Implements the `status`, `sweep` and `doctor` commands."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict

from waypost import logs
from waypost.cli.support.output import escape_terminal_text, print_json, print_table
from waypost.jobs.health import load_installation_health
from waypost.jobs.supervisor import rescue_stalled
from waypost.services.bootstrap import open_runtime
from waypost.services.core.runtime import Runtime
from waypost.services.maintenance.consistency_check import ConsistencyChecker
from waypost.services.maintenance.retention import apply_retention, count_expired
from waypost.services.triggers.timers import find_earliest_due_time, fire_due
from waypost.settings import Settings, SetupError
from waypost.store.db.database import describe_outage
from waypost.store.db.sqlite_readonly import require_database_file


async def print_status(settings: Settings, as_json: bool) -> bool:
    async with _open_installation(settings) as runtime:
        health = await load_installation_health(runtime)
    liveness = health.liveness
    problems = [
        *([] if liveness.workers else ["No worker is running."]),
        *(["No sweep has run for over five minutes."] if liveness.is_sweep_late else []),
    ]
    if as_json:
        print_json(
            {
                "database": runtime.database.dialect,
                "workers": liveness.workers,
                "secondsSinceSweep": liveness.seconds_since_sweep,
                "unfinishedInstances": health.unfinished,
                "dueInstances": health.due_instances,
                "oldestDueSeconds": health.lateness_seconds,
                "stalledJobs": health.stalled_jobs,
                "queues": [asdict(depth) for depth in health.queues],
                "troubles": problems,
            }
        )
        return not problems
    seconds_since_sweep = liveness.seconds_since_sweep
    unfinished = [
        f"{count:,} {status.lower()}" for status, count in sorted(health.unfinished.items())
    ]
    lateness_text = (
        f", the oldest for {health.lateness_seconds:,.1f} s" if health.lateness_seconds else ""
    )
    for name, value in (
        ("Database", "Postgres" if settings.database_url else settings.sqlite_file),
        ("Workers", liveness.workers),
        (
            "Last sweep",
            "never" if seconds_since_sweep is None else f"{seconds_since_sweep:,.0f} s ago",
        ),
        ("Unfinished", ", ".join(unfinished) or "none"),
        ("Due now", f"{health.due_instances:,}{lateness_text}"),
        ("Stalled jobs", health.stalled_jobs),
    ):
        print(f"{name:<14}{value}")
    if health.queues:
        print()
        rows = [
            (depth.queue, depth.ready, depth.scheduled, depth.running) for depth in health.queues
        ]
        print_table(("Queue", "Ready", "Scheduled", "Running"), rows)
    if problems:
        print("", *problems, sep="\n")
    return not problems


async def run_maintenance_sweep(settings: Settings, dry_run: bool, as_json: bool) -> None:
    async with _open_installation(settings) as runtime:
        started_at, health = runtime.clock.now(), await load_installation_health(runtime)
        if dry_run:
            stalled_count, expired_count = health.stalled_jobs, await count_expired(runtime)
        else:
            stalled_count = await rescue_stalled(runtime.database)
            while (
                earliest_due_at := await find_earliest_due_time(runtime)
            ) and earliest_due_at <= started_at:
                await fire_due(runtime)
            expired_count = await apply_retention(runtime)
    if as_json:
        counts = {"dueInstances": health.due_instances, "stalledJobs": stalled_count}
        print_json({"dryRun": dry_run, **counts, "expiredInstances": expired_count})
        return
    wake_verb, requeue_verb, delete_verb = (
        ("Would wake", "Would requeue", "Would delete")
        if dry_run
        else ("Woke", "Requeued", "Deleted")
    )
    print(f"{wake_verb} {health.due_instances:,} instances that were due.")
    print(f"{requeue_verb} {stalled_count:,} stalled jobs.")
    if days := settings.retention_days:
        print(f"{delete_verb} {expired_count:,} instances that finished over {days:g} days ago.")
    else:
        print("Retention is off (WAYPOST_RETENTION_DAYS).")


async def print_findings(settings: Settings, only_unfinished: bool, as_json: bool) -> bool:
    """Streams the findings, which may not fit in memory. Returns True if there are none."""
    finding_count = 0
    async with _open_installation(settings) as runtime:
        checker = ConsistencyChecker(runtime, only_unfinished=only_unfinished)
        async for finding in checker.iter_findings():
            finding_count += 1
            kind, id, message = finding.kind, finding.subject_id, finding.message
            if as_json:
                print_json({"kind": kind, "subjectId": id, "message": message})
            else:
                print(escape_terminal_text(f"{id}  {kind}  {message}"), flush=True)
    if as_json:
        print_json({"examined": checker.checked_count, "findings": finding_count})
    else:
        print(
            f"Examined {checker.checked_count:,} instances; problems found: "
            f"{finding_count or 'none'}."
        )
    return not finding_count


@asynccontextmanager
async def _open_installation(settings: Settings) -> AsyncIterator[Runtime]:
    logs.configure_logging(settings)
    if not settings.database_url:
        require_database_file(settings.sqlite_file)
    try:
        async with open_runtime(settings) as runtime:
            yield runtime
    except Exception as error:
        if isinstance(error, SetupError) or not (reason := describe_outage(error)):
            raise
        raise SetupError(reason) from None
