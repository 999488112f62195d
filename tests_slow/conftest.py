"""Suites that need npm, a browser or many processes. They share the fixtures of `tests/`.

Run them in a separate pytest process: `pytest tests_slow`, optionally with `--database postgres`.
"""

from conftest import *  # noqa: F403
