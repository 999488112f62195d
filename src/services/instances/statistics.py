"""Statistics over the instances that an actor may see."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from math import ceil, fsum

from waypost.engine.core.datetimes import get_zone, resolve_wall_time
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.state.records import Execution, InstanceStatus
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.execution.visibility import get_visibility_scope
from waypost.store.instances.statistics import (
    CompletedInstance,
    StatisticsScope,
    count_by_template,
    count_starts,
    load_finished_steps,
    sample_completed,
)

MAX_DAYS = 366


class DurationDistribution:
    """The distribution of a non-empty sample of durations."""

    def __init__(self, seconds: Iterable[float]) -> None:
        self.seconds = sorted(seconds)

    @property
    def mean(self) -> float:
        return fsum(self.seconds) / len(self.seconds)

    def get_quantile(self, quantile: float) -> float:
        """Uses the nearest-rank method, so the result is one of the sampled durations."""
        return self.seconds[max(ceil(quantile * len(self.seconds)) - 1, 0)]


@dataclass(frozen=True)
class SlowStep:
    template_id: str
    # One execution of the step, which supplies its name and type.
    example: Execution
    distribution: DurationDistribution


def get_duration_seconds(execution: Execution) -> float:
    return ((execution.finished_at or execution.started_at) - execution.started_at).total_seconds()


class StatisticsReport:
    """Runs each query at most once, on first use."""

    def __init__(
        self,
        runtime: Runtime,
        actor: Actor,
        template_id: str | None,
        created_after: datetime | None,
        created_before: datetime | None,
    ) -> None:
        self._runtime = runtime
        self._scope = StatisticsScope(
            get_visibility_scope(actor), template_id, created_after, created_before
        )

    @cached_property
    def by_template(self) -> asyncio.Task[dict[str, Counter[InstanceStatus]]]:
        return asyncio.create_task(count_by_template(self._runtime.database, self._scope))

    async def count_by_status(self) -> Counter[InstanceStatus]:
        return sum((await self.by_template).values(), Counter())

    async def count_starts_per_day(self, days: int, timezone: str) -> list[tuple[date, int]]:
        if not 1 <= days <= MAX_DAYS:
            raise UserError(
                ErrorCode.INVALID_INPUT, f"`days` must be from 1 to {MAX_DAYS}.", ("days",)
            )
        try:
            zone = get_zone(timezone)
        except ValueError as error:
            raise UserError(ErrorCode.INVALID_INPUT, str(error), ("timezone",)) from None
        today = self._runtime.clock.now().astimezone(zone).date()
        dates = [today + timedelta(days=offset) for offset in range(1 - days, 2)]
        day_boundaries = [resolve_wall_time(datetime.combine(day, time(), zone)) for day in dates]
        start_counts = await count_starts(self._runtime.database, self._scope, day_boundaries)
        return list(zip(dates[:-1], start_counts, strict=True))

    async def load_durations(self) -> DurationDistribution | None:
        sample = await self._sample
        return DurationDistribution(instance.seconds for instance in sample) if sample else None

    async def list_slowest_steps(self) -> list[SlowStep]:
        executions_by_step: dict[tuple[str, str], list[Execution]] = defaultdict(list)
        finished_steps = await load_finished_steps(self._runtime.database, await self._sample)
        for template_id, execution in finished_steps:
            executions_by_step[template_id, execution.step_id].append(execution)
        slow_steps = [
            SlowStep(
                template_id,
                executions[0],
                DurationDistribution(map(get_duration_seconds, executions)),
            )
            for (template_id, _), executions in sorted(executions_by_step.items())
        ]
        return sorted(slow_steps, key=lambda step: -step.distribution.mean)

    @cached_property
    def _sample(self) -> asyncio.Task[list[CompletedInstance]]:
        return asyncio.create_task(sample_completed(self._runtime.database, self._scope))
