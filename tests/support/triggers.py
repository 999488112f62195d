"""Additional in-process Waypost nodes, and queries for the instances that triggers started."""

import copy
from contextlib import AsyncExitStack, asynccontextmanager

from support.harness import Client, InstanceHandle
from support.templates import build_step
from waypost.jobs.background import run_background_tasks
from waypost.services.core.runtime import Runtime
from waypost.services.core.state_cache import StateCache
from waypost.services.core.tenant_cache import TenantCache
from waypost.services.core.workflow_cache import WorkflowCache
from waypost.store.db.batcher import Batcher
from waypost.store.db.pubsub import Topic
from waypost.web.app import serve_http

INSTANCES_QUERY = """query($filter: InstanceFilter) { instances(filter: $filter, first: 200) {
  nodes { id status triggerType startedBy correlationId metadata data errorCode } } }"""


@asynccontextmanager
async def open_peer_nodes(app, count=2):
    """Yields `app` and a client for each of `count` new nodes.

    Each node has a separate worker, caches and commit batcher. The nodes share the database
    connections, because Tortoise allows only one set per process.
    """
    clients = [app]
    async with AsyncExitStack() as stack:
        for _ in range(count):
            database, registry = copy.copy(app.runtime.database), app.runtime.registry
            database._commit_batcher = Batcher(database._commit_group)
            # Commits use the pool, because the dedicated batch connection belongs to `app`.
            database._write_group = database._write_transaction
            tenants, workflows = TenantCache(database), WorkflowCache(registry.specs)
            runtime = Runtime(
                app.settings,
                app.clock,
                database,
                registry,
                tenants,
                workflows,
                StateCache(database),
            )
            stack.enter_context(
                database.signals.subscribe_listener(Topic.TENANT, tenants.invalidate_snapshot)
            )
            worker = await stack.enter_async_context(run_background_tasks(runtime))
            url = await stack.enter_async_context(serve_http(runtime, worker, "127.0.0.1", 0))
            clients.append(Client(app.http, url))
            clients[-1].tokens = app.tokens
        yield clients


async def list_instances(app, template=None, by="admin", **filter):
    """Returns the matching instances in creation order."""
    page = await app.execute_query(INSTANCES_QUERY, by, filter={"templateId": template, **filter})
    return sorted(page["nodes"], key=lambda node: node["id"])


async def list_statuses(app, template=None, **filter):
    await app.wait_until_idle()
    return [node["status"] for node in await list_instances(app, template, **filter)]


async def list_instance_handles(app, template=None, **filter):
    await app.wait_until_idle()
    return [
        InstanceHandle(app, node["id"]) for node in await list_instances(app, template, **filter)
    ]


async def list_rejected_starts(app):
    query = '{ auditEntries(filter: {action: "START_REFUSED"}) { nodes { details } } }'
    return [node["details"] for node in (await app.execute_query(query))["nodes"]]


async def publish_event(client, name, key=None, data=None, by="admin", **keys):
    event = {"name": name, "correlationKey": key, "data": data, **keys}
    return await client.execute_mutation("eventPublish", by, returning="event { id }", input=event)


def build_event_wait(id, event, key="{{ trigger.key }}", **keys):
    return build_step(id, "WAIT_FOR_EVENT", {"event": event, "correlationKey": key}, **keys)
