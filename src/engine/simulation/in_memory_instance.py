"""An instance that is stored in memory, runs on a virtual clock and has no side effects."""

from collections.abc import Callable
from datetime import datetime

from msgspec.structs import replace

from waypost.engine.core.directory import Directory
from waypost.engine.core.json_values import JsonObject, encode_json
from waypost.engine.core.limits import Limits
from waypost.engine.definition.workflow import Workflow
from waypost.engine.interpreter.advance import advance_instance
from waypost.engine.runtime.calls import get_next_call
from waypost.engine.state.changes import Call, Changes, Environment, NotificationRequest
from waypost.engine.state.commands import Command
from waypost.engine.state.instance_state import (
    HistoryNotLoaded,
    HistoryPart,
    InstanceOrigin,
    InstanceState,
)
from waypost.engine.state.lazy_call import LazyCall
from waypost.engine.state.records import Execution, Item


class InMemoryInstance:
    def __init__(
        self,
        workflow: Workflow,
        origin: InstanceOrigin,
        version: int,
        directory: Directory,
        limits: Limits,
    ) -> None:
        self.workflow, self.directory, self._limits = workflow, directory, limits
        self.now: datetime = origin.created_at
        trigger_bytes, priority = len(encode_json(origin.trigger)), workflow.template.priority
        self.state = InstanceState(
            origin, version, priority, data_bytes=trigger_bytes, loaded_parts=frozenset(HistoryPart)
        )
        self.executions: dict[int, Execution] = {}
        self.items: dict[tuple[int, int], Item] = {}
        self.notifications: list[NotificationRequest] = []
        # By execution number, an ordered set of every user id that it was ever assigned to.
        self.assignees_by_execution: dict[int, dict[str, None]] = {}
        self.bytes_written = 0

    @property
    def data(self) -> JsonObject:
        state = self.state
        return {
            "trigger": state.origin.trigger,
            "variables": state.variables,
            "stepOutputs": state.outputs,
        }

    def execute_command(self, command: Command) -> Changes:
        """Raises UserError, without changing the state, if the engine rejects `command`."""
        environment = Environment(self.now, self.directory, self._limits)
        changes = self._run_with_lazy_loading(
            lambda state: advance_instance(self.workflow, state, command, environment)
        )
        self.state = changes.state
        self.executions |= changes.executions
        self.items |= changes.items
        self.notifications += changes.notifications
        for number, execution in changes.executions.items():
            if execution.task:
                self.assignees_by_execution.setdefault(number, {}).update(
                    dict.fromkeys(execution.task.assignee_ids)
                )
        rows = [*changes.executions.values(), *changes.items.values(), *changes.notifications]
        self.bytes_written += len(encode_json(rows))
        return changes

    def get_job_call(self, job: str) -> Call | None:
        return self._run_with_lazy_loading(lambda state: get_next_call(self.workflow, state, job))

    def _run_with_lazy_loading[Result](
        self, operation: Callable[[InstanceState], Result]
    ) -> Result:
        call = LazyCall(self.state.origin.id, lambda: operation(self.state))
        for missing in call:
            self._load_history(missing)
        return call.result

    def _load_history(self, missing: HistoryNotLoaded) -> None:
        """The engine evicts old executions and items from the state, never variables or outputs."""
        state = self.state
        numbers = self.executions if HistoryPart.EXECUTIONS in missing.parts else missing.executions
        execution_number, indexes = missing.items or (0, range(0))
        item_keys = ((execution_number, index) for index in indexes)
        self.state = replace(
            state,
            executions=state.executions | {number: self.executions[number] for number in numbers},
            items=state.items | {key: self.items[key] for key in item_keys},
            loaded_parts=state.loaded_parts | missing.parts,
        )
