"""Serves the browser app, which `npm run build` in console/ writes to console_files/."""

import re
from pathlib import Path

from aiohttp import web

STATIC_DIRECTORY = Path(__file__).with_name("console_files")
# The first path segments of the console's routes. Any other path is an API route or a 404.
PAGES = "tasks|catalog|requests|dashboard|instances|templates|tickets|admin|account|explorer"
CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        # The component library writes its theme into style elements.
        "style-src 'self' 'unsafe-inline'",
        "img-src 'self' data:",
        "font-src 'self' data:",
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    ]
)
HEADERS = {
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
NOT_BUILT_MESSAGE = """\
Waypost is running, and its API is at /graphql.

This installation has no console, because Node.js was missing or too old when it was built.
Install Node.js 26 or later, and then install Waypost again. In a clone, run `make console`.
"""
_ASSET_NAME = re.compile(r"[\w-][\w.-]{0,200}")

routes = web.RouteTableDef()


@routes.get("/")
@routes.get(f"/{{page:(?:{PAGES})(?:/.*)?}}")
async def serve_page(request: web.Request) -> web.StreamResponse:
    headers = HEADERS | {"Cache-Control": "no-cache"}
    index = STATIC_DIRECTORY / "index.html"
    if not index.is_file():
        return web.Response(text=NOT_BUILT_MESSAGE, headers=headers)
    return web.FileResponse(index, headers=headers)


@routes.get("/assets/{name}")
async def serve_asset(request: web.Request) -> web.StreamResponse:
    name = request.match_info["name"]
    file = STATIC_DIRECTORY / "assets" / name
    if not (_ASSET_NAME.fullmatch(name) and file.is_file()):
        raise web.HTTPNotFound
    # An asset's name contains its content hash. FileResponse serves the .gz sibling if accepted.
    cache_headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return web.FileResponse(file, headers=HEADERS | cache_headers)
