"""Redacts secrets from an action's output and errors, including encoded forms of them."""

import base64
import html
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from functools import lru_cache

from waypost.engine.core.json_values import Json

MASK = "[secret]"
# A shorter base64 fragment would match unrelated text.
_MIN_FRAGMENT_LENGTH = 6
# A shorter secret occurs by chance inside other words and numbers, so it must match a whole word.
_MIN_SUBSTRING_LENGTH = 8
# An escape sequence such as `%20` or `\n` ends in a letter or digit, but separates words.
_WORD_START = (
    r"(?:(?<![^\W_])|(?<=%[0-9a-f]{2})|(?<=%25[0-9a-f]{2})"
    r"|(?<=\\[nrt])|(?<=\\x[0-9a-f]{2})|(?<=\\u[0-9a-f]{4}))"
)
_WORD_END = r"(?![^\W_])"


class SecretRedactor:
    def __init__(self, secrets: Iterable[str], sent_input: Json = None) -> None:
        """A short secret that is part of a longer word in `sent_input` is masked inside words."""
        values = frozenset(form for secret in secrets for form in (secret, secret.strip()) if form)
        whole_words = frozenset(
            value
            for value in values
            if len(value) < _MIN_SUBSTRING_LENGTH and not _occurs_inside_word(value, sent_input)
        )
        self._pattern = _compile_pattern(values, whole_words) if values else None
        self._numbers = set()
        for value in values:
            with suppress(InvalidOperation):
                if (number := Decimal(value)).is_finite():
                    self._numbers.add(number)

    def redact_text(self, text: str) -> str:
        return self._pattern.sub(MASK, text) if self._pattern else text

    def redact_value(self, value: Json) -> Json:
        if self._pattern is None or value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            return self.redact_text(value)
        if isinstance(value, dict):
            return {self.redact_text(key): self.redact_value(child) for key, child in value.items()}
        if isinstance(value, list):
            return [self.redact_value(child) for child in value]
        digits = str(value)
        return MASK if self._pattern.search(digits) or Decimal(digits) in self._numbers else value


def _occurs_inside_word(secret: str, value: Json) -> bool:
    if isinstance(value, dict | list):
        children = value.values() if isinstance(value, dict) else value
        return any(_occurs_inside_word(secret, child) for child in children)
    escaped = re.escape(secret)
    pattern = rf"{escaped}(?!{_WORD_END})|(?!{_WORD_START}){escaped}"
    return isinstance(value, str) and re.search(pattern, value, re.IGNORECASE) is not None


@lru_cache(maxsize=256)
def _compile_pattern(secrets: frozenset[str], whole_words: frozenset[str]) -> re.Pattern[str]:
    forms = {
        (form, secret in whole_words) for secret in secrets for form in _iter_encodings(secret)
    }
    forms |= {(fragment, False) for secret in secrets for fragment in _encode_fragments(secret)}
    # Longest first: a secret that is a prefix of another would leave the other's suffix unmasked.
    ordered = sorted(forms, key=lambda entry: len(entry[0]), reverse=True)
    # Servers may echo host and header names in a different letter case.
    return re.compile("|".join(_build_form_pattern(*entry) for entry in ordered), re.IGNORECASE)


def _build_form_pattern(form: str, is_whole_word: bool) -> str:
    pattern = "".join(map(_build_character_pattern, form))
    return f"{_WORD_START}{pattern}{_WORD_END}" if is_whole_word else pattern


def _iter_encodings(secret: str) -> Iterator[str]:
    utf8_bytes = secret.encode()
    yield secret
    # Many servers read a header's bytes as Latin-1.
    yield utf8_bytes.decode("latin-1")
    for encode in (base64.b64encode, base64.urlsafe_b64encode):
        encoded = encode(utf8_bytes).decode()
        yield encoded
        yield encoded.rstrip("=")


def _encode_fragments(secret: str) -> Iterator[str]:
    """Yields base64 fragments for each byte offset of `secret` in a text like `user:password`."""
    utf8_bytes = secret.encode()
    for encode in (base64.b64encode, base64.urlsafe_b64encode):
        for offset in range(3):
            start, end = (offset * 4 + 2) // 3, (offset + len(utf8_bytes)) * 4 // 3
            if end - start >= _MIN_FRAGMENT_LENGTH:
                yield encode(bytes(offset) + utf8_bytes).decode()[start:end]


def _build_character_pattern(character: str) -> str:
    """Matches `character` or any escape of it, because encoders escape different characters."""
    if character.isascii() and character.isalnum():
        return character
    utf8_bytes, code_point = character.encode(), ord(character)
    encodings = {
        character,
        "".join(f"%{byte:02x}" for byte in utf8_bytes),
        "".join(f"%25{byte:02x}" for byte in utf8_bytes),
        json.dumps(character)[1:-1],
        repr(utf8_bytes)[2:-1],
        html.escape(character),
        f"\\u{code_point:04x}",
        f"&#{code_point};",
        f"&#x{code_point:x};",
        {" ": "+", "/": "\\/", "'": "\\'"}.get(character, character),
    }
    return f"(?:{'|'.join(map(re.escape, sorted(encodings, key=len, reverse=True)))})"
