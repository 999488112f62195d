"""Waypost works when installed into a clean virtual environment outside its checkout."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

ROOT = Path(__file__).parents[1]
TRIGGER_DATA = '{"item": "Test rig", "amount": 12500, "reason": "Worn out."}'
IGNORED_FILES = shutil.ignore_patterns(".*venv", ".git", "node_modules", "*-data", "*.egg-info")


def run_pip(python, *arguments):
    subprocess.run([python, "-m", "pip", "--quiet", *arguments], check=True)


def install_from_wheel(python, directory):
    # Builds from a copy: a `build` directory left in the checkout would end up in later wheels.
    shutil.copytree(ROOT, directory / "source", ignore=IGNORED_FILES, symlinks=True)
    run_pip(python, "wheel", "--no-deps", "--wheel-dir", directory, directory / "source")
    run_pip(python, "install", "--no-compile", *directory.glob("waypost-*.whl"))


def install_from_git_url(python, _):
    run_pip(python, "install", "--no-compile", f"git+{ROOT.as_uri()}")


@pytest.mark.parametrize("install", [install_from_wheel, install_from_git_url])
def test_installed_package_runs_example_and_serves_console(install, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "environment"], check=True)
    bin_directory = tmp_path / "environment" / "bin"
    install(bin_directory / "python", tmp_path)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    process_options = {"cwd": tmp_path, "env": {"PATH": os.defpath}, "text": True}

    run_command = [bin_directory / "waypost", "run", "examples/purchase.yaml"]
    run_command += ["--data", TRIGGER_DATA, "--approve-all", "--skip-waits"]
    assert "COMPLETED" in subprocess.check_output(run_command, **process_options)

    serve_command = [bin_directory / "waypost", "serve", "--port", "0"]
    with subprocess.Popen(serve_command, stdout=subprocess.PIPE, **process_options) as server:
        try:
            ready_line = next(line for line in server.stdout if "is serving" in line)
            url = re.search(r"http://[\d.:]+", ready_line)[0]
            script = re.search(r'src="(/assets/[^"]+\.js)"', urlopen(url).read().decode())[1]
            assert "javascript" in urlopen(url + script).headers["Content-Type"]
        finally:
            server.terminate()
