"""Opens every Postgres connection, and verifies at startup that the server is usable."""

import asyncio
import ssl
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

import asyncpg

from waypost.settings import SetupError
from waypost.store.db.database import DatabaseUnavailableError
from waypost.store.db.postgres_url import PostgresHost, parse_postgres_url

# After these errors, the next host in the URL is tried.
_HOST_ERRORS = (
    OSError,
    asyncpg.CannotConnectNowError,
    asyncpg.ConnectionDoesNotExistError,
    asyncpg.TargetServerAttributeNotMatched,
)
# SQL_ASCII stores the UTF-8 that it receives without conversion.
_SUPPORTED_ENCODINGS = ("UTF8", "SQL_ASCII")
_APPLY_SETTINGS = (
    "SELECT count(set_config(name, value, false)) "
    "FROM unnest($1::text[], $2::text[]) AS setting(name, value)"
)
# A transaction pooler reuses the last server connection or rotates through them. Consecutive
# queries on one client connection detect rotation, and alternating ones detect reuse.
_POOLER_PROBE_ORDER = (0, 0, 1, 1, 0, 1, 0, 0)
_POOL_SIZE_ADVICE = (
    "A connection pooler must allow 2 * WAYPOST_DATABASE_CONNECTIONS + 2 server connections "
    "for each Waypost process."
)


class ConnectionFactory:
    def __init__(self, url: str) -> None:
        self._url = parse_postgres_url(url)
        self._hosts = list(self._url.hosts)

    async def connect(
        self, settings: Mapping[str, str] = frozendict(), *, purpose: str = "", **options: Any
    ) -> asyncpg.Connection:
        """Returns a connection with the session `settings`. `options` go to `asyncpg.connect`.

        Raises DatabaseUnavailableError if no host accepts it.
        """
        connection = await self._connect_to_any_host(purpose, options)
        # PgBouncer rejects these in the startup packet.
        settings = {**self._url.session_settings, **settings}
        try:
            await self._fetch_value(connection, _APPLY_SETTINGS, [*settings], [*settings.values()])
        except BaseException:
            connection.terminate()
            raise
        return connection

    async def verify_server(self) -> None:
        """Raises SetupError for an unsupported encoding or pool mode. Changes no session state."""
        with ExitStack() as stack:

            async def connect_probe() -> asyncpg.Connection:
                # A named prepared statement would outlive the probe on a pooled connection.
                connection = await self._connect_to_any_host("", {"statement_cache_size": 0})
                stack.callback(connection.terminate)
                return connection

            first_connection = await connect_probe()
            encoding = first_connection.get_settings().server_encoding
            if encoding not in _SUPPORTED_ENCODINGS:
                raise SetupError(
                    f"The database's encoding is {encoding}, but Waypost requires UTF8. Create "
                    "it with `CREATE DATABASE waypost ENCODING 'UTF8' TEMPLATE template0`."
                )
            # A pooler reports a process id of its own in the handshake.
            is_direct = (
                await self._get_backend_id(first_connection) == first_connection.get_server_pid()
            )
            if not is_direct and not await self._has_dedicated_backends(
                first_connection, await connect_probe()
            ):
                raise SetupError(
                    "WAYPOST_DATABASE_URL leads to a connection pooler in transaction or statement "
                    "mode. Waypost uses LISTEN, session settings and prepared statements: set "
                    "`pool_mode = session`, or connect to Postgres directly."
                )

    async def _has_dedicated_backends(self, *connections: asyncpg.Connection) -> bool:
        pairs = {
            (index, await self._get_backend_id(connections[index])) for index in _POOLER_PROBE_ORDER
        }
        return len(pairs) == len({backend_id for _, backend_id in pairs}) == len(connections)

    async def _get_backend_id(self, connection: asyncpg.Connection) -> int:
        return int(await self._fetch_value(connection, "SELECT pg_backend_pid()"))

    async def _fetch_value(self, connection: asyncpg.Connection, sql: str, *args: Any) -> Any:
        """Applies `connect_timeout` to `sql`, as a full pooler blocks a client's first query."""
        timeout = self._url.connect_timeout_seconds
        with translate_network_errors():
            try:
                async with asyncio.timeout(timeout):
                    return await connection.fetchval(sql, *args)
            except TimeoutError:
                raise DatabaseUnavailableError(
                    "The server accepted the connection, but did not answer a query within "
                    f"`connect_timeout` ({timeout} s). {_POOL_SIZE_ADVICE}"
                ) from None

    async def _connect_to_any_host(
        self, purpose: str, options: Mapping[str, Any]
    ) -> asyncpg.Connection:
        url, reasons = self._url, []
        application_name = f"{url.application_name} {purpose}".rstrip()
        for host in self._hosts:
            try:
                connection = await asyncpg.connect(
                    host=host.name,
                    port=host.port,
                    timeout=url.connect_timeout_seconds,
                    server_settings={"application_name": application_name, **url.startup_settings},
                    **url.connect_arguments,
                    **options,
                )
            except _HOST_ERRORS as error:
                reasons.append(self._format_host_error(host, error))
            else:
                # Otherwise every new connection would wait for an unresponsive first host.
                self._hosts = [host, *(other for other in url.hosts if other != host)]
                return connection
        raise DatabaseUnavailableError("; ".join(reasons))

    def _format_host_error(self, host: PostgresHost, error: Exception) -> str:
        if isinstance(error, TimeoutError) and not str(error):
            timeout = self._url.connect_timeout_seconds
            return f"{host}: no response within `connect_timeout` ({timeout} s)"
        if isinstance(error, ssl.SSLCertVerificationError):
            reason = error.verify_message.rstrip(".")
            return f"{host}: certificate verification against `sslrootcert` failed ({reason})"
        return f"{host}: {error}"


@contextmanager
def translate_network_errors() -> Iterator[None]:
    """Wrap only asyncpg calls in this, so that no other OSError is taken for an outage."""
    try:
        yield
    except OSError as error:
        raise DatabaseUnavailableError(str(error) or type(error).__name__) from error
