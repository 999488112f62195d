"""Implements `waypost test`: runs scenario files and reports uncovered steps and exits."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from waypost.cli.support.command_helpers import exit_with_error
from waypost.cli.support.output import escape_terminal_text
from waypost.cli.templates.loader import (
    SCENARIO_SUFFIX,
    SUFFIXES,
    InvalidFileError,
    TemplateFile,
    TemplateLoader,
    find_scenario_files,
    is_scenario_file,
    is_template_file,
    list_files,
)
from waypost.engine.core.errors import Problem, UserError
from waypost.engine.graph.links import Exit, LinkKind
from waypost.engine.simulation.assertions import (
    find_unexpected_errors,
    find_unmet_expectations,
)
from waypost.engine.simulation.coverage import Coverage
from waypost.engine.simulation.fake_directory import build_fake_directory
from waypost.engine.simulation.scenarios import Member, Scenario, ScenarioFile
from waypost.engine.simulation.simulator import prepare_simulation

# A Monday morning. Fixed, so that a scenario gives the same result on any day.
START_TIME = datetime(2030, 1, 7, 9, tzinfo=UTC)
_EXIT_LABELS = {
    LinkKind.NEXT: "`nextSteps`",
    LinkKind.ESCALATION: "a rejection",
    LinkKind.ERROR: "`onError`",
    LinkKind.TIMEOUT: "`onTimeout`",
}


class ScenarioRunner:
    def __init__(self, loader: TemplateLoader) -> None:
        self._loader = loader
        self._coverage: dict[Path, tuple[TemplateFile, Coverage]] = {}
        self.passed_count = self.failed_count = self.gap_count = 0

    def run_paths(self, paths: Sequence[Path]) -> None:
        scenario_files, templates = _collect_files(paths)
        for path in scenario_files:
            print(escape_terminal_text(path))
            try:
                self._test_file(path)
            except InvalidFileError as error:
                self.failed_count += 1
                print(*(f"  {line}" for line in error.lines), sep="\n")
        for template, coverage in self._coverage.values():
            self._report_gaps(template, coverage)
        for path in (path for path in templates if path.resolve() not in self._coverage):
            self.gap_count += 1
            print(escape_terminal_text(f"{path}: not covered: no scenario has run this template."))
        coverage_summary = (
            f"Not covered: {self.gap_count}."
            if self.gap_count
            else "Every step and path is covered."
        )
        print(f"{self.passed_count} passed, {self.failed_count} failed. {coverage_summary}")

    def _test_file(self, path: Path) -> None:
        source, file = self._loader.load_model(path, ScenarioFile)
        template_path = (
            path.parent / file.template if file.template else _find_sibling_template(path)
        )
        if (resolved_path := template_path.resolve()) not in self._coverage:
            template = self._loader.load_template(template_path)
            self._coverage[resolved_path] = template, Coverage(template.workflow)
        people = self._loader.load_people(template_path.parent)
        for index, scenario in enumerate(file.scenarios):
            problems = self._run_scenario(resolved_path, scenario, people)
            name = scenario.name or f"Scenario {index + 1}"
            print(escape_terminal_text(f"  {'FAIL' if problems else 'ok  '}  {name}"))
            self.passed_count += not problems
            self.failed_count += bool(problems)
            for problem in problems:
                located_problem = replace(problem, path=("scenarios", index, *problem.path))
                print(f"        {source.format_problem(located_problem)}")

    def _run_scenario(
        self, template_path: Path, scenario: Scenario, people: list[Member]
    ) -> list[Problem]:
        template, coverage = self._coverage[template_path]
        # Users are not created for `by` or `expect`, so that a misspelled email there fails.
        data = [answer.data for answers in scenario.answers.values() for answer in answers]
        outputs = [answer.output for answers in scenario.answers.values() for answer in answers]
        inputs = [scenario.initiator, scenario.data, data, outputs]
        fake_directory = build_fake_directory([template.workflow], inputs, people)
        try:
            simulation = prepare_simulation(
                template.workflow,
                scenario,
                fake_directory.build_directory(),
                self._loader.limits,
                START_TIME,
                fake_directory.members[0].email,
            )
        except UserError as error:
            return error.problems
        simulation.run_scenario()
        coverage.add_visits(simulation.visits)
        return find_unexpected_errors(simulation) + find_unmet_expectations(simulation)

    def _report_gaps(self, template: TemplateFile, coverage: Coverage) -> None:
        missed_steps = coverage.list_missed_steps()
        gaps = [(step.path, f"the step `{step.id}`") for step in missed_steps]
        gaps += [
            (
                next(iter(step_exit.targets.values()), step.path),
                f"leaving `{step.id}` by {_describe_exit(step_exit)}",
            )
            for step, step_exit in coverage.list_missed_exits()
            if step not in missed_steps
        ]
        self.gap_count += len(gaps)
        source = template.source
        for line, description in sorted(
            (source.document.get_line_number(path) or 0, description) for path, description in gaps
        ):
            print(escape_terminal_text(f"{source.path}:{line}: not covered: {description}."))


def _describe_exit(step_exit: Exit) -> str:
    return _EXIT_LABELS.get(step_exit.kind) or f"the {step_exit.kind.lower()} `{step_exit.label}`"


def _collect_files(paths: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """Expands `paths` into scenario files and template files."""
    files: list[Path] = []
    for path in paths:
        if not path.exists():
            exit_with_error(escape_terminal_text(f"{path}: error: No such file or directory."))
        files += list_files(path) if path.is_dir() else [path, *find_scenario_files(path)]
    files = list({path.resolve(): path for path in files}.values())
    if not (scenario_files := list(filter(is_scenario_file, files))):
        exit_with_error(
            f"No scenario file was found. For purchase.yaml, write purchase{SCENARIO_SUFFIX}.yaml."
        )
    return scenario_files, list(filter(is_template_file, files))


def _find_sibling_template(path: Path) -> Path:
    candidates = [
        path.parent / f"{path.stem.removesuffix(SCENARIO_SUFFIX)}{suffix}" for suffix in SUFFIXES
    ]
    return next(filter(Path.exists, candidates), candidates[0])
