"""Migrations are self-contained, so that later changes to the code cannot alter them."""

import ast
from pathlib import Path

import pytest

from waypost.store import migrations

MIGRATION_FILES = sorted(Path(migrations.__file__).parent.glob("[0-9]*.py"))
# Tortoise identifies a column type by its import path, so these cannot be copied into a migration.
ALLOWED_MODULES = {"waypost.store.fields", "waypost.store.migrations"}


@pytest.mark.parametrize("path", MIGRATION_FILES, ids=lambda path: path.stem)
def test_migration_imports_no_application_code(path):
    imported_modules = set()
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom):
            imported_modules.add(node.module)
        elif isinstance(node, ast.Import):
            imported_modules.update(alias.name for alias in node.names)

    assert {name for name in imported_modules if name.startswith("waypost")} <= ALLOWED_MODULES
