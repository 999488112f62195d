"""Compiles and renders a JSON value whose strings may contain expressions."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from jinja2 import nodes

from waypost.engine.core.errors import ErrorCode, Path, Problem, StepFailure, UserError
from waypost.engine.core.json_values import Json, JsonObject
from waypost.engine.expressions.compiler import compile_expression
from waypost.engine.expressions.escaping import (
    Escape,
    escape_text,
    reject_path_traversal,
    resolve_escapes,
    to_single_line,
)
from waypost.engine.expressions.evaluation import (
    CostMeter,
    Evaluate,
    ExpressionError,
    MissingValueError,
    Scope,
    to_text,
)
from waypost.engine.expressions.parser import Expression, split_template
from waypost.engine.expressions.roots import DataRead
from waypost.engine.expressions.secrets import build_secret_slot, format_placeholder

_MAX_NESTING = 200
# An expression that ends in one of these filters is already escaped, and is not escaped again.
_ESCAPING_FILTERS = {
    Escape.URL: ("urlencode",),
    Escape.FORM: ("urlencode",),
    Escape.HTML: ("escape", "e"),
    Escape.XML: ("escape", "e"),
}
_KEY_IN_BRACKETS = re.compile(r"""(?<=[\w\]])\[\s*("[^"]*"|'[^']*')\s*\]""")
_QUOTED_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


class _RenderContext(CostMeter):
    slots: list[JsonObject] | None = None


Render = Callable[[Scope, _RenderContext], Json]
FailureFactory = Callable[[Exception], StepFailure]
# Returns escapes by top-level key, given the value as rendered without them.
EscapeSelector = Callable[[JsonObject], Mapping[str, Escape]]


@dataclass(frozen=True, slots=True)
class _Secret:
    name: str
    escape: Escape


@dataclass(frozen=True, slots=True)
class _Substitution:
    evaluate: Evaluate
    escape: Escape


class CompiledValue:
    """A compiled JSON template.

    Callers must not mutate a rendered value: it shares objects with the template and the scope.
    """

    def __init__(
        self,
        value: Json,
        roots: frozenset[str],
        escapes: Mapping[str, Escape],
        escape: Escape,
        public_levels: int | None = None,
    ) -> None:
        self._public_levels = public_levels
        self.problems: list[Problem] = []
        self.reads: list[DataRead] = []
        self._value, self._roots, self._escapes = value, roots, escapes
        self._expression_paths: set[Path] = set()
        self._escape = escape
        self._render = self._compile_node(value, (), escape)

    @property
    def is_constant(self) -> bool:
        return self._render is None

    def render(self, scope: Scope) -> Json:
        return self._value if self._render is None else self._render(scope, _RenderContext())

    def render_canonical(self, scope: Scope) -> Json:
        """Like `render`, but a whole number that the expression parses from JSON is an int."""
        context = _RenderContext()
        context.canonicalizes_numbers = True
        return self._value if self._render is None else self._render(scope, context)

    def render_text(self, scope: Scope) -> str:
        return to_text(self.render(scope))

    def render_with_secret_slots(self, scope: Scope) -> tuple[Json, Json]:
        """Returns the value with secret placeholders, and the slots for `inject_secrets`."""
        if self._render is None:
            return self._value, None
        context = _RenderContext()
        return self._render(scope, context), context.slots

    def add_escape_selector(self, select_escapes: EscapeSelector) -> None:
        """Applies escapes that depend on rendered values, such as a body's on its Content-Type."""
        if (render_initial := self._render) is None:
            return

        @cache
        def compile_variant(selected: frozendict[str, Escape]) -> Render:
            escapes = {**self._escapes, **selected}
            variant = CompiledValue(
                self._value, self._roots, escapes, self._escape, self._public_levels
            )
            assert variant._render
            return variant._render

        def render(scope: Scope, context: _RenderContext) -> Json:
            initial_context = _RenderContext()
            value = render_initial(scope, initial_context)
            if selected := select_escapes(value):
                return compile_variant(frozendict(selected))(scope, context)
            context.slots = initial_context.slots
            return value

        self._render = render

    def has_expression_at(self, path: Path) -> bool:
        """Returns whether `path` or one of its ancestors is a string with an expression."""
        return any(
            tuple(path[:length]) in self._expression_paths for length in range(len(path) + 1)
        )

    def _compile_node(self, value: Json, path: Path, escape: Escape) -> Render | None:
        """Returns None if `value` contains no expression."""
        try:
            if isinstance(value, str):
                return self._compile_text(value, path, escape)
            if isinstance(value, dict | list):
                return self._compile_container(value, path, escape)
        except ValueError as error:
            return self._report_problem(error, path)
        return None

    def _report_problem(self, error: ValueError, path: Path) -> Render:
        self.problems.append(Problem(ErrorCode.INVALID_TEMPLATE, str(error), path))
        failure = _build_failure(error, path).error

        def raise_failure(scope: Scope, context: CostMeter) -> Json:
            raise StepFailure(failure.code, failure.message)

        return raise_failure

    def _compile_container(self, value: Any, path: Path, escape: Escape) -> Render | None:
        if len(path) > _MAX_NESTING:
            raise ExpressionError("The value nests too deeply.")
        dynamic_children: list[tuple[Any, Render]] = []
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(key, str) and "{{" in key:
                error = ExpressionError(
                    "A key can't contain an expression. Write `{{ {trigger.name: 1} }}`."
                )
                self._report_problem(error, (*path, key))
            child_escape = escape if path else self._escapes.get(str(key), escape)
            if render := self._compile_node(child, (*path, key), child_escape):
                dynamic_children.append((key, render))

        def render_container(scope: Scope, context: _RenderContext) -> Json:
            rendered = value.copy()
            for key, render in dynamic_children:
                rendered[key] = render(scope, context)
            return rendered

        return render_container if dynamic_children else None

    def _compile_text(self, text: str, path: Path, escape: Escape) -> Render | None:
        if "{{" in text:
            self._expression_paths.add(path)
        pieces = split_template(text)
        literals = [piece if isinstance(piece, str) else None for piece in pieces]
        escapes = resolve_escapes(escape, literals)
        parts = [
            self._compile_part(piece, path, escapes[index]) for index, piece in enumerate(pieces)
        ]
        match parts:
            case [] | [str()] if "{{" not in text:
                return None
            case [_Substitution(evaluate=evaluate)] if escapes[0] in (Escape.NONE, Escape.LINE):
                return _compile_single_expression(
                    evaluate, self._create_failure_factory(pieces, path), escape.is_single_line
                )
        return _compile_interpolation(
            parts, path, self._create_failure_factory(pieces, path), escape
        )

    def _create_failure_factory(self, pieces: list[str | Expression], path: Path) -> FailureFactory:
        if self._public_levels is None:
            return partial(_build_failure, path=path)
        sources = [piece.source for piece in pieces if isinstance(piece, Expression)]
        return partial(
            _build_redacted_failure, path=path, levels=self._public_levels, sources=sources
        )

    def _compile_part(
        self, part: str | Expression, path: Path, escape: Escape
    ) -> str | _Secret | _Substitution:
        if isinstance(part, str):
            return to_single_line(part) if escape.is_single_line else part
        if "secrets" in self._roots and (name := part.secret_name) is not None:
            self.reads.append(DataRead(path, "secrets", name, None, False))
            return _Secret(name, escape)
        try:
            evaluate, reads = compile_expression(part, self._roots, path)
        except ValueError as error:
            evaluate, reads = self._report_problem(error, path), []  # type: ignore[assignment]
        self.reads += reads
        last_filter = part.tree.name if isinstance(part.tree, nodes.Filter) else None
        is_escaped = last_filter in _ESCAPING_FILTERS.get(escape, ())
        return _Substitution(evaluate, Escape.NONE if is_escaped else escape)


