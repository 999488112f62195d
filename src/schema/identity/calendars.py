"""Types, queries and mutations for business calendars."""

from typing import Annotated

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
from waypost.schema.core.payloads import DeletePayload, Payload
from waypost.schema.core.scalars import ID, JSON
from waypost.services import models
from waypost.services.identity import calendars

CalendarId = Annotated[ID, declare_argument("The calendar's id or name.")]
_RULES = (
    '`{timezone, hours: {monday: ["09:00-17:00"], friday: ["22:00-06:00"], ...}, '
    'holidays: ["2027-12-24 12:00-24:00", "2027-12-25"]}`.'
)


@declare_output_type
class Calendar:
    """Working hours and holidays, for deadlines measured in business time."""

    id: ID = declare_field("Its id.")
    name: str = declare_field("The name that a deadline's `calendar` refers to.")
    rules: JSON = declare_field(_RULES)


def _build_calendar(row: models.Calendar) -> Calendar:
    return Calendar(id=row.id, name=row.name, rules=row.rules)


@declare_input_type
class CalendarCreateInput:
    """A new calendar."""

    name: str = declare_field("Its name.")
    rules: JSON | None = declare_field(
        f"{_RULES} By default, weekdays from 9 to 5 UTC.", default=None
    )


@declare_input_type
class CalendarUpdateInput:
    """Changes to a calendar. Omitted fields are unchanged."""

    name: str | None = declare_field(
        "The new name. Templates that use the old name no longer resolve it.", default=None
    )
    rules: JSON | None = declare_field(f"All of its rules: {_RULES}", default=None)


@declare_output_type
class CalendarPayload(Payload):
    """The result of changing a calendar."""

    calendar: Calendar | None = declare_field(
        "Its current state. Null if the mutation failed.", default=None
    )


@declare_output_type
class Query:
    """Calendars."""

    @query
    async def calendars(
        self, info: Info, first: First = PAGE_SIZE, after: After = None
    ) -> Connection[Calendar]:
        """Calendars by name. Requires `workflows.managePeople`."""
        page = await calendars.list_calendars(
            info.context.actor, build_page_request(info, first, after)
        )
        return build_connection(page, _build_calendar)


@declare_output_type
class Mutation:
    """Calendars."""

    @mutation
    async def calendar_create(
        self, info: Info, input: Annotated[CalendarCreateInput, declare_argument("The calendar.")]
    ) -> CalendarPayload:
        """Add a calendar. Requires `workflows.managePeople`."""
        context = info.context
        row = await calendars.create_calendar(
            context.runtime, context.actor, input.name, input.rules
        )
        return CalendarPayload(calendar=_build_calendar(row))

    @mutation
    async def calendar_update(
        self,
        info: Info,
        id: CalendarId,
        input: Annotated[CalendarUpdateInput, declare_argument("The changes.")],
    ) -> CalendarPayload:
        """Change a calendar. Deadlines that are already set keep their times."""
        context = info.context
        row = await calendars.update_calendar(
            context.runtime, context.actor, id, input.name, input.rules
        )
        return CalendarPayload(calendar=_build_calendar(row))

    @mutation
    async def calendar_delete(self, info: Info, id: CalendarId) -> DeletePayload:
        """Delete a calendar."""
        row = await calendars.delete_calendar(info.context.runtime, info.context.actor, id)
        return DeletePayload(deleted_id=row.id)
