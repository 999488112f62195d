"""`update_yaml` changes values and keeps comments and layout."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from waypost.engine.core.json_values import encode_json
from waypost.engine.core.limits import Limits
from waypost.engine.definition.compile_context import get_value_at
from waypost.engine.definition.reader import read_document
from waypost.engine.definition.yaml_editing import update_yaml

EXAMPLES = [
    Path(__file__).parents[3] / "examples" / f"{name}.yaml" for name in ("purchase", "incident")
]
STEPS = """\
# header
steps:
    # about a
    -   id: a  # inline
        next: [b]
        # end of a

    # about b
    -   id: b
        text: >-  # folded
            one
            two
"""


def parse_value(text):
    return read_document(text, Limits()).value


def iter_paths(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from iter_paths(value[key], (*path, key))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (STEPS, STEPS.replace("id: a", "id: renamed")),
        (STEPS, STEPS.replace("[b]", "[b, c]")),
        (STEPS, STEPS.replace("next:", "renamed:")),
        (STEPS, STEPS.replace("        # end of a\n", "        # end of a\n    - {id: new}\n")),
        (STEPS, STEPS.replace("[b]\n", "[b]\n        position: {x: 1, y: 2}\n")),
        (STEPS, STEPS[: STEPS.index("\n    # about b")]),
        (STEPS, "# header\nsteps:\n" + STEPS[STEPS.index("\n    # about b") :]),
        (STEPS, STEPS.replace("            one\n            two", "          three")),
        ('a: "x"   # c\r\nb: 1\r\n', 'a: "y"   # c\r\nb: 1\r\n'),
        ("a: { x: 1,  # c\n  y: 'k' }\n", "a: { x: 2,  # c\n  y: 'l' }\n"),
        ("a:  # c\nb: NO\n", "a: '007'  # c\nb: NO\n"),
        ("a: x  # c\n", "a: |-  # c\n  x\n  y\n"),
        ("a: x\n  # c\nb: 1\n", 'a: "x\\ny"\n  # c\nb: 1\n'),
        ("a:\n- 1  # one\n- 2  # two\n", "a:\n- 2  # two\n- 1  # one\n"),
        ("a: &x {k: 1}\nb: *x  # c\n", "a: &x {k: 2}\nb: *x  # c\n"),
        ("a: &x {k: 1}\nb: *x  # c\n", "a: &x {k: 2}\nb: {k: 1}  # c\n"),
        ("a: &x {k: 1}\nb:\n  <<: *x\n  m: 1\n", "a: &x {k: 1}\nb:\n  <<: *x\n  m: 2\n  k: 3\n"),
        ("a: &x {k: 1}\nb:\n  <<: *x\n  m: 1  # c\n", "a: &x {k: 1}\nb:\n  m: 1  # c\n"),
        ("# é😀\na: é😀 # c\nb: 1", "# é😀\na: é😀 # c\nb: 2\n"),
        ("a: 1\n? b\n: 2  # c\n", "a: 1\nb: 3  # c\n"),
        ("a: |+\n  x\n\nb: 1\nc: 2  # c\n", "# c\na: |+\n  x\n\nc: 2\n...\n"),
    ],
)
def test_only_changed_entries_are_rewritten(before, after):
    assert update_yaml(before, parse_value(after), Limits()) == after


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_changing_one_number_changes_one_line(example):
    text = example.read_text()
    for *parent_path, key in iter_paths(parse_value(text)):
        value = parse_value(text)
        parent = get_value_at(value, parent_path)
        if type(parent[key]) is int:
            parent[key] += 1
            edited = update_yaml(text, value, Limits())
            line_pairs = zip(text.split("\n"), edited.split("\n"), strict=True)
            assert sum(before != after for before, after in line_pairs) == 1


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | st.text("a #:\n-'{,"),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(st.text(), values, max_size=3),
    max_leaves=6,
)


@given(st.sampled_from(EXAMPLES), JSON_VALUES, st.booleans(), st.data())
def test_any_edit_is_made_in_place(example, replacement, is_deletion, data):
    text = f"{example.read_text()}\n# footer\n"
    value = parse_value(text)
    *parent_path, key = data.draw(st.sampled_from(list(iter_paths(value))))
    if is_deletion:
        del get_value_at(value, parent_path)[key]
    else:
        get_value_at(value, parent_path)[key] = replacement

    edited = update_yaml(text, value, Limits())

    assert encode_json(parse_value(edited)) == encode_json(value)
    assert edited.endswith("# footer\n")
