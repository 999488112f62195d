"""The only module that uses Strawberry's private API.

`pyproject.toml` pins Strawberry exactly, and `tests/schema/test_strawberry_adapter.py` checks each
assumption made here.
"""

from collections.abc import AsyncGenerator, Mapping
from datetime import timedelta
from enum import Enum
from typing import Any, Protocol

import strawberry
from graphql import GraphQLError, GraphQLSchema
from strawberry.http.exceptions import WebSocketDisconnected
from strawberry.subscriptions.protocols.graphql_transport_ws.handlers import (
    BaseGraphQLTransportWSHandler,
    Operation,
)
from strawberry.subscriptions.protocols.graphql_transport_ws.types import SubscribeMessage
from strawberry.types import ExecutionResult
from strawberry.types.execution import PreExecutionError

from waypost.engine.core.errors import ErrorCode


def get_graphql_schema(schema: strawberry.Schema) -> GraphQLSchema:
    """Returns the underlying graphql-core schema, on which operations are executed directly."""
    return schema._schema


def set_enum_descriptions(enum_type: type[Enum], descriptions: Mapping[str, str]) -> None:
    """Sets the description of each value of a registered enum, by value name.

    The public `strawberry.enum_value` must appear in the enum's own class body, and the engine,
    which defines most of the enums, does not depend on Strawberry.
    """
    for value in enum_type.__strawberry_definition__.values:  # type: ignore[attr-defined]
        value.description = descriptions[value.name]


class WebSocketConnection(Protocol):
    """The methods that Strawberry's protocol handler calls on its view, socket and schema."""

    async def on_ws_connect(self, context: dict[str, Any]) -> Any: ...

    async def stream(
        self, query: str, variable_values: Any, operation_name: Any, **options: Any
    ) -> AsyncGenerator[ExecutionResult]: ...

    def iter_json(self) -> AsyncGenerator[object]: ...

    async def send_json(self, message: Mapping[str, object]) -> None: ...

    async def close(self, code: int, reason: str) -> None: ...


async def serve_graphql_transport_ws(
    connection: WebSocketConnection, init_timeout: timedelta, max_operations: int
) -> None:
    """Runs the `graphql-transport-ws` protocol on `connection` until it closes."""
    delegate: Any = connection
    handler = _ProtocolHandler(
        view=delegate,
        websocket=delegate,
        context={},
        root_value=None,
        schema=delegate,
        connection_init_wait_timeout=init_timeout,
        max_subscriptions_per_connection=max_operations,
    )
    await handler.handle()


class _ProtocolHandler(BaseGraphQLTransportWSHandler[Any, None]):
    async def handle_subscribe(self, message: SubscribeMessage) -> None:
        """Reports the operation limit with `CONCURRENCY_LIMIT`; Strawberry's error has no code."""
        id = message.get("id")
        is_new = isinstance(id, str) and id not in self.operations
        if not (is_new and await self._is_operation_limit_reached()):
            await super().handle_subscribe(message)
            return
        text = (
            f"This connection has {self.max_subscriptions_per_connection} operations open, "
            "which is the limit (WAYPOST_MAX_SUBSCRIPTIONS)."
        )
        error = GraphQLError(text, extensions={"code": ErrorCode.CONCURRENCY_LIMIT})
        await self.send_message({"id": id, "type": "error", "payload": [error.formatted]})

    async def _send_result_stream(
        self, operation: Operation[Any, None], result_source: Any
    ) -> None:
        """Ends a failed operation with an `error` message, even after some results.

        Strawberry would send `complete`, which tells the client that it has received every event.
        It would also close the socket, with all its other operations, on a syntax error.
        """
        async for result in result_source:
            if isinstance(result, PreExecutionError):
                await operation.send_initial_errors(result.errors or [])
                return
            await operation.send_next(result)

    async def handle_task_exception(self, error: Exception) -> None:
        """Logs `error`, unless it only means that the client disconnected."""
        if not isinstance(error, WebSocketDisconnected):
            await super().handle_task_exception(error)
