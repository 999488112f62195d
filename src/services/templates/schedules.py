"""Synchronizes `Schedule` rows with their templates' triggers, and lists and previews them."""

from datetime import datetime
from itertools import islice

from waypost.engine.core import cron
from waypost.engine.core.datetimes import get_zone
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import JsonObject
from waypost.engine.core.permissions import Permission
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_transaction import TenantTransaction
from waypost.store.db.pagination import Page, PageRequest
from waypost.store.db.pubsub import Topic
from waypost.store.ids import generate_id
from waypost.store.models.triggers import Schedule


async def list_schedules(
    actor: Actor, request: PageRequest, template_id: str | None
) -> Page[Schedule]:
    actor.require_permission(Permission.VIEW_TEMPLATES)
    query = Schedule.filter(tenant_id=actor.tenant_id)
    if template_id is not None:
        query = query.filter(template_id=template_id)
    return await request.paginate_query(query, "place", int)


def preview_fire_times(
    runtime: Runtime, cron_expression: str, timezone: str, after: datetime | None, count: int
) -> list[datetime]:
    limit = runtime.settings.max_page_size
    if not 0 <= count <= limit:
        message = f"`count` must be from 0 to {limit} (WAYPOST_MAX_PAGE_SIZE)."
        raise UserError(ErrorCode.INVALID_INPUT, message, ("count",))
    try:
        times = cron.iter_fire_times(
            cron_expression, get_zone(timezone).key, after or runtime.clock.now()
        )
        return list(islice(times, count))
    except (ValueError, OverflowError) as error:
        raise UserError(ErrorCode.INVALID_INPUT, str(error)) from None


def get_next_fire_time(schedule: Schedule, timestamp: datetime) -> datetime | None:
    return next(cron.iter_fire_times(schedule.cron, schedule.timezone, timestamp), None)


async def sync_schedules(
    transaction: TenantTransaction, template_id: str, triggers: list[JsonObject], is_startable: bool
) -> None:
    """Creates, updates and deletes the template's schedules to match `triggers`."""
    # Lock the rows, so that no worker fires one between this read and the update of `next_at`.
    unmatched = await Schedule.filter(template_id=template_id).order_by("place").select_for_update()
    matches = [_pop_matching_schedule(unmatched, trigger) for trigger in triggers]
    for index, (trigger, match) in enumerate(zip(triggers, matches, strict=True)):
        schedule = match or (unmatched.pop(0) if unmatched else None)
        schedule = schedule or Schedule(
            id=generate_id(), tenant_id=transaction.tenant_id, template_id=template_id
        )
        schedule.cron, schedule.timezone = trigger["cron"], trigger["timezone"]
        schedule.missed, schedule.overlap = trigger["missed"], trigger["overlap"]
        schedule.place, schedule.data = index, trigger["data"]
        if not (is_startable and trigger["enabled"]):
            schedule.next_at = None
        # If `cron` and `timezone` are unchanged, keep `next_at`: it may be due but not yet fired.
        elif not (match and schedule.next_at):
            since = max(transaction.now, schedule.last_at or transaction.now)
            schedule.next_at = get_next_fire_time(schedule, since)
        schedule.due_at = schedule.next_at
        schedule.revision += 1
        await schedule.save()
        if schedule.due_at:
            transaction.batch.signals.add((Topic.DUE, str(schedule.due_at.timestamp())))
    for schedule in unmatched:
        await schedule.delete()


def _pop_matching_schedule(schedules: list[Schedule], trigger: JsonObject) -> Schedule | None:
    for index, schedule in enumerate(schedules):
        if (schedule.cron, schedule.timezone) == (trigger["cron"], trigger["timezone"]):
            return schedules.pop(index)
    return None
