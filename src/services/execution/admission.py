"""Admits PENDING instances in FIFO order, as `maxRunning` and schedule overlap rules allow."""

from contextlib import suppress

from waypost.engine.core.errors import UserError
from waypost.engine.state.commands import Admit, Command
from waypost.services.core.runtime import Runtime
from waypost.services.execution.executor import CommandAttempt, execute_command
from waypost.services.templates import catalog
from waypost.store.db.write_batch import WriteBatch
from waypost.store.instances.concurrency_slots import (
    enqueue_admission,
    list_templates_with_pending,
    load_slot_usage,
)

# A longer queue is continued in another job, so that timer jobs can run in between.
MAX_ADMISSIONS_PER_JOB = 25


async def admit_pending(runtime: Runtime, tenant_id: str, template_id: str) -> None:
    database = runtime.database
    # Another process may have enqueued this job because it just raised `maxRunning`.
    tenant = await runtime.tenants.refresh_snapshot(tenant_id)
    max_running = await catalog.get_max_running(tenant, template_id)

    async def plan_admission(attempt: CommandAttempt) -> Command | None:
        current_max_running = await catalog.get_max_running(attempt.tenant, template_id)
        slot_usage = await load_slot_usage(database, template_id, current_max_running)
        if not slot_usage.has_free_slot or slot_usage.next_queued_id != attempt.state.origin.id:
            return None
        slot_usage.take_slot(attempt.batch)
        return Admit()

    for _ in range(MAX_ADMISSIONS_PER_JOB):
        async with runtime.states.lock_instance(template_id):
            slot_usage = await load_slot_usage(database, template_id, max_running)
            if not (tenant.active and slot_usage.has_free_slot and slot_usage.next_queued_id):
                return
            with suppress(UserError):
                await execute_command(runtime, slot_usage.next_queued_id, plan_admission)
    batch = WriteBatch()
    enqueue_admission(batch, tenant_id, template_id)
    await database.commit_batch(batch)


async def sweep_pending_instances(runtime: Runtime) -> None:
    """Admits instances that no ending instance will admit, as after a tenant is re-enabled."""
    for tenant_id, template_id in await list_templates_with_pending(runtime.database):
        await admit_pending(runtime, tenant_id, template_id)
