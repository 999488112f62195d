"""Calls are made at least once, and recorded exactly once."""

import asyncio
from functools import partial

import pytest
from procrastinate.jobs import Job

from support.harness import assert_ok
from support.templates import build_gateway, build_timer, build_update
from waypost.engine.state.commands import ReclaimJob
from waypost.engine.state.wait_status import get_job_names
from waypost.services.execution.executor import send_command
from waypost.services.instances.call_runner import JobLease, make_calls

ATTEMPTS = "stepExecutions { nodes { attempts { number outputData error { code } } } }"


async def list_attempts(instance, index=0):
    attempts = (await instance.query_fields(ATTEMPTS))["stepExecutions"]["nodes"][index]["attempts"]
    return [
        (attempt["number"], attempt["error"] and attempt["error"]["code"]) for attempt in attempts
    ]


async def test_retries_back_off_across_restarts_and_reuse_idempotency_key(app, receiver):
    receiver.statuses["flaky"] = [503, 503]
    instance = await app.run_template(
        receiver.build_call("flaky", retry={"count": 2, "delaySeconds": 60, "backoff": 2})
    )
    await app.wait_until_idle()
    await app.restart_server()
    await app.advance_clock(seconds=59)
    assert len(receiver.calls) == 1
    await app.advance_clock(seconds=8)
    await app.advance_clock(seconds=119)
    assert len(receiver.calls) == 2
    await app.advance_clock(seconds=14)

    await instance.wait_for_status()
    assert await list_attempts(instance) == [(1, "HTTP_ERROR"), (2, "HTTP_ERROR"), (3, None)]
    assert len({call.headers["Idempotency-Key"] for call in receiver.calls}) == 1


async def test_call_stays_queued_until_a_worker_starts(app, receiver):
    await app.restart_server(worker=False)
    instance = await app.run_template(
        receiver.build_call("pay", to=["ship"]), receiver.build_call("ship")
    )
    assert (await instance.query_fields("waitingOn { kind }"))["waitingOn"] == [{"kind": "CALL"}]
    await app.restart_server()
    await instance.wait_for_status()
    assert [call.path for call in receiver.calls] == ["pay", "ship"]


async def test_call_exceeding_drain_timeout_is_repeated_and_recorded_as_worker_lost(app, receiver):
    unblock_event = receiver.block_responses("ship")
    instance = await app.run_template(
        receiver.build_call("pay", to=["ship"]), receiver.build_call("ship")
    )
    await receiver.wait_for_requests("ship")
    await app.stop_server()
    unblock_event.set()
    await app.start_server()
    await instance.wait_for_status()
    assert [call.path for call in receiver.calls] == ["pay", "ship", "ship"]
    assert await list_attempts(instance, 1) == [(1, "WORKER_LOST"), (2, None)]


@pytest.mark.settings(drain_seconds=10)
async def test_drain_records_in_flight_result_and_starts_no_new_call(app, receiver):
    unblock_event = receiver.block_responses("pay")
    instance = await app.run_template(
        receiver.build_call("pay", to=["ship"]), receiver.build_call("ship")
    )
    await receiver.wait_for_requests("pay")
    worker, stopping = app.worker, asyncio.create_task(app.stop_server())
    while not worker.draining:  # noqa: ASYNC110
        await asyncio.sleep(0.005)
    unblock_event.set()
    await stopping
    assert [call.path for call in receiver.calls] == ["pay"]
    await app.start_server()
    await instance.wait_for_status()
    assert [call.path for call in receiver.calls] == ["pay", "ship"]


async def test_stale_result_is_rejected_and_job_repeats_the_call(app, receiver):
    unblock_event = receiver.block_responses("pay")
    instance = await app.run_template(receiver.build_call("pay", to=["note"]), build_update("note"))
    await receiver.wait_for_requests("pay")
    (job,) = get_job_names(await app.runtime.states.load_current(instance.id))
    await send_command(app.runtime, instance.id, ReclaimJob(job))
    unblock_event.set()
    await app.wait_until_idle()
    assert await instance.count_steps() == {"pay": 1, "note": 1}
    assert len(receiver.get_requests("pay")) == 2


