"""Writes a template as YAML that both `read_document` and YAML 1.1 parsers read back unchanged."""

import re
from typing import Any

import yaml

from waypost.engine.core.json_numbers import ExactFloat
from waypost.engine.core.json_values import Json
from waypost.engine.definition.reader import NUMBER_PATTERN


class _Dumper(yaml.CSafeDumper):
    """Quotes every string that `read_document` or a YAML 1.1 parser would read as another type."""

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _represent_string(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    style = "|" if "\n" in text else None
    # YAML treats these characters as line breaks, so they round-trip only as escapes.
    if re.search("[\r\x85\u2028\u2029]", text):
        style = '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


def _represent_exact_float(dumper: _Dumper, number: ExactFloat) -> yaml.ScalarNode:
    return dumper.represent_scalar("tag:yaml.org,2002:float", repr(number))


_Dumper.add_representer(str, _represent_string)
_Dumper.add_representer(ExactFloat, _represent_exact_float)
_Dumper.add_implicit_resolver("tag:yaml.org,2002:float", NUMBER_PATTERN, list("-.0123456789"))


def write_yaml(value: Json) -> str:
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)
