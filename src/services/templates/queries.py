"""Batched reads of template versions and names. The caller checks permissions."""

from waypost.services.core.runtime import Runtime
from waypost.store.ids import build_numbered_id
from waypost.store.instances import statistics
from waypost.store.models import TemplateVersion


def build_version_id(template_id: str, number: int) -> str:
    return build_numbered_id(template_id, number)


async def load_versions(version_ids: list[str]) -> dict[str, TemplateVersion]:
    return {row.id: row for row in await TemplateVersion.filter(id__in=version_ids)}


async def load_template_names(runtime: Runtime, template_ids: list[str]) -> dict[str, str]:
    """Maps each template id to the name in its latest published version."""
    return await statistics.load_template_names(runtime.database, template_ids)
