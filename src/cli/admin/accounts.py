"""`waypost admin`: setup, account recovery and key rotation, directly on the database."""

from collections.abc import Awaitable, Callable
from typing import Annotated

import typer

from waypost.cli.support.command_helpers import exit_with_error, load_settings, run_async
lazy from waypost.services.bootstrap import open_runtime
lazy from waypost.services.core.runtime import Runtime
lazy from waypost.services.core.validation import parse_email, parse_name
lazy from waypost.services.identity import account_recovery, installation
lazy from waypost.services.secrets import rotation
lazy from waypost.services.secrets.keys import EncryptionKey

Email = Annotated[
    str | None, typer.Argument(help="The user's email. Default: the first active administrator.")
]
TenantName = Annotated[str | None, typer.Option(help="The tenant. By default, the first.")]

app = typer.Typer()
admin = typer.Typer(no_args_is_help=True, help="Set up and recover, directly on the database.")
app.add_typer(admin, name="admin")


def _run_with_runtime[Result](
    operation: Callable[[Runtime], Awaitable[Result]], *, allow_create: bool = False
) -> Result:
    settings = load_settings()
    if not (allow_create or settings.database_url or settings.sqlite_file.exists()):
        exit_with_error(
            f"There is no database at {settings.sqlite_file}. "
            "Set WAYPOST_DATA_DIR or WAYPOST_DATABASE_URL as for `waypost serve`."
        )

    async def run_operation() -> Result:
        async with open_runtime(settings) as runtime:
            return await operation(runtime)

    return run_async(run_operation())


@admin.command()
def setup(
    email: Annotated[str, typer.Argument(help="The administrator's address.")],
    name: Annotated[str, typer.Option(help="The administrator's name.")] = "Administrator",
) -> None:
    """Create the database and the first administrator, and print their token."""

    async def create_tenant(runtime: Runtime) -> str | None:
        return await installation.create_first_tenant(runtime, parse_email(email), parse_name(name))

    secret = _run_with_runtime(create_tenant, allow_create=True)
    print(
        secret
        or exit_with_error("Waypost is already set up. `waypost admin token` prints a new token.")
    )


@admin.command()
def token(email: Email = None, tenant: TenantName = None) -> None:
    """Print a new token for a user who is locked out."""
    user, secret = _run_with_runtime(
        lambda runtime: account_recovery.create_recovery_token(runtime, tenant, email)
    )
    typer.echo(f"A new token for {user.email}, shown only this once:", err=True)
    print(secret)


@admin.command()
def reset_password(email: Email = None, tenant: TenantName = None) -> None:
    """Prompt for a user's new password, end their sessions, and reset sign-in throttling."""
    password = typer.prompt("New password", hide_input=True, confirmation_prompt=True)
    user = _run_with_runtime(
        lambda runtime: account_recovery.reset_password(runtime, tenant, email, password)
    )
    print(f"{user.email} can sign in with the new password.")


@admin.command()
def reactivate(
    email: Annotated[str, typer.Argument(help="The user's email.")], tenant: TenantName = None
) -> None:
    """Reactivate a user."""
    user = _run_with_runtime(
        lambda runtime: account_recovery.reactivate_user(runtime, tenant, email)
    )
    print(f"{user.email} is active.")


@admin.command()
def generate_key() -> None:
    """Print a new value for WAYPOST_SECRET_KEY."""
    print(EncryptionKey.generate_key().text)


@admin.command()
def rotate_key(
    lost: Annotated[
        bool, typer.Option("--lost", help="The old key is lost: delete every stored secret.")
    ] = False,
) -> None:
    """Encrypt all secrets with a new key: the first in WAYPOST_SECRET_KEY, or a generated one."""
    if lost:
        typer.confirm("Delete the secrets of every tenant?", abort=True)
    secret_count = _run_with_runtime(lambda runtime: rotation.rotate_key(runtime, lost=lost))
    print(
        f"The new key is in use. Secrets {'deleted' if lost else 're-encrypted'}: {secret_count}."
    )
