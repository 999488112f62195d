"""`WriteBatch`: a set of writes that commits atomically, on either database."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from waypost.store.db.pubsub import Signal

Row = tuple[Any, ...]

# Every process writes tables in this order, so concurrent transactions acquire row locks in the
# same order and do not deadlock. A table must be listed here before a `Statement` can write it.
TABLE_ORDER = (
    "assignments",
    "audit_entries",
    "instances",
    "instance_triggers",
    "step_executions",
    "variables",
    "items",
    "attempts",
    "activities",
    "tenants",
    "events",
    "event_deliveries",
    "procrastinate_jobs",
    "event_waits",
    "event_wait_history",
    "notifications",
    "tallies",
    "open_counts",
    "attachments",
    "attachment_links",
    "schedules",
    "tickets",
    "ticket_comments",
    "ticket_rotations",
    "installation_facts",
)
# Within a table, UPDATE precedes INSERT, because it may release a business key.
_OPERATION_ORDER = ("SELECT", "UPDATE", "INSERT", "DELETE")
_TARGET_TABLE = re.compile(
    r"\s*(SELECT|UPDATE|INSERT|DELETE)(?: INTO| FROM| .*? JOIN)??\s+([a-z_]+)\b"
)


class ConflictError(Exception):
    """A row changed after it was read. The caller must reload and retry."""


class ContentionError(Exception):
    """Every attempt raised ConflictError. Like an outage, this is transient."""


@dataclass(frozen=True, eq=False)
class Statement:
    """SQL that applies to many rows: `{rows}` expands to a table `v` that has `columns`.

    On Postgres a batch is a single statement, so its parts do not see each other's effects, and no
    two of them may modify the same row.
    """

    sql: str
    # Each column's Postgres type.
    columns: dict[str, str]
    # If True, the commit raises ConflictError unless every input row affects a row.
    required: bool = False
    # Replaces `sql` on Postgres.
    postgres_sql: str | None = None

    @cached_property
    def sort_key(self) -> tuple[int, int, str]:
        """Raises ValueError unless `sql` targets a table in `TABLE_ORDER`."""
        match = _TARGET_TABLE.match(self.sql)
        if match is None or match[2] not in TABLE_ORDER:
            raise ValueError(f"The target table of {self.sql!r} is not in TABLE_ORDER.")
        return TABLE_ORDER.index(match[2]), _OPERATION_ORDER.index(match[1]), self.sql


def build_insert(table: str, columns: dict[str, str], on_conflict: str = "") -> Statement:
    # SQLite needs the WHERE to distinguish an upsert's ON from a join's.
    sql = f"INSERT INTO {table} ({', '.join(columns)}) SELECT * FROM {{rows}} WHERE true"
    return Statement(f"{sql} ON CONFLICT {on_conflict}" if on_conflict else sql, columns)


def build_upsert(table: str, columns: dict[str, str], updated_columns: Iterable[str]) -> Statement:
    assignments = ", ".join(f"{name} = excluded.{name}" for name in updated_columns)
    return build_insert(table, columns, f"(id) DO UPDATE SET {assignments}")


class WriteBatch:
    __slots__ = ("rows", "signals")

    def __init__(self) -> None:
        self.rows: dict[Statement, list[Row]] = defaultdict(list)
        # Published once the commit is durable, in this process and in every other.
        self.signals: set[Signal] = set()

    @classmethod
    def from_batches(cls, batches: Iterable[WriteBatch]) -> WriteBatch:
        merged_batch = cls()
        for batch in batches:
            merged_batch.merge_batch(batch)
        return merged_batch

    def add_row(self, statement: Statement, *row: Any) -> None:
        self.rows[statement].append(row)

    def merge_batch(self, other: WriteBatch) -> None:
        for statement, rows in other.rows.items():
            self.rows[statement] += rows
        self.signals |= other.signals

    def list_ordered_statements(self) -> list[tuple[Statement, list[Row]]]:
        """The order is deterministic, so that concurrent commits lock rows in the same order."""
        return [
            (statement, sorted(rows, key=_get_row_key) if statement.required else rows)
            for statement, rows in sorted(self.rows.items(), key=lambda pair: pair[0].sort_key)
            if rows
        ]


def _get_row_key(row: Row) -> Any:
    return row[0]
