"""`waypost run` and `waypost demo`, run as subprocesses."""

import asyncio
import json
import os
import pty
import re
import shlex
import stat
import sys
from asyncio.subprocess import DEVNULL, PIPE, STDOUT
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiohttp
import pytest

from support.harness import Client, InstanceHandle, assert_ok
from support.templates import build_approval, build_form, build_step, build_task

ROOT = Path(__file__).parents[3]
PURCHASE = ("examples/purchase.yaml", "--data", '{"item": "Rig", "amount": 900, "reason": "Worn."}')


@asynccontextmanager
async def start_process(*arguments, stdin=DEVNULL, **variables):
    # The invalid URL fails any command that reads the database settings of its environment.
    environment = os.environ | {"WAYPOST_DATABASE_URL": "not even a URL", **variables}
    command = (sys.executable, "-c", "from waypost.cli import main; main()", *map(str, arguments))
    process = await asyncio.create_subprocess_exec(
        *command, cwd=ROOT, env=environment, stdin=stdin, stdout=PIPE, stderr=STDOUT
    )
    try:
        async with asyncio.timeout(90):
            yield process
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


async def run_waypost(*arguments, **keys):
    async with start_process(*arguments, **keys) as process:
        output = (await process.communicate())[0].decode()
    assert "Traceback" not in output, output
    return process.returncode, output


async def read_until(process, text):
    return (await process.stdout.readuntil(text.encode())).decode()


def write_template(directory, *steps, **keys):
    (directory / "t.json").write_text(json.dumps({"name": "Trial", "steps": steps, **keys}))
    return directory / "t.json"


@pytest.mark.parametrize("name", ["onboarding", "access", "incident", "nightly-sync"])
async def test_command_in_example_header_completes_instance(name):
    text = (ROOT / "examples" / f"{name}.yaml").read_text()
    command = re.search(r"#   waypost (.*?)\nname:", text, re.DOTALL)[1].replace("\\\n#", "")

    status, output = await run_waypost(*shlex.split(command))

    assert (status, output.splitlines()[-1]) == (0, "COMPLETED"), output


async def test_run_generates_users_and_passes_secret_to_call(tmp_path, receiver):
    board = {"type": "role", "role": "Board"}
    owner = {"type": "dynamic", "expression": "{{ trigger.owner }}", "within": "Owners"}
    file = write_template(
        tmp_path,
        build_approval("boss", {"type": "initiator_manager"}, to=["board"]),
        build_approval(
            "board", board, {"quorum": 2}, deadline={"hours": 8, "calendar": "HQ"}, to=["own"]
        ),
        build_approval("own", owner, to=["pack"]),
        build_task(
            "pack", "Someone", {"checklist": [{"label": "Box", "required": True}]}, to=["order"]
        ),
        receiver.build_call("order", config={"headers": {"X-Key": "{{ secrets.ERP }}"}}),
        allowedRoles=["Buyers"],
        triggerSchema={"owner": {"type": "user"}},
    )
    options = ("--data", '{"owner": "kim@example.com"}', "--approve-all", "--secret", "ERP")

    status, output = await run_waypost(
        "run", file, *options, ERP="hunter2", WAYPOST_OUTBOUND_ALLOW="127.0.0.1"
    )

    assert status == 0, output
    people = ["requester", "manager", "board-1", "board-2", "kim", "someone"]
    assert re.findall(r"by (\S+)@example.com", output) == people
    assert [call.headers["X-Key"] for call in receiver.calls] == ["hunter2"]


async def test_exit_status_distinguishes_failure_from_missing_answer(tmp_path):
    file = write_template(tmp_path, build_approval("sign", "max"))
    (other_directory := tmp_path / "elsewhere").mkdir()
    rejected, unanswered, misspelt, orphan = await asyncio.gather(
        run_waypost("run", file, "--answer", "sign=Rejected: too dear"),
        run_waypost("run", file),
        run_waypost("run", file, "--answer", "sing=approve"),
        run_waypost(
            "run",
            write_template(other_directory, build_step("s", "SUB_WORKFLOW", {"template": "Gone"})),
        ),
    )

    assert (rejected[0], "APPROVAL_REJECTED" in rejected[1]) == (3, True)
    assert (unanswered[0], "Give --answer sign=approve" in unanswered[1]) == (4, True)
    assert (misspelt[0], "Did you mean `sign`?" in misspelt[1]) == (2, True)
    assert (orphan[0], "a template called `Gone`" in orphan[1]) == (1, True)


