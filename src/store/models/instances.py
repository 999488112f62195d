"""Instances and their history. These tables are written through `WriteBatch`.

A `record` is an engine struct as JSON; the other columns hold the fields that queries use.
There are no foreign keys, as each would cost a lookup per row: an instance's rows are written in
one commit with it, and are found by the prefix of their ids.
"""

from tortoise import fields
from tortoise.migrations.constraints import CheckConstraint

from waypost.store.fields import DataField, KeyField
from waypost.store.models.base import Keyed


class Instance(Keyed):
    tenant_id = KeyField()
    template_id = KeyField()
    trigger_type = KeyField()
    initiator_id = KeyField(null=True)
    started_by = KeyField(null=True)
    caused_by = KeyField(null=True)
    correlation_id = KeyField(null=True)
    business_key = KeyField(null=True)
    # A digest of the tenant, the template, the caller and the caller's key.
    idempotency_key = KeyField(null=True)
    parent_id = KeyField(null=True)
    search_text = fields.TextField()
    created_at = fields.DatetimeField()

    revision = fields.IntField()
    version = fields.IntField()
    status = KeyField()
    priority = fields.SmallIntField()
    updated_at = fields.DatetimeField()
    finished_at = fields.DatetimeField(null=True)
    due_at = fields.DatetimeField(null=True)
    record = DataField()

    class Meta:
        table = "instances"
        indexes = (
            ("tenant_id", "created_at"),
            ("tenant_id", "updated_at"),
            # The columns after the time let a second filter skip rows without reading them.
            ("tenant_id", "status", "created_at", "template_id", "priority", "initiator_id"),
            ("tenant_id", "priority", "created_at", "template_id", "status", "initiator_id"),
            ("tenant_id", "trigger_type", "created_at"),
            ("template_id", "created_at"),
        )


class InstanceTrigger(Keyed):
    """Separate from `Instance`, so that trigger data is written once instead of with each step."""

    record = DataField()

    class Meta:
        table = "instance_triggers"


class Variable(Keyed):
    """The id is the instance id followed by the variable name as JSON text."""

    value = DataField()

    class Meta:
        table = "variables"


class StepExecution(Keyed):
    instance_id = KeyField()
    step_name = KeyField()
    status = KeyField()
    has_output = fields.BooleanField()
    record = DataField()

    class Meta:
        table = "step_executions"


class Attempt(Keyed):
    record = DataField()

    class Meta:
        table = "attempts"


class Item(Keyed):
    status = KeyField()
    record = DataField()

    class Meta:
        table = "items"


class Activity(Keyed):
    record = DataField()

    class Meta:
        table = "activities"


class Assignment(Keyed):
    """Links a step execution to an assignee, or to a group or role that it depends on.

    It is kept as long as its instance, because a former assignee may still read the instance.
    """

    assignee_id = KeyField()
    tenant_id = KeyField()
    template_id = KeyField()
    instance_id = KeyField()
    execution_id = KeyField()
    step_type = KeyField()
    # AWAITED, WATCHED or PAST.
    standing = KeyField()
    deadline_at = fields.DatetimeField(null=True)
    # Sorts an inbox: by priority, then deadline, then age.
    inbox_order = KeyField()

    class Meta:
        table = "assignments"
        indexes = (
            ("assignee_id", "standing", "inbox_order", "template_id", "step_type", "deadline_at"),
            ("assignee_id", "instance_id"),
        )


class OpenCount(Keyed):
    """A user's number of unfinished manual starts. A constraint limits `count` to `ceiling`."""

    count = fields.IntField()
    ceiling = fields.IntField(null=True)

    class Meta:
        table = "open_counts"
        constraints = (CheckConstraint(check="count <= ceiling", name="within_ceiling"),)


class Notification(Keyed):
    tenant_id = KeyField()
    user_id = KeyField()
    instance_id = KeyField(null=True)
    ticket_id = KeyField(null=True)
    execution_id = KeyField(null=True)
    kind = KeyField()
    # The subject and the message.
    record = DataField()
    created_at = fields.DatetimeField()
    read_at = fields.DatetimeField(null=True)

    class Meta:
        table = "notifications"
        indexes = (("user_id", "created_at"),)


class AuditEntry(Keyed):
    """An audited action. An activity caused by a user or API key is copied here, with its id."""

    tenant_id = KeyField()
    at = fields.DatetimeField()
    actor_id = KeyField(null=True)
    action = KeyField()
    subject_type = KeyField()
    subject_id = KeyField()
    details = DataField(null=True)

    class Meta:
        table = "audit_entries"
        indexes = (
            ("tenant_id", "at"),
            ("tenant_id", "action", "at"),
            ("actor_id", "at"),
            ("subject_id",),
        )
