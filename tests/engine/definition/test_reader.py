import pytest

from waypost.engine.core.errors import UserError
from waypost.engine.core.limits import Limits
from waypost.engine.definition.reader import read_document


def parse_document(raw):
    return read_document(raw, Limits())


def test_yaml_1_1_implicit_types_stay_strings():
    texts = ["NO", "on", "yes", "09:30", "007", "0x1F", "1_000", "+4930", ".inf", "2027-03-04"]
    texts.append("2027-03-04T09:00:00Z")
    raw = f"\ufeffon: [{', '.join(texts)}]\r\n404: [true, False, ~, -5, .5, 1e3, '5', !!str 5]\r\n"
    expected = {"on": texts, "404": [True, False, None, -5, 0.5, 1000.0, "5", "5"]}
    assert repr(parse_document(raw.encode()).value) == repr(expected)


def test_json_may_have_tabs_and_escaped_emoji():
    document = parse_document(
        '\ufeff{\r\n\t"a": [\r\n\t\t"\\ud83d\\ude42",\r\n\t\t{"<<": 18446744073709551617}]}'
    )
    assert document.value == {"a": ["🙂", {"<<": 2**64 + 1}]}
    paths = [("a",), ("a", 0), ("a", 1, "<<")]
    assert [document.get_line_number(path) for path in paths] == [2, 3, 4]


def test_explicit_keys_override_merged_keys_and_both_keep_line_numbers():
    document = parse_document("base: &base\n  a: [1]\n  b: 2\nsteps:\n  - b: 3\n    <<: *base\n")
    assert document.value["steps"] == [{"b": 3, "a": [1]}]
    assert document.value["steps"][0]["a"] is not document.value["base"]["a"]
    paths = [("steps", 0, key) for key in ("a", "b", "absent")]
    assert [document.get_line_number(path) for path in paths] == [2, 5, 5]


EXPONENTIAL_ALIASES = "a0: &a0 [x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30)
)
NESTED_ALIASES = "a0: &a0 []\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(99))


@pytest.mark.parametrize(
    ("raw", "line_number", "expected_message"),
    [
        ("a: 1\nb: 2\na: 3", 3, "already on line 1"),
        ('{"a": 1,\n"a": 2}', 2, "already on line 1"),
        ("a: 1\nb: {{ trigger.x }}", 2, "needs quotes"),
        ("a: 1\nb: {{ trigger.x | default('a') }} EUR", 2, "quotes"),
        ("a:\n\tb: 1", 2, "spaces, not tabs"),
        ("a: Note: this", 1, "quotes"),
        ('{"a": 1\n"b": 2}', 2, "not valid"),
        ("a: 1\n---\nb: 2", 3, "one document"),
        ("a: !!python/name:os.system", 1, "not supported"),
        ("a: &a [*a]", 1, "no anchor"),
        ("a: 1e999", 1, "too large"),
        ("a: 1\nb: \0", 2, "control character"),
        (b"a: 1\nb: caf\xe9", 2, "UTF-8"),
        ("# nothing", 1, "empty"),
        (EXPONENTIAL_ALIASES, 7, "WAYPOST_MAX_DATA_BYTES"),
        (NESTED_ALIASES, 64, "WAYPOST_MAX_NESTING"),
        ("[" * 100_000 + "]" * 100_000, 1, "WAYPOST_MAX_NESTING"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_invalid_file_is_rejected_with_line_number(raw, line_number, expected_message):
    with pytest.raises(UserError) as raised:
        parse_document(raw)
    (problem,) = raised.value.problems
    assert (problem.code, problem.details) == ("INVALID_TEMPLATE", {"line": line_number})
    assert expected_message in problem.message
