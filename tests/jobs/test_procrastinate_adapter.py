"""Contract tests for the private procrastinate API that the adapter uses."""

import inspect

import pytest
from procrastinate.exceptions import ConnectorException
from procrastinate.worker import Worker

from waypost.jobs.procrastinate_adapter import BatchWorker


def list_parameters(function):
    return list(inspect.signature(function).parameters)


@pytest.mark.parametrize(
    "method_name",
    [
        "_abort_running_jobs",
        "_fetch_and_process_jobs",
        "_log_job_outcome",
        "_persist_job_status",
        "_start_side_tasks",
    ],
)
def test_override_has_the_parameters_of_the_base_method(method_name):
    override, base_method = vars(BatchWorker)[method_name], vars(Worker)[method_name]

    assert list_parameters(override) == list_parameters(base_method)
    assert inspect.iscoroutinefunction(override) == inspect.iscoroutinefunction(base_method)


def test_only_the_expected_private_methods_are_overridden():
    shared_names = vars(BatchWorker).keys() & vars(Worker).keys()

    assert {name for name in shared_names if not name.startswith("__")} == {
        "_abort_running_jobs",
        "_fetch_and_process_jobs",
        "_log_extra",
        "_log_job_outcome",
        "_persist_job_status",
        "_start_side_tasks",
        "stop",
    }


def test_called_base_methods_have_the_expected_parameters():
    assert list_parameters(Worker._process_job) == ["self", "context"]
    assert list_parameters(Worker._abort_job) == ["self", "process_job_task", "context", "reason"]


async def test_base_worker_has_the_private_attributes(jobs):
    worker = Worker(jobs.app)

    assert (worker._running_jobs, worker._job_ids_to_abort) == ({}, {})
    assert not worker._stop_event.is_set()
    assert not worker._new_job_event.is_set()


async def test_job_manager_registers_and_unregisters_a_worker(jobs):
    manager, sql = jobs.app.job_manager, "SELECT id FROM procrastinate_workers"
    worker_id = await manager.register_worker()
    await jobs.expire_heartbeat(worker_id)

    assert await manager.prune_stalled_workers(0) == []
    assert [id for (id,) in await jobs.database.fetch_rows(sql)] == [worker_id]

    await manager.unregister_worker(worker_id)
    assert not await jobs.database.fetch_rows(sql)


async def test_unimplemented_query_is_named_in_the_error(jobs):
    with pytest.raises(ConnectorException, match="list_jobs"):
        await jobs.app.job_manager.list_jobs_async()


@pytest.mark.parametrize("option", ["lock", "queueing_lock"])
async def test_periodic_job_with_a_lock_is_rejected(jobs, option):
    job = jobs.app.tasks["work"].configure(task_kwargs={"timestamp": 60}, **{option: "key"}).job

    with pytest.raises(ConnectorException, match="unsupported"):
        await jobs.app.job_manager.defer_periodic_job(job, "sweep", 60)
