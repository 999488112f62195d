"""The registry of step types. A new type needs a module in this package and an entry here."""

from waypost.engine.steps.approval import Approval
from waypost.engine.steps.automated_action import AutomatedAction
from waypost.engine.steps.base import AnswerKind, Step
from waypost.engine.steps.conditional_branch import ConditionalBranch
from waypost.engine.steps.data_collection import DataCollection
from waypost.engine.steps.for_each import ForEach
from waypost.engine.steps.manual_task import ManualTask
from waypost.engine.steps.notification import Notification
from waypost.engine.steps.parallel_gateway import ParallelGateway
from waypost.engine.steps.sub_workflow import SubWorkflow
from waypost.engine.steps.timer_event import TimerEvent
from waypost.engine.steps.wait_for_event import WaitForEvent

# The step type that runs an action.
ACTION_STEP_TYPE = "AUTOMATED_ACTION"

STEP_TYPES: dict[str, type[Step]] = {
    "MANUAL_TASK": ManualTask,
    "DATA_COLLECTION": DataCollection,
    "APPROVAL": Approval,
    ACTION_STEP_TYPE: AutomatedAction,
    "NOTIFICATION": Notification,
    "PARALLEL_GATEWAY": ParallelGateway,
    "CONDITIONAL_BRANCH": ConditionalBranch,
    "TIMER_EVENT": TimerEvent,
    "SUB_WORKFLOW": SubWorkflow,
    "FOR_EACH": ForEach,
    "WAIT_FOR_EVENT": WaitForEvent,
}


def get_step_type_names(*answer_kinds: AnswerKind) -> frozenset[str]:
    """Returns the names of the step types whose `answer_kind` is in `answer_kinds`."""
    return frozenset(
        name for name, step_class in STEP_TYPES.items() if step_class.answer_kind in answer_kinds
    )
