"""A `waypost serve` subprocess, and an authenticated GraphQL client for it."""

import asyncio
import os
import re
import secrets
import sys
import tempfile
from base64 import urlsafe_b64encode
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import msgspec
import psutil

WAYPOST_EXECUTABLE = Path(sys.executable).with_name("waypost")
SECRET_KEY = urlsafe_b64encode(os.urandom(32)).decode()
USER_ERRORS = "userErrors { code message }"


class Server:
    def __init__(self, http, environment):
        self.http = http
        self.environment = environment
        self.tokens = {"admin": environment["WAYPOST_ADMIN_TOKEN"]}
        self.ids = {}
        self.data_dir = Path(environment["WAYPOST_DATA_DIR"])

    async def start(self):
        command = (WAYPOST_EXECUTABLE, "serve", "--port", "0")
        self._child = await asyncio.create_subprocess_exec(
            *command, env=self.environment, stdout=asyncio.subprocess.PIPE
        )
        self.process = psutil.Process(self._child.pid)
        self.url = re.search(r"http://[\d.:]+", (await self._child.stdout.readline()).decode())[0]

    async def stop(self):
        if self._child.returncode is None:
            self._child.terminate()
            await self._child.wait()

    def get_headers(self, user):
        return {"Authorization": f"Bearer {self.tokens[user]}", "Content-Type": "application/json"}

    async def execute_query(self, query, user="admin", /, **variables):
        """Returns the only root field's value. Raises RuntimeError on `errors` or `userErrors`."""
        body = msgspec.json.encode({"query": query, "variables": variables})
        async with self.http.post(
            f"{self.url}/graphql", data=body, headers=self.get_headers(user)
        ) as response:
            result = msgspec.json.decode(await response.read())
        (value,) = (result.get("data") or {"": None}).values()
        if "errors" in result or (isinstance(value, dict) and value.get("userErrors")):
            raise RuntimeError(f"{query} returned {result}")
        return value

    async def execute_mutation(self, name, input_type, selection, input):
        field = f"{name}(input: $input) {{ {selection} {USER_ERRORS} }}"
        return await self.execute_query(
            f"mutation($input: {input_type}!) {{ {field} }}", input=input
        )

    async def create_user(self, email, name):
        input = {"email": email, "name": name, "roles": ["member"]}
        payload = await self.execute_mutation("userCreate", "UserCreateInput", "user { id }", input)
        return payload["user"]["id"]

    async def add_member(self, name):
        """Creates a user with a token, and stores both under `name`."""
        self.ids[name] = await self.create_user(f"{name}@example.com", name)
        input = {"userId": self.ids[name], "name": "benchmark"}
        payload = await self.execute_mutation("tokenCreate", "TokenCreateInput", "secret", input)
        self.tokens[name] = payload["secret"]

    async def publish_template(self, name, steps, **keys):
        input = {"definition": {"name": name, "steps": steps, **keys}}
        payload = await self.execute_mutation(
            "templateCreate", "TemplateInput", "template { id }", input
        )
        template_id = payload["template"]["id"]
        query = f"mutation($id: ID!) {{ templatePublish(id: $id) {{ {USER_ERRORS} }} }}"
        await self.execute_query(query, id=template_id)
        return template_id


@asynccontextmanager
async def run_server(database_url):
    """Uses default settings, except that it allows loopback calls and lifts the per-user limit."""
    with tempfile.TemporaryDirectory() as data_directory:
        settings = {
            "WAYPOST_DATA_DIR": data_directory,
            "WAYPOST_SECRET_KEY": SECRET_KEY,
            "WAYPOST_DATABASE_URL": database_url or "",
            "WAYPOST_ADMIN_TOKEN": secrets.token_urlsafe(),
            "WAYPOST_OUTBOUND_ALLOW": "127.0.0.1",
            "WAYPOST_MAX_OPEN_PER_USER": "10000000",
        }
        # Without cached bytecode, each startup would recompile Waypost.
        excluded_prefixes = ("WAYPOST_", "PYTHONDONTWRITEBYTECODE")
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(excluded_prefixes)
        }
        connector, cookie_jar = aiohttp.TCPConnector(limit=0), aiohttp.DummyCookieJar()
        async with aiohttp.ClientSession(connector=connector, cookie_jar=cookie_jar) as http:
            server = Server(http, environment | settings)
            try:
                await server.start()
                yield server
            finally:
                await server.stop()
