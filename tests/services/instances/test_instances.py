"""Starting, finding and reading instances."""

import asyncio
import random
from itertools import product
from operator import itemgetter

import pytest

from support.harness import (
    EnumLiteral,
    GraphQLErrors,
    assert_ok,
    get_error_codes,
    to_graphql_literal,
)
from support.templates import build_branch, build_greater_than, build_task, build_update
from waypost.engine.state.instance_state import InstanceState
from waypost.store.instances.row_mapping import _ProgressRecord


async def list_instance_ids(app, by="admin", **arguments):
    """Returns the ids of all pages, requested with a page size of 2."""
    ids, after = [], None
    while True:
        arguments_text = ", ".join(
            f"{k}: {to_graphql_literal(v)}" for k, v in (arguments | {"after": after}).items()
        )
        fields = "totalCount nodes { id } pageInfo { hasNextPage endCursor }"
        page = await app.execute_query(
            f"{{ instances(first: 2, {arguments_text}) {{ {fields} }} }}", by
        )
        ids += [node["id"] for node in page["nodes"]]
        after = page["pageInfo"]["endCursor"]
        if not page["pageInfo"]["hasNextPage"]:
            assert page["totalCount"] == len(ids)
            return ids


async def test_instances_are_filtered_sorted_and_paged(app):
    quick = await app.publish_template(build_update("a"), name="Quick order")
    slow = await app.publish_template(build_task("t", "lee"), name="Slow review")
    ids = []
    for template_id, by, data, options in (
        (quick, "ana", {"item": "Größe 100%"}, {"priority": "HIGH"}),
        (slow, "ana", {"item": "Desk"}, {"correlationId": "po-7"}),
        (slow, "fay", {"item": "100 desks"}, {"priority": "LOW"}),
        (quick, "fay", {}, {}),
        (quick, "lee", {}, {}),
    ):
        ids.append((await app.start_instance(template_id, data, by, **options)).id)
        app.clock.advance_time(hours=1)
    a, b, c, d, e = ids
    assert_ok(await app.execute_mutation("instancePause", id=b))

    assert await list_instance_ids(app) == [e, d, c, b, a]
    assert await list_instance_ids(app, descending=False) == ids
    assert await list_instance_ids(app, sort=EnumLiteral("UPDATED_AT")) == [b, e, d, c, a]
    assert await list_instance_ids(app, sort=EnumLiteral("PRIORITY")) == [a, e, d, b, c]
    assert await list_instance_ids(app, sort=EnumLiteral("STATUS")) == [c, b, e, d, a]
    for filters, expected in (
        ({"statuses": [EnumLiteral("RUNNING"), EnumLiteral("PAUSED")]}, [c, b]),
        ({"statuses": []}, []),
        ({"priorities": [EnumLiteral("HIGH")]}, [a]),
        ({"triggerTypes": [EnumLiteral("WEBHOOK")]}, []),
        ({"templateId": quick, "initiatorId": app.ids["fay"]}, [d]),
        ({"correlationId": "po-7"}, [b]),
        (
            {"createdAfter": "2030-01-07T12:00:00+02:00", "createdBefore": "2030-01-07T12:00:00Z"},
            [c, b],
        ),
        ({"search": "REVIEW desk"}, [c, b]),
        ({"search": "GRÖSSE"}, [a]),
        ({"search": "100%"}, [a]),
        ({"search": d}, [d]),
    ):
        assert await list_instance_ids(app, filter=filters) == expected, filters
    assert await list_instance_ids(app, "lee") == [e, c, b]
    assert await list_instance_ids(app, "fay") == [d, c]
    assert await list_instance_ids(app, "max") == []


async def test_pagination_spans_statuses_and_priorities_in_both_directions(app):
    template_id = await app.publish_template(build_task("t", "lee"))
    ranks = ["LOW", "NORMAL", "HIGH", "URGENT"]
    rng, rows = random.Random(1), []
    for age in range(14):
        priority = rng.choice(ranks)
        id = (
            await app.start_instance(template_id, by=rng.choice(["ana", "lee"]), priority=priority)
        ).id
        status = rng.choice(["RUNNING", "PAUSED", "CANCELLED"])
        if status != "RUNNING":
            assert_ok(
                await app.execute_mutation(
                    "instancePause" if status == "PAUSED" else "instanceCancel", id=id
                )
            )
        rows.append(
            {"id": id, "CREATED_AT": age, "PRIORITY": ranks.index(priority), "STATUS": status}
        )
        app.clock.advance_time(minutes=1)

    filters = (None, ["PAUSED", "CANCELLED", "PAUSED"])
    for sort, descending, statuses in product(
        ("CREATED_AT", "PRIORITY", "STATUS"), (True, False), filters
    ):
        expected_rows = [row for row in rows if not statuses or row["STATUS"] in statuses]
        expected_rows.sort(key=itemgetter(sort, "CREATED_AT"), reverse=descending)
        instance_filter = {"statuses": statuses and [EnumLiteral(status) for status in statuses]}
        for by in ("admin", "lee"):
            result = await list_instance_ids(
                app, by, filter=instance_filter, sort=EnumLiteral(sort), descending=descending
            )
            assert result == [row["id"] for row in expected_rows], (sort, descending, statuses, by)


async def test_clock_skew_does_not_omit_instance_from_list(app):
    since = {"createdAfter": app.clock.now()}
    instance = await app.run_template(build_task("t", "lee"))
    app.clock.advance_time(seconds=-5)
    assert_ok(await instance.send_command("Pause"))
    assert await list_instance_ids(app, filter=since, sort=EnumLiteral("UPDATED_AT")) == [
        instance.id
    ]


