"""Records the reworded model docstrings, which Tortoise tracks. It runs no SQL."""

from tortoise.migrations import operations as ops

from waypost.store.migrations import OnlyNewTables

TABLE_DESCRIPTIONS = {
    "Assignment": "Links a step execution to an assignee, or to a group or role that it depends on.",
    "AttachmentChunk": "The id is the attachment id followed by the chunk index.",
    "AttachmentLink": "Links an attachment to an instance. A child instance may share its parent's attachments.",
    "AuditEntry": "An audited action. An activity caused by a user or API key is copied here, with its id.",
    "EventDelivery": "A pending delivery. The id is the event id followed by the template id or listener name.",
    "FormerName": "A previous name of a subject, kept until another subject takes that name.",
    "InstanceTrigger": "Separate from `Instance`, so that trigger data is written once instead of with each step.",
    "OpenCount": "A user's number of unfinished manual starts. A constraint limits `count` to `ceiling`.",
    "PasswordAttempts": "Recent sign-in attempts. The id is a hash of the account name, which need not exist.",
    "Schedule": "One SCHEDULE trigger of a template's latest version. Editing the trigger keeps the id.",
    "Tally": "A compare-and-swap counter. See `store.counters.cas_counters`.",
    "TemplateVersion": "The id is the template id followed by the version number.",
    "TicketComment": "The id is the ticket id followed by the comment number.",
    "TicketRotation": "The member who was last assigned one of a group's tickets. The id is the group id.",
    "Variable": "The id is the instance id followed by the variable name as JSON text.",
}


# The base class skips Tortoise's copy of every model before each operation.
class Migration(OnlyNewTables):
    dependencies = [("waypost", "0010_remove_job_locks")]
    operations = [
        ops.AlterModelOptions(model_name, {"pk_attr": "id", "table_description": description})
        for model_name, description in TABLE_DESCRIPTIONS.items()
    ]
