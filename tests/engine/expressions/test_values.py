"""Exact numbers, number text, date arithmetic, ordering and keys."""

import copy
import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.engine_driver import check_steps
from support.templates import build_branch, build_update
from waypost.engine.core.directory import Directory
from waypost.engine.core.errors import StepFailure, UserError
from waypost.engine.core.json_values import decode_json, dump_json, parse_json
from waypost.engine.core.limits import Limits
from waypost.engine.definition.reader import read_document
from waypost.engine.definition.writer import write_yaml
from waypost.engine.expressions import DATA_ROOTS, compile_value
from waypost.engine.expressions.conditions import compile_condition
from waypost.engine.expressions.keys import render_key
from waypost.engine.forms.form import compile_form

LONG_AMOUNT = "99999999999999.99"
# The nearest float to both amounts is the same.
ADJACENT_AMOUNT = "99999999999999.98"


def evaluate_expression(expression, value=None):
    compiled = compile_value(f"{{{{ {expression} }}}}", roots=DATA_ROOTS)
    return compiled.render({"trigger": {"x": value}})


def create_comparison(operator, value, **keys):
    return {"field": "trigger.x", "operator": operator, "value": value, **keys}


def evaluate_comparison(actual, operator, value, **keys):
    condition = compile_condition(create_comparison(operator, value, **keys), roots=DATA_ROOTS)
    assert condition.problems == []
    return condition.is_satisfied({"trigger": {"x": actual}})


@given(st.integers(-(10**40), 10**40), st.integers(-400, 200))
def test_json_and_yaml_round_trips_keep_the_value(digits, exponent):
    literal = f"{digits}e{exponent}"
    number = decode_json(literal)

    assert Decimal(dump_json(copy.deepcopy(number))) == Decimal(literal)
    assert Decimal(dump_json(read_document(write_yaml([number]), Limits()).value[0])) == Decimal(
        literal
    )


@pytest.mark.parametrize("literal", ["1e400", "1e-1001", "1e-" + "9" * 30, "0." + "1" * 1001])
def test_number_out_of_range_is_invalid_input(literal):
    with pytest.raises(UserError, match="The number"):
        parse_json(f"[{literal}]", Limits())


def test_exponent_is_not_expanded():
    assert dump_json(decode_json("[1e-999]")) == "[1e-999]"


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("trigger.x", LONG_AMOUNT),
        ("'EUR ' ~ trigger.x", f'"EUR {LONG_AMOUNT}"'),
        ("trigger.x + 0.02", "100000000000000.01"),
        ("-trigger.x", f"-{LONG_AMOUNT}"),
        ("trigger.x * 1.19", "118999999999999.9881"),
        ("[trigger.x, 0.01] | sum", "100000000000000"),
        ("trigger.x | format_number(2, ',')", '"99,999,999,999,999.99"'),
        ("[trigger.x] | tojson | fromjson", f"[{LONG_AMOUNT}]"),
        (f"'{LONG_AMOUNT}' | float", LONG_AMOUNT),
        (f"trigger.x == {LONG_AMOUNT}0", "true"),
        (f"[trigger.x] == [{ADJACENT_AMOUNT}]", "false"),
        (f"{ADJACENT_AMOUNT} < trigger.x", "true"),
        (f"[trigger.x, {ADJACENT_AMOUNT}] | unique | sort", f"[{ADJACENT_AMOUNT},{LONG_AMOUNT}]"),
        (f"1e23 == {10**23} and [1e23] == [{10**23}]", "true"),
        ("1 / 3", "0.3333333333333333"),
    ],
)
def test_expression_keeps_every_digit(expression, expected):
    assert dump_json(evaluate_expression(expression, decode_json(LONG_AMOUNT))) == expected


def test_form_keeps_every_digit():
    schema = f"""
        typed: {{type: number}}
        chosen: {{type: select, options: [{ADJACENT_AMOUNT}, {LONG_AMOUNT}]}}
        limited: {{type: number, max: {ADJACENT_AMOUNT}}}"""
    form = compile_form(read_document(schema, Limits()).value)
    options = {"directory": Directory(), "keep_undeclared": False}

    cleaned = form.clean_data({"typed": LONG_AMOUNT, "chosen": LONG_AMOUNT}, **options)

    assert dump_json(list(cleaned.values())) == f"[{LONG_AMOUNT},{LONG_AMOUNT}]"
    with pytest.raises(UserError, match="above the maximum"):
        form.clean_data({"limited": decode_json(LONG_AMOUNT)}, **options)


