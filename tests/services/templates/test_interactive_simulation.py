"""The simulation and what-if features that the designer uses."""

import pytest

from support.templates import (
    build_approval,
    build_form,
    build_gateway,
    build_step,
    build_task,
    build_timer,
    build_update,
)

SIMULATE = """query($input: TemplateInput, $scenario: JSON) {
  templateSimulate(input: $input, scenario: $scenario) {
    simulation { path elapsedSeconds unansweredSteps steps { prefill } } } }"""
DEADLINE = {"hours": 5, "onTimeout": ["late"], "reminders": [{"hours": 1}]}
FIELDS = {"amount": {"type": "number", "required": True}}


async def simulate_steps(app, steps, **scenario):
    result = await app.execute_query(
        SIMULATE,
        input={"definition": {"name": "Draft", "steps": steps}},
        scenario={"pauseWhenUnanswered": True, **scenario},
    )
    return result["simulation"]


@pytest.mark.parametrize(
    "waiting_step",
    [
        build_approval("ask", "max", to=["done"], deadline=DEADLINE),
        build_task("ask", "max", to=["done"], deadline=DEADLINE),
        build_step(
            "ask",
            "WAIT_FOR_EVENT",
            {"event": "paid", "correlationKey": "7"},
            to=["done"],
            deadline=DEADLINE,
        ),
    ],
    ids=lambda definition: definition["type"],
)
@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ({}, (["ask"], 0, ["ask"])),
        ({"ask": {}}, (["ask", "done"], 0, [])),
        ({"ask": {"never": True}}, (["ask", "late"], 5 * 3600, [])),
    ],
)
async def test_clock_pauses_at_an_unanswered_step(app, waiting_step, answers, expected):
    steps = [waiting_step, build_update("done"), build_update("late")]

    simulation = await simulate_steps(app, steps, answers=answers)

    assert (
        simulation["path"],
        simulation["elapsedSeconds"],
        simulation["unansweredSteps"],
    ) == expected


async def test_timer_does_not_win_a_race_against_an_unanswered_task(app):
    steps = [
        build_gateway("race", to=["ask", "timer"]),
        build_task("ask", "max", to=["done"]),
        build_timer("timer", 1, to=["done"]),
        build_update("done", join="any"),
    ]

    simulation = await simulate_steps(app, steps)

    assert (simulation["path"], simulation["unansweredSteps"]) == (
        ["race", "ask", "timer"],
        ["ask"],
    )


async def test_step_with_a_rejected_answer_is_unanswered_and_reports_its_prefill(app):
    form_step = build_form("ask", "max", FIELDS, deadline=DEADLINE)
    form_step["config"]["prefillFields"] = {"amount": "{{ 2 + 3 }}"}

    simulation = await simulate_steps(
        app, [form_step, build_update("late")], answers={"ask": {"data": {"amount": "x"}}}
    )

    assert (simulation["unansweredSteps"], simulation["steps"]) == (
        ["ask"],
        [{"prefill": {"amount": 5}}],
    )


async def test_what_if_names_the_initiator(app):
    template_id = await app.publish_template(build_update("old"))
    await app.start_instance(template_id, by="ana")

    result = await app.execute_query(
        """query($id: ID!, $input: TemplateInput) {
          templateWhatIf(templateId: $id, input: $input) { instances { initiator { email } } } }""",
        id=template_id,
        input={"definition": {"name": "Draft", "steps": [build_update("new")]}},
    )

    assert result["instances"] == [{"initiator": {"email": "ana@example.com"}}]
