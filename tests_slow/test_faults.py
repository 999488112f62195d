"""A server process under crashes, a full disk, overload and malicious input."""

import asyncio
import io
import json
import os
import resource
import sqlite3
import sys
import zlib
from collections import Counter
from contextlib import AsyncExitStack, closing
from pathlib import Path

import aiohttp
import pytest

from support.cli_process import add_tenant, run_cli
from support.harness import GraphQLErrors, assert_ok, wait_until
from support.postgres_cluster import find_binaries, start_cluster
from support.processes import create_client, open_process_group
from support.templates import build_action, build_approval, build_step, build_timer, build_update
from waypost.settings import Settings

PLUG_IN_OPTIONS = ("--actions", str(Path(__file__).with_name("plug_ins.py")))
MIB = 2**20
GZIP_HEADERS = {"Content-Encoding": "gzip"}
requires_prlimit = pytest.mark.skipif(sys.platform != "linux", reason="prlimit requires Linux")
on_both_databases = pytest.mark.parametrize("dialect", ["sqlite", "postgres"])


@pytest.fixture
def dialect():
    return "sqlite"


@pytest.fixture
async def process_group(dialect, tmp_path):
    if dialect == "postgres" and not find_binaries():
        pytest.skip("Postgres is not installed")
    async with AsyncExitStack() as stack:
        url = stack.enter_context(start_cluster()).url if dialect == "postgres" else None
        settings = Settings(data_dir=tmp_path / "data", database_url=url)
        group = await stack.enter_async_context(
            open_process_group(settings, tmp_path, WAYPOST_MAX_OPEN_PER_USER="1000000")
        )
        yield group
    assert "Traceback" not in group.read_logs()


@pytest.fixture
async def server(process_group):
    return (await process_group.start_processes(process_group.add_server(*PLUG_IN_OPTIONS)))[0]


@pytest.fixture
async def admin(server):
    async with aiohttp.ClientSession() as http:
        yield create_client(server, http)


async def test_action_that_kills_its_worker_fails_no_other_instance(server, admin, receiver):
    receiver.block_responses("slow")
    template_id = await admin.publish_template(receiver.build_call("slow"))
    other_instances = [await admin.start_instance(template_id, by="admin") for _ in range(3)]
    await receiver.wait_for_requests("slow", times=3)
    steps = build_timer("wait", 1 / 3600, to=["crash"]), build_action("crash", "crash", {})
    crashing_instance = await admin.run_template(*steps, by="admin")

    # The other instances' calls are in flight during the first three crashes. They would be
    # during all five if the worker did not then run such calls one at a time.
    for crash_count in range(1, 6):
        assert await asyncio.wait_for(server.child.wait(), 60) == -9
        if crash_count == 3:
            responder = asyncio.create_task(respond_slowly(receiver))
        await server.start()
    await crashing_instance.wait_for_status("FAILED", "WORKER_LOST", timeout_seconds=60)
    for instance in other_instances:
        await instance.wait_for_status(timeout_seconds=60)
    responder.cancel()


async def respond_slowly(receiver):
    """Releases responses every 0.5 s, far longer than `crash` takes to kill the worker."""
    while True:
        gate = receiver.gates.pop("slow")
        receiver.block_responses("slow")
        await asyncio.sleep(0.5)
        gate.set()


