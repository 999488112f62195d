"""Builds the runtime of a process: its action registry, database connection and caches."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from waypost.actions.registry import ActionRegistry
from waypost.clock import Clock
from waypost.services.core.runtime import Runtime
from waypost.services.core.state_cache import StateCache
from waypost.services.core.tenant_cache import TenantCache
from waypost.services.core.workflow_cache import WorkflowCache
from waypost.services.tickets.actions import DATABASE_ACTIONS
from waypost.settings import Settings, SetupError, get_secret_value
from waypost.store.connect import open_database
from waypost.store.db.pubsub import Topic


def load_actions(settings: Settings) -> ActionRegistry:
    try:
        return ActionRegistry(
            modules=[name.strip() for name in settings.actions.split(",") if name.strip()],
            outbound_allow=settings.outbound_allow,
            smtp_url=get_secret_value(settings.smtp_url),
            mail_from=settings.mail_from,
            limits=settings.limits,
            extra_specs=[action.spec for action in DATABASE_ACTIONS.values()],
        )
    except ValueError as error:
        raise SetupError(str(error)) from error


@asynccontextmanager
async def open_runtime(settings: Settings, clock: Clock | None = None) -> AsyncIterator[Runtime]:
    registry = load_actions(settings)
    try:
        async with open_database(settings) as database:
            tenants = TenantCache(database)
            workflows = WorkflowCache(registry.specs)
            with database.signals.subscribe_listener(Topic.TENANT, tenants.invalidate_snapshot):
                yield Runtime(
                    settings,
                    clock or Clock(),
                    database,
                    registry,
                    tenants,
                    workflows,
                    StateCache(database),
                )
    finally:
        await registry.close()
