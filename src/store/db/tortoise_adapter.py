"""The only module that uses Tortoise's private API. Contract tests are in test_adapters.py."""

from typing import Any

from tortoise import Tortoise, connections


async def initialize_tortoise(config: dict[str, Any]) -> None:
    """Makes the connections visible to every task.

    By default, Tortoise stores them in a context variable, which a task with a fresh context lacks.
    `Batcher` runs in such a task.
    """
    await Tortoise.init(config=config, _enable_global_fallback=True)


def is_sqlite_connection_busy(connection_name: str) -> bool:
    """Whether a query holds the connection, so that a read need not queue behind a long report."""
    return bool(connections.get(connection_name)._lock.locked())
