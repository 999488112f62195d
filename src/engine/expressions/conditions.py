"""Compiles and evaluates conditions: field comparisons, combined in AND and OR groups."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Protocol

from pydantic import WithJsonSchema

from waypost.engine.core.errors import ErrorCode, Path, Problem, StepFailure
from waypost.engine.core.json_values import Json, JsonObject, describe_value
from waypost.engine.core.validation import suggest_nearest
from waypost.engine.expressions import CompiledValue, DataRead, Scope, compile_value
from waypost.engine.expressions.comparisons import (
    OPERATORS,
    STRICT,
    VALUE_TYPES,
    Operator,
    ValueType,
)
from waypost.engine.expressions.field_paths import FieldPath, compile_field_path

__all__ = [
    "Condition",
    "ConditionSchema",
    "FieldPath",
    "Subject",
    "compile_condition",
    "compile_field_path",
]

MAX_GROUP_DEPTH = 10

_KEYS_BY_TYPE = {
    "field": ("field", "operator", "value", "valueType"),
    "AND": ("conditions",),
    "OR": ("conditions",),
    "role": ("role",),
    "permission": ("permission",),
}
_INVALID_VALUE_REASONS = {
    "between": "INCOMPLETE_BOUNDS",
    "in": "MISSING_VALUE_LIST",
    "matches": "INVALID_PATTERN",
    "notIn": "MISSING_VALUE_LIST",
}

ConditionSchema = Annotated[
    Any,
    WithJsonSchema(
        {
            "type": "object",
            "description": "A comparison of a field, or an AND or OR group of conditions.",
            "additionalProperties": False,
            "properties": {
                "type": {"enum": list(_KEYS_BY_TYPE), "default": "field"},
                "field": {
                    "type": "string",
                    "description": "A path such as trigger.amount, or a {{ }} expression.",
                },
                "operator": {"enum": list(OPERATORS)},
                "value": {"description": "What the field is compared with; may contain {{ }}."},
                "valueType": {"enum": [*VALUE_TYPES, None]},
                "conditions": {"type": "array", "minItems": 1, "items": {"type": "object"}},
                "role": {"type": "string"},
                "permission": {"type": "string"},
            },
        }
    ),
]


class Subject(Protocol):
    """The user that an approval's role and permission rules are evaluated against."""

    def has_role(self, name: str) -> bool: ...
    def has_permission(self, name: str) -> bool: ...


class _Rule(Protocol):
    def is_satisfied(self, scope: Scope) -> bool: ...
    def try_evaluate(self, scope: Scope, subject: Subject) -> bool | None: ...


class MissingFieldError(StepFailure):
    """A comparison failed, and its `field` is missing or null."""


def is_expression_field(field: Json) -> bool:
    """Whether a comparison's `field` is an expression in `{{ }}` instead of a path."""
    return isinstance(field, str) and field.lstrip().startswith("{{")


class _ExpressionField:
    """A comparison's `field` that is an expression. It has the interface of a `FieldPath`."""

    def __init__(self, text: str, roots: frozenset[str]) -> None:
        self.text = text.strip()
        self._compiled = compile_value(self.text, roots=roots)
        self.problems, self.reads = self._compiled.problems, self._compiled.reads

    def get_value(self, scope: Scope) -> Json:
        return self._compiled.render(scope)


@dataclass(frozen=True, slots=True)
class _Comparison:
    field: FieldPath | _ExpressionField
    operator: Operator
    value_type: ValueType
    expected: Any
    # Set instead of `expected` if the value contains expressions.
    computed: CompiledValue | None

    def is_satisfied(self, scope: Scope) -> bool:
        error_type = StepFailure
        try:
            if (actual := self.field.get_value(scope)) is None:
                error_type = MissingFieldError
            return self.operator.evaluate(
                actual, self._get_expected_value(scope), self.value_type.convert
            )
        except (ValueError, StepFailure) as error:
            message = f"{self.field.text} can't be compared. {error}"
            raise error_type("CONDITION_FAILED", message) from None

    def try_evaluate(self, scope: Scope, subject: Subject) -> bool | None:
        try:
            if self.operator.prepare is None:
                return self.is_satisfied(scope)
            actual, expected = self.field.get_value(scope), self._get_expected_value(scope)
            if actual is None or (self.computed and expected is None):
                return None
            arguments = actual, expected, self.value_type.convert
            return (
                self.operator.evaluate(*arguments)
                if self.operator.is_comparable(*arguments)
                else None
            )
        except ValueError, StepFailure:
            return None

    def _get_expected_value(self, scope: Scope) -> Any:
        if self.computed and self.operator.prepare:
            return self.operator.prepare(self.computed.render(scope), self.value_type)
        return self.expected


