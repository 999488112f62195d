"""What a step type declares about itself, so that a client needs no type names."""

from functools import cache

from waypost.engine.steps import STEP_TYPES
from waypost.engine.steps.base import AnswerKind, StepCategory
from waypost.schema.core.decorators import declare_field, declare_output_type, register_enum
from waypost.schema.core.scalars import JSON

register_enum(
    AnswerKind,
    "The external input that closes an open step.",
    DECISION="Votes, through `approvalDecide`.",
    COMPLETION="A person's confirmation, with the checked checklist items.",
    FORM="The values of a form.",
    EVENT="A published event.",
    RESULT="The output or error of an action or a child instance.",
    ITEM_RESULTS="An output or error for each item of a list.",
)
register_enum(
    StepCategory,
    "A group of step types.",
    PEOPLE="Assigns work to people, or notifies them.",
    ACTION="Runs one action.",
    FLOW="Controls the flow: branches, waits, loops and sub-workflows.",
)


@declare_output_type
class StepTypeInfo:
    """How to draw, edit and answer the steps of one type."""

    name: str = declare_field("The step's `type` in a template.")
    label: str = declare_field("The type's display name.")
    icon: str = declare_field("A name from Tabler Icons, such as `thumb-up`.")
    category: StepCategory = declare_field("The type's group.")
    answer_kind: AnswerKind | None = declare_field("Null if the step needs no external input.")
    link_kinds: list[str] = declare_field("The values of `Link.kind` that can leave the step.")
    next_label: str = declare_field("The display name of the step's `NEXT` link.")
    supported_keys: list[str] = declare_field(
        "Which of `assignment`, `branches`, `compensate`, `retry` and `timeoutSeconds` it accepts."
    )
    is_inline: bool = declare_field("Whether the step always ends in the commit that begins it.")
    is_gateway: bool = declare_field("Whether the step only splits or joins parallel branches.")
    output_keys: list[str] = declare_field("The output keys to suggest in expressions.")
    initial_definition: JSON = declare_field("The keys that an editor gives a new step.")


@cache
def get_step_type_info(name: str) -> StepTypeInfo:
    step_class = STEP_TYPES[name]
    return StepTypeInfo(
        name=name,
        label=step_class.label,
        icon=step_class.icon,
        category=step_class.category,
        answer_kind=step_class.answer_kind,
        link_kinds=[str(kind) for kind in step_class.link_kinds],
        next_label=step_class.next_label,
        supported_keys=sorted(step_class.supported_keys),
        is_inline=step_class.is_inline,
        is_gateway=step_class.is_gateway,
        output_keys=list(step_class.output_keys),
        initial_definition=step_class.initial_definition,
    )
