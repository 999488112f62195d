"""The public API for user-defined actions and listeners.

The decorators only set a marker attribute. `plugins` discovers the functions that have one.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, overload

ACTION_MARK = "__waypost_action__"
LISTENER_MARK = "__waypost_events__"


@dataclass(frozen=True, slots=True)
class ActionContext:
    """The context of one attempt. `trigger` and `variables` are copies; return any output."""

    instance_id: str
    tenant_id: str
    step_id: str
    trigger: Mapping[str, Any]
    variables: Mapping[str, Any]
    # Starts at 1.
    attempt: int
    # Identical for every attempt of one step visit, including after a crash.
    idempotency_key: str
    # Only for built-in actions: `completed_indexes` of the earlier attempts' checkpoints.
    completed_indexes: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Event:
    """A committed event, as delivered to a listener."""

    # Identical for every delivery of this event, so it can be used to deduplicate.
    id: str
    name: str
    tenant_id: str
    data: Mapping[str, Any]


class ActionError(Exception):
    """Fails the attempt. `code` and `message` are visible to everyone who can view the instance."""

    def __init__(
        self,
        code: str,
        message: str,
        retryable: bool = False,
        retry_after_seconds: float | None = None,
        *,
        outcome_unknown: bool = False,
    ) -> None:
        super().__init__(message)
        self.code = str(code)
        self.message = str(message)
        self.retryable = bool(retryable)
        self.outcome_unknown = bool(outcome_unknown)
        self.retry_after_seconds = (
            None if retry_after_seconds is None else float(retry_after_seconds)
        )


@dataclass(frozen=True, slots=True)
class ActionOptions:
    name: str
    queue: str
    timeout_seconds: float | None


@overload
def action[Function: Callable[..., Any]](name: Function, /) -> Function: ...
@overload
def action[Function: Callable[..., Any]](
    name: str | None = None, *, queue: str = "default", timeout_seconds: float | None = None
) -> Callable[[Function], Function]: ...
def action(
    name: Any = None, *, queue: str = "default", timeout_seconds: float | None = None
) -> Any:
    """Declares `f(config: SomeModel, context: ActionContext)`, sync or async, as an action."""
    if callable(name):
        return action()(name)

    def mark_action[Function: Callable[..., Any]](function: Function) -> Function:
        options = ActionOptions(name or function.__name__, queue, timeout_seconds)
        setattr(function, ACTION_MARK, options)
        return function

    return mark_action


def listener[Function: Callable[..., Any]](*events: str) -> Callable[[Function], Function]:
    """Subscribes `f(event: Event)`, sync or async, to each event name in `events`."""
    if not events or not all(isinstance(event, str) for event in events):
        raise TypeError('`events` must be event names, as in @listener("workflow.completed").')

    def mark_listener(function: Function) -> Function:
        setattr(
            function, LISTENER_MARK, frozenset(events).union(getattr(function, LISTENER_MARK, ()))
        )
        return function

    return mark_listener
