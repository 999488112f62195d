"""The engine's exceptions: `UserError` rejects a request, and `StepFailure` fails an attempt."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from msgspec import Struct

Path = tuple[str | int, ...]

# With these error codes, the call was interrupted at an unknown point.
_UNKNOWN_OUTCOME_CODES = frozenset({"TIMEOUT", "WORKER_LOST", "ACTION_FAILED"})


class ErrorCode(StrEnum):
    """Why a request was rejected. Each value is followed by its GraphQL description."""

    description: str

    def __new__(cls, value: str, description: str = "") -> ErrorCode:
        member = str.__new__(cls, value)
        member._value_ = value
        member.description = description
        return member

    ALREADY_DECIDED = "ALREADY_DECIDED", "This user has already voted on the approval."
    ALREADY_EXISTS = "ALREADY_EXISTS", "The name or address is already in use."
    APPROVAL_STEP_REQUIRES_DECISION = (
        "APPROVAL_STEP_REQUIRES_DECISION",
        "An approval is closed by `approvalDecide` only.",
    )
    CHECKLIST_INCOMPLETE = "CHECKLIST_INCOMPLETE", "A required checklist item is not checked."
    COMMENT_REQUIRED = "COMMENT_REQUIRED", "The step requires a comment with every decision."
    CONCURRENCY_LIMIT = "CONCURRENCY_LIMIT", "The caller has too many unfinished instances."
    DATA_TOO_LARGE = "DATA_TOO_LARGE", "The data exceeds a size or nesting limit."
    DEPTH_LIMIT_EXCEEDED = (
        "DEPTH_LIMIT_EXCEEDED",
        "The chain of instances that start one another is too long.",
    )
    FORBIDDEN = "FORBIDDEN", "The caller lacks a permission, or may not start this template."
    FORM_VALIDATION_FAILED = "FORM_VALIDATION_FAILED", "A value is invalid for its form field."
    IDEMPOTENCY_CONFLICT = "IDEMPOTENCY_CONFLICT", "The key was used before with other data."
    IN_USE = "IN_USE", "Another record still depends on this one."
    INSTANCE_FINISHED = "INSTANCE_FINISHED", "The instance has completed or been cancelled."
    INSTANCE_NOT_FAILED = "INSTANCE_NOT_FAILED", "Only a failed instance can be retried."
    INSTANCE_NOT_PAUSED = "INSTANCE_NOT_PAUSED", "Only a paused instance can be resumed."
    INSTANCE_NOT_RUNNING = "INSTANCE_NOT_RUNNING", "The instance is paused, failed or pending."
    INVALID_INPUT = "INVALID_INPUT", "An argument is malformed or out of range."
    INVALID_SIGNATURE = "INVALID_SIGNATURE", "The webhook's signature is wrong or missing."
    INVALID_STEP_CONDITIONS = "INVALID_STEP_CONDITIONS", "A condition can't be evaluated."
    INVALID_STEP_TYPE = "INVALID_STEP_TYPE", "The step's type doesn't support the command."
    INVALID_TEMPLATE = "INVALID_TEMPLATE", "The template failed validation."
    INVALID_TRIGGER_TYPE = "INVALID_TRIGGER_TYPE", "The template has no trigger of this type."
    MIGRATION_BLOCKED = "MIGRATION_BLOCKED", "The instance can't be mapped to the target version."
    NOT_FOUND = "NOT_FOUND", "The record doesn't exist, or is not visible to the caller."
    RATE_LIMITED = "RATE_LIMITED", "Too many requests; try again later."
    REJECTION_COMMENT_REQUIRED = "REJECTION_COMMENT_REQUIRED", "A rejection requires a comment."
    SELF_APPROVAL_FORBIDDEN = (
        "SELF_APPROVAL_FORBIDDEN",
        "The initiator may not approve their own request.",
    )
    SLOW_CONSUMER = "SLOW_CONSUMER", "The subscriber fell too far behind. Subscribe again."
    STEP_NOT_ASSIGNED = "STEP_NOT_ASSIGNED", "The step is not assigned to this user."
    STEP_NOT_OPEN = "STEP_NOT_OPEN", "The step execution is closed."
    TEMPLATE_NOT_AVAILABLE = (
        "TEMPLATE_NOT_AVAILABLE",
        "The template is unpublished, inactive or archived.",
    )
    UNAUTHENTICATED = "UNAUTHENTICATED", "The credential is missing, wrong, expired or revoked."
    VERSION_CONFLICT = "VERSION_CONFLICT", "The record was modified after the caller read it."


@dataclass(frozen=True, slots=True)
class Problem:
    """An error that the caller can correct, with the path of the invalid input."""

    code: ErrorCode
    message: str
    path: Path = ()
    details: dict[str, Any] = field(default_factory=dict)


class UserError(Exception):
    """Rejects a request with one or more `problems`. The request has changed nothing."""

    def __init__(self, code: ErrorCode, message: str, path: Path = ()) -> None:
        super().__init__(message)
        self.problems = [Problem(code, message, path)]

    @classmethod
    def from_problems(cls, problems: Iterable[Problem]) -> UserError:
        problem_list = list(problems)
        error = cls(problem_list[0].code, problem_list[0].message)
        error.problems = problem_list
        return error

    def with_path_prefix(self, *prefix: str | int) -> UserError:
        """Returns a copy with `prefix` prepended to the path of every problem."""
        return UserError.from_problems(
            replace(problem, path=(*prefix, *problem.path)) for problem in self.problems
        )

    @property
    def code(self) -> ErrorCode:
        return self.problems[0].code


class Checkpoint(Struct, frozen=True):
    """Applies only to attempts with the same `idempotency_key`, which have the same input."""

    idempotency_key: str
    # For `send_email`, indexes into the envelope's recipients.
    completed_indexes: tuple[int, ...]


class StepError(Struct, frozen=True, omit_defaults=True):
    """Why an attempt failed. `code` is a string, because users' actions define their own codes."""

    code: str
    message: str
    trace: str | None = None
    # The call may have taken effect although the attempt failed.
    outcome_unknown: bool = False
    # What the attempt completed before it failed, so that the next attempt does not repeat it.
    checkpoint: Checkpoint | None = None

    @property
    def may_have_effect(self) -> bool:
        return self.outcome_unknown or self.code in _UNKNOWN_OUTCOME_CODES


class StepFailure(Exception):
    """Raised inside a step or an action to fail the current attempt."""

    def __init__(
        self,
        code: str,
        message: str,
        *,
        retryable: bool = False,
        retry_after_seconds: float | None = None,
        trace: str | None = None,
        outcome_unknown: bool = False,
        checkpoint: Checkpoint | None = None,
    ) -> None:
        super().__init__(message)
        self.error = StepError(code, message, trace, outcome_unknown, checkpoint)
        self.retryable = retryable
        self.retry_after_seconds = retry_after_seconds
