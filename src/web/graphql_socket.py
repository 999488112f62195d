"""GraphQL over WebSocket: Strawberry's `graphql-transport-ws`, with Waypost's credentials."""

from collections.abc import AsyncGenerator, Mapping
from datetime import timedelta
from functools import partial
from typing import Any

from aiohttp import WSMsgType, web
from graphql import GraphQLError
from multidict import CIMultiDict
from strawberry.exceptions import ConnectionRejectionError
from strawberry.http.exceptions import WebSocketDisconnected
from strawberry.subscriptions import GRAPHQL_TRANSPORT_WS_PROTOCOL
from strawberry.types import ExecutionResult
from strawberry.types.execution import PreExecutionError
from strawberry.types.unset import UNSET

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import dump_json, parse_json
from waypost.schema.core.context import Context
from waypost.schema.core.strawberry_adapter import serve_graphql_transport_ws
from waypost.schema.execution import executor
from waypost.services.identity.authentication import authenticate_secret
from waypost.web.credentials import get_header_secret, get_request_secret
from waypost.web.requests import RUNTIME
from waypost.web.streams import SLOW_CONSUMER_MESSAGE, get_origin, track_stream, write_with_timeout

INIT_TIMEOUT = timedelta(seconds=10)
HEARTBEAT_SECONDS = 30
TRY_AGAIN_LATER = 1013
BAD_MESSAGE = 4400


async def serve_websocket(request: web.Request) -> web.StreamResponse:
    settings = request.app[RUNTIME].settings
    socket = web.WebSocketResponse(
        protocols=[GRAPHQL_TRANSPORT_WS_PROTOCOL],
        heartbeat=HEARTBEAT_SECONDS,
        max_msg_size=settings.max_request_bytes,
        compress=False,
    )
    try:
        await socket.prepare(request)
    except ConnectionError:
        return web.Response()
    except UnicodeError:
        # aiohttp quotes an invalid header in its error response, and fails if that is not UTF-8.
        raise web.HTTPBadRequest(text="The WebSocket handshake is malformed.") from None
    if socket.ws_protocol is None:
        await socket.close(code=4406, message=b"Use the graphql-transport-ws subprotocol.")
        return socket
    with track_stream(request):
        await serve_graphql_transport_ws(
            _SocketAdapter(request, socket), INIT_TIMEOUT, settings.max_subscriptions
        )
    return socket


class _SocketAdapter:
    """Implements `WebSocketConnection` on an aiohttp socket, with authentication."""

    def __init__(self, request: web.Request, socket: web.WebSocketResponse) -> None:
        self._request = request
        self._socket = socket
        self._runtime = request.app[RUNTIME]
        self._secret: str | None = None

    async def on_ws_connect(self, context: dict[str, Any]) -> Any:
        parameters = context["connection_params"].items()
        headers = CIMultiDict((name, value) for name, value in parameters if isinstance(value, str))
        try:
            self._secret = get_header_secret(headers) or get_request_secret(self._request)
            await authenticate_secret(self._runtime, self._secret)
        except UserError:
            raise ConnectionRejectionError from None
        except Exception as error:
            await self.close(TRY_AGAIN_LATER, executor.describe_error(error)[0])
            raise WebSocketDisconnected from None
        return UNSET

    async def stream(
        self, query: str, variable_values: Any, operation_name: Any, **_: Any
    ) -> AsyncGenerator[ExecutionResult]:
        authenticate = partial(authenticate_secret, self._runtime, self._secret)
        try:
            actor = await authenticate()
        except Exception as error:
            return _yield_error(*executor.describe_error(error))
        context = Context(
            self._runtime, actor, authenticate, partial(get_origin, self._request), True
        )
        return executor.stream_operation(
            context, executor.Operation(query, variable_values, operation_name)
        )

    async def iter_json(self) -> AsyncGenerator[object]:
        async for frame in self._socket:
            if frame.type is WSMsgType.ERROR:
                return
            try:
                message = parse_json(frame.data, self._runtime.settings.limits)
            except UserError as error:
                await self.close(BAD_MESSAGE, str(error))
                return
            yield message

    async def send_json(self, message: Mapping[str, object]) -> None:
        try:
            await write_with_timeout(self._request, self._socket.send_str, dump_json(message))
        except TimeoutError:
            await self.close(TRY_AGAIN_LATER, f"{ErrorCode.SLOW_CONSUMER}: {SLOW_CONSUMER_MESSAGE}")
            raise WebSocketDisconnected from None
        except (ConnectionError, RuntimeError) as error:
            raise WebSocketDisconnected from error

    async def close(self, code: int, reason: str) -> None:
        # A close frame's reason is limited to 123 bytes.
        await self._socket.close(code=code, message=reason.encode("ascii", "replace")[:123])


async def _yield_error(message: str, code: str) -> AsyncGenerator[ExecutionResult]:
    yield PreExecutionError(None, [GraphQLError(message, extensions={"code": code})])
