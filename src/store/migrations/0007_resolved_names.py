"""Adds former names, from the audit log, and replaces the names in open steps with ids."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from tortoise import fields, migrations
from tortoise.fields.base import OnDelete
from tortoise.migrations import operations as ops

from waypost.store.fields import KeyField

BATCH_SIZE = 500
NAME_COLUMNS = {
    "user": ("users", "email"),
    "group": ("groups", "folded_name"),
    "role": ("roles", "folded_name"),
    "calendar": ("calendars", "folded_name"),
}
SUBJECT_KINDS = {
    "group": ("group",),
    "role": ("role",),
    "calendar": ("calendar",),
    "dynamic": ("user", "group", "role"),
    "within": ("group", "role"),
}
READ_NAME_HISTORY = """
SELECT a.id, a.tenant_id, a.subject_id, a.details
FROM tenants t JOIN audit_entries a ON a.tenant_id = t.id
WHERE a.action IN ($1, $2) ORDER BY a.at, a.id"""
INSERT_FORMER_NAME = """
INSERT INTO former_names (id, tenant_id, kind, folded_name, subject_id)
VALUES ($1, $2, $3, $4, $5)"""
READ_UNFINISHED = f"""
SELECT id, tenant_id, template_id, version, record FROM instances
WHERE id > $1 AND status NOT IN ('COMPLETED', 'CANCELLED') ORDER BY id LIMIT {BATCH_SIZE}"""
READ_DEFINITION = "SELECT definition FROM template_versions WHERE template_id = $1 AND number = $2"
READ_ASSIGNEES = """
SELECT assignee_id FROM assignments WHERE id > $1 AND id < $2 AND standing = 'AWAITED'"""
READ_CHAINED_DELEGATES = """
SELECT u.tenant_id, u.id FROM users u
WHERE u.delegate_id IS NOT NULL AND u.id IN (SELECT delegate_id FROM users)"""
INSERT_JOB = """
INSERT INTO procrastinate_jobs (queue_name, task_name, priority, args)
VALUES ('waypost.system', 'waypost.reconsider_tasks', 0, CAST($1 AS text)::jsonb)"""

type JsonObject = dict[str, Any]


def fold_name(name: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFC", name.strip()).casefold())


class Connection:
    """Runs statements written for Postgres on either database."""

    def __init__(self, editor: Any) -> None:
        self._editor = editor

    async def fetch_rows(self, sql: str, *arguments: Any) -> list[JsonObject]:
        client = self._editor.client
        return list(await client.execute_query_dict(self._translate(sql), list(arguments)))

    async def execute_many(self, sql: str, rows: list[list[Any]]) -> None:
        await self._editor.client.execute_many(self._translate(sql), rows)

    def _translate(self, sql: str) -> str:
        is_sqlite = self._editor.DIALECT == "sqlite"
        return sql.replace("$", "?").replace("::jsonb", "") if is_sqlite else sql


class NameIndex:
    """Subject ids by tenant id, kind and name."""

    def __init__(self) -> None:
        self.current: dict[tuple[str, str, str], str] = {}
        self.former: dict[tuple[str, str, str], str] = {}

    async def load_kind(self, connection: Connection, kind: str) -> None:
        """Also inserts the former names of `kind`."""
        table, column = NAME_COLUMNS[kind]
        rows = await connection.fetch_rows(f"SELECT id, tenant_id, {column} FROM {table}")
        for row in rows:
            self.current.setdefault((row["tenant_id"], kind, fold_name(row[column])), row["id"])
            self.current[row["tenant_id"], kind, row[column]] = row["id"]
        self.current |= {(row["tenant_id"], kind, row["id"]): row["id"] for row in rows}
        actions = (f"{kind.upper()}_CREATED", f"{kind.upper()}_UPDATED")
        last_entries = {}
        for entry in await connection.fetch_rows(READ_NAME_HISTORY, *actions):
            name = json.loads(entry["details"])["email" if kind == "user" else "name"]
            last_entries[entry["tenant_id"], kind, fold_name(name)] = entry
        inserts = []
        for key, entry in last_entries.items():
            if key not in self.current and (key[0], kind, entry["subject_id"]) in self.current:
                self.former[key] = entry["subject_id"]
                inserts.append([entry["id"], *key, entry["subject_id"]])
        await connection.execute_many(INSERT_FORMER_NAME, inserts)


class Resolver:
    """Resolves the names in one instance."""

    def __init__(self, index: NameIndex, tenant_id: str) -> None:
        self._index = index
        self._tenant_id = tenant_id
        self.has_used_former_name = False

    def find_id(self, usage: str, name: str) -> str | None:
        for ids in (self._index.current, self._index.former):
            for kind in SUBJECT_KINDS.get(usage, ("user",)):
                for spelling in (name.strip().casefold(), fold_name(name)):
                    if id := ids.get((self._tenant_id, kind, spelling)):
                        self.has_used_former_name |= ids is self._index.former
                        return id
        return None

    def replace_names(self, pool: JsonObject) -> None:
        if names := pool.get("names"):
            pool["names"] = [self.find_id(pool["type"], name) or name for name in names]
        if within := pool.get("within"):
            pool["within"] = self.find_id("within", within) or within

    def resolve_time_limit(self, time_limit: JsonObject | None) -> dict[str, str]:
        return {
            f"{usage}:{fold_name(name)}": id
            for usage, name in iterate_names(time_limit or {})
            if isinstance(name, str) and (id := self.find_id(usage, name))
        }


def iterate_names(time_limit: JsonObject) -> Iterator[tuple[str, Any]]:
    yield "calendar", time_limit.get("calendar")
    assignment = time_limit.get("escalateTo")
    while assignment:
        yield from (("user", name) for name in assignment.get("users") or ())
        yield from ((key, assignment.get(key)) for key in ("group", "role", "within"))
        assignment = assignment.get("fallback")


def index_deadlines(definition: JsonObject) -> JsonObject:
    """Returns each step's `deadline` by step id, which defaults to a slug of the step's name."""
    deadlines = {}
    for step in definition["steps"]:
        name = step.get("name") or ""
        step_id = step.get("id") or re.sub(r"[\W_]+", "-", name.lower()).strip("-") or name
        deadlines[step_id] = step.get("deadline")
    return deadlines


async def resolve_open_steps(_apps: Any, editor: Any) -> None:
    connection, index = Connection(editor), NameIndex()
    for kind in NAME_COLUMNS:
        await index.load_kind(connection, kind)
    # By tenant: the assignees of tasks whose inbox rows are outdated after this upgrade.
    outdated_ids: dict[str, set[str]] = defaultdict(set)
    for row in await connection.fetch_rows(READ_CHAINED_DELEGATES):
        outdated_ids[row["tenant_id"]].add(row["id"])
    time_limits: dict[tuple[str, int], tuple[JsonObject | None, JsonObject]] = {}
    last_id = ""
    while rows := await connection.fetch_rows(READ_UNFINISHED, last_id):
        updates, last_id = [], rows[-1]["id"]
        for row in rows:
            record, version = json.loads(row["record"]), (row["template_id"], row["version"])
            if version not in time_limits:
                (stored,) = await connection.fetch_rows(READ_DEFINITION, *version)
                definition = json.loads(stored["definition"])
                time_limits[version] = (definition.get("sla"), index_deadlines(definition))
            resolver = Resolver(index, row["tenant_id"])
            resolve_position(resolver, record.get("position") or {}, *time_limits[version])
            if record != json.loads(row["record"]):
                text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
                updates.append([text, row["id"]])
            if resolver.has_used_former_name:
                id_range = (f"{row['id']}.", f"{row['id']}/")
                assignees = await connection.fetch_rows(READ_ASSIGNEES, *id_range)
                outdated_ids[row["tenant_id"]].update(
                    assignee["assignee_id"] for assignee in assignees
                )
        await connection.execute_many("UPDATE instances SET record = $1 WHERE id = $2", updates)
    jobs = [[json.dumps({"tenant_id": id, "ids": sorted(ids)})] for id, ids in outdated_ids.items()]
    await connection.execute_many(INSERT_JOB, jobs)


def resolve_position(
    resolver: Resolver, position: JsonObject, sla: JsonObject | None, deadlines: JsonObject
) -> None:
    if position.get("sla"):
        position["sla_ids"] = resolver.resolve_time_limit(sla)
    for step in position.get("steps", {}).values():
        for pool in step.get("pools", ()):
            resolver.replace_names(pool)
        if step.get("deadline"):
            step["deadline_ids"] = resolver.resolve_time_limit(deadlines.get(step["step_id"]))


class Migration(migrations.Migration):
    dependencies = [("waypost", "0006_credential_provenance")]
    operations = [
        ops.CreateModel(
            name="FormerName",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                (
                    "tenant",
                    fields.ForeignKeyField(
                        "waypost.Tenant",
                        source_field="tenant_id",
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.RESTRICT,
                    ),
                ),
                ("kind", KeyField()),
                ("folded_name", KeyField()),
                ("subject_id", KeyField()),
            ],
            options={
                "table": "former_names",
                "app": "waypost",
                "unique_together": (("tenant", "kind", "folded_name"),),
                "pk_attr": "id",
                "table_description": "A name that its subject no longer has, and no other has taken.",
            },
            bases=["TenantOwned"],
        ),
        ops.RunPython(resolve_open_steps),
    ]
