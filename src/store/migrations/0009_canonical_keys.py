"""Rewrites stored business keys and correlation keys in canonical form: 4711.0 becomes 4711.

A key's text does not say whether "4711.0" was a number, and a wait stores only a digest of its
key. So each key is rendered again from its template and the instance's data, in both the old and
the canonical form, and is replaced only if the old form reproduces what is stored. If it does not,
as after `a or b` or an overwritten variable, each number and text in the data is tried instead.

A closed wait stores no key at all, so its key is rendered in the same way for the wait history.
"""

import hashlib
import json
import re
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple
from unicodedata import normalize

import msgspec
from tortoise import migrations
from tortoise.migrations import operations as ops

BATCH_SIZE = 500
OPEN_STATUSES = "('PENDING', 'RUNNING', 'PAUSED')"
EXPRESSION = re.compile(r"\{\{(.*?)\}\}", re.DOTALL)
QUOTED_TEXT = re.compile(r"""(["'])(.*)\1""")
PATH_PART = re.compile(r"""(\w+)|"([^"]*)"|'([^']*)'""")
# Without one of these, a key holds no whole float and no object.
NUMBER_OR_OBJECT = re.compile(r"\d\.0|\de|\{")
# A filter that can change the text of a value that exists.
VALUE_FILTER = re.compile(r"\|\s*+(?!(?:string|default)\b)[^{}]*\}\}")

READ_KEYED_INSTANCES = """
SELECT i.id, i.template_id, i.version, i.business_key FROM instances i
WHERE i.business_key IS NOT NULL AND i.id > $1 ORDER BY i.id"""
READ_WAITS = """
SELECT w.id AS wait_id, w.address, i.id, i.tenant_id, i.template_id, i.version, i.business_key,
    i.correlation_id, i.parent_id
FROM event_waits w JOIN instances i ON i.id = substr(w.id, 1, length(w.id) - 8)
WHERE w.id > $1 ORDER BY w.id"""
READ_CLOSED_WAITS = """
SELECT s.id AS wait_id, s.record, i.id, i.tenant_id, i.template_id, i.version, i.business_key,
    i.correlation_id, i.parent_id
FROM step_executions s JOIN instances i ON i.id = s.instance_id
WHERE s.id > $1 AND s.record LIKE '%"step_type":"WAIT_FOR_EVENT"%'
    AND NOT EXISTS (SELECT 1 FROM event_wait_history h WHERE h.id = s.id)
ORDER BY s.id"""
READ_KEPT_EVENTS = "SELECT id, record FROM events WHERE address IS NOT NULL AND id > $1 ORDER BY id"
READ_LATEST_OUTPUT = """
SELECT record FROM step_executions WHERE instance_id = $1 AND step_name = $2 AND has_output
ORDER BY id DESC LIMIT 1"""
READ_INSTANCE_DATA = """
SELECT record FROM instance_triggers WHERE id = $1
UNION ALL SELECT record FROM step_executions WHERE instance_id = $1 AND has_output
UNION ALL SELECT value FROM variables WHERE id > $2 AND id < $3"""
# A duplicate that is already open keeps its key, because open instances have unique keys.
UPDATE_BUSINESS_KEY = f"""
UPDATE instances SET business_key = $1 WHERE id = $2 AND (status NOT IN {OPEN_STATUSES}
    OR NOT EXISTS (SELECT 1 FROM instances other WHERE other.template_id = $3
        AND other.business_key = $1 AND other.status IN {OPEN_STATUSES}))"""
# A wait whose event has already arrived under the old key keeps that key.
UPDATE_WAIT = """
UPDATE event_waits SET address = $1 WHERE id = $2 AND NOT EXISTS (SELECT 1 FROM events e
    WHERE e.address = event_waits.address AND e.expires_at >= event_waits.created_at)"""
UPDATE_WAIT_HISTORY = """
UPDATE event_wait_history AS h SET address = w.address FROM event_waits w
WHERE w.id = $1 AND h.id = w.id"""
INSERT_WAIT_HISTORY = """
INSERT INTO event_wait_history (id, address, instance_created_at)
SELECT $1, $2, created_at FROM instances WHERE id = $3"""
DEFER_MATCH = """
INSERT INTO procrastinate_jobs (queue_name, task_name, args)
VALUES ('waypost.system', 'waypost.match_waits', {arguments})"""

Row = dict[str, Any]


class Key(NamedTuple):
    old: str
    canonical: str


