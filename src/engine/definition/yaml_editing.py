"""Rewrites YAML text for a changed value, and keeps its comments and layout.

Only the entries that changed are emitted again; the others are copied from the text. Dumping a
whole ruamel.yaml document would reindent it, and would attach a comment above a step to the step
before it.
"""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass

from ruamel.yaml.error import YAMLError

from waypost.engine.core.errors import UserError
from waypost.engine.core.json_values import Json, JsonObject, encode_json
from waypost.engine.core.limits import Limits
from waypost.engine.definition.reader import read_document
from waypost.engine.definition.writer import write_yaml
from waypost.engine.definition.yaml_tree import (
    Entry,
    Node,
    parse_tree,
    write_block_entry,
    write_flow_value,
)

_COMMENT = re.compile(r"(?<!\S)#[^\r\n]*")
_MERGE_KEY = "<<"


def update_yaml(text: str, value: Json, limits: Limits) -> str:
    """Returns YAML that parses to `value`. Raises UserError if `text` does not parse."""
    old_value, expected = read_document(text, limits).value, encode_json(value)
    if encode_json(old_value) == expected:
        return text
    newline = "\r\n" if "\r\n" in text else "\n"
    text = text.removeprefix("\ufeff").replace(newline, "\n").removesuffix("\n") + "\n"
    # A new block scalar absorbs a comment that is indented below it; a quoted scalar does not.
    for allow_block_scalars in (True, False):
        with suppress(YAMLError, UserError):
            edited = _Editor(text, allow_block_scalars).edit_document(old_value, value)
            if encode_json(read_document(edited, limits).value) == expected:
                return edited.replace("\n", newline)
    # Rare syntax can't be edited in place, such as the blank lines that end a `|+` scalar.
    return "".join(f"{comment}\n" for comment in list_comments(text)) + write_yaml(value)


def list_comments(text: str) -> list[str]:
    """Also returns the rest of a line after ` #` inside a quoted or block scalar."""
    return _COMMENT.findall(text)


@dataclass(frozen=True, slots=True)
class _Match:
    """An entry of the new value, and the index of the corresponding entry in the text."""

    index: int | None
    key: str | None
    old: Json
    new: Json


