"""A short version of `make chaos` that checks the invariants but not the recovery times."""

import subprocess
import sys
from pathlib import Path

import pytest

from support.postgres_cluster import find_binaries

OPTIONS = (
    "--instances 400 --kills 4 --drains 1 --restarts 1 "
    "--max-recovery inf --stall-timeout 60 --timeout-minutes 8"
)


@pytest.mark.parametrize(("database", "freeze_count"), [("postgres", 1), ("sqlite", 0)])
def test_nothing_is_lost_when_processes_and_database_are_killed(database, freeze_count):
    if database == "postgres" and not find_binaries():
        pytest.skip("Postgres is not installed")
    command = [sys.executable, Path(__file__).with_name("chaos") / "run.py", *OPTIONS.split()]
    command += ["--database", database, "--freezes", str(freeze_count)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Nothing lost" in result.stdout
