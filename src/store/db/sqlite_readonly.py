"""Opens a SQLite file read-only, without Tortoise and without applying migrations."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from waypost.settings import SetupError


def require_database_file(file: Path) -> None:
    """Raises SetupError if `file` is missing, for commands that must not create a database."""
    if not file.is_file():
        raise SetupError(
            f"There is no database at {file}. Set WAYPOST_DATA_DIR to the installation's data "
            "directory, or WAYPOST_DATABASE_URL to its Postgres database."
        )


@contextmanager
def open_read_only(file: Path) -> Iterator[sqlite3.Connection]:
    require_database_file(file)
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA query_only = ON")
        yield connection
