"""Parses names, emails and references in arguments. Each error has the argument's path."""

from collections.abc import Callable, Iterable, Sequence

from waypost.engine.core.datetimes import get_zone
from waypost.engine.core.directory import normalize_reference
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import describe_value
from waypost.engine.core.text import normalize_name
from waypost.engine.core.text_types import validate_name
from waypost.engine.forms.fields import FIELD_TYPES
from waypost.store.models import Calendar, Group, Role, User


def parse_name(text: str, argument_name: str = "name") -> str:
    return _parse_argument(validate_name, normalize_name(text.strip()), argument_name)


def parse_email(text: str, argument_name: str = "email") -> str:
    return normalize_reference(
        _parse_argument(FIELD_TYPES["email"].parse, normalize_name(text), argument_name)
    )


def parse_timezone(text: str) -> str:
    return _parse_argument(lambda text: get_zone(text).key, text, "timezone")


def _parse_argument(parser: Callable[[str], str], text: str, argument_name: str) -> str:
    try:
        return parser(text)
    except ValueError as error:
        raise UserError(ErrorCode.INVALID_INPUT, str(error), (argument_name,)) from None


async def resolve_named_rows[Named: (Role, Group, Calendar)](
    model: type[Named], tenant_id: str, references: Sequence[str], argument_name: str
) -> list[Named]:
    """Resolves roles, groups or calendars, each by id or by name."""
    rows = await model.filter(tenant_id=tenant_id) if references else []
    rows_by_reference = {reference: row for row in rows for reference in (row.folded_name, row.id)}
    return _select_rows(rows_by_reference, references, model.__name__.lower(), argument_name)


async def resolve_users(
    tenant_id: str, references: Sequence[str], argument_name: str
) -> list[User]:
    """Resolves users, each by id or by email."""
    rows_by_reference: dict[str, User] = {}
    for batch in split_into_batches(map(normalize_reference, references)):
        for column in ("email", "id"):
            users = await User.filter(tenant_id=tenant_id, **{f"{column}__in": batch})
            rows_by_reference |= {getattr(user, column): user for user in users}
    return _select_rows(rows_by_reference, references, "person", argument_name)


def split_into_batches(ids: Iterable[str], size: int = 5_000) -> list[list[str]]:
    """Splits `ids` to stay within the database's limit on parameters per statement."""
    id_list = list(ids)
    return [id_list[start : start + size] for start in range(0, len(id_list), size)]


def _select_rows[Row](
    rows_by_reference: dict[str, Row],
    references: Sequence[str],
    resource_name: str,
    argument_name: str,
) -> list[Row]:
    """Returns the distinct rows for `references`. Raises NOT_FOUND for an unknown reference."""
    for reference in references:
        if normalize_reference(reference) not in rows_by_reference:
            raise UserError(
                ErrorCode.NOT_FOUND,
                f"There is no {resource_name} {describe_value(reference)}.",
                (argument_name,),
            )
    return list(
        dict.fromkeys(rows_by_reference[normalize_reference(reference)] for reference in references)
    )
