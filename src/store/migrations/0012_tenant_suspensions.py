"""Records when each tenant was disabled. For one that is disabled now, the audit log has the time."""

from typing import Any

from tortoise import migrations
from tortoise.migrations import operations as ops

from waypost.store.fields import DataField


async def backfill_suspensions(apps: Any, editor: Any) -> None:
    tenants, audit_entries = (apps.get_model("waypost", name) for name in ("Tenant", "AuditEntry"))
    for tenant in await tenants.filter(active=False).using_db(editor.client):
        entries = audit_entries.filter(tenant_id=tenant.id, action="TENANT_DISABLED")
        if entry := await entries.using_db(editor.client).order_by("-at").first():
            tenant.suspensions = [{"started_at": entry.at.isoformat()}]
            await tenant.save(using_db=editor.client, update_fields=["suspensions"])


class Migration(migrations.Migration):
    dependencies = [("waypost", "0011_table_descriptions")]
    operations = [
        ops.AddField("Tenant", "suspensions", DataField(null=True)),
        ops.RunPython(backfill_suspensions),
    ]
