"""Exports the audit log as CSV."""

import csv
import io
import logging
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from zoneinfo import ZoneInfo

from aiohttp import web

from waypost.engine.core.datetimes import parse_timestamp
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import describe_value
from waypost.engine.core.validation import suggest_nearest
from waypost.services.maintenance import audit
from waypost.web.requests import RUNTIME, authenticate_request
from waypost.web.streams import track_stream, write_with_timeout

log = logging.getLogger(__name__)

COLUMNS = (
    "at",
    "actorId",
    "actorName",
    "actorEmail",
    "action",
    "subjectType",
    "subjectId",
    "details",
)
_FILTER_PARAMETERS = ("actor", "action", "subjectId", "since", "until")
_HEADERS = {
    "Content-Type": "text/csv; charset=utf-8",
    "Content-Disposition": 'attachment; filename="audit.csv"',
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}
# Matches a formula at the start of a cell, or after `;`, a tab or a line break, which are cell
# separators in some locales. The last four characters are the full-width forms of `-=+@`.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[^\S\t\r\n]*"*[-=+@\uff0d\uff1d\uff0b\uff20])""")

routes = web.RouteTableDef()


@routes.get("/api/audit.csv", allow_head=False)
async def export_audit_log(request: web.Request) -> web.StreamResponse:
    runtime, actor = request.app[RUNTIME], await authenticate_request(request)
    audit_filter = _parse_filter(request.query)
    await audit.record_export(runtime, actor)
    response = web.StreamResponse(headers=_HEADERS)

    with suppress(ConnectionError), track_stream(request):
        await response.prepare(request)
        # Without the byte order mark, Excel decodes non-ASCII text incorrectly.
        await response.write(_format_csv([COLUMNS]).encode("utf-8-sig"))
        try:
            async for entries in audit.iter_entry_batches(
                runtime, partial(authenticate_request, request), audit_filter
            ):
                actors_by_id = await audit.load_actor_names(runtime, actor.tenant_id, entries)
                text = _format_csv(_build_row(entry, actors_by_id) for entry in entries)
                await write_with_timeout(request, response.write, text.encode())
        except Exception as error:
            # The status is already sent, so aborting is the only way to signal missing rows.
            log.warning("An audit export was aborted: %r", error)
            if request.transport:
                request.transport.abort()
    return response


def _build_row(entry: audit.AuditRow, actors_by_id: Mapping[str, tuple[str, str]]) -> Iterable[str]:
    actor_id = entry.actor_id or ""
    actor_columns = (actor_id, *actors_by_id.get(actor_id, ("", "")))
    action_columns = (entry.action, entry.subject_type, entry.subject_id, entry.details or "")
    return (entry.at.astimezone(UTC).isoformat(), *actor_columns, *action_columns)


def _format_csv(rows: Iterable[Iterable[str]]) -> str:
    """Prefixes each formula with an apostrophe, so that a spreadsheet does not evaluate it."""
    text = io.StringIO()
    csv.writer(text).writerows([_FORMULA.sub(r"\1'", cell) for cell in row] for row in rows)
    return text.getvalue()


def _parse_filter(query: Mapping[str, str]) -> audit.AuditFilter:
    for key, value in query.items():
        if key not in _FILTER_PARAMETERS:
            hint = (
                suggest_nearest(key, _FILTER_PARAMETERS)
                or f" The filters are {', '.join(_FILTER_PARAMETERS)}."
            )
            raise UserError(
                ErrorCode.INVALID_INPUT, f"{describe_value(key)} is not a filter.{hint}"
            )
        if not value.isprintable():
            raise UserError(ErrorCode.INVALID_INPUT, f"`{key}` must be plain text.", (key,))
    since, until = _parse_time_parameter(query, "since"), _parse_time_parameter(query, "until")
    return audit.AuditFilter(
        query.get("actor"), query.get("action"), query.get("subjectId"), since, until
    )


def _parse_time_parameter(query: Mapping[str, str], key: str) -> datetime | None:
    if not query.get(key):
        return None
    # An unescaped `+` in a UTC offset is decoded as a space.
    text = re.sub(r"(?<=:\d\d)(\.\d+)? (?=\d\d)", r"\1+", query[key])
    try:
        return parse_timestamp(text, ZoneInfo("UTC"))
    except ValueError as error:
        raise UserError(ErrorCode.INVALID_INPUT, str(error), (key,)) from None
