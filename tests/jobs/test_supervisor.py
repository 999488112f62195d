"""Workers under a supervisor: fair sharing, retries, rescue, restarts and draining."""

import asyncio
import json

import pytest

from waypost.jobs.procrastinate_adapter import BatchWorker
from waypost.jobs.supervisor import SupervisorIntervals
from waypost.store.db.database import DatabaseUnavailableError
from waypost.store.queue.enqueue import SYSTEM_QUEUE
from waypost.store.queue.job_table import JobTable

NO_POLLING = SupervisorIntervals(poll=3600)


async def insert_orphaned_job(jobs, name):
    """Inserts a job that is claimed by a worker whose heartbeat has expired."""
    worker_id = await jobs.register_worker()
    await jobs.database.write_returning(
        "INSERT INTO procrastinate_jobs (queue_name, task_name, args, status, worker_id) "
        "VALUES ('default', 'work', $1, 'doing', $2)",
        json.dumps({"name": name}),
        worker_id,
    )
    await jobs.expire_heartbeat(worker_id)


async def test_every_job_runs_once_and_is_deleted(jobs):
    supervisor = await jobs.start_supervisor(concurrency=16, intervals=NO_POLLING)
    await jobs.enqueue_jobs(*range(300), share="a")

    await jobs.wait_for_rows()

    assert sorted(jobs.started) == [(name, 0) for name in range(300)]
    assert supervisor.is_healthy


@pytest.mark.parametrize(("share_count", "blocked_count"), [(1, 30), (2, 44), (5, 54)])
async def test_busy_shares_leave_slots_for_a_new_share(jobs, share_count, blocked_count):
    for share in range(share_count):
        await jobs.enqueue_jobs(*range(60), share=f"slow {share}", blocked=True, priority=1)
    await jobs.start_supervisor(concurrency=60, intervals=NO_POLLING)
    await jobs.wait_until(lambda: len(jobs.started) >= blocked_count)

    await jobs.enqueue_jobs("quick", share="another")

    await jobs.wait_until(lambda: "quick" in jobs.started_names)
    assert len(jobs.started) == blocked_count + 1


async def test_system_queue_runs_while_other_slots_are_full(jobs):
    await jobs.start_supervisor(concurrency=4, intervals=NO_POLLING)
    for name in "abcde":
        await jobs.enqueue_jobs(name, share=name, blocked=True)
    await jobs.wait_until(lambda: len(jobs.started) == 4)
    await jobs.enqueue_jobs("timer", queue=SYSTEM_QUEUE)

    await jobs.wait_for_rows(*[("doing", 0)] * 4, ("todo", 0))

    assert jobs.started_names == [*"abcd", "timer"]


@pytest.mark.parametrize(
    ("queues", "expected_names"), [(["reports"], {"report", "timer"}), ([], {"timer"})]
)
async def test_supervisor_serves_configured_queues_and_the_system_queue(
    jobs, queues, expected_names
):
    await jobs.enqueue_jobs("other")
    await jobs.enqueue_jobs("report", queue="reports")
    await jobs.enqueue_jobs("timer", queue=SYSTEM_QUEUE)
    await jobs.start_supervisor(queues)

    await jobs.wait_for_rows(*[("todo", 0)] * (3 - len(expected_names)))

    assert set(jobs.started_names) == expected_names


async def test_job_enqueued_during_an_empty_exchange_is_claimed(jobs, monkeypatch):
    exchange, late = JobTable.exchange_jobs, ["late"]

    async def exchange_then_enqueue(self, worker_id, finished_ids, request):
        claimed = await exchange(self, worker_id, finished_ids, request)
        if request.queues is None and late:
            await jobs.enqueue_jobs(late.pop())
        return claimed

    monkeypatch.setattr(JobTable, "exchange_jobs", exchange_then_enqueue)
    await jobs.start_supervisor(intervals=NO_POLLING)

    await jobs.wait_until(lambda: jobs.started_names == ["late"])


