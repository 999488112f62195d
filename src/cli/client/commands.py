"""Commands for instances and tasks. They call the GraphQL API with the token's permissions."""

import json
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from waypost.cli.client.graphql_client import DEFAULT_URL, USER_ERRORS, GraphQLClient, Token, Url
from waypost.cli.client.watch import watch_instance
from waypost.cli.support.command_helpers import exit_with_error
from waypost.cli.support.output import (
    AsJson,
    escape_terminal_text,
    format_local_time,
    print_json,
    print_table,
)
from waypost.engine.core.text import normalize_name
lazy from waypost.engine.core.json_numbers import parse_float

app = typer.Typer()

Limit = Annotated[int, typer.Option(min=1, help="The maximum number of rows.")]
TaskId = Annotated[str, typer.Argument(help="The task's id, as `waypost tasks` lists it.")]
Comment = Annotated[
    str | None, typer.Option("--comment", "-m", help="A comment for the activity log.")
]

_PAGE_INFO_FIELDS = "pageInfo { hasNextPage endCursor }"
_INSTANCE_FIELDS = """id status priority template { id name } templateVersion triggerType
    correlationId initiator { id name } createdAt finishedAt currentSteps errorCode
    errorMessage"""
_CATALOG_QUERY = (
    "query($after: String) "
    f"{{ catalog(after: $after) {{ nodes {{ id name }} {_PAGE_INFO_FIELDS} }} }}"
)
_TEMPLATES_IN_USE_QUERY = f"""query($after: String) {{ statistics {{
    byTemplate(after: $after) {{ nodes {{ id: templateId name: templateName }}
    {_PAGE_INFO_FIELDS} }} }} }}"""
_START_MUTATION = f"""mutation($input: InstanceStartInput!) {{
    instanceStart(input: $input) {{ instance {{ {_INSTANCE_FIELDS} }} {USER_ERRORS} }} }}"""
_INSTANCES_QUERY = f"""query($filter: InstanceFilter, $after: String) {{
    instances(filter: $filter, after: $after) {{
    nodes {{ {_INSTANCE_FIELDS} }} {_PAGE_INFO_FIELDS} }} }}"""
_TASKS_QUERY = f"""query($after: String) {{ myTasks(after: $after) {{ {_PAGE_INFO_FIELDS} nodes {{
    id stepName stepType startedAt task {{ instructions deadlineAt overdue }}
    instance {{ id priority template {{ id name }} initiator {{ id name }} }} }} }} }}"""
_DECIDE_MUTATION = f"""mutation($id: ID!, $input: ApprovalDecideInput!) {{
    approvalDecide(id: $id, input: $input) {{
    complete stepExecution {{ id stepName status }} instance {{ id status }} {USER_ERRORS} }} }}"""


@app.command()
def start(
    template: Annotated[str, typer.Argument(help="The template's name or id.")],
    data: Annotated[
        str | None, typer.Option(help="The trigger's data: a JSON object, @FILE, or - for stdin.")
    ] = None,
    fields: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="One field of the data, as text."),
    ] = None,
    priority: Annotated[str | None, typer.Option(help="low, normal, high or urgent.")] = None,
    idempotency_key: Annotated[
        str | None, typer.Option(help="Repeating the command with this key starts nothing new.")
    ] = None,
    correlation_id: Annotated[str | None, typer.Option(help="Your own reference.")] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Follow it until it ends.")] = False,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
    token: Token = None,
) -> None:
    """Start an instance."""
    client, trigger_data = GraphQLClient(url, token), _parse_trigger_data(data, fields or [])
    input = {
        "templateId": _resolve_template_id(
            client.iter_nodes(_CATALOG_QUERY), template, "that you may start"
        ),
        "data": trigger_data,
        "priority": priority and priority.strip().upper(),
        "idempotencyKey": idempotency_key,
        "correlationId": correlation_id,
    }
    instance = client.execute_mutation(_START_MUTATION, input=input)["instance"]
    if as_json:
        print_json(instance)
    else:
        print(
            escape_terminal_text(f"Started {instance['id']} ({instance['template']['name']})."),
            flush=True,
        )
    if watch:
        watch_instance(client, instance["id"], 0, as_json)


@app.command()
def instances(
    status: Annotated[list[str] | None, typer.Option(help="Such as running,failed.")] = None,
    template: Annotated[str | None, typer.Option(help="A template's name or id.")] = None,
    search: Annotated[str | None, typer.Option(help="Words to find.")] = None,
    limit: Limit = 20,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
    token: Token = None,
) -> None:
    """List the instances that you may see, newest first."""
    client = GraphQLClient(url, token)
    statuses = ",".join(status or ()).upper().replace(",", " ").split()
    filters: dict[str, Any] = {"statuses": statuses or None, "search": search}
    if template is not None:
        templates = client.iter_nodes(_TEMPLATES_IN_USE_QUERY)
        filters["templateId"] = _resolve_template_id(
            templates, template, "with instances that you may see"
        )
    columns = {
        "Instance": lambda row: row["id"],
        "Template": lambda row: row["template"]["name"],
        "Status": lambda row: " ".join(filter(None, (row["status"], row["errorCode"]))),
        "At": lambda row: ", ".join(row["currentSteps"]),
        "Initiator": lambda row: (row["initiator"] or {}).get("name"),
        "Started": lambda row: format_local_time(row["createdAt"]),
    }
    _print_rows(
        client.iter_nodes(_INSTANCES_QUERY, filter=filters),
        limit,
        as_json,
        columns,
        "No instance matches.",
    )


