"""Queries for users' tasks and notifications, and helpers for the jobs that update them."""

from support.harness import assert_ok

TASK_FIELDS = """status task { awaiting { name } claimedBy { name } flag
    deadlineAt overdue votesNeeded
    votes { decision voter { name } onBehalfOf { name } } }"""


async def list_inbox(app, by, arguments="", field="myTasks"):
    page = await app.execute_query(
        f"{{ {field}(first: 200 {arguments}) {{ nodes {{ stepId }} }} }}", by
    )
    return [node["stepId"] for node in page["nodes"]]


async def list_users_with_tasks(app):
    """Returns the sorted names of the users whose inbox is not empty."""
    return sorted([name for name in app.tokens if await list_inbox(app, name)])


async def get_task(app, execution_id):
    query = f'{{ stepExecution(id: "{execution_id}") {{ {TASK_FIELDS} }} }}'
    execution = await app.execute_query(query)
    return {"status": execution["status"], **execution["task"]}


async def list_notifications(app, by):
    """Returns the kind and subject of each notification of the user `by`, oldest first."""
    page = await app.execute_query("{ notifications { nodes { kind subject } } }", by)
    return [(node["kind"], node["subject"]) for node in reversed(page["nodes"])]


async def list_activities(instance, action):
    result = await instance.query_fields(
        "activities(first: 200) { nodes { action actor { name } details } }"
    )
    return [entry for entry in result["activities"]["nodes"] if entry["action"] == action]


async def change_directory(app, mutation, by="admin", /, **arguments):
    """Runs a user, group or role `mutation`, and waits for the jobs that it enqueues."""
    assert_ok(await app.execute_mutation(mutation, by, **arguments))
    await app.wait_until_idle()


async def retry_jobs_now(app):
    """Skips job retry delays, which use the database's clock instead of the fake clock."""
    await app.wait_until_idle()
    await app.runtime.database.write_returning("UPDATE procrastinate_jobs SET scheduled_at = NULL")
    app.runtime.database.signals.notify_all_listeners()
    await app.wait_until_idle()


async def count_rows(app, table):
    return (await app.runtime.database.fetch_report(f"SELECT count(*) FROM {table}"))[0][0]
