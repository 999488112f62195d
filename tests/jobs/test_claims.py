"""Which jobs a worker claims, and how its id fences its writes."""

import asyncio
import re
from datetime import UTC, datetime, timedelta
from itertools import chain

from tortoise import connections

from waypost.jobs.supervisor import rescue_stalled
from waypost.store.queue.enqueue import SYSTEM_QUEUE
from waypost.store.queue.job_table import QueueDepth, load_queue_depths


def get_names(claimed_jobs):
    return [job.arguments["name"] for job in claimed_jobs]


async def test_priority_then_age_orders_jobs_across_queues(jobs):
    await jobs.enqueue_jobs("low", priority=-1)
    await jobs.enqueue_jobs("old", "new", queue="reports")
    await jobs.enqueue_jobs("urgent", priority=5, share="t")
    await jobs.enqueue_jobs("timer", queue=SYSTEM_QUEUE, priority=9)
    worker_id = await jobs.register_worker()

    assert get_names(await jobs.claim_jobs(worker_id, 2)) == ["urgent", "old"]
    assert get_names(await jobs.claim_jobs(worker_id, 9)) == ["new", "low"]


async def test_share_limit_applies_across_queues(jobs):
    await jobs.enqueue_jobs("a1", "a2", share="a")
    await jobs.enqueue_jobs("a3", "a4", share="a", queue="reports")
    await jobs.enqueue_jobs("x1", "x2", "x3", "x4")

    claimed = await jobs.claim_jobs(await jobs.register_worker(), max_per_share=3, running={"a": 1})

    assert get_names(claimed) == ["a1", "a2", "x1", "x2", "x3", "x4"]


async def test_free_slot_goes_to_the_share_with_fewest_running_jobs(jobs):
    await jobs.enqueue_jobs("a", share="a")
    await jobs.enqueue_jobs("b", share="b")
    await jobs.enqueue_jobs("newcomer", share="c")

    claimed = await jobs.claim_jobs(await jobs.register_worker(), 1, running={"a": 2, "b": 1})

    assert get_names(claimed) == ["newcomer"]


async def test_concurrent_workers_never_claim_the_same_job(jobs):
    await jobs.enqueue_jobs(*range(200), share="a")

    async def claim_until_empty():
        worker_id, claimed_names = await jobs.register_worker(), []
        while claimed := await jobs.claim_jobs(worker_id, 7):
            claimed_names += get_names(claimed)
        return claimed_names

    names_by_worker = await asyncio.gather(*(claim_until_empty() for _ in range(4)))

    assert sorted(chain.from_iterable(names_by_worker)) == list(range(200))


async def test_pruned_worker_cannot_modify_a_rescued_job(jobs):
    await jobs.enqueue_jobs("a")
    stalled_id, live_id = await jobs.register_worker(), await jobs.register_worker()
    (stale_job,) = await jobs.claim_jobs(stalled_id)
    assert await rescue_stalled(jobs.database) == 0

    await jobs.expire_heartbeat(stalled_id)
    assert await rescue_stalled(jobs.database) == 1
    assert await jobs.claim_jobs(stalled_id) == []
    (job,) = await jobs.claim_jobs(live_id)
    await jobs.claim_jobs(stalled_id, finished=[stale_job])
    await jobs.table.retry_job(stale_job.id, stalled_id, retry_at=None)
    assert await jobs.list_job_rows() == [("doing", 1)]

    await jobs.claim_jobs(live_id, finished=[job])
    assert await jobs.list_job_rows() == []


async def test_scheduled_job_is_not_claimed_until_due(jobs):
    await jobs.enqueue_jobs("later", "overdue")
    worker_id = await jobs.register_worker()
    later, overdue = await jobs.claim_jobs(worker_id)
    await jobs.table.retry_job(later.id, worker_id, datetime.now(UTC) + timedelta(hours=1))
    await jobs.table.retry_job(overdue.id, worker_id, datetime(2020, 1, 1, tzinfo=UTC))
    await jobs.table.promote_scheduled_jobs()
    assert get_names(await jobs.claim_jobs(worker_id)) == ["overdue"]
    assert await load_queue_depths(jobs.database) == [QueueDepth("default", 0, 1, 1)]

    await jobs.database.write_returning(
        "UPDATE procrastinate_jobs SET scheduled_at = $1 WHERE status = 'todo'",
        datetime.now(UTC) - timedelta(seconds=1),
    )
    await jobs.table.promote_scheduled_jobs()
    assert get_names(await jobs.claim_jobs(worker_id)) == ["later"]


async def test_a_periodic_job_is_deferred_once_for_each_due_time(jobs):
    async def defer_job(timestamp):
        job = jobs.app.tasks["work"].configure(task_kwargs={"timestamp": timestamp}).job
        return await jobs.app.job_manager.defer_periodic_job(job, "sweep", timestamp)

    assert [bool(await defer_job(timestamp)) for timestamp in (60, 60, 120)] == [True, False, True]
    worker_id = await jobs.register_worker()
    await jobs.claim_jobs(worker_id, finished=await jobs.claim_jobs(worker_id))
    assert (await defer_job(120), await jobs.list_job_rows()) == (None, [])


async def test_claim_cost_is_independent_of_the_backlog(jobs):
    database, worker_id = jobs.database, await jobs.register_worker()

    async def measure_claim_cost():
        """Returns the buffer hits on Postgres, and the virtual machine steps on SQLite."""
        await jobs.enqueue_jobs("claimable", share="z")
        if database.dialect == "postgres":
            plan = await database.write_returning(
                "EXPLAIN (ANALYZE, BUFFERS) SELECT waypost_exchange_jobs"
                f"""({worker_id}, '{{}}', 4, 2, '{{"a": 2}}', NULL, '{SYSTEM_QUEUE}')"""
            )
            return int(re.search(r"hit=(\d+)", str(plan))[1])
        steps = []
        async with connections.get("default").acquire_connection() as connection:
            await connection.set_progress_handler(lambda: steps.append(1), 10)
        await jobs.claim_jobs(worker_id, 4, max_per_share=2, running={"a": 2})
        return len(steps)

    await jobs.enqueue_jobs("first", share="a")
    await jobs.enqueue_jobs(*range(9), share="b")
    await measure_claim_cost()
    baseline_cost = await measure_claim_cost()
    for args in ({"share": "a"}, {"share": "b"}, {"queue": SYSTEM_QUEUE}):
        await jobs.enqueue_jobs(*range(5000), **args)

    assert await measure_claim_cost() < 2 * baseline_cost
