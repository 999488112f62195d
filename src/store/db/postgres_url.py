"""Translates a libpq connection URL into arguments for `asyncpg.connect`.

libpq parses the URL. asyncpg would send a parameter that it lacks to the server as a setting.
"""

import configparser
import os
import re
import ssl
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict

from waypost.settings import SetupError

DEFAULT_CONNECT_TIMEOUT_SECONDS = 3

_ASYNCPG_PARAMETERS = (
    "dbname",
    "gsslib",
    "krbsrvname",
    "passfile",
    "password",
    "service",
    "ssl_max_protocol_version",
    "ssl_min_protocol_version",
    "sslcert",
    "sslcrl",
    "sslkey",
    "sslmode",
    "sslnegotiation",
    "sslpassword",
    "sslrootcert",
    "target_session_attrs",
    "user",
)
# asyncpg has no such parameters, but these values describe what it does.
_COMPATIBLE_VALUES = {
    "channel_binding": ("disable", "prefer"),
    "client_encoding": ("auto", "utf8", "utf-8"),
    "gssdelegation": ("0",),
    "gssencmode": ("disable", "prefer"),
    "keepalives": ("0", "1"),
    "load_balance_hosts": ("disable",),
    "sslcertmode": ("allow",),
    "sslcompression": ("0",),
    "sslsni": ("1",),
}
# asyncpg does not expose its socket, so these apply to the server's end of the connection.
_TCP_SETTINGS = {
    "keepalives_count": "tcp_keepalives_count",
    "keepalives_idle": "tcp_keepalives_idle",
    "keepalives_interval": "tcp_keepalives_interval",
    "tcp_user_timeout": "tcp_user_timeout",
}
# asyncpg reads the other PG* variables itself.
_ENVIRONMENT_VARIABLES = {
    "connect_timeout": "PGCONNECT_TIMEOUT",
    "sslcert": "PGSSLCERT",
    "sslcrl": "PGSSLCRL",
    "sslkey": "PGSSLKEY",
    "sslmode": "PGSSLMODE",
    "sslrootcert": "PGSSLROOTCERT",
}
_UNKNOWN_PARAMETER = re.compile(r'invalid URI query parameter: "([\w.-]+)"')


@dataclass(frozen=True, slots=True)
class PostgresHost:
    """None selects the default from the environment or the service file."""

    name: str | None
    port: int | None

    def __str__(self) -> str:
        return f"{self.name or 'the default host'}{f', port {self.port}' if self.port else ''}"


@dataclass(frozen=True, slots=True, repr=False)
class PostgresUrl:
    hosts: tuple[PostgresHost, ...]
    # For each host. None means no limit.
    connect_timeout_seconds: int | None
    application_name: str
    # Sent in the startup packet, and applied after connecting, respectively.
    startup_settings: dict[str, str]
    session_settings: dict[str, str]
    # `dsn` and `ssl` for `asyncpg.connect`.
    connect_arguments: dict[str, Any]


def parse_postgres_url(url: str) -> PostgresUrl:
    """Raises SetupError, naming the parameter, if the URL cannot be honoured."""
    parameters = _parse_parameters(url)
    if "service" in parameters:
        _require_service(parameters["service"])
    else:
        for name, variable in _ENVIRONMENT_VARIABLES.items():
            if value := os.environ.get(variable):
                parameters.setdefault(name, value)

    hosts = _pop_hosts(parameters)
    timeout = _parse_integer(
        "connect_timeout", parameters.pop("connect_timeout", str(DEFAULT_CONNECT_TIMEOUT_SECONDS))
    )
    fallback_name = parameters.pop("fallback_application_name", "waypost")
    application_name = parameters.pop("application_name", fallback_name)
    startup_settings = {"options": parameters.pop("options")} if "options" in parameters else {}
    session_settings = {
        setting: str(_parse_integer(name, parameters.pop(name)))
        for name, setting in _TCP_SETTINGS.items()
        if name in parameters
    }
    query = {name: parameters.pop(name) for name in _ASYNCPG_PARAMETERS if name in parameters}
    for name, value in parameters.items():
        _require_compatible_value(name, value)
    return PostgresUrl(
        hosts,
        timeout if timeout > 0 else None,
        application_name,
        startup_settings,
        session_settings,
        {"dsn": f"postgresql://?{urlencode(query)}", "ssl": _build_system_tls_context(query)},
    )


def _parse_parameters(url: str) -> dict[str, str]:
    try:
        return {name: str(value) for name, value in conninfo_to_dict(url).items() if value}
    except ProgrammingError as error:
        if unknown := _UNKNOWN_PARAMETER.match(str(error)):
            raise _build_url_error(
                f"`{unknown[1]}` is not a libpq connection parameter. "
                "Write a server setting as `options=-c%20name%3Dvalue`."
            ) from None
        # libpq quotes the URL or a part of it, which can be the password.
        reason = re.sub(r'(?<=: )".*"|(?<=found in )".*"', '"…"', str(error).strip(), flags=re.S)
        raise _build_url_error(f"{reason}. Percent-encode special characters.") from None
    except UnicodeError:
        raise _build_url_error("a percent-encoded value is not valid UTF-8.") from None


