"""An immutable snapshot of a tenant's users, groups, roles and calendars."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from waypost.engine.core.json_values import JsonObject
from waypost.engine.core.text import normalize_name


@dataclass(frozen=True, slots=True)
class Delegation:
    """Out of office: `delegate_id` may act for the person from `starts_at` until `ends_at`."""

    delegate_id: str
    starts_at: datetime
    ends_at: datetime


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    email: str
    name: str
    active: bool = True
    manager_id: str | None = None
    timezone: str = "UTC"
    role_ids: frozenset[str] = frozenset()
    group_ids: frozenset[str] = frozenset()
    permissions: frozenset[str] = frozenset()
    delegation: Delegation | None = None


@dataclass(frozen=True, slots=True)
class NamedEntity:
    """A group, a role or a calendar."""

    id: str
    name: str


class SubjectKind(StrEnum):
    """What a name can refer to. Each kind is its own namespace."""

    USER = "user"
    GROUP = "group"
    ROLE = "role"
    CALENDAR = "calendar"


class Directory:
    """Looks up a person by id or email, and other subjects by id or name, case-insensitively.

    `calendars` maps an id to its rules. The id is also the name, unless `calendar_names` has one.
    `former_names` maps a kind and a case-folded name to the id of the last subject with that name.
    """

    def __init__(
        self,
        people: Iterable[Person] = (),
        groups: Iterable[NamedEntity] = (),
        roles: Iterable[NamedEntity] = (),
        calendars: Mapping[str, JsonObject] | None = None,
        calendar_names: Mapping[str, str] | None = None,
        former_names: Mapping[tuple[str, str], str] | None = None,
    ) -> None:
        self.people = list(people)
        self._calendars = calendars or {}
        named_calendars = [
            NamedEntity(id, (calendar_names or {}).get(id, id)) for id in self._calendars
        ]
        self._subjects: dict[SubjectKind, Mapping[str, Person | NamedEntity]] = {
            SubjectKind.USER: _build_index((person.email, person) for person in self.people),
            SubjectKind.GROUP: _build_index((group.name, group) for group in groups),
            SubjectKind.ROLE: _build_index((role.name, role) for role in roles),
            SubjectKind.CALENDAR: _build_index(
                (calendar.name, calendar) for calendar in named_calendars
            ),
        }
        self._former_names = former_names or {}
        self._members: dict[str, list[Person]] = defaultdict(list)
        for person in self.people:
            if person.active:
                for id in person.group_ids | person.role_ids:
                    self._members[id].append(person)

    def find_subject(self, reference: str, *kinds: SubjectKind) -> Person | NamedEntity | None:
        """Tries `kinds` in order. A current name of any of them precedes every former name."""
        key = normalize_reference(reference)
        for kind in kinds:
            if subject := self._subjects[kind].get(key):
                return subject
        for kind in kinds:
            if subject := self._subjects[kind].get(self._former_names.get((kind, key), "")):
                return subject
        return None

    def find_person(self, reference: str | None) -> Person | None:
        subject = self.find_subject(reference, SubjectKind.USER) if reference else None
        return subject if isinstance(subject, Person) else None

    def find_group(self, reference: str) -> NamedEntity | None:
        subject = self.find_subject(reference, SubjectKind.GROUP)
        return subject if isinstance(subject, NamedEntity) else None

    def find_role(self, reference: str) -> NamedEntity | None:
        subject = self.find_subject(reference, SubjectKind.ROLE)
        return subject if isinstance(subject, NamedEntity) else None

    def find_calendar(self, name: str) -> JsonObject | None:
        subject = self.find_subject(name, SubjectKind.CALENDAR)
        return self._calendars[subject.id] if subject else None

    def list_members(self, group_or_role: Person | NamedEntity | None) -> list[Person]:
        """Returns the active members only."""
        return self._members.get(group_or_role.id, []) if group_or_role else []

    def list_permission_holders(self, permission: str) -> list[Person]:
        return [
            person for person in self.people if person.active and permission in person.permissions
        ]


def normalize_reference(reference: str) -> str:
    # Case folding can denormalize text, and depends on the order of combining marks.
    return normalize_name(normalize_name(reference.strip()).casefold())


def _build_index[Subject: (Person, NamedEntity)](
    entries: Iterable[tuple[str, Subject]],
) -> dict[str, Subject]:
    """Indexes by name and by id. Ids go last, so that a name cannot shadow one."""
    named_subjects = list(entries)
    by_name = {normalize_reference(name): subject for name, subject in named_subjects}
    return by_name | {normalize_reference(subject.id): subject for _, subject in named_subjects}
