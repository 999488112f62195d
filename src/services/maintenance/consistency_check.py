"""Finds stuck instances and inconsistent rows, for `waypost doctor`.

It runs concurrently with live traffic, without locks or a database snapshot. Every row that an
instance depends on is inserted by a commit that increments its revision, and is deleted only after
the next such commit. A finding is therefore confirmed only if the revision is unchanged after the
related rows were read.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import timedelta
from functools import partial

from waypost.services.core.runtime import Runtime
from waypost.services.maintenance.consistency_rules import (
    ConsistencySnapshot,
    Finding,
    FindingKind,
    check_instance,
    iter_child_ids,
)
from waypost.services.templates import catalog
from waypost.store.instances.concurrency_slots import list_templates_with_pending, load_slot_usage
from waypost.store.instances.reads import load_revisions
from waypost.store.maintenance.batching import split_by_history_size
from waypost.store.maintenance.consistency_queries import (
    InstanceRow,
    QueuedJobs,
    count_executions,
    find_wrong_open_counts,
    list_ids_after,
    list_queued_arguments,
    load_activity_logs,
    load_event_waits,
    load_inboxes,
    load_instance_rows,
    load_jobs,
    load_open_executions,
    scan_call_jobs,
)
from waypost.store.models import Tenant
from waypost.store.queue.enqueue import JobName

BATCH_SIZE = 500
# A delay up to this long is treated as backlog, and not reported.
OVERDUE_THRESHOLD = timedelta(minutes=5)
# An instance that changes during this many consecutive checks is not stuck.
MAX_CONFIRMATION_ATTEMPTS = 3

# Takes instance ids, and the ids of the child instances that they wait for.
_JobLoader = Callable[[list[str], list[str]], Awaitable[QueuedJobs]]


class ConsistencyChecker:
    def __init__(
        self,
        runtime: Runtime,
        *,
        overdue_threshold: timedelta = OVERDUE_THRESHOLD,
        only_unfinished: bool = False,
    ) -> None:
        self.checked_count = 0
        self._runtime = runtime
        self._database = runtime.database
        self._overdue_threshold = overdue_threshold
        self._only_unfinished = only_unfinished
        self._cached_call_jobs: tuple[QueuedJobs, str | None] = (QueuedJobs(), "")

    async def iter_findings(self) -> AsyncIterator[Finding]:
        last_id, suspect_ids = "", list[str]()
        while True:
            ids = await list_ids_after(self._database, last_id, BATCH_SIZE, self._only_unfinished)
            self.checked_count += len(ids)
            findings_by_id, _ = await self._check_instances(ids, self._load_cached_call_jobs)
            suspect_ids += findings_by_id
            if len(suspect_ids) >= BATCH_SIZE or not ids:
                for finding in await self._confirm_findings(suspect_ids):
                    yield finding
                suspect_ids = []
            if not ids:
                break
            last_id = ids[-1]
        for tenant_id, template_id in await list_templates_with_pending(self._database):
            if id := await self._find_stuck_pending_instance(tenant_id, template_id):
                yield Finding(
                    FindingKind.NOT_ADMITTED,
                    id,
                    "A concurrency slot is free, but no job will admit the instance.",
                )
        for id, stored_count, actual_count in await find_wrong_open_counts(self._database):
            message = (
                f"The user's count of unfinished manual starts is {stored_count}, but should be "
                f"{actual_count}."
            )
            yield Finding(FindingKind.OPEN_COUNT_WRONG, id, message)

    async def _find_stuck_pending_instance(self, tenant_id: str, template_id: str) -> str | None:
        """Returns the next pending instance's id, if a slot is free and no job will admit it."""
        database, tenants = self._database, self._runtime.tenants
        tenant = await tenants.refresh_snapshot(tenant_id)
        limit = await catalog.get_max_running(tenant, template_id)
        slot_usage = await load_slot_usage(database, template_id, limit)
        is_stuck = (
            slot_usage.has_free_slot
            # An `ALIGN_CHILDREN` job can enqueue `ADMIT_PENDING`, so check the queue in that order.
            and not await list_queued_arguments(database, JobName.ALIGN_CHILDREN, "parent_id")
            and not await list_queued_arguments(
                database, JobName.ADMIT_PENDING, "template_id", [template_id]
            )
            and await load_slot_usage(database, template_id, limit) == slot_usage
            and await tenants.refresh_snapshot(tenant_id) is tenant
        )
        return slot_usage.next_queued_id if is_stuck else None

    async def _load_cached_call_jobs(self, ids: list[str], _child_ids: list[str]) -> QueuedJobs:
        """Returns a cached, possibly stale scan of call jobs, which have no index by instance."""
        first_unscanned_id = self._cached_call_jobs[1]
        if first_unscanned_id is not None and max(ids) >= first_unscanned_id:
            self._cached_call_jobs = await scan_call_jobs(self._database, min(ids))
        return self._cached_call_jobs[0]

    async def _confirm_findings(self, ids: list[str]) -> list[Finding]:
        """Checks `ids` again, and returns the findings whose rows' revisions are unchanged."""
        confirmed = []
        for _ in range(MAX_CONFIRMATION_ATTEMPTS):
            findings_by_id, dependencies = await self._check_instances(
                ids, partial(load_jobs, self._database)
            )
            dependency_ids = [row.id for id in findings_by_id for row in dependencies[id]]
            revisions = await load_revisions(self._database, dependency_ids)
            ids = []
            for id, findings in findings_by_id.items():
                if all(revisions.get(row.id) == row.revision for row in dependencies[id]):
                    confirmed += findings
                else:
                    ids.append(id)
        return confirmed

    async def _check_instances(
        self, ids: list[str], job_loader: _JobLoader
    ) -> tuple[dict[str, list[Finding]], dict[str, list[InstanceRow]]]:
        """Returns, by instance id, the unconfirmed findings and the rows that they depend on."""
        rows = await load_instance_rows(self._database, ids)
        findings_by_id = {
            id: [Finding(FindingKind.CONTRADICTION, id, "The instance's row can't be decoded.")]
            for id, row in rows.items()
            if row.state is None
        }
        dependencies = {id: [row] for id, row in rows.items()}
        for states in split_by_history_size(row.state for row in rows.values() if row.state):
            child_ids = [id for state in states for id in iter_child_ids(state)]
            snapshot = await self._load_snapshot(
                [state.origin.id for state in states], child_ids, job_loader
            )
            for state in states:
                id = state.origin.id
                if findings := check_instance(rows[id], state, snapshot):
                    findings_by_id[id] = findings
                    dependencies[id] += filter(
                        None, map(snapshot.children.get, iter_child_ids(state))
                    )
        return findings_by_id, dependencies

    async def _load_snapshot(
        self, ids: list[str], child_ids: list[str], job_loader: _JobLoader
    ) -> ConsistencySnapshot:
        database = self._database
        return ConsistencySnapshot(
            now=self._runtime.clock.now(),
            overdue_threshold=self._overdue_threshold,
            active_tenants={tenant.id for tenant in await Tenant.filter(active=True)},
            activity_logs=await load_activity_logs(database, ids),
            open_executions=await load_open_executions(database, ids),
            execution_counts=await count_executions(database, ids),
            inboxes=await load_inboxes(database, ids),
            event_waits=await load_event_waits(database, ids),
            children=await load_instance_rows(database, child_ids),
            jobs=await job_loader(ids, child_ids),
        )
