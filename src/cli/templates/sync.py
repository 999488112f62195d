"""Implements `waypost apply` and `waypost export`. Files are matched to templates by name."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import typer

from waypost.cli.client.graphql_client import USER_ERRORS, GraphQLClient
from waypost.cli.support.command_helpers import exit_with_error
from waypost.cli.support.output import escape_terminal_text
from waypost.cli.templates.loader import (
    PEOPLE_FILE_NAME,
    InvalidFileError,
    SourceFile,
    TemplateLoader,
    collect_template_paths,
    is_template_file,
    list_files,
    print_errors,
)
from waypost.engine.core.directory import normalize_reference
from waypost.engine.core.errors import ErrorCode, Problem
from waypost.engine.core.json_values import Json, JsonObject, dump_formatted, encode_json
from waypost.engine.core.limits import Limits
from waypost.engine.definition.compile_context import ReferenceKind
from waypost.engine.definition.diff import diff_templates
from waypost.engine.definition.yaml_editing import list_comments, update_yaml
from waypost.settings import Settings

TEMPLATE_FIELDS = """id name revision isPublished isActive hasUnpublishedChanges definition source
  version { number definition source }"""
LIST_QUERY = f"""query($name: String, $after: String) {{ templates(name: $name, after: $after) {{
  nodes {{ {TEMPLATE_FIELDS} }} pageInfo {{ hasNextPage endCursor }} }} }}"""
TEMPLATE_QUERY = f"query($id: ID!) {{ template(id: $id) {{ {TEMPLATE_FIELDS} }} }}"
CHECK_QUERY = """query($definition: JSON) { templateCheck(input: {definition: $definition}) {
  problems { code message field } warnings { code message field details } } }"""
SAVED_FIELDS = f"template {{ id revision latestVersion }} {USER_ERRORS}"
CREATE_MUTATION = f"""mutation($source: String) {{
  templateCreate(input: {{source: $source}}) {{ {SAVED_FIELDS} }} }}"""
UPDATE_MUTATION = f"""mutation($id: ID!, $revision: Int, $source: String) {{
  templateUpdate(id: $id, expectedRevision: $revision, input: {{source: $source}}) {{
  {SAVED_FIELDS} }} }}"""
PUBLISH_MUTATION = f"""mutation($id: ID!, $revision: Int) {{
  templatePublish(id: $id, expectedRevision: $revision) {{ {SAVED_FIELDS} }} }}"""


@dataclass(frozen=True)
class ApplyPlan:
    source: SourceFile
    # The server's template with the same name, if any.
    existing: JsonObject | None

    @property
    def definition(self) -> Json:
        return self.source.document.value

    @property
    def published(self) -> Json:
        version = self.existing and self.existing["version"]
        return version["definition"] if version else None

    @property
    def is_changed(self) -> bool:
        # Compares the encoded JSON, because the order of a form's fields is significant.
        return encode_json(self.published) != encode_json(self.definition)


def apply_templates(
    client: GraphQLClient, settings: Settings, paths: Sequence[Path], dry_run: bool, force: bool
) -> None:
    """The server validates the files, because its actions and limits may differ from local ones."""
    loader, has_errors = TemplateLoader(settings), False
    plans: dict[str, ApplyPlan] = {}
    sources: list[SourceFile] = []
    for path in collect_template_paths(paths):
        try:
            sources.append(loader.load_source(path))
        except InvalidFileError as error:
            print_errors(error.lines)
            has_errors = True
    definitions = (source.document.value for source in sources)
    applied_names = {
        normalize_reference(str(definition.get("name")))
        for definition in definitions
        if isinstance(definition, dict)
    }
    for source in sources:
        try:
            plan = _build_plan(client, source, force, applied_names)
            if (
                other := plans.setdefault(normalize_reference(plan.definition["name"]), plan)
            ) is not plan:
                raise _build_file_error(plan.source, f"{other.source.path} has this name too.")
        except InvalidFileError as error:
            print_errors(error.lines)
            has_errors = True
    if has_errors:
        exit_with_error("Nothing was changed.")
    for plan in plans.values():
        outcome = _execute_plan(client, plan, dry_run)
        print(
            escape_terminal_text(f"{plan.source.path}: {plan.definition['name']} {outcome}"),
            flush=True,
        )
        if dry_run and plan.published:
            for change in diff_templates(plan.published, plan.definition):
                location_parts = filter(None, (change.step_name, ".".join(map(str, change.path))))
                print(
                    escape_terminal_text(
                        f"  {change.kind.name.lower()}: {' at '.join(location_parts)}"
                    )
                )


def _build_plan(
    client: GraphQLClient, source: SourceFile, force: bool, applied_names: set[str]
) -> ApplyPlan:
    result = client.execute_query(CHECK_QUERY, definition=source.document.value)
    error_lines = [
        source.format_problem(_parse_problem(source, entry)) for entry in result["problems"]
    ]
    warnings = [
        source.format_problem(_parse_problem(source, entry), "warning")
        for entry in result["warnings"]
        if not _is_about_applied_template(entry, applied_names)
    ]
    if error_lines:
        raise InvalidFileError(error_lines + warnings)
    print_errors(warnings)
    matching_templates = list(client.iter_nodes(LIST_QUERY, name=source.document.value["name"]))
    if len(matching_templates) > 1:
        message = (
            f"The server has {len(matching_templates)} templates of this name. Archive or rename "
            "some."
        )
        raise _build_file_error(source, message)
    plan = ApplyPlan(source, matching_templates[0] if matching_templates else None)
    edited_draft = (
        plan.existing and plan.existing["hasUnpublishedChanges"] and plan.existing["definition"]
    )
    if (
        plan.is_changed
        and edited_draft
        and encode_json(edited_draft) != encode_json(plan.definition)
        and not force
    ):
        raise _build_file_error(
            source,
            "The server's draft has unpublished edits. Fetch them with `waypost export --draft`, "
            "or overwrite them with --force.",
        )
    return plan


def _is_about_applied_template(warning: JsonObject, applied_names: set[str]) -> bool:
    """True if `warning` reports a missing sub-workflow that this command is about to publish."""
    details = warning["details"] or {}
    is_template_missing = details.get("kind") == ReferenceKind.TEMPLATE.name
    return is_template_missing and normalize_reference(details["name"]) in applied_names


def _parse_problem(source: SourceFile, error: JsonObject) -> Problem:
    """Converts list indexes in `field` back to integers; GraphQL returns them as strings."""
    path: list[str | int] = []
    value = source.document.value
    for key in error["field"] or ():
        path.append(int(key) if isinstance(value, list) and key.isdecimal() else key)
        try:
            value = value[path[-1]]
        except LookupError, TypeError:
            value = None
    return Problem(ErrorCode.INVALID_TEMPLATE, error["message"], tuple(path))


def _build_file_error(source: SourceFile, message: str) -> InvalidFileError:
    return InvalidFileError(
        [source.format_problem(Problem(ErrorCode.INVALID_TEMPLATE, message, ("name",)))]
    )


def _execute_plan(client: GraphQLClient, plan: ApplyPlan, dry_run: bool) -> str:
    existing = plan.existing
    version_number = existing["version"]["number"] if existing and existing["version"] else 0
    note = " It is deactivated." if existing and not existing["isActive"] else ""
    text = plan.source.text
    target_variables = {"id": existing["id"], "revision": existing["revision"]} if existing else {}
    if existing and not plan.is_changed:
        has_new_comments = not _contains_all_comments(existing["source"], text)
        if has_new_comments and not (dry_run or existing["hasUnpublishedChanges"]):
            client.execute_mutation(UPDATE_MUTATION, source=text, **target_variables)
        note += "" if existing["isPublished"] else " It is unpublished."
        return f"is unchanged at version {version_number}.{note}"
    if dry_run:
        return f"would be published as version {version_number + 1}.{note}"
    if existing:
        saved = client.execute_mutation(UPDATE_MUTATION, source=text, **target_variables)[
            "template"
        ]
    else:
        saved = client.execute_mutation(CREATE_MUTATION, source=text)["template"]
    payload = client.execute_mutation(PUBLISH_MUTATION, id=saved["id"], revision=saved["revision"])
    return f"is published as version {payload['template']['latestVersion']}.{note}"


def export_templates(
    client: GraphQLClient,
    settings: Settings,
    names: Sequence[str],
    directory: Path | None,
    draft: bool,
) -> None:
    if directory is None and len(names) != 1:
        raise typer.BadParameter("Specify one template to print, or pass --to DIR.")
    templates = (
        [_fetch_template_or_exit(client, name) for name in names]
        if names
        else list(client.iter_nodes(LIST_QUERY))
    )
    exported: list[JsonObject] = []
    for template in templates:
        if draft or template["version"]:
            # A comment-only change creates no version, so the draft has the newest comments.
            use_draft = draft or not template["hasUnpublishedChanges"]
            exported.append(template if use_draft else template["version"])
        elif names:
            exit_with_error(
                escape_terminal_text(f"{template['name']} has never been published. Pass --draft.")
            )
    if directory is None:
        print(exported[0]["source"], end="")
        return
    try:
        _write_templates(TemplateLoader(settings), exported, directory)
    except OSError as error:
        exit_with_error(escape_terminal_text(f"{error.filename}: {error.strerror}."))


def _fetch_template_or_exit(client: GraphQLClient, reference: str) -> JsonObject:
    templates = list(client.iter_nodes(LIST_QUERY, name=reference)) or [
        client.execute_query(TEMPLATE_QUERY, id=reference)
    ]
    if len(templates) > 1:
        ids = ", ".join(match["id"] for match in templates)
        exit_with_error(
            escape_terminal_text(
                f"Several templates are named `{reference}`. Use one of their ids: {ids}"
            )
        )
    template: JsonObject = templates[0] or exit_with_error(
        escape_terminal_text(f"There is no template `{reference}`.")
    )
    return template


def _write_templates(loader: TemplateLoader, exported: list[JsonObject], directory: Path) -> None:
    """Each of `exported` has `definition` and `source`."""
    directory.mkdir(parents=True, exist_ok=True)
    files_by_name: dict[str, SourceFile] = {}
    for path in filter(is_template_file, list_files(directory)):
        with suppress(InvalidFileError, LookupError, TypeError, AttributeError):
            source = loader.load_source(path)
            files_by_name.setdefault(normalize_reference(source.document.value["name"]), source)
    for template in exported:
        definition = template["definition"]
        existing_file = files_by_name.pop(normalize_reference(definition["name"]), None)
        text = _format_export(definition, template["source"], existing_file, loader.limits)
        if existing_file and text == existing_file.text:
            print(escape_terminal_text(f"{existing_file.path} is unchanged."))
            continue
        path = (
            existing_file.path
            if existing_file
            else _find_unused_path(directory, definition["name"])
        )
        path.write_text(text, encoding="utf-8", newline="")
        print(escape_terminal_text(f"{path} is written."))


def _format_export(
    definition: JsonObject, source: str, file: SourceFile | None, limits: Limits
) -> str:
    """Returns the text to write for `definition`.

    An existing `file` is updated in place, unless the comments in the server's `source` are a
    strict superset of its own.
    """
    if file is None:
        return source
    if file.path.suffix.lower() == ".json":
        is_equal = encode_json(file.document.value) == encode_json(definition)
        return file.text if is_equal else dump_formatted(definition, indent=2) + "\n"
    if _contains_all_comments(source, file.text) and not _contains_all_comments(file.text, source):
        return source
    return update_yaml(file.text, definition, limits)


def _contains_all_comments(text: str, other_text: str) -> bool:
    return set(list_comments(text)).issuperset(list_comments(other_text))


def _find_unused_path(directory: Path, name: str) -> Path:
    stem = re.sub(r"\W+", "-", name.casefold()).strip("-")[:50] or "template"
    path, number = directory / f"{stem}.yaml", 1
    while path.exists() or path.name == PEOPLE_FILE_NAME:
        number += 1
        path = directory / f"{stem}-{number}.yaml"
    return path
