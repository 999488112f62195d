"""Finds ambiguous number text that pydantic has converted in an action's configuration."""

from collections.abc import Iterator
from decimal import Decimal

from pydantic import BaseModel

from waypost.engine.core.coercion import is_ambiguous_number
from waypost.engine.core.errors import Path
from waypost.engine.core.json_values import Json

AMBIGUOUS_NUMBER_ADVICE = (
    "has text whose point may separate thousands or a fraction. Give a number, or name the "
    "separators with `parse_number`."
)


def find_ambiguous_numbers(raw: Json, validated: object, path: Path = ()) -> Iterator[Path]:
    """Yields each path at which text such as "45.000" in `raw` is the number 45 in `validated`.

    A text field, and a validator that reads the text another way, yield nothing.
    """
    if raw is validated:
        return
    match raw, validated:
        case str(), (int() | float() | Decimal()) if not isinstance(validated, bool):
            if is_ambiguous_number(raw) and Decimal(raw) == Decimal(str(validated)):
                yield path
        case dict(), BaseModel() as model:
            for name, field in type(model).model_fields.items():
                alias = field.validation_alias
                key = alias if isinstance(alias, str) and alias in raw else name
                if key in raw:
                    yield from find_ambiguous_numbers(raw[key], getattr(model, name), (*path, key))
        case dict(), dict() as mapping:
            for key, value in raw.items():
                yield from find_ambiguous_numbers(value, mapping.get(key), (*path, key))
        case list(), (list() | tuple()) as entries:
            for index, (value, entry) in enumerate(zip(raw, entries, strict=False)):
                yield from find_ambiguous_numbers(value, entry, (*path, index))
