"""The base types of mutation payloads, and `UserError`."""

import dataclasses
from collections.abc import Sequence

import strawberry

from waypost.engine.core.errors import ErrorCode, Problem
from waypost.schema.core.decorators import (
    declare_field,
    declare_output_type,
    field,
    register_enum,
)
from waypost.schema.core.scalars import ID, JSON

register_enum(
    ErrorCode,
    "The reason that a request was rejected.",
    name="UserErrorCode",
    **{code.name: code.description for code in ErrorCode},
)


@declare_output_type
class UserErrorType:
    """An error that the caller can correct."""

    graphql_name = "UserError"

    code: ErrorCode = declare_field("The machine-readable error code.")
    message: str = declare_field("A human-readable description of the error and how to correct it.")
    field: list[str] | None = declare_field(
        "The path to the invalid key, in the input or in a template."
    )
    details: JSON | None = declare_field(
        "For an invalid condition: its `step`, `surface`, `row` and `reason`. For an "
        "`IDEMPOTENCY_CONFLICT` of `instanceStart`: the `instanceId` that the key belongs to."
    )


def build_user_errors(problems: Sequence[Problem]) -> list[UserErrorType]:
    return [
        UserErrorType(
            code=problem.code,
            message=problem.message,
            field=[str(key) for key in problem.path] or None,
            details=problem.details or None,
        )
        for problem in problems
    ]


@declare_output_type
class Payload:
    """The base of all payloads. Subclass fields need defaults, for a mutation that fails."""

    problems: strawberry.Private[Sequence[Problem]] = dataclasses.field(default=())

    @field
    def user_errors(self) -> list[UserErrorType]:
        """The errors that prevented the change. Empty on success."""
        return build_user_errors(self.problems)


@declare_output_type
class DeletePayload(Payload):
    """The result of a delete mutation."""

    deleted_id: ID | None = declare_field("The id of the deleted object.", default=None)