async def test_invalid_pagination_argument_is_rejected_with_reason(bare_app):
    for arguments, cause in (
        ("first: 201", "WAYPOST_MAX_PAGE_SIZE"),
        ("first: -1", "from 0"),
        ('after: "nonsense"', "cursor"),
        ('after: "WzEsMl0="', "cursor"),
        ('after: "WyIwMDAxLTAxLTAxVDAwOjAwOjAwKzIzOjAwIiwiYSJd"', "cursor"),
        ('filter: {search: "a\\u0000"}', "U\\+0000"),
        ('filter: {createdAfter: "2030-01-07T12:00:00"}', "zone"),
    ):
        with pytest.raises(GraphQLErrors, match=cause):
            await bare_app.execute_query(f"{{ instances({arguments}) {{ totalCount }} }}")


async def test_idempotency_key_creates_one_instance_per_caller(app):
    template_id = await app.publish_template(
        build_task("t", "lee"), triggerSchema={"n": {"type": "number"}}
    )
    starts = [
        app.start_instance(template_id, {"n": 1, "x": True}, idempotencyKey="k") for _ in range(20)
    ]
    (instance_id,) = {instance.id for instance in await asyncio.gather(*starts)}
    assert (
        await app.start_instance(template_id, {"x": True, "n": " 1 "}, idempotencyKey="k")
    ).id == instance_id
    for other in ({"n": 2, "x": True}, {"n": 1, "x": 1}, {"n": "many"}):
        payload = await app.try_start(template_id, other, idempotencyKey="k")
        assert get_error_codes(payload) == ["IDEMPOTENCY_CONFLICT"]
    assert (
        await app.start_instance(template_id, {"n": 2}, "fay", idempotencyKey="k")
    ).id != instance_id
    assert_ok(await app.execute_mutation("templateUnpublish", id=template_id))
    assert (
        await app.start_instance(template_id, {"n": 1, "x": True}, idempotencyKey="k")
    ).id == instance_id


def build_nested_object(depth):
    return {"in": build_nested_object(depth - 1)} if depth else {}


@pytest.mark.settings(max_data_bytes=2000, max_nesting=12)
@pytest.mark.parametrize(
    ("data", "expected_code", "expected_field"),
    [
        ([1], "INVALID_INPUT", ["data"]),
        ({"text": "x" * 2000}, "DATA_TOO_LARGE", ["data"]),
        (build_nested_object(12), "DATA_TOO_LARGE", ["data"]),
        ({"n": "12,500"}, "FORM_VALIDATION_FAILED", ["data", "n"]),
    ],
    ids=["not_object", "too_large", "too_deep", "schema_mismatch"],
)
async def test_invalid_data_starts_no_instance(app, data, expected_code, expected_field):
    template_id = await app.publish_template(
        build_update("a"), triggerSchema={"n": {"type": "number"}}
    )
    (error,) = (await app.try_start(template_id, data))["userErrors"]
    assert (error["code"], error["field"]) == (expected_code, expected_field)
    assert await list_instance_ids(app) == []


async def test_stored_data_preserves_precision_characters_and_key_order(app):
    data = {"z": 2**80, "a": "nul \0 🙂", "f": 0.1, "": [None, {"b": 1, "a": 2}]}
    instance = await app.run_template(
        build_task("t", "lee", to=["copy"]),
        build_update("copy", {"it's": "{{ trigger }}"}),
        data=data,
    )
    await app.restart_server()
    assert_ok(await instance.complete_task("t", "lee"))
    await app.restart_server()
    stored = await instance.wait_for_status()
    assert repr(stored["trigger"]) == repr(stored["variables"]["it's"]) == repr(data)


async def test_long_loop_spans_commits_and_its_executions_are_paginated(app):
    instance = await app.run_template(
        build_update("count", {"n": "{{ (variables.n | default(0)) + 1 }}"}, to=["again"]),
        build_branch("again", build_greater_than("variables.n", 599), [], ["count"]),
    )
    assert (await instance.wait_for_status())["variables"] == {"n": 600}
    page = "totalCount nodes { stepId visit } pageInfo { endCursor }"
    first = (await instance.query_fields(f"stepExecutions(first: 200) {{ {page} }}"))[
        "stepExecutions"
    ]
    after = first["pageInfo"]["endCursor"]
    second = await instance.query_fields(f'stepExecutions(first: 1, after: "{after}") {{ {page} }}')
    assert first["totalCount"] == 1200
    assert second["stepExecutions"]["nodes"] == [{"stepId": "count", "visit": 101}]


async def test_instance_query_waits_for_result(app):
    instance = await app.run_template(
        build_task("t", "lee", to=["a"]), build_update("a"), outputs={"done": "{{ variables.a }}"}
    )
    query = "query($id: ID!, $s: Float!) { instance(id: $id, waitSeconds: $s) { result progress } }"
    assert await app.execute_query(query, "ana", id=instance.id, s=0.01) == {
        "result": None,
        "progress": 0,
    }
    waiting = asyncio.create_task(app.execute_query(query, "ana", id=instance.id, s=30))
    assert_ok(await instance.complete_task("t", "lee"))
    assert await waiting == {"result": {"done": True}, "progress": 1}


def test_every_state_field_is_stored_or_lazily_loaded():
    in_columns = {
        "origin",
        "version",
        "priority",
        "status",
        "revision",
        "updated_at",
        "finished_at",
    }
    history = {"variables", "outputs", "executions", "items", "loaded_parts"}
    in_record = set(_ProgressRecord.__struct_fields__)
    assert set(InstanceState.__struct_fields__) == in_columns | history | in_record
