"""Tickets, through the ticket mutations and the ticket actions."""

import asyncio
from collections import Counter
from datetime import timedelta

import pytest

from support.harness import EnumLiteral, assert_ok, get_error_codes
from support.tasks import change_directory, list_notifications
from support.templates import build_action, build_step, build_update
from waypost.engine.core.permissions import Permission
from waypost.services.core.actors import Actor
from waypost.services.tickets.inputs import UpdateTicket
from waypost.services.tickets.writer import TicketWriter
from waypost.store.db.write_batch import ConflictError, WriteBatch
from waypost.store.models import User

FIELDS = """id number title description status priority assignee { name } creator { name }
    instance { id } comments { nodes { body author { name } instance { id } } }"""
CREATED_TICKET_ID = "{{ stepOutputs.open.ticketId }}"


async def mutate_ticket(app, verb, by="admin", **arguments):
    return await app.execute_mutation(
        f"ticket{verb}", by, returning=f"ticket {{ {FIELDS} }}", **arguments
    )


async def create_ticket(app, title="Printer", **fields):
    return assert_ok(await mutate_ticket(app, "Create", input={"title": title, **fields}))["ticket"]


async def get_ticket(app, id, by="admin"):
    return await app.execute_query(f'{{ ticket(id: "{id}") {{ {FIELDS} }} }}', by)


async def list_tickets(app, by="admin", **filter):
    query = f"""query($filter: TicketFilter) {{
        tickets(filter: $filter, first: 200) {{ nodes {{ {FIELDS} }} }} }}"""
    return (await app.execute_query(query, by, filter=filter))["nodes"]


async def list_ticket_numbers(app, by="admin", **filter):
    return [ticket["number"] for ticket in await list_tickets(app, by, **filter)]


async def assign_new_ticket(app, strategy):
    arguments = {"group": "Finance", "strategy": EnumLiteral(strategy)}
    assigned = await mutate_ticket(
        app, "Assign", id=(await create_ticket(app))["id"], input=arguments
    )
    return assert_ok(assigned)["ticket"]["assignee"]["name"]


async def test_workflow_creates_assigns_comments_on_and_updates_ticket(app):
    create_config = {"title": " Fix\n{{ trigger.what }} ", "description": "{{ trigger.n }}"}
    by_number = "#{{ stepOutputs.open.number }}"
    instance = await app.run_template(
        build_action("open", "create_ticket", create_config | {"priority": "high"}, to=["give"]),
        build_action(
            "give", "assign_ticket", {"ticketId": 1, "assignee": "LEE@example.com"}, to=["say"]
        ),
        build_action(
            "say", "add_ticket_comment", {"ticketId": by_number, "comment": "Hi"}, to=["go"]
        ),
        build_action(
            "go", "update_ticket", {"ticketId": CREATED_TICKET_ID, "status": "in progress"}
        ),
        data={"what": "the printer", "n": 404},
    )
    output = (await instance.wait_for_status())["stepOutputs"]["go"]

    assert (output["status"], output["assigneeId"]) == ("IN_PROGRESS", app.ids["lee"])
    assert await get_ticket(app, 1) == {
        "id": output["ticketId"],
        "number": 1,
        "title": "Fix the printer",
        "description": "404",
        "status": "IN_PROGRESS",
        "priority": "HIGH",
        "assignee": {"name": "Lee"},
        "creator": None,
        "instance": {"id": instance.id},
        "comments": {"nodes": [{"body": "Hi", "author": None, "instance": {"id": instance.id}}]},
    }
    assert (await get_ticket(app, 1, "lee"))["instance"] is None
    assert await list_ticket_numbers(app, instanceId=instance.id) == [1]


async def test_invalid_ticket_action_is_rejected_on_save_or_fails_without_writing(app):
    saved = await app.save_template(
        build_action("a", "create_ticket", {"titel": "x", "priority": "soon"}, to=["b"]),
        build_action("b", "assign_ticket", {"ticketId": 1}),
    )
    messages = " ".join(error["message"] for error in saved["userErrors"])
    for expected in ("Did you mean `title`?", "`priority` must be one of", "one of `assignee`"):
        assert expected in messages

    arguments = {"title": "{{ trigger.title }}", "assignee": "{{ trigger.who }}"}
    template = await app.publish_template(build_action("open", "create_ticket", arguments))
    for title, assignee, code in (
        ("x", "nobody@example.com", "NOT_FOUND"),
        (" ", None, "INVALID_ACTION_CONFIG"),
        ("a\0b", None, "INVALID_ACTION_CONFIG"),
    ):
        await (
            await app.start_instance(template, {"title": title, "who": assignee})
        ).wait_for_status("FAILED", code)
    missing = await app.run_template(
        build_action("go", "update_ticket", {"ticketId": 10**12, "title": "x"})
    )
    await missing.wait_for_status("FAILED", "NOT_FOUND")

    await (await app.start_instance(template, {"title": "Fine", "who": ""})).wait_for_status()
    assert await list_ticket_numbers(app) == [1]


