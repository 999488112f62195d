"""Business keys and `maxRunning`: which starts create instances, and when those are admitted."""

import asyncio

from support.harness import assert_ok, get_error_codes
from support.templates import (
    build_branch,
    build_greater_than,
    build_task,
    build_timer,
    build_update,
)
from support.triggers import (
    build_event_wait,
    list_instance_handles,
    list_instances,
    list_statuses,
    open_peer_nodes,
)

KEY = "{{ trigger.key }}"


async def test_concurrent_starts_with_one_business_key_create_one_instance_and_signal_it(app):
    signal_wait = build_event_wait("w", "workflow.signalled", "{{ instance.id }}", to=["more"])
    template_id = await app.publish_template(
        signal_wait,
        build_branch("more", build_greater_than("trigger.never", 0), ["end"], ["w"]),
        build_update("end"),
        businessKey=KEY,
    )
    async with open_peer_nodes(app) as nodes:
        starts = (
            nodes[n % 3].start_instance(template_id, {"key": "db", "n": n, "never": 0})
            for n in range(50)
        )
        (instance_id,) = {handle.id for handle in await asyncio.gather(*starts)}
        await app.wait_until_idle()
    query = """query($id: ID!) { instance(id: $id) { data
        stepExecutions(first: 200) { nodes { stepId outputData } } } }"""
    instance = await app.execute_query(query, id=instance_id)
    waits = [row for row in instance["stepExecutions"]["nodes"] if row["stepId"] == "w"]
    signalled_values = [row["outputData"]["data"]["n"] for row in waits[:-1]]
    assert sorted([instance["data"]["trigger"]["n"], *signalled_values]) == list(range(50))
    assert len(await list_instances(app, template_id)) == 1


async def test_business_key_is_released_when_its_holder_ends(app):
    template_id = await app.publish_template(build_task("t", "lee"), businessKey=KEY)
    first = await app.start_instance(template_id, {"key": 1})
    assert (
        await app.start_instance(template_id, {"key": 1, "n": 2}, idempotencyKey="k")
    ).id == first.id
    # Fay may not see Ana's instance, so its id is not returned to her.
    payload = await app.try_start(template_id, {"key": 1}, "fay")
    assert get_error_codes(payload) == ["ALREADY_EXISTS"]
    assert len({(await app.start_instance(template_id, {"key": None})).id for _ in range(2)}) == 2

    assert_ok(await first.complete_task("t", "lee", outcome="FAILED"))
    assert (
        await app.start_instance(template_id, {"key": 1, "n": 2}, idempotencyKey="k")
    ).id == first.id
    payload = await app.try_start(template_id, {"key": 1}, idempotencyKey="k")
    assert get_error_codes(payload) == ["IDEMPOTENCY_CONFLICT"]
    second = await app.start_instance(template_id, {"key": 1})
    retry_result = await first.send_command("Retry")
    assert get_error_codes(retry_result) == ["ALREADY_EXISTS"]
    assert second.id in retry_result["userErrors"][0]["message"]
    assert_ok(await second.send_command("Cancel"))
    assert assert_ok(await first.send_command("Retry"))["instance"]["status"] == "RUNNING"


async def test_starts_above_max_running_queue_until_any_instance_ends(app):
    template_id = await app.publish_template(build_task("t", "lee"), maxRunning=2)
    statuses = [assert_ok(await app.try_start(template_id))["instance"]["status"] for _ in range(7)]
    assert statuses == ["RUNNING"] * 2 + ["PENDING"] * 5
    queue = await list_instance_handles(app, template_id)
    assert_ok(await queue[0].send_command("Pause"))
    assert_ok(await queue[2].send_command("Cancel"))
    assert (await list_statuses(app, template_id))[3:] == ["PENDING"] * 4

    assert_ok(await queue[1].complete_task("t", "lee", outcome="FAILED"))
    assert (await list_statuses(app, template_id))[3:] == ["RUNNING"] + ["PENDING"] * 3
    assert get_error_codes(await queue[1].send_command("Retry")) == ["CONCURRENCY_LIMIT"]
    assert_ok(await queue[0].send_command("Cancel"))
    assert (await list_statuses(app, template_id))[3:] == ["RUNNING"] * 2 + ["PENDING"] * 2

    assert_ok(await app.execute_mutation("templateUnpublish", id=template_id))
    assert_ok(await queue[3].complete_task("t", "lee"))
    assert (await list_statuses(app, template_id))[4:] == ["RUNNING"] * 2 + ["PENDING"]
    await app.publish_new_version(template_id, build_task("t", "lee"))
    assert (await list_statuses(app, template_id))[4:] == ["RUNNING"] * 3
    assert_ok(await queue[1].send_command("Retry"))

    # A new limit counts the instances of earlier versions.
    await app.publish_new_version(template_id, build_task("t", "lee"), maxRunning=4)
    last = await app.start_instance(template_id)
    assert (await list_statuses(app, template_id))[-1] == "PENDING"
    assert_ok(await queue[1].complete_task("t", "lee"))
    await last.wait_for_status("RUNNING")


async def test_max_running_and_admission_order_hold_across_nodes(app):
    template_id = await app.publish_template(build_timer("w", 1), maxRunning=4)
    async with open_peer_nodes(app) as nodes:
        await asyncio.gather(*(nodes[n % 3].start_instance(template_id) for n in range(20)))
        assert sorted(await list_statuses(app, template_id)) == ["PENDING"] * 16 + ["RUNNING"] * 4
        queue = [
            instance["id"]
            for instance in await list_instances(app, template_id, statuses=["PENDING"])
        ]
        for offset in range(0, 16, 4):
            await app.advance_clock(hours=1)
            running = await list_instances(app, template_id, statuses=["RUNNING"])
            assert [instance["id"] for instance in running] == queue[offset : offset + 4]

    # Admission takes several jobs, and each instance completes as soon as it is admitted.
    steps = (
        build_branch("r", build_greater_than("trigger.n", 0), ["end"], ["t"]),
        build_task("t", "lee"),
        build_update("end"),
    )
    template_id = await app.publish_template(*steps, maxRunning=1)
    first = await app.start_instance(template_id, {"n": 0})
    await asyncio.gather(*(app.start_instance(template_id, {"n": 1}) for _ in range(30)))
    assert_ok(await first.complete_task("t", "lee"))
    assert await list_statuses(app, template_id) == ["COMPLETED"] * 31
