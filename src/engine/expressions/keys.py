"""Business keys and correlation keys: equal values give the same key text."""

from collections.abc import Iterator, Mapping
from typing import Any
from unicodedata import normalize

from waypost.engine.core.coercion import canonicalize_numbers
from waypost.engine.core.json_values import Json, encode_sorted
from waypost.engine.expressions import CompiledValue, Scope


def format_key(value: Json) -> str:
    """Returns text in NFC, and any other value as JSON with canonical numbers and sorted keys.

    Text is never read as a number, so "007" and "1.10" differ from "7" and "1.1".
    """
    text = value if isinstance(value, str) else encode_sorted(canonicalize_numbers(value)).decode()
    return normalize("NFC", text)


def render_key(template: CompiledValue, scope: Scope) -> str:
    """Returns "" for null. `order-{{ trigger.id }}` gives the same key for 4711.0 and 4711."""
    value = template.render_canonical(_CanonicalScope(scope))
    return "" if value is None else format_key(value)


class _CanonicalScope(Mapping[str, Any]):
    """Canonicalizes numbers on access, so that lazy roots still load only what is read."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._canonical_values: dict[str, Json] = {}

    def __getitem__(self, name: str) -> Any:
        value = self._scope[name]
        if isinstance(value, Mapping) and not isinstance(value, dict):
            return _CanonicalScope(value)
        if name not in self._canonical_values:
            self._canonical_values[name] = canonicalize_numbers(value)
        return self._canonical_values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._scope)

    def __len__(self) -> int:
        return len(self._scope)
