"""The template lifecycle: drafts, published versions, activation and archiving."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace

from tortoise.expressions import Q

from waypost.engine.compiler.compile import CompileResult, check_template
from waypost.engine.core.directory import normalize_reference
from waypost.engine.core.errors import ErrorCode, Problem, UserError
from waypost.engine.core.json_values import Json, encode_json, validate_size
from waypost.engine.core.permissions import Permission
from waypost.engine.core.text import normalize_name, normalize_search_text, split_search_words
from waypost.engine.core.text_types import validate_name
from waypost.engine.definition.reader import read_document
from waypost.engine.definition.workflow import Workflow
from waypost.services.core import idempotency
from waypost.services.core.actors import Actor, build_not_found_error
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_transaction import TenantTransaction, open_tenant_transaction
from waypost.services.templates import catalog, schedules
from waypost.services.templates.references import check_references
from waypost.services.templates.sources import format_source, update_source
from waypost.store.db.pagination import Page, PageRequest
from waypost.store.ids import build_numbered_id, generate_id
from waypost.store.instances.concurrency_slots import enqueue_admission
from waypost.store.models import Instance, Template, TemplateVersion

_ID_LENGTH = len(generate_id())


@dataclass(frozen=True)
class SaveResult:
    template: Template
    warnings: list[Problem]
    # Non-empty only for a draft that was saved with `allow_invalid`.
    problems: list[Problem] = field(default_factory=list)


async def parse_document(runtime: Runtime, definition: Json, source: str | None) -> Json:
    """Returns `definition`, or parses `source` as YAML or JSON. Exactly one must be set."""
    if (definition is None) == (source is None):
        message = "Exactly one of `definition` and `source` is required."
        raise UserError(ErrorCode.INVALID_INPUT, message)
    if source is None:
        return definition
    return (await asyncio.to_thread(read_document, source, runtime.settings.limits)).value


async def check_document(runtime: Runtime, document: Json) -> CompileResult:
    limits = runtime.settings.limits
    validate_size(document, "The template", limits)
    # Runs in a thread, so that a large template doesn't block the event loop.
    return await asyncio.to_thread(check_template, document, runtime.registry.specs, limits)


async def check_in_tenant(runtime: Runtime, actor: Actor, document: Json) -> CompileResult:
    """Like `check_document`, and also warns of each reference that the tenant can't resolve."""
    compile_result = await check_document(runtime, document)
    name = _get_name(document, "name")
    reference_warnings = await check_references(
        runtime, actor.tenant_id, compile_result.references, name
    )
    return replace(compile_result, warnings=compile_result.warnings + reference_warnings)


async def transform_document(
    runtime: Runtime, document: Json, source: str | None, transform: Callable[[Json], Json]
) -> tuple[Json, str]:
    """Returns the transformed document, and its YAML with the comments of `source`."""
    limits = runtime.settings.limits
    validate_size(document, "The template", limits)
    transformed = await asyncio.to_thread(transform, document)
    validate_size(transformed, "The template", limits)
    # In two steps, so that a renamed step is matched with its comments by its index.
    source = await update_source(runtime, document, source)
    return transformed, await format_source(runtime, transformed, source)


async def find_template(actor: Actor, id: str) -> Template | None:
    actor.require_permission(Permission.VIEW_TEMPLATES)
    return await Template.get_or_none(tenant_id=actor.tenant_id, id=id)


async def search_templates(
    actor: Actor,
    request: PageRequest,
    *,
    name: str | None,
    text: str | None,
    category: str | None,
    published: bool | None,
    archived: bool | None,
) -> Page[Template]:
    actor.require_permission(Permission.VIEW_TEMPLATES)
    filters = {
        "category": category and normalize_name(category),
        "published": published,
        "archived": archived,
    }
    filters["folded_name"] = name and normalize_reference(name)
    query = Template.filter(
        *(Q(search_text__contains=word) for word in split_search_words(text)),
        tenant_id=actor.tenant_id,
        **{column: value for column, value in filters.items() if value is not None},
    )
    return await request.paginate_query(query, "folded_name", str)


async def get_version(template: Template, number: int) -> TemplateVersion:
    if version := await TemplateVersion.get_or_none(id=build_numbered_id(template.id, number)):
        return version
    raise build_not_found_error("version of this template", ("version",))