def compile_value(
    value: Json,
    *,
    roots: frozenset[str],
    escapes: Mapping[str, Escape] = frozendict(),
    escape: Escape = Escape.NONE,
    public_levels: int | None = None,
) -> CompiledValue:
    """`escapes` applies to everything under a top-level key, and `escape` to all other keys.

    If `public_levels` is set, an error message shows only that many levels of the key path, and
    redacts the expressions' string literals. The error's `trace` has the full message.
    """
    return CompiledValue(value, roots, escapes, escape, public_levels)


_EVALUATION_ERRORS = (ValueError, OverflowError, UserError)


def _build_failure(error: Exception, path: Path) -> StepFailure:
    reason = "A date or number is out of range." if isinstance(error, OverflowError) else str(error)
    location = f"In {'.'.join(map(str, path))}: " if path else ""
    return StepFailure("EXPRESSION_FAILED", location + reason)


def _build_redacted_failure(
    error: Exception, path: Path, levels: int, sources: list[str]
) -> StepFailure:
    message = _build_failure(error, path[:levels]).error.message
    has_string_literal = any(
        re.search("['\"]", _KEY_IN_BRACKETS.sub("", source)) for source in sources
    )
    if has_string_literal and not isinstance(error, MissingValueError):
        message = _QUOTED_STRING.sub('"…"', message)
    full_error = _build_failure(error, path).error
    return StepFailure(full_error.code, message, trace=full_error.message)


def _compile_single_expression(
    evaluate: Evaluate, build_failure: FailureFactory, is_single_line: bool
) -> Render:
    def render_value(scope: Scope, context: _RenderContext) -> Json:
        try:
            value = context.add_deep_cost(evaluate(scope, context))
            return to_single_line(value) if is_single_line else value
        except _EVALUATION_ERRORS as error:
            raise build_failure(error) from None

    return render_value


def _compile_interpolation(
    parts: list[str | _Secret | _Substitution],
    path: Path,
    build_failure: FailureFactory,
    escape: Escape,
) -> Render:
    def render_text(scope: Scope, context: _RenderContext) -> str:
        pieces: list[str] = []
        spans: list[tuple[int, int]] = []
        length = 0
        try:
            for part in parts:
                if isinstance(part, str):
                    piece = part
                elif isinstance(part, _Secret):
                    piece = format_placeholder(part.name)
                    context.slots = context.slots or []
                    context.slots.append(build_secret_slot(path, length, part.name, part.escape))
                else:
                    piece = to_text(context.add_deep_cost(part.evaluate(scope, context)))
                    if part.escape is not Escape.NONE:
                        piece = context.add_deep_cost(
                            escape_text(piece, part.escape, is_prefix=not pieces)
                        )
                    spans.append((length, length + len(piece)))
                pieces.append(piece)
                length += len(piece)
            text = "".join(pieces)
            if escape is Escape.URL:
                reject_path_traversal(text, spans)
        except _EVALUATION_ERRORS as error:
            raise build_failure(error) from None
        return text

    return render_text
