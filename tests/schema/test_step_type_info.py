import pytest

from support.tasks import list_inbox
from support.templates import build_approval, build_form, build_task


async def test_building_blocks_name_their_step_type(bare_app):
    step_types = await bare_app.execute_query(
        "{ stepTypes { name typeInfo { name label icon linkKinds } } }"
    )
    actions = await bare_app.execute_query("{ actions { typeInfo { name category } } }")

    type_infos = {block["name"]: block["typeInfo"] for block in step_types}
    assert all(type_info["name"] == name for name, type_info in type_infos.items())
    assert type_infos["APPROVAL"] == {
        "name": "APPROVAL",
        "label": "Approval",
        "icon": "thumb-up",
        "linkKinds": ["NEXT", "ESCALATION", "TIMEOUT", "ERROR"],
    }
    assert actions == [{"typeInfo": {"name": "AUTOMATED_ACTION", "category": "ACTION"}}] * 7


async def test_assignee_reads_type_info_without_template_permission(app):
    await app.run_template(build_approval("sign", "lee"))

    tasks = await app.execute_query(
        "{ myTasks { nodes { typeInfo { answerKind } instance { stepTypes { name icon } } } } }",
        "lee",
    )

    assert tasks["nodes"] == [
        {
            "typeInfo": {"answerKind": "DECISION"},
            "instance": {"stepTypes": [{"name": "APPROVAL", "icon": "thumb-up"}]},
        }
    ]


@pytest.mark.parametrize(
    ("task_filter", "expected"),
    [
        ("answerKind: DECISION", ["sign"]),
        ("answerKind: COMPLETION", ["pack"]),
        ("answerKind: FORM", ["fill"]),
        ('answerKind: FORM, stepTypes: ["APPROVAL"]', []),
    ],
)
async def test_inbox_is_filtered_by_answer_kind(app, task_filter, expected):
    await app.run_template(build_approval("sign", "lee"))
    await app.run_template(build_task("pack", "lee"))
    await app.run_template(build_form("fill", "lee", {"room": {"type": "text"}}))

    assert await list_inbox(app, "lee", f"filter: {{{task_filter}}}") == expected
