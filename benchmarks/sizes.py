"""Times large templates, instances and groups, most at two sizes, to show how the cost scales."""

import argparse
import asyncio
import gc
import json
import subprocess
import sys
import time
from contextlib import AsyncExitStack
from statistics import median

import uvloop
from server import USER_ERRORS, WAYPOST_EXECUTABLE, run_server
from table import ResultTable
from waypost_engine import (
    APPROVE_MUTATION,
    RESULT_QUERY,
    build_action,
    build_approval,
    build_steps,
    link_steps,
)
from workloads import compute_percentile_ms, map_concurrently, open_sink, open_temporary_database

START_MUTATION = f"""mutation($id: ID!, $data: JSON) {{
  instanceStart(input: {{templateId: $id, data: $data}}) {{
  instance {{ id waitingOn {{ stepExecutionId }} }} {USER_ERRORS} }} }}"""
EVENTS_SUBSCRIPTION = """subscription($id: ID!) {
  instanceEvents(instanceId: $id, after: 1) { sequence } }"""
SUBSCRIBER_COUNT = 1000


async def measure_ms(awaitable):
    started_at = time.perf_counter()
    await awaitable
    return 1000 * (time.perf_counter() - started_at)


async def start_instance(server, template_id, data=None):
    payload = await server.execute_query(START_MUTATION, "requester", id=template_id, data=data)
    return payload["instance"]


async def run_to_completion(server, template_id, data=None):
    instance_id = (await start_instance(server, template_id, data))["id"]
    query = "query($id: ID!) { instance(id: $id, waitSeconds: 60) { status } }"
    while (status := (await server.execute_query(query, id=instance_id))["status"]) == "RUNNING":
        pass
    if status != "COMPLETED":
        raise RuntimeError(await server.execute_query(RESULT_QUERY, id=instance_id))


