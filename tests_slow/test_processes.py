"""Server and worker processes that share one Postgres database. Each test starts a new cluster."""

import asyncio
import signal
from pathlib import Path

import aiohttp
import pytest

from support.harness import assert_ok, wait_until
from support.postgres_cluster import find_binaries, start_cluster
from support.processes import STALE_RESULT_MESSAGE, create_client, open_process_group
from support.templates import (
    MANAGER,
    build_action,
    build_approval,
    build_branch,
    build_greater_than,
    build_timer,
)
from waypost.jobs.supervisor import SupervisorIntervals
from waypost.settings import Settings

pytestmark = pytest.mark.skipif(not find_binaries(), reason="Postgres is not installed")

PLUG_IN_OPTIONS = ("--actions", str(Path(__file__).with_name("plug_ins.py")))
EVENTS_SUBSCRIPTION = """subscription($id: ID!) {
    instanceEvents(instanceId: $id) { sequence action stepId } }"""
ATTEMPT_FIELDS = "stepExecutions { nodes { attempts { error { code } } } }"
SHORT_DELAY_HOURS = 0.2 / 3600


@pytest.fixture
def postgres():
    with start_cluster() as cluster:
        yield cluster


@pytest.fixture
async def process_group(postgres, tmp_path):
    settings = Settings(data_dir=tmp_path / "data", database_url=postgres.url)
    async with open_process_group(settings, tmp_path) as group:
        yield group
    assert "Traceback" not in group.read_logs()


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


async def start_server_and_worker(group):
    return await group.start_processes(group.add_server("--no-worker"), group.add_worker())


async def list_attempt_errors(instance):
    """Returns the error code of each attempt, with None for a successful one."""
    steps = (await instance.query_fields(ATTEMPT_FIELDS))["stepExecutions"]["nodes"]
    errors = [attempt["error"] for step in steps for attempt in step["attempts"]]
    return [error and error["code"] for error in errors]


async def test_processes_migrate_concurrently_and_share_an_instance(process_group, http, receiver):
    servers = [process_group.add_server("--no-worker") for _ in range(2)]
    workers = [process_group.add_worker() for _ in range(2)]
    await process_group.start_processes(*servers, *workers)
    first_client = create_client(servers[0], http)
    second_client = create_client(servers[1], http, share_users_with=first_client)
    await first_client.add_people()
    assert (await second_client.execute_query("{ tenants { totalCount } }"))["totalCount"] == 1
    template_id = await second_client.publish_template(
        build_branch("size", build_greater_than("trigger.amount", 5000), ["manager"], ["order"]),
        build_approval("manager", MANAGER, to=["cool_off"]),
        build_timer("cool_off", SHORT_DELAY_HOURS, to=["order"]),
        receiver.build_call("order", {"amount": "{{ trigger.amount }}"}),
    )
    instance = await first_client.start_instance(template_id, {"amount": 12_500})

    async with second_client.open_subscription(
        EVENTS_SUBSCRIPTION, "ana", id=instance.id
    ) as stream:
        events = [await anext(stream) for _ in range(3)]
        assert_ok(await instance.decide_approval("manager", "max"))
        # The timeout is shorter than the polling interval, so only a NOTIFY can deliver this event.
        events.append(await asyncio.wait_for(anext(stream), 10))
        events += [event async for event in stream]
    assert events[3] == {"sequence": 4, "action": "STEP_COMPLETED", "stepId": "manager"}
    assert [event["sequence"] for event in events] == list(range(1, 10))
    assert [call.body for call in receiver.calls] == [{"amount": 12_500}]


async def test_worker_runs_only_calls_of_its_queues(process_group, http, receiver):
    server, worker = await process_group.start_processes(
        process_group.add_server("--no-worker", *PLUG_IN_OPTIONS),
        process_group.add_worker("--queues", "gpu", *PLUG_IN_OPTIONS),
    )
    client = create_client(server, http)
    default_instance = await client.run_template(receiver.build_call("plain"), by="admin")
    gpu_instance = await client.run_template(
        build_timer("wait", SHORT_DELAY_HOURS, to=["a"]),
        build_action("a", "render", {}),
        by="admin",
    )
    assert (await gpu_instance.wait_for_status())["stepOutputs"]["a"]["process"] == worker.child.pid
    assert receiver.calls == []
    await process_group.start_processes(process_group.add_worker("--queues", "default"))
    await default_instance.wait_for_status()


