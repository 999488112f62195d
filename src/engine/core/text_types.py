"""Length-limited string types for names and comments, which are indexed and displayed."""

from typing import Annotated

from pydantic import AfterValidator, Field

from waypost.engine.core.errors import ErrorCode, UserError

MAX_NAME_LENGTH = 200
MAX_LONG_TEXT_LENGTH = 10_000


def _reject_null_character(text: str) -> str:
    if "\0" in text:
        raise ValueError("This text must not contain the character U+0000.")
    return text


def validate_name(text: str) -> str:
    if not text.strip():
        raise ValueError("A name or key must not be blank.")
    if len(text) > MAX_NAME_LENGTH:
        raise ValueError(f"A name or key has at most {MAX_NAME_LENGTH} characters.")
    return _reject_null_character(text)


Name = Annotated[str, AfterValidator(validate_name)]
LongText = Annotated[
    str, Field(max_length=MAX_LONG_TEXT_LENGTH), AfterValidator(_reject_null_character)
]


def validate_comment(text: str | None, key: str = "reason") -> str | None:
    """Validates a comment or reason for the activity log. Returns None if `text` is blank."""
    if text and len(text) > MAX_LONG_TEXT_LENGTH:
        message = f"The {key} has {len(text):,} characters; the limit is {MAX_LONG_TEXT_LENGTH:,}."
        raise UserError(ErrorCode.DATA_TOO_LARGE, message, (key,))
    return text if text and text.strip() else None
