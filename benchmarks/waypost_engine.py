"""The workloads as Waypost templates, which a member runs through the GraphQL API."""

from contextlib import asynccontextmanager
from datetime import datetime
from importlib.metadata import version
from itertools import pairwise

from server import USER_ERRORS, run_server
from workloads import TIMER_SECONDS, Engine

START_MUTATION = """mutation($id: ID!) {
  instanceStart(input: {templateId: $id}) { instance { %s } userErrors { code message } } }"""
APPROVE_MUTATION = f"""mutation($id: ID!) {{
  approvalDecide(id: $id, input: {{decision: APPROVED}}) {{
    instance {{ status data }} {USER_ERRORS} }} }}"""
RESULT_QUERY = "query($id: ID!) { instance(id: $id, waitSeconds: 60) { status data } }"
# The instance fields that `START_MUTATION` selects for each topology.
START_FIELDS = {
    "chain": "id status data",
    "fanout": "id status data",
    "http": "id status",
    "approval": "id status waitingOn { stepExecutionId }",
    "timer": "id status waitingOn { until }",
}


def build_action(id, action_type, action_config, **keys):
    config = {"actionType": action_type, "actionConfig": action_config}
    return {"id": id, "type": "AUTOMATED_ACTION", "config": config, **keys}


def build_timestamp_step(index):
    """Returns a data step that stores the current time in the variable `step<index>`."""
    return build_action(f"step{index}", "update_field", {"fields": {f"step{index}": "{{ now }}"}})


def link_steps(*steps):
    """Returns `steps` with `nextSteps` set so that they run in sequence."""
    linked_steps = [step | {"nextSteps": [successor["id"]]} for step, successor in pairwise(steps)]
    return [*linked_steps, steps[-1]]


def build_approval(assignment=None):
    assignment = assignment or {"type": "user", "users": ["approver@example.com"]}
    return {"id": "approve", "type": "APPROVAL", "assignment": assignment}


def build_steps(topology, step_count, url=None):
    data_steps = [build_timestamp_step(index) for index in range(step_count)]
    if topology == "http":
        outputs = [f"{{{{ stepOutputs.step{index} }}}}" for index in range(step_count - 1)]
        calls = [
            build_action(f"step{index}", "webhook", {"url": url, "body": body})
            for index, body in enumerate(["{{ trigger }}", *outputs])
        ]
        return link_steps(*calls)
    if topology == "fanout":
        branch_ids = [step["id"] for step in data_steps]
        split = {"id": "split", "type": "PARALLEL_GATEWAY", "nextSteps": branch_ids}
        join = build_timestamp_step(step_count)
        return [split, *(step | {"nextSteps": [join["id"]]} for step in data_steps), join]
    if topology == "approval":
        return link_steps(build_approval(), *data_steps)
    if topology == "timer":
        config = {"timerType": "duration", "seconds": TIMER_SECONDS}
        return link_steps({"id": "wait", "type": "TIMER_EVENT", "config": config}, *data_steps)
    return link_steps(*data_steps)


class WaypostEngine(Engine):
    name = f"waypost {version('waypost')}"

    def __init__(self, server, topology, template_id):
        self.server = server
        self.process = server.process
        self.topology = topology
        self.template_id = template_id

    @classmethod
    async def create(cls, server, workload, url=None):
        for name in {"requester", "approver"} - server.tokens.keys():
            await server.add_member(name)
        topology = workload.topology
        steps = build_steps(topology, workload.step_count, url)
        return cls(server, topology, await server.publish_template(topology, steps))

    async def start_instance(self):
        query = START_MUTATION % START_FIELDS[self.topology]
        payload = await self.server.execute_query(query, "requester", id=self.template_id)
        return payload["instance"]

    async def wait_until_suspended(self, handles):
        """Returns immediately: `instanceStart` responds only after its task is committed."""

    async def approve_instance(self, handle):
        task_id = handle["waitingOn"][0]["stepExecutionId"]
        payload = await self.server.execute_query(APPROVE_MUTATION, "approver", id=task_id)
        handle |= payload["instance"]

    async def get_result(self, handle):
        if handle["status"] != "COMPLETED" or "data" not in handle:
            handle |= await self.server.execute_query(RESULT_QUERY, "requester", id=handle["id"])
        if handle["status"] != "COMPLETED":
            raise RuntimeError(f"An instance did not complete: {handle}")
        if self.topology == "http":
            outputs = handle["data"]["stepOutputs"]
            return {step: output for step, output in outputs.items() if output["status"] == 200}
        timestamps = handle["data"]["variables"]
        if self.topology == "timer":
            timestamps["due"] = handle["waitingOn"][0]["until"]
        return {name: datetime.fromisoformat(text).timestamp() for name, text in timestamps.items()}


@asynccontextmanager
async def open_waypost(database_url, workload, url):
    async with run_server(database_url) as server:
        yield await WaypostEngine.create(server, workload, url)
