"""Startup through a real PgBouncer, and against a real Postgres that requires TLS."""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import pytest
from pydantic import SecretStr

from support.harness import InProcessServer, assert_ok, wait_until
from support.postgres_cluster import find_free_port, start_cluster
from support.templates import build_approval
from waypost.settings import get_secret_value

pytestmark = pytest.mark.only_on("postgres")


@asynccontextmanager
async def run_pgbouncer(database_url, **options):
    """Yields `database_url` with PgBouncer's address."""
    target, port = urlsplit(database_url), find_free_port()
    executable = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    assert executable, "pgbouncer is not installed."
    options |= {"listen_addr": "127.0.0.1", "listen_port": port, "unix_socket_dir": ""}
    password = f" password={target.password}" if target.password else ""
    lines = [
        "[databases]",
        f"* = host={target.hostname} port={target.port} user={target.username}{password}",
        "[pgbouncer]",
        "auth_type = any",
        *(f"{name} = {value}" for name, value in options.items()),
    ]

    async def assert_listening():
        try:
            _, writer = await asyncio.open_connection("127.0.0.1", port)
        except ConnectionRefusedError as error:
            raise AssertionError("PgBouncer is not listening.") from error
        writer.close()

    with tempfile.NamedTemporaryFile("w", suffix=".ini") as config_file:
        print(*lines, sep="\n", file=config_file, flush=True)
        os.fchmod(config_file.fileno(), 0o644)
        # PgBouncer refuses to run as root.
        user_arguments = ["-u", "nobody"] if os.geteuid() == 0 else []
        process = await asyncio.create_subprocess_exec(
            executable, "-q", *user_arguments, config_file.name
        )
        try:
            await wait_until(assert_listening)
            yield f"postgresql://{target.username}@127.0.0.1:{port}{target.path}"
        finally:
            process.terminate()
            await process.wait()


async def run_command(command, database_url, directory, **variables):
    """Returns the exit code and the standard error of `waypost <command>`."""
    variables |= {"WAYPOST_DATABASE_URL": database_url, "HOME": str(directory)}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from waypost.cli import main; main()", *command.split()),
        env=os.environ | variables,
        cwd=directory,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    try:
        _, error_output = await asyncio.wait_for(process.communicate(), 60)
    finally:
        if process.returncode is None:
            process.kill()
    assert b"Traceback" not in error_output, error_output.decode()
    return process.returncode, error_output.decode()


async def test_workflow_runs_through_session_pooler(settings, receiver):
    async with (
        run_pgbouncer(get_secret_value(settings.database_url), pool_mode="session") as url,
        aiohttp.ClientSession() as http,
    ):
        app = InProcessServer(
            http, settings.model_copy(update={"database_url": SecretStr(url)}), receiver
        )
        await app.start_server()
        try:
            await app.add_people()
            instance = await app.run_template(
                build_approval("review", "max", to=["order"]), receiver.build_call("order")
            )
            # The restarted process gets server connections that the first one used.
            await app.restart_server()
            assert_ok(await instance.decide_approval("review", "max"))
            await instance.wait_for_status()
            rows = await app.runtime.database.fetch_rows("SHOW plan_cache_mode")
        finally:
            await app.stop_server()

    assert (len(receiver.get_requests("order")), rows[0][0]) == (1, "force_generic_plan")


@pytest.mark.parametrize(
    ("command", "options", "query", "expected"),
    [
        ("serve --port 0", {"pool_mode": "transaction"}, "", "pool_mode = session"),
        ("migrate", {"pool_mode": "transaction"}, "", "pool_mode = session"),
        ("migrate", {"pool_mode": "transaction", "server_round_robin": 1}, "", "pool_mode"),
        ("migrate", {"pool_mode": "statement"}, "", "pool_mode = session"),
        ("migrate", {"default_pool_size": 1}, "", "WAYPOST_DATABASE_CONNECTIONS"),
        ("migrate", {}, "?options=-cwork_mem%3D5MB", "options"),
    ],
)
async def test_unusable_pooler_is_rejected(settings, tmp_path, command, options, query, expected):
    async with run_pgbouncer(get_secret_value(settings.database_url), **options) as url:
        exit_code, error_output = await run_command(command, url + query, tmp_path)

    assert (exit_code, expected in error_output) == (1, True), error_output


@pytest.fixture(scope="module")
def tls_cluster():
    """Accepts only TLS, with a self-signed certificate for 127.0.0.1."""
    with start_cluster() as postgres:
        postgres.stop("fast")
        key_file, certificate_file = postgres.data / "server.key", postgres.data / "server.crt"
        arguments = "req -x509 -newkey rsa:2048 -noenc -subj /CN=test"
        arguments += " -addext subjectAltName=IP:127.0.0.1"
        subprocess.run(
            ["openssl", *arguments.split(), "-keyout", key_file, "-out", certificate_file],
            user=postgres.user,
            check=True,
            capture_output=True,
        )
        (postgres.data / "pg_hba.conf").write_text(
            "hostssl all postgres 127.0.0.1/32 trust\nhostssl all test 127.0.0.1/32 cert\n"
        )
        postgres.options += f" -c ssl=on -c ssl_ca_file={certificate_file}"
        postgres.start()
        psql = postgres.binaries / "psql"
        subprocess.run([psql, postgres.url, "-qc", "CREATE ROLE test LOGIN SUPERUSER"], check=True)
        yield postgres


@pytest.mark.usefixtures("migrated")
@pytest.mark.parametrize(
    ("query", "is_trusted_by_system", "expected_error"),
    [
        ("sslmode=require", False, None),
        ("sslmode=verify-full", True, None),
        ("sslrootcert=system", True, None),
        ("sslmode=verify-full&sslrootcert={data}/server.crt", False, None),
        (
            "sslrootcert=system&user=test&sslcert={data}/server.crt&sslkey={data}/server.key",
            True,
            None,
        ),
        ("sslmode=verify-full", False, "`sslrootcert`"),
        ("sslrootcert=system", False, "`sslrootcert`"),
        ("sslmode=verify-full&host=localhost", True, "Hostname mismatch"),
        ("sslmode=disable", True, "no encryption"),
        ("sslmode=strict", True, "`sslmode`"),
    ],
)
async def test_tls_parameters_are_applied(
    tls_cluster, tmp_path, query, is_trusted_by_system, expected_error
):
    url = f"{tls_cluster.url}?{query.format(data=tls_cluster.data)}"
    certificate_file = str(Path(tls_cluster.data, "server.crt"))
    variables = {"SSL_CERT_FILE": certificate_file} if is_trusted_by_system else {}

    exit_code, error_output = await run_command("migrate", url, tmp_path, **variables)

    assert exit_code == (1 if expected_error else 0), error_output
    assert (expected_error or "") in error_output
