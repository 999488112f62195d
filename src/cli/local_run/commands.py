"""The `run` and `test` commands."""

import os
from pathlib import Path
from typing import Annotated
lazy from tempfile import TemporaryDirectory

import typer

from waypost.cli.server.demo import CLEARED_SETTINGS
from waypost.cli.support.command_helpers import Actions, load_settings, run_async
lazy from waypost.cli.local_run.responders import Responder
lazy from waypost.cli.local_run.runner import run_once
lazy from waypost.cli.templates.loader import TemplateLoader
lazy from waypost.cli.templates.scenario_runner import ScenarioRunner
lazy from waypost.engine.core.errors import UserError
lazy from waypost.engine.core.json_values import parse_json, validate_size

app = typer.Typer()


@app.command("run")
def run_file(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A template file.")],
    data: Annotated[
        str | None, typer.Option(metavar="JSON", help="The trigger's data, or @FILE that holds it.")
    ] = None,
    answer: Annotated[
        list[str] | None,
        typer.Option(
            metavar="STEP=REPLY",
            help="approve, reject, done or wait, with any `:comment`; or the JSON of a form or "
            "an event. Repeat it for further votes and visits.",
        ),
    ] = None,
    approve_all: Annotated[
        bool, typer.Option("--approve-all", help="Approve, or do, what has no --answer.")
    ] = False,
    skip_waits: Annotated[
        bool, typer.Option("--skip-waits", help="Move the clock instead of waiting.")
    ] = False,
    secret: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Take this secret from the variable of the same name."),
    ] = None,
    send_mail: Annotated[
        bool, typer.Option("--send-mail", help="Really send mail, through WAYPOST_SMTP_URL.")
    ] = False,
    actions: Actions = None,
) -> None:
    """Run a template for real, on a temporary database.

    Exits with 0 if the instance completes, 3 if it fails, and 4 if a step has no answer.
    """
    if unset_names := [name for name in secret or () if not os.environ.get(name)]:
        name = unset_names[0].partition("=")[0]
        message = f"Put the value in the environment variable {name}, and give only that name."
        raise typer.BadParameter(message, param_hint="--secret")
    secrets = {name: os.environ[name] for name in secret or ()}
    overrides = {key: None for key in CLEARED_SETTINGS if not (send_mail and key == "smtp_url")}
    with TemporaryDirectory(prefix="waypost-run-") as data_directory:
        settings = load_settings(actions, data_dir=data_directory, drain_seconds=0, **overrides)
        try:
            data_json = Path(data[1:]).read_bytes() if data and data.startswith("@") else data
            trigger = None if data_json is None else parse_json(data_json, settings.limits)
            validate_size(trigger, "The data", settings.limits)
        except (OSError, UserError) as error:
            raise typer.BadParameter(str(error), param_hint="--data") from None
        loader = TemplateLoader(settings)
        template_files = loader.load_with_children(*loader.load_templates([file]))
        workflows = [template_file.workflow for template_file in template_files]
        responder = Responder(answer or [], approve_all, workflows, settings.limits)
        exit_status = run_async(
            run_once(settings, loader, template_files, trigger, responder, secrets, skip_waits)
        )
    raise typer.Exit(exit_status)


@app.command()
def test(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", help="Scenario files, their templates, or directories."),
    ],
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail too if a step or a path is not covered.")
    ] = False,
    actions: Actions = None,
) -> None:
    """Simulate scenarios, and report what none covers."""
    runner = ScenarioRunner(TemplateLoader(load_settings(actions)))
    runner.run_paths(paths)
    if runner.failed_count or (strict and runner.gap_count):
        raise typer.Exit(1)
