"""The only module that uses graphql-core's `Executor`, which is not a stable API.

Using it directly allows checking the operation type before execution, and executing a subscription
event once for all its subscribers. `pyproject.toml` pins graphql-core exactly, and
`tests/schema/test_graphql_core_adapter.py` checks each assumption made here.
"""

from collections.abc import AsyncGenerator
from typing import Any

from graphql import DocumentNode, ExecutionResult, GraphQLSchema
from graphql.execution import Executor, create_source_event_stream, execute_subscription_event
from strawberry.execution import optimized_is_awaitable
from strawberry.types.graphql import OperationType
from strawberry.utils.await_maybe import await_maybe

from waypost.schema.execution.document_cache import InvalidDocumentError


class PreparedOperation:
    """One operation of a validated document, with its variables coerced."""

    def __init__(
        self,
        schema: GraphQLSchema,
        document: DocumentNode,
        context: object,
        variables: dict[str, Any] | None,
        operation_name: str | None,
    ) -> None:
        """Raises InvalidDocumentError if `operation_name` or `variables` is invalid."""
        executor = Executor.build(
            schema,
            document,
            context_value=context,
            raw_variable_values=variables,
            operation_name=operation_name,
            is_awaitable=optimized_is_awaitable,  # type: ignore[arg-type]
        )
        if isinstance(executor, list):
            raise InvalidDocumentError(executor)
        # No resolver uses `async_helpers`, and its bound methods put the executor in a reference
        # cycle. Each request body would then stay in memory until a long garbage collection pause.
        executor.async_helpers = None  # type: ignore[assignment]
        self._executor: Executor[Any] = executor
        self.type = OperationType(executor.operation.operation.value)

    async def execute(self) -> ExecutionResult:
        """Executes a query or mutation."""
        execution: Any = self._executor.execute_operation()
        result: ExecutionResult = await await_maybe(execution)
        return result

    async def open_event_stream(self) -> AsyncGenerator[Any]:
        """Returns a subscription's source events. Raises InvalidDocumentError if it can't start."""
        stream: Any = await await_maybe(create_source_event_stream(self._executor))
        if errors := getattr(stream, "errors", None):
            raise InvalidDocumentError(errors)
        events: AsyncGenerator[Any] = stream
        return events

    async def execute_event(self, event: object) -> ExecutionResult:
        """Executes a subscription's selection set on one source event."""
        execution: Any = execute_subscription_event(self._executor.build_per_event_executor(event))
        result: ExecutionResult = await await_maybe(execution)
        return result
