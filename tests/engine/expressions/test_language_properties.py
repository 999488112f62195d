"""Property tests: any input gives either plain JSON or one of the documented errors."""

from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from waypost.engine.core.cron import find_cron_error, iter_fire_times
from waypost.engine.core.directory import Directory
from waypost.engine.core.errors import StepFailure, UserError
from waypost.engine.core.json_values import decode_json, encode_json
from waypost.engine.core.limits import Limits
from waypost.engine.definition.reader import read_document
from waypost.engine.definition.writer import write_yaml
from waypost.engine.expressions import DATA_ROOTS, FILTERS, TESTS, Escape, compile_value
from waypost.engine.expressions.comparisons import OPERATORS, VALUE_TYPES
from waypost.engine.expressions.conditions import compile_condition
from waypost.engine.forms.fields import CONSTRAINT_KEYS, FIELD_TYPES
from waypost.engine.forms.form import compile_form

deterministic = settings(
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
NOW = datetime(2027, 1, 1, tzinfo=UTC)
EDGE_VALUES = [None, True, 0, -1, 2, 0.5, 1e308, 10**400, "", " 7 ", "a", "\0", "%Y", "UTC", "[1]"]
EDGE_VALUES += [
    "2027-03-04",
    "9999-12-31T23:59:59Z",
    [],
    [1, 2.5],
    ["a", None],
    [{"a": [1]}],
    {"a": 1},
]

scalars = st.sampled_from(EDGE_VALUES) | st.text(max_size=8) | st.integers()
scalars |= st.floats(allow_nan=False, allow_infinity=False)
values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=5,
)


def join_random_tokens(*tokens):
    return st.lists(st.sampled_from(tokens), max_size=12).map("".join)


def build_compound_expressions(children):
    operators = st.sampled_from(["+", "-", "*", "/", "//", "%", "~", "<", "==", "in", "and", "if"])
    names = st.sampled_from(
        [f"|{name}" for name in FILTERS] + [f"is {name}" for name in TESTS if name.isalpha()]
    )
    return st.one_of(
        st.builds("({} {} {})".format, children, operators, children),
        st.builds(
            "({} {}({}))".format, children, names, st.lists(children, max_size=2).map(",".join)
        ),
        st.builds(
            str.format,
            st.sampled_from(["{}[{}]", "{}[{}:]", "[{}, {}]", "{{{}: {}}}"]),
            children,
            children,
        ),
    )


def render_or_fail(text, trigger, escape=Escape.NONE):
    with suppress(StepFailure):
        compiled = compile_value(text, roots=DATA_ROOTS, escape=escape)
        result = compiled.render({"trigger": trigger, "now": NOW})
        assert repr(decode_json(encode_json(result))) == repr(result)


@deterministic
@given(
    st.recursive(
        st.sampled_from(["trigger.a", "trigger.b", "now", "(1/3)", "'a'"]),
        build_compound_expressions,
        max_leaves=6,
    ),
    values,
    values,
    st.sampled_from(Escape),
)
def test_any_expression_returns_json_or_raises_step_failure(source, a, b, escape):
    render_or_fail(f"{{{{ {source} }}}}", {"a": a, "b": b}, escape)


@deterministic
@given(
    join_random_tokens(
        *"()[]{}'\"\\|.,:*-=1e \n٣é", "{{", "}}", "trigger", " is ", " if ", "'\\ud800'", "\\N"
    )
)
def test_any_text_compiles_or_reports_problem(text):
    render_or_fail(text, {})
    render_or_fail(f"{{{{ {text} }}}}", {})


