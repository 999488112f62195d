"""Templates: one draft each, and the immutable versions published from it."""

from tortoise import fields

from waypost.store.fields import DataField, KeyField
from waypost.store.models.base import Keyed, TenantOwned


class Template(TenantOwned):
    # Copied from the draft, for lists and search.
    name = fields.TextField()
    folded_name = KeyField()
    search_text = fields.TextField(db_default="")
    category: str | None = fields.TextField(null=True)
    draft = DataField()
    # YAML that parses to `draft`, with its comments. Null if the draft was never given as YAML.
    draft_source: str | None = fields.TextField(null=True)
    draft_saved_by_id = KeyField(null=True)
    # Incremented by each edit of the draft, to detect stale edits.
    revision = fields.IntField(default=1)
    latest_version = fields.IntField(null=True)
    published = fields.BooleanField(default=False)
    active = fields.BooleanField(default=True)
    archived = fields.BooleanField(default=False)
    webhook_token = KeyField(unique=True)
    created_at = fields.DatetimeField()
    updated_at = fields.DatetimeField()

    class Meta:
        table = "templates"
        indexes = (("tenant_id", "folded_name"),)


class TemplateVersion(Keyed):
    """The id is the template id followed by the version number."""

    template: fields.ForeignKeyRelation[Template] = fields.ForeignKeyField(
        "waypost.Template", related_name=False
    )
    template_id: str
    number = fields.IntField()
    definition = DataField()
    # `Template.draft_source` at the time of publishing.
    source: str | None = fields.TextField(null=True)
    # The fields that the catalog displays and filters by, so that listing needs no compilation.
    summary = DataField()
    rolled_back_from = fields.IntField(null=True)
    published_by_id = KeyField(null=True)
    published_at = fields.DatetimeField()

    class Meta:
        table = "template_versions"
        unique_together = (("template", "number"),)
