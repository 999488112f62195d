"""A connector that keeps a response that is followed by surplus bytes.

Some servers send a body with a 204, or more than their Content-Length. aiohttp then discards all
that it parsed from the same packet, so a successful call would be reported as a network error.

This is the only module that uses aiohttp's private API. See tests/actions/test_http_connector.py.
"""

from functools import partial
from typing import Any

import aiohttp
from aiohttp.client_proto import ResponseHandler

_END_OF_HEAD = b"\r\n\r\n"
_BODYLESS_STATUSES = (b"204", b"304")


class _TolerantResponseHandler(ResponseHandler):
    def data_received(self, data: bytes) -> None:
        if data.startswith(b"HTTP/1."):
            head, separator, body = data.partition(_END_OF_HEAD)
            if head[9:12] in _BODYLESS_STATUSES and _has_body_headers(head):
                # The body may arrive later, and would be parsed as the next request's response.
                self.force_close()
            if body:
                super().data_received(head + separator)
                data = body
        super().data_received(data)


def _has_body_headers(head: bytes) -> bool:
    fields = head.lower().replace(b" ", b"").split(b"\r\n")
    return any(
        field.startswith((b"content-length:", b"transfer-encoding:"))
        and field != b"content-length:0"
        for field in fields
    )


class TolerantConnector(aiohttp.TCPConnector):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        handler: type[ResponseHandler] = _TolerantResponseHandler
        self._factory = partial(handler, loop=self._loop)
