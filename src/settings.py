"""The settings. Each is read from the environment variable `WAYPOST_<NAME IN UPPER CASE>`."""

import dataclasses
import re
from functools import cached_property
from pathlib import Path
from typing import Literal

from pydantic import Field, SecretStr, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from waypost.engine.core.limits import Limits

_DEFAULT_LIMITS = Limits()


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="WAYPOST_", env_ignore_empty=True)

    data_dir: Path = Field(
        Path("waypost-data"), description="Holds the SQLite file and the encryption key."
    )
    database_url: SecretStr | None = Field(
        None, description="A `postgresql://` URL. Without it, Waypost runs on SQLite."
    )
    database_connections: int = Field(
        10, ge=2, description="The size of each of a process's two Postgres connection pools."
    )
    admin_token: SecretStr | None = Field(
        None,
        min_length=16,
        description="A credential of the first tenant's administrator, of 16 characters or more.",
    )
    public_url: str | None = Field(
        None, description="The external base URL, for links in mail and for webhook URLs."
    )
    actions: str = Field(
        "", description="Modules that define actions and listeners, separated by commas."
    )
    outbound_allow: str = Field(
        "", description="Non-public hosts and networks that calls may reach, separated by commas."
    )
    smtp_url: SecretStr | None = Field(
        None, description="`smtp://` or `smtps://`, with any user and password. Turns mail on."
    )
    mail_from: str = Field("waypost@localhost", description="The sender of all mail.")
    secret_key: SecretStr | None = Field(
        None,
        description="Encrypts secrets; while rotating, the new key, a comma and the old one. "
        "Without it, a key is generated and stored in the data directory.",
    )
    session_hours: float = Field(12, gt=0, description="The lifetime of a session.")
    oidc_issuer: str | None = Field(None, description="The OpenID Connect provider's issuer URL.")
    oidc_client_id: str | None = Field(None, description="Waypost's client id at that provider.")
    oidc_client_secret: SecretStr | None = Field(None, description="The OIDC client secret.")
    oidc_tenant: str = Field("default", description="The tenant that single sign-on is for.")
    attachment_types: str = Field(
        "",
        description="File extensions to accept, separated by commas. Empty: all but executables.",
    )
    clamd_address: str | None = Field(
        None, description="`host:port` or a socket's path. A file is then held until scanned clean."
    )
    event_keep_hours: float = Field(
        24, ge=0, description="How long an event is kept for steps that start waiting later."
    )
    retention_days: float | None = Field(
        None, gt=0, description="Delete completed and cancelled instances after this long."
    )
    concurrency: int = Field(200, ge=2, description="How many calls a worker makes at once.")
    drain_seconds: float = Field(
        20, ge=0, description="How long a stopping process waits for calls in flight."
    )
    debug: bool = Field(False, description="Log every activity, and each step's data and duration.")
    log_format: Literal["text", "json"] = Field("text", description="`text` or `json` lines.")

    max_data_bytes: int = Field(
        _DEFAULT_LIMITS.max_data_bytes,
        gt=0,
        description="The size of trigger data or of a step's output.",
    )
    max_instance_bytes: int = Field(
        _DEFAULT_LIMITS.max_instance_bytes,
        gt=0,
        description="The total size of one instance's data.",
    )
    max_nesting: int = Field(
        _DEFAULT_LIMITS.max_nesting,
        gt=0,
        le=200,
        description="Levels of lists and objects in data.",
    )
    max_steps: int = Field(_DEFAULT_LIMITS.max_steps, gt=0, description="Steps in a template.")
    max_visits: int = Field(
        _DEFAULT_LIMITS.max_visits, gt=0, description="Step visits in an instance."
    )
    max_items: int = Field(
        _DEFAULT_LIMITS.max_items, gt=0, description="Items in a `FOR_EACH` list."
    )
    max_crashes: int = Field(
        _DEFAULT_LIMITS.max_crashes,
        gt=0,
        description="Worker crashes during one call before it fails.",
    )
    max_depth: int = Field(
        10, gt=0, description="Instances in a chain of sub-workflows or of events."
    )
    max_open_per_user: int = Field(
        100, gt=0, description="Unfinished instances that one user started manually."
    )
    max_attachment_bytes: int = Field(25 * 2**20, gt=0, description="The size of an uploaded file.")
    max_unused_uploads: int = Field(
        200, gt=0, description="One user's uploads that are not attached to an instance."
    )
    max_triggers_per_minute: int = Field(
        60_000, gt=0, description="REST starts by one API key or webhook URL, on one server."
    )
    max_page_size: int = Field(200, gt=0, description="Rows in a page of any list.")
    max_query_depth: int = Field(15, gt=0, description="Levels of fields in a GraphQL operation.")
    max_query_cost: int = Field(
        500_000, gt=0, description="Fields that an operation could return, with all pages full."
    )
    max_query_aliases: int = Field(50, gt=0, description="Aliases in a GraphQL operation.")
    max_subscriptions: int = Field(100, gt=0, description="Open operations on one WebSocket.")
    client_timeout_seconds: float = Field(
        30, gt=0, description="How long a client may take to send a request or accept a message."
    )

    @field_validator("database_url")
    @classmethod
    def _validate_database_url(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not url.get_secret_value().startswith(("postgresql://", "postgres://")):
            raise ValueError("it must start with postgresql://; leave it unset for SQLite")
        return url

    @field_validator("public_url", "oidc_issuer")
    @classmethod
    def _validate_http_url(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(r"https?://[^\s/?#][^\s?#]*", url):
            raise ValueError("it must be an absolute URL, such as https://example.com")
        return url

    @field_validator("oidc_client_id")
    @classmethod
    def _validate_oidc_client_id(cls, client_id: str | None, info: ValidationInfo) -> str | None:
        if info.data.get("oidc_issuer") and not client_id:
            raise ValueError("it is required when WAYPOST_OIDC_ISSUER is set")
        return client_id

    @field_validator("clamd_address")
    @classmethod
    def _validate_socket_address(cls, address: str | None) -> str | None:
        if address and not re.fullmatch(r"[^\s/]+:\d{1,5}|[^:]*/.*", address):
            raise ValueError("it must look like clamd:3310 or /run/clamav/clamd.ctl")
        return address

    @cached_property
    def limits(self) -> Limits:
        return Limits(
            **{field.name: getattr(self, field.name) for field in dataclasses.fields(Limits)}
        )

    @property
    def max_request_bytes(self) -> int:
        """Allows for `max_data_bytes` with every character escaped, plus the request envelope."""
        return 4 * self.max_data_bytes

    @property
    def sqlite_file(self) -> Path:
        return self.data_dir / "waypost.db"


def get_secret_value(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None


class SetupError(Exception):
    """The configuration prevents startup. The message tells the operator how to fix it."""
