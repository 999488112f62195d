"""Seeds a database with users and templates, for `waypost demo` and `waypost run`."""

from waypost.engine.core.directory import normalize_reference
from waypost.engine.core.json_values import JsonObject
from waypost.engine.core.permissions import BUILT_IN_ROLES, Permission
from waypost.engine.simulation.fake_directory import OFFICE_HOURS, FakeDirectory
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.identity import calendars, groups, installation, roles, users
from waypost.services.templates.service import (
    create_template,
    has_unpublished_changes,
    publish_template,
    update_template,
)
from waypost.store.models import Template, TemplateVersion


async def ensure_administrator(runtime: Runtime) -> Actor:
    await installation.initialize_installation(runtime)
    user = await installation.get_first_administrator()
    return Actor(user.id, user.tenant_id, user.name, True, frozenset(), frozenset(Permission))


async def seed_directory(runtime: Runtime, admin: Actor, fake_directory: FakeDirectory) -> None:
    """Creates the missing calendars, roles, groups and users. Existing ones are not modified."""
    directory = await (await runtime.tenants.refresh_snapshot(admin.tenant_id)).get_directory()
    for name in (
        name for name in fake_directory.calendars if directory.find_calendar(name) is None
    ):
        await calendars.create_calendar(runtime, admin, name, OFFICE_HOURS)
    for name in (name for name in fake_directory.custom_roles if not directory.find_role(name)):
        await roles.create_role(runtime, admin, name, list(BUILT_IN_ROLES["member"]))
    for name in (name for name in fake_directory.groups if not directory.find_group(name)):
        await groups.create_group(runtime, admin, name, [])
    new_members = [
        member for member in fake_directory.members if not directory.find_person(member.email)
    ]
    for member in new_members:
        profile = users.Profile(member.email, member.name, roles=member.roles, groups=member.groups)
        await users.create_user(runtime, admin, profile)
    for member in (member for member in new_members if member.manager):
        await users.update_user(runtime, admin, member.email, users.Profile(manager=member.manager))


async def publish_document(
    runtime: Runtime, admin: Actor, document: JsonObject, *, source: str | None = None
) -> str:
    """Returns the template's id. `source` is the file's text, whose YAML comments are kept.

    A `document` that equals any published version is skipped, to preserve later edits.
    """
    matching_templates = Template.filter(
        tenant_id=admin.tenant_id, folded_name=normalize_reference(document["name"])
    )
    if (template := await matching_templates.order_by("id").first()) is None:
        template = (await create_template(runtime, admin, document, source=source)).template
    else:
        versions = await TemplateVersion.filter(template_id=template.id)
        if not all(has_unpublished_changes(document, version) for version in versions):
            return template.id
        await update_template(runtime, admin, template.id, document, None, source=source)
    await publish_template(runtime, admin, template.id, None)
    return template.id
