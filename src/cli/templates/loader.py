"""Loads template, scenario and people files, and reports errors with their line numbers."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import typer

from waypost.cli.support.command_helpers import exit_with_error
from waypost.cli.support.output import escape_terminal_text
from waypost.engine.compiler.compile import check_template
from waypost.engine.core.directory import normalize_reference
from waypost.engine.core.errors import Problem, UserError
from waypost.engine.core.validation import StrictModel
from waypost.engine.definition.reader import Document, read_document
from waypost.engine.definition.workflow import Workflow
from waypost.engine.simulation import scenarios
from waypost.services.bootstrap import load_actions
from waypost.settings import Settings, SetupError

SUFFIXES = (".yaml", ".yml", ".json")
SCENARIO_SUFFIX = ".scenarios"
PEOPLE_FILE_NAME = "people.yaml"


@dataclass(frozen=True)
class SourceFile:
    path: Path
    document: Document
    text: str

    def format_problem(self, problem: Problem, severity: str = "error") -> str:
        key_path = ".".join(map(str, problem.path))
        line = self.document.get_line_number(problem.path)
        return escape_terminal_text(
            f"{self.path}:{line}: {severity}: "
            f"{problem.message}{f' [{key_path}]' if key_path else ''}"
        )


@dataclass(frozen=True)
class TemplateFile:
    source: SourceFile
    workflow: Workflow
    warnings: list[str]

    @property
    def name(self) -> str:
        return self.workflow.template.name


class InvalidFileError(Exception):
    """A file is unreadable or invalid. Each of `lines` has a location and an error message."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.lines = list(lines)


class TemplateLoader:
    def __init__(self, settings: Settings) -> None:
        try:
            self.actions = load_actions(settings).specs
        except SetupError as error:
            exit_with_error(str(error))
        self.limits = settings.limits

    def load_source(self, path: Path) -> SourceFile:
        try:
            content = path.read_bytes()
            return SourceFile(
                path, read_document(content, self.limits), content.decode("utf-8-sig")
            )
        except OSError as error:
            raise InvalidFileError(
                [escape_terminal_text(f"{path}: error: {error.strerror}.")]
            ) from None
        except UserError as user_error:
            line = user_error.problems[0].details["line"]
            message = str(user_error).removeprefix(f"Line {line}: ")
            raise InvalidFileError(
                [escape_terminal_text(f"{path}:{line}: error: {message}")]
            ) from None

    def load_template(self, path: Path) -> TemplateFile:
        source = self.load_source(path)
        result = check_template(source.document.value, self.actions, self.limits)
        warnings = [source.format_problem(warning, "warning") for warning in result.warnings]
        if result.workflow is None:
            raise InvalidFileError([*map(source.format_problem, result.problems), *warnings])
        return TemplateFile(source, result.workflow, warnings)

    def load_templates(self, paths: Sequence[Path]) -> list[TemplateFile]:
        """Prints the errors and warnings of all `paths`, then exits if there was an error."""
        templates, has_errors = [], False
        for path in paths:
            try:
                templates.append(self.load_template(path))
                print_errors(templates[-1].warnings)
            except InvalidFileError as error:
                print_errors(error.lines)
                has_errors = True
        if has_errors:
            raise typer.Exit(1)
        return templates

    def load_with_children(self, parent: TemplateFile) -> list[TemplateFile]:
        """Returns `parent` and its transitive sub-workflows, loaded from the same directory."""
        templates_by_name, directory = (
            {normalize_reference(parent.name): parent},
            parent.source.path.parent,
        )
        pending, sibling_paths = [parent], None
        while pending:
            file = pending.pop()
            for step in file.workflow.steps.values():
                name = step.definition.config.get("template")
                if not isinstance(name, str) or normalize_reference(name) in templates_by_name:
                    continue
                sibling_paths = (
                    self._index_by_name(directory) if sibling_paths is None else sibling_paths
                )
                if normalize_reference(name) in sibling_paths:
                    child_paths = [sibling_paths[normalize_reference(name)]]
                elif "{{" in name:
                    child_paths = [
                        path for key, path in sibling_paths.items() if key not in templates_by_name
                    ]
                else:
                    message = f"No file in {directory.resolve()} has a template called `{name}`."
                    line = file.source.document.get_line_number((*step.path, "config", "template"))
                    exit_with_error(
                        escape_terminal_text(f"{file.source.path}:{line}: error: {message}")
                    )
                pending += (children := self.load_templates(child_paths))
                templates_by_name |= {normalize_reference(child.name): child for child in children}
        return list(templates_by_name.values())

    def _index_by_name(self, directory: Path) -> dict[str, Path]:
        paths_by_name: dict[str, Path] = {}
        for path in filter(is_template_file, sorted(directory.iterdir())):
            try:
                value = self.load_source(path).document.value
            except InvalidFileError:
                continue
            if isinstance(value, dict) and "steps" in value and isinstance(value.get("name"), str):
                paths_by_name.setdefault(normalize_reference(value["name"]), path)
        return paths_by_name

    def load_model[Model: StrictModel](
        self, path: Path, model: type[Model]
    ) -> tuple[SourceFile, Model]:
        source = self.load_source(path)
        try:
            return source, scenarios.parse_model(model, source.document.value)
        except UserError as error:
            raise InvalidFileError(map(source.format_problem, error.problems)) from None

    def load_people(self, directory: Path) -> list[scenarios.Member]:
        if not (directory / PEOPLE_FILE_NAME).exists():
            return []
        try:
            return self.load_model(directory / PEOPLE_FILE_NAME, scenarios.People)[1].people
        except InvalidFileError as error:
            exit_with_error("\n".join(error.lines))


def print_errors(lines: Iterable[str]) -> None:
    for line in lines:
        print(line, file=sys.stderr)


def is_scenario_file(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and path.stem.endswith(SCENARIO_SUFFIX)


def is_template_file(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not _is_auxiliary_file(path)


def _is_auxiliary_file(path: Path) -> bool:
    return is_scenario_file(path) or path.name == PEOPLE_FILE_NAME


def find_scenario_files(template: Path) -> list[Path]:
    candidates = (
        template.parent / f"{template.stem}{SCENARIO_SUFFIX}{suffix}" for suffix in SUFFIXES
    )
    return [path for path in candidates if path.exists()]


def list_files(directory: Path) -> list[Path]:
    """Lists files recursively, excluding hidden files and directories such as `.git`."""
    return sorted(
        path
        for path in directory.rglob("*")
        if path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(directory).parts)
    )


def collect_template_paths(paths: Sequence[Path]) -> list[Path]:
    """Expands directories. Skips scenario and people files, so that `*.yaml` can be passed."""
    unique_paths: dict[Path, Path] = {}
    for path in paths:
        for file in filter(is_template_file, list_files(path)) if path.is_dir() else [path]:
            if not _is_auxiliary_file(file):
                unique_paths.setdefault(file.resolve(), file)
    if not unique_paths:
        exit_with_error(
            escape_terminal_text(f"There is no template in {', '.join(map(str, paths))}.")
        )
    return list(unique_paths.values())


def reject_duplicate_names(files: Sequence[TemplateFile]) -> None:
    """Exits if two `files` share a name, by which each is matched to a server's template."""
    files_by_name: dict[str, TemplateFile] = {}
    for file in files:
        if (other := files_by_name.setdefault(normalize_reference(file.name), file)) is not file:
            location = f"{file.source.path}:{file.source.document.get_line_number(('name',))}"
            exit_with_error(
                escape_terminal_text(
                    f"{location}: error: {other.source.path} has the name `{other.name}` too."
                )
            )
