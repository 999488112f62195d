"""In-process publish/subscribe.

A signal carries only a topic and a key, so subscribers must re-read the database.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from enum import StrEnum

# Called with the signal's value, or with None when signals may have been missed.
Listener = Callable[[str | None], None]
Signal = tuple[str, str]


class Topic(StrEnum):
    """The kind of change. Each member's comment gives the signal's value."""

    INSTANCE = "instance"  # instance id
    INBOX = "inbox"  # assignee id, or tenant id for all of its inboxes
    NOTIFICATIONS = "notifications"  # user id
    TICKETS = "tickets"  # tenant id
    ATTACHMENTS = "attachments"  # instance id
    TENANT = "tenant"  # tenant id
    DUE = "due"  # a new due time, as a Unix timestamp
    JOBS = "jobs"  # queue name


class SignalBus:
    def __init__(self) -> None:
        self._listeners: dict[tuple[str, str | None], set[Listener]] = defaultdict(set)

    @contextmanager
    def subscribe_listener(
        self, topic: Topic, listener: Listener, value: str | None = None
    ) -> Iterator[None]:
        """Subscribes to signals of `topic` with `value`, or to all of them if `value` is None."""
        key = (topic, value)
        self._listeners[key].add(listener)
        try:
            yield
        finally:
            self._listeners[key].discard(listener)
            if not self._listeners[key]:
                del self._listeners[key]

    @contextmanager
    def watch_signals(self, *signals: tuple[Topic, str]) -> Iterator[asyncio.Event]:
        """Yields an event that any of `signals` sets. Clear it before each database read."""
        changed = asyncio.Event()

        def set_event(_: str | None) -> None:
            changed.set()

        with ExitStack() as stack:
            for topic, value in signals:
                stack.enter_context(self.subscribe_listener(topic, set_event, value))
            yield changed

    def publish_signals(self, signals: Iterable[Signal]) -> None:
        get_listeners = self._listeners.get
        for topic, value in signals:
            for listener in (*get_listeners((topic, value), ()), *get_listeners((topic, None), ())):
                listener(value)

    def notify_all_listeners(self) -> None:
        for listeners in list(self._listeners.values()):
            for listener in list(listeners):
                listener(None)

    def __len__(self) -> int:
        return sum(map(len, self._listeners.values()))
