"""`Instance.retryable` predicts whether `instanceRetry` is accepted."""

import pytest

from support.harness import assert_ok
from support.templates import FINANCE, build_approval, build_update

FAILING_FIELDS = {"price": "{{ trigger.rate * 2 }}"}


async def assert_retryable(instance, expected):
    assert await instance.query_fields("retryable") == {"retryable": expected}
    assert ((await instance.send_command("Retry"))["userErrors"] == []) is expected


@pytest.mark.parametrize(("is_compensated", "expected"), [(False, True), (True, False)])
async def test_failed_instance_is_retryable_unless_compensated(app, is_compensated, expected):
    instance = await app.run_template(
        build_update("price", FAILING_FIELDS),
        data={"rate": "high"},
        compensateOnFailure=is_compensated,
    )
    await instance.wait_for_status("FAILED", "EXPRESSION_FAILED")

    await assert_retryable(instance, expected)


async def test_cancelling_instance_is_retryable_after_compensation_fails(app):
    compensation = {"actionType": "update_field", "actionConfig": {"fields": FAILING_FIELDS}}
    book = build_update("book", {"booked": True}, compensate=compensation, to=["check"])
    instance = await app.run_template(book, build_approval("check", FINANCE), data={"rate": "high"})
    await assert_retryable(instance, False)

    assert_ok(await instance.send_command("Cancel"))

    await assert_retryable(instance, True)
