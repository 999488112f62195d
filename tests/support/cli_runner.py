"""Runs the `waypost` command in this process, as the administrator of a running server."""

import asyncio
from pathlib import Path

from typer.testing import CliRunner

from waypost import cli

EXAMPLES = Path(__file__).parents[2] / "examples"


async def run_cli(app, *arguments):
    environment = {"WAYPOST_URL": app.url, "WAYPOST_TOKEN": app.tokens["admin"]}
    return await asyncio.to_thread(
        CliRunner().invoke, cli.app, [*map(str, arguments)], None, environment, False
    )
