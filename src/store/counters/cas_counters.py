"""Compare-and-swap counters, which serialize decisions across processes.

A counter's id is that of a template (admissions), a tenant (ticket changes), or an instance
(repeats in the event chain that it started).
"""

from waypost.store.db.database import Database
from waypost.store.db.write_batch import Statement, WriteBatch

_INCREMENT_COUNTER = Statement(
    "INSERT INTO tallies (id, count) SELECT * FROM {rows} WHERE true ON CONFLICT (id) "
    "DO UPDATE SET count = excluded.count WHERE tallies.count = excluded.count - 1",
    {"id": "text", "count": "bigint"},
    required=True,
)


async def read_counter(database: Database, id: str) -> int:
    rows = await database.fetch_rows("SELECT count FROM tallies WHERE id = $1", id)
    return int(rows[0][0]) if rows else 0


def increment_counter(batch: WriteBatch, id: str, expected_count: int) -> None:
    """The commit raises ConflictError if the counter no longer equals `expected_count`."""
    batch.add_row(_INCREMENT_COUNTER, id, expected_count + 1)


async def delete_orphans(database: Database) -> None:
    await database.write_returning(
        "DELETE FROM tallies WHERE NOT EXISTS (SELECT 1 FROM instances i WHERE i.id = tallies.id) "
        "AND NOT EXISTS (SELECT 1 FROM templates t WHERE t.id = tallies.id) "
        "AND NOT EXISTS (SELECT 1 FROM tenants n WHERE n.id = tallies.id)"
    )
