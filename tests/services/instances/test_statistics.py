import pytest

from support.cli_process import add_tenant
from support.harness import GraphQLErrors, assert_ok
from support.templates import build_approval, build_timer, build_update

DURATION_FIELDS = "sampleSize meanSeconds medianSeconds p95Seconds maxSeconds"
COUNT_FIELDS = """total byStatus { status count }
    byTemplate { nodes { templateName total byStatus { status count } } }"""


def query_statistics(app, fields, by="admin", arguments=""):
    return app.execute_query(f"{{ statistics{arguments and f'({arguments})'} {{ {fields} }} }}", by)


def get_nonzero_counts(counts):
    return {row["status"]: row["count"] for row in counts["byStatus"] if row["count"]}


async def test_counts_include_only_visible_instances(app):
    quick = await app.publish_template(build_update("note"), name="Quick")
    leave = await app.publish_template(build_approval("sign", "max"), name="Leave")
    await app.publish_template(build_update("note"), name="Never started")
    for by in ("ana", "ana", "lee"):
        await app.start_instance(quick, by=by)
    await app.advance_clock(hours=1)
    await app.start_instance(leave, by="ana")
    assert_ok(await (await app.start_instance(leave, by="lee")).send_command("Cancel"))

    totals = await query_statistics(app, COUNT_FIELDS)
    assert totals["total"] == 5
    assert len(totals["byStatus"]) == 7
    assert get_nonzero_counts(totals) == {"COMPLETED": 3, "RUNNING": 1, "CANCELLED": 1}
    assert [
        (t["templateName"], t["total"], get_nonzero_counts(t))
        for t in totals["byTemplate"]["nodes"]
    ] == [
        ("Quick", 3, {"COMPLETED": 3}),
        ("Leave", 2, {"RUNNING": 1, "CANCELLED": 1}),
    ]
    for by, arguments, expected in (
        ("ana", "", {"COMPLETED": 2, "RUNNING": 1}),
        ("max", "", {"RUNNING": 1, "CANCELLED": 1}),
        ("fay", "", {}),
        ("admin", f'templateId: "{quick}"', {"COMPLETED": 3}),
        ("lee", f'templateId: "{quick}"', {"COMPLETED": 1}),
        ("admin", 'createdAfter: "2030-01-07T10:00:00Z"', {"RUNNING": 1, "CANCELLED": 1}),
        ("admin", 'createdBefore: "2030-01-07T11:00:00+01:00"', {"COMPLETED": 3}),
        ("admin", 'templateId: "nonsense"', {}),
    ):
        assert (
            get_nonzero_counts(await query_statistics(app, COUNT_FIELDS, by, arguments)) == expected
        ), (by, arguments)


async def test_statistics_exclude_other_tenants_template(app):
    template_id = await app.publish_template(build_update("note"))
    await app.start_instance(template_id)
    await add_tenant(app, "other")

    fields = (
        "total startsPerDay(days: 1) { count } durations { sampleSize } slowestSteps { stepId }"
    )
    for arguments in ("", f'templateId: "{template_id}"'):
        assert await query_statistics(app, fields, "other", arguments) == {
            "total": 0,
            "startsPerDay": [{"count": 0}],
            "durations": None,
            "slowestSteps": [],
        }


async def test_starts_per_day_uses_requested_timezone(app):
    template_id = await app.publish_template(build_update("note"))
    # At 09:00, 18:14 and 18:15 UTC, which is midnight in Kathmandu; then two days later.
    for later in ({"hours": 9, "minutes": 14}, {"minutes": 1}, {"days": 2}, {}):
        await app.start_instance(template_id)
        await app.advance_clock(**later)

    async def get_daily_counts(by, zone, arguments=""):
        fields = f'startsPerDay(days: 4, timezone: "{zone}") {{ date count }}'
        result = (await query_statistics(app, fields, by, arguments))["startsPerDay"]
        return {day["date"][5:]: day["count"] for day in result}

    for by, arguments in (("admin", ""), ("admin", f'templateId: "{template_id}"'), ("ana", "")):
        in_utc = {"01-06": 0, "01-07": 3, "01-08": 0, "01-09": 1}
        assert await get_daily_counts(by, "UTC", arguments) == in_utc
        in_nepal = {"01-07": 2, "01-08": 1, "01-09": 0, "01-10": 1}
        assert await get_daily_counts(by, "asia/kathmandu", arguments) == in_nepal
    period = 'createdAfter: "2030-01-07T10:00:00Z", createdBefore: "2030-01-09T00:00:00Z"'
    for by in ("admin", "ana"):
        assert await get_daily_counts(by, "UTC", period) == {
            "01-06": 0,
            "01-07": 2,
            "01-08": 0,
            "01-09": 0,
        }
    assert (
        len((await query_statistics(app, "startsPerDay(days: 366) { count }"))["startsPerDay"])
        == 366
    )
    for invalid_arguments in ("days: 0", "days: 367", 'timezone: "Mars"'):
        with pytest.raises(GraphQLErrors) as error_info:
            await query_statistics(app, f"startsPerDay({invalid_arguments}) {{ count }}")
        assert error_info.value.codes == ["INVALID_INPUT"]


async def test_durations_and_slowest_steps_use_completed_instances(app):
    name = 'Sign","finished_at":"'
    template_id = await app.publish_template(
        build_approval("sign", "max", to=["cool"], name=name),
        build_timer("cool", 1, to=["note"]),
        build_update("note", {"text": "\0" + "x" * 10_000}),
        name="Leave",
    )
    instances = [await app.start_instance(template_id) for _ in range(4)]
    for instance, hours in zip(instances, (2, 0, 4), strict=False):
        await app.advance_clock(hours=hours)
        assert_ok(await instance.decide_approval("sign", "max"))
        await app.advance_clock(hours=1)

    result = await query_statistics(
        app,
        f"durations {{ {DURATION_FIELDS} }} "
        "slowestSteps { templateName stepName stepType durations { sampleSize meanSeconds } }",
    )

    hour = 3600
    assert list(result["durations"].values()) == [3, 16 / 3 * hour, 4 * hour, 9 * hour, 9 * hour]
    assert [(*list(s.values())[:3], *s["durations"].values()) for s in result["slowestSteps"]] == [
        ("Leave", name, "APPROVAL", 3, 13 * hour / 3),
        ("Leave", "cool", "TIMER_EVENT", 3, hour),
        ("Leave", "note", "AUTOMATED_ACTION", 3, 0),
    ]
