"""Conditions whose `field` is an expression."""

import pytest

from waypost.engine.core.errors import StepFailure
from waypost.engine.expressions import DATA_ROOTS
from waypost.engine.expressions.conditions import compile_condition

DAY_COUNT = "{{ trigger.end | date_diff(trigger.start, 'days') }}"


def compile_comparison(field, operator="greaterThan"):
    return compile_condition({"field": field, "operator": operator, "value": 10}, roots=DATA_ROOTS)


@pytest.mark.parametrize(("end", "expected"), [("2027-03-11", False), ("2027-03-12", True)])
def test_days_between_two_dates_are_compared(end, expected):
    condition = compile_comparison(DAY_COUNT)
    scope = {"trigger": {"start": "2027-03-01", "end": end}}

    assert condition.is_satisfied(scope) is expected
    assert condition.try_evaluate(scope, None) is expected
    assert {(read.path, read.key) for read in condition.reads} == {
        (("field",), "start"),
        (("field",), "end"),
    }


@pytest.mark.parametrize("operator", ["greaterThan", "isNull"])
def test_failing_expression_fails_branch_and_makes_rule_indeterminate(operator):
    condition = compile_comparison(DAY_COUNT, operator)
    scope = {"trigger": {"start": "2027-03-01"}}

    assert condition.try_evaluate(scope, None) is None
    with pytest.raises(StepFailure) as caught:
        condition.is_satisfied(scope)
    assert caught.value.error.code == "CONDITION_FAILED"


@pytest.mark.parametrize("field", ["{{ trigger.x | unknown }}", "{{ secrets.TOKEN }}", "{{ 1 +"])
def test_invalid_expression_is_reported_at_field(field):
    (problem,) = compile_comparison(field).problems

    assert (problem.path, problem.details) == (("field",), {"reason": "INVALID_FIELD"})
