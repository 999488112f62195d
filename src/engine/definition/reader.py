"""Reads a template file in JSON or YAML, and records the line number of every key.

The value is built from the YAML parser's events. This avoids YAML 1.1's implicit types (`NO`,
`09:30`, `007`), and enforces the depth and size limits before any alias is expanded.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec
import yaml

from waypost.engine.core.errors import ErrorCode, Path, Problem, UserError
from waypost.engine.core.json_values import Json, decode_json, describe_value, encode_json
from waypost.engine.core.limits import Limits

# A file may be this many times `max_data_bytes`, to allow for indentation and comments.
_MAX_FILE_SIZE_FACTOR = 4

NUMBER_PATTERN = re.compile(r"-?(?:(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?\Z")
_KEYWORD_VALUES: dict[str, Json] = {"": None, "~": None} | {
    spelling: value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spelling in (word, word.title(), word.upper())
}
_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[\[\]{}\n]|[^\s,:\[\]{}]+')
_UNQUOTED_EXPRESSION_MESSAGE = (
    'A value that begins with `{{` needs quotes: write "{{ trigger.amount }}".'
)

# Each parser event, with its line number.
Events = Iterator[tuple[Any, int]]


@dataclass(slots=True)
class _Node:
    value: Json
    line: int
    # The approximate size as JSON, and the nesting depth, with every alias expanded.
    size: int
    height: int = 0
    # Maps a key or index to the line on which the entry begins, and its node.
    entries: dict[str | int, tuple[int, _Node]] = field(default_factory=dict)


class Document:
    def __init__(self, root: _Node) -> None:
        self._root = root
        # The JSON round trip gives each alias a separate copy of its anchor's value.
        self.value: Json = decode_json(encode_json(root.value))

    def get_line_number(self, path: Path) -> int | None:
        """Returns the 1-based line of `path`, or of its nearest existing ancestor."""
        line, node = self._root.line, self._root
        for key in path:
            if key not in node.entries:
                break
            line, node = node.entries[key]
        return line


def read_document(raw: bytes | str, limits: Limits) -> Document:
    """Raises UserError, with the line number in the message and in `details["line"]`."""
    if len(raw) > limits.max_data_bytes * _MAX_FILE_SIZE_FACTOR:
        raise _build_size_error(limits, 1)
    try:
        text = (raw.encode() if isinstance(raw, str) else raw).decode("utf-8-sig")
    except UnicodeError as error:
        valid_prefix = raw[: error.start]  # type: ignore[attr-defined]
        raise _build_syntax_error(
            "The file is not UTF-8 text.", len(valid_prefix.splitlines()) or 1
        ) from None
    events = _iter_json_events(text) if _is_json(text) else _iter_yaml_events(text, limits)
    return Document(_TreeBuilder(events, limits).build_root())


def _build_syntax_error(message: str, line: int) -> UserError:
    problem = Problem(ErrorCode.INVALID_TEMPLATE, f"Line {line}: {message}", details={"line": line})
    return UserError.from_problems([problem])


def _build_size_error(limits: Limits, line: int) -> UserError:
    return _build_syntax_error(
        f"The document, with any aliases expanded, is over {limits.max_data_bytes:,} bytes "
        "(WAYPOST_MAX_DATA_BYTES).",
        line,
    )


def _build_depth_error(limits: Limits, line: int) -> UserError:
    message = f"The document nests deeper than {limits.max_nesting} levels (WAYPOST_MAX_NESTING)."
    return _build_syntax_error(message, line)


def _is_json(text: str) -> bool:
    """JSON is tokenized separately, because the YAML parser misreads escaped surrogate pairs."""
    try:
        decode_json(text)
    except msgspec.DecodeError, RecursionError:
        return False
    return True


def _iter_json_events(text: str) -> Events:
    line = 1
    for match in _JSON_TOKEN.finditer(text):
        match token := match[0]:
            case "\n":
                line += 1
            case "{":
                yield yaml.MappingStartEvent(None, None, True), line
            case "[":
                yield yaml.SequenceStartEvent(None, None, True), line
            case "}" | "]":
                yield yaml.CollectionEndEvent(), line
            case _:
                is_plain = not token.startswith('"')
                value = token if is_plain else decode_json(token)
                yield yaml.ScalarEvent(None, None, (is_plain, not is_plain), value), line


def _iter_yaml_events(text: str, limits: Limits) -> Events:
    try:
        for event in yaml.parse(text, yaml.CSafeLoader):
            if isinstance(event, yaml.NodeEvent | yaml.CollectionEndEvent):
                yield event, event.start_mark.line + 1  # type: ignore[union-attr]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        line_text = "".join(text.split("\n")[line - 1 : line])
        hint = ""
        if "nesting depth" in str(error.problem):
            raise _build_depth_error(limits, line) from None
        if line_text.lstrip(" ").startswith("\t"):
            hint = " Indent with spaces, not tabs."
        elif "{{" in line_text or line_text.count(": ") > 1:
            hint = " Put quotes around a value that holds `{{` or `: `."
        context = f" {error.context}" if error.context else ""
        if error.context_mark and error.context_mark.line + 1 != line:
            context += f" from line {error.context_mark.line + 1}"
        raise _build_syntax_error(
            f"This is not valid YAML or JSON: {error.problem}{context}.{hint}", line
        ) from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise _build_syntax_error(
            "A control character must be escaped, in double quotes.", line
        ) from None


class _TreeBuilder:
    def __init__(self, events: Events, limits: Limits) -> None:
        self._events, self._limits = events, limits
        self._anchors: dict[str, _Node] = {}
        self._size = 0

    def build_root(self) -> _Node:
        first_event = next(self._events, None)
        if first_event is None:
            raise _build_syntax_error("The document is empty.", 1)
        root = self._build_node(*first_event, depth=0)
        if extra_event := next(self._events, None):
            raise _build_syntax_error(
                "A file holds one document; a second begins here.", extra_event[1]
            )
        return root

    def _build_node(self, event: Any, line: int, depth: int) -> _Node:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise _build_syntax_error(
                    f"`*{event.anchor}` matches no anchor that is fully defined above it.", line
                )
            node = self._anchors[event.anchor]
            self._enforce_limits(node.size, depth + node.height, line)
            return node
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            raise _build_syntax_error(
                f"The tag {describe_value(event.tag)} is not supported.", line
            )
        initial_size = self._size
        if isinstance(event, yaml.ScalarEvent):
            self._enforce_limits(len(event.value) + 1, depth, line)
            is_plain = event.implicit[0] and event.tag is None
            node = _Node(
                _parse_plain_scalar(event.value, line) if is_plain else event.value, line, 0
            )
        else:
            self._enforce_limits(2, depth + 1, line)
            if isinstance(event, yaml.MappingStartEvent):
                entries = self._build_mapping(depth + 1)
                value: Json = {key: child.value for key, (_, child) in entries.items()}
            else:
                members = (self._build_node(*member, depth + 1) for member in self._iter_members())
                entries = {index: (child.line, child) for index, child in enumerate(members)}
                value = [child.value for _, child in entries.values()]
            height = 1 + max((child.height for _, child in entries.values()), default=0)
            node = _Node(value, line, 0, height, entries)
        node.size = self._size - initial_size
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _iter_members(self) -> Events:
        for event, line in self._events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield event, line

    def _build_mapping(self, depth: int) -> dict[str | int, tuple[int, _Node]]:
        entries: dict[str | int, tuple[int, _Node]] = {}
        key_lines: dict[str, int] = {}
        for event, line in self._iter_members():
            if not isinstance(event, yaml.ScalarEvent):
                is_mapping_key = isinstance(event, yaml.MappingStartEvent)
                raise _build_syntax_error(
                    _UNQUOTED_EXPRESSION_MESSAGE if is_mapping_key else "A key must be plain text.",
                    line,
                )
            key = event.value
            self._enforce_limits(len(key) + 1, depth, line)
            node = self._build_node(*next(self._events), depth)
            if key == "<<" and event.implicit[0]:
                for inherited_key, entry in _iter_merged_entries(node, line):
                    entries.setdefault(inherited_key, entry)
            elif key in key_lines:
                raise _build_syntax_error(
                    f"The key {describe_value(key)} is already on line {key_lines[key]}.", line
                )
            else:
                key_lines[key], entries[key] = line, (line, node)
        return entries

    def _enforce_limits(self, size: int, depth: int, line: int) -> None:
        self._size += size
        if self._size > self._limits.max_data_bytes:
            raise _build_size_error(self._limits, line)
        if depth > self._limits.max_nesting:
            raise _build_depth_error(self._limits, line)


def _iter_merged_entries(node: _Node, line: int) -> Iterator[tuple[str | int, tuple[int, _Node]]]:
    is_list = isinstance(node.value, list)
    for source in [child for _, child in node.entries.values()] if is_list else [node]:
        if not isinstance(source.value, dict):
            raise _build_syntax_error("`<<` merges an object, or a list of objects.", line)
        yield from source.entries.items()


def _parse_plain_scalar(text: str, line: int) -> Json:
    if not NUMBER_PATTERN.match(text):
        return _KEYWORD_VALUES.get(text, text)
    try:
        return decode_json(re.sub(r"^(-?)\.", r"\g<1>0.", text))
    except msgspec.DecodeError:
        message = (
            f"{describe_value(text)} is too large for a number. If it is text, put it in quotes."
        )
        raise _build_syntax_error(message, line) from None
