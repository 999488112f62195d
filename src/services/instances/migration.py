"""Migrates a template's unfinished instances to another of its versions."""

from dataclasses import dataclass, field
from datetime import datetime

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.permissions import Permission
from waypost.engine.core.validation import suggest_nearest
from waypost.engine.state.commands import Migrate
from waypost.engine.state.records import FINISHED_STATUSES, InstanceStatus
from waypost.services.core.actors import Actor, build_not_found_error
from waypost.services.core.concurrency import map_concurrently
from waypost.services.core.runtime import Runtime
from waypost.services.execution.executor import begin_attempt
from waypost.services.execution.visibility import find_instance
from waypost.services.instances import control
from waypost.services.templates.service import get_version
from waypost.store.models import Instance, Template

BATCH_SIZE = 100
MAX_LISTED_INSTANCES = 1000
_UNFINISHED_STATUS_VALUES = [
    status.value for status in InstanceStatus if status not in FINISHED_STATUSES
]


@dataclass(frozen=True)
class MigrationRequest:
    template_id: str
    # The target version, or None for the latest.
    version: int | None
    from_version: int | None
    instance_ids: list[str] | None
    step_mapping: dict[str, str]
    dry_run: bool
    created_until: datetime | None = None


@dataclass
class MigrationReport:
    version: int
    # Instances created after this time were not considered.
    created_until: datetime
    migrated_count: int = 0
    blocked_count: int = 0
    # By instance id, for the first MAX_LISTED_INSTANCES blocked instances.
    errors: dict[str, UserError] = field(default_factory=dict)


async def migrate_instances(
    runtime: Runtime, actor: Actor, request: MigrationRequest
) -> MigrationReport:
    """Migrates each instance in its own commit. Repeating the call handles the remaining ones."""
    actor.require_permission(Permission.REPAIR_INSTANCES)
    if request.instance_ids is None:
        actor.require_permission(Permission.VIEW_ALL_INSTANCES)
    elif len(request.instance_ids) > MAX_LISTED_INSTANCES:
        message = f"`instanceIds` accepts at most {MAX_LISTED_INSTANCES:,} ids. Omit it for all."
        raise UserError(ErrorCode.INVALID_INPUT, message, ("instanceIds",))
    command = await _build_command(runtime, actor, request)
    report = MigrationReport(command.version, request.created_until or runtime.clock.now())

    async def migrate_and_count(id: str) -> None:
        try:
            if await _migrate_instance(runtime, actor, request, id, command):
                report.migrated_count += 1
        except UserError as error:
            if request.instance_ids is not None or error.code is not ErrorCode.INSTANCE_FINISHED:
                report.blocked_count += 1
                if len(report.errors) < MAX_LISTED_INSTANCES:
                    report.errors[id] = error

    ids = await _list_candidate_ids(request, command.version, report.created_until)
    for start in range(0, len(ids), BATCH_SIZE):
        await map_concurrently(migrate_and_count, ids[start : start + BATCH_SIZE])
    return report


async def _build_command(runtime: Runtime, actor: Actor, request: MigrationRequest) -> Migrate:
    template = await Template.get_or_none(tenant_id=actor.tenant_id, id=request.template_id)
    if template is None:
        raise build_not_found_error("template", ("templateId",))
    version = (template.latest_version or 0) if request.version is None else request.version
    await get_version(template, version)
    target = await runtime.workflows.get_workflow(template.id, version)
    for step_id in request.step_mapping.values():
        if step_id not in target.steps:
            message = (
                f"Version {version} has no step "
                f"`{step_id}`.{suggest_nearest(step_id, target.steps)}"
            )
            raise UserError(ErrorCode.INVALID_INPUT, message, ("stepMapping",))
    return Migrate(target, version, request.step_mapping, actor_id=actor.id)


async def _list_candidate_ids(
    request: MigrationRequest, version: int, created_until: datetime
) -> list[str]:
    if request.instance_ids is not None:
        return list(dict.fromkeys(request.instance_ids))
    query = Instance.filter(template_id=request.template_id, status__in=_UNFINISHED_STATUS_VALUES)
    query = query.filter(created_at__lte=created_until)
    return sorted(id for (id,) in await query.exclude(version=version).values_list("id"))


async def _migrate_instance(
    runtime: Runtime, actor: Actor, request: MigrationRequest, id: str, command: Migrate
) -> bool:
    """Returns False if the instance is at the target version, or not at `from_version`."""
    state = await find_instance(runtime, actor, id)
    if state is None or state.origin.template_id != request.template_id:
        raise build_not_found_error("instance of this template")
    if state.version == command.version or request.from_version not in (None, state.version):
        return False
    if request.dry_run:
        # The attempt's batch is discarded.
        await (await begin_attempt(runtime, state)).apply_command(command)
    else:
        await control.execute_control_command(runtime, actor, id, command)
    return True
