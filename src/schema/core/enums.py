"""Registers the engine's enums in the schema, with descriptions."""

from waypost.engine.state.records import (
    ActivityAction,
    InstanceStatus,
    Outcome,
    Priority,
    StepStatus,
    TriggerType,
)
from waypost.engine.state.wait_status import WaitKind
from waypost.schema.core.decorators import register_enum
from waypost.services.query_types import InstanceSort

register_enum(
    InstanceStatus,
    "The lifecycle status of an instance.",
    PENDING="Queued because the template has reached `maxRunning`.",
    RUNNING="In progress, which includes waiting for a timer, a retry or a task.",
    PAUSED="Paused by a user.",
    COMPLETED="Every branch has ended.",
    FAILED="A step failed. It can be retried or cancelled.",
    CANCELLING="Cancelled, and compensating its completed actions.",
    CANCELLED="Cancelled.",
)
register_enum(
    StepStatus,
    "The status of a step execution.",
    PENDING="Has no eligible assignee, and must be reassigned.",
    ASSIGNED="Waiting for an assignee.",
    IN_PROGRESS="Running, waiting, or claimed by an assignee.",
    COMPLETED="Finished successfully.",
    REJECTED="An approval that was rejected.",
    FAILED="Failed, with no attempts remaining.",
    SKIPPED="A join that was blocked by a rejection, error or timeout in one of its branches.",
    CANCELLED="Cancelled before it finished.",
)
register_enum(
    Outcome,
    "The result with which a user or a rule closed a step.",
    APPROVED="Approved.",
    REJECTED="Rejected. On a manual task this fails the step.",
    COMPLETED="Completed.",
    FAILED="Could not be completed. This fails the step.",
)
register_enum(
    Priority,
    "Determines the order of an instance's jobs, and of its tasks in inboxes.",
    LOW="The lowest priority.",
    NORMAL="The default.",
    HIGH="Higher than `NORMAL`.",
    URGENT="The highest priority.",
)
register_enum(
    TriggerType,
    "How an instance is started.",
    MANUAL="By `instanceStart`.",
    API="By the REST route for API keys.",
    WEBHOOK="By a POST request to the template's webhook URL.",
    SCHEDULE="By a cron schedule.",
    EVENT="By a published or built-in event.",
    SUB_WORKFLOW="By a step of another instance.",
)
register_enum(
    WaitKind,
    "The kinds of thing that an instance can wait for.",
    TASK="A user's task.",
    TIMER="A timer step.",
    RETRY="The delay before another attempt.",
    CALL="An action that a worker runs.",
    CHILD="A sub-workflow.",
    EVENT="A named event.",
    ITEMS="The items of a `FOR_EACH` step.",
    JOIN="Other branches, at a join.",
    ADMISSION="A free slot under the template's `maxRunning`.",
    CONTINUATION="A worker, to continue a long sequence of steps.",
)
register_enum(
    InstanceSort,
    "The sort orders for a list of instances.",
    CREATED_AT="By when they were started.",
    UPDATED_AT="By when they last changed.",
    PRIORITY="By priority, then by when they were started.",
    STATUS="By the name of their status, then by when they were started.",
)
register_enum(
    ActivityAction,
    "The kind of event that an activity log entry records.",
    **{action.name: action.name.replace("_", " ").capitalize() + "." for action in ActivityAction},
)
