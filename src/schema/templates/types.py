"""The GraphQL types for templates and their versions."""

import asyncio
from datetime import datetime
from typing import Annotated

import strawberry

from waypost.engine.core.json_values import validate_size
from waypost.engine.core.permissions import Permission
from waypost.engine.definition.diff import diff_templates
from waypost.engine.definition.writer import write_yaml
from waypost.engine.state.records import TriggerType
from waypost.schema.core.actors import Actor, resolve_actor
from waypost.schema.core.connections import (
    PAGE_SIZE,
    After,
    Connection,
    First,
    build_connection,
    build_page_request,
)
from waypost.schema.core.context import Context, Info
from waypost.schema.core.decorators import (
    declare_argument,
    declare_field,
    declare_output_type,
    field,
)
from waypost.schema.core.scalars import ID, JSON
from waypost.services import models
from waypost.services.core.actors import build_not_found_error
from waypost.services.templates import queries, service

WEBHOOK_PATH = "/api/webhooks/workflows/"


@declare_output_type
class Difference:
    """One difference between two template definitions."""

    kind: str = declare_field("`ADDED`, `REMOVED` or `CHANGED`.")
    path: list[str] = declare_field("The path of the key.")
    step_id: str | None = declare_field("The step that it is in.")
    step_name: str | None = declare_field("That step's name.")
    before: JSON | None = declare_field("The old value.")
    after: JSON | None = declare_field("The new value.")


@declare_output_type
class TemplateVersion:
    """A published version. It never changes."""

    row: strawberry.Private[models.TemplateVersion]
    number: int = declare_field("The version number, starting at 1.")
    definition: JSON = declare_field("The template as it was published.")
    rolled_back_from: int | None = declare_field("The earlier version whose content it has.")
    published_at: datetime = declare_field("When it was published.")

    @field
    def source(self) -> str:
        """The definition as YAML, with the comments that it was published with."""
        return self.row.source or write_yaml(self.definition)

    @field
    async def published_by(self, info: Info) -> Actor | None:
        """Who published it."""
        return await resolve_actor(info.context, self.row.published_by_id)


def _build_version(row: models.TemplateVersion) -> TemplateVersion:
    return TemplateVersion(
        row=row,
        number=row.number,
        definition=row.definition,
        rolled_back_from=row.rolled_back_from,
        published_at=row.published_at,
    )


async def _load_versions(_: Context, ids: list[str]) -> dict[str, models.TemplateVersion]:
    return await queries.load_versions(ids)


