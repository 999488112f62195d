"""Authorizes and executes operator commands: pause, resume, cancel, retry and repair."""

from collections.abc import Container

import msgspec

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.permissions import Permission
from waypost.engine.state import commands
from waypost.engine.state.commands import Command
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import InstanceStatus
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.execution.executor import CommandAttempt, execute_command
from waypost.services.execution.visibility import require_visible

PERMISSIONS: dict[type[Command], Permission] = {
    commands.Pause: Permission.PAUSE_INSTANCES,
    commands.Resume: Permission.PAUSE_INSTANCES,
    commands.SetPriority: Permission.PAUSE_INSTANCES,
    commands.Cancel: Permission.CANCEL_INSTANCES,
    commands.Retry: Permission.RETRY_INSTANCES,
    commands.Reassign: Permission.REASSIGN_STEPS,
    commands.CorrectVariable: Permission.REPAIR_INSTANCES,
    commands.MoveTimer: Permission.REPAIR_INSTANCES,
    commands.Migrate: Permission.REPAIR_INSTANCES,
}


async def execute_control_command(
    runtime: Runtime,
    actor: Actor,
    instance_id: str,
    command: Command,
    statuses: Container[InstanceStatus] | None = None,
) -> InstanceState:
    """Raises VERSION_CONFLICT if `statuses` is given and the instance's status is not in it."""
    command = msgspec.structs.replace(command, actor_id=actor.id)

    async def plan_command(attempt: CommandAttempt) -> Command:
        await authorize_command(attempt, actor, command)
        if statuses is not None and attempt.state.status not in statuses:
            raise UserError(
                ErrorCode.VERSION_CONFLICT,
                f"The instance's status has changed to {attempt.state.status}.",
            )
        return command

    return (await execute_command(runtime, instance_id, plan_command)).state


async def authorize_command(attempt: CommandAttempt, actor: Actor, command: Command) -> None:
    await require_visible(attempt.runtime, actor, attempt.state)
    origin = attempt.state.origin
    # A child inherits its parent's initiator, who must not be able to fail a step of the parent by
    # cancelling the child.
    is_initiator = origin.initiator_id == actor.id and origin.parent_id is None
    if not (
        isinstance(command, commands.Cancel)
        and is_initiator
        and actor.has_permission(Permission.CANCEL_OWN)
    ):
        actor.require_permission(PERMISSIONS[type(command)])
