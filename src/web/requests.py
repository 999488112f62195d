"""Helpers for all routes: application keys, authentication, body reading and error responses."""

import asyncio
from http import HTTPStatus

from aiohttp import web
from aiohttp.typedefs import Handler

from waypost.compression import UnsupportedEncodingError, decompress_body
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import Json, encode_json
from waypost.jobs.supervisor import Supervisor
from waypost.schema.execution.executor import UNAVAILABLE, describe_error
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.identity.authentication import authenticate_secret
from waypost.web.credentials import get_request_secret

RUNTIME = web.AppKey("runtime", Runtime)
# This process's worker, if it has one.
WORKER: web.AppKey[Supervisor | None] = web.AppKey("worker")

_HTTP_STATUS_BY_ERROR_CODE = {
    ErrorCode.UNAUTHENTICATED: 401,
    ErrorCode.INVALID_SIGNATURE: 401,
    ErrorCode.FORBIDDEN: 403,
    ErrorCode.NOT_FOUND: 404,
    ErrorCode.ALREADY_EXISTS: 409,
    ErrorCode.IDEMPOTENCY_CONFLICT: 409,
    ErrorCode.TEMPLATE_NOT_AVAILABLE: 409,
    ErrorCode.DATA_TOO_LARGE: 413,
    ErrorCode.RATE_LIMITED: 429,
    ErrorCode.CONCURRENCY_LIMIT: 429,
}


async def authenticate_request(request: web.Request) -> Actor:
    return await authenticate_secret(request.app[RUNTIME], get_request_secret(request))


async def read_body(request: web.Request) -> bytes:
    """Returns the decompressed body. Enforces `max_request_bytes` and `client_timeout_seconds`."""
    max_bytes = request.app[RUNTIME].settings.max_request_bytes
    body = await _read_raw_body(request)
    if body and (encoding := request.headers.get("Content-Encoding")):
        try:
            body = decompress_body(body, encoding, max_bytes)
        except UnsupportedEncodingError as error:
            raise web.HTTPUnsupportedMediaType(text=str(error)) from None
        except ValueError as error:
            raise UserError(ErrorCode.INVALID_INPUT, str(error)) from None
    if body is None:
        message = (
            f"The request is larger than {max_bytes:,} bytes (4 times WAYPOST_MAX_DATA_BYTES)."
        )
        raise UserError(ErrorCode.DATA_TOO_LARGE, message)
    return body


async def _read_raw_body(request: web.Request) -> bytes | None:
    """Returns None if the body exceeds `max_request_bytes`."""
    try:
        if request.content.is_eof():
            return await request.read()
        async with asyncio.timeout(request.app[RUNTIME].settings.client_timeout_seconds):
            return await request.read()
    except web.HTTPRequestEntityTooLarge:
        return None
    except TimeoutError:
        text = "Reading the body timed out (WAYPOST_CLIENT_TIMEOUT_SECONDS)."
        raise web.HTTPRequestTimeout(text=text) from None
    except web.RequestPayloadError, ConnectionError:
        raise UserError(ErrorCode.INVALID_INPUT, "The body is truncated.") from None


def build_json_response(
    value: Json, status: int = 200, content_type: str = "application/json"
) -> web.Response:
    return web.Response(
        body=encode_json(value), status=status, content_type=content_type, charset="utf-8"
    )


@web.middleware
async def handle_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPException as error:
        if error.status < 400:
            raise
        code = HTTPStatus(error.status).name
        response = _build_error_response(
            request, error.status, code, error.text or error.reason, error
        )
        for name in ("Allow", "Retry-After"):
            if name in error.headers:
                response.headers[name] = error.headers[name]
        return response
    except Exception as error:
        message, code = describe_error(error)
        if isinstance(error, UserError):
            status = _HTTP_STATUS_BY_ERROR_CODE.get(error.code, 400)
        else:
            status = 503 if code == UNAVAILABLE else 500
        return _build_error_response(request, status, code, message, error)


def _build_error_response(
    request: web.Request, status: int, code: str, message: str, error: Exception
) -> web.Response:
    body: Json
    if request.path == "/graphql":
        body = {"errors": [{"message": message, "extensions": {"code": code}}]}
    else:
        phrase = HTTPStatus(status).phrase
        body = {"error": phrase, "errorCode": code, "message": message, "statusCode": status}
        if isinstance(error, UserError) and any(problem.path for problem in error.problems):
            body["details"] = [
                {"field": problem.path, "message": problem.message} for problem in error.problems
            ]
    response = build_json_response(body, status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, UserError) and (
        retry_after := error.problems[0].details.get("retryAfter")
    ):
        response.headers["Retry-After"] = str(retry_after)
    if status == 503:
        response.headers["Retry-After"] = "1"
    return response
