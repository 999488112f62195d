"""A temporary Postgres cluster on loopback, for tests and benchmarks.

As a script, it runs a command with `WAYPOST_TEST_POSTGRES` set to the URL of a new cluster. The
cluster has `fsync=off` unless `--durable` precedes the command. `--minimal-log` sets
`wal_level=minimal`, which reduces disk writes during a bulk load.
"""

import argparse
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path


def find_binaries():
    """Returns the directory that contains `initdb`, or None if Postgres is not installed."""
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    if shutil.which("pg_config"):
        directory = Path(subprocess.check_output(["pg_config", "--bindir"], text=True).strip())
        if (directory / "initdb").exists():
            return directory
    return None


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster:
    def __init__(self, directory, durable, minimal_log):
        self.binaries = find_binaries()
        self.data = directory / "data"
        self.port = find_free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"
        self.options = f"-p {self.port} -h 127.0.0.1 -k {directory} -c max_connections=300"
        self.options += "" if durable else " -c fsync=off"
        self.options += " -c wal_level=minimal -c max_wal_senders=0" if minimal_log else ""
        # Postgres refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(directory, self.user)
        self._run_program(
            "initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "-N"
        )

    def start(self):
        self._run_program("pg_ctl", "start", "-w", "-l", self.data / "log", "-o", self.options)

    def stop(self, mode="immediate"):
        self._run_program("pg_ctl", "stop", "-w", "-m", mode)

    @property
    def is_running(self):
        return (self.data / "postmaster.pid").exists()

    def _run_program(self, program, *arguments):
        command = [self.binaries / program, "-D", self.data, *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.data.parent, check=True, stdout=subprocess.DEVNULL
        )


@contextmanager
def start_cluster(durable=False, minimal_log=False):
    with tempfile.TemporaryDirectory(prefix="waypost-postgres-") as directory:
        cluster = Cluster(Path(directory), durable, minimal_log)
        cluster.start()
        try:
            yield cluster
        finally:
            if cluster.is_running:
                cluster.stop()


if __name__ == "__main__":
    if not find_binaries():
        print("Postgres is not installed (`initdb` not found), so the Postgres run is SKIPPED.")
        sys.exit(1 if os.environ.get("REQUIRE_POSTGRES") else 0)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--durable", action="store_true")
    parser.add_argument("--minimal-log", action="store_true")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    with start_cluster(options.durable, options.minimal_log) as postgres:
        environment = os.environ | {"WAYPOST_TEST_POSTGRES": postgres.url}
        sys.exit(subprocess.call(options.command, env=environment))