@pytest.mark.parametrize(
    "comparison",
    [
        create_comparison("lessThan", 500),
        create_comparison("between", [0, 500]),
        create_comparison("notEquals", 45_000, valueType="number"),
        create_comparison("in", [45], valueType="number"),
        create_comparison("lessThan", "{{ trigger.x }}") | {"field": "trigger.limit"},
    ],
)
@pytest.mark.parametrize("amount", ["45.000", " -1.250 "])
def test_ambiguous_text_fails_condition_and_makes_rule_indeterminate(comparison, amount):
    condition = compile_condition(comparison, roots=DATA_ROOTS)
    scope = {"trigger": {"x": amount, "limit": 1}}

    assert condition.try_evaluate(scope, None) is None
    with pytest.raises(StepFailure, match="could mean two numbers") as raised:
        condition.is_satisfied(scope)
    assert raised.value.error.code == "CONDITION_FAILED"


@pytest.mark.parametrize("amount", ["45.00", "0.125", "45.0000", "045.000", 45.125])
def test_unambiguous_number_is_compared(amount):
    assert evaluate_comparison(amount, "lessThan", 500)


@pytest.mark.parametrize("filter_call", ["float", "int", "float(0)", "int(0)"])
def test_ambiguous_text_fails_number_filters(filter_call):
    with pytest.raises(StepFailure, match="parse_number"):
        evaluate_expression(f"trigger.x | {filter_call}", "45.000")


@pytest.mark.parametrize(
    ("value", "arguments", "expected"),
    [
        ("45.000", "'.', ','", "45000"),
        ("45.000", "',', '.'", "45"),
        (" -1.234.567,50 ", "thousands='.', point=','", "-1234567.5"),
        ("4,50", "point=','", "4.5"),
        ("12345,6", "'.', ','", "12345.6"),
        ("1\u202f234,5", "' ', ','", "1234.5"),
        ("1\u2019234.5", '"\'"', "1234.5"),
        ("12,34,567.5", "','", "1234567.5"),
        ("99.999.999.999.999,99", "'.', ','", LONG_AMOUNT),
        (45.125, "'.', ','", "45.125"),
        ("n/a", "'.', ',', default=null", "null"),
    ],
)
def test_parse_number_reads_the_given_separators(value, arguments, expected):
    assert (
        dump_json(evaluate_expression(f"trigger.x | parse_number({arguments})", value)) == expected
    )


@pytest.mark.parametrize(
    "value", ["4.50", "0.500", "1,234.50", "1.2345", "", ",", "5 €", None, True]
)
def test_parse_number_rejects_another_format(value):
    with pytest.raises(StepFailure, match=r"not a number in the format 12\.500,75"):
        evaluate_expression("trigger.x | parse_number('.', ',')", value)


@pytest.mark.parametrize("arguments", ["'.'", "',', ''", "'1', '.'", "', ', '.'"])
def test_parse_number_rejects_invalid_separators(arguments):
    with pytest.raises(StepFailure, match="two different characters"):
        evaluate_expression(f"'1' | parse_number({arguments})")


@pytest.mark.parametrize(
    ("start", "arguments", "expected"),
    [
        ("2027-03-01", "months=1, days=-1", "2027-03-31"),
        ("2027-01-30", "months=1, weeks=1", "2027-03-07"),
        ("2027-03-01", "years=1, days=-1", "2028-02-29"),
        ("2027-03-01T00:00:00Z", "months=1, days=-1, hours=-1", "2027-03-30T23:00:00+00:00"),
    ],
)
def test_date_add_applies_the_largest_unit_first(start, arguments, expected):
    assert evaluate_expression(f"trigger.x | date_add({arguments})", start) == expected


@pytest.mark.parametrize(
    ("actual", "operator", "value", "expected"),
    [
        ("2027-06-15", "greaterThan", "2027-06-01", True),
        ("2027-06-01", "lessThan", "2027-06-01", False),
        ("2027-06-01", "between", ["2027-06-01", "{{ trigger.x }}"], True),
        ("2027-07-01", "between", ["2027-06-01", "2027-06-30"], False),
        ("2027-06-01T10:00:00+02:00", "lessThan", "2027-06-01T09:00:00Z", True),
        ("2027-06-01T11:00:00+02:00", "greaterOrEqual", "2027-06-01T09:00:00Z", True),
        ("17:00:01", "between", ["09:00", "17:00"], False),
        (decode_json(LONG_AMOUNT), "lessOrEqual", decode_json(ADJACENT_AMOUNT), False),
    ],
)
def test_condition_orders_values_of_one_kind(actual, operator, value, expected):
    assert evaluate_comparison(actual, operator, value) is expected