@dataclass(frozen=True, slots=True)
class _Group:
    is_conjunction: bool
    rules: list[_Rule]

    def is_satisfied(self, scope: Scope) -> bool:
        return (all if self.is_conjunction else any)(
            rule.is_satisfied(scope) for rule in self.rules
        )

    def try_evaluate(self, scope: Scope, subject: Subject) -> bool | None:
        # Don't short-circuit: an indeterminate rule must yield None regardless of rule order.
        results = [rule.try_evaluate(scope, subject) for rule in self.rules]
        return None if None in results else (all if self.is_conjunction else any)(results)


@dataclass(frozen=True, slots=True)
class _PersonRule:
    kind: str
    name: str

    def is_satisfied(self, scope: Scope) -> bool:
        raise StepFailure(
            "CONDITION_FAILED", f"A {self.kind} rule needs a user, and this condition has none."
        )

    def try_evaluate(self, scope: Scope, subject: Subject) -> bool:
        return (subject.has_role if self.kind == "role" else subject.has_permission)(self.name)


class Condition:
    def __init__(self, raw: Json, roots: frozenset[str], allow_people: bool) -> None:
        self.problems: list[Problem] = []
        self.reads: list[DataRead] = []
        self._roots, self._allow_people = roots - {"secrets"}, allow_people
        rule = self._compile_rule(raw, (), 0)
        self._rule = None if self.problems else rule

    def is_satisfied(self, scope: Scope) -> bool:
        if self._rule is None:
            raise StepFailure("CONDITION_FAILED", self.problems[0].message)
        return self._rule.is_satisfied(scope)

    def try_evaluate(self, scope: Scope, subject: Subject) -> bool | None:
        """Returns None (indeterminate) if a compared field is missing, null or of a wrong type."""
        return self._rule.try_evaluate(scope, subject) if self._rule else None

    def _report_problem(self, reason: str, message: str, path: Path) -> None:
        details = {"reason": reason}
        self.problems.append(Problem(ErrorCode.INVALID_STEP_CONDITIONS, message, path, details))

    def _compile_rule(self, raw: Json, path: Path, depth: int) -> _Rule | None:
        if not isinstance(raw, dict):
            message = "A condition is an object with `field`, `operator` and `value`."
            self._report_problem("NOT_A_CONDITION", message, path)
            return None
        kind = raw.get("type", None if "conditions" in raw else "field")
        if not isinstance(kind, str) or kind not in _KEYS_BY_TYPE:
            message = (
                "`type` must be one of "
                f"{', '.join(_KEYS_BY_TYPE)}.{suggest_nearest(kind or '', _KEYS_BY_TYPE)}"
            )
            self._report_problem("UNKNOWN_TYPE", message, (*path, "type"))
            return None
        valid_keys = ("type", *_KEYS_BY_TYPE[kind])
        for key in raw:
            if key not in valid_keys:
                hint = (
                    suggest_nearest(key, valid_keys)
                    or f" The keys here are {', '.join(valid_keys)}."
                )
                self._report_problem(
                    "UNKNOWN_KEY", f"`{key}` is not a known key.{hint}", (*path, key)
                )
        if kind == "field":
            return self._compile_comparison(raw, path)
        if kind in ("AND", "OR"):
            return self._compile_group(kind, raw.get("conditions"), path, depth)
        return self._compile_person_rule(kind, raw.get(kind), path)

    def _compile_group(self, kind: str, members: Json, path: Path, depth: int) -> _Rule | None:
        if depth >= MAX_GROUP_DEPTH:
            self._report_problem(
                "TOO_DEEP", f"Groups nest at most {MAX_GROUP_DEPTH} levels deep.", path
            )
            return None
        path = (*path, "conditions")
        if not isinstance(members, list) or not members:
            self._report_problem(
                "EMPTY_GROUP", f"An {kind} group needs a list of conditions.", path
            )
            return None
        rules = [
            self._compile_rule(raw, (*path, index), depth + 1) for index, raw in enumerate(members)
        ]
        return _Group(kind == "AND", [rule for rule in rules if rule])

    def _compile_person_rule(self, kind: str, name: Json, path: Path) -> _Rule:
        if not self._allow_people:
            message = f"A {kind} can be checked only in an approval's automatic rules."
            self._report_problem("UNKNOWN_TYPE", message, (*path, "type"))
        elif not isinstance(name, str) or not name.strip():
            self._report_problem(f"MISSING_{kind.upper()}", f"`{kind}` is required.", (*path, kind))
        return _PersonRule(kind, name)

    def _compile_comparison(self, raw: JsonObject, path: Path) -> _Rule | None:
        field = (
            _ExpressionField(raw["field"], self._roots)
            if is_expression_field(raw.get("field"))
            else compile_field_path(raw.get("field"), roots=self._roots)
        )
        if raw.get("field") in (None, ""):
            message = "`field` is required: a path such as `trigger.amount`."
            self._report_problem("MISSING_FIELD", message, (*path, "field"))
        elif field.problems:
            self._report_problem("INVALID_FIELD", field.problems[0].message, (*path, "field"))
        value_type = STRICT
        if raw.get("valueType") is not None:
            value_type = (
                self._select_option(raw, "valueType", VALUE_TYPES, "VALUE_TYPE", path) or STRICT
            )
        operator = self._select_option(raw, "operator", OPERATORS, "OPERATOR", path)
        if operator is None:
            return None
        is_guard = operator.prepare is None and isinstance(field, FieldPath)
        self.reads += [
            replace(read, path=(*path, "field"), is_guarded=is_guard or read.is_guarded)
            for read in field.reads
        ]
        expected = self._compile_expected_value(raw, operator, value_type, (*path, "value"))
        return _Comparison(field, operator, value_type, *expected)

    def _select_option(
        self, raw: JsonObject, key: str, options: dict[str, Any], reason_suffix: str, path: Path
    ) -> Any:
        name = raw.get(key)
        if isinstance(name, str) and name in options:
            return options[name]
        hint = suggest_nearest(name or "", options) or f" Choose from {', '.join(options)}."
        if name in (None, ""):
            self._report_problem(
                f"MISSING_{reason_suffix}", f"`{key}` is required.{hint}", (*path, key)
            )
        else:
            message = f"{describe_value(name)} is not a known `{key}`.{hint}"
            self._report_problem(f"UNKNOWN_{reason_suffix}", message, (*path, key))
        return None

    def _compile_expected_value(
        self, raw: JsonObject, operator: Operator, value_type: ValueType, path: Path
    ) -> tuple[Any, CompiledValue | None]:
        if operator.prepare is None:
            return None, None
        name, value = raw["operator"], raw.get("value")
        reason = _INVALID_VALUE_REASONS.get(name, "INVALID_VALUE")
        if "value" not in raw or (value == [] and operator.prepare is OPERATORS["in"].prepare):
            reason = _INVALID_VALUE_REASONS.get(name, "MISSING_VALUE")
            self._report_problem(reason, f"`{name}` needs a `value` to compare with.", path)
            return None, None
        computed = compile_value(value, roots=self._roots)
        for problem in computed.problems:
            self._report_problem("INVALID_EXPRESSION", problem.message, path + problem.path)
        self.reads += [replace(read, path=path + read.path) for read in computed.reads]
        try:
            if computed.is_constant:
                return operator.prepare(value, value_type), None
            if name == "between" and isinstance(value, list):
                # Validate a literal bound now, substituting it (or 0) for each computed bound.
                literals = [
                    bound
                    for index, bound in enumerate(value)
                    if not computed.has_expression_at((index,))
                ]
                operator.prepare((literals or [0])[:1] * len(value), value_type)
        except ValueError as error:
            self._report_problem(reason, str(error), path)
        return None, computed


def compile_condition(raw: Json, *, roots: frozenset[str], allow_people: bool = False) -> Condition:
    return Condition(raw, roots, allow_people)
