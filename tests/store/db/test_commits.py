"""Atomicity and isolation of batches, and the checks made when a database is opened."""

import asyncio
import json
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import pytest

from waypost.settings import SetupError
from waypost.store import migrations
from waypost.store.connect import lock_sqlite_file, open_database
from waypost.store.db.database import APPS, to_datetime
from waypost.store.db.pubsub import Topic
from waypost.store.db.write_batch import ConflictError, Statement, WriteBatch, build_insert
from waypost.store.models import InstallationFact, Tenant
from waypost.store.queue.enqueue import enqueue_job

INSERT_FACT = build_insert("installation_facts", {"id": "text", "value": "text"})
UPDATE_FACT = Statement(
    "UPDATE installation_facts AS f SET value = v.new FROM {rows} "
    "WHERE f.id = v.id AND f.value = v.old",
    {"id": "text", "old": "text", "new": "text"},
    required=True,
)


def build_batch(*writes):
    batch = WriteBatch()
    for statement, *row in writes:
        batch.add_row(statement, *row)
    return batch


async def load_installation_values():
    return dict(await InstallationFact.exclude(id="procrastinate").values_list("id", "value"))


async def test_conflicting_batch_writes_no_rows_and_no_jobs(database):
    await database.commit_batch(build_batch((INSERT_FACT, "a", "1")))
    stale = build_batch((INSERT_FACT, "b", "1"), (UPDATE_FACT, "a", "0", "2"))
    enqueue_job(stale, "task", {})
    with pytest.raises(ConflictError):
        await database.commit_batch(stale)
    assert await load_installation_values() == {"a": "1"}
    assert not await database.fetch_rows("SELECT id FROM procrastinate_jobs")


async def test_conflicting_batch_does_not_fail_its_commit_group(database):
    await database.commit_batch(build_batch((INSERT_FACT, "taken", "1")))
    names = ["a", "taken", "b"]
    outcomes = await asyncio.gather(
        *(database.commit_batch(build_batch((INSERT_FACT, name, "2"))) for name in names),
        return_exceptions=True,
    )
    assert [type(outcome) for outcome in outcomes] == [type(None), ConflictError, type(None)]
    assert await load_installation_values() == {"taken": "1", "a": "2", "b": "2"}


async def test_a_transaction_commits_models_jobs_and_signals_together(database):
    with database.signals.watch_signals((Topic.JOBS, "q")) as signalled:
        with pytest.raises(RuntimeError):
            async with database.open_transaction() as batch:
                await InstallationFact.create(id="lost", value="1")
                assert await InstallationFact.exists(id="lost")
                enqueue_job(batch, "lost", {}, "q")
                raise RuntimeError
        assert not signalled.is_set()
        async with database.open_transaction() as batch:
            await InstallationFact.create(id="kept", value="1")
            enqueue_job(batch, "kept", {"n": 1}, "q")
        assert signalled.is_set()
    assert await load_installation_values() == {"kept": "1"}
    jobs = await database.fetch_rows("SELECT task_name FROM procrastinate_jobs")
    assert [tuple(job) for job in jobs] == [("kept",)]


async def test_timestamps_compare_correctly_across_time_zones(database):
    noon = datetime(2030, 1, 1, 12, tzinfo=UTC)
    columns = {"id": "text", "name": "text", "created_at": "timestamptz"}
    columns |= {"active": "boolean", "is_first": "boolean", "epoch": "int"}
    insert_tenant = build_insert("tenants", columns)
    noon_in_tokyo = noon.astimezone(timezone(timedelta(hours=9)))
    await database.commit_batch(
        build_batch((insert_tenant, "t", "t", noon_in_tokyo, True, False, 0))
    )
    assert await Tenant.exists(created_at__lt=noon + timedelta(microseconds=1), active=True)
    assert not await Tenant.exists(created_at__lt=noon)
    (row,) = await database.fetch_rows(
        "SELECT created_at FROM tenants WHERE id = ANY($1)", ["t", "u"]
    )
    assert to_datetime(row[0]) == noon


async def test_database_with_an_unknown_migration_is_rejected(settings):
    async with open_database(settings) as database:
        await database.write_returning(
            "INSERT INTO tortoise_migrations (app, name, applied_at) VALUES ('waypost', $1, $2)",
            "9999_future",
            datetime.now(UTC),
        )
    with pytest.raises(SetupError, match="newer Waypost"):
        async with open_database(settings):
            pass


@pytest.mark.only_on("sqlite")
def test_second_lock_on_a_sqlite_file_is_rejected(settings):
    with (
        lock_sqlite_file(settings),
        pytest.raises(SetupError, match="Another"),
        lock_sqlite_file(settings),
    ):
        pass


@pytest.mark.only_on("sqlite")
def test_migrations_match_the_models(tmp_path):
    copy = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "copied")
    apps = {"waypost": APPS["waypost"] | {"migrations": "copied"}}
    (tmp_path / "config.json").write_text(json.dumps(migrations.CONFIG | {"apps": apps}))
    before = set(copy.glob("*.py"))
    command = [sys.executable, "-m", "tortoise", "--config-file", "config.json", "makemigrations"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert set(copy.glob("*.py")) == before, "Run `make migration`."
