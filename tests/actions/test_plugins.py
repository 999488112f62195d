import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest

from waypost.actions import Event
from waypost.actions.plugins import PluginError
from waypost.engine.core.errors import StepFailure


@pytest.fixture(params=["def", "async def"])
def define_action(request, create_action_runner, write_module):
    """Returns a factory that defines the action `act`, sync or async, from its body's lines."""

    def create_runner(*lines):
        body = "".join(f"    {line}\n" for line in lines)
        name = write_module(
            "gate = threading.Event()\n"
            f"@action\n{request.param} act(config: Config, context):\n{body}"
        )
        actions = create_action_runner([name])
        actions.gate = sys.modules[name].gate
        return actions

    return create_runner


async def test_action_receives_config_and_copy_of_variables(define_action):
    actions = define_action(
        "context.variables['rows'].append(config.amount)",
        "return {'rows': context.variables['rows'], 'key': context.idempotency_key}",
    )
    variables = {"rows": [1]}

    output = await actions.run_action("act", amount="2", context={"variables": variables})

    assert (output, variables) == ({"rows": [1, 2], "key": "key-1"}, {"rows": [1]})


@pytest.mark.parametrize(
    ("result", "output"),
    [
        ("None", {}),
        ("(1, 2**70)", {"result": [1, 2**70]}),
        ("config", {"text": "", "amount": 0}),
        (
            "{1: datetime.date(2027, 1, 2), 'd': decimal.Decimal('0.10')}",
            {"1": "2027-01-02", "d": "0.10"},
        ),
    ],
)
async def test_result_is_converted_to_json_object(define_action, result, output):
    assert await define_action(f"return {result}").run_action("act") == output


@pytest.mark.parametrize(
    ("body", "code", "retryable"),
    [
        ("raise ActionError('NO_STOCK', 'None left.')", "NO_STOCK", False),
        ("raise ActionError('BUSY', 'Later.', retryable=True)", "BUSY", True),
        ("raise TimeoutError('\\ud800\\0' * 50_000)", "ACTION_FAILED", True),
        ("sys.exit(1)", "ACTION_FAILED", True),
        ("raise KeyboardInterrupt", "ACTION_FAILED", True),
        ("raise asyncio.CancelledError", "ACTION_FAILED", True),
        ("raise StopIteration", "ACTION_FAILED", True),
        ("return object()", "ACTION_FAILED", False),
        ("return float('nan')", "ACTION_FAILED", False),
        ("return '\\ud800'", "ACTION_FAILED", False),
        ("loop = []; loop.append(loop); return loop", "ACTION_FAILED", False),
        ("return 'x' * 10_000", "DATA_TOO_LARGE", False),
    ],
)
async def test_exception_or_invalid_result_fails_only_the_attempt(
    define_action, body, code, retryable
):
    failure = await define_action(body).expect_failure("act")
    assert (failure.error.code, failure.retryable) == (code, retryable)
    assert 0 < len(failure.error.trace.encode()) < 20_000 and "\0" not in failure.error.trace


async def test_blocked_actions_time_out_without_starving_others(define_action):
    actions = define_action("if config.amount: gate.wait()")

    blocked = await asyncio.gather(
        *(actions.expect_failure("act", amount=1, timeout_seconds=0.02) for _ in range(50))
    )

    assert {(failure.error.code, failure.retryable) for failure in blocked} == {("TIMEOUT", True)}
    assert await actions.run_action("act") == {}
    actions.gate.set()


async def test_async_action_is_cancelled_on_timeout(create_action_runner, write_module):
    name = write_module("""
        cancelled = threading.Event()
        @action
        async def act(config: Config, context):
            try:
                await asyncio.Event().wait()
            finally:
                cancelled.set()
    """)
    await create_action_runner([name]).expect_failure("act", timeout_seconds=0.02)
    assert await asyncio.to_thread(sys.modules[name].cancelled.wait, 10)


async def test_exception_message_appears_only_in_redacted_trace(define_action):
    actions = define_action("raise ConnectionError(config.text)")
    failure = await actions.expect_failure(
        "act", text="erp.example/?k=s3cr3t", secrets={"K": "s3cr3t"}
    )
    assert failure.error.message == "The action raised ConnectionError."
    assert "erp.example/?k=[secret]" in failure.error.trace and "in act" in failure.error.trace


async def test_invalid_config_or_unknown_action_fails_attempt(define_action):
    actions = define_action("pass")
    failure = await actions.expect_failure("act", amount="s3cr3t" * 30)
    assert failure.error.code == "INVALID_ACTION_CONFIG" and "amount" in failure.error.message
    assert "s3cr3t" not in failure.error.trace
    assert (await actions.expect_failure("other")).error.code == "UNKNOWN_ACTION"


