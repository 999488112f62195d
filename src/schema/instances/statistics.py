"""Types and the query for instance statistics."""

from collections import Counter
from datetime import datetime
from typing import Annotated

import strawberry

from waypost.engine.state.records import InstanceStatus
from waypost.schema.core.connections import (
    PAGE_SIZE,
    After,
    Connection,
    First,
    build_connection,
    build_page_request,
)
from waypost.schema.core.context import Context, Info
from waypost.schema.core.decorators import (
    declare_argument,
    declare_field,
    declare_output_type,
    field,
    query,
)
from waypost.schema.core.scalars import ID
from waypost.services.instances.statistics import DurationDistribution, StatisticsReport
from waypost.services.templates.queries import load_template_names


@declare_output_type
class StatusCount:
    """How many instances are in one status."""

    status: InstanceStatus = declare_field("The status.")
    count: int = declare_field("The number of instances.")


@declare_output_type
class DayCount:
    """How many instances were started on one day."""

    date: str = declare_field("The day, as `YYYY-MM-DD`.")
    count: int = declare_field("The number of instances.")


@declare_output_type
class Durations:
    """Statistics for a sample of durations, in seconds, including waiting time."""

    sample_size: int = declare_field("The number of durations in the sample.")
    mean_seconds: float = declare_field("The mean.")
    median_seconds: float = declare_field("The median.")
    p95_seconds: float = declare_field("The 95th percentile.")
    max_seconds: float = declare_field("The maximum.")


@declare_output_type
class _TemplateScoped:
    """The base of the statistics types that belong to one template."""

    template_id: ID = declare_field("The template's id.")

    @field
    async def template_name(self, info: Info) -> str:
        """The name in the template's latest published version."""
        return await info.context.load_by_key(_load_template_names, self.template_id) or ""


@declare_output_type
class TemplateStatistics(_TemplateScoped):
    """One template's instances."""

    total: int = declare_field("The number of instances.")
    by_status: list[StatusCount] = declare_field(
        "How many are in each status. All statuses are listed."
    )


@declare_output_type
class StepStatistics(_TemplateScoped):
    """The durations of one step's executions."""

    step_id: str = declare_field("The step's id.")
    step_name: str = declare_field("Its name.")
    step_type: str = declare_field("Its type.")
    durations: Durations = declare_field("Measured from the start of an execution to its end.")


@declare_output_type
class Statistics:
    """Statistics about instances. Counts are exact; durations come from a recent sample."""

    report: strawberry.Private[StatisticsReport]

    @field
    async def total(self) -> int:
        """How many instances there are."""
        return (await self.report.count_by_status()).total()

    @field
    async def by_status(self) -> list[StatusCount]:
        """How many are in each status. All statuses are listed."""
        return _build_status_counts(await self.report.count_by_status())

    @field
    async def by_template(
        self, info: Info, first: First = PAGE_SIZE, after: After = None
    ) -> Connection[TemplateStatistics]:
        """The templates that have instances, by descending instance count."""
        request, counts = build_page_request(info, first, after), await self.report.by_template
        return build_connection(
            request.paginate_list(list(counts), lambda id: f"{10**12 - counts[id].total()} {id}"),
            lambda id: TemplateStatistics(
                template_id=id, total=counts[id].total(), by_status=_build_status_counts(counts[id])
            ),
        )

    @field
    async def starts_per_day(
        self,
        days: Annotated[
            int, declare_argument("How many days, up to and including today. At most 366.")
        ] = 30,
        timezone: Annotated[
            str, declare_argument("The IANA time zone that defines the day boundaries.")
        ] = "UTC",
    ) -> list[DayCount]:
        """The count for each day, oldest first, including days with no starts."""
        counts = await self.report.count_starts_per_day(days, timezone)
        return [DayCount(date=day.isoformat(), count=count) for day, count in counts]

    @field
    async def durations(self) -> Durations | None:
        """Durations from start to completion of the 1,000 most recently completed instances.

        They are taken from the 10,000 most recently started completed instances. Null if none has
        completed.
        """
        distribution = await self.report.load_durations()
        return _build_durations(distribution) if distribution else None

    @field
    async def slowest_steps(self, info: Info, first: First = 10) -> list[StepStatistics]:
        """Steps by mean duration, in the 200 most recently completed instances (at most 5,000
        executions).
        """
        limit = build_page_request(info, first, None).first
        return [
            StepStatistics(
                template_id=step.template_id,
                step_id=step.example.step_id,
                step_name=step.example.step_name,
                step_type=step.example.step_type,
                durations=_build_durations(step.distribution),
            )
            for step in (await self.report.list_slowest_steps())[:limit]
        ]


@declare_output_type
class Query:
    """Statistics."""

    @query
    async def statistics(
        self,
        info: Info,
        template_id: Annotated[ID | None, declare_argument("Only this template's.")] = None,
        created_after: Annotated[
            datetime | None, declare_argument("Started at or after this time.")
        ] = None,
        created_before: Annotated[
            datetime | None, declare_argument("Started before this time.")
        ] = None,
    ) -> Statistics:
        """Statistics about the instances that the caller may see."""
        runtime, actor = info.context.runtime, info.context.actor
        return Statistics(
            report=StatisticsReport(runtime, actor, template_id, created_after, created_before)
        )


def _build_status_counts(counts: Counter[InstanceStatus]) -> list[StatusCount]:
    return [StatusCount(status=status, count=counts[status]) for status in InstanceStatus]


def _build_durations(distribution: DurationDistribution) -> Durations:
    return Durations(
        sample_size=len(distribution.seconds),
        mean_seconds=distribution.mean,
        median_seconds=distribution.get_quantile(0.5),
        p95_seconds=distribution.get_quantile(0.95),
        max_seconds=distribution.get_quantile(1),
    )


async def _load_template_names(context: Context, ids: list[str]) -> dict[str, str]:
    return await load_template_names(context.runtime, ids)
