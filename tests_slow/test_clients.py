"""Third-party GraphQL clients work against the server without modification."""

import asyncio
import json
import subprocess
from pathlib import Path

import pytest
from gql import Client, gql
from gql.transport.aiohttp_websockets import AIOHTTPWebsocketsTransport

from support.harness import assert_ok
from support.templates import build_approval

CLIENTS_DIRECTORY = Path(__file__).parent / "clients"
EVENTS_SUBSCRIPTION = 'subscription { instanceEvents(instanceId: "%s") { sequence action } }'


@pytest.fixture(scope="session")
def spawn_node():
    subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=CLIENTS_DIRECTORY, check=True)

    def spawn_script(script, *arguments):
        return asyncio.create_subprocess_exec(
            "node", CLIENTS_DIRECTORY / script, *arguments, stdout=subprocess.PIPE
        )

    return spawn_script


def assert_complete_activity_log(results):
    events = [result["instanceEvents"] for result in results]
    assert [event["sequence"] for event in events] == list(range(1, len(events) + 1))
    assert (events[0]["action"], events[-1]["action"]) == ("WORKFLOW_STARTED", "WORKFLOW_COMPLETED")


@pytest.mark.parametrize("library", ["graphql-ws", "graphql-sse"])
async def test_npm_client_receives_all_instance_events(app, spawn_node, library):
    instance = await app.run_template(build_approval("sign", "max"))
    url, query = f"{app.url}/graphql", EVENTS_SUBSCRIPTION % instance.id

    async with asyncio.timeout(60):
        initiator = await spawn_node("subscribe.js", library, url, app.tokens["ana"], query)
        first_line = await initiator.stdout.readline()
        assert_ok(await instance.decide_approval("sign", "max"))
        remaining_output, _ = await initiator.communicate()
        unauthorized = await spawn_node("subscribe.js", library, url, app.tokens["lee"], query)
        error_output, _ = await unauthorized.communicate()

    assert initiator.returncode == 0
    lines = (first_line + remaining_output).splitlines()
    assert_complete_activity_log(json.loads(line)["data"] for line in lines)
    assert json.loads(error_output)["errors"][0]["extensions"]["code"] == "NOT_FOUND"


async def test_gql_introspects_schema_and_receives_all_instance_events(app):
    instance = await app.run_template(build_approval("sign", "max"))
    transport = AIOHTTPWebsocketsTransport(
        f"{app.url.replace('http', 'ws')}/graphql", init_payload=app.get_auth_headers("ana")
    )

    results = []
    client = Client(transport=transport, fetch_schema_from_transport=True)
    async with asyncio.timeout(60), client as session:
        async for result in session.subscribe(gql(EVENTS_SUBSCRIPTION % instance.id)):
            if not results:
                assert_ok(await instance.decide_approval("sign", "max"))
            results.append(result)

    assert_complete_activity_log(results)


async def test_server_passes_graphql_over_http_must_and_should_audits(bare_app, spawn_node):
    audit = await spawn_node("audit.js", f"{bare_app.url}/graphql", bare_app.tokens["admin"])
    results = json.loads((await audit.communicate())[0])

    required = [result for result in results if result["name"].startswith(("MUST", "SHOULD"))]
    assert len(required) > 30
    assert [result for result in required if result["status"] != "ok"] == []
