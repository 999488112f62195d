"""The per-operation context that every resolver receives."""

from collections.abc import Awaitable, Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

import strawberry
from strawberry.dataloader import DataLoader

from waypost.engine.core.directory import Directory
from waypost.services.core.actors import Actor
from waypost.services.core.runtime import Runtime
from waypost.services.instances.subscriptions import ActorProvider


@dataclass(slots=True)
class Context:
    runtime: Runtime
    actor: Actor
    authenticate: ActorProvider
    # Returns the request's origin, which is the base URL if `public_url` is not set.
    get_origin: Callable[[], str]
    # Whether the operation runs over a WebSocket or server-sent events.
    is_streaming: bool = False
    _loaders: dict[Any, DataLoader[Any, Any]] = field(default_factory=dict)

    async def refresh_actor(self) -> Actor:
        """Re-authenticates the caller.

        Subscriptions call this before each read, so that permission changes take effect.
        """
        self.actor = await self.authenticate()
        return self.actor

    async def get_directory(self) -> Directory:
        return await (await self.runtime.tenants.get_snapshot(self.actor.tenant_id)).get_directory()

    def load_by_key[Key: Hashable, Value](
        self, load_batch: Callable[[Context, list[Key]], Awaitable[Mapping[Key, Value]]], key: Key
    ) -> Awaitable[Value | None]:
        """Returns the value for `key`, or None if there is none.

        All keys requested with the same `load_batch` in one event loop iteration are loaded by one
        call.
        """
        if load_batch not in self._loaders:

            async def load_all(keys: list[Key]) -> list[Value | None]:
                # Drop the loader after one batch: it forms a reference cycle with this context.
                del self._loaders[load_batch]
                values = await load_batch(self, list(dict.fromkeys(keys)))
                return [values.get(key) for key in keys]

            self._loaders[load_batch] = DataLoader(load_all, cache=False)
        return self._loaders[load_batch].load(key)


Info = strawberry.Info[Context, None]
