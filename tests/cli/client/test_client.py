"""The command-line client, against a running server."""

import asyncio
import json
import subprocess
import sys
from urllib.parse import urlsplit

from typer.testing import CliRunner

from support.harness import InstanceHandle, assert_ok, wait_until
from support.postgres_cluster import find_free_port
from support.templates import build_approval, build_update
from waypost import cli
from waypost.web.app import serve_http

UNSAFE_TEXT = "[bold]Raise[/nope] \x1b[2J\x9b31m\nforged \u202e:smile:"


async def run_client_command(app, by, *arguments, input=None):
    environment = {"WAYPOST_URL": app.url, "WAYPOST_TOKEN": app.tokens.get(by)}
    return await asyncio.to_thread(
        CliRunner().invoke, cli.app, arguments, input, environment, catch_exceptions=False
    )


async def test_instance_is_started_listed_approved_and_watched(app):
    amount = {"amount": {"type": "number", "required": True}}
    await app.publish_template(
        build_approval("sign", "max", to=["note"]),
        build_update("note"),
        name="Buy things",
        triggerSchema=amount,
    )

    start = ("start", " buy THINGS", "--data", "-", "--set", "amount=900", "--priority", "high")
    started = await run_client_command(app, "ana", *start, "--json", input='\ufeff{"item": "Desk"}')
    instance = json.loads(started.stdout)
    assert (instance["status"], instance["priority"]) == ("RUNNING", "HIGH")
    handle = InstanceHandle(app, instance["id"])
    assert (await handle.read_state())["data"]["trigger"] == {"item": "Desk", "amount": 900}

    listed = await run_client_command(
        app, "ana", "instances", "--template", "buy things", "--status", "running, paused"
    )
    assert listed.stdout.splitlines()[1].split()[:5] == [
        handle.id,
        "Buy",
        "things",
        "RUNNING",
        "sign",
    ]
    assert (await run_client_command(app, "lee", "instances", "--json")).stdout == "[]\n"
    (task,) = json.loads((await run_client_command(app, "max", "tasks", "--json")).stdout)

    self_approval = await run_client_command(app, "ana", "approve", task["id"])
    assert (self_approval.exit_code, self_approval.stdout) == (
        1,
        "",
    ) and "SELF_APPROVAL" in self_approval.stderr
    approved = await run_client_command(app, "max", "approve", task["id"], "-m", "Fine")
    assert approved.stdout == "Approved sign. The instance is COMPLETED.\n"

    watched = await run_client_command(app, "ana", "watch", handle.id)
    assert watched.exit_code == 0
    assert "by Max  Fine" in watched.stdout and watched.stdout.split()[-1] == "COMPLETED"


async def test_control_characters_in_user_text_are_escaped(app):
    await app.publish_template(build_approval("sign", "max", name=UNSAFE_TEXT), name=UNSAFE_TEXT)
    started = await run_client_command(app, "ana", "start", UNSAFE_TEXT)
    id = started.stdout.split()[1]
    tasks = await run_client_command(app, "max", "tasks")
    rejected = await run_client_command(
        app, "max", "reject", tasks.stdout.splitlines()[1].split()[0], "-m", UNSAFE_TEXT
    )
    watched = await run_client_command(app, "ana", "watch", id)
    listed = await run_client_command(app, "ana", "instances")
    hinted = await run_client_command(app, "ana", "start", UNSAFE_TEXT[1:])

    assert watched.exit_code == 1 and "FAILED: APPROVAL_REJECTED" in watched.stdout
    for result in (started, tasks, rejected, watched, listed, hinted):
        assert r"[bold]Raise[/nope] \x1b[2J\x9b31m\nforged \u202e:smile:" in result.output
        assert result.output.replace("\n", "").isprintable()
    assert (await run_client_command(app, "ana", "instances", "--json")).stdout.isascii()


async def test_watch_resumes_after_disconnect_without_gaps_or_duplicates(app):
    handle = await app.run_template(
        build_approval("one", "max", to=["two"]), build_approval("two", "max")
    )
    port, signals = find_free_port(), app.runtime.database.signals
    idle_count = len(signals)

    async def assert_subscribed():
        assert len(signals) > idle_count

    async with serve_http(app.runtime, None, "127.0.0.1", port) as url:
        watch_task = asyncio.create_task(
            run_client_command(app, "ana", "watch", handle.id, "--json", "--url", url)
        )
        await wait_until(assert_subscribed)
    assert_ok(await handle.decide_approval("one", "max"))
    async with serve_http(app.runtime, None, "127.0.0.1", port):
        await wait_until(assert_subscribed)
        assert_ok(await handle.decide_approval("two", "max"))
        watched = await watch_task

    sequences = [json.loads(line)["sequence"] for line in watched.stdout.splitlines()]
    assert sequences == list(
        range(1, (await handle.query_fields("lastSequence"))["lastSequence"] + 1)
    )
    assert watched.exit_code == 0 and "Trying again" in watched.stderr


async def test_invalid_arguments_print_specific_error(app, receiver):
    template_ids = [
        await app.publish_template(build_update("note"), name=name) for name in ("Leave", "Leave ")
    ]
    await app.start_instance(template_ids[0])
    await app.start_instance(template_ids[1])
    for by, arguments, message in (
        (None, ["tasks"], "WAYPOST_TOKEN"),
        ("ana", ["tasks", "--token", "wrong"], "UNAUTHENTICATED"),
        ("ana", ["tasks", "--url", urlsplit(app.url).netloc], "must start with http"),
        ("ana", ["tasks", "--url", f"http://127.0.0.1:{find_free_port()}"], "Can't reach Waypost"),
        ("ana", ["tasks", "--url", receiver.url], "is not Waypost"),
        ("ana", ["start", "Laeve"], 'Did you mean "Leave'),
        ("ana", ["start", "leave"], template_ids[1]),
        ("ana", ["start", template_ids[0], "--data", "{"], "not valid JSON"),
        ("ana", ["start", template_ids[0], "--data", '{"a": NaN}'], "not valid JSON"),
        ("ana", ["start", template_ids[0], "--data", "[]"], "JSON object"),
        ("ana", ["start", template_ids[0], "--data", "@missing.json"], "Can't read missing.json"),
        ("ana", ["start", template_ids[0], "--set", "amount"], "NAME=VALUE"),
        ("ana", ["instances", "--status", "runing"], "RUNNING"),
        ("ana", ["watch", "nonsense"], "no such instance"),
        ("max", ["approve", template_ids[0]], "waypost tasks"),
    ):
        result = await run_client_command(app, by, *arguments)
        assert (result.exit_code, result.stdout) == (1, "") and message in result.stderr, arguments

    first = await run_client_command(app, "ana", "instances", "--limit", "1", "--json")
    assert len(json.loads(first.stdout)) == 1 and "--limit" in first.stderr


def test_cli_import_defers_heavy_libraries():
    listed = "import sys, waypost.cli; print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", listed], text=True).split())

    assert not modules & {"aiohttp", "pydantic", "strawberry", "tortoise", "rich.console", "jinja2"}
