"""Cursor-based pagination for every unbounded list."""

from collections.abc import Callable
from typing import Annotated, Any

import strawberry

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.schema.core.context import Info
from waypost.schema.core.decorators import (
    declare_argument,
    declare_field,
    declare_output_type,
    field,
)
from waypost.services.query_types import Page, PageRequest

PAGE_SIZE = 50
First = Annotated[int, declare_argument("The maximum number of results.")]
After = Annotated[str | None, declare_argument("Return the results after this cursor.")]


def build_page_request(info: Info, first: int, after: str | None) -> PageRequest:
    limit = info.context.runtime.settings.max_page_size
    if not 0 <= first <= limit:
        message = f"`first` must be from 0 to {limit} (WAYPOST_MAX_PAGE_SIZE)."
        raise UserError(ErrorCode.INVALID_INPUT, message, ("first",))
    return PageRequest(first, after)


@declare_output_type
class PageInfo:
    """Pagination state for one page of a list."""

    has_next_page: bool = declare_field("Whether there is another page after this one.")
    has_previous_page: bool = declare_field(
        "Whether the page was requested with an `after` cursor."
    )
    start_cursor: str | None = declare_field("The first node's cursor.")
    end_cursor: str | None = declare_field("Pass this as `after` for the next page.")


@declare_output_type
class Edge[Node]:
    """A node and its cursor."""

    node: Node = declare_field("The node.")
    cursor: str = declare_field("Pass this as `after` to get the nodes after this one.")


@declare_output_type
class Connection[Node]:
    """One page of a list."""

    page: strawberry.Private[Page[Any]]
    nodes: list[Node] = declare_field("The page's nodes.")

    @field
    def edges(self) -> list[Edge[Node]]:
        """The page's nodes, each with its cursor."""
        return [
            Edge(node=node, cursor=self.page.get_cursor(index))
            for index, node in enumerate(self.nodes)
        ]

    @field
    def page_info(self) -> PageInfo:
        """The cursors and flags for requesting the next page."""
        return PageInfo(
            has_next_page=self.page.has_next,
            has_previous_page=self.page.has_previous,
            start_cursor=self.page.get_cursor(0) if self.nodes else None,
            end_cursor=self.page.get_cursor(-1) if self.nodes else None,
        )

    @field
    async def total_count(self) -> int:
        """The exact number of nodes on all pages. It is computed only when selected."""
        return await self.page.count()


def build_connection[Source, Node](
    page: Page[Source], build_node: Callable[[Source], Node]
) -> Connection[Node]:
    return Connection(page=page, nodes=[build_node(source) for source in page.nodes])
