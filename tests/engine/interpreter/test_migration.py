"""Migration of a running instance to another template version."""

import pytest

from support.engine_driver import (
    build_action_config,
    build_approval,
    build_gateway,
    build_post,
    build_post_config,
    build_step,
    build_task,
    build_timer,
    build_update,
    compile_steps,
    get_error_code,
    start_instance,
)
from waypost.engine.core.errors import UserError
from waypost.engine.state.commands import Migrate, Retry


def migrate_instance(instance, *steps, mapping=None):
    return instance.send_command(Migrate(compile_steps(*steps), 2, mapping or {}, actor_id="ops"))


def test_open_task_stays_open_and_continues_in_target_version():
    instance = start_instance(build_task("ask", to=["old"]), build_update("old"))
    migrate_instance(
        instance, build_task("sign", to=["new"]), build_update("new"), mapping={"ask": "sign"}
    )
    assert (instance.state.version, instance.activities[-1].details) == (2, {"from": 1, "to": 2})
    instance.complete_task("sign", "lee")
    assert (instance.status, instance.variables, list(instance.outputs)) == (
        "COMPLETED",
        {"new": True},
        ["sign", "new"],
    )


def test_failed_call_is_retried_with_target_version_settings():
    instance = start_instance(build_post("a", url="https://old.example/"))
    instance.fail_call("a")
    migrate_instance(instance, build_post("a", url="https://new.example/"))
    instance.send_command(Retry())
    assert instance.get_call("a").input["url"] == "https://new.example/"


def test_visit_count_carries_over_into_new_loop():
    instance = start_instance(build_task("ask", to=["check"]), build_approval("check"))
    instance.complete_task("ask", "lee")
    migrate_instance(
        instance,
        build_task("ask", to=["check"]),
        build_approval("check", config={"escalationStepId": "ask"}),
    )
    instance.reject_step("check", "max")
    assert instance.get_latest_execution("ask").visit == 2


def test_deadline_missing_from_target_version_is_removed():
    instance = start_instance(build_task("a", deadline={"hours": 1}), sla={"hours": 2})
    migrate_instance(instance, build_task("a"))
    assert (instance.state.due_at, instance.get_latest_execution("a").task.deadline_at) == (
        None,
        None,
    )


def test_blocked_migration_reports_every_reason():
    instance = start_instance(
        build_post("paid", compensate=build_post_config(), to=["a", "b", "c", "d"]),
        build_task("a"),
        build_timer("b", 1),
        build_post("c"),
        build_approval("d"),
    )
    instance.complete_call("paid")
    with pytest.raises(UserError) as caught:
        migrate_instance(
            instance,
            build_gateway("start", to=["b", "c", "d"]),
            build_task("b"),
            build_step("c", "AUTOMATED_ACTION", build_action_config("crunch")),
            build_approval("d", config={"quorum": 2}),
            mapping={"typo": "b"},
        )
    assert {problem.code for problem in caught.value.problems} == {"MIGRATION_BLOCKED"}
    reported_steps = [problem.message.split("`")[1] for problem in caught.value.problems]
    assert reported_steps == ["typo", "a", "b", "c", "d", "paid"]


def test_migration_is_blocked_if_completed_step_output_is_renamed():
    instance = start_instance(build_gateway("a", to=["b"]), build_task("b"))
    renamed = build_gateway("a", name="A", to=["b"]), build_task("b", to=["c"])
    reader = build_update("c", {"x": "{{ stepOutputs.A }}"})
    assert get_error_code(migrate_instance, instance, *renamed, reader) == "MIGRATION_BLOCKED"


def test_failed_items_are_retried_with_target_version_settings():
    def build_for_each(url):
        return build_step("a", "FOR_EACH", {"items": [1], **build_post_config(url=url)})

    instance = start_instance(build_for_each("https://old.example/"))
    instance.fail_call("a")
    migrate_instance(instance, build_for_each("https://new.example/"))
    instance.send_command(Retry())
    assert instance.get_call("a").input["url"] == "https://new.example/"
