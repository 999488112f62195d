"""Discovers user-defined actions and listeners, and validates them at startup."""

import importlib
import importlib.util
import inspect
import math
import re
import sys
import traceback
from annotationlib import Format, ForwardRef
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Any, get_type_hints

from pydantic import BaseModel

from waypost.actions.api import ACTION_MARK, LISTENER_MARK, ActionOptions
from waypost.engine.definition.action_spec import ActionSpec

ENTRY_POINT_GROUP = "waypost.actions"
_NAME_PATTERN = re.compile(r"[A-Za-z][\w.-]{0,99}", re.ASCII)


class PluginError(ValueError):
    """A plugin module cannot be loaded or is invalid. The message names it and the reason."""


@dataclass(frozen=True, slots=True)
class UserAction:
    spec: ActionSpec
    function: Callable[..., Any]


@dataclass(frozen=True, slots=True)
class Listener:
    events: frozenset[str]
    function: Callable[..., Any]


def load_plugins(modules: Sequence[str]) -> tuple[list[UserAction], dict[str, Listener]]:
    """Returns the actions, and the listeners by name, from entry points and from `modules`."""
    actions = []
    listeners: dict[str, Listener] = {}
    # Deduplicates a function that one module imports from another.
    for function in dict.fromkeys(_iter_marked_functions(modules)):
        if hasattr(function, ACTION_MARK):
            actions.append(
                UserAction(_build_action_spec(function, getattr(function, ACTION_MARK)), function)
            )
        if hasattr(function, LISTENER_MARK):
            _check_parameters(function, "event: Event")
            if get_qualified_name(function) in listeners:
                raise PluginError(
                    f"Two listeners are called {get_qualified_name(function)}; rename one."
                )
            listeners[get_qualified_name(function)] = Listener(
                getattr(function, LISTENER_MARK), function
            )
    return actions, listeners


def get_qualified_name(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__qualname__}"


def _iter_marked_functions(modules: Sequence[str]) -> Iterator[Callable[..., Any]]:
    sources: list[tuple[str, Callable[[], Any]]] = [
        *(
            (entry_point.value, entry_point.load)
            for entry_point in entry_points(group=ENTRY_POINT_GROUP)
        ),
        *((name, partial(_import_module, name)) for name in modules),
    ]
    for name, load in sources:
        try:
            members = _list_members(load())
        except (Exception, SystemExit) as error:
            raise PluginError(
                f"Can't load actions from {name}: {_describe_import_error(error)}"
            ) from error
        marked = [member for member in members if _is_marked(member)]
        if not marked:
            raise PluginError(f"{name} has no function marked with @action or @listener.")
        yield from marked


def _list_members(loaded: object) -> list[Any]:
    if not isinstance(loaded, ModuleType):
        return [loaded]
    # Unlike `vars(...).values()`, `getattr` resolves a `lazy` import.
    return [getattr(loaded, name) for name in list(vars(loaded))]


def _is_marked(member: object) -> bool:
    # A static lookup, because lazy proxies and mocks return a value for any attribute.
    return any(inspect.getattr_static(member, mark, None) for mark in (ACTION_MARK, LISTENER_MARK))


def _import_module(name: str) -> ModuleType:
    if not name.endswith(".py"):
        _make_importable(Path.cwd())
        return importlib.import_module(name)
    path = Path(name).expanduser().resolve(strict=True)
    _make_importable(path.parent)
    module_spec = importlib.util.find_spec(path.stem)
    if module_spec is None or Path(module_spec.origin or "").resolve() != path:
        raise ImportError(f"the module name {path.stem!r} is taken; rename the file")
    return importlib.import_module(path.stem)


def _make_importable(directory: Path) -> None:
    # Appended, so that a user's email.py cannot shadow the standard library module.
    if str(directory) not in sys.path:
        sys.path.append(str(directory))
    importlib.invalidate_caches()


def _describe_import_error(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    module_frames = [frame for frame in frames if frame.name == "<module>"]
    location = (
        f" ({module_frames[-1].filename}, line {module_frames[-1].lineno})" if module_frames else ""
    )
    return f"{type(error).__name__}: {error}{location}"


def _build_action_spec(function: Callable[..., Any], options: ActionOptions) -> ActionSpec:
    function_name = get_qualified_name(function)
    for option, name in (("name", options.name), ("queue", options.queue)):
        if (
            not isinstance(name, str)
            or not _NAME_PATTERN.fullmatch(name)
            or name.startswith("waypost.")
        ):
            raise PluginError(
                f"{function_name}: the {option} {name!r} must start with a letter, hold only "
                "letters, "
                "digits, '_', '.' and '-', and not start with 'waypost.'."
            )
    timeout_seconds = options.timeout_seconds
    if timeout_seconds is not None and not (
        isinstance(timeout_seconds, int | float) and 0 < timeout_seconds < math.inf
    ):
        raise PluginError(f"{function_name}: timeout_seconds must be a number above 0.")
    return ActionSpec(
        name=options.name,
        description=inspect.getdoc(function) or "",
        config=_get_config_model(function),
        queue=options.queue,
        uses_secrets=True,
        timeout_seconds=timeout_seconds,
    )


def _get_config_model(function: Callable[..., Any]) -> type[BaseModel]:
    signature = _check_parameters(function, "config: YourModel", "context: ActionContext")
    config_parameter = next(iter(signature.parameters))
    model = get_type_hints(function, format=Format.FORWARDREF).get(config_parameter)
    if isinstance(model, ForwardRef):
        raise PluginError(
            f"{get_qualified_name(function)}: in its annotations, {model.__forward_arg__!r} is "
            "not defined."
        )
    if not (isinstance(model, type) and issubclass(model, BaseModel)) or model is BaseModel:
        raise PluginError(
            f"{get_qualified_name(function)}: annotate `{config_parameter}` with a pydantic model."
        )
    return model


def _check_parameters(function: Callable[..., Any], *expected_parameters: str) -> inspect.Signature:
    # An annotation may refer to a name that is imported only under TYPE_CHECKING.
    signature = inspect.signature(function, annotation_format=Format.FORWARDREF)
    try:
        signature.bind(*expected_parameters)
    except TypeError:
        raise PluginError(
            f"{get_qualified_name(function)} must take ({', '.join(expected_parameters)})."
        ) from None
    return signature
