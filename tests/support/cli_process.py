"""Runs the `waypost` command in a subprocess, against a test's installation."""

import asyncio
import os
import re
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from support.harness import Client, assert_ok
from waypost.settings import get_secret_value


@dataclass
class CommandResult:
    code: int
    out: str
    err: str


async def _spawn_cli(settings, arguments, variables, **pipes):
    environment = os.environ | {
        "WAYPOST_DATA_DIR": str(settings.data_dir),
        "WAYPOST_DATABASE_URL": get_secret_value(settings.database_url) or "",
        "WAYPOST_OUTBOUND_ALLOW": settings.outbound_allow,
        **variables,
    }
    command = (sys.executable, "-c", "from waypost.cli import main; main()", *map(str, arguments))
    return await asyncio.create_subprocess_exec(*command, env=environment, stdout=PIPE, **pipes)


async def run_cli(settings, *arguments, **variables):
    """Runs `waypost <arguments>` on the database of `settings`, with extra env `variables`."""
    process = await _spawn_cli(settings, arguments, variables, stderr=PIPE)
    stdout, stderr = await process.communicate()
    assert b"Traceback" not in stderr, stderr.decode()
    return CommandResult(process.returncode, stdout.decode(), stderr.decode())


@asynccontextmanager
async def serve_installation(settings, http, *options, **variables):
    """Yields a `waypost serve` process, and a client with the administrator's token."""
    variables["WAYPOST_ADMIN_TOKEN"] = token = "the-administrators-token"
    server = await _spawn_cli(settings, ("serve", "--port", 0, *options), variables)
    try:
        ready_line = (await server.stdout.readline()).decode()
        client = Client(http, re.search(r"http://[\d.:]+", ready_line)[0])
        client.tokens["admin"] = token
        yield server, client
    finally:
        with suppress(ProcessLookupError):
            server.kill()
        await server.wait()


async def add_tenant(app, name):
    """Returns the new tenant's id, and stores its administrator's token as `app.tokens[name]`."""
    input = {"name": name, "adminEmail": f"admin@{name}.example.com"}
    payload = assert_ok(
        await app.execute_mutation("tenantCreate", returning="secret tenant { id }", input=input)
    )
    app.tokens[name] = payload["secret"]
    return payload["tenant"]["id"]
