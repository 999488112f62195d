"""Measures the 95th-percentile latency of sequential API requests on a large installation."""

import argparse
import sys
import time
from datetime import UTC, datetime, timedelta
from itertools import product

import seed
import uvloop
from server import run_server
from table import ResultTable
from waypost_engine import APPROVE_MUTATION, WaypostEngine
from workloads import (
    WARM_UP_RUNS,
    WORKLOADS,
    compute_percentile_ms,
    measure_workload,
    open_temporary_database,
)

SAMPLE_COUNT = 40
INTERACTIVE_TARGET_MS, REPORT_TARGET_MS = 50, 500
SORT_ORDERS = list(product(("CREATED_AT", "UPDATED_AT", "PRIORITY", "STATUS"), (True, False)))
LIST_QUERY = """query($filter: InstanceFilter, $sort: InstanceSort! = CREATED_AT,
  $descending: Boolean! = true) {
  instances(filter: $filter, sort: $sort, descending: $descending, first: 50) {
    nodes { id status priority createdAt template { name } initiator { name } } } }"""
TOTAL_QUERY = """query($filter: InstanceFilter) {
  instances(filter: $filter, first: 0) { totalCount } }"""
INBOX_QUERY = """query($filter: TaskFilter) { myTasks(filter: $filter, first: 50) {
  nodes { id stepName task { deadlineAt } instance { template { name } } } } }"""
CATALOG_QUERY = "{ catalog { nodes { name triggerSchema } } }"
DETAIL_QUERY = """query($id: ID!) { instance(id: $id) { status data progress stepDefinitions
  waitingOn { kind until } activities { nodes { action at actor { name } } }
  stepExecutions { nodes { stepName status attempts { number }
    task { votes { decision } } } } } }"""
AUDIT_QUERY = """query($filter: AuditFilter) { auditEntries(filter: $filter, first: 50) {
  nodes { action at actor { name } } } }"""
STATISTICS_QUERY = """{ statistics { total byStatus { status count } durations { medianSeconds }
  byTemplate { nodes { templateName total } } slowestSteps { stepName } } }"""


class LatencyRecorder:
    """Each public method measures one kind of request and adds a row to `table`."""

    def __init__(self, server, table):
        self.server = server
        self.table = table

    async def measure_request(self, name, query, user="admin", /, **variables):
        p95_ms = await self._measure_p95_ms(query, user, [variables] * SAMPLE_COUNT)
        self.table.add_row(name, p95_ms, "ms", INTERACTIVE_TARGET_MS)

    async def measure_report(self, name, query, /, **variables):
        p95_ms = await self._measure_p95_ms(query, "admin", [variables] * SAMPLE_COUNT)
        self.table.add_row(name, p95_ms, "ms", REPORT_TARGET_MS)

    async def measure_per_node(self, name, query, user, nodes):
        """Sends each request with the `id` of a different node."""
        variable_sets = [{"id": node["id"]} for node in nodes[:SAMPLE_COUNT]]
        p95_ms = await self._measure_p95_ms(query, user, variable_sets)
        self.table.add_row(name, p95_ms, "ms", INTERACTIVE_TARGET_MS)

    async def measure_list(self, name, user="admin", /, **filter):
        """Reports the slowest of `SORT_ORDERS`."""
        latencies = []
        for sort, descending in SORT_ORDERS:
            variables = {"filter": filter, "sort": sort, "descending": descending}
            latencies.append(
                await self._measure_p95_ms(LIST_QUERY, user, [variables] * SAMPLE_COUNT)
            )
        self.table.add_row(f"`instances`, {name}", max(latencies), "ms", INTERACTIVE_TARGET_MS)

    async def _measure_p95_ms(self, query, user, variable_sets):
        durations = []
        for variables in variable_sets:
            started_at = time.perf_counter()
            await self.server.execute_query(query, user, **variables)
            durations.append(time.perf_counter() - started_at)
        return compute_percentile_ms(durations, 95)


