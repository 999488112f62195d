"""Runs the shell commands of docs/tutorial.md verbatim."""

import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]
TUTORIAL = (ROOT / "docs" / "tutorial.md").read_text()


def find_code_blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", TUTORIAL, re.M | re.S)


def test_tutorial_ends_with_approved_request(tmp_path):
    (tmp_path / "leave.yaml").write_text(*find_code_blocks("yaml"))
    command = ["waypost", "demo", "--examples", ROOT / "examples", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as demo:
        try:
            ready_line = next(line for line in demo.stdout if "is serving" in line)
            output = subprocess.check_output(
                ["bash", "-euo", "pipefail", "-c", "".join(find_code_blocks("sh"))],
                cwd=tmp_path,
                env=os.environ | {"WAYPOST_URL": re.search(r"http://[\d.:]+", ready_line)[0]},
                text=True,
            )
        finally:
            demo.terminate()
    last_response = output.splitlines()[-1]
    assert '"status":"COMPLETED"' in last_response
    assert '"comments":"Enjoy it."' in last_response
