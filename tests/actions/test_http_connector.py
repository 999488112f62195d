"""Contract tests for the private aiohttp API that `TolerantConnector` uses.

test_webhook.py checks the resulting behaviour against a server.
"""

import asyncio

import aiohttp
from aiohttp.client_proto import ResponseHandler

from waypost.actions.http_connector import TolerantConnector


async def test_base_connector_creates_its_protocol_with_factory():
    async with aiohttp.TCPConnector() as connector:
        assert type(connector._factory()) is ResponseHandler
        assert connector._loop is asyncio.get_running_loop()


async def test_204_with_a_body_is_parsed_and_closes_the_connection():
    async with TolerantConnector() as connector:
        protocol = connector._factory()
        protocol.set_response_params()

        protocol.data_received(b"HTTP/1.1 204 No Content\r\nContent-Length: 2\r\n\r\n{}")

        message, _ = await protocol.read()
        assert message.code == 204
        assert protocol.should_close
