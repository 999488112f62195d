"""Converts between text and the bytes of an HTTP body, by the encoding that the body declares."""

import codecs
import re
from dataclasses import dataclass
from functools import lru_cache

from multipart import parse_options_header

from waypost.engine.core.json_values import describe_value

FORM_TYPE = "application/x-www-form-urlencoded"

# Python has these codecs, but they are not character sets, and some take quadratic time.
_NON_CHARSET_CODECS = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined"}
# XML 1.0, appendix F.1. The UTF-32 LE byte order mark starts with that of UTF-16 LE.
_XML_SIGNATURES = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    b"<\0?\0": "utf-16-le",
    b"\0<\0?": "utf-16-be",
}
_XML_DECLARATION = re.compile(r"""<\?xml\s[^>]*?\bencoding\s*=\s*["']([\w.:-]+)["']""", re.ASCII)
_MAX_XML_DECLARATION_LENGTH = 256


class CharsetError(ValueError):
    """The charset is unknown, or the content is not valid in it. The message has no content."""


@dataclass(frozen=True, slots=True)
class MediaType:
    # `type/subtype`, in lower case.
    name: str
    charset: str | None = None

    @classmethod
    @lru_cache(maxsize=64)
    def parse_header(cls, content_type: str) -> MediaType:
        name, parameters = parse_options_header(content_type)
        return cls(name, parameters.get("charset") or None)

    @property
    def is_json(self) -> bool:
        return self.name.endswith(("/json", "+json"))

    @property
    def is_xml(self) -> bool:
        return self.name.endswith(("/xml", "+xml"))

    def decode_body(self, content: bytes) -> str:
        """Returns the text without a byte order mark. Raises CharsetError."""
        charset = self.charset
        if self.is_xml:
            # RFC 7303, section 3.2: a byte order mark, then `charset`, then the XML declaration.
            charset = _get_signature_charset(content) or charset or _get_ascii_charset(content)
        return decode_text(content, charset).removeprefix("\ufeff")

    def encode_body(self, text: str) -> bytes:
        """Raises CharsetError."""
        charset = self.charset or (_get_xml_encoding(text) if self.is_xml else None)
        codec_name = get_codec_name(charset)
        try:
            return text.encode(codec_name)
        except UnicodeEncodeError:
            raise CharsetError(f"The text has a character that {codec_name} lacks.") from None


def get_codec_name(charset: str | None) -> str:
    """Returns `utf-8` for None. Raises CharsetError if `charset` is not a character set."""
    try:
        codec_name = codecs.lookup(charset or "utf-8").name
        if codec_name not in _NON_CHARSET_CODECS:
            # Raises LookupError for a bytes-to-bytes codec such as `hex`.
            "".encode(codec_name)
            return codec_name
    except LookupError, ValueError:
        pass
    raise CharsetError(f"{describe_value(charset)} is not a known charset.")


def is_known_charset(charset: str | None) -> bool:
    try:
        get_codec_name(charset)
    except CharsetError:
        return False
    return True


def decode_text(content: bytes, charset: str | None) -> str:
    """Decodes strictly. Raises CharsetError."""
    codec_name = get_codec_name(charset)
    try:
        text = content.decode(codec_name)
        # UTF-7 can decode to a lone surrogate, which cannot be stored.
        text.encode()
    except (UnicodeDecodeError, UnicodeEncodeError) as error:
        raise CharsetError(f"The content is not valid {codec_name} ({error.reason}).") from None
    return text


def _get_signature_charset(content: bytes) -> str | None:
    matches = (charset for prefix, charset in _XML_SIGNATURES.items() if content.startswith(prefix))
    return next(matches, None)


def _get_ascii_charset(content: bytes) -> str | None:
    """Returns the encoding that an XML declaration in single-byte characters names."""
    charset = _get_xml_encoding(content[:_MAX_XML_DECLARATION_LENGTH].decode("latin-1"))
    # Such a declaration cannot be UTF-16, and decoding it as UTF-16 would succeed with wrong text.
    return None if get_codec_name(charset).startswith(("utf-16", "utf-32")) else charset


def _get_xml_encoding(document: str) -> str | None:
    declaration = _XML_DECLARATION.match(document, endpos=_MAX_XML_DECLARATION_LENGTH)
    return declaration[1] if declaration else None
