"""Generates the users, groups, roles and calendars that templates name, for local runs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from waypost.engine.core.directory import Directory, NamedEntity, Person, normalize_reference
from waypost.engine.core.json_values import Json
from waypost.engine.core.permissions import BUILT_IN_ROLES
from waypost.engine.core.text_types import validate_name
from waypost.engine.definition.compile_context import has_expression
from waypost.engine.definition.workflow import Workflow
from waypost.engine.forms.fields import FIELD_TYPES
from waypost.engine.simulation.scenarios import Member

REQUESTER = "requester@example.com"
MANAGER = "manager@example.com"
OFFICE_HOURS = {
    "timezone": "UTC",
    "hours": {day: ["09:00-17:00"] for day in ("mon", "tue", "wed", "thu", "fri")},
}
# The maximum number of users generated from email addresses in the trigger data. Any further
# addresses are more likely customers than approvers.
_MAX_USERS_FROM_DATA = 200


@dataclass(frozen=True)
class FakeDirectory:
    # The first member is the default initiator. Emails, groups and roles are lowercase.
    members: list[Member]
    calendars: list[str]

    @property
    def groups(self) -> list[str]:
        return sorted({group for member in self.members for group in member.groups})

    @property
    def custom_roles(self) -> list[str]:
        """The roles that are not built in. They get the permissions of the `member` role."""
        roles = {role for member in self.members for role in member.roles}
        return sorted(roles - BUILT_IN_ROLES.keys())

    def build_directory(self) -> Directory:
        """Uses each member's email as the user id."""
        people = [
            Person(
                member.email,
                member.email,
                member.name or member.email,
                manager_id=member.manager,
                role_ids=frozenset(f"role {name}" for name in member.roles),
                group_ids=frozenset(f"group {name}" for name in member.groups),
                permissions=frozenset().union(
                    *(BUILT_IN_ROLES.get(name, BUILT_IN_ROLES["member"]) for name in member.roles)
                ),
            )
            for member in self.members
        ]
        return Directory(
            people,
            [NamedEntity(f"group {name}", name) for name in self.groups],
            [NamedEntity(f"role {name}", name) for name in (*BUILT_IN_ROLES, *self.custom_roles)],
            dict.fromkeys(self.calendars, OFFICE_HOURS),
        )


def build_fake_directory(
    workflows: Sequence[Workflow], data: Json, declared: Sequence[Member] = ()
) -> FakeDirectory:
    """Returns the `declared` members, plus those that `workflows` and `data` refer to."""
    leaves = [leaf for workflow in workflows for leaf in _iter_leaf_values(workflow.document)]

    def list_names(*keys: str) -> list[str]:
        return _collect_names(value for key, value in leaves if key in keys)

    requester_roles = ["member", *list_names("allowedRoles")]
    requester = Member(email=REQUESTER, manager=MANAGER, roles=requester_roles)
    members = {
        normalize_reference(member.email): _normalize_member(member)
        for member in declared or [requester]
    }
    roles = list_names("role", "roleName")
    member_roles = (role for member in members.values() for role in member.roles)
    all_roles = {*roles, *BUILT_IN_ROLES, *member_roles}
    within_names = list_names("within")
    within_groups = [name for name in within_names if name not in all_roles]
    within_roles = [name for name in within_names if name in all_roles]
    managers = [member.manager for member in members.values() if member.manager]
    template_emails = _iter_emails([*managers, *(value for _, value in leaves)])
    data_emails = _iter_emails(value for _, value in _iter_leaf_values(data))
    # The data may name an approver, who must be `within` the step's group or role.
    generated_members = [
        Member(email=email, groups=within_groups, roles=["member", *within_roles])
        for email in islice(data_emails, _MAX_USERS_FROM_DATA)
    ]
    generated_members += [Member(email=email) for email in template_emails]

    quorums = (value for key, value in leaves if key == "quorum" and type(value) is int)
    pool_size = max(quorums, default=1)
    groups = list_names("group", "groupId") + within_groups
    for kind, names in (("groups", groups), ("roles", roles + within_roles)):
        populated_names = {
            name for member in declared for name in getattr(_normalize_member(member), kind)
        }
        for name in (name for name in dict.fromkeys(names) if name not in populated_names):
            used_emails = {member.email for member in generated_members} | members.keys()
            membership = {"roles": ["member", name]} if kind == "roles" else {"groups": [name]}
            for email in _generate_emails(name, pool_size, used_emails):
                generated_members.append(Member(email=email, **membership))
    for member in generated_members:
        if member.email not in members:
            manager = None if member.email in (MANAGER, *managers) else MANAGER
            members[member.email] = _normalize_member(
                member.model_copy(update={"manager": manager})
            )
    if any(member.manager == MANAGER for member in members.values()):
        members.setdefault(MANAGER, _normalize_member(Member(email=MANAGER)))
    return FakeDirectory(list(members.values()), list_names("calendar"))


def _generate_emails(pool_name: str, count: int, used_emails: set[str]) -> Iterator[str]:
    """Yields `count` addresses, at most 1,000, such as `finance-1@example.com`."""
    prefix = re.sub(r"[^a-z0-9]+", "-", pool_name).strip("-")[:40] or "person"
    emails = (f"{prefix}-{number}@example.com" for number in range(1, len(used_emails) + count + 1))
    return islice((email for email in emails if email not in used_emails), min(count, 1000))


def _normalize_member(member: Member) -> Member:
    email = normalize_reference(member.email)
    return Member(
        email=email,
        name=member.name or email.partition("@")[0].replace("-", " ").title(),
        manager=member.manager and normalize_reference(member.manager),
        groups=_collect_names(member.groups),
        roles=_collect_names(member.roles),
    )


def _iter_leaf_values(data: Json) -> Iterator[tuple[str, Json]]:
    """Yields each scalar in order, with its nearest key. Iterative, as `data` may be very deep."""
    pending = [("", data)]
    while pending:
        key, value = pending.pop()
        if isinstance(value, dict):
            pending += reversed(value.items())
        elif isinstance(value, list):
            pending += ((key, element) for element in reversed(value))
        else:
            yield key, value


def _collect_names(values: Iterable[Json]) -> list[str]:
    """Returns the distinct, normalized strings in `values` that are valid literal names."""
    names = {}
    for value in values:
        if isinstance(value, str) and not has_expression(value):
            with suppress(ValueError):
                names[validate_name(normalize_reference(value))] = True
    return list(names)


def _iter_emails(values: Iterable[Json]) -> Iterator[str]:
    for value in _collect_names(
        candidate for candidate in values if isinstance(candidate, str) and "@" in candidate
    ):
        with suppress(ValueError):
            yield FIELD_TYPES["email"].parse(value)