class _Editor:
    def __init__(self, text: str, allow_block_scalars: bool) -> None:
        self._text, self._allow_block_scalars = text, allow_block_scalars
        # The value of each anchor that the output has defined so far.
        self._anchors: dict[str | None, Json] = {}

    def edit_document(self, old: Json, new: Json) -> str:
        root = parse_tree(self._text)
        if _is_editable_block(root, new):
            # The comments above the first key describe the document, so they stay at the top.
            start = self._get_line_start(root.entries[0].start)
            body, end = self._edit_block(root, start, old, new)
        else:
            start, end = root.start, root.end
            body = self._edit_inline(root, old, new) or write_flow_value(new)
        return self._text[:start] + body + self._text[end:]

    def _edit_block(self, node: Node, start: int, old: Json, new: Json) -> tuple[str, int]:
        """Returns the replacement for the lines from `start`, and the offset where they end."""
        first_entry_start = node.entries[0].start
        column = first_entry_start - self._get_line_start(first_entry_start)
        ends = [self._get_entry_end(entry, column) for entry in node.entries]
        starts, parts = [start, *ends], []
        for match in self._match_entries(node, old, new):
            if match.index is None:
                parts += [" " * column, self._write_entry(match, None, column), "\n"]
                continue
            entry = node.entries[match.index]
            comments_above = self._text[starts[match.index] : self._get_line_start(entry.start)]
            body, end = self._edit_block_entry(entry, match, column)
            parts += [comments_above, " " * column, body, self._text[end : ends[match.index]]]
        return "".join(parts), ends[-1]

    def _edit_block_entry(self, entry: Entry, match: _Match, column: int) -> tuple[str, int]:
        node, text = entry.value, self._text
        key, key_end = self._edit_key(entry, match)
        if _is_editable_block(node, match.new):
            first_entry_start, start = node.entries[0].start, self._get_line_end(key_end)
            # As in `- id: a`, where the first key is on the line of the dash.
            is_compact = first_entry_start < start
            start = first_entry_start if is_compact else start
            body, end = self._edit_block(node, start, match.old, match.new)
            self._anchors[node.anchor] = match.new
            return key + text[key_end:start] + (body.lstrip() if is_compact else body), end
        if (inline := self._edit_inline(node, match.old, match.new)) is not None:
            return key + text[key_end : node.start] + inline, node.end

        end = self._get_line_end(node.end) - 1
        header_end = self._get_line_end(node.start) if node.style in ("|", ">") else node.start
        comments = list_comments(text[key_end:header_end] + "\n")
        comment = "".join(f"  {line_comment}" for line_comment in comments) + text[node.end : end]
        first_line, newline, rest = self._write_entry(match, node, column).partition("\n")
        return first_line + comment + newline + rest, end

    def _edit_inline(self, node: Node, old: Json, new: Json) -> str | None:
        """Returns None if `node` must be replaced."""
        original = self._text[node.start : node.end]
        if node.kind == "alias":
            is_defined = node.anchor in self._anchors
            is_current = is_defined and encode_json(self._anchors[node.anchor]) == encode_json(new)
            return original if is_current else None
        if node.is_flow and _is_editable(node, new) and node.entries[0].start > node.start:
            original = self._edit_flow(node, old, new)
        elif encode_json(old) != encode_json(new):
            return None
        self._anchors[node.anchor] = new
        return original

    def _edit_flow(self, node: Node, old: Json, new: Json) -> str:
        text, entries = self._text, node.entries
        parts = [text[node.start : entries[0].start]]
        for position, match in enumerate(self._match_entries(node, old, new)):
            if position and match.index:
                parts.append(text[entries[match.index - 1].value.end : entries[match.index].start])
            elif position:
                parts.append(", ")
            entry = None if match.index is None else entries[match.index]
            body = self._edit_inline(entry.value, match.old, match.new) if entry else None
            if entry and body is not None:
                key, key_end = self._edit_key(entry, match)
                parts += [key, text[key_end : entry.value.start], body]
            else:
                key = "" if match.key is None else f"{write_flow_value(match.key)}: "
                parts += [key, write_flow_value(match.new, entry.value if entry else None)]
        return "".join(parts) + text[entries[-1].value.end : node.end]

    def _edit_key(self, entry: Entry, match: _Match) -> tuple[str, int]:
        if entry.key is None:
            return "", entry.start
        if entry.key.text == match.key:
            return self._text[entry.start : entry.key.end], entry.key.end
        return write_flow_value(match.key, entry.key), entry.key.end

    def _write_entry(self, match: _Match, previous: Node | None, column: int) -> str:
        first_line, *rest = write_block_entry(
            match.key, match.new, previous, self._allow_block_scalars
        )
        return "\n".join([first_line, *(line and " " * column + line for line in rest)])

    def _match_entries(self, node: Node, old: Json, new: Json) -> list[_Match]:
        if node.kind == "sequence":
            return _match_items(old, new)
        indexes_by_key = {
            entry.key.text: index for index, entry in enumerate(node.entries) if entry.key
        }
        if _MERGE_KEY in indexes_by_key and (
            matches := self._match_merged(node, indexes_by_key, old, new)
        ):
            return matches
        # A key that replaces another with an equal value is a rename, and keeps its comments.
        removed_keys_by_value: dict[bytes, deque[str]] = defaultdict(deque)
        for key in indexes_by_key:
            if key in old and key not in new:
                removed_keys_by_value[encode_json(old[key])].append(key)
        matches = []
        for key, value in new.items():
            candidates = None if key in old else removed_keys_by_value.get(encode_json(value))
            old_key = candidates.popleft() if candidates else key
            index = indexes_by_key.get(old_key) if old_key in old else None
            matches.append(_Match(index, key, old.get(old_key), value))
        return matches

    def _match_merged(
        self, node: Node, indexes_by_key: dict[str, int], old: JsonObject, new: JsonObject
    ) -> list[_Match] | None:
        """Returns None if `<<: *anchor` can't be kept, so that its keys must be written out."""
        alias = node.entries[indexes_by_key[_MERGE_KEY]].value
        inherited = self._anchors.get(alias.anchor) if alias.kind == "alias" else None
        if not isinstance(inherited, dict):
            return None
        matches = [
            _Match(index, key, old.get(key), inherited if key == _MERGE_KEY else new[key])
            for key, index in indexes_by_key.items()
            if key in new or key == _MERGE_KEY
        ]
        matches += [
            _Match(None, key, None, value)
            for key, value in new.items()
            if key not in indexes_by_key
            and (key not in inherited or encode_json(inherited[key]) != encode_json(value))
        ]
        keys = (
            key
            for match in matches
            for key in (inherited if match.key == _MERGE_KEY else [match.key])
        )
        return matches if list(dict.fromkeys(keys)) == list(new) else None

    def _get_entry_end(self, entry: Entry, column: int) -> int:
        """Comment lines that are indented further than `column` belong to the entry above them."""
        comments_below = re.compile(rf"(?:\n* {{{column + 1},}}+#.*\n)*+")
        match = comments_below.match(self._text, self._get_line_end(entry.value.end))
        assert match
        return match.end()

    def _get_line_start(self, offset: int) -> int:
        return self._text.rfind("\n", 0, offset) + 1

    def _get_line_end(self, offset: int) -> int:
        return self._text.find("\n", offset) + 1 or len(self._text)


def _is_editable(node: Node, new: Json) -> bool:
    expected_type = dict if node.kind == "mapping" else list
    return bool(node.entries and isinstance(new, expected_type) and new)


def _is_editable_block(node: Node, new: Json) -> bool:
    return not node.is_flow and _is_editable(node, new)


def _match_items(old: list[Json], new: list[Json]) -> list[_Match]:
    """Pairs items by value, then by `id`, then by `name`, then by index."""

    def get_property(item: Json, key: str) -> bytes | None:
        return encode_json(item[key]) if isinstance(item, dict) and key in item else None

    identities: list[Callable[[int, Json], Hashable]] = [
        lambda _, item: encode_json(item),
        lambda _, item: get_property(item, "id"),
        lambda _, item: get_property(item, "name"),
        lambda index, _: index,
    ]
    matches: dict[int, _Match] = {}
    for get_identity in identities:
        matched_old_indexes = {match.index for match in matches.values()}
        unmatched_indexes_by_identity: dict[Hashable, deque[int]] = defaultdict(deque)
        for index, item in enumerate(old):
            if (
                index not in matched_old_indexes
                and (identity := get_identity(index, item)) is not None
            ):
                unmatched_indexes_by_identity[identity].append(index)
        for index, item in enumerate(new):
            if index not in matches and (
                candidates := unmatched_indexes_by_identity.get(get_identity(index, item))
            ):
                old_index = candidates.popleft()
                matches[index] = _Match(old_index, None, old[old_index], item)
    return [matches.get(index, _Match(None, None, None, item)) for index, item in enumerate(new)]
