"""Injects secrets into an action's input immediately before the call.

A slot records the path and offset of each placeholder, so instance data that contains the text
`{{ secrets.X }}` is never substituted.
"""

import re
from collections.abc import Mapping, Sequence
from copy import copy

from waypost.engine.core.errors import Path, StepFailure
from waypost.engine.core.json_values import Json, JsonObject
from waypost.engine.expressions.escaping import Escape, escape_text
from waypost.engine.expressions.evaluation import ExpressionError
from waypost.engine.expressions.parser import split_template

# Matches a URL prefix in which a `/`, `?` or `#` has already terminated the host and port.
_COMPLETE_ORIGIN = re.compile(r"[^/?#]+://[^/?#]+[/?#]|[^/?#]*[^/?#:](?:[?#]|/(?!/))")


def format_placeholder(name: str) -> str:
    return f"{{{{ secrets.{name} }}}}"


def build_secret_slot(path: Path, start: int, name: str, escape: Escape) -> JsonObject:
    return {"path": list(path), "start": start, "name": name, "escape": escape.value}


def get_secret_names(slots: Json) -> set[str]:
    return {slot["name"] for slot in slots or ()}


def inject_secrets(input: Json, slots: Json, secrets: Mapping[str, str]) -> Json:
    """Returns a copy of `input` in which each slot's placeholder is replaced by its secret."""
    # Replace in reverse order, so that the offsets of earlier slots stay valid.
    for slot in reversed(slots or ()):
        name, start = slot["name"], slot["start"]
        try:
            if name not in secrets:
                raise ExpressionError("No secret of that name is stored.")
            text = escape_text(secrets[name], Escape(slot["escape"]), is_prefix=start == 0)
        except ExpressionError as error:
            raise StepFailure("EXPRESSION_FAILED", f"secrets.{name}: {error}") from None
        input = _replace_span(
            input, slot["path"], start, start + len(format_placeholder(name)), text
        )
    return input


def _replace_span(value: Json, path: Sequence[str | int], start: int, end: int, text: str) -> Json:
    if not path:
        return value[:start] + text + value[end:]
    updated = copy(value)
    updated[path[0]] = _replace_span(value[path[0]], path[1:], start, end, text)
    return updated


def has_constant_host(url_template: str) -> bool:
    """Returns whether the scheme, host and port end before the first non-secret expression."""
    try:
        parts = split_template(url_template)
    except ExpressionError:
        return False
    constant_prefix = ""
    for part in parts:
        if not isinstance(part, str) and part.secret_name is None:
            return _COMPLETE_ORIGIN.match(constant_prefix) is not None
        constant_prefix += part if isinstance(part, str) else "secret"
    return True
