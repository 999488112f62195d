"""The tables. After changing one, run `make migration`."""

from waypost.store.models.base import InstallationFact, Tenant
from waypost.store.models.identity import (
    Calendar,
    Credential,
    CredentialKind,
    FormerName,
    Group,
    GroupMember,
    Role,
    RoleHolder,
    Secret,
    User,
)
from waypost.store.models.instances import (
    Activity,
    Assignment,
    Attempt,
    AuditEntry,
    Instance,
    InstanceTrigger,
    Item,
    Notification,
    OpenCount,
    StepExecution,
    Variable,
)
from waypost.store.models.templates import Template, TemplateVersion

__all__ = [
    "Activity",
    "Assignment",
    "Attempt",
    "AuditEntry",
    "Calendar",
    "Credential",
    "CredentialKind",
    "FormerName",
    "Group",
    "GroupMember",
    "InstallationFact",
    "Instance",
    "InstanceTrigger",
    "Item",
    "Notification",
    "OpenCount",
    "Role",
    "RoleHolder",
    "Secret",
    "StepExecution",
    "Template",
    "TemplateVersion",
    "Tenant",
    "User",
    "Variable",
]