@pytest.mark.parametrize(
    ("actual", "value", "message"),
    [
        ("2027-06-15T09:00:00Z", "2027-06-01", r"date\(zone\)"),
        (20270615, "2027-06-01", "is not a date"),
        ("2027-06-15", 5, "is not a plain number"),
        ("2027-02-30", "2027-06-01", "not a real date"),
        ("2027-06-15T09:00:00", "2027-06-01T09:00:00Z", "no time zone"),
    ],
)
def test_condition_fails_for_another_kind(actual, value, message):
    with pytest.raises(StepFailure, match=message):
        evaluate_comparison(actual, "greaterThan", value)


@pytest.mark.parametrize(
    "comparison",
    [
        create_comparison("lessThan", "1.500"),
        create_comparison("lessThan", "2027-02-30"),
        create_comparison("lessThan", "2027-06-01T09:00"),
        create_comparison("lessThan", "2027-06-01", valueType="number"),
        create_comparison("between", ["2027-06-30", "2027-06-01"]),
        create_comparison("between", [1, "2027-06-01"]),
        create_comparison("between", ["{{ trigger.y }}", "tomorrow"]),
    ],
    ids=json.dumps,
)
def test_invalid_literal_bound_is_a_compile_error(comparison):
    (problem,) = compile_condition(comparison, roots=DATA_ROOTS).problems
    assert problem.path == ("value",)


@pytest.mark.parametrize(
    ("operator", "value", "warning_count"),
    [
        ("lessThan", "{{ now }}", 1),
        ("lessThan", 5, 1),
        ("between", ["2027-06-01", "{{ trigger.amount }}"], 1),
        ("lessThan", "{{ now | date }}", 0),
        ("lessThan", "{{ trigger.start }}", 0),
        ("equals", 5, 0),
    ],
)
def test_ordering_against_another_kind_is_a_warning(operator, value, warning_count):
    condition = {"type": "AND", "conditions": [create_comparison(operator, value)]}
    checked = check_steps(
        build_branch("branch", condition, ["a"], ["b"]),
        build_update("a"),
        build_update("b"),
        triggerSchema={
            "x": {"type": "date"},
            "start": {"type": "date"},
            "amount": {"type": "number"},
        },
    )

    assert checked.problems == []
    assert [warning.path[-3:] for warning in checked.warnings] == [
        ("conditions", 0, "value")
    ] * warning_count


@pytest.mark.parametrize(
    ("template", "literal", "expected"),
    [
        ("{{ trigger.x }}", "4711.0", "4711"),
        ("{{ trigger.x }}", "4.711e3", "4711"),
        ("{{ trigger.x }}", "-0.0", "0"),
        ("{{ trigger.x }}", "9007199254740993.0", "9007199254740993"),
        ("{{ trigger.x }}", "1e23", str(10**23)),
        ("{{ trigger.x }}", "47.50", "47.5"),
        ("v1.0-{{ trigger.x }}", "4711.0", "v1.0-4711"),
        ("order-{{ (trigger.x | fromjson).id }}", r'"{\"id\": 12.0}"', "order-12"),
        ("{{ 'order-' ~ (trigger.x | fromjson) }}", '"12.0"', "order-12"),
        ("{{ trigger.x | join('/') }}", "[1.0, 2]", "1/2"),
        ("{{ trigger.x }}", '{"b": 2.0, "a": 1}', '{"a":1,"b":2}'),
        ("{{ trigger.x }}", '"Zoe\u0308"', "Zoë"),
        ("{{ trigger.x }}", '"1.10"', "1.10"),
        ("{{ trigger.x }}", '"007"', "007"),
    ],
)
def test_key_is_canonical(template, literal, expected):
    compiled = compile_value(template, roots=DATA_ROOTS)
    assert render_key(compiled, {"trigger": {"x": decode_json(literal)}}) == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("{'1': 'found'}[trigger.x]", "found"),
        ("['first', 'second'][trigger.x]", "second"),
        ("{trigger.x: true}", {"1": True}),
        ("[{'a': 1, 'b': 2}, {'b': 2, 'a': trigger.x}] | unique | length", 1),
    ],
)
def test_whole_float_is_the_same_lookup_key_as_its_integer(expression, expected):
    assert evaluate_expression(expression, 1.0) == expected
