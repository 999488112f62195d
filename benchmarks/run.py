"""Measures one workload on one engine, verifies every result, and prints one line of JSON."""

import argparse
import asyncio
import json
import os
from contextlib import AsyncExitStack

import uvloop
from workloads import WARM_UP_RUNS, WORKLOADS, measure_workload, open_sink, open_temporary_database


async def main(options):
    name, workload = options.workload, WORKLOADS[options.workload]
    run_count = options.runs or workload.run_count
    report = {
        "workload": name,
        "runs": run_count,
        "closed_loop": options.closed_loop,
        "database": "postgres" if options.dsn else "sqlite",
        "load_before": round(os.getloadavg()[0], 2),
    }
    async with AsyncExitStack() as stack:
        enter_context = stack.enter_async_context
        database_url = await enter_context(open_temporary_database(options.dsn))
        call_count = (WARM_UP_RUNS + run_count) * workload.step_count
        url = await enter_context(open_sink(call_count)) if name == "http" else None
        if options.dbos:
            from dbos_engine import open_dbos

            engine = await enter_context(open_dbos(database_url, workload, url, options.dbos))
            report["style"] = options.dbos
        else:
            from waypost_engine import open_waypost

            engine = await enter_context(open_waypost(database_url, workload, url))
        async with asyncio.timeout(options.timeout):
            await measure_workload(engine, "approval" if name == "waiting" else name, WARM_UP_RUNS)
            metrics = await measure_workload(engine, name, run_count, options.closed_loop)
    report |= {key: round(value, 2) for key, value in metrics.items()}
    print(json.dumps({"peer": engine.name} | report), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", choices=WORKLOADS)
    parser.add_argument("--dsn", help="Postgres URL of a role with CREATEDB (default: use SQLite)")
    parser.add_argument("--dbos", choices=("async", "sync"), help="measure DBOS, in this style")
    parser.add_argument("--runs", type=int, help="overrides the workload's number of runs")
    parser.add_argument(
        "--closed-loop", action="store_true", help="submitters wait for each result"
    )
    parser.add_argument("--timeout", type=float, default=600, help="time limit in seconds")
    arguments = parser.parse_args()
    uvloop.run(main(arguments))
    if arguments.dbos:
        # Waiting DBOS workflows hold threads that would block a normal exit forever.
        os._exit(0)
