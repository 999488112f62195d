"""Stored names are a format: JSON keys, enum values, job names and the keys of job arguments.

To rename an attribute, keep its stored name with `msgspec.field(name=...)`. A new name is added to
`stored_names.txt`, and a new field of a record also to `UNRELEASED_FIELDS` in
`test_stored_records.py`. Removing a line from `stored_names.txt` requires a migration.
"""

from pathlib import Path

from msgspec import inspect

from upgrades.stored_types import STORED_TYPES, iter_stored_names
from waypost.jobs.tasks import PERIODIC_JOBS
from waypost.store.instances.row_mapping import PRIORITY_RANK
from waypost.store.queue.enqueue import JOB_ARGUMENTS

SNAPSHOT_FILE = Path(__file__).with_name("stored_names.txt")


def list_stored_names():
    names = {f"instances.priority = {rank} {name}" for name, rank in PRIORITY_RANK.items()}
    names |= {f"job {name}({', '.join(keys)})" for name, keys in JOB_ARGUMENTS.items()}
    names |= {f"job {name}()" for name in PERIODIC_JOBS}
    for path, stored_type in STORED_TYPES.items():
        names.update(iter_stored_names(path, inspect.type_info(stored_type)))
    return sorted(names)


def test_stored_names_match_the_snapshot():
    assert list_stored_names() == SNAPSHOT_FILE.read_text().splitlines()
