"""The `serve`, `worker`, `migrate` and `schema` commands."""

from typing import Annotated

import typer

from waypost.cli.support.command_helpers import Actions, load_settings, run_async
lazy from waypost.cli.server.lifecycle import run_server, run_worker
lazy from waypost.schema.root import build_schema
lazy from waypost.store.connect import open_database

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 8000,
    worker: Annotated[bool, typer.Option(help="Run a worker in this process too.")] = True,
    actions: Actions = None,
) -> None:
    """Serve the API and the console, and run a worker."""
    run_async(run_server(load_settings(actions), host, port, worker))


@app.command()
def worker(
    queues: Annotated[
        str | None, typer.Option(help="Run only the actions in these queues, separated by commas.")
    ] = None,
    actions: Actions = None,
) -> None:
    """Run a worker: calls, timers and sweeps."""
    queue_names = None if queues is None else [name.strip() for name in queues.split(",")]
    run_async(run_worker(load_settings(actions), queue_names))


@app.command()
def migrate() -> None:
    """Apply pending database migrations. `serve` and `worker` also do this at startup."""

    async def apply_pending_migrations() -> None:
        async with open_database(load_settings()):
            print("The database is up to date.")

    run_async(apply_pending_migrations())


@app.command()
def schema() -> None:
    """Print the GraphQL schema."""
    print(build_schema().as_str())
