"""Access to an instance, or permission to start one, discloses nothing beyond it."""

import json
from base64 import urlsafe_b64encode

import pytest

from support.harness import GraphQLErrors, assert_ok, get_error_codes
from support.selections import SCHEMA, build_full_selection
from support.templates import build_action, build_step, build_task, build_update

# Appears only in the actions' configuration.
CONFIG_MARKER = "backstage"
SECRET = "the-suppliers-key"


@pytest.mark.settings(max_query_cost=10**12)
async def test_action_configuration_is_hidden_without_view_templates(app):
    await app.add_person("omar", roles=["operator"])
    assert_ok(
        await app.execute_mutation(
            "roleCreate", input={"name": "a", "permissions": ["workflows.viewAudit"]}
        )
    )
    await app.add_person("aud", roles=["a"])
    assert_ok(await app.execute_mutation("secretSet", input={"name": "KEY", "value": SECRET}))
    url, headers = f"{app.receiver.url}/{CONFIG_MARKER}", {"X-Key": "{{ secrets.KEY }}"}
    call = {"url": url, "headers": headers, "body": {"note": CONFIG_MARKER}}
    webhook = {"actionType": "webhook", "actionConfig": call}
    mail = {"to": f"{CONFIG_MARKER}@example.com", "subject": CONFIG_MARKER, "body": CONFIG_MARKER}
    app.receiver.statuses[CONFIG_MARKER] = [400] * 9
    child = await app.publish_template(build_update("nothing"))
    edges_to_last = {"onError": ["last"], "to": ["last"]}
    instance = await app.run_template(
        build_update("begin", to=["look", "call", "each", "mail", "broken", "ticket", "child"]),
        build_task("look", "lee"),
        build_action("call", "webhook", call, compensate=webhook, **edges_to_last),
        build_step("each", "FOR_EACH", {"items": [1], **webhook}, **edges_to_last),
        build_action("mail", "send_email", mail, **edges_to_last),
        build_action(
            "broken", "webhook", {"url": f"{url}/{{{{ trigger.missing }}}}"}, **edges_to_last
        ),
        build_action(
            "ticket", "create_ticket", {"title": "Help", "assignee": CONFIG_MARKER}, **edges_to_last
        ),
        build_step("child", "SUB_WORKFLOW", {"template": child, "data": {"note": CONFIG_MARKER}}),
        build_update("last", join="each"),
    )
    await app.wait_until_idle()
    selection = build_full_selection(SCHEMA.type_map["Instance"], depth=6)
    queries = [
        f'{{ instance(id: "{instance.id}") {selection} }}',
        "{ notifications { nodes { subject message } } }",
    ]

    async def read_instance(by):
        return json.dumps([await app.execute_query(query, by) for query in queries])

    for by in ("ana", "lee", "omar"):
        response = await read_instance(by)
        assert "HTTP_ERROR" in response
        assert CONFIG_MARKER not in response, by
    log = json.dumps(
        await app.execute_query("{ auditEntries(first: 200) { nodes { details } } }", "aud")
    )
    assert CONFIG_MARKER not in log
    admin_response = await read_instance("admin")
    assert CONFIG_MARKER in admin_response
    assert SECRET not in admin_response + log


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"body": "{{ trigger.n + 'backstage' }}"}, 'In body: "…" is not a number.'),
        ({"body": {CONFIG_MARKER: "{{ trigger['a b'] + 1 }}"}}, 'In body: "x" is not a number.'),
        (
            {"headers": {CONFIG_MARKER: "{{ trigger['c d'] ~ 'backstage' }}"}},
            'In headers: trigger["c d"] is missing.',
        ),
    ],
)
async def test_expression_error_omits_action_configuration(app, config, message):
    call = build_action("call", "webhook", {"url": app.receiver.url, **config})
    instance = await app.run_template(call, data={"n": 1, "a b": "x"})
    errors = "errorMessage stepExecutions { nodes { error { message trace } } }"
    query = f'{{ instance(id: "{instance.id}") {{ {errors} }} }}'

    response = await app.execute_query(query, "ana")
    assert response["errorMessage"].startswith(message)
    assert CONFIG_MARKER not in json.dumps(response)
    assert CONFIG_MARKER in json.dumps(await app.execute_query(query, "admin"))


async def test_business_key_does_not_disclose_another_users_instance(app):
    triggers = [{"type": "MANUAL"}, {"type": "API"}]
    template = await app.publish_template(
        build_task("look", "lee"), businessKey="{{ trigger.order }}", triggers=triggers
    )
    await app.start_instance(template, {"order": "7", "salary": 90_000})
    key = {"name": "shop", "role": "member"}
    app.tokens["shop"] = assert_ok(
        await app.execute_mutation("apiKeyCreate", returning="secret", input=key)
    )["secret"]

    async def post_trigger(by):
        url, headers = f"{app.url}/api/workflow/api/trigger/{template}", {"Idempotency-Key": "k"}
        body = {"data": {"order": "7"}}
        async with app.http.post(
            url, json=body, headers=app.get_auth_headers(by) | headers
        ) as response:
            return response.status

    # An API key may signal the existing instance, but its idempotency key must not return it.
    assert await post_trigger("shop") == 202
    repeated_start = await app.try_start(template, {"order": "7"}, "shop", idempotencyKey="k")
    assert (repeated_start["instance"], get_error_codes(repeated_start)) == (
        None,
        ["ALREADY_EXISTS"],
    )
    assert await post_trigger("fay") == 409


@pytest.mark.parametrize("name", ["instances", "notifications", "tokens", "auditEntries"])
async def test_cursor_with_out_of_range_timestamp_is_invalid_input(bare_app, name):
    out_of_range_cursor = urlsafe_b64encode(b'["0001-01-01T00:00:00+23:00","a"]').decode()

    with pytest.raises(GraphQLErrors) as raised:
        await bare_app.execute_query(
            f'{{ {name}(after: "{out_of_range_cursor}") {{ totalCount }} }}'
        )

    assert raised.value.codes == ["INVALID_INPUT"]
