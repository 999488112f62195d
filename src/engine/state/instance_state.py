"""The state of an instance between commands, and the exception that requests unloaded history."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto

from msgspec import Struct

from waypost.engine.core.json_values import Json, JsonObject
from waypost.engine.state.execution_state import ExecutionState
from waypost.engine.state.records import Execution, InstanceStatus, Item, Priority, TriggerType


class InstanceOrigin(Struct, frozen=True):
    """The immutable attributes of an instance, set when it starts."""

    id: str
    tenant_id: str
    template_id: str
    trigger_type: TriggerType
    trigger: JsonObject
    created_at: datetime
    # The user or API key that requested it. A child instance inherits its parent's.
    initiator_id: str | None = None
    # The user, API key, schedule, event or parent instance that started it.
    started_by: str | None = None
    correlation_id: str | None = None
    business_key: str | None = None
    idempotency_key: str | None = None
    metadata: JsonObject | None = None
    # The parent instance, and the parent's call that waits for this instance.
    parent_id: str | None = None
    parent_call: Json = None
    # The length of the chain of instances that led to this one, as parents or through events.
    depth: int = 0
    # The actor who caused the event that started this instance or its parent.
    caused_by: str | None = None

    @property
    def requester_id(self) -> str | None:
        """The actor on whose behalf the instance runs, who therefore may not approve it."""
        return self.caused_by or self.initiator_id


class Absent(Enum):
    """Marks a name that was queried and does not exist."""

    ABSENT = auto()


ABSENT = Absent.ABSENT


class HistoryPart(Enum):
    """A part of the history that can be loaded in full."""

    VARIABLES = auto()
    OUTPUTS = auto()
    # Every execution, including closed ones.
    EXECUTIONS = auto()


class InstanceState(Struct):
    """Never mutated after `advance_instance` returns it, so it can be shared and cached."""

    origin: InstanceOrigin
    version: int
    priority: Priority
    status: InstanceStatus = InstanceStatus.PENDING
    # None before the start, and once the instance has completed or been cancelled.
    execution_state: ExecutionState | None = None
    # The counts of commits, activities and executions.
    revision: int = 0
    sequence: int = 0
    execution_count: int = 0
    data_bytes: int = 0
    updated_at: datetime | None = None
    finished_at: datetime | None = None
    # When the instance next needs a `Tick`.
    due_at: datetime | None = None
    sla_due_at: datetime | None = None
    error_code: str | None = None
    error_message: str | None = None
    error_step_id: str | None = None
    # The template's declared `outputs`, once completed.
    result: JsonObject | None = None

    # The loaded subset of the history. A key that is missing from a part in `loaded_parts` does
    # not exist; reading any other missing key raises `HistoryNotLoaded`.
    variables: dict[str, Json | Absent] = {}
    outputs: dict[str, JsonObject | Absent] = {}  # by step name
    executions: dict[int, Execution] = {}
    items: dict[tuple[int, int], Item] = {}  # by execution and index
    loaded_parts: frozenset[HistoryPart] = frozenset()


@dataclass
class HistoryNotLoaded(Exception):
    """The caller must load the listed history into the state and apply the command again.

    A command thus loads only what it reads, however long the instance's history is.
    """

    variables: set[str] = field(default_factory=set)
    outputs: set[str] = field(default_factory=set)
    executions: set[int] = field(default_factory=set)
    # An execution's number, and the indexes of its items.
    items: tuple[int, range] | None = None
    parts: set[HistoryPart] = field(default_factory=set)
