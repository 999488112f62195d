"""Manages the calls of actions and sub-workflows: attempts, retries, fencing tokens and jobs."""

from dataclasses import dataclass
from datetime import timedelta
from zlib import crc32

from msgspec.structs import replace

from waypost.engine.core.errors import ErrorCode, StepError, StepFailure
from waypost.engine.core.json_values import Json, JsonObject, encode_json
from waypost.engine.definition.template import MAX_DURATION_SECONDS, RetryPolicy
from waypost.engine.definition.workflow import Workflow
from waypost.engine.expressions import CompiledValue
from waypost.engine.runtime.command_context import CommandContext
from waypost.engine.state.changes import Call, CallJob
from waypost.engine.state.commands import CallRef
from waypost.engine.state.execution_state import STEP_CALL_INDEX, OpenCall, OpenStep
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.lazy_history import InstanceScope, get_execution, get_item
from waypost.engine.state.records import ActivityAction, Execution, InstanceStatus, Item, StepStatus

DEFAULT_TIMEOUT_SECONDS = 300.0
# The maximum fraction added to a retry delay, so that simultaneous failures' retries are spread.
RETRY_JITTER = 0.1
# Caps `Retry-After`, so that a remote server cannot delay an instance indefinitely.
MAX_RETRY_AFTER_SECONDS = 86_400


@dataclass(frozen=True, slots=True)
class CompiledCall:
    """An action with its input template, queue, retry policy and timeout."""

    action: str
    queue: str
    input: CompiledValue
    retry: RetryPolicy
    timeout_seconds: float = DEFAULT_TIMEOUT_SECONDS


def get_next_call(workflow: Workflow, state: InstanceState, job: str) -> Call | None:
    """Returns the call that is assigned to `job`, regardless of the instance's status."""
    if (job_call := find_job_call(state, job)) is None:
        return None
    number, index, open_step = job_call
    call, compiled_call = open_step.calls[index], get_compiled_call(workflow, open_step)
    idempotency_key, item_index = (
        f"{state.origin.id}-{number}",
        None if index == STEP_CALL_INDEX else index,
    )
    record = (
        get_execution(state, number)
        if item_index is None
        else get_item(state, number, item_index, item_index + 1)
    )
    if item_index is not None:
        idempotency_key += f"-{item_index}"
    if record.input_revision:
        idempotency_key += f"-r{record.input_revision}"
    return Call(
        CallRef(number, item_index, call.token),
        open_step.step_id,
        compiled_call.action,
        record.input,
        record.secret_slots,
        record.attempt,
        call.crash_count,
        idempotency_key,
        compiled_call.timeout_seconds,
    )


def can_make_call(state: InstanceState, job: str) -> bool:
    if (job_call := find_job_call(state, job)) is None:
        return False
    _, index, open_step = job_call
    return _is_call_allowed(state, open_step, open_step.calls[index])


def is_current_attempt(state: InstanceState, ref: CallRef) -> bool:
    open_step = state.execution_state.steps.get(ref.execution) if state.execution_state else None
    call = open_step.calls.get(get_call_index(ref)) if open_step else None
    return call is not None and call.token == ref.token


def get_call_index(ref: CallRef) -> int:
    return STEP_CALL_INDEX if ref.item is None else ref.item


def find_job_call(state: InstanceState, job: str) -> tuple[int, int, OpenStep] | None:
    """Returns (execution number, key in `OpenStep.calls`, open step) for the call of `job`."""
    for number, open_step in state.execution_state.steps.items() if state.execution_state else ():
        for index, call in open_step.calls.items():
            if call.job == job:
                return number, index, open_step
    return None


def get_compiled_call(workflow: Workflow, open_step: OpenStep) -> CompiledCall:
    step = workflow.steps[open_step.step_id]
    compiled_call = step.compensation if open_step.is_compensation else step.compiled_call
    assert compiled_call, "A step with an open call must have `compiled_call` or `compensation`."
    return compiled_call


