"""Kills processes and the database under load, then checks that nothing is lost.

The seed determines the instances and the order of the faults, but not their exact timing.
"""

import argparse
import resource
import shutil
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

import uvloop

sys.path.append(str(Path(__file__).parents[2] / "tests"))

from experiment import Experiment

from support.postgres_cluster import find_binaries, start_cluster

MAX_PRINTED_VIOLATIONS = 5
# On SQLite each fault stops the only process, which therefore needs more time between faults.
DEFAULTS_BY_DATABASE = {
    "postgres": {"kills": 100, "freezes": 9, "batch_seconds": 1.2},
    "sqlite": {"kills": 100, "freezes": 2, "batch_seconds": 4},
}


def parse_options():
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog=f"Where the default is None, it depends on the database: {DEFAULTS_BY_DATABASE}.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add_option = parser.add_argument
    add_option("--database", choices=("postgres", "sqlite"), help="run on this database only")
    add_option("--seed", type=int, default=1, help="random seed for the instances and the faults")
    add_option("--instances", type=int, default=10_000, help="instances to start on each database")
    add_option("--kills", type=int, help="number of SIGKILL faults")
    add_option("--freezes", type=int, help="number of SIGSTOP faults")
    add_option("--drains", type=int, default=5, help="number of SIGTERM faults")
    add_option("--restarts", type=int, default=10, help="number of immediate Postgres shutdowns")
    add_option("--batch-seconds", type=float, help="duration of the starts around each fault")
    add_option("--max-recovery", type=float, default=15, help="longest allowed delay, in seconds")
    add_option("--stall-timeout", type=float, default=40, help="seconds to wait without progress")
    add_option("--timeout-minutes", type=float, default=20, help="time limit for each database")
    return parser.parse_args()


def run_experiment(database, options):
    """Returns True if no invariant was violated. Otherwise keeps the log directory."""
    defaults = {
        name: value
        for name, value in DEFAULTS_BY_DATABASE[database].items()
        if getattr(options, name) is None
    }
    options = argparse.Namespace(**vars(options) | defaults)
    print(f"{database}, seed {options.seed}", flush=True)
    directory = Path(tempfile.mkdtemp(prefix="waypost-chaos-"))
    with start_cluster(durable=True) if database == "postgres" else nullcontext() as postgres:
        metrics, violations = uvloop.run(Experiment(options, directory, postgres).run())
    for name in ("worst recovery", "worst timer delay"):
        if metrics.get(name, 0) > options.max_recovery:
            violations.setdefault("too slow", []).append(f"the {name} took {metrics[name]} s")
    for name, value in metrics.items():
        print(f"  {name:<42}{value:>8,}")
    for category, details in violations.items():
        heading = f"  FAILED, {category}: {len(details)}"
        print(heading, *details[:MAX_PRINTED_VIOLATIONS], sep="\n    ")
    if violations:
        print(f"  The logs are in {directory}.", flush=True)
    else:
        print("  Nothing lost, stuck, stale or recorded twice; no subscription gap.", flush=True)
        shutil.rmtree(directory)
    return not violations


def main():
    options = parse_options()
    databases = [options.database] if options.database else ["postgres", "sqlite"]
    if "postgres" in databases and not find_binaries():
        sys.exit("Postgres is not installed (no initdb). Run with --database sqlite.")
    # Every waiting client and every call holds a socket.
    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft_limit, min(hard_limit, 8192)), hard_limit))
    results = [run_experiment(database, options) for database in databases]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
