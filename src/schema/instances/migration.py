"""The mutation that migrates unfinished instances to another template version."""

from datetime import datetime
from typing import Annotated

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.schema.core.context import Info
from waypost.schema.core.decorators import (
    declare_argument,
    declare_field,
    declare_input_type,
    declare_output_type,
    mutation,
)
from waypost.schema.core.payloads import Payload, UserErrorType, build_user_errors
from waypost.schema.core.scalars import ID
from waypost.services.instances.migration import MigrationRequest, migrate_instances


@declare_input_type
class StepMappingInput:
    """Maps a step to a different id in the target version."""

    from_: str = declare_field("Its id in the instances' current version.", name="from")
    to: str = declare_field("Its id in the target version.")


@declare_input_type
class InstancesMigrateInput:
    """The instances to migrate, and the target version."""

    template_id: ID = declare_field("The template whose instances are migrated.")
    version: int | None = declare_field("The target version. Defaults to the latest.", default=None)
    from_version: int | None = declare_field(
        "Migrate only instances on this version.", default=None
    )
    instance_ids: list[ID] | None = declare_field(
        "Migrate only these, up to 1,000. Defaults to every unfinished instance.", default=None
    )
    step_mapping: list[StepMappingInput] | None = declare_field(
        "Steps whose ids differ.", default=None
    )
    dry_run: bool = declare_field("Report the result without changing anything.", default=False)
    created_until: datetime | None = declare_field(
        "Without `instanceIds`, exclude instances started after this time.", default=None
    )


@declare_output_type
class BlockedInstance:
    """An instance that can't be migrated, and remains on its version."""

    instance_id: ID = declare_field("Its id.")
    reasons: list[UserErrorType] = declare_field("Why it can't be migrated.")


@declare_output_type
class InstancesMigratePayload(Payload):
    """The result of a migration, or of its dry run."""

    version: int | None = declare_field("The target version.", default=None)
    moved_count: int | None = declare_field(
        "The number of instances migrated, or that would be in a dry run.", default=None
    )
    blocked_count: int | None = declare_field(
        "The number of instances that can't be migrated.", default=None
    )
    blocked: list[BlockedInstance] | None = declare_field(
        "The first 1,000 blocked instances.", default=None
    )
    created_until: datetime | None = declare_field(
        "Pass a dry run's value in the input to exclude instances started since the dry run.",
        default=None,
    )


@declare_output_type
class Mutation:
    """Live migration."""

    @mutation
    async def instances_migrate(
        self,
        info: Info,
        input: Annotated[InstancesMigrateInput, declare_argument("The migration.")],
    ) -> InstancesMigratePayload:
        """Migrate unfinished instances to another version. A blocked one does not affect others.

        Requires `workflows.repairInstances`.
        """
        step_mapping: dict[str, str] = {}
        for pair in input.step_mapping or ():
            if step_mapping.setdefault(pair.from_, pair.to) != pair.to:
                message = f"`{pair.from_}` is mapped to two steps in `stepMapping`."
                raise UserError(ErrorCode.INVALID_INPUT, message, ("stepMapping",))
        request = MigrationRequest(
            input.template_id,
            input.version,
            input.from_version,
            input.instance_ids,
            step_mapping,
            input.dry_run,
            input.created_until,
        )
        report = await migrate_instances(info.context.runtime, info.context.actor, request)
        return InstancesMigratePayload(
            version=report.version,
            created_until=report.created_until,
            moved_count=report.migrated_count,
            blocked_count=report.blocked_count,
            blocked=[
                BlockedInstance(instance_id=id, reasons=build_user_errors(error.problems))
                for id, error in sorted(report.errors.items())
            ],
        )
