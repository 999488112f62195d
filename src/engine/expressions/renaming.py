"""Renames a key of the instance's data wherever an expression reads it."""

import re
from dataclasses import dataclass

from jinja2 import nodes

from waypost.engine.expressions.compiler import FILTERS
from waypost.engine.expressions.evaluation import ExpressionError
from waypost.engine.expressions.parser import Expression, parse_expression, replace_expressions

# A root and the keys below it. List indexes are omitted, so a list and its rows share a path.
DataPath = tuple[str, ...]

_KEY_TOKEN = re.compile(
    r"""(?P<quoted>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')|\.\s*(?P<dotted>[^\W\d]\w*)""", re.DOTALL
)
# Filters whose result is their input, or rows of it.
_ROW_FILTERS = frozenset(
    {"default", "first", "last", "list", "reverse", "sort", "min", "max", "unique", "batch"}
    | {"flatten", "select", "reject", "selectattr", "rejectattr"}
)


@dataclass(frozen=True, slots=True)
class KeyRename:
    """The last key of `path` becomes `new_key`."""

    path: DataPath
    new_key: str


def format_key_access(key: str, quote: str | None = None) -> str:
    """Returns `.key` if `key` is an identifier and `quote` is None, and otherwise `['key']`."""
    return f".{key}" if key.isidentifier() and not quote else f"[{_quote_key(key, quote or "'")}]"


def rename_in_text(text: str, rename: KeyRename, item_path: DataPath | None = None) -> str:
    """`item_path` is the list that `item` iterates over. An invalid expression is not changed."""
    return replace_expressions(
        text, lambda expression: _rename_in_expression(expression, rename, item_path)
    )


def get_data_path(expression: Expression) -> DataPath | None:
    """Returns the path of the data that `expression` evaluates to, if it is known statically."""
    return _PathResolver({}, None).resolve_path(expression.tree)


def _rename_in_expression(
    expression: Expression, rename: KeyRename, item_path: DataPath | None
) -> str:
    # Jinja's nodes have no offsets. So each token that matches the key is replaced with a unique
    # marker, and the tree of the marked source shows which of the tokens read `rename.path`.
    source, old_key = expression.source, rename.path[-1]
    markers = {
        token.start(): f"\0{token.start()}"
        for token in _KEY_TOKEN.finditer(source)
        if old_key == (token["dotted"] or _parse_string_literal(token["quoted"]))
    }
    if not markers:
        return source

    def mark_token(token: re.Match[str]) -> str:
        if token.start() not in markers:
            return token[0]
        return f"[{markers[token.start()]!r}]" if token["dotted"] else repr(markers[token.start()])

    resolver = _PathResolver(dict.fromkeys(markers.values(), old_key), item_path)
    resolver.resolve_path(parse_expression(_KEY_TOKEN.sub(mark_token, source)).tree)

    def rename_token(token: re.Match[str]) -> str:
        if resolver.marker_paths.get(markers.get(token.start(), "")) != rename.path:
            return token[0]
        if token["dotted"]:
            return format_key_access(rename.new_key)
        return _quote_key(rename.new_key, token[0][0])

    return _KEY_TOKEN.sub(rename_token, source)


class _PathResolver:
    """Visits every node, and records the path that each marker is the last key of."""

    def __init__(self, marker_keys: dict[str, str], item_path: DataPath | None) -> None:
        self._marker_keys, self._item_path = marker_keys, item_path
        self.marker_paths: dict[str, DataPath] = {}

    def resolve_path(self, node: nodes.Node) -> DataPath | None:
        paths = [self.resolve_path(child) for child in node.iter_child_nodes()]
        match node:
            case nodes.Name(name=name):
                return self._item_path if name == "item" else (name,)
            case nodes.Getattr(attr=key) | nodes.Getitem(arg=nodes.Const(value=str(key))):
                return self._append_key(paths[0], key)
            case nodes.Getitem():
                # On a root, a computed subscript is an unknown key and not a list index.
                return paths[0] if paths[0] and len(paths[0]) > 1 else None
            case nodes.Filter():
                return self._resolve_filter(node, paths[0])
            case nodes.Compare(
                expr=nodes.Const(value=str(key)), ops=[nodes.Operand(op="in" | "notin")]
            ):
                self._append_key(paths[1], key)
            case nodes.Operand() | nodes.Or():
                return paths[0]
        return None

    def _resolve_filter(self, node: nodes.Filter, path: DataPath | None) -> DataPath | None:
        parameters = FILTERS[node.name].converters if node.name in FILTERS else {}
        arguments = dict(zip(parameters, node.args, strict=False))
        arguments |= {str(keyword.key): keyword.value for keyword in node.kwargs}
        attribute = arguments.get("attribute")
        if isinstance(attribute, nodes.Const) and isinstance(attribute.value, str):
            attribute_path = self._append_key(path, attribute.value)
            if node.name == "map":
                return attribute_path
        return path if node.name in _ROW_FILTERS else None

    def _append_key(self, parent: DataPath | None, key: str) -> DataPath | None:
        if parent is None:
            return None
        path = self.marker_paths[key] = (*parent, self._marker_keys.get(key, key))
        return path


def _parse_string_literal(literal: str) -> object:
    try:
        return parse_expression(literal).tree.as_const()
    except ExpressionError:
        return None


def _quote_key(key: str, quote: str) -> str:
    return quote + key.replace("\\", "\\\\").replace(quote, f"\\{quote}") + quote
