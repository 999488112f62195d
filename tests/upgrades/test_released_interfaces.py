"""Clients and templates written for the released version still work.

`released/` holds that version's GraphQL schema and examples. Replace them only at a release.
"""

from pathlib import Path

import pytest
from graphql import build_schema, find_breaking_changes
from typer.testing import CliRunner

from waypost.cli import app
from waypost.schema import root

RELEASED_DIRECTORY = Path(__file__).with_name("released")


def test_schema_has_no_breaking_change():
    released_schema = build_schema((RELEASED_DIRECTORY / "schema.graphql").read_text())
    current_schema = build_schema(root.build_schema().as_str())

    assert find_breaking_changes(released_schema, current_schema) == []


@pytest.mark.parametrize("command", ["validate", "test"])
def test_released_examples_pass(command):
    result = CliRunner().invoke(app, [command, str(RELEASED_DIRECTORY / "examples")])

    assert result.exit_code == 0, result.output
