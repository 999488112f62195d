"""Compiles a step's `assignment`, and resolves it to users in the current directory."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from waypost.engine.core.directory import (
    Directory,
    NamedEntity,
    Person,
    SubjectKind,
    normalize_reference,
)
from waypost.engine.core.errors import StepFailure
from waypost.engine.core.json_values import Json
from waypost.engine.definition.compile_context import CompileContext, has_expression
from waypost.engine.definition.template import Assignment
from waypost.engine.expressions import CompiledValue
from waypost.engine.runtime.command_context import CommandContext
from waypost.engine.state.execution_state import AssigneePool

_REQUIRED_KEY_BY_TYPE = {"user": "users", "group": "group", "role": "role", "dynamic": "expression"}
# Limits on an expression's result, which is stored in the execution state on every commit.
_MAX_NAME_COUNT = 1000
_MAX_NAME_LENGTH = 320
# What a name may refer to, by `AssigneePool.type` or for `within`. The default is a user.
_SUBJECT_KINDS = {
    "group": (SubjectKind.GROUP,),
    "role": (SubjectKind.ROLE,),
    "dynamic": (SubjectKind.USER, SubjectKind.GROUP, SubjectKind.ROLE),
    "within": (SubjectKind.GROUP, SubjectKind.ROLE),
}


class CompiledAssignment:
    """A compiled assignment with its fallbacks."""

    def __init__(
        self, assignment: Assignment, compile_context: CompileContext, is_approval: bool = False
    ) -> None:
        self._levels: list[tuple[AssigneePool, CompiledValue | None]] = []
        level: Assignment | None = assignment
        while level:
            _report_invalid_keys(level, compile_context, is_approval)
            names = tuple(name for name in (*level.users, level.group, level.role) if name)
            expression = level.expression
            compiled_expression = (
                compile_context.with_path("expression").compile_value(expression)
                if expression
                else None
            )
            self._levels.append(
                (AssigneePool(level.type, names, level.within), compiled_expression)
            )
            level, compile_context = level.fallback, compile_context.with_path("fallback")

    def evaluate_pools(
        self, context: CommandContext, previous_user: str | None, strict: bool = True
    ) -> tuple[AssigneePool, ...]:
        """Raises StepFailure for a failing expression only if `strict` and not in a fallback."""
        pools: list[AssigneePool] = []
        for pool, expression in self._levels:
            if pool.type == "previous_step_user" and previous_user:
                pool = AssigneePool(pool.type, (previous_user,))
            elif expression:
                try:
                    pool = AssigneePool(
                        pool.type, extract_names(expression.render(context.scope)), pool.within
                    )
                except StepFailure:
                    if strict and not pools:
                        raise
            pools.append(pool)
        return tuple(pools)


@dataclass(slots=True)
class PoolMembers:
    # In assignment order. Individually named users are included even if inactive.
    people: list[Person]
    # Names that match nothing in the directory, and the ids of users who are not in `within`.
    unknown_names: set[str]
    # The ids of the users, groups and roles on which `people` depends.
    source_ids: list[str]
    # Whether a name in the pool, or its `within`, refers to nothing.
    has_unresolved_name: bool = False


def get_unresolved_watch_id(tenant_id: str) -> str:
    """Returns the entry of `Task.dependency_ids` that marks a task with an unresolved name."""
    return f"unresolved:{tenant_id}"


def resolve_names(pools: Iterable[AssigneePool], directory: Directory) -> dict[str, str]:
    """Returns the id of each name in `pools` that refers to something, for `replace_names`."""
    ids_by_name = {}
    for pool in pools:
        for usage, names in ((pool.type, pool.names), ("within", filter(None, [pool.within]))):
            for name in names:
                if subject := _find_subject(directory, usage, name):
                    ids_by_name[build_name_key(usage, name)] = subject.id
    return ids_by_name


def replace_names(
    pools: Iterable[AssigneePool], ids_by_name: Mapping[str, str]
) -> tuple[AssigneePool, ...]:
    """Replaces names with ids. A name missing from `ids_by_name` is kept: it may resolve later."""
    return tuple(
        AssigneePool(
            pool.type,
            tuple(ids_by_name.get(build_name_key(pool.type, name), name) for name in pool.names),
            pool.within and ids_by_name.get(build_name_key("within", pool.within), pool.within),
        )
        for pool in pools
    )


def build_name_key(usage: str, name: str) -> str:
    """Returns a key of `ids_by_name`. `usage` is a pool type, `within` or the calendar kind."""
    return f"{usage}:{normalize_reference(name)}"


def _find_subject(directory: Directory, usage: str, name: str) -> Person | NamedEntity | None:
    return directory.find_subject(name, *_SUBJECT_KINDS.get(usage, (SubjectKind.USER,)))


def resolve_pool_members(
    pool: AssigneePool, directory: Directory, initiator_id: str | None
) -> PoolMembers:
    pool_members, names = PoolMembers([], set(), []), pool.names
    if pool.type in ("initiator", "initiator_manager"):
        initiator = directory.find_person(initiator_id)
        user_id = initiator and (initiator.id if pool.type == "initiator" else initiator.manager_id)
        names = (user_id,) if user_id else ()
        pool_members.source_ids += [initiator.id] if initiator else []
    for name in names:
        if source := _find_subject(directory, pool.type, name):
            pool_members.source_ids.append(source.id)
            members = [source] if isinstance(source, Person) else directory.list_members(source)
            pool_members.people += sorted(members, key=lambda person: person.email)
        else:
            pool_members.unknown_names.add(normalize_reference(name))
            pool_members.has_unresolved_name = True
    people_by_id = {person.id: person for person in pool_members.people}
    if pool.within:
        within_subject = _find_subject(directory, "within", pool.within)
        pool_members.has_unresolved_name |= within_subject is None
        within_ids = {person.id for person in directory.list_members(within_subject)}
        pool_members.unknown_names |= people_by_id.keys() - within_ids
        pool_members.source_ids = [
            user_id
            for user_id in pool_members.source_ids
            if user_id in within_ids or user_id not in people_by_id
        ]
        pool_members.source_ids += [within_subject.id] if within_subject else []
        people_by_id = {
            user_id: person for user_id, person in people_by_id.items() if user_id in within_ids
        }
    pool_members.people = list(people_by_id.values())
    return pool_members


def resolve_first_active_members(
    context: CommandContext, pools: tuple[AssigneePool, ...]
) -> list[Person]:
    """Returns the active members of the first of `pools` that has any."""
    for pool in pools:
        members = resolve_pool_members(
            pool, context.environment.directory, context.state.origin.initiator_id
        )
        if active_members := [person for person in members.people if person.active]:
            return active_members
    return []


def extract_names(value: Json) -> tuple[str, ...]:
    """Returns the names in an expression's result: strings, or objects' `id` or `email`.

    Raises StepFailure if `value` has more than `_MAX_NAME_COUNT` entries.
    """
    entries = value if isinstance(value, list) else [value]
    if len(entries) > _MAX_NAME_COUNT:
        message = f"The expression names more than {_MAX_NAME_COUNT:,} people. Use a group."
        raise StepFailure("EXPRESSION_FAILED", message)
    names = (
        entry.get("id") or entry.get("email") if isinstance(entry, dict) else entry
        for entry in entries
    )
    return tuple(
        name[:_MAX_NAME_LENGTH] for name in names if isinstance(name, str) and name.strip()
    )


def _report_invalid_keys(
    assignment: Assignment, compile_context: CompileContext, is_approval: bool
) -> None:
    """Reports an error for each key that is missing or invalid for `assignment.type`."""
    assignment_type = assignment.type
    for other_type, key in _REQUIRED_KEY_BY_TYPE.items():
        value = getattr(assignment, key)
        if other_type == assignment_type and not value:
            compile_context.with_path(key).report_error(
                f"An assignment of type `{assignment_type}` needs `{key}`."
            )
        elif other_type != assignment_type and value:
            compile_context.with_path(key).report_error(
                f"`{key}` is valid for the type `{other_type}`, not for `{assignment_type}`."
            )
        elif value and other_type == "dynamic" and not has_expression(value):
            compile_context.with_path(key).report_error(
                "Write an expression in braces, such as {{ trigger.owner }}."
            )
        elif value and other_type != "dynamic" and has_expression(value):
            compile_context.with_path(key).report_error(
                f"`{key}` can't contain an expression. Use `type: dynamic` and `expression`."
            )
    if assignment.within and assignment_type != "dynamic":
        compile_context.with_path("within").report_error(
            f"`within` is valid for the type `dynamic`, not for `{assignment_type}`."
        )
    if is_approval and assignment_type == "dynamic" and not assignment.within:
        compile_context.with_path("within").report_error(
            "A `dynamic` approver needs `within`, a group or role, so that a requester can't "
            "choose an arbitrary approver."
        )
    if assignment_type == "system" and not is_approval:
        compile_context.with_path("type").report_error(
            "The type `system` is valid only for an approval that is decided by rules."
        )
