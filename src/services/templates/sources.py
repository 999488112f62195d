"""The YAML text of a template, which keeps the comments that its definition does not have."""

import asyncio
from contextlib import suppress

from waypost.engine.core.errors import UserError
from waypost.engine.core.json_values import Json
from waypost.engine.definition.writer import write_yaml
from waypost.engine.definition.yaml_editing import update_yaml
from waypost.services.core.runtime import Runtime


async def update_source(
    runtime: Runtime, document: Json, request_source: str | None, stored_source: str | None = None
) -> str | None:
    """Returns `document` with the comments of the first source that is YAML, if there is one."""
    limits = runtime.settings.limits
    if request_source and not request_source.lstrip("\ufeff \t\r\n").startswith("{"):
        return await asyncio.to_thread(update_yaml, request_source, document, limits)
    if stored_source:
        # A stored source that exceeds a lowered limit must not prevent replacing the draft.
        with suppress(UserError):
            return await asyncio.to_thread(update_yaml, stored_source, document, limits)
    return None


async def format_source(runtime: Runtime, document: Json, request_source: str | None) -> str:
    return await update_source(runtime, document, request_source) or write_yaml(document)
