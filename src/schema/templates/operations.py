"""Queries and mutations for editing, validating and publishing templates."""

from typing import Annotated

from waypost.engine.compiler.json_schema import build_template_schema
from waypost.engine.core.errors import UserError
from waypost.engine.core.permissions import Permission
from waypost.engine.definition.action_spec import UPDATE_FIELD, ActionSpec
from waypost.engine.steps import ACTION_STEP_TYPE, STEP_TYPES
from waypost.engine.steps.base import Step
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
    declare_input_type,
    declare_output_type,
    mutation,
    query,
)
from waypost.schema.core.payloads import DeletePayload, Payload, UserErrorType, build_user_errors
from waypost.schema.core.scalars import ID, JSON
from waypost.schema.instances.step_type_info import StepTypeInfo, get_step_type_info
from waypost.schema.instances.types import Link, build_links
from waypost.schema.templates.types import Template, build_template
from waypost.services.templates.service import (
    SaveResult,
    check_in_tenant,
    create_template,
    delete_template,
    duplicate_template,
    find_template,
    parse_document,
    publish_template,
    rollback_template,
    rotate_webhook_token,
    search_templates,
    set_template_flag,
    update_template,
)
from waypost.services.templates.sources import format_source

TemplateId = Annotated[ID, declare_argument("The template's id.")]
Revision = Annotated[
    int | None,
    declare_argument("Fail with `VERSION_CONFLICT` if the draft is no longer at this revision."),
]
AllowInvalid = Annotated[
    bool,
    declare_argument(
        "Save a draft that has problems, if its `name` is valid. It can't be published."
    ),
]


@declare_input_type
class TemplateInput:
    """A template. Specify either `definition` or `source`."""

    definition: JSON | None = declare_field("The template as a JSON value.", default=None)
    source: str | None = declare_field("The template as YAML or JSON text.", default=None)
    base_source: str | None = declare_field(
        "With `definition`: YAML whose comments and layout are kept. `templateUpdate` defaults to "
        "the draft's `source`.",
        default=None,
    )

    def get_source(self) -> str | None:
        return self.source or self.base_source


TemplateArgument = Annotated[TemplateInput, declare_argument("The template.")]


async def parse_template_input(info: Info, input: TemplateInput) -> JSON:
    return await parse_document(info.context.runtime, input.definition, input.source)


@declare_output_type
class TemplatePayload(Payload):
    """The result of changing a template."""

    template: Template | None = declare_field(
        "Its current state. Null if the mutation failed.", default=None
    )
    warnings: list[UserErrorType] | None = declare_field(
        "Valid constructs that are probably mistakes.", default=None
    )
    draft_problems: list[UserErrorType] | None = declare_field(
        "Why the saved draft can't be published; see `allowInvalid`.", default=None
    )


def _build_payload(saved: SaveResult) -> TemplatePayload:
    return TemplatePayload(
        template=build_template(saved.template),
        warnings=build_user_errors(saved.warnings),
        draft_problems=build_user_errors(saved.problems),
    )


@declare_output_type
class TemplateCheck:
    """The result of validating a template without saving it."""

    problems: list[UserErrorType] = declare_field("The validation errors. Empty if it is valid.")
    warnings: list[UserErrorType] = declare_field("Valid constructs that are probably mistakes.")
    definition: JSON | None = declare_field(
        "The template as a JSON value. Null if the text doesn't parse."
    )
    source: str | None = declare_field("The template as YAML. Null if the text doesn't parse.")
    links: list[Link] = declare_field("The edges between its steps, if it is valid.")


@declare_output_type
class BuildingBlock:
    """A step type or an action."""

    name: str = declare_field("The name that templates refer to it by.")
    description: str = declare_field("What it does.")
    config_schema: JSON = declare_field("The JSON Schema of its configuration.")
    type_info: StepTypeInfo = declare_field("This step type, or the one that runs this action.")


@declare_output_type
class Query:
    """Templates."""

    @query
    async def template(self, info: Info, id: TemplateId) -> Template | None:
        """One template. Requires `workflows.viewTemplates`."""
        row = await find_template(info.context.actor, id)
        return build_template(row) if row else None

    @query
    async def templates(
        self,
        info: Info,
        name: Annotated[str | None, declare_argument("Exactly this name, ignoring case.")] = None,
        search: Annotated[
            str | None, declare_argument("Search terms to match in the name.")
        ] = None,
        category: Annotated[str | None, declare_argument("Only this category.")] = None,
        published: Annotated[
            bool | None,
            declare_argument("True for only published templates, false for only unpublished ones."),
        ] = None,
        archived: Annotated[
            bool | None,
            declare_argument("Whether to list archived or unarchived templates. Null lists both."),
        ] = False,
        first: First = PAGE_SIZE,
        after: After = None,
    ) -> Connection[Template]:
        """Templates by name. Requires `workflows.viewTemplates`."""
        page = await search_templates(
            info.context.actor,
            build_page_request(info, first, after),
            name=name,
            text=search,
            category=category,
            published=published,
            archived=archived,
        )
        return build_connection(page, build_template)

    @query
    async def template_check(self, info: Info, input: TemplateArgument) -> TemplateCheck:
        """Validate a template without saving it. Requires `workflows.viewTemplates`."""
        context = info.context
        context.actor.require_permission(Permission.VIEW_TEMPLATES)
        try:
            document = await parse_template_input(info, input)
            checked = await check_in_tenant(context.runtime, context.actor, document)
            source = await format_source(context.runtime, document, input.get_source())
        except UserError as error:
            problems = build_user_errors(error.problems)
            return TemplateCheck(
                problems=problems, warnings=[], definition=None, source=None, links=[]
            )
        return TemplateCheck(
            problems=build_user_errors(checked.problems),
            warnings=build_user_errors(checked.warnings),
            definition=document,
            source=source,
            links=build_links(checked.workflow) if checked.workflow else [],
        )

    @query
    async def template_schema(self, info: Info) -> JSON:
        """The JSON Schema of a whole template, with this installation's actions."""
        info.context.actor.require_permission(Permission.VIEW_TEMPLATES)
        return build_template_schema(info.context.runtime.registry.specs)

    @query
    async def step_types(self, info: Info) -> list[BuildingBlock]:
        """Every step type. Requires `workflows.viewTemplates`."""
        info.context.actor.require_permission(Permission.VIEW_TEMPLATES)
        return [_build_building_block(name, spec, name) for name, spec in STEP_TYPES.items()]

    @query
    async def actions(self, info: Info) -> list[BuildingBlock]:
        """Every action, plug-ins too. Requires `workflows.viewTemplates`."""
        info.context.actor.require_permission(Permission.VIEW_TEMPLATES)
        specs = {UPDATE_FIELD.name: UPDATE_FIELD, **info.context.runtime.registry.specs}
        return [_build_building_block(name, spec, ACTION_STEP_TYPE) for name, spec in specs.items()]


