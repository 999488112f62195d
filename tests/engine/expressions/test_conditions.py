import pytest

from waypost.engine.core.errors import StepFailure
from waypost.engine.expressions import DATA_ROOTS
from waypost.engine.expressions.comparisons import OPERATORS
from waypost.engine.expressions.conditions import compile_condition, compile_field_path


class FakeBuyer:
    def has_role(self, name):
        return name == "buyer"

    def has_permission(self, name):
        return False


def build_comparison(operator, value=None, field="trigger.x", **keys):
    return {"field": field, "operator": operator, "value": value, **keys}


def build_group(kind, *conditions):
    return {"type": kind, "conditions": list(conditions)}


def compile_valid_condition(raw):
    condition = compile_condition(raw, roots=DATA_ROOTS, allow_people=True)
    assert condition.problems == []
    return condition


def is_satisfied(raw, **trigger):
    return compile_valid_condition(raw).is_satisfied({"trigger": trigger})


def try_evaluate(raw, **trigger):
    return compile_valid_condition(raw).try_evaluate({"trigger": trigger}, FakeBuyer())


def build_nested_groups(levels):
    return (
        build_comparison("isNull")
        if levels == 0
        else build_group("AND", build_nested_groups(levels - 1))
    )


CASES = [
    ("5", "equals", 5, False),
    (True, "equals", 1, False),
    ({"a": [True]}, "equals", {"a": [1]}, False),
    (5.0, "equals", 5, True),
    (None, "equals", None, True),
    (None, "equals", "", False),
    (None, "notEquals", "x", True),
    (" 60000 ", "greaterThan", 50000, True),
    ("0.1", "lessThan", 0.1, False),
    (9007199254740993, "greaterOrEqual", "9007199254740994", False),
    (0.3, "lessOrEqual", "0.30", True),
    (10, "between", [10, 50], True),
    (50, "between", [10, 50], True),
    (50.01, "between", [10, 50], False),
    ("abc", "contains", "b", True),
    (["ab"], "contains", "b", False),
    ([1], "contains", True, False),
    (None, "notContains", "b", True),
    (None, "startsWith", "", False),
    (123, "startsWith", "1", False),
    ("a.pdf", "endsWith", ".pdf", True),
    ("PO-2027", "matches", r"\d{4}$", True),
    ("a" * 5000 + "!", "matches", "^(a+)+$", False),
    (1, "in", [True, "1"], False),
    (None, "in", ["a", None], True),
    (None, "notIn", ["a"], True),
    (None, "isNull", None, True),
    ("", "isNotNull", None, True),
    ({}, "isEmpty", None, True),
    (0, "isEmpty", None, False),
    (False, "isNotEmpty", None, True),
]


@pytest.mark.parametrize(
    ("actual", "operator", "value", "expected"), CASES, ids=lambda value: repr(value)[:14]
)
def test_operator_returns_documented_result(actual, operator, value, expected):
    assert is_satisfied(build_comparison(operator, value), x=actual) is expected
    if actual is None:
        assert is_satisfied(build_comparison(operator, value)) is expected


def test_cases_cover_all_18_operators():
    assert {case[1] for case in CASES} == set(OPERATORS) and len(OPERATORS) == 18


@pytest.mark.parametrize(
    ("actual", "operator", "value", "value_type", "expected"),
    [
        ("5.0", "equals", 5, "number", True),
        (0.1, "equals", "0.1", "number", True),
        (True, "equals", 1, "number", False),
        (None, "equals", 0, "number", False),
        (5.0, "equals", "5", "string", True),
        (None, "equals", "null", "string", False),
        (4930, "startsWith", 49, "string", True),
        ("FALSE", "equals", False, "boolean", True),
        ("false", "equals", True, "boolean", False),
        ("2", "in", [1, 2], "number", True),
        (["1", "2"], "contains", 2, "number", True),
    ],
)
def test_value_type_converts_both_operands(actual, operator, value, value_type, expected):
    assert (
        is_satisfied(build_comparison(operator, value, valueType=value_type), x=actual) is expected
    )


@pytest.mark.parametrize("amount", ["12,500", "", "NaN", "1_000", "1e3", "٣", None, True, [1]])
def test_non_numeric_operand_raises_condition_failed(amount):
    with pytest.raises(StepFailure, match=r"trigger\.x") as raised:
        is_satisfied(build_comparison("lessThan", 10), x=amount)
    assert raised.value.error.code == "CONDITION_FAILED"


def test_group_short_circuits():
    assert not is_satisfied(
        build_group("AND", build_comparison("isNotNull"), build_comparison("greaterThan", 1))
    )
    assert is_satisfied(
        build_group("OR", build_comparison("isNull"), build_comparison("greaterThan", 1))
    )


def test_value_may_contain_expressions():
    within_budget = build_comparison("between", [0, "{{ trigger.a + trigger.b }}"])
    assert is_satisfied(within_budget, x=0.8, a=0.7, b=0.1)
    assert try_evaluate(within_budget, x=0.8, a=0.7) is None
    with pytest.raises(StepFailure, match=r"trigger\.b is missing") as raised:
        is_satisfied(within_budget, x=0.8, a=0.7)
    assert raised.value.error.code == "CONDITION_FAILED"


