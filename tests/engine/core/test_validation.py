from typing import Annotated, Literal

import pytest
from pydantic import Field, ValidationError

from waypost.engine.core.errors import ErrorCode
from waypost.engine.core.validation import StrictModel, convert_validation_error


class Team(StrictModel):
    type: Literal["team"]
    team_name: str


class Anyone(StrictModel):
    type: Literal["anyone"]


class Schedule(StrictModel):
    who: Annotated[Team | Anyone, Field(discriminator="type")] | None = None
    shifts: list[Annotated[Team | Anyone, Field(discriminator="type")]] = Field(default=[])
    size: int | list[int] = 1
    max_hours: float = Field(8, gt=0)


@pytest.mark.parametrize(
    ("raw", "path", "message"),
    [
        (
            {"max_hours": 1},
            ("max_hours",),
            "`max_hours` is not a known key. Did you mean `maxHours`?",
        ),
        ({"maxHours": 0}, ("maxHours",), "`maxHours` must be greater than 0."),
        ({"maxHours": "inf"}, ("maxHours",), "`maxHours` must be a finite number."),
        ({"size": "x"}, ("size",), "`size` must be a whole number or a list."),
        ({"size": ["x"]}, ("size", 0), "Each entry of `size` must be a whole number."),
        ({"who": {}}, ("who", "type"), "`type` is required."),
        ({"who": {"type": "team"}}, ("who", "teamName"), "`teamName` is required."),
        (
            {"who": {"type": "tean"}},
            ("who", "type"),
            "`type` must be one of 'team', 'anyone'. Did you mean `team`?",
        ),
        (
            {"shifts": [{"type": "anyone", "x": 1}]},
            ("shifts", 0, "x"),
            "`x` is not a known key. The keys here are type.",
        ),
    ],
)
def test_validation_error_becomes_one_problem_with_input_path(raw, path, message):
    with pytest.raises(ValidationError) as raised:
        Schedule.model_validate(raw)
    (problem,) = convert_validation_error(
        raised.value, Schedule, ErrorCode.INVALID_TEMPLATE, ("schedule",)
    )
    assert (problem.path, problem.message) == (("schedule", *path), message)
