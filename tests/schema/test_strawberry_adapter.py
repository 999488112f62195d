"""Contract tests for the private parts of Strawberry that the adapter uses."""

import asyncio
from datetime import timedelta
from enum import Enum

import pytest
import strawberry
from graphql import GraphQLError, graphql_sync, parse
from strawberry.types import ExecutionResult
from strawberry.types.execution import PreExecutionError

from waypost.schema.core.strawberry_adapter import (
    get_graphql_schema,
    serve_graphql_transport_ws,
    set_enum_descriptions,
)


def test_underlying_schema_executes_resolvers_and_has_enum_descriptions():
    @strawberry.enum
    class Color(Enum):
        RED = "red"

    @strawberry.type
    class Query:
        @strawberry.field
        def color(self) -> Color:
            return Color.RED

    set_enum_descriptions(Color, {"RED": "The color red."})
    schema = get_graphql_schema(strawberry.Schema(Query))

    assert graphql_sync(schema, "{ color }").data == {"color": "RED"}
    assert schema.type_map["Color"].values["RED"].description == "The color red."


class FakeConnection:
    """An in-memory `WebSocketConnection`. Each operation yields what `results` has for its text."""

    def __init__(self):
        self.incoming, self.outgoing = asyncio.Queue(), asyncio.Queue()
        self.results = {}
        self.close_code = None

    async def on_ws_connect(self, context):
        return context["connection_params"]

    async def stream(self, query, variable_values, operation_name, **options):
        async def generate_results():
            for result in self.results[query]:
                yield result
            await asyncio.Event().wait()

        return generate_results()

    async def iter_json(self):
        while message := await self.incoming.get():
            yield message

    async def send_json(self, message):
        self.outgoing.put_nowait(message)

    async def close(self, code, reason):
        self.close_code = code

    def start_operation(self, id, *results):
        self.results[id] = results
        self.incoming.put_nowait({"type": "subscribe", "id": id, "payload": {"query": id}})

    async def receive_message(self):
        return await asyncio.wait_for(self.outgoing.get(), timeout=10)


@pytest.fixture
async def connection():
    """An acknowledged connection with a limit of one operation."""
    connection = FakeConnection()
    server = asyncio.create_task(serve_graphql_transport_ws(connection, timedelta(seconds=10), 1))
    connection.incoming.put_nowait({"type": "connection_init", "payload": {"key": "value"}})
    acknowledgement = await connection.receive_message()
    assert acknowledgement == {"type": "connection_ack", "payload": {"key": "value"}}
    yield connection
    connection.incoming.put_nowait(None)
    await server


async def test_failure_after_a_result_sends_an_error_message(connection):
    failure = PreExecutionError(None, [GraphQLError("Revoked.")])
    connection.start_operation("1", ExecutionResult({"count": 1}, None), failure)

    assert (await connection.receive_message())["payload"] == {"data": {"count": 1}}
    assert await connection.receive_message() == {
        "id": "1",
        "type": "error",
        "payload": [{"message": "Revoked."}],
    }


async def test_syntax_error_leaves_the_socket_open(connection):
    with pytest.raises(GraphQLError) as raised:
        parse("{")
    connection.start_operation("1", PreExecutionError(None, [raised.value]))

    assert (await connection.receive_message())["type"] == "error"
    assert connection.close_code is None


async def test_operation_over_the_limit_gets_concurrency_limit(connection):
    connection.start_operation("1")
    connection.start_operation("2")

    message = await connection.receive_message()

    assert (message["id"], message["type"]) == ("2", "error")
    assert message["payload"][0]["extensions"] == {"code": "CONCURRENCY_LIMIT"}
