"""Enforces each user's limit on unfinished, manually started instances across all processes."""

from waypost.store.db.database import Database
from waypost.store.db.write_batch import Statement, WriteBatch

_UPDATE_OPEN_COUNT = Statement(
    "INSERT INTO open_counts (id, count, ceiling) "
    "SELECT id, sum(change), min(ceiling) FROM {rows} GROUP BY id ORDER BY id ON CONFLICT (id) "
    "DO UPDATE SET count = open_counts.count + excluded.count, ceiling = excluded.ceiling",
    {"id": "text", "change": "int", "ceiling": "int"},
)


def update_open_count(batch: WriteBatch, user_id: str, delta: int, ceiling: int | None) -> None:
    """The commit raises ConflictError if the new count exceeds `ceiling`."""
    batch.add_row(_UPDATE_OPEN_COUNT, user_id, delta, ceiling)


async def read_open_count(database: Database, user_id: str) -> int:
    rows = await database.fetch_rows("SELECT count FROM open_counts WHERE id = $1", user_id)
    return int(rows[0][0]) if rows else 0
