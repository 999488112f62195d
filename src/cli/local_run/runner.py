"""`waypost run`: executes one instance on a temporary database, and prints its activity log."""

import asyncio
from datetime import datetime, timedelta

from waypost import logs
from waypost.cli.local_run.responders import PendingStep, Responder
from waypost.cli.support.output import escape_terminal_text
from waypost.cli.support.seed import ensure_administrator, publish_document, seed_directory
from waypost.cli.templates.loader import TemplateFile, TemplateLoader, print_errors
from waypost.clock import Clock
from waypost.engine.core.directory import Directory
from waypost.engine.core.json_values import Json, JsonObject, dump_formatted
from waypost.engine.simulation.durations import format_duration
from waypost.engine.simulation.fake_directory import build_fake_directory
from waypost.engine.simulation.scenarios import get_default_trigger, has_initiator
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import Activity, Execution, InstanceStatus
from waypost.engine.state.wait_status import Wait, WaitKind, get_job_names, list_waits
from waypost.jobs.background import run_background_tasks
from waypost.services.bootstrap import open_runtime
from waypost.services.core.runtime import Runtime
from waypost.services.instances.start import start_instance
from waypost.services.instances.start_request import StartRequest
from waypost.services.secrets.rotation import check_key
from waypost.services.secrets.service import set_secret
from waypost.settings import Settings
from waypost.store.ids import build_numbered_id
from waypost.store.instances.reads import (
    load_activities_after,
    load_records,
    load_states,
    load_variables,
)
from waypost.store.models import Instance
from waypost.store.queue.job_table import load_queue_depths

EXIT_COMPLETED, EXIT_FAILED = 0, 3
LONG_WAIT = timedelta(seconds=10)
POLL_INTERVAL_SECONDS = 0.02
_ACTIVITY_PAGE_SIZE = 1000


class SkippingClock(Clock):
    """The system clock plus an offset, which `skip_to` increases."""

    def __init__(self) -> None:
        super().__init__()
        self._offset = timedelta()
        self._wakeup_events: set[asyncio.Event] = set()

    def now(self) -> datetime:
        return super().now() + self._offset

    def skip_to(self, timestamp: datetime) -> None:
        self._offset += max(timestamp - self.now(), timedelta())
        for wakeup_event in self._wakeup_events:
            wakeup_event.set()

    async def wait_for_event(self, interruption: asyncio.Event, until: datetime) -> None:
        self._wakeup_events.add(interruption)
        try:
            await super().wait_for_event(interruption, until)
        finally:
            self._wakeup_events.discard(interruption)


async def run_once(
    settings: Settings,
    loader: TemplateLoader,
    template_files: list[TemplateFile],
    data: Json,
    responder: Responder,
    secrets: dict[str, str],
    skip_waits: bool,
) -> int:
    """Publishes `template_files`, runs the first, and returns the exit status."""
    workflows, clock = [file.workflow for file in template_files], SkippingClock()
    trigger_type, fixed_data = get_default_trigger(workflows[0])
    data = fixed_data if data is None else data
    people = loader.load_people(template_files[0].source.path.parent)
    fake_directory = build_fake_directory(workflows, [data, responder.data], people)
    logs.configure_logging(settings)
    async with open_runtime(settings, clock) as runtime:
        await check_key(runtime)
        admin = await ensure_administrator(runtime)
        await seed_directory(runtime, admin, fake_directory)
        for name, value in secrets.items():
            await set_secret(runtime, admin, name, value)
        template_ids = [
            await publish_document(runtime, admin, _disable_schedules(workflow.document))
            for workflow in workflows
        ]
        directory = await (await runtime.tenants.refresh_snapshot(admin.tenant_id)).get_directory()
        initiator = (
            directory.find_person(fake_directory.members[0].email)
            if has_initiator(trigger_type)
            else None
        )
        start_request = StartRequest(
            admin.tenant_id,
            template_ids[0],
            trigger_type,
            data,
            initiator_id=initiator.id if initiator else None,
            initiator_role_ids=initiator.role_ids if initiator else frozenset(),
        )
        state = (await start_instance(runtime, start_request)).state
        async with run_background_tasks(runtime):
            runner = LocalRunner(runtime, directory, state, responder)
            return await runner.run_to_completion(clock if skip_waits else None)


def _disable_schedules(document: JsonObject) -> JsonObject:
    """Prevents schedules from starting further instances when the clock skips."""
    triggers = [
        trigger | {"enabled": False} if trigger["type"] == "SCHEDULE" else trigger
        for trigger in document.get("triggers") or ()
    ]
    return document | {"triggers": triggers} if triggers else document


