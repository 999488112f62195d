"""The `Actor` type: a user or API key, as visible to everyone in the same tenant."""

from waypost.schema.core.context import Context
from waypost.schema.core.decorators import declare_field, declare_output_type
from waypost.schema.core.scalars import ID
from waypost.services.identity import queries


@declare_output_type
class Actor:
    """A user or an API key."""

    id: ID = declare_field("The user's id, or the key's.")
    name: str = declare_field("Their name.")
    email: str | None = declare_field("Null for an API key.")


async def resolve_actor(context: Context, id: str | None) -> Actor | None:
    if person := (await context.get_directory()).find_person(id):
        return Actor(id=person.id, name=person.name, email=person.email)
    return await context.load_by_key(_load_api_keys, id) if id else None


async def resolve_actors(context: Context, ids: tuple[str, ...]) -> list[Actor]:
    people = filter(None, map((await context.get_directory()).find_person, ids))
    return [Actor(id=person.id, name=person.name, email=person.email) for person in people]


async def _load_api_keys(context: Context, ids: list[str]) -> dict[str, Actor]:
    keys = await queries.load_api_keys(context.actor, ids)
    return {key.id: Actor(id=key.id, name=key.name, email=None) for key in keys}
