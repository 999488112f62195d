"""Prints tables and JSON to a terminal, escaping control characters in user input."""

import json
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Annotated, Any

import typer
lazy from rich.console import Console
lazy from rich.table import Table
lazy from rich.text import Text

lazy from waypost.engine.core.json_values import dump_formatted

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]

# Control characters, line separators, and bidirectional text overrides.
_UNSAFE_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_NON_ASCII = re.compile("[^ -~]+")


def escape_terminal_text(value: object) -> str:
    """Returns `value` as a single line that contains no terminal control sequence."""
    return _UNSAFE_CHARACTER.sub(
        lambda match: ascii(match[0])[1:-1], "" if value is None else str(value)
    )


def format_local_time(timestamp: str | None) -> str:
    return (
        f"{datetime.fromisoformat(timestamp).astimezone():%Y-%m-%d %H:%M:%S}" if timestamp else ""
    )


def print_json(value: Any) -> None:
    """Prints one line of ASCII, which a terminal cannot interpret as control sequences."""
    text = dump_formatted(value, indent=0)
    print(_NON_ASCII.sub(lambda match: json.dumps(match[0])[1:-1], text), flush=True)


def build_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """The first column is never wrapped or truncated, because users copy ids from it."""
    table = Table(box=None, pad_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(heading, no_wrap=index == 0, overflow="fold")
    for row in rows:
        table.add_row(*(Text(escape_terminal_text(cell)) for cell in row))
    return table


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    # When the output is piped, each row stays on one line, for grep.
    Console(width=None if Console().is_terminal else 10_000).print(build_table(headings, rows))
