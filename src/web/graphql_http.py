"""GraphQL over HTTP, and over server-sent events."""

import asyncio
from contextlib import aclosing, suppress
from functools import partial

import msgspec
from aiohttp import web
from strawberry.types.execution import PreExecutionError
from strawberry.types.graphql import OperationType

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import JsonObject, encode_json, parse_json
from waypost.schema.core.context import Context
from waypost.schema.execution.executor import (
    UNAVAILABLE,
    MethodNotAllowedError,
    Operation,
    execute_operation,
    format_result,
    stream_operation,
)
from waypost.services.identity.authentication import authenticate_secret
from waypost.web import graphql_socket
from waypost.web.credentials import get_request_secret
from waypost.web.requests import RUNTIME, build_json_response, read_body
from waypost.web.streams import SLOW_CONSUMER_MESSAGE, get_origin, track_stream, write_with_timeout

GRAPHQL_RESPONSE = "application/graphql-response+json"
EVENT_STREAM = "text/event-stream"
HEARTBEAT_SECONDS = 12
_COMPLETE_EVENT = b"event: complete\ndata:\n\n"
_OPERATION_TYPES_BY_METHOD = {
    "GET": (OperationType.QUERY,),
    "POST": (OperationType.QUERY, OperationType.MUTATION),
}

routes = web.RouteTableDef()


@routes.post("/graphql")
@routes.get("/graphql", allow_head=False)
async def handle_graphql(request: web.Request) -> web.StreamResponse:
    if request.headers.get("Upgrade", "").lower() == "websocket":
        return await graphql_socket.serve_websocket(request)
    runtime = request.app[RUNTIME]
    authenticate = partial(authenticate_secret, runtime, get_request_secret(request))
    context = Context(runtime, await authenticate(), authenticate, partial(get_origin, request))
    operation = await _parse_operation(request)
    accept_header = request.headers.get("Accept", "")
    if accept_header.startswith(EVENT_STREAM):
        return await _serve_event_stream(request, context, operation)
    try:
        result = await execute_operation(
            context, operation, _OPERATION_TYPES_BY_METHOD[request.method]
        )
    except MethodNotAllowedError as error:
        if error.operation_type is OperationType.MUTATION:
            raise web.HTTPMethodNotAllowed(
                "GET", ["POST"], text="A mutation requires POST."
            ) from None
        if EVENT_STREAM in accept_header:
            return await _serve_event_stream(request, context, operation)
        message = "A subscription needs a WebSocket, or `Accept: text/event-stream`."
        raise UserError(ErrorCode.INVALID_INPUT, message) from None
    content_type = GRAPHQL_RESPONSE if GRAPHQL_RESPONSE in accept_header else "application/json"
    status = 200
    if result.errors:
        if any((error.extensions or {}).get("code") == UNAVAILABLE for error in result.errors):
            status = 503
        elif isinstance(result, PreExecutionError) and content_type == GRAPHQL_RESPONSE:
            status = 400
    return build_json_response(format_result(result), status, content_type)


async def _parse_operation(request: web.Request) -> Operation:
    limits = request.app[RUNTIME].settings.limits
    if request.method == "GET":
        payload = {
            name: parse_json(text, limits) if name in ("variables", "extensions") else text
            for name, text in request.query.items()
        }
    elif request.content_type == "application/json":
        payload = parse_json(await read_body(request), limits)
    else:
        raise web.HTTPUnsupportedMediaType(text="Send `Content-Type: application/json`.")
    try:
        return msgspec.convert(payload, Operation)
    except msgspec.ValidationError as error:
        raise UserError(
            ErrorCode.INVALID_INPUT, f"This is not a GraphQL request: {error}"
        ) from None


async def _serve_event_stream(
    request: web.Request, context: Context, operation: Operation
) -> web.StreamResponse:
    """The "distinct connections" mode of the GraphQL over SSE protocol."""
    context.is_streaming = True
    headers = {"Content-Type": EVENT_STREAM, "Cache-Control": "no-store"}
    response = web.StreamResponse(headers=headers | {"X-Accel-Buffering": "no"})
    allowed_types = (*_OPERATION_TYPES_BY_METHOD[request.method], OperationType.SUBSCRIPTION)

    async def relay_results() -> None:
        async with aclosing(stream_operation(context, operation, allowed_types)) as results:
            async for result in results:
                await write_with_timeout(
                    request, response.write, _format_event(format_result(result))
                )

    with suppress(ConnectionError), track_stream(request):
        await response.prepare(request)
        relay_task = asyncio.create_task(relay_results())
        final_events = _COMPLETE_EVENT
        try:
            # A write is the only way to detect that an idle client has disconnected.
            while not relay_task.done():
                await write_with_timeout(request, response.write, b":\n\n")
                await asyncio.wait([relay_task], timeout=HEARTBEAT_SECONDS)
            await relay_task
        except TimeoutError:
            error = {
                "message": SLOW_CONSUMER_MESSAGE,
                "extensions": {"code": ErrorCode.SLOW_CONSUMER},
            }
            final_events = _format_event({"errors": [error]}) + final_events
        finally:
            relay_task.cancel()
            await asyncio.gather(relay_task, return_exceptions=True)
        await response.write(final_events)
    return response


def _format_event(payload: JsonObject) -> bytes:
    return b"event: next\ndata: %b\n\n" % encode_json(payload)