def _build_building_block(
    name: str, spec: type[Step] | ActionSpec, step_type: str
) -> BuildingBlock:
    return BuildingBlock(
        name=name,
        description=spec.description,
        config_schema=spec.config.model_json_schema(),
        type_info=get_step_type_info(step_type),
    )


async def _set_flag(info: Info, id: str, action: str) -> TemplatePayload:
    return _build_payload(
        await set_template_flag(info.context.runtime, info.context.actor, id, action)
    )


@declare_output_type
class Mutation:
    """Templates."""

    @mutation
    async def template_create(
        self,
        info: Info,
        input: TemplateArgument,
        allow_invalid: AllowInvalid = False,
        idempotency_key: Annotated[
            str | None,
            declare_argument(
                "A repeated request with this key returns the template that the first created."
            ),
        ] = None,
    ) -> TemplatePayload:
        """Save a new template as a draft. All its problems are reported at once."""
        context = info.context
        context.actor.require_permission(Permission.MANAGE_TEMPLATES)
        return _build_payload(
            await create_template(
                context.runtime,
                context.actor,
                await parse_template_input(info, input),
                source=input.get_source(),
                allow_invalid=allow_invalid,
                idempotency_key=idempotency_key,
            )
        )

    @mutation
    async def template_update(
        self,
        info: Info,
        id: TemplateId,
        input: TemplateArgument,
        expected_revision: Revision = None,
        allow_invalid: AllowInvalid = False,
    ) -> TemplatePayload:
        """Replace the draft. Published versions and running instances are untouched."""
        context = info.context
        context.actor.require_permission(Permission.MANAGE_TEMPLATES)
        document = await parse_template_input(info, input)
        return _build_payload(
            await update_template(
                context.runtime,
                context.actor,
                id,
                document,
                expected_revision,
                source=input.get_source(),
                allow_invalid=allow_invalid,
            )
        )

    @mutation
    async def template_duplicate(
        self,
        info: Info,
        id: TemplateId,
        name: Annotated[str | None, declare_argument("The copy's name.")] = None,
    ) -> TemplatePayload:
        """Copy a template's draft into a new, unpublished one."""
        return _build_payload(
            await duplicate_template(info.context.runtime, info.context.actor, id, name)
        )

    @mutation
    async def template_publish(
        self, info: Info, id: TemplateId, expected_revision: Revision = None
    ) -> TemplatePayload:
        """Publish the draft as the next version, unless it equals the latest, and allow starts."""
        context = info.context
        return _build_payload(
            await publish_template(context.runtime, context.actor, id, expected_revision)
        )

    @mutation
    async def template_rollback(
        self,
        info: Info,
        id: TemplateId,
        version: Annotated[int, declare_argument("The version to restore.")],
    ) -> TemplatePayload:
        """Publish an old version's content as a new version. Unpublished edits are kept."""
        return _build_payload(
            await rollback_template(info.context.runtime, info.context.actor, id, version)
        )

    @mutation
    async def template_unpublish(self, info: Info, id: TemplateId) -> TemplatePayload:
        """Stop new starts until it is published again."""
        return await _set_flag(info, id, "TEMPLATE_UNPUBLISHED")

    @mutation
    async def template_activate(self, info: Info, id: TemplateId) -> TemplatePayload:
        """Undo `templateDeactivate`."""
        return await _set_flag(info, id, "TEMPLATE_ACTIVATED")

    @mutation
    async def template_deactivate(self, info: Info, id: TemplateId) -> TemplatePayload:
        """Stop new starts until `templateActivate`, even if another version is published."""
        return await _set_flag(info, id, "TEMPLATE_DEACTIVATED")

    @mutation
    async def template_archive(self, info: Info, id: TemplateId) -> TemplatePayload:
        """Stop new starts, and exclude the template from lists by default."""
        return await _set_flag(info, id, "TEMPLATE_ARCHIVED")

    @mutation
    async def template_restore(self, info: Info, id: TemplateId) -> TemplatePayload:
        """Undo `templateArchive`."""
        return await _set_flag(info, id, "TEMPLATE_RESTORED")

    @mutation
    async def template_rotate_webhook(self, info: Info, id: TemplateId) -> TemplatePayload:
        """Generate a new webhook URL. The old one stops working immediately."""
        return _build_payload(
            await rotate_webhook_token(info.context.runtime, info.context.actor, id)
        )

    @mutation
    async def template_delete(self, info: Info, id: TemplateId) -> DeletePayload:
        """Delete a template that has never run."""
        await delete_template(info.context.runtime, info.context.actor, id)
        return DeletePayload(deleted_id=id)
