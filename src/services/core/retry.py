"""The retry loop of optimistic concurrency: read, compute, commit, and repeat on a conflict."""

from collections.abc import Awaitable, Callable

from waypost.store.db.database import Database
from waypost.store.db.write_batch import ConflictError, ContentionError, WriteBatch

MAX_COMMIT_ATTEMPTS = 30


async def retry_on_conflict[Result](
    run_attempt: Callable[[int], Awaitable[Result | None]],
) -> Result:
    """Calls `run_attempt` with the attempt's index, from 0, until it returns a result.

    `run_attempt` returns None after a conflict or a stale read. Raises ContentionError after
    MAX_COMMIT_ATTEMPTS such attempts.
    """
    for attempt_index in range(MAX_COMMIT_ATTEMPTS):
        if (result := await run_attempt(attempt_index)) is not None:
            return result
    raise ContentionError


async def try_commit(database: Database, batch: WriteBatch) -> bool:
    """Returns False if `batch` conflicted with a concurrent commit, and nothing was written."""
    try:
        await database.commit_batch(batch)
    except ConflictError:
        return False
    return True
