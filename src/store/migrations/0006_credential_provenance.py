"""Records who created each credential. For existing ones, the audit log has the creator.

The log does not say which credential a creator was authenticated with, so an existing credential
inherits the grantors of every earlier credential of its creator.
"""

import json
import secrets
from collections import defaultdict
from typing import Any

from tortoise import migrations
from tortoise.migrations import operations as ops

from waypost.store.fields import DataField, KeyField

READ_CREATIONS = """
SELECT a.id, a.action, a.actor_id, a.subject_id, c.user_id
FROM tenants t JOIN audit_entries a ON a.tenant_id = t.id
LEFT JOIN credentials c ON c.id = a.subject_id
WHERE a.action IN ('TOKEN_CREATED', 'API_KEY_CREATED', 'PASSWORD_SET') ORDER BY a.at, a.id"""
UPDATE_CREDENTIAL = "UPDATE credentials SET creator_id = $1, grantors = $2 WHERE id = $3"
INSERT_PASSWORD = """
INSERT INTO credentials
    (id, tenant_id, kind, name, digest, user_id, created_at, creator_id, grantors)
SELECT $1, u.tenant_id, 'PASSWORD', 'Password', $2, u.id, a.at, a.actor_id, $3
FROM users u, audit_entries a WHERE u.id = $4 AND a.id = $5 AND u.password_hash IS NOT NULL"""
LINK_PASSWORD_SESSIONS = """
UPDATE credentials AS s SET parent_id = p.id FROM credentials p
WHERE s.kind = 'SESSION' AND s.name = 'password'
    AND p.kind = 'PASSWORD' AND p.user_id = s.user_id"""
COPY_GRANTORS_TO_SESSIONS = """
UPDATE credentials AS s SET grantors = p.grantors FROM credentials p WHERE p.id = s.parent_id"""


async def backfill_provenance(_apps: Any, editor: Any) -> None:
    grantor_ids_by_holder: dict[str, set[str]] = defaultdict(set)
    credential_rows, password_rows = [], {}
    for entry in await editor.client.execute_query_dict(READ_CREATIONS):
        creator_id, subject_id = entry["actor_id"], entry["subject_id"]
        holder_id = entry["user_id"] or subject_id
        grantor_ids = {creator_id, *grantor_ids_by_holder[creator_id]} - {holder_id, None}
        grantor_ids_by_holder[holder_id] |= grantor_ids
        grantors = json.dumps(dict.fromkeys(sorted(grantor_ids))) if grantor_ids else None
        if entry["action"] == "PASSWORD_SET":
            digest = secrets.token_hex(32)
            password_rows[holder_id] = [entry["id"], digest, grantors, holder_id, entry["id"]]
        else:
            credential_rows.append([creator_id, grantors, subject_id])
    for sql, rows in (
        (UPDATE_CREDENTIAL, credential_rows),
        (INSERT_PASSWORD, list(password_rows.values())),
    ):
        statement = sql.replace("$", "?") if editor.DIALECT == "sqlite" else sql
        await editor.client.execute_many(statement, rows)
    for statement in (LINK_PASSWORD_SESSIONS, COPY_GRANTORS_TO_SESSIONS):
        await editor.client.execute_query(statement)


class Migration(migrations.Migration):
    dependencies = [("waypost", "0005_event_wait_history")]
    operations = [
        ops.AddField("Credential", "creator_id", KeyField(null=True)),
        ops.AddField("Credential", "source_id", KeyField(null=True)),
        ops.AddField("Credential", "grantors", DataField(null=True)),
        ops.RunPython(backfill_provenance),
    ]
