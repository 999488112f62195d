"""Finds the packages, and builds the console into the wheel. The metadata is in pyproject.toml."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py


class BuildWithConsole(build_py):
    def run(self) -> None:
        super().run()
        # An editable install serves what `make console` builds.
        if self.editable_mode:
            return
        target = Path(self.build_lib, "waypost", "web", "console_files").resolve()
        shutil.rmtree(target, ignore_errors=True)
        if not has_recent_node():
            self.warn("Node.js 26 or later was not found, so the console is left out.")
            return
        # In a copy, since `npm ci` would replace a developer's node_modules.
        with tempfile.TemporaryDirectory() as scratch:
            console = Path(scratch, "console")
            shutil.copytree("console", console, ignore=shutil.ignore_patterns("node_modules"))
            shutil.copy("schema.graphql", scratch)
            subprocess.run(["npm", "ci", "--include=dev", "--no-audit"], cwd=console, check=True)
            subprocess.run(["npm", "run", "build"], cwd=console, check=True)
            shutil.copytree(Path(scratch, "src", "web", "console_files"), target)


def has_recent_node() -> bool:
    if not (shutil.which("node") and shutil.which("npm")):
        return False
    version = subprocess.check_output(["node", "--print", "process.versions.node"], text=True)
    # As `engines` in console/package.json.
    return int(version.split(".")[0]) >= 26


# `src` is the package itself, which pyproject.toml's automatic discovery cannot express.
packages = ["waypost", *(f"waypost.{name}" for name in find_packages("src"))]
setup(packages=packages, cmdclass={"build_py": BuildWithConsole})
