"""The permissions, and the built-in roles of every tenant."""

from enum import StrEnum


class Permission(StrEnum):
    START_WORKFLOW = "workflows.startWorkflow"
    COMPLETE_STEPS = "workflows.completeSteps"
    VIEW_OWN = "workflows.viewOwn"
    CANCEL_OWN = "workflows.cancelOwn"
    VIEW_ALL_INSTANCES = "workflows.viewAllInstances"
    CANCEL_INSTANCES = "workflows.cancelInstances"
    PAUSE_INSTANCES = "workflows.pauseInstances"
    RETRY_INSTANCES = "workflows.retryInstances"
    REPAIR_INSTANCES = "workflows.repairInstances"
    REASSIGN_STEPS = "workflows.reassignSteps"
    PUBLISH_EVENTS = "workflows.publishEvents"
    VIEW_TEMPLATES = "workflows.viewTemplates"
    MANAGE_TEMPLATES = "workflows.manageTemplates"
    PUBLISH_TEMPLATES = "workflows.publishTemplates"
    MANAGE_TICKETS = "workflows.manageTickets"
    VIEW_AUDIT = "workflows.viewAudit"
    MANAGE_SECRETS = "workflows.manageSecrets"
    MANAGE_PEOPLE = "workflows.managePeople"
    # These two apply across tenants, so they take effect only in the installation's first tenant.
    VIEW_METRICS = "workflows.viewMetrics"
    MANAGE_TENANTS = "workflows.manageTenants"


INSTALLATION_PERMISSIONS = frozenset({Permission.VIEW_METRICS, Permission.MANAGE_TENANTS})

_MEMBER_PERMISSIONS = frozenset(
    {
        Permission.START_WORKFLOW,
        Permission.COMPLETE_STEPS,
        Permission.VIEW_OWN,
        Permission.CANCEL_OWN,
    }
)

BUILT_IN_ROLES: dict[str, frozenset[Permission]] = {
    "member": _MEMBER_PERMISSIONS,
    "operator": _MEMBER_PERMISSIONS
    | {
        Permission.VIEW_ALL_INSTANCES,
        Permission.CANCEL_INSTANCES,
        Permission.PAUSE_INSTANCES,
        Permission.RETRY_INSTANCES,
        Permission.REPAIR_INSTANCES,
        Permission.REASSIGN_STEPS,
        Permission.PUBLISH_EVENTS,
        Permission.MANAGE_TICKETS,
        Permission.VIEW_METRICS,
    },
    "designer": _MEMBER_PERMISSIONS
    | {Permission.VIEW_TEMPLATES, Permission.MANAGE_TEMPLATES, Permission.PUBLISH_TEMPLATES},
    "admin": frozenset(Permission),
}
