"""Correcting a variable and retrying, through the API."""

from support.harness import assert_ok
from support.templates import build_update


async def test_retry_sends_corrected_variable_under_new_key(app):
    app.receiver.statuses["post"] = [404]
    instance = await app.run_template(
        build_update("record", {"account": "wrong"}, to=["post"]),
        app.receiver.build_call("post", {"account": "{{ variables.account }}"}),
    )
    await instance.wait_for_status("FAILED", "HTTP_ERROR")
    assert await instance.query_fields("correctableVariables") == {
        "correctableVariables": ["account"]
    }
    assert await instance.query_fields("correctableVariables", "ana") == {
        "correctableVariables": []
    }

    error_info = await app.execute_mutation(
        "instanceCorrectVariable", id=instance.id, name="acount", value="right"
    )
    (error,) = error_info["userErrors"]
    assert (error["code"], error["field"]) == ("INVALID_INPUT", ["name"])
    assert error["message"].endswith("Did you mean `account`?")

    assert_ok(
        await app.execute_mutation(
            "instanceCorrectVariable", id=instance.id, name="account", value="right"
        )
    )
    assert_ok(await instance.send_command("Retry"))
    await instance.wait_for_status()
    first, second = app.receiver.get_requests("post")
    assert second.body == {"account": "right"}
    assert first.headers["Idempotency-Key"] != second.headers["Idempotency-Key"]
    assert await instance.query_fields("correctableVariables") == {"correctableVariables": []}


async def test_retry_with_corrected_input_first_compensates_call_with_unknown_outcome(app):
    app.receiver.statuses["grant"] = [504]
    body = {"user": "{{ variables.user }}"}
    compensation = app.receiver.build_call("revoke", body)["config"]
    instance = await app.run_template(
        build_update("record", {"user": "ana"}, to=["grant"]),
        app.receiver.build_call("grant", body) | {"compensate": compensation},
    )
    await instance.wait_for_status("FAILED", "HTTP_ERROR")
    await app.restart_server()

    assert_ok(
        await app.execute_mutation(
            "instanceCorrectVariable", id=instance.id, name="user", value="lee"
        )
    )
    assert_ok(await instance.send_command("Retry"))
    await instance.wait_for_status()

    assert [call.body["user"] for call in app.receiver.get_requests("grant")] == ["ana", "lee"]
    assert [call.body["user"] for call in app.receiver.get_requests("revoke")] == ["ana"]
