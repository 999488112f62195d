"""Implements `waypost demo`: seeds templates and users, prints their logins, and serves."""

import json
import os
import secrets
import shlex
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from waypost.cli.server.lifecycle import open_process_runtime
from waypost.cli.support.output import escape_terminal_text
from waypost.cli.support.seed import ensure_administrator, publish_document, seed_directory
from waypost.cli.templates.loader import (
    InvalidFileError,
    TemplateFile,
    TemplateLoader,
    collect_template_paths,
    find_scenario_files,
    reject_duplicate_names,
)
from waypost.engine.core.errors import UserError
from waypost.engine.core.json_values import JsonObject, dump_formatted
from waypost.engine.simulation.fake_directory import FakeDirectory, build_fake_directory
from waypost.engine.simulation.scenarios import ScenarioFile, get_default_trigger
from waypost.engine.state.records import TriggerType
from waypost.jobs.background import run_background_tasks
from waypost.schema.root import build_schema
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_transaction import open_tenant_transaction
from waypost.services.identity import credentials, installation, passwords
from waypost.services.identity.authentication import authenticate_secret
from waypost.settings import Settings, SetupError
from waypost.store.models import User
from waypost.web.app import serve_http

LOGINS_FILE_NAME = "logins.json"
START_MUTATION = (
    "mutation($input: InstanceStartInput!) { instanceStart(input: $input) "
    "{ instance { id status waitingOn { stepId kind } } userErrors { message } } }"
)

# Maps an email to that user's `password` and `token`.
Logins = dict[str, dict[str, str]]


async def serve_demo(settings: Settings, directory: Path, port: int) -> None:
    loader = TemplateLoader(settings)
    files = loader.load_templates(collect_template_paths([directory]))
    reject_duplicate_names(files)
    fake_directory = build_fake_directory(
        [file.workflow for file in files], None, loader.load_people(directory)
    )
    featured, data = _select_featured_template(loader, files)
    _claim_data_directory(settings)
    build_schema()
    async with open_process_runtime(settings) as (runtime, shutdown_event):
        admin = await ensure_administrator(runtime)
        await seed_directory(runtime, admin, fake_directory)
        template_ids = {
            file.name: await publish_document(
                runtime, admin, file.workflow.document, source=file.source.text
            )
            for file in files
        }
        logins = await _ensure_logins(runtime, admin, fake_directory)
        async with (
            run_background_tasks(runtime) as worker,
            serve_http(runtime, worker, "127.0.0.1", port) as url,
        ):
            _print_logins(fake_directory, logins, settings.data_dir / LOGINS_FILE_NAME)
            if featured:
                requester = fake_directory.members[0]
                start_input = {"templateId": template_ids[featured.name], "data": data}
                print(
                    escape_terminal_text(
                        f'Or start "{featured.name}" as {requester.name}, in another terminal:'
                    )
                )
                token = logins[requester.email]["token"]
                print(f"\n{_format_curl_command(url, token, start_input)}\n")
            print(f"Waypost is serving {url} until you press Ctrl-C.", flush=True)
            await shutdown_event.wait()


def _claim_data_directory(settings: Settings) -> None:
    """Marks `data_dir` as the demo's by creating the logins file.

    Raises SetupError for a real installation, because the demo sets and prints passwords.
    """
    logins_path = settings.data_dir / LOGINS_FILE_NAME
    if logins_path.exists():
        return
    if settings.sqlite_file.exists():
        raise SetupError(
            f"{settings.data_dir} contains a database but no {LOGINS_FILE_NAME}, so it may not be "
            "the demo's. Pass another directory as --data-dir."
        )
    try:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        _save_logins(logins_path, {})
    except OSError as error:
        raise SetupError(f"Can't write to {settings.data_dir}: {error.strerror}.") from None


async def _ensure_logins(runtime: Runtime, admin: Actor, fake_directory: FakeDirectory) -> Logins:
    logins_path = runtime.settings.data_dir / LOGINS_FILE_NAME
    try:
        logins: Logins = json.loads(logins_path.read_bytes())
    except ValueError:
        message = (
            f"{logins_path} is not valid JSON. Replace its content with {{}} to get new passwords."
        )
        raise SetupError(message) from None
    emails = [
        installation.ADMINISTRATOR_EMAIL,
        *(member.email for member in fake_directory.members),
    ]
    for user in await User.filter(tenant_id=admin.tenant_id, email__in=emails, active=True):
        try:
            await authenticate_secret(runtime, logins.get(user.email, {}).get("token"))
        except UserError:
            password = secrets.token_urlsafe(12)
            password_hash = await passwords.hash_password(runtime, password)
            async with open_tenant_transaction(runtime, admin.tenant_id, None) as transaction:
                await passwords.store_password(transaction, user, password_hash)
                issued = await credentials.add_token(transaction, user, "Demo")
            logins[user.email] = {"password": password, "token": issued.secret}
    _save_logins(logins_path, logins)
    return logins


def _save_logins(logins_path: Path, logins: Logins) -> None:
    descriptor = os.open(logins_path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
    with os.fdopen(descriptor, "w") as stream:
        json.dump(logins, stream, indent=2)


def _print_logins(fake_directory: FakeDirectory, logins: Logins, logins_path: Path) -> None:
    names_by_email = {member.email: member.name for member in fake_directory.members}
    rows = []
    for member in fake_directory.members:
        labels = ["makes requests"] if member is fake_directory.members[0] else []
        labels += [
            f"{names_by_email[report.email]}'s manager"
            for report in fake_directory.members
            if report.manager == member.email
        ]
        labels = [*labels[:1], *member.groups, *(role for role in member.roles if role != "member")]
        rows.append((member.email, ", ".join(labels)))
    rows.append((installation.ADMINISTRATOR_EMAIL, "designs templates, and sees everything"))
    width = max(len(email) for email, _ in rows)
    print("Sign in at the address below, as one of these:\n")
    for email, description in (row for row in rows if row[0] in logins):
        print(
            escape_terminal_text(
                f"  {email:{width}}  {logins[email]['password']}  {description}".rstrip()
            )
        )
    print(
        "\nThese passwords, and a token for each person, are in "
        f"{escape_terminal_text(logins_path)}.\n"
    )


def _select_featured_template(
    loader: TemplateLoader, files: Sequence[TemplateFile]
) -> tuple[TemplateFile | None, JsonObject]:
    """Returns the largest template with a manual trigger, and its first scenario's data."""
    for file in sorted(files, key=lambda file: -len(file.workflow.steps)):
        if get_default_trigger(file.workflow)[0] is not TriggerType.MANUAL:
            continue
        for path in find_scenario_files(file.source.path):
            with suppress(InvalidFileError):
                return file, loader.load_model(path, ScenarioFile)[1].scenarios[0].data or {}
        if file.workflow.trigger_form is None:
            return file, {}
    return None, {}


def _format_curl_command(url: str, token: str, start_input: JsonObject) -> str:
    body = dump_formatted({"query": START_MUTATION, "variables": {"input": start_input}}, indent=0)
    return (
        f"  curl -sS {url}/graphql -H 'Content-Type: application/json' \\\n"
        f"    -H 'Authorization: Bearer {token}' \\\n"
        f"    -d {shlex.quote(body)}"
    )
