"""Creates the aiohttp application and serves it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from ipaddress import ip_address

from aiohttp import web

from waypost.jobs.supervisor import Supervisor
from waypost.services.core.runtime import Runtime
from waypost.settings import SetupError
from waypost.web import (
    attachments,
    audit,
    console,
    graphql_http,
    health,
    metrics,
    sign_in,
    triggers,
)
from waypost.web.requests import RUNTIME, WORKER, handle_errors
from waypost.web.streams import SERVER_LOG, STREAMS, cancel_streams, drop_stalled_clients

ROUTES = (
    graphql_http.routes,
    health.routes,
    metrics.routes,
    triggers.routes,
    sign_in.routes,
    attachments.routes,
    audit.routes,
    console.routes,
)


def create_app(runtime: Runtime, worker: Supervisor | None) -> web.Application:
    app = web.Application(
        middlewares=[handle_errors], client_max_size=runtime.settings.max_request_bytes
    )
    app[RUNTIME], app[WORKER], app[STREAMS] = runtime, worker, set()
    app.on_shutdown.append(cancel_streams)
    for routes in ROUTES:
        app.add_routes(routes)
    return app


@asynccontextmanager
async def serve_http(
    runtime: Runtime, worker: Supervisor | None, host: str, port: int
) -> AsyncIterator[str]:
    """Yields the URL that it listens on."""
    timeout = runtime.settings.client_timeout_seconds
    runner = web.AppRunner(
        create_app(runtime, worker),
        access_log=None,
        auto_decompress=False,
        logger=SERVER_LOG,
        keepalive_timeout=2.5 * timeout,
        shutdown_timeout=min(runtime.settings.drain_seconds, 5),
    )
    await runner.setup()
    try:
        site = web.TCPSite(runner, host, port, backlog=2048)
        try:
            await site.start()
        except OSError as error:
            raise SetupError(f"Can't listen on {host}:{port}: {error.strerror}.") from None
        url = f"http://{f'[{host}]' if ':' in host else host}:{runner.addresses[0][1]}"
        # A wildcard address such as 0.0.0.0 cannot be used in links.
        runtime.own_url = None if ip_address(runner.addresses[0][0]).is_unspecified else url
        assert runner.server
        async with drop_stalled_clients(runner.server, timeout):
            yield url
    finally:
        await runner.cleanup()