@app.command()
def watch(
    instance: Annotated[str, typer.Argument(help="The instance's id.")],
    after: Annotated[
        int, typer.Option(min=0, help="Skip activities up to this sequence number.")
    ] = 0,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
    token: Token = None,
) -> None:
    """Follow an instance live. Exits with 1 if it fails or is cancelled."""
    watch_instance(GraphQLClient(url, token), instance.strip(), after, as_json)


@app.command()
def tasks(
    limit: Limit = 50, as_json: AsJson = False, url: Url = DEFAULT_URL, token: Token = None
) -> None:
    """List your open tasks, most urgent first."""
    columns = {
        "Task": lambda row: row["id"],
        "Step": lambda row: row["stepName"],
        "Type": lambda row: row["stepType"],
        "Template": lambda row: row["instance"]["template"]["name"],
        "From": lambda row: (row["instance"]["initiator"] or {}).get("name"),
        "Due": lambda row: format_local_time(row["task"]["deadlineAt"]),
    }
    _print_rows(
        GraphQLClient(url, token).iter_nodes(_TASKS_QUERY),
        limit,
        as_json,
        columns,
        "Nothing waits for you.",
    )


@app.command()
def approve(
    task: TaskId,
    comment: Comment = None,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
    token: Token = None,
) -> None:
    """Approve a task."""
    _decide_approval(GraphQLClient(url, token), task, "APPROVED", comment, as_json)


@app.command()
def reject(
    task: TaskId,
    comment: Comment = None,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
    token: Token = None,
) -> None:
    """Reject a task."""
    _decide_approval(GraphQLClient(url, token), task, "REJECTED", comment, as_json)


def _decide_approval(
    client: GraphQLClient, task_id: str, decision: str, comment: str | None, as_json: bool
) -> None:
    if "." not in task_id:
        exit_with_error("This is not a task's id. `waypost tasks` lists yours.")
    result = client.execute_mutation(
        _DECIDE_MUTATION, id=task_id.strip(), input={"decision": decision, "comment": comment}
    )
    if as_json:
        print_json(result)
        return
    status = result["instance"]["status"]
    status_text = f"The instance is {status}." if result["complete"] else "More votes are needed."
    print(
        escape_terminal_text(
            f"{decision.capitalize()} {result['stepExecution']['stepName']}. {status_text}"
        )
    )


def _print_rows(
    rows: Iterable[Any], limit: int, as_json: bool, columns: dict[str, Any], empty_message: str
) -> None:
    fetched_rows = list(islice(rows, limit + 1))
    if as_json:
        print_json(fetched_rows[:limit])
    elif fetched_rows:
        print_table(
            [*columns],
            ([get_cell(row) for get_cell in columns.values()] for row in fetched_rows[:limit]),
        )
    else:
        print(empty_message)
    if len(fetched_rows) > limit:
        print(f"There are more than these {limit}. Raise --limit to see them.", file=sys.stderr)


def _resolve_template_id(
    templates: Iterable[dict[str, str]], reference: str, scope_description: str
) -> str:
    """`reference` is a name or an id. `scope_description` describes `templates` in an error."""

    def normalize_template_name(name: str) -> str:
        return " ".join(normalize_name(name).casefold().split())

    candidates = list(templates)
    normalized_reference = normalize_template_name(reference)
    matching_ids = [
        template["id"]
        for template in candidates
        if normalized_reference in (template["id"], normalize_template_name(template["name"]))
    ]
    if len(matching_ids) > 1:
        message = (
            f'Several templates are named "{reference}". Use an id: {", ".join(matching_ids)}.'
        )
        exit_with_error(escape_terminal_text(message))
    if not matching_ids:
        suggestions = get_close_matches(reference, [template["name"] for template in candidates], 1)
        hint = f' Did you mean "{suggestions[0]}"?' if suggestions else ""
        message = f'No template {scope_description} is named "{reference}".{hint}'
        exit_with_error(escape_terminal_text(message))
    return matching_ids[0]


def _reject_constant(name: str) -> None:
    """`json` accepts NaN and Infinity, which the request's encoder would send as null."""
    raise ValueError(f"JSON has no number {name}.")


def _parse_trigger_data(data: str | None, fields: list[str]) -> dict[str, Any]:
    try:
        text: str | bytes = "{}" if data is None else data
        if data == "-":
            text = sys.stdin.buffer.read()
        elif data and data.startswith("@"):
            text = Path(data[1:]).expanduser().read_bytes()
        trigger_data = json.loads(text, parse_float=parse_float, parse_constant=_reject_constant)
    except OSError as error:
        exit_with_error(f"Can't read {error.filename}: {error.strerror}.")
    except (ValueError, RecursionError) as error:
        exit_with_error(f"--data is not valid JSON: {error}")
    if not isinstance(trigger_data, dict):
        exit_with_error('--data must be a JSON object, such as {"amount": 900}.')
    for field in fields:
        name, separator, value = field.partition("=")
        if not (separator and name.strip()):
            exit_with_error(escape_terminal_text(f'Write --set as NAME=VALUE, not "{field}".'))
        trigger_data[name.strip()] = value
    return trigger_data
