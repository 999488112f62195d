"""Decodes a `Content-Encoding`. aiohttp's decoder would accept a truncated gzip stream."""

import zlib

ACCEPTED_ENCODINGS = "gzip, deflate"
# Any other name is ignored, because some programs put their charset in this header.
_CODINGS = {"gzip", "x-gzip", "deflate", "br", "zstd", "compress", "x-compress"}
# A gzip stream can have several members, and each one costs a copy of the remaining input.
_MAX_GZIP_MEMBERS = 100


class UnsupportedEncodingError(ValueError):
    """The `Content-Encoding` is not one of `ACCEPTED_ENCODINGS`."""


def parse_content_codings(header: str) -> list[str]:
    return [name for name in header.lower().replace(",", " ").split() if name in _CODINGS]


def decompress_body(body: bytes, header: str, max_bytes: int) -> bytes | None:
    """Returns None if the output exceeds `max_bytes`. Raises ValueError if truncated or invalid."""
    if not (body and (codings := parse_content_codings(header))):
        return body
    window_bits, decompressed = _select_window_bits(codings, body), b""
    for _ in range(_MAX_GZIP_MEMBERS):
        decompressor = zlib.decompressobj(window_bits)
        try:
            decompressed += decompressor.decompress(body, max_bytes + 1 - len(decompressed))
        except zlib.error:
            break
        if len(decompressed) > max_bytes:
            return None
        if not decompressor.eof:
            break
        if not (body := decompressor.unused_data):
            return decompressed
    raise ValueError(f"The body is truncated, or is not valid {codings[0]}.")


def _select_window_bits(codings: list[str], body: bytes) -> int:
    if codings in (["gzip"], ["x-gzip"]):
        return 16 + zlib.MAX_WBITS
    if codings == ["deflate"]:
        # .NET and PHP omit the zlib header that `deflate` requires.
        return zlib.MAX_WBITS if body[0] & 0xF == zlib.DEFLATED else -zlib.MAX_WBITS
    raise UnsupportedEncodingError(
        f"A body may be compressed once, with one of {ACCEPTED_ENCODINGS}."
    )
