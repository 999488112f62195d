"""Converts between JSON values and users' Python objects, where pydantic would round numbers."""

from typing import Any

from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_jsonable_python

from waypost.engine.core.json_numbers import ExactFloat
from waypost.engine.core.json_values import Json, decode_json, encode_json

_ANY_ADAPTER: TypeAdapter[Any] = TypeAdapter(Any)


def validate_user_config(model: type[BaseModel], config: Json) -> BaseModel:
    """Validates a copy of `config`. Raises ValidationError."""
    config_json = encode_json(config)
    if _contains_exact_float(config):
        # pydantic's JSON parser rounds a number to a float, even for a `Decimal` field. Lax mode
        # accepts what JSON mode accepts for a strict field, such as text for a date.
        return model.model_validate(decode_json(config_json), strict=False)
    return model.model_validate_json(config_json)


def convert_result(result: object) -> Json:
    """Raises ValueError if `result` has no JSON form."""
    converted = to_jsonable_python(result)
    original = _ANY_ADAPTER.dump_python(result, by_alias=True, warnings=False)
    return _restore_exact_floats(converted, original)


def _contains_exact_float(value: Json) -> bool:
    if isinstance(value, dict | list):
        return any(map(_contains_exact_float, value.values() if isinstance(value, dict) else value))
    return isinstance(value, ExactFloat)


def _restore_exact_floats(converted: Json, original: object) -> Json:
    match converted, original:
        case float(), ExactFloat() as number if float(number) == converted:
            return number
        case dict(), dict() as mapping if len(converted) == len(mapping):
            values = map(_restore_exact_floats, converted.values(), mapping.values(), strict=True)
            return dict(zip(converted, values, strict=True))
        case list(), (list() | tuple()) as entries if len(converted) == len(entries):
            return list(map(_restore_exact_floats, converted, entries, strict=True))
    return converted
