"""Compiles a step's `deadline` or a template's `sla`, and computes its due and reminder times."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from waypost.engine.core.business_calendar import BusinessCalendar
from waypost.engine.core.directory import SubjectKind
from waypost.engine.core.errors import StepFailure
from waypost.engine.definition.compile_context import CompileContext
from waypost.engine.definition.template import Duration, Sla
from waypost.engine.runtime.assignment import (
    CompiledAssignment,
    build_name_key,
    replace_names,
    resolve_names,
)
from waypost.engine.runtime.command_context import CommandContext
from waypost.engine.state.execution_state import AssigneePool, Countdown


class CompiledDeadline:
    def __init__(
        self, definition: Sla, compile_context: CompileContext, is_approval: bool = False
    ) -> None:
        self.located_reads = compile_context.located_reads
        self._length = definition.length
        self._calendar = definition.calendar
        self._reminder_offsets = sorted(
            {definition.length - reminder.length for reminder in definition.reminders}
        )
        self._escalate_to = definition.escalate_to and CompiledAssignment(
            definition.escalate_to, compile_context.with_path("escalateTo"), is_approval
        )
        self._check_duration(definition, compile_context)
        for index, reminder in enumerate(definition.reminders):
            self._check_duration(reminder, compile_context.with_path("reminders", index))
            if definition.length and reminder.length >= definition.length:
                compile_context.with_path("reminders", index).report_error(
                    "A reminder is an offset before the due time, so it must be shorter than the "
                    "time limit."
                )

    def _check_duration(self, duration: Duration, compile_context: CompileContext) -> None:
        unit_paths = {(*compile_context.path, unit) for unit in Duration.model_fields}
        if (
            not duration.specified_units
            and not unit_paths & compile_context.diagnostics.dropped_paths
        ):
            compile_context.report_error(
                "A duration requires `days`, `hours`, `minutes` or `seconds`."
            )
        if self._calendar and duration.days:
            compile_context.with_path("days").report_error(
                "Working days differ in length, so with `calendar` use `hours`, not `days`."
            )

    def start_countdown(self, context: CommandContext, start: datetime) -> Countdown:
        """Raises StepFailure if the deadline's calendar is missing or gives no due time."""
        if self._calendar is None:
            return self.start_elapsed_countdown(start)
        with self._load_calendar(context, self._calendar) as calendar:
            *reminders, due_at = (
                calendar.add_working_time(start, offset) for offset in self._offsets
            )
        return Countdown(due_at, tuple(reminders))

    def extend_countdown(
        self,
        context: CommandContext,
        countdown: Countdown,
        stopped_at: datetime,
        resumed_at: datetime,
        ids_by_name: dict[str, str],
    ) -> Countdown:
        """Postpones each time in `countdown` that is after `stopped_at` by the suspension.

        The suspension lasts until `resumed_at`. With a `calendar`, only its working time counts.
        """
        if self._calendar is not None:
            calendar_key = build_name_key(SubjectKind.CALENDAR, self._calendar)
            reference = ids_by_name.get(calendar_key, self._calendar)
            # A calendar deleted meanwhile must not prevent resuming; elapsed time is added instead.
            with suppress(StepFailure), self._load_calendar(context, reference) as calendar:
                suspended_time = calendar.measure_working_time(stopped_at, resumed_at)
                return _shift_times(
                    countdown,
                    stopped_at,
                    lambda timestamp: calendar.add_working_time(timestamp, suspended_time),
                )
        return _shift_times(
            countdown, stopped_at, lambda timestamp: timestamp + (resumed_at - stopped_at)
        )

    @contextmanager
    def _load_calendar(self, context: CommandContext, reference: str) -> Iterator[BusinessCalendar]:
        """Raises CALENDAR_FAILED if the calendar is missing, or a calculation on it fails."""
        rules = context.environment.directory.find_calendar(reference)
        if rules is None:
            raise StepFailure("CALENDAR_FAILED", f"There is no calendar `{self._calendar}`.")
        try:
            yield BusinessCalendar.model_validate(rules)
        except (ValueError, OverflowError) as error:
            message = f"The calendar `{self._calendar}` gives no due time. {error}"
            raise StepFailure("CALENDAR_FAILED", message) from None

    def start_elapsed_countdown(self, start: datetime) -> Countdown:
        """Returns a countdown in elapsed time from `start`, ignoring the calendar."""
        *reminders, due_at = (start + offset for offset in self._offsets)
        return Countdown(due_at, tuple(reminders))

    def resolve_names(self, context: CommandContext, previous_user: str | None) -> dict[str, str]:
        """Returns the ids of `calendar` and the names in `escalateTo`, by `build_name_key`."""
        directory, kind = context.environment.directory, SubjectKind.CALENDAR
        ids_by_name = resolve_names(
            self.evaluate_escalation_pools(context, previous_user, {}), directory
        )
        if self._calendar and (calendar := directory.find_subject(self._calendar, kind)):
            ids_by_name[build_name_key(kind, self._calendar)] = calendar.id
        return ids_by_name

    def evaluate_escalation_pools(
        self, context: CommandContext, previous_user: str | None, ids_by_name: dict[str, str]
    ) -> tuple[AssigneePool, ...]:
        """Expressions are evaluated now, but a name in `ids_by_name` keeps its earlier subject."""
        if not self._escalate_to:
            return ()
        return replace_names(
            self._escalate_to.evaluate_pools(context, previous_user, strict=False), ids_by_name
        )

    @property
    def _offsets(self) -> list[timedelta]:
        return [*self._reminder_offsets, self._length]


def _shift_times(
    countdown: Countdown, after: datetime, shift: Callable[[datetime], datetime]
) -> Countdown:
    times = (*countdown.reminders, countdown.due_at)
    *reminders, due_at = (
        shift(timestamp) if timestamp > after else timestamp for timestamp in times
    )
    return Countdown(due_at, tuple(reminders))
