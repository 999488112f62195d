"""Contract tests for the parts of graphql-core's executor that the adapter uses."""

import gc
import weakref

import pytest
from graphql import build_schema, parse
from strawberry.types.graphql import OperationType

from waypost.schema.execution.document_cache import InvalidDocumentError
from waypost.schema.execution.graphql_core_adapter import PreparedOperation

SCHEMA = build_schema("""
    type Query { scale(value: Int!): Int }
    type Subscription { numbers(count: Int!): Int }
""")


class Context:
    factor = 10


async def resolve_scale(root, info, value):
    return value * info.context.factor


def subscribe_to_numbers(root, info, count):
    if count < 0:
        raise ValueError("`count` is negative.")

    async def generate_events():
        for number in range(count):
            yield {"numbers": number}

    return generate_events()


SCHEMA.query_type.fields["scale"].resolve = resolve_scale
SCHEMA.subscription_type.fields["numbers"].subscribe = subscribe_to_numbers
DOCUMENT = parse("""
    query Scale($input: Int!) { scale(value: $input) }
    subscription Numbers($input: Int!) { numbers(count: $input) }
""")


def prepare_operation(name, input, context=None):
    return PreparedOperation(SCHEMA, DOCUMENT, context or Context(), {"input": input}, name)


async def test_query_receives_variables_and_context():
    operation = prepare_operation("Scale", 4)

    assert operation.type is OperationType.QUERY
    assert (await operation.execute()).data == {"scale": 40}


@pytest.mark.parametrize(
    ("name", "input", "fragment"), [("Scale", "four", "$input"), ("Missing", 4, "Missing")]
)
def test_invalid_variable_or_operation_name_raises_before_execution(name, input, fragment):
    with pytest.raises(InvalidDocumentError) as raised:
        prepare_operation(name, input)

    assert fragment in raised.value.errors[0].message


async def test_subscription_events_are_executed_individually():
    operation = prepare_operation("Numbers", 3)

    events = [event async for event in await operation.open_event_stream()]
    results = [await operation.execute_event(event) for event in (events[2], events[0])]

    assert operation.type is OperationType.SUBSCRIPTION
    assert [result.data for result in results] == [{"numbers": 2}, {"numbers": 0}]


async def test_failure_to_open_an_event_stream_raises():
    with pytest.raises(InvalidDocumentError) as raised:
        await prepare_operation("Numbers", -1).open_event_stream()

    assert isinstance(raised.value.errors[0].original_error, ValueError)


async def test_context_is_freed_without_garbage_collection():
    context = Context()
    reference = weakref.ref(context)
    gc.disable()
    try:
        await prepare_operation("Scale", 4, context).execute()
        del context

        assert reference() is None
    finally:
        gc.enable()
