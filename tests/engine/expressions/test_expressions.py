import re
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

import pytest

from waypost.engine.core.errors import StepFailure
from waypost.engine.expressions import (
    DATA_ROOTS,
    FILTERS,
    TESTS,
    DataRead,
    Escape,
    compile_value,
    get_secret_names,
    has_constant_host,
    inject_secrets,
)
from waypost.engine.state.instance_state import HistoryNotLoaded

ROOTS = DATA_ROOTS | {"secrets"}
MANUAL = (Path(__file__).parents[3] / "docs/expressions.md").read_text()
MANUAL_EXAMPLES = re.findall(r"^(\{\{.*\}\}) +→ (.*)$", MANUAL, re.MULTILINE)
# The day before Berlin's forward DST transition.
NOW = datetime(2027, 3, 27, 8, 0, 0, 250_000, UTC)
ROWS = [
    {"sku": "b", "price": 0.1, "urgent": True},
    {"sku": "A", "price": 0.2, "urgent": False, "note": "x"},
]


def render_value(value, escape=Escape.NONE, **trigger):
    compiled = compile_value(value, roots=ROOTS, escape=escape)
    assert compiled.problems == []
    return compiled.render({"trigger": {"rows": ROWS, **trigger}, "variables": {}, "now": NOW})


def get_render_error(value, escape=Escape.NONE, **trigger):
    with pytest.raises(StepFailure) as raised:
        render_value(value, escape, **trigger)
    assert raised.value.error.code == "EXPRESSION_FAILED"
    return raised.value.error.message


@pytest.mark.parametrize("value", [5, 5.0, None, False, [1], "007", 2**80 + 1, "{{ 7 * 7 }}", {}])
def test_single_expression_preserves_value_and_type(value):
    assert repr(render_value("{{ trigger.items }}", items=value)) == repr(value)


