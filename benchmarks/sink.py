"""The HTTP receiver of the `http` workload. It prints its port and counts POST requests."""

import socket
from collections import Counter

from aiohttp import web

request_counts = Counter()


async def handle_request(request):
    await request.read()
    request_counts[request.method] += 1
    return web.json_response({"calls": request_counts["POST"]})


if __name__ == "__main__":
    app = web.Application()
    app.router.add_route("*", "/", handle_request)
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        print(listener.getsockname()[1], flush=True)
        web.run_app(app, sock=listener, backlog=1024, print=None, access_log=None)
