"""A tenant's epoch: a version number against which processes validate their cached tenant data."""

from tortoise.expressions import F

from waypost.store.db.database import Database
from waypost.store.db.pubsub import Topic
from waypost.store.db.write_batch import Statement, WriteBatch
from waypost.store.models import Tenant

_REQUIRE_EPOCH = Statement(
    "SELECT 1 FROM {rows} JOIN tenants t ON t.id = v.id WHERE t.epoch = v.epoch",
    {"id": "text", "epoch": "bigint"},
    required=True,
)


def require_epoch(batch: WriteBatch, tenant_id: str, epoch: int) -> None:
    """The commit raises ConflictError if the tenant's epoch no longer equals `epoch`."""
    batch.add_row(_REQUIRE_EPOCH, tenant_id, epoch)


async def read_epoch(database: Database, tenant_id: str) -> tuple[int, bool, bool, str | None]:
    """Returns the tenant's `epoch`, `active`, `is_first` and `suspensions` (JSON) columns."""
    sql = "SELECT id, epoch, active, is_first, suspensions FROM tenants WHERE id = ANY($1)"
    ((_, epoch, active, is_first, suspensions),) = await database.fetch_by_keys(sql, [tenant_id])
    return epoch, bool(active), bool(is_first), suspensions


async def advance_epoch(batch: WriteBatch, tenant_id: str) -> None:
    """Call this first in a transaction: its row lock serializes changes to the tenant."""
    await Tenant.filter(id=tenant_id).update(epoch=F("epoch") + 1)
    batch.signals.add((Topic.TENANT, tenant_id))
