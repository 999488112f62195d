"""Keyset pagination. A cursor holds a row's sort key, so every page costs as much as the first."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from types import GenericAlias
from typing import Annotated, Any

import msgspec
from tortoise.expressions import Q
from tortoise.models import Model
from tortoise.queryset import QuerySet

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import encode_json
from waypost.store.db.database import Database

RowCounter = Callable[[], Awaitable[int]]

# Restricts a forged cursor to values that both databases can compare.
_CURSOR_TYPES: dict[type, Any] = {
    str: Annotated[str, msgspec.Meta(pattern=r"^[^\x00]*$")],
    int: Annotated[int, msgspec.Meta(ge=0, lt=2**31)],
    datetime: Annotated[datetime, msgspec.Meta(tz=True)],
}


@dataclass(frozen=True)
class Page[Node]:
    nodes: list[Node]
    keys: list[Sequence[Any]]
    has_next: bool
    has_previous: bool
    # Called only if the client selects the total count.
    count: RowCounter

    def get_cursor(self, index: int) -> str:
        return urlsafe_b64encode(encode_json(self.keys[index])).decode()

    def with_nodes[Other](self, nodes: Sequence[Other | None]) -> Page[Other]:
        """Returns this page with `nodes` instead. A None, such as a deleted row, is omitted."""
        pairs = [
            (node, key) for node, key in zip(nodes, self.keys, strict=True) if node is not None
        ]
        return Page(
            [node for node, _ in pairs],
            [key for _, key in pairs],
            self.has_next,
            self.has_previous,
            self.count,
        )


@dataclass(frozen=True)
class PageRequest:
    first: int
    after: str | None = None

    def decode_cursor(self, *types: type) -> tuple[Any, ...]:
        """Returns the sort key in `after`, or all None for the first page."""
        if self.after is None:
            return (None,) * len(types)
        key_type: Any = GenericAlias(tuple, tuple(_CURSOR_TYPES[type] for type in types))
        try:
            key = msgspec.json.decode(urlsafe_b64decode(self.after), type=key_type)
            return tuple(
                part.astimezone(UTC) if isinstance(part, datetime) else part for part in key
            )
        except ValueError, OverflowError, msgspec.DecodeError:
            message = "`after` is not a cursor of this list with this sort order."
            raise UserError(ErrorCode.INVALID_INPUT, message, ("after",)) from None

    def build_page[Node](
        self, entries: Sequence[tuple[Node, Sequence[Any]]], count_rows: RowCounter
    ) -> Page[Node]:
        """`entries` pairs nodes with their sort keys. An extra entry indicates a next page."""
        page_entries = entries[: self.first]
        nodes, keys = [node for node, _ in page_entries], [key for _, key in page_entries]
        has_next, has_previous = len(entries) > self.first, self.after is not None
        # A single page is counted in memory: a second query could see a later commit and disagree.
        counter = count_rows if has_next or has_previous else _create_constant_counter(len(nodes))
        return Page(nodes, keys, has_next, has_previous, counter)

    def paginate_numbers(self, numbers: range) -> Page[int]:
        (last_number,) = self.decode_cursor(int)
        if last_number is None:
            remaining = numbers
        elif last_number in numbers:
            remaining = numbers[numbers.index(last_number) + 1 :]
        else:
            remaining = range(0)
        entries = [(number, [number]) for number in remaining[: self.first + 1]]
        return self.build_page(entries, _create_constant_counter(len(numbers)))

    def paginate_list[Node](self, nodes: Sequence[Node], key: Callable[[Node], str]) -> Page[Node]:
        """Paginates in memory. `key` must be unique for each node."""
        (last_key,) = self.decode_cursor(str)
        remaining = sorted(
            (node for node in nodes if last_key is None or key(node) > last_key), key=key
        )
        entries = [(node, [key(node)]) for node in remaining[: self.first + 1]]
        return self.build_page(entries, _create_constant_counter(len(nodes)))

    async def paginate_query[Row: Model](
        self, query: QuerySet[Row], order: str, column_type: type
    ) -> Page[Row]:
        """Sorts by the non-null column `order`, then by id. A leading `-` reverses both."""
        column = order.removeprefix("-")
        sign, operator = ("", "gt") if column == order else ("-", "lt")
        page_query = query.order_by(order, f"{sign}id").limit(self.first + 1)
        value, id = self.decode_cursor(column_type, str)
        if id is not None:
            after_cursor = Q(**{f"{column}__{operator}": value}) | Q(**{f"id__{operator}": id})
            page_query = page_query.filter(after_cursor, **{f"{column}__{operator}e": value})

        async def count_rows() -> int:
            return await query.count()

        entries = [(row, [getattr(row, column), row.pk]) for row in await page_query]
        return self.build_page(entries, count_rows)


def _create_constant_counter(total: int) -> RowCounter:
    async def get_total() -> int:
        return total

    return get_total


class WhereClause:
    """Builds a WHERE clause. Values are always bound as arguments, never interpolated."""

    def __init__(self, *conditions: str) -> None:
        self.parts = list(conditions)
        self.arguments: list[Any] = []

    def bind_value(self, value: Any) -> str:
        self.arguments.append(value)
        return f"${len(self.arguments)}"

    def add_condition(self, condition: str, *values: Any) -> None:
        """Binds `values` to the `{}` placeholders. Does nothing if the first value is None."""
        if not values or values[0] is not None:
            self.parts.append(condition.format(*map(self.bind_value, values)))

    def create_counter(self, database: Database, source: str) -> RowCounter:
        sql, arguments = f"SELECT count(*) {source} WHERE {self}", tuple(self.arguments)

        async def count_rows() -> int:
            return int((await database.fetch_report(sql, *arguments))[0][0])

        return count_rows

    def __str__(self) -> str:
        return " AND ".join(self.parts)