@requires_prlimit
async def test_full_disk_returns_unavailable_and_loses_no_data(
    process_group, server, admin, receiver
):
    gate, database_path = receiver.block_responses("pay"), process_group.settings.sqlite_file
    payment = await admin.run_template(
        receiver.build_call("pay", {"text": "x" * 200_000}), by="admin"
    )
    template_id = await admin.publish_template(build_update("a"))
    await receiver.wait_for_requests("pay")
    max_bytes = database_path.with_suffix(".db-wal").stat().st_size + MIB
    resource.prlimit(server.child.pid, resource.RLIMIT_FSIZE, (max_bytes, resource.RLIM_INFINITY))

    acknowledged = []
    with pytest.raises(GraphQLErrors, match="disk may be full") as error_info:
        for _ in range(100):
            acknowledged.append(
                await admin.start_instance(template_id, {"text": "x" * 100_000}, by="admin")
            )
    assert acknowledged and error_info.value.codes == ["UNAVAILABLE"]
    with pytest.raises(GraphQLErrors, match="disk may be full"):
        await admin.save_template(build_update("a", {"text": "x" * 200_000}))
    gate.set()
    await asyncio.sleep(1)
    await payment.wait_for_status("RUNNING")

    resource.prlimit(server.child.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    await payment.wait_for_status()
    await (await admin.run_template(build_timer("wait", 0.1 / 3600), by="admin")).wait_for_status()
    assert len(receiver.calls) == 1
    await server.terminate_process()
    with closing(sqlite3.connect(database_path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        rows = connection.execute("SELECT id FROM instances WHERE template_id = ?", [template_id])
        assert {id for (id,) in rows} == {instance.id for instance in acknowledged}
    assert (await run_cli(process_group.settings, "doctor")).code == 0


class ObservedList(list):
    """Calls `on_append` with the new length after each append."""

    def __init__(self, on_append):
        self._on_append = on_append

    def append(self, value):
        super().append(value)
        self._on_append(len(self))


@on_both_databases
async def test_kill_during_for_each_loses_no_items(server, admin, receiver):
    config = receiver.build_call("item", {"n": "{{ item }}"})["config"]
    config |= {"items": "{{ trigger.rows }}", "concurrency": 20}
    receiver.calls = calls = ObservedList(
        lambda count: count == 2500 and receiver.block_responses("item")
    )
    rows = list(range(5000))
    instance = await admin.run_template(
        build_step("each", "FOR_EACH", config), data={"rows": rows}, by="admin"
    )

    async def assert_calls_stop_at(expected_count):
        """While responses are blocked, exactly `concurrency` calls are in flight."""

        async def assert_count_reached():
            assert len(calls) >= expected_count

        await wait_until(assert_count_reached, timeout_seconds=120)
        await asyncio.sleep(0.5)
        assert len(calls) == expected_count

    await assert_calls_stop_at(2499 + 20)
    await server.terminate_process()
    await server.start()
    await assert_calls_stop_at(2499 + 40)
    receiver.gates.pop("item").set()

    output = (await instance.wait_for_status(timeout_seconds=120))["stepOutputs"]["each"]
    assert (output["succeeded"], output["failed"]) == (5000, 0)
    call_counts = Counter((call.body["n"], call.headers["Idempotency-Key"]) for call in calls)
    assert sorted(item for item, _ in call_counts) == rows
    assert Counter(call_counts.values()) == {1: 4980, 2: 20}


@on_both_databases
async def test_overloaded_tenant_does_not_starve_other_tenants(admin, receiver):
    await admin.add_people()
    await add_tenant(admin, "noisy")
    noisy_client = create_client(admin, admin.http)
    noisy_client.tokens["admin"] = admin.tokens["noisy"]
    receiver.block_responses("never")
    template_ids = [
        await noisy_client.publish_template(
            build_timer("wait", 0.05 / 3600, to=["never"]), receiver.build_call("never")
        )
        for _ in range(3)
    ]
    start_count = 0

    async def generate_load(template_id):
        nonlocal start_count
        while True:
            await noisy_client.start_instance(template_id, by="admin")
            start_count += 1

    async def assert_large_backlog():
        assert start_count > 1500

    load_tasks = [asyncio.create_task(generate_load(id)) for id in template_ids * 15]
    try:
        await wait_until(assert_large_backlog, timeout_seconds=90)
        instance = await admin.run_template(
            build_timer("wait", 0.2 / 3600, to=["sign"]), build_approval("sign", "max")
        )
        assert_ok(await instance.decide_approval("sign", "max"))
        await instance.wait_for_status()
        assert not any(task.done() for task in load_tasks)
    finally:
        for task in load_tasks:
            task.cancel()
        await asyncio.gather(*load_tasks, return_exceptions=True)


def build_malicious_requests():
    """Returns pairs of a request body and a fragment of its expected error message."""

    def encode_query(query, **variables):
        return json.dumps({"query": query, "variables": variables}).encode()

    def encode_template(source):
        query = """mutation($source: String) {
            templateCreate(input: {source: $source}) { userErrors { message } } }"""
        return encode_query(query, source=source)

    billion_laughs = "name: Laughs\nl0: &l0 [ha]\n" + "".join(
        f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 10)}]\n" for n in range(1, 12)
    )
    fragment_bomb = "{ ...f0 } fragment f40 on Query { __typename }" + "".join(
        f"fragment f{n} on Query {{ ...f{n + 1} ...f{n + 1} }}" for n in range(40)
    )
    costly_query = (
        "{ instances(first: 200) { nodes { stepExecutions(first: 200) { nodes { "
        "items(first: 200) { nodes { index } } } } } } }"
    )
    nested_query = "{ instances { nodes { %s id %s } } }"
    aliases = " ".join(f"a{n}: __typename" for n in range(3000))
    return [
        (b" " * (64 * MIB), "WAYPOST_MAX_DATA_BYTES"),
        (b"[" * MIB + b"]" * MIB, "WAYPOST_MAX_NESTING"),
        (encode_template(billion_laughs), "alias"),
        (encode_template("steps: " + "[" * 100_000), "nest"),
        (encode_query(nested_query % ("parent {" * 20, "}" * 20)), "WAYPOST_MAX_QUERY_DEPTH"),
        (encode_query(nested_query % ("parent {" * 4000, "}" * 4000)), "too deeply"),
        (encode_query(f"{{ {aliases} }}"), "WAYPOST_MAX_QUERY_ALIASES"),
        (encode_query("{" + "__typename " * 300_000 + "}"), "tokens"),
        (encode_query(fragment_bomb), "WAYPOST_MAX_QUERY_"),
        (encode_query(costly_query), "QUERY_COST"),
    ]


