"""The base class of user-written models, and conversion of pydantic errors into problems."""

from collections.abc import Iterable
from difflib import get_close_matches
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic.alias_generators import to_camel
from pydantic_core import ErrorDetails

from waypost.engine.core.errors import ErrorCode, Path, Problem
from waypost.engine.core.json_numbers import ExactFloat

# difflib takes quadratic time, so longer input is truncated. No valid key is this long.
_MAX_SUGGESTION_INPUT_LENGTH = 100

_EXPECTED_TYPES = {
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "dict_type": "an object",
    "finite_number": "a finite number",
    "float_parsing": "a number",
    "float_type": "a number",
    "frozen_set_type": "a list",
    "int_from_float": "a whole number",
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "list_type": "a list",
    "model_attributes_type": "an object",
    "model_type": "an object",
    "set_type": "a list",
    "string_type": "text",
    "tuple_type": "a list",
}


def _keep_exact_float(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    return value if isinstance(value, ExactFloat) else validate(value)


# For users' data in a model: pydantic's `float` rounds an ExactFloat.
JsonFloat = Annotated[float, WrapValidator(_keep_exact_float)]


class StrictModel(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", alias_generator=to_camel, allow_inf_nan=False
    )


def suggest_nearest(word: object, candidates: Iterable[str]) -> str:
    """Returns a "Did you mean" suffix for a message, or "" if no candidate is close to `word`."""
    by_folded_name = {name.casefold(): name for name in candidates}
    close_matches = get_close_matches(
        str(word)[:_MAX_SUGGESTION_INPUT_LENGTH].casefold(), by_folded_name, n=1
    )
    return f" Did you mean `{by_folded_name[close_matches[0]]}`?" if close_matches else ""


def convert_validation_error(
    error: ValidationError, model: type[BaseModel], code: ErrorCode, prefix: Path = ()
) -> list[Problem]:
    """Returns one problem per invalid key, merging pydantic's errors for each member of a union."""
    messages: dict[Path, str] = {}
    expected_types: dict[Path, dict[str, None]] = {}
    for details in error.errors(include_url=False):
        path, valid_keys = _resolve_location(model, details["loc"])
        if details["type"].startswith("union_tag_"):
            path += (details["ctx"]["discriminator"].split(" | ")[-1].strip("'"),)
        if details["type"] in _EXPECTED_TYPES:
            expected_types.setdefault(path, {})[_EXPECTED_TYPES[details["type"]]] = None
        else:
            messages.setdefault(
                path, _format_message(details, _describe_subject(prefix + path), valid_keys)
            )
    # If a union member failed at a deeper path, assume that it was intended and skip the others.
    ancestor_paths = {
        path[:length] for path in (*messages, *expected_types) for length in range(len(path))
    }
    for path, type_labels in expected_types.items():
        if path not in ancestor_paths:
            messages.setdefault(
                path, f"{_describe_subject(prefix + path)} must be {' or '.join(type_labels)}."
            )
    return [Problem(code, message, prefix + path) for path, message in messages.items()]


def _describe_subject(path: Path) -> str:
    keys = [part for part in path if isinstance(part, str)]
    if not keys:
        return "This"
    return f"`{keys[-1]}`" if isinstance(path[-1], str) else f"Each entry of `{keys[-1]}`"


def _format_message(error: ErrorDetails, subject: str, valid_keys: list[str]) -> str:
    context = error.get("ctx", {})
    match error["type"]:
        case "missing" | "union_tag_not_found":
            return f"{subject} is required."
        case "extra_forbidden":
            hint = suggest_nearest(error["loc"][-1], valid_keys)
            key_list = f" The keys here are {', '.join(valid_keys)}." if valid_keys else ""
            return f"{subject} is not a known key.{hint or key_list}"
        case "literal_error" | "enum" | "union_tag_invalid":
            expected = context.get("expected") or context["expected_tags"]
            hint = suggest_nearest(context.get("tag", error["input"]), expected.split("'")[1::2])
            return f"{subject} must be one of {expected}.{hint}"
        case "value_error" | "assertion_error":
            return str(context["error"])
        case "too_short" | "string_too_short" if context["min_length"] == 1:
            return f"{subject} must not be empty."
        case "recursion_loop":
            return f"{subject} nests too deeply."
    _, separator, requirement = error["msg"].partition(" should ")
    return (
        f"{subject} must {requirement}." if separator else f"{subject}: {error['msg'].rstrip('.')}."
    )


def _resolve_location(model: type[BaseModel], location: Path) -> tuple[Path, list[str]]:
    """Returns `location` without pydantic's union labels, and the valid keys for its last part."""
    path: list[str | int] = []
    valid_keys: list[str] = []
    candidates: list[Any] = [model]
    is_label_next = False
    for part in location:
        if is_label_next:
            candidates = [
                candidate for candidate in candidates if _matches_label(candidate, part)
            ] or candidates
            is_label_next = False
        elif part != "[key]":
            path.append(part)
            valid_keys = [
                key for candidate in candidates for key in _get_field_annotations(candidate)
            ]
            child_unions = [
                _list_union_members(_get_child_annotation(candidate, part))
                for candidate in candidates
            ]
            is_label_next = any(len(members) > 1 for members in child_unions)
            candidates = [member for members in child_unions for member in members]
    return tuple(path), valid_keys


def _get_field_annotations(annotation: Any) -> dict[str, Any]:
    if get_origin(annotation) is None and hasattr(annotation, "model_fields"):
        fields = annotation.model_fields.items()
        return {field.alias or name: field.annotation for name, field in fields}
    return {}


def _get_child_annotation(annotation: Any, part: str | int) -> Any:
    if fields := _get_field_annotations(annotation):
        return fields.get(str(part))
    type_arguments = [argument for argument in get_args(annotation) if argument is not Ellipsis]
    return type_arguments[-1] if type_arguments else None


def _list_union_members(annotation: Any) -> list[Any]:
    if get_origin(annotation) is Annotated:
        return _list_union_members(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [
            member for argument in get_args(annotation) for member in _list_union_members(argument)
        ]
    return [] if annotation in (None, NoneType) else [annotation]


def _matches_label(annotation: Any, label: str | int) -> bool:
    tags = (tag for field in _get_field_annotations(annotation).values() for tag in get_args(field))
    return getattr(annotation, "__name__", None) == label or label in tags
