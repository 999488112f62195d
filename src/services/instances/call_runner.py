"""The job that makes an instance's action calls outside any transaction and records results."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from waypost.actions import ActionContext
from waypost.engine.core.errors import ErrorCode, StepFailure, UserError
from waypost.engine.core.json_values import JsonObject
from waypost.engine.expressions import get_secret_names, inject_secrets
from waypost.engine.runtime.calls import can_make_call, get_next_call, is_current_attempt
from waypost.engine.state.changes import START_CHILD, Call
from waypost.engine.state.commands import Command, FinishCall, FinishCalls, HoldJob, ReclaimJob
from waypost.engine.state.instance_state import HistoryNotLoaded, HistoryPart, InstanceState
from waypost.services.core.runtime import Runtime
from waypost.services.execution.executor import (
    CommandAttempt,
    CommandPlanner,
    begin_attempt,
    execute_command,
)
from waypost.services.instances.sub_workflows import start_child
from waypost.services.secrets.service import load_secret_values
from waypost.services.tickets.actions import DATABASE_ACTIONS, lock_for_action
from waypost.store.db.batcher import Batcher
from waypost.store.db.database import describe_outage
from waypost.store.instances.reads import load_attempts
from waypost.store.instances.writes import build_attempt_prefix

log = logging.getLogger(__name__)

# After this time a job returns the branch's next call to the queue, where priority applies.
MAX_JOB_REUSE_SECONDS = 5
# Calls that have lost this many workers run one at a time, so that a call that crashes its worker
# does not also exhaust the attempts of the others.
SUSPECT_AFTER_CRASHES = 2
RESULTS_PER_COMMIT = 50


@dataclass(frozen=True, slots=True)
class JobLease:
    """A worker's lease on a job. It is lost permanently when the worker's heartbeat times out."""

    # Whether an earlier run of the job may have been interrupted.
    rescued: bool
    draining: Callable[[], bool]
    # Checks the worker's recent heartbeats, or queries the database if the argument is True.
    is_held: Callable[[bool], Awaitable[bool]]


async def make_calls(runtime: Runtime, instance_id: str, job: str, lease: JobLease) -> None:
    """Returns only when no call is assigned to `job`, or the lease is lost."""
    await _CallJobRunner(runtime, instance_id, job, lease).run()


class _CallJobRunner:
    def __init__(self, runtime: Runtime, instance_id: str, job_name: str, lease: JobLease) -> None:
        self._runtime = runtime
        self._instance_id = instance_id
        self._job_name = job_name
        self._lease = lease
        self._started_at = time.monotonic()
        self._was_result_rejected = False

    async def run(self) -> None:
        state = await _retry_during_outage(self._load_state)
        if state and self._lease.rescued:
            state = await self._reclaim_call(state)
        while state:
            state = await _retry_during_outage(partial(self._make_next_call, state))

    async def _reclaim_call(self, state: InstanceState) -> InstanceState | None:
        """Repeats the call with a new fencing token, which invalidates the earlier run's result."""
        _, call = await _retry_during_outage(partial(self._load_next_call, state))
        if call is None:
            return None
        is_suspect = call.crash_count >= SUSPECT_AFTER_CRASHES
        async with self._runtime.suspect_call_lock if is_suspect else nullcontext():
            reclaimed_state = await _retry_during_outage(
                partial(self._send_command_if_held, ReclaimJob(self._job_name))
            )
            return reclaimed_state and await _retry_during_outage(
                partial(self._make_next_call, reclaimed_state)
            )

    async def _make_next_call(self, state: InstanceState) -> InstanceState | None:
        runtime, id = self._runtime, self._instance_id
        attempt, call = await self._load_next_call(state)
        # The lease is checked after the state is read, so that a worker that was suspended cannot
        # use its successor's fencing token.
        if call is None or not await self._lease.is_held(self._was_result_rejected):
            return None
        if not can_make_call(state, self._job_name):
            return await self._send_command_if_held(HoldJob(self._job_name))
        if call.action == START_CHILD or call.action in DATABASE_ACTIONS:
            async with lock_for_action(runtime, attempt.tenant.id, call.action):
                new_state = await _execute_if_current(
                    runtime, id, _plan_database_action(call, self._can_reuse_job)
                )
        else:
            result = await _run_external_call(attempt, call, self._can_reuse_job)
            new_state = await _retry_during_outage(partial(_record_result, runtime, id, result))
        self._was_result_rejected = new_state is None
        if new_state is None:
            log.info("A late result was rejected", extra={"instance_id": id})
        # The rejected result may repeat a commit that succeeded unacknowledged and assigned the job
        # another call, so reload the state.
        return new_state or await _retry_during_outage(self._load_state)

    async def _load_next_call(self, state: InstanceState) -> tuple[CommandAttempt, Call | None]:
        attempt = await begin_attempt(self._runtime, state)
        return attempt, await attempt.run_with_lazy_loading(
            partial(get_next_call, attempt.workflow, job=self._job_name)
        )

    async def _send_command_if_held(self, command: Command) -> InstanceState | None:
        async def plan_command(_: CommandAttempt) -> Command | None:
            return command if await self._lease.is_held(False) else None

        return await _execute_if_current(self._runtime, self._instance_id, plan_command)

    def _load_state(self) -> Awaitable[InstanceState | None]:
        return self._runtime.states.load_current(self._instance_id)

    def _can_reuse_job(self) -> bool:
        return (
            time.monotonic() - self._started_at < MAX_JOB_REUSE_SECONDS
            and not self._lease.draining()
        )