def test_literal_text_is_preserved():
    text = "{% if %} {# c #} }}\r\n{{ trigger.a }}|{{ '}}' }}|{{ {'k': {'n': null}} }}\n\n"
    assert (
        render_value(text, a=[True, "é"])
        == '{% if %} {# c #} }}\r\n[true,"é"]|}}|{"k":{"n":null}}\n\n'
    )


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("0.1 + 0.2", 0.3),
        ("0.1 + 0.2 == 0.3", True),
        ("1 / 3 * 3 == 1", True),
        ("19.99 * 3", 59.97),
        ("9007199254740993 * 10 / 10", 9007199254740993),
        ("[-7 // 2, 7 % 4, -(1.5)]", [-4, 3, -1.5]),
        (
            "[true == 1, [true] == [1], 5 == 5.0, '5' == 5, 1 in [true]]",
            [False, False, True, False, False],
        ),
        ("1 < 2 <= 2 and not 'a' > 'b'", True),
        ("'2027-01-01T10:00:00+05:00' < '2027-01-01T06:00:00Z'", True),
        ("now == '2027-03-27T09:00:00.25+01:00'", True),
        ("'a' ~ 1 ~ null ~ ('x' if false)", "a1null"),
        ("trigger.rows[-1].sku + 'bc'[1:]", "Ac"),
        ("trigger.rows[trigger.rows | length - 1]['sku']", "A"),
        ("trigger.no.such | default(trigger.rows.0.sku)", "b"),
        ("trigger.rows.0.sku | default(trigger.absent)", "b"),
        ("[null | default(1), null | default(1, true), [] | first | d(2)]", [None, 1, 2]),
        ("trigger.x if trigger.x is defined else 'no'", "no"),
        ("[0 is empty, '' is empty, 4 is even, 9 is divisibleby 3]", [False, True, True, True]),
        ("trigger.rows | sum(attribute='price')", 0.3),
        ("trigger.rows | selectattr('price', '>', 0.1) | map(attribute='sku') | list", ["A"]),
        ("trigger.rows | rejectattr('urgent') | join(', ', attribute='sku')", "A"),
        ("trigger.rows | selectattr('note', 'defined') | length", 1),
        ("trigger.rows | map(attribute='note', default='-') | map('upper')", ["-", "X"]),
        ("trigger.rows | sort(attribute='sku') | map(attribute='sku')", ["A", "b"]),
        ("(trigger.rows | max(attribute='price')).sku", "A"),
        ("[1, 1.0, true, 'a', 'A'] | unique", [1, True, "a"]),
        ("[1, 2, 3] | batch(2) | reverse | flatten | select('odd')", [3, 1]),
        ("[2.5, -2.5, 0.5] | map('round')", [3, -3, 1]),
        ("[2.675 | round(2), 1.01 | round(1, 'ceil'), 1250 | round(-2)]", [2.68, 1.1, 1300]),
        ("[' 12.50 ' | float, '-7.9' | int, 'n/a' | int(0)]", [12.5, -7, 0]),
        ("-1234.5 | format_number(2, '.', ',')", "-1.234,50"),
        ("42 | pad(5)", "00042"),
        ('" anne-marie o\'neil " | trim | title', "Anne-Marie O'neil"),
        ("'one two three' | truncate(11)", "one two..."),
        ("{'a': [1, 'é']} | tojson | fromjson | items", [["a", [1, "é"]]]),
        ("'\\ud83d\\ude42'", "🙂"),
        ("now", "2027-03-27T08:00:00.250000+00:00"),
        ("now | date_add(days=1, zone='Europe/Berlin')", "2027-03-28T09:00:00.250000+02:00"),
        ("now | in_zone('europe/berlin') | date_add(hours=24)", "2027-03-28T10:00:00.250000+02:00"),
        ("'2027-03-28' | at_time('2:30', 'Europe/Berlin')", "2027-03-28T03:30:00+02:00"),
        (
            "'2027-10-31T02:30+01:00' | date_add(minutes=1, zone='Europe/Berlin')",
            "2027-10-31T02:31:00+01:00",
        ),
        ("'2028-01-31' | date_add(months=1)", "2028-02-29"),
        ("'2027-03-01' | date_diff('2027-02-01')", 28),
        ("now | date_diff('2027-03-27T06:30:00.25Z', 'hours')", 1.5),
        ("now | format_date('%a %d.%m. %H:%M', 'Asia/Tokyo')", "Sat 27.03. 17:00"),
        ("[now | date('Pacific/Honolulu'), now | weekday]", ["2027-03-26", 6]),
        ("'24.12.' | parse_date('%d.%m.') | format_date('%m-%d')", "12-24"),
        ("'Mar 4 9:30' | parse_date('%b %-d %H:%M', 'UTC')", "1900-03-04T09:30:00+00:00"),
        ("'%Y 4.3.' | parse_date('%%Y %d.%m.')", "1900-03-04"),
        ("'04.03.2027' | parse_date('%d.%m.%Y')", "2027-03-04"),
        ("now | timestamp", 1806134400.25),
        ("1806134400.25 | from_timestamp == now", True),
    ],
)
def test_expression_evaluates_to_exact_result(source, expected):
    assert repr(render_value(f"{{{{ {source} }}}}")) == repr(expected)


