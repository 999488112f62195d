"""The catalog of published templates: which can be started, and by whom."""

from dataclasses import dataclass

from waypost.engine.core.directory import Directory, normalize_reference
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import JsonObject
from waypost.engine.core.permissions import Permission
from waypost.engine.core.text import matches_search, split_search_words
from waypost.engine.definition.triggers import ScheduleTrigger
from waypost.engine.definition.workflow import Workflow
from waypost.engine.state.records import TriggerType
from waypost.services.core.actors import Actor, build_not_found_error
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_cache import TenantSnapshot
from waypost.store.ids import build_numbered_id
from waypost.store.models import Template, TemplateVersion


@dataclass(frozen=True)
class PublishedTemplate:
    """A template's latest published version."""

    template_id: str
    version: int
    is_startable: bool
    name: str
    description: str | None
    category: str | None
    tags: list[str]
    trigger_types: list[str]
    events: list[str]
    allowed_roles: list[str]
    allowed_users: list[str]
    max_running: int | None
    schedules: list[JsonObject]
    # Includes the events of earlier versions, because instances may still run on those.
    awaited_events: list[str]

    def is_allowed_for(self, directory: Directory, id: str, role_ids: frozenset[str]) -> bool:
        """Whether `allowedRoles` and `allowedUsers` let this user or API key start the template."""
        if not (self.allowed_roles or self.allowed_users):
            return True
        roles = filter(None, map(directory.find_role, self.allowed_roles))
        people = filter(None, map(directory.find_person, self.allowed_users))
        return any(role.id in role_ids for role in roles) or any(
            person.id == id for person in people
        )


def build_version_summary(workflow: Workflow, previous: JsonObject | None) -> JsonObject:
    """Returns the stored summary, from which a `PublishedTemplate` is built without compiling."""
    template = workflow.template
    awaited_events = {step.awaited_event for step in workflow.steps.values() if step.awaited_event}
    return {
        "name": template.name,
        "description": template.description,
        "category": template.category,
        "tags": list(template.tags),
        "trigger_types": [str(trigger.type) for trigger in template.triggers],
        "events": [
            event for trigger in template.triggers if (event := getattr(trigger, "event", None))
        ],
        "allowed_roles": list(template.allowed_roles),
        "allowed_users": list(template.allowed_users),
        "max_running": template.max_running,
        "schedules": [
            trigger.model_dump()
            for trigger in template.triggers
            if isinstance(trigger, ScheduleTrigger)
        ],
        "awaited_events": sorted(
            awaited_events.union(previous["awaited_events"] if previous else ())
        ),
    }


def is_startable(template: Template) -> bool:
    return template.published and template.active and not template.archived


async def get_startable_templates(tenant: TenantSnapshot) -> dict[str, PublishedTemplate]:
    """Returns the published, active and unarchived templates, by id."""

    async def load_templates() -> dict[str, PublishedTemplate]:
        return {
            id: published
            for id, published in (await get_latest_versions(tenant)).items()
            if published.is_startable
        }

    return await tenant.get_or_load("startable_templates", load_templates)


async def get_latest_versions(tenant: TenantSnapshot) -> dict[str, PublishedTemplate]:
    """Includes templates that can't be started, because their instances may still run."""
    return await tenant.get_or_load("latest_versions", lambda: _load_latest_versions(tenant.id))


async def get_max_running(tenant: TenantSnapshot, template_id: str) -> int | None:
    """The latest version's `maxRunning` applies to the instances of every version."""
    published = (await get_latest_versions(tenant)).get(template_id)
    return published.max_running if published else None


async def _load_latest_versions(tenant_id: str) -> dict[str, PublishedTemplate]:
    columns = ("id", "latest_version", "published", "active", "archived")
    templates = await Template.filter(tenant_id=tenant_id).only(*columns)
    startable_ids = {template.id for template in templates if is_startable(template)}
    version_ids = [
        build_numbered_id(template.id, template.latest_version)
        for template in templates
        if template.latest_version
    ]
    versions = TemplateVersion.filter(id__in=version_ids).values_list(
        "template_id", "number", "summary"
    )
    return {
        id: PublishedTemplate(id, number, id in startable_ids, **summary)
        for id, number, summary in await versions
    }


async def find_published_template(
    tenant: TenantSnapshot, reference: str, by_name: bool = False
) -> PublishedTemplate:
    """Returns the startable template for `reference`. Raises UserError if none or several match."""
    startable_templates = await get_startable_templates(tenant)
    if published := startable_templates.get(reference):
        return published
    path = ("templateId",)
    matches = [
        candidate
        for candidate in startable_templates.values()
        if by_name and normalize_reference(candidate.name) == normalize_reference(reference)
    ]
    if len(matches) == 1:
        return matches[0]
    if matches:
        message = (
            f"{len(matches)} published templates are called {reference!r}; pass an id instead."
        )
        raise UserError(ErrorCode.INVALID_INPUT, message, path)
    if by_name and (published := await _find_by_former_name(tenant, reference)):
        return published
    if "\0" not in reference and await Template.exists(tenant_id=tenant.id, id=reference):
        message = "The template is unpublished, inactive or archived."
        raise UserError(ErrorCode.TEMPLATE_NOT_AVAILABLE, message, path)
    raise build_not_found_error(
        f"published template as {reference[:200]!r}" if by_name else "template", path
    )


async def _find_by_former_name(tenant: TenantSnapshot, name: str) -> PublishedTemplate | None:
    """Returns the template most recently published under `name`, if it is startable."""

    async def load_ids_by_name() -> dict[str, str]:
        versions = TemplateVersion.filter(template__tenant_id=tenant.id)
        rows = await versions.order_by("published_at", "id").values_list("template_id", "summary")
        return {normalize_reference(summary["name"]): template_id for template_id, summary in rows}

    if any(
        normalize_reference(published.name) == normalize_reference(name)
        for published in (await get_latest_versions(tenant)).values()
    ):
        return None
    ids_by_name = await tenant.get_or_load("template_ids_by_name", load_ids_by_name)
    return (await get_startable_templates(tenant)).get(
        ids_by_name.get(normalize_reference(name), "")
    )


async def list_startable_templates(
    runtime: Runtime, actor: Actor, category: str | None = None, search: str | None = None
) -> list[PublishedTemplate]:
    actor.require_permission(Permission.START_WORKFLOW)
    tenant = await runtime.tenants.get_snapshot(actor.tenant_id)
    directory = await tenant.get_directory()
    words = split_search_words(search)

    def matches_filter(published: PublishedTemplate) -> bool:
        texts = (
            published.name,
            published.description or "",
            published.category or "",
            *published.tags,
        )
        in_category = category is None or normalize_reference(category) == normalize_reference(
            published.category or ""
        )
        return in_category and matches_search(words, *texts)

    return [
        published
        for published in (await get_startable_templates(tenant)).values()
        if TriggerType.MANUAL in published.trigger_types
        and published.is_allowed_for(directory, actor.id, actor.role_ids)
        and matches_filter(published)
    ]
