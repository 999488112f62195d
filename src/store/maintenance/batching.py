"""Splits instances into batches by the size of their history."""

from collections.abc import Iterable, Iterator

from waypost.engine.state.instance_state import InstanceState

MAX_BATCH_ROWS = 10_000


def split_by_history_size(states: Iterable[InstanceState]) -> Iterator[list[InstanceState]]:
    """Yields batches of about `MAX_BATCH_ROWS` history rows. A larger instance is its own batch."""
    batch: list[InstanceState] = []
    row_count = 0
    for state in states:
        # A FOR_EACH item records no activity, but increments the revision.
        size = state.sequence + state.revision
        if batch and row_count + size > MAX_BATCH_ROWS:
            yield batch
            batch, row_count = [], 0
        batch.append(state)
        row_count += size
    if batch:
        yield batch
