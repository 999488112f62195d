"""The dependencies and in-memory state that the services of one process share."""

import asyncio
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from weakref import WeakValueDictionary

from waypost.actions.registry import ActionRegistry
from waypost.clock import Clock
from waypost.engine.state.commands import FinishCall
from waypost.engine.state.instance_state import InstanceState
from waypost.services.core.concurrency import ReadCoalescer
from waypost.services.core.hash_limiter import HashLimiter
from waypost.services.core.metrics import ProcessMetrics
from waypost.services.core.state_cache import StateCache
from waypost.services.core.tenant_cache import TenantCache
from waypost.services.core.workflow_cache import WorkflowCache
from waypost.settings import Settings
from waypost.store.db.batcher import Batcher
from waypost.store.db.database import Database

# clamd runs ten threads by default.
MAX_CONCURRENT_SCANS = 4
# SMTP servers reject a client that opens many connections.
MAX_MAIL_CONNECTIONS = 8


@dataclass
class Runtime:
    settings: Settings
    clock: Clock
    database: Database
    registry: ActionRegistry
    tenants: TenantCache
    workflows: WorkflowCache
    states: StateCache
    # The URL that this process listens on, or None if it serves no HTTP.
    own_url: str | None = None
    metrics: ProcessMetrics = field(default_factory=ProcessMetrics)

    # Credential digest -> (tenant id, last recorded use).
    credential_usage: dict[str, tuple[str, datetime | None]] = field(default_factory=dict)
    # Webhook token -> tenant id. Whether the token is still valid is cached in the tenant snapshot.
    webhook_tenant_ids: dict[str, str] = field(default_factory=dict)
    # Caller id -> (tokens left, Unix time of that count). Only authenticated callers get an entry,
    # which bounds the size.
    rate_limit_buckets: dict[str, tuple[float, float]] = field(default_factory=dict)
    # (operation digest, event identity) -> GraphQL result, oldest first.
    subscription_results: OrderedDict[Hashable, Any] = field(default_factory=OrderedDict)

    hash_limiter: HashLimiter = field(default_factory=HashLimiter)
    scan_semaphore: asyncio.Semaphore = field(
        default_factory=lambda: asyncio.Semaphore(MAX_CONCURRENT_SCANS)
    )
    mail_semaphore: asyncio.Semaphore = field(
        default_factory=lambda: asyncio.Semaphore(MAX_MAIL_CONNECTIONS)
    )
    # Simulations run one at a time, as each competes with live instances for the GIL.
    simulation_lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    ticket_lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    # Held while due timers are being claimed.
    timer_claim_lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    # Held while a call runs that may have crashed earlier workers.
    suspect_call_lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    # By instance id. An entry exists while a result of that instance awaits its commit.
    call_result_batchers: WeakValueDictionary[str, Batcher[FinishCall, InstanceState | None]] = (
        field(default_factory=WeakValueDictionary)
    )
    # Separate coalescers, so that a slow search delays neither activity logs nor health checks.
    activity_reads: ReadCoalescer = field(default_factory=ReadCoalescer)
    search_reads: ReadCoalescer = field(default_factory=ReadCoalescer)
    liveness_reads: ReadCoalescer = field(default_factory=lambda: ReadCoalescer(10_000))