@declare_output_type
class Template:
    """A process definition: a draft, and the versions published from it.

    Its content requires `workflows.viewTemplates`, including in a mutation's payload.
    """

    row: strawberry.Private[models.Template]
    id: ID = declare_field("Its id.")
    name: str = declare_field("The draft's name.")
    category: str | None = declare_field("The draft's category.")
    description: str | None = declare_field("The draft's description.")
    revision: int = declare_field("Incremented by each edit. Pass it as `expectedRevision`.")
    latest_version: int | None = declare_field(
        "The number of the version that new instances run on."
    )
    is_published: bool = declare_field(
        "Whether it is published. It can be started while it is published, active and not archived."
    )
    is_active: bool = declare_field("False while it is deactivated.")
    is_archived: bool = declare_field("Whether it is archived.")
    created_at: datetime = declare_field("When it was created.")
    updated_at: datetime = declare_field("When it last changed.")

    async def _load_version(self, info: Info, number: int | None) -> models.TemplateVersion | None:
        info.context.actor.require_permission(Permission.VIEW_TEMPLATES)
        return (
            await info.context.load_by_key(
                _load_versions, queries.build_version_id(self.id, number)
            )
            if number
            else None
        )

    async def _load_document(self, info: Info, number: int | None) -> JSON:
        row = await self._load_version(info, number)
        if number is not None and row is None:
            raise build_not_found_error("version of this template")
        return row.definition if row else self.row.draft

    @field
    async def definition(self, info: Info) -> JSON:
        """The draft."""
        return await self._load_document(info, None)

    @field
    async def source(self, info: Info) -> str:
        """The draft as YAML, with its comments."""
        document = await self._load_document(info, None)
        return self.row.draft_source or write_yaml(document)

    @field
    async def draft_saved_by(self, info: Info) -> Actor | None:
        """Who last changed the draft. Null if that was not recorded."""
        info.context.actor.require_permission(Permission.VIEW_TEMPLATES)
        return await resolve_actor(info.context, self.row.draft_saved_by_id)

    @field
    async def has_unpublished_changes(self, info: Info) -> bool:
        """Whether the draft differs from the latest version."""
        return service.has_unpublished_changes(
            self.row.draft, await self._load_version(info, self.latest_version)
        )

    @field
    async def webhook_url(self, info: Info) -> str | None:
        """The URL that external systems POST to, to start it.

        Null unless it has a `WEBHOOK` trigger.
        """
        latest = await self._load_version(info, self.latest_version)
        published_types = latest.summary["trigger_types"] if latest else []
        # An invalid draft can hold any JSON value under `triggers`.
        triggers = self.row.draft.get("triggers")
        triggers = triggers if isinstance(triggers, list) else []
        draft_types = [trigger.get("type") for trigger in triggers if isinstance(trigger, dict)]
        if TriggerType.WEBHOOK not in (
            *published_types,
            *draft_types,
            self.row.draft.get("triggerType"),
        ):
            return None
        base = info.context.runtime.settings.public_url or info.context.get_origin()
        return f"{base.rstrip('/')}{WEBHOOK_PATH}{self.row.webhook_token}"

    @field
    async def version(
        self,
        info: Info,
        number: Annotated[int | None, declare_argument("Defaults to the latest.")] = None,
    ) -> TemplateVersion | None:
        """One published version."""
        row = await self._load_version(info, self.latest_version if number is None else number)
        return _build_version(row) if row else None

    @field
    async def versions(
        self, info: Info, first: First = PAGE_SIZE, after: After = None
    ) -> Connection[TemplateVersion]:
        """Its published versions, newest first."""
        latest = self.latest_version or 0
        numbers = build_page_request(info, first, after).paginate_numbers(range(latest, 0, -1))
        rows = await asyncio.gather(*(self._load_version(info, number) for number in numbers.nodes))
        return build_connection(numbers.with_nodes(rows), _build_version)

    @field
    async def diff(
        self,
        info: Info,
        from_: Annotated[int, declare_argument("The older version's number.", name="from")],
        to: Annotated[
            int | None, declare_argument("The newer version's number. Defaults to the draft.")
        ] = None,
    ) -> list[Difference]:
        """What changed between two versions."""
        old, new = await self._load_document(info, from_), await self._load_document(info, to)
        return _list_differences(old, new)

    @field
    async def diff_from(
        self,
        info: Info,
        definition: Annotated[JSON, declare_argument("An earlier state of the draft.")],
    ) -> list[Difference]:
        """What changed between `definition` and the draft."""
        draft = await self._load_document(info, None)
        validate_size(definition, "`definition`", info.context.runtime.settings.limits)
        return _list_differences(definition, draft)


def _list_differences(old: JSON, new: JSON) -> list[Difference]:
    return [
        Difference(
            kind=change.kind.name,
            path=[str(key) for key in change.path],
            step_id=change.step_id,
            step_name=change.step_name,
            before=change.before,
            after=change.after,
        )
        for change in diff_templates(old, new)
    ]


def build_template(row: models.Template) -> Template:
    description = row.draft.get("description")
    return Template(
        row=row,
        id=row.id,
        name=row.name,
        category=row.category,
        description=description if isinstance(description, str) else None,
        revision=row.revision,
        latest_version=row.latest_version,
        is_published=row.published,
        is_active=row.active,
        is_archived=row.archived,
        created_at=row.created_at,
        updated_at=row.updated_at,
    )
