"""The adapter for ruamel.yaml: the source position and style of each node, and styled output."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from typing import Any, Literal

from ruamel.yaml import YAML, events, nodes

from waypost.engine.core.json_values import Json
from waypost.engine.definition.writer import write_yaml

_BEFORE_DASH = re.compile(r"(?:\s|#.*|[&!]\S*)*+")
_FOLDED_WIDTH = 90
# ruamel.yaml puts this before each space that was a line break in a folded scalar.
_FOLD_MARK = "\a"
_UNLIMITED_WIDTH = 2**30


@dataclass(slots=True)
class Node:
    """`start` and `end` are offsets in the text. The range includes an anchor, but no comment."""

    kind: Literal["scalar", "alias", "mapping", "sequence"]
    start: int
    end: int
    # For an alias, the anchor that it refers to.
    anchor: str | None = None
    is_flow: bool = False
    # A scalar's content, and its quote character or block indicator.
    text: str = ""
    style: str | None = None
    entries: list[Entry] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Entry:
    # The offset of the key or the dash; in a flow sequence, of the value.
    start: int
    key: Node | None
    value: Node


# The designer sends the same text with each edit, and ruamel.yaml's parser is pure Python.
@lru_cache(maxsize=4)
def parse_tree(text: str) -> Node:
    """The result is shared and must not be modified. Raises `ruamel.yaml.YAMLError`."""
    stream = (
        event
        for event in YAML().parse(text)
        if isinstance(event, events.NodeEvent | events.CollectionEndEvent)
    )
    return _build_node(text, next(stream), stream)


def _build_node(text: str, event: Any, stream: Iterator[Any]) -> Node:
    start, end = event.start_mark.index, event.end_mark.index
    if isinstance(event, events.AliasEvent):
        return Node("alias", start, end, event.anchor)
    if isinstance(event, events.ScalarEvent):
        # A block scalar's range includes the blank lines after it.
        end = start + len(text[start:end].rstrip(" \n"))
        return Node("scalar", start, end, event.anchor, text=event.value, style=event.style)

    is_mapping = isinstance(event, events.MappingStartEvent)
    node = Node("mapping" if is_mapping else "sequence", start, start, event.anchor)
    node.is_flow = bool(event.flow_style)
    while not isinstance(event := next(stream), events.CollectionEndEvent):
        child = _build_node(text, event, stream)
        if is_mapping:
            entry = Entry(child.start, child, _build_node(text, next(stream), stream))
        elif node.is_flow:
            entry = Entry(child.start, None, child)
        else:
            before_dash = _BEFORE_DASH.match(text, node.end)
            assert before_dash
            entry = Entry(before_dash.end(), None, child)
        node.entries.append(entry)
        node.end = entry.value.end
    # Only a closing bracket has a non-empty range.
    if event.end_mark.index > event.start_mark.index:
        node.end = event.end_mark.index
    return node


def write_flow_value(value: Json, previous: Node | None = None) -> str:
    """Returns `value` on one line, valid inside `[]` or `{}`, with the quotes of `previous`."""
    wrapper = _compose_node([value])
    wrapper.flow_style = True
    _copy_style(previous, wrapper.value[0])
    _set_default_styles(wrapper, allow_block_scalars=False, in_flow=True)
    return _serialize_node(wrapper, _UNLIMITED_WIDTH).strip()[1:-1]


def write_block_entry(
    key: str | None, value: Json, previous: Node | None, allow_block_scalars: bool
) -> list[str]:
    """Returns the lines of `key: value`, or of `- value`, in the style of `previous`."""
    wrapper = _compose_node([value] if key is None else {key: value})
    node = wrapper.value[0] if key is None else wrapper.value[0][1]
    _copy_style(previous, node)
    _set_default_styles(node, allow_block_scalars)
    width = _UNLIMITED_WIDTH
    if previous and getattr(node, "style", None) == ">" and not _copy_folds(previous, node):
        width = _FOLDED_WIDTH
    text = _serialize_node(wrapper, width)
    lines = takewhile(lambda line: line != "...", text.removesuffix("\n").split("\n"))
    # The emitter indents a top-level sequence by the dash offset.
    return [line[2:] if key is None else line for line in lines]


def _compose_node(value: Json) -> Any:
    # `write_yaml` quotes every string that `read_document` would read as another type.
    return YAML().compose(write_yaml(value))


def _copy_style(previous: Node | None, node: Any) -> None:
    if previous is None:
        return
    if not isinstance(node, nodes.ScalarNode):
        # An empty collection is always in flow style, so don't copy the style from one.
        node.flow_style = node.flow_style or (previous.is_flow and bool(previous.entries))
    elif previous.style and node.tag == "tag:yaml.org,2002:str" and node.style != '"':
        node.style = previous.style


def _copy_folds(previous: Node, node: Any) -> bool:
    """Breaks a folded scalar after the same words as `previous`, if their word counts are equal."""
    old_words, words = previous.text.split(" "), node.value.split(" ")
    if len(old_words) != len(words):
        return False
    node.value = " ".join(
        word + _FOLD_MARK * old_word.endswith(_FOLD_MARK)
        for old_word, word in zip(old_words, words, strict=True)
    )
    return True


def _set_default_styles(node: Any, allow_block_scalars: bool, in_flow: bool = False) -> None:
    if isinstance(node, nodes.ScalarNode):
        is_block = node.style in ("|", ">") or "\n" in node.value
        # Inside `[]` and `{}`, a YAML 1.1 parser ends a plain scalar at `?` or `:`.
        needs_quotes = in_flow and not node.style and re.search("[?:]", node.value)
        if needs_quotes or (is_block and (in_flow or not allow_block_scalars)):
            node.style = '"'
        return
    is_mapping = isinstance(node, nodes.MappingNode)
    children = [child for pair in node.value for child in pair] if is_mapping else node.value
    # Use flow style for a short collection of plain scalars, such as `nextSteps: [a, b]`.
    if all(isinstance(child, nodes.ScalarNode) and not child.style for child in children):
        node.flow_style = node.flow_style or sum(len(child.value) for child in children) < 40
    for child in children:
        _set_default_styles(child, allow_block_scalars, in_flow or bool(node.flow_style))


def _serialize_node(node: Any, width: int) -> str:
    yaml, output = YAML(), io.StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = width
    yaml.brace_single_entry_mapping_in_flow_sequence = True
    yaml.serialize(node, output)
    return output.getvalue()
