"""Rejects an operation that exceeds the depth, cost or alias limit, before it is executed."""

from typing import Any, NamedTuple

from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLError,
    GraphQLField,
    GraphQLSchema,
    InlineFragmentNode,
    IntValueNode,
    OperationDefinitionNode,
    SelectionSetNode,
    get_named_type,
    get_nullable_type,
    is_list_type,
)

from waypost.schema.core.connections import PAGE_SIZE
from waypost.settings import Settings

# The assumed length of a list field that is not paginated.
UNPAGED_LENGTH = 3
# The depth of the standard introspection query. graphql-core's validation bounds its recursion.
INTROSPECTION_DEPTH = 20


class QueryLimits(NamedTuple):
    depth: int
    cost: int
    aliases: int
    page_size: int

    @classmethod
    def from_settings(cls, settings: Settings) -> QueryLimits:
        return cls(
            settings.max_query_depth,
            settings.max_query_cost,
            settings.max_query_aliases,
            settings.max_page_size,
        )


class _Size(NamedTuple):
    depth: int = 0
    cost: int = 0
    # Counts aliases and repeated fields: validating that they can be merged takes quadratic time.
    aliases: int = 0


def check_size(schema: GraphQLSchema, document: DocumentNode, limits: QueryLimits) -> None:
    calculator = _SizeCalculator(schema, document, limits.page_size)
    aliases = 0
    for definition in document.definitions:
        if isinstance(definition, FragmentDefinitionNode):
            size = calculator.measure_fragment(definition.name.value)
        elif isinstance(definition, OperationDefinitionNode):
            size = calculator.measure_selections(
                definition.selection_set, schema.get_root_type(definition.operation)
            )
            _enforce_limit(size.depth, limits.depth, "levels of fields", "DEPTH")
            _enforce_limit(size.cost, limits.cost, "fields in its reply", "COST")
        else:
            continue
        aliases = max(aliases, size.aliases)
    _enforce_limit(aliases, limits.aliases, "aliases and repeated fields", "ALIASES")


def _enforce_limit(actual: int, limit: int, unit: str, setting: str) -> None:
    if actual > limit:
        raise GraphQLError(
            f"The operation may have {actual:,} {unit}; the limit is {limit:,} "
            f"(WAYPOST_MAX_QUERY_{setting}).",
            extensions={"code": "QUERY_TOO_COMPLEX"},
        )


class _SizeCalculator:
    def __init__(self, schema: GraphQLSchema, document: DocumentNode, page_size: int) -> None:
        self._schema = schema
        self._page_size = page_size
        self._fragments = {
            definition.name.value: definition
            for definition in document.definitions
            if isinstance(definition, FragmentDefinitionNode)
        }
        self._fragment_sizes: dict[str, _Size] = {}

    def measure_fragment(self, name: str) -> _Size:
        """Returns the memoized size of fragment `name`.

        An undefined or recursive fragment counts as empty; validation reports it afterwards.
        """
        if name in self._fragments and name not in self._fragment_sizes:
            self._fragment_sizes[name] = _Size()
            fragment = self._fragments[name]
            parent_type = self._schema.get_type(fragment.type_condition.name.value)
            self._fragment_sizes[name] = self.measure_selections(
                fragment.selection_set, parent_type
            )
        return self._fragment_sizes.get(name, _Size())

    def measure_selections(self, selections: SelectionSetNode | None, parent_type: Any) -> _Size:
        depth = cost = aliases = 0
        seen = set()
        for node in selections.selections if selections else ():
            if isinstance(node, FieldNode):
                size, key = self._measure_field(node, parent_type), node.name.value
                aliases += bool(node.alias) or key in seen
            elif isinstance(node, FragmentSpreadNode):
                size, key = self.measure_fragment(node.name.value), f"...{node.name.value}"
                aliases += key in seen
            else:
                assert isinstance(node, InlineFragmentNode)
                size, key = self.measure_selections(node.selection_set, parent_type), "..."
                aliases += key in seen
            seen.add(key)
            depth, cost, aliases = max(depth, size.depth), cost + size.cost, aliases + size.aliases
        return _Size(depth, cost, aliases)

    def _measure_field(self, node: FieldNode, parent: Any) -> _Size:
        field = getattr(parent, "fields", {}).get(node.name.value)
        if not isinstance(field, GraphQLField):
            nested = self.measure_selections(node.selection_set, None)
            depth = (
                nested.depth - INTROSPECTION_DEPTH
                if node.name.value in _INTROSPECTION_FIELDS
                else nested.depth
            )
            return _Size(max(depth, 0) + 1, nested.cost + 1, nested.aliases)
        nested = self.measure_selections(node.selection_set, get_named_type(field.type))
        return _Size(
            nested.depth + 1,
            1 + nested.cost * self._estimate_list_length(node, field),
            nested.aliases,
        )

    def _estimate_list_length(self, node: FieldNode, field: GraphQLField) -> int:
        if "first" in field.args:
            for argument in node.arguments or ():
                if argument.name.value == "first":
                    # A variable counts as `page_size`, so the result can be cached per document.
                    is_literal = isinstance(argument.value, IntValueNode)
                    first = float(argument.value.value) if is_literal else self._page_size  # type: ignore[attr-defined]
                    return int(min(max(first, 1), self._page_size))
            return PAGE_SIZE
        is_unpaged = node.name.value not in ("nodes", "edges")
        return UNPAGED_LENGTH if is_unpaged and is_list_type(get_nullable_type(field.type)) else 1


_INTROSPECTION_FIELDS = ("__schema", "__type")
