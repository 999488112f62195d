"""Renders a workflow as a Mermaid flowchart."""

import re

from waypost.engine.definition.workflow import Workflow
from waypost.engine.graph.links import FAILURE_LINK_KINDS, LinkKind

# Any character except letters, digits, safe punctuation, and a hyphen inside a word.
_UNSAFE_CHARACTER = re.compile(r"[^\w ,?'/-]|_|(?<!\w)-|-(?!\w)")
_DEFAULT_LINK_LABELS = {
    LinkKind.ESCALATION: "rejected",
    LinkKind.ERROR: "failed",
    LinkKind.TIMEOUT: "too late",
}


def render_mermaid(workflow: Workflow) -> str:
    # Nodes are numbered, because a step id may be a Mermaid keyword such as `end`.
    node_ids = {id: f"s{number}" for number, id in enumerate(workflow.steps, 1)}
    lines = ['start(("Start"))']
    for id, step in workflow.steps.items():
        opening, closing = step.mermaid_brackets
        lines.append(f"{node_ids[id]}{opening}{_quote_label(step.name)}{closing}")
    lines += [f"start --> {node_ids[id]}" for id in workflow.entries]
    for link in workflow.list_links():
        arrow = "-.->" if link.kind in FAILURE_LINK_KINDS else "-->"
        label = link.label or _DEFAULT_LINK_LABELS.get(link.kind)
        arrow += f"|{_quote_label(label)}|" if label else ""
        lines.append(f"{node_ids[link.source]} {arrow} {node_ids[link.target]}")
    return "\n    ".join(["flowchart TD", *lines])


def _quote_label(text: str) -> str:
    """Escapes with entity codes: Mermaid parses HTML, Markdown and directives even in quotes."""
    escaped = _UNSAFE_CHARACTER.sub(lambda match: f"#{ord(match[0])};", " ".join(text.split()))
    return f'"{escaped}"'
