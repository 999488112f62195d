"""Filters for lists and objects."""

from collections.abc import Callable, Iterator
from decimal import MAX_PREC, Decimal, localcontext
from fractions import Fraction
from typing import Any

from waypost.engine.core.coercion import Number, canonicalize_numbers
from waypost.engine.core.json_values import Json, JsonObject, describe_value, encode_sorted
from waypost.engine.expressions.evaluation import (
    ABSENT,
    ENTRY_COST,
    CostMeter,
    ExpressionError,
    MissingValueError,
    get_child,
    limit_number_size,
    to_json_value,
    to_number,
    to_text,
)
from waypost.engine.expressions.operators import build_sort_keys
from waypost.engine.expressions.registry import FunctionRegistry

FILTERS = FunctionRegistry()

# The filter or test that `map` or `select` applies to each entry. The compiler resolves its name.
ItemFunction = Callable[[Any], Any]


def _iter_attribute_values(
    meter: CostMeter, entries: list[Json], attribute: str | None, *, allow_missing: bool = False
) -> Iterator[Any]:
    """Yields each entry's value at the dotted path `attribute`, or the entry if that is None."""
    keys = attribute.split(".") if attribute else []
    meter.add_cost(len(entries) * ((4 + len(keys)) * ENTRY_COST // 4 + len(attribute or "")))
    for index, value in enumerate(entries):
        for key in keys:
            container = value
            value = get_child(
                value, int(key) if isinstance(value, list) and key.isdecimal() else key
            )
            if value is ABSENT and not allow_missing:
                raise MissingValueError(f"`{attribute}` of entry {index}", key, container)
        yield value


def _require_sized(value: Any) -> Any:
    if not isinstance(value, str | list | dict):
        raise ExpressionError(
            f"{describe_value(to_json_value(value))} is not a list, an object or text."
        )
    return value


def _require_object(value: Any) -> JsonObject:
    if not isinstance(value, dict):
        raise ExpressionError(f"{describe_value(to_json_value(value))} is not an object.")
    return value


def _extract_comparison_values(
    meter: CostMeter, entries: list[Json], case_sensitive: bool, attribute: str | None
) -> list[Any]:
    values = map(meter.add_deep_cost, _iter_attribute_values(meter, entries, attribute))
    return [
        value.casefold() if isinstance(value, str) and not case_sensitive else value
        for value in values
    ]


@FILTERS.register("length", "count", is_linear=False)
def _get_length(value: Any) -> int:
    """The number of entries, keys or characters."""
    return len(_require_sized(value))


@FILTERS.register("first", is_linear=False)
def _get_first(value: Any) -> Any:
    """The first entry; missing if there is none."""
    if (entry := get_child(_require_sized(value), 0)) is ABSENT:
        raise MissingValueError("The first entry")
    return entry


@FILTERS.register("last", is_linear=False)
def _get_last(value: Any) -> Any:
    """The last entry; missing if there is none."""
    if (entry := get_child(_require_sized(value), -1)) is ABSENT:
        raise MissingValueError("The last entry")
    return entry


@FILTERS.register("list")
def _to_list(meter: CostMeter, value: Any) -> list[Json]:
    """A list unchanged, an object's keys, or a text's characters."""
    if isinstance(value, str):
        meter.add_cost(len(value) * ENTRY_COST)
    return list(_require_sized(value))


@FILTERS.register("reverse")
def _reverse_value(value: Any) -> Any:
    """The list or text in reverse order."""
    return value[::-1] if isinstance(value, str) else list(_require_sized(value))[::-1]


@FILTERS.register("join")
def _join_entries(
    meter: CostMeter, entries: list[Json], d: str = "", attribute: str | None = None
) -> str:
    """The entries concatenated as text, with the separator `d`."""
    meter.add_cost(len(entries) * len(d))
    return d.join(
        to_text(meter.add_deep_cost(value))
        for value in _iter_attribute_values(meter, entries, attribute)
    )


@FILTERS.register("sum")
def _sum_entries(
    meter: CostMeter, entries: list[Json], attribute: str | None = None, start: Number = 0
) -> Number:
    """The exact total of the entries, or of one attribute of each."""
    total = Decimal()
    # Decimal at maximum precision is as exact as Fraction, and several times faster on a long list.
    with localcontext(prec=MAX_PREC):
        for value in _iter_attribute_values(meter, entries, attribute):
            if isinstance(value, float):
                total += Decimal(repr(value))
            else:
                total += meter.add_deep_cost(to_number(value))
    return limit_number_size(Fraction(total) + start)


@FILTERS.register("sort")
def _sort_entries(
    meter: CostMeter,
    entries: list[Json],
    reverse: bool = False,
    case_sensitive: bool = False,
    attribute: str | None = None,
) -> list[Json]:
    """The entries in ascending order. They must be all numbers, all text or all times."""
    meter.add_cost(len(entries) * ENTRY_COST * 8)
    keys = build_sort_keys(_extract_comparison_values(meter, entries, case_sensitive, attribute))
    return [
        entries[index] for index in sorted(range(len(keys)), key=keys.__getitem__, reverse=reverse)
    ]


@FILTERS.register("min")
def _find_minimum(
    meter: CostMeter,
    entries: list[Json],
    case_sensitive: bool = False,
    attribute: str | None = None,
) -> Any:
    """The smallest entry; missing if there is none."""
    return _get_first(_sort_entries(meter, entries, False, case_sensitive, attribute))


@FILTERS.register("max")
def _find_maximum(
    meter: CostMeter,
    entries: list[Json],
    case_sensitive: bool = False,
    attribute: str | None = None,
) -> Any:
    """The largest entry; missing if there is none."""
    return _get_first(_sort_entries(meter, entries, True, case_sensitive, attribute))


@FILTERS.register("unique")
def _deduplicate_entries(
    meter: CostMeter,
    entries: list[Json],
    case_sensitive: bool = False,
    attribute: str | None = None,
) -> list[Json]:
    """The entries without duplicates; the first occurrence is kept."""
    entries_by_key: dict[bytes, Json] = {}
    keys = _extract_comparison_values(meter, entries, case_sensitive, attribute)
    for entry, key in zip(entries, keys, strict=True):
        entries_by_key.setdefault(encode_sorted(canonicalize_numbers(key)), entry)
    return list(entries_by_key.values())


@FILTERS.register("batch")
def _split_into_batches(entries: list[Json], linecount: int) -> list[Json]:
    """The entries split into lists of at most `linecount`."""
    if linecount < 1:
        raise ExpressionError("`linecount` of `batch` must be at least 1.")
    return [entries[start : start + linecount] for start in range(0, len(entries), linecount)]


@FILTERS.register("flatten")
def _flatten_entries(meter: CostMeter, entries: list[Json]) -> list[Json]:
    """A list of lists as one list."""
    lists = [entry if isinstance(entry, list) else [entry] for entry in entries]
    meter.add_cost(sum(map(len, lists)) * ENTRY_COST)
    return [entry for sublist in lists for entry in sublist]


@FILTERS.register("keys")
def _list_keys(value: Any) -> list[str]:
    """An object's keys."""
    return list(_require_object(value))


@FILTERS.register("values")
def _list_values(value: Any) -> list[Json]:
    """An object's values."""
    return list(_require_object(value).values())


@FILTERS.register("items")
def _list_items(value: Any) -> list[Json]:
    """An object's `[key, value]` pairs."""
    return [[key, child] for key, child in _require_object(value).items()]


@FILTERS.register("map")
def _map_entries(
    meter: CostMeter,
    entries: list[Json],
    filter: Any = None,
    attribute: str | None = None,
    default: Any = ABSENT,
) -> list[Json]:
    """The named filter applied to each entry, or one attribute of each."""
    if filter is None and attribute is None:
        raise ExpressionError("`map` needs a filter's name or `attribute=`.")
    values = _iter_attribute_values(meter, entries, attribute, allow_missing=default is not ABSENT)
    defaulted_values = (default if value is ABSENT else value for value in values)
    return [meter.add_deep_cost(filter(value) if filter else value) for value in defaulted_values]


def _filter_entries(
    meter: CostMeter,
    entries: list[Json],
    attribute: str | None,
    test: ItemFunction | None,
    expected_result: bool,
) -> list[Json]:
    values = _iter_attribute_values(meter, entries, attribute, allow_missing=test is not None)
    pairs = zip(entries, values, strict=True)
    return [entry for entry, value in pairs if (test or bool)(value) is expected_result]


@FILTERS.register("select")
def _select_entries(meter: CostMeter, entries: list[Json], test: Any = None) -> list[Json]:
    """The entries that pass the named test, or that are true."""
    return _filter_entries(meter, entries, None, test, True)


@FILTERS.register("reject")
def _reject_entries(meter: CostMeter, entries: list[Json], test: Any = None) -> list[Json]:
    """The entries that `select` would omit."""
    return _filter_entries(meter, entries, None, test, False)


@FILTERS.register("selectattr")
def _select_by_attribute(
    meter: CostMeter, entries: list[Json], attribute: str, test: Any = None
) -> list[Json]:
    """The entries whose attribute passes the named test, or is true."""
    return _filter_entries(meter, entries, attribute, test, True)


@FILTERS.register("rejectattr")
def _reject_by_attribute(
    meter: CostMeter, entries: list[Json], attribute: str, test: Any = None
) -> list[Json]:
    """The entries that `selectattr` would omit."""
    return _filter_entries(meter, entries, attribute, test, False)
