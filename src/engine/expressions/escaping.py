"""Escapes interpolated values to prevent injection into URLs, headers, addresses and documents."""

import html
import re
from collections.abc import Iterator, Sequence
from enum import Enum
from urllib.parse import quote

from waypost.engine.core.json_values import Json
from waypost.engine.expressions.evaluation import ExpressionError, to_text

# Every character that a mail or HTTP library may treat as a line break.
_LINE_BREAK = re.compile("[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_DOT_SEGMENT = re.compile(r"(?<=/)(?:\.|%2e){1,2}(?=/|$)", re.IGNORECASE)

# Replaces an expression while the literal text around it is analyzed.
_PLACEHOLDER = "\0"
_XML_TOKEN = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|\0", re.DOTALL)
# RFC 5322, section 3.2: a quoted string or a comment.
_QUOTED_TEXT = r""""(?:[^"\\]|\\.)*+"?|\((?:[^)\\]|\\.)*+\)?"""
_MAILBOX = re.compile(rf"(?:{_QUOTED_TEXT}|[^,;])++", re.DOTALL)
_MAILBOX_TOKEN = re.compile(rf"{_QUOTED_TEXT}|<[^>]*>?|\0", re.DOTALL)
# With `?` escaped, a parser cannot interpret the value as an RFC 2047 encoded word.
_QUOTED_TEXT_SPECIAL = re.compile(r'["\\()?]')
_ADDRESS_SPECIAL = re.compile(r'["\\()<>,;:]')


class Escape(Enum):
    """How an interpolated value is escaped. Secret slots persist the values: don't change them."""

    NONE = "NONE"
    URL = "URL"
    LINE = "LINE"
    HTML = "HTML"
    # Literal text is markup. A document that consists of a single expression is not escaped.
    XML = "XML"
    FORM = "FORM"
    ADDRESS_LIST = "ADDRESS_LIST"
    # `resolve_escapes` selects these by the expression's position.
    CDATA = "CDATA"
    DISPLAY_NAME = "DISPLAY_NAME"
    QUOTED_TEXT = "QUOTED_TEXT"
    ADDRESS_PART = "ADDRESS_PART"

    @property
    def is_single_line(self) -> bool:
        return self in _SINGLE_LINE_ESCAPES


_SINGLE_LINE_ESCAPES = frozenset(
    {Escape.LINE, Escape.ADDRESS_LIST, Escape.DISPLAY_NAME, Escape.QUOTED_TEXT, Escape.ADDRESS_PART}
)


def resolve_escapes(escape: Escape, literals: Sequence[str | None]) -> list[Escape]:
    """Returns the escape of each item of `literals`, in which None marks an expression."""
    if escape not in (Escape.XML, Escape.FORM, Escape.ADDRESS_LIST):
        return [escape] * len(literals)
    text = "".join(
        _PLACEHOLDER if literal is None else literal.replace(_PLACEHOLDER, " ")
        for literal in literals
    )
    escapes = _scan_address_list(text) if escape.is_single_line else _scan_document(text, escape)
    return [next(escapes) if literal is None else escape for literal in literals]


def _scan_document(text: str, escape: Escape) -> Iterator[Escape]:
    if text.strip() == _PLACEHOLDER:
        yield Escape.NONE
    elif escape is Escape.FORM:
        yield from [escape] * text.count(_PLACEHOLDER)
    else:
        for token in _XML_TOKEN.findall(text):
            token_escape = escape if token == _PLACEHOLDER else Escape.CDATA
            yield from [token_escape] * token.count(_PLACEHOLDER)


def _scan_address_list(text: str) -> Iterator[Escape]:
    for mailbox in _MAILBOX.findall(text):
        tokens = _MAILBOX_TOKEN.findall(mailbox)
        has_display_name = any(token.startswith("<") for token in tokens)
        for token in tokens:
            if mailbox.strip() == _PLACEHOLDER:
                escape = Escape.LINE
            elif token.startswith(('"', "(")):
                escape = Escape.QUOTED_TEXT
            elif token == _PLACEHOLDER and has_display_name:
                escape = Escape.DISPLAY_NAME
            else:
                escape = Escape.ADDRESS_PART
            yield from [escape] * token.count(_PLACEHOLDER)


def escape_text(text: str, escape: Escape, *, is_prefix: bool) -> str:
    if escape is Escape.FORM or (escape is Escape.URL and not is_prefix):
        return quote(text, safe="")
    if escape in (Escape.HTML, Escape.XML):
        return html.escape(text)
    if escape is Escape.CDATA:
        return text.replace("]]>", "]]]]><![CDATA[>")
    if escape.is_single_line and _LINE_BREAK.search(text):
        raise ExpressionError("A header or subject must not contain a line break.")
    if escape in (Escape.DISPLAY_NAME, Escape.QUOTED_TEXT):
        text = _QUOTED_TEXT_SPECIAL.sub(r"\\\g<0>", text)
        return f'"{text}"' if escape is Escape.DISPLAY_NAME else text
    if escape is Escape.ADDRESS_PART and (special := _ADDRESS_SPECIAL.search(text)):
        raise ExpressionError(f"A value inside a mail address must not contain `{special[0]}`.")
    return text


def to_single_line(value: Json) -> Json:
    """Converts every scalar in `value` to text. Raises ExpressionError for a line break."""
    if isinstance(value, dict):
        return {to_single_line(key): to_single_line(child) for key, child in value.items()}
    if isinstance(value, list):
        return [to_single_line(child) for child in value]
    return None if value is None else escape_text(to_text(value), Escape.LINE, is_prefix=True)


def reject_path_traversal(url: str, spans: list[tuple[int, int]]) -> None:
    """Rejects a `.` or `..` path segment that overlaps one of the interpolated `spans`.

    Percent-encoding is not enough, because clients and servers normalize `%2E%2E` to `..`.
    """
    path = url.partition("#")[0].partition("?")[0]
    span_boundaries = {
        offset for start, end in spans if end - start <= 2 for offset in (start, end)
    }
    for segment in _DOT_SEGMENT.finditer(path):
        if not span_boundaries.isdisjoint(range(segment.start(), segment.end() + 1)):
            raise ExpressionError("A value of `.` or `..` would point the URL to another path.")
