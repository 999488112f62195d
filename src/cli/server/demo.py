"""The `demo` command."""

from pathlib import Path
from typing import Annotated

import typer

from waypost.cli.support.command_helpers import Actions, exit_with_error, load_settings, run_async
lazy from waypost.cli.server import demo_server

app = typer.Typer()

# These settings belong to a real installation, which the demo must not access or impersonate.
CLEARED_SETTINGS = dict.fromkeys(
    ("database_url", "admin_token", "secret_key", "public_url", "smtp_url", "oidc_issuer")
)


@app.command()
def demo(
    examples: Annotated[
        Path, typer.Option(metavar="DIR", help="The templates to serve, and their people.yaml.")
    ] = Path("examples"),
    data_dir: Annotated[
        Path, typer.Option(metavar="DIR", help="Where the demo keeps its data and passwords.")
    ] = Path("example-data"),
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 8000,
    actions: Actions = None,
) -> None:
    """Serve example templates and users."""
    if not examples.is_dir():
        exit_with_error(
            f"The directory {examples} does not exist. Run this command in Waypost's repository, "
            "which has the examples, or pass a directory of templates as --examples."
        )
    settings = load_settings(actions, data_dir=data_dir, **CLEARED_SETTINGS)
    run_async(demo_server.serve_demo(settings, examples, port))
