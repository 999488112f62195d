"""API clients that run during fault injection, and record acknowledged commands and events."""

import asyncio
import random
from dataclasses import dataclass, field

import aiohttp

from support.harness import USER_ERRORS, EnumLiteral, GraphQLErrors, get_error_codes

START_MUTATION = f"""mutation($input: InstanceStartInput!) {{ instanceStart(input: $input) {{
    instance {{ id stepExecutions {{ nodes {{ id stepId }} }} }} {USER_ERRORS} }} }}"""
EVENTS_SUBSCRIPTION = """subscription($id: ID!, $after: Int) {
    instanceEvents(instanceId: $id, after: $after) { sequence action stepId } }"""
SUBSCRIPTION_PROBABILITY = 0.1
# Pairs of step id and user.
VOTES = (("manager", "max"), ("finance", "fay"), ("finance", "fin"))


@dataclass
class Case:
    """One instance to start, and what its client observed."""

    number: int
    kind: str
    instance_id: str | None = None
    # Pairs of action and user id. The database must record each exactly once.
    acknowledged_commands: list = field(default_factory=list)
    # None if the case has no subscriber.
    received_events: list | None = None


class ClientPool:
    """Sends each request to a random server, and retries until one responds."""

    def __init__(self, seed, clients, template_ids):
        self.errors = []
        self.retried_request_count = 0
        self.resumed_subscription_count = 0
        self._seed = seed
        self._clients = clients
        self._template_ids = template_ids
        self._user_ids = clients[0].ids

    async def run_case(self, case):
        rng = random.Random(f"{self._seed} {case.number}")
        start_input = {
            "templateId": self._template_ids[case.kind],
            "data": {"case": case.number},
            "idempotencyKey": f"case-{case.number}",
        }
        payload, _ = await self._send_with_retries(
            lambda client: client.execute_query(START_MUTATION, "ana", input=start_input)
        )
        if payload["userErrors"]:
            codes = get_error_codes(payload)
            self.errors.append(f"case {case.number}: instanceStart returned {codes}")
            return
        case.instance_id = payload["instance"]["id"]
        async with asyncio.TaskGroup() as group:
            if rng.random() < SUBSCRIPTION_PROBABILITY:
                group.create_task(self._collect_events(case))
            await asyncio.sleep(rng.random() * 0.8)
            await self._send_commands(case, payload["instance"], rng)

    async def _send_commands(self, case, instance, rng):
        if case.kind == "approval":
            executions = instance["stepExecutions"]["nodes"]
            task_ids = {execution["stepId"]: execution["id"] for execution in executions}
            vote = {"decision": EnumLiteral("APPROVED")}
            for step_id, user in VOTES:
                task_id = task_ids[step_id]
                await self._send_mutation(case, "approvalDecide", user, id=task_id, input=vote)
                case.acknowledged_commands.append(("vote", self._user_ids[user]))
        if case.kind == "cancel":
            await self._send_mutation(case, "instanceCancel", "ana", id=case.instance_id)
        if case.kind == "pause":
            await self._send_mutation(case, "instancePause", "admin", id=case.instance_id)
            await asyncio.sleep(rng.random())
            await self._send_mutation(case, "instanceResume", "admin", id=case.instance_id)
            case.acknowledged_commands += [("WORKFLOW_PAUSED", None), ("WORKFLOW_RESUMED", None)]
        if case.kind in ("pause", "event"):
            key = f"case-{case.number}"
            event = {"name": "go", "correlationKey": key, "idempotencyKey": key}
            await self._send_mutation(case, "eventPublish", "admin", input=event)

    async def _send_mutation(self, case, name, user, **arguments):
        """Ignores `userErrors` after a retry, because an earlier attempt may have committed.

        `Checker` verifies that the command took effect exactly once.
        """
        payload, was_retried = await self._send_with_retries(
            lambda client: client.execute_mutation(name, user, **arguments)
        )
        if payload["userErrors"] and not was_retried:
            self.errors.append(f"case {case.number}: {name} returned {get_error_codes(payload)}")

    async def _collect_events(self, case):
        events = case.received_events = []

        async def resume_subscription(client):
            last_sequence = events[-1]["sequence"] if events else 0
            async with client.open_subscription(
                EVENTS_SUBSCRIPTION, "ana", id=case.instance_id, after=last_sequence
            ) as stream:
                self.resumed_subscription_count += last_sequence > 0
                async for event in stream:
                    events.append(event)

        # aiohttp's `receive_json` raises TypeError when the WebSocket closes.
        await self._send_with_retries(resume_subscription, TypeError)

    async def _send_with_retries(self, send_request, *retryable_errors):
        """Returns the result of `send_request(client)`, and whether it needed a retry."""
        was_retried = False
        while True:
            try:
                return await send_request(random.choice(self._clients)), was_retried
            except GraphQLErrors as error:
                if set(error.codes) != {"UNAVAILABLE"}:
                    self.errors.append(f"a request failed with {error}")
            except (aiohttp.ClientError, OSError, *retryable_errors):
                pass
            self.retried_request_count += not was_retried
            was_retried = True
            await asyncio.sleep(random.uniform(0.2, 0.6))
