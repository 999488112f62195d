"""The errors and notifications that a requester gets for a conflict or a failure."""

from support.templates import build_approval, build_task, build_update


async def test_idempotency_conflict_names_the_first_instance(app):
    template_id = await app.publish_template(build_task("t", "lee"))
    first = await app.start_instance(template_id, {"amount": 1}, idempotencyKey="k")

    result = await app.execute_query(
        """mutation($input: InstanceStartInput!) {
            instanceStart(input: $input) { userErrors { code details } } }""",
        "ana",
        input={"templateId": template_id, "data": {"amount": 2}, "idempotencyKey": "k"},
    )

    assert result["userErrors"] == [
        {"code": "IDEMPOTENCY_CONFLICT", "details": {"instanceId": first.id}}
    ]


async def test_failure_notification_omits_the_error_message(app):
    await app.run_template(
        build_update("price", {"total": "{{ variables.rate * 2 }}"}), name="Quote"
    )

    result = await app.execute_query("{ notifications { nodes { message } } }", "ana")

    assert result["nodes"] == [
        {"message": "Quote has stopped at price. Open the request for details."}
    ]


async def test_rejection_notification_quotes_the_comment(app):
    instance = await app.run_template(build_approval("review", "lee"), name="Quote")
    await instance.decide_approval("review", "lee", "REJECTED", "Too expensive.")

    result = await app.execute_query("{ notifications { nodes { message } } }", "ana")

    assert result["nodes"] == [
        {"message": "Quote has stopped at review. review was rejected. Too expensive."}
    ]
