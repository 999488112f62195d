"""Online backups of a SQLite installation."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from waypost.services.secrets.keys import get_key_path
from waypost.settings import Settings, SetupError
from waypost.store.db.sqlite_readonly import open_read_only


def create_backup(settings: Settings, directory: Path) -> bool:
    """Creates `directory` as a usable data directory. Returns whether it includes the key file.

    The directory is created atomically. No migration runs, so this works with any schema version.
    """
    if settings.database_url:
        raise SetupError("This installation runs on Postgres: back it up with pg_dump.")
    try:
        if directory.exists() and (not directory.is_dir() or any(directory.iterdir())):
            raise SetupError(f"{directory} exists already. Specify a new or empty directory.")
        with open_read_only(settings.sqlite_file) as source:
            directory.parent.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(
                prefix=f".{directory.name}-", dir=directory.parent
            ) as temporary_directory:
                staging_directory = Path(temporary_directory, "staging")
                staging_directory.mkdir(mode=0o700)
                _copy_database(source, staging_directory / settings.sqlite_file.name)
                # Copy the key file last: after a concurrent rotation, it contains both keys.
                if includes_key := not settings.secret_key and get_key_path(settings).exists():
                    shutil.copy(get_key_path(settings), staging_directory)
                _sync_paths(*staging_directory.iterdir(), staging_directory)
                staging_directory.replace(directory)
        _sync_paths(directory.parent)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", error)
        raise SetupError(f"Can't back up to {directory}: {reason}.") from None
    return includes_key


def _copy_database(source: sqlite3.Connection, file: Path) -> None:
    file.touch(mode=0o600)
    with closing(sqlite3.connect(file)) as copy:
        # A single-step backup is one consistent snapshot, and in WAL mode it blocks no writer.
        source.backup(copy)
        (check_result,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    if check_result != "ok":
        raise SetupError(f"The database is damaged, so no backup was made: {check_result}")


def _sync_paths(*paths: Path) -> None:
    for path in paths:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
