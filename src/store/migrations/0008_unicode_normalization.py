"""Normalizes stored names to NFC, and removes accents from stored search text."""

import logging
import re
import unicodedata
from collections.abc import AsyncIterator, Callable
from itertools import count
from typing import Any

from tortoise import fields, migrations
from tortoise.migrations import operations as ops

log = logging.getLogger("waypost.store.migrations")

BATCH_SIZE = 1000
ACCENTS = re.compile(
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\ufe20-\ufe2f\u05b0-\u05bd\u05c1\u05c2\u064b-\u0652]"
)
BASE_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"}
)


def normalize_name(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def fold_name(name: str) -> str:
    return normalize_name(normalize_name(name.strip()).casefold())


def normalize_search_text(text: str) -> str:
    unaccented = ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return normalize_name(unaccented.translate(BASE_LETTERS))


def translate_sql(editor: Any, sql: str) -> str:
    return sql.replace("$", "?") if editor.DIALECT == "sqlite" else sql


async def read_non_ascii(editor: Any, table: str, column: str) -> AsyncIterator[list[Any]]:
    """Yields batches of rows with `id` and `value`. ASCII text is already normalized."""
    is_sqlite = editor.DIALECT == "sqlite"
    byte_count = f"length(CAST({column} AS BLOB))" if is_sqlite else f"octet_length({column})"
    sql = (
        f"SELECT id, {column} AS value FROM {table} "
        f"WHERE id > $1 AND {byte_count} <> length({column}) ORDER BY id LIMIT {BATCH_SIZE}"
    )
    last_id = ""
    while rows := await editor.client.execute_query_dict(translate_sql(editor, sql), [last_id]):
        yield rows
        last_id = rows[-1]["id"]


async def rewrite_column(
    editor: Any, table: str, column: str, normalize: Callable[[str], str]
) -> None:
    sql = translate_sql(editor, f"UPDATE {table} SET {column} = $1 WHERE id = $2")
    async for rows in read_non_ascii(editor, table, column):
        updates = [[new, r["id"]] for r in rows if (new := normalize(r["value"])) != r["value"]]
        await editor.client.execute_many(sql, updates)


async def update_if_unique(editor: Any, table: str, column: str, id: str, value: str) -> bool:
    """Returns False, and changes nothing, if another row in the same scope has `value`."""
    scope = "true" if table == "tenants" else f"other.tenant_id = {table}.tenant_id"
    sql = (
        f"UPDATE {table} SET {column} = $1 WHERE id = $2 AND NOT EXISTS (SELECT 1 FROM {table} "
        f"other WHERE {scope} AND other.{column} = $1 AND other.id <> $2) RETURNING id"
    )
    return bool(await editor.client.execute_query_dict(translate_sql(editor, sql), [value, id]))


async def normalize_unique_names(editor: Any, table: str) -> None:
    """Of two names that become equal, the one that was not in NFC gets a numeric suffix."""
    rename = translate_sql(editor, f"UPDATE {table} SET name = $1 WHERE id = $2")
    async for rows in read_non_ascii(editor, table, "name"):
        for row in rows:
            name, suffixes = normalize_name(row["value"]), count(2)
            while not await update_if_unique(
                editor, table, "folded_name", row["id"], fold_name(name)
            ):
                name = f"{normalize_name(row['value'])} ({next(suffixes)})"
            await editor.client.execute_query(rename, [name, row["id"]])
            if name != normalize_name(row["value"]):
                log.warning(
                    "Renamed %s in %s to %r: its NFC name is taken.", row["id"], table, name
                )


async def normalize_stored_text(_apps: Any, editor: Any) -> None:
    for table in ("groups", "roles", "calendars"):
        await normalize_unique_names(editor, table)
    for table, column in (("users", "email"), ("tenants", "name")):
        async for rows in read_non_ascii(editor, table, column):
            for row in rows:
                id, value = row["id"], fold_name(row["value"])
                if not await update_if_unique(editor, table, column, id, value):
                    log.warning("Kept %s.%s of %s: its NFC form is taken.", table, column, id)
    for table, column in (("users", "name"), ("templates", "name"), ("templates", "category")):
        await rewrite_column(editor, table, column, normalize_name)
    await rewrite_column(editor, "templates", "folded_name", fold_name)
    for table in ("groups", "templates"):
        await editor.client.execute_query(f"UPDATE {table} SET search_text = folded_name")
    for table in ("groups", "templates", "tickets", "instances"):
        await rewrite_column(editor, table, "search_text", normalize_search_text)


class Migration(migrations.Migration):
    dependencies = [("waypost", "0007_resolved_names")]
    operations = [
        ops.AddField("Group", "search_text", fields.TextField(db_default="")),
        ops.AddField("Template", "search_text", fields.TextField(db_default="")),
        ops.RunPython(normalize_stored_text),
    ]
