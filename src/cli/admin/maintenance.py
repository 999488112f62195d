"""Maintenance commands. They connect directly to the database, with the server's settings."""

from pathlib import Path
from typing import Annotated

import typer

from waypost.cli.support.command_helpers import Actions, exit_with_error, load_settings, run_async
from waypost.cli.support.output import AsJson
lazy from waypost.cli.admin.maintenance_reports import (
    print_findings,
    print_status,
    run_maintenance_sweep,
)
lazy from waypost.services.maintenance.backups import create_backup
lazy from waypost.services.secrets.keys import describe_key_source
lazy from waypost.settings import SetupError
lazy from waypost.store.maintenance import copy_to_postgres

app = typer.Typer()


@app.command()
def status(as_json: AsJson = False) -> None:
    """Show workers, queues and unfinished instances. Exits with 1 if processing has stopped."""
    raise typer.Exit(0 if run_async(print_status(load_settings(), as_json)) else 1)


@app.command()
def sweep(
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Report what would be done, without doing it.")
    ] = False,
    as_json: AsJson = False,
    actions: Actions = None,
) -> None:
    """Fire due timers, requeue stalled jobs and apply retention, as workers do periodically."""
    run_async(run_maintenance_sweep(load_settings(actions), dry_run, as_json))


@app.command()
def doctor(
    unfinished: Annotated[
        bool, typer.Option("--unfinished", help="Skip completed and cancelled instances.")
    ] = False,
    as_json: AsJson = False,
    actions: Actions = None,
) -> None:
    """List stuck instances and inconsistent rows. Exits with 1 if there are any."""
    raise typer.Exit(
        0 if run_async(print_findings(load_settings(actions), unfinished, as_json)) else 1
    )


@app.command()
def backup(directory: Annotated[Path, typer.Argument(help="A new or empty directory.")]) -> None:
    """Copy a SQLite installation, with its key, while it runs."""
    try:
        includes_key = create_backup(load_settings(), directory.expanduser().resolve())
    except SetupError as error:
        exit_with_error(str(error))
    print(f"Backed up to {directory}. To restore, serve a copy of it as WAYPOST_DATA_DIR.")
    if includes_key:
        print("It contains the encryption key for the stored secrets, so restrict access to it.")
    else:
        print("It contains no key: restoring requires the same WAYPOST_SECRET_KEY.")


@app.command()
def copy_database(
    url: Annotated[
        str,
        typer.Argument(
            envvar="WAYPOST_DATABASE_URL", help="An empty database's postgresql:// URL."
        ),
    ],
) -> None:
    """Move the SQLite installation, with its running instances, to Postgres. Stop it first."""
    settings = load_settings(database_url=None)
    row_counts = run_async(
        copy_to_postgres.copy_database(settings, load_settings(database_url=url))
    )
    print(
        f"Copied {sum(row_counts.values()):,} rows, with {row_counts['instances']:,} instances and "
        f"{row_counts['procrastinate_jobs']:,} queued jobs. Every table's count agrees.\n"
        "Now set WAYPOST_DATABASE_URL, and give every process the key in "
        f"{describe_key_source(settings)}.\n"
        f"Don't serve {settings.sqlite_file} again: its instances would run twice."
    )
