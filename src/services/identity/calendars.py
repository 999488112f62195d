"""Business calendars, which deadlines refer to by name."""

from pydantic import ValidationError

from waypost.engine.core.business_calendar import BusinessCalendar
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import Json
from waypost.engine.core.permissions import Permission
from waypost.engine.core.validation import convert_validation_error
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_transaction import TenantTransaction, open_tenant_transaction
from waypost.services.core.validation import resolve_named_rows
from waypost.services.identity.former_names import set_unique_name
from waypost.store.db.pagination import Page, PageRequest
from waypost.store.ids import generate_id
from waypost.store.models import Calendar


async def list_calendars(actor: Actor, request: PageRequest) -> Page[Calendar]:
    actor.require_permission(Permission.MANAGE_PEOPLE)
    return await request.paginate_query(
        Calendar.filter(tenant_id=actor.tenant_id), "folded_name", str
    )


async def create_calendar(runtime: Runtime, actor: Actor, name: str, rules: Json) -> Calendar:
    actor.require_permission(Permission.MANAGE_PEOPLE)
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        calendar = Calendar(id=generate_id(), tenant_id=actor.tenant_id)
        await _save_calendar(transaction, calendar, name, {} if rules is None else rules)
        transaction.record_audit("CALENDAR_CREATED", "CALENDAR", calendar.id, name=calendar.name)
    return calendar


async def update_calendar(
    runtime: Runtime, actor: Actor, id: str, name: str | None, rules: Json
) -> Calendar:
    actor.require_permission(Permission.MANAGE_PEOPLE)
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        (calendar,) = await resolve_named_rows(Calendar, actor.tenant_id, [id], "id")
        await _save_calendar(transaction, calendar, name, rules)
        transaction.record_audit("CALENDAR_UPDATED", "CALENDAR", calendar.id, name=calendar.name)
    return calendar


async def delete_calendar(runtime: Runtime, actor: Actor, id: str) -> Calendar:
    actor.require_permission(Permission.MANAGE_PEOPLE)
    async with open_tenant_transaction(runtime, actor.tenant_id, actor.id) as transaction:
        (calendar,) = await resolve_named_rows(Calendar, actor.tenant_id, [id], "id")
        await calendar.delete()
        transaction.record_audit("CALENDAR_DELETED", "CALENDAR", calendar.id, name=calendar.name)
    return calendar


async def _save_calendar(
    transaction: TenantTransaction, calendar: Calendar, name: str | None, rules: Json
) -> None:
    if name is not None:
        await set_unique_name(transaction, calendar, name)
    if rules is not None:
        try:
            calendar.rules = BusinessCalendar.model_validate(rules).model_dump(mode="json")
        except ValidationError as error:
            problems = convert_validation_error(
                error, BusinessCalendar, ErrorCode.INVALID_INPUT, ("rules",)
            )
            raise UserError.from_problems(problems) from None
    await calendar.save()
