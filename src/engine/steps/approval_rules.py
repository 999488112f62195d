"""Automatic approval and rejection rules. An indeterminate result is left to the assignees."""

from collections.abc import Callable
from typing import NamedTuple

from waypost.engine.core.directory import Directory, Person
from waypost.engine.core.json_values import Json, describe_value
from waypost.engine.definition.compile_context import CompileContext
from waypost.engine.runtime.command_context import CommandContext
from waypost.engine.state.records import Outcome


class RuleDecision(NamedTuple):
    outcome: Outcome
    reason: str


def _describe_rule(rule: Json) -> str:
    """Formats `rule`, which must have passed validation."""
    if "conditions" in rule:
        members = f" {rule['type']} ".join(map(_describe_rule, rule["conditions"]))
        return f"({members})"
    if "field" in rule:
        value = f" {describe_value(rule['value'])}" if "value" in rule else ""
        return f"{rule['field']} {rule['operator']}{value}"
    return f"{rule['type']} {rule[rule['type']]}"


class RuleList:
    def __init__(
        self, rules: list[Json], logic: str, surface: str, compile_context: CompileContext
    ) -> None:
        compile_context = compile_context.with_path(f"{surface}Conditions")
        self.conditions = [
            compile_context.with_path(index).compile_condition(
                rule, surface, index, allow_people=True
            )
            for index, rule in enumerate(rules)
        ]
        self._rules = rules
        self._combine = all if logic == "AND" else any

    def is_satisfied(self, results: list[bool | None]) -> bool:
        return bool(results) and self._combine(results)

    def describe_matches(self, results: list[bool | None]) -> str:
        matching_rules = (rule for rule, result in zip(self._rules, results, strict=True) if result)
        return "; ".join(map(_describe_rule, matching_rules))


class _RuleSubjects:
    """The users whose roles and permissions the rules check, resolved on demand.

    `has_role` and `has_permission` are true only if there are subjects and all of them match.
    """

    def __init__(self, find_subjects: Callable[[], list[Person]], directory: Directory) -> None:
        self._find_subjects = find_subjects
        self._directory = directory
        self.is_unresolved = False

    def has_role(self, name: str) -> bool:
        role = self._directory.find_role(name)
        return self._is_true_for_all_subjects(
            lambda person: role is not None and role.id in person.role_ids
        )

    def has_permission(self, name: str) -> bool:
        return self._is_true_for_all_subjects(lambda person: name in person.permissions)

    def _is_true_for_all_subjects(self, predicate: Callable[[Person], bool]) -> bool:
        people = self._find_subjects()
        self.is_unresolved |= not people
        return bool(people) and all(map(predicate, people))


def decide_by_rules(
    context: CommandContext,
    reject_rules: RuleList,
    approve_rules: RuleList,
    find_subjects: Callable[[], list[Person]],
) -> RuleDecision | None:
    """Returns None if the assignees must decide. `reject_rules` take precedence."""
    subjects = _RuleSubjects(find_subjects, context.environment.directory)
    reject_results = [
        condition.try_evaluate(context.scope, subjects) for condition in reject_rules.conditions
    ]
    if reject_rules.is_satisfied(reject_results):
        return RuleDecision(Outcome.REJECTED, reject_rules.describe_matches(reject_results))
    approve_results = [
        condition.try_evaluate(context.scope, subjects) for condition in approve_rules.conditions
    ]
    is_indeterminate = None in reject_results or None in approve_results or subjects.is_unresolved
    if is_indeterminate or not approve_rules.is_satisfied(approve_results):
        return None
    return RuleDecision(Outcome.APPROVED, approve_rules.describe_matches(approve_results))
