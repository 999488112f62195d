from enum import StrEnum

from tortoise import fields
from tortoise.fields.base import OnDelete
from tortoise.indexes import Index
from tortoise.migrations import operations as ops
from tortoise.migrations.constraints import CheckConstraint

from waypost.store.fields import DataField, KeyField
from waypost.store.migrations import OnlyNewTables


# The enums as this migration was released with them.
class AttachmentStatus(StrEnum):
    SCANNING = "SCANNING"
    AVAILABLE = "AVAILABLE"
    BLOCKED = "BLOCKED"


class CredentialKind(StrEnum):
    TOKEN = "TOKEN"
    API_KEY = "API_KEY"
    SESSION = "SESSION"


class Priority(StrEnum):
    LOW = "LOW"
    NORMAL = "NORMAL"
    HIGH = "HIGH"
    URGENT = "URGENT"


class TicketStatus(StrEnum):
    OPEN = "OPEN"
    IN_PROGRESS = "IN_PROGRESS"
    WAITING = "WAITING"
    RESOLVED = "RESOLVED"
    CLOSED = "CLOSED"


class Migration(OnlyNewTables):
    initial = True

    operations = [
        ops.CreateModel(
            name="Activity",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("record", DataField(generated=False, null=False, unique=False)),
            ],
            options={"table": "activities", "app": "waypost", "pk_attr": "id"},
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="Assignment",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("assignee_id", KeyField()),
                ("tenant_id", KeyField()),
                ("template_id", KeyField()),
                ("instance_id", KeyField()),
                ("execution_id", KeyField()),
                ("step_type", KeyField()),
                ("standing", KeyField()),
                (
                    "deadline_at",
                    fields.DatetimeField(null=True, auto_now=False, auto_now_add=False),
                ),
                ("inbox_order", KeyField()),
            ],
            options={
                "table": "assignments",
                "app": "waypost",
                "indexes": [
                    Index(
                        fields=[
                            "assignee_id",
                            "standing",
                            "inbox_order",
                            "template_id",
                            "step_type",
                            "deadline_at",
                        ]
                    ),
                    Index(fields=["assignee_id", "instance_id"]),
                ],
                "pk_attr": "id",
                "table_description": "Ties a step execution to a person, or to a group or role that it watches. Never deleted",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="Attachment",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("tenant_id", KeyField()),
                ("uploader_id", KeyField()),
                ("name", fields.TextField(unique=False)),
                (
                    "status",
                    fields.CharEnumField(
                        null=True,
                        description="SCANNING: SCANNING\nAVAILABLE: AVAILABLE\nBLOCKED: BLOCKED",
                        enum_type=AttachmentStatus,
                        max_length=16,
                    ),
                ),
                ("blocked_reason", fields.TextField(null=True, unique=False)),
                ("size", fields.BigIntField(default=0)),
                ("sha256", KeyField(default="")),
                ("attached", fields.BooleanField(default=False)),
                ("in_form", fields.BooleanField(default=False)),
                ("created_at", fields.DatetimeField(auto_now=False, auto_now_add=False)),
            ],
            options={
                "table": "attachments",
                "app": "waypost",
                "indexes": [Index(fields=["attached", "uploader_id"])],
                "pk_attr": "id",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="AttachmentChunk",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                (
                    "attachment",
                    fields.ForeignKeyField(
                        "waypost.Attachment",
                        source_field="attachment_id",
                        db_index=True,
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
                ("data", fields.BinaryField()),
            ],
            options={
                "table": "attachment_chunks",
                "app": "waypost",
                "pk_attr": "id",
                "table_description": "Its id is the attachment's, and its number in the file.",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="AttachmentLink",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                (
                    "attachment",
                    fields.ForeignKeyField(
                        "waypost.Attachment",
                        source_field="attachment_id",
                        db_index=True,
                        db_constraint=True,
                        to_field="id",
                        related_name="links",
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
                ("instance_id", KeyField(db_index=True)),
            ],
            options={
                "table": "attachment_links",
                "app": "waypost",
                "pk_attr": "id",
                "table_description": "An instance has a file. A child may share its parent's.",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="Attempt",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("record", DataField(generated=False, null=False, unique=False)),
            ],
            options={"table": "attempts", "app": "waypost", "pk_attr": "id"},
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="AuditEntry",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("tenant_id", KeyField()),
                ("at", fields.DatetimeField(auto_now=False, auto_now_add=False)),
                ("actor_id", KeyField(null=True)),
                ("action", KeyField()),
                ("subject_type", KeyField()),
                ("subject_id", KeyField()),
                ("details", DataField(null=True, generated=False, unique=False)),
            ],
            options={
                "table": "audit_entries",
                "app": "waypost",
                "indexes": [
                    Index(fields=["tenant_id", "at"]),
                    Index(fields=["tenant_id", "action", "at"]),
                    Index(fields=["actor_id", "at"]),
                    Index(fields=["subject_id"]),
                ],
                "pk_attr": "id",
                "table_description": "Who did what. An activity that a person or key caused is here too, under the same id.",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="Event",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("tenant_id", KeyField()),
                ("address", KeyField(null=True)),
                ("idempotency_key", KeyField(null=True, unique=True)),
                ("record", DataField(generated=False, null=False, unique=False)),
                ("created_at", fields.DatetimeField(auto_now=False, auto_now_add=False)),
                (
                    "expires_at",
                    fields.DatetimeField(db_index=True, auto_now=False, auto_now_add=False),
                ),
            ],
            options={
                "table": "events",
                "app": "waypost",
                "indexes": [Index(fields=["address", "created_at", "id"])],
                "pk_attr": "id",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="EventDelivery",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
            ],
            options={
                "table": "event_deliveries",
                "app": "waypost",
                "pk_attr": "id",
                "table_description": "An event that a template or a listener has yet to get. Its id is the event's and theirs.",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="EventWait",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("address", KeyField()),
                ("created_at", fields.DatetimeField(auto_now=False, auto_now_add=False)),
            ],
            options={
                "table": "event_waits",
                "app": "waypost",
                "indexes": [Index(fields=["address", "created_at", "id"])],
                "pk_attr": "id",
                "table_description": "An open WAIT_FOR_EVENT step, under the id of its execution.",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="InstallationFact",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("value", fields.TextField(unique=False)),
            ],
            options={
                "table": "installation_facts",
                "app": "waypost",
                "pk_attr": "id",
                "table_description": "One named value about the whole installation.",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="Instance",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("tenant_id", KeyField()),
                ("template_id", KeyField()),
                ("trigger_type", KeyField()),
                ("initiator_id", KeyField(null=True)),
                ("started_by", KeyField(null=True)),
                ("caused_by", KeyField(null=True)),
                ("correlation_id", KeyField(null=True)),
                ("business_key", KeyField(null=True)),
                ("idempotency_key", KeyField(null=True)),
                ("parent_id", KeyField(null=True)),
                ("search_text", fields.TextField(unique=False)),
                ("created_at", fields.DatetimeField(auto_now=False, auto_now_add=False)),
                ("revision", fields.IntField()),
                ("version", fields.IntField()),
                ("status", KeyField()),
                ("priority", fields.SmallIntField()),
                ("updated_at", fields.DatetimeField(auto_now=False, auto_now_add=False)),
                (
                    "finished_at",
                    fields.DatetimeField(null=True, auto_now=False, auto_now_add=False),
                ),
                ("due_at", fields.DatetimeField(null=True, auto_now=False, auto_now_add=False)),
                ("record", DataField(generated=False, null=False, unique=False)),
            ],
            options={
                "table": "instances",
                "app": "waypost",
                "indexes": [
                    Index(fields=["tenant_id", "created_at"]),
                    Index(fields=["tenant_id", "updated_at"]),
                    Index(
                        fields=[
                            "tenant_id",
                            "status",
                            "created_at",
                            "template_id",
                            "priority",
                            "initiator_id",
                        ]
                    ),
                    Index(
                        fields=[
                            "tenant_id",
                            "priority",
                            "created_at",
                            "template_id",
                            "status",
                            "initiator_id",
                        ]
                    ),
                    Index(fields=["tenant_id", "trigger_type", "created_at"]),
                    Index(fields=["template_id", "created_at"]),
                ],
                "pk_attr": "id",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="InstanceTrigger",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("record", DataField(generated=False, null=False, unique=False)),
            ],
            options={
                "table": "instance_triggers",
                "app": "waypost",
                "pk_attr": "id",
                "table_description": "Kept apart from the instance, so that its data is written once and not with each step.",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="Item",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("status", KeyField()),
                ("record", DataField(generated=False, null=False, unique=False)),
            ],
            options={"table": "items", "app": "waypost", "pk_attr": "id"},
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="Notification",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("tenant_id", KeyField()),
                ("user_id", KeyField()),
                ("instance_id", KeyField(null=True)),
                ("ticket_id", KeyField(null=True)),
                ("execution_id", KeyField(null=True)),
                ("kind", KeyField()),
                ("record", DataField(generated=False, null=False, unique=False)),
                ("created_at", fields.DatetimeField(auto_now=False, auto_now_add=False)),
                ("read_at", fields.DatetimeField(null=True, auto_now=False, auto_now_add=False)),
            ],
            options={
                "table": "notifications",
                "app": "waypost",
                "indexes": [Index(fields=["user_id", "created_at"])],
                "pk_attr": "id",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="OpenCount",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("count", fields.IntField()),
                ("ceiling", fields.IntField(null=True)),
            ],
            options={
                "table": "open_counts",
                "app": "waypost",
                "constraints": [CheckConstraint(check="count <= ceiling", name="within_ceiling")],
                "pk_attr": "id",
                "table_description": "A person's unfinished manual starts. The database holds `count` to `ceiling`.",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="PasswordAttempts",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("count", fields.IntField()),
                (
                    "forgotten_at",
                    fields.DatetimeField(db_index=True, auto_now=False, auto_now_add=False),
                ),
            ],
            options={
                "table": "password_attempts",
                "app": "waypost",
                "pk_attr": "id",
                "table_description": "Recent tries at one account. The id is a hash of its name, whether or not it exists.",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="Schedule",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("tenant_id", KeyField()),
                ("template_id", KeyField(db_index=True)),
                ("place", fields.IntField()),
                ("cron", fields.TextField(unique=False)),
                ("timezone", KeyField()),
                ("missed", KeyField()),
                ("overlap", KeyField()),
                ("data", DataField(generated=False, null=False, unique=False)),
                ("revision", fields.IntField(default=0)),
                ("next_at", fields.DatetimeField(null=True, auto_now=False, auto_now_add=False)),
                (
                    "due_at",
                    fields.DatetimeField(
                        null=True, db_index=True, auto_now=False, auto_now_add=False
                    ),
                ),
                ("last_at", fields.DatetimeField(null=True, auto_now=False, auto_now_add=False)),
                ("last_outcome", KeyField(null=True)),
                ("last_message", fields.TextField(null=True, unique=False)),
                ("last_instance_id", KeyField(null=True)),
            ],
            options={
                "table": "schedules",
                "app": "waypost",
                "pk_attr": "id",
                "table_description": "One SCHEDULE trigger of a template's latest version. Its id outlasts edits of the trigger.",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="StepExecution",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("instance_id", KeyField()),
                ("step_name", KeyField()),
                ("status", KeyField()),
                ("has_output", fields.BooleanField()),
                ("record", DataField(generated=False, null=False, unique=False)),
            ],
            options={"table": "step_executions", "app": "waypost", "pk_attr": "id"},
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="Tally",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("count", fields.BigIntField()),
            ],
            options={
                "table": "tallies",
                "app": "waypost",
                "pk_attr": "id",
                "table_description": "A count that rises only from the value that was read, so that deciders take turns.",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="Tenant",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("name", KeyField(unique=True)),
                ("active", fields.BooleanField(default=True)),
                ("is_first", fields.BooleanField(default=False)),
                ("epoch", fields.BigIntField(default=0)),
                ("created_at", fields.DatetimeField(auto_now=False, auto_now_add=False)),
            ],
            options={"table": "tenants", "app": "waypost", "pk_attr": "id"},
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="Calendar",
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
                ("name", fields.TextField(unique=False)),
                ("folded_name", KeyField()),
                ("rules", DataField(generated=False, null=False, unique=False)),
            ],
            options={
                "table": "calendars",
                "app": "waypost",
                "unique_together": (("tenant", "folded_name"),),
                "pk_attr": "id",
            },
            bases=["TenantOwned"],
        ),
        ops.CreateModel(
            name="Credential",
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
                (
                    "kind",
                    fields.CharEnumField(
                        description="TOKEN: TOKEN\nAPI_KEY: API_KEY\nSESSION: SESSION",
                        enum_type=CredentialKind,
                        max_length=16,
                    ),
                ),
                ("name", fields.TextField(unique=False)),
                ("digest", KeyField(unique=True)),
                ("user_id", KeyField(null=True, db_index=True)),
                ("role_id", KeyField(null=True)),
                ("parent_id", KeyField(null=True)),
                ("created_at", fields.DatetimeField(auto_now=False, auto_now_add=False)),
                ("expires_at", fields.DatetimeField(null=True, auto_now=False, auto_now_add=False)),
                ("revoked_at", fields.DatetimeField(null=True, auto_now=False, auto_now_add=False)),
                (
                    "last_used_at",
                    fields.DatetimeField(null=True, auto_now=False, auto_now_add=False),
                ),
            ],
            options={
                "table": "credentials",
                "app": "waypost",
                "pk_attr": "id",
                "table_description": "A token or a session acts as its user. An API key has a role and no user.",
            },
            bases=["TenantOwned"],
        ),
        ops.CreateModel(
            name="Group",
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
                ("name", fields.TextField(unique=False)),
                ("folded_name", KeyField()),
            ],
            options={
                "table": "groups",
                "app": "waypost",
                "unique_together": (("tenant", "folded_name"),),
                "pk_attr": "id",
            },
            bases=["TenantOwned"],
        ),
        ops.CreateModel(
            name="Role",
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
                ("name", fields.TextField(unique=False)),
                ("folded_name", KeyField()),
                ("permissions", DataField(null=True, generated=False, unique=False)),
            ],
            options={
                "table": "roles",
                "app": "waypost",
                "unique_together": (("tenant", "folded_name"),),
                "pk_attr": "id",
            },
            bases=["TenantOwned"],
        ),
        ops.CreateModel(
            name="Secret",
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
                ("name", KeyField()),
                ("ciphertext", fields.TextField(unique=False)),
                ("updated_at", fields.DatetimeField(auto_now=False, auto_now_add=False)),
            ],
            options={
                "table": "secrets",
                "app": "waypost",
                "unique_together": (("tenant", "name"),),
                "pk_attr": "id",
            },
            bases=["TenantOwned"],
        ),
        ops.CreateModel(
            name="Template",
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
                ("name", fields.TextField(unique=False)),
                ("folded_name", KeyField()),
                ("category", fields.TextField(null=True, unique=False)),
                ("draft", DataField(generated=False, null=False, unique=False)),
                ("revision", fields.IntField(default=1)),
                ("latest_version", fields.IntField(null=True)),
                ("published", fields.BooleanField(default=False)),
                ("active", fields.BooleanField(default=True)),
                ("archived", fields.BooleanField(default=False)),
                ("webhook_token", KeyField(unique=True)),
                ("created_at", fields.DatetimeField(auto_now=False, auto_now_add=False)),
                ("updated_at", fields.DatetimeField(auto_now=False, auto_now_add=False)),
            ],
            options={
                "table": "templates",
                "app": "waypost",
                "indexes": [Index(fields=["tenant_id", "folded_name"])],
                "pk_attr": "id",
            },
            bases=["TenantOwned"],
        ),
        ops.CreateModel(
            name="TemplateVersion",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                (
                    "template",
                    fields.ForeignKeyField(
                        "waypost.Template",
                        source_field="template_id",
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
                ("number", fields.IntField()),
                ("definition", DataField(generated=False, null=False, unique=False)),
                ("summary", DataField(generated=False, null=False, unique=False)),
                ("rolled_back_from", fields.IntField(null=True)),
                ("published_by_id", KeyField(null=True)),
                ("published_at", fields.DatetimeField(auto_now=False, auto_now_add=False)),
            ],
            options={
                "table": "template_versions",
                "app": "waypost",
                "unique_together": (("template", "number"),),
                "pk_attr": "id",
                "table_description": "Its id is the template's, numbered.",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="Ticket",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("tenant_id", KeyField()),
                ("number", fields.IntField()),
                ("title", fields.TextField(unique=False)),
                ("description", fields.TextField(unique=False)),
                ("search_text", fields.TextField(unique=False)),
                (
                    "status",
                    fields.CharEnumField(
                        description="OPEN: OPEN\nIN_PROGRESS: IN_PROGRESS\nWAITING: WAITING\nRESOLVED: RESOLVED\nCLOSED: CLOSED",
                        enum_type=TicketStatus,
                        max_length=16,
                    ),
                ),
                (
                    "priority",
                    fields.CharEnumField(
                        description="LOW: LOW\nNORMAL: NORMAL\nHIGH: HIGH\nURGENT: URGENT",
                        enum_type=Priority,
                        max_length=16,
                    ),
                ),
                ("assignee_id", KeyField(null=True)),
                ("creator_id", KeyField(null=True)),
                ("instance_id", KeyField(null=True, db_index=True)),
                ("comment_count", fields.IntField()),
                ("created_at", fields.DatetimeField(auto_now=False, auto_now_add=False)),
                ("updated_at", fields.DatetimeField(auto_now=False, auto_now_add=False)),
            ],
            options={
                "table": "tickets",
                "app": "waypost",
                "unique_together": (("tenant_id", "number"),),
                "indexes": [
                    Index(fields=["assignee_id", "status"]),
                    Index(fields=["tenant_id", "status", "number"]),
                ],
                "pk_attr": "id",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="TicketComment",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("author_id", KeyField(null=True)),
                ("instance_id", KeyField(null=True)),
                ("body", fields.TextField(unique=False)),
                ("created_at", fields.DatetimeField(auto_now=False, auto_now_add=False)),
            ],
            options={
                "table": "ticket_comments",
                "app": "waypost",
                "pk_attr": "id",
                "table_description": "Its id is the ticket's, and its number in the ticket.",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="TicketRotation",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("user_id", KeyField()),
            ],
            options={
                "table": "ticket_rotations",
                "app": "waypost",
                "pk_attr": "id",
                "table_description": "Who in a group got its latest ticket, under the group's id.",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="User",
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
                ("email", KeyField()),
                ("name", fields.TextField(unique=False)),
                ("manager_id", KeyField(null=True)),
                ("timezone", fields.TextField(default="UTC", unique=False)),
                ("active", fields.BooleanField(default=True)),
                ("password_hash", fields.TextField(null=True, unique=False)),
                ("delegate_id", KeyField(null=True)),
                (
                    "delegation_starts_at",
                    fields.DatetimeField(null=True, auto_now=False, auto_now_add=False),
                ),
                (
                    "delegation_ends_at",
                    fields.DatetimeField(null=True, auto_now=False, auto_now_add=False),
                ),
                ("created_at", fields.DatetimeField(auto_now=False, auto_now_add=False)),
            ],
            options={
                "table": "users",
                "app": "waypost",
                "unique_together": (("tenant", "email"),),
                "pk_attr": "id",
            },
            bases=["TenantOwned"],
        ),
        ops.CreateModel(
            name="GroupMember",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                (
                    "group",
                    fields.ForeignKeyField(
                        "waypost.Group",
                        source_field="group_id",
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
                (
                    "user",
                    fields.ForeignKeyField(
                        "waypost.User",
                        source_field="user_id",
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
            ],
            options={
                "table": "group_members",
                "app": "waypost",
                "unique_together": (("group", "user"),),
                "pk_attr": "id",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="RoleHolder",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                (
                    "user",
                    fields.ForeignKeyField(
                        "waypost.User",
                        source_field="user_id",
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
                (
                    "role",
                    fields.ForeignKeyField(
                        "waypost.Role",
                        source_field="role_id",
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
            ],
            options={
                "table": "role_holders",
                "app": "waypost",
                "unique_together": (("user", "role"),),
                "pk_attr": "id",
            },
            bases=["Keyed"],
        ),
        ops.CreateModel(
            name="Variable",
            fields=[
                ("id", KeyField(primary_key=True, unique=True, db_index=True)),
                ("value", DataField(generated=False, null=False, unique=False)),
            ],
            options={
                "table": "variables",
                "app": "waypost",
                "pk_attr": "id",
                "table_description": "Its id is the instance's, and the name as JSON text.",
            },
            bases=["Keyed"],
        ),
    ]