async def create_template(
    runtime: Runtime,
    actor: Actor,
    document: Json,
    *,
    source: str | None = None,
    allow_invalid: bool = False,
    idempotency_key: str | None = None,
) -> SaveResult:
    """`source` is YAML whose comments and layout the draft keeps."""
    actor.require_permission(Permission.MANAGE_TEMPLATES)
    # The id is derived from `idempotency_key`, so a retry finds the template by its primary key.
    key_digest = idempotency.build_scoped_key(idempotency_key, actor.tenant_id, actor.id)
    template_id = key_digest[:_ID_LENGTH] if key_digest else generate_id()
    compile_result = await _validate_draft(runtime, actor, document, allow_invalid)
    source = await update_source(runtime, document, source)
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        if key_digest and (existing := await Template.get_or_none(id=template_id)):
            # After an edit, the draft can no longer be compared with the original request.
            if existing.revision == 1:
                idempotency.require_same_request(existing.draft, document)
            return SaveResult(existing, compile_result.warnings, compile_result.problems)
        template = Template(
            id=template_id,
            tenant_id=actor.tenant_id,
            webhook_token=_generate_webhook_token(),
            created_at=transaction.now,
            updated_at=transaction.now,
        )
        _set_draft(template, actor, document, source)
        await template.save(force_create=True)
        transaction.record_audit("TEMPLATE_CREATED", "TEMPLATE", template.id, name=template.name)
    return SaveResult(template, compile_result.warnings, compile_result.problems)


async def duplicate_template(
    runtime: Runtime, actor: Actor, id: str, name: str | None
) -> SaveResult:
    original = await find_template(actor, id)
    if original is None:
        raise build_not_found_error("template")
    document = original.draft | {"name": name or f"{original.name} (copy)"}
    return await create_template(
        runtime, actor, document, source=original.draft_source, allow_invalid=True
    )


async def update_template(
    runtime: Runtime,
    actor: Actor,
    id: str,
    document: Json,
    expected_revision: int | None,
    *,
    source: str | None = None,
    allow_invalid: bool = False,
) -> SaveResult:
    """Without `source`, the new draft keeps the comments and layout of the stored one."""
    actor.require_permission(Permission.MANAGE_TEMPLATES)
    compile_result = await _validate_draft(runtime, actor, document, allow_invalid)
    source = await update_source(
        runtime, document, source, (await _get_template(actor, id)).draft_source
    )
    async with _edit_template(runtime, actor, id, "TEMPLATE_UPDATED") as (template, _):
        _require_revision(template, expected_revision)
        _set_draft(template, actor, document, source)
        template.revision += 1
    return SaveResult(template, compile_result.warnings, compile_result.problems)


async def publish_template(
    runtime: Runtime, actor: Actor, id: str, expected_revision: int | None
) -> SaveResult:
    """Adds no version if the draft equals the latest one."""
    actor.require_permission(Permission.PUBLISH_TEMPLATES)
    async with _edit_template(runtime, actor, id, "TEMPLATE_PUBLISHED") as (template, transaction):
        _require_revision(template, expected_revision)
        # The draft may be invalid, and actions and limits may have changed since it was saved.
        workflow, compile_result = await _compile_document(runtime, template.draft)
        if await _has_unpublished_draft(template):
            await _add_version(
                template, transaction, template.draft, template.draft_source, workflow, None
            )
        template.published = True
    return await _build_publish_result(runtime, template, workflow, compile_result)


async def rollback_template(runtime: Runtime, actor: Actor, id: str, number: int) -> SaveResult:
    actor.require_permission(Permission.PUBLISH_TEMPLATES)
    async with _edit_template(runtime, actor, id, "TEMPLATE_ROLLED_BACK") as (
        template,
        transaction,
    ):
        original = await get_version(template, number)
        document, source = original.definition, original.source
        workflow, compile_result = await _compile_document(runtime, document)
        # Replace the draft only if it has no unpublished changes.
        if not await _has_unpublished_draft(template):
            draft_source = await update_source(
                runtime, document, None, source or template.draft_source
            )
            _set_draft(template, actor, document, draft_source)
            template.revision += 1
        await _add_version(template, transaction, document, source, workflow, number)
        template.published = True
    return await _build_publish_result(runtime, template, workflow, compile_result)


# By audit action: the column, its new value and the required permission.
FLAG_CHANGES = {
    "TEMPLATE_UNPUBLISHED": ("published", False, Permission.PUBLISH_TEMPLATES),
    "TEMPLATE_ACTIVATED": ("active", True, Permission.PUBLISH_TEMPLATES),
    "TEMPLATE_DEACTIVATED": ("active", False, Permission.PUBLISH_TEMPLATES),
    "TEMPLATE_ARCHIVED": ("archived", True, Permission.MANAGE_TEMPLATES),
    "TEMPLATE_RESTORED": ("archived", False, Permission.MANAGE_TEMPLATES),
}


async def set_template_flag(runtime: Runtime, actor: Actor, id: str, action: str) -> SaveResult:
    column, value, permission = FLAG_CHANGES[action]
    actor.require_permission(permission)
    async with _edit_template(runtime, actor, id, action) as (template, _):
        setattr(template, column, value)
    return SaveResult(template, [])


async def rotate_webhook_token(runtime: Runtime, actor: Actor, id: str) -> SaveResult:
    actor.require_permission(Permission.MANAGE_TEMPLATES)
    async with _edit_template(runtime, actor, id, "WEBHOOK_TOKEN_ROTATED") as (template, _):
        template.webhook_token = _generate_webhook_token()
    return SaveResult(template, [])