async def test_long_timer_prints_skip_waits_hint():
    async with start_process("run", *PURCHASE, "--approve-all") as process:
        assert "Cooling off: started" in await read_until(process, "--skip-waits")


async def test_prompt_repeats_until_answer_is_valid(tmp_path):
    file = write_template(
        tmp_path,
        build_form("ask", "ana", {"amount": {"type": "number", "required": True}}, to=["sign"]),
        build_approval("sign", "max"),
        outputs={"amount": "{{ stepOutputs.ask.amount }}"},
    )
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"12,500\n 12500 \nmaybe\na: fine\n")

    status, output = await run_waypost("run", file, stdin=terminal)

    os.close(keyboard), os.close(terminal)
    assert status == 0, output
    for fragment in (
        "not a plain number",
        "takes one of",
        "max@example.com (fine)",
        '"amount": 12500',
    ):
        assert fragment in output


async def test_demo_instructions_work_and_state_survives_restart(tmp_path):
    demo, directory = ("demo", "--port", 0, "--data-dir", tmp_path / "demo"), tmp_path / "demo"
    async with start_process(*demo) as process:
        banner = await read_until(process, "Ctrl-C")
        curl_command = re.search(r"curl .*?\n\n", banner, re.DOTALL)[0]
        shell = await asyncio.create_subprocess_shell(curl_command, stdout=PIPE)
        started = assert_ok(json.loads((await shell.communicate())[0])["data"]["instanceStart"])
    logins = json.loads((directory / "logins.json").read_text())
    assert stat.S_IMODE((directory / "logins.json").stat().st_mode) == 0o600
    assert len({login["password"] for login in logins.values()}) == 7

    async with start_process(*demo) as process, aiohttp.ClientSession() as http:
        banner = await read_until(process, "Ctrl-C")
        app = Client(http, re.search(r"serving (\S+)", banner)[1])
        app.tokens = {email.partition("@")[0]: login["token"] for email, login in logins.items()}
        password = re.search(r"max@example.com +(\S+)", banner)[1]
        credentials = {"email": "max@example.com", "password": password}
        async with http.post(f"{app.url}/api/auth/sign-in", json=credentials) as reply:
            assert (reply.status, password) == (200, logins["max@example.com"]["password"])
        assert_ok(
            await InstanceHandle(app, started["instance"]["id"]).decide_approval("manager", "max")
        )
        templates = await app.execute_query("{ templates { nodes { latestVersion } } }")
        assert templates["nodes"] == [{"latestVersion": 1}] * 6


async def test_demo_keeps_yaml_comments_of_new_and_changed_templates(tmp_path):
    examples_directory, data_directory = tmp_path / "examples", tmp_path / "demo"
    examples_directory.mkdir()
    options = ("--port", 0, "--examples", examples_directory, "--data-dir", data_directory)

    # The first start creates the template, and the second updates it.
    for version_number in (1, 2):
        source = (
            f"# Revision {version_number}.\nname: Leave\nsteps:\n"
            "  - id: wait\n    type: TIMER_EVENT\n"
            f"    config: {{timerType: duration, days: {version_number}}}\n"
        )
        (examples_directory / "leave.yaml").write_text(source)
        async with start_process("demo", *options) as process, aiohttp.ClientSession() as http:
            banner = await read_until(process, "Ctrl-C")
            app = Client(http, re.search(r"serving (\S+)", banner)[1])
            logins = json.loads((data_directory / "logins.json").read_text())
            app.tokens = {"admin": logins["admin@localhost"]["token"]}
            query = "{ templates { nodes { version { number source } } } }"
            templates = await app.execute_query(query)

        assert templates["nodes"] == [{"version": {"number": version_number, "source": source}}]


async def test_demo_rejects_existing_data_directory(tmp_path):
    (tmp_path / "waypost.db").write_bytes(b"real")

    status, output = await run_waypost("demo", "--port", 0, "--data-dir", tmp_path)

    assert (status, "may not be the demo's" in output) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["waypost.db"]


async def test_data_deeper_than_recursion_limit_is_rejected():
    nested_json = '{"a":' * 5000 + "1" + "}" * 5000

    status, output = await run_waypost("run", "examples/purchase.yaml", "--data", nested_json)

    assert status == 2 and "WAYPOST_MAX_NESTING" in output


async def test_answer_deeper_than_recursion_limit_is_rejected(tmp_path):
    file = write_template(tmp_path, build_task("work", "lee"))
    nested_json = '{"a":' * 5000 + "1" + "}" * 5000

    status, output = await run_waypost("run", file, "--answer", f"work={nested_json}")

    assert status == 4 and "WAYPOST_MAX_NESTING" in output
