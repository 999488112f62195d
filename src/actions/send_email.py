"""The `send_email` action."""

from pydantic import ConfigDict, Field, ValidationInfo, field_validator

from waypost.actions.api import ActionContext
from waypost.actions.mail import Mailer, parse_addresses
from waypost.engine.core.json_values import JsonObject
from waypost.engine.core.validation import StrictModel
from waypost.engine.definition.action_spec import ActionSpec
from waypost.engine.expressions import Escape


class EmailConfig(StrictModel):
    # A `subject` that is a single expression can evaluate to a number, such as an order number.
    model_config = ConfigDict(coerce_numbers_to_str=True)

    to: str | list[str] = Field(description="Addresses, as a list or with commas between them.")
    cc: str | list[str] | None = Field(default=None, description="Addresses that get a copy.")
    subject: str
    body: str = Field(default="", description="The mail as plain text.")
    html: str | None = Field(default=None, description="The mail as HTML. Values are escaped.")

    @field_validator("to", "cc")
    @classmethod
    def _validate_addresses(
        cls, addresses: str | list[str] | None, field: ValidationInfo
    ) -> str | list[str] | None:
        if not parse_addresses(addresses or ()) and field.field_name == "to":
            raise ValueError("Name at least one recipient.")
        return addresses


SEND_EMAIL = ActionSpec(
    name="send_email",
    description="Sends a mail. The output has `messageId`, and `refused` addresses if any.",
    config=EmailConfig,
    uses_secrets=True,
    escapes={
        "to": Escape.ADDRESS_LIST,
        "cc": Escape.ADDRESS_LIST,
        "subject": Escape.LINE,
        "html": Escape.HTML,
    },
)


async def send_email(mailer: Mailer, config: EmailConfig, context: ActionContext) -> JsonObject:
    idempotency_key = context.idempotency_key
    rejected_addresses = await mailer.send_mail(
        config.to,
        config.subject,
        config.body,
        config.html,
        message_id=idempotency_key,
        cc=config.cc or (),
        delivered_indexes=context.completed_indexes,
    )
    return {"messageId": mailer.build_message_id(idempotency_key), "refused": rejected_addresses}
