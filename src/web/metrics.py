"""Prometheus metrics: per-process counters, and installation-wide gauges from the database."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from itertools import accumulate

from aiohttp import web
from prometheus_client import PROCESS_COLLECTOR, Metric
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.exposition import choose_encoder
from prometheus_client.registry import Collector

from waypost.engine.core.permissions import Permission
from waypost.engine.definition.action_spec import DEFAULT_QUEUE
from waypost.engine.state.records import FINISHED_STATUSES, InstanceStatus, TriggerType
from waypost.jobs.health import InstallationHealth, load_installation_health
from waypost.services.core.metrics import HISTOGRAM_BOUNDS, Histogram, ProcessMetrics
from waypost.services.core.runtime import Runtime
from waypost.services.instances.statistics import DurationDistribution, get_duration_seconds
from waypost.store.instances.statistics import list_completed_since, load_finished_steps
from waypost.store.queue.enqueue import SYSTEM_QUEUE
from waypost.store.queue.job_table import QueueDepth
from waypost.web.requests import RUNTIME, authenticate_request
from waypost.web.streams import STREAMS

RECENT_WINDOW = timedelta(minutes=5)
QUANTILES = (0.5, 0.95, 1.0)

routes = web.RouteTableDef()


@routes.get("/metrics")
async def handle_metrics(request: web.Request) -> web.Response:
    (await authenticate_request(request)).require_permission(Permission.VIEW_METRICS)
    runtime, stream_count = request.app[RUNTIME], len(request.app[STREAMS])
    families = [
        *_iter_installation_metrics(await load_installation_health(runtime)),
        *await _collect_recent_durations(runtime),
        *_iter_process_metrics(runtime.metrics),
        GaugeMetricFamily("waypost_streams", "Open WebSockets and event streams.", stream_count),
        *PROCESS_COLLECTOR.collect(),
    ]
    encode, content_type = choose_encoder(request.headers.get("Accept", ""))
    return web.Response(
        body=encode(_StaticCollector(families)), headers={"Content-Type": content_type}
    )


@dataclass
class _StaticCollector(Collector):
    families: list[Metric]

    def collect(self) -> Iterable[Metric]:
        return self.families


def _iter_installation_metrics(health: InstallationHealth) -> Iterator[Metric]:
    jobs = GaugeMetricFamily("waypost_jobs", "Jobs in the queue.", labels=["queue", "state"])
    depths = {name: QueueDepth(name, 0, 0, 0) for name in (DEFAULT_QUEUE, SYSTEM_QUEUE)}
    for depth in (depths | {depth.queue: depth for depth in health.queues}).values():
        for state in ("ready", "scheduled", "running"):
            jobs.add_metric([depth.queue, state], getattr(depth, state))
    yield jobs
    instances = GaugeMetricFamily("waypost_instances", "Unfinished instances.", labels=["status"])
    for status in InstanceStatus:
        if status not in FINISHED_STATUSES:
            instances.add_metric([status], health.unfinished[status])
    yield instances
    for name, help, value in (
        ("stalled_jobs", "Jobs whose worker missed its heartbeat.", health.stalled_jobs),
        ("workers", "Workers with a recent heartbeat.", health.liveness.workers),
        ("due_instances", "Instances whose due time has passed.", health.due_instances),
        ("oldest_due_seconds", "Time since the oldest pending due time.", health.lateness_seconds),
        ("last_sweep_seconds", "Time since the last sweep.", health.liveness.seconds_since_sweep),
    ):
        yield GaugeMetricFamily(f"waypost_{name}", help, value)


async def _collect_recent_durations(runtime: Runtime) -> list[Metric]:
    """Samples the database, to include worker processes, which expose no metrics endpoint."""
    database = runtime.database
    sample = await list_completed_since(database, runtime.clock.now() - RECENT_WINDOW)
    durations_by_step_type: dict[tuple[str, ...], list[float]] = defaultdict(list)
    for _, execution in await load_finished_steps(database, sample):
        durations_by_step_type[(execution.step_type,)].append(get_duration_seconds(execution))
    instance_durations: dict[tuple[str, ...], list[float]] = {
        (): [instance.seconds for instance in sample]
    }
    return [
        _build_quantile_metric("instance", [], instance_durations),
        _build_quantile_metric("step", ["type"], durations_by_step_type),
    ]


def _build_quantile_metric(
    subject: str, labels: list[str], samples: Mapping[tuple[str, ...], list[float]]
) -> Metric:
    family = GaugeMetricFamily(
        f"waypost_recent_{subject}_duration_seconds",
        f"Durations of {subject}s, in a sample of what completed in the last five minutes.",
        labels=[*labels, "quantile"],
    )
    for label_values, seconds in samples.items():
        distribution = DurationDistribution(seconds)
        for quantile in QUANTILES if seconds else ():
            family.add_metric([*label_values, str(quantile)], distribution.get_quantile(quantile))
    return family


def _iter_process_metrics(metrics: ProcessMetrics) -> Iterator[Metric]:
    starts = CounterMetricFamily("waypost_starts", "Instances started.", labels=["trigger_type"])
    for trigger in TriggerType:
        # A child instance starts in its parent's transition, and only the parent's is recorded.
        if trigger is not TriggerType.SUB_WORKFLOW:
            starts.add_metric([trigger], metrics.starts[trigger])
    yield starts
    yield CounterMetricFamily(
        "waypost_failed_attempts",
        "Attempts that failed or were interrupted.",
        metrics.failed_attempts,
    )
    final_statuses = (InstanceStatus.COMPLETED, InstanceStatus.FAILED, InstanceStatus.CANCELLED)
    yield _build_histogram(
        "instance_duration",
        "Time from an instance's start to its end.",
        ["status"],
        [((status,), metrics.instances[status]) for status in final_statuses],
    )
    yield _build_histogram(
        "step_duration",
        "Time from a step visit's start to its end.",
        ["type", "status"],
        metrics.steps.items(),
    )
    yield _build_histogram(
        "timer_lateness",
        "Delay between a due time and its processing.",
        [],
        [((), metrics.lateness)],
    )


def _build_histogram(
    name: str, help: str, labels: list[str], series: Iterable[tuple[tuple[str, ...], Histogram]]
) -> Metric:
    family = HistogramMetricFamily(f"waypost_{name}_seconds", help, labels=labels)
    bounds = [*(str(float(bound)) for bound in HISTOGRAM_BOUNDS), "+Inf"]
    for label_values, histogram in series:
        buckets = list(zip(bounds, accumulate(histogram.counts), strict=True))
        family.add_metric(label_values, buckets, histogram.seconds)
    return family
