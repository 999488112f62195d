"""The `waypost` command. Subcommands import their dependencies lazily, to keep `--help` fast."""

import gc
import io
import sys

import typer

from waypost.cli.admin.accounts import app as accounts_app
from waypost.cli.admin.maintenance import app as maintenance_app
from waypost.cli.client.commands import app as client_app
from waypost.cli.local_run.commands import app as local_run_app
from waypost.cli.server.commands import app as server_app
from waypost.cli.server.demo import app as demo_app
from waypost.cli.templates.commands import app as templates_app

app = typer.Typer(
    help="Waypost: a durable workflow engine for business processes.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
# `--help` lists the commands in this order.
for command_group in (
    server_app,
    demo_app,
    local_run_app,
    templates_app,
    client_app,
    maintenance_app,
    accounts_app,
):
    app.add_typer(command_group)


def main() -> None:
    # Imports and requests allocate many objects but few cycles, so garbage collection can be rare.
    gc.set_threshold(50_000, 20, 20)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    app()