class LocalRunner:
    def __init__(
        self, runtime: Runtime, directory: Directory, root: InstanceState, responder: Responder
    ) -> None:
        self._runtime, self._directory = runtime, directory
        self._root, self._responder = root.origin, responder
        # By instance id, the sequence number of the last printed activity.
        self._printed_sequences: dict[str, int] = {}
        self._finished_ids: set[str] = set()
        self._hinted_due_times: set[datetime] = set()

    async def run_to_completion(self, skipping_clock: SkippingClock | None) -> int:
        while True:
            was_idle = await self._is_idle()
            states = await self._print_new_activities()
            if was_idle and await self._is_idle() and not any(map(self._is_busy, states)):
                root = await self._runtime.states.load_current(self._root.id)
                assert root
                if root.finished_at or root.error_code == "COMPENSATION_FAILED":
                    return await self._print_result(root)
                if await self._answer_next_step(states):
                    continue
                self._advance_time(states, skipping_clock)
            await asyncio.sleep(POLL_INTERVAL_SECONDS)

    async def _is_idle(self) -> bool:
        depths = await load_queue_depths(self._runtime.database)
        return not any(depth.ready or depth.running for depth in depths)

    def _is_busy(self, state: InstanceState) -> bool:
        has_unprinted_activity = state.sequence > self._printed_sequences.get(state.origin.id, 0)
        is_due = state.due_at is not None and state.due_at <= self._runtime.clock.now()
        return bool(has_unprinted_activity or is_due or get_job_names(state))

    async def _print_new_activities(self) -> list[InstanceState]:
        """Prints new activity log entries, and returns the instances that may still change."""
        database = self._runtime.database
        ids = [
            id for (id,) in await Instance.all().values_list("id") if id not in self._finished_ids
        ]
        states = list((await load_states(database, ids)).values())
        new_entries: list[tuple[Activity, InstanceState]] = []
        for state in sorted(states, key=lambda state: state.origin.id):
            id = state.origin.id
            while (last_sequence := self._printed_sequences.get(id, 0)) < state.sequence:
                page = await load_activities_after(database, id, last_sequence, _ACTIVITY_PAGE_SIZE)
                new_entries += [(entry, state) for entry in page]
                self._printed_sequences[id] = page[-1].sequence
            if state.execution_state is None and state.finished_at:
                self._finished_ids.add(id)
        for entry, state in sorted(new_entries, key=lambda pair: pair[0].at):
            print(escape_terminal_text(await self._format_activity(entry, state)), flush=True)
        return states

    async def _format_activity(self, entry: Activity, state: InstanceState) -> str:
        workflow = await self._runtime.workflows.get_for_instance(state)
        details = entry.details or {}
        subject_names = (
            [workflow.template.name] if state.origin.parent_id or not entry.step_id else []
        )
        subject_names += [workflow.steps[entry.step_id].name] if entry.step_id else []
        verb = entry.action.removeprefix("WORKFLOW_").removeprefix("STEP_")
        is_approval = details.get("outcome") == "APPROVED"
        parts = ["approved" if is_approval else verb.lower().replace("_", " ")]
        for preposition, ids in (("to", details.get("userIds", ())), ("by", [entry.actor_id])):
            if emails := [
                person.email for person in map(self._directory.find_person, ids) if person
            ]:
                parts.append(f"{preposition} {', '.join(emails)}")
        remarks = [str(details[key]) for key in ("code", "reason", "comment") if details.get(key)]
        remark = f" ({'; '.join(remarks)})" if remarks else ""
        elapsed = format_duration(entry.at - self._root.created_at)
        return f"{'+' + elapsed:>12}  {' > '.join(subject_names)}: {' '.join(parts)}{remark}"

    async def _answer_next_step(self, states: list[InstanceState]) -> bool:
        """Returns whether the responder answered a pending step."""
        pending_steps = [
            await self._load_pending_step(state, wait)
            for state in states
            if state.status is InstanceStatus.RUNNING
            for wait in list_waits(state)
            if wait.kind in (WaitKind.TASK, WaitKind.EVENT)
        ]
        can_wait = any(state.due_at for state in states)
        return await self._responder.answer_next_step(self._runtime, pending_steps, can_wait)

    async def _load_pending_step(self, state: InstanceState, wait: Wait) -> PendingStep:
        assert wait.step_id and wait.execution
        execution_id = build_numbered_id(state.origin.id, wait.execution)
        execution = (await load_records(self._runtime.database, Execution, [execution_id]))[
            execution_id
        ]
        step = (await self._runtime.workflows.get_for_instance(state)).steps[wait.step_id]
        return PendingStep(state.origin.id, step, execution, self._directory)

    def _advance_time(
        self, states: list[InstanceState], skipping_clock: SkippingClock | None
    ) -> None:
        due_at = min((state.due_at for state in states if state.due_at), default=None)
        if due_at and skipping_clock:
            skipping_clock.skip_to(due_at)
        elif due_at and due_at not in self._hinted_due_times:
            self._hinted_due_times.add(due_at)
            if (remaining := due_at - self._runtime.clock.now()) > LONG_WAIT:
                print_errors(
                    [
                        f"Waiting {format_duration(remaining)}. To move the clock instead, give "
                        "--skip-waits."
                    ]
                )

    async def _print_result(self, root: InstanceState) -> int:
        id = root.origin.id
        variables = (await load_variables(self._runtime.database, [id]))[id]
        for title, value in (("Variables", variables), ("Result", root.result)):
            if value:
                lines = dump_formatted(value, indent=2).split("\n")
                print(f"\n{title}:", *map(escape_terminal_text, lines), sep="\n")
        print_errors(self._responder.list_unused_answers())
        if root.status is InstanceStatus.COMPLETED:
            print("\nCOMPLETED")
            return EXIT_COMPLETED
        location = f" at `{root.error_step_id}`" if root.error_step_id else ""
        print(
            "",
            escape_terminal_text(
                f"{root.status}{location}: {root.error_code}: {root.error_message}"
            ),
            sep="\n",
        )
        return EXIT_FAILED
