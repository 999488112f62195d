"""Users' regular expressions. RE2 does not backtrack, so matching is linear in the text length."""

import re2

MAX_PATTERN_LENGTH = 500
# Bounds RE2's worst-case cost, which is the program size times the text length.
_MAX_MATCH_COST = 10**9

_RE2_OPTIONS = re2.Options()
_RE2_OPTIONS.log_errors = False
_RE2_OPTIONS.never_capture = True


class RegexPattern:
    """Raises ValueError if RE2 rejects `source`, or if a text would exceed `_MAX_MATCH_COST`."""

    def __init__(self, source: str) -> None:
        if len(source) > MAX_PATTERN_LENGTH:
            raise ValueError(f"A pattern may have at most {MAX_PATTERN_LENGTH} characters.")
        try:
            self._compiled = re2.compile(source.encode(), _RE2_OPTIONS)
        except re2.error as error:
            raise ValueError(
                f"The pattern is not valid: {error.args[0].decode(errors='replace')}. "
                "The syntax is RE2's, which has no lookaround or backreferences."
            ) from None
        self._max_text_length = _MAX_MATCH_COST // self._compiled.programsize

    def is_found_in(self, text: str) -> bool:
        return self._compiled.search(self._encode_within_limit(text)) is not None

    def matches_fully(self, text: str) -> bool:
        return self._compiled.fullmatch(self._encode_within_limit(text)) is not None

    def _encode_within_limit(self, text: str) -> bytes:
        if len(text) > self._max_text_length:
            raise ValueError(
                f"This pattern can check at most {self._max_text_length:,} characters."
            )
        return text.encode()