def begin_call(
    context: CommandContext,
    execution: Execution,
    compiled_call: CompiledCall,
    scope: InstanceScope,
    item: Item | None = None,
) -> None:
    """Opens a call with a zero failure count. The input is rendered once for all attempts."""
    record = item or execution
    _begin_attempt(context, record)
    is_rendered = record.input is None
    if item is None and (open_step := context.edit_open_step(execution)).input_outdated:
        refresh_input(context, record, compiled_call, scope)
        open_step.input_outdated, is_rendered = False, True
    if record.input is None:
        record.input, record.secret_slots = _render_input(context, compiled_call, scope)
    if (
        is_rendered
        and not execution.compensates
        and (undo := context.get_step(execution).compensation)
    ):
        execution.undo_snapshot = _snapshot_shared_reads(scope, compiled_call.input, undo.input)
    call = OpenCall(_allocate_serial(context), compiled_call.queue)
    context.edit_open_step(execution).calls[item.index if item else STEP_CALL_INDEX] = call


def refresh_input(
    context: CommandContext,
    record: Execution | Item,
    compiled_call: CompiledCall,
    scope: InstanceScope,
) -> None:
    """Renders `record.input` again, if it has one. A changed input gets a new idempotency key.

    On StepFailure, `record` keeps the previous input for comparison at the next retry.
    """
    if record.input is None:
        return
    rendered = _render_input(context, compiled_call, scope)
    if _is_input_different(record, rendered):
        record.input, record.secret_slots = rendered
        record.input_revision += 1


def has_changed_input(
    context: CommandContext, execution: Execution, compiled_call: CompiledCall
) -> bool:
    """Whether a retry of `execution` would send another input than its earlier attempts."""
    if not context.execution_state.steps[execution.number].input_outdated:
        return False
    try:
        return _is_input_different(execution, _render_input(context, compiled_call, context.scope))
    except StepFailure:
        return False


def _is_input_different(record: Execution | Item, rendered: tuple[Json, Json]) -> bool:
    # Compared as JSON, because `1 == True` in Python.
    return encode_json(rendered) != encode_json((record.input, record.secret_slots))


def _snapshot_shared_reads(
    scope: InstanceScope, first: CompiledValue, second: CompiledValue
) -> dict[str, JsonObject] | None:
    """Returns the variables and step outputs that both values read, by root and name."""
    snapshot: dict[str, JsonObject] = {}
    for root in ("variables", "stepOutputs"):
        key_sets = [
            {read.key for read in value.reads if read.root == root} for value in (first, second)
        ]
        # A key of None reads the whole root.
        named_keys = [
            {key for key in keys if key is not None} for keys in key_sets if None not in keys
        ]
        shared_keys = set.intersection(*named_keys) if named_keys else scope[root]
        if values := {
            name: scope[root][name] for name in sorted(shared_keys) if name in scope[root]
        }:
            snapshot[root] = values
    return snapshot or None


def _render_input(
    context: CommandContext, compiled_call: CompiledCall, scope: InstanceScope
) -> tuple[Json, Json]:
    """Returns the input and its secret slots. Raises StepFailure if it fails or is too large."""
    input, secret_slots = compiled_call.input.render_with_secret_slots(scope)
    size, limit = len(encode_json(input)), context.environment.limits.max_instance_bytes
    if size > limit:
        message = f"The step's input exceeds {limit:,} bytes (WAYPOST_MAX_INSTANCE_BYTES)."
        raise StepFailure(ErrorCode.DATA_TOO_LARGE.value, message)
    context.remaining_bytes -= size
    return input, secret_slots


def begin_next_attempt(context: CommandContext, execution: Execution, index: int) -> None:
    _begin_attempt(
        context,
        execution if index == STEP_CALL_INDEX else context.edit_item(execution.number, index),
    )
    calls = context.edit_open_step(execution).calls
    calls[index] = replace(calls[index], token=_allocate_serial(context), retry_at=None)


