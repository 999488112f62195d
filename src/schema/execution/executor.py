"""Executes operations for every transport, and hides internal errors from callers.

Strawberry defines the schema and its resolvers, but operations run directly on graphql-core's
executor. Strawberry's extension hooks cost more than a small operation does, and it can't share
one subscription event's result between subscribers.
"""

import hashlib
import logging
from collections import OrderedDict
from collections.abc import AsyncGenerator, Collection, Hashable, Sequence
from contextlib import aclosing
from typing import Any

from graphql import GraphQLError
from msgspec import Struct
from strawberry.types import ExecutionResult
from strawberry.types.execution import PreExecutionError
from strawberry.types.graphql import OperationType

from waypost.engine.core.errors import UserError
from waypost.engine.core.json_values import JsonObject, encode_json
from waypost.schema.core.context import Context
from waypost.schema.core.strawberry_adapter import get_graphql_schema
from waypost.schema.execution.document_cache import InvalidDocumentError, get_validated_document
from waypost.schema.execution.graphql_core_adapter import PreparedOperation
from waypost.schema.root import build_schema
from waypost.services.core.outages import get_outage_reason
from waypost.services.core.runtime import Runtime

log = logging.getLogger(__name__)

UNAVAILABLE = "UNAVAILABLE"
MAX_CACHED_EVENT_RESULTS = 256
_ALL_OPERATION_TYPES = tuple(OperationType)


class Operation(Struct, rename="camel"):
    query: str
    variables: JsonObject | None = None
    operation_name: str | None = None
    extensions: JsonObject | None = None


class MethodNotAllowedError(Exception):
    """The operation's type is not in `allowed`, as for a mutation sent with GET."""

    def __init__(self, operation_type: OperationType) -> None:
        self.operation_type = operation_type


async def execute_operation(
    context: Context, operation: Operation, allowed: Collection[OperationType]
) -> ExecutionResult:
    try:
        prepared = _prepare_operation(context, operation, allowed)
    except InvalidDocumentError as error:
        return _build_result(None, error.errors)
    result = await prepared.execute()
    return _build_result(result.data, result.errors)


async def stream_operation(
    context: Context,
    operation: Operation,
    allowed: Collection[OperationType] = _ALL_OPERATION_TYPES,
) -> AsyncGenerator[ExecutionResult]:
    """Yields one result for a query or mutation, and one for each event of a subscription."""
    try:
        prepared = _prepare_operation(context, operation, allowed)
        if prepared.type is not OperationType.SUBSCRIPTION:
            result = await prepared.execute()
            yield _build_result(result.data, result.errors)
            return
        events = await prepared.open_event_stream()
        operation_hash = hashlib.sha256(encode_json(operation)).digest()
        async with aclosing(events):
            async for event in events:
                yield await _resolve_event(context.runtime, prepared, operation_hash, event)
    except InvalidDocumentError as error:
        yield _build_result(None, error.errors)
    except MethodNotAllowedError as error:
        message = f"A {error.operation_type.value} can't be sent this way."
        yield _build_result(None, [GraphQLError(message)])
    except Exception as error:
        yield _build_result(None, [GraphQLError("", original_error=error)])


def _prepare_operation(
    context: Context, operation: Operation, allowed: Collection[OperationType]
) -> PreparedOperation:
    schema = get_graphql_schema(build_schema())
    document = get_validated_document(schema, operation.query, context.runtime.settings)
    prepared = PreparedOperation(
        schema, document, context, operation.variables, operation.operation_name
    )
    if prepared.type not in allowed:
        raise MethodNotAllowedError(prepared.type)
    return prepared


async def _resolve_event(
    runtime: Runtime, prepared: PreparedOperation, operation_hash: bytes, event: Any
) -> ExecutionResult:
    """Executes `prepared` on `event`, or returns the result cached for another subscriber.

    An event has an `identity` only if its fields resolve identically for every subscriber.
    """
    cache: OrderedDict[Hashable, ExecutionResult] = runtime.subscription_results
    identity = getattr(event, "identity", None)
    if identity and (result := cache.get((operation_hash, identity))):
        return result
    raw_result = await prepared.execute_event(event)
    result = _build_result(raw_result.data, raw_result.errors)
    if identity and not result.errors:
        cache[operation_hash, identity] = result
        if len(cache) > MAX_CACHED_EVENT_RESULTS:
            cache.popitem(last=False)
    return result


def format_result(result: ExecutionResult) -> JsonObject:
    if not result.errors:
        return {"data": result.data}
    errors = {"errors": [error.formatted for error in result.errors]}
    return errors if isinstance(result, PreExecutionError) else errors | {"data": result.data}


def _build_result(
    data: JsonObject | None, errors: Sequence[GraphQLError] | None
) -> ExecutionResult:
    if not errors:
        return ExecutionResult(data, None)
    # No error has a `path` if execution never started, as when a variable has the wrong type.
    has_started = data is not None or any(error.path for error in errors)
    return (ExecutionResult if has_started else PreExecutionError)(
        data, [*map(_sanitize_error, errors)]
    )


def _sanitize_error(error: GraphQLError) -> GraphQLError:
    exception = error.original_error
    is_request_error = error.nodes and not error.path
    if exception is None or isinstance(exception, GraphQLError) or is_request_error:
        return error
    message, code = describe_error(exception)
    return GraphQLError(message, error.nodes, path=error.path, extensions={"code": code})


def describe_error(error: Exception) -> tuple[str, str]:
    """Returns the public message and code for `error`. Logs an unexpected error."""
    if isinstance(error, UserError):
        return error.problems[0].message, error.code.value
    if reason := get_outage_reason(error):
        return f"{reason} Try again shortly.", UNAVAILABLE
    log.error("A request failed", exc_info=error)
    return "An internal error occurred. The server's log has the cause.", "INTERNAL_ERROR"