async def measure_templates(server, table):
    async def measure_template(name, steps, data=None):
        template_id = await server.publish_template(name, steps)
        table.add_row(name, await measure_ms(run_to_completion(server, template_id, data)), "ms")

    for count in (100, 1000):
        steps = build_steps("chain", count)
        elapsed_ms = await measure_ms(server.publish_template("Large", steps))
        table.add_row(f"Save and publish {count:,} steps", elapsed_ms, "ms")
        await measure_template(f"Run {count:,} data steps", steps)
    for count in (1000, 10_000):
        condition = {"field": "variables.n", "operator": "lessThan", "value": count // 2}
        paths = [
            {"id": "again", "condition": condition, "nextSteps": ["count"]},
            {"id": "end", "isDefault": True},
        ]
        counter = build_action(
            "count", "update_field", {"fields": {"n": "{{ (variables.n | default(0)) + 1 }}"}}
        )
        loop = link_steps(
            counter, {"id": "loop", "type": "CONDITIONAL_BRANCH", "config": {"paths": paths}}
        )
        await measure_template(f"A loop of {count:,} visits", loop)
    for count in (50, 500):
        await measure_template(f"{count} parallel data steps", build_steps("fanout", count))
        async with open_sink(count) as url:
            split, *branches, join = build_steps("fanout", count)
            calls = [
                build_action(branch["id"], "webhook", {"url": url}, nextSteps=branch["nextSteps"])
                for branch in branches
            ]
            await measure_template(f"{count} parallel calls", [split, *calls, join])
    for count in (1000, 10_000):
        async with open_sink(count) as url:
            config = {"items": "{{ trigger.list }}", "concurrency": 20}
            config |= {"actionType": "webhook", "actionConfig": {"url": url, "body": "{{ item }}"}}
            step = {"id": "each", "type": "FOR_EACH", "config": config}
            data = {"list": list(range(count))}
            await measure_template(f"`FOR_EACH`, {count:,} calls", [step], data)
    for size_kib in (100, 1000):
        rows = [{"sku": f"item-{n:08}", "price": 1234.5} for n in range(size_kib * 1024 // 39)]
        name = f"Start with {size_kib:,} KiB of data"
        await measure_template(name, build_steps("chain", 3), {"rows": rows})


async def measure_rest_triggers(server, table):
    triggers = [{"type": "API"}, {"type": "WEBHOOK"}]
    template_id = await server.publish_template("REST", build_steps("chain", 10), triggers=triggers)
    api_key = await server.execute_mutation(
        "apiKeyCreate", "ApiKeyCreateInput", "secret", {"name": "b", "role": "member"}
    )
    query = "query($id: ID!) { template(id: $id) { webhookUrl } }"
    template = await server.execute_query(query, id=template_id)

    async def post_trigger(url):
        headers = {"X-API-Key": api_key["secret"]}
        async with server.http.post(url, json={}, headers=headers) as response:
            response.raise_for_status()
            await response.read()

    run_count = 1000
    for name, url in (
        ("webhook", template["webhookUrl"]),
        ("API trigger", f"{server.url}/api/workflow/api/trigger/{template_id}"),
    ):
        elapsed_ms = await measure_ms(map_concurrently(post_trigger, [url] * run_count))
        table.add_row(f"`chain` by {name}", 1000 * run_count / elapsed_ms, "runs/s")


async def measure_large_group(server, table):
    async def create_member(index):
        return await server.create_user(f"member{index}@example.com", "Member")

    other_ids = await map_concurrently(create_member, range(999), concurrency=2)
    member_ids = [server.ids["approver"], *other_ids]
    for count in (100, 1000):
        group = {"name": f"group{count}", "memberIds": member_ids[:count]}
        await server.execute_mutation("groupCreate", "GroupCreateInput", "", group)
        template_id = await server.publish_template(
            "Group", [build_approval({"type": "group", "group": group["name"]})]
        )
        task_id = (await start_instance(server, template_id))["waitingOn"][0]["stepExecutionId"]
        elapsed_ms = await measure_ms(start_instance(server, template_id))
        table.add_row(f"Assign to a group of {count:,}", elapsed_ms, "ms")
        elapsed_ms = await measure_ms(
            server.execute_query(APPROVE_MUTATION, "approver", id=task_id)
        )
        table.add_row(f"Decide for a group of {count:,}", elapsed_ms, "ms")


async def measure_subscribers(server, table):
    """Times from sending a command until each subscriber of one instance receives its event."""
    template_id = await server.publish_template("Watched", [build_approval()])
    instance = await start_instance(server, template_id)
    async with AsyncExitStack() as stack:

        async def open_subscription(_):
            socket = await stack.enter_async_context(
                server.http.ws_connect(f"{server.url}/graphql", protocols=["graphql-transport-ws"])
            )
            await socket.send_json(
                {"type": "connection_init", "payload": server.get_headers("requester")}
            )
            await socket.receive()
            payload = {"query": EVENTS_SUBSCRIPTION, "variables": {"id": instance["id"]}}
            await socket.send_json({"type": "subscribe", "id": "1", "payload": payload})
            await socket.receive()
            return socket

        async def get_arrival_time(socket):
            message, received_at = await socket.receive(), time.perf_counter()
            if json.loads(message.data)["type"] != "next":
                raise RuntimeError(message.data)
            return received_at

        sockets = await map_concurrently(open_subscription, range(SUBSCRIBER_COUNT))
        latencies = []
        # A garbage collection pause in this process would be counted as server latency.
        gc.collect()
        gc.freeze()
        for mutation in ("instancePause", "instanceResume") * 3:
            arrival_times = asyncio.gather(*map(get_arrival_time, sockets))
            await asyncio.sleep(0.3)
            sent_at = time.perf_counter()
            await server.execute_query(
                f"mutation($id: ID!) {{ {mutation}(id: $id) {{ {USER_ERRORS} }} }}",
                id=instance["id"],
            )
            latencies += [received_at - sent_at for received_at in await arrival_times]
        name = f"An event to {SUBSCRIBER_COUNT:,} subscribers, p99"
        table.add_row(name, compute_percentile_ms(latencies, 99), "ms", max_value=100)


async def measure_startup_seconds(database_url):
    started_at = time.perf_counter()
    async with run_server(database_url):
        return time.perf_counter() - started_at


def measure_help_seconds():
    started_at = time.perf_counter()
    subprocess.run([WAYPOST_EXECUTABLE, "--help"], check=True, capture_output=True)
    return time.perf_counter() - started_at


SUITES = {
    "templates": measure_templates,
    "rest_triggers": measure_rest_triggers,
    "subscribers": measure_subscribers,
    "large_group": measure_large_group,
}


async def main(dsn, suite_names):
    table = ResultTable("Large inputs")
    async with open_temporary_database(dsn) as database_url:
        first_startup_seconds = await measure_startup_seconds(database_url)
        table.add_row("First startup, with migrations", first_startup_seconds, "s")
        startup_seconds = median([await measure_startup_seconds(database_url) for _ in range(3)])
        table.add_row("Startup", startup_seconds, "s", max_value=2)
        help_seconds = median(measure_help_seconds() for _ in range(5))
        table.add_row("`waypost --help`", help_seconds, "s", max_value=0.3)
        async with run_server(database_url) as server:
            for name in ("requester", "approver"):
                await server.add_member(name)
            for name in suite_names:
                await SUITES[name](server, table)
    return table.all_targets_met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dsn", required=True, help="Postgres URL of a role with CREATEDB")
    parser.add_argument("suites", nargs="*", default=list(SUITES), help=", ".join(SUITES))
    options = parser.parse_args()
    sys.exit(not uvloop.run(main(options.dsn, options.suites)))
