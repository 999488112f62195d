"""A discrete-event simulation that runs a scenario against the real engine."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from itertools import count

from waypost.engine.core.directory import Directory
from waypost.engine.core.errors import ErrorCode, Problem, StepError, UserError
from waypost.engine.core.json_values import JsonObject, validate_size
from waypost.engine.core.limits import Limits
from waypost.engine.definition.workflow import Workflow
from waypost.engine.runtime.calls import is_current_attempt
from waypost.engine.simulation.answers import (
    Answer,
    Submission,
    build_answer_command,
    build_submission,
)
from waypost.engine.simulation.in_memory_instance import InMemoryInstance
from waypost.engine.simulation.scenarios import (
    Scenario,
    check_scenario,
    find_step,
    get_default_trigger,
    has_initiator,
)
from waypost.engine.state import commands
from waypost.engine.state.changes import START_CHILD, Call, Changes
from waypost.engine.state.commands import Command, FinishCall
from waypost.engine.state.instance_state import InstanceOrigin
from waypost.engine.state.records import (
    FINISHED_STATUSES,
    OPEN_STEP_STATUSES,
    Execution,
    StepStatus,
    Task,
)
from waypost.engine.state.wait_status import list_waits
from waypost.engine.steps.human import get_task

MAX_COMMANDS = 50_000
MAX_BYTES = 64 * 2**20
# No wait exceeds a century, so stopping at this year prevents a `datetime` overflow.
MAX_YEAR = 9000
_SIMULATED_ID = "simulated"
_DEFAULT_CALL_ANSWER = Answer()

# The step id, `undo`, and the visit and item that the answer is restricted to, if any.
AnswerKey = tuple[str, bool, int | None, int | None]


class Simulation(InMemoryInstance):
    def __init__(
        self,
        workflow: Workflow,
        origin: InstanceOrigin,
        version: int,
        directory: Directory,
        limits: Limits,
        scenario: Scenario,
    ) -> None:
        super().__init__(workflow, origin, version, directory, limits)
        self.scenario = scenario
        # The errors of answers that the engine rejected. Their steps stay open.
        self.rejected_answers: list[Problem] = []
        # An ordered set of the steps whose calls had no answer, and so returned an empty output.
        self.unmocked_step_ids: dict[str, None] = {}
        self.is_truncated = False
        self._answers: dict[AnswerKey, list[Answer]] = defaultdict(list)
        self._references_by_step_id: dict[str, str] = {}
        for step_reference, answers in scenario.answers.items():
            if step := find_step(workflow, step_reference):
                self._references_by_step_id[step.id] = step_reference
                for answer in answers:
                    self._answers[step.id, answer.undo, answer.visit, answer.item].append(answer)
        self._use_counts: Counter[tuple[AnswerKey, int | None]] = Counter()
        # A heap of (due time, sequence number, callback).
        self._event_queue: list[tuple[datetime, int, Callable[[], None]]] = []
        self._sequence_numbers = count()
        # The execution numbers of tasks whose answer is already scheduled, missing or rejected.
        self._scheduled_numbers: set[int] = set()
        # The execution numbers of tasks and event waits whose answer is missing or rejected.
        self._unanswered_numbers: set[int] = set()

    @property
    def elapsed(self) -> timedelta:
        return self.now - self.state.origin.created_at

    @property
    def visits(self) -> list[Execution]:
        """The executions in order, excluding compensations and skipped joins."""
        return [
            execution
            for execution in self.executions.values()
            if not execution.compensates and execution.status is not StepStatus.SKIPPED
        ]

    def list_unanswered_steps(self) -> list[str]:
        """Returns the ids of the open steps that the scenario neither answers nor marks `never`."""
        return [
            wait.step_id
            for wait in list_waits(self.state)
            if wait.step_id and wait.execution in self._unanswered_numbers
        ]

    def run_scenario(self, has_time: Callable[[], bool] = lambda: True) -> None:
        """Runs until the instance ends, or waits for an answer that the scenario lacks."""
        cancel_after, stop_after = self.scenario.cancel_after, self.scenario.stop_after
        stop_at = self.now + stop_after.length if stop_after else None
        if cancel_after:
            # The sequence number sorts it after all other events with the same due time.
            cancel_event = (
                self.now + cancel_after.length,
                2**62,
                partial(self._send_command, commands.Cancel()),
            )
            self._event_queue.append(cancel_event)
        self._send_command(commands.Start(actor_id=self.state.origin.initiator_id))
        for _ in range(MAX_COMMANDS):
            due_at, event_queue = self.state.due_at, self._event_queue
            is_tick_next = due_at is not None and (not event_queue or due_at <= event_queue[0][0])
            next_time = due_at if is_tick_next or not event_queue else event_queue[0][0]
            if next_time is None or self.state.execution_state is None:
                return
            if (
                self.scenario.pause_when_unanswered
                and next_time > self.now
                and self.list_unanswered_steps()
            ):
                return
            if stop_at and next_time > stop_at:
                self.now = stop_at
                return
            if next_time.year > MAX_YEAR or self.bytes_written > MAX_BYTES or not has_time():
                break
            previous_time, revision = self.now, self.state.revision
            self.now = max(self.now, next_time)
            if is_tick_next:
                self._send_command(commands.Tick())
            else:
                heapq.heappop(event_queue)[2]()
            if self.state.revision == revision:
                # An event that changed nothing, such as a late answer, must not add to `elapsed`.
                self.now = previous_time
        self.is_truncated = self.state.status not in FINISHED_STATUSES

    def _send_command(self, command: Command) -> None:
        self._process_changes(self.execute_command(command))

    def _process_changes(self, changes: Changes) -> None:
        for job in changes.jobs:
            if call := self.get_job_call(job.name):
                self._begin_call(call)
        for number, execution in changes.executions.items():
            if (
                execution.task
                and execution.status in OPEN_STEP_STATUSES
                and number not in self._scheduled_numbers
            ):
                self._scheduled_numbers.add(number)
                if answer := self._take_next_answer(execution):
                    self._schedule_answer(answer, partial(self._answer_task, number, answer))
                else:
                    self._unanswered_numbers.add(number)
        for wait in changes.event_waits:
            execution = self.executions[wait.execution]
            if answer := self._take_next_answer(execution):
                step = self.workflow.steps[execution.step_id]
                command = build_answer_command(step, execution, answer)
                self._schedule_answer(answer, partial(self._try_command, command))
            else:
                self._unanswered_numbers.add(wait.execution)

    def _schedule_answer(self, answer: Answer, callback: Callable[[], None]) -> None:
        if not answer.never:
            heapq.heappush(
                self._event_queue,
                (self.now + answer.after.length, next(self._sequence_numbers), callback),
            )

    def _take_next_answer(
        self, execution: Execution, item: int | None = None, repeat_last: bool = False
    ) -> Answer | None:
        """Consumes the next answer from the most specific list for this visit and `item`.

        Once that list is exhausted, returns its last answer if `repeat_last`, and otherwise None.
        """
        visit = execution.visit
        for visit_filter, item_filter in ((visit, item), (None, item), (visit, None), (None, None)):
            answer_key = (execution.step_id, bool(execution.compensates), visit_filter, item_filter)
            if answers := self._answers.get(answer_key):
                use_count = self._use_counts[answer_key, item]
                self._use_counts[answer_key, item] += 1
                return (
                    answers[use_count]
                    if use_count < len(answers)
                    else answers[-1]
                    if repeat_last
                    else None
                )
        return None

    def _begin_call(self, call: Call) -> None:
        answer = self._take_next_answer(
            self.executions[call.ref.execution], call.ref.item, repeat_last=True
        )
        if answer is None:
            self.unmocked_step_ids[call.step_id] = None
        if call.action == START_CHILD:
            self._send_command(commands.AttachChild(call.ref, _SIMULATED_ID))
        answer = self.apply_timeout(call, answer or _DEFAULT_CALL_ANSWER)
        self._schedule_answer(answer, partial(self._finish_call, call, answer))

    def apply_timeout(self, call: Call, answer: Answer) -> Answer:
        """Returns a TIMEOUT error if `answer` comes after the action's timeout, else `answer`."""
        seconds = call.timeout_seconds
        exceeds_timeout = answer.never or answer.after.length.total_seconds() > seconds
        if call.action == START_CHILD or not exceeds_timeout:
            return answer
        error = {
            "code": "TIMEOUT",
            "message": f"The action didn't finish within {seconds:g} seconds.",
        }
        return Answer.model_validate({"after": {"seconds": seconds}, "error": error})

    def _finish_call(self, call: Call, answer: Answer) -> None:
        if not is_current_attempt(self.state, call.ref):
            return
        if mock_error := answer.error:
            error = StepError(mock_error.code, mock_error.message)
            self._send_command(FinishCall(call.ref, error=error, retryable=mock_error.retryable))
        else:
            self._send_command(FinishCall(call.ref, output=answer.output))

    def _answer_task(self, number: int, answer: Answer) -> None:
        execution = self.executions[number]
        self._scheduled_numbers.discard(number)
        actor_id = self.select_responder(get_task(execution), answer)
        step = self.workflow.steps[execution.step_id]
        self._try_command(
            build_answer_command(step, execution, answer, actor_id, self.build_submission)
        )

    def select_responder(self, task: Task, answer: Answer) -> str | None:
        if answer.by:
            person = self.directory.find_person(answer.by)
            return person.id if person else answer.by
        return next(iter(task.assignee_ids), None)

    def build_submission(self, task: Task, answer: Answer) -> Submission:
        return build_submission(task, answer)

    def _try_command(self, command: commands.StepCommand) -> None:
        """Applies `command` if its step is open. A UserError is added to `rejected_answers`."""
        execution = self.executions[command.execution]
        if execution.status not in OPEN_STEP_STATUSES:
            return
        try:
            changes = self.execute_command(command)
        except UserError as error:
            self._scheduled_numbers.add(execution.number)
            self._unanswered_numbers.add(execution.number)
            flag = execution.task and execution.task.flag
            path = ("answers", self._references_by_step_id[execution.step_id])
            self.rejected_answers += [
                Problem(problem.code, f"The answer was rejected. {flag or problem.message}", path)
                for problem in error.problems
                # Another branch has failed, which the instance's status already reports.
                if problem.code is not ErrorCode.INSTANCE_NOT_RUNNING
            ]
        else:
            self._process_changes(changes)