async def delete_template(runtime: Runtime, actor: Actor, id: str) -> None:
    actor.require_permission(Permission.MANAGE_TEMPLATES)
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        template = await _get_template(actor, id)
        if await Instance.exists(template_id=id):
            message = "The template has instances, so it can't be deleted. Archive it instead."
            raise UserError(ErrorCode.IN_USE, message, ("id",))
        await schedules.sync_schedules(transaction, id, [], is_startable=False)
        await template.delete()
        transaction.record_audit("TEMPLATE_DELETED", "TEMPLATE", id, name=template.name)


def has_unpublished_changes(draft: Json, published: TemplateVersion | None) -> bool:
    return published is None or encode_json(draft) != encode_json(published.definition)


async def _has_unpublished_draft(template: Template) -> bool:
    number = template.latest_version
    return has_unpublished_changes(
        template.draft, await get_version(template, number) if number else None
    )


async def _compile_document(runtime: Runtime, document: Json) -> tuple[Workflow, CompileResult]:
    """Compiles `document`. Raises UserError if it is invalid."""
    compile_result = await check_document(runtime, document)
    if compile_result.workflow is None:
        raise UserError.from_problems(compile_result.problems)
    return compile_result.workflow, compile_result


async def _build_publish_result(
    runtime: Runtime, template: Template, workflow: Workflow, compile_result: CompileResult
) -> SaveResult:
    """Adds reference warnings. Call it after the commit: the cache uses another connection."""
    name = workflow.template.name
    reference_warnings = await check_references(
        runtime, template.tenant_id, compile_result.references, name
    )
    return SaveResult(template, compile_result.warnings + reference_warnings)


async def _validate_draft(
    runtime: Runtime, actor: Actor, document: Json, allow_invalid: bool
) -> CompileResult:
    """Raises UserError if `document` is invalid or, with `allow_invalid`, if its `name` is."""
    compile_result = await check_in_tenant(runtime, actor, document)
    if compile_result.problems and not (allow_invalid and _get_name(document, "name")):
        name_problems = [
            problem for problem in compile_result.problems if problem.path == ("name",)
        ]
        raise UserError.from_problems((allow_invalid and name_problems) or compile_result.problems)
    return compile_result


def _get_name(document: Json, key: str) -> str | None:
    """Returns `document[key]` if it is a valid `Name`."""
    if isinstance(document, dict) and isinstance(value := document.get(key), str):
        with suppress(ValueError):
            return validate_name(value)
    return None


async def _get_template(actor: Actor, id: str) -> Template:
    if template := await Template.get_or_none(tenant_id=actor.tenant_id, id=id):
        return template
    raise build_not_found_error("template")


@asynccontextmanager
async def _edit_template(
    runtime: Runtime, actor: Actor, id: str, action: str
) -> AsyncIterator[tuple[Template, TenantTransaction]]:
    """Yields the template in a transaction, then syncs its schedules, saves and audits it."""
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        template = await _get_template(actor, id)
        previous_state = (template.latest_version, catalog.is_startable(template))
        yield template, transaction
        version_number, is_startable = template.latest_version, catalog.is_startable(template)
        if version_number and (version_number, is_startable) != previous_state:
            triggers = (await get_version(template, version_number)).summary["schedules"]
            await schedules.sync_schedules(transaction, id, triggers, is_startable)
        template.updated_at = transaction.now
        await template.save()
        transaction.record_audit(
            action, "TEMPLATE", id, name=template.name, version=template.latest_version
        )


def _require_revision(template: Template, revision: int | None) -> None:
    if revision is not None and revision != template.revision:
        raise UserError(
            ErrorCode.VERSION_CONFLICT,
            f"`expectedRevision` is {revision}, but the draft is at revision {template.revision}.",
            ("expectedRevision",),
        )


def _set_draft(template: Template, actor: Actor, document: Json, source: str | None) -> None:
    template.draft_source = source
    template.draft_saved_by_id = actor.id
    template.draft = document
    template.name = normalize_name(validate_name(document["name"]))
    template.folded_name = normalize_reference(template.name)
    template.search_text = normalize_search_text(template.name)
    category = _get_name(document, "category")
    template.category = category and normalize_name(category)


async def _add_version(
    template: Template,
    transaction: TenantTransaction,
    document: Json,
    source: str | None,
    workflow: Workflow,
    rolled_back_from: int | None,
) -> None:
    previous_version = (
        await get_version(template, template.latest_version) if template.latest_version else None
    )
    if previous_version:
        # The new version may raise `maxRunning`, which would admit pending instances.
        enqueue_admission(transaction.batch, template.tenant_id, template.id)
    template.latest_version = number = (template.latest_version or 0) + 1
    await TemplateVersion.create(
        id=build_numbered_id(template.id, number),
        template_id=template.id,
        number=number,
        definition=document,
        source=source,
        summary=catalog.build_version_summary(
            workflow, previous_version.summary if previous_version else None
        ),
        rolled_back_from=rolled_back_from,
        published_by_id=transaction.actor_id,
        published_at=transaction.now,
    )


def _generate_webhook_token() -> str:
    return secrets.token_urlsafe(32)
