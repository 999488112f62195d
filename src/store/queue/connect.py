"""Selects the `JobTable` implementation for a database."""

from waypost.store.db.database import Database
from waypost.store.queue.job_table import JobTable
from waypost.store.queue.postgres import PostgresJobTable
from waypost.store.queue.sqlite import SqliteJobTable


def create_job_table(database: Database) -> JobTable:
    table_class = PostgresJobTable if database.dialect == "postgres" else SqliteJobTable
    return table_class(database)
