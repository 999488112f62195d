"""Runs a server or worker process from startup until SIGINT or SIGTERM."""

import asyncio
import gc
import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from waypost import logs
from waypost.jobs.background import run_background_tasks
from waypost.services.bootstrap import open_runtime
from waypost.services.core.runtime import Runtime
from waypost.services.identity import installation
from waypost.services.secrets.rotation import check_key
from waypost.settings import Settings, SetupError
from waypost.store.connect import lock_sqlite_file
lazy from waypost.schema.root import build_schema
lazy from waypost.web.app import serve_http


async def run_server(settings: Settings, host: str, port: int, with_worker: bool) -> None:
    if not (with_worker or settings.database_url):
        raise SetupError("--no-worker needs Postgres, because SQLite supports only one process.")
    build_schema()
    async with (
        open_process_runtime(settings) as (runtime, shutdown_event),
        AsyncExitStack() as stack,
    ):
        if secret := await installation.initialize_installation(runtime):
            print(f"The administrator's token, shown only this once:\n\n    {secret}\n", flush=True)
        worker = (
            await stack.enter_async_context(run_background_tasks(runtime)) if with_worker else None
        )
        url = await stack.enter_async_context(serve_http(runtime, worker, host, port))
        print(f"Waypost is serving {url}, with GraphQL at {url}/graphql", flush=True)
        await shutdown_event.wait()


async def run_worker(settings: Settings, queues: list[str] | None) -> None:
    async with (
        open_process_runtime(settings) as (runtime, shutdown_event),
        run_background_tasks(runtime, queues),
    ):
        print("The worker is running.", flush=True)
        await shutdown_event.wait()


@asynccontextmanager
async def open_process_runtime(settings: Settings) -> AsyncIterator[tuple[Runtime, asyncio.Event]]:
    logs.configure_logging(settings)
    shutdown_event = asyncio.Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(signal_number, shutdown_event.set)
    with lock_sqlite_file(settings):
        async with open_runtime(settings) as runtime:
            await check_key(runtime)
            # Startup objects live until exit, so exclude them from garbage collection.
            gc.freeze()
            yield runtime, shutdown_event
