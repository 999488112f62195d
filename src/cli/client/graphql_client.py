"""A synchronous GraphQL client for the commands that call a running server."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any
lazy from http.client import HTTPException, InvalidURL
lazy from urllib.error import HTTPError
lazy from urllib.request import Request, urlopen

import typer

from waypost.cli.support.command_helpers import exit_with_error
from waypost.cli.support.output import escape_terminal_text
lazy from waypost.engine.core.json_values import decode_json, encode_json

DEFAULT_URL = "http://127.0.0.1:8000"
# Must exceed the interval between an event stream's heartbeats.
TIMEOUT_SECONDS = 30
USER_ERRORS = "userErrors { code message field }"

Url = Annotated[str, typer.Option("--url", envvar="WAYPOST_URL", help="The server's base URL.")]
Token = Annotated[
    str | None, typer.Option("--token", envvar="WAYPOST_TOKEN", help="Your token, or an API key.")
]


class ServerUnreachableError(Exception):
    """A retryable error: the server or its database is unavailable, or a stream was closed."""


class GraphQLClient:
    """Each method prints the error and exits if the server rejects the request."""

    def __init__(self, url: str, token: str | None) -> None:
        url = url.strip().rstrip("/").removesuffix("/graphql")
        if not re.match(r"https?://", url, re.IGNORECASE):
            exit_with_error(f"The URL must start with http:// or https://, as in {DEFAULT_URL}.")
        if not (token and re.fullmatch(r"[ -~]+", token.strip())):
            exit_with_error("Set WAYPOST_TOKEN, or pass --token, to your token or an API key.")
        self.url = url
        self._token = token.strip()

    def execute_query(self, query: str, /, **variables: Any) -> Any:
        """Returns the value of the operation's single root field."""
        try:
            return self.try_query(query, **variables)
        except ServerUnreachableError as error:
            exit_with_error(str(error))

    def try_query(self, query: str, /, **variables: Any) -> Any:
        """Like `execute_query`, but raises ServerUnreachableError instead of exiting."""
        with self._post_operation(query, variables, "application/json") as response:
            return self._parse_response(response.read())

    def execute_mutation(self, mutation: str, /, **variables: Any) -> Any:
        """Returns the payload, or exits on `userErrors`. `mutation` must select `USER_ERRORS`."""
        payload = self.execute_query(mutation, **variables)
        if errors := payload.pop("userErrors"):
            exit_with_error("\n".join(map(_format_error, errors)))
        return payload

    def iter_nodes(self, query: str, /, **variables: Any) -> Iterator[Any]:
        """Yields every node of a connection. `query` must take `$after` and select `pageInfo`."""
        after = None
        while True:
            page = self.execute_query(query, after=after, **variables)
            while "nodes" not in page:
                (page,) = page.values()
            yield from page["nodes"]
            if not page["pageInfo"]["hasNextPage"]:
                return
            after = page["pageInfo"]["endCursor"]

    def iter_subscription(self, subscription: str, /, **variables: Any) -> Iterator[Any]:
        """Yields each event's value. Raises ServerUnreachableError if the stream ends early."""
        with self._post_operation(subscription, variables, "text/event-stream") as response:
            for line in response:
                if line == b"event: complete\n":
                    return
                if line.startswith(b"data: ") and line.endswith(b"\n"):
                    yield self._parse_response(line.removeprefix(b"data: "))
        raise ServerUnreachableError(f"{self.url} closed the connection.")

    @contextmanager
    def _post_operation(self, query: str, variables: dict[str, Any], accept: str) -> Iterator[Any]:
        try:
            body = encode_json({"query": query, "variables": variables})
        except UnicodeEncodeError as error:
            exit_with_error(f"An argument is not valid Unicode text: {error.reason}.")
        try:
            headers = {"Content-Type": "application/json", "Accept": accept}
            request = Request(f"{self.url}/graphql", body, headers)
            # A redirect must not carry the token to another host.
            request.add_unredirected_header("Authorization", f"Bearer {self._token}")
            with urlopen(request, timeout=TIMEOUT_SECONDS) as response:
                yield response
        except HTTPError as error:
            if error.code in (502, 503, 504):
                raise ServerUnreachableError(
                    f"{self.url} is not available ({error.code})."
                ) from None
            self._parse_response(error.read())
            exit_with_error(f"{self.url} returned HTTP status {error.code}.")
        except (InvalidURL, ValueError) as error:
            exit_with_error(f"{self.url} is not a valid URL: {error}")
        except (OSError, HTTPException) as error:
            reason = getattr(error, "reason", error)
            raise ServerUnreachableError(f"Can't reach Waypost at {self.url}: {reason}") from None

    def _parse_response(self, body: bytes) -> Any:
        try:
            result = decode_json(body)
            errors = [error | error.get("extensions", {}) for error in result.get("errors", ())]
            message = "\n".join(map(_format_error, errors))
            (value,) = [None] if errors else result["data"].values()
        except ValueError, KeyError, AttributeError, TypeError:
            exit_with_error(f"The server at {self.url}/graphql is not Waypost. Check WAYPOST_URL.")
        if any(error.get("code") in ("UNAVAILABLE", "SLOW_CONSUMER") for error in errors):
            raise ServerUnreachableError(message)
        if errors:
            exit_with_error(message)
        return value


def _format_error(error: dict[str, Any]) -> str:
    field = ".".join(error.get("field") or ())
    return escape_terminal_text(
        ": ".join(filter(None, (error.get("code"), field, error["message"])))
    )
