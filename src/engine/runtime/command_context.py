"""The working copy of an instance's state during one command, and the operations on it."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from waypost.engine.core.errors import ErrorCode, StepError, StepFailure, UserError
from waypost.engine.core.json_values import Json, JsonObject, encode_json, validate_size
from waypost.engine.graph.token_flow import ExitKind, FlowState, TokenFlow
from waypost.engine.state.changes import Changes, Environment, NotificationKind, NotificationRequest
from waypost.engine.state.execution_state import (
    STEP_CALL_INDEX,
    ExecutionState,
    InvariantViolation,
    OpenStep,
)
from waypost.engine.state.instance_state import ABSENT, HistoryPart, InstanceState
from waypost.engine.state.lazy_history import (
    ITEM_PAGE_SIZE,
    InstanceScope,
    LazyMapping,
    get_execution,
    get_item,
)
from waypost.engine.state.records import (
    OPEN_STEP_STATUSES,
    Activity,
    ActivityAction,
    Attempt,
    Execution,
    InstanceStatus,
    Item,
    Outcome,
    StepStatus,
)

if TYPE_CHECKING:
    from waypost.engine.definition.workflow import Workflow
    from waypost.engine.steps.base import Step

# A command opens no more visits after either limit, so that its commit holds locks only briefly.
MAX_VISITS_PER_COMMIT = 250
MAX_BYTES_PER_COMMIT = 4 * 2**20


class CommandContext:
    """Copy-on-write: the `edit_*` methods return private copies, which callers mutate in place."""

    def __init__(
        self,
        workflow: Workflow,
        initial_state: InstanceState,
        environment: Environment,
        actor_id: str | None,
    ) -> None:
        self.workflow = workflow
        self.initial_state = initial_state
        self.environment = environment
        self.now = environment.now
        self.actor_id = actor_id
        self.execution_state = (
            initial_state.execution_state.copy()
            if initial_state.execution_state
            else ExecutionState(FlowState())
        )
        self.flow = TokenFlow(workflow.graph, self.execution_state.flow)
        self.state = state = replace(
            initial_state,
            execution_state=initial_state.execution_state and self.execution_state,
            variables=dict(initial_state.variables),
            outputs=dict(initial_state.outputs),
            executions=dict(initial_state.executions),
            items=dict(initial_state.items),
        )
        self.changes = Changes(state)
        self.variables = LazyMapping(
            state.variables, HistoryPart.VARIABLES, HistoryPart.VARIABLES in state.loaded_parts
        )
        self.outputs = LazyMapping(
            state.outputs, HistoryPart.OUTPUTS, HistoryPart.OUTPUTS in state.loaded_parts
        )
        roots = {
            "trigger": state.origin.trigger,
            "variables": self.variables,
            "stepOutputs": self.outputs,
            "now": environment.now,
        }
        self.scope = InstanceScope(roots, state, environment, workflow.template.name)
        self.remaining_visits = MAX_VISITS_PER_COMMIT
        self.remaining_bytes = MAX_BYTES_PER_COMMIT
        # `Token.previous_user` for the step that is being entered.
        self.previous_user: str | None = None
        # The name and queue of a job that has finished its call and can make another.
        self.free_job: tuple[str, str] | None = None
        # The error with which this command failed the instance, and the id of the failed step.
        self.failure: tuple[StepError, str | None] | None = None
        self._copied_steps: set[int] = set()

    @property
    def is_running(self) -> bool:
        return self.state.status is InstanceStatus.RUNNING

    @property
    def has_commit_budget(self) -> bool:
        return self.remaining_visits > 0 and self.remaining_bytes > 0

    @property
    def is_done(self) -> bool:
        return self.flow.is_finished and not self.execution_state.steps

    def get_step(self, execution: Execution) -> Step:
        return self.workflow.steps[execution.step_id]

    def create_execution(self, step: Step, visit: int) -> Execution:
        self.remaining_visits -= 1
        number = self.state.execution_count = self.state.execution_count + 1
        execution = Execution(
            number, step.id, step.name, step.type, visit, StepStatus.IN_PROGRESS, self.now
        )
        self.state.executions[number] = self.changes.executions[number] = execution
        return execution

    def edit_execution(self, number: int) -> Execution:
        if (execution := self.changes.executions.get(number)) is None:
            execution = replace(get_execution(self.state, number))
            self._verify_execution(execution)
            self.state.executions[number] = self.changes.executions[number] = execution
        return execution

    def edit_item(self, number: int, index: int) -> Item:
        item_key = number, index
        if (item := self.changes.items.get(item_key)) is None:
            item_counts = self.execution_state.steps[number].items
            page_end = min(index + ITEM_PAGE_SIZE, item_counts.total if item_counts else 0)
            item = replace(get_item(self.state, number, index, page_end))
            self.state.items[item_key] = self.changes.items[item_key] = item
        return item

    def edit_open_step(self, execution: Execution) -> OpenStep:
        """Returns a mutable `OpenStep` for `execution`, creating it on the first call."""
        number, steps = execution.number, self.execution_state.steps
        if number not in steps:
            steps[number] = OpenStep(execution.step_id, self.previous_user)
        elif number not in self._copied_steps:
            steps[number] = steps[number].copy()
        self._copied_steps.add(number)
        return steps[number]

    def record_activity(
        self,
        action: ActivityAction,
        execution: Execution | None = None,
        details: JsonObject | None = None,
        actor_id: str | None = None,
    ) -> None:
        sequence = self.state.sequence = self.state.sequence + 1
        number, step_id = (execution.number, execution.step_id) if execution else (None, None)
        self.changes.activities.append(
            Activity(sequence, action, self.now, number, step_id, actor_id, details)
        )

    def record_command(
        self, action: ActivityAction, execution: Execution | None = None, **details: object
    ) -> None:
        """Records an activity attributed to the command's actor, omitting None `details`."""
        present_details = {key: value for key, value in details.items() if value is not None}
        self.record_activity(action, execution, present_details or None, self.actor_id)

    def record_attempt(self, execution: Execution, item: Item | None, error: StepError) -> None:
        if item:
            index, attempt, started_at = item.index, item.attempt, item.started_at
        else:
            index, attempt, started_at = None, execution.attempt, execution.attempt_started_at
        started_at = started_at or execution.started_at
        failed_attempt = Attempt(execution.number, index, attempt, started_at, self.now, error)
        self.changes.attempts.append(failed_attempt)

    def notify_users(
        self,
        user_ids: Iterable[str | None],
        kind: NotificationKind,
        subject: str,
        message: str,
        execution: Execution | None = None,
    ) -> None:
        people = (self.environment.directory.find_person(user_id) for user_id in user_ids)
        if active_ids := tuple({person.id: None for person in people if person and person.active}):
            number = execution.number if execution else None
            notification = NotificationRequest(
                active_ids, kind, " ".join(subject.split()), message, number
            )
            self.changes.notifications.append(notification)

    def list_permission_holder_ids(self, permission: str) -> list[str]:
        return [
            person.id for person in self.environment.directory.list_permission_holders(permission)
        ]

    def set_variables(self, values: JsonObject, reserved_bytes: int = 0) -> None:
        """Raises UserError, with no change, unless `values` plus `reserved_bytes` fit the limit."""
        # Subtracting 1 makes sizes additive: each entry counts one delimiter, `,` or `}`.
        size = validate_size(values, "What the step sets", self.environment.limits) - 1
        get_variable = self.variables.get
        old_values = {
            name: value for name in values if (value := get_variable(name, ABSENT)) is not ABSENT
        }
        self._update_data_size(
            size, len(encode_json(old_values)) - 1 if old_values else 0, reserved_bytes
        )
        self.state.variables.update(values)
        self.changes.variables.update(values)

    def set_output(self, execution: Execution, output: JsonObject, size: int | None = None) -> None:
        """Raises UserError, with no change, if `output` exceeds a size limit."""
        if size is None:
            size = validate_size(output, "The step's output", self.environment.limits)
        open_step = self.execution_state.steps.get(execution.number)
        if not (open_step and open_step.is_superseded):
            is_repeated = execution.visit > 1 or execution.output is not None
            old_output = self.outputs.get(execution.step_name) if is_repeated else None
            self._update_data_size(size, len(encode_json(old_output)) if old_output else 0)
            self.state.outputs[execution.step_name] = output
            if is_repeated:
                self._mark_earlier_visits_superseded(execution)
        execution.output = output

    def complete_step(
        self,
        execution: Execution,
        targets: Sequence[str],
        action: ActivityAction = ActivityAction.STEP_COMPLETED,
        details: JsonObject | None = None,
    ) -> None:
        self.close_execution(execution, StepStatus.COMPLETED)
        execution.outcome = execution.outcome or Outcome.COMPLETED
        self.record_activity(action, execution, details, execution.completed_by_id)
        self.flow.exit_step(execution.number, targets, ExitKind.ORDINARY, execution.completed_by_id)

    def fail_step(
        self,
        execution: Execution,
        error: StepError,
        output: JsonObject | None = None,
        details: JsonObject | None = None,
    ) -> None:
        """Follows the step's `onError` edges, or fails the instance if it has none."""
        step = self.get_step(execution)
        if execution.attempt:
            self.record_attempt(execution, None, error)
        execution.error = error
        execution.outcome = execution.outcome or Outcome.FAILED
        details = {"code": error.code, **(details or {})}
        self.record_activity(
            ActivityAction.STEP_FAILED, execution, details, execution.completed_by_id
        )
        if output or step.on_error:
            self.set_error_output(execution, error, output)
        if step.on_error:
            self.close_execution(execution, StepStatus.FAILED)
            user_id = execution.completed_by_id
            self.flow.exit_step(execution.number, step.on_error, ExitKind.FAILED, user_id)
        else:
            self.halt_step(execution, StepStatus.FAILED, error)

    def set_error_output(
        self, execution: Execution, error: StepError, extra_output: JsonObject | None = None
    ) -> None:
        error_details = {"code": error.code, "message": error.message}
        output = build_step_output(execution, {**(extra_output or {}), "error": error_details})
        # Cap the counted size: a handler needs the error even if the instance is at its size limit.
        limit = self.environment.limits.max_instance_bytes
        size = min(len(encode_json(output)), max(limit - self.state.data_bytes, 0))
        self.set_output(execution, output, size)

    def halt_step(self, execution: Execution, status: StepStatus, error: StepError) -> None:
        """Closes `execution` and fails the instance, but keeps the visit's token for a retry."""
        open_step = self.edit_open_step(execution)
        self.close_execution(execution, status)
        execution.error = error
        self.execution_state.steps[execution.number] = OpenStep(
            open_step.step_id,
            open_step.previous_user,
            error,
            items=open_step.items,
            is_superseded=open_step.is_superseded,
            is_compensation=open_step.is_compensation,
            late_output=open_step.late_output,
            input_outdated=open_step.input_outdated,
        )
        self.stop_instance(error, execution.step_id)

    def stop_instance(self, error: StepError, step_id: str | None) -> None:
        """Fails a running instance. A paused instance fails when it is resumed."""
        if self.is_running:
            self.state.status, self.execution_state.stopped_at = InstanceStatus.FAILED, self.now
            self.failure = error, step_id

    def set_error(self, error: StepError | None, step_id: str | None = None) -> None:
        self.state.error_code = error.code if error else None
        self.state.error_message = error.message if error else None
        self.state.error_step_id = step_id

    def withdraw_visit(self, number: int, reason: str) -> None:
        """Cancels a visit that the token flow has removed. A FAILED execution keeps its status."""
        execution = self.edit_execution(number)
        if execution.status in OPEN_STEP_STATUSES:
            self.close_execution(execution, StepStatus.CANCELLED)
            self.record_activity(ActivityAction.STEP_CANCELLED, execution, {"reason": reason})
        elif number in self.execution_state.steps:
            self._abandon_visit(execution)

    def close_execution(self, execution: Execution, status: StepStatus) -> None:
        execution.status = status
        execution.finished_at = self.now
        if execution.task:
            execution.task = replace(execution.task, assignee_ids=(), dependency_ids=(), flag=None)
        if open_step := self.execution_state.steps.get(execution.number):
            for index, call in open_step.calls.items():
                self.changes.children_affected |= call.child_id is not None
                if index != STEP_CALL_INDEX:
                    item = self.edit_item(execution.number, index)
                    item.status, item.finished_at = StepStatus.CANCELLED, self.now
            if status is StepStatus.CANCELLED:
                self._abandon_visit(execution)
            else:
                del self.execution_state.steps[execution.number]

    def _abandon_visit(self, execution: Execution) -> None:
        """Removes the visit from the execution state, unless it may have an effect to undo."""
        open_step = self.execution_state.steps[execution.number]
        # Only a call that a worker may have begun can still succeed.
        step_call = open_step.calls.get(STEP_CALL_INDEX)
        calls = (
            {STEP_CALL_INDEX: step_call}
            if step_call and (step_call.job or step_call.crash_count)
            else {}
        )
        if self.get_step(execution).compensation and (calls or execution.may_have_effect):
            self.execution_state.steps[execution.number] = OpenStep(
                open_step.step_id,
                calls=calls,
                is_superseded=open_step.is_superseded,
                is_abandoned=True,
            )
        else:
            del self.execution_state.steps[execution.number]

    def _update_data_size(
        self, added_bytes: int, removed_bytes: int, reserved_bytes: int = 0
    ) -> None:
        """Raises DATA_TOO_LARGE, with no change, if the data would grow beyond the size limit."""
        total_bytes, limit = (
            self.state.data_bytes + added_bytes - removed_bytes,
            self.environment.limits.max_instance_bytes,
        )
        if total_bytes + reserved_bytes > limit and added_bytes + reserved_bytes > removed_bytes:
            raise UserError(
                ErrorCode.DATA_TOO_LARGE,
                f"The instance's data would be {total_bytes:,} bytes; the limit is {limit:,} "
                "(WAYPOST_MAX_INSTANCE_BYTES).",
            )
        self.state.data_bytes = total_bytes
        self.remaining_bytes -= added_bytes

    def _mark_earlier_visits_superseded(self, execution: Execution) -> None:
        for number, open_step in self.execution_state.steps.items():
            if number < execution.number and open_step.step_id == execution.step_id:
                self.execution_state.steps[number] = replace(open_step.copy(), is_superseded=True)

    def _verify_execution(self, execution: Execution) -> None:
        """Raises InvariantViolation if the step or status of `execution` contradicts `OpenStep`."""
        open_step = self.execution_state.steps.get(execution.number)
        expected_open = bool(open_step and not open_step.error and not open_step.is_abandoned)
        is_at_other_step = open_step and open_step.step_id != execution.step_id
        if is_at_other_step or expected_open != (execution.status in OPEN_STEP_STATUSES):
            raise InvariantViolation(
                f"Execution {execution.number} of instance {self.state.origin.id} is "
                f"{execution.status} at `{execution.step_id}`, "
                f"but the execution state has {open_step}."
            )


def to_step_error(error: StepFailure | UserError) -> StepError:
    """Converts `error` for an automatic step, where a UserError such as DATA_TOO_LARGE fails it."""
    return (
        error.error if isinstance(error, StepFailure) else StepError(error.code.value, str(error))
    )


def build_step_output(execution: Execution, output: Json) -> JsonObject:
    """Returns a `stepOutputs` entry. Its first key is `stepType`, which `output` can't override."""
    values = output if isinstance(output, dict) else {} if output is None else {"result": output}
    return {"stepType": None, **values} | {"stepType": execution.step_type}