def get_cpu_seconds(pid):
    user_ticks, system_ticks = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user_ticks) + int(system_ticks)) / os.sysconf("SC_CLK_TCK")


@requires_prlimit
async def test_malicious_input_is_rejected_within_memory_and_cpu_limits(server, admin):
    template_id, pid = await admin.publish_template(build_update("a")), server.child.pid
    data_pages = int(Path(f"/proc/{pid}/statm").read_text().split()[5])  # noqa: ASYNC240
    memory_limit = data_pages * resource.getpagesize() + 200 * MIB
    resource.prlimit(pid, resource.RLIMIT_DATA, (memory_limit, memory_limit))

    async def post_body(body, **headers):
        headers |= admin.get_auth_headers() | {"Content-Type": "application/json"}
        async with (
            asyncio.timeout(20),
            admin.http.post(
                f"{admin.url}/graphql", data=io.BytesIO(body), headers=headers
            ) as response,
        ):
            assert response.status in (200, 400, 413)
            return await response.text()

    # 3 GiB compressed to 3 MiB. Decompressing all of it just to discard it would stall the server.
    compressor = zlib.compressobj(wbits=31)
    first_block, next_block = (
        compressor.compress(bytes(MIB)) + compressor.flush(zlib.Z_FULL_FLUSH) for _ in range(2)
    )
    gzip_bomb = first_block + next_block * 3072
    initial_cpu_seconds = get_cpu_seconds(pid)
    for text in await asyncio.gather(*(post_body(gzip_bomb, **GZIP_HEADERS) for _ in range(4))):
        assert "WAYPOST_MAX_DATA_BYTES" in text
    await admin.execute_query("{ __typename }")
    assert get_cpu_seconds(pid) - initial_cpu_seconds < 3
    # One process gets all the requests, so that the memory limit also catches cumulative growth.
    for body, expected in build_malicious_requests():
        assert expected in await post_body(body), body[:200]
    await (await admin.start_instance(template_id, by="admin")).wait_for_status()
