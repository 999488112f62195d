"""Types and operations for schedules and published events."""

from datetime import datetime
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
    field,
    mutation,
    query,
    register_enum,
)
from waypost.schema.core.payloads import Payload
from waypost.schema.core.scalars import ID, JSON
from waypost.schema.instances import loaders
from waypost.schema.instances.types import Instance, build_instance
from waypost.services import models
from waypost.services.models import ScheduleOutcome
from waypost.services.templates import schedules
from waypost.services.triggers import event_publishing

register_enum(
    ScheduleOutcome,
    "The result of a schedule's due time.",
    STARTED="It started an instance, which may be waiting as `PENDING`.",
    OVERLAPPED="It was skipped, because the schedule's previous instance had not finished.",
    MISSED="It was skipped, because no worker was running or the tenant was disabled.",
    REFUSED="The start was rejected.",
)


@declare_output_type
class Schedule:
    """One `SCHEDULE` trigger of a template's latest version."""

    id: ID = declare_field("The `startedBy` of its instances.")
    template_id: ID = declare_field("The template that it starts.")
    cron: str = declare_field("Its cron expression.")
    timezone: str = declare_field("The time zone in which `cron` is evaluated.")
    missed: str = declare_field(
        "The catch-up policy for missed due times: `latest`, `skip` or `all`."
    )
    overlap: str = declare_field(
        "The policy while its previous instance is unfinished: `skip`, `allow` or `queue`."
    )
    next_at: datetime | None = declare_field(
        "When it is next due. Null while it or its template is disabled."
    )
    last_at: datetime | None = declare_field("The latest due time that has been processed.")
    last_outcome: ScheduleOutcome | None = declare_field("The result of `lastAt`.")
    last_message: str | None = declare_field("Why no instance was started at `lastAt`.")
    last_instance_id: ID | None = declare_field("The id of the latest instance that it started.")

    @field
    async def last_instance(self, info: Info) -> Instance | None:
        """The latest instance that it started, if the caller may see it."""
        id = self.last_instance_id
        state = await info.context.load_by_key(loaders.load_visible_instances, id) if id else None
        return build_instance(state) if state else None


def _build_schedule(row: models.Schedule) -> Schedule:
    return Schedule(
        id=row.id,
        template_id=row.template_id,
        cron=row.cron,
        timezone=row.timezone,
        missed=row.missed,
        overlap=row.overlap,
        next_at=row.next_at,
        last_at=row.last_at,
        last_outcome=ScheduleOutcome(row.last_outcome) if row.last_outcome else None,
        last_message=row.last_message,
        last_instance_id=row.last_instance_id,
    )


@declare_output_type
class Event:
    """A published event."""

    id: ID = declare_field("The `startedBy` of the instances that it starts.")
    name: str = declare_field("Its name, such as `order.paid`.")
    correlation_key: str | None = declare_field("The key of the entity that it concerns.")
    published_at: datetime = declare_field("When it was accepted.")


@declare_input_type
class EventPublishInput:
    """An event."""

    name: str = declare_field(
        "The event name. Names under `workflow.` and `ticket.` belong to the built-in events."
    )
    data: JSON | None = declare_field(
        "An object, which becomes the `trigger` of the instances that it starts.", default=None
    )
    correlation_key: str | None = declare_field(
        "The key of the entity that it concerns. A `WAIT_FOR_EVENT` step receives only events "
        "with its key.",
        default=None,
    )
    idempotency_key: str | None = declare_field(
        "A repeated request with this key returns the first event and has no effect.", default=None
    )


@declare_output_type
class EventPayload(Payload):
    """The result of publishing an event."""

    event: Event | None = declare_field("Null if the mutation failed.", default=None)


@declare_output_type
class Query:
    """Schedules."""

    @query
    async def schedules(
        self,
        info: Info,
        template_id: Annotated[ID | None, declare_argument("Only this template's.")] = None,
        first: First = PAGE_SIZE,
        after: After = None,
    ) -> Connection[Schedule]:
        """The schedules of published versions, with their next and last times."""
        request = build_page_request(info, first, after)
        page = await schedules.list_schedules(info.context.actor, request, template_id)
        return build_connection(page, _build_schedule)

    @query
    async def schedule_preview(
        self,
        info: Info,
        cron: Annotated[str, declare_argument("A five-field cron expression.")],
        timezone: Annotated[
            str, declare_argument("The time zone in which `cron` is evaluated.")
        ] = "UTC",
        after: Annotated[
            datetime | None, declare_argument("List due times after this time. Defaults to now.")
        ] = None,
        count: Annotated[
            int, declare_argument("The number of due times, up to the maximum page size.")
        ] = 5,
    ) -> list[datetime]:
        """The next due times of a cron expression. Empty if it never matches."""
        return schedules.preview_fire_times(info.context.runtime, cron, timezone, after, count)


@declare_output_type
class Mutation:
    """Events."""

    @mutation
    async def event_publish(
        self, info: Info, input: Annotated[EventPublishInput, declare_argument("The event.")]
    ) -> EventPayload:
        """Start the templates that listen for an event, and resume one step that waits for it."""
        event = await event_publishing.publish_event(
            info.context.runtime,
            info.context.actor,
            input.name,
            input.data,
            input.correlation_key,
            input.idempotency_key,
        )
        return EventPayload(
            event=Event(
                id=event.id,
                name=event.name,
                correlation_key=event.key,
                published_at=event.created_at,
            )
        )
