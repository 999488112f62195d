"""`/health`, `/metrics` and `waypost status`."""

import asyncio
import json

import pytest
from prometheus_client.parser import text_string_to_metric_families

from support.cli_process import add_tenant, run_cli
from support.harness import assert_ok, wait_until
from support.templates import build_approval, build_timer, build_update
from waypost.jobs.supervisor import Supervisor
from waypost.services.maintenance.retention import get_last_sweep_time, run_sweep
from waypost.web import health as health_route

HEALTHY_BODY = {"status": "ok", "database": "ok", "worker": "ok", "sweep": "ok"}


async def get_health(app):
    async with app.http.get(f"{app.url}/health") as response:
        return response.status, await response.json()


async def scrape_metrics(app):
    async with app.http.get(f"{app.url}/metrics", headers=app.get_auth_headers()) as response:
        assert response.content_type == "text/plain"
        families = text_string_to_metric_families(await response.text())
    return {
        " ".join((sample.name.removeprefix("waypost_"), *sample.labels.values())): sample.value
        for family in families
        for sample in family.samples
    }


async def test_health_distinguishes_stalled_worker_from_absent_workers(bare_app, monkeypatch):
    app = bare_app
    assert await get_health(app) == (200, HEALTHY_BODY)

    with monkeypatch.context() as patch:
        patch.setattr(Supervisor, "is_healthy", False)
        assert await get_health(app) == (
            503,
            HEALTHY_BODY | {"status": "unavailable", "worker": "stalled"},
        )

    await run_sweep(app.runtime)
    await app.restart_server(worker=False)
    assert await get_health(app) == (200, HEALTHY_BODY | {"status": "degraded", "worker": "absent"})
    app.clock.advance_time(minutes=6)
    assert (await get_health(app))[1]["sweep"] == "late"
    await run_sweep(app.runtime)
    assert (await get_health(app))[1]["sweep"] == "ok"


async def test_health_times_out_on_unresponsive_database(bare_app, monkeypatch):
    await bare_app.restart_server(worker=False)
    database, is_responsive = bare_app.runtime.database, asyncio.Event()
    fetch = database.fetch_rows

    async def fetch_when_responsive(*arguments):
        await is_responsive.wait()
        return await fetch(*arguments)

    monkeypatch.setattr(database, "fetch_rows", fetch_when_responsive)
    monkeypatch.setattr(health_route, "PROBE_TIMEOUT_SECONDS", 0.05)
    unavailable_body = {"status": "unavailable", "database": "unreachable"}
    assert await get_health(bare_app) == (
        503,
        unavailable_body | {"worker": "unknown", "sweep": "unknown"},
    )

    monkeypatch.undo()
    is_responsive.set()
    assert (await get_health(bare_app))[0] == 200


async def test_metrics_require_operator_of_first_tenant(app):
    await add_tenant(app, "other")
    await app.add_person("omar", roles=["operator"])
    for by, status in ((None, 401), ("ana", 403), ("other", 403), ("omar", 200)):
        async with app.http.get(
            f"{app.url}/metrics", headers=by and app.get_auth_headers(by)
        ) as response:
            assert response.status == status


async def test_metrics_report_process_counts_and_durations(app, receiver):
    receiver.statuses["order"] = [400]
    template = await app.publish_template(
        build_update("note", to=["cool"]),
        build_timer("cool", 1, to=["sign"]),
        build_approval("sign", "max"),
    )
    completed_instance, _waiting = (
        await app.start_instance(template),
        await app.start_instance(template),
    )
    await (await app.run_template(receiver.build_call("order"))).wait_for_status(
        "FAILED", "HTTP_ERROR"
    )
    await app.advance_clock(hours=1, seconds=20)
    assert_ok(await completed_instance.decide_approval("sign", "max"))

    metrics = await scrape_metrics(app)

    expected = {
        "starts_total MANUAL": 3,
        "starts_total API": 0,
        "instances RUNNING": 1,
        "instances FAILED": 1,
        "failed_attempts_total": 1,
        "instance_duration_seconds_count COMPLETED": 1,
        "instance_duration_seconds_sum COMPLETED": 3620,
        "instance_duration_seconds_bucket 3600.0 COMPLETED": 0,
        "instance_duration_seconds_bucket 28800.0 COMPLETED": 1,
        "instance_duration_seconds_count FAILED": 1,
        "step_duration_seconds_count COMPLETED AUTOMATED_ACTION": 2,
        "step_duration_seconds_count FAILED AUTOMATED_ACTION": 1,
        "step_duration_seconds_sum COMPLETED TIMER_EVENT": 2 * 3620,
        "timer_lateness_seconds_count": 2,
        "timer_lateness_seconds_sum": 2 * 20,
        "workers": 2,
    }
    assert {name: metrics.get(name) for name in expected} == expected


async def test_server_without_worker_reports_installation_metrics(app, receiver):
    completed_instance = await app.run_template(build_timer("cool", 1))
    await app.advance_clock(hours=1)
    await completed_instance.wait_for_status("COMPLETED")
    await app.restart_server(worker=False)
    await app.run_template(receiver.build_call("order"))
    await app.run_template(build_timer("cool", 1 / 60))
    app.clock.advance_time(seconds=90)

    metrics = await scrape_metrics(app)

    expected = {
        "jobs default ready": 1,
        "jobs default running": 0,
        "workers": 0,
        "due_instances": 1,
        "oldest_due_seconds": 30,
        "instances RUNNING": 2,
        "recent_instance_duration_seconds 0.5": 3600,
        "recent_step_duration_seconds 0.95 TIMER_EVENT": 3600,
    }
    assert {name: metrics.get(name) for name in expected} == expected


async def test_status_exits_with_1_without_workers(app, receiver):
    await app.run_template(build_timer("cool", 1))

    async def assert_sweep_ran():
        assert await get_last_sweep_time(app.runtime.database)

    await wait_until(assert_sweep_ran)
    with_worker = await run_cli(app.settings, "status")
    await app.restart_server(worker=False)
    await app.run_template(receiver.build_call("order"))
    without_worker = await run_cli(app.settings, "status", "--json")

    assert with_worker.code == 0 and "1 running" in with_worker.out
    report = json.loads(without_worker.out)
    assert (without_worker.code, report["troubles"]) == (1, ["No worker is running."])
    assert {"queue": "default", "ready": 1, "scheduled": 0, "running": 0} in report["queues"]


@pytest.mark.only_on("sqlite")
async def test_doctor_rejects_missing_data_directory(settings, tmp_path):
    missing_directory = tmp_path / "nowhere"

    result = await run_cli(settings, "doctor", WAYPOST_DATA_DIR=str(missing_directory))

    assert result.code == 1 and "WAYPOST_DATA_DIR" in result.err
    assert not missing_directory.exists()