async def test_frozen_worker_result_is_rejected_and_slow_call_is_not_repeated(
    process_group, http, receiver
):
    server, frozen_worker = await start_server_and_worker(process_group)
    client, long_timeout = create_client(server, http), {"timeout": 60_000}
    first_gate, slow_gate = receiver.block_responses("pay"), receiver.block_responses("slow")
    payment = await client.run_template(receiver.build_call("pay", config=long_timeout), by="admin")
    await receiver.wait_for_requests("pay")
    frozen_worker.send_signal(signal.SIGSTOP)
    await process_group.start_processes(process_group.add_worker())
    slow_instance = await client.run_template(
        receiver.build_call("slow", config=long_timeout), by="admin"
    )
    await receiver.wait_for_requests("slow")
    intervals = SupervisorIntervals()
    heartbeat_timeout = asyncio.create_task(
        asyncio.sleep(intervals.stalled + 2 * intervals.heartbeat)
    )

    # The frozen worker gets an HTTP 400, and reports it while the step is still open.
    receiver.statuses["pay"] = [400]
    del receiver.gates["pay"]
    first_gate.set()
    second_gate = receiver.block_responses("pay")

    async def assert_call_repeated():
        assert len(receiver.get_requests("pay")) == 2

    async def assert_stale_result_rejected():
        assert STALE_RESULT_MESSAGE in frozen_worker.log_path.read_text()

    await wait_until(assert_call_repeated, timeout_seconds=60)
    frozen_worker.send_signal(signal.SIGCONT)
    await wait_until(assert_stale_result_rejected)
    second_gate.set()
    await payment.wait_for_status()
    assert await list_attempt_errors(payment) == ["WORKER_LOST", None]
    assert len({call.headers["Idempotency-Key"] for call in receiver.get_requests("pay")}) == 1

    await heartbeat_timeout
    slow_gate.set()
    await slow_instance.wait_for_status()
    assert (len(receiver.get_requests("slow")), len(receiver.get_requests("pay"))) == (1, 2)


async def test_sigterm_finishes_call_in_flight_and_starts_no_other(process_group, http, receiver):
    server, worker = await start_server_and_worker(process_group)
    gate = receiver.block_responses("pay")
    steps = receiver.build_call("pay", to=["ship"]), receiver.build_call("ship")
    instance = await create_client(server, http).run_template(*steps, by="admin")
    await receiver.wait_for_requests("pay")
    shutdown = asyncio.create_task(worker.terminate_process(signal.SIGTERM))
    assert not (await asyncio.wait([shutdown], timeout=1.5))[0]
    gate.set()
    assert await shutdown == 0
    assert (await instance.count_steps(), receiver.get_requests("ship")) == ({"pay": 1}, [])

    await process_group.start_processes(worker)
    await instance.wait_for_status()
    assert await list_attempt_errors(instance) == [None, None]


async def test_database_outage_returns_503_and_work_resumes_afterwards(
    process_group, postgres, http, receiver
):
    server, _ = await start_server_and_worker(process_group)
    client, gate = create_client(server, http), receiver.block_responses("pay")
    template_id = await client.publish_template(
        receiver.build_call("pay", to=["wait"]), build_timer("wait", SHORT_DELAY_HOURS)
    )
    instance = await client.start_instance(template_id, by="admin")
    start_mutation = (
        f'mutation {{ instanceStart(input: {{templateId: "{template_id}"}}) {{ __typename }} }}'
    )
    await receiver.wait_for_requests("pay")

    async with client.open_subscription(EVENTS_SUBSCRIPTION, id=instance.id) as stream:
        events = [await anext(stream) for _ in range(2)]
        postgres.stop()
        gate.set()
        for query in [start_mutation, "{ instances { totalCount } }"] * 5:
            async with (
                asyncio.timeout(5),
                http.post(
                    f"{client.url}/graphql",
                    json={"query": query},
                    headers=client.get_auth_headers(),
                ) as response,
            ):
                assert response.status == 503
                assert (await response.json())["errors"][0]["extensions"] == {"code": "UNAVAILABLE"}
            await asyncio.sleep(0.2)
        postgres.start()
        events += [event async for event in stream]

    assert [event["sequence"] for event in events] == list(range(1, 7))
    assert len(receiver.calls) == 1
    await (await client.start_instance(template_id, by="admin")).wait_for_status()
    assert (await client.execute_query("{ instances { totalCount } }"))["totalCount"] == 2
