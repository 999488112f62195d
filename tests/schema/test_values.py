"""Numbers stay exact, and keys canonical, through each interface and the database."""

import json
import re
from decimal import Decimal

import pytest
from aiohttp import web

from support.cli_runner import run_cli
from support.harness import InstanceHandle, Receiver, assert_ok, get_error_codes
from support.templates import build_action, build_approval, build_form, build_task, build_update
from support.triggers import build_event_wait, publish_event

LONG_AMOUNT = "99999999999999.99"
# The nearest float to both amounts is the same.
ADJACENT_AMOUNT = "99999999999999.98"
START = """mutation%s { instanceStart(input: {templateId: "%s", data: %s}) {
  instance { id } userErrors { code } } }"""
READ_DATA = '{ instance(id: "%s") { data } }'


class EchoReceiver(Receiver):
    async def handle_request(self, request):
        self.calls.append(await request.text())
        return web.Response(text=self.calls[-1], content_type="application/json")


def decode_exactly(text):
    return json.loads(text, parse_float=Decimal)


async def post_json(app, url, body):
    headers = app.get_auth_headers() | {"Content-Type": "application/json"}
    async with app.http.post(url, data=body, headers=headers) as response:
        assert response.ok, await response.text()
        return decode_exactly(await response.text())


async def execute_query(app, query, variables_json="{}"):
    body = f'{{"query": {json.dumps(query)}, "variables": {variables_json}}}'
    (value,) = (await post_json(app, f"{app.url}/graphql", body))["data"].values()
    return value


async def start_with_amount(app, interface, template_id):
    data_json = f'{{"amount": {LONG_AMOUNT}}}'
    if interface == "webhook":
        template = await app.execute_query(f'{{ template(id: "{template_id}") {{ webhookUrl }} }}')
        return (await post_json(app, template["webhookUrl"], data_json))["data"]["execution_id"]
    if interface == "rest":
        url = f"{app.url}/api/workflow/api/trigger/{template_id}"
        return (await post_json(app, url, f'{{"data": {data_json}}}'))["instanceId"]
    if interface == "cli":
        result = await run_cli(app, "start", template_id, "--data", data_json, "--json")
        return json.loads(result.stdout)["id"]
    if interface == "literal":
        query = START % ("", template_id, f"{{amount: {LONG_AMOUNT}}}")
    else:
        query = START % ("($amount: JSON)", template_id, "{amount: $amount}")
    return assert_ok(await execute_query(app, query, data_json))["instance"]["id"]


@pytest.mark.parametrize("interface", ["webhook", "rest", "cli", "literal", "variable"])
async def test_number_keeps_its_value_through_storage_and_a_call(bare_app, interface):
    app = bare_app
    async with EchoReceiver().run_server() as receiver:
        template_id = await app.publish_template(
            build_update("store", {"amount": "{{ trigger.amount }}"}, to=["wait"]),
            build_event_wait("wait", "go", "key", to=["call"]),
            receiver.build_call("call", ["{{ trigger.amount }}", "{{ variables.amount }}"]),
            triggers=[{"type": kind} for kind in ("MANUAL", "API", "WEBHOOK")],
        )
        instance_id = await start_with_amount(app, interface, template_id)
        await app.restart_server()
        assert_ok(await publish_event(app, "go", "key"))
        await InstanceHandle(app, instance_id).wait_for_status("COMPLETED")
    await app.restart_server()

    data = (await execute_query(app, READ_DATA % instance_id))["data"]

    assert receiver.calls == [f"[{LONG_AMOUNT},{LONG_AMOUNT}]"]
    assert data["stepOutputs"]["call"]["body"] == [Decimal(LONG_AMOUNT)] * 2


async def test_number_keeps_its_value_over_websocket(app):
    instance = await app.run_template(build_form("ask", "lee", {"amount": {"type": "number"}}))
    task_id = await instance.wait_for_task("ask")
    query = f"""mutation($input: StepCompleteInput) {{
        stepComplete(id: "{task_id}", input: $input) {{ userErrors {{ code }} }} }}"""
    variables_json = f'{{"input": {{"data": {{"amount": {LONG_AMOUNT}}}}}}}'

    async with app.open_subscription("{ __typename }", "lee") as subscription:
        assert [result async for result in subscription] == ["Query"]
        for operation_id, text in enumerate([query, READ_DATA % instance.id], start=2):
            payload = f'{{"query": {json.dumps(text)}, "variables": {variables_json}}}'
            await subscription.socket.send_str(
                f'{{"type": "subscribe", "id": "{operation_id}", "payload": {payload}}}'
            )
            response = await subscription.socket.receive_str()
            assert (await subscription.socket.receive_json())["type"] == "complete"

    assert set(re.findall(r"9{14}[.\d]*", response)) == {LONG_AMOUNT}