def _require_service(name: str) -> None:
    """Raises SetupError if service `name` is undefined; asyncpg would silently use defaults."""
    # Unlike `Path.expanduser`, this does not raise for a user without a home directory.
    default_path = os.path.expanduser("~/.pg_service.conf")  # noqa: PTH111
    path = os.environ.get("PGSERVICEFILE") or default_path
    services = configparser.ConfigParser()
    try:
        services.read(path)
    except configparser.Error, UnicodeError:
        # The parser's message quotes a line, which can be the password.
        raise _build_url_error(f"`service` is read from {path}, which is not valid INI.") from None
    if not services.has_section(name):
        raise _build_url_error(f"`service={name}` is not defined in {path}.")


def _pop_hosts(parameters: dict[str, str]) -> tuple[PostgresHost, ...]:
    if "host" in parameters and "hostaddr" in parameters:
        raise _build_url_error("`hostaddr` is not supported together with `host`.")
    host_names = (parameters.pop("host", "") or parameters.pop("hostaddr", "")).split(",")
    ports = [
        _parse_integer("port", port) if port else None
        for port in parameters.pop("port", "").split(",")
    ]
    if any(port is not None and not 0 < port < 2**16 for port in ports):
        raise _build_url_error("`port` must be between 1 and 65535.")
    if len(ports) not in (1, len(host_names)):
        raise _build_url_error(f"`port` has {len(ports)} values, but `host` has {len(host_names)}.")
    if any("@" in name for name in host_names):
        raise _build_url_error(
            "`host` contains `@`. Write `@` in a user name or password as `%40`."
        )
    return tuple(
        PostgresHost(name or None, ports[index % len(ports)])
        for index, name in enumerate(host_names)
    )


def _parse_integer(name: str, value: str) -> int:
    try:
        return int(value)
    except ValueError:
        # The value is omitted: with an unencoded `/` in the password, `port` holds a part of it.
        raise _build_url_error(f"`{name}` must be an integer.") from None


def _require_compatible_value(name: str, value: str) -> None:
    compatible_values = _COMPATIBLE_VALUES.get(name, ())
    if value.lower() in compatible_values:
        return
    if not compatible_values:
        raise _build_url_error(f"`{name}` is not supported. Remove it.")
    message = f"`{name}={value}` is not supported. Remove it, or use `{compatible_values[0]}`."
    if name == "channel_binding":
        message += " `sslmode=verify-full` authenticates the server by its certificate instead."
    raise _build_url_error(message)


def _build_system_tls_context(parameters: dict[str, str]) -> ssl.SSLContext | None:
    """Returns None unless the system's certificate authorities verify the server."""
    ssl_mode, root_file = parameters.get("sslmode"), parameters.get("sslrootcert")
    for name in ("sslrootcert", "sslcert", "sslkey", "sslcrl"):
        path = parameters.get(name, "system")
        if path != "system" and ssl_mode != "disable" and not os.access(path, os.R_OK):
            raise _build_url_error(f"`{name}` names {path}, which is not a readable file.")
    has_root_file = bool(root_file or _find_default_file("root.crt"))
    if root_file == "system" and ssl_mode not in (None, "verify-full"):
        raise _build_url_error(
            f"`sslrootcert=system` requires `sslmode=verify-full`, not `{ssl_mode}`."
        )
    if ssl_mode == "verify-ca" and not has_root_file:
        raise _build_url_error("`sslmode=verify-ca` requires a file in `sslrootcert`.")
    if root_file != "system" and (has_root_file or ssl_mode != "verify-full"):
        return None

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_default_certs()
    context.set_alpn_protocols(["postgresql"])
    try:
        if crl_file := parameters.get("sslcrl") or _find_default_file("root.crl"):
            context.load_verify_locations(crl_file)
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
        if certificate_file := parameters.get("sslcert") or _find_default_file("postgresql.crt"):
            key_file = parameters.get("sslkey") or _find_default_file("postgresql.key")
            context.load_cert_chain(certificate_file, key_file, parameters.get("sslpassword", ""))
    except OSError as error:
        raise _build_url_error(
            f"`sslcert`, `sslkey` or `sslcrl` cannot be loaded: {error}"
        ) from None
    if version := _parse_tls_version(parameters, "ssl_min_protocol_version"):
        context.minimum_version = version
    if version := _parse_tls_version(parameters, "ssl_max_protocol_version"):
        context.maximum_version = version
    return context


def _parse_tls_version(parameters: dict[str, str], name: str) -> ssl.TLSVersion | None:
    try:
        return ssl.TLSVersion[parameters[name].replace(".", "_")] if name in parameters else None
    except KeyError:
        raise _build_url_error(f"`{name}` must be a TLS version such as TLSv1.3.") from None


def _find_default_file(filename: str) -> str | None:
    """Returns the path of a file in libpq's `~/.postgresql`, if it is readable."""
    try:
        path = Path.home() / ".postgresql" / filename
    except RuntimeError:
        # A container's user may have no home directory.
        return None
    return str(path) if os.access(path, os.R_OK) else None


def _build_url_error(message: str) -> SetupError:
    return SetupError(f"WAYPOST_DATABASE_URL: {message}")