async def test_assignee_sees_and_changes_only_own_tickets(app):
    lee_ticket = await create_ticket(app, assignee="lee@example.com")
    fay_ticket = await create_ticket(app, assignee=app.ids["fay"])

    assert await list_ticket_numbers(app, "lee") == [1]
    assert await list_ticket_numbers(app, "lee", assigneeId=app.ids["fay"]) == []
    assert await get_ticket(app, fay_ticket["id"], "lee") is await get_ticket(app, 2, "lee") is None
    assert get_error_codes(await mutate_ticket(app, "Create", "lee", input={"title": "x"})) == [
        "FORBIDDEN"
    ]
    for verb, arguments in {
        "Update": {"input": {"title": "Mine"}},
        "Assign": {"input": {"assignee": "lee@example.com"}},
        "AddComment": {"comment": "Hi"},
    }.items():
        (error,) = (await mutate_ticket(app, verb, "lee", id=2, **arguments))["userErrors"]
        assert (error["code"], error["field"]) == ("NOT_FOUND", ["id"])
        assert_ok(await mutate_ticket(app, verb, "lee", id=lee_ticket["id"], **arguments))

    changed = await get_ticket(app, 1)
    assert (changed["title"], changed["assignee"]) == ("Mine", {"name": "Lee"})
    assert changed["comments"]["nodes"][0]["author"] == {"name": "Lee"}
    assert get_error_codes(await mutate_ticket(app, "AddComment", "lee", id=1, comment=" ")) == [
        "INVALID_INPUT"
    ]
    assert_ok(await mutate_ticket(app, "Update", "lee", id=1, input={"assignee": None}))
    assert await list_ticket_numbers(app, "lee") == []


async def test_each_tenant_numbers_and_sees_its_own_tickets(app):
    first_ticket = await create_ticket(app)
    tenant = {"name": "Other", "adminEmail": "boss@example.org"}
    created = assert_ok(
        await app.execute_mutation("tenantCreate", returning="secret", input=tenant)
    )
    app.tokens["boss"] = created["secret"]

    assert (
        await get_ticket(app, first_ticket["id"], "boss")
        is await get_ticket(app, 1, "boss")
        is None
    )
    other_ticket = assert_ok(await mutate_ticket(app, "Create", "boss", input={"title": "Theirs"}))[
        "ticket"
    ]
    assert other_ticket["number"] == 1
    assert await list_tickets(app) == [first_ticket]


async def test_tickets_are_filtered_and_searched(app):
    await create_ticket(app, "ÄRGER with the printer", priority=EnumLiteral("URGENT"))
    await create_ticket(app, "Discount", description="100% off", assignee="lee@example.com")
    await create_ticket(app, "Printer_2", status=EnumLiteral("CLOSED"))

    assert await list_ticket_numbers(app) == [3, 2, 1]
    assert await list_ticket_numbers(app, statuses=["OPEN"], search="printer") == [1]
    assert await list_ticket_numbers(app, priorities=["URGENT", "LOW"]) == [1]
    assert await list_ticket_numbers(app, assigned=False) == [3, 1]
    assert await list_ticket_numbers(app, assigned=True) == [2]
    assert await list_ticket_numbers(app, statuses=[]) == []
    for words, expected_numbers in {
        "printer ärger": [1],
        "%": [2],
        "_": [3],
        "#3": [3],
        "'\\": [],
    }.items():
        assert await list_ticket_numbers(app, search=words) == expected_numbers


async def test_round_robin_skips_absent_and_deactivated_members(app):
    assert [await assign_new_ticket(app, "ROUND_ROBIN") for _ in range(4)] == [
        "Ana",
        "Fay",
        "Fin",
        "Ana",
    ]

    delegation = {"delegateId": app.ids["lee"], "endsAt": app.clock.now() + timedelta(days=1)}
    await change_directory(app, "delegationSet", "fay", input=delegation)
    assert [await assign_new_ticket(app, "ROUND_ROBIN") for _ in range(2)] == ["Fin", "Ana"]

    for name in ("ana", "fin"):
        await change_directory(app, "userDeactivate", id=app.ids[name])
    assert await assign_new_ticket(app, "ROUND_ROBIN") == "Fay"
    await change_directory(app, "userDeactivate", id=app.ids["fay"])
    for target in ({"group": "finance"}, {"assignee": "fay@example.com"}):
        assert get_error_codes(await mutate_ticket(app, "Assign", id=1, input=target)) == [
            "NOT_FOUND"
        ]


async def test_least_loaded_counts_only_unresolved_tickets(app):
    for assignee, status in (
        ("ana", "OPEN"),
        ("ana", "WAITING"),
        ("fay", "OPEN"),
        ("fin", "RESOLVED"),
    ):
        await create_ticket(app, assignee=app.ids[assignee], status=EnumLiteral(status))

    assert [await assign_new_ticket(app, "LEAST_LOADED") for _ in range(3)] == ["Fin", "Fay", "Fin"]


