"""Commands and queries for human tasks."""

from contextlib import suppress
from dataclasses import replace

import msgspec

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.permissions import Permission
from waypost.engine.state.commands import (
    Command,
    Complete,
    ExtendDeadlines,
    RefreshAssignees,
    StepCommand,
)
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import StepStatus
from waypost.engine.steps.data_collection import DataCollection
from waypost.services.attachments.lifecycle import attach_files
from waypost.services.core.actors import Actor, build_not_found_error
from waypost.services.core.concurrency import map_concurrently
from waypost.services.core.runtime import Runtime
from waypost.services.execution.executor import CommandAttempt, execute_command, send_command
from waypost.services.execution.visibility import find_instance
from waypost.store.db.pagination import Page, PageRequest
from waypost.store.db.write_batch import WriteBatch
from waypost.store.ids import split_numbered_id
from waypost.store.instances import inbox, reads
from waypost.store.instances.inbox import TaskFilter

BATCH_SIZE = 200


def parse_execution_id(execution_id: str) -> tuple[str, int]:
    """Returns the instance id and the execution number."""
    if parts := split_numbered_id(execution_id):
        return parts
    raise build_not_found_error("step execution")


async def execute_task_command(
    runtime: Runtime, actor: Actor, instance_id: str, command: StepCommand
) -> InstanceState:
    """Completes, decides, claims or releases a task. The engine checks that `actor` is eligible."""
    actor.require_permission(Permission.COMPLETE_STEPS)
    command = msgspec.structs.replace(command, actor_id=actor.id)

    async def plan_command(attempt: CommandAttempt) -> Command:
        if attempt.state.origin.tenant_id != actor.tenant_id:
            raise build_not_found_error("step execution")
        if isinstance(command, Complete):
            await _attach_files(attempt, command)
        return command

    try:
        return (await execute_command(runtime, instance_id, plan_command)).state
    except UserError as error:
        # An actor who may act can also see the instance, so only an error could disclose it.
        if error.code is ErrorCode.NOT_FOUND or not await find_instance(
            runtime, actor, instance_id
        ):
            raise build_not_found_error("step execution") from None
        raise


async def _attach_files(attempt: CommandAttempt, command: Complete) -> None:
    execution = attempt.state.executions.get(command.execution)
    step = attempt.workflow.steps.get(execution.step_id) if execution else None
    if not isinstance(step, DataCollection):
        return
    # A dry run that is never committed, so that the engine checks the actor and cleans the values
    # first.
    changes = await replace(attempt, batch=WriteBatch()).apply_command(command)
    closed_execution = changes.executions[command.execution]
    values = closed_execution.output or {}
    if closed_execution.status is StepStatus.COMPLETED and (
        file_ids := step.form.collect_file_ids(values)
    ):
        await attach_files(attempt, command.actor_id, file_ids, values)


async def list_inbox(
    runtime: Runtime, actor: Actor, filters: TaskFilter, request: PageRequest
) -> Page[str]:
    return await inbox.list_inbox(runtime.database, actor.id, filters, request)


async def list_unassigned_tasks(
    runtime: Runtime, actor: Actor, filters: TaskFilter, request: PageRequest
) -> Page[str]:
    """Lists the tasks that have no eligible assignee."""
    actor.require_permission(Permission.REASSIGN_STEPS)
    actor.require_permission(Permission.VIEW_ALL_INSTANCES)
    inbox_id = inbox.get_unassigned_inbox_id(actor.tenant_id)
    return await inbox.list_inbox(runtime.database, inbox_id, filters, request, include_paused=True)


async def count_open_tasks(runtime: Runtime, user_ids: list[str]) -> dict[str, int]:
    return await inbox.count_open_tasks(runtime.database, user_ids)


async def refresh_assignees(runtime: Runtime, tenant_id: str, ids: list[str]) -> None:
    """Updates the assignees of the open tasks that depend on the users, groups or roles `ids`."""

    async def refresh_instance(instance_id: str) -> None:
        with suppress(UserError):
            await send_command(runtime, instance_id, RefreshAssignees())

    assignees, last_id = [*ids, inbox.get_unassigned_inbox_id(tenant_id)], ""
    while instance_ids := await inbox.list_dependent_instances(
        runtime.database, assignees, last_id, BATCH_SIZE
    ):
        await map_concurrently(refresh_instance, instance_ids)
        last_id = instance_ids[-1]


async def extend_deadlines(runtime: Runtime, tenant_id: str) -> None:
    """Stores the extended deadlines of a tenant that was enabled, so that queries return them.

    Timeouts do not depend on this job, because every command applies the extension first.
    """

    async def plan_command(attempt: CommandAttempt) -> Command | None:
        execution_state = attempt.state.execution_state
        open_steps = execution_state.steps.values() if execution_state else ()
        return ExtendDeadlines() if any(open_step.deadline for open_step in open_steps) else None

    async def extend_instance(instance_id: str) -> None:
        with suppress(UserError):
            await execute_command(runtime, instance_id, plan_command)

    async for ids in reads.iter_scheduled_id_batches(runtime.database, tenant_id, BATCH_SIZE):
        await map_concurrently(extend_instance, ids)
