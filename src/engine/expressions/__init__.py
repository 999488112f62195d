"""`{{ … }}` expressions: parsed by Jinja, compiled to closures and evaluated under a cost limit."""

from waypost.engine.expressions.compiler import FILTERS
from waypost.engine.expressions.escaping import Escape
from waypost.engine.expressions.evaluation import Scope
from waypost.engine.expressions.json_template import CompiledValue, compile_value
from waypost.engine.expressions.predicates import TESTS
from waypost.engine.expressions.roots import DATA_ROOTS, DataRead
from waypost.engine.expressions.secrets import get_secret_names, has_constant_host, inject_secrets

__all__ = [
    "DATA_ROOTS",
    "FILTERS",
    "TESTS",
    "CompiledValue",
    "DataRead",
    "Escape",
    "Scope",
    "compile_value",
    "get_secret_names",
    "has_constant_host",
    "inject_secrets",
]
