"""Compiles one expression to a closure. Only the Jinja node types handled here are allowed."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from jinja2 import nodes

from waypost.engine.core.coercion import canonicalize_numbers
from waypost.engine.core.errors import Path
from waypost.engine.core.json_values import describe_value
from waypost.engine.core.validation import suggest_nearest
from waypost.engine.expressions import date_filters, list_filters, scalar_filters
from waypost.engine.expressions.evaluation import (
    ABSENT,
    ENTRY_COST,
    CostMeter,
    Evaluate,
    ExpressionError,
    MissingValueError,
    Scope,
    get_child,
    limit_number_size,
    load_root,
    to_json_value,
    to_number,
    to_text,
)
from waypost.engine.expressions.operators import OPERATORS
from waypost.engine.expressions.parser import TOO_DEEP_MESSAGE, Expression
from waypost.engine.expressions.predicates import PRESENCE_TESTS, TESTS
from waypost.engine.expressions.registry import ExpressionFunction
from waypost.engine.expressions.roots import DataRead, describe_unknown_root

FILTERS: dict[str, ExpressionFunction] = (
    scalar_filters.FILTERS | list_filters.FILTERS | date_filters.FILTERS
)
MAX_DEPTH = 100

_STANDALONE_SECRET_MESSAGE = (
    "A secret stands alone in its expression, with no filter or operator: "
    "write `Bearer {{ secrets.NAME }}`."
)
_UNSUPPORTED_NODE_MESSAGES: dict[type, str] = {
    nodes.Call: "An expression can't call anything. Use a filter, as in `trigger.name | upper`.",
    nodes.Pow: "`**` is not allowed. Multiply instead.",
}
KeywordNodes = dict[str, nodes.Expr]
Arguments = Callable[[Scope, CostMeter], dict[str, Any]]


def compile_expression(
    expression: Expression, roots: frozenset[str], path: Path
) -> tuple[Evaluate, list[DataRead]]:
    compiler = _Compiler(expression.source, roots, path)
    evaluate = compiler.compile_node(expression.tree)
    # In `a if a is defined else b`, the guarded read of `a` also covers the unguarded one.
    reads = dict.fromkeys(compiler.reads)
    return evaluate, [
        read for read in reads if read.is_guarded or replace(read, is_guarded=True) not in reads
    ]


class _Compiler:
    def __init__(self, source: str, roots: frozenset[str], path: Path) -> None:
        self.reads: list[DataRead] = []
        self._source, self._roots, self._path = source, roots, path
        self._depth = self._guard_depth = 0

    def compile_node(self, node: nodes.Node) -> Evaluate:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise ExpressionError(TOO_DEEP_MESSAGE)
        evaluate = self._translate_node(node)
        self._depth -= 1
        return evaluate

    def _translate_node(self, node: nodes.Node) -> Evaluate:
        match node:
            case nodes.Const(value=value):
                constant = _convert_literal(value)
                return lambda scope, meter: constant
            case nodes.Name(name="null"):
                return lambda scope, meter: None
            case nodes.Getitem(node=subject, arg=nodes.Slice() as bounds):
                return self._compile_slice(subject, bounds)
            case nodes.Name() | nodes.Getattr() | nodes.Getitem():
                return self._compile_lookup(node)
            case nodes.List(items=items) | nodes.Tuple(items=items):
                entries = [self.compile_node(item) for item in items]
                return lambda scope, meter: [
                    meter.add_deep_cost(entry(scope, meter)) for entry in entries
                ]
            case nodes.Dict(items=items):
                pairs = [
                    (self.compile_node(pair.key), self.compile_node(pair.value)) for pair in items
                ]
                return lambda scope, meter: {
                    to_text(
                        canonicalize_numbers(meter.add_deep_cost(key(scope, meter)))
                    ): meter.add_deep_cost(value(scope, meter))
                    for key, value in pairs
                }
            case nodes.Concat(nodes=items):
                pieces = [self.compile_node(item) for item in items]
                return lambda scope, meter: "".join(
                    [to_text(meter.add_deep_cost(piece(scope, meter))) for piece in pieces]
                )
            case nodes.CondExpr():
                test, then = self.compile_node(node.test), self.compile_node(node.expr1)
                otherwise = self.compile_node(node.expr2 or nodes.Const(""))
                return lambda scope, meter: (then if test(scope, meter) else otherwise)(
                    scope, meter
                )
            case nodes.Not():
                operand = self.compile_node(node.node)
                return lambda scope, meter: not operand(scope, meter)
            case nodes.Neg() | nodes.Pos():
                operand, sign = self.compile_node(node.node), -1 if node.operator == "-" else 1
                return lambda scope, meter: sign * to_number(operand(scope, meter))
            case nodes.BinExpr() if not isinstance(node, nodes.Pow):
                return self._compile_binary(node)
            case nodes.Compare():
                return self._compile_comparison(node)
            case nodes.Filter() | nodes.Test():
                return self._compile_function_call(node)
        raise ExpressionError(
            _UNSUPPORTED_NODE_MESSAGES.get(
                type(node), "This syntax is not allowed in an expression."
            )
        )

    def _compile_guarded(self, node: nodes.Node) -> Evaluate:
        self._guard_depth += 1
        evaluate = self.compile_node(node)
        self._guard_depth -= 1

        def evaluate_or_absent(scope: Scope, meter: CostMeter) -> Any:
            try:
                return evaluate(scope, meter)
            except MissingValueError:
                return ABSENT

        return evaluate_or_absent

    def _compile_lookup(self, node: nodes.Node) -> Evaluate:
        key_nodes: list[nodes.Node] = []
        while isinstance(node, nodes.Getattr | nodes.Getitem):
            key_node = nodes.Const(node.attr) if isinstance(node, nodes.Getattr) else node.arg
            if isinstance(key_node, nodes.Slice):
                break
            key_nodes.insert(0, key_node)
            node = node.node
        literal_keys = [
            _convert_literal(key_node.value) if isinstance(key_node, nodes.Const) else None
            for key_node in key_nodes
        ]
        if isinstance(node, nodes.Name):
            self._record_read(node.name, literal_keys)
            if None not in literal_keys:
                return _compile_constant_path(node.name, literal_keys)
            name, evaluate_base = node.name, _compile_constant_path(node.name, [], is_lazy=True)
        else:
            name, evaluate_base = "(…)", self.compile_node(node)
        key_evaluators = [self.compile_node(key_node) for key_node in key_nodes]

        def evaluate_lookup(scope: Scope, meter: CostMeter) -> Any:
            value, resolved_keys = evaluate_base(scope, meter), []
            for key in key_evaluators:
                resolved_keys.append(key(scope, meter))
                container, value = value, get_child(value, resolved_keys[-1])
                if value is ABSENT:
                    raise MissingValueError(
                        _format_path(name, resolved_keys),
                        to_json_value(resolved_keys[-1]),
                        container,
                    )
            return value

        return evaluate_lookup

    def _record_read(self, root: str, keys: list[Any]) -> None:
        if root not in self._roots:
            if re.search(rf"\.\w+-{re.escape(root)}\b", self._source):
                raise ExpressionError(
                    'A key with a hyphen goes in brackets: `stepOutputs["my-step"]`.'
                )
            raise ExpressionError(describe_unknown_root(root, self._roots))
        if root == "secrets":
            raise ExpressionError(_STANDALONE_SECRET_MESSAGE)
        self.reads.append(DataRead.from_keys(self._path, root, keys, self._guard_depth > 0))

    def _compile_slice(self, node: nodes.Node, bounds: nodes.Slice) -> Evaluate:
        subject = self.compile_node(node)
        bound_evaluators = [
            self.compile_node(bound or nodes.Const(None))
            for bound in (bounds.start, bounds.stop, bounds.step)
        ]

        def evaluate_slice(scope: Scope, meter: CostMeter) -> Any:
            value = to_json_value(subject(scope, meter))
            bound_values = [to_json_value(bound(scope, meter)) for bound in bound_evaluators]
            if not isinstance(value, str | list):
                raise ExpressionError(f"{describe_value(value)} is not a list or text.")
            if any(bound is not None and type(bound) is not int for bound in bound_values):
                raise ExpressionError("The bounds of a slice must be whole numbers.")
            piece = value[slice(*bound_values)]
            meter.add_shallow_cost(piece)
            return piece

        return evaluate_slice

    def _compile_binary(self, node: nodes.BinExpr) -> Evaluate:
        left, right = self.compile_node(node.left), self.compile_node(node.right)
        if node.operator == "and":
            return lambda scope, meter: left(scope, meter) and right(scope, meter)
        if node.operator == "or":
            return lambda scope, meter: left(scope, meter) or right(scope, meter)
        if node.operator != "+" and any(map(_is_text_or_list, (node.left, node.right))):
            raise ExpressionError(f"`{node.operator}` works on numbers only. Join text with `~`.")
        apply_operator = OPERATORS[node.operator]
        return lambda scope, meter: apply_operator(meter, left(scope, meter), right(scope, meter))

    def _compile_comparison(self, node: nodes.Compare) -> Evaluate:
        first = self.compile_node(node.expr)
        chain = [(OPERATORS[operand.op], self.compile_node(operand.expr)) for operand in node.ops]

        def evaluate_comparison(scope: Scope, meter: CostMeter) -> bool:
            left = first(scope, meter)
            for compare, operand in chain:
                right = operand(scope, meter)
                if not compare(meter, left, right):
                    return False
                left = right
            return True

        return evaluate_comparison

    def _compile_function_call(self, node: nodes.Filter | nodes.Test) -> Evaluate:
        if node.dyn_args or node.dyn_kwargs:
            raise ExpressionError("`*` and `**` are not allowed among arguments.")
        function = _require_function(node.name, is_test=isinstance(node, nodes.Test))
        keywords: KeywordNodes = {str(keyword.key): keyword.value for keyword in node.kwargs}
        assert node.node is not None
        is_guard = function.name in ("default", *PRESENCE_TESTS)
        subject = self._compile_guarded(node.node) if is_guard else self.compile_node(node.node)
        arguments = self._compile_arguments(function, node.args, keywords)
        if function.name == "default" and len(node.args) < 2 and "boolean" not in keywords:
            # Evaluate the default lazily, because it may read a missing path itself.
            return lambda scope, meter: (
                function.apply_to(meter, value, arguments(scope, meter))
                if (value := subject(scope, meter)) is ABSENT
                else value
            )
        return lambda scope, meter: function.apply_to(
            meter, subject(scope, meter), arguments(scope, meter)
        )

    def _compile_arguments(
        self, function: ExpressionFunction, positional: list[nodes.Expr], keywords: KeywordNodes
    ) -> Arguments:
        computed: dict[str, Evaluate] = {}
        # In `map('round', 2)`, the arguments after the function name belong to that function.
        for index, parameter in enumerate(function.converters):
            if parameter in ("filter", "test"):
                if parameter in keywords:
                    raise ExpressionError(
                        f"`{function.name}` takes its {parameter} as a positional argument, "
                        f"without `{parameter}=`."
                    )
                if len(positional) > index:
                    computed[parameter] = self._compile_item_function(
                        parameter, positional[index:], keywords
                    )
                    positional, keywords = positional[:index], {}
        constants: dict[str, Any] = {}
        for name, node in function.bind_arguments(positional, keywords).items():
            if isinstance(node, nodes.Const):
                constants[name] = function.converters[name](_convert_literal(node.value))
            else:
                computed[name] = self.compile_node(node)
        if not computed:
            return lambda scope, meter: constants
        converters = function.converters
        return lambda scope, meter: (
            constants
            | {
                name: converters[name](evaluate(scope, meter))
                for name, evaluate in computed.items()
            }
        )

    def _compile_item_function(
        self, kind: str, positional: list[nodes.Expr], keywords: KeywordNodes
    ) -> Evaluate:
        name, *argument_nodes = positional
        if not isinstance(name, nodes.Const):
            raise ExpressionError(f"The {kind}'s name must be a string literal.")
        function = _require_function(str(name.value), is_test=kind == "test")
        if {"filter", "test"} & function.converters.keys() and argument_nodes:
            raise ExpressionError(f"`map` can't pass a filter or test name to `{function.name}`.")
        arguments = self._compile_arguments(function, argument_nodes, keywords)

        def bind_arguments(scope: Scope, meter: CostMeter) -> list_filters.ItemFunction:
            argument_values = arguments(scope, meter)

            def apply_to_item(value: Any) -> Any:
                if value is ABSENT and function.name not in PRESENCE_TESTS:
                    raise ExpressionError(
                        "An entry lacks the attribute. Filter out such entries first, "
                        "with `selectattr(…, 'defined')`."
                    )
                meter.add_cost(ENTRY_COST * 2)
                return function.apply_to(meter, value, argument_values)

            return apply_to_item

        return bind_arguments


def _compile_constant_path(root: str, keys: list[Any], *, is_lazy: bool = False) -> Evaluate:
    path = _format_path(root, keys)
    loads_root = not keys and not is_lazy

    def resolve_path(scope: Scope, meter: CostMeter) -> Any:
        value = scope.get(root, ABSENT)
        if value is ABSENT:
            raise MissingValueError(root)
        for key in keys:
            if type(value) is dict and key in value:
                value = value[key]
            else:
                container, value = value, get_child(value, key)
                if value is ABSENT:
                    raise MissingValueError(path, key, container)
        return load_root(value) if loads_root else value

    return resolve_path


def _format_path(root: str, keys: list[Any]) -> str:
    return root + "".join(
        f".{key}"
        if isinstance(key, str) and key.isidentifier()
        else f"[{describe_value(to_json_value(key))}]"
        for key in keys
    )


def _require_function(name: str, *, is_test: bool) -> ExpressionFunction:
    registry, kind = (TESTS, "test") if is_test else (FILTERS, "filter")
    if name not in registry:
        hint = suggest_nearest(name, registry) or f" The {kind}s are {', '.join(sorted(registry))}."
        raise ExpressionError(f"There is no {kind} {describe_value(name)}.{hint}")
    return registry[name]


def _convert_literal(value: Any) -> Any:
    if isinstance(value, str):
        # Combines an escaped surrogate pair, and raises UnicodeError for a lone surrogate.
        return value.encode("utf-16", "surrogatepass").decode("utf-16")
    return limit_number_size(value) if type(value) is int else value


def _is_text_or_list(node: nodes.Node) -> bool:
    is_text = isinstance(node, nodes.Const) and isinstance(node.value, str)
    return is_text or isinstance(node, nodes.List | nodes.Tuple | nodes.Concat)
