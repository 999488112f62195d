"""Writes SQLite and Postgres dumps of the instances in `scenarios.py`, in the current format.

Run it before a release that adds a migration, and keep the dumps of earlier releases.
"""

import asyncio
import itertools
import multiprocessing
import pkgutil
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, nullcontext
from pathlib import Path

import aiohttp

sys.path.append(str(Path(__file__).parents[1]))

from support.harness import InProcessServer, Receiver
from support.postgres_cluster import start_cluster
from upgrades.scenarios import create_optional_field_instances, create_waiting_instances
from waypost.settings import Settings
from waypost.store import migrations

DUMP_DIRECTORY = Path(__file__).parent
# Dummy values, used only by these dumps.
CREDENTIALS = {"admin_token": "the-administrators-token", "secret_key": "A" * 43 + "="}
# A dump's name is the number of the latest migration, followed by one of these suffixes.
SCENARIOS_BY_SUFFIX = {
    "": create_waiting_instances,
    "-optional-fields": create_optional_field_instances,
}


async def populate_database(settings, create_instances):
    async with aiohttp.ClientSession() as http, Receiver().run_server() as receiver:
        app = InProcessServer(http, settings, receiver)
        await app.start_server()
        app.tokens["admin"] = CREDENTIALS["admin_token"]
        try:
            await create_instances(app)
        finally:
            await app.stop_server()


def export_sql(settings, cluster):
    if not cluster:
        with closing(sqlite3.connect(settings.sqlite_file)) as connection:
            return "\n".join(connection.iterdump()) + "\n"
    options = ("--no-owner", "--no-privileges", "--column-inserts", "--rows-per-insert=1000")
    script = subprocess.check_output(
        [cluster.binaries / "pg_dump", *options, cluster.url], text=True
    )
    # Removes comments, blank lines and psql meta-commands, so that asyncpg can execute the script.
    return re.sub(r"^(--.*|\\.*|)\n", "", script, flags=re.MULTILINE)


def write_dump(dialect, suffix):
    with (
        tempfile.TemporaryDirectory() as data_directory,
        start_cluster() if dialect == "postgres" else nullcontext() as cluster,
    ):
        settings = Settings(
            data_dir=data_directory,
            database_url=cluster and cluster.url,
            outbound_allow="127.0.0.1",
            drain_seconds=0.2,
            **CREDENTIALS,
        )
        asyncio.run(populate_database(settings, SCENARIOS_BY_SUFFIX[suffix]))
        latest_migration = max(module.name for module in pkgutil.iter_modules(migrations.__path__))
        dump_file = DUMP_DIRECTORY / f"{latest_migration[:4]}{suffix}.{dialect}.sql"
        dump_file.write_text(export_sql(settings, cluster), encoding="utf-8")
        print(f"Wrote {dump_file.name}")


if __name__ == "__main__":
    # One process per dump, because Tortoise can't bind a model to a second dialect.
    with multiprocessing.get_context("spawn").Pool(maxtasksperchild=1) as pool:
        arguments = itertools.product(("sqlite", "postgres"), SCENARIOS_BY_SUFFIX)
        pool.starmap(write_dump, arguments, chunksize=1)
