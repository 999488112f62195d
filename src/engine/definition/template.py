"""The models of a template. Each step type declares the model of its `config` in `engine.steps`."""

from datetime import timedelta
from typing import Annotated, Any, Literal

from pydantic import Field

from waypost.engine.core.json_values import JsonObject
from waypost.engine.core.text_types import LongText, Name
from waypost.engine.core.validation import StrictModel
from waypost.engine.definition.triggers import ManualTrigger, Trigger
from waypost.engine.forms.form import FormSchema
from waypost.engine.state.records import Priority

# Prevents a timestamp plus a duration from overflowing the year 9999.
MAX_DURATION_DAYS = 36_500
MAX_DURATION_SECONDS = MAX_DURATION_DAYS * 86_400

Seconds = Annotated[float, Field(ge=0, le=MAX_DURATION_SECONDS)]


class Duration(StrictModel):
    days: float = Field(0, ge=0, le=MAX_DURATION_DAYS, description="Days of 24 hours.")
    hours: float = Field(
        0, ge=0, le=MAX_DURATION_DAYS * 24, description="Hours; fractions are allowed."
    )
    minutes: float = Field(0, ge=0, le=MAX_DURATION_DAYS * 1440, description="Minutes.")
    seconds: Seconds = Field(0, description="Seconds.")

    @property
    def length(self) -> timedelta:
        return timedelta(self.days, self.seconds, minutes=self.minutes, hours=self.hours)

    @property
    def specified_units(self) -> set[str]:
        return self.model_fields_set & Duration.model_fields.keys()


class RetryPolicy(StrictModel):
    count: int = Field(0, ge=0, le=10_000, description="The maximum number of retries.")
    delay_seconds: Seconds = Field(60, description="The minimum delay before the first retry.")
    backoff: float = Field(1, ge=1, description="Multiplies the delay after each retry.")
    max_delay_seconds: Seconds | None = Field(None, description="The maximum delay.")


class Assignment(StrictModel):
    type: Literal[
        "user",
        "group",
        "role",
        "initiator",
        "initiator_manager",
        "previous_step_user",
        "dynamic",
        "system",
    ] = Field(description="How the assignees are resolved.")
    users: list[Name] = Field([], description="For `user`: ids or email addresses.")
    group: Name | None = Field(None, description="For `group`: its id or name.")
    role: Name | None = Field(None, description="For `role`: its id or name.")
    expression: str | None = Field(
        None, description="For `dynamic`: evaluates to a user, group or role, or a list of them."
    )
    within: Name | None = Field(
        None, description="For `dynamic`: a group or role that the assignees must belong to."
    )
    fallback: Assignment | None = Field(
        None, description="The assignment to use when too few users are eligible."
    )


class Sla(Duration):
    calendar: Name | None = Field(
        None, description="A business calendar's name. Only its working hours then count."
    )
    reminders: list[Duration] = Field(
        [], max_length=20, description="How long before the due time each reminder is sent."
    )
    escalate_to: Assignment | None = Field(
        None, description="Who is notified when it is overdue. A task is also assigned to them."
    )


class Deadline(Sla):
    on_timeout: list[str] = Field([], description="Close the overdue step and run these steps.")


class Action(StrictModel):
    action_type: Name = Field(description="The name of a built-in action or of your own.")
    action_config: JsonObject = Field({}, description="The action's settings, with expressions.")


class Compensation(Action):
    retry: RetryPolicy = Field(RetryPolicy(), description="How a failed compensation is retried.")
    timeout_seconds: Seconds | None = Field(None, description="The timeout of one attempt.")


class StepDefinition(StrictModel):
    id: Name | None = Field(
        None, description="The id that links refer to. Defaults to a slug of `name`."
    )
    name: Name | None = Field(
        None, description="The display name, and the key in `stepOutputs`. Defaults to `id`."
    )
    description: LongText | None = Field(None, description="A note for readers of the template.")
    type: str = Field("", description="The type of step.")
    config: JsonObject = Field({}, description="The settings of this type of step.")
    assignment: Assignment | None = Field(
        None, description="The assignees of a task, form or approval."
    )
    next_steps: list[str] = Field([], description="The steps that follow. Several run in parallel.")
    entry: bool = Field(
        False, description="Starts with the instance. By default, only the first step does."
    )
    join: Literal["all", "any", "each"] = Field(
        "all", description="When a step with several incoming links runs."
    )
    on_error: list[str] = Field([], description="The steps to run if this step fails.")
    branches: dict[str, list[str]] = Field(
        {}, description="The steps to run for each `_branch` that the action may return."
    )
    retry: RetryPolicy = Field(RetryPolicy(), description="How a failed call is retried.")
    timeout_seconds: Seconds | None = Field(None, description="The timeout of one attempt.")
    deadline: Deadline | None = Field(None, description="The step's due time and escalation.")
    compensate: Compensation | None = Field(
        None, description="The action that undoes this one if the instance is cancelled."
    )
    position: Any = Field(None, description="Where a designer draws the step, as `{x, y}`.")


class Template(StrictModel):
    name: Name = Field(description="The name of the process.")
    description: LongText | None = Field(None, description="Shown in the catalog.")
    category: Name | None = Field(None, description="Its heading in the catalog.")
    tags: list[Name] = Field([], max_length=50, description="Search keywords.")
    triggers: list[Trigger] = Field(
        [ManualTrigger(type="MANUAL")], description="The triggers that start an instance."
    )
    trigger_type: Literal["MANUAL", "API", "WEBHOOK"] | None = Field(
        None, description="Short for `triggers` with one entry of this type."
    )
    trigger_schema: FormSchema = Field(None, description="The form for the data that starts it.")
    allowed_roles: list[Name] = Field([], description="Roles that may start it.")
    allowed_users: list[Name] = Field(
        [], description="People who may start it. With both lists empty, anyone may."
    )
    priority: Priority = Field(Priority.NORMAL, description="The priority of its jobs and tasks.")
    max_running: int | None = Field(
        None, ge=1, le=10**9, description="Beyond this many instances, new ones wait as PENDING."
    )
    business_key: str | None = Field(
        None, description="An expression over `trigger` that identifies the case, such as an order."
    )
    outputs: JsonObject | None = Field(
        None, description="Expressions that compute the result of a completed instance."
    )
    sla: Sla | None = Field(None, description="The instance's due time and escalation.")
    compensate_on_failure: bool = Field(
        False,
        description="Also compensate completed actions on failure, which makes a failure final.",
    )
    steps: list[StepDefinition] = Field([], description="The steps, at least one.")
