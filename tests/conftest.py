"""Shared fixtures. A pytest process uses one dialect, as Tortoise cannot rebind its models."""

import asyncio
import os
import secrets
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import aiohttp
import asyncpg
import pytest

from support.postgres_cluster import start_cluster
from waypost.settings import Settings
from waypost.store.connect import open_database


def pytest_addoption(parser):
    parser.addoption("--database", choices=("sqlite", "postgres"), default="sqlite")


def pytest_configure(config):
    config.addinivalue_line("markers", "only_on(dialect): run on this database only")
    config.addinivalue_line("markers", "settings(**values): change settings for this test")
    for name in [name for name in os.environ if name.startswith("WAYPOST_")]:
        if name != "WAYPOST_TEST_POSTGRES":
            del os.environ[name]


def pytest_collection_modifyitems(config, items):
    dialect = config.getoption("database")

    def is_selected(item):
        if marker := item.get_closest_marker("only_on"):
            return marker.args[0] == dialect
        # A test that needs no database runs only in the SQLite run.
        return dialect == "sqlite" or "migrated" in item.fixturenames

    config.hook.pytest_deselected(items=[item for item in items if not is_selected(item)])
    items[:] = filter(is_selected, items)


def _run_coroutine(coroutine):
    """Uses another thread, so that it does not disturb the test's event loop."""
    with ThreadPoolExecutor(1) as executor:
        return executor.submit(asyncio.run, coroutine).result()


async def _execute_admin_sql(server_url, sql):
    connection = await asyncpg.connect(server_url)
    try:
        await connection.execute(sql)
    finally:
        await connection.close()


def _build_database_url(server_url, name):
    return urlsplit(server_url)._replace(path=f"/{name}").geturl()


@pytest.fixture(scope="session")
def postgres_server(request):
    """The URL of a Postgres server, or None when the tests run on SQLite."""
    with ExitStack() as stack:
        if request.config.getoption("database") == "sqlite":
            yield None
        else:
            yield (
                os.environ.get("WAYPOST_TEST_POSTGRES") or stack.enter_context(start_cluster()).url
            )


@pytest.fixture(scope="session")
def migrated(postgres_server, tmp_path_factory):
    """The settings of an empty, migrated database. `settings` copies it for each test."""
    settings = Settings(data_dir=tmp_path_factory.mktemp("migrated"))
    if postgres_server:
        name = f"migrated_{secrets.token_hex(6)}"
        _run_coroutine(_execute_admin_sql(postgres_server, f"CREATE DATABASE {name}"))
        settings = Settings(
            data_dir=settings.data_dir, database_url=_build_database_url(postgres_server, name)
        )

    async def apply_migrations():
        async with open_database(settings):
            pass

    _run_coroutine(apply_migrations())
    return settings


@pytest.fixture
def settings(request, migrated, postgres_server, tmp_path):
    values = {"data_dir": tmp_path / "data", "outbound_allow": "127.0.0.1", "drain_seconds": 0.2}
    for marker in reversed(list(request.node.iter_markers("settings"))):
        values |= marker.kwargs
    if not postgres_server:
        shutil.copytree(migrated.data_dir, values["data_dir"])
        yield Settings(**values)
        return
    name = f"test_{secrets.token_hex(6)}"
    template_name = urlsplit(migrated.database_url.get_secret_value()).path[1:]
    _run_coroutine(
        _execute_admin_sql(postgres_server, f"CREATE DATABASE {name} TEMPLATE {template_name}")
    )
    yield Settings(database_url=_build_database_url(postgres_server, name), **values)
    _run_coroutine(_execute_admin_sql(postgres_server, f"DROP DATABASE {name} WITH (FORCE)"))


@pytest.fixture
async def database(settings):
    async with open_database(settings) as database:
        yield database


@pytest.fixture
async def receiver():
    from support.harness import Receiver

    async with Receiver().run_server() as server:
        yield server


@pytest.fixture
async def bare_app(settings, receiver):
    """A running server whose only user is the administrator."""
    from support.harness import InProcessServer

    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as http:
        server = InProcessServer(http, settings, receiver)
        await server.start_server()
        yield server
        await server.stop_server()


@pytest.fixture
async def app(bare_app):
    """A running server with the users and the group of `Client.add_people`."""
    await bare_app.add_people()
    return bare_app
