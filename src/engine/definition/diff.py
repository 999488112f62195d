"""Computes the differences between two versions of a template."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from waypost.engine.core.coercion import is_json_equal
from waypost.engine.core.errors import Path
from waypost.engine.core.json_values import Json

# Objects whose key order is the display order of a form's fields.
_ORDERED_KEYS = ("formSchema", "triggerSchema")


class DifferenceKind(StrEnum):
    ADDED = "ADDED"
    REMOVED = "REMOVED"
    CHANGED = "CHANGED"


@dataclass(frozen=True, slots=True)
class Difference:
    kind: DifferenceKind
    # The path in the new document; for a removed step, in the old one.
    path: Path
    step_id: str | None
    before: Json
    after: Json
    # The name in the new document; for a removed step, in the old one.
    step_name: str | None = None


def diff_templates(old: Json, new: Json) -> list[Difference]:
    """Matches steps by id, or else by name, so an inserted step is a single difference.

    Reordered steps or form fields are one CHANGED difference between two lists of names.
    """
    step_names_by_id = _get_step_names(old) | _get_step_names(new)
    return [
        replace(difference, step_name=step_names_by_id.get(difference.step_id))
        for difference in _compare_values(old, new, (), None)
    ]


def _get_step_names(document: Json) -> dict[str | None, str]:
    steps: Json = document.get("steps") if isinstance(document, dict) else None
    return {
        id: str(steps[index].get("name") or id)
        for id, index in (_index_steps_by_id(steps) or {}).items()
    }


def _compare_values(old: Json, new: Json, path: Path, step_id: str | None) -> Iterator[Difference]:
    if (
        path == ("steps",)
        and (old_indexes := _index_steps_by_id(old))
        and (new_indexes := _index_steps_by_id(new))
    ):
        yield from _detect_reordering(old_indexes, new_indexes, path, None)
        for id, index in old_indexes.items():
            if id not in new_indexes:
                yield Difference(DifferenceKind.REMOVED, (*path, index), id, old[index], None)
        for id, index in new_indexes.items():
            if id in old_indexes:
                yield from _compare_values(old[old_indexes[id]], new[index], (*path, index), id)
            else:
                yield Difference(DifferenceKind.ADDED, (*path, index), id, None, new[index])
    elif isinstance(old, dict) and isinstance(new, dict):
        if path and path[-1] in _ORDERED_KEYS:
            yield from _detect_reordering(old, new, path, step_id)
        for key in old | new:
            if key not in new:
                yield Difference(DifferenceKind.REMOVED, (*path, key), step_id, old[key], None)
            elif key not in old:
                yield Difference(DifferenceKind.ADDED, (*path, key), step_id, None, new[key])
            else:
                yield from _compare_values(old[key], new[key], (*path, key), step_id)
    elif _is_object_list(old) and _is_object_list(new) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _compare_values(*pair, (*path, index), step_id)
    elif not is_json_equal(old, new):
        yield Difference(DifferenceKind.CHANGED, path, step_id, old, new)


def _detect_reordering(
    old: dict[str, Json], new: dict[str, Json], path: Path, step_id: str | None
) -> Iterator[Difference]:
    if [key for key in old if key in new] != [key for key in new if key in old]:
        yield Difference(DifferenceKind.CHANGED, path, step_id, list(old), list(new))


def _is_object_list(value: Json) -> bool:
    return isinstance(value, list) and all(isinstance(row, dict) for row in value)


def _index_steps_by_id(steps: Json) -> dict[str, int] | None:
    """Maps each step's id or name to its index. Returns None if they are not unique."""
    if not _is_object_list(steps):
        return None
    indexes = {str(step.get("id") or step.get("name")): index for index, step in enumerate(steps)}
    return indexes if len(indexes) == len(steps) else None
