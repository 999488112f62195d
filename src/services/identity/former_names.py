"""Assigns unique names and records former ones.

Templates refer to users, groups, roles and calendars by name. After a rename, the former name
resolves to the same subject until another subject of that kind takes it.
"""

from waypost.engine.core.directory import SubjectKind, normalize_reference
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import describe_value
from waypost.engine.core.text import normalize_search_text
from waypost.engine.runtime.assignment import get_unresolved_watch_id
from waypost.services.core.tenant_transaction import TenantTransaction
from waypost.services.core.validation import parse_name
from waypost.store.ids import generate_id
from waypost.store.models import Calendar, FormerName, Group, Role


async def record_name_change(
    transaction: TenantTransaction,
    kind: SubjectKind,
    subject_id: str,
    old_name: str | None,
    new_name: str,
) -> None:
    """Both names must be case-folded. `old_name` is empty or None for a new subject."""
    if old_name == new_name:
        return
    scope = {"tenant_id": transaction.tenant_id, "kind": kind.value}
    await FormerName.filter(**scope, folded_name__in=[old_name or "", new_name]).delete()
    if old_name:
        await FormerName(
            id=generate_id(), **scope, folded_name=old_name, subject_id=subject_id
        ).save()
    if kind is not SubjectKind.CALENDAR:
        # An open task may be assigned to `new_name`, which did not resolve until now.
        transaction.enqueue_assignee_refresh(get_unresolved_watch_id(transaction.tenant_id))


async def set_unique_name(
    transaction: TenantTransaction, row: Role | Group | Calendar, name: str
) -> None:
    """Renames `row` without saving it. Raises UserError if another of its kind has `name`."""
    model = type(row)
    kind = SubjectKind(model.__name__.lower())
    old_name = row.folded_name
    row.name = parse_name(name)
    row.folded_name = normalize_reference(row.name)
    duplicates = model.filter(tenant_id=row.tenant_id, folded_name=row.folded_name)
    if await duplicates.exclude(id=row.id).exists():
        message = f"There is already a {kind.value} called {describe_value(row.name)}."
        raise UserError(ErrorCode.ALREADY_EXISTS, message, ("name",))
    if isinstance(row, Group):
        row.search_text = normalize_search_text(row.name)
    await record_name_change(transaction, kind, row.id, old_name, row.folded_name)
