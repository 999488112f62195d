"""Action metadata for the compiler, and the spec of the inline `update_field` action.

Every other action is implemented outside the engine, in `waypost.actions` or by users.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from waypost.engine.core.json_values import Json
from waypost.engine.core.text_types import Name
from waypost.engine.core.validation import StrictModel
from waypost.engine.expressions import Escape
from waypost.engine.expressions.json_template import EscapeSelector

DEFAULT_QUEUE = "default"


@dataclass(frozen=True, slots=True)
class ActionSpec:
    """Describes how the compiler validates and renders an action's `actionConfig`."""

    name: str
    description: str
    # The model that validates `actionConfig` when a template is saved.
    config: type[BaseModel]
    queue: str = DEFAULT_QUEUE
    # Only actions that call external systems may read secrets.
    uses_secrets: bool = False
    # The escaping of interpolated values, by top-level key of the configuration.
    escapes: Mapping[str, Escape] = field(default_factory=dict)
    # Returns further escapes that depend on the rendered configuration.
    select_escapes: EscapeSelector | None = None
    # The configuration key of a URL whose host must be a literal if the call uses a secret.
    url_key: str | None = None
    # The configuration key of the HTTP headers, whose `Host` must then be a literal too.
    headers_key: str | None = None
    # The configuration keys that refer to a user, and those that refer to a group.
    user_keys: tuple[str, ...] = ()
    group_keys: tuple[str, ...] = ()
    # Applies to a step without `timeoutSeconds`. None selects the engine's default.
    timeout_seconds: float | None = None


class UpdateField(StrictModel):
    fields: dict[Name, Json] = Field(
        description="The variables to set. Every expression reads the data from before the step."
    )


# The engine applies this action in the command's own commit, without a job.
UPDATE_FIELD = ActionSpec("update_field", "Sets variables of the instance.", UpdateField)