@pytest.mark.parametrize("suffix", ["yaml", "json"])
async def test_template_keeps_its_numbers_through_apply_and_export(bare_app, tmp_path, suffix):
    source, exported = tmp_path / "source.json", tmp_path / "export" / f"limit.{suffix}"
    definition = json.dumps({"name": "Limit", "steps": [build_update("a", {"limit": "AMOUNT"})]})
    source.write_text(definition.replace('"AMOUNT"', LONG_AMOUNT))
    exported.parent.mkdir()
    exported.write_text(definition.replace('"AMOUNT"', ADJACENT_AMOUNT))

    applied = await run_cli(bare_app, "apply", str(source))
    result = await run_cli(bare_app, "export", "Limit", "--to", str(exported.parent))

    assert (applied.exit_code, result.exit_code) == (0, 0), applied.stderr + result.stderr
    assert re.search(rf'limit"?: {LONG_AMOUNT}\b', exported.read_text())


async def test_idempotent_repeat_compares_numbers_by_value(bare_app):
    async def publish_amount(literal):
        query = f"""mutation {{ eventPublish(input: {{name: "paid", idempotencyKey: "k",
            data: {{order: {literal[0]}, amount: {literal[1]}}}}}) {{ userErrors {{ code }} }} }}"""
        return get_error_codes(await execute_query(bare_app, query))

    assert await publish_amount(("4711", LONG_AMOUNT)) == []
    assert await publish_amount(("4711.0", f"{LONG_AMOUNT}0")) == []
    assert await publish_amount(("4711", ADJACENT_AMOUNT)) == ["IDEMPOTENCY_CONFLICT"]


@pytest.mark.parametrize(("amount", "status"), [("45.000", "RUNNING"), ("45.00", "COMPLETED")])
async def test_ambiguous_amount_is_not_auto_approved(app, amount, status):
    rule = {"field": "trigger.amount", "operator": "lessThan", "value": 500}
    review = build_approval("review", "max", {"autoApproveConditions": [rule]})

    instance = await app.run_template(review, data={"amount": amount})

    assert (await instance.read_state())["status"] == status


async def test_ambiguous_literal_in_an_action_is_rejected_on_saving(bare_app, receiver):
    result = await bare_app.save_template(receiver.build_call("call", config={"timeout": "10.000"}))

    assert [error["field"][-1] for error in result["userErrors"]] == ["timeout"]


@pytest.mark.parametrize(("value", "event_key"), [(4711.0, "4711"), ("Zoë", "Zoe\u0308")])
async def test_equal_correlation_key_resumes_the_waiting_step(app, value, event_key):
    instance = await app.run_template(
        build_update("store", {"order": "{{ trigger.order }}"}, to=["wait"]),
        build_event_wait("wait", "paid", "order-{{ variables.order }}"),
        data={"order": value},
    )

    assert_ok(await publish_event(app, "paid", f"order-{event_key}"))

    await instance.wait_for_status("COMPLETED")


@pytest.mark.parametrize(("first", "second"), [(4711.0, "4711"), ("Zoë", "Zoe\u0308")])
async def test_equal_business_key_starts_no_duplicate(app, first, second):
    template_id = await app.publish_template(
        build_task("work", "lee"), businessKey="{{ trigger.order }}"
    )

    instances = [
        await app.start_instance(template_id, {"order": order}) for order in (first, second)
    ]

    assert instances[0].id == instances[1].id
    query = "query($key: String) { instances(filter: {businessKey: $key}) { nodes { id } } }"
    assert (await app.execute_query(query, key=second))["nodes"] == [{"id": instances[0].id}]


async def test_integral_float_is_accepted_as_ticket_number(app):
    instance = await app.run_template(
        build_action("create", "create_ticket", {"title": "Printer"}, to=["update"]),
        build_action(
            "update", "update_ticket", {"ticketId": "{{ trigger.ticket }}", "title": "Toner"}
        ),
        data={"ticket": 1.0},
    )

    assert (await instance.wait_for_status("COMPLETED"))["stepOutputs"]["update"][
        "title"
    ] == "Toner"
