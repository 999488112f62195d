"""Executes a command on an instance: load, advance, commit, and retry on a conflict."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from waypost.engine.definition.workflow import Workflow
from waypost.engine.interpreter.advance import advance_instance
from waypost.engine.state.changes import Changes, Environment
from waypost.engine.state.commands import Command, Migrate, StepCommand
from waypost.engine.state.instance_state import HistoryNotLoaded, HistoryPart, InstanceState
from waypost.engine.state.lazy_call import LazyCall
from waypost.services.core.actors import build_not_found_error
from waypost.services.core.retry import retry_on_conflict
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_cache import TenantSnapshot
from waypost.services.execution.reporting import report_transition
from waypost.services.execution.side_effects import add_side_effects
from waypost.store.db.write_batch import ConflictError, WriteBatch
from waypost.store.instances.reads import load_missing_history
from waypost.store.instances.writes import record_changes
from waypost.store.tenants import epochs

log = logging.getLogger(__name__)

# After this many queries for single values, one query for all of them is cheaper.
MAX_PARTIAL_LOADS = 4


@dataclass
class CommandAttempt:
    """One attempt at a command. Writes added to `batch` commit atomically with the command."""

    runtime: Runtime
    tenant: TenantSnapshot
    workflow: Workflow
    state: InstanceState
    batch: WriteBatch = field(default_factory=WriteBatch)

    async def run_with_lazy_loading[Result](
        self, operation: Callable[[InstanceState], Result]
    ) -> Result:
        """Calls `operation`, loading any missing history into `state` until it succeeds."""
        call = LazyCall(self.state.origin.id, lambda: operation(self.state))
        for load_count, missing in enumerate(call, 1):
            if load_count > MAX_PARTIAL_LOADS:
                missing.parts |= {HistoryPart.VARIABLES} if missing.variables else set()
                missing.parts |= {HistoryPart.OUTPUTS} if missing.outputs else set()
            await self.load_history(missing)
        return call.result

    async def load_history(self, missing_history: HistoryNotLoaded) -> None:
        self.state = await load_missing_history(self.runtime.database, self.state, missing_history)

    async def apply_command(self, command: Command) -> Changes:
        """Computes the changes of `command`, and adds them and their side effects to `batch`."""
        runtime = self.runtime
        if isinstance(command, StepCommand) and command.execution not in self.state.executions:
            if not 1 <= command.execution <= self.state.execution_count:
                raise build_not_found_error("step execution")
            await self.load_history(HistoryNotLoaded(executions={command.execution}))
        environment = Environment(
            runtime.clock.now(),
            await self.tenant.get_directory(),
            runtime.settings.limits,
            self.tenant.suspensions,
        )
        changes = await self.run_with_lazy_loading(
            lambda state: advance_instance(self.workflow, state, command, environment)
        )
        if changes.state.revision != self.state.revision:
            workflow = command.target if isinstance(command, Migrate) else self.workflow
            record_changes(self.batch, self.state, changes, workflow.template.name)
            epochs.require_epoch(self.batch, self.tenant.id, self.tenant.epoch)
            await add_side_effects(runtime, self.tenant, workflow, self.state, changes, self.batch)
        return changes


# Authorizes and returns the command, or returns None if there is nothing to do.
CommandPlanner = Callable[[CommandAttempt], Awaitable[Command | None]]


async def begin_attempt(runtime: Runtime, state: InstanceState) -> CommandAttempt:
    tenant = await runtime.tenants.get_snapshot(state.origin.tenant_id)
    return CommandAttempt(runtime, tenant, await runtime.workflows.get_for_instance(state), state)


def create_constant_planner(command: Command) -> CommandPlanner:
    async def plan_command(_: CommandAttempt) -> Command:
        return command

    return plan_command


async def send_command(runtime: Runtime, instance_id: str, command: Command) -> Changes:
    return await execute_command(runtime, instance_id, create_constant_planner(command))


async def execute_command(runtime: Runtime, instance_id: str, planner: CommandPlanner) -> Changes:
    """Calls `planner` once per attempt, and returns when its command has been committed."""
    states = runtime.states

    async def run_attempt(attempt_index: int) -> Changes | None:
        state = states.get_cached(instance_id) or await states.load_current(instance_id)
        if state is None:
            raise build_not_found_error("instance")
        attempt = await begin_attempt(runtime, state)
        try:
            command = await planner(attempt)
            changes = await attempt.apply_command(command) if command else Changes(attempt.state)
        except Exception:
            # The error may come from a stale cache, and no commit will detect that.
            if await _is_still_current(attempt):
                raise
            return None
        if changes.state.revision == state.revision:
            return changes if await _is_still_current(attempt) else None
        return changes if await commit_attempt(attempt, changes, attempt_index) else None

    async with states.lock_instance(instance_id):
        return await retry_on_conflict(run_attempt)


async def commit_attempt(attempt: CommandAttempt, changes: Changes, attempt_index: int) -> bool:
    """Returns False on a conflict, after evicting the cached state so that a retry reloads it."""
    runtime, instance_id = attempt.runtime, changes.state.origin.id
    try:
        await runtime.database.commit_batch(attempt.batch)
    except ConflictError as conflict:
        runtime.states.evict_state(instance_id)
        level = logging.WARNING if attempt_index > 10 else logging.DEBUG
        log.log(level, "Instance %s: %s", instance_id, conflict)
        await runtime.tenants.refresh_snapshot(attempt.tenant.id)
        await asyncio.sleep(random.random() * 0.002 * attempt_index)
        return False
    runtime.states.store_state(changes.state)
    report_transition(runtime, attempt.state, changes)
    return True


async def _is_still_current(attempt: CommandAttempt) -> bool:
    """Whether the database still has the revision and the tenant epoch that `attempt` read."""
    runtime, instance_id = attempt.runtime, attempt.state.origin.id
    latest_state = await runtime.states.load_current(instance_id)
    if latest_state is None or latest_state.revision != attempt.state.revision:
        runtime.states.evict_state(instance_id)
        return False
    return await runtime.tenants.refresh_snapshot(attempt.tenant.id) is attempt.tenant
