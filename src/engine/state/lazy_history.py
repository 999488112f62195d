"""Reads the loaded part of an instance's history, and raises `HistoryNotLoaded` for the rest."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from waypost.engine.core.datetimes import format_timestamp
from waypost.engine.core.json_values import Json, JsonObject
from waypost.engine.state.changes import Changes, Environment
from waypost.engine.state.execution_state import STEP_CALL_INDEX, InvariantViolation
from waypost.engine.state.instance_state import ABSENT, HistoryNotLoaded, HistoryPart, InstanceState
from waypost.engine.state.records import Execution, Item

# The number of items that one query loads.
ITEM_PAGE_SIZE = 256
# Above this number of cached closed rows, copying them per command costs more than reloading one.
_MAX_CACHED_ROWS = 300

# The keys of `initiator` and `instance` in expressions.
INITIATOR_KEYS = ("id", "email", "name", "timezone", "managerId")
INSTANCE_KEYS = (
    *("id", "templateId", "templateName", "templateVersion", "status", "priority"),
    *("triggerType", "startedAt", "businessKey", "correlationId", "parentId"),
)


class LazyMapping(Mapping[str, Json]):
    """A read-only view of `variables` or `stepOutputs` that raises for names not yet loaded."""

    __slots__ = ("_is_fully_loaded", "_loaded", "_part")

    def __init__(
        self, loaded: Mapping[str, Json], part: HistoryPart, is_fully_loaded: bool
    ) -> None:
        self._loaded = loaded
        self._part = part
        self._is_fully_loaded = is_fully_loaded

    def override(self, values: Mapping[str, Json]) -> LazyMapping:
        """Returns a copy in which `values` replace the stored ones. ABSENT removes a name."""
        return LazyMapping({**self._loaded, **values}, self._part, self._is_fully_loaded)

    def get(self, name: str, default: Any = None) -> Json:
        if name in self._loaded:
            value = self._loaded[name]
            return default if value is ABSENT else value
        # An expression can compute any key, but a stored name is a string without NUL.
        if self._is_fully_loaded or not isinstance(name, str) or "\0" in name:
            return default
        raise (
            HistoryNotLoaded(variables={name})
            if self._part is HistoryPart.VARIABLES
            else HistoryNotLoaded(outputs={name})
        )

    def __getitem__(self, name: str) -> Json:
        if (value := self.get(name, ABSENT)) is ABSENT:
            raise KeyError(name)
        return value

    def __iter__(self) -> Iterator[str]:
        if not self._is_fully_loaded:
            raise HistoryNotLoaded(parts={self._part})
        # Sorted, so that a result does not depend on the order in which names were loaded.
        return iter(sorted(name for name, value in self._loaded.items() if value is not ABSENT))

    def __len__(self) -> int:
        return sum(1 for _ in self)


class InstanceScope(Mapping[str, Any]):
    """The roots that expressions read. `instance` and `initiator` are rarely read, so are lazy."""

    __slots__ = ("_environment", "_roots", "_state", "template_name")

    def __init__(
        self,
        roots: dict[str, Any],
        state: InstanceState,
        environment: Environment,
        template_name: str,
    ) -> None:
        self._roots = roots
        self._state = state
        self._environment = environment
        self.template_name = template_name

    def with_roots(self, **roots: Any) -> InstanceScope:
        return InstanceScope(
            self._roots | roots, self._state, self._environment, self.template_name
        )

    def __getitem__(self, root: str) -> Any:
        if root == "instance":
            return self._build_instance_root()
        if root == "initiator":
            return self._build_initiator_root()
        return self._roots[root]

    def __iter__(self) -> Iterator[str]:
        return iter((*self._roots, "instance", "initiator"))

    def __len__(self) -> int:
        return len(self._roots) + 2

    def _build_instance_root(self) -> JsonObject:
        state, origin = self._state, self._state.origin
        return {
            "id": origin.id,
            "templateId": origin.template_id,
            "templateName": self.template_name,
            "templateVersion": state.version,
            "status": state.status.value,
            "priority": state.priority.value,
            "triggerType": origin.trigger_type.value,
            "startedAt": format_timestamp(origin.created_at),
            "businessKey": origin.business_key,
            "correlationId": origin.correlation_id,
            "parentId": origin.parent_id,
        }

    def _build_initiator_root(self) -> JsonObject | None:
        person = self._environment.directory.find_person(self._state.origin.initiator_id)
        if person is None:
            return None
        return {
            "id": person.id,
            "email": person.email,
            "name": person.name,
            "timezone": person.timezone,
            "managerId": person.manager_id,
        }


def require_executions(state: InstanceState, numbers: Iterable[int]) -> None:
    """Raises HistoryNotLoaded unless every execution in `numbers` is loaded.

    Raises InvariantViolation instead if all executions are loaded and one is still missing.
    """
    if missing := {number for number in numbers if number not in state.executions}:
        if HistoryPart.EXECUTIONS in state.loaded_parts:
            raise InvariantViolation(
                f"Instance {state.origin.id} has no rows for the executions {sorted(missing)}."
            )
        raise HistoryNotLoaded(executions=missing)


def get_execution(state: InstanceState, number: int) -> Execution:
    """Raises HistoryNotLoaded if the execution `number` is not loaded."""
    if number not in state.executions:
        require_executions(state, [number])
    return state.executions[number]


def get_all_executions(state: InstanceState) -> Collection[Execution]:
    """Raises HistoryNotLoaded unless all executions are loaded."""
    if HistoryPart.EXECUTIONS not in state.loaded_parts:
        raise HistoryNotLoaded(parts={HistoryPart.EXECUTIONS})
    return state.executions.values()


def get_item(state: InstanceState, number: int, index: int, end: int) -> Item:
    """If the item is not loaded, raises HistoryNotLoaded for the items in `range(index, end)`."""
    if (item := state.items.get((number, index))) is None:
        raise HistoryNotLoaded(items=(number, range(index, end)))
    return item


def evict_old_rows(state: InstanceState, changes: Changes) -> None:
    """Evicts closed rows, so that a command's cost does not grow with the instance's history."""
    steps = state.execution_state.steps if state.execution_state else {}
    if len(state.executions) > _MAX_CACHED_ROWS + len(steps) + len(changes.executions):
        retained = {
            number: state.executions[number] for number in steps if number in state.executions
        }
        state.executions = retained | changes.executions
        state.loaded_parts -= {HistoryPart.EXECUTIONS}
    if len(state.items) > _MAX_CACHED_ROWS + ITEM_PAGE_SIZE + len(changes.items):
        retained_keys = [
            (number, index)
            for number, step in steps.items()
            if step.items
            for index in (
                *step.calls,
                *range(step.items.cursor, step.items.cursor + ITEM_PAGE_SIZE),
            )
            if index != STEP_CALL_INDEX
        ]
        state.items = {key: state.items[key] for key in retained_keys if key in state.items}
        state.items |= changes.items
