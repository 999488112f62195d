"""A commit's statements run in an order that does not depend on imports or on insertion order."""

import gc
import importlib
import pkgutil
from itertools import permutations

import pytest

from waypost import store
from waypost.store.db.write_batch import TABLE_ORDER, Statement, WriteBatch, build_insert

ID_COLUMN = {"id": "text"}
EXPECTED_ORDER = (
    "UPDATE instances AS i SET revision = 1 FROM {rows} WHERE i.id = v.id",
    "INSERT INTO instances (id) SELECT * FROM {rows}",
    "DELETE FROM instances WHERE id IN (SELECT id FROM {rows})",
    "SELECT 1 FROM {rows} JOIN tenants t ON t.id = v.id",
    "INSERT INTO tallies (id) SELECT * FROM {rows}",
)


def test_statement_order_is_independent_of_creation_order():
    for creation_order in permutations(EXPECTED_ORDER):
        batch = WriteBatch()
        for sql in creation_order:
            batch.add_row(Statement(sql, ID_COLUMN), "a")

        assert (
            tuple(statement.sql for statement, _ in batch.list_ordered_statements())
            == EXPECTED_ORDER
        )


def test_rows_of_a_required_statement_are_sorted_by_key():
    batch, statement = WriteBatch(), Statement(EXPECTED_ORDER[0], ID_COLUMN, required=True)
    for id in "bca":
        batch.add_row(statement, id)

    assert batch.list_ordered_statements() == [(statement, [("a",), ("b",), ("c",)])]


def test_table_without_a_lock_order_is_rejected():
    batch = WriteBatch()
    batch.add_row(build_insert("unlisted", ID_COLUMN), "a")

    with pytest.raises(ValueError, match="not in TABLE_ORDER"):
        batch.list_ordered_statements()


def test_every_statement_in_the_store_has_a_lock_order():
    for module in pkgutil.walk_packages(store.__path__, "waypost.store."):
        importlib.import_module(module.name)
    statements = [
        value
        for value in gc.get_objects()
        # Excludes the statement of the test above.
        if type(value) is Statement and "unlisted" not in value.sql
    ]

    assert {TABLE_ORDER[statement.sort_key[0]] for statement in statements} == set(TABLE_ORDER)
