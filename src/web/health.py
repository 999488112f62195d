"""The health check route. It is unauthenticated, so the response contains only statuses."""

import asyncio
from functools import partial

from aiohttp import web

from waypost.jobs.health import check_liveness
from waypost.store.db.database import describe_outage
from waypost.web.requests import RUNTIME, WORKER, build_json_response

PROBE_TIMEOUT_SECONDS = 2

routes = web.RouteTableDef()


@routes.get("/health")
async def handle_health(request: web.Request) -> web.Response:
    """Returns 503 only if this process is unhealthy. With no workers, it still accepts starts."""
    runtime = request.app[RUNTIME]
    try:
        async with asyncio.timeout(PROBE_TIMEOUT_SECONDS):
            # Concurrent requests share one probe, and a timeout does not wait for its cancellation.
            liveness = await runtime.liveness_reads.submit_read(
                None, partial(check_liveness, runtime)
            )
    except Exception as error:
        if not (isinstance(error, TimeoutError) or describe_outage(error)):
            raise
        return _build_response("unavailable", "unreachable", "unknown", "unknown")
    local_worker = request.app[WORKER]
    sweep_status = "late" if liveness.is_sweep_late else "ok"
    if local_worker and not local_worker.is_healthy:
        return _build_response("unavailable", "ok", "stalled", sweep_status)
    worker_status = "ok" if local_worker or liveness.workers else "absent"
    return _build_response(
        "ok" if worker_status == sweep_status == "ok" else "degraded",
        "ok",
        worker_status,
        sweep_status,
    )


def _build_response(
    status: str, database_status: str, worker_status: str, sweep_status: str
) -> web.Response:
    body = {
        "status": status,
        "database": database_status,
        "worker": worker_status,
        "sweep": sweep_status,
    }
    response = build_json_response(body, 503 if status == "unavailable" else 200)
    response.headers["Cache-Control"] = "no-store"
    return response
