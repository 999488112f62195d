"""Opens the configured database and applies pending migrations."""

import fcntl
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import asyncpg
from tortoise.exceptions import BaseORMException

from waypost.settings import Settings, SetupError
from waypost.store.db.database import Database, DatabaseUnavailableError
from waypost.store.db.postgres import PostgresDatabase
from waypost.store.db.sqlite import SqliteDatabase
from waypost.store.migrate import apply_migrations

_DATABASE_ERRORS = (
    DatabaseUnavailableError,
    asyncpg.ClientConfigurationError,
    asyncpg.PostgresError,
    sqlite3.Error,
    BaseORMException,
)
_PRIVILEGE_ERRORS = (asyncpg.InsufficientPrivilegeError, asyncpg.InvalidSchemaNameError)


@asynccontextmanager
async def open_database(settings: Settings) -> AsyncIterator[Database]:
    database: Database
    if settings.database_url:
        url = settings.database_url.get_secret_value()
        database = PostgresDatabase(url, settings.database_connections)
    else:
        database = SqliteDatabase(settings.sqlite_file)
    try:
        await database.open()
    except (OSError, *_DATABASE_ERRORS) as error:
        raise SetupError(f"Can't open the database: {error}") from error
    try:
        try:
            await apply_migrations(database)
        except _DATABASE_ERRORS as error:
            raise SetupError(_format_migration_error(error)) from error
        yield database
    finally:
        await database.close()


def _format_migration_error(error: Exception) -> str:
    message = f"Can't migrate the database: {error}"
    # Tortoise wraps the driver's exception.
    if isinstance(error.__cause__ or error, _PRIVILEGE_ERRORS):
        message += (
            "\nThe role in WAYPOST_DATABASE_URL must own Waypost's tables and have USAGE and "
            "CREATE on the schema: `GRANT USAGE, CREATE ON SCHEMA public TO <role>`."
        )
    return message


@contextmanager
def lock_sqlite_file(settings: Settings) -> Iterator[None]:
    """Rejects a second server or worker on a SQLite file, since signals cannot cross processes."""
    if settings.database_url:
        yield
        return
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    with Path(settings.data_dir, "waypost.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SetupError(
                f"Another Waypost process is serving {settings.sqlite_file}. "
                "To run several, set WAYPOST_DATABASE_URL to a Postgres database."
            ) from None
        yield