@pytest.mark.parametrize(
    ("rule", "actual", "expected"),
    [
        (build_comparison("lessThan", 10), "5", True),
        (build_comparison("lessThan", 10), "5,000", None),
        (build_comparison("notEquals", "blocked"), "fine", True),
        (build_comparison("notEquals", "blocked"), None, None),
        (build_comparison("notEquals", "blocked"), ["blocked"], None),
        (build_comparison("notEquals", True), "true", None),
        (build_comparison("equals", 5, valueType="number"), "5", True),
        (build_comparison("notEquals", 5, valueType="number"), "five", None),
        (build_comparison("notIn", [1, 2]), "1", None),
        (build_comparison("notContains", "x"), 7, None),
        (build_comparison("notContains", 5), ["5"], None),
        (build_comparison("notContains", 5), [], True),
        (build_comparison("matches", "1"), 1, None),
        (build_comparison("isNull"), None, True),
        (build_comparison("isNotEmpty"), None, False),
        (
            build_group("OR", build_comparison("isNull"), build_comparison("lessThan", 10)),
            None,
            None,
        ),
        (
            build_group("AND", build_comparison("isNotNull"), build_comparison("lessThan", 10)),
            None,
            None,
        ),
        (
            build_group("AND", {"type": "role", "role": "buyer"}, build_comparison("lessThan", 10)),
            5,
            True,
        ),
        ({"type": "permission", "permission": "workflows.completeSteps"}, None, False),
    ],
)
def test_try_evaluate_is_indeterminate_for_incomparable_operands(rule, actual, expected):
    assert try_evaluate(rule, x=actual) is expected


@pytest.mark.parametrize(
    ("raw", "reason", "path"),
    [
        ("trigger.x > 1", "NOT_A_CONDITION", ()),
        ({"operator": "isNull"}, "MISSING_FIELD", ("field",)),
        ({"field": "trigger.x"}, "MISSING_OPERATOR", ("operator",)),
        ({"field": "trigger.x", "operator": "equals"}, "MISSING_VALUE", ("value",)),
        (build_comparison("equal", 1), "UNKNOWN_OPERATOR", ("operator",)),
        (build_comparison("isNull", valuetype="number"), "UNKNOWN_KEY", ("valuetype",)),
        (build_comparison("equals", 1, valueType="int"), "UNKNOWN_VALUE_TYPE", ("valueType",)),
        (build_comparison("equals", "x", valueType="number"), "INVALID_VALUE", ("value",)),
        (build_comparison("greaterThan", "12,500"), "INVALID_VALUE", ("value",)),
        (build_comparison("in", []), "MISSING_VALUE_LIST", ("value",)),
        (build_comparison("notIn", []), "MISSING_VALUE_LIST", ("value",)),
        (build_comparison("notIn", "a"), "MISSING_VALUE_LIST", ("value",)),
        (build_comparison("between", [1]), "INCOMPLETE_BOUNDS", ("value",)),
        (build_comparison("between", [1, None]), "INCOMPLETE_BOUNDS", ("value",)),
        (build_comparison("between", [2, 1]), "INCOMPLETE_BOUNDS", ("value",)),
        (build_comparison("between", ["{{ 1 }}"]), "INCOMPLETE_BOUNDS", ("value",)),
        (build_comparison("matches", "(?=a)"), "INVALID_PATTERN", ("value",)),
        (build_comparison("matches", "a" * 501), "INVALID_PATTERN", ("value",)),
        (build_comparison("in", ["{{ amount }}"]), "INVALID_EXPRESSION", ("value", 0)),
        (build_comparison("isNull", field="amount"), "INVALID_FIELD", ("field",)),
        (build_comparison("isNull", field="trigger.x + 1"), "INVALID_FIELD", ("field",)),
        (build_comparison("isNull", field="trigger.__proto__"), "INVALID_FIELD", ("field",)),
        (build_comparison("isNull", field="trigger['constructor']"), "INVALID_FIELD", ("field",)),
        (build_comparison("isNull", field="trigger" + ".a" * 10), "INVALID_FIELD", ("field",)),
        (build_group("OR"), "EMPTY_GROUP", ("conditions",)),
        ({"conditions": [build_comparison("isNull")]}, "UNKNOWN_TYPE", ("type",)),
        ({"type": "role", "role": "buyer"}, "UNKNOWN_TYPE", ("type",)),
        (build_nested_groups(11), "TOO_DEEP", ("conditions", 0) * 10),
    ],
)
def test_invalid_condition_is_rejected_with_reason(raw, reason, path, capfd):
    (problem,) = compile_condition(raw, roots=DATA_ROOTS).problems
    assert (problem.code, problem.path) == ("INVALID_STEP_CONDITIONS", path)
    assert problem.details == {"reason": reason}
    assert capfd.readouterr().err == ""


def test_ten_levels_of_groups_are_allowed():
    assert is_satisfied(build_nested_groups(10))


@pytest.mark.parametrize(
    "text",
    [
        'stepOutputs["A b"].rows[0].x-y',
        "stepOutputs.A b.rows.0['x-y']",
        "stepOutputs['A b'].rows[-1].x-y",
    ],
)
def test_field_path_accepts_dots_and_brackets(text):
    path = compile_field_path(text, roots=DATA_ROOTS)
    assert path.get_value({"stepOutputs": {"A b": {"rows": [{"x-y": 7}]}}}) == 7
    assert path.get_value({"stepOutputs": {"A b": {"rows": []}}}) is None
    assert [(read.key, read.field) for read in path.reads] == [("A b", "rows")]