async def measure_requests(server, template_ids, recorder):
    measure_request, measure_list = recorder.measure_request, recorder.measure_list
    requester = seed.REQUESTERS[0]
    start_input, template_filter = {"templateId": template_ids[0]}, {"templateId": template_ids[3]}
    await measure_request("Start", seed.START_MUTATION, requester, input=start_input)
    await measure_request("`myTasks`", INBOX_QUERY, "approver")
    await measure_request("`myTasks`, by template", INBOX_QUERY, "approver", filter=template_filter)
    tasks = (await server.execute_query(INBOX_QUERY, "approver"))["nodes"]
    await recorder.measure_per_node("Decide", APPROVE_MUTATION, "approver", tasks)
    await measure_request("Catalog", CATALOG_QUERY, requester)

    oldest_instances = (await server.execute_query(LIST_QUERY, descending=False))["nodes"]
    cutoff = (datetime.now(UTC) - timedelta(hours=20)).isoformat()
    await measure_list("no filter")
    await measure_list("a common status", statuses=["COMPLETED"])
    await measure_list("running", statuses=["RUNNING"])
    await measure_list("two absent statuses", statuses=["FAILED", "PAUSED"])
    await measure_list("open", statuses=["PENDING", "RUNNING", "PAUSED"])
    await measure_list("priority", priorities=["URGENT"])
    await measure_list("template", **template_filter)
    await measure_list("template and status", statuses=["CANCELLED"], **template_filter)
    await measure_list("initiator", initiatorId=server.ids[requester])
    await measure_list("trigger type", triggerTypes=["WEBHOOK"])
    await measure_list("before a date", createdBefore=cutoff)
    await measure_list("after a date", createdAfter=cutoff)
    await measure_list("correlation id", correlationId="order-54321")
    await measure_list("business key", businessKey="order-54321")
    await measure_list("parent", parentId=oldest_instances[0]["id"])
    await measure_list("as a requester", requester)
    await measure_list("as the approver", "approver")

    await recorder.measure_per_node("Instance detail", DETAIL_QUERY, "admin", oldest_instances)
    await measure_request("Audit", AUDIT_QUERY)
    await measure_request("Audit, by actor", AUDIT_QUERY, filter={"actor": server.ids[requester]})
    await measure_request("Audit, by action", AUDIT_QUERY, filter={"action": "TEMPLATE_PUBLISHED"})

    measure_report = recorder.measure_report
    await measure_report("Exact total", TOTAL_QUERY)
    await measure_report("Exact total, by status", TOTAL_QUERY, filter={"statuses": ["COMPLETED"]})
    await measure_report("Text search, no match", LIST_QUERY, filter={"search": "unheard of"})
    await measure_report("Statistics", STATISTICS_QUERY)


async def measure_installation(dsn, finished_count):
    waiting_count = finished_count // 10
    async with open_temporary_database(dsn) as database_url, run_server(database_url) as server:
        template_ids = await seed.seed_installation(
            server, database_url, finished_count, waiting_count
        )
        table = ResultTable(f"{finished_count:,} finished and {waiting_count:,} waiting")
        await measure_requests(server, template_ids, LatencyRecorder(server, table))
        for name, unit in (("chain", "runs/s"), ("timer", "ms")):
            workload = WORKLOADS[name]
            engine = await WaypostEngine.create(server, workload)
            await measure_workload(engine, name, WARM_UP_RUNS)
            metrics = await measure_workload(engine, name, workload.run_count)
            table.add_row(f"The `{name}` workload", metrics[workload.metric], unit)
        return table.all_targets_met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dsn", required=True, help="Postgres URL of a role with CREATEDB")
    parser.add_argument("finished_counts", nargs="*", type=int, default=[100_000, 1_000_000])
    options = parser.parse_args()
    results = [
        uvloop.run(measure_installation(options.dsn, count)) for count in options.finished_counts
    ]
    sys.exit(not all(results))
