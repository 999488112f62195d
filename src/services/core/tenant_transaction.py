"""The transaction for every change to a tenant's users, credentials, secrets or templates."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from waypost.services.core.runtime import Runtime
from waypost.store.db.write_batch import WriteBatch
from waypost.store.queue.enqueue import JobName, enqueue_job
from waypost.store.tenants import audit, epochs


@dataclass(frozen=True)
class TenantTransaction:
    batch: WriteBatch
    tenant_id: str
    actor_id: str | None
    now: datetime

    def record_audit(self, action: str, subject_type: str, subject_id: str, **details: Any) -> None:
        subject = (subject_type, subject_id)
        audit.record_audit_entry(
            self.batch, self.tenant_id, self.now, self.actor_id, action, subject, details
        )

    def enqueue_assignee_refresh(self, *ids: str) -> None:
        """Enqueues a job that updates open tasks after a change to these users, groups or roles."""
        arguments = {"tenant_id": self.tenant_id, "ids": sorted(set(ids))}
        enqueue_job(self.batch, JobName.REFRESH_ASSIGNEES, arguments)


@asynccontextmanager
async def open_tenant_transaction(
    runtime: Runtime, tenant_id: str, actor_id: str | None
) -> AsyncIterator[TenantTransaction]:
    """Opens a transaction that advances the tenant's epoch, invalidating every process's cache.

    A tenant's transactions are serialized, so what is read in one stays valid until it commits.
    """
    async with runtime.database.open_transaction() as batch:
        await epochs.advance_epoch(batch, tenant_id)
        yield TenantTransaction(batch, tenant_id, actor_id, runtime.clock.now())
