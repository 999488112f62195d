"""The root names that a path may start with, and the error message for an unknown root."""

from dataclasses import dataclass

from waypost.engine.core.errors import Path
from waypost.engine.core.validation import suggest_nearest

DATA_ROOTS = frozenset({"trigger", "variables", "stepOutputs", "instance", "initiator", "now"})

_SUGGESTED_PATHS_BY_NAME = {
    "completedAt": "now",
    "instanceId": "instance.id",
    "startedAt": "instance.startedAt",
    "steps": 'stepOutputs["Step name"]',
    "templateId": "instance.templateId",
    "user": "initiator",
    "workflowId": "instance.id",
}
_OUT_OF_SCOPE_MESSAGES = {
    "index": "`index` exists only in a step that runs once for each item of a list.",
    "item": "`item` exists only in a step that runs once for each item of a list.",
    "secrets": "`secrets` works only in the configuration of an action that calls an external "
    "system, such as a webhook.",
}


@dataclass(frozen=True, slots=True)
class DataRead:
    """A read of instance data: its root, and its first two keys if they are literals."""

    path: Path
    root: str
    key: str | None
    field: str | None
    # The read is covered by `default` or `is defined`, so the value may be missing.
    is_guarded: bool

    @classmethod
    def from_keys(cls, path: Path, root: str, keys: list[object], is_guarded: bool) -> DataRead:
        key, field = (key if isinstance(key, str) else None for key in [*keys, None, None][:2])
        return cls(path, root, key, None if key is None else field, is_guarded)


def describe_unknown_root(name: str, roots: frozenset[str], path_format: str = "`{{ %s }}`") -> str:
    """`path_format` formats a suggested path: with braces in an expression, without in a field."""
    if name in _OUT_OF_SCOPE_MESSAGES:
        return _OUT_OF_SCOPE_MESSAGES[name]
    root_list = ", ".join(sorted(roots))
    if name in DATA_ROOTS:
        return f"`{name}` is not available here; a path begins with one of {root_list}."
    if name in _SUGGESTED_PATHS_BY_NAME:
        return f"`{name}` is not known. Write {path_format % _SUGGESTED_PATHS_BY_NAME[name]}."
    candidate_roots: list[str] = [root for root in ("trigger", "variables") if root in roots]
    if name in ("id", "priority", "status") and "instance" in roots:
        candidate_roots.insert(0, "instance")
    if "secrets" in roots and name.lower().endswith(("key", "password", "secret", "token")):
        candidate_roots.insert(0, "secrets")
    choices = " or ".join(
        path_format % f"{candidate_root}.{name}" for candidate_root in candidate_roots
    )
    hint = f" Write {choices}." if choices and name not in ("data", "workflow") else ""
    return (
        f"`{name}` is not known.{suggest_nearest(name, roots)}{hint} A path begins with one of "
        f"{root_list}."
    )
