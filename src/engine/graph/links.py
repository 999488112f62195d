"""The edges of a template's graph, which the API calls links."""

from dataclasses import dataclass
from enum import StrEnum

from waypost.engine.core.errors import Path


class LinkKind(StrEnum):
    NEXT = "NEXT"
    PATH = "PATH"
    BRANCH = "BRANCH"
    ESCALATION = "ESCALATION"
    ERROR = "ERROR"
    TIMEOUT = "TIMEOUT"


FAILURE_LINK_KINDS = frozenset({LinkKind.ESCALATION, LinkKind.ERROR, LinkKind.TIMEOUT})


@dataclass(frozen=True, slots=True)
class Exit:
    """One exit of a step. All `targets` are followed; with none, the branch ends."""

    kind: LinkKind
    # Maps each target's step id to the path of its reference in the template.
    targets: dict[str, Path]
    label: str | None = None


@dataclass(frozen=True, slots=True)
class Link:
    source: str
    target: str
    kind: LinkKind
    label: str | None
