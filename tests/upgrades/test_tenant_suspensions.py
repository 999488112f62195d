"""A tenant that is disabled at the upgrade has a suspension from when it was last disabled."""

from datetime import UTC, datetime

import pytest

from upgrades.dump import CREDENTIALS
from waypost.engine.state.changes import Suspension


@pytest.mark.settings(**CREDENTIALS)
@pytest.mark.parametrize("active", [False, True])
async def test_suspension_is_backfilled_from_audit_log(upgrade_database, active):
    app = await upgrade_database(
        "INSERT INTO tenants (id, name, active, is_first, epoch, created_at) "
        f"VALUES ('acme', 'acme', {active}, FALSE, 0, '2029-01-01 00:00:00+00:00')",
        *(
            "INSERT INTO audit_entries (id, tenant_id, at, action, subject_type, subject_id) "
            f"VALUES ('{day}', 'acme', '2029-01-{day} 09:00:00+00:00', 'TENANT_DISABLED', "
            "'TENANT', 'acme')"
            for day in (10, 20)
        ),
    )
    expected = () if active else (Suspension(datetime(2029, 1, 20, 9, tzinfo=UTC)),)
    assert (await app.runtime.tenants.get_snapshot("acme")).suspensions == expected
