"""The expected result of each GraphQL field and HTTP route for callers without access.

The arguments refer to the first tenant's objects: `$name` is replaced by the id of one. `member` is
an unprivileged user of that tenant, and `outsider` is the administrator of another tenant.
Mutations are executed in the order listed.
"""

from typing import NamedTuple

FORBIDDEN, NOT_FOUND = "FORBIDDEN", "NOT_FOUND"
NULL, EMPTY = "null", "an empty list"
# The request succeeds, with only the caller's own data or data that has no owner.
ALLOWED = "success"


class Rule(NamedTuple):
    arguments: str
    member: str
    outsider: str


def build_rules(names, *rule):
    return dict.fromkeys(names.split(), Rule(*rule))


DRAFT = '{definition: {name: "New", steps: [{id: "a", type: "PARALLEL_GATEWAY"}]}}'
FORM_DRAFT = '{definition: {triggerSchema: {a: {type: "text"}}}}'
FUTURE_TIMESTAMP = '"2031-01-01T00:00:00Z"'

QUERIES = {
    "template": Rule("id: $template", FORBIDDEN, NULL),
    "templateRenameStep": Rule(f'input: {DRAFT}, stepId: "a", newId: "b"', FORBIDDEN, ALLOWED),
    "templateRenameField": Rule(
        f'input: {FORM_DRAFT}, path: ["a"], newName: "b"', FORBIDDEN, ALLOWED
    ),
    "templateCheck": Rule(f"input: {DRAFT}", FORBIDDEN, ALLOWED),
    **build_rules("templateSimulate templateWhatIf", "templateId: $template", FORBIDDEN, NOT_FOUND),
    **build_rules("templates templateSchema stepTypes actions", "", FORBIDDEN, ALLOWED),
    **build_rules(
        "catalog catalogCategories viewer people unreadNotificationCount", "", ALLOWED, ALLOWED
    ),
    "catalogEntry": Rule("id: $template", NULL, NULL),
    "instance": Rule("id: $instance", NULL, NULL),
    "instances": Rule("filter: {ids: [$instance]}", EMPTY, EMPTY),
    "stepExecution": Rule("id: $approval", NULL, NULL),
    "statistics": Rule("templateId: $template", EMPTY, EMPTY),
    "schedules": Rule("templateId: $template", FORBIDDEN, EMPTY),
    "schedulePreview": Rule('cron: "0 9 * * *"', ALLOWED, ALLOWED),
    **build_rules("myTasks notifications tickets", "", EMPTY, EMPTY),
    **build_rules("flaggedTasks calendars apiKeys secrets", "", FORBIDDEN, EMPTY),
    "ticket": Rule("id: $ticket", NULL, NULL),
    "attachments": Rule("instanceId: $instance", NOT_FOUND, NOT_FOUND),
    "attachment": Rule("id: $file", NULL, NULL),
    "groups": Rule("", ALLOWED, EMPTY),
    "user": Rule("id: $user", FORBIDDEN, NULL),
    **build_rules("users roles permissions auditActions", "", FORBIDDEN, ALLOWED),
    "tokens": Rule("userId: $user", FORBIDDEN, EMPTY),
    "auditActors": Rule("", FORBIDDEN, ALLOWED),
    "secretNames": Rule('actionType: "webhook"', FORBIDDEN, ALLOWED),
    "tenants": Rule("", FORBIDDEN, FORBIDDEN),
    "auditEntries": Rule("filter: {subjectId: $template}", FORBIDDEN, EMPTY),
}

SUBSCRIPTIONS = {
    "instanceEvents": Rule("instanceId: $instance", NOT_FOUND, NOT_FOUND),
    # Oldest first, and each caller's own instance is newer than the first tenant's.
    "instanceChanges": Rule('since: "2020-01-01T00:00:00Z"', ALLOWED, ALLOWED),
    **build_rules("myTasks notifications tickets", "", EMPTY, EMPTY),
    **{name: QUERIES[name] for name in ("flaggedTasks", "ticket", "attachments", "viewer")},
}

