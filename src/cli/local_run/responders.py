"""Answers tasks and event waits in `waypost run`, from `--answer` or from the terminal."""

import asyncio
import select
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NoReturn

import typer

from waypost.cli.support.output import escape_terminal_text
from waypost.cli.templates.loader import print_errors
from waypost.engine.core.directory import Directory
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import Json, JsonObject, dump_json, parse_json
from waypost.engine.core.limits import Limits
from waypost.engine.core.validation import suggest_nearest
from waypost.engine.definition.workflow import Workflow
from waypost.engine.simulation.answers import (
    JSON_KEYWORD,
    Answer,
    build_answer_command,
    build_keyword_answer,
    list_reply_keywords,
)
from waypost.engine.simulation.scenarios import find_step
from waypost.engine.state.commands import Command
from waypost.engine.state.records import Execution, Task
from waypost.engine.steps.base import AnswerKind, Step
from waypost.services.core.runtime import Runtime
from waypost.services.execution.executor import send_command

EXIT_UNANSWERED = 4


@dataclass(frozen=True)
class PendingStep:
    """An open task or event wait."""

    instance_id: str
    step: Step
    execution: Execution
    directory: Directory

    @property
    def key(self) -> tuple[str, int]:
        return self.instance_id, self.execution.number

    def build_command(self, answer: Answer) -> Command:
        task = self.execution.task
        if task and not task.assignee_ids:
            _exit_unassigned(self.step, task)
        actor_id = task.assignee_ids[0] if task else None
        return build_answer_command(self.step, self.execution, answer, actor_id)


