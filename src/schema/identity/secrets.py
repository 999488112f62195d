"""Types, queries and mutations for secrets. No field returns a secret's value."""

from datetime import datetime
from typing import Annotated

from waypost.schema.core.connections import (
    PAGE_SIZE,
    After,
    Connection,
    First,
    build_connection,
    build_page_request,
)
from waypost.schema.core.context import Info
from waypost.schema.core.decorators import (
    declare_argument,
    declare_field,
    declare_input_type,
    declare_output_type,
    mutation,
    query,
)
from waypost.schema.core.payloads import DeletePayload, Payload
from waypost.schema.core.scalars import ID
from waypost.services import models
from waypost.services.secrets.service import (
    delete_secret,
    list_secrets,
    list_usable_names,
    set_secret,
)


@declare_output_type
class Secret:
    """A value that actions can use as `{{ secrets.NAME }}`, and that nobody can read back."""

    id: ID = declare_field("Its id.")
    name: str = declare_field("Its name.")
    updated_at: datetime = declare_field("When it was last set.")


def _build_secret(row: models.Secret) -> Secret:
    return Secret(id=row.id, name=row.name, updated_at=row.updated_at)


@declare_input_type
class SecretInput:
    """A secret."""

    name: str = declare_field("Letters, digits and `_`. It is case-sensitive.")
    value: str = declare_field("Its value, which is kept exactly as given.")
    overwrite: bool = declare_field(
        "If false, an existing `name` gets `ALREADY_EXISTS`.", default=True
    )


@declare_output_type
class SecretPayload(Payload):
    """The result of setting a secret."""

    secret: Secret | None = declare_field("Null if the mutation failed.", default=None)


@declare_output_type
class Query:
    """Secrets."""

    @query
    async def secrets(
        self, info: Info, first: First = PAGE_SIZE, after: After = None
    ) -> Connection[Secret]:
        """The secrets' names, in order. Requires `workflows.manageSecrets`."""
        page = await list_secrets(info.context.actor, build_page_request(info, first, after))
        return build_connection(page, _build_secret)

    @query
    async def secret_names(
        self,
        info: Info,
        action_type: Annotated[str, declare_argument("The action that would read them.")],
    ) -> list[str]:
        """The names of the secrets that an action can use. Requires `workflows.manageTemplates`."""
        return await list_usable_names(info.context.runtime, info.context.actor, action_type)


@declare_output_type
class Mutation:
    """Secrets."""

    @mutation
    async def secret_set(
        self, info: Info, input: Annotated[SecretInput, declare_argument("The secret.")]
    ) -> SecretPayload:
        """Store or replace a secret. Requires `workflows.manageSecrets`."""
        row = await set_secret(
            info.context.runtime,
            info.context.actor,
            input.name,
            input.value,
            overwrite=input.overwrite,
        )
        return SecretPayload(secret=_build_secret(row))

    @mutation
    async def secret_delete(
        self, info: Info, name: Annotated[str, declare_argument("The secret's name.")]
    ) -> DeletePayload:
        """Delete a secret. Calls that use it fail from then on."""
        row = await delete_secret(info.context.runtime, info.context.actor, name)
        return DeletePayload(deleted_id=row.id)
