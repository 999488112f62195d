"""Adds the YAML text of drafts and versions, and who saved a draft."""

from tortoise import fields, migrations
from tortoise.migrations import operations as ops

from waypost.store.fields import KeyField


class Migration(migrations.Migration):
    dependencies = [("waypost", "0003_procrastinate_3_12")]

    initial = False

    operations = [
        ops.AddField(
            model_name="Template",
            name="draft_saved_by_id",
            field=KeyField(null=True),
        ),
        ops.AddField(
            model_name="Template",
            name="draft_source",
            field=fields.TextField(null=True, unique=False),
        ),
        ops.AddField(
            model_name="TemplateVersion",
            name="source",
            field=fields.TextField(null=True, unique=False),
        ),
    ]
