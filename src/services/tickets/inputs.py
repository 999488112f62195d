"""Input models shared by the ticket actions and the ticket mutations."""

import re
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from waypost.engine.core.coercion import canonicalize_numbers
from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import Json
from waypost.engine.core.text_types import MAX_NAME_LENGTH, LongText, Name
from waypost.engine.core.validation import StrictModel, convert_validation_error
from waypost.engine.state.records import Priority
from waypost.store.models.tickets import TicketStatus


class TicketStrategy(StrEnum):
    ROUND_ROBIN = "ROUND_ROBIN"
    LEAST_LOADED = "LEAST_LOADED"


def _build_text_normalizer(normalize: Any) -> BeforeValidator:
    return BeforeValidator(lambda value: normalize(value) if isinstance(value, str) else value)


# Converts `in progress` and `in-progress` to `IN_PROGRESS`.
_ENUM_NORMALIZER = _build_text_normalizer(lambda text: re.sub(r"[\s-]+", "_", text.strip()).upper())
_Title = Annotated[
    LongText,
    Field(min_length=1, max_length=MAX_NAME_LENGTH),
    _build_text_normalizer(lambda text: " ".join(text.split())),
]
_Reference = Annotated[Name | None, _build_text_normalizer(lambda text: text.strip() or None)]


class _TicketInput(StrictModel):
    # A value that consists of a single expression can evaluate to a number.
    model_config = ConfigDict(coerce_numbers_to_str=True)


class CreateTicket(_TicketInput):
    title: _Title = Field(description="One line, of up to 200 characters.")
    description: LongText | None = Field(None, description="Up to 10,000 characters.")
    status: Annotated[TicketStatus | None, _ENUM_NORMALIZER] = Field(
        None, description="Defaults to `OPEN`."
    )
    priority: Annotated[Priority | None, _ENUM_NORMALIZER] = Field(
        None, description="Defaults to `NORMAL`."
    )
    assignee: _Reference = Field(None, description="A person, by id or email.")


class TicketReference(_TicketInput):
    ticket_id: Annotated[Name, BeforeValidator(canonicalize_numbers)] = Field(
        description="The ticket's id or number."
    )


class UpdateTicket(TicketReference):
    title: _Title | None = Field(None, description="A new title.")
    description: LongText | None = Field(None, description="A new description.")
    status: Annotated[TicketStatus | None, _ENUM_NORMALIZER] = Field(
        None, description="A new status."
    )
    priority: Annotated[Priority | None, _ENUM_NORMALIZER] = Field(
        None, description="A new priority."
    )
    assignee: _Reference = Field(None, description="A person, by id or email. Null unassigns.")


class AddTicketComment(TicketReference):
    comment: Annotated[LongText, Field(min_length=1), _build_text_normalizer(str.strip)] = Field(
        description="Up to 10,000 characters."
    )


class AssignTicket(TicketReference):
    assignee: _Reference = Field(None, description="A person, by id or email.")
    group: _Reference = Field(None, description="Or a group to choose from, by id or name.")
    strategy: Annotated[TicketStrategy | None, _ENUM_NORMALIZER] = Field(
        None, description="How to choose in the group. Defaults to `ROUND_ROBIN`."
    )

    @model_validator(mode="after")
    def _require_one_target(self) -> Self:
        if (self.assignee is None) == (self.group is None):
            raise ValueError("Exactly one of `assignee` and `group` is required.")
        return self


def parse_input[Input: StrictModel](model: type[Input], raw_input: Json) -> Input:
    try:
        return model.model_validate(raw_input)
    except ValidationError as error:
        raise UserError.from_problems(
            convert_validation_error(error, model, ErrorCode.INVALID_INPUT)
        ) from None
