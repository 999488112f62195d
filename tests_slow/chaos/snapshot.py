"""Reads the database with sqlite3 or asyncpg, so that the checker is independent of `store`."""

import json
import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime

import asyncpg

from waypost.settings import get_secret_value


async def fetch_rows(settings, sql):
    if not settings.database_url:
        with closing(sqlite3.connect(settings.sqlite_file)) as connection:
            return connection.execute(sql).fetchall()
    connection = await asyncpg.connect(get_secret_value(settings.database_url))
    try:
        return [tuple(row) for row in await connection.fetch(sql)]
    finally:
        await connection.close()


def parse_timestamp(text):
    """Converts ISO 8601 `text` to seconds since the Unix epoch."""
    return datetime.fromisoformat(text).timestamp()


@dataclass
class InstanceRow:
    status: str
    parent_id: str | None
    case_number: int


@dataclass
class DatabaseSnapshot:
    """Each dict is keyed by instance id. Records are in id order."""

    instances: dict[str, InstanceRow]
    activities: dict[str, list[dict]]
    executions: dict[str, list[dict]]
    items: dict[str, list[dict]]
    attempts: dict[str, list[dict]]
    # Pairs of number and title.
    tickets: list[tuple[int, str]]


async def read_snapshot(settings):
    async def read_records(table):
        records = defaultdict(list)
        for id, record in await fetch_rows(settings, f"SELECT id, record FROM {table} ORDER BY id"):
            records[id.partition(".")[0]].append(json.loads(record))
        return records

    rows = await fetch_rows(
        settings,
        "SELECT id, status, parent_id, t.record FROM instances JOIN instance_triggers t USING (id)",
    )
    return DatabaseSnapshot(
        instances={
            id: InstanceRow(status, parent_id, json.loads(record)["trigger"]["case"])
            for id, status, parent_id, record in rows
        },
        activities=await read_records("activities"),
        executions=await read_records("step_executions"),
        items=await read_records("items"),
        attempts=await read_records("attempts"),
        tickets=await fetch_rows(settings, "SELECT number, title FROM tickets ORDER BY number"),
    )
