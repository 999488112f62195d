"""`/health` during an outage of a real Postgres cluster."""

import aiohttp
import pytest

from support.cli_process import serve_installation
from support.harness import wait_until
from support.postgres_cluster import find_binaries, start_cluster
from waypost.settings import Settings


@pytest.mark.skipif(not find_binaries(), reason="Postgres is not installed")
async def test_health_reports_postgres_outage_and_recovery(tmp_path):
    with start_cluster() as postgres:
        settings = Settings(data_dir=tmp_path, database_url=postgres.url)
        async with (
            aiohttp.ClientSession() as http,
            serve_installation(settings, http, "--no-worker") as (_, client),
        ):

            async def assert_health(*expected):
                async with http.get(f"{client.url}/health") as response:
                    assert (response.status, (await response.json())["database"]) == expected

            await assert_health(200, "ok")
            postgres.stop()
            await assert_health(503, "unreachable")
            postgres.start()
            await wait_until(lambda: assert_health(200, "ok"))
