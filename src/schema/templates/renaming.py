"""Queries that rename a step or form field in a template, which may be unsaved or invalid."""

from collections.abc import Callable
from typing import Annotated

from waypost.engine.compiler.renaming import rename_field, rename_step
from waypost.engine.core.errors import UserError
from waypost.engine.core.permissions import Permission
from waypost.schema.core.context import Info
from waypost.schema.core.decorators import (
    declare_argument,
    declare_field,
    declare_output_type,
    query,
)
from waypost.schema.core.payloads import Payload
from waypost.schema.core.scalars import JSON
from waypost.schema.templates.operations import TemplateArgument, parse_template_input
from waypost.services.templates.service import transform_document


@declare_output_type
class TemplateRenameResult(Payload):
    """A template after a rename. Nothing was saved."""

    definition: JSON | None = declare_field(
        "The template as a JSON value. Null if the rename failed.", default=None
    )
    source: str | None = declare_field(
        "The template as YAML, with the input's comments.", default=None
    )


async def _apply_rename(
    info: Info, input: TemplateArgument, rename: Callable[[JSON], JSON]
) -> TemplateRenameResult:
    info.context.actor.require_permission(Permission.VIEW_TEMPLATES)
    try:
        document = await parse_template_input(info, input)
        definition, source = await transform_document(
            info.context.runtime, document, input.get_source(), rename
        )
    except UserError as error:
        return TemplateRenameResult(problems=error.problems)
    return TemplateRenameResult(definition=definition, source=source)


@declare_output_type
class Query:
    """Renaming."""

    @query
    async def template_rename_step(
        self,
        info: Info,
        input: TemplateArgument,
        step_id: Annotated[str, declare_argument("The step's current id.")],
        new_id: Annotated[str | None, declare_argument("The step's new `id`.")] = None,
        new_name: Annotated[str | None, declare_argument("The step's new `name`.")] = None,
    ) -> TemplateRenameResult:
        """Rename a step wherever the template uses it. Requires `workflows.viewTemplates`."""
        return await _apply_rename(
            info, input, lambda document: rename_step(document, step_id, new_id, new_name)
        )

    @query
    async def template_rename_field(
        self,
        info: Info,
        input: TemplateArgument,
        path: Annotated[
            list[str],
            declare_argument("The field's name, preceded by the names of any enclosing lists."),
        ],
        new_name: Annotated[str, declare_argument("The field's new name.")],
        step_id: Annotated[
            str | None, declare_argument("The form's step. Null for `triggerSchema`.")
        ] = None,
    ) -> TemplateRenameResult:
        """Rename a form field wherever the template uses it. Requires `workflows.viewTemplates`."""
        return await _apply_rename(
            info, input, lambda document: rename_field(document, step_id, path, new_name)
        )
