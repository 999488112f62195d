"""`waypost backup` and `waypost copy-database`."""

import asyncio
import shutil
import sqlite3
import stat
from contextlib import closing

import aiohttp
import pytest

from support.cli_process import run_cli, serve_installation
from support.consistency import check_consistency
from support.harness import InProcessServer, InstanceHandle, assert_ok
from support.templates import build_approval, build_timer, build_update

SECRET_HEADER_CONFIG = {"headers": {"X-Token": "{{ secrets.ERP }}"}}
EDGE_CASE_DATA = {"z": "é\0😀", "a": 2**80}


@pytest.mark.only_on("sqlite")
async def test_backup_under_load_is_restored_with_its_secrets(app, receiver, tmp_path):
    assert_ok(
        await app.execute_mutation("secretSet", input={"name": "ERP", "value": "open sesame"})
    )
    waiting = await app.run_template(
        build_approval("sign", "max", to=["order"]),
        receiver.build_call("order", None, SECRET_HEADER_CONFIG),
    )
    quick_template_id, backup_directory = (
        await app.publish_template(build_update("note")),
        tmp_path / "backups" / "monday",
    )

    backup_task = asyncio.create_task(run_cli(app.settings, "backup", backup_directory))
    while not backup_task.done():
        await app.start_instance(quick_template_id)
    assert backup_task.result().code == 0
    started_after_backup = await app.start_instance(quick_template_id)
    second_backup = await run_cli(app.settings, "backup", backup_directory)

    assert second_backup.code == 1 and "exists already" in second_backup.err
    assert [path.name for path in backup_directory.parent.iterdir()] == ["monday"]
    modes = {
        path.name: stat.S_IMODE(path.stat().st_mode)
        for path in (backup_directory, *backup_directory.iterdir())
    }
    assert modes == {"monday": 0o700, "waypost.db": 0o600, "secret.key": 0o600}

    await app.stop_server()
    shutil.rmtree(app.settings.data_dir)
    shutil.copytree(backup_directory, app.settings.data_dir)
    await app.start_server()
    assert await check_consistency(app.runtime) == []
    assert await started_after_backup.query_fields("id") is None
    assert_ok(await waiting.decide_approval("sign", "max"))
    await waiting.wait_for_status("COMPLETED")
    assert receiver.get_requests("order")[0].headers["X-Token"] == "open sesame"


@pytest.mark.only_on("postgres")
async def test_instances_waiting_on_sqlite_finish_on_postgres(settings, receiver):
    url = settings.database_url.get_secret_value()
    sqlite_settings = settings.model_copy(update={"database_url": None})
    release_responses = receiver.block_responses("order")

    async with aiohttp.ClientSession() as http:
        async with serve_installation(sqlite_settings, http, WAYPOST_CONCURRENCY="2") as (
            server,
            sqlite_client,
        ):
            await sqlite_client.add_people()
            assert_ok(
                await sqlite_client.execute_mutation(
                    "secretSet", input={"name": "ERP", "value": "open sesame"}
                )
            )
            task = await sqlite_client.run_template(
                build_approval("sign", "max"), data=EDGE_CASE_DATA
            )
            timer = await sqlite_client.run_template(build_timer("cool", 24 * 365 * 50))
            # With two slots, one template's calls run one at a time: the others stay queued.
            call_template_id = await sqlite_client.publish_template(
                receiver.build_call("order", None, SECRET_HEADER_CONFIG)
            )
            calls = [await sqlite_client.start_instance(call_template_id) for _ in range(3)]
            await receiver.wait_for_requests("order")
            while_serving = await run_cli(sqlite_settings, "copy-database", url)
            server.kill()
        assert while_serving.code == 1 and "Another Waypost process is serving" in while_serving.err
        assert len(receiver.get_requests("order")) == 1
        release_responses.set()

        with closing(sqlite3.connect(sqlite_settings.sqlite_file, isolation_level=None)) as file:
            file.execute("INSERT INTO variables VALUES ('unfit', 'a' || char(0) || 'b')")
            failed = await run_cli(sqlite_settings, "copy-database", url)
            file.execute("DELETE FROM variables WHERE id = 'unfit'")
        assert failed.code == 1 and "left no rows behind" in failed.err
        copied = await run_cli(sqlite_settings, "copy-database", url)
        assert copied.code == 0 and "with 5 instances" in copied.out, copied
        second_copy = await run_cli(sqlite_settings, "copy-database", url)
        assert second_copy.code == 1 and "not empty" in second_copy.err

        app = InProcessServer(http, settings, receiver)
        app.tokens = sqlite_client.tokens
        await app.start_server()
        try:
            assert_ok(await InstanceHandle(app, task.id).decide_approval("sign", "max"))
            assert [*(await InstanceHandle(app, task.id).wait_for_status())["trigger"].items()] == [
                *EDGE_CASE_DATA.items()
            ]
            await app.advance_clock(days=365 * 51)
            for instance in (timer, *calls):
                await InstanceHandle(app, instance.id).wait_for_status("COMPLETED")
            assert await check_consistency(app.runtime) == []
        finally:
            await app.stop_server()

    requests = receiver.get_requests("order")
    assert {call.headers["X-Token"] for call in requests} == {"open sesame"}
    assert (len(requests), len({call.headers["Idempotency-Key"] for call in requests})) == (4, 3)
