"""Template validation reports every static error once, with its path."""

import copy
import random
from operator import itemgetter

import pytest

from support.engine_driver import (
    ACTIONS,
    InstanceDriver,
    assign_users,
    build_action_config,
    build_approval,
    build_branch,
    build_condition,
    build_form,
    build_gateway,
    build_post,
    build_post_config,
    build_step,
    build_task,
    build_timer,
    build_update,
    check_steps,
    compile_steps,
    get_error_code,
)
from waypost.engine.compiler.compile import check_template, load_workflow
from waypost.engine.core.limits import Limits
from waypost.engine.state import commands


def list_problem_paths(problems):
    return [".".join(map(str, problem.path)) for problem in problems]


def test_all_errors_are_reported_together():
    result = check_steps(
        build_update("a", {"x": "{{ workflowId }}"}, to=["b", "c", "d", "nowhere"], retyr={}),
        {"id": "b", "type": "APROVAL", "nextSteps": ["e"]},
        build_step("c", "MANUAL_TASK", {"instructons": "Go"}),
        build_branch("d", build_condition("trigger.x", "in", []), [], []),
        build_timer("e", "soon"),
        build_update("orphan"),
        catgory="Buying",
    )
    assert result.workflow is None
    assert sorted(list_problem_paths(result.problems)) == [
        "catgory",
        "steps.0.config.actionConfig.fields.x",
        "steps.0.nextSteps.3",
        "steps.0.retyr",
        "steps.1.type",
        "steps.2.assignment",
        "steps.2.config.instructons",
        "steps.3.config.paths.1.condition.value",
        "steps.4.config.hours",
        "steps.5",
    ]
    messages = " ".join(problem.message for problem in result.problems)
    for hint in ("`category`", "`retry`", "`APPROVAL`", "`instructions`", "instance.id"):
        assert hint in messages


def build_timer_step(**config):
    return build_step("a", "TIMER_EVENT", config)


SECRET = "{{ secrets.KEY }}"
DYNAMIC = {"type": "dynamic", "expression": "{{ trigger.who }}"}


@pytest.mark.parametrize(
    ("steps", "path"),
    [
        ([], "steps"),
        (["a"], "steps.0"),
        ([{"type": "PARALLEL_GATEWAY"}], "steps.0.id"),
        ([build_gateway("a\0")], "steps.0.id"),
        ([build_gateway("a", name="n" * 201)], "steps.0.name"),
        ([build_gateway("a"), build_gateway("a")], "steps.1.id"),
        ([build_gateway("a", to=["b"], name="N"), build_gateway("b", name="N")], "steps.1.name"),
        ([build_gateway("a", nextStep=["b"]), build_gateway("b")], "steps.0.nextStep"),
        ([build_gateway("a") | {"nextSteps": "b"}, build_gateway("b")], "steps.0.nextSteps"),
        ([build_gateway("a", to=["b"]), build_gateway("b", to=["a"])], "steps.0"),
        ([build_gateway("a", branches={"x": ["a"]})], "steps.0.branches"),
        ([build_task("a", compensate=build_post_config())], "steps.0.compensate"),
        (
            [build_update("a", {"x": "{{ stepOutputs.b.y }}"})],
            "steps.0.config.actionConfig.fields.x",
        ),
        ([build_update("a", {"x": SECRET})], "steps.0.config.actionConfig.fields.x"),
        ([build_update("a", {"x": "{{ item }}"})], "steps.0.config.actionConfig.fields.x"),
        (
            [
                build_step(
                    "a",
                    "AUTOMATED_ACTION",
                    build_action_config("update_field", fields="{{ trigger }}"),
                )
            ],
            "steps.0.config.actionConfig.fields",
        ),
        (
            [build_update("a", {"n" * 201: "{{ trigger.x }}"})],
            "steps.0.config.actionConfig.fields." + "n" * 201,
        ),
        (
            [build_step("a", "AUTOMATED_ACTION", build_action_config("psot"))],
            "steps.0.config.actionType",
        ),
        (
            [build_step("a", "AUTOMATED_ACTION", build_action_config("post"))],
            "steps.0.config.actionConfig.url",
        ),
        ([build_post("a", url="ftp://x")], "steps.0.config.actionConfig.url"),
        (
            [build_post("a", SECRET, "https://{{ trigger.host }}/")],
            "steps.0.config.actionConfig.url",
        ),
        (
            [
                build_step(
                    "a", "AUTOMATED_ACTION", build_action_config("crunch", valeu="{{ trigger.x }}")
                )
            ],
            "steps.0.config.actionConfig.valeu",
        ),
        ([build_timer_step(timerType="duration")], "steps.0.config"),
        ([build_timer_step(timerType="duration", days=1e9)], "steps.0.config.days"),
        (
            [build_timer_step(timerType="datetime", datetime="2027-03-04T09:00")],
            "steps.0.config.datetime",
        ),
        (
            [build_timer_step(timerType="expression", expression="trigger.at")],
            "steps.0.config.expression",
        ),
        ([build_task("a", {"type": "group"})], "steps.0.assignment.group"),
        ([build_task("a", {"type": "boss"})], "steps.0.assignment.type"),
        ([build_task("a", {"type": "system"})], "steps.0.assignment.type"),
        ([build_task("a", assign_users("{{ trigger.who }}"))], "steps.0.assignment.users"),
        ([build_approval("a", DYNAMIC)], "steps.0.assignment.within"),
        (
            [build_approval("a", assign_users("lee", fallback=DYNAMIC))],
            "steps.0.assignment.fallback.within",
        ),
        (
            [build_approval("a", config={"escalationStepId": "b"})],
            "steps.0.config.escalationStepId",
        ),
        ([build_approval("a", config={"quorum": 0})], "steps.0.config.quorum"),
        ([build_task("a", deadline={})], "steps.0.deadline"),
        (
            [build_task("a", deadline={"hours": 1, "onTimeout": ["b"]})],
            "steps.0.deadline.onTimeout.0",
        ),
        ([build_task("a", deadline={"days": 1, "calendar": "office"})], "steps.0.deadline.days"),
        (
            [build_task("a", deadline={"hours": 1, "reminders": [{"hours": 2}]})],
            "steps.0.deadline.reminders.0",
        ),
        (
            [build_form("a", {"x": {"type": "text"}}, {"prefillFields": {"y": 1}})],
            "steps.0.config.prefillFields.y",
        ),
        (
            [
                build_branch("a", build_condition("trigger.x", "isNull"), [], [], to=["b"]),
                build_gateway("b"),
            ],
            "steps.0.nextSteps",
        ),
        ([build_step("a", "FOR_EACH", {"items": []})], "steps.0.config"),
        (
            [build_step("a", "SUB_WORKFLOW", {"template": "{{ trigger.t }}"})],
            "steps.0.config.template",
        ),
    ],
    ids=lambda value: value[:50] if isinstance(value, str) else "",
)
def test_single_error_reports_one_problem_at_its_path(steps, path):
    problems = check_steps(*steps).problems
    assert list_problem_paths(problems) == [path]
    assert problems[0].code == "INVALID_TEMPLATE"


