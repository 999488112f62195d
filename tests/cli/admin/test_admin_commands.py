"""`waypost admin`, as separate processes on a server's database."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

from support.harness import assert_ok, wait_until
from waypost.services.secrets.keys import get_key_path
from waypost.settings import get_secret_value


async def run_admin_command(settings, *arguments, stdin=""):
    environment = os.environ | {
        "WAYPOST_DATA_DIR": str(settings.data_dir),
        "WAYPOST_DATABASE_URL": get_secret_value(settings.database_url) or "",
    }
    process = await asyncio.to_thread(
        subprocess.run,
        [Path(sys.executable).with_name("waypost"), "admin", *arguments],
        input=stdin,
        env=environment,
        capture_output=True,
        text=True,
        # Without a controlling terminal, the password prompt reads stdin.
        start_new_session=True,
    )
    assert "Traceback" not in process.stderr
    return process.stdout.strip() if process.returncode == 0 else f"Failed: {process.stderr}"


async def test_setup_creates_first_administrator_once(settings):
    assert (await run_admin_command(settings, "setup", "Bea@Example.com")).startswith("wp_")
    assert "already set up" in await run_admin_command(settings, "setup", "eve@example.com")


async def test_administrator_recovers_access_while_server_runs(bare_app):
    app, settings = bare_app, bare_app.settings
    await app.add_person("bea", ["admin"])
    assert_ok(await app.execute_mutation("userDeactivate", "bea", id="admin@localhost"))
    app.tokens["new"] = await run_admin_command(settings, "token")
    assert await app.execute_query("{ viewer { name } }", "new") == {"name": "Bea"}

    assert (
        await run_admin_command(settings, "reactivate", "Admin@localhost")
        == "admin@localhost is active."
    )
    await run_admin_command(settings, "reset-password", stdin="a fresh password\n" * 2)

    async def assert_sign_in_succeeds():
        credentials = {"email": "admin@localhost", "password": "a fresh password"}
        async with app.http.post(f"{app.url}/api/auth/sign-in", json=credentials) as response:
            assert response.status == 200

    await wait_until(assert_sign_in_succeeds)


async def test_rotating_lost_key_deletes_only_secrets(bare_app):
    app = bare_app
    assert_ok(await app.execute_mutation("secretSet", input={"name": "ERP", "value": "s3cr3t"}))
    assert "not lost" in await run_admin_command(app.settings, "rotate-key", "--lost", stdin="y\n")
    get_key_path(app.settings).unlink()
    assert "deleted: 1" in await run_admin_command(
        app.settings, "rotate-key", "--lost", stdin="y\n"
    )
    await app.restart_server()
    assert await app.execute_query("{ secrets { totalCount } }") == {"totalCount": 0}
    assert_ok(await app.execute_mutation("secretSet", input={"name": "ERP", "value": "s3cr3t"}))