@pytest.mark.parametrize("rescued", [False, True])
async def test_worker_with_lost_lease_makes_no_call(app, receiver, rescued):
    unblock_event = receiver.block_responses("pay")
    instance = await app.run_template(receiver.build_call("pay"))
    await receiver.wait_for_requests("pay")
    (job,) = get_job_names(await app.runtime.states.load_current(instance.id))
    ((id,),) = await app.runtime.database.fetch_rows(
        "SELECT id FROM procrastinate_jobs WHERE task_name = 'waypost.make_calls'"
    )
    claimed_job = Job(id=id, queue="", task_name="", lock=None, queueing_lock=None, worker_id=-1)
    lost_lease = JobLease(rescued, lambda: False, partial(app.worker.is_job_held, claimed_job))
    await asyncio.wait_for(make_calls(app.runtime, instance.id, job, lost_lease), 10)
    unblock_event.set()
    await instance.wait_for_status()
    assert len(receiver.calls) == 1


async def test_pause_records_in_flight_result_and_starts_no_new_call(app, receiver):
    unblock_event = receiver.block_responses("pay")
    instance = await app.run_template(
        receiver.build_call("pay", to=["ship"]), receiver.build_call("ship")
    )
    await receiver.wait_for_requests("pay")
    assert_ok(await instance.send_command("Pause"))
    unblock_event.set()
    await app.wait_until_idle()
    assert (await instance.count_steps(), len(receiver.calls)) == ({"pay": 1}, 1)
    assert_ok(await instance.send_command("Resume"))
    await instance.wait_for_status()
    assert [call.path for call in receiver.calls] == ["pay", "ship"]


@pytest.mark.parametrize("verb", ["Pause", "Cancel"])
async def test_queued_call_is_not_made_after_pause_or_cancel(app, receiver, verb):
    await app.restart_server(worker=False)
    instance = await app.run_template(receiver.build_call("pay"))
    assert_ok(await instance.send_command(verb))
    await app.restart_server()
    await app.wait_until_idle()
    assert receiver.calls == []


async def test_parallel_calls_all_run_at_once_and_join_once(app, receiver):
    names = [f"call{n}" for n in range(40)]
    unblock_events = [receiver.block_responses(name) for name in names]
    branches = [receiver.build_call(name, to=["join"]) for name in names]
    instance = await app.run_template(
        build_gateway("fork", to=names), *branches, receiver.build_call("join")
    )
    for name in names:
        await receiver.wait_for_requests(name)
    for unblock_event in unblock_events:
        unblock_event.set()
    await instance.wait_for_status()
    assert sorted(call.path for call in receiver.calls) == sorted([*names, "join"])


@pytest.mark.settings(concurrency=4)
async def test_slow_calls_of_one_template_starve_neither_timers_nor_other_templates(app, receiver):
    receiver.block_responses("slow")
    slow = await app.publish_template(receiver.build_call("slow"))
    for _ in range(10):
        await app.start_instance(slow)
    await receiver.wait_for_requests("slow", times=2)
    other = await app.run_template(
        build_timer("wait", 1, to=["quick"]), receiver.build_call("quick")
    )
    app.clock.advance_time(hours=1)
    await other.wait_for_status()
    assert len(receiver.get_requests("slow")) == 2


@pytest.mark.settings(outbound_allow="")
async def test_private_address_is_blocked_by_default(app, receiver):
    await (await app.run_template(receiver.build_call("inside"))).wait_for_status(
        "FAILED", "ADDRESS_BLOCKED"
    )
    assert receiver.calls == []


async def test_batched_results_resolve_join_any_and_error_edges(app, receiver):
    branch_names = [f"racer{n}" for n in range(10)]
    unblock_events = [receiver.block_responses(name) for name in (*branch_names, "broken")]
    receiver.statuses["broken"] = [400]
    instance = await app.run_template(
        build_gateway("fork", to=[*branch_names, "broken"]),
        *(receiver.build_call(name, to=["winner"]) for name in branch_names),
        receiver.build_call("winner", join="any"),
        receiver.build_call("broken", onError=["mend"]),
        receiver.build_call("mend"),
    )
    for name in (*branch_names, "broken"):
        await receiver.wait_for_requests(name)
    for unblock_event in unblock_events:
        unblock_event.set()
    await instance.wait_for_status()
    assert (len(receiver.get_requests("winner")), len(receiver.get_requests("mend"))) == (1, 1)
    assert len(await instance.count_steps("CANCELLED")) == len(branch_names) - 1
