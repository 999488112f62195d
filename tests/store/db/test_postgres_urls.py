"""Connection URLs, and the errors with which a process refuses to start."""

import asyncio
import secrets
import socket
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import asyncpg
import pytest

from waypost.settings import Settings, SetupError, get_secret_value
from waypost.store.connect import open_database
from waypost.store.db import postgres
from waypost.store.db.database import describe_outage
from waypost.store.db.postgres_url import parse_postgres_url


@pytest.fixture(autouse=True)
def empty_home_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.fixture
def unresponsive_port():
    """The kernel accepts connections to this port, and nothing reads or answers them."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


@pytest.fixture
def url(settings):
    return get_secret_value(settings.database_url)


def connect_url(url):
    return open_database(Settings(database_url=url))


async def get_startup_error(url):
    with pytest.raises(SetupError) as raised:
        async with asyncio.timeout(20), connect_url(url):
            pass
    return str(raised.value)


@asynccontextmanager
async def create_database(url, options=""):
    """Yields the URL of an empty database, for a role that has only the default privileges."""
    name = f"startup_{secrets.token_hex(6)}"
    administrator = await asyncpg.connect(url)
    await administrator.execute(f"CREATE ROLE {name} LOGIN PASSWORD 'password'")
    await administrator.execute(f"CREATE DATABASE {name} TEMPLATE template0 {options}")
    try:
        yield f"postgresql://{name}:password@{urlsplit(url).netloc.rpartition('@')[2]}/{name}"
    finally:
        await administrator.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await administrator.execute(f"DROP ROLE {name}")
        await administrator.close()


@pytest.mark.parametrize(
    ("url_suffix", "expected"),
    [
        ("hunter2@db/waypost?channel_binding=require", "`channel_binding=require`"),
        ("hunter2@db/waypost?gssencmode=require", "`gssencmode=require`"),
        ("hunter2@db/waypost?require_auth=scram-sha-256", "`require_auth`"),
        ("hunter2@db/waypost?client_encoding=LATIN1", "`client_encoding=LATIN1`"),
        ("hunter2@db/waypost?pgbouncer=true", "`pgbouncer`"),
        ("hunter2@db/waypost?connect_timeout=soon", "`connect_timeout`"),
        ("hunter2@db/waypost?hostaddr=127.0.0.1", "`hostaddr`"),
        ("hunter2@db/waypost?sslmode=verify-ca", "`sslrootcert`"),
        ("hunter2@db/waypost?sslmode=require&sslrootcert=system", "`sslmode=verify-full`"),
        ("hunter2@db/waypost?sslmode=verify-full&sslrootcert=absent.pem", "`sslrootcert`"),
        ("hunter2@db/waypost?sslrootcert=system&ssl_min_protocol_version=9", "`ssl_min_protocol"),
        ("hunter2@db/waypost?service=absent", "`service=absent`"),
        ("hunter2@db:70000/waypost", "`port`"),
        ("hunter2/x@db/waypost", "`port`"),
        ("x@hunter2@db/waypost", "%40"),
        ("hunter2%zz@db/waypost", "percent-encoded"),
        ("hunter2 x@db/waypost", "spaces"),
        ("hunter2@[::1/waypost", "IPv6"),
    ],
)
def test_unsupported_url_is_rejected_without_showing_password(url_suffix, expected):
    with pytest.raises(SetupError, match="WAYPOST_DATABASE_URL") as raised:
        parse_postgres_url(f"postgresql://waypost:{url_suffix}")

    assert expected in str(raised.value)
    assert "hunter2" not in str(raised.value)


def test_defined_service_is_accepted(tmp_path):
    (tmp_path / ".pg_service.conf").write_text("[billing]\ndbname=waypost\n")

    parsed_url = parse_postgres_url("postgresql://?service=billing")

    assert parsed_url.connect_arguments["dsn"].endswith("service=billing")


async def test_unresponsive_host_names_connect_timeout(unresponsive_port):
    url = f"postgresql://waypost@127.0.0.1:{unresponsive_port}/waypost?connect_timeout=1"

    assert "no response within `connect_timeout` (1 s)" in await get_startup_error(url)


@pytest.mark.parametrize(
    "error", [FileNotFoundError(), PermissionError(), BrokenPipeError(), TimeoutError()]
)
def test_os_error_from_other_code_is_not_outage(error):
    assert describe_outage(error) is None


@pytest.mark.only_on("postgres")
async def test_libpq_parameters_are_applied(url):
    query = (
        "connect_timeout=10&application_name=billing&options=-c%20work_mem%3D5MB&keepalives=1"
        "&keepalives_idle=30&channel_binding=prefer&gssencmode=disable&client_encoding=UTF8"
        "&target_session_attrs=read-write"
    )
    names = ("application_name", "work_mem", "tcp_keepalives_idle", "jit")
    sql = "SELECT " + ", ".join(f"current_setting('{name}')" for name in names)

    async with connect_url(f"{url}?{query}") as database:
        rows = [*await database.fetch_rows(sql), *await database.fetch_report(sql)]

    assert [tuple(row) for row in rows] == [("billing", "5MB", "30", "off")] * 2


@pytest.mark.only_on("postgres")
async def test_unresponsive_first_host_is_tried_once(url):
    client_writers = []
    server = await asyncio.start_server(
        lambda _, writer: client_writers.append(writer), "127.0.0.1", 0
    )
    url = url.replace("@", f"@127.0.0.1:{server.sockets[0].getsockname()[1]},")
    try:
        async with connect_url(f"{url}?connect_timeout=2") as database:
            await asyncio.gather(*(database.fetch_rows("SELECT pg_sleep(0.05)") for _ in range(3)))
    finally:
        for closable in (server, *client_writers):
            closable.close()

    assert len(client_writers) == 1


@pytest.mark.only_on("postgres")
async def test_latin1_database_is_rejected(url):
    async with create_database(url, "ENCODING 'LATIN1' LOCALE 'C'") as latin1_url:
        assert "encoding is LATIN1" in await get_startup_error(latin1_url)


@pytest.mark.only_on("postgres")
@pytest.mark.parametrize("query", ["", "?options=-csearch_path%3Dabsent"])
async def test_role_without_create_privilege_is_rejected(url, query):
    async with create_database(url) as unprivileged_url:
        assert "GRANT USAGE, CREATE" in await get_startup_error(unprivileged_url + query)


@pytest.mark.only_on("postgres")
async def test_failed_listener_connection_stops_startup(url, monkeypatch):
    monkeypatch.setitem(postgres._KEY_LOOKUP_SETTINGS, "unknown_setting", "on")

    assert "unknown_setting" in await get_startup_error(url)