@pytest.mark.parametrize(
    ("keys", "path"),
    [
        ({"name": " "}, "name"),
        ({"tags": ["a\0"]}, "tags.0"),
        ({"triggerType": "API", "triggers": []}, "triggerType"),
        ({"triggers": [{"type": "CRON"}]}, "triggers.0.type"),
        ({"triggers": [{"type": "SCHEDULE", "cron": "0 0 30 2 *"}]}, "triggers.0.cron"),
        (
            {"triggers": [{"type": "SCHEDULE", "cron": "0 0 * * *", "timezone": "Mars"}]},
            "triggers.0.timezone",
        ),
        (
            {"triggers": [{"type": "WEBHOOK", "requireSignature": True}]},
            "triggers.0.signatureSecret",
        ),
        ({"triggerSchema": {"x": {"type": "nummer"}}}, "triggerSchema.x.type"),
        ({"businessKey": "{{ variables.x }}"}, "businessKey"),
        ({"outputs": {"x": "{{ stepOutputs.gone }}"}}, "outputs.x"),
        ({"description": float("nan")}, ""),
    ],
)
def test_top_level_keys_are_checked(keys, path):
    assert list_problem_paths(check_steps(build_gateway("a"), **keys).problems) == [path]


def test_invalid_condition_reports_step_surface_and_row():
    rules = [build_condition("trigger.x", "isNull"), build_condition("trigger.x", "between", [1])]
    unknown = [build_condition("stepOutputs.gone.x", "isNull")]
    config = {"autoApproveConditions": rules, "autoRejectConditions": unknown}
    branch_config = {"paths": [{"nextSteps": []}]}
    steps = (
        build_approval("a", config=config, to=["b"]),
        build_step("b", "CONDITIONAL_BRANCH", branch_config),
    )
    problems = check_steps(*steps).problems
    assert {problem.code for problem in problems} == {"INVALID_STEP_CONDITIONS"}
    assert all(problem.details["reason"] for problem in problems)
    assert {itemgetter("step", "surface", "row")(problem.details) for problem in problems} == {
        ("a", "autoApprove", 2),
        ("a", "autoReject", 1),
        ("b", "branchPath", 1),
    }


def test_expression_in_action_config_is_not_validated_at_compile_time():
    config = build_action_config("post", url="{{ trigger.url }}", timeout="{{ trigger.timeout }}")
    assert check_steps(build_step("a", "AUTOMATED_ACTION", config)).problems == []


