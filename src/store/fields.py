"""Column types that behave the same on both databases."""

from typing import Any, Literal, TypeVar, overload

from tortoise import fields
from tortoise.models import Model

from waypost.engine.core.json_values import Json, decode_json, dump_json

# Not a type parameter: that adds a second base, which Tortoise would take for the field's type.
_Text = TypeVar("_Text", str, str | None)


class KeyField(fields.Field[_Text]):
    """Text that can be indexed, and that sorts by its bytes."""

    SQL_TYPE = "TEXT"
    field_type = str

    class _db_postgres:
        SQL_TYPE = 'TEXT COLLATE "C"'

    @overload
    def __init__(self: KeyField[str], *, null: Literal[False] = False, **options: Any) -> None: ...

    @overload
    def __init__(self: KeyField[str | None], *, null: Literal[True], **options: Any) -> None: ...

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)


class DataField(fields.Field[Json]):
    """JSON stored as text, because `jsonb` reorders object keys and rejects U+0000."""

    SQL_TYPE = "TEXT"
    field_type = object

    def to_db_value(self, value: Json, instance: type[Model] | Model) -> str | None:
        return None if value is None else dump_json(value)

    def to_python_value(self, value: Any) -> Json:
        # Tortoise also calls this for assigned values, so a top-level JSON string is unsupported.
        return decode_json(value) if isinstance(value, str) else value