_HIDDEN = (NOT_FOUND, NOT_FOUND)
_PRIVILEGED = (FORBIDDEN, NOT_FOUND)
MUTATIONS = {
    "instanceStart": Rule("input: {templateId: $template}", *_PRIVILEGED),
    **build_rules("stepClaim stepRelease stepComplete", "id: $approval", *_HIDDEN),
    "approvalDecide": Rule("id: $approval, input: {decision: APPROVED}", *_HIDDEN),
    "stepReassign": Rule("id: $approval, input: {users: [$user]}", *_HIDDEN),
    "timerMove": Rule(f"id: $timer, dueAt: {FUTURE_TIMESTAMP}", *_HIDDEN),
    "instancePrioritize": Rule("id: $instance, priority: URGENT", *_HIDDEN),
    "instanceCorrectVariable": Rule('id: $instance, name: "total", value: 1', *_HIDDEN),
    **build_rules("instancePause instanceResume instanceRetry", "id: $instance", *_HIDDEN),
    **build_rules(
        "instancesPause instancesResume instancesRetry", "filter: {ids: [$instance]}", *_PRIVILEGED
    ),
    "instancesMigrate": Rule("input: {templateId: $template}", *_PRIVILEGED),
    "instanceCancel": Rule("id: $instance", *_HIDDEN),
    "instancesCancel": Rule("filter: {ids: [$instance]}", *_HIDDEN),
    "eventPublish": Rule('input: {name: "order.paid"}', FORBIDDEN, ALLOWED),
    "templateCreate": Rule(f"input: {DRAFT}", FORBIDDEN, ALLOWED),
    "templateUpdate": Rule(f"id: $template, input: {DRAFT}", *_PRIVILEGED),
    "templateRollback": Rule("id: $template, version: 1", *_PRIVILEGED),
    **build_rules(
        "templateDuplicate templatePublish templateUnpublish templateActivate templateDeactivate "
        "templateArchive templateRestore templateRotateWebhook templateDelete",
        "id: $template",
        *_PRIVILEGED,
    ),
    "notificationsMarkRead": Rule("ids: [$notification]", ALLOWED, ALLOWED),
    "notificationsMarkAllRead": Rule("", ALLOWED, ALLOWED),
    "ticketCreate": Rule('input: {title: "New", assignee: $user}', *_PRIVILEGED),
    "ticketUpdate": Rule("id: $ticket, input: {status: CLOSED}", *_HIDDEN),
    "ticketAssign": Rule("id: $ticket, input: {group: $group}", *_HIDDEN),
    "ticketAddComment": Rule('id: $ticket, comment: "Hello"', *_HIDDEN),
    "attachmentDelete": Rule("id: $file", *_HIDDEN),
    "calendarCreate": Rule('input: {name: "New"}', FORBIDDEN, ALLOWED),
    "calendarUpdate": Rule('id: $calendar, input: {name: "Other"}', *_PRIVILEGED),
    "calendarDelete": Rule("id: $calendar", *_PRIVILEGED),
    "userCreate": Rule(
        'input: {email: "new@example.com", name: "N", roles: [$role]}', *_PRIVILEGED
    ),
    "userUpdate": Rule('id: $user, input: {timezone: "Asia/Tokyo"}', *_PRIVILEGED),
    "delegationSet": Rule(
        f"input: {{userId: $user, delegateId: $admin, endsAt: {FUTURE_TIMESTAMP}}}", *_PRIVILEGED
    ),
    "delegationClear": Rule("userId: $user", *_PRIVILEGED),
    "passwordSet": Rule('input: {userId: $user, password: "a long password"}', *_PRIVILEGED),
    "tokenCreate": Rule('input: {userId: $user, name: "New"}', *_PRIVILEGED),
    "tokenRevoke": Rule("id: $token", *_HIDDEN),
    "apiKeyCreate": Rule('input: {name: "New", role: $role}', *_PRIVILEGED),
    "apiKeyRevoke": Rule("id: $key", *_PRIVILEGED),
    **build_rules("userDeactivate userReactivate", "id: $user", *_PRIVILEGED),
    "groupCreate": Rule('input: {name: "New", memberIds: [$user]}', *_PRIVILEGED),
    "groupUpdate": Rule('id: $group, input: {name: "Other"}', *_PRIVILEGED),
    "groupDelete": Rule("id: $group", *_PRIVILEGED),
    "roleCreate": Rule('input: {name: "New", permissions: []}', FORBIDDEN, ALLOWED),
    "roleUpdate": Rule('id: $role, input: {name: "Other"}', *_PRIVILEGED),
    "roleDelete": Rule("id: $role", *_PRIVILEGED),
    "secretDelete": Rule('name: "SUPPLIER_KEY"', *_PRIVILEGED),
    "secretSet": Rule('input: {name: "SUPPLIER_KEY", value: "another value"}', FORBIDDEN, ALLOWED),
    "tenantCreate": Rule('input: {name: "new", adminEmail: "a@example.com"}', FORBIDDEN, FORBIDDEN),
    **build_rules("tenantDisable tenantEnable", "id: $tenant", FORBIDDEN, FORBIDDEN),
}

FIELD_RULES = {"query": QUERIES, "subscription": SUBSCRIPTIONS, "mutation": MUTATIONS}


class Route(NamedTuple):
    """The path to request, and the expected HTTP status for each caller."""

    path: str
    anonymous: int
    member: int
    outsider: int
    owner: int


def build_public_route(path, status):
    return Route(path, *[status] * 4)


ROUTE_RULES = {
    "GET /graphql": Route("/graphql?query={viewer{name}}", 401, 200, 200, 200),
    "POST /graphql": Route("/graphql", 401, 400, 400, 400),
    "GET /health": build_public_route("/health", 200),
    "GET /metrics": Route("/metrics", 401, 403, 403, 200),
    "POST /api/workflow/api/trigger/{template_id}": Route(
        "/api/workflow/api/trigger/$template", 401, 403, 404, 202
    ),
    # The token in the URL is the credential, and a template id is not a valid token.
    "POST /api/webhooks/workflows/{token}": build_public_route(
        "/api/webhooks/workflows/$template", 404
    ),
    "GET /api/auth/methods": build_public_route("/api/auth/methods", 200),
    "POST /api/auth/sign-in": build_public_route("/api/auth/sign-in", 400),
    "POST /api/auth/sign-out": build_public_route("/api/auth/sign-out", 204),
    "GET /api/auth/sso": build_public_route("/api/auth/sso", 404),
    "GET /api/auth/sso/callback": build_public_route("/api/auth/sso/callback", 401),
    "POST /api/attachments": Route("/api/attachments", 401, 415, 415, 415),
    "POST /api/attachments/WORKFLOW/{instance_id}": Route(
        "/api/attachments/WORKFLOW/$instance", 401, 404, 404, 415
    ),
    "GET /api/attachments/WORKFLOW/{instance_id}": Route(
        "/api/attachments/WORKFLOW/$instance", 401, 404, 404, 200
    ),
    "GET /api/attachments/{id}": Route("/api/attachments/$file", 401, 404, 404, 200),
    "GET /api/audit.csv": Route("/api/audit.csv", 401, 403, 200, 200),
    "GET /": build_public_route("/", 200),
    "GET /{page}": build_public_route("/instances/$instance", 200),
    "GET /assets/{name}": build_public_route("/assets/missing.js", 404),
}
