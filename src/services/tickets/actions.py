"""Actions that only write to the database. They commit with their step, and so exactly once."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass

from waypost.engine.core.errors import ErrorCode, StepFailure, UserError
from waypost.engine.core.json_values import Json, JsonObject
from waypost.engine.core.validation import StrictModel
from waypost.engine.definition.action_spec import ActionSpec
from waypost.services.core.runtime import Runtime
from waypost.services.execution.executor import CommandAttempt
from waypost.services.tickets.inputs import (
    AddTicketComment,
    AssignTicket,
    CreateTicket,
    UpdateTicket,
    parse_input,
)
from waypost.services.tickets.writer import TicketWriter, build_ticket_summary, lock_tickets
from waypost.store.models.tickets import Ticket


@dataclass(frozen=True)
class DatabaseAction:
    spec: ActionSpec
    # Takes the rendered configuration, adds its writes to `attempt.batch` and returns the output,
    # or raises StepFailure before adding any. It is called again if the commit conflicts.
    perform: Callable[[CommandAttempt, Json], Awaitable[JsonObject]]


def lock_for_action(
    runtime: Runtime, tenant_id: str, action: str
) -> AbstractAsyncContextManager[None]:
    """Returns the lock to hold while `action` is performed and committed."""
    return lock_tickets(runtime, tenant_id) if action in DATABASE_ACTIONS else nullcontext()


def _build_ticket_action[Input: StrictModel](
    name: str,
    description: str,
    config: type[Input],
    apply_change: Callable[[TicketWriter, Input], Awaitable[Ticket]],
) -> DatabaseAction:
    async def perform_action(attempt: CommandAttempt, input: Json) -> JsonObject:
        writer = await TicketWriter.open(
            attempt.runtime, attempt.tenant, attempt.batch, attempt.state.origin
        )
        try:
            return build_ticket_summary(await apply_change(writer, parse_input(config, input)))
        except UserError as error:
            message = " ".join(problem.message for problem in error.problems)
            if error.code is ErrorCode.INVALID_INPUT:
                raise StepFailure("INVALID_ACTION_CONFIG", message) from None
            if error.code is ErrorCode.NOT_FOUND:
                # The unresolved name is configuration, which only the trace may reveal.
                public_message = (
                    f"The action's `{error.problems[0].path[0]}` matches nothing it can use."
                )
                raise StepFailure(error.code.value, public_message, trace=message) from None
            raise StepFailure(error.code.value, message) from None

    output = "The output has `ticketId`, `number`, `title`, `status`, `priority` and `assigneeId`."
    spec = ActionSpec(
        name, f"{description} {output}", config, user_keys=("assignee",), group_keys=("group",)
    )
    return DatabaseAction(spec, perform_action)


DATABASE_ACTIONS = {
    action.spec.name: action
    for action in (
        _build_ticket_action(
            "create_ticket",
            "Creates a ticket.",
            CreateTicket,
            TicketWriter.create_ticket,
        ),
        _build_ticket_action(
            "update_ticket",
            "Updates a ticket.",
            UpdateTicket,
            TicketWriter.update_ticket,
        ),
        _build_ticket_action(
            "add_ticket_comment",
            "Comments on a ticket.",
            AddTicketComment,
            TicketWriter.add_comment,
        ),
        _build_ticket_action(
            "assign_ticket",
            "Assigns a ticket to a person, or to a group's next or least loaded member.",
            AssignTicket,
            TicketWriter.assign_ticket,
        ),
    )
}
