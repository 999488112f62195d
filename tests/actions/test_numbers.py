"""The numbers that users' Python actions receive and return."""

import pytest

from waypost.engine.core.json_values import decode_json, dump_json

LONG_AMOUNT = "99999999999999.99"
ACTIONS = """
from typing import Any

class Payment(BaseModel, strict=True):
    amount: decimal.Decimal
    due: datetime.date
    extra: Any = None

@action
def pay(config: Payment, context: ActionContext):
    amount = context.trigger["amount"]
    return {"config": config, "echo": (amount,), "text": str(amount), "half": amount * 0.5}

class Line(BaseModel):
    price: float = 0
    quantity: int = 0
    total: decimal.Decimal = 0
    label: str = ""

class Order(BaseModel):
    lines: list[Line]

@action
def order(config: Order, context: ActionContext):
    return config.lines[0].label
"""


@pytest.fixture
def actions(create_action_runner, write_module):
    return create_action_runner([write_module(ACTIONS)])


async def test_action_receives_and_returns_every_digit(actions):
    amount = decode_json(LONG_AMOUNT)

    output = await actions.run_action(
        "pay",
        amount=amount,
        due="2027-03-01",
        extra=amount,
        context={"trigger": {"amount": amount}},
    )

    assert output["config"]["amount"] == output["text"] == LONG_AMOUNT
    assert dump_json(output["config"]["extra"]) == dump_json(output["echo"][0]) == LONG_AMOUNT
    assert output["half"] == pytest.approx(5e13)


@pytest.mark.parametrize("field", ["price", "quantity", "total"])
async def test_ambiguous_text_is_invalid_for_a_number_field(actions, field):
    failure = await actions.expect_failure("order", lines=[{field: "45.000"}])

    assert failure.error.code == "INVALID_ACTION_CONFIG"
    assert "parse_number" in failure.error.message


async def test_ambiguous_text_is_valid_for_a_text_field(actions):
    output = await actions.run_action("order", lines=[{"label": "45.000", "price": "45.00"}])

    assert output == {"result": "45.000"}
