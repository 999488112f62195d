"""Ticket actions on several worker processes that share one Postgres database."""

import asyncio
import os
import sys
from collections import Counter
from contextlib import AsyncExitStack

import pytest

from support.harness import wait_until
from support.tasks import count_rows
from support.templates import build_action

TICKET_ID = "{{ stepOutputs.open.ticketId }}"


@pytest.mark.only_on("postgres")
async def test_concurrent_workers_number_tickets_without_gaps_and_assign_evenly(app, tmp_path):
    await app.restart_server(worker=False)
    template_id = await app.publish_template(
        build_action("open", "create_ticket", {"title": "Work"}, to=["assign"]),
        build_action("assign", "assign_ticket", {"ticketId": TICKET_ID, "group": "finance"}),
    )
    environment = os.environ | {
        "WAYPOST_DATABASE_URL": app.settings.database_url.get_secret_value(),
        "WAYPOST_DATA_DIR": str(app.settings.data_dir),
        "WAYPOST_CONCURRENCY": "20",
    }
    log_path = tmp_path / "log"
    async with AsyncExitStack() as stack:
        for _ in range(3):
            command = (sys.executable, "-c", "from waypost.cli import main; main()", "worker")
            worker = await asyncio.create_subprocess_exec(
                *command, env=environment, stderr=stack.enter_context(log_path.open("a"))
            )
            stack.push_async_callback(worker.wait)
            stack.callback(worker.kill)

        async def assert_workers_registered():
            # Each process has one worker for calls and one for the system queue.
            assert await count_rows(app, "procrastinate_workers") >= 6

        await wait_until(assert_workers_registered, timeout_seconds=90)
        instances = await asyncio.gather(*(app.start_instance(template_id) for _ in range(90)))
        outputs = [
            (await instance.wait_for_status(timeout_seconds=60))["stepOutputs"]["assign"]
            for instance in instances
        ]

    assert sorted(output["number"] for output in outputs) == list(range(1, 91))
    assert list(Counter(output["assigneeId"] for output in outputs).values()) == [30, 30, 30]
    assert "has changed since" not in log_path.read_text()
