"""Abstract base models, tenants, and installation-wide values."""

from tortoise import fields
from tortoise.models import Model

from waypost.store.fields import DataField, KeyField


class Keyed(Model):
    id = KeyField(primary_key=True)

    class Meta:
        abstract = True


class Tenant(Keyed):
    name = KeyField(unique=True)
    active = fields.BooleanField(default=True)
    # The `Suspension` intervals in which it was disabled, oldest first. Null if there are none.
    suspensions = DataField(null=True)
    # The installation's first tenant, whose administrators manage the others.
    is_first = fields.BooleanField(default=False)
    # Incremented by every change to users, credentials or published templates. It is the version
    # of each process's cache, and a commit computed under an older epoch conflicts.
    epoch = fields.BigIntField(default=0)
    created_at = fields.DatetimeField()

    class Meta:
        table = "tenants"


class TenantOwned(Keyed):
    tenant: fields.ForeignKeyRelation[Tenant] = fields.ForeignKeyField(
        "waypost.Tenant", related_name=False, on_delete=fields.RESTRICT
    )
    tenant_id: str

    class Meta:
        abstract = True


class InstallationFact(Keyed):
    """One named value about the whole installation."""

    value = fields.TextField()

    class Meta:
        table = "installation_facts"
