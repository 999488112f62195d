"""The models of a template's `triggers`, one for each trigger type."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from waypost.engine.core.cron import find_cron_error
from waypost.engine.core.datetimes import get_zone
from waypost.engine.core.json_values import JsonObject
from waypost.engine.core.text_types import Name
from waypost.engine.core.validation import StrictModel
from waypost.engine.expressions.conditions import ConditionSchema


def _validate_cron_expression(expression: str) -> str:
    if message := find_cron_error(expression):
        raise ValueError(message)
    return expression


HeaderName = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+$", max_length=100)]


class ManualTrigger(StrictModel):
    type: Literal["MANUAL"] = Field(description="A person starts it, with `instanceStart`.")


class ApiTrigger(StrictModel):
    type: Literal["API"] = Field(description="Another system starts it, with an API key.")


class WebhookTrigger(StrictModel):
    type: Literal["WEBHOOK"] = Field(description="A POST to the template's secret URL starts it.")
    require_signature: bool = Field(
        False, description="Reject unsigned requests. Setting `signatureSecret` implies it."
    )
    signature_header: HeaderName = Field(
        "X-Webhook-Signature", description="The header that holds a `hex` signature."
    )
    signature_secret: Name | None = Field(
        None, description="The name of the stored secret that requests are signed with."
    )
    signature_scheme: Literal["hex", "standard"] = Field(
        "hex", description="`hex` is the HMAC-SHA256 of the body; `standard` is Standard Webhooks."
    )
    delivery_id_header: HeaderName | None = Field(
        None, description="The header with the delivery's id. A repeated id starts no instance."
    )


class ScheduleTrigger(StrictModel):
    type: Literal["SCHEDULE"] = Field(description="A cron schedule starts it.")
    cron: Annotated[str, AfterValidator(_validate_cron_expression)] = Field(
        description="Minute, hour, day of the month, month and day of the week."
    )
    timezone: Annotated[str, AfterValidator(lambda name: get_zone(name).key)] = Field(
        "UTC", description="The time zone of `cron`, such as Europe/Berlin."
    )
    missed: Literal["latest", "skip", "all"] = Field(
        "latest", description="Which of the times missed during an outage still start an instance."
    )
    overlap: Literal["skip", "allow", "queue"] = Field(
        "skip", description="What happens when the previous instance has not finished."
    )
    enabled: bool = Field(True, description="False keeps the schedule from firing.")
    data: JsonObject = Field({}, description="Fixed values for the instance's `trigger`.")


class EventTrigger(StrictModel):
    type: Literal["EVENT"] = Field(description="A published or built-in event starts it.")
    event: Name = Field(description="The event's name, such as `ticket.created`.")
    condition: ConditionSchema = Field(
        None, description="Start only if this is true for the event's data, read as `trigger`."
    )


Trigger = ManualTrigger | ApiTrigger | WebhookTrigger | ScheduleTrigger | EventTrigger

TRIGGER_MODELS: dict[str, type[Trigger]] = {
    "MANUAL": ManualTrigger,
    "API": ApiTrigger,
    "WEBHOOK": WebhookTrigger,
    "SCHEDULE": ScheduleTrigger,
    "EVENT": EventTrigger,
}