@pytest.mark.parametrize(
    "function", list(dict.fromkeys(FILTERS.values())), ids=lambda function: function.name
)
def test_filter_returns_json_or_raises_step_failure_for_edge_values(function):
    arguments = [f"{name}=trigger.b" for name in function.converters]
    for argument_list in {"", *arguments, ", ".join(arguments)}:
        text = f"{{{{ trigger.a | {function.name}({argument_list}) }}}}"
        compiled = compile_value(text, roots=DATA_ROOTS)
        for value in EDGE_VALUES:
            for argument in EDGE_VALUES if argument_list else [None]:
                with suppress(StepFailure):
                    result = compiled.render({"trigger": {"a": value, "b": argument}})
                    assert repr(decode_json(encode_json(result))) == repr(result)


@deterministic
@given(st.lists(st.integers(-(10**11), 10**11), max_size=20))
def test_sum_of_decimal_amounts_is_exact(cents):
    total = compile_value("{{ trigger | sum }}", roots=DATA_ROOTS)
    assert Decimal(total.render_text({"trigger": [amount / 100 for amount in cents]})) * 100 == sum(
        cents
    )


comparisons = st.fixed_dictionaries(
    {
        "field": st.just("trigger.a") | join_random_tokens("trigger", *".[]'\"a0- "),
        "operator": st.sampled_from([*OPERATORS]),
        "value": values | st.just("{{ trigger.b }}"),
        "valueType": st.sampled_from([None, *VALUE_TYPES]),
    }
)
malformed_conditions = st.dictionaries(
    st.sampled_from(["type", "field", "operator", "valueType", "conditions"]), values
)
groups = st.fixed_dictionaries(
    {
        "type": st.sampled_from(["AND", "OR"]),
        "conditions": st.lists(comparisons | malformed_conditions, max_size=2),
    }
)


@deterministic
@given(comparisons | groups | malformed_conditions | values, values, values)
def test_determinate_try_evaluate_agrees_with_is_satisfied(raw, a, b):
    condition, scope = compile_condition(raw, roots=DATA_ROOTS), {"trigger": {"a": a, "b": b}}
    result = condition.try_evaluate(scope, subject=None)
    try:
        assert result in (condition.is_satisfied(scope), None)
    except StepFailure as failure:
        assert (failure.error.code, result) == ("CONDITION_FAILED", None)


fields = st.builds(
    lambda type, keys: {"type": type, **keys},
    st.sampled_from([*FIELD_TYPES]),
    st.dictionaries(st.sampled_from([*CONSTRAINT_KEYS, "default", "required"]), values, max_size=2),
)


@deterministic
@given(fields | values, values)
def test_any_form_rejects_value_or_cleans_it_idempotently(field, value):
    form = compile_form({"x": field})
    if form.problems:
        assert {problem.path[0] for problem in form.problems} == {"x"}
        return
    encode_json(form.to_json_schema())
    try:
        cleaned = form.clean_data({"x": value}, directory=Directory(), keep_undeclared=False)
    except UserError as error:
        assert error.code == "FORM_VALIDATION_FAILED"
    else:
        assert form.clean_data(cleaned, directory=Directory(), keep_undeclared=False) == cleaned


@deterministic
@given(st.integers(0, 4), join_random_tokens(*"*/-,#L0157", "mon", "feb", "31").filter(bool))
def test_any_cron_expression_fires_or_reports_error(index, field):
    expression = " ".join(field if other_index == index else "*" for other_index in range(5))
    if find_cron_error(expression) is None:
        assert next(iter_fire_times(expression, "Europe/Berlin", NOW)) > NOW


yaml_fragments = join_random_tokens(
    *"\n\r\t -:#'\"[]{},|>?!%1.e\x85\ufeff", "&a ", "*a", "<<", "---", "null", ": "
)


@deterministic
@given(values | st.dictionaries(yaml_fragments, yaml_fragments | values, max_size=3))
def test_written_yaml_round_trips(value):
    assert repr(read_document(write_yaml(value), Limits()).value) == repr(value)


@deterministic
@given(yaml_fragments | st.binary(max_size=8))
def test_any_file_parses_or_is_rejected_with_line_number(raw):
    try:
        encode_json(read_document(raw, Limits()).value)
    except UserError as error:
        assert error.problems[0].details["line"] >= 1
