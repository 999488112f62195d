"""Resolvers don't query the database by a route that the import contracts can't detect."""

import ast
import re
from pathlib import Path

import pytest

SCHEMA_DIRECTORY = Path(__file__).parents[2] / "src" / "schema"


def list_attribute_accesses():
    """Returns the source text of every attribute access in the schema package."""
    return {
        ast.unparse(node)
        for path in SCHEMA_DIRECTORY.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Attribute)
    }


@pytest.mark.parametrize(
    "pattern",
    [
        pytest.param(r"models\.\w+\.[a-z_]+", id="model_class_method"),
        pytest.param(r".*\bruntime\.database", id="database_handle"),
        pytest.param(r".*\brow\.(save|delete|fetch_related|refresh_from_db)", id="row_method"),
    ],
)
def test_resolvers_do_not_query_the_database(pattern):
    accesses = list_attribute_accesses()

    assert "models.Role" in accesses
    assert [access for access in accesses if re.fullmatch(pattern, access)] == []