def test_ids_and_names_default_to_each_other():
    first = {"name": "Prüfung & Freigabe", "type": "PARALLEL_GATEWAY", "nextSteps": ["b"]}
    workflow = compile_steps(first, build_gateway("b"))
    assert [(step["id"], step["name"]) for step in workflow.list_step_definitions()] == [
        ("prüfung-freigabe", "Prüfung & Freigabe"),
        ("b", "b"),
    ]


def test_triggers_are_normalized():
    assert [trigger.type for trigger in compile_steps(build_gateway("a")).template.triggers] == [
        "MANUAL"
    ]
    assert compile_steps(build_gateway("a"), triggerType="API").template.triggers[0].type == "API"
    signed = compile_steps(
        build_gateway("a"), triggers=[{"type": "WEBHOOK", "signatureSecret": "HOOK"}]
    )
    assert signed.template.triggers[0].require_signature


def test_event_trigger_matches_only_if_condition_is_true():
    trigger = {
        "type": "EVENT",
        "event": "sale",
        "condition": build_condition("trigger.n", "greaterThan", 5),
    }
    workflow = compile_steps(build_gateway("a"), triggers=[trigger])
    assert workflow.matches_event("sale", {"n": 6})
    assert not any(workflow.matches_event("sale", data) for data in ({"n": 5}, {}))
    assert not workflow.matches_event("refund", {"n": 6})


@pytest.mark.parametrize(("value", "expected"), [(7, "7"), ("A", "A"), (None, None)])
def test_business_key_is_converted_to_text(value, expected):
    workflow = compile_steps(build_gateway("a"), businessKey="{{ trigger.order }}")
    assert workflow.compute_business_key({"order": value}) == expected


@pytest.mark.parametrize("data", [{}, {"order": "a\0"}, {"order": "a" * 201}])
def test_invalid_business_key_is_rejected(data):
    workflow = compile_steps(build_gateway("a"), businessKey="{{ trigger.order }}")
    assert get_error_code(workflow.compute_business_key, data) == "INVALID_INPUT"


@pytest.mark.parametrize(
    ("steps", "fragment"),
    [
        ([build_branch("a", build_condition("trigger.x", "isNull"), [])], "no default"),
        (
            [build_update("a", {"x": 1}, entry=True), build_update("b", {"x": 2}, entry=True)],
            "variables.x",
        ),
        (
            [build_update("a", {"x": "{{ stepOutputs.b }}"}, to=["b"]), build_gateway("b")],
            "can't have run",
        ),
        (
            [build_approval("a", config={"failOnReject": False}, to=["b"]), build_gateway("b")],
            ".outcome",
        ),
        ([build_task("a", timeoutSeconds=5)], "no effect"),
    ],
)
def test_probable_mistake_reports_warning(steps, fragment):
    result = check_steps(*steps)
    assert result.workflow
    assert [fragment in warning.message for warning in result.warnings] == [True]


def test_valid_template_has_no_warnings():
    result = check_steps(
        build_update("count", {"n": "{{ stepOutputs.ask.outcome | default(0) }}"}, to=["ask"]),
        build_approval("ask", config={"failOnReject": False}, to=["route"]),
        build_branch(
            "route",
            build_condition("stepOutputs.ask.outcome", "equals", "REJECTED"),
            ["count"],
            ["end"],
        ),
        build_update("end", {"n": 0}, compensate=build_post_config("{{ stepOutputs.end }}")),
    )
    assert (result.problems, result.warnings) == ([], [])


def test_public_step_definitions_omit_action_config():
    step = build_step("b", "FOR_EACH", {"items": [1], **build_post_config("hidden")}, to=["c"])
    child = build_step("c", "SUB_WORKFLOW", {"template": "Child", "data": {"x": "hidden"}})
    workflow = compile_steps(
        build_post("a", "hidden", compensate=build_post_config("hidden"), to=["b"]), step, child
    )
    assert "hidden" not in str(workflow.list_public_step_definitions())
    assert str(workflow.list_step_definitions()).count("hidden") == 4
    assert [step["nextSteps"] for step in workflow.list_public_step_definitions()] == [
        ["b"],
        ["c"],
        [],
    ]


def test_links_have_kind_and_label():
    workflow = compile_steps(
        build_post("a", onError=["b"], branches={"low": ["c"]}),
        build_gateway("b"),
        build_gateway("c"),
    )
    assert {(link.target, link.kind, link.label) for link in workflow.list_links()} == {
        ("b", "ERROR", None),
        ("c", "BRANCH", "low"),
    }


