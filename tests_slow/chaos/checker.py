"""Cross-checks acknowledged commands, database rows, outbound calls and subscription events."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from kinds import ITEM_COUNT, TIMER_SECONDS
from snapshot import parse_timestamp

# A request that a worker began before SIGSTOP arrives within this many seconds of SIGCONT.
RESUME_GRACE_SECONDS = 5


@dataclass(frozen=True)
class CallResult:
    """The successful result that Waypost recorded for a call."""

    response_serial: int | None
    recorded_at: float
    # When the previous attempt was abandoned, or 0 if this was the first attempt.
    superseded_at: float


class Checker:
    """Collects `violations`, by category, and `metrics` for one chaos run."""

    def __init__(self, kinds, cases, snapshot, service, injector):
        self.violations = defaultdict(list)
        self.metrics = Counter()
        self._kinds = kinds
        self._cases = cases
        self._snapshot = snapshot
        self._injector = injector
        self._requests_by_key = service.requests_by_key
        self._requests_by_call = defaultdict(list)
        for requests in service.requests_by_key.values():
            for request in requests:
                self._requests_by_call[request.call_id].append(request)

    def check_invariants(self):
        root_ids_by_case, child_ids_by_case = defaultdict(list), defaultdict(list)
        for instance_id, instance in self._snapshot.instances.items():
            ids_by_case = root_ids_by_case if instance.parent_id is None else child_ids_by_case
            ids_by_case[instance.case_number].append(instance_id)
        for case in self._cases:
            root_ids, child_ids = root_ids_by_case[case.number], child_ids_by_case[case.number]
            max_child_count = 1 if case.kind == "parent" else 0
            if len(root_ids) > 1 or len(child_ids) > max_child_count:
                self._add_violation("started twice", case, f"instances {root_ids + child_ids}")
            if case.instance_id not in root_ids:
                self._add_violation("lost", case, "the instance is not in the database")
                continue
            self._check_subscription(case)
            self._check_acknowledged_commands(case)
            self._check_instance(case, case.instance_id, case.kind)
            for child_id in child_ids:
                self._check_instance(case, child_id, "child")
        self._check_idempotency_keys()
        self._check_tickets()

    def _add_violation(self, category, case, detail):
        self.violations[category].append(f"{case.kind} {case.instance_id}: {detail}")

    def _check_subscription(self, case):
        if case.received_events is None:
            return
        activities = self._snapshot.activities[case.instance_id]
        self.metrics["subscriptions"] += 1
        expected = [(entry["sequence"], entry["action"], entry["step_id"]) for entry in activities]
        if [tuple(event.values()) for event in case.received_events] != expected:
            sequences = [event["sequence"] for event in case.received_events]
            detail = f"received sequences {sequences} of {len(activities)} activities"
            self._add_violation("gap or duplicate in a subscription", case, detail)

    def _check_acknowledged_commands(self, case):
        activities = self._snapshot.activities[case.instance_id]
        record_counts = Counter((entry["action"], None) for entry in activities)
        for execution in self._snapshot.executions[case.instance_id]:
            votes = execution.get("task", {}).get("votes", ())
            record_counts.update(("vote", vote["user_id"]) for vote in votes)
        for action, user_id in case.acknowledged_commands:
            if (count := record_counts[action, user_id]) != 1:
                category = "recorded twice" if count else "lost"
                self._add_violation(category, case, f"{action} is recorded {count} times")

    def _check_instance(self, case, instance_id, kind_name):
        kind = self._kinds[kind_name]
        status = self._snapshot.instances[instance_id].status
        activities = self._snapshot.activities[instance_id]
        executions = self._snapshot.executions[instance_id]
        if [entry["sequence"] for entry in activities] != list(range(1, len(activities) + 1)):
            self._add_violation("gap in an activity log", case, instance_id)
        if status != kind.expected_status:
            is_terminal = status in ("FAILED", "COMPLETED", "CANCELLED")
            category = "wrong final status" if is_terminal else "stuck"
            self._add_violation(category, case, f"{status} after {activities[-1]}")
            return
        completions = Counter(
            entry["step_id"] for entry in activities if entry["action"] == "STEP_COMPLETED"
        )
        visits = Counter(
            execution["step_id"] for execution in executions if "compensates" not in execution
        )
        if repeated_ids := [id for id, count in (completions | visits).items() if count > 1]:
            self._add_violation("recorded twice", case, f"steps {repeated_ids}")
        if status == "CANCELLED":
            self._check_compensation_order(case)
        elif missing_ids := {step["id"] for step in kind.steps} - completions.keys():
            self._add_violation("lost", case, f"steps {missing_ids} never completed")
        for execution in executions:
            if execution["status"] == "COMPLETED":
                self._check_step(case, instance_id, execution)

    def _check_step(self, case, instance_id, execution):
        step_id = execution["step_id"]
        if execution["step_type"] == "TIMER_EVENT":
            due_at = parse_timestamp(execution["started_at"]) + TIMER_SECONDS
            fired_at = parse_timestamp(execution["finished_at"])
            if fired_at < due_at - 0.001:
                self._add_violation("timer fired early", case, f"by {due_at - fired_at:.3f} s")
            self._record_max_delay("worst timer delay", due_at, fired_at)
        elif execution["step_type"] == "FOR_EACH":
            items = self._snapshot.items[instance_id]
            statuses = [item["status"] for item in items]
            if statuses != ["COMPLETED"] * ITEM_COUNT:
                self._add_violation("lost", case, f"the items have statuses {statuses}")
            for item in items:
                result = self._get_result(instance_id, item, execution["number"], item["index"])
                self._check_call(case, (case.number, step_id, item["index"]), result)
        elif "url" in (execution.get("input") or {}):
            path = f"undo_{step_id}" if "compensates" in execution else step_id
            result = self._get_result(instance_id, execution, execution["number"], None)
            self._check_call(case, (case.number, path, None), result)

    def _get_result(self, instance_id, record, execution_number, item_index):
        abandon_times = [
            parse_timestamp(attempt["finished_at"])
            for attempt in self._snapshot.attempts[instance_id]
            if (attempt["execution"], attempt["item"]) == (execution_number, item_index)
        ]
        # A compensation stores no output.
        serial = record["output"]["body"]["serial"] if record.get("output") else None
        recorded_at = parse_timestamp(record["finished_at"])
        return CallResult(serial, recorded_at, max(abandon_times, default=0))

    def _check_call(self, case, call_id, result):
        requests = self._requests_by_call[call_id]
        matching_requests = [
            request
            for request in requests
            if request.status == 200 and result.response_serial in (request.serial, None)
        ]
        if not matching_requests:
            self._add_violation("recorded a response that was never sent", case, f"call {call_id}")
        elif matching_requests[-1].received_at < result.superseded_at:
            detail = f"response {result.response_serial} to call {call_id}"
            self._add_violation("recorded a stale response", case, detail)
        for request in requests:
            if request.received_at <= result.recorded_at:
                continue
            if self._was_delayed_by_freeze(request, result):
                self.metrics["requests that a frozen worker sent late"] += 1
            else:
                self._add_violation("called again after its success", case, f"call {call_id}")
        # A pause or a cancellation delays calls by design, so it gives no recovery time.
        if case.kind not in ("pause", "cancel"):
            for interrupted, retry in pairwise(requests):
                if interrupted.status == 200 and retry.received_at <= result.recorded_at:
                    self.metrics["calls repeated"] += 1
                    self._record_max_delay(
                        "worst recovery", interrupted.received_at, retry.received_at
                    )

    def _was_delayed_by_freeze(self, request, result):
        return any(
            freeze.start < result.recorded_at
            and 0 <= request.received_at - freeze.end < RESUME_GRACE_SECONDS
            for freeze in self._injector.freezes
        )

    def _check_compensation_order(self, case):
        """Every call that reached the service must be compensated afterwards, in reverse order."""
        first_serials = {}
        for path in ("a", "b", "undo_b", "undo_a"):
            if requests := self._requests_by_call[case.number, path, None]:
                first_serials[path] = requests[0].serial
        order = sorted(first_serials, key=first_serials.get)
        if order not in ([], ["a", "undo_a"], ["a", "b", "undo_b", "undo_a"]):
            self._add_violation("wrong compensation order", case, f"the calls were {order}")

    def _check_idempotency_keys(self):
        """Calls and idempotency keys must correspond one to one."""
        self.metrics["calls"] = sum(map(len, self._requests_by_key.values()))
        category = "unstable idempotency key"
        for call_id, requests in self._requests_by_call.items():
            if len(keys := {request.idempotency_key for request in requests}) > 1:
                self.violations[category].append(f"call {call_id} used keys {keys}")
        for key, requests in self._requests_by_key.items():
            if len(call_ids := {request.call_id for request in requests}) > 1:
                self.violations[category].append(f"key {key} was used by calls {call_ids}")

    def _check_tickets(self):
        """A ticket's title is the id of the instance that created it."""
        tickets = self._snapshot.tickets
        expected = Counter(case.instance_id for case in self._cases if case.kind == "ticket")
        actual = Counter(title for _, title in tickets)
        for instance_id in actual - expected:
            self.violations["recorded twice"].append(f"the ticket of instance {instance_id}")
        for instance_id in expected - actual:
            self.violations["lost"].append(f"the ticket of instance {instance_id}")
        if [number for number, _ in tickets] != list(range(1, len(tickets) + 1)):
            self.violations["lost"].append("the ticket numbers have a gap")

    def _record_max_delay(self, metric, start, end):
        """Measures from the end of the last database outage before `end`, if that is later."""
        outage_ends = [outage.end for outage in self._injector.outages if outage.end < end]
        delay = end - max([start, *outage_ends])
        self.metrics[metric] = max(self.metrics[metric], round(delay, 1))
