"""Attachment upload and download routes. Both stream the content in chunks."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import quote

from aiohttp import BodyPartReader, MultipartReader, web
from aiohttp.http_exceptions import HttpProcessingError

from waypost.compression import parse_content_codings
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import JsonObject
from waypost.services.attachments import uploads
from waypost.services.attachments.lifecycle import stream_content
from waypost.services.attachments.uploads import get_content_type
from waypost.services.core.actors import build_not_found_error
from waypost.store.db.pagination import PageRequest
from waypost.store.models.attachments import Attachment, AttachmentStatus
from waypost.web.form_data import get_header_parameter
from waypost.web.requests import RUNTIME, authenticate_request, build_json_response

log = logging.getLogger(__name__)
routes = web.RouteTableDef()

# A client must send or receive this many bytes within each `client_timeout_seconds`.
CHUNK_BYTES = 256 * 2**10
_USAGE_HINT = "Send one file as multipart/form-data, as `curl -F file=@report.pdf` does."


@routes.post("/api/attachments")
@routes.post("/api/attachments/WORKFLOW/{instance_id}")
async def handle_upload(request: web.Request) -> web.Response:
    runtime, actor = request.app[RUNTIME], await authenticate_request(request)
    instance_id = request.match_info.get("instance_id")
    await uploads.authorize_upload(runtime, actor, instance_id)
    if request.content_type != "multipart/form-data":
        raise web.HTTPUnsupportedMediaType(text=_USAGE_HINT)
    if parse_content_codings(request.headers.get("Content-Encoding", "")):
        raise web.HTTPUnsupportedMediaType(text=f"An upload must not be compressed. {_USAGE_HINT}")
    async with _translate_read_errors(request):
        parts = await request.multipart()
        part = await _find_next_file(parts)
    if part is None:
        raise UserError(ErrorCode.INVALID_INPUT, f"The request holds no file. {_USAGE_HINT}")
    chunks = _iter_chunks(request, parts, part)
    attachment = await uploads.upload_attachment(
        runtime, actor, instance_id, _get_file_name(part), chunks
    )
    response = build_json_response(_serialize_attachment(attachment), 201)
    response.headers["Location"] = uploads.get_download_path(attachment)
    return response


@asynccontextmanager
async def _translate_read_errors(request: web.Request) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(request.app[RUNTIME].settings.client_timeout_seconds):
            yield
    except TimeoutError:
        text = "Reading the file timed out (WAYPOST_CLIENT_TIMEOUT_SECONDS)."
        raise web.HTTPRequestTimeout(text=text) from None
    # aiohttp's multipart reader has no dedicated exception type.
    except (
        ValueError,
        RuntimeError,
        AssertionError,
        HttpProcessingError,
        web.RequestPayloadError,
        ConnectionError,
    ):
        raise UserError(
            ErrorCode.INVALID_INPUT, f"The body is truncated or malformed. {_USAGE_HINT}"
        ) from None


async def _find_next_file(parts: MultipartReader) -> BodyPartReader | None:
    """Returns the next part that has a `filename`, skipping other form fields."""
    while (part := await parts.next()) is not None:
        if not isinstance(part, BodyPartReader):
            raise ValueError("Nested multipart bodies are not supported.")
        encoding = part.headers.get("Content-Transfer-Encoding", "binary").lower()
        if encoding not in ("binary", "8bit", "7bit"):
            raise UserError(ErrorCode.INVALID_INPUT, f"The file must not be encoded. {_USAGE_HINT}")
        if _get_file_name(part):
            return part
    return None


def _get_file_name(part: BodyPartReader) -> str:
    return get_header_parameter(part.headers.get("Content-Disposition", ""), "filename")


async def _iter_chunks(
    request: web.Request, parts: MultipartReader, part: BodyPartReader
) -> AsyncIterator[bytes]:
    while not part.at_eof():
        chunk = bytearray()
        async with _translate_read_errors(request):
            while len(chunk) < CHUNK_BYTES and not part.at_eof():
                chunk += await part.read_chunk(CHUNK_BYTES // 4)
        if chunk:
            yield bytes(chunk)
    # Reads to the closing boundary, which is the only proof that the file is not truncated.
    async with _translate_read_errors(request):
        if await _find_next_file(parts) is not None:
            raise UserError(
                ErrorCode.INVALID_INPUT, f"The request holds several files. {_USAGE_HINT}"
            )


@routes.get("/api/attachments/WORKFLOW/{instance_id}")
async def list_attachments(request: web.Request) -> web.Response:
    runtime, actor = request.app[RUNTIME], await authenticate_request(request)
    page_request = PageRequest(runtime.settings.max_page_size, request.query.get("after"))
    page = await uploads.list_attachments(
        runtime, actor, request.match_info["instance_id"], page_request
    )
    pagination = {
        "total": await page.count(),
        "hasMore": page.has_next,
        "endCursor": page.get_cursor(-1) if page.nodes else None,
    }
    return build_json_response(
        {"data": list(map(_serialize_attachment, page.nodes)), "pagination": pagination}
    )


def _serialize_attachment(attachment: Attachment) -> JsonObject:
    return {
        "id": attachment.id,
        "name": attachment.name,
        "contentType": get_content_type(attachment.name),
        "size": attachment.size,
        "sha256": attachment.sha256,
        "status": attachment.status,
        "blockedReason": attachment.blocked_reason,
        "url": uploads.get_download_path(attachment),
        "uploaderId": attachment.uploader_id,
        "createdAt": attachment.created_at.isoformat(),
    }


@routes.get("/api/attachments/{id}")
async def handle_download(request: web.Request) -> web.StreamResponse:
    runtime = request.app[RUNTIME]
    attachment = await uploads.find_attachment(
        runtime, await authenticate_request(request), request.match_info["id"]
    )
    if attachment is None:
        raise build_not_found_error("attachment")
    if attachment.status is AttachmentStatus.SCANNING:
        text = "The file is waiting for its virus scan."
        raise web.HTTPConflict(text=text, headers={"Retry-After": "2"})
    if attachment.status is AttachmentStatus.BLOCKED:
        raise web.HTTPGone(text=attachment.blocked_reason)
    response = web.StreamResponse(headers=_build_download_headers(attachment))
    await response.prepare(request)
    if request.method != "HEAD":
        try:
            async for chunk in stream_content(runtime, attachment):
                async with asyncio.timeout(runtime.settings.client_timeout_seconds):
                    await response.write(chunk)
        except Exception as error:
            # The status is already sent, so aborting is the only way to signal a truncated body.
            log.info("The download of attachment %s ended early: %r", attachment.id, error)
            if request.transport:
                request.transport.abort()
    return response


def _build_download_headers(attachment: Attachment) -> dict[str, str]:
    ascii_name = re.sub(r"[^A-Za-z0-9 .()+_-]", "_", attachment.name)
    encoded_name = quote(attachment.name, safe="")
    return {
        # Never the file's real type: uploaded HTML or JavaScript would run in Waypost's origin.
        "Content-Type": "application/octet-stream",
        "Content-Length": str(attachment.size),
        "Content-Disposition": (
            f"attachment; filename=\"{ascii_name}\"; filename*=UTF-8''{encoded_name}"
        ),
        "X-Content-Type-Options": "nosniff",
        "Content-Security-Policy": "sandbox; default-src 'none'",
        "Cache-Control": "private, no-store",
    }