def schedule_retry(
    context: CommandContext,
    execution: Execution,
    item: Item | None,
    call: OpenCall,
    error: StepError,
    retry_after_seconds: float | None,
) -> bool:
    """Reopens the failed `call` with a `retry_at`. Returns False if its retries are exhausted."""
    open_step = context.edit_open_step(execution)
    policy = get_compiled_call(context.workflow, open_step).retry
    if call.failure_count >= policy.count:
        return False
    index = item.index if item else STEP_CALL_INDEX
    seed = f"{context.state.origin.id} {execution.number} {index} {call.failure_count}"
    requested_delay = min(retry_after_seconds or 0, MAX_RETRY_AFTER_SECONDS)
    retry_at = context.now + timedelta(
        seconds=max(_compute_retry_delay(policy, call.failure_count, seed), requested_delay)
    )
    open_step.calls[index] = OpenCall(
        _allocate_serial(context),
        call.queue,
        retry_at=retry_at,
        failure_count=call.failure_count + 1,
    )
    (item or execution).error = error
    context.record_attempt(execution, item, error)
    if item is None:
        details = {"attempt": execution.attempt, "code": error.code}
        details["retryAt"] = retry_at.isoformat()
        context.record_activity(ActivityAction.STEP_ATTEMPT_FAILED, execution, details)
    return True


def assign_jobs(context: CommandContext) -> None:
    """Assigns each call that is allowed now to `context.free_job`, or else to a new job."""
    steps = context.execution_state.steps
    # A new visit waits for the undo of an earlier one, which could otherwise revert its effect.
    cleanup_step_ids = {open_step.step_id for open_step in steps.values() if open_step.is_cleanup}
    for number, open_step in steps.items():
        if open_step.step_id in cleanup_step_ids and not open_step.is_cleanup:
            continue
        assigned_calls = {}
        for index, call in open_step.calls.items():
            is_assigned = call.job or call.child_id or call.retry_at
            if not is_assigned and _is_call_allowed(context.state, open_step, call):
                assigned_calls[index] = replace(call, job=_allocate_job(context, call.queue))
        if assigned_calls:
            steps[number] = replace(open_step, calls=open_step.calls | assigned_calls)


def _is_call_allowed(state: InstanceState, open_step: OpenStep, call: OpenCall) -> bool:
    if not open_step.is_cleanup:
        return state.status is InstanceStatus.RUNNING
    # After a worker crash, only repeating the call reveals whether there is an effect to undo.
    is_needed = open_step.is_compensation or call.crash_count > 0
    return is_needed and state.status in (InstanceStatus.RUNNING, InstanceStatus.CANCELLING)


def _allocate_job(context: CommandContext, queue: str) -> str:
    if context.free_job and context.free_job[1] == queue:
        job_name, context.free_job = context.free_job[0], None
    else:
        job_name = f"j{_allocate_serial(context)}"
        context.changes.jobs.append(CallJob(job_name, queue))
    return job_name


def _begin_attempt(context: CommandContext, record: Execution | Item) -> None:
    record.attempt += 1
    record.error = None
    if isinstance(record, Item):
        record.status, record.started_at, record.finished_at = (
            StepStatus.IN_PROGRESS,
            context.now,
            None,
        )
    elif record.attempt > 1:
        record.attempt_started_at = context.now


def _allocate_serial(context: CommandContext) -> int:
    """Returns the next number for a fencing token or a job name."""
    context.execution_state.last_serial += 1
    return context.execution_state.last_serial


def _compute_retry_delay(policy: RetryPolicy, failure_count: int, seed: str) -> float:
    """Returns the exponential backoff in seconds, with a jitter that is derived from `seed`."""
    max_delay = (
        MAX_DURATION_SECONDS if policy.max_delay_seconds is None else policy.max_delay_seconds
    )
    try:
        delay = policy.delay_seconds * policy.backoff**failure_count
    except OverflowError:
        delay = max_delay if policy.delay_seconds else 0
    return min(delay * (1 + RETRY_JITTER * crc32(seed.encode()) / 2**32), max_delay)