@pytest.mark.parametrize(
    ("error", "retry", "attempts"),
    [
        (ValueError, 2, [0, 1, 2]),
        (ValueError, False, [0]),
        (DatabaseUnavailableError, False, [0, 1]),
        (FileNotFoundError, False, [0]),
        (ConnectionResetError, False, [0]),
    ],
    ids=[
        "with-retry-strategy",
        "without-retry-strategy",
        "database-outage",
        "file-error",
        "other-socket-error",
    ],
)
async def test_retry_depends_on_strategy_and_error_type(jobs, error, retry, attempts):
    @jobs.app.task(name="flaky", retry=retry, pass_context=True)
    async def run_flaky_job(context, name):
        jobs.started.append(context.job.attempts)
        if error is ValueError or not context.job.attempts:
            raise error

    await jobs.enqueue_jobs("a", task="flaky")
    await jobs.start_supervisor()

    await jobs.wait_for_rows()
    assert jobs.started == attempts


async def test_a_job_for_an_unknown_task_is_kept_for_a_newer_worker(jobs):
    await jobs.enqueue_jobs("a", task="from_the_future")
    await jobs.start_supervisor()

    await jobs.wait_for_rows(("todo", 2))


async def test_periodic_tasks_run(jobs):
    @jobs.app.periodic(cron="* * * * *")
    @jobs.app.task(name="sweep", queue=SYSTEM_QUEUE)
    async def sweep(timestamp):
        jobs.started.append(timestamp)

    await jobs.start_supervisor()

    await jobs.wait_until(lambda: jobs.started)
    assert jobs.started[0] % 60 == 0


@pytest.mark.parametrize("committed", [True, False])
async def test_job_runs_once_when_exchange_responses_are_lost(jobs, monkeypatch, committed):
    exchange, pending_losses = JobTable.exchange_jobs, {"claim", "finish"}

    async def lose_response(self, worker_id, finished_ids, request):
        kind = "finish" if finished_ids else "claim"
        if request.queues or kind not in pending_losses:
            return await exchange(self, worker_id, finished_ids, request)
        pending_losses.remove(kind)
        if committed:
            await exchange(self, worker_id, finished_ids, request)
        raise DatabaseUnavailableError

    monkeypatch.setattr(JobTable, "exchange_jobs", lose_response)
    await jobs.enqueue_jobs("a")
    await jobs.start_supervisor()

    await jobs.wait_for_rows()
    assert (jobs.started, pending_losses) == ([("a", 0)], set())


async def test_a_dead_workers_job_is_rescued_and_a_slow_one_is_not(jobs):
    intervals = SupervisorIntervals(heartbeat=0.03, stalled=0.6, grace=0.1, poll=0.03)
    await jobs.start_supervisor(intervals=intervals)
    await jobs.enqueue_jobs("slow", blocked=True)
    await insert_orphaned_job(jobs, "orphan")

    await jobs.wait_for_heartbeats(round(1.2 * intervals.stalled / intervals.heartbeat))

    await jobs.wait_for_rows(("doing", 0))
    assert sorted(jobs.started) == [("orphan", 1), ("slow", 0)]


async def test_no_job_is_rescued_during_the_grace_period_after_an_outage(jobs, monkeypatch):
    update_heartbeats, calls = JobTable.update_heartbeats, []

    async def fail_alternate_calls(self, execute_query, worker_ids):
        calls.append(worker_ids)
        if len(calls) % 2:
            raise DatabaseUnavailableError
        return await update_heartbeats(self, execute_query, worker_ids)

    with monkeypatch.context() as patch:
        patch.setattr(JobTable, "update_heartbeats", fail_alternate_calls)
        await jobs.start_supervisor()
        await insert_orphaned_job(jobs, "a")
        await jobs.wait_for_heartbeats(8)
        assert jobs.started == []

    await jobs.wait_until(lambda: jobs.started == [("a", 1)])


