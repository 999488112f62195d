"""Runs the checks of `waypost doctor` in the test's process."""

from waypost.services.maintenance.consistency_check import ConsistencyChecker


async def check_consistency(runtime):
    return [finding async for finding in ConsistencyChecker(runtime).iter_findings()]
