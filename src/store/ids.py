"""Generates and parses ids. Ids are generated before the commit, so a retry creates no duplicates.

The id of a row that belongs to an instance starts with the instance id. The primary key therefore
keeps an instance's rows adjacent and ordered, without a secondary index.
"""

import os
import time

_NUMBER_WIDTH = 7


def generate_id() -> str:
    # Time-ordered ids keep inserts at the end of each index.
    return f"{time.time_ns() // 1000:013x}{os.urandom(6).hex()}"


def build_numbered_id(parent_id: str, number: int) -> str:
    return f"{parent_id}.{number:07}"


def build_named_id(parent_id: str, name: str) -> str:
    return f"{parent_id}.{name}"


def split_numbered_id(id: str) -> tuple[str, int] | None:
    parent_id, _, number = id.rpartition(".")
    if len(number) == _NUMBER_WIDTH and number.isascii() and number.isdigit():
        return parent_id, int(number)
    return None


def get_child_id_range(parent_id: str) -> tuple[str, str]:
    """Returns exclusive bounds on the ids prefixed with `parent_id`. In ASCII, `/` follows `.`."""
    return f"{parent_id}.", f"{parent_id}/"
