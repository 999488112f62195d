"""The kinds of instance in the chaos workload: their steps, weights and expected final statuses."""

from dataclasses import dataclass

from support.templates import (
    FINANCE,
    MANAGER,
    build_action,
    build_approval,
    build_gateway,
    build_step,
    build_task,
    build_timer,
)

TIMER_SECONDS = 1
ITEM_COUNT = 6
CASE_DATA = {"case": "{{ trigger.case }}"}
RETRY_POLICY = {"count": 20, "delaySeconds": 0.2}


@dataclass(frozen=True)
class Kind:
    # The percentage of starts that have this kind.
    weight: int
    steps: list
    expected_status: str = "COMPLETED"


def build_kinds(service):
    def build_call(id, body=CASE_DATA, **keys):
        # The timeout exceeds `FREEZE_SECONDS`, so that a frozen worker still reports a result.
        return service.build_call(id, body, {"timeout": 60_000}, retry=RETRY_POLICY, **keys)

    def build_delay(id, **keys):
        return build_timer(id, TIMER_SECONDS / 3600, **keys)

    def build_event_wait(id, **keys):
        config = {"event": "go", "correlationKey": "case-{{ trigger.case }}"}
        return build_step(id, "WAIT_FOR_EVENT", config, **keys)

    def build_compensated_call(id, **keys):
        compensation = build_call(f"undo_{id}")["config"] | {"retry": RETRY_POLICY}
        return build_call(id, compensate=compensation, **keys)

    for_each_config = build_call("each", CASE_DATA | {"item": "{{ item }}"})["config"]
    for_each_config |= {"items": list(range(ITEM_COUNT)), "concurrency": 3}
    return {
        "child": Kind(0, [build_call("inner")]),
        "chain": Kind(20, [build_call("a", to=["b"]), build_call("b", to=["c"]), build_call("c")]),
        "retry": Kind(10, [build_call("flaky")]),
        "timer": Kind(15, [build_delay("timer", to=["a"]), build_call("a")]),
        "join": Kind(
            10,
            [
                build_gateway("fork", to=["a", "b", "timer"]),
                build_call("a", to=["joined"]),
                build_call("b", to=["joined"]),
                build_delay("timer", to=["joined"]),
                build_call("joined"),
            ],
        ),
        "approval": Kind(
            10,
            [
                build_approval("manager", MANAGER, entry=True, to=["order"]),
                build_approval("finance", FINANCE, {"quorum": 2}, entry=True, to=["order"]),
                build_call("order"),
            ],
        ),
        "cancel": Kind(
            8,
            [
                build_compensated_call("a", to=["b"]),
                build_compensated_call("b", to=["never"]),
                build_task("never", "lee"),
            ],
            "CANCELLED",
        ),
        "pause": Kind(
            7, [build_call("a", to=["b"]), build_call("b", to=["go"]), build_event_wait("go")]
        ),
        "parent": Kind(
            6,
            [
                build_step(
                    "sub", "SUB_WORKFLOW", {"template": "child", "data": CASE_DATA}, to=["a"]
                ),
                build_call("a"),
            ],
        ),
        "items": Kind(4, [build_step("each", "FOR_EACH", for_each_config, retry=RETRY_POLICY)]),
        "event": Kind(
            7, [build_call("a", to=["go"]), build_event_wait("go", to=["b"]), build_call("b")]
        ),
        "ticket": Kind(
            3,
            [
                build_action("open", "create_ticket", {"title": "{{ instance.id }}"}, to=["a"]),
                build_call("a"),
            ],
        ),
    }