def canonicalize_numbers(value: Any) -> Any:
    if isinstance(value, float) and value.is_integer():
        return int(Decimal(repr(value)))
    if isinstance(value, list):
        return [canonicalize_numbers(entry) for entry in value]
    if isinstance(value, dict):
        return {name: canonicalize_numbers(entry) for name, entry in value.items()}
    return value


def format_value(value: Any, is_whole_key: bool) -> Key:
    if isinstance(value, str):
        return Key(value, value)
    order = "sorted" if is_whole_key else None
    canonical = msgspec.json.encode(canonicalize_numbers(value), order=order)  # type: ignore[arg-type]
    return Key(msgspec.json.encode(value).decode(), canonical.decode())


def iterate_scalars(value: Any) -> Iterator[float | str]:
    """Yields the floats and strings in `value`, and in any JSON text that it contains."""
    if isinstance(value, float | str):
        yield value
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            yield from iterate_scalars(msgspec.json.decode(value))
    elif isinstance(value, list | dict):
        for entry in value.values() if isinstance(value, dict) else value:
            yield from iterate_scalars(entry)


def compute_address(tenant_id: str, event_name: str, key: str) -> str:
    return hashlib.sha256(ascii((tenant_id, event_name, key)).encode()).hexdigest()


class KeyRewriter:
    def __init__(self, editor: Any) -> None:
        self._editor = editor
        self._definitions: dict[str, Row] = {}

    async def rewrite_events(self) -> None:
        async for row in self._scan(READ_KEPT_EVENTS, "id"):
            event = json.loads(row["record"])
            key = normalize("NFC", event["key"])
            if key != event["key"]:
                address = compute_address(event["tenant_id"], event["name"], key)
                record = msgspec.json.encode(event | {"key": key}).decode()
                sql = "UPDATE events SET address = $1, record = $2 WHERE id = $3"
                await self._query(sql, address, record, row["id"])
                await self._defer_match(address)

    async def rewrite_waits(self) -> None:
        async for row in self._scan(READ_WAITS, "wait_id"):
            for step in (await self._get_definition(row))["steps"]:
                if step["type"] == "WAIT_FOR_EVENT":
                    await self._rewrite_wait(row, step["config"])

    async def record_closed_waits(self) -> None:
        async for row in self._scan(READ_CLOSED_WAITS, "wait_id"):
            step_id = json.loads(row["record"])["step_id"]
            for step in (await self._get_definition(row))["steps"]:
                if (step["id"], step["type"]) == (step_id, "WAIT_FOR_EVENT"):
                    await self._record_closed_wait(row, step["config"])

    async def rewrite_business_keys(self) -> None:
        async for row in self._scan(READ_KEYED_INSTANCES, "id"):
            key = await self._get_business_key(row)
            if key.canonical != key.old:
                await self._query(UPDATE_BUSINESS_KEY, key.canonical, row["id"], row["template_id"])

    async def _rewrite_wait(self, row: Row, config: Row) -> None:
        def is_stored(text: str) -> bool:
            return bool(compute_address(row["tenant_id"], config["event"], text) == row["address"])

        key = await self._recover_key(config["correlationKey"], row, is_stored)
        if key and key.canonical != key.old:
            address = compute_address(row["tenant_id"], config["event"], key.canonical)
            await self._query(UPDATE_WAIT, address, row["wait_id"])
            await self._query(UPDATE_WAIT_HISTORY, row["wait_id"])
            await self._defer_match(address)

    async def _record_closed_wait(self, row: Row, config: Row) -> None:
        template = config["correlationKey"]
        # `_render_key` skips filters, and no stored address would reveal the wrong key.
        if not VALUE_FILTER.search(template) and (key := await self._render_key(template, row)):
            address = compute_address(row["tenant_id"], config["event"], key.canonical)
            await self._query(INSERT_WAIT_HISTORY, row["wait_id"], address, row["id"])

    async def _get_business_key(self, row: Row) -> Key:
        stored_key = row["business_key"]
        if NUMBER_OR_OBJECT.search(stored_key):
            template = (await self._get_definition(row)).get("businessKey") or ""
            if key := await self._recover_key(template, row, lambda text: text == stored_key):
                return key
        return Key(stored_key, normalize("NFC", stored_key))

    async def _recover_key(
        self, template: str, row: Row, is_stored: Callable[[str], bool]
    ) -> Key | None:
        """Returns None unless exactly one reading of the data reproduces the stored key."""
        if (key := await self._render_key(template, row)) and is_stored(key.old):
            return key
        if len(pieces := EXPRESSION.split(template)) != 3:
            return None
        prefix, _, suffix = pieces
        records = await self._query(READ_INSTANCE_DATA, row["id"], f"{row['id']}.", f"{row['id']}/")
        matches = set()
        for value in iterate_scalars([json.loads(record["record"]) for record in records]):
            old, canonical = (prefix + text + suffix for text in format_value(value, False))
            if is_stored(old):
                matches.add(Key(old, normalize("NFC", canonical)))
        return matches.pop() if len(matches) == 1 else None

    async def _render_key(self, template: str, row: Row) -> Key | None:
        """Evaluates paths, quoted text and `~`, and skips filters. None if a path is missing."""
        parts = []
        pieces = EXPRESSION.split(template)
        is_whole_key = pieces[::2] == ["", ""] and not re.search("~|string", template)
        for index, piece in enumerate(pieces):
            if index % 2 == 0:
                parts.append(Key(piece, piece))
                continue
            for operand in piece.split("~"):
                try:
                    value = await self._evaluate(operand.partition("|")[0].strip(), row)
                except LookupError, TypeError, ValueError:
                    return None
                parts.append(value if isinstance(value, Key) else format_value(value, is_whole_key))
        canonical = normalize("NFC", "".join(part.canonical for part in parts))
        return Key("".join(part.old for part in parts), canonical)

    async def _evaluate(self, operand: str, row: Row) -> Any:
        if quoted := QUOTED_TEXT.fullmatch(operand):
            return quoted[2]
        match ["".join(groups) for groups in PATH_PART.findall(operand)]:
            case ["trigger", *path]:
                sql = "SELECT record FROM instance_triggers WHERE id = $1"
                value = (await self._read_json(sql, row["id"]))["trigger"]
            case ["variables", name, *path]:
                variable_id = f"{row['id']}.{msgspec.json.encode(name).decode()}"
                sql = "SELECT value FROM variables WHERE id = $1"
                value = await self._read_json(sql, variable_id)
            case ["stepOutputs", name, *path]:
                value = (await self._read_json(READ_LATEST_OUTPUT, row["id"], name))["output"]
            case ["instance", "businessKey"] if row["business_key"]:
                return await self._get_business_key(row)
            case ["instance", name]:
                return row[re.sub("[A-Z]", r"_\g<0>", name).lower()]
            case _:
                raise LookupError(operand)
        for name in path:
            value = value[int(name) if isinstance(value, list) else name]
        return value

    async def _get_definition(self, row: Row) -> Row:
        version_id = f"{row['template_id']}.{row['version']:07}"
        if version_id not in self._definitions:
            sql = "SELECT definition FROM template_versions WHERE id = $1"
            self._definitions[version_id] = await self._read_json(sql, version_id)
        return self._definitions[version_id]

    async def _defer_match(self, address: str) -> None:
        arguments = "$1::text::jsonb" if self._editor.DIALECT == "postgres" else "$1"
        await self._query(DEFER_MATCH.format(arguments=arguments), json.dumps({"address": address}))

    async def _scan(self, sql: str, id_column: str) -> AsyncIterator[Row]:
        last_id = ""
        while rows := await self._query(f"{sql} LIMIT {BATCH_SIZE}", last_id):
            for row in rows:
                yield row
            last_id = rows[-1][id_column]

    async def _read_json(self, sql: str, *arguments: str) -> Any:
        """Raises IndexError if `sql` selects no row."""
        (text,) = (await self._query(sql, *arguments))[0].values()
        return json.loads(text)

    async def _query(self, sql: str, *arguments: str) -> list[Row]:
        statement = sql.replace("$", "?") if self._editor.DIALECT == "sqlite" else sql
        rows: list[Row] = await self._editor.client.execute_query_dict(statement, list(arguments))
        return rows


async def canonicalize_keys(_apps: Any, editor: Any) -> None:
    rewriter = KeyRewriter(editor)
    await rewriter.rewrite_events()
    # Waits come before business keys, because a wait's old key may contain the old business key.
    await rewriter.rewrite_waits()
    await rewriter.record_closed_waits()
    await rewriter.rewrite_business_keys()


class Migration(migrations.Migration):
    dependencies = [("waypost", "0008_unicode_normalization")]
    operations = [ops.RunPython(canonicalize_keys)]