@pytest.mark.parametrize("strategy", ["round_robin", "least-loaded"])
async def test_concurrent_instances_get_gapless_numbers_and_even_assignment(app, strategy, caplog):
    await create_ticket(app, "Log")
    assign_config = {"ticketId": CREATED_TICKET_ID, "group": "finance", "strategy": strategy}
    template = await app.publish_template(
        build_action("open", "create_ticket", {"title": "Work"}, to=["give"]),
        build_action("give", "assign_ticket", assign_config, to=["log"]),
        build_action("log", "add_ticket_comment", {"ticketId": 1, "comment": "Done"}),
    )
    await asyncio.gather(*(app.start_instance(template) for _ in range(50)))
    await app.wait_until_idle()

    *created, log = await list_tickets(app)
    assert [ticket["number"] for ticket in created] == list(range(51, 1, -1))
    assert len({ticket["instance"]["id"] for ticket in created}) == 50
    assert Counter(node["assignee"]["name"] for node in created) == {
        "Ana": 17,
        "Fay": 17,
        "Fin": 16,
    }
    assert len({comment["instance"]["id"] for comment in log["comments"]["nodes"]}) == 50
    assert "has changed since" not in caplog.text


async def test_second_of_two_unserialized_changes_conflicts(app):
    await create_ticket(app)
    runtime, tenant_id = app.runtime, (await User.first()).tenant_id
    actor = Actor(app.ids["lee"], tenant_id, "Lee", True, frozenset(), frozenset(Permission))
    batches = [WriteBatch(), WriteBatch()]
    for batch, values in zip(batches, ({"title": "New"}, {"status": "CLOSED"}), strict=True):
        writer = await TicketWriter.open(
            runtime, await runtime.tenants.get_snapshot(tenant_id), batch, actor
        )
        await writer.update_ticket(UpdateTicket(ticketId="1", **values))

    await runtime.database.commit_batch(batches[0])
    with pytest.raises(ConflictError):
        await runtime.database.commit_batch(batches[1])
    assert (await get_ticket(app, 1))["title"] == "New"


async def test_each_effective_change_emits_one_event(app):
    names = ("created", "updated", "assigned", "commented")
    for name in names:
        await app.publish_template(
            build_update("note"), name=name, triggers=[{"type": "EVENT", "event": f"ticket.{name}"}]
        )
    ticket = await create_ticket(app, assignee="lee@example.com")
    for _ in range(2):
        assert_ok(
            await mutate_ticket(
                app, "Update", "lee", id=1, input={"status": EnumLiteral("RESOLVED")}
            )
        )
        assert_ok(await mutate_ticket(app, "Assign", id=1, input={"assignee": "lee@example.com"}))
    assert_ok(await mutate_ticket(app, "AddComment", id=1, comment="Thanks"))
    await app.wait_until_idle()

    started = (await app.execute_query("{ instances { nodes { template { name } data } } }"))[
        "nodes"
    ]
    assert sorted(node["template"]["name"] for node in started) == sorted(names)
    data = {node["template"]["name"]: node["data"]["trigger"] for node in started}
    assert {node["ticketId"] for node in data.values()} == {ticket["id"]}
    assert data["updated"]["previous"] == {"status": "OPEN"}
    assert (data["updated"]["status"], data["updated"]["actorId"]) == ("RESOLVED", app.ids["lee"])
    assert data["commented"]["comment"] == "Thanks"


async def test_instance_waits_for_event_of_its_ticket(app):
    instance = await app.run_template(
        build_action("open", "create_ticket", {"title": "Laptop"}, to=["done"]),
        build_step(
            "done",
            "WAIT_FOR_EVENT",
            {"event": "ticket.updated", "correlationKey": CREATED_TICKET_ID},
        ),
    )
    await instance.wait_for_task("done")
    assert_ok(await mutate_ticket(app, "Update", id=1, input={"status": EnumLiteral("RESOLVED")}))

    assert (await instance.wait_for_status())["stepOutputs"]["done"]["data"]["status"] == "RESOLVED"


@pytest.mark.settings(max_depth=3)
async def test_ticket_creation_loop_stops_at_max_depth(app):
    triggers = [{"type": "EVENT", "event": "ticket.created"}]
    await app.publish_template(
        build_action("open", "create_ticket", {"title": "Again"}), triggers=triggers
    )
    await create_ticket(app)
    await app.wait_until_idle()

    assert 2 <= len(await list_ticket_numbers(app)) <= 5


async def test_new_assignee_is_notified_unless_self_assigned(app):
    arguments = {"title": "No power", "assignee": "lee@example.com"}
    instance = await app.run_template(build_action("open", "create_ticket", arguments))
    await instance.wait_for_status()
    for name in ("fay@example.com", "fay@example.com", "admin@localhost"):
        assert_ok(await app.execute_mutation("ticketAssign", id="1", input={"assignee": name}))

    id = (await app.execute_query('{ ticket(id: "1") { id } }'))["id"]
    for name, instance_id in (("lee", instance.id), ("fay", None)):
        assert await list_notifications(app, name) == [("TASK", "Ticket #1: No power")]
        page = await app.execute_query(
            "{ notifications { nodes { instanceId ticketId path } } }", name
        )
        assert page["nodes"] == [
            {"instanceId": instance_id, "ticketId": id, "path": f"/tickets/{id}"}
        ]
    assert await list_notifications(app, "admin") == []
