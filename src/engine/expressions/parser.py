"""Splits a string into literal text and parsed expressions. `{%` and `{#` are literal text."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from jinja2 import Environment, TemplateSyntaxError, nodes
from jinja2.lexer import TOKEN_FLOAT, Token, TokenStream
from jinja2.parser import Parser

from waypost.engine.core.json_numbers import parse_float
from waypost.engine.expressions.evaluation import ExpressionError

MAX_EXPRESSION_LENGTH = 4000
MAX_BRACKET_DEPTH = 20
TOO_DEEP_MESSAGE = "The expression nests too deeply. Compute a part of it in an earlier step."

_JINJA_ENVIRONMENT = Environment()
_QUOTE_OR_BRACKET = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|["'()\[\]{}]""", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Expression:
    source: str
    tree: nodes.Expr

    @property
    def secret_name(self) -> str | None:
        """NAME if the entire expression is `secrets.NAME`, and otherwise None."""
        match self.tree:
            case (
                nodes.Getattr(node=nodes.Name(name="secrets"), attr=name)
                | nodes.Getitem(node=nodes.Name(name="secrets"), arg=nodes.Const(value=str(name)))
            ):
                return name
        return None


def split_template(text: str) -> list[str | Expression]:
    parts: list[str | Expression] = []
    position = 0
    while (start := text.find("{{", position)) >= 0:
        end = _require_closing_braces_offset(text, start + 2)
        parts += [text[position:start], parse_expression(text[start + 2 : end].strip())]
        position = end + 2
    return [part for part in (*parts, text[position:]) if part]


def replace_expressions(text: str, rewrite: Callable[[Expression], str]) -> str:
    """Replaces the source of each expression that parses, and keeps all other characters."""
    parts: list[str] = []
    position = 0
    with suppress(ExpressionError):
        while (start := text.find("{{", position)) >= 0:
            end = _require_closing_braces_offset(text, start + 2)
            source = text[start + 2 : end]
            with suppress(ExpressionError, RecursionError):
                expression = parse_expression(source.strip())
                source = source.replace(expression.source, rewrite(expression), 1)
            parts += [text[position : start + 2], source]
            position = end
    return "".join(parts) + text[position:]


def _require_closing_braces_offset(text: str, start: int) -> int:
    depth = 0
    for token in _QUOTE_OR_BRACKET.finditer(text, start, start + MAX_EXPRESSION_LENGTH):
        if depth <= 0 and text.startswith("}}", token.start()):
            return token.start()
        if token[0] in ("'", '"'):
            break
        depth += (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}"))
        if depth > MAX_BRACKET_DEPTH:
            raise ExpressionError(TOO_DEEP_MESSAGE)
    if len(text) - start > MAX_EXPRESSION_LENGTH:
        raise ExpressionError(
            f"An expression must end with `}}}}` within {MAX_EXPRESSION_LENGTH:,} characters."
        )
    raise ExpressionError(
        "`{{` is never closed: a `}}`, a quote or a bracket is missing. "
        "For literal braces, write `{{ '{{' }}`."
    )


def parse_expression(source: str) -> Expression:
    if not source:
        raise ExpressionError(
            "`{{ }}` is empty. Write a path in it, such as `{{ trigger.amount }}`."
        )
    try:
        parser = Parser(_JINJA_ENVIRONMENT, source, state="variable")
        parser.stream = TokenStream(_tokenize_exactly(source), None, None)
        tree = parser.parse_expression()
        if not parser.stream.eos:
            parser.fail(f"unexpected {parser.stream.current.value!r}")
    except RecursionError:
        raise ExpressionError(TOO_DEEP_MESSAGE) from None
    except (TemplateSyntaxError, SyntaxError, ValueError) as error:
        reason = str(error.args[0]).replace("end of template", "end").rstrip(".")
        raise ExpressionError(
            f"`{{{{ {source} }}}}` doesn't parse: {reason}.{_suggest_syntax(source)}"
        ) from None
    return Expression(source, tree)


def _tokenize_exactly(source: str) -> Iterator[Token]:
    """Yields Jinja's tokens, with each float literal converted without rounding."""
    raw_tokens = list(_JINJA_ENVIRONMENT.lexer.tokeniter(source, None, state="variable"))
    float_literals = (text for _, token_type, text in raw_tokens if token_type == TOKEN_FLOAT)
    for token in _JINJA_ENVIRONMENT.lexer.wrap(raw_tokens):
        if token.type == TOKEN_FLOAT:
            yield token._replace(value=parse_float(next(float_literals).replace("_", "")))  # type: ignore[arg-type]
        else:
            yield token


def _suggest_syntax(source: str) -> str:
    if re.search(r"&&|\|\||!(?!=)", source):
        return " Write `and`, `or` and `not`."
    if "?" in source:
        return " Write `a if test else b`, or `a | default(b)`."
    if re.search(r"\.\w+ \w", source):
        return ' A key with spaces goes in brackets: `stepOutputs["Step name"]`.'
    return ""
