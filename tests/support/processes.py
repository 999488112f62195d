"""Waypost subprocesses on one installation, which a test can kill, freeze and restart."""

import asyncio
import os
import signal
import sys
import time
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager, suppress

from support.harness import Client
from support.postgres_cluster import find_free_port
from waypost.settings import get_secret_value

ADMIN_TOKEN = "the-administrators-token"
# What a worker logs when a call's result has an outdated fencing token.
STALE_RESULT_MESSAGE = "A late result was rejected"
_ENTRY_POINT = "from waypost.cli import main; main()"


class Process:
    def __init__(self, arguments, environment, log_path, url=None):
        self.arguments = arguments
        self.environment = environment
        self.log_path = log_path
        self.url = url
        self.child = None
        self.ready_at = None

    async def start(self):
        """Returns True once the process prints its ready line, or False if it exits first."""
        self.ready_at = None
        with self.log_path.open("ab") as log_file:
            self.child = await asyncio.create_subprocess_exec(
                sys.executable, "-c", _ENTRY_POINT, *self.arguments,
                env=self.environment, stdout=PIPE, stderr=log_file,
            )  # fmt: skip
        if await self.child.stdout.readline():
            self.ready_at = time.time()
        else:
            await self.child.wait()
        return self.ready_at is not None

    def send_signal(self, signal_number):
        # `child.send_signal` polls the process, and could reap it before the event loop does.
        if self.child and self.child.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.child.pid, signal_number)

    async def terminate_process(self, signal_number=signal.SIGKILL):
        """Returns the exit code, or None if the process was never started."""
        self.ready_at = None
        self.send_signal(signal_number)
        return self.child and await self.child.wait()


class ProcessGroup:
    def __init__(self, settings, log_directory, variables):
        self.settings = settings
        self.processes = []
        self._log_directory = log_directory
        self._environment = os.environ | {
            "WAYPOST_DATA_DIR": str(settings.data_dir),
            "WAYPOST_DATABASE_URL": get_secret_value(settings.database_url) or "",
            "WAYPOST_OUTBOUND_ALLOW": "127.0.0.1",
            "WAYPOST_ADMIN_TOKEN": ADMIN_TOKEN,
            **variables,
        }

    def add_server(self, *options):
        """Adds a `waypost serve` process that keeps its port across restarts."""
        port = find_free_port()
        return self._add_process(
            ("serve", "--port", str(port), *options), f"http://127.0.0.1:{port}"
        )

    def add_worker(self, *options):
        return self._add_process(("worker", *options))

    async def start_processes(self, *processes):
        ready_flags = await asyncio.gather(*(process.start() for process in processes))
        assert all(ready_flags), self.read_logs()
        return processes

    def read_logs(self):
        paths = [process.log_path for process in self.processes]
        return "".join(path.read_text() for path in paths if path.exists())

    def _add_process(self, arguments, url=None):
        log_path = self._log_directory / f"{arguments[0]}-{len(self.processes) + 1}.log"
        self.processes.append(Process(arguments, self._environment, log_path, url))
        return self.processes[-1]


@asynccontextmanager
async def open_process_group(settings, log_directory, **variables):
    group = ProcessGroup(settings, log_directory, variables)
    try:
        yield group
    finally:
        await asyncio.gather(*(process.terminate_process() for process in group.processes))


def create_client(server, http, share_users_with=None):
    """Returns a client of `server`, with the tokens and ids of the client `share_users_with`."""
    client = Client(http, server.url)
    if share_users_with:
        client.tokens, client.ids = share_users_with.tokens, share_users_with.ids
    client.tokens["admin"] = ADMIN_TOKEN
    return client