@pytest.mark.only_on("sqlite")
async def test_sqlite_startup_rescues_jobs_immediately(jobs):
    await jobs.enqueue_jobs("a")
    await jobs.claim_jobs(await jobs.register_worker())

    await jobs.start_supervisor(intervals=SupervisorIntervals(stalled=3600, grace=3600))

    await jobs.wait_until(lambda: jobs.started == [("a", 1)])


async def test_pruned_worker_registers_again(jobs):
    await jobs.start_supervisor()
    await jobs.enqueue_jobs("a", blocked=True)
    await jobs.wait_for_rows(("doing", 0))

    await jobs.database.write_returning("DELETE FROM procrastinate_workers")

    await jobs.wait_until(lambda: jobs.started == [("a", 0), ("a", 1)])
    jobs.gates["a"].set()
    await jobs.wait_for_rows()


@pytest.mark.parametrize("error", [RuntimeError("a bug"), None])
async def test_worker_is_restarted_after_it_exits(jobs, monkeypatch, error):
    process_jobs, exited_workers = BatchWorker._fetch_and_process_jobs, []

    async def exit_once(self):
        if self.queues or exited_workers:
            return await process_jobs(self)
        exited_workers.append(self)
        if error:
            raise error
        return self.stop()

    monkeypatch.setattr(BatchWorker, "_fetch_and_process_jobs", exit_once)
    await jobs.enqueue_jobs("a")
    await jobs.start_supervisor()

    await jobs.wait_for_rows()
    assert (jobs.started_names, len(exited_workers)) == (["a"], 1)


async def test_drain_finishes_running_jobs_and_claims_no_more(jobs):
    supervisor = await jobs.start_supervisor(drain_seconds=3600)
    await jobs.enqueue_jobs("running", blocked=True)
    await jobs.wait_until(lambda: jobs.started)

    stop_task = asyncio.create_task(supervisor.stop())
    await jobs.wait_for_heartbeats(3)
    await jobs.enqueue_jobs("late")
    assert (supervisor.draining, supervisor.is_healthy) == (True, False)
    jobs.gates["running"].set()
    await asyncio.wait_for(stop_task, 10)

    assert (jobs.started_names, await jobs.list_job_rows()) == (["running"], [("todo", 0)])
    assert not await jobs.database.fetch_rows("SELECT id FROM procrastinate_workers")


async def test_job_exceeding_the_drain_is_requeued_with_an_attempt(jobs):
    supervisor = await jobs.start_supervisor(drain_seconds=0.02)
    await jobs.enqueue_jobs("endless", blocked=True)
    await jobs.wait_until(lambda: jobs.started)

    await supervisor.stop()

    assert await jobs.list_job_rows() == [("todo", 1)]


@pytest.mark.only_on("postgres")
async def test_jobs_resume_after_all_connections_are_terminated(jobs):
    await jobs.start_supervisor()
    await jobs.enqueue_jobs("a", blocked=True)
    await jobs.wait_until(lambda: jobs.started)

    await jobs.database.fetch_report(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
    jobs.gates["a"].set()
    await jobs.wait_for_heartbeats(2)
    await jobs.enqueue_jobs("b")

    await jobs.wait_for_rows()
    assert jobs.started == [("a", 0), ("b", 0)]


@pytest.mark.only_on("postgres")
async def test_heartbeats_do_not_wait_for_a_busy_pool(jobs):
    await jobs.start_supervisor()
    pool = jobs.database.pool
    acquired_connections = [await pool.acquire() for _ in range(pool.get_max_size())]
    timestamps = set()

    async def has_enough_heartbeats():
        timestamps.add(
            await acquired_connections[0].fetchval(
                "SELECT max(last_heartbeat) FROM procrastinate_workers"
            )
        )
        return len(timestamps) > 3

    try:
        await jobs.wait_until(has_enough_heartbeats)
    finally:
        for connection in acquired_connections:
            await pool.release(connection)
