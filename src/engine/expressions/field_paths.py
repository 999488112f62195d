"""Parses and resolves a condition's `field` path, such as `stepOutputs["A b"].rows[0].x`."""

import re

from waypost.engine.core.errors import ErrorCode, Problem
from waypost.engine.core.json_values import Json, describe_value
from waypost.engine.expressions.evaluation import ABSENT, Scope, get_child, load_root, to_json_value
from waypost.engine.expressions.renaming import DataPath, KeyRename, format_key_access
from waypost.engine.expressions.roots import DataRead, describe_unknown_root

MAX_FIELD_DEPTH = 10
FORBIDDEN_KEYS = ("__proto__", "constructor", "prototype")

_ROOT_PATTERN = re.compile(r"\w*")
_KEY_ACCESS_PATTERN = re.compile(
    r"""\.(?P<dotted>[\w$@-]++(?:\ \w[\w-]*+)*+)
      | \[\s*(?: (?P<index>-?[0-9]{1,9}) | "(?P<double>(?:[^"\\]|\\.)*+)"
               | '(?P<single>(?:[^'\\]|\\.)*+)' )\s*\]""",
    re.VERBOSE,
)
_INDEX_PATTERN = re.compile(r"0|[1-9][0-9]{0,8}")


class FieldPath:
    def __init__(self, text: Json, roots: frozenset[str]) -> None:
        self.text = text
        self.problems: list[Problem] = []
        self.reads: list[DataRead] = []
        self._root = ""
        self._keys: list[str | int] = []
        try:
            self._root, self._keys = _parse_path(text, roots)
            self.reads.append(DataRead.from_keys((), self._root, [*self._keys], False))
        except ValueError as error:
            self.problems.append(Problem(ErrorCode.INVALID_TEMPLATE, str(error)))

    def get_value(self, scope: Scope) -> Json:
        """Returns None if the path does not exist in `scope`."""
        value = scope.get(self._root)
        for key in self._keys:
            value = get_child(value, key)
            if value is ABSENT:
                return None
        return to_json_value(value if self._keys else load_root(value))


def compile_field_path(text: Json, *, roots: frozenset[str]) -> FieldPath:
    return FieldPath(text, roots)


def rename_in_field_path(text: str, rename: KeyRename) -> str:
    path: DataPath = (_ROOT_PATTERN.findall(text.lstrip())[0],)
    position = text.index(path[0]) + len(path[0])
    while match := _KEY_ACCESS_PATTERN.match(text, position):
        key, position = _parse_key(match), match.end()
        if isinstance(key, str) and (path := (*path, key)) == rename.path:
            quote = {"double": '"', "single": "'"}.get(match.lastgroup or "")
            return (
                text[: match.start()] + format_key_access(rename.new_key, quote) + text[position:]
            )
    return text


def _parse_key(match: re.Match[str]) -> str | int:
    key = match[match.lastgroup or 0]
    is_index = match["index"] or (match["dotted"] and _INDEX_PATTERN.fullmatch(key))
    return int(key) if is_index else re.sub(r"\\(.)", r"\1", key)


def _parse_path(text: Json, roots: frozenset[str]) -> tuple[str, list[str | int]]:
    syntax_error = ValueError(
        f"{describe_value(text)} is not a path. Write one without braces, such as "
        '`trigger.amount`, `trigger.rows[0].price` or `stepOutputs["Step name"].outcome`.'
    )
    if not isinstance(text, str):
        raise syntax_error
    text = text.strip()
    root = _ROOT_PATTERN.findall(text)[0]
    keys: list[str | int] = []
    position = len(root)
    while match := _KEY_ACCESS_PATTERN.match(text, position):
        keys.append(_parse_key(match))
        position = match.end()
    if not root or position < len(text):
        raise syntax_error
    if root not in roots or root == "secrets":
        raise ValueError(describe_unknown_root(root, roots, "`%s`"))
    if len(keys) >= MAX_FIELD_DEPTH:
        raise ValueError(f"A path has at most {MAX_FIELD_DEPTH} parts.")
    for forbidden in FORBIDDEN_KEYS:
        if forbidden in keys:
            raise ValueError(f"`{forbidden}` is not allowed in a path.")
    return root, keys