@pytest.mark.parametrize(
    ("source", "expected_message"),
    [
        ("trigger.emial", "trigger.emial is missing. Did you mean `email`?"),
        ("trigger.email.upper", "trigger.email.upper is missing"),
        ("trigger.__class__", "trigger.__class__ is missing"),
        ("now.year", "now.year is missing"),
        ("trigger.rows[2].sku", "trigger.rows[2].sku is missing"),
        ("trigger.rows | sum(attribute='prize')", "Did you mean `price`?"),
        ("trigger.rows | selectattr('note', 'ne', 'x')", "lacks the attribute"),
        ("trigger.email * 3", "not a number"),
        ("true + 1", "true is not a number"),
        ("1 / 0", "divided by zero"),
        ("'12,500' | float", "not a plain number"),
        ("'60000' > 5", "can't be put in order"),
        ("'2027-03-04T10:00Z' | at_time('24:00')", "hour must be in 0..23"),
        ("'2027-03-04T09:00' | timestamp", "has no time zone"),
        ("now | date_add(days=99999999)", "out of range"),
        ("now | format_date('%999999999Y')", "not a date format"),
        ("'NaN' | fromjson", "not valid JSON"),
    ],
)
def test_runtime_error_names_cause(source, expected_message):
    assert expected_message in get_render_error({"to": f"{{{{ {source} }}}}"}, email="x")


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("{{workflowId}}", "`{{ instance.id }}`"),
        ("{{status}}", "`{{ instance.status }}`"),
        ("{{ amount }}", "`{{ trigger.amount }}`"),
        ("{{apiToken}}", "`{{ secrets.apiToken }}`"),
        ("{{ triger.x }}", "Did you mean `trigger`?"),
        ("{{ item }}", "once for each item"),
        ("{{ stepOutputs.my-step.x }}", "goes in brackets"),
        ("{{ stepOutputs.My step.x }}", "goes in brackets"),
        ("{{ trigger.a && trigger.b }}", "Write `and`"),
        ("{{ trigger.x", "never closed"),
        ("{{ }}", "is empty"),
        ("{{ trigger.x.upper() }}", "can't call"),
        ("{{ 9 ** 9 }}", "`**` is not allowed"),
        ("{{ 'a' * 9 }}", "numbers only"),
        ("{{ '%s' % 9 }}", "numbers only"),
        ("{{ 1e999 }}", "too large"),
        ("{{ trigger.x | uper }}", "Did you mean `upper`?"),
        ("{{ trigger.x | map('attr', 'y') }}", "no filter"),
        ("{{ trigger.x | round(places=2) }}", "`round(precision, method)`"),
        ("{{ now | date('Europe/Berln') }}", "Did you mean `Europe/Berlin`?"),
        ("{{ secrets.KEY | upper }}", "stands alone"),
        ("{{ 'a' ~ secrets.KEY }}", "stands alone"),
        ("{{ secrets[trigger.name] }}", "stands alone"),
        ("{{ secrets }}", "stands alone"),
        ("{{ " + "(" * 500 + "1" + ")" * 500 + " }}", "nests too deeply"),
        ("{{ " + "-" * 3000 + "1 }}", "nests too deeply"),
        ("{{ 1" + "+1" * 1500 + " }}", "nests too deeply"),
        ("{{ 1" + " " * 5000 + " }}", "within 4,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_compile_error_suggests_correction(text, expected_message):
    (problem,) = compile_value({"a": [text]}, roots=ROOTS).problems
    assert (problem.code, problem.path) == ("INVALID_TEMPLATE", ("a", 0))
    assert expected_message in problem.message


@pytest.mark.parametrize(
    "source",
    [
        "'aa'" + " | replace('a', 'aa')" * 60,
        "'\"'" + " | tojson" * 60,
        "trigger.big | replace('', trigger.big)",
        "trigger.big | list | join(trigger.big)",
        "trigger.big | list | map(attribute='x', default=trigger.big)",
        "[" + "trigger," * 400 + "]",
        "'x' | pad(999999999999)",
    ],
    ids=lambda source: source[:40],
)
def test_cost_limit_bounds_memory_use(source):
    assert "too much data" in get_render_error(f"{{{{ {source} }}}}", big="a" * 100_000)


def test_expressions_in_one_value_share_cost_limit():
    assert "too much data" in get_render_error(["{{ trigger.big }}"] * 400, big="a" * 100_000)


@pytest.mark.parametrize(
    "source",
    ["trigger.n | map('round', 2)", "trigger.n | map('format_number')", "1 / 3 in trigger.n"],
)
def test_exact_arithmetic_counts_toward_cost_limit(source):
    assert "too much data" in get_render_error(f"{{{{ {source} }}}}", n=[0.5] * 70_000)


def test_number_cost_is_proportional_to_digit_count():
    assert "too much data" in get_render_error(["{{ trigger.n | sum }}"] * 20, n=[10**3000] * 200)


def test_number_size_is_limited():
    assert "too many digits" in get_render_error("{{ trigger.n * trigger.n }}", n=10**3000)


def test_url_value_is_percent_encoded():
    url = "{{ trigger.base }}/a/{{ trigger.id }}?q={{ trigger.id | urlencode }}&up={{ '..' }}"
    rendered = render_value(url, Escape.URL, base="https://x.example/v1", id="b/c&d é")
    assert rendered == "https://x.example/v1/a/b%2Fc%26d%20%C3%A9?q=b%2Fc%26d%20%C3%A9&up=.."


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("{{ trigger.v }}/x", ".."),
        ("{{ trigger.v }}?q", "."),
        ("{{ trigger.v }}.", "."),
        ("{{ trigger.v }}.{{ trigger.v }}", ""),
    ],
)
def test_url_path_traversal_is_rejected(path, value):
    assert "another path" in get_render_error(f"https://x.example/a/{path}", Escape.URL, v=value)


@pytest.mark.parametrize("value", ["a\nb", "a\rb", "a\u2028b", ["a\nb"], {"X\n": "a"}])
def test_line_break_in_header_is_rejected(value):
    assert "line break" in get_render_error("{{ trigger.v }}", Escape.LINE, v=value)