def test_published_version_loads_without_its_action():
    instance = InstanceDriver(load_workflow(compile_steps(build_post("a", SECRET)).document, {}))
    instance.send_command(commands.Start())
    assert instance.get_call("a").action == "post"


def test_step_limit_error_names_setting():
    (problem,) = check_steps(
        build_gateway("a"), build_gateway("b"), limits=Limits(max_steps=1)
    ).problems
    assert "WAYPOST_MAX_STEPS" in problem.message


DEADLINE = {
    "hours": 2,
    "reminders": [{"hours": 1}],
    "escalateTo": assign_users("max"),
    "onTimeout": ["z"],
}
FULL_TEMPLATE = {
    "name": "Everything",
    "tags": ["x"],
    "triggers": [
        {"type": "SCHEDULE", "cron": "0 9 * * *", "timezone": "UTC"},
        {"type": "EVENT", "event": "e", "condition": build_condition("trigger.x", "equals", 1)},
        {"type": "WEBHOOK", "signatureSecret": "S"},
    ],
    "triggerSchema": {"x": {"type": "number", "min": 0}},
    "businessKey": "{{ trigger.x }}",
    "outputs": {"x": "{{ stepOutputs.a }}"},
    "sla": {"hours": 4, "calendar": "office"},
    "steps": [
        build_form("a", {"x": {"type": "text"}}, {"prefillFields": {"x": "1"}}, to=["b"]),
        build_approval(
            "b",
            assign_users("lee", fallback={**DYNAMIC, "within": "finance"}),
            {"autoApproveConditions": [{"type": "role", "role": "admin"}], "escalationStepId": "a"},
            to=["c"],
            deadline=DEADLINE,
        ),
        build_branch("c", build_condition("trigger.x", "matches", "a+"), ["d", "e"], ["f"]),
        build_post(
            "d", SECRET, retry={"count": 1}, compensate=build_post_config(), branches={"x": ["g"]}
        ),
        build_task(
            "e", config={"checklist": ["one", {"label": "two", "required": True}]}, to=["h"]
        ),
        build_timer("f", 1, to=["i"]),
        build_step(
            "g", "FOR_EACH", {"items": "{{ trigger.x }}", **build_post_config("{{ item }}")}
        ),
        build_step("h", "NOTIFICATION", {"message": "m", "recipientField": "trigger.x"}),
        build_step("i", "WAIT_FOR_EVENT", {"event": "e", "correlationKey": "k"}, to=["j"]),
        build_step("j", "SUB_WORKFLOW", {"template": "t", "data": {}}, onError=["z"]),
        build_update("z"),
    ],
}
FUZZ_VALUES = [
    None,
    True,
    0,
    -1,
    1e308,
    10**400,
    "",
    " ",
    "a",
    "\0",
    "{{",
    "{{ x }}",
    "{{ trigger.x }}",
]
FUZZ_VALUES += [
    [],
    {},
    [None],
    [[]],
    ["a"],
    {"type": {}},
    {"type": "user"},
    {"": ""},
    "APPROVAL",
    "\ud800",
]


def iter_locations(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from iter_locations(value[key])


def test_fuzzed_documents_never_raise():
    assert check_template(FULL_TEMPLATE, ACTIONS, Limits()).problems == []
    rng = random.Random(1)
    for value in FUZZ_VALUES:
        assert check_template(value, ACTIONS, Limits()).problems
    for _ in range(1000):
        document = copy.deepcopy(FULL_TEMPLATE)
        for container, key in rng.sample(list(iter_locations(document)), rng.randint(1, 5)):
            if isinstance(container, dict) and rng.random() < 0.25:
                container[rng.choice(["type", "config", "id", "x"])] = container.pop(key, None)
            else:
                container[key] = copy.deepcopy(rng.choice(FUZZ_VALUES))
        result = check_template(document, ACTIONS, Limits())
        assert bool(result.workflow) != bool(result.problems)
        if result.workflow:
            assert result.workflow.list_public_step_definitions()
            InstanceDriver(load_workflow(result.workflow.document, ACTIONS)).send_command(
                commands.Start()
            )


def test_null_key_is_treated_as_absent():
    assert (
        check_steps(build_gateway("a") | {"nextSteps": None, "config": None}, tags=None).problems
        == []
    )


def test_loop_that_always_repeats_has_no_exit():
    steps = build_task("a", to=["b"]), build_task("b", to=["a", "end"])
    (problem,) = check_steps(*steps, build_update("end")).problems
    assert (problem.path, "no exit" in problem.message) == (("steps", 0), True)

    may_fail = build_task("a", to=["a", "end"], onError=["end"]), build_update("end")
    race = build_gateway("fork", to=["a", "answer"]), build_task("answer", to=["end"])
    assert check_steps(*may_fail).problems == []
    assert check_steps(*race, *steps, build_update("end", join="any")).problems == []
