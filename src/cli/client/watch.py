"""Streams an instance's activity log, resuming after a disconnect without gaps or duplicates."""

import sys
import time
from collections.abc import Iterator
from typing import Any

import typer
lazy from rich.console import Console, RenderableType
lazy from rich.live import Live
lazy from rich.progress_bar import ProgressBar
lazy from rich.table import Table
lazy from rich.text import Text

from waypost.cli.client.graphql_client import GraphQLClient, ServerUnreachableError
from waypost.cli.support.command_helpers import exit_with_error
from waypost.cli.support.output import escape_terminal_text, format_local_time, print_json
lazy from waypost.engine.state.records import ENDED_STATUSES

INITIAL_DELAY_SECONDS = 0.25
MAX_DELAY_SECONDS = 5

_STATUS_QUERY = """query($id: ID!) { instance(id: $id) {
    status progress lastSequence errorCode errorMessage waitingOn { kind stepId until } } }"""
_EVENTS_SUBSCRIPTION = """subscription($id: ID!, $after: Int) {
    instanceEvents(instanceId: $id, after: $after) {
    sequence action at stepId stepExecutionId actor { id name } details } }"""

Json = dict[str, Any]


def watch_instance(client: GraphQLClient, id: str, after: int, as_json: bool) -> None:
    console = Console(quiet=as_json)
    instance = client.execute_query(_STATUS_QUERY, id=id) or exit_with_error(
        "There is no such instance."
    )
    initial_instance, after = instance, min(after, instance["lastSequence"])
    with Live(
        _render_progress(instance), console=console, transient=True, auto_refresh=False
    ) as live:
        for event, instance in _iter_activities(client, id, after, initial_instance):
            if event and as_json:
                print_json(event)
            elif event:
                console.print(Text(_format_event(event)), soft_wrap=True)
            live.update(_render_progress(instance), refresh=True)
    summary_parts = (instance["status"], instance["errorCode"], instance["errorMessage"])
    console.print(
        Text(escape_terminal_text(": ".join(filter(None, summary_parts)))), soft_wrap=True
    )
    if instance["status"] != "COMPLETED":
        raise typer.Exit(1)


def _iter_activities(
    client: GraphQLClient, id: str, last_sequence: int, instance: Json
) -> Iterator[tuple[Json | None, Json]]:
    """Yields each activity with an instance snapshot that is at least as recent as the activity."""

    def fetch_status() -> Json:
        latest: Json = client.try_query(_STATUS_QUERY, id=id) or exit_with_error(
            "The instance no longer exists."
        )
        return latest

    def is_complete() -> bool:
        return instance["status"] in ENDED_STATUSES and last_sequence >= instance["lastSequence"]

    delay_seconds = 0.0
    while not is_complete():
        try:
            for event in client.iter_subscription(_EVENTS_SUBSCRIPTION, id=id, after=last_sequence):
                if event["sequence"] > instance["lastSequence"]:
                    instance = fetch_status()
                last_sequence, delay_seconds = event["sequence"], 0
                yield event, instance
                if is_complete():
                    return
            instance = fetch_status()
            yield None, instance
        except ServerUnreachableError as error:
            if not delay_seconds:
                print(escape_terminal_text(f"{error} Trying again."), file=sys.stderr)
            delay_seconds = min(2 * delay_seconds or INITIAL_DELAY_SECONDS, MAX_DELAY_SECONDS)
            time.sleep(delay_seconds)


def _format_event(event: Json) -> str:
    details = event["details"] or {}
    parts = (
        f"{event['sequence']:>3}",
        format_local_time(event["at"]),
        event["action"].replace("_", " ").capitalize(),
        event["stepId"],
        event["actor"] and f"by {event['actor']['name']}",
        *(details.get(key) for key in ("code", "comment", "reason")),
    )
    return "  ".join(escape_terminal_text(part) for part in parts if part)


def _render_progress(instance: Json) -> RenderableType:
    waits = ", ".join(map(_format_wait, instance["waitingOn"][:5]))
    label = f"{instance['progress']:.0%} {instance['status']}" + (f": {waits}" if waits else "")
    row = Table.grid(padding=(0, 1))
    row.add_row(ProgressBar(1, instance["progress"], width=20), Text(escape_terminal_text(label)))
    return row


def _format_wait(wait: Json) -> str:
    until = wait["until"] and f"until {format_local_time(wait['until'])}"
    return " ".join(filter(None, (wait["kind"].lower(), wait["stepId"], until)))
