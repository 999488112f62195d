"""Types and operations for the viewer, passwords, tokens and API keys."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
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
    field,
    mutation,
    query,
    subscription,
)
from waypost.schema.core.payloads import Payload
from waypost.schema.core.scalars import ID
from waypost.schema.identity.tenants import Tenant, build_tenant
from waypost.schema.identity.types import (
    Credential,
    Delegation,
    build_credential,
    build_user,
    load_delegation,
    load_password,
)
from waypost.schema.identity.users import UserPayload
from waypost.services.core import actors
from waypost.services.identity import credentials, passwords, queries, users
from waypost.services.instances.subscriptions import watch_snapshots

_EXPIRY = (
    "Defaults to the expiry of the caller's own token or key, if it has one, and otherwise to "
    "never."
)


@declare_output_type
class Viewer:
    """The caller: a person, or an API key."""

    id: ID = declare_field("The user's id, or the key's.")
    name: str = declare_field("Their name.")
    email: str | None = declare_field("Null for an API key.")
    timezone: str = declare_field("Their IANA time zone; UTC for an API key.")
    has_password: bool = declare_field("Whether they can sign in with a password.")
    permissions: list[str] = declare_field("The names of their permissions.")

    @field
    async def tenant(self, info: Info) -> Tenant:
        """The tenant that they belong to."""
        return build_tenant(await queries.load_tenant(info.context.actor))

    @field
    async def password(self, info: Info) -> Credential | None:
        """Who set their password, and when. Null if they have none."""
        return await load_password(info.context, self.id)

    @field
    async def delegation(self, info: Info) -> Delegation | None:
        """Their current or upcoming delegation."""
        return await load_delegation(info.context, self.id)


async def _read_viewer(caller: actors.Actor) -> Viewer:
    account = await users.find_user(caller, caller.id)
    return Viewer(
        id=caller.id,
        name=account.name if account else caller.name,
        email=account.email if account else None,
        timezone=account.timezone if account else "UTC",
        has_password=bool(account and account.password_hash),
        permissions=sorted(caller.permissions),
    )


@declare_input_type
class TokenCreateInput:
    """A new token."""

    name: str = declare_field("What it is for.")
    user_id: ID | None = declare_field(
        "The user that it authenticates as. Defaults to the caller.", default=None
    )
    expires_at: datetime | None = declare_field(_EXPIRY, default=None)


@declare_input_type
class ApiKeyCreateInput:
    """A new API key."""

    name: str = declare_field("What it is for. The activity log shows this name.")
    role: str = declare_field("Its role's id or name.")
    expires_at: datetime | None = declare_field(_EXPIRY, default=None)


@declare_input_type
class PasswordInput:
    """A new password."""

    user_id: ID | None = declare_field(
        "The user whose password is set. Defaults to the caller.", default=None
    )
    password: str = declare_field(f"At least {passwords.MIN_PASSWORD_LENGTH} characters.")
    current_password: str | None = declare_field(
        "Required to replace the caller's own password.", default=None
    )


@declare_output_type
class CredentialPayload(Payload):
    """The result of revoking a token or an API key."""

    credential: Credential | None = declare_field(
        "Its current state. Null if the mutation failed.", default=None
    )
    revoked_credentials: list[Credential] = declare_field(
        "The tokens and API keys that were created with it, and are now also revoked.", default=()
    )


KeepDerived = Annotated[
    bool,
    declare_argument(
        "Keep the tokens and API keys created with it, as when rotating one that has not leaked."
    ),
]


def _build_revoke_payload(revoked: credentials.RevocationResult) -> CredentialPayload:
    return CredentialPayload(
        credential=build_credential(revoked.credential),
        revoked_credentials=[*map(build_credential, revoked.derived)],
    )


@declare_output_type
class CredentialCreatePayload(Payload):
    """The result of creating a token or an API key."""

    credential: Credential | None = declare_field("Null if the mutation failed.", default=None)
    secret: str | None = declare_field(
        "The value to send as the credential. It is returned only once.", default=None
    )


def _build_create_payload(issued: credentials.IssuedCredential) -> CredentialCreatePayload:
    return CredentialCreatePayload(
        credential=build_credential(issued.credential), secret=issued.secret
    )


@declare_output_type
class Query:
    """Credentials."""

    @query
    async def viewer(self, info: Info) -> Viewer:
        """The authenticated caller."""
        return await _read_viewer(info.context.actor)

    @query
    async def tokens(
        self,
        info: Info,
        user_id: Annotated[
            ID | None, declare_argument("The tokens' user. Defaults to the caller.")
        ] = None,
        first: First = PAGE_SIZE,
        after: After = None,
    ) -> Connection[Credential]:
        """A user's tokens, newest first. Another user's require `workflows.managePeople`."""
        request = build_page_request(info, first, after)
        page = await credentials.list_tokens(info.context.actor, request, user_id)
        return build_connection(page, build_credential)

    @query
    async def api_keys(
        self, info: Info, first: First = PAGE_SIZE, after: After = None
    ) -> Connection[Credential]:
        """API keys, newest first. Requires `workflows.managePeople`."""
        page = await credentials.list_api_keys(
            info.context.actor, build_page_request(info, first, after)
        )
        return build_connection(page, build_credential)


@declare_output_type
class Mutation:
    """Credentials."""

    @mutation
    async def password_set(
        self, info: Info, input: Annotated[PasswordInput, declare_argument("The password.")]
    ) -> UserPayload:
        """Set a password, and end that user's other sessions.

        For another user, requires `workflows.managePeople`.
        """
        context = info.context
        row = await passwords.set_password(
            context.runtime, context.actor, input.user_id, input.password, input.current_password
        )
        return UserPayload(user=build_user(row))

    @mutation
    async def token_create(
        self, info: Info, input: Annotated[TokenCreateInput, declare_argument("The token.")]
    ) -> CredentialCreatePayload:
        """Create a token. For another user, requires `workflows.managePeople`."""
        context = info.context
        return _build_create_payload(
            await credentials.create_token(
                context.runtime, context.actor, input.user_id, input.name, input.expires_at
            )
        )

    @mutation
    async def token_revoke(
        self,
        info: Info,
        id: Annotated[ID, declare_argument("The token's id.")],
        keep_derived: KeepDerived = False,
    ) -> CredentialPayload:
        """Revoke a token, and end its subscriptions and sessions.

        The tokens and API keys that were created with it are revoked too.
        """
        context = info.context
        return _build_revoke_payload(
            await credentials.revoke_token(
                context.runtime, context.actor, id, keep_derived=keep_derived
            )
        )

    @mutation
    async def api_key_create(
        self, info: Info, input: Annotated[ApiKeyCreateInput, declare_argument("The key.")]
    ) -> CredentialCreatePayload:
        """Create an API key. Requires `workflows.managePeople` and every permission of its role."""
        context = info.context
        return _build_create_payload(
            await credentials.create_api_key(
                context.runtime, context.actor, input.role, input.name, input.expires_at
            )
        )

    @mutation
    async def api_key_revoke(
        self,
        info: Info,
        id: Annotated[ID, declare_argument("The key's id.")],
        keep_derived: KeepDerived = False,
    ) -> CredentialPayload:
        """Revoke an API key, its subscriptions, and the tokens and keys created with it."""
        context = info.context
        return _build_revoke_payload(
            await credentials.revoke_api_key(
                context.runtime, context.actor, id, keep_derived=keep_derived
            )
        )


@declare_output_type
class Subscription:
    """The caller."""

    @subscription
    async def viewer(self, info: Info) -> AsyncGenerator[Viewer]:
        """The caller: sent immediately, and again whenever their profile, permissions or delegation
        change.
        """
        context = info.context

        async def read_snapshot(caller: actors.Actor) -> tuple[Viewer, object]:
            viewer = await _read_viewer(caller)
            return viewer, (viewer, await load_delegation(context, caller.id))

        async with aclosing(
            watch_snapshots(context.runtime, context.refresh_actor, read_snapshot)
        ) as snapshots:
            async for snapshot in snapshots:
                yield snapshot
