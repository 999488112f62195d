"""Merges the modules' `Query`, `Mutation` and `Subscription` types into one schema."""

from functools import cache

import strawberry
from strawberry.schema.config import StrawberryConfig
from strawberry.schema.name_converter import NameConverter
from strawberry.tools import merge_types
from strawberry.utils.str_converters import to_camel_case

from waypost.schema import tickets
from waypost.schema.core.scalars import SCALARS
from waypost.schema.identity import audit, credentials, roles, secrets, tenants, users
from waypost.schema.instances import (
    attachments,
    bulk,
    migration,
    notifications,
    operations,
    statistics,
    tasks,
)
from waypost.schema.templates import catalog, renaming, simulation, triggers
from waypost.schema.templates import operations as template_operations

# Each module may define a `Query`, a `Mutation` and a `Subscription`.
MODULES = (
    template_operations,
    renaming,
    catalog,
    operations,
    tasks,
    bulk,
    migration,
    statistics,
    simulation,
    triggers,
    notifications,
    tickets,
    attachments,
    users,
    roles,
    credentials,
    secrets,
    tenants,
    audit,
)

_ROOT_DESCRIPTIONS = {
    "Query": "Queries. An object that the caller may not see is reported as nonexistent.",
    "Mutation": "Mutations. Errors that the caller can correct are returned in `userErrors`.",
    "Subscription": "Subscriptions, over `graphql-transport-ws` or server-sent events.",
}


class _CachingNameConverter(NameConverter):
    # Strawberry converts the name of every argument and input field in every request.
    apply_naming_config = staticmethod(cache(to_camel_case))


def _build_root_type(name: str) -> type:
    parts = tuple(getattr(module, name) for module in MODULES if hasattr(module, name))
    return merge_types(name, parts, description=_ROOT_DESCRIPTIONS[name])


@cache
def build_schema() -> strawberry.Schema:
    query, mutation, subscription = map(_build_root_type, _ROOT_DESCRIPTIONS)
    return strawberry.Schema(
        query,
        mutation,
        subscription,
        config=StrawberryConfig(scalar_map=SCALARS, name_converter=_CachingNameConverter()),
    )
