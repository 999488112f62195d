"""The `secretNames` query, which the designer uses."""

import pytest

from support.harness import assert_ok


@pytest.mark.parametrize(
    ("action_type", "expected"), [("webhook", ["ERP_TOKEN"]), ("update_field", []), ("unknown", [])]
)
async def test_designer_reads_the_names_that_an_action_can_use(app, action_type, expected):
    await app.add_person("dee", roles=["designer"])
    assert_ok(
        await app.execute_mutation("secretSet", input={"name": "ERP_TOKEN", "value": "value"})
    )

    names = await app.execute_query(
        "query($type: String!) { secretNames(actionType: $type) }", "dee", type=action_type
    )

    assert names == expected
