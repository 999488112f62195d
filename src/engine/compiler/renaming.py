"""Renames a step or a form field, and updates every edge, condition and expression that uses it.

It works on the document and not on a compiled workflow, so that an invalid draft is updated too.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from waypost.engine.compiler.compile import get_default_step_id
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import (
    Json,
    JsonObject,
    decode_json,
    describe_value,
    encode_json,
)
from waypost.engine.core.text_types import validate_name
from waypost.engine.expressions.evaluation import ExpressionError
from waypost.engine.expressions.field_paths import rename_in_field_path
from waypost.engine.expressions.parser import Expression, split_template
from waypost.engine.expressions.renaming import DataPath, KeyRename, get_data_path, rename_in_text

# The keys that hold a path without braces.
_FIELD_PATH_KEYS = frozenset({"field", "recipientField"})
# The keys whose values contain user-defined keys, where `field` has no special meaning.
_FREE_FORM_KEYS = frozenset(
    {
        "actionConfig",
        "data",
        "formSchema",
        "items",
        "outputs",
        "prefillFields",
        "triggerSchema",
        "value",
    }
)


def rename_step(
    document: Json, step_id: str, new_id: str | None, new_name: str | None
) -> JsonObject:
    """Returns a copy of `document`. None keeps the step's `id` or `name` key as it is."""
    renamed: JsonObject = decode_json(encode_json(document))
    step = _require_step(renamed, step_id)
    old_name = _get_step_name(step)
    for key, argument, value in (("id", "newId", new_id), ("name", "newName", new_name)):
        if value is not None:
            step[key] = _validate_name(value, argument)
    id, name = _get_step_id(step), _get_step_name(step)
    for other in (candidate for candidate in _list_steps(renamed) if candidate is not step):
        if id != step_id and id == _get_step_id(other):
            message = f"Another step has the id {describe_value(id)}."
            raise UserError(ErrorCode.ALREADY_EXISTS, message, ("newId" if new_id else "newName",))
        if name != old_name and name == _get_step_name(other):
            message = f"Another step has the name {describe_value(name)}."
            raise UserError(
                ErrorCode.ALREADY_EXISTS, message, ("newName" if new_name else "newId",)
            )
    for source in _list_steps(renamed):
        for container, index in _list_edge_targets(source):
            if container[index] == step_id:
                container[index] = id
    if name != old_name:
        _rename_reads(renamed, KeyRename(("stepOutputs", old_name), name))
    return renamed


def rename_field(
    document: Json, step_id: str | None, path: Sequence[str], new_name: str
) -> JsonObject:
    """Returns a copy of `document`.

    The field is in the form of the step `step_id`, or in `triggerSchema` if that is None. `path`
    has the names of any enclosing `list` fields, and then the field's name.
    """
    renamed: JsonObject = decode_json(encode_json(document))
    _validate_name(new_name, "newName")
    root: DataPath
    if step_id is None:
        root, form = ("trigger",), _get_object(renamed, "triggerSchema")
        form_data = [_get_object(trigger, "data") for trigger in _list_objects(renamed, "triggers")]
    else:
        step = _require_step(renamed, step_id)
        config = _get_object(step, "config")
        root, form = ("stepOutputs", _get_step_name(step)), _get_object(config, "formSchema")
        form_data = [_get_object(config, "prefillFields")]
    for list_name in path[:-1]:
        field = _get_object(form, list_name)
        form = _get_object(field, "fields")
        form_data = [row for data in form_data for row in _list_objects(data, list_name)]
        form_data += _list_objects(field, "default")
    if not path or path[-1] not in form:
        message = f"The form has no field at `path` {describe_value(list(path))}."
        raise UserError(ErrorCode.NOT_FOUND, message, ("path",))
    if new_name != path[-1] and new_name in form:
        message = f"The form already has a field {describe_value(new_name)}."
        raise UserError(ErrorCode.ALREADY_EXISTS, message, ("newName",))
    for mapping in (form, *form_data):
        entries = [(new_name if key == path[-1] else key, value) for key, value in mapping.items()]
        mapping.clear()
        mapping.update(entries)
    _rename_reads(renamed, KeyRename((*root, *path), new_name))
    return renamed


def _rename_reads(document: JsonObject, rename: KeyRename) -> None:
    def rewrite_value(
        value: Json, key: str | None, is_free_form: bool, item_path: DataPath | None
    ) -> Json:
        if isinstance(value, list):
            return [rewrite_value(element, None, is_free_form, item_path) for element in value]
        if isinstance(value, dict):
            item_path = item_path if is_free_form else _get_item_path(value.get("items"))
            return {
                name: rewrite_value(inner, name, is_free_form or name in _FREE_FORM_KEYS, item_path)
                for name, inner in value.items()
            }
        if not isinstance(value, str):
            return value
        if key in _FIELD_PATH_KEYS and not is_free_form and "{{" not in value:
            return rename_in_field_path(value, rename)
        return rename_in_text(value, rename, item_path)

    document.update(rewrite_value(document, None, False, None))


def _get_item_path(items: Json) -> DataPath | None:
    with suppress(ExpressionError, RecursionError):
        match split_template(items.strip()) if isinstance(items, str) else None:
            case [Expression() as expression]:
                return get_data_path(expression)
    return None


def _list_edge_targets(step: JsonObject) -> Iterator[tuple[Any, str | int]]:
    """Yields the container and the key of each step id that `step` links to."""
    config = _get_object(step, "config")
    if "escalationStepId" in config:
        yield config, "escalationStepId"
    for targets in (
        step.get("nextSteps"),
        step.get("onError"),
        _get_object(step, "deadline").get("onTimeout"),
        *_get_object(step, "branches").values(),
        *(path.get("nextSteps") for path in _list_objects(config, "paths")),
    ):
        if isinstance(targets, list):
            yield from ((targets, index) for index in range(len(targets)))


def _require_step(document: Json, step_id: str) -> JsonObject:
    steps = [step for step in _list_steps(document) if step_id and _get_step_id(step) == step_id]
    if len(steps) == 1:
        return steps[0]
    message = (
        f"`stepId` must identify one step, but {len(steps)} have the id {describe_value(step_id)}."
    )
    raise UserError(ErrorCode.INVALID_INPUT if steps else ErrorCode.NOT_FOUND, message, ("stepId",))


def _get_step_id(step: JsonObject) -> str:
    return str(step.get("id") or get_default_step_id(_get_step_name(step)))


def _get_step_name(step: JsonObject) -> str:
    return str(step.get("name") or step.get("id") or "")


def _validate_name(name: str, argument: str) -> str:
    try:
        return validate_name(name)
    except ValueError as error:
        raise UserError(ErrorCode.INVALID_INPUT, str(error), (argument,)) from None


def _list_steps(document: Json) -> list[JsonObject]:
    return _list_objects(document, "steps")


def _list_objects(parent: Json, key: str) -> list[JsonObject]:
    value = parent.get(key) if isinstance(parent, dict) else None
    return (
        [element for element in value if isinstance(element, dict)]
        if isinstance(value, list)
        else []
    )


def _get_object(parent: Json, key: str) -> JsonObject:
    value = parent.get(key) if isinstance(parent, dict) else None
    return value if isinstance(value, dict) else {}
