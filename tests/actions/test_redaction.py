import base64
import html
import json
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from waypost.actions.redaction import MASK, SecretRedactor

ENCODERS = [
    str,
    quote,
    quote_plus,
    html.escape,
    lambda secret: quote(quote(secret, safe="")),
    lambda secret: json.dumps(secret)[1:-1].replace("/", "\\/"),
    lambda secret: json.dumps(secret, ensure_ascii=False)[1:-1],
    lambda secret: repr(secret)[1:-1],
    lambda secret: secret.encode().decode("latin-1"),
    lambda secret: quote(base64.b64encode(secret.encode()), safe=""),
    lambda secret: base64.urlsafe_b64encode(secret.encode()).decode().rstrip("="),
]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("aZ9 /+=&%\"'\\\n<é🙂\x01", min_size=1, max_size=12))
def test_every_encoding_of_secret_is_masked(middle):
    secret = f"sk-{middle}-end"
    redactor = SecretRedactor([secret])
    for encode in ENCODERS:
        assert redactor.redact_text(f"({encode(secret)})") == f"({MASK})"


@pytest.mark.parametrize("user", ["a", "ab", "abc"])
def test_secret_inside_basic_authentication_is_masked(user):
    encoded = base64.b64encode(f"{user}:correct-horse-battery".encode()).decode()
    redacted = SecretRedactor(["correct-horse-battery"]).redact_text(encoded)
    assert len(redacted.split(MASK)[0]) <= 6 and len(redacted.split(MASK)[1]) <= 3


def test_keys_and_numbers_are_redacted_and_other_values_kept():
    echo = {"token-long": [4711, 4711.0, 147110, 12, True, None, "a TOKEN"]}
    redacted = SecretRedactor(["token", "token-long", "04711", "4711", ""]).redact_value(echo)
    assert redacted == {MASK: [MASK, MASK, 147110, 12, True, None, f"a {MASK}"]}
    assert SecretRedactor(["007.50"]).redact_value([7.5, 7]) == [MASK, 7]


def test_short_secret_does_not_mask_parts_of_other_words():
    output = {"code": "ORDER-20271234", "total": 512345, "country": "Sweden"}
    assert (
        SecretRedactor(["1234", "de"], {"url": "https://erp.test/de?pin=1234"}).redact_value(output)
        == output
    )


@pytest.mark.parametrize("prefix", ["", "pin=", "pin_", "pin%3D", "pin%253D", r"a\n", r"\u003d"])
def test_short_secret_is_masked_as_whole_word(prefix):
    assert SecretRedactor(["1234"]).redact_text(f"{prefix}1234.") == f"{prefix}{MASK}."


@pytest.mark.parametrize("text", ["pin{}", "{}pin"])
def test_short_secret_sent_inside_word_is_masked_there(text):
    redactor = SecretRedactor(["1234"], {"body": [text.format("1234")]})
    assert redactor.redact_text(text.format("1234")) == text.format(MASK)
