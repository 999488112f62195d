"""Unicode normalization for names and for search. Changing either form needs a migration."""

import re
import unicodedata

MAX_SEARCH_WORDS = 10
MAX_SEARCH_WORD_LENGTH = 200

# The generic combining diacritics, and the optional vowel points of Hebrew and Arabic. The marks of
# other scripts, such as Devanagari vowel signs, distinguish words and are kept.
_ACCENTS = re.compile(
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\ufe20-\ufe2f\u05b0-\u05bd\u05c1\u05c2\u064b-\u0652]"
)
# Unicode defines no decomposition for these letters.
_BASE_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"}
)


def normalize_name(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def normalize_search_text(text: str) -> str:
    """Removes letter case, accents and compatibility forms, such as full-width letters."""
    if text.isascii():
        return text.lower()
    unaccented = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", unaccented.translate(_BASE_LETTERS))


def split_search_words(query: str | None) -> list[str]:
    """A record matches `query` if its normalized search text contains every returned word."""
    words = normalize_search_text(query or "").split()[:MAX_SEARCH_WORDS]
    return [word[:MAX_SEARCH_WORD_LENGTH] for word in words]


def matches_search(words: list[str], *texts: str) -> bool:
    if not words:
        return True
    search_text = normalize_search_text(" ".join(texts))
    return all(word in search_text for word in words)
