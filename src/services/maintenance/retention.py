"""The periodic sweep: records its own heartbeat, and deletes instances past their retention."""

import logging
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from datetime import datetime, timedelta

from waypost.services.attachments.lifecycle import delete_for_instances
from waypost.services.core.runtime import Runtime
from waypost.store.db.database import Database
from waypost.store.db.write_batch import ConflictError, WriteBatch
from waypost.store.instances.reads import load_summaries
from waypost.store.maintenance import retention
from waypost.store.maintenance.batching import split_by_history_size
from waypost.store.models import Tenant
from waypost.store.tenants import audit

log = logging.getLogger(__name__)

# Shorter than the sweep interval, so that sweeps don't overlap. The next one continues the backlog.
MAX_SWEEP_SECONDS = 30


async def run_sweep(runtime: Runtime) -> None:
    """Records the sweep time and deletes expired instances. Runs once a minute."""
    batch = WriteBatch()
    retention.record_sweep_time(batch, runtime.clock.now())
    await runtime.database.commit_batch(batch)
    if deleted_count := await apply_retention(runtime, max_seconds=MAX_SWEEP_SECONDS):
        log.info("Deleted %d instances that were past WAYPOST_RETENTION_DAYS", deleted_count)


async def get_last_sweep_time(database: Database) -> datetime | None:
    return await retention.load_last_sweep_time(database)


async def count_expired(runtime: Runtime) -> int:
    return sum([len(ids) async for _, ids in _iter_expired_batches(runtime)])


async def apply_retention(runtime: Runtime, max_seconds: float = float("inf")) -> int:
    """Deletes expired instances for about `max_seconds` at most, and returns their number."""
    deleted_count, deadline = 0, time.monotonic() + max_seconds
    async with aclosing(_iter_expired_batches(runtime)) as batches:
        async for tenant_id, ids in batches:
            states = await load_summaries(runtime.database, ids)
            for batch in split_by_history_size(states.values()):
                deleted_count += await _delete_batch(
                    runtime, tenant_id, [state.origin.id for state in batch]
                )
                if time.monotonic() > deadline:
                    return deleted_count
    return deleted_count


async def _iter_expired_batches(runtime: Runtime) -> AsyncGenerator[tuple[str, list[str]]]:
    if (days := runtime.settings.retention_days) is None:
        return
    # The cap keeps the date within the range of `datetime`.
    cutoff = runtime.clock.now() - timedelta(days=min(days, 365_000))
    for tenant in await Tenant.filter(active=True):
        async for ids in retention.iter_expired_batches(runtime.database, tenant.id, cutoff):
            yield tenant.id, ids


async def _delete_batch(runtime: Runtime, tenant_id: str, ids: list[str]) -> int:
    # Delete the attachments first, because they can only be found through their instances.
    await delete_for_instances(ids)
    batch = WriteBatch()
    retention.delete_instances(batch, ids)
    details = {"count": len(ids), "retentionDays": runtime.settings.retention_days}
    subject = ("TENANT", tenant_id)
    audit.record_audit_entry(
        batch, tenant_id, runtime.clock.now(), None, "INSTANCES_DELETED", subject, details
    )
    try:
        await runtime.database.commit_batch(batch)
    except ConflictError:
        # A concurrent sweep deleted them.
        return 0
    for id in ids:
        runtime.states.evict_state(id)
    return len(ids)