def test_escape_is_selected_by_top_level_key():
    value = {"html": "<b>{{ trigger }}</b>", "text": "<b>{{ trigger }}</b>"}
    compiled = compile_value(value, roots=ROOTS, escapes={"html": Escape.HTML})
    assert compiled.render({"trigger": "<'&"}) == {
        "html": "<b>&lt;&#x27;&amp;</b>",
        "text": "<b><'&</b>",
    }


def test_secret_is_injected_only_at_template_slots():
    config = {
        "url": "{{secrets.BASE}}/x?k={{ secrets['KEY'] }}",
        "body": ["{{ trigger.text }} {{ secrets.KEY }}"],
    }
    compiled = compile_value(config, roots=ROOTS, escapes={"url": Escape.URL})
    stored, slots = compiled.render_with_secret_slots({"trigger": {"text": "🙂{{ secrets.KEY }}"}})

    assert get_secret_names(slots) == {"BASE", "KEY"}
    assert inject_secrets(stored, slots, {"BASE": "https://x.example", "KEY": "a&b"}) == {
        "url": "https://x.example/x?k=a%26b",
        "body": ["🙂{{ secrets.KEY }} a&b"],
    }
    assert stored["body"] == ["🙂{{ secrets.KEY }} {{ secrets.KEY }}"]
    with pytest.raises(StepFailure, match=r"secrets\.KEY"):
        inject_secrets(stored, slots, {"BASE": "https://x.example"})


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://x.example/{{ trigger.id }}", True),
        ("https://x.example?{{ trigger.id }}", True),
        ("{{ secrets.URL }}", True),
        ("{{ secrets.URL }}/{{ trigger.id }}", True),
        ("https://{{ secrets.HOST }}/{{ trigger.id }}", True),
        ("{{ trigger.url }}", False),
        ("https://x.example{{ trigger.id }}", False),
        ("https://x.example:{{ trigger.port }}/", False),
        ("https://{{ trigger.tenant }}.x.example/", False),
        ("https:/{{ trigger.host }}", False),
        ("https:///{{ trigger.host }}", False),
        ("{{ secrets.URL }}{{ trigger.id }}", False),
        ("{{ secrets.SCHEME }}//{{ trigger.host }}", False),
    ],
)
def test_host_is_constant_only_if_origin_has_no_instance_data(url, expected):
    assert has_constant_host(url) is expected


def test_reads_record_keys_and_guards():
    value = {"a": "{{ stepOutputs['A b'].c.d }} {{ variables.n if variables.n is defined }}"}
    compiled = compile_value(value, roots=ROOTS)
    assert compiled.reads == [
        DataRead(("a",), "stepOutputs", "A b", "c", is_guarded=False),
        DataRead(("a",), "variables", "n", None, is_guarded=True),
    ]
    assert compiled.has_expression_at(("a",)) and not compiled.has_expression_at(("b",))


class PartiallyLoadedVariables(Mapping):
    def __getitem__(self, key):
        if key == "loaded":
            return 1
        raise HistoryNotLoaded(variables={key})

    def __iter__(self):
        raise HistoryNotLoaded

    def __len__(self):
        raise HistoryNotLoaded


def test_only_referenced_variables_are_loaded():
    def render_lazily(text):
        return compile_value(text, roots=ROOTS).render({"variables": PartiallyLoadedVariables()})

    assert render_lazily("{{ variables.loaded + variables['load' ~ 'ed'] }}") == 2
    with pytest.raises(HistoryNotLoaded) as raised:
        render_lazily("{{ variables.other | default(0) }}")
    assert raised.value.variables == {"other"}


@pytest.mark.parametrize(("heading", "registry"), [("Filters", FILTERS), ("Tests", TESTS)])
def test_manual_table_matches_registry(heading, registry):
    section = MANUAL.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    rows = []
    for function in dict.fromkeys(registry.values()):
        aliases = [
            name for name in registry if registry[name] is function and name != function.name
        ]
        names = ", ".join(f"`{name}`" for name in (function.usage, *aliases))
        rows.append(f"| {names} | {function.description} |")
    assert re.findall(r"^\| `.*", section, re.MULTILINE) == rows


def test_manual_has_examples():
    assert len(MANUAL_EXAMPLES) > 5


@pytest.mark.parametrize(("text", "expected"), MANUAL_EXAMPLES)
def test_manual_example_renders_documented_result(text, expected):
    assert render_value(f"{text} ") == f"{expected} "
