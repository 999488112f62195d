"""Warns about names in a template that do not exist in its tenant."""

from collections.abc import Callable
from contextlib import suppress

from waypost.engine.core.directory import normalize_reference
from waypost.engine.core.errors import ErrorCode, Problem, UserError
from waypost.engine.core.json_values import describe_value
from waypost.engine.definition.compile_context import Reference, ReferenceKind
from waypost.services.core.runtime import Runtime
from waypost.services.templates import catalog
from waypost.store.models import Secret


async def check_references(
    runtime: Runtime, tenant_id: str, references: list[Reference], template_name: str | None
) -> list[Problem]:
    """A reference to `template_name` itself is valid even before the template is published."""
    if not references:
        return []
    tenant = await runtime.tenants.get_snapshot(tenant_id)
    directory = await tenant.get_directory()
    template_names = {normalize_reference(template_name or "")}
    for name in {
        reference.name for reference in references if reference.kind is ReferenceKind.TEMPLATE
    }:
        with suppress(UserError):
            await catalog.find_published_template(tenant, name, by_name=True)
            template_names.add(normalize_reference(name))
    secret_names = set[object]()
    if any(reference.kind is ReferenceKind.SECRET for reference in references):
        secret_names.update(await Secret.filter(tenant_id=tenant_id).values_list("name", flat=True))
    lookups: dict[ReferenceKind, Callable[[str], object]] = {
        ReferenceKind.USER: directory.find_person,
        ReferenceKind.GROUP: directory.find_group,
        ReferenceKind.ROLE: directory.find_role,
        ReferenceKind.GROUP_OR_ROLE: lambda name: (
            directory.find_group(name) or directory.find_role(name)
        ),
        ReferenceKind.CALENDAR: lambda name: directory.find_calendar(name) is not None,
        ReferenceKind.SECRET: lambda name: name in secret_names,
        ReferenceKind.TEMPLATE: lambda name: normalize_reference(name) in template_names,
    }
    return [
        Problem(
            ErrorCode.NOT_FOUND,
            f"There is no {reference.kind.value} {describe_value(reference.name)}.",
            reference.path,
            {"kind": reference.kind.name, "name": reference.name},
        )
        for reference in dict.fromkeys(references)
        if not lookups[reference.kind](reference.name)
    ]
