"""Compiles the parts of a template, and collects all problems instead of raising the first."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any

from pydantic import BaseModel, ValidationError

from waypost.engine.core.errors import ErrorCode, Path, Problem
from waypost.engine.core.json_values import Json
from waypost.engine.core.validation import convert_validation_error, suggest_nearest
from waypost.engine.definition.action_spec import ActionSpec
from waypost.engine.expressions import DATA_ROOTS, CompiledValue, DataRead, Escape, compile_value
from waypost.engine.expressions.conditions import (
    Condition,
    FieldPath,
    compile_condition,
    compile_field_path,
)
from waypost.engine.forms.form import Form, compile_form

_MAX_HINT_COUNT = 20


@dataclass(frozen=True, slots=True)
class LocatedRead:
    """A read of the instance's data, with its location in the template."""

    read: DataRead
    # The problem to report if `read` refers to an unknown step. Its message is still empty.
    location: Problem


class ReferenceKind(Enum):
    """Each value is the noun that messages use."""

    USER = "user"
    GROUP = "group"
    ROLE = "role"
    GROUP_OR_ROLE = "group or role"
    CALENDAR = "calendar"
    SECRET = "secret"
    TEMPLATE = "single published, active template"


@dataclass(frozen=True, slots=True)
class Reference:
    """A name or id in a template that is resolved in the tenant when an instance runs."""

    kind: ReferenceKind
    name: str
    path: Path


@dataclass
class Diagnostics:
    actions: Mapping[str, ActionSpec]
    # False for a published version, which was checked when it was saved.
    strict: bool
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    # Paths of invalid keys that were reported and removed, so that the rest could be validated.
    dropped_paths: set[Path] = field(default_factory=set)


@dataclass
class CompileContext:
    """Reports problems at `path` in the template. Paths passed to it are relative to `path`."""

    diagnostics: Diagnostics
    path: Path = ()
    step_id: str | None = None
    located_reads: list[LocatedRead] = field(default_factory=list)

    def with_path(self, *keys: str | int) -> CompileContext:
        return CompileContext(self.diagnostics, self.path + keys, self.step_id, self.located_reads)

    def report_error(self, message: str) -> None:
        self.report_problems([Problem(ErrorCode.INVALID_TEMPLATE, message)])

    def suggest_name(self, word: str, candidates: Iterable[str]) -> str:
        """Scans all candidates, so only the first `_MAX_HINT_COUNT` problems get a hint."""
        return (
            suggest_nearest(word, candidates)
            if len(self.diagnostics.problems) < _MAX_HINT_COUNT
            else ""
        )

    def report_warning(self, message: str) -> None:
        self.diagnostics.warnings.append(Problem(ErrorCode.INVALID_TEMPLATE, message, self.path))

    def add_references(self, kind: ReferenceKind, names: str | list[str] | None) -> None:
        """Skips a name that contains an expression."""
        if isinstance(names, list):
            for index, name in enumerate(names):
                self.with_path(index).add_references(kind, name)
        elif names and not has_expression(names):
            self.diagnostics.references.append(Reference(kind, names, self.path))

    def report_problems(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            path = self.path + problem.path
            # A dropped key is already reported, so don't also report it as missing.
            if not any(
                path[:end] in self.diagnostics.dropped_paths for end in range(len(path) + 1)
            ):
                self.diagnostics.problems.append(replace(problem, path=path))

    def parse_model[Model: BaseModel](self, model: type[Model], raw: Json) -> Model | None:
        """Validates `raw`, dropping its invalid keys. Returns None if one of them is required."""
        is_reported = False
        while True:
            try:
                return model.model_validate(raw)
            except ValidationError as error:
                problems = convert_validation_error(error, model, ErrorCode.INVALID_TEMPLATE)
            if not is_reported:
                self.report_problems(problems)
                raw, is_reported = deepcopy(raw), True
            invalid_paths = {_find_enclosing_key(raw, problem.path) for problem in problems}
            self.diagnostics.dropped_paths.update(
                self.path + path for path in invalid_paths if path
            )
            if () in invalid_paths or not invalid_paths:
                return None
            for path in sorted(invalid_paths, key=len, reverse=True):
                del get_value_at(raw, path[:-1])[path[-1]]

    def compile_value(
        self,
        raw: Json,
        roots: frozenset[str] = DATA_ROOTS,
        escape: Escape = Escape.NONE,
        escapes: Mapping[str, Escape] | None = None,
        public_levels: int | None = None,
    ) -> CompiledValue:
        compiled = compile_value(
            raw, roots=roots, escape=escape, escapes=escapes or {}, public_levels=public_levels
        )
        self._collect_results(compiled.problems, compiled.reads)
        return compiled

    def compile_field_path(self, text: str) -> FieldPath:
        compiled = compile_field_path(text, roots=DATA_ROOTS)
        problems = [
            replace(problem, code=ErrorCode.INVALID_TEMPLATE) for problem in compiled.problems
        ]
        self._collect_results(problems, compiled.reads)
        return compiled

    def compile_form(self, raw: Json) -> Form:
        compiled = compile_form(raw)
        self.report_problems(compiled.problems)
        return compiled

    def compile_condition(
        self,
        raw: Json,
        surface: str,
        index: int,
        roots: frozenset[str] = DATA_ROOTS,
        allow_people: bool = False,
    ) -> Condition:
        compiled = compile_condition(raw, roots=roots, allow_people=allow_people)
        row_details = {"step": self.step_id, "surface": surface, "row": index + 1}
        self.report_problems(
            replace(problem, details=row_details | problem.details) for problem in compiled.problems
        )
        for read in compiled.reads:
            details = row_details | {"reason": "unknown step"}
            location = Problem(
                ErrorCode.INVALID_STEP_CONDITIONS, "", self.path + read.path, details
            )
            self.located_reads.append(LocatedRead(read, location))
        if allow_people and not compiled.problems:
            self._add_role_references(raw)
        return compiled

    def _add_role_references(self, condition: Json) -> None:
        self.with_path("role").add_references(ReferenceKind.ROLE, condition.get("role"))
        for index, member in enumerate(condition.get("conditions", ())):
            self.with_path("conditions", index)._add_role_references(member)

    def _collect_results(self, problems: Iterable[Problem], reads: Iterable[DataRead]) -> None:
        self.report_problems(problems)
        for read in reads:
            location = Problem(ErrorCode.INVALID_TEMPLATE, "", self.path + read.path)
            self.located_reads.append(LocatedRead(read, location))


def get_existing_prefix(raw: Json, path: Path) -> Path:
    """Returns the longest prefix of `path` that exists in `raw`."""
    for end, key in enumerate(path):
        is_object_key = isinstance(raw, dict) and key in raw
        if not (
            is_object_key or (isinstance(raw, list) and isinstance(key, int) and key < len(raw))
        ):
            return path[:end]
        raw = raw[key]
    return path


def get_value_at(raw: Json, path: Path) -> Any:
    for key in path:
        raw = raw[key]
    return raw


def iter_strings(raw: Json) -> Iterable[str]:
    if isinstance(raw, str):
        yield raw
    elif isinstance(raw, dict | list):
        for child in raw.values() if isinstance(raw, dict) else raw:
            yield from iter_strings(child)


def has_expression(raw: Json) -> bool:
    return any("{{" in text for text in iter_strings(raw))


def _find_enclosing_key(raw: Json, path: Path) -> Path:
    # Deleting a list entry would shift the indexes in the paths of the entries after it.
    path = get_existing_prefix(raw, path)
    while path and isinstance(path[-1], int):
        path = path[:-1]
    return path