async def _execute_if_current(
    runtime: Runtime, instance_id: str, planner: CommandPlanner
) -> InstanceState | None:
    """Returns None if the call or its instance no longer exists."""
    try:
        return (await execute_command(runtime, instance_id, planner)).state
    except UserError as error:
        if error.code not in (ErrorCode.STEP_NOT_OPEN, ErrorCode.NOT_FOUND):
            raise
        return None


def _record_result(
    runtime: Runtime, instance_id: str, result: FinishCall
) -> Awaitable[InstanceState | None]:
    """Commits `result`, batched into one command with the instance's concurrent results."""
    if (batcher := runtime.call_result_batchers.get(instance_id)) is None:
        batcher = Batcher(partial(_record_result_batch, runtime, instance_id), RESULTS_PER_COMMIT)
        runtime.call_result_batchers[instance_id] = batcher
    return batcher.submit_request(result)


async def _record_result_batch(
    runtime: Runtime, instance_id: str, results: list[FinishCall]
) -> list[InstanceState | None]:
    """Returns the new state for each accepted result, and None for each stale one."""
    is_current: list[bool] = []

    async def plan_command(attempt: CommandAttempt) -> Command:
        is_current[:] = [is_current_attempt(attempt.state, result.call) for result in results]
        return FinishCalls(tuple(results))

    state = await _execute_if_current(runtime, instance_id, plan_command)
    return [state if state and is_current[index] else None for index in range(len(results))]


def _plan_database_action(call: Call, can_reuse_job: Callable[[], bool]) -> CommandPlanner:
    """Plans a database-only call, whose writes and result commit atomically."""

    async def plan_command(attempt: CommandAttempt) -> Command:
        if not is_current_attempt(attempt.state, call.ref):
            raise UserError(ErrorCode.STEP_NOT_OPEN, "The attempt was cancelled or reclaimed.")
        started_at = attempt.runtime.clock.now()
        try:
            if call.action == START_CHILD:
                return await start_child(attempt, call)
            output = await DATABASE_ACTIONS[call.action].perform(attempt, call.input)
        except StepFailure as failure:
            return _build_failure_command(call, started_at, failure)
        return FinishCall(call.ref, started_at, output, reuse_job=can_reuse_job())

    return plan_command


async def _run_external_call(
    attempt: CommandAttempt, call: Call, can_reuse_job: Callable[[], bool]
) -> FinishCall:
    started_at = attempt.runtime.clock.now()
    try:
        output = await _invoke_action(attempt, call)
    except StepFailure as failure:
        return _build_failure_command(call, started_at, failure)
    return FinishCall(call.ref, started_at, output, reuse_job=can_reuse_job())


def _build_failure_command(call: Call, started_at: datetime, failure: StepFailure) -> FinishCall:
    return FinishCall(
        call.ref,
        started_at,
        error=failure.error,
        retryable=failure.retryable,
        retry_after_seconds=failure.retry_after_seconds,
    )


async def _invoke_action(attempt: CommandAttempt, call: Call) -> JsonObject:
    runtime, origin = attempt.runtime, attempt.state.origin
    input, secret_values = call.input, {}
    if call.secret_slots:
        secret_values = await load_secret_values(
            runtime, origin.tenant_id, get_secret_names(call.secret_slots)
        )
        input = inject_secrets(input, call.secret_slots, secret_values)
    variables: JsonObject = {}
    if runtime.registry.needs_variables(call.action):
        await attempt.load_history(HistoryNotLoaded(parts={HistoryPart.VARIABLES}))
        variables = attempt.state.variables
    context = ActionContext(
        instance_id=origin.id,
        tenant_id=origin.tenant_id,
        step_id=call.step_id,
        trigger=origin.trigger,
        variables=variables,
        attempt=call.attempt,
        idempotency_key=call.idempotency_key,
        completed_indexes=await _load_completed_indexes(attempt, call),
    )
    return await runtime.registry.run_action(
        call.action, input, context, secrets=secret_values, timeout_seconds=call.timeout_seconds
    )


async def _load_completed_indexes(command_attempt: CommandAttempt, call: Call) -> frozenset[int]:
    """Returns the indexes that earlier attempts with `call.idempotency_key` completed."""
    if call.attempt == 1 or not command_attempt.runtime.registry.uses_checkpoints(call.action):
        return frozenset()
    attempt_prefix = build_attempt_prefix(
        command_attempt.state.origin.id, call.ref.execution, call.ref.item
    )
    attempts = await load_attempts(command_attempt.runtime.database, [attempt_prefix])
    return frozenset(
        index
        for attempt in attempts.get(attempt_prefix, ())
        if (checkpoint := attempt.error.checkpoint)
        and checkpoint.idempotency_key == call.idempotency_key
        for index in checkpoint.completed_indexes
    )


async def _retry_during_outage[Answer](operation: Callable[[], Awaitable[Answer]]) -> Answer:
    """Retries during a database outage, which must neither lose a result nor count as a crash."""
    while True:
        try:
            return await operation()
        except Exception as error:
            if not describe_outage(error):
                raise
        await asyncio.sleep(0.25)
