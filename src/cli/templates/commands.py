"""Commands that validate, publish, export and render template files."""

import json
from pathlib import Path
from typing import Annotated

import typer

from waypost.cli.client.graphql_client import DEFAULT_URL, GraphQLClient, Token, Url
from waypost.cli.support.command_helpers import Actions, load_settings
from waypost.cli.support.output import escape_terminal_text
lazy from waypost.cli.templates.loader import TemplateLoader, collect_template_paths
lazy from waypost.cli.templates.sync import apply_templates, export_templates
lazy from waypost.engine.compiler import json_schema
lazy from waypost.engine.compiler.mermaid import render_mermaid

app = typer.Typer()

Paths = Annotated[
    list[Path], typer.Argument(metavar="FILE...", help="Template files or directories.")
]


@app.command()
def validate(
    paths: Paths,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    actions: Actions = None,
) -> None:
    """Check template files, without a server."""
    files = TemplateLoader(load_settings(actions)).load_templates(collect_template_paths(paths))
    if strict and any(file.warnings for file in files):
        raise typer.Exit(1)
    for file in files:
        step_count = len(file.workflow.steps)
        step_count_text = "1 step" if step_count == 1 else f"{step_count} steps"
        print(
            escape_terminal_text(
                f"{file.source.path}: {file.name} is valid, with {step_count_text}."
            )
        )


@app.command()
def apply(
    paths: Paths,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Report what would change, without publishing.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Overwrite drafts that have unpublished edits.")
    ] = False,
    url: Url = DEFAULT_URL,
    token: Token = None,
) -> None:
    """Publish the template files that have changed."""
    apply_templates(GraphQLClient(url, token), load_settings(), paths, dry_run, force)


@app.command()
def export(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TEMPLATE]...", help="Names or ids. With --to, none means all."),
    ] = None,
    to: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a file for each, instead of printing.")
    ] = None,
    draft: Annotated[
        bool, typer.Option("--draft", help="Export the draft instead of the published version.")
    ] = False,
    url: Url = DEFAULT_URL,
    token: Token = None,
) -> None:
    """Fetch templates from a server, as YAML."""
    export_templates(GraphQLClient(url, token), load_settings(), names or [], to, draft)


@app.command()
def graph(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A template file.")],
    actions: Actions = None,
) -> None:
    """Print a template as a Mermaid diagram."""
    (template,) = TemplateLoader(load_settings(actions)).load_templates([file])
    print(render_mermaid(template.workflow))


@app.command()
def template_schema(actions: Actions = None) -> None:
    """Print the JSON Schema of a template, for editors."""
    specs = TemplateLoader(load_settings(actions)).actions
    print(json.dumps(json_schema.build_template_schema(specs), indent=2))
