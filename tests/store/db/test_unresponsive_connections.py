"""After a fail-over, the old connections neither respond nor close."""

import asyncio
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import asyncpg
import pytest

from waypost.settings import Settings, get_secret_value
from waypost.store.connect import open_database
from waypost.store.db import postgres
from waypost.store.db.database import describe_outage
from waypost.store.db.write_batch import WriteBatch, build_insert
from waypost.store.models import InstallationFact

INSERT_FACT = build_insert("installation_facts", {"id": "text", "value": "text"}, "DO NOTHING")


class TcpProxy:
    """A TCP proxy to Postgres that can discard all traffic on its existing connections."""

    def __init__(self, url):
        self._target = urlsplit(url)
        self._clients = []
        self._blackholed_clients = set()
        # The next connection that carries these bytes is closed instead.
        self.disconnect_on = None

    def blackhole_connections(self):
        self._blackholed_clients.update(self._clients)

    @asynccontextmanager
    async def start_server(self):
        server = await asyncio.start_server(self._handle_client, "127.0.0.1", 0)
        user, port = self._target.netloc.rpartition("@")[0], server.sockets[0].getsockname()[1]
        try:
            yield self._target._replace(netloc=f"{user}@127.0.0.1:{port}").geturl()
        finally:
            server.close()

    async def _handle_client(self, from_client, client):
        self._clients.append(client)
        from_server, server = await asyncio.open_connection(
            self._target.hostname, self._target.port
        )

        async def forward_bytes(reader, writer):
            with suppress(ConnectionError):
                while data := await reader.read(2**16):
                    if self.disconnect_on and self.disconnect_on in data:
                        self.disconnect_on = None
                        break
                    if client not in self._blackholed_clients:
                        writer.write(data)
            if writer is server or client not in self._blackholed_clients:
                writer.close()

        await asyncio.gather(forward_bytes(from_client, server), forward_bytes(from_server, client))
        client.close()


@pytest.mark.only_on("postgres")
async def test_unresponsive_connections_are_replaced(settings, monkeypatch):
    monkeypatch.setitem(postgres._COMMAND_TIMEOUT_OPTIONS, "command_timeout", 1)
    proxy, batch = TcpProxy(get_secret_value(settings.database_url)), WriteBatch()
    batch.add_row(INSERT_FACT, "fact", "kept")
    async with (
        proxy.start_server() as url,
        open_database(Settings(data_dir=settings.data_dir, database_url=url)) as database,
    ):
        await asyncio.gather(*(database.fetch_rows("SELECT pg_sleep(0.05)") for _ in range(5)))
        with database.signals.watch_signals(("any", "signal")) as reconnected:
            proxy.blackhole_connections()
            async with asyncio.timeout(20):
                attempts = database.commit_batch(batch), database.fetch_rows("SELECT 1")
                assert all(
                    map(describe_outage, await asyncio.gather(*attempts, return_exceptions=True))
                )
                await reconnected.wait()
                await database.commit_batch(batch)
                assert await database.fetch_rows("SELECT 1")
                assert (await InstallationFact.get(id="fact")).value == "kept"


@pytest.mark.only_on("postgres")
async def test_task_recovers_from_connection_lost_at_begin(settings):
    proxy = TcpProxy(get_secret_value(settings.database_url))
    async with (
        proxy.start_server() as url,
        open_database(Settings(data_dir=settings.data_dir, database_url=url)) as database,
    ):
        proxy.disconnect_on = b"BEGIN"
        with pytest.raises(asyncpg.ConnectionDoesNotExistError):
            async with database.open_transaction():
                pass

        async with database.open_transaction() as batch:
            batch.add_row(INSERT_FACT, "fact", "kept")

        assert (await InstallationFact.get(id="fact")).value == "kept"
