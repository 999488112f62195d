"""Warns when an ordering operator compares different kinds, such as a date and a number."""

import re
from collections.abc import Iterable, Iterator, Mapping

from waypost.engine.core.errors import ErrorCode
from waypost.engine.core.json_values import Json, JsonObject, describe_value
from waypost.engine.core.ordering import OrderedKind, get_conversion_hint, read_ordered
from waypost.engine.definition.compile_context import CompileContext, LocatedRead, get_value_at
from waypost.engine.expressions.comparisons import ORDERING_OPERATORS

_KINDS_BY_FIELD_TYPE = {
    "number": OrderedKind.NUMBER,
    "integer": OrderedKind.NUMBER,
    "date": OrderedKind.DATE,
    "datetime": OrderedKind.DATETIME,
}
_BUILT_IN_KINDS = dict.fromkeys(("now", "instance.startedAt"), OrderedKind.DATETIME)
_SINGLE_PATH = re.compile(r"\{\{\s*([\w.]+)\s*\}\}")


def check_orderings(
    document: JsonObject, located_reads: Iterable[LocatedRead], compile_context: CompileContext
) -> None:
    """Only the kinds of literals, `triggerSchema` fields and built-in times are known."""
    kinds_by_path = _BUILT_IN_KINDS | dict(_list_trigger_kinds(document.get("triggerSchema")))
    comparison_paths = dict.fromkeys(
        located_read.location.path[:-1]
        for located_read in located_reads
        if located_read.location.code is ErrorCode.INVALID_STEP_CONDITIONS
        and located_read.read.path[-1:] == ("field",)
        and "value" not in located_read.read.path
    )
    for path in comparison_paths:
        comparison = get_value_at(document, path)
        field, value = comparison["field"].strip(), comparison.get("value")
        if comparison["operator"] not in ORDERING_OPERATORS or field not in kinds_by_path:
            continue
        field_kind = kinds_by_path[field]
        for bound in value if isinstance(value, list) else [value]:
            bound_kind = _get_bound_kind(bound, kinds_by_path)
            if bound_kind not in (None, field_kind):
                compile_context.with_path(*path, "value").report_warning(
                    f"`{comparison['operator']}` can't compare `{field}`, which is {field_kind}, "
                    f"with {describe_value(bound)}.{get_conversion_hint(field_kind, bound_kind)}"
                )
                break


def _list_trigger_kinds(schema: Json) -> Iterator[tuple[str, OrderedKind]]:
    for name, field in (schema or {}).items():
        if field["type"] in _KINDS_BY_FIELD_TYPE:
            yield f"trigger.{name}", _KINDS_BY_FIELD_TYPE[field["type"]]


def _get_bound_kind(bound: Json, kinds_by_path: Mapping[str, OrderedKind]) -> OrderedKind | None:
    if isinstance(bound, str) and (match := _SINGLE_PATH.fullmatch(bound)):
        return kinds_by_path.get(match[1])
    try:
        return read_ordered(bound).kind
    except ValueError:
        return None
