"""Runs each workload alternately on Waypost and DBOS, and checks the medians against targets."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import NamedTuple

from workloads import WORKLOADS

# The minimum speedup over the faster DBOS style (sync or async).
MIN_SPEEDUPS = {"chain": 4, "http": 2, "fanout": 4, "latency": 2, "approval": 2, "timer": 2}
MAX_MEMORY_GROWTH_MIB = 10
# The minimum speed on SQLite, as a fraction of the speed on Postgres.
MIN_SQLITE_RATIO = 0.5
LARGE_WAITING_COUNT = 100_000


class Comparison(NamedTuple):
    dbos: float | None
    postgres: float
    sqlite: float
    speedup: str
    target: str
    is_target_met: bool


def run_workload(workload, *options):
    """Runs `run.py` in a subprocess, and returns the value of the workload's metric."""
    command = [sys.executable, Path(__file__).with_name("run.py"), workload, *options]
    report = json.loads(subprocess.check_output(command))
    print(json.dumps(report), file=sys.stderr)
    if "--dbos" not in options and report.get("min_ms", 0) < 0:
        raise RuntimeError(f"A timer fired early: min_ms is {report['min_ms']}.")
    return report[WORKLOADS[workload].metric]


def compare_memory_growth(dbos, postgres, sqlite):
    is_target_met = max(postgres, sqlite) < MAX_MEMORY_GROWTH_MIB
    return Comparison(dbos, postgres, sqlite, "", f"under {MAX_MEMORY_GROWTH_MIB}", is_target_met)


def compare_engines(workload, dsn, round_count):
    engines = {"postgres": ("--dsn", dsn), "async": ("--dsn", dsn, "--dbos", "async"), "sqlite": ()}
    if workload != "waiting":
        # Each waiting sync workflow holds a thread, and `waiting` starts thousands.
        engines["sync"] = ("--dsn", dsn, "--dbos", "sync")
    samples = [
        {name: run_workload(workload, *options) for name, options in engines.items()}
        for _ in range(round_count)
    ]
    medians = {name: median(sample[name] for sample in samples) for name in engines}
    postgres, sqlite = medians.pop("postgres"), medians.pop("sqlite")
    if workload == "waiting":
        return compare_memory_growth(medians["async"], postgres, sqlite)
    is_higher_better = WORKLOADS[workload].metric == "runs_per_s"
    dbos = (max if is_higher_better else min)(medians.values())
    exponent = 1 if is_higher_better else -1
    speedup, sqlite_ratio = (postgres / dbos) ** exponent, (sqlite / postgres) ** exponent
    min_speedup = MIN_SPEEDUPS[workload]
    is_target_met = speedup >= min_speedup and sqlite_ratio >= MIN_SQLITE_RATIO
    return Comparison(dbos, postgres, sqlite, f"{speedup:.1f}x", f"{min_speedup}x", is_target_met)


def measure_large_waiting(dsn):
    """Runs once and without DBOS, because only Waypost's memory growth has a target."""
    arguments = ("waiting", "--runs", str(LARGE_WAITING_COUNT))
    postgres, sqlite = run_workload(*arguments, "--dsn", dsn), run_workload(*arguments)
    return compare_memory_growth(None, postgres, sqlite)


def format_value(value):
    return "" if value is None else f"{value:,.{0 if value > 100 else 2}f}"


def main(dsn, workloads, round_count):
    rows = {workload: compare_engines(workload, dsn, round_count) for workload in workloads}
    if "waiting" in rows:
        rows[f"waiting, {LARGE_WAITING_COUNT:,}"] = measure_large_waiting(dsn)
    print("| Workload | Metric | DBOS | Waypost | On SQLite | Speedup | Target | Met |")
    print("|---" * 8 + "|")
    for name, row in rows.items():
        metric = WORKLOADS[name.partition(",")[0]].metric
        values = map(format_value, (row.dbos, row.postgres, row.sqlite))
        cells = [
            name,
            metric,
            *values,
            row.speedup,
            row.target,
            "yes" if row.is_target_met else "NO",
        ]
        print(f"| {' | '.join(cells)} |")
    return all(row.is_target_met for row in rows.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=list(WORKLOADS))
    parser.add_argument("--dsn", required=True, help="Postgres URL of a role with CREATEDB")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    sys.exit(not main(options.dsn, options.workloads, options.rounds))
