"""The HTTP service that instances call. It logs each request and numbers each response."""

import asyncio
import json
import random
import time
from collections import defaultdict
from dataclasses import dataclass

from aiohttp import web

from support.harness import Receiver

FLAKY_FAILURE_COUNT = 2
MAX_LATENCY_SECONDS = 0.4


@dataclass(frozen=True)
class LoggedRequest:
    serial: int
    received_at: float
    idempotency_key: str
    # The case number, the URL path, and the FOR_EACH item or None.
    call_id: tuple
    status: int


class ExternalService(Receiver):
    def __init__(self, seed, injector):
        super().__init__()
        self.requests_by_key = defaultdict(list)
        self._last_serial = 0
        self._rng = random.Random(seed)
        self._injector = injector

    async def handle_request(self, request):
        try:
            body = json.loads(await request.read())
        except ConnectionError:
            return web.Response(status=400)
        path, key = request.path[1:], request.headers["Idempotency-Key"]
        attempts = self.requests_by_key[key]
        status = 503 if path == "flaky" and len(attempts) < FLAKY_FAILURE_COUNT else 200
        serial = self._last_serial = self._last_serial + 1
        call_id = (body["case"], path, body.get("item"))
        attempts.append(LoggedRequest(serial, time.time(), key, call_id, status))
        if len(attempts) == 2 and attempts[0].status == 200 and self._rng.random() < 0.5:
            await self._wait_for_frozen_worker(attempts[0])
        await asyncio.sleep(self._rng.random() ** 2 * MAX_LATENCY_SECONDS)
        return web.json_response({"serial": serial}, status=status)

    async def _wait_for_frozen_worker(self, first_attempt):
        """Delays a retry's response until the frozen worker that sent `first_attempt` resumes.

        That worker then reports its stale result while the step is still open, so only the
        fencing token can reject it.
        """
        for freeze in self._injector.freezes:
            if freeze.start - 2 * MAX_LATENCY_SECONDS < first_attempt.received_at < freeze.start:
                await asyncio.sleep(freeze.end + 1 - time.time())