def prepare_simulation(
    workflow: Workflow,
    scenario: Scenario,
    directory: Directory,
    limits: Limits,
    now: datetime,
    default_initiator: str | None,
    version: int = 1,
) -> Simulation:
    """Raises UserError if `scenario` is invalid for `workflow`, or a real start would fail."""
    check_scenario(workflow, scenario)
    trigger_type, fixed_data = get_default_trigger(workflow)
    initiator = directory.find_person(scenario.initiator)
    if scenario.initiator and initiator is None:
        message = f"There is no person `{scenario.initiator}`."
        raise UserError(ErrorCode.NOT_FOUND, message, ("initiator",))
    if "initiator" not in scenario.model_fields_set and has_initiator(trigger_type):
        initiator = directory.find_person(default_initiator)
    data = fixed_data if scenario.data is None else scenario.data
    validate_size(data, "The trigger's data", limits, ("data",))
    trigger, business_key = prepare_trigger(workflow, data, directory)
    origin = InstanceOrigin(
        id=_SIMULATED_ID,
        tenant_id=_SIMULATED_ID,
        template_id=_SIMULATED_ID,
        trigger_type=trigger_type,
        trigger=trigger,
        created_at=scenario.start_at or now,
        initiator_id=initiator.id if initiator else None,
        business_key=business_key,
    )
    return Simulation(workflow, origin, version, directory, limits, scenario)


def prepare_trigger(
    workflow: Workflow, data: JsonObject, directory: Directory
) -> tuple[JsonObject, str | None]:
    """Returns the instance's `trigger` and its business key."""
    data = workflow.clean_trigger_data(data, directory)
    try:
        return data, workflow.compute_business_key(data)
    except UserError as error:
        raise error.with_path_prefix("data") from None