async def test_module_is_loaded_by_name_path_or_entry_point(
    create_action_runner, write_module, tmp_path
):
    name = write_module("""
        @action("erp.order", queue="erp", timeout_seconds=5)
        def order(config: "Config", context: ActionContext):
            "Places an order."
    """)
    assert "erp.order" in create_action_runner([name, f"{name}.py"]).registry.specs

    package = tmp_path / "erp-1.0.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: erp\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text(f"[waypost.actions]\nerp = {name}\n")
    registry = create_action_runner().registry
    spec = registry.specs["erp.order"]
    assert (spec.description, spec.queue, spec.timeout_seconds) == ("Places an order.", "erp", 5)
    assert registry.needs_variables("erp.order") and not registry.needs_variables("webhook")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "no function marked"),
        ("import no_such_thing", r"no_such_thing.*line \d+"),
        ("def (", "SyntaxError"),
        ("@action\ndef f(config: Config): ...", r"f must take \(config"),
        ("@action\ndef f(config: dict, context): ...", "annotate `config` with a pydantic model"),
        ("@action\ndef f(config: Typo, context): ...", "'Typo' is not defined"),
        ("@action\ndef f(config: 'Typo', context): ...", "'Typo' is not defined"),
        ("@action\ndef webhook(config: Config, context): ...", "taken by a built-in"),
        ("@action\ndef update_field(config: Config, context): ...", "taken by a built-in"),
        (
            "@action\ndef f(c: Config, x): ...\n@action('f')\ndef g(c: Config, x): ...",
            r"taken by .*\.f",
        ),
        ("@action(queue='waypost.system')\ndef f(c: Config, x): ...", "the queue"),
        ("@action(timeout_seconds=0)\ndef f(c: Config, x): ...", "above 0"),
        ("@listener\ndef f(event): ...", "must be event names"),
        ("@listener('workflow.failed')\ndef f(): ...", r"f must take \(event"),
    ],
)
async def test_invalid_module_raises_plugin_error_with_cause(
    create_action_runner, write_module, source, message
):
    with pytest.raises(PluginError, match=message):
        create_action_runner([write_module(source)])


async def test_annotations_may_use_type_checking_imports(create_action_runner, write_module):
    name = write_module("""
        @action
        def act(config: Config, context: Unimported) -> Unimported:
            return {"twice": config.amount * 2}
        @listener("workflow.failed")
        def note(event: Unimported): ...
    """)
    actions = create_action_runner([name])

    assert await actions.run_action("act", amount=2) == {"twice": 4}
    assert len(actions.registry.list_listeners("workflow.failed")) == 1


async def test_lazily_imported_action_is_discovered(create_action_runner, write_module):
    defining_module = write_module(
        "@action\ndef act(config: Config, context): return {'n': config.amount}"
    )
    actions = create_action_runner([write_module(f"lazy from {defining_module} import act")])

    assert await actions.run_action("act", amount=2) == {"n": 2}


async def test_listeners_receive_subscribed_events(create_action_runner, write_module):
    name = write_module("""
        received = []
        @listener("workflow.completed", "workflow.failed")
        async def note(event: Event):
            received.append(event)
        @listener("workflow.failed")
        def crash(event: Event):
            sys.exit()
    """)
    registry, event = (
        create_action_runner([name]).registry,
        Event("1", "workflow.failed", "t", {"a": 1}),
    )
    assert registry.list_listeners("workflow.started") == []
    note, crash = registry.list_listeners("workflow.failed")

    await registry.call_listener(note, event)
    with pytest.raises(StepFailure, match="SystemExit"):
        await registry.call_listener(crash, event)

    assert sys.modules[name].received == [event]


def test_public_api_does_not_import_aiohttp_or_pydantic():
    script = "import sys, waypost.actions; print({'aiohttp', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


async def test_documented_examples_run(create_action_runner, write_module):
    manual = Path(__file__).parents[2].joinpath("docs/actions.md").read_text()
    actions = create_action_runner(
        list(map(write_module, re.findall(r"```python\n(.*?)```", manual, re.S)))
    )

    assert await actions.run_action("check_stock", item="laptop") == {"left": 2}
    assert (await actions.expect_failure("check_stock", item="yacht")).error.code == "UNKNOWN_ITEM"
    assert len(actions.registry.list_listeners("workflow.failed")) == 1
