"""Helpers for commands: loading settings, running the event loop, and exiting with an error."""

import sys
from collections.abc import Coroutine
from typing import Annotated, Any, NoReturn

import typer
lazy import uvloop
lazy from pydantic import ValidationError

lazy from waypost.engine.core.errors import UserError
lazy from waypost.settings import Settings, SetupError

Actions = Annotated[
    list[str] | None,
    typer.Option("--actions", metavar="MODULE", help="A module of your own actions and listeners."),
]


def exit_with_error(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(1)


def load_settings(actions: list[str] | None = None, **overrides: Any) -> Settings:
    if actions:
        overrides["actions"] = ",".join(actions)
    try:
        return Settings(**overrides)
    except ValidationError as error:
        exit_with_error(
            "\n".join(
                f"WAYPOST_{str(detail['loc'][0]).upper()}: {detail['msg']}"
                for detail in error.errors()
            )
        )


def run_async[Result](coroutine: Coroutine[Any, Any, Result]) -> Result:
    try:
        return uvloop.run(coroutine)
    except SetupError as error:
        exit_with_error(str(error))
    except UserError as user_error:
        exit_with_error(
            "\n".join(f"{problem.code}: {problem.message}" for problem in user_error.problems)
        )
