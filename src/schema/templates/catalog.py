"""Queries for the catalog: the published templates that the caller may start."""

from typing import Annotated

from waypost.engine.core.directory import normalize_reference
from waypost.engine.definition.workflow import Workflow
from waypost.schema.core.connections import (
    PAGE_SIZE,
    After,
    Connection,
    First,
    build_connection,
    build_page_request,
)
from waypost.schema.core.context import Info
from waypost.schema.core.decorators import (
    declare_argument,
    declare_field,
    declare_output_type,
    field,
    query,
)
from waypost.schema.core.scalars import ID, JSON
from waypost.schema.instances import loaders
from waypost.services.templates import catalog


@declare_output_type
class CatalogEntry:
    """A published template, with the fields that are visible to those who may start it."""

    id: ID = declare_field("Pass this to `instanceStart`.")
    name: str = declare_field("Its name.")
    description: str | None = declare_field("What it is for.")
    category: str | None = declare_field("Its category.")
    tags: list[str] = declare_field("Its tags.")
    version: int = declare_field("The version that a new instance would run on.")

    async def _load_workflow(self, info: Info) -> Workflow | None:
        return await info.context.load_by_key(loaders.load_workflows, (self.id, self.version))

    @field
    async def trigger_schema(self, info: Info) -> JSON | None:
        """The form to fill in."""
        workflow = await self._load_workflow(info)
        return workflow and workflow.document.get("triggerSchema")

    @field
    async def trigger_json_schema(self, info: Info) -> JSON | None:
        """`triggerSchema`, as JSON Schema."""
        workflow = await self._load_workflow(info)
        return workflow and workflow.trigger_form and workflow.trigger_form.to_json_schema()


def _build_catalog_entry(published: catalog.PublishedTemplate) -> CatalogEntry:
    return CatalogEntry(
        id=published.template_id,
        name=published.name,
        description=published.description,
        category=published.category,
        tags=published.tags,
        version=published.version,
    )


@declare_output_type
class Query:
    """The catalog."""

    @query
    async def catalog(
        self,
        info: Info,
        category: Annotated[str | None, declare_argument("Only this category.")] = None,
        search: Annotated[
            str | None, declare_argument("Search terms to match in the name, description or tags.")
        ] = None,
        first: First = PAGE_SIZE,
        after: After = None,
    ) -> Connection[CatalogEntry]:
        """The templates that the caller may start manually, by name."""
        templates = await catalog.list_startable_templates(
            info.context.runtime, info.context.actor, category, search
        )
        request = build_page_request(info, first, after)
        return build_connection(
            request.paginate_list(
                templates,
                lambda template: f"{normalize_reference(template.name)} {template.template_id}",
            ),
            _build_catalog_entry,
        )

    @query
    async def catalog_entry(
        self, info: Info, id: Annotated[ID, declare_argument("The template's id.")]
    ) -> CatalogEntry | None:
        """One catalog entry. Null if the caller may not start the template."""
        templates = await catalog.list_startable_templates(info.context.runtime, info.context.actor)
        return next(
            (
                _build_catalog_entry(published)
                for published in templates
                if published.template_id == id
            ),
            None,
        )

    @query
    async def catalog_categories(self, info: Info) -> list[str]:
        """The categories of the caller's catalog entries."""
        templates = await catalog.list_startable_templates(info.context.runtime, info.context.actor)
        return sorted({published.category for published in templates if published.category})