class Responder:
    def __init__(
        self, options: Sequence[str], approve_all: bool, workflows: list[Workflow], limits: Limits
    ) -> None:
        self._approve_all, self._limits = approve_all, limits
        # For each unused `--answer`, in order: the steps that it names, and its answer.
        self._unused_answers: list[tuple[list[Step], Answer]] = []
        # The keys of the pending steps that were answered with `wait`.
        self._waiting_keys: set[tuple[str, int]] = set()
        for option in options:
            try:
                self._unused_answers.append(self._parse_option(option, workflows))
            except UserError as error:
                raise typer.BadParameter(
                    escape_terminal_text(error), param_hint="--answer"
                ) from None

    @property
    def data(self) -> list[Json]:
        return [answer.data for _, answer in self._unused_answers]

    def list_unused_answers(self) -> list[str]:
        return [
            escape_terminal_text(f"An answer for `{steps[0].id}` was not needed.")
            for steps, _ in self._unused_answers
        ]

    async def answer_next_step(
        self, runtime: Runtime, pending_steps: list[PendingStep], can_wait: bool
    ) -> bool:
        """Returns whether it answered a step. `can_wait` says that a timer or deadline is set.

        `--answer` options are applied before any prompt, as they may withdraw the other steps.
        """
        unanswered = [
            pending_step
            for pending_step in pending_steps
            if pending_step.key not in self._waiting_keys
        ]
        for pending_step in unanswered:
            if answer := self._pop_option_answer(pending_step.step):
                if not await self._send_answer(runtime, pending_step, answer):
                    raise typer.Exit(EXIT_UNANSWERED)
                return True
        for pending_step in unanswered:
            if sys.stdin.isatty():
                while not await self._send_answer(
                    runtime, pending_step, await self._prompt_for_answer(pending_step)
                ):
                    pass
                return True
            if pending_step.execution.task or not can_wait:
                _exit_unanswered(_describe_answer_options(pending_step.step))
        if pending_steps and not can_wait:
            _exit_unanswered(
                f"{pending_steps[0].step.name} was left to wait, and nothing else will happen."
            )
        return False

    def _parse_option(self, option: str, workflows: list[Workflow]) -> tuple[list[Step], Answer]:
        reference, _, text = option.partition("=")
        steps = [step for workflow in workflows if (step := find_step(workflow, reference.strip()))]
        if not steps:
            hint = suggest_nearest(
                reference, (id for workflow in workflows for id in workflow.steps)
            )
            raise UserError(ErrorCode.INVALID_INPUT, f"There is no step `{reference}`.{hint}")
        return steps, self._parse_answer(steps[0], text)

    def _pop_option_answer(self, step: Step) -> Answer | None:
        identity = step.id, step.name, step.type
        for index, (steps, answer) in enumerate(self._unused_answers):
            if any((other.id, other.name, other.type) == identity for other in steps):
                del self._unused_answers[index]
                return answer
        if self._approve_all and step.answer_kind is AnswerKind.DECISION:
            return Answer(comment="Given by --approve-all.")
        if self._approve_all and step.answer_kind is AnswerKind.COMPLETION:
            return Answer()
        return None

    async def _send_answer(
        self, runtime: Runtime, pending_step: PendingStep, answer: Answer
    ) -> bool:
        """Returns False if the engine rejects `answer` and the step still needs one."""
        if answer.never:
            self._waiting_keys.add(pending_step.key)
            return True
        try:
            await send_command(
                runtime, pending_step.instance_id, pending_step.build_command(answer)
            )
        except UserError as error:
            print_errors(
                escape_terminal_text(f"{pending_step.step.name}: {problem.message}")
                for problem in error.problems
            )
            # A deadline may have closed the step during the prompt.
            return error.code in (ErrorCode.STEP_NOT_OPEN, ErrorCode.INSTANCE_NOT_RUNNING)
        return True

    def _parse_answer(self, step: Step, text: str) -> Answer:
        if not (keywords := list_reply_keywords(step)):
            raise UserError(
                ErrorCode.INVALID_INPUT, f"`{step.id}` waits for no person and no event."
            )
        if JSON_KEYWORD in keywords and text.lstrip().startswith("{"):
            return Answer.model_construct(data=parse_json(text, self._limits))
        reply, _, comment = (part.strip() for part in text.partition(":"))
        # A prefix and the past tense match too: `a`, `approve` and `APPROVED` are equivalent.
        reply = reply.casefold()
        for keyword in (keyword for keyword in keywords if keyword != JSON_KEYWORD):
            if reply and (keyword.startswith(reply) or reply in (f"{keyword}d", f"{keyword}ed")):
                return build_keyword_answer(keyword, comment or None)
        message = f"`{step.id}` takes one of: {', '.join(keywords)}."
        raise UserError(ErrorCode.INVALID_INPUT, message)

    async def _prompt_for_answer(self, pending_step: PendingStep) -> Answer:
        step, task = pending_step.step, pending_step.execution.task
        if task is None:
            print(escape_terminal_text(f"{step.name} waits for the event {step.awaited_event}."))
        elif person := pending_step.directory.find_person(next(iter(task.assignee_ids), None)):
            print(escape_terminal_text(f"{step.name}: you are {person.email}."))
            labels = (item.label for item in task.checklist)
            for line in [*(task.instructions or "").splitlines(), *labels]:
                print(f"  {escape_terminal_text(line)}")
            if task.form_schema:
                return Answer.model_construct(data=await self._prompt_for_form(task))
        else:
            _exit_unassigned(step, task)
        while True:
            text = await _read_line(f"  {' / '.join(list_reply_keywords(step))} [: comment] > ")
            try:
                return self._parse_answer(step, text)
            except UserError as error:
                print_errors([escape_terminal_text(error)])

    async def _prompt_for_form(self, task: Task) -> JsonObject:
        """Parses lists as JSON. Other values stay text, which form validation coerces."""
        data = {}
        for name, field in (task.form_schema or {}).items():
            default = (task.prefill or {}).get(name, field.get("default"))
            hint = dump_json(field["options"]) if field.get("options") else field["type"]
            default_hint = "" if default is None else f" [{dump_json(default)}]"
            if text := await _read_line(
                escape_terminal_text(f"  {field.get('label') or name} ({hint}){default_hint} > ")
            ):
                data[name] = text
                if field["type"] in ("list", "multiselect"):
                    with suppress(UserError):
                        data[name] = parse_json(text, self._limits)
        return data


async def _read_line(prompt: str) -> str:
    """Polls stdin in a thread, so that neither the worker nor Ctrl-C is blocked."""
    print(prompt, end="", flush=True)
    while not await asyncio.to_thread(lambda: select.select([sys.stdin], [], [], 0.2)[0]):
        pass
    if not (line := sys.stdin.readline()):
        _exit_unanswered("The input ended before the answer.")
    return line.strip()


def _describe_answer_options(step: Step) -> str:
    first_keyword, *other_keywords = list_reply_keywords(step)
    example = "'{...}'" if first_keyword == JSON_KEYWORD else first_keyword
    return (
        f"{step.name} needs an answer, and stdin is not a terminal. "
        f"Give --answer {shlex.quote(step.id)}={example}, or another of: "
        f"{', '.join(other_keywords)}."
    )


def _exit_unassigned(step: Step, task: Task) -> NoReturn:
    _exit_unanswered(f"{step.name}: {task.flag} Describe who does it in people.yaml.")


def _exit_unanswered(message: str) -> NoReturn:
    print_errors([escape_terminal_text(message)])
    raise typer.Exit(EXIT_UNANSWERED)
