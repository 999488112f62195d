import socket
import ssl
import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from secrets import token_hex
from textwrap import dedent

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from waypost.actions import ActionContext
from waypost.actions.registry import ActionRegistry
from waypost.engine.core.errors import StepFailure
from waypost.engine.core.limits import Limits

CONTEXT = ActionContext("instance", "tenant", "step", {}, {}, 1, "key-1")
MODULE_PREAMBLE = """
import asyncio, datetime, decimal, sys, threading
from pydantic import BaseModel
from waypost.actions import ActionContext, ActionError, Event, action, listener

class Config(BaseModel):
    text: str = ""
    amount: int = 0
"""


class ActionRunner:
    """Wraps an ActionRegistry with default arguments for tests."""

    def __init__(self, modules=(), allow="127.0.0.1", smtp=None):
        limits = Limits(max_data_bytes=10_000)
        self.registry = ActionRegistry(
            modules, allow, smtp, "Waypost <waypost@example.com>", limits
        )

    async def run_action(
        self, name, /, *, secrets=None, timeout_seconds=10, context=None, **config
    ):
        context = replace(CONTEXT, **context or {})
        return await self.registry.run_action(
            name, config, context, secrets=secrets or {}, timeout_seconds=timeout_seconds
        )

    async def expect_failure(self, name, /, **options):
        with pytest.raises(StepFailure) as raised:
            await self.run_action(name, **options)
        return raised.value


@pytest.fixture
async def create_action_runner():
    runners = []

    def create_runner(*args, **options):
        runners.append(ActionRunner(*args, **options))
        return runners[-1]

    yield create_runner
    for actions in runners:
        await actions.registry.close()


@pytest.fixture
def write_module(tmp_path, monkeypatch):
    """Returns a function that writes a plugin module to the working directory and names it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def write_source(source):
        name = f"plugin_{token_hex(4)}"
        (tmp_path / f"{name}.py").write_text(MODULE_PREAMBLE + dedent(source))
        return name

    return write_source


@pytest.fixture
def closed_port():
    """A loopback port that is bound but not listening, so connections are refused."""
    with socket.socket() as bound_socket:
        bound_socket.bind(("127.0.0.1", 0))
        yield bound_socket.getsockname()[1]


@pytest.fixture
def certificate(tmp_path):
    """A server TLS context, and the path of its self-signed certificate."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string("CN=test"), timedelta(days=1)
    self_signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
    )
    pem, file = serialization.Encoding.PEM, tmp_path / "server.pem"
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    file.write_bytes(self_signed.public_bytes(pem) + private)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    return context, str(file)
